"""Learnt head starts, and their guards against a seat that is slow on purpose.

A handicap divides a seat's times, rather than taking some milliseconds off: a child is slower by the same
factor on a quick match as on a long special. All the sums here are of logarithms of times.
"""

import math
from collections import deque
from collections.abc import Sequence
from enum import Enum, auto

from msgspec.structs import replace

from slapbox.game.bots import SKILLS, is_opponent
from slapbox.game.deal import Deal, Kind
from slapbox.game.players import Level, Player
from slapbox.game.rules import MS, Rules, Win
from slapbox.game.timings import FEWEST_RACES, RACES_KEPT, USUAL_EFFORT, Timings, log, mean, percent, weighted
from slapbox.game.turn import NO_HANDICAP, Conditions, Ending, Outcome, Reason

LARGEST = 250
LARGEST_FOR_LITTLE = 400
FIRST_GUESS = 180
LITTLE_FIRST_GUESS = 280
"""Where a learnt handicap starts: a ten-year-old's, or a five-year-old's."""
WILDEST = 0.5
"""One daydream, or one slow slap on purpose, moves a mean by little: this much of a logarithm at most."""
DOUBT = 0.045
"""A guess that is out either way loses more races than it wins, so the first ones are rounded up."""
LOST_LUCK = 0.009
"""Learning evens out a run of luck, and a last card wins only at the end of one. This makes up for it."""
FORGIVEN = 0.017
"""What a small child pays for mistakes that cost nothing."""
HONEST_SPREAD, ERRATIC_COST = 0.26, 3
"""A seat that is slow only when it suits has times that vary more than this, and pays for the excess."""
ERRATIC_RACES = 10
"""Fewer races than this are too few to cost a seat the lead."""
SHAM = 0.45
"""Two races in a row this much quicker than its mean, and a seat's slower races leave that mean."""
AMBUSH = 0.35
"""With a learnt head start and the game to win, a slap this much quicker than usual ranks as usual."""
BEHIND = 0.09
"""And this much later still: a slap at exactly the mean is last only half as often as a real one."""
PILES_WATCHED, MANY_PILES, FEW_PILES = 6, 5, 3
SLOW, VERY_SLOW = math.log(1.3), math.log(2.2)
"""A slow seat is offered a head start after many piles, and a very slow one Little one after a few."""
GROWN_UP_NS = round(SKILLS[Level.NORMAL].reaction_ms * MS)


class Contest(Enum):
    DEALS = auto()
    PARTY = auto()
    """Its final has so few races that each can decide the game."""
    CLIMB = auto()
    """As short, and against the box or the ladder's bots. They get harder, and no head start follows them."""


class _Form:
    """How much slower than the others one seat has been."""

    def __init__(self, guess: float) -> None:
        self.races = deque([(guess, 2)], RACES_KEPT)
        """Each one's slowness and weight. The guess counts as one, until a few have been seen."""
        self.slowness, self.spread, self.count = guess, 0.0, 0
        self._all = deque([guess], RACES_KEPT)
        """A sham stays here, so a seat that has been caught cannot earn its head start again."""
        self._latest = guess

    def add(self, slowness: float, weight: int) -> None:
        so_far, races = self.slowness, self.races
        races.append((min(max(slowness, so_far - WILDEST), so_far + WILDEST), weight))
        self._all.append(races[-1][0])
        self.count += 1
        if max(races[-1][0], races[-2][0]) < so_far - SHAM:
            self.races = deque([(self._latest, races[-2][1]), (slowness, weight)], RACES_KEPT)
            if self.count <= FEWEST_RACES:  # It was only the guess that was out.
                self._all = deque([self._latest, slowness], RACES_KEPT)
        elif self.count == FEWEST_RACES:
            races.popleft()
            self._all.popleft()
        self._latest, self.slowness = slowness, weighted(self.races)
        usual = mean(self._all)
        self.spread = math.sqrt(mean([(value - usual) ** 2 for value in self._all]))


class Coach:
    def __init__(self, contest: Contest, timings: Timings) -> None:
        self._contest, self._timings = contest, timings
        self._forms: dict[int, _Form] = {}
        self._piles: deque[tuple[Reason | None, tuple[int, ...]]] = deque(maxlen=PILES_WATCHED)
        self._offered: set[tuple[int, bool]] = set()

    def watch(
        self, deal: Deal, conditions: Conditions, outcome: Outcome, players: Sequence[Player]
    ) -> tuple[Player, ...]:
        """The players, with learnt handicaps moved by this turn. Only a turn that all slapped teaches."""
        if outcome.reason not in (Reason.FLINCH, Reason.MASHING) and outcome.takers and deal.flip:
            self._piles.append((outcome.reason, outcome.takers))
        learners = {player.seat: player for player in players if player.learns}
        raced = outcome.reason in (Reason.LAST, Reason.LATE) or outcome.ending is Ending.CLEARED
        if not (learners and raced):
            return tuple(players)
        self._learn(deal, conditions, outcome, players)
        slowness = {seat: self._forms[seat].slowness for seat in learners.keys() & self._forms.keys()}
        among_themselves = self._contest is not Contest.CLIMB and len(learners) == len(players)
        quickest = min(slowness.values(), default=0) if among_themselves else 0
        return tuple(
            self._handicapped(each, slowness[each.seat] - quickest, deal.rules)
            if each.seat in slowness
            else each
            for each in players
        )

    def erratic(self, players: Sequence[Player]) -> frozenset[int]:
        """Those who are slow when it suits. They take piles at will, and to lead would hog the flips."""
        return frozenset(
            each.seat
            for each in players
            if each.learns and not each.little and (form := self._forms.get(each.seat))
            if form.count >= ERRATIC_RACES and form.spread > HONEST_SPREAD
        )

    def allowance_at(self, deal: Deal, conditions: Conditions, seat: int, at_ns: int) -> int:
        """Per cent, for a slap that is too quick to take at its face value. Otherwise 0."""
        if seat in conditions.allowances and (first := self._timings.first_allowance(seat, at_ns)):
            return first
        if seat not in self._forms or seat in conditions.forgiven or deal.twist or not deal.racing:
            return 0
        nearly_out = deal.counts.get(seat, 0) <= (deal.rules.win is Win.LAST_CARD)
        helped = conditions.handicaps.get(seat, 0) >= percent(AMBUSH, LARGEST)
        sooner = self._timings.sooner(seat, deal.racing, at_ns)
        if (nearly_out or self._contest is not Contest.DEALS) and helped and sooner > AMBUSH:
            return percent(sooner + BEHIND + math.log(conditions.allowances.get(seat, 100) / 100))
        return 0

    def suggestion(self, players: Sequence[Player], *, lives: bool) -> Player | None:
        """A slow person who keeps taking the pile, with the help that would suit them. Each is offered once.

        In a game of `lives` everyone is too slow in the end, so only a small child is offered any.
        """
        for player in players:
            piles = [reason for reason, takers in self._piles if player.seat in takers]
            if player.bot or player.little or len(piles) < FEW_PILES:
                continue
            others = [each.seat for each in players if each is not player and not is_opponent(each)]
            behind, many = self._timings.behind(player.seat, others, GROWN_UP_NS), len(piles) >= MANY_PILES
            if behind is None:
                slow, little = False, many or lives
            else:
                slow = behind >= SLOW
                little = behind >= VERY_SLOW or (slow and piles.count(Reason.WRONG_ACTION) >= FEW_PILES)
            wanted = little or (slow and many and not (lives or player.learns))
            if wanted and (player.seat, little) not in self._offered:
                self._offered |= {(player.seat, little), (player.seat, False)}
                return as_little(player) if little else learning(player)
        return None

    def _learn(self, deal: Deal, conditions: Conditions, outcome: Outcome, players: Sequence[Player]) -> None:
        """A race counts as much as its pile, so dawdling over small piles earns nothing.

        A learner is measured against its peers' times as they rank. With none, it is a grown-up's time in a
        climb, and otherwise the table's mean.
        """
        peers = {each.seat for each in players if not (each.learns or is_opponent(each))}
        others = [log(mark.ranked_ns) for mark in outcome.marks if mark.seat in peers]
        if not others and self._contest is Contest.CLIMB:
            if conditions.slap_alone.issuperset(deal.racers) and not deal.against_the_box:
                return  # Nobody's action is judged, so there is no telling how long a grown-up would take.
            others = [log(GROWN_UP_NS) + USUAL_EFFORT * (deal.racing is Kind.SPECIAL)]
        allowances = {seat: conditions.allowances.get(seat, 100) for seat in conditions.slap_alone}
        own = {each.seat: log(each.at_ns * allowances.get(each.seat, 100) // 100) for each in outcome.marks}
        for each in players:
            if each.learns and each.seat in own:
                guess = math.log(each.handicap / NO_HANDICAP) if others else 0
                form = self._forms.setdefault(each.seat, _Form(guess))
                form.add(own[each.seat] - mean(others or own.values()), 2 if deal.twist else len(deal.pile))

    def _handicapped(self, player: Player, slowness: float, rules: Rules) -> Player:
        form = self._forms[player.seat]
        doubt = DOUBT / math.sqrt(len(form.races))
        if player.little:
            forgiven = FORGIVEN if rules.wrong_action_penalty else FORGIVEN / 3
            return replace(player, handicap=percent(slowness + 2 * doubt - forgiven, LARGEST_FOR_LITTLE))
        slowness += doubt * (self._contest is Contest.DEALS)
        slowness += LOST_LUCK * (rules.win is Win.LAST_CARD and self._contest is not Contest.PARTY)
        slowness -= ERRATIC_COST * max(form.spread - HONEST_SPREAD, 0)
        return replace(player, handicap=percent(slowness, LARGEST))


def learning(player: Player) -> Player:
    guess = LITTLE_FIRST_GUESS if player.little else FIRST_GUESS
    return replace(player, learns=True, handicap=max(player.handicap, guess))


def as_little(player: Player, little: bool = True) -> Player:
    """The one switch for a small child. Switching it off takes the head start away too."""
    if little:
        return learning(replace(player, little=True))
    return replace(player, little=False, learns=False, handicap=NO_HANDICAP)
