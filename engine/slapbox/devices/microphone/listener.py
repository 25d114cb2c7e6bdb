"""What the game calls to learn whether the wrong word was said."""

import queue
from collections import deque
from collections.abc import Sequence
from typing import Protocol

from msgspec import Struct

from slapbox.devices.microphone.link import ProcessLink
from slapbox.devices.microphone.messages import LISTEN_MS, Deaf, Ready, Report, Spoken, Turn
from slapbox.devices.sound.phrase import base_language
from slappad.clock import MS
from slappad.problem import Problem

# The box's sound can be heard this long after it left the mixer: a TV's delay, then the echo.
_ECHO_NS = 300 * MS
# For this long after a turn with no speech, that turn's word is taken as said late, and is no foul.
_LATE_WORD_NS = 1000 * MS
_START_S = 30


class Heard(Struct, frozen=True):
    wrong_word: str | None = None
    """The word that was said in place of the due one, only when the box is sure."""


class Link(Protocol):
    reports: queue.SimpleQueue[Report]

    def send(self, turn: Turn) -> None: ...
    def close(self) -> None: ...


class Listener:
    """Listens for wrong words. No method blocks, and a lost microphone sets `problem` without raising."""

    def __init__(self, link: Link) -> None:
        self.unknown_words: tuple[str, ...] = ()
        """Words that the recogniser's dictionary lacks. No foul is called on them, or when one is due."""
        self._link = link
        self._problem: Problem | None = None
        self._turn: Turn | None = None
        self._unheard_turn: Turn | None = None
        self._spoken: Spoken | None = None
        self._heard: Heard | None = Heard()
        self._own_sounds: deque[tuple[int, int]] = deque(maxlen=64)

    @property
    def problem(self) -> Problem | None:
        """Why the box is not listening now."""
        self._read_reports()
        return self._problem

    def begin(self, due: str, at_ns: int) -> None:
        """A card has been shown: listen for one word."""
        self._read_reports()
        self._unheard_turn = None if self._spoken else self._turn
        self._turn, self._spoken, self._heard = Turn(due, at_ns), None, None
        self._link.send(self._turn)

    def deafen(self, from_ns: int, until_ns: int) -> None:
        """Ignore speech that overlaps the box's own sound."""
        self._own_sounds.append((min(from_ns, until_ns), until_ns + _ECHO_NS))

    def poll(self, now_ns: int) -> Heard | None:
        """The result for this turn, or None while undecided (LISTEN_MS at most). It holds until `begin`."""
        self._read_reports()
        if self._turn and not self._heard:
            if self._spoken:
                self._heard = Heard(None if self._is_late_word(self._spoken) else self._spoken.wrong_word)
            elif self._problem or now_ns >= self._turn.at_ns + LISTEN_MS * MS:
                self._heard = Heard()
        return self._heard

    def close(self) -> None:
        self._link.close()

    def _read_reports(self) -> None:
        while not self._link.reports.empty():
            self._take(self._link.reports.get())

    def _take(self, report: Report) -> None:
        match report:
            case Deaf():
                self._problem = Problem(report.cause, report.remedy)
            case Ready():
                self._problem, self.unknown_words = None, report.unknown_words
            case Spoken():
                if report.turn == self._turn and not self._spoken and not self._is_own_sound(report):
                    self._spoken = report

    def _is_own_sound(self, spoken: Spoken) -> bool:
        return any(start <= spoken.until_ns and spoken.from_ns <= end for start, end in self._own_sounds)

    def _is_late_word(self, spoken: Spoken) -> bool:
        turn = self._unheard_turn
        if not turn or spoken.wrong_word != turn.due:
            return False
        return spoken.from_ns < turn.at_ns + LISTEN_MS * MS + _LATE_WORD_NS


def open_listener(words: Sequence[str], language: str, device: str = "") -> Listener:
    """Start listening, which takes a second or more. `device` is a part of a microphone's name."""
    if base_language(language) != "en":
        raise Problem(
            f"The box can listen only in English, and this edition's language is {language!r}",
            "Call fouls with the centre button.",
        )
    link = ProcessLink(words, device)
    try:
        first = link.reports.get(timeout=_START_S)
    except queue.Empty:
        first = Deaf("The microphone does not answer", "Plug it in again.")
    if isinstance(first, Deaf):
        link.close()
        raise Problem(first.cause, first.remedy)
    listener = Listener(link)
    listener._take(first)
    return listener
