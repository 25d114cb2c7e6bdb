"""One game's record, in memory. A game is of one deal or several."""

from enum import StrEnum

from msgspec import Struct, field

from slapbox.game.game import Setup
from slapbox.game.players import Mode, Player
from slapbox.game.turn import Ruling, Turn
from slapbox.store.editions import Edition
from slappad.inputs import Press, Release


class State(StrEnum):
    UNFINISHED = "unfinished"
    """In play, or cut off."""
    FINISHED = "finished"
    ABANDONED = "abandoned"


class RecordedTurn(Struct, frozen=True):
    turn: Turn
    ruling: Ruling
    players: tuple[Player, ...]
    touches: tuple[Press | Release, ...] = ()
    """People's, timed from the card."""


class Record(Struct, eq=False):
    token: str
    """Identifies the game even before the database has given it a number."""
    started: str
    """By the box's clock, which may be years out: shown, and never compared."""
    edition: Edition
    setup: Setup
    mode: Mode
    first_players: tuple[Player, ...]
    turns: list[RecordedTurn] = field(default_factory=list)
    state: State = State.UNFINISHED
    winners: tuple[int, ...] = ()

    @property
    def players(self) -> tuple[Player, ...]:
        return self.turns[-1].players if self.turns else self.first_players
