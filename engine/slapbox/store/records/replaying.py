"""Plays a record through the rules again."""

from pathlib import Path
from typing import TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from slapbox.game.deal import Deal
from slapbox.game.events import TurnEnded
from slapbox.game.game import Game, start
from slapbox.game.players import Mode, Player
from slapbox.game.tally import Tally
from slapbox.game.turn import Outcome
from slapbox.store.editions import Card, Edition
from slapbox.store.editions.edition import CARD_ART
from slapbox.store.editions.pictures import with_picture
from slapbox.store.records.record import Record, RecordedTurn, State
from slappad.problem import Problem

C = TypeVar("C", bound=Card)
_STAND_IN = CARD_ART.parents[2] / "ui" / "art" / "star.svg"


class Step(Struct, frozen=True):
    recorded: RecordedTurn
    played: TurnEnded

    @property
    def agrees(self) -> bool:
        return self.played.outcome.ruling == self.recorded.ruling


class ReplayedDeal(Struct, frozen=True):
    dealt: Deal
    steps: list[Step] = field(default_factory=list)


class Replay(Struct, frozen=True):
    deals: list[ReplayedDeal]
    game: Game
    """After the last turn."""
    agrees: bool
    """Every verdict, and the winners, are those that were given at the table."""

    @property
    def steps(self) -> list[Step]:
        return [step for each in self.deals for step in each.steps]

    @property
    def tally(self) -> Tally:
        tally = Tally()
        for step in self.steps:
            tally.add(step.recorded.turn, step.played.outcome)
        return tally


class Saved(Struct, frozen=True):
    """A game that was cut off, as it stood after its last finished turn."""

    edition: Edition
    game: Game
    players: tuple[Player, ...]
    mode: Mode
    outcomes: tuple[Outcome, ...]
    """Of all its turns so far, for the awards."""
    record: Record


def replay(record: Record) -> Replay:
    """Raises ValueError for a record that no game could have left."""
    from slapbox.game.headless import play_given  # Late, so that the lobby shows without the core.

    try:
        game = start(record.setup)
        deals = [ReplayedDeal(game.deal)]
        turns = play_given(game, ((each.turn, each.players) for each in record.turns))
        for recorded, played in zip(record.turns, turns, strict=False):
            if game.deal.winners:
                deals.append(ReplayedDeal(played.before))
            deals[-1].steps.append(Step(recorded, played))
            game = played.game
    except (LookupError, ArithmeticError) as error:
        raise ValueError("a game in it cannot be played") from error
    same_end = game.winners == record.winners or record.state is not State.FINISHED
    agreed = sum(step.agrees for each in deals for step in each.steps)
    return Replay(deals, game, same_end and agreed == len(record.turns))


def saved_game(record: Record) -> Saved | None:
    """None if today's rules would lead to another table than the players left."""
    played = replay(record)
    if not played.agrees:
        return None
    outcomes = tuple(step.played.outcome for step in played.steps)
    return Saved(showable(record.edition), played.game, record.players, record.mode, outcomes, record)


def showable(edition: Edition) -> Edition:
    """A record keeps only the paths of pictures and sounds. A star and the voice replace lost ones."""
    words, specials = tuple(map(_showable, edition.words)), tuple(map(_showable, edition.specials))
    return replace(edition, words=words, specials=specials)


def _showable(card: C) -> C:
    try:
        card = with_picture(card)
    except Problem:
        card = replace(card, picture=str(_STAND_IN))
    try:
        return card if card.sound and Path(card.sound).is_file() else replace(card, sound=None)
    except OSError:
        return replace(card, sound=None)
