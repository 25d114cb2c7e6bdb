"""Notices what is worth a remark: streaks, comebacks, big piles, records and a last card."""

from collections import Counter
from collections.abc import Collection, Sequence
from enum import StrEnum

from msgspec import Struct

from slapbox.game.deal import Deal, Kind
from slapbox.game.players import Player
from slapbox.game.turn import NO_HANDICAP, Conditions, Outcome, Reason

_BIG_PILE = 9
_STREAK = 4
_COMEBACK_CARDS = 6
_SETTLING, _SHRUNK = 8, 0.7
"""After so many verdicts, a head start that falls to this share of its largest was not earned."""
_VERDICTS_BETWEEN = 11
"""A remark makes its verdict longer, so they are kept apart."""


class Feat(StrEnum):
    """In order of importance. The first five are always remarked on."""

    MASHING = "mashing"
    SHAMMING = "shamming"
    """A learnt head start has shrunk a long way, or has not counted for a slap."""
    ERRATIC = "erratic"
    """A seat that is slow when it suits has taken the pile, and does not lead."""
    ABSENT = "absent"
    """The table did not wait the whole time for a seat that never slaps."""
    RECORD = "record"
    LAST_CARD = "last_card"
    COMEBACK = "comeback"
    STREAK = "streak"
    BIG_PILE = "big_pile"


_ALWAYS = (Feat.MASHING, Feat.SHAMMING, Feat.ERRATIC, Feat.ABSENT, Feat.RECORD)


class Moment(Struct, frozen=True):
    feat: Feat
    seat: int


class Spotter:
    """`best_ns` is the quickest slap on a match that the box knows of."""

    def __init__(self, best_ns: int | None) -> None:
        self._best_ns = best_ns
        self._firsts: list[int] = []
        self._behind: Counter[int] = Counter()
        """The most cards by which each seat has trailed in this deal."""
        self._told_of: set[int] = set()
        self._seed: int | None = None
        self._verdicts = 0
        self._largest: Counter[int] = Counter()
        self._caught: set[Moment] = set()
        self._quiet = _VERDICTS_BETWEEN // 2

    def spot(
        self, before: Deal, conditions: Conditions, outcome: Outcome, after: Deal, players: Sequence[Player]
    ) -> Moment | None:
        """Call it once for each verdict."""
        if before.seed != self._seed:
            self._seed, self._behind, self._told_of = before.seed, Counter(), set()
        people = [each.seat for each in players if each.bot is None]
        found = [*self._of_the_slaps(before, outcome, people), *self._of_the_cards(before, outcome, after)]
        found += [
            *_ambushes(before, outcome, players),
            *self._of_the_cheats(conditions, outcome, after, players),
        ]
        moment = min(found, key=lambda each: list(Feat).index(each.feat), default=None)
        self._quiet += 1
        if moment is None or (self._quiet <= _VERDICTS_BETWEEN and moment.feat not in _ALWAYS):
            return None
        self._quiet = 0
        if moment.feat is Feat.LAST_CARD:
            self._told_of.add(moment.seat)
        elif moment.feat is Feat.COMEBACK:
            self._behind[moment.seat] = 0
        return moment

    def _of_the_cheats(
        self, conditions: Conditions, outcome: Outcome, after: Deal, players: Sequence[Player]
    ) -> list[Moment]:
        found = [Moment(Feat.MASHING, seat) for seat in after.mashing]
        if not (outcome.taker_may_lead or after.twist):
            found.append(Moment(Feat.ERRATIC, outcome.takers[0]))
        if outcome.reason is Reason.NO_SLAP and conditions.race_ns:
            found.append(Moment(Feat.ABSENT, outcome.takers[0]))
        for each in players:
            if each.learns and not each.little and self._verdicts > _SETTLING:
                self._largest[each.seat] = max(self._largest[each.seat], each.handicap)
                if each.handicap < self._largest[each.seat] * _SHRUNK:
                    found.append(Moment(Feat.SHAMMING, each.seat))
        self._verdicts += 1
        fresh = [each for each in found if each not in self._caught][:1]
        self._caught.update(fresh)
        return fresh

    def _of_the_slaps(self, before: Deal, outcome: Outcome, people: Collection[int]) -> list[Moment]:
        if outcome.reason is not Reason.LAST or before.flip is None:
            return []
        first = outcome.marks[0].seat
        self._firsts = [*self._firsts, first] if first in self._firsts else [first]
        found = [Moment(Feat.STREAK, first)] * (len(self._firsts) >= _STREAK)
        for mark in outcome.marks if before.flip.kind is Kind.MATCH else ():
            if mark.seat in people and mark.reacted and mark.at_ns < (self._best_ns or 0):
                self._best_ns = mark.at_ns
                found.insert(0, Moment(Feat.RECORD, mark.seat))
        return found

    def _of_the_cards(self, before: Deal, outcome: Outcome, after: Deal) -> list[Moment]:
        if before.twist or after.winners:
            return []
        counts, found = {seat: len(hand) for seat, hand in after.hands.items()}, []
        fewest = min(counts.values())
        for seat, count in counts.items():
            self._behind[seat] = max(self._behind[seat], count - fewest)
            if count == 1 and seat not in self._told_of:
                found.append(Moment(Feat.LAST_CARD, seat))
            if count == fewest and self._behind[seat] >= _COMEBACK_CARDS:
                found.append(Moment(Feat.COMEBACK, seat))
        big = len(before.pile) >= _BIG_PILE and len(outcome.takers) == 1
        return found + [Moment(Feat.BIG_PILE, seat) for seat in outcome.takers if big]


def _ambushes(before: Deal, outcome: Outcome, players: Sequence[Player]) -> list[Moment]:
    """On a match, nothing else makes a slap rank later than its head start says."""
    if before.flip is None or before.flip.kind is not Kind.MATCH:
        return []
    handicaps = {each.seat: each.handicap for each in players if each.learns}
    return [
        Moment(Feat.SHAMMING, mark.seat)
        for mark in outcome.marks
        if mark.seat in handicaps
        and not mark.fault
        and mark.ranked_ns > mark.at_ns * NO_HANDICAP // handicaps[mark.seat]
    ]
