"""The screens that interrupt a game: a round's introduction, a vote, an offer, a void turn."""

from collections.abc import Mapping, Sequence

from slapbox.devices.screen.looks import Look, Sprite
from slapbox.game import events
from slapbox.game.bots import OPPONENTS
from slapbox.game.calls import FEWEST_VOTERS, Question
from slapbox.game.game import Game
from slapbox.game.kinds import GameKind
from slapbox.game.players import Player
from slapbox.ui import game_words, speech
from slapbox.ui.language import _
from slapbox.ui.scenes.notices import brief_notices
from slapbox.ui.stage import Stage
from slapbox.ui.views.avatars import avatar, face_or_badge
from slapbox.ui.views.cards import face
from slapbox.ui.views.introductions import introduction, marked, pair
from slapbox.ui.views.prompts import message, prompts
from slapbox.ui.views.table import TableView, hearts
from slapbox.ui.views.theme import prop

_CARD = 190


def message_for(event: events.Event, stage: Stage, view: TableView) -> list[Sprite] | None:
    match event:
        case events.RoundBegan(game):
            return _round(game, view)
        case events.Voided(misheard):
            why = (
                _("The box misheard.")
                if misheard
                else _("The box may have missed a touch, and it never guesses.")
            )
            return message(speech.again(), " ".join([why, *brief_notices(stage)[:1]]))
        case events.Unattended(same_card):
            why = _("Nobody slapped in time, so that card comes again.") if same_card else ""
            hints = prompts(pad=_("Play on"), centre=_("Menu"), centre_key=stage.centre_key)
            return [*message(speech.anyone_there(), why), *hints]
        case events.HeadStartOffered(player):
            body = _("It makes the race fair for everyone. Wait to say no.")
            if player.little:
                body = _("Pictures for words, no actions, and a big head start. Wait to say no.")
            body = f"{speech.name(player)}: {body}"
            title = speech.offer(player)
            hints = prompts(centre=_("Yes, please"), centre_key=stage.centre_key)
            return [
                *message(title, body, prop("little", 240) if player.little else face_or_badge(player, 240)),
                *hints,
            ]
        case events.Called(question, flipper):
            others = sum(not each.bot for each in view.players.values()) - 1
            owning_up = _("{name}, slap to own up!")
            outvoting = _("Slap if it was! {name} can own up, or three of you can outvote the rest.")
            body = {
                Question.WRONG_WORD: owning_up if others < FEWEST_VOTERS else outvoting,
                Question.MISHEARD: _("If {name} said the right word, everyone else slap."),
                Question.WRONG_GESTURE: _("Slap to own up. Or everyone but the culprit slaps."),
            }[question].format(name=view.names[flipper])
            return introduction([prop("hand", 220)], speech.question(question), body)
    return None


def about_the_game(game: Game, view: TableView) -> tuple[list[Sprite], str]:
    """The screen that explains a game before it begins, and what is said."""
    kind = GameKind(game.setup.kind)
    rival = next((each for each in view.players.values() if each.bot and each.avatar in OPPONENTS), None)
    if kind is GameKind.LADDER and rival:
        rung = list(OPPONENTS).index(rival.avatar) + 1
        text = game_words.habit(rival.avatar)
        text = f"{game_words.explanation(kind)} {text}" if rung == 1 else text
        above = _("Challenger {number} of {count}").format(number=rung, count=len(OPPONENTS))
        return introduction([avatar(rival, 260)], view.names[rival.seat], text, above), text
    text = game_words.explanation(kind)
    return introduction([prop(f"game_{kind}", 260)], game_words.title(kind), text), text


def about_the_teams(players: Mapping[int, Player], teams: Sequence[Sequence[int]]) -> list[Sprite]:
    faces = [pair([players[seat] for seat in team]) for team in teams]
    who = " · ".join(speech.listed([speech.name(players[seat]) for seat in team]) for team in teams)
    return introduction(faces, game_words.title(GameKind.TEAMS), game_words.explanation(GameKind.TEAMS), who)


def _round(game: Game, view: TableView) -> list[Sprite]:
    number, setup, edition = len(game.results), game.setup, view.edition
    title, rule = game_words.introduction(game, edition, number)
    if not game.deal.twist:
        return introduction([prop("crown", 240)], title, rule)
    twist, card = game.deal.twist, game_words.twist_card(game, number)
    words = [edition.card(word) for word in game.deal.words][:6]
    cards = words[:1] * 2 if twist.snap else words[:2] if twist.two_cards else words
    pictures: list[Look] = [
        face(each, _CARD) for each in (edition.specials if twist.name == "stampede" else cards)
    ]
    if card:
        pictures = [marked(face(edition.card(card), _CARD), forbidden=bool(twist.forbidden))]
    if setup.lives:
        return introduction(pictures if card else [hearts(game.lives, setup.lives)], title, rule)
    above = _("Round {number} of {count}").format(number=number + 1, count=len(setup.rounds))
    return introduction(pictures, title, rule, above)
