"""Keys and gamepads that come through SDL."""

import pygame
import pytest

from living_room import Room, texts
from slapbox.devices.controls.controls import Controls
from slappad.clock import MS, FakeClock
from slappad.inputs import Control
from slappad.layout import standard_layout
from slappad.panel import Panel
from slappad.testing import MockBox


@pytest.fixture
def laptop():
    with Room() as room:
        yield Controls(Panel(FakeClock()), room.stage.display)


def presses(controls, *events, after_ms=2):
    controls.panel.clock.now_ns += after_ms * MS
    for kind, fields in events:
        pygame.event.post(pygame.event.Event(kind, fields))
    controls.pump()
    controls.panel.clock.now_ns += 1
    return controls.panel.poll()


def key(scancode):
    return pygame.KEYDOWN, {"scancode": scancode}


class Encoder:
    def __init__(self, index):
        self.get_instance_id, self.get_numbuttons = (lambda: 7), (lambda: 12)


def test_keys_polled_together_tie_and_a_slow_poll_widens_the_tie(laptop):
    one, two = presses(laptop, key(pygame.KSCAN_SPACE), key(pygame.KSCAN_B), after_ms=30)
    assert (one.seat, two.seat, one.at_ns, one.resolution_ns) == (1, 2, two.at_ns, 23 * MS)


def test_a_key_read_late_ties_with_no_slap_that_came_well_after_it_was_read(laptop):
    (press,) = presses(laptop, key(pygame.KSCAN_SPACE), after_ms=120)
    read_ns = laptop.panel.clock()
    assert press.at_ns - press.resolution_ns < read_ns - 120 * MS
    assert read_ns < press.at_ns + press.resolution_ns < read_ns + 10 * MS


def test_three_seats_have_keys_for_actions_and_all_have_a_pad(laptop):
    assert [len(laptop.of(seat)) for seat in range(1, 9)] == [6, 6, 6, 1, 1, 1, 1, 1]


def test_a_seat_on_a_real_pad_is_not_asked_for_the_keyboards_actions():
    with Room(box=MockBox(standard_layout(3, sensors=False))) as room:
        controls = room.stage.controls
        assert (controls.of(1), controls.key((1, Control.PAD))) == ({Control.PAD}, "")


def test_an_arcade_encoder_can_come_and_go(laptop, monkeypatch):
    monkeypatch.setattr(pygame.joystick, "Joystick", Encoder)
    plugged, button = (
        (pygame.JOYDEVICEADDED, {"device_index": 0}),
        (pygame.JOYBUTTONDOWN, {"instance_id": 7, "button": 4}),
    )
    assert [(each.seat, each.control) for each in presses(laptop, plugged, button)] == [(5, Control.PAD)]
    assert laptop.pads == set(range(1, 9))
    [release] = presses(laptop, (pygame.JOYDEVICEREMOVED, {"instance_id": 7}))
    assert (release.seat, laptop.pads) == (5, set())


def test_the_keys_are_shown_on_screen():
    box = MockBox()
    box.panel.sources = ()  # That leaves no pins.
    with Room(box=box).deal("gorilla cat", "cat", "cat") as room:
        room.until_text("S S » Space")
        assert {"Space", "Key B"} <= set(texts(room.loop.frame.sprites)) and "Key Space" not in room.text
