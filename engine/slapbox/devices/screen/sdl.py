"""The few calls to SDL that pygame lacks: display modes, and slow calls that let other threads run."""

import ctypes
import sys
from collections.abc import Iterable
from contextlib import suppress
from ctypes import byref, c_char_p, c_int, c_uint32, c_void_p
from pathlib import Path
from typing import NamedTuple

import pygame

# A library's handle also finds the symbols of what it links to: here, the very SDL that pygame uses.
_sdl = ctypes.CDLL("SDL2" if sys.platform == "win32" else pygame.base.__file__)
_sdl.SDL_GetWindowFromID.restype = _sdl.SDL_GetRenderer.restype = c_void_p
_sdl.SDL_GetCurrentVideoDriver.restype = _sdl.SDL_GetHint.restype = c_char_p
GRAPHICS_DEVICES = Path("/dev/dri")
_INIT_VIDEO = 0x20
_EGL_EXTENSIONS = 0x3055
_WANTED_HZ = 60


class Mode(NamedTuple):
    width: int
    height: int
    hz: int


class _DisplayMode(ctypes.Structure):
    _fields_ = (("format", c_uint32), ("w", c_int), ("h", c_int), ("hz", c_int), ("driver", c_void_p))


class _RendererInfo(ctypes.Structure):
    _fields_ = (("name", c_char_p), ("rest", c_uint32 * 20))


def start_video() -> None:
    """Find the screen, ahead of `Display.open`. If this fails, that tries again and says why."""
    # SDL would turn SIGTERM into an event that nobody reads yet.
    _sdl.SDL_SetHint(b"SDL_NO_SIGNAL_HANDLERS", b"1")
    _sdl.SDL_InitSubSystem(_INIT_VIDEO)


def choose_renderer() -> None:
    """With no graphics chip SDL would take Mesa's imitation of one, which is far slower than SDL's own.

    Only X11 can show a frame without OpenGL. SDL's variables in the environment overrule this.
    """
    if _sdl.SDL_GetCurrentVideoDriver() == b"x11" and not any(GRAPHICS_DEVICES.glob("renderD*")):
        _sdl.SDL_SetHint(b"SDL_RENDER_DRIVER", b"software")
        _sdl.SDL_SetHint(b"SDL_FRAMEBUFFER_ACCELERATION", b"0")


def load_graphics_driver() -> None:
    """Ahead of the window. If this fails, `Display.open` says why."""
    choose_renderer()
    video, wanted = _sdl.SDL_GetCurrentVideoDriver(), _sdl.SDL_GetHint(b"SDL_RENDER_DRIVER") != b"software"
    if video == b"KMSDRM":  # SDL waits for a window there, but any question to EGL loads Debian 13's Mesa.
        with suppress(OSError):
            ctypes.CDLL("libEGL.so.1").eglQueryString(None, _EGL_EXTENSIONS)
    elif video == b"x11" and wanted and not _sdl.SDL_GL_LoadLibrary(None):
        _sdl.SDL_GL_UnloadLibrary()  # The driver stays.


def best_mode(modes: Iterable[Mode], native: Mode, largest: tuple[int, int]) -> Mode:
    """The largest mode that fits, at 60 Hz or else as near as there is, and in the screen's own shape."""

    def merit(mode: Mode) -> tuple[object, ...]:
        fits = mode.width <= min(largest[0], native.width) and mode.height <= min(largest[1], native.height)
        shaped = abs(mode.width / mode.height - native.width / native.height) < 0.02
        return (
            fits,
            mode.hz >= 50,
            shaped and mode.height >= 720,
            mode.width * mode.height,
            -abs(mode.hz - _WANTED_HZ),
        )

    return max(modes, key=merit, default=native)


def modes() -> list[Mode]:
    found, mode = [], _DisplayMode()
    for index in range(_sdl.SDL_GetNumDisplayModes(0)):
        if not _sdl.SDL_GetDisplayMode(0, index, byref(mode)):
            found.append(Mode(mode.w, mode.h, mode.hz))
    return found


class Handles:
    """SDL's own pointers to a window and its renderer. They must not be used once it is destroyed."""

    def __init__(self, window: pygame.Window) -> None:
        self._window = c_void_p(_sdl.SDL_GetWindowFromID(window.id))
        self._renderer = c_void_p(_sdl.SDL_GetRenderer(self._window))

    @property
    def renderer_name(self) -> str:
        info = _RendererInfo()
        _sdl.SDL_GetRendererInfo(self._renderer, byref(info))
        return str(info.name.decode())

    @property
    def hz(self) -> int:
        """The refresh rate of the screen that the window is on. 0 if it is not known."""
        mode = _DisplayMode()
        _sdl.SDL_GetCurrentDisplayMode(_sdl.SDL_GetWindowDisplayIndex(self._window), byref(mode))
        return int(mode.hz)

    def ask_for(self, mode: Mode) -> None:
        """The mode for when the window is full screen. Unasked, SDL keeps the console's refresh rate."""
        _sdl.SDL_SetWindowDisplayMode(self._window, byref(_DisplayMode(0, *mode)))

    def present(self) -> None:
        """pygame's `present` holds the interpreter's lock until the refresh, and would hold up the pads."""
        _sdl.SDL_RenderPresent(self._renderer)
