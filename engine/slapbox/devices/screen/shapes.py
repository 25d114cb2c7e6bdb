"""Turns looks into pieces of textures, and keeps them.

Most looks need no texture of their own. A box is its corners, stretched, and Latin text is its letters.
Both are white, and are tinted as they are drawn.
"""

from collections import OrderedDict
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from pygame import BLENDMODE_NONE, Color, FRect, Rect
from pygame._sdl2.video import Renderer, Texture

from slapbox.devices.screen import glyphs
from slapbox.devices.screen.fonts import is_rounded
from slapbox.devices.screen.looks import Box, Glow, Look, Text, Wallpaper
from slapbox.devices.screen.painter import Painter, glow
from slapbox.devices.screen.textures import Textures, size_in_bytes

_SPARE_BYTES = 8_000_000
"""Textures of looks that are neither pinned nor showing are kept up to this size."""
_LEAST_BYTES = 40_000
"""A smaller one counts as this much, or they would pile up in their thousands."""
_MOST_PAGES = 4
_MOST_KEPT = 1000
"""Of corners, and of looks in pieces that are not pinned."""
_SMALLEST_SHARE = 0.45
"""Letters that are scaled below this lose strokes."""
_WHITE = "#ffffff"

_colour = lru_cache(maxsize=256)(Color)
_Piece = tuple[Texture, Rect, FRect]


class Shape(NamedTuple):
    """A look's pieces, in columns so that they are moved and drawn with no loop in Python."""

    width: int
    height: int
    textures: Sequence[Texture]
    areas: Sequence[Rect]
    """Where each piece is in its texture."""
    places: Sequence[FRect]
    """Where each goes, from the look's top left corner."""
    used: Collection[Texture]
    colour: Color
    joined: bool = False
    """The pieces meet edge to edge."""


class Shapes:
    def __init__(self, renderer: Renderer, painter: Painter) -> None:
        self.textures = Textures(renderer)
        self.pinned: frozenset[Look] = frozenset()
        self._painter = painter
        self._pinned_sizes: set[int] = set()
        self._most_pages = 0
        self._pieced: OrderedDict[Look, Shape] = OrderedDict()
        self._whole: dict[Look, Shape] = {}
        self._glyphs: dict[int, dict[str, _Piece]] = {}
        self._corners: dict[object, tuple[Texture, Rect]] = {}

    @property
    def held_bytes(self) -> int:
        held = {*self.textures.pages, *(texture for texture, _ in self._corners.values())}
        held.update(glyph[0] for size in self._glyphs.values() for glyph in size.values())
        held.update(shape.textures[0] for shape in self._whole.values())
        return sum(map(size_in_bytes, held))

    def pin(self, looks: Iterable[Look]) -> None:
        self.pinned = frozenset(looks)
        self._pinned_sizes = {look.size for look in self.pinned if isinstance(look, Text)}

    def of(self, look: Look, tilted: bool = False) -> Shape:
        """Pieces that meet would show seams at a slant, so a `tilted` box is painted whole."""
        if isinstance(look, Box):
            return self.whole(look) if tilted else self._pieced.get(look) or self._keep(look, self._box(look))
        if shape := self._pieced.get(look) or self._whole.get(look):
            return shape
        if isinstance(look, Glow):
            return self._keep(look, self._glow(look))
        if isinstance(look, Text) and (shape := self._text(look)):
            return self._keep(look, shape)
        return self.whole(look)

    def whole(self, look: Look) -> Shape:
        if look not in self._whole:
            surface = self._painter.surface(look)
            if isinstance(look, Wallpaper):
                piece = (*self.textures.own(surface, margin=False), surface.get_frect())
                piece[0].blend_mode = BLENDMODE_NONE  # There is nothing under it.
            else:
                piece = (*self.textures.own(surface), surface.get_frect().inflate(2, 2))
            self._whole[look] = _shape(*surface.size, [piece], _WHITE)
        return self._whole[look]

    def has(self, look: Look) -> bool:
        return look in self._whole or look in self._pieced

    def tidy(self, showing: Iterable[Texture]) -> bool:
        """Drop the oldest spare textures, as far as the limits need. True if the shared pages went too."""
        shown = set(showing)
        spare = {
            look: max(size_in_bytes(shape.textures[0]), _LEAST_BYTES)
            for look, shape in self._whole.items()
            if look not in self.pinned and shape.textures[0] not in shown
        }
        over = sum(spare.values()) - _SPARE_BYTES
        for look, size in spare.items():
            if over <= 0:
                break
            del self._whole[look]
            over -= size
        # What is in use may itself fill more pages, and must not be thrown out again and again.
        self._most_pages = self._most_pages or max(_MOST_PAGES, len(self.textures.pages) + 1)
        if len(self.textures.pages) <= self._most_pages and len(self._corners) < _MOST_KEPT:
            return False
        self._forget_pieces()
        self._most_pages = 0
        return True

    def close(self) -> None:
        self._forget_pieces()
        self._whole.clear()

    def _forget_pieces(self) -> None:
        self._pieced, self._glyphs, self._corners = OrderedDict(), {}, {}
        self.textures.forget_pages()

    def _keep(self, look: Look, shape: Shape) -> Shape:
        while len(self._pieced) > _MOST_KEPT + len(self.pinned):
            oldest, its_shape = self._pieced.popitem(last=False)
            if oldest in self.pinned:
                self._pieced[oldest] = its_shape
        self._pieced[look] = shape
        return shape

    def _text(self, text: Text) -> Shape | None:
        painter = self._painter
        layout = glyphs.lay_out(text.text, painter.px(text.size), painter.px(text.width), text.lines)
        size_px, colour = painter.px(text.size), painter.colour(text.colour)
        if text in self.pinned:
            self._letters("".join(filter(is_rounded, text.text.replace(" ", ""))), size_px)
        if layout is None:
            return None
        share = layout.size_px / size_px
        # A text that is shrunk to fit must not need new letters in a slap window, so pinned ones are scaled.
        scaled = _SMALLEST_SHARE <= share < 1 and text.size in self._pinned_sizes
        textures, areas, places = _columns(
            self._letters(layout.letters, size_px if scaled else layout.size_px)
        )
        if scaled:
            places = [FRect(x * share, y * share, w * share, h * share) for x, y, w, h in places]
        places = list(map(FRect.move, places, layout.lefts, layout.tops))
        return Shape(layout.width, layout.height, textures, areas, places, set(textures), _colour(colour))

    def _letters(self, letters: str, size_px: int) -> Iterable[_Piece]:
        known = self._glyphs.setdefault(size_px, {})
        for letter in set(letters).difference(known):
            surface, left, top = glyphs.glyph(letter, size_px)
            texture, area = self.textures.shared(surface)
            known[letter] = texture, area, FRect(left - 1, top - 1, surface.width + 2, surface.height + 2)
        return map(known.__getitem__, letters)

    def _box(self, box: Box) -> Shape:
        painter = self._painter
        width, height = painter.px(box.width), painter.px(box.height)
        radius = min(round(box.radius * painter.scale), width // 2, height // 2)
        # A corner, and a pixel more so that stretching the middle blends in nothing but the middle.
        corner = max(radius, painter.px(box.border)) + 1
        small = (min(width, 2 * corner + 2), min(height, 2 * corner + 2))
        fill = painter.colour(box.colour)
        colour, tint = (fill, _WHITE) if box.border else (_WHITE, fill)
        key = (small, radius, box.border, colour, box.border_colour)
        if key not in self._corners:
            self._corners[key] = self.textures.shared(painter.box(box, small, colour))
        texture, (x, y, _, _) = self._corners[key]
        pieces = [
            (texture, Rect(x + from_x, y + from_y, from_width, from_height), FRect(left, top, across, down))
            for from_y, from_height, top, down in _slices(height, small[1], corner)
            for from_x, from_width, left, across in _slices(width, small[0], corner)
        ]
        return _shape(width, height, pieces, tint, joined=True)

    def _glow(self, look: Glow) -> Shape:
        if Glow not in self._corners:
            self._corners[Glow] = self.textures.shared(glow())
        texture, area = self._corners[Glow]
        size = (self._painter.px(look.width), self._painter.px(look.height))
        return _shape(*size, [(texture, area.inflate(-2, -2), FRect((0, 0), size))], look.colour)


def _columns(pieces: Iterable[_Piece]) -> tuple[Sequence[Any], ...]:
    return tuple(zip(*pieces, strict=True)) or ((), (), ())


def _shape(width: int, height: int, pieces: Iterable[_Piece], colour: str, *, joined: bool = False) -> Shape:
    textures, areas, places = _columns(pieces)
    return Shape(width, height, textures, areas, places, set(textures), _colour(colour), joined)


def _slices(length: int, small: int, corner: int) -> list[tuple[int, int, int, int]]:
    """Along one side of a box: where each piece starts in the small box and its length, then in the large."""
    if length == small:
        return [(0, small + 2, -1, small + 2)]
    return [
        (0, corner + 1, -1, corner + 1),
        (corner + 1, 2, corner, length - 2 * corner),
        (corner + 3, corner + 1, length - corner, corner + 1),
    ]
