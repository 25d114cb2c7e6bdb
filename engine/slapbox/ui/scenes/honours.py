"""Shows what people have won, and reads it out: awards, an evening's best moments, and the leaderboard."""

from collections.abc import Callable, Sequence
from functools import partial

from slapbox.devices.screen.looks import Sprite
from slapbox.devices.sound import Effect, Phrase
from slapbox.game.awards import Award, AwardKind, awards, one_each
from slapbox.game.best_moments import Best, BestMoment
from slapbox.game.players import Player
from slapbox.game.turn import Outcome
from slapbox.store.family import Evening
from slapbox.ui import speech
from slapbox.ui.language import _, ngettext
from slapbox.ui.scenes.menu import CENTRE_LAMP, Item, drawn, painted, until_centre
from slapbox.ui.scenes.narrator import Narrator
from slapbox.ui.stage import Frame, Scene, Stage
from slapbox.ui.views import honours as view
from slapbox.ui.views.explanation import decimals_for, milliseconds
from slapbox.ui.views.honours import Honour
from slapbox.ui.views.prompts import message, prompts
from slapbox.ui.views.theme import prop
from slappad.clock import MS

_SHORTEST_NS = 1800 * MS
_PAUSE_NS = 400 * MS


def show_awards(
    stage: Stage, outcomes: Sequence[Outcome], players: Sequence[Player], *, piles: bool = True
) -> Scene[None]:
    seats, earned = {player.seat: player for player in players}, awards(outcomes, players)
    earned = [each for each in earned if piles or each.kind is not AwardKind.PILE_COLLECTOR]
    if won := [_award(each, seats[each.seat]) for each in one_each(earned)]:
        draw = partial(view.awards, won)
        if not (yield from _read_out(stage, [], won, draw, _("Go on"))):
            yield from until_centre(stage, draw(None), _("Go on"))


def show_evening(stage: Stage, evening: Evening, title: str, *, goodbye: bool = False) -> Scene[None]:
    """With `goodbye`, it ends by itself."""
    moments, label = list(map(_moment, evening.moments)), _("Go on") if goodbye else _("Back")
    most = max((each.wins for each in evening.scores), default=0)
    leaders = [Player(seat=each.seat, name=each.name) for each in evening.scores if each.wins == most > 0]
    opening = [speech.spoken(title)]
    if leaders:
        opening += [speech.spoken(_("The most wins:")), *map(speech.spoken_name, leaders)]
    draw = partial(view.evening, title, evening.scores, moments)
    if not (yield from _read_out(stage, opening, moments, draw, label)) and not goodbye:
        yield from until_centre(stage, draw(None), label)


def evening_items(stage: Stage) -> list[Item]:
    """The earlier evening has no date, since a Pi's clock may be years out."""
    evenings = {
        _("Tonight"): (stage.family.tonight(stage.now_ns), painted("star")),
        _("Last time"): (stage.family.last_night(stage.now_ns), drawn("moon")),
    }
    note = _("The score and the best moments")
    return [
        Item(title, partial(show_evening, stage, evening, title), note=note, picture=picture)
        for title, (evening, picture) in evenings.items()
        if evening
    ]


def leaderboard_item(stage: Stage) -> Item:
    def leaderboard() -> Scene[None]:
        if standings := stage.recorder.leaderboard:
            return until_centre(stage, view.leaderboard(standings), _("Back"))
        body = _("Play with a name, and your wins and your best slap show here.")
        return until_centre(stage, message(_("Leaderboard"), body, prop("crown", 280)), _("Back"))

    return Item(_("Leaderboard"), leaderboard, picture=painted("crown"))


def _read_out(
    stage: Stage,
    opening: Sequence[Phrase],
    honours: Sequence[Honour],
    draw: Callable[[int | None], list[Sprite]],
    label: str,
) -> Scene[bool]:
    """Lights each in turn while it is said. True if the centre button cut that short."""
    narrator, hint = Narrator(stage), prompts(centre=label, centre_key=stage.centre_key)
    turns: list[tuple[int | None, Sequence[Phrase]]] = [(None, opening)] if opening else []
    turns += [
        (n, [speech.spoken(each.title), speech.spoken_name(each.player)]) for n, each in enumerate(honours)
    ]
    stage.prepare(phrase for _lit, phrases in turns for phrase in phrases)
    for lit, phrases in turns:
        shown, began_ns = [*draw(lit), *hint], stage.now_ns
        stage.sound(Effect.POINT)
        narrator.say(*phrases)
        while stage.now_ns < (
            until_ns := narrator.tick() or max(began_ns + _SHORTEST_NS, narrator.done_ns + _PAUSE_NS)
        ):
            yield Frame(shown, until_ns, CENTRE_LAMP)
            if stage.input.centre_or_escape:
                stage.speaker.hush()
                stage.sound(Effect.CHOOSE)
                return True
    return False


def _award(award: Award, player: Player) -> Honour:
    n = award.value
    times, cards = ngettext("{n} time", "{n} times", n), ngettext("in {n} card", "in {n} cards", n)
    picture, title, figure = {
        AwardKind.QUICKEST_SLAP: (drawn("bolt"), _("Quickest slap"), milliseconds(n)),
        AwardKind.MOST_FIRSTS: (painted("crown"), _("Most often first"), times),
        AwardKind.STEADIEST: (painted("star"), _("Steadiest hand"), _("within {n}%")),
        AwardKind.NEVER_FLINCHED: (drawn("yes"), _("Never flinched"), cards),
        AwardKind.PILE_COLLECTOR: (
            painted("back"),
            _("Pile collector"),
            ngettext("{n} pile", "{n} piles", n),
        ),
        AwardKind.CLOSE_SHAVE: (painted("clock"), _("Closest call"), _safe_by(n)),
        AwardKind.GREAT_ESCAPER: (drawn("flag"), _("Just in time"), times),
        AwardKind.KEENEST: (painted("hand"), _("Keenest hand"), ngettext("{n} flinch", "{n} flinches", n)),
        AwardKind.HARD_WORKER: (painted("pad"), _("Busiest hand"), ngettext("{n} slap", "{n} slaps", n)),
        AwardKind.OWN_BEST: (painted("logo"), _("Super slap"), milliseconds(n)),
        AwardKind.GOOD_SPORT: (painted("heart"), _("Good sport"), ngettext("{n} card", "{n} cards", n)),
    }[award.kind]
    return Honour(picture, title, figure.format(n=n), player)


def _moment(moment: BestMoment) -> Honour:
    n = moment.value
    picture, title, figure = {
        Best.QUICKEST_SLAP: (drawn("bolt"), _("Quickest slap"), milliseconds(n)),
        Best.CLOSEST_CALL: (painted("clock"), _("Closest call"), _safe_by(n)),
        Best.LONGEST_STREAK: (painted("star"), _("Longest streak"), _("first {n} times running")),
        Best.BIGGEST_PILE: (painted("back"), _("Biggest pile"), ngettext("{n} card", "{n} cards", n)),
    }[moment.kind]
    player = Player(seat=moment.seat, name=moment.name, avatar=moment.avatar)
    return Honour(picture, title, figure.format(n=n), player)


def _safe_by(margin_ns: int) -> str:
    return _("safe by {time}").format(time=milliseconds(margin_ns, decimals_for(margin_ns)))
