"""What a learnt head start follows, and what it is no good for."""

import json

import pytest

from bare_core import BareCore
from slapbox.game import events
from slapbox.game.deal import Kind
from slapbox.game.handicaps import as_little, learning
from slapbox.game.moments import Feat
from slapbox.game.players import Level, Player
from slapbox.game.timings import Timings
from slapbox.game.turn import Mark
from slappad.clock import MS


def with_no_cards_left(player):
    """Seat 1 has slapped four matches at 900 ms, and holds nothing when the fifth comes."""
    hands = ("taco", "taco " * 9, "taco " * 9)
    table = BareCore(*hands, players=[player, Player(seat=2), Player(seat=3)], word_resets=True)
    for _race in range(4):
        table.card()
        table.slaps(900, 300, 1100)
        assert table.ruling() == ("last", 3)
    table.card()
    return table


def test_a_sudden_quick_slap_for_the_game_ranks_as_the_seats_usual_one():
    table = with_no_cards_left(learning(Player(seat=1)))
    table.slaps(450, 400, 1100)
    assert table.ruling() == ("last", 3)
    assert table.of(events.Judged)[-1].moment.feat is Feat.SHAMMING


@pytest.mark.parametrize(("helped", "slap_ms"), [(learning, 700), (as_little, 450)])
def test_a_good_slap_still_wins_and_a_small_child_is_never_doubted(helped, slap_ms):
    table = with_no_cards_left(helped(Player(seat=1)))
    table.slaps(slap_ms, 520, 1100)
    assert table.ruling() == ("win", 1)


@pytest.fixture
def simulate(slapbox):
    return lambda flags: json.loads(slapbox("simulate", "--json", "--jobs", "1", *flags.split())[1])


@pytest.mark.parametrize("how", ["--slow 1 1.8 --learn 1", "--cheat 1 hold"])
def test_neither_a_head_start_nor_a_stand_in_keeps_pace_with_the_dragon(simulate, how):
    assert simulate(f"--game ladder --rung 9 --games 20 {how}")["wins_percent"]["1"] <= 5


def test_against_the_box_skipping_the_gesture_wins_no_more_stars(simulate):
    skipped, mimed = (
        simulate(f"--game together --seats 1 --games 10 --cheat 1 {how}")["mean_stars"]
        for how in ("skip", "no-sensors")
    )
    assert skipped < mimed * 1.02


def raced(first, times_ms, others=(400, 420)):
    """Matches alone, which seat 1 slaps at these times."""
    table = BareCore(*("taco " * 60,) * 3, players=[first, Player(seat=2), Player(seat=3)])
    for at_ms in times_ms:
        table.card()
        table.slaps(at_ms, *others)
        table.ruling()
    return table


@pytest.mark.parametrize(
    ("first", "leads"),
    [(learning(Player(seat=1)), False), (as_little(Player(seat=1)), True), (Player(seat=1), True)],
)
def test_a_seat_with_a_learnt_head_start_that_is_slow_when_it_suits_does_not_lead(first, leads):
    table = raced(first, [900, 400] * 6 + [2500])
    ended = table.of(events.TurnEnded)[-1]
    assert ended.outcome.takers == (1,) and ended.outcome.taker_may_lead is leads
    assert ended.game.deal.seat == (1 if leads else ended.before.next_seat)
    assert any(each.moment and each.moment.feat is Feat.ERRATIC for each in table.of(events.Judged)) != leads


def test_a_seat_that_is_steadily_slow_keeps_its_head_start_and_its_lead():
    table = raced(learning(Player(seat=1)), [700, 800] * 6 + [1500])
    assert table.core.seating.players[0].handicap >= 180 and table.core.game.deal.seat == 1


def test_a_seat_that_was_caught_shamming_does_not_earn_its_head_start_again():
    asleep, awake = [740] * 12, [400] * 12
    assert raced(learning(Player(seat=1)), asleep).core.seating.players[0].handicap >= 180
    assert raced(learning(Player(seat=1)), asleep + awake + asleep).core.seating.players[0].handicap <= 125


def offers(table):
    table.card()
    return [(each.player.seat, each.player.little) for each in table.of(events.HeadStartOffered)]


def test_a_run_of_bad_luck_brings_no_offer():
    assert offers(raced(Player(seat=1), [450] * 8)) == []


def test_a_very_slow_seat_is_offered_the_small_childs_help_after_three_piles_and_only_once():
    assert (
        offers(raced(Player(seat=1), [1300] * 3)) == offers(raced(Player(seat=1), [1300] * 9)) == [(1, True)]
    )


def test_a_seat_that_a_head_start_does_not_help_enough_is_offered_the_small_childs():
    assert offers(raced(learning(Player(seat=1)), [1500] * 3)) == [(1, True)]


def test_on_the_ladder_a_small_child_is_set_against_a_grown_up_and_not_the_sloth():
    table = BareCore(
        *("taco " * 30,) * 2, players=[Player(seat=1), Player(seat=2, bot=Level.NORMAL, avatar="sloth")]
    )
    for _race in range(5):
        table.card()
        table.slaps(2000)
        table.ruling()
    assert offers(table) == [(1, True)]


@pytest.mark.parametrize("effort", [2.0, 3.2])
def test_the_allowance_soon_follows_how_long_the_tables_own_actions_take(effort):
    timings = Timings()
    for _race in range(4):
        timings.note(Kind.MATCH, [Mark(seat, 500 * MS, 0, 1) for seat in (1, 2, 3, 4)])
        timings.note(Kind.SPECIAL, [Mark(seat, round(500 * effort) * MS, 0, 1) for seat in (1, 2, 3)])
        timings.note(Kind.SPECIAL, [Mark(4, 525 * MS, 0, 1)])
    allowances = timings.allowances([3, 4], [1, 2], [4])
    assert allowances[3] <= 105 and allowances[4] == pytest.approx(100 * effort / 1.05, rel=0.08)


def test_in_a_pair_skipping_the_gesture_costs_more_and_miming_it_does_not():
    timings = Timings()
    for _race in range(12):
        timings.note(Kind.MATCH, [Mark(seat, 500 * MS, 0, 1) for seat in (1, 2, 3, 4)])
        timings.note(Kind.SPECIAL, [Mark(seat, 1300 * MS, 0, 1) for seat in (1, 2, 3)])
        timings.note(Kind.SPECIAL, [Mark(4, 520 * MS, 0, 1)])
    assert timings.allowances([3, 4], [1, 2], []) == {3: 100, 4: 255}
    assert timings.allowances([3, 4], [1, 2], [], pairs=True) == {3: 100, 4: 260}


@pytest.mark.parametrize(("teams", "allowance"), [((), 255), (((1, 3), (2, 4)), 260)])
def test_a_table_of_pairs_gives_that_allowance_from_its_first_special(teams, allowance):
    players = [Player(seat=seat, actions=seat != 1) for seat in (1, 2, 3, 4)]
    table = BareCore(*("gorilla taco",) * (len(teams) or 4), players=players, teams=teams)
    table.card()
    assert table.core.seating.conditions(table.core.deal, 0).allowances == {1: allowance}
