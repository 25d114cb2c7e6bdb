"""Shows a recorded game on the screen."""

from collections.abc import Sequence

from msgspec.structs import replace

from slapbox.app.launch import launch
from slapbox.game.core import GivenTurn
from slapbox.game.game import Setup
from slapbox.store.editions import Edition
from slapbox.store.settings import Settings
from slapbox.ui.scenes.watching import replay


def watch_replay(settings: Settings, edition: Edition, setup: Setup, turns: Sequence[GivenTurn]) -> None:
    launch(
        lambda: replace(settings, record=False), lambda stage: replay(stage, setup, turns), edition=edition
    )
