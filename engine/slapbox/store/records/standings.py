"""Named players' wins and reactions. They are added up as each game ends, so reading them reads no game."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from sqlite3 import Connection

import msgspec
from msgspec import Struct

from slapbox.game.deal import Kind
from slapbox.game.players import Player
from slapbox.game.turn import Hesitated, Turn
from slapbox.store.records.record import Record
from slapbox.store.records.replaying import Replay, replay
from slappad.clock import MS

_ADD_REACTIONS = """INSERT INTO reactions VALUES (?, ?, ?)
    ON CONFLICT (name, ms) DO UPDATE SET slaps = slaps + excluded.slaps"""


class Standing(Struct, frozen=True, array_like=True):
    """Over a player's finished games. The times are None until a first slap on a match."""

    name: str
    games: int
    wins: int
    best_ns: int | None
    median_ns: int | None
    """Of the reactions rounded to whole milliseconds."""


class Score(Struct, frozen=True, array_like=True):
    """One player's part in one finished game."""

    name: str
    game: int
    won: bool
    best_ns: int | None
    median_ns: int | None


def add_scores(database: Connection, number: int, record: Record) -> None:
    import statistics  # Late, as the lobby needs only the standings.

    played = replay(record)
    won_seats = played.tally.winners(played.game)
    winners = {name for seat, name in _people(record.players).items() if seat in won_seats}
    for name, times_ns in _reactions_ns(record, played).items():
        won, best_ns = name in winners, min(times_ns, default=None)
        median_ns = round(statistics.median(times_ns)) if times_ns else None
        database.execute("INSERT INTO scores VALUES (?, ?, ?, ?, ?)", [name, number, won, best_ns, median_ns])
        slaps_by_ms = Counter(round(time_ns / MS) for time_ns in times_ns)
        database.executemany(_ADD_REACTIONS, [(name, *each) for each in slaps_by_ms.items()])
        row = database.execute("SELECT games, wins, best_ns FROM standings WHERE name = ?", [name]).fetchone()
        games, wins, earlier_ns = row or (0, 0, None)
        best_ns = min((each for each in (best_ns, earlier_ns) if each is not None), default=None)
        database.execute(
            "REPLACE INTO standings VALUES (?, ?, ?, ?, ?)",
            [name, games + 1, wins + won, best_ns, _median_ns(database, name)],
        )


def read_leaderboard(database: Connection) -> tuple[Standing, ...]:
    """The most wins first, then the quickest median."""
    rows = database.execute("SELECT * FROM standings ORDER BY wins DESC, median_ns IS NULL, median_ns, name")
    return msgspec.convert(rows.fetchall(), tuple[Standing, ...])


def read_scores(database: Connection, name: str) -> list[Score]:
    """In the order in which the games were played."""
    rows = database.execute("SELECT * FROM scores WHERE name = ? ORDER BY game", [name])
    return msgspec.convert(rows.fetchall(), list[Score], strict=False)


def carry_over(old: Connection, new: Connection) -> None:
    """Copy the leaderboard out of a database whose other parts are damaged."""
    reactions = msgspec.convert(old.execute("SELECT * FROM reactions").fetchall(), list[tuple[str, int, int]])
    new.executemany(_ADD_REACTIONS, reactions)
    scores = msgspec.convert(old.execute("SELECT * FROM scores").fetchall(), list[Score], strict=False)
    new.executemany("INSERT INTO scores VALUES (?, ?, ?, ?, ?)", map(msgspec.structs.astuple, scores))
    # A later game may be given the number of one that was lost.
    new.execute("DELETE FROM scores WHERE game NOT IN (SELECT number FROM games)")
    standings = map(msgspec.structs.astuple, read_leaderboard(old))
    new.executemany("REPLACE INTO standings VALUES (?, ?, ?, ?, ?)", standings)


def _people(players: Sequence[Player]) -> dict[int, str]:
    return {player.seat: player.name for player in players if player.name and player.bot is None}


def _stood_in(turn: Turn, seat: int) -> bool:
    """Whether a bot played this turn for a person whose pad had failed."""
    return seat not in turn.conditions.watched and Hesitated() not in turn.moves


def _reactions_ns(record: Record, played: Replay) -> dict[str, list[int]]:
    """Reactions to a match, before any handicap. One on a special would time the action too."""
    times_ns: dict[str, list[int]] = {name: [] for name in _people(record.first_players).values()}
    for step in played.steps:
        on_a_match = step.played.flip is not None and step.played.flip.kind is Kind.MATCH
        for seat, name in _people(step.recorded.players).items():
            theirs = on_a_match and not _stood_in(step.recorded.turn, seat)
            marks = [
                mark for mark in step.played.outcome.marks if theirs and mark.seat == seat and mark.reacted
            ]
            times_ns.setdefault(name, []).extend(mark.at_ns for mark in marks)
    return times_ns


def _median_ns(database: Connection, name: str) -> int | None:
    rows = database.execute("SELECT ms, slaps FROM reactions WHERE name = ? ORDER BY ms", [name]).fetchall()
    if not rows:
        return None
    totals = list(accumulate(slaps for _, slaps in rows))
    middles_ms: list[int] = [
        next((ms for (ms, _), total in zip(rows, totals, strict=True) if total > rank), 0)
        for rank in ((totals[-1] - 1) // 2, totals[-1] // 2)
    ]
    return sum(middles_ms) * MS // 2
