"""What the TV and the phones' server have to tell each other. Scenes and `app/control.py` both change it."""

from collections import Counter
from enum import StrEnum

from msgspec import Struct, field

from slapbox.devices.hotspot import Network
from slapbox.store.editions import Card
from slappad.inputs import Control
from slappad.problem import Problem


class Invitation(Struct, frozen=True):
    """How a phone gets in: by `url`, which holds the key, or by typing `code` at `address`."""

    url: str
    address: str
    code: str


class Ask(StrEnum):
    """What a phone may do only once someone at the box has pressed the centre button."""

    RESTORE = "restore"
    DELETE_EDITION = "delete_edition"
    FORGET_PLAYER = "forget_player"
    KEEP_WIRING = "keep_wiring"


class Question(Struct):
    ask: Ask
    name: str
    until_ns: int
    answer: bool | None = None


class PhoneState(Struct):
    offered: bool = False
    """This program can start a server."""
    wanted: bool = False
    """Someone at the box has asked for one."""
    invitation: Invitation | None = None
    network: Network | None = None
    """The box's own Wi-Fi, which a phone must join first."""
    problem: Problem | None = None
    """Why the server is not running."""
    offline: bool = False
    """That problem is that the box is on no network."""
    phones: int = 0
    """How many have the page open."""
    inviting: bool = False
    """The QR code is to be shown without going through the menu."""
    question: Question | None = None
    testing_until_ns: int = 0
    """A phone is testing the pads, so they work no menu."""
    presses: Counter[tuple[int, Control]] = field(default_factory=Counter)
    """In that test, by seat and control."""
    card: tuple[Card, str] | None = None
    """A card to show and say, and its language."""
