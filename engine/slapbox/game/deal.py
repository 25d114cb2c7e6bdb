"""One deal: the hands, the pile, whose turn it is, and how each turn's outcome moves them on."""

import random
from collections.abc import Iterable, Sequence
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from slapbox.game.rules import Deck, Rules, Win
from slapbox.game.turn import Ending, Outcome, Reason
from slapbox.game.twists import Twist

Hands = dict[int, tuple[str, ...]]

_MASHING, _HOTTEST = 5, 6
"""A flinch adds 2 to a seat's heat, and any other turn takes 1 off: three in a row are mashing."""


_NOT_RACING = (Reason.FLINCH, Reason.MASHING, Reason.NO_SLAP)
"""Piles that a seat can take at will. If it led after them, it could keep the flips to itself."""


class Kind(StrEnum):
    PLAIN = "plain"
    MATCH = "match"
    SPECIAL = "special"


class Flip(Struct, frozen=True):
    """The card on show. A seat with no cards flips None."""

    seat: int
    card: str | None
    word: str
    kind: Kind
    second: str | None = None
    """The other card, when two are flipped at once."""


class Deal(Struct, frozen=True, kw_only=True):
    deck: Deck
    rules: Rules
    hands: Hands
    """By seat, in clockwise order, top card first. Seat numbers may have gaps."""
    seat: int
    """The seat in turn."""
    seed: int = 0
    pile: tuple[str, ...] = ()
    """First card played first."""
    word_index: int = 0
    flip: Flip | None = None
    """Set from the flip until the turn is settled, and through a pause."""
    redeals: int = 0
    winners: tuple[int, ...] = ()
    """Several seats only for a team, or on a tie."""
    teams: tuple[tuple[int, ...], ...] = ()
    """A team's hand is that of its first seat."""
    twist: Twist | None = None
    """Set if this deal is a round."""
    last_card: str | None = None
    """The card of the turn before."""
    heat: dict[int, int] = {}
    """How much each seat has flinched lately."""
    bungled: tuple[int, ...] = ()
    """The seats that took the pile for a wrong action on the last special."""
    voids: int = 0

    @property
    def seats(self) -> tuple[int, ...]:
        """Those that hold a hand."""
        return tuple(self.hands)

    @property
    def racers(self) -> tuple[int, ...]:
        """Those that slap."""
        return self.members(self.hands)

    @property
    def words(self) -> tuple[str, ...]:
        """In the order in which they are said."""
        return self.deck.words[::-1] if self.twist and self.twist.backwards else self.deck.words

    @property
    def word(self) -> str:
        """The word that is due."""
        return self.words[self.word_index]

    @property
    def next_seat(self) -> int:
        return (self.clockwise_from(self.seat) * 2)[1]

    @property
    def racing(self) -> Kind | None:
        """The kind of the card on show, if it is one to slap."""
        return self.flip.kind if self.flip and self.flip.kind is not Kind.PLAIN else None

    @property
    def against_the_box(self) -> bool:
        return bool(self.twist and self.twist.beat_ms)

    @property
    def mashing(self) -> frozenset[int]:
        """These seats cannot stop a plain card, and lose every race, until they keep still."""
        return frozenset(seat for seat, heat in self.heat.items() if heat >= _MASHING)

    @property
    def counts(self) -> dict[int, int]:
        """How many cards each seat holds, or its team."""
        held = {seat: len(hand) for seat, hand in self.hands.items()}
        return {seat: held[self.holder(seat)] for seat in self.racers} if self.teams else held

    def holder(self, seat: int) -> int:
        return next((team[0] for team in self.teams if seat in team), seat) if self.teams else seat

    def members(self, holders: Iterable[int]) -> tuple[int, ...]:
        teams = {team[0]: team for team in self.teams}
        return (
            tuple(seat for each in holders for seat in teams.get(each, (each,))) if teams else tuple(holders)
        )

    def clockwise_from(self, seat: int) -> tuple[int, ...]:
        seats = self.seats
        index = seats.index(seat)
        return seats[index:] + seats[:index]


def deal_cards(deck: Deck, rules: Rules, seats: Iterable[int], first: int, seed: int) -> Deal:
    """Shuffle, and deal one card at a time, starting with the seat that flips first."""
    deal = Deal(deck=deck, rules=rules, hands=dict.fromkeys(sorted(seats), ()), seat=first, seed=seed)
    cards = shuffled(deck.cards, f"deal {seed}")
    if rules.max_hand:
        cards = cards[: rules.max_hand * len(deal.hands)]
    return replace(deal, hands=_share(deal.hands, cards, deal.clockwise_from(first)))


def flip(deal: Deal) -> Deal:
    """Show the next card. After a pause the same card is still on show."""
    if deal.flip is not None:
        return deal
    if not any(deal.hands.values()):
        cards = shuffled(deal.pile, f"redeal {deal.seed} {deal.redeals}")
        hands = _share(deal.hands, cards, deal.clockwise_from(deal.seat))
        deal = replace(deal, hands=hands, pile=(), redeals=deal.redeals + 1)
    hand, count = deal.hands[deal.seat], 2 if deal.twist and deal.twist.two_cards else 1
    if not hand:
        return replace(deal, flip=Flip(deal.seat, None, deal.word, Kind.PLAIN))
    return replace(
        deal,
        hands={**deal.hands, deal.seat: hand[count:]},
        pile=(*deal.pile, *hand[:count]),
        flip=Flip(deal.seat, hand[0], deal.word, kind_of(deal, hand[:count]), *hand[1:count]),
    )


def kind_of(deal: Deal, cards: Sequence[str]) -> Kind:
    if cards[0] in deal.deck.specials:
        return Kind.SPECIAL
    matching: set[str | None] = {deal.word}
    if twist := deal.twist:
        numbered = dict(enumerate(deal.deck.words, 1))
        if twist.ahead:
            matching = {(deal.words * 2)[deal.word_index + 1]}
        matching |= {numbered.get(twist.hot), deal.last_card if twist.snap else None}
        matching.discard(numbered.get(twist.forbidden))
    return Kind.PLAIN if matching.isdisjoint(cards) else Kind.MATCH


def settle(deal: Deal, outcome: Outcome) -> Deal:
    """Move the cards, the seat and the word on as the outcome says."""
    if outcome.ending in (Ending.PAUSE, Ending.STOP):
        return deal
    if outcome.ending is Ending.VOID:
        return _swap_seen_card(deal)
    if outcome.winner is not None:
        return replace(deal, flip=None, winners=deal.members([deal.holder(outcome.winner)]))
    rules, flipper, hands, pile = deal.rules, deal.seat, deal.hands, deal.pile
    seat, word_index = deal.next_seat, (deal.word_index + 1) % len(deal.deck.words)
    if outcome.reason is Reason.HESITATION:  # Nothing was flipped and nothing said.
        seat, word_index = flipper, deal.word_index
    if outcome.ending is not Ending.PASS:
        pile = ()
    bungled = outcome.takers if outcome.reason is Reason.WRONG_ACTION else ()
    if outcome.takers and not deal.twist:
        takers = list(dict.fromkeys(map(deal.holder, outcome.takers)))
        hands = _share(hands, deal.pile[: rules.most_taken or None], takers)
        at_will = outcome.reason in _NOT_RACING or (bool(bungled) and bungled == deal.bungled)
        if rules.taker_leads and outcome.taker_may_lead and (rules.flincher_leads or not at_will):
            seat = takers[0]
        word_index = 0 if rules.word_resets else word_index
    won = rules.win is Win.LAST_CARD and not deal.twist and not hands[flipper]
    return replace(
        deal,
        flip=None,
        hands=hands,
        pile=pile,
        seat=seat,
        word_index=word_index,
        winners=deal.members([flipper]) if won else (),
        bungled=bungled if deal.racing is Kind.SPECIAL else deal.bungled,
        last_card=deal.flip.card if deal.flip and deal.twist else None,
        heat=_heat(deal.heat, outcome.jumped) if deal.heat or outcome.jumped else deal.heat,
    )


def call_time(deal: Deal) -> Deal:
    """End the deal now: the fewest cards wins."""
    fewest = min(deal.counts.values())
    return replace(deal, winners=tuple(seat for seat, count in deal.counts.items() if count == fewest))


def shuffled(cards: Iterable[str], seed: str) -> list[str]:
    """Python promises the same `random()` for a seed in every version, but not the same `shuffle()`.

    Recorded games are dealt again from their seeds, so this order must never change.
    """
    draw = random.Random(seed).random
    return sorted(cards, key=lambda _: draw())


def _heat(before: dict[int, int], jumped: Sequence[int]) -> dict[int, int]:
    cooled = {seat: heat - 1 for seat, heat in before.items() if heat > 1}
    return cooled | {seat: min(before.get(seat, 0) + 2, _HOTTEST) for seat in jumped}


def _swap_seen_card(deal: Deal) -> Deal:
    """The flip is taken back, and the hands and the pile are shuffled together and dealt as they were."""
    seen = len([card for card in (deal.flip.card, deal.flip.second) if card]) if deal.flip else 0
    cards = [*deal.pile, *(card for hand in deal.hands.values() for card in hand)]
    cards = shuffled(cards, f"void {deal.seed} {deal.voids}")
    hands = {}
    for seat, hand in deal.hands.items():
        count = len(hand) + seen * (seat == deal.seat)
        hands[seat], cards = tuple(cards[:count]), cards[count:]
    return replace(deal, flip=None, hands=hands, pile=tuple(cards), voids=deal.voids + 1)


def _share(hands: Hands, cards: Sequence[str], seats: Sequence[int]) -> Hands:
    """Deal `cards` one at a time under the hands of `seats`."""
    return hands | {seat: (*hands[seat], *cards[n :: len(seats)]) for n, seat in enumerate(seats)}
