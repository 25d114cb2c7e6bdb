"""What a screen is made of: looks, placed as sprites on a canvas of 1600 by 900 units.

A look is a value, so it is painted once and then found by equality. A colour is "#rrggbb" or "#rrggbbaa".
"""

from msgspec import Struct

WIDTH = 1600
HEIGHT = 900
MIDDLE = WIDTH // 2

# Televisions crop the outer 5%.
LEFT, RIGHT = 80, 1520


class Text(Struct, frozen=True, cache_hash=True):
    """Wrapped to `lines` at most, and shrunk until it fits `width`."""

    text: str
    size: int
    colour: str = "#ffffff"
    width: int = RIGHT - LEFT
    lines: int = 1


class Box(Struct, frozen=True, cache_hash=True):
    width: int
    height: int
    colour: str
    radius: int = 0
    border: int = 0
    border_colour: str = "#ffffff"


class Picture(Struct, frozen=True, cache_hash=True):
    """An SVG or PNG file, fitted into a square."""

    path: str
    size: int


class Drawing(Struct, frozen=True, cache_hash=True):
    """SVG text, fitted into a square."""

    svg: str
    size: int


class Glow(Struct, frozen=True, cache_hash=True):
    """An ellipse that fades from `colour` in its middle to nothing at its rim."""

    width: int
    height: int
    colour: str


class Group(Struct, frozen=True, cache_hash=True):
    """Sprites that move as one, placed from its middle. They should lie within its size."""

    width: int
    height: int
    sprites: tuple["Sprite", ...]


class Wallpaper(Struct, frozen=True, cache_hash=True):
    """An opaque strip, one `tile` wide, whose colour changes from top to bottom."""

    height: float
    top: str
    bottom: str
    tile: "Look | None"


Look = Text | Box | Picture | Drawing | Glow | Group | Wallpaper


class Sprite(Struct, frozen=True, cache_hash=True):
    """`x` is the look's middle; with `side` -1 it is its left edge, and with 1 its right.

    It is turned and scaled about the point `x`, `y`.
    """

    look: Look
    x: float = 0
    y: float = 0
    side: int = 0
    angle: float = 0
    """Degrees clockwise."""
    scale: float = 1
    alpha: float = 1
    tag: int | str | None = None
    """What it is, for a view that rearranges sprites. It does not change how it is drawn."""


class Backdrop(Struct, frozen=True):
    """What lies under every frame. Its colours and its repeated `tile` cover a screen of any shape."""

    colour: str
    low_colour: str = ""
    """What `colour` fades to at the bottom."""
    tile: Look | None = None
    sprites: tuple[Sprite, ...] = ()
    recolour: tuple[tuple[str, str], ...] = ()
    """Pairs of colours. Every box and text of the first is drawn in the second."""
    edging: tuple[Sprite, ...] = ()
    """These keep their distance from the top or the bottom, on a screen that is taller than 16:9."""
    bands: tuple[tuple[Picture | Drawing, float], ...] = ()
    """Each is repeated from side to side at this y, and kept there as the `edging` is."""
