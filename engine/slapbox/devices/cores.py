"""Gives the phones' server a core that the game keeps off.

Idle priority is not enough: Linux counts a core with only idle work as free, and a thread that it wakes there
can still wait for the next tick.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path

CORES = sorted(os.sched_getaffinity(0)) if sys.platform == "linux" else []
"""Those that this process was started with."""
GAME_CORES, PHONE_CORES = CORES[:-1], CORES[-1:]


def keep_to(cores: list[int]) -> None:
    """Every thread of this process, and whatever they start. With one core there is nothing to share out."""
    if sys.platform == "linux" and GAME_CORES:
        for thread in Path("/proc/self/task").iterdir():
            with suppress(OSError):  # The thread has ended, or a sandbox forbids it.
                os.sched_setaffinity(int(thread.name), cores)
