"""Each kind of game, through the real loop: it outlasts a power cut, and is won, replayed and exported."""

import json

import pytest

from family import Family
from living_room import Room
from recorded_games import stored_game
from slapbox.game.commands import SeatPlayer
from slapbox.game.handicaps import as_little, learning
from slapbox.game.kinds import GameKind
from slapbox.game.players import Player
from slapbox.game.twists import HARD_FOR_LITTLE_ONES
from slapbox.store.records.replaying import replay
from slapbox.tools.replay.exporting import export_scripts
from slapbox.tools.script.file import load_script
from slapbox.tools.script.playing import play_script
from slapbox.ui.scenes.new_table import new_table, resumed_table

SMALL = {"size": (160, 90), "frame_ms": 1000, "record": True, "deals": 1, "reduced_motion": True}


@pytest.mark.parametrize("kind", [kind.value for kind in GameKind])
def test_a_verdict_outlasts_a_power_cut_and_the_game_goes_on_to_its_end(slapbox, tmp_path, kind):
    with Room(game=kind, rules={"max_hand": 9}, **SMALL).switch_on(people=2) as room:
        given = room.until("verdict")
        players = room.events[0]
    with Room(**SMALL) as room:
        saved = room.stage.recorder.unfinished
        assert list(saved.outcomes[-1].takers) == given["takers"]
        room.events.append(players)
        Family(room.start(resumed_table(room.stage, saved).play())).play()
    record = stored_game(1)
    played = replay(record)
    assert (record.state, played.agrees, played.game.over) == ("finished", True, True)
    files = export_scripts(record, tmp_path / "game.toml")
    scripted = [turn.outcome.ruling for file in files for turn in play_script(load_script(file))]
    assert scripted == [each.ruling for each in record.turns]
    assert json.loads(slapbox("replay", "--json")[1])["agrees"] and slapbox("replay")[0] == 0


def test_a_win_outlasts_a_power_cut_during_its_verdict():
    with Room(edition="holiday", rules={"max_hand": 1}, **SMALL).switch_on(people=3) as room:
        winner = room.until("card")
        assert winner["kind"] == "plain"
        room.wait(100)
    with Room(**SMALL) as room:
        room.start(resumed_table(room.stage, room.stage.recorder.unfinished).play())
        assert room.events[-1]["champions"] == [winner["seat"]]
    assert stored_game(1).state == "finished"


def test_a_small_child_who_joins_a_party_is_spared_its_hard_twists_even_after_a_power_cut():
    with Room(game="party", **SMALL).switch_on(people=3) as room:
        assert room.until("card") and room.events[1]["twist"] in HARD_FOR_LITTLE_ONES
        room.stage.commands.append(SeatPlayer(as_little(Player(seat=3))))
        assert room.until("round", within_ms=20_000)["twist"] not in HARD_FOR_LITTLE_ONES
        players = room.events[0]
    with Room(**SMALL) as room:
        room.events.append(players)
        Family(room.start(resumed_table(room.stage, room.stage.recorder.unfinished).play())).play()
    twists = [each["twist"] for each in room.events if each["event"] == "round"]
    assert len(set(twists)) >= 4 and HARD_FOR_LITTLE_ONES.isdisjoint(twists)
    assert replay(stored_game(1)).agrees


def test_a_shorter_wait_and_a_lost_lead_are_recorded_and_exported(tmp_path):
    with Room(**SMALL) as room:
        people = [learning(Player(seat=1)), Player(seat=2), Player(seat=3)]
        room.start(new_table(room.stage, people, GameKind.BOOK, 1).play())
        for first_ms in [900, 400] * 7 + [None] * 3 + [2000] * 2:
            while (card := room.until("card"))["kind"] == "plain":
                pass
            if card["kind"] == "special":
                for seat in (1, 2, 3) if first_ms else (2, 3):
                    room.act(seat, card["card"], 120)
            room.slaps(first_ms and first_ms * 1.3, 520, 540)
        room.until("card")
    record = stored_game(1)
    conditions = [each.turn.conditions for each in record.turns]
    assert any(each.race_ns for each in conditions) and any(each.not_leading for each in conditions)
    assert replay(record).agrees
    (file,) = export_scripts(record, tmp_path / "game.toml")
    scripted = play_script(load_script(file))
    assert [turn.outcome.ruling for turn in scripted] == [each.ruling for each in record.turns]
    assert scripted[-1].game.deal.hands == replay(record).game.deal.hands
