import pygame
import pytest
from msgspec.structs import replace

from slapbox.devices.screen.looks import Drawing, Picture
from slapbox.store.editions import load_edition
from slapbox.ui.views.action import ActionPanel
from slapbox.ui.views.table import banner
from slapbox.ui.views.table_parts import CAPTION_Y
from slappad.clock import MS

SPECIALS = [
    special for name in ("classic", "holiday", "classic-de") for special in load_edition(name).specials
]
GORILLA, GROUNDHOG = SPECIALS[:2]


def pictures(panel, ms=0):
    return [sprite.look.path for sprite in panel.at(ms * MS)[0] if isinstance(sprite.look, Picture)]


@pytest.mark.parametrize("special", SPECIALS, ids=lambda special: special.text)
def test_each_built_in_special_acts_out_two_poses(special):
    panel = ActionPanel(special, {}, still=False, pod=False)
    [first], [second] = pictures(panel), pictures(panel, panel.at(0)[1] // MS)
    assert first.endswith(f"{special.picture_path.stem}_1.svg")
    drawn = [
        pygame.image.tobytes(pygame.image.load_sized_svg(path, (80, 80)), "RGBA") for path in (first, second)
    ]
    assert drawn[0] != drawn[1]


@pytest.mark.parametrize("keys", [{}, {1: "Q Q"}])
@pytest.mark.parametrize("pod", [False, True])
def test_the_pod_is_shown_only_to_a_table_that_has_one(pod, keys):
    panel = ActionPanel(GORILLA, keys, still=False, pod=pod)
    assert any(isinstance(sprite.look, Drawing) for sprite in panel.at(0)[0]) == pod


@pytest.mark.parametrize("change", [{"picture": "/mine/llama.png"}, {"action": GROUNDHOG.action}])
def test_a_special_of_your_own_shows_its_picture_and_no_other_gesture(change):
    special = replace(GORILLA, **change)
    assert pictures(ActionPanel(special, {}, still=False, pod=False))[0] == str(special.picture_path)


def test_with_reduced_motion_nothing_changes():
    panel = ActionPanel(GORILLA, {}, still=True, pod=True)
    assert panel.at(0) == (panel.at(400 * MS)[0], None)


def test_all_that_it_shows_can_be_painted_ahead_and_it_says_when_it_changes():
    panel = ActionPanel(GORILLA, {1: "Q Q"}, still=False, pod=True)
    for at_ns in range(0, 4000 * MS, 70 * MS):
        sprites, left_ns = panel.at(at_ns)
        assert {sprite.look for sprite in sprites} <= set(panel.looks())
        assert panel.at(at_ns + left_ns - 1)[0] == sprites != panel.at(at_ns + left_ns)[0]


@pytest.mark.parametrize("pod", [False, True])
def test_three_rows_of_keys_end_above_the_caption(pod):
    panel = ActionPanel(
        load_edition("holiday").specials[0], dict.fromkeys((1, 2, 3), "A D"), still=True, pod=pod
    )
    rows = panel.at(0)[0][-3:]
    assert max(row.y + row.look.height / 2 for row in rows) < CAPTION_Y - banner("").height / 2
