"""The keys that stand in for a box. They go by position, so the names here are a US keyboard's."""

from collections.abc import Callable
from functools import cache

from slappad.gestures import Hold, Shape, Taps
from slappad.inputs import NO_SEAT, Control

Contact = tuple[int, Control]

# Keyboard-only keys, such as Esc, are coded as electrodes of the centre, which has no real ones.
UP, DOWN, ESCAPE = (NO_SEAT, Control.HEAD), (NO_SEAT, Control.CHEST), (NO_SEAT, Control.DECK)
CENTRE = (NO_SEAT, Control.CENTRE)

_POD = (Control.HEAD, Control.LEFT, Control.CHEST, Control.RIGHT, Control.DECK, Control.PAD)
_CLUSTERS = {1: ("W", "A", "S", "D", "E", "SPACE"), 2: "TFGHYB", 3: "IJKLOM"}

KEYS: dict[str, Contact] = {
    **{
        key: (seat, control)
        for seat, keys in _CLUSTERS.items()
        for key, control in zip(keys, _POD, strict=True)
    },
    **{str(seat): (seat, Control.PAD) for seat in range(1, 9)},
    "ENTER": CENTRE,
    "KPENTER": CENTRE,
    "ESC": ESCAPE,
    "UP": UP,
    "DOWN": DOWN,
    "LEFT": UP,
    "RIGHT": DOWN,
}
"""Each key's contact, by evdev's key names. The screen shows a contact's first key."""


@cache
def key_of(contact: Contact) -> str:
    return next((key for key, its in KEYS.items() if its == contact), "")


def action_keys(shape: Shape, label: Callable[[Control], str], hold: str) -> str:
    """What to type for an action and its slap. `hold` is a pattern such as "hold {key}"."""
    if isinstance(shape, Taps):
        action = " ".join(label(shape.controls[tap % len(shape.controls)]) for tap in range(shape.count))
    elif isinstance(shape, Hold):
        action = hold.format(key=label(shape.control))
    else:
        action = " + ".join(map(label, shape.controls))
    return f"{action} » {label(Control.PAD)}"
