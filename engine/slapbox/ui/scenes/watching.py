"""Games that are only watched: the lobby's demonstration, and a recorded game."""

from collections.abc import Sequence

from slapbox.game import game as games
from slapbox.game.core import GivenTurn
from slapbox.game.game import Length, Setup
from slapbox.game.players import Level, Mode, Player
from slapbox.ui.language import _
from slapbox.ui.scenes.table import Table
from slapbox.ui.stage import Scene, Stage, watched
from slapbox.ui.views.table import banner, note
from slapbox.ui.views.theme import MIST
from slappad.clock import SECOND
from slappad.inputs import Control

DEMONSTRATION_NS = 60 * SECOND
_DEMONSTRATION_SEATS = (1, 2, 3, 4)


def demonstration(stage: Stage) -> Scene[bool]:
    """Bots play, in silence, for a minute. True if someone touched the box."""
    edition, seed, until_ns = stage.edition, stage.rng.randrange(2**31), stage.now_ns + DEMONSTRATION_NS
    setup = Setup(
        deck=edition.deck, rules=edition.rules, seats=_DEMONSTRATION_SEATS, seed=seed, length=Length(deals=1)
    )
    bots = [Player(seat=seat, bot=Level.NORMAL) for seat in setup.seats]
    table = Table(stage, games.start(setup), bots, edition, Mode.BOX, live=False)
    key = stage.key((1, Control.PAD))
    invitation = _("Press {key} to play!").format(key=key) if key else _("Slap a pad to play!")
    table.screen.idle_caption = banner(invitation)
    stage.muted = True
    try:
        yield from watched(table.play(), lambda: stage.input.presses or stage.now_ns >= until_ns)
    finally:
        stage.muted = False
    return bool(stage.input.presses)


def replay(stage: Stage, setup: Setup, turns: Sequence[GivenTurn]) -> Scene[None]:
    stage.status = "Replay"
    players = turns[0][1] if turns else [Player(seat=seat) for seat in setup.seats]
    table = Table(stage, games.start(setup), players, stage.edition, Mode.BOX, live=False, given=turns)
    text = _("Replay. {centre} stops it.").format(centre=stage.centre_key or _("The centre button"))
    table.screen.idle_caption = note(text, MIST)
    yield from watched(table.play(), lambda: stage.input.centre_or_escape)
