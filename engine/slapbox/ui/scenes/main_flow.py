"""From switching on to switching off: the lobby, a game, its awards, and round again.

The scenes that follow the lobby are imported when they are reached, so that it shows sooner.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from itertools import count
from typing import TYPE_CHECKING

from slapbox.game.kinds import GameKind
from slapbox.game.players import Player
from slapbox.store.records import Saved
from slapbox.store.setups import game_kind
from slapbox.ui import speech
from slapbox.ui.language import _
from slapbox.ui.scenes.joining import Joining
from slapbox.ui.scenes.lobby import lobby, offered_game
from slapbox.ui.scenes.menu import Exit, Item, drawn, menu
from slapbox.ui.stage import Scene, Stage, watched

if TYPE_CHECKING:
    from slapbox.ui.scenes.table import Table


def main_flow(stage: Stage, people: int | None = None, seed: int | None = None) -> Scene[None]:
    """With `people`, the first game starts at once. With a `seed`, each game takes the next one."""
    # Unless asked to, no seed follows from the last, which a phone can read in a backup.
    seeds = (stage.rng.randrange(2**30) for _game in count()) if seed is None else count(seed)
    explained: set[GameKind] = set()
    swaps = 0

    def deal(kind: GameKind) -> Scene[Table]:
        from slapbox.ui.scenes.main_menu import next_rung
        from slapbox.ui.scenes.new_table import new_table
        from slapbox.ui.scenes.teams import choose_teams

        nonlocal swaps
        if kind is GameKind.TEAMS and people is None:
            swaps = yield from choose_teams(stage, swaps, explain=kind not in explained)
            explained.add(kind)
        playing = list(stage.joined.values())[: 1 if kind is GameKind.LADDER else None]
        explain = people is None and (kind is GameKind.LADDER or kind not in explained)
        explained.add(kind)
        stage.family.seat(playing)
        rung = next_rung(stage, playing[0].name if playing else "")
        return new_table(stage, playing, kind, next(seeds), rung=rung, swaps=swaps, explain=explain)

    table = None
    if people is not None:
        stage.joined |= {seat: Player(seat=seat) for seat in range(1, people + 1)}
        table = yield from deal(game_kind(stage.settings))
    while True:
        finished = table if table and (yield from _play(stage, table)) else None
        chosen = yield from _between_games(stage, finished)
        table = (yield from deal(chosen)) if isinstance(chosen, GameKind) else chosen


def _play(stage: Stage, table: Table) -> Scene[bool]:
    """False if the game was given up."""
    from slapbox.ui.scenes.game_over import count_game

    over = yield from table.play(partial(count_game, stage, table))
    _leave_the_table(stage, table)
    return over


def _leave_the_table(stage: Stage, table: Table) -> None:
    """Its people stay in for the next game, with the head starts that they have learnt."""
    people = [each for each in table.core.seating.players if each.bot is None]
    if table.core.game.setup.kind == GameKind.LADDER and stage.joined:
        people = [each for each in people if each.seat == next(iter(stage.joined))]  # The rest only watched.
    else:
        stage.joined.clear()
    stage.joined |= {each.seat: each for each in people}
    stage.family.seat(people)


def _between_games(stage: Stage, finished: Table | None) -> Scene[Table | GameKind]:
    """Until the table asks for a new game, or goes on with an unfinished one."""
    joining = Joining(stage)

    def started_by_a_phone() -> bool:
        joining.keep_changes()
        return stage.starting

    chosen = yield from watched(_screens(stage, joining, finished), started_by_a_phone)
    stage.starting = False
    return chosen or offered_game(stage)


def _screens(stage: Stage, joining: Joining, finished: Table | None) -> Scene[Table | GameKind]:
    choice = Exit.BACK
    if finished:
        from slapbox.ui.scenes.game_over import game_over

        if (choice := (yield from game_over(stage, finished))) is Exit.PLAY:
            return GameKind(finished.core.game.setup.kind)
    while choice not in (Exit.PLAY, Exit.LEARN):
        if choice is Exit.OTHER_GAME or (yield from lobby(stage, joining)):
            from slapbox.ui.scenes.main_menu import main_menu

            choice = yield from main_menu(stage)
        elif (saved := stage.recorder.unfinished) and (table := (yield from _offer_to_go_on(stage, saved))):
            return table
    if choice is Exit.LEARN and stage.joined:
        from slapbox.ui.scenes.lesson import lesson

        yield from lesson(stage, list(stage.joined.values()))
    return offered_game(stage)


def _offer_to_go_on(stage: Stage, saved: Saved) -> Scene[Table | None]:
    from slapbox.ui.scenes.new_table import resumed_table

    stage.status = "Offering the last game"
    items = [
        Item(
            _("Yes, go on"), Exit.PLAY, note=_about(saved.edition.title, saved.players), picture=drawn("play")
        ),
        Item(_("No, start afresh"), Exit.BACK, picture=drawn("no")),
    ]
    if (yield from menu(stage, lambda: _("Go on with the last game?"), lambda: items)) is not Exit.PLAY:
        stage.recorder.abandon()
        return None
    stage.joined.clear()
    return resumed_table(stage, saved)


def _about(title: str, players: Sequence[Player]) -> str:
    names = [speech.name(player) for player in players if player.bot is None]
    return f"{title}: {speech.listed(names)}" if names else title
