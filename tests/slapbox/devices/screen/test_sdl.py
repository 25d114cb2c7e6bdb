"""The mode that a TV is asked for, and the real OpenGL ES 2 renderer."""

import os
import subprocess
import sys

import pygame
import pytest

from slapbox.devices.screen.canvas import LARGEST
from slapbox.devices.screen.sdl import Mode, best_mode

FILM = [Mode(1920, 1080, hz) for hz in (30, 25, 24)]


@pytest.mark.parametrize(
    ("modes", "best"),
    [
        (
            [
                Mode(3840, 2160, 30),
                Mode(1920, 1200, 60),
                *(Mode(1920, 1080, hz) for hz in (120, 60, 50)),
                *FILM,
            ],
            3,
        ),
        ([Mode(1920, 1080, 50), *FILM, Mode(1280, 720, 50)], 0),
        ([*FILM, Mode(1280, 1024, 60), Mode(1280, 720, 60)], 4),
        ([Mode(1366, 768, 60), Mode(1920, 1080, 60), Mode(1280, 720, 60)], 0),
        ([Mode(1280, 1024, 75), Mode(1280, 1024, 60), Mode(1280, 720, 60)], 1),
        ([Mode(800, 480, 60), Mode(640, 480, 60)], 0),
        ([Mode(2560, 1440, 60)], 0),
        ([Mode(3840, 2160, 30), Mode(2560, 1440, 60)], 1),
    ],
)
def test_a_tv_is_asked_for_its_largest_mode_up_to_1080p_at_60_hz(modes, best):
    assert best_mode(modes, modes[0], LARGEST) == modes[best]


def on_x11(code, *arguments, **variables):
    screen = ("xvfb-run", "-a", "-s", "-screen 0 800x450x24 -nolisten tcp -noreset")
    plain = {name: value for name, value in os.environ.items() if name != "SDL_RENDER_DRIVER"}
    chosen = {"SDL_VIDEODRIVER": "x11", "PYTHONPATH": os.pathsep.join(sys.path), **variables}
    command = [*screen, sys.executable, "-c", code, *arguments]
    return subprocess.run(command, env=plain | chosen, capture_output=True, text=True, timeout=120)


RENDERER = """
import sys
from pathlib import Path
from slapbox.app.start import import_while_video_starts
from slapbox.devices.screen import display, sdl
sdl.GRAPHICS_DEVICES = Path(sys.argv[1])
import_while_video_starts()
screen = display.Display(full=False)
screen.open()
screen.show([])
print(screen.description, "libGL" in Path("/proc/self/maps").read_text())
"""


@pytest.mark.parametrize(
    ("devices", "renderer"),
    [
        ([], "software renderer False"),
        (["card0"], "software renderer False"),
        (["card0", "renderD128"], "opengl renderer True"),
    ],
)
def test_opengl_is_loaded_only_where_there_is_a_graphics_chip(tmp_path, devices, renderer):
    for name in devices:
        (tmp_path / name).touch()
    done = on_x11(RENDERER, tmp_path)
    assert renderer in done.stdout, done.stderr


SCREENSHOT = """
import sys
from living_room import Room
with Room(size=(800, 450), frame_ms=500).deal("taco", "goat cat", "goat cat") as room:
    room.until("card")
    room.slaps(300, 320, 340)
    room.wait(1500)
    room.stage.display.open()
    room.wait(100)
    room.screenshot(sys.argv[1])
    print(room.stage.display.description)
"""


def test_opengl_es_2_draws_what_the_software_renderer_draws_after_being_opened_again(tmp_path):
    def screenshot(renderer):
        path = tmp_path / f"{renderer}.png"
        # Mesa then offers no more than a Pi Zero 2 W's version.
        done = on_x11(SCREENSHOT, path, SDL_RENDER_DRIVER=renderer, MESA_GLES_VERSION_OVERRIDE="2.0")
        assert f"{renderer} renderer" in done.stdout, done.stderr
        return pygame.image.load(path)

    chip, software = screenshot("opengles2"), screenshot("software")
    assert pygame.mask.from_threshold(chip, "black", (64, 64, 64), software).count() > 0.995 * 800 * 450
    assert pygame.mask.from_threshold(chip, "white", (10, 10, 10)).count() > 1000
