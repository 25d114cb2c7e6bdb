"""SDL's sound devices: find one by a part of its name, and tell whether an open one still works."""

import contextlib
import ctypes
import functools
import os
import sys
from collections.abc import Iterator

import pygame
from pygame._sdl2 import audio, sdl2

# SDL 2 numbers open devices from 1 and allows 16. pygame does not tell the mixer's number.
_DEVICE_IDS = range(1, 17)
_SDL_AUDIO_PLAYING = 1

DEVICE_ERRORS = (pygame.error, sdl2.error)


def device_names(*, capture: bool = False) -> list[str]:
    """The devices that are there now. While the mixer is open, ALSA's are those of when it was opened."""
    opened = pygame.mixer.get_init()
    try:
        if not opened:
            sdl2.init_subsystem(sdl2.INIT_AUDIO)
        return audio.get_audio_device_names(capture)
    except (*DEVICE_ERRORS, UnicodeDecodeError):
        return []
    finally:
        # pygame opens no device while SDL's audio is already started.
        if not opened:
            pygame.mixer.quit()


def matching(part: str, names: list[str]) -> list[str]:
    """The names that hold `part` in any case, the closest first."""
    return sorted((name for name in names if part.casefold() in name.casefold()), key=len)


def one_is_running() -> bool:
    """Whether this process's device still plays. SDL gives no error when it loses one."""
    sdl = _sdl()
    return sdl is None or any(sdl.SDL_GetAudioDeviceStatus(id_) == _SDL_AUDIO_PLAYING for id_ in _DEVICE_IDS)


@contextlib.contextmanager
def sdl_setting(name: str, value: str) -> Iterator[None]:
    """Set an environment variable for the block. SDL reads it as it opens a device."""
    before = os.environ.get(name)
    os.environ[name] = value
    try:
        yield
    finally:
        if before is None:
            del os.environ[name]
        else:
            os.environ[name] = before


@functools.cache
def _sdl() -> ctypes.CDLL | None:
    """The SDL library that pygame has loaded, reached through a pygame module that links to it."""
    try:
        sdl = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else audio.__file__)
    except OSError:
        return None
    return sdl if hasattr(sdl, "SDL_GetAudioDeviceStatus") else None
