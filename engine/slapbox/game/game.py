"""A whole game: its rounds, if any, and then deals with a rotating start until its length is reached."""

import math
import random
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from slapbox.game.deal import Deal, Hands, call_time, deal_cards
from slapbox.game.referee import tied
from slapbox.game.rounds import stack
from slapbox.game.rules import MS, Deck, Rules
from slapbox.game.turn import Ending, Outcome, Reason
from slapbox.game.twists import Twist

MINUTE_NS = 60_000 * MS
_FINAL_BEHIND = 3
"""In the final, the seat with the fewest stars holds this many more cards than the leader."""


class Length(Struct, frozen=True, kw_only=True):
    """Going by play time keeps a game the same length for any edition, table and players."""

    deals: int = 0
    """So many deals. At 0, a new deal starts whenever fewer than `minutes` have been played."""
    minutes: float = 10
    limit_minutes: float = 15
    """Then the fewest cards wins the deal in play. With `deals`, each has this long. 0 is no limit."""


class Setup(Struct, frozen=True, kw_only=True):
    deck: Deck
    rules: Rules
    seats: tuple[int, ...]
    seed: int
    length: Length = Length()
    first: int | None = None
    """Who flips first in the first deal. None draws a seat by the seed."""
    kind: str = "book"
    """A `GameKind`. Only words and pictures depend on it."""
    teams: tuple[tuple[int, ...], ...] = ()
    rounds: tuple[Twist, ...] = ()
    """Played for stars, before the deals."""
    lives: int = 0
    """With any, the table plays the rounds against the box, and no deal follows."""
    gentle_rounds: tuple[Twist, ...] = ()
    """One for each of `rounds`. They take over once a small child is at the table."""


class Result(Struct, frozen=True):
    """How a deal or a round ended."""

    winners: tuple[int, ...]
    cards_left: dict[int, int]
    timed_out: bool


class Game(Struct, frozen=True, dict=True):
    setup: Setup
    deal: Deal
    results: tuple[Result, ...] = ()
    played_ns: int = 0
    turns: int = 0
    """Turns played in the current deal."""
    dealt_ns: int = 0
    """The play time at which the current deal began."""
    stars: dict[int, int] = {}
    """Won in the rounds. Against the box, every seat has the table's score."""
    lives_lost: int = 0
    stopped: bool = False
    """The table ended it early."""

    @property
    def left_ns(self) -> float:
        """Until the time limit."""
        length = self.setup.length
        used_ns = self.played_ns - (self.dealt_ns if length.deals else 0)
        limited = length.limit_minutes and not self.deal.twist
        return length.limit_minutes * MINUTE_NS - used_ns if limited else math.inf

    @property
    def lives(self) -> int:
        return self.setup.lives - self.lives_lost

    @property
    def over(self) -> bool:
        setup, deals = self.setup, len(self.results) - len(self.setup.rounds)
        if not self.deal.winners or self.stopped:
            return self.stopped
        if setup.lives:
            return deals >= 0 or not self.lives
        if setup.length.deals:
            return deals >= setup.length.deals
        return self.played_ns >= setup.length.minutes * MINUTE_NS or self.left_ns <= 0

    @property
    def deals_won(self) -> dict[int, int]:
        """By seat. Rounds are no deals."""
        won = dict.fromkeys(self.setup.seats, 0)
        for result in self.results[len(self.setup.rounds) :]:
            for seat in result.winners:
                won[seat] += 1
        return won

    def cards_left(self, seat: int) -> int:
        return sum(result.cards_left[seat] for result in self.results)

    @cached_property
    def winners(self) -> tuple[int, ...]:
        """Once it is over: the most deals won, and among those the fewest cards left at the deals' ends.

        Against the box it is everyone or nobody. A game that was ended in a round goes to the most stars.
        """
        if not self.over:
            return ()
        if self.setup.lives:
            return self.setup.seats if self.lives and not self.stopped else ()
        if self.deal.twist:
            return self.deal.winners
        won = self.deals_won
        most = max(won.values())
        left = {seat: self.cards_left(seat) for seat in won if won[seat] == most}
        return tuple(seat for seat in left if left[seat] == min(left.values()))


def start(setup: Setup) -> Game:
    stars = dict.fromkeys(setup.seats, 0) if setup.rounds else {}
    return Game(setup, _deal(setup, 0, stars), stars=stars)


def next_deal(game: Game) -> Game:
    """Deal again if the deal is over and the game is not."""
    if not game.deal.winners or game.over:
        return game
    deal = _deal(game.setup, len(game.results), game.stars)
    return replace(game, deal=deal, turns=0, dealt_ns=game.played_ns)


def after_turn(game: Game, deal: Deal, outcome: Outcome, took_ns: int, *, little: bool = False) -> Game:
    """Count a turn that left the deal as `deal`. With `little`, a small child played it."""
    stopped = outcome.ending is Ending.STOP
    game = replace(game, deal=deal, played_ns=game.played_ns + took_ns, turns=game.turns + 1, stopped=stopped)
    timed_out = not deal.winners and outcome.ending is not Ending.PAUSE and game.left_ns <= 0
    if deal.twist:
        game, gentle, number = _scored(game, outcome), game.setup.gentle_rounds, len(game.results)
        too_hard = False
        if little and gentle and outcome.ending is not Ending.PAUSE:
            rounds = (*game.setup.rounds[: number + 1], *gentle[number + 1 :])
            game = replace(game, setup=replace(game.setup, rounds=rounds, gentle_rounds=()))
            too_hard = deal.twist != gentle[number]
        if stopped or too_hard or not any(deal.hands.values()) or (game.setup.lives and not game.lives):
            most = max(game.stars.values(), default=0)
            deal = replace(
                deal, winners=tuple(seat for seat in deal.racers if game.stars.get(seat, 0) == most)
            )
    elif stopped and game.turns == 1 and len(game.results) > len(game.setup.rounds):
        return replace(game, deal=replace(deal, winners=game.results[-1].winners))  # This deal had not begun.
    elif timed_out or stopped:
        deal = call_time(deal)
    if deal.winners:
        game = replace(game, deal=deal, results=(*game.results, Result(deal.winners, deal.counts, timed_out)))
    return game


def stars_won(outcome: Outcome, seats: tuple[int, ...]) -> dict[int, int]:
    """In a round: two for the first slap, one for the others but the last, and one off for a mistake."""
    if outcome.ending is Ending.CLEARED:
        return dict.fromkeys(seats, 1)
    raced = outcome.reason in (Reason.LAST, Reason.NO_SLAP, Reason.MASHING)
    racing = outcome.marks if raced or outcome.reason is Reason.WRONG_ACTION else ()
    slaps = [mark for mark in racing if mark.fault is None and mark.seat not in outcome.takers]
    won = {mark.seat: 1 + tied(mark, slaps[0]) for mark in slaps}
    return won if raced else won | dict.fromkeys(outcome.takers, -1)


def _scored(game: Game, outcome: Outcome) -> Game:
    if game.setup.lives and outcome.takers:
        return replace(game, lives_lost=game.lives_lost + 1)
    won = stars_won(outcome, game.setup.seats)
    return replace(game, stars={seat: max(had + won.get(seat, 0), 0) for seat, had in game.stars.items()})


def _deal(setup: Setup, number: int, stars: dict[int, int]) -> Deal:
    seats = sorted(team[0] for team in setup.teams) or sorted(setup.seats)
    if setup.first is None:
        first = int(random.Random(f"first {setup.seed}").random() * len(seats))
    else:
        first = seats.index(next((team[0] for team in setup.teams if setup.first in team), setup.first))
    seat, seed = seats[(first + number) % len(seats)], setup.seed * 1000 + number
    if number < len(setup.rounds):
        rules = replace(setup.rules, hesitation_ms=0)
        hands: Hands = dict.fromkeys(seats, ())
        return stack(
            Deal(deck=setup.deck, rules=rules, hands=hands, seat=seat, seed=seed, twist=setup.rounds[number])
        )
    if not stars:
        return replace(deal_cards(setup.deck, setup.rules, seats, seat, seed), teams=setup.teams)
    longest, most = setup.rules.max_hand + _FINAL_BEHIND, max(stars.values())
    deal = deal_cards(setup.deck, replace(setup.rules, max_hand=longest), seats, seat, seed)
    behind = {
        seat: -(-(most - won) * _FINAL_BEHIND // max(most - min(stars.values()), 1))
        for seat, won in stars.items()
    }
    return replace(
        deal, hands={seat: hand[_FINAL_BEHIND - behind[seat] :] for seat, hand in deal.hands.items()}
    )
