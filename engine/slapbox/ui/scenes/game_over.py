"""The end of a game: counts it towards the evening, the ladder or the best score, and offers another."""

from collections.abc import Sequence
from typing import NamedTuple

from slapbox.devices.screen.looks import Sprite
from slapbox.devices.sound import Mood
from slapbox.game.best_moments import best_moments
from slapbox.game.bots import OPPONENTS
from slapbox.game.kinds import GameKind
from slapbox.game.players import Player
from slapbox.ui import speech
from slapbox.ui.language import _
from slapbox.ui.scenes.honours import evening_items, show_awards
from slapbox.ui.scenes.main_menu import who_climbs
from slapbox.ui.scenes.menu import Exit, Item, choose_among, drawn, painted
from slapbox.ui.scenes.switching_off import switch_off_items
from slapbox.ui.scenes.table import Table
from slapbox.ui.stage import Scene, Stage
from slapbox.ui.views import honours as view
from slapbox.ui.views.avatars import avatar_name
from slapbox.ui.views.menu import tiles
from slapbox.ui.views.theme import headline


class _Standings(NamedTuple):
    """How things stand after a game."""

    title: str
    sprites: list[Sprite]
    offers: list[Item]
    """The ways to play the same game again."""


def count_game(stage: Stage, table: Table) -> None:
    game, family, people = table.core.game, stage.family, _people(table)
    if people:
        family.add_game(people, table.tally.winners(game), best_moments(table.verdicts), stage.now_ns)
        family.score_together(table.tally.new_best(game))
    if (rung := _rung(table)) is not None:
        family.climb(people[0].name, max(family.beaten(people[0].name), rung + _climbed(table)))


def game_over(stage: Stage, table: Table) -> Scene[Exit]:
    """`PLAY` is the same game again."""
    stage.status = "Game over"
    stage.music(Mood.LOBBY)
    standings, players = _standings(stage, table), table.core.seating.players
    yield from show_awards(stage, table.tally.own_outcomes(), players, piles=not table.core.game.setup.lives)

    def items() -> list[Item]:
        return [
            *standings.offers,
            *(
                [Item(_("Another game"), Exit.OTHER_GAME, picture=painted("game_party"))]
                if stage.joined
                else []
            ),
            Item(_("Back to the lobby"), Exit.BACK, picture=drawn("back")),
            *evening_items(stage)[:1],
            *switch_off_items(stage),
        ]

    def draw(listed: Sequence[Item], at: int) -> list[Sprite]:
        return [headline(standings.title, 108), *standings.sprites, *tiles(listed, at, 662, 190, 92)]

    return (yield from choose_among(stage, items, draw, [speech.spoken(standings.title)]))


def _people(table: Table) -> list[Player]:
    return [each for each in table.core.seating.players if each.bot is None]


def _rung(table: Table) -> int | None:
    """From 0. None unless a person is climbing the ladder."""
    if table.core.game.setup.kind != GameKind.LADDER or not _people(table):
        return None
    rivals = (each.avatar for each in table.core.seating.players if each.bot and each.avatar in OPPONENTS)
    return next(map(list(OPPONENTS).index, rivals), None)


def _climbed(table: Table) -> bool:
    game = table.core.game
    return bool(table.tally.winners(game)) and len(game.winners) == 1 and not game.stopped


def _standings(stage: Stage, table: Table) -> _Standings:
    if (rung := _rung(table)) is not None:
        return _ladder(stage, _people(table)[0], rung, won=_climbed(table))
    if table.core.game.setup.kind == GameKind.TOGETHER and _people(table):
        return _together(table)
    tonight = stage.family.tonight(stage.now_ns)
    return _Standings(
        _("Play again?"), view.podium(tonight.scores) if tonight else [], [_again(_("Rematch"))]
    )


def _again(label: str) -> Item:
    return Item(label, Exit.PLAY, picture=drawn("again"))


def _ladder(stage: Stage, climber: Player, rung: int, *, won: bool) -> _Standings:
    def start_again() -> Scene[Exit]:
        stage.family.climb(climber.name, 0)
        yield from ()
        return Exit.PLAY

    beaten = stage.family.beaten(climber.name)
    opponent = avatar_name(list(OPPONENTS)[rung])
    title = (_("You beat {name}!") if won else _("{name} is still in the way")).format(name=opponent)
    offers = [Item(_("Climb on"), Exit.PLAY, picture=drawn("play")) if won else _again(_("Try again"))]
    if beaten >= len(OPPONENTS):
        title = _("Top of the ladder!")
        offers = [
            _again(_("Rematch")),
            Item(_("From the bottom"), start_again, picture=painted("game_ladder")),
        ]
    if len(stage.joined) > 1:
        offers.append(Item(_("Who climbs?"), lambda: who_climbs(stage), picture=painted("little")))
    return _Standings(title, view.ladder(climber, beaten), offers)


def _together(table: Table) -> _Standings:
    game, players = table.core.game, table.core.seating.players
    score, best = max(game.stars.values(), default=0), table.tally.new_best(game)
    title = _("A new best score!") if best > table.tally.best else _("Can you beat your best?")
    return _Standings(title, view.together(players, score, best), [_again(_("Try again"))])
