"""The keys of an edition's file, as a person writes it. docs/player/editions.md explains each."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from slappad.inputs import Control

MAX_BYTES = 64 * 1024
FEWEST_WORDS, MOST_WORDS = 2, 12
LONGEST_WORD, LONGEST_LINE = 40, 80

Word = Annotated[str, Meta(max_length=LONGEST_WORD)]
Line = Annotated[str, Meta(max_length=LONGEST_LINE)]
FileName = Annotated[str, Meta(max_length=1000)]
Theme = Literal["classic", "holiday"]


class WrittenAction(Struct, kw_only=True):
    shape: Literal["taps", "together", "hold"]
    controls: tuple[Control, ...] | Control
    count: Annotated[int, Meta(ge=1, le=8)] | None = None
    within_ms: Annotated[int, Meta(ge=20, le=5000)] | None = None
    hold_ms: Annotated[int, Meta(ge=20, le=3000)] | None = None


class WrittenCard(Struct, kw_only=True):
    text: Word
    picture: FileName
    id: Word | None = None
    colour: Word | None = None
    sound: FileName | None = None


class WrittenSpecial(WrittenCard, kw_only=True):
    prompt: Line
    action: WrittenAction


class WrittenEdition(Struct, kw_only=True):
    title: Line
    language: Word = "en"
    theme: Theme = "classic"
    words: Annotated[tuple[WrittenCard, ...], Meta(min_length=FEWEST_WORDS, max_length=MOST_WORDS)]
    specials: Annotated[tuple[WrittenSpecial, ...], Meta(max_length=6)] = ()
    word_copies: Annotated[int, Meta(ge=4, le=20)] = 11
    special_copies: Annotated[int, Meta(ge=1, le=10)] = 3
    rules: dict[str, Any] = {}
