"""What the box says. Each line is also shown, so it serves as its own caption."""

import string
from collections.abc import Iterable, Sequence
from pathlib import Path

from slapbox.devices.sound import Phrase
from slapbox.devices.sound.phrase import can_speak
from slapbox.game.calls import Question
from slapbox.game.events import Quip
from slapbox.game.game import Game
from slapbox.game.kinds import GameKind
from slapbox.game.pace import FASTEST_MS
from slapbox.game.players import Player
from slapbox.game.rules import MOST_SEATS
from slapbox.game.turn import Reason
from slapbox.store.editions import Card, Edition, Special
from slapbox.ui import game_words, host
from slapbox.ui.language import _, language
from slapbox.ui.views.avatars import BOT_AVATARS, avatar_name
from slapbox.ui.views.theme import colour_name

_WORD_MS = FASTEST_MS - 50
_NAME_MS = 600


def spoken(text: str) -> Phrase:
    return Phrase(text, language())


def word(edition: Edition, card: Card) -> Phrase:
    return Phrase(card.text, edition.language, _WORD_MS, Path(card.sound) if card.sound else None)


def prompt(edition: Edition, special: Special) -> Phrase:
    text = prompt_text(special)
    return Phrase(text, edition.language if text == special.prompt else language())


def prompt_text(special: Special) -> str:
    """The English editions keep their words in every language, but a child must understand what to do."""
    return {
        "Beat your chest!": _("Beat your chest!"),
        "Knock with both hands!": _("Knock with both hands!"),
        "Make a horn!": _("Make a horn!"),
        "Hush! Hand on heart!": _("Hush! Hand on heart!"),
        "Drum three times!": _("Drum three times!"),
        "Make antlers!": _("Make antlers!"),
    }.get(special.prompt, special.prompt)


def name(player: Player) -> str:
    own_face = player.bot and player.avatar in BOT_AVATARS
    return player.name or (avatar_name(player.avatar) if own_face else colour_name(player.seat))


def spoken_name(player: Player) -> Phrase:
    """The player's own recording, or the name, or the seat's colour if no voice can say the name."""
    text = name(player) if can_speak(name(player), language()) else colour_name(player.seat)
    return Phrase(text, language(), _NAME_MS, Path(player.name_sound) if player.name_sound else None)


def host_line(text: str) -> Phrase:
    return Phrase(text, language(), None if text in host.long_lines() else _WORD_MS)


def letters() -> str:
    """Those that a line under the card can need, to be painted ahead."""
    return string.ascii_letters + string.digits + ".,:!?'’·-¡¿áéíóúñàâçèêëîôùûäöüßÉÄÖÜÀÇœ"


def listed(names: Sequence[str]) -> str:
    *others, last = names
    return _("{others} and {last}").format(others=", ".join(others), last=last) if others else last


def why(reason: Reason) -> str:
    return {
        Reason.FLINCH: _("Flinch!"),
        Reason.WRONG_WORD: _("Wrong word!"),
        Reason.WRONG_ACTION: _("Wrong action!"),
        Reason.LAST: _("Last to slap!"),
        Reason.NO_SLAP: _("No slap!"),
        Reason.HESITATION: _("Too slow!"),
        Reason.MASHING: _("No drums!"),
        Reason.LATE: _("Too slow!"),
    }[reason]


def takes(names: Sequence[str]) -> str:
    text = _("{name} takes the pile") if len(names) == 1 else _("{name} share the pile")
    return text.format(name=listed(names))


def no_star(names: Sequence[str], *, mistake: bool) -> str:
    """In a round, in place of a pile."""
    return (_("A star off for {name}") if mistake else _("No star for {name}")).format(name=listed(names))


def wins(names: Sequence[str]) -> str:
    return (_("{name} wins!") if len(names) == 1 else _("{name} win!")).format(name=listed(names))


def ending(game: Game, *, record: bool = False) -> str:
    """Said before the winners' names."""
    if game.setup.lives:
        lost = _("A new best score!") if record else _("The box wins this time!")
        return _("You beat the box!") if game.winners else lost
    return _("And the champion is…") if game.over else _("This deal goes to…")


def time_is_up() -> str:
    return _("Time is up!")


def question(asked: Question) -> str:
    return {
        Question.WRONG_WORD: _("Was that the wrong word?"),
        Question.MISHEARD: _("Did I hear that wrong?"),
        Question.WRONG_GESTURE: _("Who did the wrong gesture?"),
    }[asked]


def quip(said: Quip, seat_name: str = "") -> str:
    return {
        Quip.BOX_FLIPS: _("Tired arm, {name}? I'll flip for you."),
        Quip.ANYONE_FLIPS: _("Tired arm, {name}? Anyone may flip that one."),
        Quip.FALSE_ALARM: _("False alarm! Play on."),
        Quip.NO_CALLS: _("What a lot of calls! No more for a while."),
        Quip.RACE_STANDS: _("Nice try! A race stands."),
        Quip.MORE_HELP: _("Look out, everyone: {name} has more help now!"),
        Quip.LESS_HELP: _("Brave! {name} has less help now."),
        Quip.SHUFFLED: _("Where were we? I've shuffled, so no peeking!"),
    }[said].format(name=seat_name)


def get_ready() -> str:
    return _("Get ready!")


def anyone_there() -> str:
    return _("Is anyone there?")


def again() -> str:
    return _("Let's try another card!")


def last_minute() -> str:
    return _("Last minute! Then the fewest cards wins.")


def offer(player: Player) -> str:
    return _("A helping hand for a little one?") if player.little else _("Would you like a head start?")


def lesson() -> dict[str, str]:
    return {
        "intro": _("Every card comes with the next word. Say them with me!"),
        "match": _("The card and the word are the same. Everyone, slap!"),
        "last": _("The last to slap takes the pile. Get rid of your cards!"),
        "plain": _("This card is not the word. Hands still!"),
        "oops": _("Oops! That is a flinch, and it costs you the pile."),
        "special": _("A special card! Do its action first, then slap."),
        "pod": _("A special card! Touch your pod as the hand does, then slap."),
        "act_it_out": _("Rest your hands on your pod. Now lift them, act it out, and slap!"),
        "not_yet": _("Not yet! Do this card's action, and then slap."),
        "players": _("On your turn, flip and say the next word. The centre button calls a wrong word."),
        "good": _("Well done!"),
        "first_slap": _("To win, run out of cards, then be first to slap a match."),
        "last_card": _("To win, flip your last card and take none back."),
    }


def words(edition: Edition) -> list[Phrase]:
    return [word(edition, card) for card in edition.words]


def table_phrases(edition: Edition, players: Sequence[Player], rules: Iterable[str] = ()) -> list[Phrase]:
    """All that a game can say, what is needed first coming first. `rules` are its rounds'."""
    lines = [*host.short_lines(little=any(each.little for each in players)), *host.long_lines()]
    rare = [
        anyone_there(),
        again(),
        last_minute(),
        time_is_up(),
        *map(question, Question),
        quip(Quip.FALSE_ALARM),
    ]
    rare += [offer(Player(seat=1, little=little)) for little in (False, True)]
    rare += [
        _("You beat the box!"),
        _("The box wins this time!"),
        _("A new best score!"),
        _("And the champion is…"),
        _("This deal goes to…"),
    ]
    first = [*words(edition), *map(spoken, [get_ready(), *rules]), *map(spoken_name, players)]
    return [*first, *map(host_line, lines), *map(spoken, rare)]


def lesson_phrases(edition: Edition) -> list[Phrase]:
    return [*map(spoken, lesson().values()), *(prompt(edition, special) for special in edition.specials)]


def all_phrases(edition: Edition) -> list[Phrase]:
    """In the current language. Players' own names are rendered when they sit down."""
    guests = [Player(seat=seat, little=True) for seat in range(1, MOST_SEATS + 1)]
    explanations = map(spoken, map(game_words.explanation, GameKind))
    return [*table_phrases(edition, guests), *lesson_phrases(edition), *explanations]
