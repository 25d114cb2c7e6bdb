"""Awards, the evening's score and best moments, the ladder's progress and the best score."""

from family import Family
from menus import SHORT, end_early, finish, game, join
from slapbox.game.best_moments import Best, best_moments
from slapbox.game.players import Player

BEA = Player(seat=1, name="Bea", avatar="bee")
COLOURS = ("Red", "Blue", "Green", "Yellow", "Purple", "Orange", "Pink", "White")


def test_each_of_eight_gets_an_award_which_is_read_out(new_room):
    room = new_room(pads=8, **SHORT).switch_on(people=8)
    Family(room).play()
    room.until_text("Awards")
    room.wait(30_000)
    assert all(f"| {colour} |" in room.text for colour in COLOURS)
    assert tuple(room.speaker.said[-15::2]) == COLOURS


def test_the_best_moments_of_a_game(new_room):
    room = new_room().deal("taco taco taco goat", "taco taco goat goat", "taco taco goat goat")
    for times_ms in ((300, 400, 500), (250, 480, 470)):
        while room.until("card")["kind"] != "match":
            pass
        room.slaps(*times_ms)
    room.until("verdict")
    room.until("card")
    found = {each.kind: (each.seat, each.value) for each in best_moments(room.table.verdicts)}
    assert found[Best.QUICKEST_SLAP] == (1, 250_000_000)
    assert found[Best.CLOSEST_CALL] == (3, 10_000_000)
    assert found[Best.LONGEST_STREAK] == (1, 2)


def test_the_evening_has_a_score_ends_with_its_best_moments_and_is_there_next_time(new_room, monkeypatch):
    room = new_room(record=True, **SHORT).switch_on()
    join(room, 1, 2)
    room.centre()
    finish(room)
    room.choose("Rematch")
    finish(room)
    tonight = room.stage.family.tonight(room.stage.now_ns)
    champions = [each["champions"] for each in room.events if each["event"] == "win"]
    assert {each.seat: each.wins for each in tonight.scores} == {n: champions.count([n]) for n in (1, 2)}
    room.choose("Quit", "Yes, goodbye")
    assert "What a night!" in room.text and "Quickest slap" in room.text
    room.wait(20_000)
    assert not room.running
    room.close()
    monkeypatch.setattr("time.time", lambda: 0.0)
    room = new_room(record=True).switch_on()
    room.centre()
    room.choose("Last time")
    assert "Quickest slap" in room.text and "win" in room.text


def opponent(room):
    return next(each.avatar for each in room.stage.core.seating.players if each.bot)


def test_a_win_on_the_ladder_is_kept_for_the_climber_alone(new_room):
    room = new_room(record=True, game="ladder", **SHORT).switch_on()
    room.stage.family.keep(BEA)
    join(room, 2, 1)
    room.choose("Ladder", "Bea")
    assert (game(room)["people"], opponent(room)) == ([1], "sloth")
    finish(room)
    assert "You beat Sloth!" in room.text
    room.choose("Who climbs?", "Blue")
    assert (game(room)["people"], opponent(room)) == ([2], "sloth")
    room.close()
    room = new_room(record=True, game="ladder").switch_on()
    if room.stage.recorder.unfinished:
        room.choose("No, start afresh")
    join(room, 1)
    room.centre()
    assert opponent(room) == "snail"


def test_ending_a_bout_while_ahead_climbs_nothing(new_room):
    room = new_room(game="ladder").switch_on()
    join(room, 1)
    room.centre()
    Family(room).play(cards=14)
    end_early(room)
    said = room.speaker.said
    assert said[said.index("And the champion is…") + 1] == "Red"
    assert room.stage.family.beaten("") == 0


def test_from_the_top_of_the_ladder_one_can_start_again(new_room):
    room = new_room(game="ladder", **SHORT).switch_on()
    room.stage.family.climb("", 9)
    join(room, 1)
    room.centre()
    assert opponent(room) == "dragon"
    finish(room)
    room.choose("From the bottom")
    assert opponent(room) == "sloth"


def test_the_best_score_against_the_box_is_kept_and_shown_in_the_lobby(new_room):
    room = new_room(game="together").switch_on()
    join(room, 1)
    room.centre()
    Family(room).play(cards=20)
    end_early(room)
    best = room.stage.family.together_best
    assert best > 1 and "A new best score!" in room.text
    room.choose("Try again")
    Family(room).play(cards=3)
    end_early(room)
    assert "Can you beat your best?" in room.text
    room.choose("Another game")
    assert f"Best: {best}" in room.text


def test_no_seat_changes_hands_in_a_bout(new_room):
    room = new_room(game="ladder").switch_on(people=1)
    room.until("card")
    room.centre()
    room.choose("Players", "Red")
    assert "Head start" in room.text and "Leave the game" not in room.text
    room.choose("Back", "Sloth")
    assert room.picked == "Back" and "Take this seat" not in room.text
