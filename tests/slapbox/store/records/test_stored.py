"""Each format is on people's disks. If a test here fails, change the code, and never the sample."""

import json
import sqlite3
import sys
import types
import typing
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import asdict

from recorded_games import stored_game
from slapbox.game import game as games
from slapbox.game import players, rules, turn
from slapbox.game.twists import Twist
from slapbox.store import editions
from slapbox.store.records import Recorder, stored
from slapbox.store.records.database import opened, records_path
from slapbox.store.records.games import save_game

SAMPLES = Path(__file__).parents[3] / "samples"


@pytest.fixture(autouse=True, params=["records-1.sql", "records-2.sql"])
def sample(request):
    records_path().parent.mkdir(parents=True)
    run_sql((SAMPLES / request.param).read_text(encoding="utf-8"))


def run_sql(text):
    with closing(sqlite3.connect(records_path())) as database:
        database.executescript(text)


def test_the_sample_replays_to_these_verdicts(slapbox):
    game = json.loads(slapbox("replay", 1, "--json")[1])
    told = [
        ", ".join(f"{each['turn']} {each['reason']} {each['takers']}" for each in deal["verdicts"])
        for deal in game["deals"]
    ]
    assert told == [
        "9 flinch [3], 11 wrong_word [4], 12 last [1], 14 last [1], 15 wrong_word [1], 16 wrong_word [1], "
        "19 flinch [4], 21 last [7], 22 hesitation [7], 24 wrong_word [1], 25 wrong_word [1]",
        "2 last [7], 7 flinch [4], 8 wrong_action [7], 14 wrong_word [1], 18 last [4], 20 wrong_word [7], "
        "27 wrong_word [3], 32 wrong_word [3], 34 flinch [1], 35 wrong_word [1]",
    ]
    assert ([deal["winners"] for deal in game["deals"]], game["winners"], game["agrees"]) == (
        [[3], [7]],
        [7],
        True,
    )


def test_the_samples_cut_off_game_is_offered_with_these_cards():
    with Recorder() as recorder:
        recorder.flush()
        game = recorder.unfinished.game.deal
    assert (game.seat, game.word, game.hands[3]) == (4, "snowman", ("cookie", "santa", "reindeer", "cookie"))


def test_the_sample_gives_this_leaderboard(slapbox):
    assert slapbox("stats", "--csv")[1].splitlines()[1:] == ['"Fox",1,0,276.1,400.0', '"Owl",1,0,300.0,474.5']


def test_the_samples_games_are_the_same_when_written_again(tmp_path):
    with opened(tmp_path / "again.sqlite", write=True) as database:
        for number in (1, 2, 3):
            save_game(database, stored_game(number))
    for number in (1, 2, 3):
        assert asdict(stored_game(number, tmp_path / "again.sqlite")) == asdict(stored_game(number))


@pytest.mark.parametrize(
    ("live", "shape"),
    [
        (rules.Rules, stored.Rules),
        (rules.Deck, stored.Deck),
        (games.Length, stored.Length),
        (games.Setup, stored.Setup),
        (Twist, stored.Twist),
        (editions.edition.Action, stored.Action),
        (editions.Card, stored.Card),
        (editions.Special, stored.Special),
        (editions.Edition, stored.Edition),
        (players.Player, stored.Player),
        (turn.Conditions, stored.Conditions),
        *stored.INPUTS.items(),
    ],
)
def test_every_field_of_the_game_is_stored(live, shape):
    in_a_column = {"plain_ns"} if live is turn.Conditions else {"decoded"}
    assert set(typing.get_type_hints(live)) - in_a_column == set(shape.__struct_fields__)


def test_every_part_of_a_turn_is_stored():
    assert turn.Turn.__struct_fields__ == ("conditions", "moves", "took_ns")
    assert set(typing.get_args(turn.Move)) <= set(stored.INPUTS)


def test_replay_tells_the_newest_game_whatever_its_date(slapbox):
    status, out, _ = slapbox("replay")
    assert status == 0 and out.startswith("Game 3: Santa Cookie Elf Candy Snowman, seed 3\nSeat 1: Owl\n")
    assert "  Seat 7 slaps at 664.583 ms.\n  Seat 7 takes the pile: last to slap.\n" in out


def test_the_list_is_in_the_order_played(slapbox):
    games = [json.loads(line) for line in slapbox("replay", "--list", "--json")[1].splitlines()]
    assert [(game["game"], game["state"]) for game in games] == [
        (1, "finished"),
        (2, "abandoned"),
        (3, "unfinished"),
    ]
    assert slapbox("replay", "--list")[1].splitlines()[1].endswith("Owl, Fox, guest, bot*")


def test_a_verdict_that_replays_differently_is_told(slapbox):
    run_sql("UPDATE turns SET ruling = replace(ruling, '[7]', '[4]') WHERE game = 3 AND number = 5")
    status, out, _ = slapbox("replay")
    assert status == 1 and "DIFFERENT: the verdict at the table was last, seat 4." in out


def test_a_game_that_replays_differently_is_not_offered():
    run_sql("UPDATE turns SET ruling = NULL WHERE game = 3")
    with Recorder() as recorder:
        assert recorder.flush() and (recorder.unfinished, recorder.notice) == (None, None)


def test_the_screen_is_given_the_games_own_edition_and_turns(slapbox, monkeypatch):
    watched = []
    app = types.SimpleNamespace(watch_replay=lambda *arguments: watched.extend(arguments))
    monkeypatch.setitem(sys.modules, "slapbox.app.watching", app)
    assert slapbox("replay", 2, "--screen")[0] == 0
    record = stored_game(2)
    assert watched[1:] == [record.edition, record.setup, [(each.turn, each.players) for each in record.turns]]


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["9"], "The newest is 3"),
        (["0"], "GAME"),
        (["--list", "1"], "--list"),
        (["--json", "--screen"], "one of"),
    ],
)
def test_a_bad_request_is_one_line(slapbox, arguments, told):
    status, out, err = slapbox("replay", *arguments)
    assert (status, out, err.count("\n")) == (2, "", 1) and told in err
