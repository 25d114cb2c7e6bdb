"""A verdict on the screen: at the table, or as a photo finish."""

from msgspec.structs import replace

from slapbox.devices.screen.looks import Look, Sprite, Text
from slapbox.game.deal import Kind
from slapbox.game.events import Judged
from slapbox.game.game import stars_won
from slapbox.game.referee import team_slaps, tied_for_the_win, window_ns
from slapbox.game.turn import Ending, Mark, Reason, Slap
from slapbox.ui import speech
from slapbox.ui.language import _
from slapbox.ui.views.cards import bubble
from slapbox.ui.views.explanation import explain, figure, milliseconds, places
from slapbox.ui.views.photo_finish import PhotoFinish
from slapbox.ui.views.table import TableView, banner, note
from slapbox.ui.views.table_parts import Parts
from slapbox.ui.views.theme import ALARM, GOLD, GOOD, MIST, WHITE
from slappad.clock import MS

_TIME_NS, SAID_NS, TOLD_NS = 5 * MS, 25 * MS, 40 * MS
"""The times come in turn, then the host's line, then the reason. At once they would cost a Pi a frame."""
FLY_NS = 380 * MS
_FLIGHT_NS, _FOLLOW_NS = 360 * MS, 45 * MS
_MOST_FLYING = 6


def verdict_looks() -> list[Look]:
    """The boxes and letters of a verdict and of a win, to be painted ahead."""
    boxes = (bubble("").sprites[0].look, banner("").sprites[0].look)
    return [*boxes, *(Text(speech.letters(), size) for size in (44, 48, 68, 84))]


class Verdict:
    """`stars` are the seats' before it, in a round. `line` is the host's, about the seat `about`."""

    def __init__(
        self, judged: Judged, view: TableView, stars: dict[int, int], lives: bool, line: str, about: int
    ) -> None:
        self.judged, self._view, self._line, self._about = judged, view, line, about
        self._finish: PhotoFinish | None = None
        self._reason = ""
        self._signs: dict[int, tuple[str, str]] = {}
        self.follow(judged.outcome.marks)
        before, outcome = judged.before, judged.outcome
        self._won = (
            {} if lives and outcome.takers else stars_won(outcome, before.racers) if before.twist else {}
        )
        self._counts = (before.counts, judged.after.counts)
        if before.twist:
            self._counts = (
                stars,
                {seat: max(had + self._won.get(seat, 0), 0) for seat, had in stars.items()},
            )
        self._lives = lives
        self._flying = 0 if before.twist else min(len(before.pile), _MOST_FLYING)
        self.landed_ns = FLY_NS + _FLIGHT_NS + self._flying * _FOLLOW_NS

    def follow(self, marks: tuple[Mark, ...]) -> None:
        """Takes the slaps that have landed. A team's slower slap is left out, as it would look last."""
        if marks and self.judged.outcome.marks:
            counted = team_slaps(self.judged.before, marks)
            shown = tuple(mark for mark in marks if mark.fault or mark in counted)
            self.judged = replace(self.judged, outcome=replace(self.judged.outcome, marks=shown))
            self._finish, self._reason, self._signs = None, "", {}

    @property
    def title(self) -> str:
        before, outcome = self.judged.before, self.judged.outcome
        names = [self._view.names[seat] for seat in outcome.takers or self.judged.after.winners]
        if outcome.ending is Ending.CLEARED:
            return _("All in time!")
        if not outcome.takers:
            return speech.wins(names)
        if self._lives:
            return _("A heart is lost")
        mistake = any(self._counts[1][seat] < self._counts[0][seat] for seat in outcome.takers)
        return speech.no_star(names, mistake=mistake) if before.twist else speech.takes(names)

    @property
    def reason(self) -> str:
        self._reason = self._reason or _reason(self.judged, self._view)
        return self._reason

    @property
    def finish(self) -> PhotoFinish:
        self._finish = self._finish or PhotoFinish(
            self._view, self.judged, self._counts, self.title, self.reason
        )
        return self._finish

    def at_the_table(self, card: Parts | None, elapsed_ns: int, *, still: bool) -> Parts:
        """Each tile has its time, and the pile flies. The `card` stays up if it shows a mistake."""
        before, outcome, view = self.judged.before, self.judged.outcome, self._view
        evidence = outcome.reason in (Reason.FLINCH, Reason.WRONG_ACTION, Reason.WRONG_WORD, Reason.NO_SLAP)
        gone = bool(self._flying and outcome.takers) and elapsed_ns >= FLY_NS and not evidence
        shown = card if before.flip and not gone else None
        if shown and elapsed_ns < SAID_NS:
            parts = replace(shown)
        else:
            parts = view.waiting(
                self.judged.after if gone else before, self._line or self.title, seat=self._about
            )
            if shown:
                parts.card, parts.aside = shown.card, shown.aside
        signs = self._times(elapsed_ns)
        landed = elapsed_ns >= FLY_NS + (0 if still or not self._flying else _FLIGHT_NS)
        untimed = {mark.seat for mark in outcome.marks}.difference(signs)
        parts.tiles = view.row.tiles(
            self._counts[landed], blamed=outcome.takers, slapped=untimed, signs=signs
        )
        if outcome.ending is Ending.CLEARED:
            parts.caption = banner(self.title, GOOD)
        elif elapsed_ns >= TOLD_NS:
            parts.caption = banner(f"{self.title} · {self.reason}", WHITE)
        shares = (
            (elapsed_ns - FLY_NS - n * _FOLLOW_NS) / _FLIGHT_NS for n in range(0 if still else self._flying)
        )
        parts.flying = [
            (view.small_back, outcome.takers[n % len(outcome.takers)], share)
            for n, share in enumerate(shares)
            if 0 <= share < 1 and outcome.takers
        ]
        return parts

    def after_the_photo(self) -> Parts:
        """The table again, so that eyes and hands are ready for the next card."""
        view = self._view
        parts = view.waiting(self.judged.after, self._line or self.title, seat=self._about)
        parts.tiles = view.row.tiles(self._counts[1], ringed=self.judged.outcome.takers)
        parts.caption = note(self.reason, MIST)
        return parts

    def photo(self) -> list[Sprite]:
        """The photo finish, whole and still, with no row of seats."""
        return self.finish.whole()

    def _times(self, elapsed_ns: int) -> dict[int, tuple[str, str]]:
        """Those whose turn has come, by seat, each with its colour."""
        outcome, signs = self.judged.outcome, self._signs
        if due := outcome.marks[len(signs) : -(-elapsed_ns // _TIME_NS)]:
            decimals = places(self.judged.before, outcome)
            for mark in due:
                best = self._won.get(mark.seat, 0) > 1
                colour = ALARM if mark.seat in outcome.takers else GOLD if best else WHITE
                signs[mark.seat] = _time(mark, decimals), colour
        return signs


def slapped_without_acting(judged: Judged) -> set[int]:
    """The takers of a special who did slap it. Where that is no mistake, it is ignored and time runs out."""
    before, outcome, turn = judged.before, judged.outcome, judged.turn
    if outcome.reason not in (Reason.NO_SLAP, Reason.WRONG_ACTION) or before.racing is not Kind.SPECIAL:
        return set()
    closes_ns = window_ns(before, turn.conditions)
    slapped = {move.seat for move in turn.moves if isinstance(move, Slap) and move.at_ns < closes_ns}
    return slapped.intersection(outcome.takers) - turn.conditions.slap_alone


def _reason(judged: Judged, view: TableView) -> str:
    if judged.outcome.reason is Reason.NO_SLAP and slapped_without_acting(judged):
        text = _("A slap counts only after the action")
    else:
        text = explain(judged.outcome, judged.before, view.edition, view.names, judged.said)
    if tied_for_the_win(judged.before, judged.outcome):
        return _("A tie for first, so no winner yet") + f" · {text}"
    return text


def _time(mark: Mark, decimals: int) -> str:
    """A time that ranks as another shows both."""
    if mark.ranked_ns == mark.at_ns:
        return milliseconds(mark.at_ns, decimals)
    return f"{figure(mark.at_ns, 0)} » {figure(mark.ranked_ns, decimals)}"
