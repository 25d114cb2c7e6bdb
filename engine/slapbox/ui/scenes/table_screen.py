"""The picture and the lamps of a game, from the core's events and its phase. It decides nothing."""

from collections.abc import Sequence

from msgspec.structs import replace

from slapbox.devices.screen.looks import MIDDLE, Look, Sprite
from slapbox.game import events, pace
from slapbox.game.core import Core
from slapbox.game.deal import Deal, Kind
from slapbox.game.game import MINUTE_NS
from slapbox.game.pace import Style
from slapbox.game.phases import Phase
from slapbox.game.players import Mode
from slapbox.game.rules import Win
from slapbox.game.tally import Tally
from slapbox.game.turn import Ending, Reason
from slapbox.store.editions import Edition
from slapbox.ui import game_words, speech
from slapbox.ui.language import _, language
from slapbox.ui.scenes.listening import Listening
from slapbox.ui.scenes.menu import CENTRE_LAMP
from slapbox.ui.scenes.notices import brief_notices
from slapbox.ui.scenes.table_messages import message_for
from slapbox.ui.scenes.table_verdict import TOLD_NS, Verdict, verdict_looks
from slapbox.ui.scenes.table_view import pad_keys, table_view
from slapbox.ui.stage import Frame, Stage
from slapbox.ui.views import celebration, photo_finish, scenery
from slapbox.ui.views.action import ActionPanel
from slapbox.ui.views.table import TableView, banner, clock, hearts, note, round_sign
from slapbox.ui.views.table_parts import CAPTION_Y, Parts, on_a_tv
from slapbox.ui.views.theme import ALARM, GOLD, GOOD, MIST
from slappad.clock import MS
from slappad.inputs import Control

_BLINK_NS = 250 * MS
"""Lamps blink twice a second: nothing may flash more than three times."""
_NAG_NS = 400 * MS
_QUIP_NS = 2500 * MS
_CLOCK_NS = 3 * MINUTE_NS
"""The clock shows once it is this near its limit."""


class TableScreen:
    def __init__(
        self, stage: Stage, edition: Edition, core: Core, tally: Tally, listening: Listening, *, live: bool
    ) -> None:
        self.view: TableView
        self.last_verdict: Verdict | None = None
        self.idle_caption: Look | None = None
        """Shown whenever the game has nothing to say."""
        self._stage, self._edition, self._core, self._listening = stage, edition, core, listening
        self._tally, self._live = tally, live
        self._made_from: object = None
        self._phase, self._since_ns = core.phase, stage.now_ns
        self._card: tuple[Deal, Parts] | None = None
        """The card that is up, and the parts of it that do not change."""
        self._shown_ns = self._counts = 0
        self._counted_in = False
        self._moved = events.Moved()
        self._message: list[Sprite] = []
        self._sprites: Sequence[Sprite] = ()
        """Of the last frame."""
        self._quip: tuple[Look, int] | None = None
        self._reminder: Look | None = None
        """Of a level's twist, as the hearts take the place of its sign."""
        self._last_reason = ""
        """It stays under the next card, to give time to read it, until hands cover it."""
        self._call = speech.get_ready()
        self.refresh()

    def refresh(self) -> None:
        """Makes the view again if anything in it has changed, and has all that a card can need painted."""
        stage, seating, game = self._stage, self._core.seating, self._core.game
        keys, listening = pad_keys(stage, seating) if self._live else {}, self._listening.working
        notices, calls = self._notices(), bool(self._core.calls_left)
        deals = game.deal.seed, game.over and len(game.results) - len(game.setup.rounds) > 1
        made_from = (seating.playing, keys, deals, notices, listening, calls, language(), stage.settings)
        if made_from != self._made_from:
            self._made_from = made_from
            view = self.view = table_view(
                stage, self._edition, seating, game, keys, listening=listening, calls=calls
            )
            reminder = self._round_title() if game.setup.lives and not game.deal.winners else ""
            self._reminder = banner(reminder, MIST) if reminder else None
            lines = [
                note(speech.letters() + notices),
                banner(speech.letters()).sprites[1].look,
                banner(_("Pausing…"), MIST),
                banner(speech.last_minute()),
                self._status(),
                self._reminder,
                *verdict_looks(),
            ]
            later = [
                *photo_finish.looks(view),
                *celebration.looks(view.players),
                *scenery.particle_looks(self._edition.theme),
            ]
            stage.display.pin([*view.looks(), *filter(None, lines), *later])

    def take(self, event: events.Event, line: tuple[str, int]) -> None:
        """`line` is what the host says of a verdict, and to which seat."""
        now_ns, game = self._stage.now_ns, self._core.game
        match event:
            case events.RoundBegan():
                self.refresh()
            case events.CountingIn(counts):
                self._card, self._call, self._last_reason = None, speech.get_ready(), ""
                self._counts, self._since_ns, self._counted_in = counts, now_ns, True
            case events.FlipAwaited():
                self._call = _("Your turn!")
            case events.CardShown(at_ns):
                self._shown_ns, self._counted_in = at_ns, False
            case events.Moved(marks):
                self._moved = event
                if self.last_verdict and self._core.phase is self._phase is Phase.VERDICT:
                    self.last_verdict.follow(marks)
            case events.Judged():
                self._since_ns = now_ns
                self.last_verdict = Verdict(event, self.view, game.stars, bool(game.setup.lives), *line)
            case events.Quipped(quip, seat):
                self._quip = banner(speech.quip(quip, self.view.names[seat])), now_ns + _QUIP_NS
            case events.Corrected(word):
                text = _("The word was {due}").format(due=self._edition.card(word).text)
                self._quip = banner(text), now_ns + pace.CORRECTION_MS * MS
            case events.TurnEnded(outcome=outcome):
                self._last_reason = self.last_verdict.reason if outcome.reason and self.last_verdict else ""
                if outcome.ending is not Ending.PASS:
                    self._card, self._call = None, speech.get_ready()
        self._message = message_for(event, self._stage, self.view) or self._message

    def new_card(self) -> list[Sprite]:
        """The frame that shows the flipped card. A special's action comes later, so all cards cost alike."""
        deal = self._core.deal
        assert deal.flip is not None
        self._card, self._moved = (
            (deal, self.view.shown(deal, deal.flip, word=self.word_given()[0])),
            events.Moved(),
        )
        return self._compose(self._table())

    def frame(self) -> Frame:
        phase, before = self._core.phase, self._phase
        if phase is not before:
            self._phase, self._since_ns = phase, self._stage.now_ns
            if phase not in (Phase.OPEN, Phase.VERDICT):
                self.refresh()
        if phase is Phase.WON and before in (Phase.OPEN, Phase.VERDICT):
            # Counting the deal and starting the fanfare are work enough for one frame.
            return Frame(self._sprites, self._stage.next_frame_ns)
        frame = self._of_the_phase()
        self._sprites = frame.sprites
        return frame

    def _of_the_phase(self) -> Frame:
        core, now_ns = self._core, self._stage.now_ns
        elapsed_ns, lamp = now_ns - self._since_ns, frozenset([core.deal.seat])
        match core.phase:
            case Phase.READY | Phase.COUNTDOWN:
                count = max(self._counts - elapsed_ns // (pace.COUNT_MS * MS), 0)
                next_ns = self._since_ns + (self._counts + 1 - count) * pace.COUNT_MS * MS if count else None
                return Frame(self._compose(self._table(count), self._hint()), next_ns, lamp)
            case Phase.TO_FLIP | Phase.PASSED if core.awaited:
                sprites = self._compose(self._table(), self._flip_prompt(core.awaited))
                return Frame(sprites, self._quip[1] if self._quip else None, frozenset([core.awaited]))
            case Phase.HANDS_OFF if elapsed_ns >= _NAG_NS:
                return Frame(self._compose(self._table(), banner(_("Hands off the pads!"), ALARM)))
            case Phase.HANDS_OFF:
                return Frame(self._compose(self._table()), self._since_ns + _NAG_NS)
            case Phase.OPEN:
                return self._open()
            case Phase.VERDICT if self.last_verdict and self.last_verdict.judged.style is not Style.LAST_CARD:
                return self._verdict(self.last_verdict, elapsed_ns)
            case Phase.ROUND:
                return Frame([*self._message, *self.view.row.sprites(self._scores(core.deal))])
            case Phase.VOTE if core.vote:
                return Frame(
                    [*self._message, *self.view.row.sprites({}, ticked=core.vote.ayes)],
                    None,
                    core.seating.people,
                )
            case Phase.VOID | Phase.OFFER:
                return Frame(self._message, None, CENTRE_LAMP if core.phase is Phase.OFFER else frozenset())
            case Phase.UNATTENDED:
                return Frame(self._message, None, core.seating.people | CENTRE_LAMP)
            case Phase.LAST_MINUTE:
                return Frame(self._compose(self._table(), banner(speech.last_minute())))
            case Phase.WON:
                return self._celebration(elapsed_ns)
        return Frame(self._compose(self._table()))

    def _compose(self, parts: Parts, line: Look | None = None) -> list[Sprite]:
        if self._quip and self._stage.now_ns >= self._quip[1]:
            self._quip = None
        hands_up = self._core.phase is Phase.OPEN and (self._moved.marks or self._moved.acted)
        quiet = self._notices() or ("" if hands_up else self._last_reason)
        loud = banner(_("Pausing…"), MIST) if self._core.pausing else self._quip[0] if self._quip else line
        parts.caption = (
            loud
            or parts.caption
            or self.idle_caption
            or (note(quiet, ALARM if self._notices() else MIST) if quiet else self._reminder)
        )
        parts.status = self._status()
        return on_a_tv(parts)

    def _table(self, count: int = 0) -> Parts:
        """The card that is up, or else the back of the next."""
        core, view = self._core, self.view
        if self._card is None:
            deal, parts, moved = (
                core.game.deal,
                view.waiting(core.game.deal, self._call, count),
                events.Moved(),
            )
        else:
            deal, parts, moved = self._card[0], replace(self._card[1]), self._moved
            if deal.flip and core.phase in (Phase.PASSED, Phase.CORRECTION) and not deal.twist:
                parts = view.shown(deal, deal.flip)  # It has been judged, so the word is no secret.
        slapped = {mark.seat for mark in moved.marks}
        racing = self._card is not None and deal.flip is not None and deal.flip.kind is not Kind.PLAIN
        away = core.seating.off_their_pods() if deal.rules.act_it_out and not racing else ()
        scores = self._scores(deal)
        to_win = deal.rules.win is Win.FIRST_SLAP and not deal.twist
        out = [seat for seat, cards in scores.items() if not cards] if to_win else ()
        parts.tiles = view.row.tiles(
            scores,
            ringed=() if deal.twist else deal.members([deal.seat]),
            slapped=slapped,
            ticked=moved.acted - slapped,
            signs={seat: (_("Be first!"), GOOD) for seat in out}
            | {seat: (_("Hands on!"), GOLD) for seat in away}
            | {seat: (_("Keep still!"), ALARM) for seat in deal.mashing},
        )
        return parts

    def _scores(self, deal: Deal) -> dict[int, int]:
        return self._core.game.stars if deal.twist else deal.counts

    def word_given(self) -> tuple[bool, bool]:
        """Whether the flipped card's word is shown, and whether it is spoken.

        Where the table has to remember it, it is given after a count-in, and in a round after each verdict.
        """
        deal, seating = self._core.deal, self._core.seating
        if deal.twist:
            given = deal.twist.word_shown, deal.twist.word_spoken
            return given if any(given) or not (self._counted_in or len(deal.pile) == 1) else (True, True)
        by_heart = seating.options.mode is Mode.PLAYERS and deal.seat in seating.people
        reminded = self._counted_in and bool(deal.word_index)
        return not by_heart or reminded or self.view.players[deal.seat].little, not by_heart

    def _status(self) -> Look | None:
        game = self._core.game
        if game.setup.lives:
            return hearts(game.lives, game.setup.lives)
        if game.deal.twist and not game.deal.winners:
            return round_sign(self._round_title())
        return clock(left_ns) if (left_ns := self._core.left_ns) < _CLOCK_NS else None

    def _round_title(self) -> str:
        twist, number = self._core.game.deal.twist, len(self._core.game.results)
        title = game_words.round_words(twist.name if twist else "")[0]
        card = game_words.twist_card(self._core.game, number)
        return f"{title}: {self._edition.card(card).text}" if card else title

    def _action(self) -> ActionPanel | None:
        flip = self._core.deal.flip
        return self.view.actions.get(flip.card or "") if flip else None

    def _open(self) -> Frame:
        deal, parts, now_ns = self._core.deal, self._table(), self._stage.now_ns
        wakes = []
        if panel := self._action():
            parts.aside, left_ns = panel.at(now_ns - self._shown_ns)
            wakes += [now_ns + left_ns] if left_ns else []
        elif deal.twist and deal.twist.blink_ms:
            hidden_ns = self._shown_ns + deal.twist.blink_ms * MS
            wakes += [hidden_ns] if now_ns < hidden_ns else []
            parts.card = parts.card if now_ns < hidden_ns else [Sprite(self.view.back)]
        return Frame(self._compose(parts), min(wakes, default=None), quiet=True)

    def _flip_prompt(self, seat: int) -> Look:
        control = self._core.seating.flips_with(seat)
        if key := self._stage.key((seat, control)):
            text = _("{name}, flip with {key} and say the word!")
        elif control is Control.DECK:
            text = _("{name}, touch your deck and say the word!")
        else:
            text = _("{name}, press your pad and say the word!")
        return banner(text.format(name=self.view.names[seat], key=key))

    def _notices(self) -> str:
        return " · ".join(brief_notices(self._stage)[:2]) if self._live else ""

    def _hint(self) -> Look | None:
        if not self._live or self._notices():
            return None
        centre = self._stage.centre_key or _("The centre button")
        if self._core.deal.rules.act_it_out:
            return note(_("Rest your hands on your pod. On a special card, lift them and act it out!"), GOLD)
        if self._core.seating.options.mode is Mode.BOX:
            return note(_("{centre} pauses.").format(centre=centre), MIST)
        return note(_("{centre} calls a wrong word. Hold it to pause.").format(centre=centre), MIST)

    def _verdict(self, verdict: Verdict, elapsed_ns: int) -> Frame:
        still, judged = self._stage.settings.reduced_motion, verdict.judged
        if elapsed_ns >= _BLINK_NS:  # The reason stays under the next card, whose frame may paint nothing.
            self._stage.display.prepare(note(verdict.reason, MIST))
        if (
            judged.style is Style.PHOTO_FINISH
            and elapsed_ns >= photo_finish.SHOWN_NS
            and not judged.after.winners
        ):
            sprites, moving = self._compose(verdict.after_the_photo()), False
        elif judged.style is Style.PHOTO_FINISH:
            finish = verdict.finish
            sprites = finish.at(elapsed_ns, still=still)
            moving = elapsed_ns < finish.revealed_ns or (not still and elapsed_ns < finish.landed_ns)
        else:
            parts = verdict.at_the_table(self._card[1] if self._card else None, elapsed_ns, still=still)
            panel = self._action()
            if panel and judged.outcome.reason in (Reason.WRONG_ACTION, Reason.NO_SLAP):
                parts.aside = panel.at(self._stage.now_ns - self._shown_ns)[0]
            elif self._core.seating.options.mode is Mode.PLAYERS and not self._core.arguable:
                parts.aside = ()
            sprites = self._compose(parts)
            moving = elapsed_ns < (TOLD_NS if still else verdict.landed_ns)
        return self._blinking(
            sprites, judged.outcome.takers or judged.after.winners, elapsed_ns, moving=moving
        )

    def _celebration(self, elapsed_ns: int) -> Frame:
        game, view, tally = self._core.game, self.view, self._tally
        seats = celebration.crowned(game, tally)
        moving = not self._stage.settings.reduced_motion and elapsed_ns < scenery.CONFETTI_NS and bool(seats)
        sprites = [
            *(scenery.confetti(self._edition.theme, elapsed_ns) if moving else ()),
            *celebration.winners(
                [view.players[seat] for seat in seats],
                celebration.title(game, view.names, tally),
                celebration.for_fun(game, tally) or celebration.note(game),
            ),
            *view.row.sprites(celebration.counts(game), ringed=seats),
        ]
        if last_deal := celebration.last_deal(game, view.names):
            sprites.append(Sprite(note(last_deal, MIST), MIDDLE, CAPTION_Y))
        return self._blinking(sprites, seats, elapsed_ns, moving=moving)

    def _blinking(
        self, sprites: list[Sprite], seats: tuple[int, ...], elapsed_ns: int, *, moving: bool
    ) -> Frame:
        lit = self._stage.settings.reduced_motion or elapsed_ns // _BLINK_NS % 2 == 0
        blink_ns = self._since_ns + (elapsed_ns // _BLINK_NS + 1) * _BLINK_NS
        return Frame(sprites, self._stage.next_frame_ns if moving else blink_ns, frozenset(seats * lit))
