"""From switching on to switching off: the lobby, a game, its awards, and round again."""

from collections.abc import Sequence
from functools import partial
from itertools import count

from slapbox.game.kinds import GameKind
from slapbox.game.players import Player
from slapbox.store.records import Saved
from slapbox.store.setups import game_kind
from slapbox.ui import speech
from slapbox.ui.language import _
from slapbox.ui.scenes.game_over import count_game, game_over
from slapbox.ui.scenes.joining import Joining
from slapbox.ui.scenes.lesson import lesson
from slapbox.ui.scenes.lobby import lobby
from slapbox.ui.scenes.main_menu import main_menu, next_rung, offered_game
from slapbox.ui.scenes.menu import Exit, Item, drawn, menu
from slapbox.ui.scenes.new_table import new_table, resumed_table
from slapbox.ui.scenes.table import Table
from slapbox.ui.scenes.teams import choose_teams
from slapbox.ui.stage import Scene, Stage, watched


def main_flow(stage: Stage, people: int | None = None, seed: int | None = None) -> Scene[None]:
    """With `people`, the first game starts at once. With a `seed`, each game takes the next one."""
    # Unless asked to, no seed follows from the last, which a phone can read in a backup.
    seeds = (stage.rng.randrange(2**30) for _game in count()) if seed is None else count(seed)
    explained: set[GameKind] = set()
    swaps = 0

    def deal(kind: GameKind) -> Scene[Table]:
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
        finished = None
        if table:
            over = yield from table.play(partial(count_game, stage, table))
            _leave_the_table(stage, table)
            finished = table if over else None
        chosen = yield from _between_games(stage, finished)
        table = chosen if isinstance(chosen, Table) else (yield from deal(chosen))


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
    choice = (yield from game_over(stage, finished)) if finished else Exit.BACK
    if finished and choice is Exit.PLAY:
        return GameKind(finished.core.game.setup.kind)
    while choice not in (Exit.PLAY, Exit.LEARN):
        if choice is Exit.OTHER_GAME or (yield from lobby(stage, joining)):
            choice = yield from main_menu(stage)
        elif (saved := stage.recorder.unfinished) and (table := (yield from _offer_to_go_on(stage, saved))):
            return table
    if choice is Exit.LEARN and stage.joined:
        yield from lesson(stage, list(stage.joined.values()))
    return offered_game(stage)


def _offer_to_go_on(stage: Stage, saved: Saved) -> Scene[Table | None]:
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
