"""A win counts if it was earned, whatever is done to the pads, the pause menu or the plug."""

import pytest
from msgspec.structs import replace

from family import Family
from menus import SHORT, end_early, join
from slapbox.game.game import MINUTE_NS
from slapbox.game.players import Player
from slapbox.game.twists import Twist
from slappad.clock import MS

BEA, OWL = Player(seat=1, name="Bea"), Player(seat=2, name="Owl")


def seated(room, *players):
    room.stage.joined |= {each.seat: each for each in players}
    return room.switch_on(people=0)


def wins(room):
    """Tonight's, and the leaderboard's."""
    room.stage.recorder.flush()
    scores = room.stage.family.tonight(room.stage.now_ns).scores, room.stage.recorder.leaderboard
    return [sum(each.wins for each in rows) for rows in scores]


def change_seat(room, *labels):
    room.centre()
    room.choose("Players", *labels, "Back", "Back", "Play on")


def test_a_winner_who_leans_on_her_pad_in_the_confetti_keeps_her_win(new_room):
    room = seated(new_room(record=True, game="ladder", **SHORT), BEA)
    Family(room).play()
    room.box.slap(1, at_ms=300, hold_ms=9000)
    room.until_text("Awards")
    assert (wins(room), room.stage.family.beaten("Bea")) == ([1, 1], 1)
    assert "Good sport" not in room.text


@pytest.mark.parametrize(("slap_ms", "best_ns"), [(170, None), (190, 190 * MS)])
def test_a_blind_guess_stays_off_the_leaderboard(new_room, slap_ms, best_ns):
    room = seated(new_room(record=True, game="ladder", **SHORT), BEA)
    family = Family(room)
    family.react = lambda card, _people: card["kind"] == "match" and room.slaps(slap_ms)
    family.play()
    room.stage.recorder.flush()
    assert [(each.games, each.best_ns) for each in room.stage.recorder.leaderboard] == [(1, best_ns)]


def test_a_rung_is_kept_before_the_confetti_has_fallen(new_room):
    room = seated(new_room(record=True, game="ladder", **SHORT), BEA)
    Family(room).play()
    assert "Bea wins!" in room.text
    room.close()
    assert new_room(record=True).stage.family.beaten("Bea") == 1


def test_a_stand_in_wins_no_rung_and_no_award_for_a_held_pad(new_room):
    room = seated(new_room(record=True, game="ladder"), BEA)
    room.box.slap(1, hold_ms=3_600_000)
    assert room.until("win", within_ms=600_000)["champions"] == [1]
    room.until_text("just for fun", 100)
    room.until_text("Awards")
    assert (wins(room), room.stage.family.beaten("Bea")) == ([0, 0], 0)
    assert "Good sport" in room.text


def test_a_stand_in_sets_no_best_score(new_room):
    room = seated(new_room(game="together"), BEA)
    room.box.slap(1, hold_ms=3_600_000)
    room.until("win", within_ms=900_000)
    room.wait(100)
    assert room.stage.core.game.stars[1] > 0 == room.stage.family.together_best
    assert "best score" not in room.text


def test_coming_back_for_a_bots_last_card_wins_nothing(new_room):
    room = seated(new_room(record=True, game="quick", edition="holiday", bots="hard"), BEA, OWL)
    change_seat(room, "Bea", "Leave the game")
    while (card := room.until("card"))["kind"] != "plain" or room.stage.core.deal.counts[1] > 1:
        if card["kind"] != "plain":
            room.slaps(None, 1400)
    change_seat(room, "Red", "Bea is back")
    while not room.stage.core.game.over:
        room.step()
        if room.events[-1]["event"] == "card" and room.events.pop()["kind"] != "plain":
            room.slaps(200)
    assert (room.stage.core.game.winners, wins(room)) == ((1,), [0, 0])
    room.until_text("A bot did the work", 100)


@pytest.mark.parametrize(("minutes", "counted"), [(0, 0), (4.5, 0), (5, 1)])
def test_a_game_that_is_ended_early_crowns_the_leader_for_fun(new_room, minutes, counted):
    room = seated(new_room(game="book", seats=4), BEA, OWL, Player(seat=3), Player(seat=4))
    room.until("card")
    room.centre()
    room.until_text("Paused")
    core = room.stage.core
    core.game = replace(core.game, played_ns=core.game.played_ns + round(minutes * MINUTE_NS))
    room.choose("End this game", "Yes, end it")
    assert ("wins!" in room.text, "just for fun" in room.text) == (True, not counted)
    assert wins(room)[0] == counted


def test_a_game_that_is_ended_early_keeps_its_names_and_gives_them_no_win(new_room):
    room = seated(new_room(record=True, game="quick"), BEA, OWL)
    room.until("card")
    end_early(room)
    assert (wins(room), room.stage.recorder.names) == ([0, 0], ("Bea", "Owl"))


def test_a_change_of_help_in_mid_game_is_shown_to_the_table(new_room):
    room = seated(new_room(game="quick"), BEA, OWL)
    change_seat(room, "Bea", "Little one")
    assert "Bea has more help now!" in room.text
    change_seat(room, "Bea", "Little one")
    assert "Bea has less help now" in room.text
    room.wait(3000)
    change_seat(room, "Bea", "Little one", "Little one")
    assert "help now" not in room.text


def test_a_guest_who_sits_in_does_not_lock_a_player_out(new_room):
    room = seated(new_room(game="quick"), BEA, OWL)
    room.centre()
    room.choose("Players", "Bea", "Leave the game", "Take this seat from the bot", "Leave the game")
    assert "Bea is back" in room.text


def test_going_on_after_a_power_cut_says_that_the_cards_are_shuffled(new_room):
    room = new_room(record=True, game="quick").switch_on()
    join(room, 1, 2)
    room.centre()
    Family(room).play(cards=4)
    room.close()
    room = new_room(record=True).switch_on()
    room.choose("Yes, go on")
    assert "I've shuffled" in room.text


@pytest.mark.parametrize("snap", [True, False])
def test_the_card_to_match_in_snap_stays_up_through_a_pause(new_room, snap):
    room = new_room().deal("cat", "goat", "cat")
    deal = replace(room.table.core.deal, twist=Twist(snap=snap), last_card="goat")
    view = room.table.screen.view
    assert (view.waiting(deal, "").card[0].look is view.back) != snap
