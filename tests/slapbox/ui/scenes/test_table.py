"""Live play, through the real loop on mocked pins."""

import gc
from itertools import pairwise
from pathlib import Path

import pytest

from family import Family
from living_room import texts
from slapbox.devices.screen import glyphs
from slapbox.devices.sound import Effect
from slapbox.game import pace
from slapbox.game.handicaps import as_little
from slapbox.game.phases import Phase
from slapbox.game.players import Level, Player
from slapbox.store.editions import load_edition
from slapbox.ui import host, speech
from slapbox.ui.views import flat
from slappad.clock import MS
from slappad.inputs import Control, Lost
from slappad.layout import standard_layout
from slappad.push import PushSource
from slappad.testing import MockBox
from tour import tour, twists

MATCH = ("taco goat goat", "cat goat goat", "pizza goat goat")
PLAIN = ("goat goat goat", "pizza goat goat", "pizza goat goat")
GORILLA = ("gorilla goat", "pizza goat", "pizza goat")


def verdict(room):
    event = room.until("verdict")
    return event["reason"], *event["takers"]


def lose_edges(room, ago_ms):
    source, now_ns = PushSource({}, 1), room.box.clock()
    source.take = lambda at_ns: ([losses.pop()] if losses else [], at_ns)
    losses = [Lost(now_ns, now_ns - ago_ms * MS, "The buffer overflowed")]
    room.box.panel.add(source)


@pytest.fixture
def first_card(new_room):
    def deal(hands, players=None, **keys):
        room = new_room(**keys).deal(*hands, players=players)
        room.until("card")
        return room

    return deal


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_the_verdict_shows_and_says_who_and_why(first_card, reduced_motion):
    room = first_card(MATCH, reduced_motion=reduced_motion)
    room.slaps(300, 412, 400)
    assert verdict(room) == ("last", 2)
    room.until_text("Blue takes the pile", within_ms=100)
    for text in ("Blue takes the pile", "Blue was last by 12 ms", "300 ms", "400 ms", "412 ms"):
        assert text in room.text
    assert room.speaker.said[-1] == "Blue" and room.speaker.said[-2] in room.text


@pytest.mark.parametrize(
    ("times", "text"),
    [
        ((300, 400.05, 400), "last by 0.05 ms"),
        ((300, 401.6, 400.4), "last by 2 ms"),
        ((300, 400, 400), "A tie for last"),
    ],
)
def test_the_margin_agrees_with_the_times_as_shown(first_card, times, text):
    room = first_card(MATCH)
    room.slaps(*times)
    room.until_text(text, 1000)


def test_the_word_starts_with_the_frame_that_shows_the_card(first_card):
    room = first_card(MATCH)
    assert (room.speaker.said[-1], room.speaker.said_ns[-1]) == ("Taco", room.box.clock())


@pytest.mark.parametrize(("picture_ms", "sound_ms"), [(80, 20), (20, 80)])
def test_card_and_word_reach_the_table_together_on_a_slow_tv(first_card, picture_ms, sound_ms):
    room = first_card(MATCH, display_lag_ms=picture_ms, sound_lag_ms=sound_ms)
    seen_ns = room.box.clock() + picture_ms * MS
    room.wait(200)
    assert room.speaker.said_ns[-1] + sound_ms * MS == seen_ns


def test_times_count_from_when_the_tv_shows_the_card(first_card):
    room = first_card(MATCH, display_lag_ms=80)
    room.slaps(170, 400, 400)
    assert room.until("verdict")["times_ms"] == {"1": 90}


def test_the_verdict_comes_within_a_frame_of_the_last_slap(first_card):
    room = first_card(MATCH, frame_ms=1000 / 60)
    last_ns = room.box.clock() + 412 * MS
    room.slaps(300, 412, 400)
    room.until("verdict")
    assert room.box.clock() - last_ns < 5 * MS


def test_the_takers_lamp_answers(first_card):
    room = first_card(MATCH)
    room.slaps(300, 412, 400)
    room.wait(560)
    assert [room.box.lamp(seat) for seat in (1, 2, 3)] == [False, True, False]


def test_a_wrong_action_is_shown_for_what_it_was(first_card):
    room = first_card(GORILLA)
    room.act(2, "narwhal", 300)
    room.until_text("Blue did Narwhal, not Gorilla", 1000)


def test_a_slow_sensor_does_not_foul_a_quick_player(first_card):
    room = first_card(GORILLA, box=MockBox(sensor_lag_ms=200))
    for seat in (1, 2, 3):
        room.act(seat, "gorilla", 300)
    room.slaps(420, 430, 440)
    assert verdict(room) == ("last", 3)


def test_a_seat_with_actions_off_is_judged_on_its_slap(first_card):
    room = first_card(GORILLA, [Player(seat=1), Player(seat=2), Player(seat=3, actions=False)])
    room.act(1, "gorilla", 200)
    room.act(2, "gorilla", 200)
    room.slaps(700, 600, 250)
    assert verdict(room) == ("last", 1)


def test_a_box_without_sensors_asks_for_the_action_and_judges_the_slap(first_card):
    room = first_card(GORILLA, box=MockBox(standard_layout(3, sensors=False)))
    room.until_text("Beat your chest!", 100)
    room.slaps(700, 600, 500)
    assert verdict(room) == ("last", 1)


@pytest.mark.parametrize(("slap_ms", "last"), [(200, 1), (500, 3)])
def test_a_sensor_that_fails_voids_the_special_and_then_the_slap_counts_with_an_allowance(
    first_card, slap_ms, last
):
    room = first_card(("gorilla gorilla",) * 3)
    room.box.chip(3).unplug()
    room.until("again")
    assert room.until("card")["card"] == "gorilla"
    assert "Green: mime, then slap. I'll even out the times" in room.text
    room.act(1, "gorilla", 200)
    room.act(2, "gorilla", 200)
    room.slaps(700, 600, slap_ms)
    assert verdict(room) == ("last", last)
    room.until_text(f"{slap_ms} » ", 1000)


def test_a_fault_is_told_by_the_players_name_and_only_for_a_seat_that_is_playing(first_card):
    room = first_card(PLAIN, [Player(seat=1), Player(seat=2, name="Gran"), Player(seat=3, bot=Level.EASY)])
    for seat in (1, 2, 3, 4):
        room.box.chip(seat).unplug()
    room.until_text("Sensor fault")
    room.wait(1500)
    assert "Sensor fault for Red and Gran:" in room.text


def test_lost_edges_have_the_turn_played_again(first_card):
    room = first_card(MATCH)
    room.slaps(300)
    room.wait(350)
    lose_edges(room, 20)
    room.until("again")
    assert room.until("card")["seat"] == 1
    assert [outcome.ending for outcome in room.table.tally.outcomes] == ["void"]


@pytest.mark.parametrize(("ago_ms", "ending"), [(600, "void"), (100, "verdict")])
def test_a_late_edge_takes_a_verdict_back_only_if_it_belongs_before_it(first_card, ago_ms, ending):
    room = first_card(MATCH)
    room.slaps(300, 412, 400)
    room.wait(1000)
    lose_edges(room, ago_ms)
    room.until("card")
    assert [outcome.ending for outcome in room.table.tally.outcomes] == [ending]


def test_a_stuck_pad_is_named_and_a_bot_plays_until_it_is_free(first_card):
    room = first_card(PLAIN)
    room.box.slap(3, at_ms=300, hold_ms=9000)
    room.until_text("Green's pad is stuck")
    assert room.table.core.seating.people == {1, 2}
    room.wait(5000)
    assert room.table.core.seating.people == {1, 2, 3}


def test_the_next_card_waits_for_a_held_pad_for_two_seconds_at_most(first_card):
    room = first_card(PLAIN)
    room.slaps(300)
    room.until("verdict")
    start_ns = room.box.clock()
    room.box.slap(2, at_ms=900, hold_ms=4000)
    room.until("card")
    assert (room.box.clock() - start_ns) / MS == pytest.approx(pace.ROUTINE_MS + 2000, abs=5)


def test_presses_between_cards_count_for_nothing(first_card):
    room = first_card(PLAIN)
    room.slaps(300, 900, 1200)
    room.wait(2000)
    assert [event["takers"] for event in room.events if event["event"] == "verdict"] == [[1]]


def test_a_pause_cannot_be_used_to_dodge_a_verdict(first_card):
    room = first_card(MATCH)
    room.slaps(300, 320)
    room.centre()
    assert "Pausing…" in room.text
    assert verdict(room) == ("no_slap", 3)
    room.until_text("Paused")


def test_a_table_that_has_left_is_waited_for(first_card):
    room = first_card(MATCH, [Player(seat=1), Player(seat=2, bot=Level.HARD), Player(seat=3, bot=Level.HARD)])
    room.until("pause")
    room.wait(3_600_000)
    room.press(1)  # This only wakes the screen.
    room.wait(5000)
    assert "Is anyone there?" in room.text
    room.press(1)
    room.until("card")
    assert [outcome.reason for outcome in room.table.tally.outcomes if outcome.reason][-2:] == ["no_slap"] * 2


def test_a_bot_takes_over_from_a_seat_that_leaves(first_card):
    room = first_card(PLAIN)
    room.centre()
    room.until("pause")
    room.choose("Players", "Blue", "Leave the game", "Back", "Back", "Play on")
    room.until("card")
    assert room.table.core.seating.people == {1, 3}


def test_a_handicap_is_always_on_screen_and_the_verdict_shows_its_sum(first_card):
    room = first_card(MATCH, [Player(seat=1), Player(seat=2), Player(seat=3, handicap=180)])
    assert "×1.8" in room.text
    room.slaps(300, 400, 540)
    room.until_text("540 » 300", 1000)
    room.centre()
    room.until_text("Paused")
    room.choose("The last verdict")
    assert "540 / 1.8 = 300 ms" in room.text


def test_a_seat_that_keeps_taking_the_pile_is_offered_a_head_start(first_card):
    room = first_card(("taco " * 9,) * 3)
    for _ in range(4):
        room.slaps(300, 310, 600)
        room.until("card")
    room.slaps(300, 310, 600)
    room.until_text("Would you like a head start?")
    room.centre()
    room.until("card")
    assert room.table.core.seating.players[2].learns


def test_the_tempo_rises_through_a_deal(first_card):
    room = first_card(("pizza " * 3,) * 3, tempo=1000)
    shown_ns = [room.box.clock()]
    for _ in range(3):
        room.until("card")
        shown_ns.append(room.box.clock())
    first, second, third = (later - sooner for sooner, later in pairwise(shown_ns))
    assert 1005 * MS > first > second > third


def test_with_the_voice_off_nothing_is_said_and_the_flip_is_heard(first_card):
    room = first_card(MATCH, voice=False)
    assert (room.speaker.said, room.speaker.effects[-1]) == ([], Effect.FLIP)


@pytest.mark.parametrize("edition", ["classic", "holiday"])
def test_nothing_is_painted_or_collected_inside_a_slap_window(new_room, edition):
    room = new_room(edition=edition, seats=8, deals=1, limit_minutes=2).switch_on(people=0)
    painter, frames, thresholds = room.stage.display.canvas.painter, [], gc.get_threshold()

    def look():
        frames.append((room.loop.frame.quiet, painter.painted, gc.get_stats()[0]["collections"]))

    room.each_frame = look
    gc.set_threshold(1, 10**6)  # It then collects at every chance.
    try:
        room.until("win", 200_000)
    finally:
        gc.set_threshold(*thresholds)
    inside = [now[1:] == before[1:] for before, now in pairwise(frames) if before[0] and now[0]]
    assert len(inside) > 100
    assert all(inside)
    assert frames[-1][2] > frames[0][2]


def test_nothing_before_the_cards_frame_gives_it_away(new_room):
    def frames(hands):
        room, seen = new_room().deal(*hands), []
        room.each_frame = lambda: seen.append(
            (room.box.clock(), room.loop.frame.sprites, room.loop.frame.lamps)
        )
        room.until("card")
        return seen[:-2]

    assert frames(GORILLA) == frames(("taco goat", "pizza goat", "pizza goat"))


def test_a_hand_resting_on_one_electrode_does_not_excuse_an_action_on_another(new_room):
    room = new_room()
    room.box.touch(3, "left", hold_ms=60_000)
    room.box.wait(11_000)
    room.deal(*GORILLA).until("card")
    room.slaps(None, None, 300)
    assert verdict(room) == ("wrong_action", 3)


def test_no_card_is_flipped_once_a_pause_has_been_asked_for(first_card):
    room = first_card(PLAIN)
    room.slaps(300)
    room.box.slap(2, at_ms=1200, hold_ms=2000)
    room.until_text("Hands off")
    room.centre()
    assert room.picked == "Play on"
    assert [event["event"] for event in room.events] == ["card", "verdict", "pause"]


def test_a_pause_on_a_match_that_nobody_slaps_opens_the_menu(first_card):
    room = first_card(MATCH)
    room.centre()
    room.until("pause")
    assert room.picked == "Play on"


def test_a_seat_with_no_pad_cannot_be_taken_from_its_bot(first_card):
    room = first_card(
        (*PLAIN, "goat"), [*(Player(seat=n) for n in (1, 2, 3)), Player(seat=4, bot=Level.EASY)], pads=3
    )
    room.centre()
    room.until("pause")
    room.choose("Players", "Yellow")
    assert "Take this seat" not in room.text


def test_a_second_flinch_is_on_its_tile_and_in_the_record_but_takes_nothing(new_room):
    room = new_room().deal("goat goat", "pizza goat", "pizza goat")
    room.until("card")
    room.slaps(None, 400, 460)
    room.wait(1000)
    assert ("400 ms" in room.text, "460 ms" in room.text, room.text.count(" ms")) == (True, True, 2)
    room.until("card")
    assert (
        room.table.tally.outcomes[0].takers,
        [mark.seat for mark in room.table.tally.outcomes[0].marks],
    ) == (
        (2,),
        [2, 3],
    )


def test_the_slaps_behind_a_winners_are_on_the_time_line(new_room):
    room = new_room().deal("taco", "pizza goat", "pizza goat")
    room.until("card")
    room.slaps(300, 340, 380)
    room.wait(1000)
    assert "Red wins!" in room.text and "340 ms" in room.text and "380 ms" in room.text


def test_a_slap_in_answer_to_the_verdict_is_left_off_the_time_line(new_room):
    room = new_room().deal("taco", "pizza goat", "pizza goat")
    room.until("card")
    room.slaps(300, 340, 2000)
    room.wait(2500)
    assert "not yet" in room.text


def test_a_seat_that_keeps_missing_the_slap_is_offered_the_small_childs_help_aloud(first_card):
    room = first_card(("taco " * 9,) * 3)
    for _ in range(4):
        room.slaps(300, 310)
        room.until("card")
    room.slaps(300, 310)
    room.until_text("A helping hand for a little one?")
    assert room.speaker.said[-2:] == ["Green", "A helping hand for a little one?"]
    room.centre()
    assert room.table.core.seating.players[2].little


def test_the_last_minute_is_announced_once(first_card):
    room = first_card(("taco " * 9,) * 3, deals=1, limit_minutes=1.1)
    for _ in range(5):
        room.slaps(300, 310, 320)
        room.until("card")
    assert room.speaker.said.count("Last minute! Then the fewest cards wins.") == 1


def test_a_player_who_left_comes_back_with_their_name_and_head_start(new_room):
    bea = Player(seat=2, name="Bea", handicap=180, actions=False)
    room = new_room().deal(*MATCH, players=[Player(seat=1), bea, Player(seat=3)])
    room.centre()
    room.choose("Players", "Bea", "Leave the game", "Bea is back")
    assert room.table.core.seating.players[1] == bea


def test_two_flinches_that_are_close_never_look_equal_and_the_first_is_said_to_count(new_room):
    room = new_room().deal("goat goat", "pizza goat", "pizza goat")
    room.until("card")
    room.slaps(None, 400.1, 400.4)
    room.wait(1000)
    assert "Flinch! Goat is not Taco. The first mistake counts" in room.text
    assert "400.1 ms" in room.text and "400.4 ms" in room.text


def test_a_later_slap_too_coarse_to_rank_takes_the_verdict_back(new_room):
    room, keys = new_room().deal(*PLAIN), PushSource({}, 200 * MS)
    room.box.panel.add(keys)
    room.until("card")
    room.slaps(None, 400)
    room.until("verdict")
    keys.push(3, Control.PAD, True, room.box.clock() + 50 * MS)
    room.until("again", 500)
    assert [outcome.ending for outcome in room.table.tally.outcomes] == ["void"]


def test_only_a_close_call_gets_a_photo_finish_and_a_routine_verdict_is_over_in_a_second(first_card):
    room, waits_ms = first_card(("taco " * 3,) * 3), []
    for last_ms in (480, 401):
        room.slaps(300, 400, last_ms)
        room.until("verdict")
        since_ns = room.box.clock()
        room.until("card")
        waits_ms.append((room.box.clock() - since_ns) / MS)
    assert waits_ms == pytest.approx([pace.ROUTINE_MS, pace.PHOTO_FINISH_MS], abs=10)


def test_a_photo_finish_shows_the_faces_that_players_chose(first_card):
    room = first_card(MATCH, [Player(seat=1, avatar="panda"), Player(seat=2), Player(seat=3, avatar="frog")])
    room.slaps(400, 401, 300)
    room.until("verdict")
    shown = [sprite.look for sprite in room.table.screen.last_verdict.photo()]
    assert [Path(look.path).stem for look in shown if "faces" in getattr(look, "path", "")] == [
        "frog",
        "panda",
    ]


def test_a_photo_finish_shows_both_of_two_cards_and_names_the_twist():
    for name, room in tour(3, (320, 180), [twists]):
        if name == "photo-finish-two_cards":
            flip, shown = room.stage.core.deal.flip, list(texts(room.loop.frame.sprites))
            break
    words = [flip.word, flip.card, flip.second]
    assert sorted(text.lower() for text in shown if text.lower() in words) == sorted(words)
    assert "Double trouble" in shown


def test_the_table_comes_back_between_a_photo_finish_and_the_next_card(first_card):
    room = first_card(MATCH, frame_ms=10)
    room.slaps(300, 400, 401)
    room.until("verdict")
    room.wait(2000)
    assert "Pile" not in room.text
    room.wait(pace.PHOTO_FINISH_MS - 2000 - 600)
    assert "Pile" in room.text and "last by 1 ms" in room.text and room.table.core.phase is Phase.VERDICT


@pytest.mark.parametrize(
    ("hand", "times_ms", "told"),
    [
        ("taco", (300, 300, 400), True),
        ("taco", (400, 300, 300), False),
        ("taco goat", (300, 300, 400), False),
    ],
)
def test_a_win_that_is_lost_to_a_tie_is_explained_in_a_photo_finish(first_card, hand, times_ms, told):
    room = first_card((hand, *MATCH[1:]))
    room.slaps(*times_ms)
    assert verdict(room)[0] == "last"
    room.wait(500)
    assert ("A tie for first, so no winner yet" in room.text, "Pile" not in room.text) == (told, told)


def test_a_cards_frame_has_no_count_to_lay_out(first_card, monkeypatch):
    room, laid_out, lay_out = first_card(("goat " * 9,) * 2 + ("pizza " * 9,)), [], glyphs.lay_out
    monkeypatch.setattr(glyphs, "lay_out", lambda *text: laid_out.append(text) or lay_out(*text))
    room.until("card")
    room.until("card")
    assert "Pile | 3" in room.text and laid_out == []


def test_the_last_reason_makes_way_for_the_first_hand(first_card):
    room = first_card(("taco " * 3,) * 3)
    room.slaps(300, 400, 500)
    room.until("verdict")
    room.until("card")
    assert "last by 100 ms" in room.text
    room.slaps(300)
    room.wait(400)
    assert "last by" not in room.text


def test_an_english_editions_action_is_told_in_the_screens_language(first_card):
    room = first_card(GORILLA, language="de")
    room.until_text("Trommle auf die Brust!", 100)
    for edition in map(load_edition, ("classic", "holiday")):
        assert {speech.prompt(edition, special).language for special in edition.specials} == {"de"}


def test_the_card_never_leaves_the_screen_on_the_way_into_a_photo_finish(first_card):
    room = first_card(MATCH, frame_ms=10)
    room.slaps(300, 400, 401)
    room.until("verdict")
    assert "Taco" in room.text and "last by 1 ms" in room.text


@pytest.mark.parametrize(("slaps", "reason"), [((400, 500, 600), "only after the action"), ((), "No slap!")])
def test_a_slap_that_was_ignored_is_not_called_no_slap(first_card, slaps, reason):
    room = first_card(GORILLA, rules={"wrong_action_penalty": False})
    room.slaps(*slaps)
    assert verdict(room)[0] == "no_slap"
    room.until_text(reason, 200)
    assert ("No slap!" in room.text) == (not slaps)


def test_a_seat_with_no_cards_is_told_how_to_win(first_card):
    assert "Be first!" not in first_card(PLAIN).text
    assert first_card(("goat", "pizza goat", "pizza goat")).text.count("Be first!") == 1


def test_a_specials_action_stays_up_for_a_seat_that_has_left_it_out(first_card):
    room = first_card(GORILLA)
    room.slaps(400)
    assert verdict(room) == ("wrong_action", 1)
    room.wait(900)
    assert "like the hand" in room.text and "Beat your chest!" in room.text


def test_the_clock_is_shown_once_it_matters_and_time_is_called_aloud(first_card):
    assert " | : | " not in first_card(PLAIN).text
    room = first_card(("pizza " * 9,) * 3, deals=1, limit_minutes=0.1)
    assert "0 | : | 0 | 4" in room.text
    room.until("win")
    room.wait(50)
    assert "Time is up!" in room.speaker.said


def test_ending_the_game_crowns_the_leader(first_card):
    room = first_card(PLAIN)
    room.centre()
    room.until_text("Paused")
    room.choose("End this game", "Yes, end it")
    assert "Red wins!" in room.text


@pytest.mark.parametrize("frozen_ms", [1000, 4000, 9000])
def test_keys_pressed_while_the_program_stood_still_void_the_turn(new_room, frozen_ms):
    room = new_room().deal(*MATCH, players=[Player(seat=seat) for seat in (5, 6, 7)])
    room.until("card")
    room.box.wait(frozen_ms)
    for seat in (5, 6, 7):
        room.stage.controls.window.keys.push(seat, Control.PAD, True, room.box.clock(), frozen_ms * MS)
    room.until("again", 100)
    assert "verdict" not in [event["event"] for event in room.events]


def test_a_small_child_has_the_word_as_a_picture_is_forgiven_and_hears_kind_words(first_card):
    room = first_card(
        ("goat taco", "cat goat", "pizza goat"), [Player(seat=1), Player(seat=2), as_little(Player(seat=3))]
    )
    taco = str(room.stage.edition.card("taco").picture_path)
    assert taco in repr(room.loop.frame.sprites)
    room.slaps(None, None, 500)
    room.until("card")
    room.slaps(300, 320, 2500)
    assert verdict(room) == ("last", 3)
    room.wait(50)
    assert room.speaker.said[-2] in set(host.short_lines(little=True)) - set(host.short_lines(little=False))


def test_a_game_that_starts_before_the_first_poll_is_still_counted_in(new_room):
    room = new_room()
    room.box.wait(60_000)
    room.stage.now_ns = room.box.clock()
    room.deal(*PLAIN).wait(2000)
    assert room.events == []


def test_acting_it_out_reminds_a_seat_to_rest_its_hands(new_room):
    room = new_room(rules={"act_it_out": True})
    room.box.touch(1, "left", hold_ms=60_000)
    room.box.touch(2, "right", hold_ms=60_000)
    room.deal(*PLAIN).until("card")
    assert room.text.count("Hands on!") == 1


def test_a_teams_slower_slap_is_not_shown_since_it_would_look_last(new_room):
    room = new_room(game="teams").switch_on(people=4)
    while (card := room.until("card"))["kind"] != "match":
        Family(room).react(card, (1, 2, 3, 4))
    room.slaps(300, 420, 400, 410)
    assert verdict(room) == ("last", 3, 4)
    room.wait(300)
    assert [f"{ms} ms" in room.text for ms in (300, 400, 410, 420)] == [True, True, False, False]


def test_a_card_that_shows_a_flinch_stays_up_for_the_whole_verdict(first_card):
    room = first_card(("pizza " * 3,) * 3)
    room.slaps(300)
    room.until("verdict")
    room.wait(900)
    assert "Pizza" in texts(each for each in room.loop.frame.sprites if each.tag == flat.CARD)


@pytest.mark.parametrize(("acts", "hints"), [(False, 1), (True, 0)])
def test_a_seat_that_has_never_done_an_action_is_told_how_once(first_card, acts, hints):
    room = first_card(("gorilla " * 9,) * 3)
    if acts:
        room.act(1, "gorilla", 200)
    for _ in range(3):
        room.slaps(900)
        room.until("card")
    assert room.speaker.said.count("Touch your pod first, like the hand!") == hints
