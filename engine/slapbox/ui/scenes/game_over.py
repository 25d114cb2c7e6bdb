"""The end of a game: counts it towards the evening, the ladder or the best score, and offers another."""

from collections.abc import Sequence
from typing import NamedTuple

from slapbox.devices.screen.looks import Sprite
from slapbox.devices.sound import Mood
from slapbox.game.best_moments import best_moments
from slapbox.game.bots import OPPONENTS
from slapbox.game.game import MINUTE_NS, Game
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


class Standings(NamedTuple):
    """How things stand after a game."""

    title: str
    sprites: list[Sprite]
    offers: list[Item]
    """The ways to play the same game again."""


def count_game(stage: Stage, table: Table) -> Standings:
    game, players = table.core.game, table.core.seating.players
    people = [each for each in players if each.bot is None]
    # A bot that stands in for a failed pad wins nothing for its player.
    winners = table.core.seating.people.intersection(game.winners)
    # Or whoever flips first could end each game at once, a card ahead.
    barely_begun = game.stopped and game.played_ns < MINUTE_NS
    if people and not barely_begun:
        stage.family.add_game(people, winners, best_moments(table.verdicts), stage.now_ns)
    rungs = [list(OPPONENTS).index(each.avatar) for each in players if each.bot and each.avatar in OPPONENTS]
    if game.setup.kind == GameKind.LADDER and people and rungs:
        return _ladder(
            stage, people[0], rungs[0], won=bool(winners) and len(game.winners) == 1 and not game.stopped
        )
    if game.setup.kind == GameKind.TOGETHER and people:
        return _together(stage, game, players)
    tonight = stage.family.tonight(stage.now_ns)
    return Standings(_("Play again?"), view.podium(tonight.scores) if tonight else [], [_again(_("Rematch"))])


def game_over(stage: Stage, table: Table, standings: Standings) -> Scene[Exit]:
    """`PLAY` is the same game again."""
    stage.status = "Game over"
    stage.music(Mood.LOBBY)
    yield from show_awards(stage, table.outcomes, table.core.seating, piles=not table.core.game.setup.lives)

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


def _again(label: str) -> Item:
    return Item(label, Exit.PLAY, picture=drawn("again"))


def _ladder(stage: Stage, climber: Player, rung: int, *, won: bool) -> Standings:
    def start_again() -> Scene[Exit]:
        stage.family.climb(climber.name, 0)
        yield from ()
        return Exit.PLAY

    beaten = max(stage.family.beaten(climber.name), rung + won)
    stage.family.climb(climber.name, beaten)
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
    return Standings(title, view.ladder(climber, beaten), offers)


def _together(stage: Stage, game: Game, players: Sequence[Player]) -> Standings:
    score, before = max(game.stars.values(), default=0), stage.family.together_best
    stage.family.score_together(score)
    title = _("A new best score!") if score > before else _("Can you beat your best?")
    return Standings(title, view.together(players, score, max(score, before)), [_again(_("Try again"))])
