"""The named parts of the table in play, and where they go on a TV."""

import math
from collections.abc import Mapping, Sequence

from msgspec import Struct, field

from slapbox.devices.screen.looks import MIDDLE, Look, Sprite
from slapbox.ui.views import flat
from slapbox.ui.views.seats import ROW_Y, spread
from slapbox.ui.views.theme import ease

CARD_Y = 345
WORD_X, WORD_Y = 310, 275
CAPTION_Y = 667
_STATUS_Y = 112
_SPEAKER_Y = 520
_PILE_X, _PILE_Y = MIDDLE - 256, CARD_Y + 236


class Parts(Struct, kw_only=True):
    tiles: Mapping[int, Look]
    """By seat, in clockwise order."""
    card: Sequence[Sprite] = ()
    """Placed from the middle of the pile."""
    pile: Look | None = None
    """How many cards it holds."""
    word: Look | None = None
    """The speech bubble."""
    speaker: Look | None = None
    """Whose turn it is."""
    status: Look | None = None
    """The round, the hearts or the clock."""
    aside: Sequence[Sprite] = ()
    """The chant, or a special's action, placed for a TV."""
    caption: Look | None = None
    flying: Sequence[tuple[Look, int, float]] = field(default_factory=tuple)
    """Cards on their way from the pile: each with its seat, and how far it has got from 0 to 1."""


def on_a_tv(parts: Parts) -> list[Sprite]:
    x = dict(zip(parts.tiles, spread(len(parts.tiles), 260)[1], strict=True))
    sprites = [Sprite(each.look, MIDDLE + each.x, CARD_Y + each.y, tag=flat.CARD) for each in parts.card]
    sprites += [Sprite(parts.pile, _PILE_X, _PILE_Y, tag=flat.PILE)] if parts.pile else []
    places = (
        (parts.status, WORD_X, _STATUS_Y),
        (parts.word, WORD_X, WORD_Y),
        (parts.speaker, WORD_X, _SPEAKER_Y),
    )
    sprites += [Sprite(look, across, down) for look, across, down in places if look]
    sprites += [*parts.aside, *(Sprite(tile, x[seat], ROW_Y, tag=seat) for seat, tile in parts.tiles.items())]
    for look, seat, share in parts.flying:
        along = ease(share)
        y = CARD_Y + (ROW_Y - CARD_Y) * along - 90 * math.sin(math.pi * along)
        sprites.append(
            Sprite(
                look, MIDDLE + (x[seat] - MIDDLE) * along, y, angle=200 * along, scale=1 - along / 2, tag=seat
            )
        )
    return [*sprites, Sprite(parts.caption, MIDDLE, CAPTION_Y)] if parts.caption else sprites
