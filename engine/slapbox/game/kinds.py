"""The kinds of game. Each makes a `Setup`, which is all that the core and a record know of it."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from itertools import cycle
from random import Random

from msgspec.structs import replace

from slapbox.game.bots import OPPONENTS
from slapbox.game.game import Length, Setup
from slapbox.game.players import Level, Player
from slapbox.game.rules import MOST_SEATS, Rules, Win
from slapbox.game.turn import NO_HANDICAP
from slapbox.game.twists import HARD_FOR_LITTLE_ONES, TWISTS, Twist


class GameKind(StrEnum):
    """In the order in which a new box offers them."""

    QUICK = "quick"
    PARTY = "party"
    TEAMS = "teams"
    TOGETHER = "together"
    LADDER = "ladder"
    BOOK = "book"


_QUICK_HANDS = {
    Win.FIRST_SLAP: {2: 30, 3: 19, 4: 14, 5: 12, 6: 11, 7: 11, 8: 10},
    Win.LAST_CARD: {2: 32, 3: 22, 4: 17, 5: 15, 6: 14, 7: 13, 8: 12},
}
"""By the number of hands. benchmarks/balance.py checks the lengths that they give."""
_MOST_TAKEN = 4
"""Or as many as there are hands: between few players, larger piles go to and fro for ever."""
_QUICK_LIMIT_MINUTES = 8
_PARTY_ROUNDS = 5
_FINAL_HAND = 5
_BEATS_MS = (1500, 1200, 1000, 860, 750, 670, 600, 540, 490, 450)
"""How soon the box slaps, in each level of `together`."""
_LEVEL_TWISTS = ("hot", "two_cards", "snap", "forbidden", "stampede", "voice_only")


def fewest_seats(kind: GameKind, rules: Rules) -> int:
    return {GameKind.BOOK: rules.fewest_seats, GameKind.TEAMS: 4, GameKind.TOGETHER: 1}.get(kind, 2)


def with_bots(
    kind: GameKind, people: Sequence[Player], size: int, level: Level, rung: int = 0
) -> list[Player]:
    """The people, and the bots that make the table up to `size`, or to what the game needs."""
    if kind is GameKind.LADDER:
        climber = people[0] if people else Player(seat=1, bot=level)
        seat = climber.seat % MOST_SEATS + 1
        return [climber, Player(seat=seat, bot=Level.NORMAL, avatar=list(OPPONENTS)[rung])]
    size = max(size, len(people))
    size += size % 2 if kind is GameKind.TEAMS else 0
    free = [seat for seat in range(1, MOST_SEATS + 1) if all(each.seat != seat for each in people)]
    return [*people, *(Player(seat=seat, bot=level) for seat in free[: size - len(people)])]


def set_up(kind: GameKind, book: Setup, players: Sequence[Player], *, voice: bool = True) -> Setup:
    """`book` is the game by the printed rules. With no `voice`, no twist depends on hearing."""
    return replace(_KINDS[kind](book, players, voice), kind=kind.value)


def _short(book: Setup, hand: int, hands: int) -> Setup:
    """One deal of short hands, in which a pile gives only a few cards. House rules for those two hold."""
    rules, deck, hand = book.rules, book.deck, book.rules.max_hand or hand
    rules = replace(
        rules,
        two_seats=True,
        special_wins=True,
        max_hand=hand,
        most_taken=rules.most_taken or min(hands, _MOST_TAKEN),
    )
    decks = -(-hand * hands // len(deck.cards))
    deck = replace(deck, word_copies=deck.word_copies * decks, special_copies=deck.special_copies * decks)
    return replace(book, deck=deck, rules=rules, length=Length(deals=1, limit_minutes=_QUICK_LIMIT_MINUTES))


def _quick(book: Setup, players: Sequence[Player], _voice: bool) -> Setup:
    return _short(book, _QUICK_HANDS[book.rules.win][len(players)], len(players))


def _ladder(book: Setup, _players: Sequence[Player], _voice: bool) -> Setup:
    return _short(book, 16, 2)


def _teams(book: Setup, players: Sequence[Player], _voice: bool) -> Setup:
    """Whoever has a head start is with the nearest grown-up. Others pair off round the table, bots last."""

    def helped(player: Player) -> bool:
        return player.little or player.handicap != NO_HANDICAP

    left = sorted(players, key=lambda each: (not each.little, not helped(each), bool(each.bot), each.seat))
    teams = []
    while left:
        one = left.pop(0)
        other = min(left, key=lambda each: (helped(each), bool(each.bot), abs(each.seat - one.seat)))
        left.remove(other)
        teams.append(tuple(sorted((one.seat, other.seat))))
    short = _short(book, _QUICK_HANDS[book.rules.win][len(teams)], len(teams))
    # If the taker led, a masher's pair would hand most flips to the pair after it.
    return replace(short, teams=tuple(sorted(teams)), rules=replace(short.rules, taker_leads=False))


def other_teams(teams: Sequence[Sequence[int]], turns: int) -> tuple[tuple[int, ...], ...]:
    """The pairs after so many turns of a round robin, in which everyone is with everyone once."""
    fixed, *ring = [*(team[0] for team in teams), *(team[1] for team in reversed(teams))]
    turns %= len(ring)
    seats = [fixed, *ring[turns:], *ring[:turns]]
    return tuple(sorted(tuple(sorted((seats[n], seats[-1 - n]))) for n in range(len(teams))))


def _party(book: Setup, players: Sequence[Player], voice: bool) -> Setup:
    rng = Random(f"party {book.seed}")
    rounds = tuple(_twist(name, book, rng) for name in _drawn(list(TWISTS), book, players, voice, rng))
    final = _short(book, _FINAL_HAND, 2 * len(players))
    length = Length(deals=1, limit_minutes=4)
    return replace(final, rounds=rounds[:_PARTY_ROUNDS], gentle_rounds=_gentle(rounds), length=length)


def _gentle(drawn: Sequence[Twist]) -> tuple[Twist, ...]:
    """The party's rounds, with a spare twist in place of each hard one. Empty if none is hard."""
    rounds = tuple(drawn[:_PARTY_ROUNDS])
    spare = cycle(each for each in (*drawn[_PARTY_ROUNDS:], *rounds) if each.name not in HARD_FOR_LITTLE_ONES)
    gentle = tuple(next(spare) if each.name in HARD_FOR_LITTLE_ONES else each for each in rounds)
    return () if gentle == rounds else gentle


def _together(book: Setup, players: Sequence[Player], voice: bool) -> Setup:
    rng = Random(f"together {book.seed}")
    twists = [
        Twist(),
        Twist(),
        *(_twist(n, book, rng) for n in _drawn(_LEVEL_TWISTS, book, players, voice, rng)),
    ]
    crowd_percent = 100 + 4 * (len(players) - 1)  # The slowest of many is slower than one.
    levels = tuple(
        replace(
            twists[n % len(twists)],
            beat_ms=beat_ms * crowd_percent // 100,
            tempo_percent=twists[n % len(twists)].tempo_percent * (110 - 5 * n) // 100,
        )
        for n, beat_ms in enumerate(_BEATS_MS)
    )
    return replace(book, rounds=levels, lives=3 + len(players), length=Length(deals=1, limit_minutes=0))


def _drawn(
    names: Sequence[str], book: Setup, players: Sequence[Player], voice: bool, rng: Random
) -> list[str]:
    """The twists that this table can play, in an order drawn by lot."""
    unfit = set(HARD_FOR_LITTLE_ONES) if any(each.little for each in players) else set()
    unfit |= set() if voice else {"voice_only"}
    unfit |= set() if book.deck.specials else {"stampede"}
    return sorted((name for name in names if name not in unfit), key=lambda _: rng.random())


def _twist(name: str, book: Setup, rng: Random) -> Twist:
    twist, word = TWISTS[name], 1 + int(rng.random() * len(book.deck.words))
    return replace(twist, forbidden=word if twist.forbidden else 0, hot=word if twist.hot else 0)


_KINDS: dict[GameKind, Callable[[Setup, Sequence[Player], bool], Setup]] = {
    GameKind.QUICK: _quick,
    GameKind.PARTY: _party,
    GameKind.TEAMS: _teams,
    GameKind.TOGETHER: _together,
    GameKind.LADDER: _ladder,
    GameKind.BOOK: lambda book, _players, _voice: book,
}
