"""The seats' tiles, which make a row along the bottom of the table."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache

from slapbox.devices.screen.looks import LEFT, MIDDLE, RIGHT, Box, Group, Look, Sprite, Text
from slapbox.game.players import Player
from slapbox.game.turn import NO_HANDICAP
from slapbox.ui import speech
from slapbox.ui.language import _, decimal
from slapbox.ui.views.avatars import avatar
from slapbox.ui.views.theme import ALARM, GOLD, INK, MIST, PANEL, badge, prop, seat_colour, tick_mark

ROW_Y = 776
SIGN_SIZE = 32
_HEIGHT = 144
_COUNT_SIZE = 58
_RING = 7
_HAND, _TICK = prop("hand", 72), tick_mark(64)
_MOST_DRESSED = 128


def factor(percent: int) -> str:
    return decimal(percent / NO_HANDICAP, 2 if percent % 10 else 1)


def handicap_text(player: Player) -> str:
    """How many times quicker its slaps count."""
    return "×" + factor(player.handicap)


@cache
def figures(size: int) -> list[Text]:
    """Each count that a usual deck can give, so that a card's frame has none to lay out."""
    return [Text(str(count), size) for count in range(65)]


@cache
def spread(count: int, widest: int) -> tuple[int, tuple[float, ...]]:
    """A width and the middles for so many things in a row."""
    step = min(widest, (RIGHT - LEFT) // count)
    return step - 2 * _RING - 2, tuple(MIDDLE + (index - (count - 1) / 2) * step for index in range(count))


class SeatRow:
    """`keys` names the pad's key of each seat on the keyboard. With `stars`, the counts are of stars."""

    def __init__(
        self,
        players: Sequence[Player],
        keys: Mapping[int, str],
        deals_won: Mapping[int, int],
        teams: Sequence[Sequence[int]] = (),
        *,
        stars: bool = False,
    ) -> None:
        self._width, middles = spread(len(players), 260)
        self.x = {player.seat: x for player, x in zip(players, middles, strict=True)}
        self._rings = {
            colour: Sprite(Box(self._width + 2 * _RING, _HEIGHT + 2 * _RING, colour, 24 + _RING))
            for colour in (GOLD, ALARM)
        }
        partners = {one: other for team in teams for one in team for other in team if one != other}
        self._tiles = {
            each.seat: self._tile(
                each, keys.get(each.seat, ""), deals_won.get(each.seat, 0), partners.get(each.seat)
            )
            for each in players
        }
        self._dressed: dict[tuple[object, ...], Group] = {}
        self._star = [Sprite(prop("star", 44), self._width / 2 - 12, -_HEIGHT / 2 + 6)] if stars else []

    def tiles(
        self,
        counts: Mapping[int, int],
        *,
        ringed: Collection[int] = (),
        blamed: Collection[int] = (),
        slapped: Collection[int] = (),
        ticked: Collection[int] = (),
        signs: Mapping[int, tuple[str, str]] = {},
    ) -> dict[int, Look]:
        """`signs` are a text and a colour to hang over a tile."""
        while len(self._dressed) > _MOST_DRESSED:  # Freeing them all at once would slow one frame.
            del self._dressed[next(iter(self._dressed))]
        tiles: dict[int, Look] = {}
        for seat in self._tiles:
            ring = ALARM if seat in blamed else GOLD if seat in ringed else None
            mark = _HAND if seat in slapped else _TICK if seat in ticked else None
            how = (seat, counts.get(seat), ring, mark, signs.get(seat))
            tiles[seat] = self._dressed.get(how) or self._dressed.setdefault(how, self._dress(*how))
        return tiles

    def sprites(self, counts: Mapping[int, int], **how: Collection[int]) -> list[Sprite]:
        """The row, for a screen that is not the table. `how` is as for `tiles`."""
        return [
            Sprite(tile, self.x[seat], ROW_Y, tag=seat)
            for seat, tile in self.tiles(counts, signs={}, **how).items()
        ]

    def looks(self) -> list[Look]:
        looks: list[Look] = [_HAND, _TICK, *figures(_COUNT_SIZE)]
        looks += [
            Box(self._width - 8, 40, GOLD, 20),
            Text("0123456789.,» ms" + _("Keep still!") + _("Hands on!") + _("Be first!"), SIGN_SIZE),
        ]
        parts = (
            *self._rings.values(),
            *self._star,
            *(part for tile in self._tiles.values() for part in tile),
        )
        return [*looks, *(sprite.look for sprite in parts)]

    def _dress(
        self, seat: int, count: int | None, ring: str | None, mark: Look | None, sign: tuple[str, str] | None
    ) -> Group:
        sprites = [self._rings[ring], *self._tiles[seat]] if ring else [*self._tiles[seat]]
        if count is not None:
            sprites += [*self._star, Sprite(Text(str(count), _COUNT_SIZE), self._width * 0.22, -32)]
        if sign:
            text = Text(sign[0], SIGN_SIZE, INK, self._width - 20)
            sprites += [Sprite(Box(self._width - 8, 40, sign[1], 20), 0, 52), Sprite(text, 0, 52)]
        if mark:  # In the lesson there are no counts, and the hand and the tick take their place.
            corner = (self._width * 0.22, -32) if count is None else (self._width / 2 - 26, -92)
            sprites.append(Sprite(mark, *corner))
        return Group(self._width + 2 * _RING, _HEIGHT + 2 * _RING, tuple(sprites))

    def _tile(self, player: Player, key: str, deals_won: int, partner: int | None) -> list[Sprite]:
        width = self._width
        notes = [] if player.bot or not key else [key if key[1:] else _("Key {key}").format(key=key)]
        if player.handicap != NO_HANDICAP or player.learns:
            notes.append(handicap_text(player))
        if not (player.actions or player.bot or player.little):
            notes.append(_("no actions"))
        icons: list[Look] = [prop("robot", 34)] if player.bot else [prop("little", 34)] * player.little
        if partner:
            icons += [Text("+", 27, MIST), badge(partner, 34)]
        sprites = [
            Sprite(Box(width, _HEIGHT, PANEL, 24)),
            Sprite(avatar(player, 72) if player.avatar else badge(player.seat, 64), -width * 0.26, -32),
            Sprite(
                Text(speech.name(player), 32, seat_colour(player.seat), width - 16),
                0,
                14,
            ),
        ]
        if player.avatar:
            sprites.append(Sprite(badge(player.seat, 34), -width / 2 + 14, -_HEIGHT / 2 + 12))
        left = -width / 2 + 24 if notes else -14 * (len(icons) - 1)
        sprites += [Sprite(icon, left + 28 * n, 52) for n, icon in enumerate(icons)]
        if notes:
            colour = GOLD if player.handicap != NO_HANDICAP else MIST
            text = Text(" · ".join(notes), 27, colour, width - 16 - 30 * len(icons))
            sprites.append(Sprite(text, 15 * len(icons), 52))
        if deals_won:
            crown = Group(56, 56, (Sprite(prop("crown", 56)), Sprite(Text(str(deals_won), 24, INK), 0, 8)))
            sprites.append(Sprite(crown, -width / 2 + 58, -_HEIGHT / 2 - 14))
        # As one pinned group, with room for the crown, it is one drawing call and not twenty.
        return [Sprite(Group(width + 12, _HEIGHT + (88 if deals_won else 12), tuple(sprites)))]
