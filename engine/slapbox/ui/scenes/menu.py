"""Menus for a table with no keyboard: any pad moves on, the centre chooses, and each choice is said."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from functools import partial
from typing import TypeVar

from msgspec import Struct

from slapbox.devices.controls.keymap import DOWN, ESCAPE, UP
from slapbox.devices.screen.looks import Sprite
from slapbox.devices.sound import Effect, Phrase
from slapbox.ui import speech
from slapbox.ui.language import _
from slapbox.ui.scenes.narrator import Narrator
from slapbox.ui.stage import Frame, Scene, Stage
from slapbox.ui.views import menu as view
from slapbox.ui.views.icons import icon
from slapbox.ui.views.menu import Pictured
from slapbox.ui.views.prompts import prompts
from slapbox.ui.views.theme import prop
from slappad.clock import MS
from slappad.inputs import NO_SEAT

T = TypeVar("T")

DEAF_NS = 400 * MS
"""Slaps meant for the screen before do not move a new menu."""
_REPEAT_AFTER_NS = 500 * MS
_REPEAT_NS = 200 * MS
CENTRE_LAMP = frozenset([NO_SEAT])


class Exit(Enum):
    BACK = auto()
    PLAY = auto()
    LEARN = auto()
    GIVE_UP = auto()
    OTHER_GAME = auto()


class Item(Struct, frozen=True):
    """`does` is how the menu ends; or a function, which may return a scene to run, which may end the menu."""

    label: str
    does: Exit | Callable[[], Scene[Exit | None] | None]
    value: str = ""
    note: str = ""
    picture: Pictured | None = None
    says: tuple[Phrase, ...] = ()
    """In place of the label and the value."""

    @property
    def phrases(self) -> tuple[Phrase, ...]:
        return self.says or tuple(speech.spoken(text) for text in (self.label, self.value) if text)


def drawn(name: str) -> Pictured:
    return partial(icon, name)


def painted(name: str) -> Pictured:
    return partial(prop, name)


def back(note: str = "") -> Item:
    return Item(_("Back"), Exit.BACK, note=note, picture=drawn("back"))


def cycle(
    label: str,
    now: T,
    choices: Mapping[T, str],
    choose: Callable[[T], None],
    note: str = "",
    other: str = "",
    picture: Pictured | None = None,
) -> Item:
    """An item that steps through `choices`. `other` names a value from the settings file that is not one."""
    order = list(choices)
    following = order[(order.index(now) + 1) % len(order)] if now in order else order[0]
    return Item(label, lambda: choose(following), choices.get(now, other or str(now)), note, picture)


def switch(
    label: str, on: bool, choose: Callable[[bool], None], note: str = "", picture: Pictured | None = None
) -> Item:
    choices = {True: _("On"), False: _("Off")}
    return cycle(label, on, choices, choose, note, picture=picture or drawn("yes" if on else "no"))


def menu(stage: Stage, title: Callable[[], str], items: Callable[[], Sequence[Item]]) -> Scene[Exit]:
    """A list. `title` and `items` are asked again after every choice."""

    def draw(listed: Sequence[Item], at: int) -> list[Sprite]:
        return [*view.mascots(stage.edition), *view.menu(title(), listed, at, listed[at].note)]

    return choose_among(stage, items, draw, [speech.spoken(title())])


def confirm(stage: Stage, question: str, no: str, yes: Item) -> Scene[Exit]:
    items = [Item(no, Exit.BACK, picture=drawn("back")), yes]
    return menu(stage, lambda: question, lambda: items)


def choose_among(
    stage: Stage,
    items: Callable[[], Sequence[Item]],
    draw: Callable[[Sequence[Item], int], list[Sprite]],
    opening: Sequence[Phrase] = (),
    first: int = 0,
) -> Scene[Exit]:
    """Runs the items that are chosen, until one ends it. `opening` is said before the `first`."""
    index: int | None = first
    while True:
        listed = items()
        spoken = [item.phrases for item in listed]
        at = min(index or 0, len(listed) - 1)
        index = yield from pick(stage, len(listed), at, partial(draw, listed), spoken, opening)
        if index is None:
            return Exit.BACK
        opening, does = (), listed[index].does
        if isinstance(does, Exit):
            return does
        scene = does()
        ending = (yield from scene) if scene else None
        if ending not in (None, Exit.BACK):
            assert ending is not None
            return ending


def pick(
    stage: Stage,
    count: int,
    index: int,
    draw: Callable[[int], list[Sprite]],
    spoken: Sequence[Sequence[Phrase]] = (),
    opening: Sequence[Phrase] = (),
) -> Scene[int | None]:
    """One of `count` things, or None for Escape. A pad that is held keeps moving on.

    `spoken` is what to say of each.
    """
    state, opened_ns, moved_ns = stage.input, stage.now_ns, stage.now_ns
    hints = prompts(pad=_("Slap for the next"), centre=_("Choose"), centre_key=stage.centre_key)
    narrator = Narrator(stage)

    def announce(*before: Phrase) -> None:
        if spoken:
            narrator.say(*before, *spoken[index])
            stage.prepare(spoken[(index + 1) % count])

    announce(*opening)
    while True:
        held = [at_ns for at_ns in state.held_pads.values() if at_ns >= opened_ns]
        repeat_ns = max(max(held) + _REPEAT_AFTER_NS, moved_ns + _REPEAT_NS) if held else None
        until_ns = min(filter(None, [repeat_ns, narrator.tick()]), default=None)
        yield Frame([*draw(index), *hints], until_ns, CENTRE_LAMP)
        if state.centre_or_escape and stage.now_ns < narrator.done_ns:
            stage.speaker.hush()
        if state.pressed(ESCAPE):
            return None
        if state.centre:
            stage.sound(Effect.CHOOSE)
            return index
        slapped = any(slap.at_ns >= opened_ns + DEAF_NS for slap in state.slaps)
        repeated = repeat_ns is not None and stage.now_ns >= repeat_ns and bool(state.held_pads)
        if step := (slapped or repeated or state.pressed(DOWN)) - state.pressed(UP):
            index, moved_ns = (index + step) % count, stage.now_ns
            stage.sound(Effect.MOVE)
            announce()


def until_centre(stage: Stage, sprites: Sequence[Sprite], label: str) -> Scene[None]:
    """A screen that only has to be read."""
    shown = [*sprites, *prompts(centre=label, centre_key=stage.centre_key)]
    while True:
        yield Frame(shown, None, CENTRE_LAMP)
        if stage.input.centre_or_escape:
            stage.sound(Effect.CHOOSE)
            return
