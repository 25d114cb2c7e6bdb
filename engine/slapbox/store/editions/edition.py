"""An edition, once loaded. It holds only plain values, so that a game record can keep a copy of it."""

from functools import cached_property
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct

from slapbox.devices.media.orders import PHOTO
from slapbox.game.rules import Deck, Rules
from slappad.gestures import Hold, Shape, Taps, Together
from slappad.inputs import Control

BUILT_IN = "builtin:"
CARD_ART = Path(__file__).parent / "cards"


class Action(Struct, frozen=True, kw_only=True):
    shape: Literal["taps", "together", "hold"]
    controls: tuple[Control, ...]
    count: Annotated[int, Meta(ge=1, le=8)] = 2
    within_ms: Annotated[int, Meta(ge=20, le=5000)] | None = None
    hold_ms: Annotated[int, Meta(ge=20, le=3000)] = 300

    def as_shape(self) -> Shape:
        within = {} if self.within_ms is None else {"within_ms": self.within_ms}
        if self.shape == "taps":
            return Taps(self.controls, self.count, **within)
        if self.shape == "together":
            return Together((self.controls[0], self.controls[1]), **within)
        return Hold(self.controls[0], self.hold_ms)


class Card(Struct, frozen=True, kw_only=True):
    id: str
    text: str
    """Shown and spoken."""
    picture: str
    """`builtin:NAME`, or an absolute path."""
    colour: str = "#8a7fd0"
    sound: str | None = None
    """An absolute path to a recording, played in place of the voice."""
    decoded: str = ""
    """The cache's copy of a picture from a file. A record does not keep it."""

    @property
    def picture_path(self) -> Path:
        """The file to draw."""
        name = self.picture.removeprefix(BUILT_IN)
        return CARD_ART / f"{name}.svg" if name != self.picture else Path(self.decoded or name)

    @property
    def is_photo(self) -> bool:
        """Whether the picture is a square with no clear parts, which fills the card."""
        return self.decoded.endswith(PHOTO)


class Special(Card, frozen=True, kw_only=True):
    prompt: str
    """What to do, in a few words."""
    action: Action


class Edition(Struct, frozen=True, kw_only=True, dict=True):
    name: str
    title: str
    language: str
    words: tuple[Card, ...]
    specials: tuple[Special, ...]
    word_copies: int
    special_copies: int
    rules: Rules
    theme: str = "classic"
    """The look and the music of the screens."""

    @property
    def deck(self) -> Deck:
        words, specials = (tuple(card.id for card in cards) for cards in (self.words, self.specials))
        return Deck(words, specials, self.word_copies, self.special_copies)

    @cached_property
    def shapes(self) -> dict[str, Shape]:
        return {special.id: special.action.as_shape() for special in self.specials}

    @property
    def keyed_cards(self) -> dict[str, Card]:
        """Every card by its key in the file, such as `words[2]`."""
        lists = {"words": self.words, "specials": self.specials}
        return {f"{key}[{n}]": card for key, cards in lists.items() for n, card in enumerate(cards, 1)}

    def card(self, card_id: str) -> Card:
        return next(card for card in (*self.words, *self.specials) if card.id == card_id)
