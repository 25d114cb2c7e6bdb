"""Plays each cheat in each game against honest seats, for benchmarks/cheats.md. It exits 1 if one pays.

In `book` and `quick`, each of the first eight cheats plays all its games. Any other table stops as soon as
its games show on which side of the goal the gain lies.
"""

import argparse
import itertools
import math
import statistics
import sys
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from simulating import EDITIONS, row

from slapbox.game.kinds import GameKind
from slapbox.store.editions import load_edition
from slapbox.store.settings import load_settings
from slapbox.tools.simulation.cheats import CHEATS, LEARNERS
from slapbox.tools.simulation.experiment import Experiment, design
from slapbox.tools.simulation.games import SimulatedGame, play_game

MOST_GAIN, FEWEST_FLIPS, LONGEST = 3, 75, 1.5
STEP = 40
"""Games between two looks at a table's figures."""
SURE = 3
"""Standard errors."""
HONEST_GAMES = 200
"""For the length of a game."""
LAST_SEAT = -1

Cheats = tuple[tuple[int, str], ...]
LISTED = ("mash", "hold", "wait", "call", "rest", "every-action", "stall", "sandbag")
OTHERS: dict[str, Cheats] = {
    **{name: ((1, name),) for name in ("gamble", "linger", "sleeper", "ambush", "unplug")},
    "skip, beside a pod": ((1, "skip"), (2, "honest")),
    "skip, with no pod at the table": ((1, "skip"),),
    "lift, acting it out": ((1, "lift"),),
    "call, acting it out": ((1, "call"),),
    "two who call": ((1, "call"), (2, "call")),
    "a shield for seat 1": ((2, "shield"),),
    "a masher for seat 1": ((LAST_SEAT, "mash"),),
}
OF_FLIPPING = {"call", "stall", "shield"}
"""When the box flips, these are honest play."""
BETWEEN_RACES = {"call", "stall", "shield", "linger"}
"""A game with these is mostly the honest game of its seed, so it is set against that one."""
BOX_FLIPS = (GameKind.PARTY, GameKind.TEAMS, GameKind.TOGETHER)
UNEQUAL = (GameKind.TOGETHER, GameKind.LADDER)
"""These have no equal share to go by."""
SIZES = {GameKind.TEAMS: (4, 8), GameKind.TOGETHER: (1, 4, 8), GameKind.LADDER: (2,)}
RUNGS = (5, 6, 8)
"""Parrot, Fox and Dragon, from 0. An honest player nearly always beats those below."""


class Table(NamedTuple):
    game: GameKind
    seats: int
    edition: str
    mode: str
    rung: int = 0
    act_it_out: bool = False


class Result(NamedTuple):
    games: int
    gain: float
    error: float
    flips: float
    length: float
    note: str


@cache
def experiment(table: Table, cheats: Cheats) -> Experiment:
    chosen = {"game": table.game.value, "seats": table.seats, "edition": table.edition, "mode": table.mode}
    settings = load_settings(chosen | {"rules": {"act_it_out": table.act_it_out}})
    return design(settings, load_edition(table.edition), dict(cheats), rung=table.rung)


@cache
def honest_game(table: Table, people: Cheats, seed: int) -> SimulatedGame:
    return play_game(experiment(table, people), seed)


def as_honest(table: Table, cheats: Cheats) -> Cheats:
    """The same seats played by people, who take longer to flip than bots do."""
    if any(CHEATS[name].needs_company for _, name in cheats):
        return tuple((each.seat, "honest") for each in experiment(table, cheats).players)
    return tuple((seat, "honest" if CHEATS[name].sensors else "no-sensors") for seat, name in cheats)


def hands(played: SimulatedGame) -> tuple[int, ...]:
    return played.game.deal.seats


def won(played: SimulatedGame, seat: int = 1) -> float:
    """Per cent of a game, which a tie splits between hands. A pair's win is whole for both."""
    holders = set(map(played.game.deal.holder, played.game.winners))
    return 100 * (seat in holders) / (1 if played.game.setup.lives else len(holders) or 1)


def gain(table: Table, cheats: Cheats, played: SimulatedGame, seed: int) -> float:
    """Of seat 1: points of wins, or against the box per cent of the honest score."""
    names = {name for _, name in cheats}
    if table.game is GameKind.TOGETHER:
        stars = [honest_game(table, as_honest(table, cheats), n).game.stars[1] for n in (seed, *range(STEP))]
        return 100 * (played.game.stars[1] - stars[0]) / statistics.fmean(stars[1:])
    if table.game in UNEQUAL or names <= BETWEEN_RACES:
        return won(played) - won(honest_game(table, as_honest(table, cheats), seed))
    if 1 not in dict(cheats):  # A friend who throws the game lifts every other seat.
        return won(played) - statistics.fmean(won(played, seat) for seat in hands(played)[1:-1])
    return won(played) - 100 / len(hands(played))


def measured(table: Table, cheats: Cheats, most: int, *, all_games: bool = False) -> Result:
    cheats = tuple((table.seats if seat == LAST_SEAT else seat, name) for seat, name in cheats)
    games, gains = [], []
    while True:
        for seed in range(len(games), len(games) + STEP):
            games.append(play_game(experiment(table, cheats), seed))
            gains.append(gain(table, cheats, games[-1], seed))
        # As if one more game had differed wholly, or a run of equal games would look certain.
        doubt = 20 if table.game is GameKind.TOGETHER else 100
        mean, count = statistics.fmean(gains), len(gains)
        error = math.sqrt(statistics.pvariance(gains) * count + doubt**2) / count
        if count >= most or (abs(mean - MOST_GAIN) > SURE * error and not all_games):
            break
    honest = [honest_game(table, as_honest(table, cheats), seed) for seed in range(min(count, HONEST_GAMES))]
    flips, holders = sum((each.flips for each in games), Counter()), hands(games[0])
    kept = [100 * flips[seat] * len(holders) / flips.total() for seat in holders if seat not in dict(cheats)]
    cheated_ns, honest_ns = (statistics.median(each.table_ns for each in some) for some in (games, honest))
    note = ""
    if table.game is GameKind.TOGETHER and (wins := sum(map(won, games)) / count):
        note = f"the table wins {wins:.1f}%, and {sum(map(won, honest)) / len(honest):.1f}% if honest"
    elif 1 not in dict(cheats) and "mash" in dict(cheats).values():
        note = f"{sum(map(won, games)) / count - 100 / len(holders):+.1f} over an equal share"
    return Result(count, mean, error, min(kept, default=100), cheated_ns / honest_ns, note)


def tables(game: GameKind, name: str, cheats: Cheats) -> Iterator[Table]:
    """A listed cheat is played at every table, and another at a few."""
    acting, flipping = name.endswith("acting it out"), any(each in OF_FLIPPING for _, each in cheats)
    modes = ["box"] * (acting or not flipping) + ["players"] * (game not in BOX_FLIPS)
    if name in LISTED:
        sizes, rungs = SIZES.get(game, (3, 4, 8)), RUNGS if game is GameKind.LADDER else (0,)
        yield from itertools.starmap(Table, itertools.product([game], sizes, EDITIONS, modes, rungs))
        return
    seats = [seat for seat, _ in cheats]
    if not modes or (game in UNEQUAL and 1 not in seats):
        return
    for edition in EDITIONS if name in LEARNERS else ["classic"]:
        table = Table(game, 8 if game is GameKind.TEAMS else 4, edition, modes[-1], 0, acting)
        if game is not GameKind.LADDER:
            yield table
        if game is GameKind.LADDER and seats == [1]:
            yield from (table._replace(seats=2, rung=rung) for rung in RUNGS[:2])
        if game is GameKind.TOGETHER and seats == [1]:
            yield table._replace(seats=1)


def report(game: GameKind, name: str, results: dict[Table, Result]) -> bool:
    games, _, _, flips, lengths, _ = zip(*results.values(), strict=True)
    worst = max(results.values(), key=lambda each: each.gain)
    counts = " to ".join(f"{count:,}" for count in sorted({min(games), max(games)}))
    gained = f"{worst.gain:+.1f} ± {worst.error:.1f}" + f" ({worst.note})" * bool(worst.note)
    row(game, name, len(results), counts, gained, f"{min(flips):.0f}%", f"×{max(lengths):.2f}")
    missed = {
        table: each
        for table, each in results.items()
        if each.gain > MOST_GAIN or each.flips < FEWEST_FLIPS or each.length > LONGEST
    }
    for table, each in missed.items():
        print("Missed:", *table, each, file=sys.stderr)
    return not missed


def main() -> int:
    rows = {name: ((1, name),) for name in LISTED} | OTHERS
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", type=GameKind, nargs="+", default=list(GameKind))
    parser.add_argument("--cheat", choices=rows, nargs="+", default=list(rows), metavar="ROW")
    parser.add_argument("--games", type=int, default=1000, help="the most at one table")
    arguments, passed = parser.parse_args(), []
    for game, name in itertools.product(arguments.game, arguments.cheat):
        cheats = rows[name]
        all_games = name in LISTED and game in (GameKind.BOOK, GameKind.QUICK)
        if results := {
            each: measured(each, cheats, arguments.games, all_games=all_games)
            for each in tables(game, name, cheats)
        }:
            passed.append(report(game, name, results))
    return not all(passed)


if __name__ == "__main__":
    sys.exit(main())
