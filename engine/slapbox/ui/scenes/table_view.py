"""Builds the table's view for those who are seated."""

from collections.abc import Mapping

from slapbox.devices.controls.keymap import action_keys
from slapbox.devices.screen.looks import Sprite
from slapbox.game.game import Game
from slapbox.game.players import Mode
from slapbox.game.seating import Seating
from slapbox.store.editions import Edition, Special
from slapbox.ui.language import _
from slapbox.ui.stage import Stage
from slapbox.ui.views.action import ActionPanel
from slapbox.ui.views.seats import SeatRow
from slapbox.ui.views.table import TableView, call_reminder
from slappad.inputs import Control


def table_view(
    stage: Stage,
    edition: Edition,
    seating: Seating,
    game: Game,
    keys: Mapping[int, str],
    *,
    listening: bool = False,
    calls: bool = True,
) -> TableView:
    """`keys` names the pad's key of each seat on the keyboard. `calls` is whether any are left."""
    deal, out = game.deal, game.setup.rules.act_it_out

    def panel(special: Special) -> ActionPanel:
        shape = special.action.as_shape()
        acting = [
            each.seat
            for each in seating.playing
            if not each.bot and seating.acts(each, special.id, act_it_out=out)
        ]
        to_type = {
            seat: action_keys(shape, lambda control, seat=seat: stage.key((seat, control)), _("hold {key}"))  # type: ignore[misc]
            for seat in acting
            if keys.get(seat)
        }
        pod = not out and any(seat not in seating.options.keyed for seat in acting)
        return ActionPanel(special, to_type, still=stage.settings.reduced_motion, pod=pod)

    aside: list[Sprite] | None = [] if deal.twist and not deal.twist.word_shown else None
    if seating.options.mode is Mode.PLAYERS:
        aside = call_reminder(stage.centre_key, calls=calls, listening=listening)
    row = SeatRow(seating.playing, keys, game.deals_won, deal.teams, stars=deal.twist is not None)
    actions = {special.id: panel(special) for special in edition.specials}
    pairs = deal.twist is not None and deal.twist.two_cards
    return TableView(edition, seating.playing, row, actions, deal.words, aside=aside, pairs=pairs)


def pad_keys(stage: Stage, seating: Seating) -> dict[int, str]:
    pads = stage.controls.pads
    return {
        each.seat: stage.key((each.seat, Control.PAD)) for each in seating.playing if each.seat not in pads
    }
