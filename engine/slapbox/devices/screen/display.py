"""The window or the TV. It may be missing, or go away, and be opened again."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

import pygame
from pygame._sdl2.sdl2 import error as RendererError
from pygame._sdl2.video import Renderer

from slapbox.devices.chatter import without_driver_chatter
from slapbox.devices.screen import sdl
from slapbox.devices.screen.canvas import LARGEST, Canvas
from slapbox.devices.screen.lettering import forget_fonts
from slapbox.devices.screen.looks import Backdrop, Drawing, Look, Sprite
from slappad.clock import SECOND
from slappad.problem import Problem

NIGHT = Backdrop(
    "#241a4d",
    tile=Drawing(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 200"><g fill="#2b205a">'
        '<path d="M50 28Q53 47 72 50Q53 53 50 72Q47 53 28 50Q47 47 50 28Z"/>'
        '<path d="M150 128Q153 147 172 150Q153 153 150 172Q147 153 128 150Q147 147 150 128Z"/>'
        '<circle cx="150" cy="50" r="6"/><circle cx="50" cy="150" r="6"/></g></svg>',
        200,
    ),
)
_BOARD_MODEL = Path("/proc/device-tree/model")
_INVISIBLE_DRIVERS = ("offscreen", "dummy", "evdev")
_REMEDY = "Plug in a TV and join the video and render groups, or run this on a desktop."
_DESKTOP_REMEDY = "Check that DISPLAY names a desktop that is running, or unset it to use a TV."
_BARE_HINTS = {
    "SDL_RENDER_DRIVER": "opengles2",
    # Without this a present returns up to a frame before the refresh that shows it.
    "SDL_VIDEO_DOUBLE_BUFFER": "1",
}


def on_a_pi() -> bool:
    try:
        return b"Raspberry Pi" in _BOARD_MODEL.read_bytes()
    except OSError:
        return False


class Display:
    def __init__(self, *, full: bool, window: tuple[int, int] = (1280, 720)) -> None:
        self.canvas: Canvas | None = None
        """None while there is no display."""
        self.backdrop = NIGHT
        self.blank = True
        """Whether nothing has been shown since the display was opened or resized."""
        self.bare = False
        """Whether it was last opened straight on KMS/DRM, with no desktop. `show` then ends at a refresh."""
        self.frame_ns = SECOND // 60
        """From one refresh to the next."""
        self.openings = 0
        """How often it has been opened. Each time can cut off the sound that goes with it."""
        self.full = full
        self.window = window
        self._zoom = 1.0
        self._pinned: tuple[Look, ...] = ()
        self._opened: tuple[pygame.Window, Renderer, sdl.Handles] | None = None

    def open(self) -> None:
        """Open it, or open it afresh. Raises `Problem` if there is none."""
        if self._opened:
            self.close()
        try:
            with without_driver_chatter():
                pygame.display.init()
                self._open_window(pygame.display.get_driver().lower())
            pygame.font.init()
            # A held letter key would otherwise bring up an input method's menu.
            pygame.key.stop_text_input()
        except (pygame.error, RendererError) as error:
            self.close()
            remedy = _DESKTOP_REMEDY if os.environ.get("DISPLAY") else _REMEDY
            raise Problem(f"the display cannot be opened: {error}", remedy) from None
        self.openings += 1
        self.resized()

    @property
    def description(self) -> str:
        """Its size and refresh rate, and how SDL draws on it."""
        if not (self._opened and self.canvas):
            return "no display"
        (width, height), renderer = self.canvas.size, self._opened[2].renderer_name
        drivers = f"{pygame.display.get_driver()} driver and {renderer} renderer"
        return f"{width}x{height} at {SECOND / self.frame_ns:.0f} Hz, through SDL's {drivers}"

    def resized(self) -> None:
        if not self._opened:
            return
        window, renderer, handles = self._opened
        self.frame_ns, self.blank = SECOND // (handles.hz or 60), True
        if self.canvas and (self.canvas.size, self.canvas.zoom) == (window.size, self._zoom):
            return
        if self.canvas:
            self.canvas.close()
        self.canvas = Canvas(renderer, window.size, self._zoom)
        self.canvas.pin(self._pinned)

    def zoom(self, zoom: float) -> None:
        """Draw everything at this share of its size, about the middle of the screen."""
        if zoom != self._zoom:
            self._zoom = zoom
            self.resized()

    def exposed(self) -> None:
        """Have the picture shown again, after the window has been covered."""
        self.blank = True

    def pin(self, looks: Iterable[Look]) -> None:
        """Have these looks painted ahead of use, and kept."""
        self._pinned = tuple(looks)
        if self.canvas:
            self.canvas.pin(self._pinned)

    def prepare(self, look: Look) -> None:
        """Have one more look painted ahead, for use soon. It is not kept as a pinned one is."""
        if self.canvas and not self.canvas.shapes.has(look) and look not in self.canvas.unpainted:
            self.canvas.unpainted.append(look)

    @property
    def painted(self) -> bool:
        """Whether all that is pinned has been painted."""
        return not (self.canvas and self.canvas.unpainted)

    def work_ahead(self) -> bool:
        """Paint one pinned look, or else free spare textures. False if there was nothing to do."""
        if not self.canvas or not (self.canvas.unpainted or self.canvas.untidy):
            return False
        try:
            (self.canvas.paint_ahead if self.canvas.unpainted else self.canvas.tidy)()
        except (pygame.error, RendererError):
            self.close()
        return True

    def show(self, sprites: Sequence[Sprite]) -> bool:
        """Returns when the frame has been handed to the display; true if anything changed."""
        if not self.canvas:
            return False
        try:
            changed = self.canvas.arrange(sprites, self.backdrop) or self.blank
            if changed:
                self.blank = False
                self.present()
        except (pygame.error, RendererError):
            self.close()
            return False
        return changed

    def present(self) -> None:
        """The drawing calls of a frame."""
        if self._opened and self.canvas:
            self.canvas.draw()
            self._opened[2].present()

    def close(self) -> None:
        if self.canvas:
            self.canvas.close()
        window = self._opened and self._opened[0]
        self.canvas = self._opened = None
        if window:
            window.destroy()
        forget_fonts()
        pygame.display.quit()

    def _open_window(self, driver: str) -> None:
        # With no display SDL falls back to drawing into memory, where nobody would see the game.
        if driver in _INVISIBLE_DRIVERS and not os.environ.get("SDL_VIDEODRIVER"):
            raise pygame.error("none was found")
        self.bare = driver == "kmsdrm"
        sdl.choose_renderer()
        # SDL would otherwise stop joining draws into one call whenever a renderer is named.
        for name, value in {"SDL_RENDER_BATCHING": "1", **(_BARE_HINTS if self.bare else {})}.items():
            os.environ.setdefault(name, value)
        native = sdl.Mode(*pygame.display.get_desktop_sizes()[0], 0)
        mode = sdl.best_mode(sdl.modes(), native, LARGEST) if self.bare else native
        if self.bare or self.full:
            window = pygame.Window("Slapbox", mode[:2], fullscreen_desktop=not self.bare)
            pygame.mouse.set_visible(False)
        else:
            window = pygame.Window("Slapbox", self.window, resizable=True)
        try:
            renderer = Renderer(window, vsync=driver not in _INVISIBLE_DRIVERS)
        except RendererError:
            window.destroy()
            raise
        handles = sdl.Handles(window)
        self._opened = window, renderer, handles
        if self.bare:
            handles.ask_for(mode)
            window.set_fullscreen()
            # SDL changes the mode at the next present, and loses what was drawn for it.
            renderer.clear()
            handles.present()
