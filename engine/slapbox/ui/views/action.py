"""A special's action: its animal acting it out, its prompt, the pod's touches, and the keys that do it."""

from collections.abc import Mapping, Sequence

from slapbox.devices.screen.looks import Drawing, Glow, Group, Look, Picture, Sprite, Text
from slapbox.store.editions import Special
from slapbox.store.editions.edition import BUILT_IN
from slapbox.ui import speech
from slapbox.ui.art.actions import action_frames
from slapbox.ui.views.theme import GOLD, WHITE, badge, prop
from slappad.clock import MS
from slappad.inputs import Control

_X = 1290
_WIDTH = 450
_ROW = 42
# Two poses last over a third of a second, so nothing flashes three times a second.
_POSE_MS = 320
_BOTH_SIDES = {Control.LEFT, Control.RIGHT}
_ACTED = {
    "gorilla": {Control.CHEST},
    "groundhog": _BOTH_SIDES,
    "narwhal": {Control.HEAD},
    "silent_night": {Control.CHEST},
    "drums": _BOTH_SIDES,
    "reindeer": {Control.HEAD},
}
"""The built-in pictures that have poses in `art/gestures`, and the controls that their gestures go with."""

_Loop = Sequence[tuple[Sequence[Sprite], int]]
"""Sprites, and how many milliseconds they are shown for."""


class ActionPanel:
    """`keys` tells each seat on the keyboard what to type. `pod` is whether any seat does it on a pod."""

    def __init__(self, special: Special, keys: Mapping[int, str], *, still: bool, pod: bool = True) -> None:
        lift = _ROW * max(len(keys) - 2, 0)  # The rows of keys end above the caption.
        prompt_y = 462 - lift
        if not pod:
            loops = [_poses(special, 340 - lift, _X, 240 - lift // 2)]
        elif keys:
            loops = [_poses(special, 215, _X - 118, 270 - lift), _pod(special, 225, _X + 112, 270 - lift)]
        else:
            loops, prompt_y = [_poses(special, 240, _X, 188), _pod(special, 225, _X, 514)], 354
        self._loops = [loop[:1] for loop in loops] if still else loops
        self._words = [Sprite(Text(speech.prompt_text(special), 46, GOLD, _WIDTH, 2), _X, prompt_y)]
        for row, (seat, text) in enumerate(keys.items()):
            line = Group(
                _WIDTH, _ROW, (Sprite(badge(seat, 40), -200), Sprite(Text(text, 32, WHITE, 390), -168, 0, -1))
            )
            self._words.append(Sprite(line, _X, 548 - lift + _ROW * row))

    def at(self, elapsed_ns: int) -> tuple[list[Sprite], int | None]:
        """The sprites, and how long until they change."""
        sprites: list[Sprite] = []
        changes_ns = []
        for loop in self._loops:
            left_ns = -(max(elapsed_ns, 0) % (sum(ms for _, ms in loop) * MS))
            for shown, ms in loop:
                left_ns += ms * MS
                if left_ns > 0:
                    sprites += shown
                    break
            if len(loop) > 1:
                changes_ns.append(left_ns)
        return [*sprites, *self._words], min(changes_ns, default=None)

    def looks(self) -> list[Look]:
        moving = (sprite for loop in self._loops for shown, _ in loop for sprite in shown)
        return list(dict.fromkeys(sprite.look for sprite in (*moving, *self._words)))


def _poses(special: Special, size: int, x: int, y: int) -> _Loop:
    """A built-in animal's own gesture. Any other picture dances between two waving hands."""
    name, light = special.picture.removeprefix(BUILT_IN), Sprite(Glow(size, size, "#ffffff70"), x, y)
    if _ACTED.get(name) == set(special.action.controls):
        return [([light, Sprite(prop(f"gestures/{name}_{pose}", size), x, y)], _POSE_MS) for pose in (1, 2)]
    picture, hand = Picture(str(special.picture_path), round(size * 0.66)), prop("hand", size // 3)

    def leaning(way: int) -> list[Sprite]:
        hands = (
            Sprite(hand, x + side * size * 0.38, y + side * way * size * 0.12, angle=side * 20 + way * 12)
            for side in (-1, 1)
        )
        return [light, Sprite(picture, x, y, angle=way * 8), *hands]

    return [(leaning(way), _POSE_MS) for way in (-1, 1)]


def _pod(special: Special, size: int, x: int, y: int) -> _Loop:
    return [([Sprite(Drawing(svg, size), x, y)], ms) for svg, ms in action_frames(special.action.as_shape())]
