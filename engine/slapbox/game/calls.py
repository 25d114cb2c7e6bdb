"""Calls on the centre button. A tap proves nothing, so it only puts a question to the table's pads."""

from enum import StrEnum

from slapbox.game.deal import Deal, Kind
from slapbox.game.turn import Ending, Mimed, Outcome, Reason, Said, Unjudged

_MOST_CALLS = 3
_TURNS_A_CALL = 25
"""The table has so many calls in hand, and gets one back in so many turns."""
FEWEST_VOTERS = 3
"""To outvote a player. Two could be in league."""


class Question(StrEnum):
    WRONG_WORD = "wrong_word"
    """The flipper owns up, or most of the people say so."""
    MISHEARD = "misheard"
    """The microphone called a wrong word. All the other people say that it was right."""
    WRONG_GESTURE = "wrong_gesture"
    """One seat owns up, or all the people but one slap."""


def question(deal: Deal, outcome: Outcome, said: bool, by_hand: bool) -> Question | None:
    """What a call asks. None if it cannot change this outcome: a call never takes away a win or a race."""
    if said:
        return Question.MISHEARD if outcome.reason is Reason.WRONG_WORD else None
    special = deal.flip is not None and deal.flip.kind is Kind.SPECIAL
    if deal.rules.act_it_out and special and outcome.reason is Reason.LAST:
        return Question.WRONG_GESTURE
    # A wrong word can make others flinch, or hold back. If everyone slapped, it misled nobody.
    misled = outcome.ending is Ending.PASS or outcome.reason in (Reason.FLINCH, Reason.NO_SLAP)
    return Question.WRONG_WORD if by_hand and misled else None


class Vote:
    def __init__(self, asked: Question, flipper: int, people: frozenset[int], opens_ns: int) -> None:
        self.question, self.flipper, self.opens_ns = asked, flipper, opens_ns
        self.ayes: set[int] = set()
        self._people = people

    def carried(self, *, closed: bool) -> Said | Mimed | Unjudged | None:
        """The move that the table has agreed on, if it has."""
        ayes, silent = self.ayes & self._people, self._people - self.ayes
        outvoted = len(ayes) >= FEWEST_VOTERS and len(ayes) > len(silent)
        if self.question is Question.WRONG_WORD:
            return Said(None) if self.flipper in ayes or outvoted else None
        if self.question is Question.MISHEARD:
            return Unjudged() if ayes and silent <= {self.flipper} else None
        accused = ayes if len(ayes) == 1 else silent if outvoted else ()
        return Mimed(*accused) if closed and len(accused) == 1 else None


class Allowance:
    """Keeps one child's calls from holding up the game."""

    def __init__(self) -> None:
        self._turns = _MOST_CALLS * _TURNS_A_CALL

    def pass_turn(self) -> None:
        self._turns = min(self._turns + 1, _MOST_CALLS * _TURNS_A_CALL)

    @property
    def left(self) -> int:
        return self._turns // _TURNS_A_CALL

    def spend(self) -> bool:
        """False if no call is left."""
        if not self.left:
            return False
        self._turns -= _TURNS_A_CALL
        return True
