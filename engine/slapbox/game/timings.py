"""How quick each seat has been: for seats with no sensors, for stand-ins, and for the head starts' guards.

All the sums here are of logarithms of times.
"""

import math
from collections import defaultdict, deque
from collections.abc import Collection, Iterable

from slapbox.game.deal import Kind
from slapbox.game.turn import Mark

STEP = 5
"""Per cent."""
FEWEST_RACES = 4
RACES_KEPT, SPECIALS_KEPT = 60, 24
LARGEST_ALLOWANCE = 300
USUAL_EFFORT = math.log(2.6)
"""How much longer a special takes than a match, for someone who does its action."""
USUAL_NS = 450_000_000
"""On a match, until one has been seen."""
SKIPPING_EFFORT = 0.05
TABLE_LEAN, SEAT_LEAN = 2, 6
"""The usual effort counts as so many of a table's races, and the table's as so many of a seat's."""
NO_MISTAKES, NO_MISTAKES_IN_A_PAIR = 1.03, 1.055
"""These multiply what a seat saves by doing no action, since it also runs no risk of a wrong one.

That is worth more in a pair, where a partner makes up for a slow slap but not for a mistake. A seat that
mimes saves nothing, and pays for its safety all the same: no allowance is under 100.
"""


class Timings:
    def __init__(self) -> None:
        self._matches: defaultdict[int, deque[float]] = defaultdict(lambda: deque(maxlen=RACES_KEPT))
        self._specials: defaultdict[int, deque[float]] = defaultdict(lambda: deque(maxlen=SPECIALS_KEPT))

    def note(self, kind: Kind, marks: Iterable[Mark]) -> None:
        times = self._matches if kind is Kind.MATCH else self._specials
        for mark in marks:
            if mark.fault is None:
                times[mark.seat].append(log(mark.at_ns))

    def sooner(self, seat: int, kind: Kind, at_ns: int) -> float:
        """How much sooner this slap is than the seat's usual one on such a card. 0 if it has none."""
        seen = (self._matches if kind is Kind.MATCH else self._specials)[seat]
        return mean(seen) - log(at_ns) if seen else 0

    def behind(self, seat: int, others: Iterable[int], otherwise_ns: int) -> float | None:
        """How much slower a seat is on a match than the others, or than that time. None if it is too soon."""
        own, theirs = self._matches[seat], [time for other in others for time in self._matches[other]]
        return mean(own) - mean(theirs or [log(otherwise_ns)]) if len(own) > 1 else None

    def allowances(
        self,
        alone: Collection[int],
        acting: Collection[int],
        unable: Collection[int],
        *,
        box: bool = False,
        pairs: bool = False,
    ) -> dict[int, int]:
        """Per cent, for the seats that slap a special with no action, so that it costs them as long.

        Seats that are `unable` have only a key, so until they have been seen they are taken to skip it.
        With `box` the table races the box, which takes the usual time over an action.
        """
        if not (acting or box):
            return {}
        table, safety = self._effort(acting), NO_MISTAKES_IN_A_PAIR if pairs else NO_MISTAKES
        saved = {seat: table - self._own_effort(seat, table, unable=seat in unable) for seat in alone}
        return {seat: percent(saved[seat] * safety) for seat in alone}

    def first_allowance(self, seat: int, at_ns: int) -> int:
        """For a seat's first special, if the slap came too soon to have followed a gesture. Otherwise 0."""
        if self._matches[seat] and self._specials[seat]:
            return 0
        matches = self._matches[seat] or [time for seen in self._matches.values() for time in seen]
        usual = mean(matches) if matches else log(USUAL_NS)
        return percent(USUAL_EFFORT * NO_MISTAKES) if log(at_ns) - usual < USUAL_EFFORT / 2 else 0

    def effort(self, seats: Collection[int]) -> float:
        """How many times longer a special takes these seats than a match."""
        return math.exp(mean([self._own_effort(seat, USUAL_EFFORT, unable=False) for seat in seats]))

    def reaction_ms(self, seat: int) -> float | None:
        """On a match, once a few have been seen."""
        seen = self._matches[seat]
        return math.exp(mean(seen)) / 1e6 if len(seen) >= FEWEST_RACES else None

    def slowest_ms(self, seats: Iterable[int]) -> float | None:
        return max(filter(None, map(self.reaction_ms, seats)), default=None)

    def _seen_effort(self, seat: int) -> tuple[float, int]:
        """And how many races it rests on."""
        specials, matches = self._specials[seat], self._matches[seat]
        races = min(len(specials), len(matches))
        return mean(specials) - mean(matches) if races else 0, races

    def _effort(self, acting: Iterable[int]) -> float:
        return weighted([(USUAL_EFFORT, TABLE_LEAN), *map(self._seen_effort, acting)])

    def _own_effort(self, seat: int, table: float, *, unable: bool) -> float:
        """A few races say only whether a seat acts or skips, so its figure leans to the one for that."""
        seen, races = self._seen_effort(seat)
        skips = seen <= table / 2 if races else unable
        return weighted([(SKIPPING_EFFORT if skips else table, SEAT_LEAN), (seen, races)])


def log(time_ns: int) -> float:
    return math.log(max(time_ns, 1))


def mean(values: Collection[float]) -> float:
    return sum(values) / len(values)


def weighted(values: Collection[tuple[float, int]]) -> float:
    return sum(value * weight for value, weight in values) / max(sum(weight for _, weight in values), 1)


def percent(log_factor: float, largest: int = LARGEST_ALLOWANCE) -> int:
    return min(max(round(math.exp(log_factor) * 100 / STEP) * STEP, 100), largest)
