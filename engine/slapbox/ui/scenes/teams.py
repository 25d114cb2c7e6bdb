"""Shows who is with whom before a game of teams. A slap asks for other teams."""

from slapbox.devices.sound import Effect
from slapbox.game.kinds import GameKind, other_teams
from slapbox.store.setups import make_setup, seat_bots
from slapbox.ui import game_words, speech
from slapbox.ui.language import _
from slapbox.ui.scenes.menu import CENTRE_LAMP
from slapbox.ui.scenes.narrator import Narrator
from slapbox.ui.scenes.table_messages import about_the_teams
from slapbox.ui.stage import Frame, Scene, Stage
from slapbox.ui.views.prompts import prompts
from slappad.clock import SECOND

_STILL_NS = 6 * SECOND
"""The game begins once nobody has slapped for this long."""


def choose_teams(stage: Stage, swaps: int, *, explain: bool) -> Scene[int]:
    """Takes and returns how often the table has asked for other teams."""
    settings, edition, kind = stage.settings, stage.edition, GameKind.TEAMS
    players = seat_bots(settings, edition, kind, list(stage.joined.values()))
    teams, seated = (
        make_setup(settings, edition, players, 0, kind=kind).teams,
        {each.seat: each for each in players},
    )
    hints = prompts(pad=_("Other teams"), centre=_("Start now"), centre_key=stage.centre_key)
    narrator, since_ns = Narrator(stage), stage.now_ns
    narrator.say(
        *[speech.spoken(game_words.explanation(kind))] * explain, speech.spoken(_("Slap for other teams!"))
    )
    while stage.now_ns < (
        until_ns := narrator.tick() or max(since_ns + _STILL_NS, narrator.done_ns + SECOND)
    ):
        yield Frame([*about_the_teams(seated, other_teams(teams, swaps)), *hints], until_ns, CENTRE_LAMP)
        if stage.input.centre_or_escape or stage.starting:
            break
        if stage.input.slaps:
            swaps, since_ns = swaps + 1, stage.now_ns
            stage.sound(Effect.JOIN)
    stage.starting = False
    return swaps
