"""What the core reports. The screen, the sound, the recorder and `--events` know a game by these alone."""

from enum import StrEnum

from msgspec import Struct

from slapbox.game.calls import Question
from slapbox.game.deal import Deal, Flip
from slapbox.game.game import Game
from slapbox.game.moments import Moment
from slapbox.game.pace import Style
from slapbox.game.players import Player
from slapbox.game.turn import Mark, Outcome, Turn
from slappad.inputs import Press, Release


class CountingIn(Struct, frozen=True):
    """Three, two, one."""

    counts: int


class RoundBegan(Struct, frozen=True):
    """A round, or the deal that follows the rounds, is introduced."""

    game: Game


class FlipAwaited(Struct, frozen=True):
    seat: int


class CardShown(Struct, frozen=True):
    at_ns: int
    flip: Flip


class Moved(Struct, frozen=True):
    """How the seats stand on the card on show, whenever that changes."""

    marks: tuple[Mark, ...] = ()
    acted: frozenset[int] = frozenset()
    """Seats that have done the card's action."""
    slipped: frozenset[int] = frozenset()
    """Seats whose slap or action counted for nothing, and which have yet to do it right."""


class Judged(Struct, frozen=True):
    """A verdict or a win. Another `Judged`, or a `Voided`, before `TurnEnded` replaces it."""

    before: Deal
    outcome: Outcome
    after: Deal
    said: str | None
    """The wrong word, if the microphone heard which."""
    style: Style
    moment: Moment | None
    turn: Turn
    """As it stands, for a record that must outlast a power cut."""
    players: tuple[Player, ...]


class Called(Struct, frozen=True):
    """The table votes with its pads."""

    question: Question
    flipper: int


class Quip(StrEnum):
    """What the box has done about something that would hold the game up, or that the table should know."""

    BOX_FLIPS = "box_flips"
    ANYONE_FLIPS = "anyone_flips"
    FALSE_ALARM = "false_alarm"
    NO_CALLS = "no_calls"
    RACE_STANDS = "race_stands"
    MORE_HELP = "more_help"
    LESS_HELP = "less_help"
    SHUFFLED = "shuffled"


class Quipped(Struct, frozen=True):
    quip: Quip
    seat: int


class Corrected(Struct, frozen=True):
    """A wrong word was called where it costs nothing."""

    word: str


class Voided(Struct, frozen=True):
    misheard: bool
    """The table overruled the microphone. If not, an input may have been lost."""


class TurnEnded(Struct, frozen=True):
    """The turn is final. `game` and `players` are as it left them."""

    before: Deal
    """Before the flip."""
    flip: Flip | None
    """None if no card was flipped."""
    turn: Turn
    outcome: Outcome
    game: Game
    players: tuple[Player, ...]
    touches: tuple[Press | Release, ...]


class HeadStartOffered(Struct, frozen=True):
    player: Player


class HeadStartTaken(Struct, frozen=True):
    player: Player


class LastMinute(Struct, frozen=True):
    """The time limit is less than a minute away."""


class DealWon(Struct, frozen=True):
    game: Game


class Unattended(Struct, frozen=True):
    same_card: bool
    """With `miss_pauses`, the card that nobody slapped will come again."""


class Paused(Struct, frozen=True):
    """Until `Resume` or `GiveUp`."""


class GivenUp(Struct, frozen=True):
    """The game was ended before its first turn, so it has no winner."""


Event = (
    CountingIn
    | RoundBegan
    | FlipAwaited
    | Called
    | Quipped
    | CardShown
    | Moved
    | Judged
    | Corrected
    | Voided
    | TurnEnded
    | HeadStartOffered
    | HeadStartTaken
    | LastMinute
    | DealWon
    | Unattended
    | Paused
    | GivenUp
)
