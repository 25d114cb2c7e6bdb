"""Rearranges any frame for a screen that lies flat between the players.

The frame is shown four times, at one size, with a copy facing each side. Tags mark what is placed otherwise:

- A seat's number marks its tile, which is shown on that seat's side alone, with whatever lies on it.
  On any other sprite it marks something that is on its way to that tile.
- `CARD` marks the card, or its back. A screen is refreshed from top to bottom, so the four cards are put side
  by side across the middle, where they appear together.
- `PILE` marks the pile's count, which keeps to its card.
- `SCENERY` marks confetti and the like, which is spread over the whole screen once.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from slapbox.devices.screen.looks import HEIGHT, MIDDLE, WIDTH, Backdrop, Box, Group, Sprite

CARD = "card"
PILE = "pile"
SCENERY = "scenery"

ZOOM = 0.47
"""The size of a copy, as a share of the TV's picture."""
_CENTRE_Y = HEIGHT / 2
_COPY = (1480, 830)
"""The part of a frame that a TV does not crop, and a little more."""
_LONG_MAT = 1700
_ACROSS, _DOWN = WIDTH / ZOOM / 2 - _COPY[1] / 2 - 8, HEIGHT / ZOOM / 2 - _COPY[1] / 2 - 8
_CARD_Y, _CARD_BOTTOM = 345, 630
"""Where the card lies on a TV."""
_CARD_DOWN = _CENTRE_Y - _DOWN - _CARD_Y
_PILE_SHIFT = (150, 90)
"""From beside the card, where a long side has its speech bubble, to below it."""
_CARD_GAP = 232
"""From the middle of the screen to that of each long side's card."""
_BESIDE_CARD = 300
_MAKE_WAY = 180
"""How far what is beside the card moves outward on a long side, to clear the two cards in the middle."""
_TILE_STEP = 480
_ON_A_TILE = 30
"""A hand or a crown may be this far above its tile."""


class Side(NamedTuple):
    angle: int
    cos: int
    sin: int
    reach: float
    """From the middle of the screen to the middle of its copy."""

    def facing(self, sprite: Sprite, right: float = 0, down: float = 0) -> Sprite:
        """A sprite of the frame, moved within it, as this side sees it."""
        x, y = sprite.x + right - MIDDLE, sprite.y + down - _CENTRE_Y + self.reach
        x, y = MIDDLE + x * self.cos - y * self.sin, _CENTRE_Y + x * self.sin + y * self.cos
        return replace(sprite, x=x, y=y, angle=sprite.angle + self.angle)


NEAR, LEFT, FAR, RIGHT = SIDES = (
    Side(0, 1, 0, _DOWN),
    Side(90, 0, 1, _ACROSS),
    Side(180, -1, 0, _DOWN),
    Side(270, 0, -1, _ACROSS),
)
_FILLED_IN_TURN = (NEAR, FAR, LEFT, RIGHT)


def backdrop(upright: Backdrop) -> Backdrop:
    """Without what has a top and a bottom, and with a mat under each copy."""
    widths = (_LONG_MAT, _COPY[0]) * 2
    mats = (Sprite(Box(width, _COPY[1], "#00000038", 60), MIDDLE, _CENTRE_Y) for width in widths)
    return replace(upright, low_colour="", edging=(), bands=(), sprites=tuple(map(Side.facing, SIDES, mats)))


def seating(pads: Collection[int], others: Collection[int] = ()) -> dict[int, tuple[Side, float]]:
    """Each seat's side, and the x of its tile there.

    `pads` go clockwise from the screen's lower edge. `others` fill the gaps, and move no pad to another side.
    """
    counts = [_FILLED_IN_TURN[index % len(SIDES)] for index in range(len(pads))]
    along = {side: list[int]() for side in _FILLED_IN_TURN}
    for seat, side in zip(sorted(pads), sorted(counts), strict=True):
        along[side].append(seat)
    for seat in sorted(set(others).difference(pads)):
        min(along.values(), key=len).append(seat)
    return {
        seat: (side, MIDDLE - (index - (len(seats) - 1) / 2) * _TILE_STEP)
        for side, seats in along.items()
        for index, seat in enumerate(seats)
    }


class _Tile(NamedTuple):
    x: float
    y: float
    width: int
    height: int

    def holds(self, sprite: Sprite) -> bool:
        down = sprite.y - self.y + self.height / 2
        return abs(sprite.x - self.x) <= self.width / 2 and -_ON_A_TILE <= down <= self.height


class Flat:
    """Remembers the last frame, since most of the next is the same."""

    def __init__(self) -> None:
        self._made_for: object = None
        self._made: dict[Sprite, list[Sprite]] = {}
        self._seats: dict[object, tuple[_Tile, Side, float, float]] = {}
        """Each seat's tile, its side, and how far right and down the tile is moved there."""
        self._card_gap = 0.0
        """0 while no card is on show."""

    def arrange(self, sprites: Sequence[Sprite], pads: Collection[int]) -> list[Sprite]:
        tiles = {
            sprite.tag: _Tile(sprite.x, sprite.y, sprite.look.width, sprite.look.height)
            for sprite in reversed(sprites)
            if isinstance(sprite.tag, int) and isinstance(sprite.look, Group)
        }
        cards_x = [sprite.x for sprite in sprites if sprite.tag == CARD]
        # Two cards at once lie apart, and need more room.
        self._card_gap = _CARD_GAP + (max(cards_x) - min(cards_x)) / 4 if cards_x else 0
        if (tiles, pads, self._card_gap) != self._made_for:
            self._made_for, self._made = (tiles, pads, self._card_gap), {}
            lowest_y = max((tile.y for tile in tiles.values()), default=0)
            self._seats = {
                seat: (tiles[seat], side, x - tiles[seat].x, lowest_y - tiles[seat].y)
                for seat, (side, x) in seating(pads, tiles).items()
                if seat in tiles
            }
        before = self._made
        self._made = {sprite: before.get(sprite) or self._copies(sprite) for sprite in sprites}
        return [copy for sprite in sprites for copy in self._made[sprite]]

    def _copies(self, sprite: Sprite) -> list[Sprite]:
        if sprite.tag == SCENERY:
            x, y = MIDDLE + (sprite.x - MIDDLE) / ZOOM, _CENTRE_Y + (sprite.y - _CENTRE_Y) / ZOOM
            return [replace(sprite, x=x, y=y)]
        if sprite.tag in self._seats:
            tile, side, right, down = self._seats[sprite.tag]
            gone = 1 if sprite.y >= tile.y else max(sprite.y - _CENTRE_Y, 0) / max(tile.y - _CENTRE_Y, 1)
            return [side.facing(sprite, right * gone, down * gone)]
        for tile, side, right, down in self._seats.values():
            if tile.holds(sprite):
                return [side.facing(sprite, right, down)]
        moved = self._on_a_long_side(sprite)
        return [side.facing(sprite, *moved) if side in (NEAR, FAR) else side.facing(sprite) for side in SIDES]

    def _on_a_long_side(self, sprite: Sprite) -> tuple[float, float]:
        if sprite.tag == CARD:
            return -self._card_gap, _CARD_DOWN
        if sprite.tag == PILE:
            return _PILE_SHIFT[0] - self._card_gap, _PILE_SHIFT[1] + _CARD_DOWN
        if self._card_gap and abs(sprite.x - MIDDLE) > _BESIDE_CARD and sprite.y <= _CARD_BOTTOM:
            return _MAKE_WAY + self._card_gap - _CARD_GAP if sprite.x > MIDDLE else -_MAKE_WAY, 0
        return 0, 0
