"""Format 1 of the JSON in the database's columns.

These shapes repeat the game's own on purpose: those may be edited, and these are on people's disks. Never
change or reorder a field here. Add one at the end, with a default that is how games were played without it.
"""

import json
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from slapbox.game.turn import Act, Hesitated, Lift, Mimed, Move, Said, Shuffled, Slap, Stopped, Unjudged
from slappad.inputs import Control, Press, Release

T = TypeVar("T")


class Rules(Struct, omit_defaults=True):
    win: str
    taker_leads: bool
    word_resets: bool
    wrong_word_penalty: bool
    wrong_action_penalty: bool
    flinch_penalty: bool
    special_wins: bool
    two_seats: bool
    max_hand: int
    early_ms: int
    plain_ms: int
    match_ms: int
    special_ms: int
    hesitation_ms: int
    most_taken: int = 0
    act_it_out: bool = False
    flincher_leads: bool = True
    mashers_lose: bool = False
    miss_pauses: bool = True
    real_hands: bool = False
    action_allowance: int = 100
    mistakes_spoil: bool = True


class Deck(Struct):
    words: list[str]
    specials: list[str]
    word_copies: int
    special_copies: int


class Length(Struct):
    deals: int
    minutes: float
    limit_minutes: float


class Twist(Struct):
    name: str
    backwards: bool
    forbidden: int
    hot: int
    two_cards: bool
    snap: bool
    ahead: bool
    word_shown: bool
    word_spoken: bool
    blink_ms: int
    tempo_percent: int
    specials_percent: int
    beat_ms: int


class Setup(Struct, omit_defaults=True):
    deck: Deck
    rules: Rules
    seats: list[int]
    seed: int
    length: Length
    first: int | None
    kind: str = "book"
    teams: list[list[int]] = []
    rounds: list[Twist] = []
    lives: int = 0
    gentle_rounds: list[Twist] = []


class Action(Struct):
    shape: str
    controls: list[str]
    count: int
    within_ms: int | None
    hold_ms: int


class Card(Struct):
    id: str
    text: str
    picture: str
    colour: str
    sound: str | None


class Special(Card):
    prompt: str
    action: Action


class Edition(Struct, omit_defaults=True):
    name: str
    title: str
    language: str
    words: list[Card]
    specials: list[Special]
    word_copies: int
    special_copies: int
    rules: Rules
    theme: str = "classic"


class Player(Struct, omit_defaults=True):
    seat: int
    name: str
    bot: str | None
    handicap: int
    learns: bool
    actions: bool
    little: bool = False
    avatar: str = ""
    name_sound: str = ""


class Conditions(Struct, omit_defaults=True):
    """All but `plain_ns`, which has a column, as a rising tempo changes it at every turn."""

    watched: frozenset[int]
    slap_alone: frozenset[int]
    handicaps: dict[int, int]
    widest_resolution_ns: int
    forgiven: frozenset[int] = frozenset()
    allowances: dict[int, int] = {}
    race_ns: int | None = None
    not_leading: frozenset[int] = frozenset()


class Ruling(Struct):
    ending: str
    reason: str | None
    takers: list[int]
    winner: int | None


class _Slap(Struct, array_like=True, tag="slap"):
    at_ns: int
    seat: int
    resolution_ns: int


class _Act(Struct, array_like=True, tag="act"):
    at_ns: int
    seat: int
    special: str
    resolution_ns: int


class _Said(Struct, array_like=True, tag="said"):
    word: str | None


class _Hesitated(Struct, array_like=True, tag="hesitated"):
    pass


class _Lift(Struct, array_like=True, tag="lift"):
    at_ns: int
    seat: int


class _Mimed(Struct, array_like=True, tag="mimed"):
    seat: int


class _Unjudged(Struct, array_like=True, tag="unjudged"):
    pass


class _Shuffled(Struct, array_like=True, tag="shuffled"):
    pass


class _Stopped(Struct, array_like=True, tag="stopped"):
    pass


class _Press(Struct, array_like=True, tag="down"):
    at_ns: int
    seat: int
    control: Control
    resolution_ns: int


class _Release(Struct, array_like=True, tag="up"):
    at_ns: int
    seat: int
    control: Control


_Input = (
    _Slap | _Act | _Said | _Hesitated | _Lift | _Mimed | _Unjudged | _Shuffled | _Stopped | _Press | _Release
)
INPUTS: dict[type, type[Struct]] = {
    Slap: _Slap,
    Act: _Act,
    Said: _Said,
    Hesitated: _Hesitated,
    Lift: _Lift,
    Mimed: _Mimed,
    Unjudged: _Unjudged,
    Shuffled: _Shuffled,
    Stopped: _Stopped,
    Press: _Press,
    Release: _Release,
}
_LIVE_INPUTS = {shape: kind for kind, shape in INPUTS.items()}


def encode(value: object, shape: Any) -> str:
    """One of the game's values, as the JSON of its stored `shape`."""
    return _json(msgspec.convert(value, shape, from_attributes=True))


def decode(text: str, shape: Any, kind: type[T]) -> T:
    """The JSON of a stored `shape`, as the game's own `kind`. Raises ValueError or TypeError if it is not."""
    checked = msgspec.convert(json.loads(text), shape, str_keys=True)
    return msgspec.convert(checked, kind, from_attributes=True)


def encode_inputs(inputs: tuple[Move | Press | Release, ...]) -> str | None:
    shaped = [
        shape(*(getattr(item, name) for name in shape.__struct_fields__))
        for item in inputs
        for shape in [INPUTS[type(item)]]
    ]
    return _json(shaped) if shaped else None


def decode_inputs(text: str | None) -> tuple[Any, ...]:
    shaped = [] if text is None else msgspec.json.decode(text, type=list[_Input])
    return tuple(_LIVE_INPUTS[type(item)](**msgspec.structs.asdict(item)) for item in shaped)


def _json(value: object) -> str:
    # Unlike msgspec, the standard library can write a path that is not UTF-8.
    return json.dumps(msgspec.to_builtins(value, order="deterministic"), separators=(",", ":"))
