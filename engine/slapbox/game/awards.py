"""The awards at the end of a game. Pure, and only people get them."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum

from msgspec import Struct

from slapbox.game.players import Player
from slapbox.game.referee import escape
from slapbox.game.turn import Outcome, Reason

FEWEST_SLAPS = 4
"""Being steady or busy, or never flinching, means nothing over fewer."""


class AwardKind(StrEnum):
    QUICKEST_SLAP = "quickest_slap"
    """The value is the reaction in nanoseconds, before any handicap."""
    MOST_FIRSTS = "most_firsts"
    """The value is how often the seat ranked first."""
    STEADIEST = "steadiest"
    """The value is the spread of the seat's times against the table's, in per cent."""
    NEVER_FLINCHED = "never_flinched"
    """The value is the number of turns."""
    PILE_COLLECTOR = "pile_collector"
    """The value is the number of piles taken or shared."""
    CLOSE_SHAVE = "close_shave"
    """The value is the least time by which the seat escaped a pile, in nanoseconds."""
    GREAT_ESCAPER = "great_escaper"
    """The value is how often the seat was next to last."""
    KEENEST = "keenest"
    """The value is the number of flinches."""
    HARD_WORKER = "hard_worker"
    """The value is the number of slaps that counted."""
    OWN_BEST = "own_best"
    """Anyone who slapped can have it. The value is the seat's own quickest reaction in nanoseconds."""
    GOOD_SPORT = "good_sport"
    """Anyone can have it. The value is the number of turns."""


_FOR_ANYONE = (AwardKind.OWN_BEST, AwardKind.GOOD_SPORT)


class Award(Struct, frozen=True):
    kind: AwardKind
    seat: int
    value: int


def awards(outcomes: Iterable[Outcome], players: Sequence[Player]) -> list[Award]:
    """All that were earned, in the order of `AwardKind`. Seats that tie all get the award."""
    people = sorted(player.seat for player in players if player.bot is None)
    times_ns: defaultdict[int, list[int]] = defaultdict(list)
    slowness: defaultdict[int, list[float]] = defaultdict(list)
    firsts: Counter[int] = Counter()
    piles: Counter[int] = Counter()
    flinched: Counter[int] = Counter()
    escapes_ns: defaultdict[int, list[int]] = defaultdict(list)
    quickest: dict[int, int] = {}
    turns = 0
    for outcome in outcomes:
        turns += 1
        piles.update(outcome.takers)
        flinched.update(mark.seat for mark in outcome.marks if mark.fault is Reason.FLINCH)
        slaps = [mark for mark in outcome.marks if mark.fault is None]
        if escaped := escape(outcome):
            escapes_ns[escaped[0]].append(escaped[1])
        # A special takes everyone longer than a match, so a time is set against the turn's own mean.
        usual = sum(math.log(max(mark.at_ns, 1)) for mark in slaps) / max(len(slaps), 1)
        for mark in slaps:
            times_ns[mark.seat].append(mark.at_ns)
            if mark.reacted:
                quickest[mark.seat] = min(quickest.get(mark.seat, mark.at_ns), mark.at_ns)
            firsts[mark.seat] += mark.ranked_ns == slaps[0].ranked_ns
            if len(slaps) > 1:
                slowness[mark.seat].append(math.log(max(mark.at_ns, 1)) - usual)

    def best(kind: AwardKind, values: Mapping[int, int], *, least: bool = False) -> list[Award]:
        theirs = {seat: values[seat] for seat in people if seat in values}
        top = (min if least else max)(theirs.values(), default=None)
        return [Award(kind, seat, value) for seat, value in theirs.items() if value == top]

    for each in players:
        if each.little:  # It would be no kindness.
            del piles[each.seat]
    spreads = {seat: _spread_per_cent(logs) for seat, logs in slowness.items() if len(logs) >= FEWEST_SLAPS}
    busy = {seat: len(times) for seat, times in times_ns.items() if len(times) >= FEWEST_SLAPS}
    calm = {seat: turns for seat in busy if seat not in flinched}
    return [
        *best(AwardKind.QUICKEST_SLAP, quickest, least=True),
        *best(AwardKind.MOST_FIRSTS, +firsts),
        *best(AwardKind.STEADIEST, spreads, least=True),
        *best(AwardKind.NEVER_FLINCHED, calm),
        *best(AwardKind.PILE_COLLECTOR, piles),
        *best(AwardKind.CLOSE_SHAVE, {seat: min(each) for seat, each in escapes_ns.items()}, least=True),
        *best(AwardKind.GREAT_ESCAPER, {seat: len(each) for seat, each in escapes_ns.items()}),
        *best(AwardKind.KEENEST, flinched),
        *best(AwardKind.HARD_WORKER, busy),
        *(Award(AwardKind.OWN_BEST, seat, quickest[seat]) for seat in people if seat in quickest),
        *(Award(AwardKind.GOOD_SPORT, seat, turns) for seat in people if turns),
    ]


def one_each(earned: Sequence[Award]) -> list[Award]:
    """An award for every seat, by seat, with as many different kinds as can be."""
    holders: dict[AwardKind, Award] = {}

    def give(seat: int, tried: set[AwardKind]) -> bool:
        """Bipartite matching: a seat may have a kind whose holder can be given another."""
        rare = [each for each in earned if each.seat == seat and each.kind not in _FOR_ANYONE]
        for award in sorted(rare, key=lambda each: each.kind in holders):
            if award.kind not in tried:
                tried.add(award.kind)
                if award.kind not in holders or give(holders[award.kind].seat, tried):
                    holders[award.kind] = award
                    return True
        return False

    seats = list(dict.fromkeys(each.seat for each in earned))
    for seat in seats:
        give(seat, set())
    spare = [each for each in reversed(earned) if each.kind in _FOR_ANYONE]
    given = {each.seat: each for each in (*spare, *holders.values())}
    return [given[seat] for seat in sorted(seats)]


def _spread_per_cent(logs: Sequence[float]) -> int:
    mean = sum(logs) / len(logs)
    return round(100 * math.sqrt(sum((each - mean) ** 2 for each in logs) / len(logs)))
