"""Finds a game's best moments in its verdicts. Only people have them."""

from collections.abc import Iterable, Iterator
from enum import StrEnum

from msgspec import Struct

from slapbox.game.deal import Kind
from slapbox.game.events import Judged
from slapbox.game.referee import escape
from slapbox.game.turn import Reason

_SHORTEST_STREAK = 2


class Best(StrEnum):
    QUICKEST_SLAP = "quickest_slap"
    """The value is the reaction to a match in nanoseconds, before any handicap."""
    CLOSEST_CALL = "closest_call"
    """The value is the nanoseconds by which the seat escaped the pile."""
    LONGEST_STREAK = "longest_streak"
    """The value is how many races running the seat was first in."""
    BIGGEST_PILE = "biggest_pile"
    """The value is the number of cards that the seat took."""


class BestMoment(Struct, frozen=True):
    kind: Best
    value: int
    seat: int
    name: str = ""
    avatar: str = ""


def best_of(moments: Iterable[BestMoment]) -> tuple[BestMoment, ...]:
    """One of each kind, in the order of `Best`. Of two that are as good, the earlier stands."""
    moments = list(moments)
    best = []
    for kind in Best:
        choose = min if kind in (Best.QUICKEST_SLAP, Best.CLOSEST_CALL) else max
        if rivals := [each for each in moments if each.kind is kind]:
            best.append(choose(rivals, key=lambda each: each.value))
    return tuple(best)


def best_moments(verdicts: Iterable[Judged]) -> tuple[BestMoment, ...]:
    moments, leader, streak = [], 0, 0
    for verdict in verdicts:
        found = list(_candidates(verdict))
        if verdict.outcome.reason is Reason.LAST:
            first = verdict.outcome.marks[0].seat
            leader, streak = first, streak + 1 if first == leader else 1
            found += [(Best.LONGEST_STREAK, streak, leader)] * (streak >= _SHORTEST_STREAK)
        people = {each.seat: each for each in verdict.players if each.seat in verdict.turn.conditions.watched}
        moments += [
            BestMoment(kind, value, seat, people[seat].name, people[seat].avatar)
            for kind, value, seat in found
            if seat in people
        ]
    return best_of(moments)


def _candidates(verdict: Judged) -> Iterator[tuple[Best, int, int]]:
    before, outcome = verdict.before, verdict.outcome
    if before.flip and before.flip.kind is Kind.MATCH:
        yield from ((Best.QUICKEST_SLAP, mark.at_ns, mark.seat) for mark in outcome.marks if mark.reacted)
    if escaped := escape(outcome):
        yield Best.CLOSEST_CALL, escaped[1], escaped[0]
    for seat in () if before.twist else outcome.takers:
        if (taken := verdict.after.counts.get(seat, 0) - before.counts.get(seat, 0)) > 1:
            yield Best.BIGGEST_PILE, taken, seat
