"""The demonstration."""

from slapbox.ui.scenes.watching import demonstration
from slappad.testing import MockBox


def test_the_invitation_makes_way_for_a_verdict_and_comes_back(new_room):
    room = new_room()
    room.start(demonstration(room.stage))
    assert "Slap a pad to play!" in room.text
    room.until_text("takes the pile · ")
    assert "Slap a pad to play!" not in room.text
    room.until_text("Slap a pad to play!", 5000)


def test_on_a_keyboard_the_invitation_names_a_key(new_room):
    box = MockBox()
    box.panel.sources = ()  # That leaves no pins.
    room = new_room(box=box)
    assert "Press Space to play!" in room.start(demonstration(room.stage)).text
