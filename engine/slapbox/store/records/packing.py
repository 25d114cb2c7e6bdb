"""A game that has ended is packed: its rows, as they were, become one compressed value.

Nothing here knows what the columns' JSON holds.
"""

import json
import zlib
from sqlite3 import Connection
from typing import Any

from msgspec import Struct

Row = list[Any]
MOST_BYTES = 64 << 20
"""Unpacked. A game of a quarter of an hour has about 120 kB."""


class Rows(Struct, frozen=True):
    """All of one game. With its own copy of the first two, it outlives damage to their tables."""

    edition: Row
    game: Row
    turns: list[Row]
    """Without the columns that number them."""


def pack_game(database: Connection, number: int) -> None:
    game = database.execute("SELECT * FROM games WHERE number = ?", [number]).fetchone()
    edition = database.execute(
        "SELECT editions.* FROM games JOIN editions ON id = edition WHERE number = ?", [number]
    ).fetchone()
    if edition is None:
        raise ValueError(f"game {number} lacks its edition")
    text = json.dumps([edition, game, _loose_turns(database, number)], separators=(",", ":"))
    database.execute("INSERT INTO packed VALUES (?, ?)", [number, zlib.compress(text.encode(), 9)])
    database.execute("DELETE FROM turns WHERE game = ?", [number])


def unpacked(content: bytes) -> Rows:
    """Raises ValueError or TypeError if it is damaged, which zlib's checksum tells."""
    stream = zlib.decompressobj()
    try:
        text = stream.decompress(content, MOST_BYTES)
    except zlib.error as error:
        raise ValueError("a game in it cannot be unpacked") from error
    if not stream.eof:
        raise ValueError("a game in it is cut short, or far too long")
    return Rows(*json.loads(text))


def turn_rows(database: Connection, number: int) -> list[Row]:
    row = database.execute("SELECT content FROM packed WHERE game = ?", [number]).fetchone()
    return unpacked(row[0]).turns if row else _loose_turns(database, number)


def games_to_pack(database: Connection) -> list[int]:
    """Those that format 1 left."""
    rows = database.execute(
        "SELECT number FROM games WHERE number IN (SELECT game FROM turns) AND state != 'unfinished'"
    )
    return [number for (number,) in rows]


def _loose_turns(database: Connection, game: int) -> list[Row]:
    rows = database.execute("SELECT * FROM turns WHERE game = ? ORDER BY number", [game]).fetchall()
    for expected, row in enumerate(rows, 1):
        if row[1] != expected:
            raise ValueError(f"game {game} lacks turn {expected}")
    return [list(row[2:]) for row in rows]
