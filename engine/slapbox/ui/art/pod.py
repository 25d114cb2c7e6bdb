"""Draws a seat's pod as its player sees it, and the hands on it, as pieces of a 400 by 400 SVG."""

import math
from collections.abc import Collection

from msgspec import Struct

from slappad.inputs import Control

INK = "#2b2140"
LIT = "#ffd23f"
GLOW = "#ff9433"
WHITE = "#ffffff"
_UNLIT = "#8d84bd"

_GLOVE = (
    "M128 316C104 294 76 256 48 222C24 190 64 164 90 192L120 224L100 92C94 50 148 42 156 84L170 166L174 48"
    "C176 6 232 8 230 50L228 166L256 72C268 34 320 50 308 90L280 186L320 136C344 106 384 136 362 168"
    "C340 200 316 232 304 262C296 286 284 304 270 316Z"
)
_CUFF = "M122 314H276Q294 344 280 380H118Q104 344 122 314Z"


class _Place(Struct, frozen=True):
    """A control's outline and middle, and the hand that reaches it while leaving part of it in view."""

    outline: str
    x: int
    y: int
    hand_x: int
    hand_y: int
    hand_degrees: int
    left_hand: bool = False


_PLACES = {
    Control.HEAD: _Place("M58 128H116L110 188H42Z", 81, 158, 78, 222, 6, left_hand=True),
    Control.DECK: _Place("M342 128H284L290 188H358Z", 319, 158, 322, 222, -6),
    Control.LEFT: _Place("M38 284H134L128 346H22Z", 80, 315, 104, 336, -24, left_hand=True),
    Control.RIGHT: _Place("M362 284H266L272 346H378Z", 320, 315, 296, 336, 24),
    Control.CHEST: _Place("M140 210H260V262H140Z", 200, 236, 272, 244, -80),
    Control.PAD: _Place("", 200, 150, 210, 190, -12),
}
_PAD_RISE = 84
"""From where `pad` draws it to its place on the lid."""


def picture(*pieces: str) -> str:
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="400" height="400" viewBox="0 0 400 400">'
        f'<g stroke="{INK}" stroke-width="7" stroke-linecap="round" stroke-linejoin="round">'
        f"{''.join(pieces)}</g></svg>"
    )


def pod(lit: Collection[Control], struck: Collection[Control] = ()) -> str:
    """The pod with its `lit` controls bright, and a burst behind each one that is `struck`."""
    lid = '<path d="M54 104H346L374 200H26Z" fill="#6357b8"/>'
    wall = '<path d="M26 200H374V272H26Z" fill="#453a8c"/>'
    apron = '<path d="M26 272H374L394 346Q396 360 380 360H20Q4 360 6 346Z" fill="#6357b8"/>'
    back_to_front = (Control.HEAD, Control.DECK, Control.LEFT, Control.RIGHT, Control.PAD, Control.CHEST)
    pieces = []
    for control in sorted(back_to_front, key=lambda control: control in struck):
        if control in struck:
            pieces.append(_burst(control))
        if control is Control.PAD:
            pieces.append(f'<g transform="translate(0 -{_PAD_RISE})">{pad(bright=control in lit)}</g>')
        else:
            paint = f'fill="{LIT}"' if control in lit else f'fill="{_UNLIT}" stroke-width="5"'
            pieces.append(f'<path d="{_PLACES[control].outline}" {paint}/>')
    return lid + wall + apron + "".join(pieces)


def pad(*, bright: bool) -> str:
    top, side = ("#ff4b42", "#b81f33") if bright else ("#c4506a", "#8f3858")
    return (
        f'<path d="M140 222V240C140 288 260 288 260 240V222Z" fill="{side}"/>'
        f'<ellipse cx="200" cy="222" rx="60" ry="35" fill="{top}"/>'
        '<path d="M160 216Q168 202 190 199" fill="none" stroke="#ffc0b5"/>'
    )


def hand_at(control: Control, *, raised: bool = False) -> str:
    """A hand on a control, or drawn back from it and nearer the eye."""
    place = _PLACES[control]
    x, y, scale = float(place.hand_x), float(place.hand_y), 0.36
    if raised:
        turn = math.radians(place.hand_degrees)
        x, y, scale = x - 56 * math.sin(turn), y + 26 * math.cos(turn), 0.37
    return hand(x, y, scale, place.hand_degrees, left=place.left_hand)


def hand(x: float, y: float, scale: float, degrees: int = 0, *, left: bool = False) -> str:
    across = -scale if left else scale
    return (
        f'<g transform="translate({x:.0f} {y:.0f}) rotate({degrees}) scale({across} {scale})'
        ' translate(-200 -200)" stroke-width="18">'
        f'<path d="{_GLOVE}" fill="{WHITE}"/><path d="{_CUFF}" fill="#5fe0d0"/>'
        '<path d="M170 222l6 46M206 216v52M244 224l-8 44" fill="none" stroke="#b9b5dc" stroke-width="11"/>'
        "</g>"
    )


def _burst(control: Control) -> str:
    place = _PLACES[control]
    reach = {Control.PAD: 104, Control.CHEST: 100, Control.DECK: 60}.get(control, 78)
    tall = min(reach, 78, 396 - place.y, place.y - 88)
    points = []
    for step in range(24):
        share, turn = (0.76 if step % 2 else 1.0), math.tau * step / 24
        x, y = place.x + reach * share * math.cos(turn), place.y + tall * share * math.sin(turn)
        points.append(f"{x:.0f},{y:.0f}")
    return f'<polygon points="{" ".join(points)}" fill="{GLOW}" stroke="none"/>'
