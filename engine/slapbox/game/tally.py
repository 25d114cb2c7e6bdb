"""What a game counts for afterwards. The screen, the evening, the ladder and the leaderboard all go by it."""

from collections import Counter
from enum import Enum, auto

from msgspec.structs import replace

from slapbox.game.game import MINUTE_NS, Game
from slapbox.game.turn import Hesitated, Outcome, Turn

_OWN_SHARE = 0.75
"""Of the turns. With fewer, a bot has done too much of a seat's work."""
_SOONEST_END_NS = 5 * MINUTE_NS
"""Half of a usual game by the book. Any sooner, and ending a game while ahead would pay."""


class ForFun(Enum):
    """Why a win is not counted."""

    ENDED_EARLY = auto()
    BOT_PLAYED = auto()


class Tally:
    """`best` is the best score against the box before this game."""

    def __init__(self, best: int = 0) -> None:
        self.best = best
        self.outcomes: list[Outcome] = []
        self._watched: list[frozenset[int]] = []
        self._turns = Counter[int]()
        """Played by a person, for each seat. Counted as they come, since each frame of confetti asks."""

    def add(self, turn: Turn, outcome: Outcome) -> None:
        nobodys = Hesitated() in turn.moves and self._watched  # With no card, the turn names no people.
        self._watched.append(self._watched[-1] if nobodys else turn.conditions.watched)
        self._turns.update(self._watched[-1])
        self.outcomes.append(outcome)

    @property
    def people(self) -> frozenset[int]:
        """The seats that a person played for most of the game, and at its end."""
        turns, enough = self._turns, _OWN_SHARE * len(self._watched)
        return frozenset(seat for seat in turns if turns[seat] >= enough and seat in self._watched[-1])

    def winners(self, game: Game) -> frozenset[int]:
        """The people whose win counts."""
        return frozenset() if _ended_early(game) else self.people.intersection(game.winners)

    def for_fun(self, game: Game) -> ForFun | None:
        """Where a person is crowned, and no win counts."""
        if self._turns.keys().isdisjoint(game.winners) or self.winners(game):
            return None
        return ForFun.ENDED_EARLY if _ended_early(game) else ForFun.BOT_PLAYED

    def new_best(self, game: Game) -> int:
        """The best score against the box, once this game is counted."""
        return max(self.best, *game.stars.values()) if game.setup.lives and self.people else self.best

    def own_outcomes(self) -> list[Outcome]:
        """With each bot's seat made negative, so that what a stand-in did earns its player no award."""
        return list(map(_without_bots, self.outcomes, self._watched))


def _ended_early(game: Game) -> bool:
    return game.stopped and game.played_ns < _SOONEST_END_NS


def _without_bots(outcome: Outcome, watched: frozenset[int]) -> Outcome:
    def own(seat: int) -> int:
        return seat if seat in watched else -seat

    marks = tuple(replace(mark, seat=own(mark.seat)) for mark in outcome.marks)
    return replace(outcome, marks=marks, takers=tuple(map(own, outcome.takers)))
