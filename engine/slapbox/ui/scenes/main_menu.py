"""What the centre button opens in the lobby: the games, and the way to everything else."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from slapbox.devices.screen.looks import Sprite
from slapbox.game.bots import OPPONENTS
from slapbox.game.kinds import GameKind
from slapbox.game.players import Player
from slapbox.ui import game_words, speech
from slapbox.ui.language import _
from slapbox.ui.scenes.honours import evening_items, leaderboard_item
from slapbox.ui.scenes.house_rules import house_rules_item
from slapbox.ui.scenes.lobby import offered_game
from slapbox.ui.scenes.menu import Exit, Item, back, choose_among, drawn, menu, painted
from slapbox.ui.scenes.options import edition_item, game_item, pictured_phone_items, sound_and_screen_item
from slapbox.ui.scenes.people import player_item, players_item
from slapbox.ui.scenes.setup import box_items
from slapbox.ui.scenes.switching_off import switch_off_items
from slapbox.ui.stage import Scene, Stage, watched
from slapbox.ui.views import lobby as view
from slapbox.ui.views.avatars import avatar_name


def next_rung(stage: Stage, name: str) -> int:
    """One who has beaten every bot plays the last again."""
    return min(stage.family.beaten(name), len(OPPONENTS) - 1)


def main_menu(stage: Stage) -> Scene[Exit]:
    """After `PLAY`, the game is the `offered_game`. The ladder's climber is the first of `stage.joined`."""
    stage.status = "Menu"
    if not stage.joined:
        return (yield from _more(stage))

    def items() -> list[Item]:
        return [
            *(_game_item(stage, kind) for kind in GameKind),
            Item(_("Learn to play"), Exit.LEARN, note=_("It takes about a minute"), picture=drawn("learn")),
            players_item(stage),
            *(replace(each, value="") for each in pictured_phone_items(stage)),
            Item(
                _("More"), lambda: _more(stage), note=_("Cards, house rules and sound"), picture=drawn("more")
            ),
            back(_("So that more can join")),
        ]

    def draw(listed: Sequence[Item], at: int) -> list[Sprite]:
        return view.games([each for _seat, each in sorted(stage.joined.items())], listed, at, listed[at].note)

    games = choose_among(stage, items, draw, first=list(GameKind).index(offered_game(stage)))
    return (yield from watched(games, lambda: not stage.joined)) or Exit.BACK


def _game_item(stage: Stage, kind: GameKind) -> Item:
    def play() -> Scene[Exit]:
        if kind is GameKind.LADDER and len(stage.joined) > 1 and (yield from who_climbs(stage)) is Exit.BACK:
            return Exit.BACK
        if kind is not offered_game(stage):
            stage.choose(game=kind.value)
        return Exit.PLAY if stage.joined else Exit.BACK

    best, climbers = stage.family.together_best, list(stage.joined.values())
    value, note = {
        GameKind.QUICK: (_("A few minutes"), _("Be the first to get rid of your cards")),
        GameKind.PARTY: (_("Twists!"), _("Short rounds with silly rules, and a big final")),
        GameKind.TEAMS: (_("In pairs"), _("Two of you share a hand")),
        GameKind.TOGETHER: (
            _("Best: {score}").format(score=best) if best else _("All together"),
            _("Everyone on the same side, faster and faster"),
        ),
        GameKind.LADDER: (
            _next_opponent(stage, climbers[0]) if len(climbers) == 1 else _("For one"),
            _("Beat nine animals, one by one"),
        ),
        GameKind.BOOK: (_("The long one"), _("The whole deck, by the printed rules")),
    }[kind]
    title = game_words.title(kind)
    return Item(
        title, play, value, note, painted(f"game_{kind}"), (speech.spoken(title), speech.spoken(note))
    )


def _next_opponent(stage: Stage, player: Player) -> str:
    return _("Next: {name}").format(name=avatar_name(list(OPPONENTS)[next_rung(stage, player.name)]))


def who_climbs(stage: Stage) -> Scene[Exit]:
    """With `PLAY`, the one who was chosen has become the first of `stage.joined`."""

    def climb(seat: int) -> Scene[Exit]:
        for other in [each for each in stage.joined if each != seat]:
            stage.joined[other] = stage.joined.pop(other)
        yield from ()
        return Exit.PLAY

    def items() -> list[Item]:
        people = [
            replace(player_item(each, partial(climb, seat)), value=_next_opponent(stage, each))
            for seat, each in sorted(stage.joined.items())
        ]
        return [*people, back()]

    return menu(stage, lambda: _("Who climbs?"), items)


def _more(stage: Stage) -> Scene[Exit]:
    def items() -> list[Item]:
        return [
            back(),
            *([] if stage.joined else pictured_phone_items(stage)),
            edition_item(stage),
            house_rules_item(stage),
            game_item(stage),
            sound_and_screen_item(stage),
            *evening_items(stage),
            leaderboard_item(stage),
            *(replace(each, picture=painted("button")) for each in box_items(stage)),
            *switch_off_items(stage),
        ]

    return menu(stage, lambda: "Slapbox", items)
