"""No cheat pays, and no honest player is robbed."""

from collections import Counter

import pytest
from msgspec.structs import replace

from bare_core import BareCore
from slapbox.game import events
from slapbox.game.best_moments import Best, best_moments
from slapbox.game.moments import Feat, Moment
from slapbox.game.phases import Phase
from slapbox.game.players import Level, Mode, Player
from slapbox.game.twists import Twist
from slappad.clock import MS
from slappad.inputs import ELECTRODES, Control, Fault, FaultKind, Lost, Press, Recovered, Release

PLAIN = ("pizza " * 9,) * 3
MATCH = ("taco " * 9,) * 3
ALONE = [Player(seat=1), Player(seat=2, bot=Level.NORMAL), Player(seat=3, bot=Level.NORMAL)]


def mashed(*hands, **keys):
    table = BareCore(*hands, **keys)
    for _ in range(3):
        table.card()
        table.slaps(50)
        table.ruling()
    return table


def test_a_flinch_does_not_keep_the_flip():
    table = BareCore(*PLAIN)
    table.card()
    table.slaps(300)
    assert (table.ruling(), table.card().seat) == (("flinch", 1), 2)


def test_a_masher_stops_no_plain_card_and_is_told_so():
    table = mashed(*PLAIN)
    table.card()
    table.slaps(150)
    assert table.ruling() == ("pass",)
    assert table.of(events.Judged)[-1].moment.feat == "mashing"


@pytest.mark.parametrize(("card", "rules"), [("taco", {}), ("cheese", {"flinch_penalty": False})])
def test_a_masher_loses_the_race_however_quick_the_slap(card, rules):
    table = mashed(*[f"pizza {card} pizza"] * 3, **rules)
    assert table.card().kind == "match"
    table.slaps(120, 400, 500)
    assert table.ruling() == ("mashing", 1)


def test_a_masher_who_keeps_still_plays_again():
    table = mashed(*PLAIN)
    for _ in range(2):
        table.card()
        table.ruling()
    assert not table.core.deal.mashing


def test_a_lone_player_who_misses_a_match_takes_the_pile():
    table = BareCore(*MATCH, players=ALONE)
    table.card()
    assert table.ruling() == ("no_slap", 1)


def test_a_void_turn_keeps_every_count_and_seldom_brings_the_card_back():
    firsts = Counter()
    table = BareCore("gorilla cat goat", "pizza cheese narwhal", "groundhog cat goat")
    for _ in range(40):
        firsts[table.card().card] += 1
        table.give(Lost(table.core.now_ns + MS, table.core.now_ns, "The buffer overflowed"))
        assert table.ruling() == ("void",)
    assert table.core.game.deal.counts == {1: 3, 2: 3, 3: 3}
    assert len(firsts) == 7 and firsts["gorilla"] < 10


def test_pulling_a_plug_voids_one_race_and_no_more():
    table, rulings = BareCore(*MATCH), []
    for _ in range(2):
        table.card()
        table.give(Fault(table.core.now_ns + 300 * MS, 1, Control.PAD, FaultKind.UNPLUGGED, "", ""))
        table.give(Recovered(table.core.now_ns + 400 * MS, 1, Control.PAD))
        table.slaps(None, 350, 360)
        rulings.append(table.ruling())
    assert rulings == [("void",), ("no_slap", 1)]


def test_two_taps_of_the_centre_do_not_stop_a_race():
    table = BareCore(*MATCH, mode=Mode.PLAYERS)
    table.card()
    table.tap_centre(310)
    table.tap_centre(420)
    table.slaps(400, 500, 900)
    assert (table.ruling(), table.quips) == (("last", 3), ["race_stands"])


def test_a_tap_does_not_cancel_a_win():
    table = BareCore("taco cat", "", "cat", mode=Mode.PLAYERS)
    table.card()
    table.tap_centre(900)
    table.slaps(500, 300, 400)
    table.touch(1, "pad", 2000)
    assert table.ruling() == ("win", 2)


@pytest.mark.parametrize(
    ("seats", "ayes", "ruling"),
    [
        (3, [], ("pass",)),
        (3, [2, 3], ("pass",)),
        (3, [1], ("wrong_word", 1)),
        (4, [2, 3], ("pass",)),
        (4, [2, 3, 4], ("wrong_word", 1)),
        (8, [2, 3, 4, 5], ("pass",)),
        (8, [2, 3, 4, 5, 6], ("wrong_word", 1)),
    ],
)
def test_a_wrong_word_takes_the_flipper_or_most_of_the_table_and_at_least_three(seats, ayes, ruling):
    table = BareCore(*["pizza pizza"] * seats, mode=Mode.PLAYERS)
    table.card()
    table.tap_centre(500)
    for seat in ayes:
        table.touch(seat, "pad", 2500)
    assert table.ruling() == ruling


@pytest.mark.parametrize(("at_ms", "record"), [(105, False), (179, False), (180, True), (310, False)])
def test_a_blind_guess_wins_its_race_but_sets_no_record(at_ms, record):
    table = BareCore("taco goat goat", "cat goat goat", "pizza goat goat", best_ns=300 * MS)
    table.card()
    table.slaps(at_ms, 400, 500)
    assert table.ruling() == ("last", 3)
    assert (table.of(events.Judged)[0].moment == Moment(Feat.RECORD, 1)) == record
    quickest = next(each for each in best_moments(table.of(events.Judged)) if each.kind is Best.QUICKEST_SLAP)
    assert quickest.seat == (1 if at_ms >= 180 else 2)


def test_calls_run_out_and_take_nothing_off_the_clock():
    table = BareCore("goat " * 9, "goat " * 9, "taco " * 9, mode=Mode.PLAYERS, word_resets=True)
    for _ in range(4):
        table.card()
        table.tap_centre(500)
        table.ruling()
    assert table.quips == ["false_alarm"] * 3 + ["no_calls"]
    assert table.core.game.played_ns < 10_000 * MS < table.core.now_ns


def test_the_box_flips_for_a_lone_player_who_stalls_and_sooner_the_next_time():
    table, waits_ms = BareCore(*PLAIN, mode=Mode.PLAYERS, players=ALONE), []
    while len(waits_ms) < 2:
        if table.core.awaited:
            waits_ms.append((table.core.until_ns - table.core.now_ns) / MS)
            table.wait(waits_ms[-1])
        table.card() if table.core.phase is Phase.FLIPPING else table.wait(10)
    assert waits_ms[0] > 8000 and waits_ms[1] < 2000
    assert table.quips == ["box_flips"] * 2


def test_anyone_may_flip_for_a_player_who_stalls():
    table = BareCore(*PLAIN, mode=Mode.PLAYERS)
    table.touch(2, "deck", 20_000)
    table.wait(20_100)
    assert (table.core.phase, table.quips) == (Phase.FLIPPING, ["anyone_flips"])


def others_do_the_gorilla(table):
    for seat in (2, 3):
        table.touch(seat, "chest", 500)
        table.touch(seat, "chest", 620)
    table.slaps(None, 900, 950)


def test_an_arm_on_the_electrodes_excuses_nothing():
    table = BareCore("gorilla cat", "cat", "cat")
    table.touch(1, "chest", -11_000, 60_000)
    table.wait(1)
    table.card()
    table.slaps(400)
    assert table.ruling() == ("wrong_action", 1)


@pytest.mark.parametrize("special", ["gorilla", "groundhog", "narwhal"])
def test_every_action_at_once_is_no_action(special):
    table = BareCore(f"{special} cat", "cat", "cat")
    table.card()
    for control in ("left", "right", "head"):
        table.touch(1, control, 400, 150)
    table.touch(1, "chest", 400, 40)
    table.touch(1, "chest", 500, 40)
    table.slaps(700)
    assert table.ruling() == ("wrong_action", 1)


@pytest.mark.parametrize(
    "brushed",
    [
        [("left", 688), ("right", 692)],
        [("left", 300), ("right", 302)],
        [("head", 440, 130)],
        [("left", 200), ("right", 210)],
    ],
    ids=["on the way to the pad", "a flat palm", "after the action", "on the way to the chest"],
)
def test_a_right_action_counts_whatever_else_the_hand_brushes(brushed):
    table = BareCore("gorilla cat", "cat", "cat")
    table.card()
    for touch in [("chest", 300), ("chest", 420), ("pad", 700), *brushed]:
        table.touch(1, *touch)
    others_do_the_gorilla(table)
    assert table.ruling() == ("last", 3)


def test_the_slapping_hand_makes_no_action():
    table = BareCore("groundhog cat", "cat", "cat")
    table.card()
    for touch in [("left", 292), ("right", 296), ("pad", 300)]:
        table.touch(1, *touch)
    assert table.ruling() == ("wrong_action", 1)


def test_a_wrong_action_that_is_put_right_too_late_takes_the_pile():
    table = BareCore("gorilla cat", "cat", "cat")
    table.card()
    for touch in [("left", 200), ("right", 200), ("chest", 700), ("chest", 800), ("pad", 950)]:
        table.touch(1, *touch)
    assert table.ruling() == ("wrong_action", 1)


def acting_it_out(card):
    table = BareCore(f"{card} cat", "cat", "cat", act_it_out=True)
    for seat in (1, 2, 3):
        table.give(Press(0, seat, Control.LEFT, 1000))
    table.wait(1)
    table.card()
    return table


def lift(table, seat, at_ms):
    table.give(Release(table.core.now_ns + at_ms * MS, seat, Control.LEFT))


@pytest.mark.parametrize(
    ("lift_ms", "slap_ms", "ruling"),
    [(300, 1050, ("last", 3)), (300, 900, ("wrong_action", 1)), (50, 1050, ("wrong_action", 1))],
    ids=["in time", "too short", "lifted before the card was seen"],
)
def test_acting_it_out_takes_as_long_as_the_gesture(lift_ms, slap_ms, ruling):
    table = acting_it_out("gorilla")
    for seat, at_ms in enumerate((lift_ms, 400, 400), 1):
        lift(table, seat, at_ms)
    table.slaps(slap_ms, 1200, 1300)
    assert table.ruling() == ruling


@pytest.mark.parametrize(
    ("ayes", "ruling"), [([], ("last", 3)), ([2], ("wrong_action", 2)), ([1, 3], ("last", 3))]
)
def test_a_wrong_gesture_is_owned_up_to_and_two_cannot_frame_a_third(ayes, ruling):
    table = acting_it_out("gorilla")
    for seat in (1, 2, 3):
        lift(table, seat, 300)
    table.slaps(1100, 1200, 1300)
    table.tap_centre(1600)
    for seat in ayes:
        table.touch(seat, "pad", 3000)
    assert table.ruling() == ruling


def test_lifting_the_hands_at_a_plain_card_counts_towards_mashing():
    table = acting_it_out("pizza")
    lift(table, 1, 120)
    assert (table.ruling(), table.core.deal.heat) == (("pass",), {1: 2})


def test_a_bare_slap_on_a_special_does_not_spoil_another_seats_win():
    table = BareCore("gorilla cat", "", "cat", special_wins=True)
    table.card()
    table.slaps(400)
    others_do_the_gorilla(table)
    assert table.ruling() == ("win", 2)


def test_a_small_childs_blind_slap_wins_no_race():
    table = BareCore(
        *MATCH, players=[Player(seat=1, little=True, handicap=300), Player(seat=2), Player(seat=3)]
    )
    table.card()
    table.slaps(130, 300, 320)
    table.touch(1, "pad", 1500)
    assert table.ruling() == ("last", 1)


def test_a_wrong_action_leads_once_but_not_twice_running():
    table, flippers = BareCore(*["gorilla " * 3] * 3), []
    for _ in range(3):
        flippers.append(table.card().seat)
        table.slaps(400)
        table.ruling()
    assert flippers == [1, 1, 2]


@pytest.mark.parametrize(("slap_ms", "last"), [(400, 1), (740, 3)], ids=["skipped", "mimed"])
def test_a_seat_that_does_no_action_has_no_free_first_special(slap_ms, last):
    table = BareCore("gorilla cat", "cat", "cat")
    table.core.seating.choose(
        replace(table.core.seating.options, controls=dict.fromkeys((2, 3), frozenset(ELECTRODES)))
    )
    table.card()
    table.slaps(slap_ms)
    others_do_the_gorilla(table)
    assert table.ruling() == ("last", last)


def after_seat_3_lets_two_races_go(*hands, **keys):
    table = BareCore(*(hands or MATCH), **keys)
    for _ in range(2):
        table.card()
        table.slaps(300, 400)
        assert table.ruling() == ("no_slap", 3)
    table.card()
    return table


def decided_ms(table):
    return table.of(events.TurnEnded)[-1].outcome.at_ns / MS


def test_the_table_waits_half_as_long_for_a_seat_that_never_slaps_and_says_so():
    table = after_seat_3_lets_two_races_go()
    assert decided_ms(table) == 3000
    table.slaps(300, 400)
    assert (table.ruling(), decided_ms(table)) == (("no_slap", 3), 1500)
    assert table.of(events.Judged)[-1].moment.feat == "absent"


def test_nobody_else_is_hurried_for_an_absent_seat():
    table = after_seat_3_lets_two_races_go()
    table.slaps(300, 2900, 2800)
    assert table.ruling() == ("last", 2)


def test_an_absent_seat_that_slaps_just_too_late_voids_nothing_and_has_its_whole_time_back():
    table = after_seat_3_lets_two_races_go()
    table.slaps(300, 400, 1700)
    assert table.ruling() == ("no_slap", 3)
    table.card()
    table.slaps(300, 400, 2900)
    assert table.ruling() == ("last", 3)


def test_an_absent_seat_that_begins_an_action_has_the_whole_time():
    table = after_seat_3_lets_two_races_go()
    table.touch(3, "left", 1400)
    table.slaps(300, 400, 2900)
    assert table.ruling() == ("last", 3)


def test_a_head_start_stretches_the_shorter_wait():
    table = after_seat_3_lets_two_races_go(
        players=[Player(seat=1), Player(seat=2), Player(seat=3, handicap=180)]
    )
    table.slaps(300, 400)
    assert (table.ruling(), decided_ms(table)) == (("no_slap", 3), 2700)


def test_a_slap_that_comes_after_a_shortened_race_brings_the_whole_time_back():
    table, rulings = BareCore(*MATCH), []
    for late_ms in (None, None, 2700, 2700):
        table.card()
        table.slaps(400, 500, late_ms)
        rulings.append(table.ruling())
    assert rulings == [("no_slap", 3)] * 3 + [("last", 3)]


def test_a_pulled_lead_is_excused_once_in_all_the_rounds():
    table = BareCore(*MATCH)
    deal, seating = table.core.deal, table.core.seating
    deals = [replace(deal, seed=seed, twist=Twist() if seed < 3 else None) for seed in range(1, 5)]
    assert [seating.excuse(1, each) for each in deals] == [True, False, True, True]
