"""Choosing the teams with the pads."""


def at_the_teams(new_room):
    room = new_room().switch_on()
    for seat in (1, 2, 3):
        room.press(seat)
    room.centre()
    room.choose("Teams")
    return room


def test_the_teams_are_shown_and_the_game_begins_by_itself(new_room):
    room = at_the_teams(new_room)
    assert "Red and Blue · Green and Yellow" in room.text
    room.until("card", 20_000)
    assert room.stage.core.game.setup.teams == ((1, 2), (3, 4))


def test_a_slap_puts_the_child_with_a_parent(new_room):
    room = at_the_teams(new_room)
    room.wait(500)
    room.press(3)
    assert "Red and Green · Blue and Yellow" in room.text
    room.centre()
    room.until("card", 5000)
    assert room.stage.core.game.setup.teams == ((1, 3), (2, 4))
