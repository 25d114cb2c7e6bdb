"""The real `slapbox play`, in a real window on a virtual display, with real key presses."""

import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

GIVE_UP_S = "60"


@pytest.fixture
def desktop():
    """The environment of a program on a new virtual display."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-noreset", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield os.environ | {"DISPLAY": f":{server.stdout.readline().strip()}", "SDL_VIDEODRIVER": "x11"}
        server.terminate()


@contextmanager
def playing(environment, flags=""):
    command = ["timeout", GIVE_UP_S, sys.executable, "-m", "slapbox", "play", "--events", *flags.split()]
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as game:
        try:
            yield game
        finally:
            game.terminate()


def until(game, event):
    for line in game.stdout:
        if (found := json.loads(line))["event"] == event:
            return found
    raise AssertionError(f"the game ended before any {event}: {game.stderr.read()}")


def keys(desktop, *names):
    # With no window manager, the keyboard goes to the window under the pointer.
    subprocess.run(
        ["xdotool", "mousemove", "640", "360", "key", "--delay", "80", *names], env=desktop, check=True
    )


def test_keys_join_start_a_game_and_slap_to_a_verdict(desktop):
    with playing(desktop, "--seed 3 --tempo 10000 --no-voice") as game:
        assert until(game, "ready")["input"] == "keyboard"
        keys(desktop, "space", "3", "Return", "Return")
        assert until(game, "game")["people"] == [1, 3]
        assert until(game, "card")["kind"] == "plain"
        keys(desktop, "3")
        verdict = until(game, "verdict")
        assert (verdict["reason"], verdict["takers"]) == ("flinch", [3])


def test_with_no_sound_device_it_says_so_and_plays_on(desktop):
    with playing(desktop | {"SDL_AUDIODRIVER": "none"}, "--people 0 --seed 3 --tempo wild") as game:
        until(game, "verdict")
        game.terminate()
        told = game.stderr.read()
    assert "playing from the keyboard" in told
    assert "to hear the voice" in told


def test_a_second_copy_says_that_the_first_is_running_and_sigterm_ends_the_first_cleanly(slapbox):
    command = [sys.executable, "-m", "slapbox", "play", "--events", "--no-voice"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as game:
        try:
            until(game, "ready")
            status, _, err = slapbox("play")
        finally:
            game.send_signal(signal.SIGTERM)
            game.communicate()
    assert (status, game.returncode) == (2, 0)
    assert "running" in err


@pytest.mark.parametrize(
    ("desktop", "remedy"), [({}, "Plug in a TV"), ({"DISPLAY": "none"}, "Check that DISPLAY")]
)
def test_with_no_display_it_says_so_in_one_line(desktop, remedy):
    bare = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    done = subprocess.run(
        [sys.executable, "-m", "slapbox", "play"],
        env=bare | desktop | {"SDL_VIDEODRIVER": "x11"},
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "display cannot be opened" in done.stderr and remedy in done.stderr
