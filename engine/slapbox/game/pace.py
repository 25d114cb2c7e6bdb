"""How long each part of a game lasts."""

from enum import StrEnum

from slapbox.game.deal import Deal
from slapbox.game.referee import margin_ns, tied_for_the_win
from slapbox.game.turn import Ending, Outcome
from slapbox.game.twists import Twist
from slappad.clock import MS

TEMPOS_MS = {"slow": 1800, "steady": 1200, "quick": 850, "wild": 600}
FASTEST_MS = 600
SLOWEST_MS = 10_000
_RISE_BY_TURNS, _RISE_TURNS = 0.04, 120
_RISE_A_CARD, _RISE_BY_PILE = 0.025, 0.3
_FOR_LITTLE_ONES = 1.25

COUNT_MS = 600
"""Each of three, two and one."""
ROUTINE_MS = 1050
"""From a verdict to the next card: the pile flies, and the host says a word or two."""
CLEARED_MS = 600
MOMENT_MS = 2100
"""A verdict that the host has more to say about, or that the table may want to call."""
PHOTO_FINISH_MS = 2900
CLOSE_NS = 3 * MS
"""A verdict decided by less than this gets a photo finish."""
RELEASE_WAIT_MS = 2000
"""The longest that a held pad keeps the next card waiting."""
FLIP_MS = 1500
"""What a flip may always take. More comes out of the table's patience."""
DEAL_WON_MS = 4000
GAME_WON_MS = 6000
NOTICE_MS = 2500
OFFER_MS = 7000
CORRECTION_MS = 1200
VOTE_MS, VOTE_OPENS_MS = 4500, 700
"""Slaps that were on their way as the question appeared are no votes."""
CALL_MS = 2000
"""A bot leaves a person's card up this long, for the others to call a wrong word."""
SOONEST_CALL_MS = 300
"""Nobody has been heard to say a wrong word so soon after their card: the tap was for the card before."""
SOONEST_FLIP_MS = 400
"""A player may cut a plain card short by flipping, but not before the table has seen it."""
LONGEST_TURN_MS = 10_000
"""A turn counts for no more than this on the game's clock, so an idle table does not use up its game."""
ABSENCES = 2
"""After so many verdicts in a row with no person moving, the box asks whether anyone is there."""


class Style(StrEnum):
    AT_THE_TABLE = "at_the_table"
    PHOTO_FINISH = "photo_finish"
    LAST_CARD = "last_card"
    """A last card that wins with no slap just stays up."""


def plain_ns(tempo_ms: int, deal: Deal, turns: int, *, rising: bool, little: bool) -> int:
    """How long the card on show stays up if it is plain. The cards come faster as the pile grows."""
    share = (deal.twist.tempo_percent / 100 if deal.twist else 1) * (_FOR_LITTLE_ONES if little else 1)
    if rising:
        share *= 1 - _RISE_BY_TURNS * min(turns / _RISE_TURNS, 1)
        share *= 1 - min(_RISE_A_CARD * max(len(deal.pile) - 1, 0), _RISE_BY_PILE)
    return max(round(tempo_ms * share), FASTEST_MS) * MS


def verdict(deal: Deal, outcome: Outcome, moment: bool, *, arguable: bool) -> tuple[Style, int]:
    """How a verdict is shown, and for how many milliseconds."""
    if outcome.ending is Ending.CLEARED:
        return Style.AT_THE_TABLE, CLEARED_MS
    if outcome.ending is Ending.WIN:
        return (Style.PHOTO_FINISH, PHOTO_FINISH_MS) if outcome.marks else (Style.LAST_CARD, ROUTINE_MS)
    margin = margin_ns(deal, outcome)
    if (margin is not None and margin < CLOSE_NS) or tied_for_the_win(deal, outcome):
        return Style.PHOTO_FINISH, PHOTO_FINISH_MS
    return Style.AT_THE_TABLE, MOMENT_MS if moment or arguable or not outcome.marks else ROUTINE_MS


def round_ms(twist: Twist | None) -> int:
    """A round's introduction, or the final's."""
    return 2500 if twist and twist.name == "plain" else 5000
