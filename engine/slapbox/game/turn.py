"""What goes into a turn and what comes out. Times count from the moment that the card became visible."""

from enum import StrEnum

from msgspec import Struct

SOONEST_REACTION_NS = 180_000_000
NO_HANDICAP = 100


class Slap(Struct, frozen=True, tag="slap"):
    """A seat pressed its pad. Whether that counts is the referee's business."""

    at_ns: int
    seat: int
    resolution_ns: int = 1000


class Act(Struct, frozen=True, tag="act"):
    """A seat completed a special's action."""

    at_ns: int
    seat: int
    special: str
    resolution_ns: int = 1000


class Said(Struct, frozen=True, tag="said"):
    """The word that the flipper said. None is a wrong word, called by the table."""

    word: str | None


class Hesitated(Struct, frozen=True, tag="hesitated"):
    """The seat in turn did not flip within the hesitation limit."""


class Lift(Struct, frozen=True, tag="lift"):
    """With `act_it_out`, a seat's hands left its pod."""

    at_ns: int
    seat: int


class Mimed(Struct, frozen=True, tag="mimed"):
    """With `act_it_out`, the table agreed that this seat did the wrong gesture."""

    seat: int


class Unjudged(Struct, frozen=True, tag="unjudged"):
    """The card has been seen, but the turn cannot be judged."""


class Shuffled(Struct, frozen=True, tag="shuffled"):
    """The game was cut off, perhaps with this turn's card on show, and goes on with other cards."""


class Stopped(Struct, frozen=True, tag="stopped"):
    """The table ended the game before this turn's flip."""


Move = Slap | Act | Lift | Said | Mimed | Hesitated | Unjudged | Shuffled | Stopped


class Conditions(Struct, frozen=True, kw_only=True):
    """How the table stood when the card appeared."""

    watched: frozenset[int] = frozenset()
    """The seats that people play."""
    slap_alone: frozenset[int] = frozenset()
    """Seats that need no action."""
    handicaps: dict[int, int] = {}
    """Per cent: at 180, a slap after 540 ms ranks as one after 300 ms."""
    plain_ns: int | None = None
    """How long a plain card stays open, where the tempo overrides the rules."""
    widest_resolution_ns: int = 0
    """A verdict waits this long for a press that would tie with the deciding one."""
    forgiven: frozenset[int] = frozenset()
    """Seats whose flinches cost nothing."""
    allowances: dict[int, int] = {}
    """Per cent: at 200, a slap after 400 ms ranks as one after 800. In place of `action_allowance`."""
    race_ns: int | None = None
    """How long a match or a special stays open, where the table does not wait as long as the rules say."""
    not_leading: frozenset[int] = frozenset()
    """Seats that do not flip next for having taken the pile."""


class Turn(Struct, frozen=True):
    """All that is needed to play a turn again. `took_ns` counts towards a game's length."""

    conditions: Conditions
    moves: tuple[Move, ...] = ()
    took_ns: int = 0


class Ending(StrEnum):
    PASS = "pass"
    PAUSE = "pause"
    VERDICT = "verdict"
    WIN = "win"
    CLEARED = "cleared"
    """Every seat slapped before the box did."""
    VOID = "void"
    STOP = "stop"


class Reason(StrEnum):
    FLINCH = "flinch"
    WRONG_WORD = "wrong_word"
    WRONG_ACTION = "wrong_action"
    LAST = "last"
    NO_SLAP = "no_slap"
    HESITATION = "hesitation"
    MASHING = "mashing"
    LATE = "late"
    """Slower than the box."""


class Mark(Struct, frozen=True):
    """What settled a seat's part in a turn: a slap that counted, or a `fault`."""

    seat: int
    at_ns: int
    ranked_ns: int
    """`at_ns` after the seat's handicap and allowance."""
    resolution_ns: int
    fault: Reason | None = None
    did: str | None = None
    """For a wrong action, the special whose action it was. None is a slap before the action."""

    @property
    def reacted(self) -> bool:
        """Whether it can set a record. A slap too soon to have read the card is a guess, though it counts."""
        return self.fault is None and self.at_ns >= SOONEST_REACTION_NS


class Ruling(Struct, frozen=True):
    """The part of an outcome that a replay must give again."""

    ending: Ending
    reason: Reason | None = None
    takers: tuple[int, ...] = ()
    winner: int | None = None

    def __str__(self) -> str:
        seats = self.takers if self.winner is None else (self.winner,)
        return ", ".join([self.reason or self.ending, *(f"seat {seat}" for seat in seats)])


class Outcome(Struct, frozen=True):
    ending: Ending
    at_ns: int
    reason: Reason | None = None
    takers: tuple[int, ...] = ()
    """In dealing order."""
    winner: int | None = None
    """Set by a `WIN` alone. A verdict can end a deal too: ask the deal for its winners."""
    marks: tuple[Mark, ...] = ()
    """In order of rank."""
    jumped: tuple[int, ...] = ()
    """With `mashers_lose`, the seats that moved with no card to move for, whether or not it cost the pile."""
    taker_may_lead: bool = True

    @property
    def ruling(self) -> Ruling:
        return Ruling(self.ending, self.reason, self.takers, self.winner)
