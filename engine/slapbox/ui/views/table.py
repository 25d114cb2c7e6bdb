"""The table in play: the card on the pile, the word, and whose turn it is."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache

from slapbox.devices.screen.looks import Box, Group, Look, Picture, Sprite, Text
from slapbox.game.deal import Deal, Flip
from slapbox.game.players import Player
from slapbox.store.editions import Card, Edition
from slapbox.ui import speech
from slapbox.ui.language import _
from slapbox.ui.views.action import ActionPanel
from slapbox.ui.views.avatars import face_or_badge
from slapbox.ui.views.cards import BUBBLE_HEIGHT, BUBBLE_WIDTH, CARD_WIDTH, bubble, card_height, face
from slapbox.ui.views.prompts import key_cap
from slapbox.ui.views.scenery import card_back
from slapbox.ui.views.seats import SeatRow, figures
from slapbox.ui.views.table_parts import CARD_Y, Parts
from slapbox.ui.views.theme import (
    ALARM,
    DEEP,
    GOLD,
    INK,
    MIST,
    PANEL,
    WHITE,
    outline,
    pill,
    prop,
    seat_colour,
)
from slappad.clock import SECOND

_CHANT_X = 1290
_PILE_SIZE = 42
_CALL_SIZE = 68
_STATUS_SIZE = 44
_CLOCK_XS = (-6, 14, 35, 63)
_PAIR_WIDTH = 260
# Each card lands beside the last, so that two alike in a row are seen to be two.
_LANDINGS = ((-12, -6), (12, 4), (-6, 8), (8, -8))
_TAIL = Sprite(outline("M8 4H92L50 92Z", WHITE, 70, WHITE), 0, BUBBLE_HEIGHT / 2 + 26)
_SLOT = Box(CARD_WIDTH, card_height(CARD_WIDTH), DEEP, 39, 6, PANEL)


def note(text: str, colour: str = ALARM) -> Text:
    """A quiet line between the card and the seats."""
    return Text(text, 30, colour)


def banner(text: str, colour: str = GOLD) -> Group:
    """A loud one."""
    return pill(text, 36, 1240, colour)


def clock(left_ns: float) -> Look:
    """Under ten minutes."""
    return _clock(*divmod(math.ceil(max(left_ns, 0) / SECOND), 60))


def hearts(left: int, lives: int) -> Look:
    step = min(56, BUBBLE_WIDTH // lives)
    row = (
        Sprite(prop("heart" if n < left else "heart_lost", 52), (n - (lives - 1) / 2) * step)
        for n in range(lives)
    )
    return Group(BUBBLE_WIDTH + 20, 64, tuple(row))


def round_sign(text: str) -> Look:
    return pill(text, 36, BUBBLE_WIDTH, PANEL, WHITE)


def said(look: Look) -> Look:
    """A bubble, with its tail."""
    return Group(BUBBLE_WIDTH, BUBBLE_HEIGHT + 130, (_TAIL, Sprite(look)))


class TableView:
    """All that it shows inside a slap window is in `looks`, to be painted ahead.

    An `aside` takes the place of the chant, which would do the players' remembering for them.
    """

    def __init__(
        self,
        edition: Edition,
        players: Sequence[Player],
        row: SeatRow,
        actions: Mapping[str, ActionPanel],
        words: Sequence[str],
        *,
        aside: Sequence[Sprite] | None,
        pairs: bool = False,
    ) -> None:
        self.edition, self.row, self.actions = edition, row, actions
        self.players = {player.seat: player for player in players}
        self.names = {player.seat: speech.name(player) for player in players}
        self.back = card_back(edition.theme, card_height(CARD_WIDTH))
        self.small_back = card_back(edition.theme, 200)
        width, pictures = _PAIR_WIDTH if pairs else CARD_WIDTH, any(player.little for player in players)
        self._faces = {card.id: face(card, width) for card in (*edition.words, *edition.specials)}
        self._bubbles = {
            card.id: _with_picture(card) if pictures else bubble(card.text) for card in edition.words
        }
        self._said = {word: said(look) for word, look in self._bubbles.items()}
        self._speakers = {player.seat: _speaker(player) for player in players}
        texts = [edition.card(word).text for word in words]
        self._chants = {word: _chant(texts, n) if aside is None else aside for n, word in enumerate(words)}
        self._no_card = Group(CARD_WIDTH, 200, (Sprite(Text(_("No card to flip"), 60, MIST, 360, 2)),))
        self._pile = (
            Sprite(Box(116, 100, PANEL, 26, 4, MIST)),
            Sprite(Text(_("Pile"), 26, MIST, 96), 0, -26),
        )

    def shown(self, deal: Deal, flip: Flip, *, word: bool = True) -> Parts:
        """The card, the word unless it is to be hidden, and the pile. A special has no chant."""
        right, down = _LANDINGS[len(deal.pile) % len(_LANDINGS)]
        if flip.card is None:
            card = [Sprite(_SLOT), Sprite(self._no_card)]
        elif flip.second:
            card = [
                Sprite(self._faces[flip.card], -112, down - 120),
                Sprite(self._faces[flip.second], 152, down + 80),
            ]
        else:
            card = [Sprite(self._faces[flip.card], right, down)]
        return Parts(
            tiles={},
            card=card,
            pile=self._pile_count(deal),
            word=self._said[flip.word] if word else said(bubble("?")),
            speaker=self._speakers[flip.seat],
            aside=() if flip.card in self.actions else self._chants[flip.word],
        )

    def waiting(self, deal: Deal, text: str, count: int = 0, seat: int = 0) -> Parts:
        """Nothing gives the next card away. In Snap, the one that it may match stays up."""
        to_match = deal.last_card if deal.twist and deal.twist.snap else None
        card = self._faces[to_match] if to_match else self.back
        return Parts(
            tiles={},
            card=[Sprite(card), *([Sprite(_countdown(count))] if count else [])],
            pile=self._pile_count(deal),
            word=said(bubble(text, _CALL_SIZE)),
            speaker=self._speakers[seat or deal.seat],
            aside=self._chants[deal.word],
        )

    def looks(self) -> list[Look]:
        looks: list[Look] = [_SLOT, _TAIL.look, self._no_card, self.back, self.small_back, bubble("?")]
        looks += [*self._faces.values(), *self._bubbles.values(), *self._speakers.values(), *self.row.looks()]
        looks += [bubble(speech.get_ready(), _CALL_SIZE), *map(_countdown, (3, 2, 1))]
        looks += [*figures(_PILE_SIZE), Box(240, 64, PANEL, 32)]
        looks += [Text(sign, _STATUS_SIZE, colour) for sign in "0123456789:" for colour in (WHITE, GOLD)]
        looks += [prop(name, 52) for name in ("clock", "heart", "heart_lost")]
        looks += [sprite.look for chant in (self._pile, *self._chants.values()) for sprite in chant]
        return looks + [look for panel in self.actions.values() for look in panel.looks()]

    def _pile_count(self, deal: Deal) -> Look | None:
        count = Sprite(Text(str(len(deal.pile)), _PILE_SIZE), 0, 14)
        return None if deal.twist else Group(116, 100, (*self._pile, count))


def call_reminder(centre_key: str, *, calls: bool, listening: bool) -> list[Sprite]:
    """`calls` is whether any are left. The table is always told of an open microphone."""
    last = Sprite(
        Text(_("The box is listening.") if listening else _("Call it!"), 38, MIST, 420), _CHANT_X, 420
    )
    if not calls:
        return [last] * listening
    button = key_cap(centre_key, 130) if centre_key else prop("button", 130)
    return [Sprite(Text(_("Wrong word?"), 46, MIST, 420), _CHANT_X, 200), Sprite(button, _CHANT_X, 310), last]


@lru_cache(maxsize=1)
def _clock(minutes: int, seconds: int) -> Group:
    """Each digit has a place of its own, so the time does not jiggle as it runs."""
    colour, places = WHITE if minutes else GOLD, zip(f"{minutes}:{seconds:02}", _CLOCK_XS, strict=True)
    time = (Sprite(Text(sign, _STATUS_SIZE, colour), x) for sign, x in places)
    return Group(240, 64, (Sprite(Box(240, 64, PANEL, 32)), Sprite(prop("clock", 52), -76), *time))


def _countdown(count: int) -> Group:
    return Group(240, 240, (Sprite(Box(240, 240, GOLD, 120, 8, INK)), Sprite(Text(str(count), 170, INK))))


def _with_picture(card: Card) -> Group:
    """The word, for someone who cannot read it."""
    frame = Sprite(Box(BUBBLE_WIDTH, BUBBLE_HEIGHT, WHITE, 56))
    text = Sprite(Text(card.text, 56, INK, 210, 2), 100)
    return Group(
        BUBBLE_WIDTH, BUBBLE_HEIGHT, (frame, Sprite(Picture(str(card.picture_path), 180), -112), text)
    )


def _speaker(player: Player) -> Group:
    name = Text(speech.name(player), 48, seat_colour(player.seat), 340)
    return Group(340, 180, (Sprite(face_or_badge(player, 110), 0, -32), Sprite(name, 0, 56)))


def _chant(texts: Sequence[str], due: int) -> list[Sprite]:
    """The words in their order, with the one that is due picked out."""
    step = min(84, 480 // len(texts))
    size, top = round(step * 0.56), CARD_Y - 20 - step * (len(texts) - 1) / 2
    return [
        Sprite(
            pill(text, size, 300) if n == due else Text(text, size, MIST, 300 - size),
            _CHANT_X,
            top + n * step,
        )
        for n, text in enumerate(texts)
    ]
