"""A verdict's words, for outcomes that mocked pins do not give."""

import pytest
from msgspec.structs import replace

from slapbox.game.twists import Twist
from slapbox.ui.scenes.table_verdict import Verdict
from slappad.clock import MS


@pytest.fixture
def room(new_room):
    return new_room()


def judged_after(room, card, *slaps_ms):
    room.deal(f"{card} goat goat", "cat goat goat", "pizza goat goat").until("card")
    room.slaps(*slaps_ms)
    room.until("verdict")
    return room.table.screen.last_verdict.judged


def verdict(room, judged, stars):
    return Verdict(judged, room.table.screen.view, dict.fromkeys((1, 2, 3), stars), False, "", 0)


@pytest.mark.parametrize(
    ("resolution_ms", "shown"), [(2, "2"), (2.1, "3"), (0.125, "0.2"), (0.0004, "0.001")]
)
def test_a_tie_never_claims_to_be_closer_than_the_pads_could_tell(room, resolution_ms, shown):
    judged = judged_after(room, "taco", 300, 400, 400)
    marks = tuple(replace(mark, resolution_ns=round(resolution_ms * MS)) for mark in judged.outcome.marks)
    judged = replace(judged, outcome=replace(judged.outcome, marks=marks))
    assert verdict(room, judged, 0).reason == f"A tie for last: closer than {shown} ms"


@pytest.mark.parametrize(("stars", "title"), [(0, "No star for Blue"), (1, "A star off for Blue")])
def test_a_flinch_in_a_round_takes_a_star_only_from_a_seat_that_has_one(room, stars, title):
    judged = judged_after(room, "goat", None, 400)
    judged = replace(judged, before=replace(judged.before, twist=Twist()))
    assert verdict(room, judged, stars).title == title
