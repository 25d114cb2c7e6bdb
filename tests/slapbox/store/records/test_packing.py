import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from msgspec.structs import asdict

from recorded_games import stored_game, table
from slapbox.game.game import Length
from slapbox.store.records import Recorder, packing, record_writer
from slapbox.store.records.database import records_path

FORMAT_1 = Path(__file__).parents[3] / "samples" / "records-1.sql"


def ask(statement):
    with closing(sqlite3.connect(records_path())) as database:
        return database.execute(statement).fetchall()


def start():
    with Recorder() as recorder:
        assert recorder.flush(), recorder.problem
    return recorder


@pytest.fixture
def old_games():
    records_path().parent.mkdir(parents=True)
    with closing(sqlite3.connect(records_path())) as database:
        database.executescript(FORMAT_1.read_text(encoding="utf-8"))
    return games()


def games():
    return [asdict(stored_game(number)) for number in (1, 2, 3)]


def test_a_game_that_has_ended_takes_under_a_fifth_of_its_rows():
    game = table(length=Length(), max_hand=0)
    with Recorder() as recorder:
        turns = game.record(recorder, len(list(game.turns())) - 1)
        recorder.flush()
        loose = records_path().stat().st_size
        recorder.abandon()
    assert ask("SELECT length(content) FROM packed")[0][0] < loose / 5
    assert [each.turn for each in stored_game(1).turns] == [each.turn for each in turns]


def test_format_1_is_migrated_whole(old_games, slapbox):
    told = slapbox("stats", "--games", "--json")
    assert start().notice is None
    assert (ask("PRAGMA user_version"), ask("SELECT game FROM packed")) == ([(2,)], [(1,), (2,)])
    assert ask("PRAGMA freelist_count") == [(0,)]
    assert (games(), slapbox("stats", "--games", "--json")) == (old_games, told)


def test_a_migration_that_is_cut_off_loses_nothing_and_goes_on(old_games, monkeypatch):
    def pack_one(database, number):
        if number > 1:
            raise OSError(28, "No space left on device")
        packing.pack_game(database, number)

    with monkeypatch.context() as patch:
        patch.setattr(record_writer, "_PACKED_AT_ONCE", 1)
        patch.setattr(record_writer, "pack_game", pack_one)
        Recorder().close()
    assert (games(), ask("SELECT game FROM packed")) == (old_games, [(1,)])
    start()
    assert (games(), ask("SELECT game FROM packed")) == (old_games, [(1,), (2,)])


def test_format_1_is_read_on_a_read_only_disk_and_left_as_it_is(old_games, slapbox, monkeypatch):
    before, connect = records_path().read_bytes(), sqlite3.connect
    monkeypatch.setattr(
        sqlite3, "connect", lambda path, **options: connect(f"{path.as_uri()}?mode=ro", uri=True, **options)
    )
    assert slapbox("replay", 1, "--records", records_path())[0] == 0
    with Recorder() as recorder:
        recorder.flush()
        assert recorder.unfinished and "read-only" in str(recorder.problem)
    assert records_path().read_bytes() == before


def test_a_start_with_no_game_writes_nothing(old_games):
    start()
    before = [path.stat().st_mtime_ns for path in (records_path(), records_path().parent)]
    start()
    assert [path.stat().st_mtime_ns for path in (records_path(), records_path().parent)] == before


def test_a_disk_that_is_nearly_full_is_told_while_games_are_still_kept(monkeypatch):
    space = SimpleNamespace(free=99_000_000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: space)
    with Recorder() as recorder:
        table().record(recorder)
        assert recorder.flush() and "less than 100 MB" in str(recorder.notice)
        space.free = 101_000_000
        assert recorder.flush() and recorder.notice is None
