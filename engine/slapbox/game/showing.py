"""One showing of a card: the moves made on it, and the referee's answer to them."""

from bisect import bisect_left
from collections.abc import Iterable

from msgspec.structs import replace

from slapbox.game import pace, referee
from slapbox.game.deal import Deal, Kind
from slapbox.game.events import Moved
from slapbox.game.moves import MoveReader
from slapbox.game.turn import NO_HANDICAP, Act, Conditions, Move, Said, Slap
from slappad.clock import MS
from slappad.inputs import Control, Fault, Input, Press

FOLLOW_NS = 800 * MS
"""A slap this soon after a verdict was on its way already, and is shown. A later one is ignored."""
_NOTHING = Moved()
_LANDING = (Slap, Act)


class Showing:
    """`reader` reads people's moves. `planned` are everyone else's: bots', a script's or a record's."""

    def __init__(
        self,
        deal: Deal,
        conditions: Conditions,
        planned: Iterable[Move],
        shown_ns: int,
        reader: MoveReader | None = None,
    ) -> None:
        self.deal, self.conditions, self.shown_ns = deal, conditions, shown_ns
        self.reader = reader or MoveReader(deal, {}, (), shown_ns)
        self.decided_ns: int | None = None
        """When the core first ruled."""
        self.announced = self.called = self.voted = False
        """Whether it has had a verdict, has a call waiting, and has had its one call."""
        self._planned, self._moved = list(planned), _NOTHING
        self._moved_key: tuple[int, bool] | None = None
        """What `_moved` was worked out for: how many moves had landed, and whether the race was open."""
        self._judge()

    @property
    def moves(self) -> tuple[Move, ...]:
        return (*self.reader.moves, *self._planned)

    @property
    def touched(self) -> set[int]:
        """The people who have pressed anything since the card appeared."""
        return {touch.seat for touch in self.reader.touches if isinstance(touch, Press)}

    @property
    def wrong_word(self) -> bool:
        return any(isinstance(move, Said) and move.word != self.deal.word for move in self._planned)

    @property
    def heard_word(self) -> str | None:
        return next((move.word for move in self._planned if isinstance(move, Said)), None)

    def may_be_called(self, at_ns: int) -> bool:
        return self.deal.flip is not None and at_ns - self.shown_ns >= pace.SOONEST_CALL_MS * MS

    def add(self, move: Move) -> None:
        self._planned.append(move)
        self._judge()

    def close_at(self, plain_ns: int) -> None:
        """Cuts a plain card's time short."""
        self.conditions = replace(
            self.conditions, plain_ns=min(self.conditions.plain_ns or plain_ns, plain_ns)
        )
        self._judge()

    def go_on_without(self, absent: frozenset[int]) -> None:
        """Once everyone else has slapped, a race stays open only half as long for seats that never do."""
        deal, usual = self.deal, replace(self.conditions, race_ns=None)
        absent = (absent & usual.watched) - self.touched
        times_ns = {mark.seat: mark.at_ns + 1 for mark in self.outcome.marks if not mark.did}
        others_are_in = absent.union(times_ns, deal.mashing).issuperset(deal.racers)
        if absent and others_are_in and deal.racing and not deal.against_the_box:
            slowest = max(usual.handicaps.get(seat, NO_HANDICAP) for seat in absent)
            whole_ns = referee.window_ns(deal, usual)
            race_ns = max([whole_ns * slowest // (2 * NO_HANDICAP), *times_ns.values()])
            usual = replace(usual, race_ns=race_ns if race_ns < whole_ns else None)
        if usual != self.conditions:
            self.conditions = usual
            self._judge()

    def allow(self, seat: int, percent: int) -> None:
        """Raises a seat's allowance, just before its slap is read."""
        allowances = self.conditions.allowances
        if percent > allowances.get(seat, 100) and all(mark.seat != seat for mark in self.outcome.marks):
            self.conditions = replace(self.conditions, allowances=allowances | {seat: percent})

    def read(self, now_ns: int, item: Input | None = None) -> None:
        """Takes an input, or notes that time has passed, which can complete an action."""
        if self.decided_ns is not None and (self.voted or now_ns - self.decided_ns >= FOLLOW_NS):
            self.reader.close()
        before = self.reader.moves.copy()
        if item is None:
            self.reader.advance(now_ns)
        else:
            self.reader.feed(item)
        if self.reader.moves != before:
            self._judge()

    def next_move_ns(self, now_ns: int) -> int | None:
        """When the next move lands."""
        landed = bisect_left(self._times_ns, now_ns - self.shown_ns)
        return self.shown_ns + self._times_ns[landed] + 1 if landed < len(self._times_ns) else None

    def moved(self, now_ns: int) -> Moved:
        """What has landed so far. A wrong action is not shown while the right one may yet make up for it."""
        if self.deal.flip is None or now_ns <= self.shown_ns or not (self._planned or self.reader.moves):
            return _NOTHING
        until_ns = min(now_ns, (self.decided_ns or now_ns) + FOLLOW_NS) - self.shown_ns
        key = bisect_left(self._times_ns, until_ns), self.decided_ns is None
        if key != self._moved_key:
            self._moved_key, self._moved = key, self._landed(self.deal.flip.card, until_ns)
        return self._moved

    def needs(self, fault: Fault) -> bool:
        """Whether the control that failed is one that its seat has yet to use."""
        slapped = any(mark.seat == fault.seat for mark in self.outcome.marks)
        kind = self.deal.flip.kind if self.deal.flip else Kind.PLAIN
        if fault.seat not in self.conditions.watched or slapped or kind is Kind.PLAIN:
            return False
        must_act = kind is Kind.SPECIAL and fault.seat not in self.conditions.slap_alone
        return fault.control is Control.PAD or must_act

    def _landed(self, card: str | None, until_ns: int) -> Moved:
        marks = tuple(
            mark for mark in self.outcome.marks if mark.at_ns < until_ns and (self.decided_ns or not mark.did)
        )
        landed = [move for move in self.moves if isinstance(move, _LANDING) and move.at_ns < until_ns]
        acted = frozenset(move.seat for move in landed if isinstance(move, Act) and move.special == card)
        return Moved(marks, acted, frozenset(move.seat for move in landed) - acted - {m.seat for m in marks})

    def _judge(self) -> None:
        """Sets the outcome if no person does anything more, and the time from which that is certain."""
        moves = self.moves
        self.outcome, certain_ns = referee.judge(self.deal, self.conditions, moves)
        self._times_ns = sorted([move.at_ns for move in moves if isinstance(move, _LANDING)])
        self._moved_key = None
        self.certain_ns = self.shown_ns + certain_ns
