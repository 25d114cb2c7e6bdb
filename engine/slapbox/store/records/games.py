"""Puts games into the database, and takes them out. Games go by their numbers, never by the date."""

import json
from sqlite3 import Connection

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from slapbox.game.game import Setup
from slapbox.game.players import Mode, Player
from slapbox.game.turn import Conditions, Ending, Ruling, Turn
from slapbox.store.editions import Edition
from slapbox.store.records import stored
from slapbox.store.records.packing import pack_game, turn_rows
from slapbox.store.records.record import Record, RecordedTurn, State
from slapbox.store.records.standings import add_scores

_PASS = Ruling(Ending.PASS)


class Listed(Struct, frozen=True):
    number: int
    started: str
    state: State
    title: str
    players: tuple[Player, ...]
    """As the game began."""
    winners: tuple[int, ...]


def save_game(database: Connection, record: Record) -> None:
    """Add whatever the database lacks of this game, and rewrite its last turn. Saving twice does no harm."""
    row = database.execute("SELECT number, state FROM games WHERE token = ?", [record.token]).fetchone()
    number, state = row or (_add_game(database, record), State.UNFINISHED)
    if state != State.UNFINISHED:
        return
    (saved,) = database.execute("SELECT max(number) FROM turns WHERE game = ?", [number]).fetchone()
    kept = min(max((saved or 0) - 1, 0), len(record.turns))
    database.execute("DELETE FROM turns WHERE game = ? AND number > ?", [number, kept])
    database.executemany(
        "INSERT INTO turns VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [(number, index + 1, *_turn_row(record, index)) for index in range(kept, len(record.turns))],
    )
    if record.state != state:
        database.execute(
            "UPDATE games SET state = ?, winners = ? WHERE number = ?",
            [record.state, json.dumps(record.winners), number],
        )
        if record.state is State.FINISHED:
            add_scores(database, number, record)
        pack_game(database, number)


def load_game(database: Connection, number: int) -> Record | None:
    row = database.execute(
        "SELECT token, started, state, winners, mode, players, setup, snapshot"
        " FROM games LEFT JOIN editions ON editions.id = edition WHERE number = ?",
        [number],
    ).fetchone()
    if row is None:
        return None
    token, started, state, winners, mode, players, setup, edition = msgspec.convert(row, tuple[str, ...])
    first_players = _players(players)
    return Record(
        token,
        started,
        stored.decode(edition, stored.Edition, Edition),
        stored.decode(setup, stored.Setup, Setup),
        Mode(mode),
        first_players,
        _load_turns(database, number, first_players),
        State(state),
        _seats(winners),
    )


def newest_game(database: Connection) -> tuple[int, State] | None:
    row = database.execute("SELECT number, state FROM games ORDER BY number DESC LIMIT 1").fetchone()
    return (row[0], State(row[1])) if row else None


def list_games(database: Connection) -> list[Listed]:
    rows = database.execute(
        "SELECT number, started, state, title, players, winners"
        " FROM games LEFT JOIN editions ON editions.id = edition ORDER BY number"
    ).fetchall()
    return [
        Listed(number, started, state, title, _players(players), _seats(winners))
        for number, started, state, title, players, winners in msgspec.convert(
            rows, list[tuple[int, str, State, str, str, str]]
        )
    ]


def count_games(database: Connection) -> dict[State, int]:
    rows = database.execute("SELECT state, count(*) FROM games GROUP BY state")
    return dict.fromkeys(State, 0) | {State(state): count for state, count in rows}


def _add_game(database: Connection, record: Record) -> int:
    snapshot = stored.encode(record.edition, stored.Edition)
    database.execute("INSERT OR IGNORE INTO editions VALUES (NULL, ?, ?)", [record.edition.title, snapshot])
    added = database.execute(
        "INSERT INTO games SELECT NULL, ?, ?, ?, '[]', (SELECT id FROM editions WHERE snapshot = ?), ?, ?, ?",
        [
            record.token,
            record.started,
            State.UNFINISHED,
            snapshot,
            record.mode,
            stored.encode(record.first_players, list[stored.Player]),
            stored.encode(record.setup, stored.Setup),
        ],
    )
    # An edition's row may be years old. If it has been spoilt, no later game could be replayed.
    kept = database.execute(
        "SELECT snapshot FROM games JOIN editions ON editions.id = edition WHERE number = ?",
        [added.lastrowid],
    ).fetchone()
    if added.lastrowid is None or kept != (snapshot,):
        raise ValueError("an edition in it has been spoilt")
    return added.lastrowid


def _turn_row(record: Record, index: int) -> tuple[int | str | None, ...]:
    """Most turns are a plain card at an unchanged table, and take a few bytes."""
    now, before = record.turns[index], record.turns[index - 1] if index else None
    conditions = stored.encode(now.turn.conditions, stored.Conditions)
    same_conditions = before and stored.encode(before.turn.conditions, stored.Conditions) == conditions
    same_players = now.players == (before.players if before else record.first_players)
    return (
        now.turn.took_ns,
        now.turn.conditions.plain_ns,
        None if same_conditions else conditions,
        None if same_players else stored.encode(now.players, list[stored.Player]),
        stored.encode_inputs(now.turn.moves),
        stored.encode_inputs(now.touches),
        None if now.ruling == _PASS else stored.encode(now.ruling, stored.Ruling),
    )


def _load_turns(database: Connection, game: int, players: tuple[Player, ...]) -> list[RecordedTurn]:
    turns: list[RecordedTurn] = []
    conditions = Conditions()
    for row in turn_rows(database, game):
        took_ns, plain_ns = msgspec.convert(row[:2], tuple[int, int | None])
        new_conditions, new_players, moves, touches, ruling = row[2:]
        if new_conditions is not None:
            conditions = stored.decode(new_conditions, stored.Conditions, Conditions)
        if new_players is not None:
            players = _players(new_players)
        turn = Turn(replace(conditions, plain_ns=plain_ns), stored.decode_inputs(moves), took_ns)
        ruled = _PASS if ruling is None else stored.decode(ruling, stored.Ruling, Ruling)
        turns.append(RecordedTurn(turn, ruled, players, stored.decode_inputs(touches)))
    return turns


def _players(text: str) -> tuple[Player, ...]:
    return stored.decode(text, list[stored.Player], tuple[Player, ...])


def _seats(text: str) -> tuple[int, ...]:
    return msgspec.json.decode(text, type=tuple[int, ...])
