"""Keeps the sound and graphics drivers' own messages off standard error."""

import contextlib
import os
from collections.abc import Iterator


@contextlib.contextmanager
def without_driver_chatter() -> Iterator[None]:
    """They write several lines at every failed try, which would fill the journal."""
    saved, sink = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    try:
        os.dup2(sink, 2)
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)
        os.close(sink)
