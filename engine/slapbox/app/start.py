"""Loads the game on one core while SDL finds the screen on another."""

import importlib
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress

from slapbox.devices.chatter import without_driver_chatter
from slapbox.devices.screen import sdl

_WITH_C_CODE = (
    *("pygame._sdl2.video", "msgspec", "json", "hashlib", "sqlite3", "subprocess", "unicodedata"),
    *("array", "queue", "socket", "zipfile", "cmath"),
)
"""Only one shared library loads at a time, so these would have to wait for the graphics driver."""


def import_while_video_starts(*modules: str) -> None:
    _import_during(sdl.start_video, _WITH_C_CODE)
    _import_during(sdl.load_graphics_driver, modules)


def _import_during(work: Callable[[], None], modules: Iterable[str]) -> None:
    """SDL stays on this thread, as macOS demands."""

    def load() -> None:
        with suppress(Exception):  # It is raised again when the game imports that module.
            for module in modules:
                importlib.import_module(module)

    loader = threading.Thread(target=load, name="slapbox imports")
    with without_driver_chatter():
        loader.start()
        work()
    loader.join()
