"""Composes a frame from textures, with SDL's renderer."""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import Any

import pygame
from msgspec.structs import replace
from pygame._sdl2.video import Renderer, Texture

from slapbox.devices.screen.looks import (
    HEIGHT,
    WIDTH,
    Backdrop,
    Drawing,
    Group,
    Look,
    Picture,
    Sprite,
    Text,
    Wallpaper,
)
from slapbox.devices.screen.painter import Painter
from slapbox.devices.screen.shapes import Shape, Shapes

LARGEST = (1920, 1080)
"""Nothing is painted for a larger screen than this. The TV or the graphics chip scales it up."""

_Run = tuple[Shape, int, tuple[Sequence[Any], ...]]
"""A shape, its alpha, and the columns of the last arguments to `Texture.draw`, from the places on."""
_MOST_PLACED = 1000
"""Sprites whose places are remembered, since a table shows the same ones again and again."""
_Where = tuple[float, float, float, float, float, float]
_RIGHT_ANGLES: dict[float, tuple[float, float]] = {0: (1, 0), 90: (0, 1), 180: (-1, 0), 270: (0, -1)}


class Canvas:
    def __init__(self, renderer: Renderer, size: tuple[int, int], zoom: float = 1) -> None:
        self.size, self.zoom = size, zoom
        fitted = min(size[0] / WIDTH, size[1] / HEIGHT)
        painted = min(fitted, LARGEST[0] / WIDTH)
        self.painter = Painter(painted * zoom)
        self.shapes = Shapes(renderer, self.painter)
        self.unpainted: list[Look] = []
        """Pinned looks that `paint_ahead` has yet to paint."""
        self.renderer = renderer
        stretch = fitted / painted
        renderer.scale = (stretch, stretch)
        self._area = (math.ceil(size[0] / stretch), math.ceil(size[1] / stretch))
        self._origin = (
            (self._area[0] - WIDTH * self.painter.scale) / 2,
            (self._area[1] - HEIGHT * self.painter.scale) / 2,
        )
        self._pinned: tuple[Look, ...] = ()
        self._backdrop: Backdrop | None = None
        self._under: list[_Run] = []
        self._sprites: list[Sprite] | None = None
        self._frame: list[list[_Run]] = []
        self._placed: dict[_Where | None, dict[Sprite, list[_Run]]] = {}
        """By where their group is, or None for those in no group."""
        self._placings = 0
        self._changed = False

    def pin(self, looks: Iterable[Look]) -> None:
        self._pinned = tuple(dict.fromkeys(looks))
        self.shapes.pin(self._pinned)
        self.unpainted = [look for look in reversed(self._pinned) if not self.shapes.has(look)]
        self._changed = True

    def paint_ahead(self) -> None:
        """Paint one pinned look."""
        self.shapes.of(self.unpainted.pop())

    def arrange(self, sprites: Sequence[Sprite], backdrop: Backdrop) -> bool:
        """Get a frame ready to draw, later sprites on top. False if it is the same as the last."""
        sprites, shapes = list(sprites), self.shapes
        if sprites == self._sprites and backdrop == self._backdrop:
            return False
        uploaded = shapes.textures.uploaded_bytes
        if backdrop != self._backdrop:
            if dict(backdrop.recolour) != self.painter.recolour:
                self.painter.recolour = dict(backdrop.recolour)
                self.close()
                self.pin(self._pinned)
            self._backdrop, self._under = backdrop, self._lay(backdrop)
        known = self._placed.setdefault(None, {}).get
        self._sprites = sprites
        self._frame = [known(sprite) or self._place_sprite(sprite) for sprite in sprites]
        self._changed |= shapes.textures.uploaded_bytes != uploaded
        return True

    def draw(self) -> None:
        """Give the renderer the frame that was last arranged."""
        self.renderer.draw_color = self._backdrop.colour if self._backdrop else "black"
        self.renderer.clear()
        each: deque[None] = deque(maxlen=0)
        for runs in (self._under, *self._frame):
            for shape, alpha, columns in runs:
                for texture in shape.used:
                    texture.color, texture.alpha = shape.colour, alpha
                each.extend(map(Texture.draw, shape.textures, shape.areas, *columns))

    @property
    def untidy(self) -> bool:
        return (self._changed or self._placings > _MOST_PLACED) and not self.unpainted

    def tidy(self) -> None:
        """Keep the textures within their limits. Pinned looks may then need painting again."""
        self._placed, self._placings = {}, 0  # They would keep the textures that are dropped.
        shown, backdrop = (self._under, *self._frame), self._backdrop
        if self.shapes.tidy(texture for runs in shown for run in runs for texture in run[0].used):
            self.pin(self._pinned)
            self._backdrop = None
        sprites, self._sprites = self._sprites, None
        if sprites is not None and backdrop:
            self.arrange(sprites, backdrop)
        self._changed = bool(self.unpainted)

    @property
    def surface(self) -> pygame.Surface:
        """The last frame, drawn again and read back."""
        self.draw()
        scale, self.renderer.scale = self.renderer.scale, (1, 1)
        surface = self.renderer.to_surface()
        self.renderer.scale = scale
        return surface

    def close(self) -> None:
        """Free every texture, which must be done before SDL frees them with the window."""
        self._placed, self._frame, self._under, self._sprites = {}, [], [], None
        self.shapes.close()

    def _lay(self, backdrop: Backdrop) -> list[_Run]:
        height, runs = self._area[1], list[_Run]()
        if backdrop.low_colour or backdrop.tile:
            # One opaque layer, since each layer of a whole screen is a large share of a frame.
            low = backdrop.low_colour or backdrop.colour
            strip = self.shapes.whole(
                Wallpaper(height / self.painter.scale, backdrop.colour, low, backdrop.tile)
            )
            runs.append(self._across(strip, strip.areas[0], strip.places[0]))
        runs += [self._band(look, self._by_its_edge(y)) for look, y in backdrop.bands]
        edging = (replace(each, y=self._by_its_edge(each.y)) for each in backdrop.edging)
        return runs + [run for sprite in (*edging, *backdrop.sprites) for run in self._place_sprite(sprite)]

    def _by_its_edge(self, y: float) -> float:
        return y + math.copysign(self._origin[1] / self.painter.scale, y - HEIGHT / 2)

    def _band(self, look: Picture | Drawing, y: float) -> _Run:
        """Each piece loses its margin and a pixel more, or a frame that is scaled would show the joints."""
        shape, step = self.shapes.whole(look), max(self.painter.px(look.size) - 2, 1)
        area = pygame.Rect(2, 0, step, shape.areas[0].height)
        top = round(self._origin[1] + y * self.painter.scale - area.height / 2)
        return self._across(shape, area, pygame.FRect((self._area[0] // 2 % step - step, top), area.size))

    def _across(self, shape: Shape, area: pygame.Rect, first: pygame.FRect) -> _Run:
        """Part of a texture, again and again as far as the right edge."""
        overlap = 0 if self._area == self.size else 1  # In a scaled frame, rounding can part the pieces.
        lefts = range(int(first.x), self._area[0], int(first.width) - overlap)
        places = [first.move_to(x=x) for x in lefts]
        repeated = shape._replace(textures=[*shape.textures] * len(places), areas=[area] * len(places))
        return repeated, 255, (places,)

    def _place_sprite(self, sprite: Sprite) -> list[_Run]:
        unit, (x, y) = self.painter.scale, self._origin
        x, y = x + sprite.x * unit, y + sprite.y * unit
        runs = self._place(sprite.look, x, y, sprite.side, sprite.angle % 360, sprite.scale, sprite.alpha)
        if not sprite.angle % 90:  # One at a slant is on the move.
            self._placed.setdefault(None, {})[sprite] = runs
            self._placings += 1
        return runs

    def _place(
        self, look: Look, x: float, y: float, side: int, angle: float, scale: float, alpha: float
    ) -> list[_Run]:
        """`x` and `y` are in pixels."""
        if alpha <= 0 or scale <= 0:
            return []
        tilted = angle not in _RIGHT_ANGLES
        if not tilted and isinstance(look, Group) and look not in self.shapes.pinned:
            return self._place_parts(look, x, y, side, angle, scale, alpha)
        shape = self.shapes.of(look, tilted)
        opacity = shape.colour.a if alpha >= 1 else int(shape.colour.a * alpha)
        left, top = -shape.width * (1 + side) / 2, -shape.height / 2
        if not angle and scale == 1:
            corner = repeat((round(x + left), round(y + top)))
            return [(shape, opacity, (list(map(pygame.FRect.move, shape.places, corner)),))]
        if (tilted or scale != 1) and not side and not isinstance(look, Text) and len(shape.places) == 1:
            # Confetti and the like, of which a frame has many. SDL turns a piece about its middle.
            width, height = shape.places[0].w * scale, shape.places[0].h * scale
            return [(shape, opacity, ([pygame.FRect(x - width / 2, y - height / 2, width, height)], [angle]))]
        places = _turned(shape, x, y, left, top, angle, scale)
        return [(shape, opacity, (places, [angle] * len(places), [(0, 0)] * len(places)))]

    def _place_parts(
        self, group: Group, x: float, y: float, side: int, angle: float, scale: float, alpha: float
    ) -> list[_Run]:
        """A group that changes, such as a seat's tile, reuses the parts of earlier ones in its place."""
        where = (x, y, side * group.width, angle, scale, alpha)
        placed = self._placed.setdefault(where, {})
        (cos, sin), unit, runs = _RIGHT_ANGLES[angle], self.painter.scale * scale, list[_Run]()
        for part in group.sprites:
            if (found := placed.get(part)) is None:
                across, down = (part.x - side * group.width / 2) * unit, part.y * unit
                self._placings += 1
                found = placed[part] = self._place(
                    part.look,
                    x + across * cos - down * sin,
                    y + across * sin + down * cos,
                    part.side,
                    (angle + part.angle) % 360,
                    scale * part.scale,
                    alpha * part.alpha,
                )
            runs += found
        return runs


def _turned(
    shape: Shape, x: float, y: float, left: float, top: float, angle: float, scale: float
) -> list[pygame.FRect]:
    """Where to put each piece so that turning it about its own top left corner turns the whole about x, y."""
    cos, sin = _RIGHT_ANGLES.get(angle) or (math.cos(math.radians(angle)), math.sin(math.radians(angle)))
    x, y = x + (left * cos - top * sin) * scale, y + (left * sin + top * cos) * scale
    places: Iterable[Iterable[float]] = shape.places
    # On whole pixels a look that is only turned stays sharp, and pieces that meet leave no gap.
    if angle in _RIGHT_ANGLES and (scale == 1 or shape.joined):
        x, y = round(x), round(y)
        if scale != 1:
            edges = (
                [round(edge * scale) for edge in (*each.topleft, *each.bottomright)] for each in shape.places
            )
            places, scale = [(a, b, c - a, d - b) for a, b, c, d in edges], 1
    cos, sin = cos * scale, sin * scale
    return [
        pygame.FRect(x + left * cos - top * sin, y + left * sin + top * cos, width * scale, height * scale)
        for left, top, width, height in places
    ]
