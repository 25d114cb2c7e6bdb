"""Sets a live game up: a new one, or one that was cut off."""

from collections.abc import Sequence

from msgspec.structs import replace

from slapbox.game import game as games
from slapbox.game.kinds import GameKind, other_teams
from slapbox.game.players import Mode, Player
from slapbox.store.records import Saved
from slapbox.store.setups import make_setup, seat_bots
from slapbox.ui.language import choose_language
from slapbox.ui.scenes.table import Table
from slapbox.ui.stage import Stage


def new_table(
    stage: Stage,
    people: Sequence[Player],
    kind: GameKind,
    seed: int,
    *,
    rung: int = 0,
    swaps: int = 0,
    explain: bool = False,
) -> Table:
    """`rung` is the ladder's, from 0, and `swaps` is how often the table has asked for other teams.

    With `explain`, the game says what it is about before it begins.
    """
    settings, edition = stage.settings, stage.edition
    players = seat_bots(settings, edition, kind, people, rung)
    setup = make_setup(settings, edition, players, seed, kind=kind)
    if setup.teams:
        setup = replace(setup, teams=other_teams(setup.teams, swaps))
    mode = Mode.BOX if setup.rounds or setup.teams else settings.mode
    table = Table(stage, games.start(setup), players, edition, mode, explain=explain)
    seating = table.core.seating
    stage.recorder.begin(setup, edition, seating.players, mode)
    seats, seated = list(setup.seats), sorted(seating.people)
    stage.announce("game", edition=edition.name, seed=seed, seats=seats, people=seated, game=kind.value)
    return table


def resumed_table(stage: Stage, saved: Saved) -> Table:
    stage.recorder.resume(saved)
    stage.edition = saved.edition
    choose_language(stage.settings.language, saved.edition.language)
    table = Table(stage, saved.game, saved.players, saved.edition, saved.mode, resumed=True)
    for recorded, outcome in zip(saved.record.turns, saved.outcomes, strict=True):
        table.tally.add(recorded.turn, outcome)
    return table
