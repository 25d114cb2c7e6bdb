"""The lobby: the edition's cards, a place for each seat, and the games to pick from."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from slapbox.devices.screen.looks import MIDDLE, Box, Glow, Group, Sprite, Text
from slapbox.game.kinds import GameKind
from slapbox.game.players import Player
from slapbox.game.turn import NO_HANDICAP
from slapbox.store.editions import Edition
from slapbox.ui import speech
from slapbox.ui.language import _
from slapbox.ui.views.avatars import avatar
from slapbox.ui.views.cards import face
from slapbox.ui.views.menu import Choice, tiles
from slapbox.ui.views.prompts import key_cap, notices
from slapbox.ui.views.scenery import burst
from slapbox.ui.views.seats import handicap_text, spread
from slapbox.ui.views.theme import (
    ALARM,
    DEEP,
    GOLD,
    MIST,
    PANEL,
    WHITE,
    badge,
    headline,
    prop,
    seat_colour,
)
from slappad.clock import MS, SECOND

_IN_A_ROW = 4
_WIDTH, _STEP = 336, 356
_TALL, _LOW = 340, 212
_BOUNCE_NS = 350 * MS
_UNLIT = "#8f86b8"


class Place(NamedTuple):
    seat: int
    player: Player | None
    key: str
    """The pad's key, for a seat that plays by keyboard."""
    choosing: bool
    """A slap brings the next player."""
    slapped_ns: int | None
    """How long ago it joined or was slapped."""


def head_start(player: Player) -> str:
    if player.learns:
        return _("Learnt")
    return _("None") if player.handicap == NO_HANDICAP else handicap_text(player)


def help_text(player: Player) -> str:
    """Empty for a player who gets no help."""
    if player.little:
        return _("Little one")
    helped = player.learns or player.handicap != NO_HANDICAP
    return _("Head start") + ": " + head_start(player) if helped else ""


def lobby(edition: Edition, theme: str, places: Sequence[Place], now_ns: int | None) -> list[Sprite]:
    """With no `now_ns`, nothing moves."""
    tall = len(places) <= _IN_A_ROW
    sprites, sparks = [headline(edition.title, 108)], []
    width, middles = spread(len(edition.words), 170 if tall else 100)
    for index, (card, x) in enumerate(zip(edition.words, middles, strict=True)):
        sway = math.sin((now_ns or 0) / SECOND * 2.4 - index) * (now_ns is not None)
        look = face(card, min(width, 136 if tall else 66))
        sprites.append(Sprite(look, x, (268 if tall else 208) - 5 * sway, angle=4 * sway))
    rows = [places] if tall else [places[: -(len(places) // 2)], places[-(len(places) // 2) :]]
    for row, y in zip(rows, [540] if tall else [372, 598], strict=True):
        for index, place in enumerate(row):
            x, scale = MIDDLE + (index - (len(row) - 1) / 2) * _STEP, 1.0
            if now_ns is not None and place.slapped_ns is not None:
                scale += 0.05 * math.sin(math.pi * min(place.slapped_ns / _BOUNCE_NS, 1))
                sparks += burst(theme, x, y - 40, place.slapped_ns)
            hint = _hint(place)
            tile = _tile(place.seat, place.player, place.key, hint, _name(place), tall, place.choosing)
            sprites.append(Sprite(tile, x, y, scale=round(scale, 3), tag=place.seat))
    return sprites + sparks


def footer(text: str) -> Sprite:
    return Sprite(Text(text, 26, MIST), MIDDLE, 742)


def problems(texts: Sequence[str]) -> list[Sprite]:
    """There is room for two lines."""
    return notices(texts[:2], 728) if texts[1:] else [Sprite(Text(texts[0], 26, ALARM, 1340, 2), MIDDLE, 743)]


def games(people: Sequence[Player], choices: Sequence[Choice], chosen: int, note: str) -> list[Sprite]:
    """The games in a row, under the faces of those who are in. The other `choices` are smaller, below."""
    count = len(GameKind)
    sprites = [
        Sprite(Text(_("Pick a game"), 84, GOLD, 640), MIDDLE, 112),
        *tiles(choices[:count], chosen, 348, 310, 156),
        Sprite(Text(note, 36, WHITE, 1400), MIDDLE, 552),
        *tiles(choices[count:], chosen - count, 686, 150, 64),
    ]
    for index, player in enumerate(people):
        side = 1 if index % 2 else -1
        sprites.append(Sprite(avatar(player, 84), MIDDLE + side * (390 + index // 2 * 92), 118))
    return sprites


def _name(place: Place) -> str:
    return speech.name(place.player) if place.player else _("Slap to join")


def _hint(place: Place) -> str:
    if place.player is None:
        return ""
    if place.choosing:
        return _("Not you? Slap again!") if place.player.name else _("Slap again for a face!")
    return help_text(place.player) or _("Hold to change")


@lru_cache(maxsize=32)
def _tile(seat: int, player: Player | None, key: str, hint: str, name: str, tall: bool, lit: bool) -> Group:
    height, size, colour = (_TALL, 180, seat_colour(seat)) if tall else (_LOW, 116, seat_colour(seat))
    face_at = (0, -66) if tall else (-62, -32)
    hint_at, name_y = ((0, 124), 62) if tall else ((80, -34), 64)
    if player is None:
        sprites = [
            Sprite(Box(_WIDTH, height, DEEP, 28, 4, PANEL)),
            Sprite(badge(seat, size * 3 // 4, _UNLIT), *face_at),
            Sprite(Text(name, 40, WHITE, _WIDTH - 36), 0, name_y),
            Sprite(key_cap(key, 54 if len(key) == 1 else 110) if key else prop("pad", 64), *hint_at),
        ]
        return Group(_WIDTH, height, tuple(sprites))
    room, lines = (_WIDTH - 36, 1) if tall else (146, 3)
    sprites = [
        Sprite(Box(_WIDTH, height, PANEL, 28, 10 if lit else 6, colour)),
        Sprite(Glow(size + 24, size + 24, colour + "90"), *face_at),
        Sprite(avatar(player, size), *face_at),
        Sprite(Text(name, 52 if tall else 46, WHITE, _WIDTH - 36), 0, name_y),
        Sprite(Text(hint, 28, GOLD if lit or help_text(player) else MIST, room, lines), *hint_at),
    ]
    if player.avatar:
        sprites.append(Sprite(badge(seat, 56 if tall else 44), *((-124, -126) if tall else (-134, -74))))
    if player.little:
        sprites.append(Sprite(prop("little", 64 if tall else 48), *((122, -124) if tall else (-130, 4))))
    return Group(_WIDTH, height, tuple(sprites))
