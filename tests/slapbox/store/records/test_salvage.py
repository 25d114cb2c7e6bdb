import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import asdict

from recorded_games import stored_game, table
from slapbox.store.records import Recorder
from slapbox.store.records.database import records_path
from slapbox.store.records.raw_rows import raw_rows

PAGE = 4096
FORMAT_1 = Path(__file__).parents[3] / "samples" / "records-1.sql"


def ended_games(count):
    with Recorder() as recorder:
        for seed in range(count):
            table(seed, mess=0.3, max_hand=3).record(recorder)
    return count


def format_1():
    records_path().parent.mkdir(parents=True)
    with closing(sqlite3.connect(records_path())) as database:
        database.executescript(FORMAT_1.read_text(encoding="utf-8"))
    return 3


def with_each_page_zeroed(count):
    """For each page, the numbers of the games that are still whole after a start, and the recorder."""
    whole = records_path().read_bytes()
    games = {number: asdict(stored_game(number)) for number in range(1, count + 1)}
    for at in range(0, len(whole), PAGE):
        records_path().write_bytes(whole[:at] + bytes(PAGE) + whole[at + PAGE :])
        with Recorder() as recorder:
            assert recorder.flush(), recorder.problem
        found = {number: stored_game(number) for number in games}
        yield [number for number, game in found.items() if game and asdict(game) == games[number]], recorder


def test_a_zeroed_page_costs_only_the_games_that_lay_on_it():
    kept = [(len(numbers), recorder) for numbers, recorder in with_each_page_zeroed(ended_games(8))]
    # The header, the tables' roots and the indexes hold no game, and no page holds more than two.
    assert [count for count, _ in kept[:8]] == [8] * 8
    assert min(count for count, _ in kept) >= 6
    assert all(recorder.leaderboard[0].games >= count for count, recorder in kept)
    assert all(f"kept: {count}" in str(recorder.notice) for count, recorder in kept if count < 8)


def test_a_format_1_file_whose_first_page_is_zeroed_keeps_every_game():
    numbers, recorder = next(with_each_page_zeroed(format_1()))
    assert numbers == [1, 2, 3] and recorder.unfinished
    assert [(each.name, each.games) for each in recorder.leaderboard] == [("Fox", 1), ("Owl", 1)]


def test_no_zeroed_page_of_a_format_1_file_stops_the_recording():
    assert len(list(with_each_page_zeroed(format_1()))) > 10


@pytest.mark.parametrize("size", [0, 100, 4057, 4058, 4059, 8000, 8146, 8147, 50_000])
def test_raw_rows_are_those_that_sqlite_wrote(tmp_path, size):
    rows = [(300 * n + 1, [os.urandom(size), "Zoë", -(9**n), None, n % 2]) for n in range(18)]
    with closing(sqlite3.connect(tmp_path / "any")) as database, database:
        database.execute("CREATE TABLE any (a, b, c, d, e)")
        for rowid, values in rows:
            database.execute("INSERT INTO any (rowid, a, b, c, d, e) VALUES (?,?,?,?,?,?)", [rowid, *values])
    assert sorted(raw_rows(tmp_path / "any")) == rows
