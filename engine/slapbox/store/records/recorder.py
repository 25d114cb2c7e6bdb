"""What the game calls to keep its records. All the work is on the recorder's own thread."""

import os
import threading
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Self

from msgspec.structs import replace

from slapbox.game.events import DealWon, Event, GivenUp, Judged, TurnEnded
from slapbox.game.game import Setup
from slapbox.game.players import Mode, Player
from slapbox.store.editions import Edition
from slapbox.store.records.database import records_path
from slapbox.store.records.record import Record, RecordedTurn
from slapbox.store.records.record_writer import RecordWriter
from slapbox.store.records.replaying import Saved
from slapbox.store.records.standings import Standing
from slappad.problem import Problem

RETRY_S = 5.0
CLOSE_S = 5.0
"""A disk that hangs must not stop the box from switching off."""

_Job = Callable[[], None] | threading.Event | None
"""A change, an event to set once all before it has been written, or the end."""


class Recorder:
    """Only `flush` and `close` wait, and nothing raises. With `record` false the disk is never touched."""

    def __init__(self, path: Path | None = None, *, record: bool = True) -> None:
        self.loaded = not record
        """The first reading of the disk is over, well or badly."""
        self._writer = RecordWriter(path or records_path())
        self._jobs: SimpleQueue[_Job] = SimpleQueue()
        self._offering = True
        self._thread = (
            threading.Thread(target=self._run, name="slapbox records", daemon=True) if record else None
        )
        if self._thread:
            self._thread.start()

    @property
    def problem(self) -> Problem | None:
        """Why nothing is being recorded. It clears, and the games are written, when the disk recovers."""
        return self._writer.problem

    @property
    def notice(self) -> Problem | None:
        """A damaged database has been set aside. Recording goes on."""
        return self._writer.notice

    @property
    def unfinished(self) -> Saved | None:
        """The newest game, if it was cut off. None after `begin`, `resume` or `abandon`."""
        return self._writer.unfinished if self._offering else None

    @property
    def leaderboard(self) -> tuple[Standing, ...]:
        return self._writer.leaderboard

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(standing.name for standing in self.leaderboard)

    def begin(self, setup: Setup, edition: Edition, players: Sequence[Player], mode: Mode) -> None:
        started = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
        self._begin(Record(os.urandom(12).hex(), started, edition, setup, mode, tuple(players)))

    def resume(self, saved: Saved) -> None:
        self._begin(replace(saved.record, turns=list(saved.record.turns)))

    def take(self, event: Event) -> None:
        """Records the core's events for the game that was begun or resumed."""
        if isinstance(event, TurnEnded):
            recorded = RecordedTurn(event.turn, event.outcome.ruling, event.players, event.touches)
            self._put(partial(self._writer.add, recorded, event.game.winners if event.game.over else None))
        elif isinstance(event, Judged):  # Pulling the plug during a verdict does not undo it.
            recorded = RecordedTurn(event.turn, event.outcome.ruling, event.players)
            self._put(partial(self._writer.add, recorded, None, final=False))
        elif isinstance(event, DealWon) and event.game.over:
            self._put(partial(self._writer.add, None, event.game.winners))
        elif isinstance(event, GivenUp):
            self.abandon()

    def abandon(self) -> None:
        """Give up the game in play, or else the `unfinished` one. It is kept, and counts for nobody."""
        self._offering = False
        self._put(self._writer.abandon)

    def flush(self, timeout_s: float | None = None) -> bool:
        """Wait until everything so far is on the disk, or has failed to get there. True if it is there."""
        done = threading.Event()
        self._put(done)
        return self._thread is not None and done.wait(timeout_s) and self.problem is None

    def close(self) -> None:
        """A game in play is left unfinished, to be offered at the next start."""
        if thread := self._thread:
            self._put(None)
            self._thread = None
            thread.join(CLOSE_S)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _begin(self, record: Record) -> None:
        self._offering = False
        self._put(partial(self._writer.begin, record))

    def _put(self, job: _Job) -> None:
        if self._thread:
            self._jobs.put(job)

    def _run(self) -> None:
        jobs: list[_Job] = []
        while True:
            try:
                for job in jobs:
                    if callable(job):
                        job()
                self._writer.catch_up()
            except Exception as error:  # No fault in recording may end the game, or later recording.
                self._writer.give_up(error)
            self.loaded = True
            for job in jobs:
                if isinstance(job, threading.Event):
                    job.set()
            if None in jobs:
                return
            jobs = self._next_jobs()

    def _next_jobs(self) -> list[_Job]:
        """All that has piled up goes into one transaction, so a slow disk falls no further behind."""
        try:
            jobs = [self._jobs.get(timeout=RETRY_S if self.problem else None)]
        except Empty:
            return []
        while not self._jobs.empty() and len(jobs) < 1000:
            jobs.append(self._jobs.get())
        return jobs
