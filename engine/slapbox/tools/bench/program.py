"""The whole program, each time in a process of its own: start-up, memory, idle CPU, `script`, `simulate`."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from slapbox.devices.screen.display import Display
from slapbox.store.settings import Settings, save_choices
from slapbox.tools.bench.figure import Figure
from slappad.problem import Problem

_SLAPBOX = (sys.executable, "-m", "slapbox")
_BASELINE = """
import signal, time, pygame
pygame.display.init()
pygame.display.set_mode({size}, pygame.FULLSCREEN if {full} else 0)
pygame.display.flip()
signal.signal(signal.SIGTERM, signal.SIG_DFL)
print('{{"event": "ready"}}', flush=True)
time.sleep(10)
"""
_SCRIPT = """
format = 1
edition = "classic"
hands = [["taco", "cat"], ["goat", "pizza"], ["cheese", "cat"]]
[[turns]]
touches = [
  { seat = 1, control = "pad", at = 310 },
  { seat = 2, control = "pad", at = 340 },
  { seat = 3, control = "pad", at = 325 },
]
"""
_STARTS = 15
_SETTLE_S = 11
"""The loop asks for keys less often once nobody has touched anything for ten seconds."""


def measure(settings: Settings, display: Display, seconds: float) -> list[Figure]:
    """The display must be closed. Nothing is recorded, and the user's own folders are left alone."""
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"SLAPBOX_HOME": home}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # Python's own cache is to be warm too.
        size = "x".join(map(str, display.window))
        kept = ("edition", "voice_engine", "piper_model", "sound_device")
        choices = {key: getattr(settings, key) for key in kept} | {
            "screen": "full" if display.full else "window",
            "window": size,
        }
        save_choices(choices, Path(home, "config", "settings.toml"))
        subprocess.run(
            [*_SLAPBOX, "voices", "--edition", settings.edition], env=environment, capture_output=True
        )
        play = (*_SLAPBOX, "play", "--events", "--backend", "keyboard")
        baseline = (sys.executable, "-c", _BASELINE.format(size=display.window, full=display.full))
        starts = [(_start_ms(play, environment), _start_ms(baseline, environment)) for _ in range(_STARTS)]
        start_ms, baseline_ms = map(statistics.median, zip(*starts, strict=True))
        figures = [
            Figure("start", "Start to lobby, caches warm", "ms", start_ms, 1.5 * baseline_ms, baseline_ms),
            _script(Path(home, "script.toml"), environment),
        ]
        if sys.platform == "linux":
            figures += [_memory(play, baseline, environment, seconds), _idle(play, environment, seconds)]
        start_s = time.perf_counter()
        subprocess.run(
            [*_SLAPBOX, "simulate", "--games", "1000", "--seats", "4"],
            env=environment,
            check=True,
            capture_output=True,
        )
        note = f"on {os.cpu_count()} cores; the goal is a desktop's"
        return [
            *figures,
            Figure(
                "simulate",
                "1,000 simulated games of 4 seats",
                "s",
                time.perf_counter() - start_s,
                10,
                note=note,
            ),
        ]


@contextmanager
def _until(event: str, command: tuple[str, ...], environment: dict[str, str]) -> Iterator[Path]:
    """Gives the process's folder in /proc."""
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as child:
        try:
            assert child.stdout and child.stderr
            if not any(line.startswith("{") and json.loads(line)["event"] == event for line in child.stdout):
                raise Problem(f"the game ended early: {child.stderr.read()}", "Run `slapbox doctor`.")
            yield Path("/proc", str(child.pid))
        finally:
            child.terminate()


def _start_ms(command: tuple[str, ...], environment: dict[str, str]) -> float:
    start_s = time.perf_counter()
    with _until("ready", command, environment):
        return (time.perf_counter() - start_s) * 1000


def _script(path: Path, environment: dict[str, str]) -> Figure:
    def run_ms(*command: str) -> float:
        start_s = time.perf_counter()
        subprocess.run(command, env=environment, check=True, capture_output=True)
        return (time.perf_counter() - start_s) * 1000

    path.write_text(_SCRIPT)
    runs = [
        (run_ms(*_SLAPBOX, "script", str(path)), run_ms(sys.executable, "-c", "import pygame"))
        for _ in range(_STARTS)
    ]
    script_ms, baseline_ms = map(statistics.median, zip(*runs, strict=True))
    return Figure(
        "script", "`slapbox script` on one short file", "ms", script_ms, 1.5 * baseline_ms, baseline_ms
    )


def _memory(
    play: tuple[str, ...], baseline: tuple[str, ...], environment: dict[str, str], seconds: float
) -> Figure:
    def peak_mb(event: str, command: tuple[str, ...]) -> float:
        with _until(event, command, environment) as process:
            time.sleep(3)
            peak = next(line for line in (process / "status").read_text().splitlines() if "VmHWM" in line)
        return int(peak.split()[1]) * 1024 / 1e6

    flags = f"--people 0 --seats 8 --seed 1 --tempo wild --deals 1 --limit-minutes {4 * seconds / 60}"
    game_mb, baseline_mb = peak_mb("win", (*play, *flags.split())), peak_mb("ready", baseline)
    return Figure("memory", "Peak memory, in a game of 8 seats", "MB", game_mb, baseline_mb + 60, baseline_mb)


def _idle(play: tuple[str, ...], environment: dict[str, str], seconds: float) -> Figure:
    def used_s(process: Path) -> float:
        return sum(int(path.read_text().split()[0]) for path in process.glob("task/*/schedstat")) / 1e9

    with _until("pause", (*play, "--people", "4", "--seed", "1", "--tempo", "wild"), environment) as process:
        time.sleep(_SETTLE_S)
        before_s = used_s(process)
        time.sleep(seconds)
        return Figure(
            "idle", "CPU while paused", "% of a core", (used_s(process) - before_s) / seconds * 100, 2
        )
