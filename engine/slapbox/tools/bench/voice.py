"""From a card's frame to its word's first sound, found in what the mixer really puts out."""

import importlib
import os
import subprocess
import sys
import tempfile
import time
import wave
from array import array
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from slapbox.app.loop import Loop
from slapbox.devices.screen.display import Display
from slapbox.devices.sound.clip import RATE_HZ
from slapbox.game.players import Player
from slapbox.store.settings import Settings
from slapbox.tools.bench.figure import Figure
from slapbox.tools.bench.rig import SEATS, plain_hands, staged, table
from slappad.clock import MS, SECOND
from slappad.panel import Panel

_AUDIBLE = 200
"""Of 32,767."""
_TITLE = "Card shown to its word's first sound, worst"
_GOAL_MS = 10

# On Linux pyttsx3 speaks by handing a file to aplay. This one keeps the file, whose time is then when the
# sound could have begun at the very soonest.
_APLAY = '#!/bin/sh\ncp "$1" "$(dirname "$0")/$(ls "$(dirname "$0")" | wc -l).wav"\n'
_SAY = """
import sys, time, pyttsx3
engine = pyttsx3.init()
for word in sys.argv[1:]:
    print("flip", time.time_ns(), flush=True)
    engine.say(word)
    engine.runAndWait()
    time.sleep(0.5)
"""


def measure(settings: Settings, display: Display, cards: int) -> list[Figure]:
    mixer = importlib.import_module("pygame._sdl2.mixer")  # It has no type stubs.

    settings = replace(settings, voice=True, tempo=800, rising_tempo=False, display_lag_ms=0, sound_lag_ms=0)
    mixed: list[tuple[int, bytes]] = []
    shown_ns: list[int] = []
    with staged(settings, display, Panel()) as stage:

        def note(event: dict[str, Any]) -> None:
            if event["event"] == "card":
                shown_ns.append(stage.shown_ns)

        if stage.speaker.problem is None:
            stage.listen = note
            mixer.set_post_mix(lambda _, buffer: mixed.append((time.monotonic_ns(), bytes(buffer))))
            loop = Loop(
                stage, table(stage, [Player(seat=seat) for seat in SEATS], plain_hands(stage, cards)).play()
            )
            while len(shown_ns) <= cards and loop.step():
                pass
            loop.close()
        problem, delay_ms = stage.speaker.problem, stage.speaker.delay_ns / MS
        words = [card.text for card in stage.edition.words]
    # Not while the device is open: this holds Python's lock and waits for the callback, which needs it.
    mixer.set_post_mix(None)
    if problem:
        return [Figure("voice", _TITLE, "ms", None, _GOAL_MS, note=str(problem))]
    # The first card follows the countdown's last tick, which may still be sounding.
    waits_ms = [(_first_sound_ns(mixed, at_ns) - at_ns) / MS for at_ns in shown_ns[1:-1]]
    worst_ms = max(max(waits_ms) - delay_ms, 0)
    detail = f"past the buffer's {delay_ms:.1f} ms; with it, {min(waits_ms):.1f} to {max(waits_ms):.1f} ms"
    return [Figure("voice", _TITLE, "ms", worst_ms, _GOAL_MS, _speaking_at_the_flip_ms(words), detail)]


def _first_sound_ns(mixed: list[tuple[int, bytes]], after_ns: int) -> int:
    for at_ns, buffer in mixed:
        if at_ns >= after_ns and (sample := _first_audible(buffer)) is not None:
            return at_ns + sample * SECOND // RATE_HZ
    return mixed[-1][0]


def _first_audible(buffer: bytes) -> int | None:
    return next((n for n, sample in enumerate(array("h", buffer)) if abs(sample) > _AUDIBLE), None)


def _speaking_at_the_flip_ms(words: list[str]) -> float | None:
    """The baseline's worst, with the engine already started and no time for the sound card."""
    if sys.platform != "linux":
        return None
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "aplay").write_text(_APLAY)
        (folder / "aplay").chmod(0o755)
        environment = os.environ | {"PATH": f"{folder}{os.pathsep}{os.environ.get('PATH', '')}"}
        said = subprocess.run(
            [sys.executable, "-c", _SAY, *words], env=environment, capture_output=True, text=True
        )
        flips_ns = [int(line.split()[1]) for line in said.stdout.splitlines() if line.startswith("flip ")]
        waits_ms = []
        for path in folder.glob("*.wav"):
            with wave.open(str(path)) as sound:
                silence_s = (_first_audible(sound.readframes(sound.getnframes())) or 0) / sound.getframerate()
            handed_ns = path.stat().st_mtime_ns
            waits_ms.append(min(abs(handed_ns - flip_ns) for flip_ns in flips_ns) / MS + silence_s * 1000)
    return max(waits_ms, default=None)
