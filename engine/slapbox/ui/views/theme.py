"""The colours, props and small pieces that every screen shares."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from slapbox.devices.screen.looks import MIDDLE, Box, Drawing, Group, Picture, Sprite, Text
from slapbox.ui.language import _

INK = "#2b2140"
WHITE = "#ffffff"
CREAM = "#fff8e7"
GOLD = "#ffd23f"
MIST = "#c3b9f2"
PANEL = "#3a2d78"
DEEP = "#191238"
GOOD = "#6be585"
ALARM = "#ff8f85"

SEAT_COLOURS = ("#ff5a52", "#3fa9ff", "#4cd263", "#ffd23f", "#b98aff", "#ff9433", "#ff8fc7", "#f2f0fa")
_SEAT_SHAPES = (
    "M50 7A43 43 0 1 1 49.9 7Z",
    "M11 11H89V89H11Z",
    "M50 4L96 88H4Z",
    "M50 3L66 31L97 38L76 62L79 94L50 81L21 94L24 62L3 38L34 31Z",
    "M50 3L97 50L50 97L3 50Z",
    "M27 10H73L96 50L73 90H27L4 50Z",
    "M50 94C20 72 4 54 4 33C4 8 38 0 50 22C62 0 96 8 96 33C96 54 80 72 50 94Z",
    "M30 5H70V30H95V70H70V95H30V70H5V30H30Z",
)
_NUMBER_DROP = (0, 0, 0.11, 0.04, 0, 0, -0.02, 0)
_HEADLINE_SIZE = 84
ART = Path(__file__).parent.parent / "art"


def seat_colour(seat: int) -> str:
    return SEAT_COLOURS[seat - 1]


def colour_name(seat: int) -> str:
    names = (_("Red"), _("Blue"), _("Green"), _("Yellow"), _("Purple"), _("Orange"), _("Pink"), _("White"))
    return names[seat - 1]


def outline(path: str, fill: str, size: int, stroke: str = INK) -> Drawing:
    """A path on a 100 by 100 grid."""
    return Drawing(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100"><path d="{path}" fill="{fill}" '
        f'stroke="{stroke}" stroke-width="5" stroke-linejoin="round" stroke-linecap="round"/></svg>',
        size,
    )


@cache
def seat_shape(seat: int, size: int, colour: str = "") -> Drawing:
    return outline(_SEAT_SHAPES[seat - 1], colour or seat_colour(seat), size)


@cache
def badge(seat: int, size: int, colour: str = "") -> Group:
    """A seat's colour, number and shape."""
    number = Sprite(Text(str(seat), round(size * 0.52), INK), 0, size * _NUMBER_DROP[seat - 1])
    return Group(size, size, (Sprite(seat_shape(seat, size, colour)), number))


@cache
def prop(name: str, size: int) -> Picture:
    return Picture(str(ART / f"{name}.svg"), size)


@cache
def tick_mark(size: int) -> Drawing:
    return outline("M8 55L24 39L40 55L77 14L94 30L41 88Z", GOOD, size)


def pill(text: str, size: int, width: int, colour: str = GOLD, ink: str = INK) -> Group:
    height = round(size * 1.5)
    return Group(
        width,
        height,
        (Sprite(Box(width, height, colour, height // 2)), Sprite(Text(text, size, ink, width - size))),
    )


def headline(text: str, y: int = 105, colour: str = GOLD) -> Sprite:
    return Sprite(Text(text, _HEADLINE_SIZE, colour), MIDDLE, y)


def seats_title(text: str, seats: Sequence[int]) -> Text:
    """A headline about some seats, in the seat's own colour if there is just one."""
    return Text(text, _HEADLINE_SIZE, GOLD if seats[1:] else seat_colour(seats[0]))


def ease(share: float) -> float:
    share = min(max(share, 0), 1)
    return share * share * (3 - 2 * share)
