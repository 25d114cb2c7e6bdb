"""The end of a deal or a game."""

from collections.abc import Mapping, Sequence

from slapbox.devices.screen.looks import MIDDLE, Look, Sprite, Text
from slapbox.game.game import Game
from slapbox.game.players import Player
from slapbox.game.rules import Win
from slapbox.game.tally import ForFun, Tally
from slapbox.ui import speech
from slapbox.ui.language import _, ngettext
from slapbox.ui.views.avatars import avatar
from slapbox.ui.views.seats import spread
from slapbox.ui.views.theme import WHITE, headline, prop, seats_title


def winners(players: Sequence[Player], heading: str, text: str) -> list[Sprite]:
    """With no players, the box has won."""
    width, middles = spread(len(players) or 1, 290)
    size = min(width, 250)
    pictures = [avatar(each, size) for each in players]
    sprites = []
    for picture, x in zip(pictures or [prop("robot", size)], middles, strict=True):
        sprites += [Sprite(picture, x, 345), Sprite(prop("crown", round(size * 0.7)), x, 345 - size * 0.76)]
    seats = [each.seat for each in players]
    words = Sprite(seats_title(heading, seats), MIDDLE, 535) if seats else headline(heading, 535)
    return [*sprites, words, Sprite(Text(text, 44, WHITE), MIDDLE, 615)]


def looks(players: Mapping[int, Player]) -> list[Look]:
    """What a deal's win by any one seat needs, to be painted ahead."""
    screens = (
        winners([each], speech.wins([speech.name(each)]), text)
        for each in players.values()
        for text in _ways_to_win()
    )
    return [sprite.look for sprites in screens for sprite in sprites]


def crowned(game: Game, tally: Tally) -> tuple[int, ...]:
    """A new best score against the box is a win too."""
    if tally.new_best(game) > tally.best:
        return game.setup.seats
    return game.winners if game.over else game.deal.winners


def counts(game: Game) -> dict[int, int]:
    """For the seats' tiles. A champion of several deals is not the one with the fewest cards in the last."""
    if game.deal.twist:
        return game.stars
    if not _of_several_deals(game):
        return game.deal.counts
    return {seat: game.cards_left(seat) for seat in game.setup.seats} if _on_cards(game) else {}


def title(game: Game, names: Mapping[int, str], tally: Tally) -> str:
    if game.setup.lives:
        return speech.ending(game, record=bool(crowned(game, tally)))
    return speech.wins([names[seat] for seat in game.winners or game.deal.winners])


def for_fun(game: Game, tally: Tally) -> str:
    return {
        ForFun.ENDED_EARLY: _("Ended early, so this one is just for fun!"),
        ForFun.BOT_PLAYED: _("A bot did the work, so this one is just for fun!"),
        None: "",
    }[tally.for_fun(game)]


def last_deal(game: Game, names: Mapping[int, str]) -> str:
    """Who won it, if that is not what the title says."""
    if game.stopped or not _of_several_deals(game) or game.deal.winners == game.winners:
        return ""
    return _("The last deal went to {name}").format(
        name=speech.listed([names[seat] for seat in game.deal.winners])
    )


def note(game: Game) -> str:
    """How the deal, or the game, was won."""
    deals = len(game.results) - len(game.setup.rounds)
    if game.setup.lives:
        score = max(game.stars.values())
        text = ngettext("{n} star, and level {level}", "{n} stars, and level {level}", score)
        return text.format(n=score, level=len(game.results))
    if game.stopped:
        return _("In the lead when the game was ended")
    if _of_several_deals(game):
        won = game.deals_won[game.winners[0]]
        text = ngettext("Champion, with {won} deal of {deals}", "Champion, with {won} deals of {deals}", won)
        return text.format(won=won, deals=deals) + _(", and the fewest cards left in all") * _on_cards(game)
    on_time, by_a_slap, by_a_card = _ways_to_win()
    if game.results[-1].timed_out:
        return on_time
    if not game.over:
        return _("That was deal {deals}. Another is coming!").format(deals=deals)
    return by_a_slap if game.deal.rules.win is Win.FIRST_SLAP else by_a_card


def _ways_to_win() -> tuple[str, str, str]:
    return _("Time is up: the fewest cards wins"), _("No cards left, and first to slap!"), _("No cards left!")


def _of_several_deals(game: Game) -> bool:
    return game.over and len(game.results) - len(game.setup.rounds) > 1


def _on_cards(game: Game) -> bool:
    """Another seat has won as many deals as the champion."""
    won = game.deals_won
    return list(won.values()).count(won[game.winners[0]]) > len(game.winners)
