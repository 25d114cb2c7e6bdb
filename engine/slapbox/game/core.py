"""The whole game as one object: timed inputs and commands in, events and a snapshot out.

It has no clock. Its time is the time up to which it has been told that the inputs have settled, and each
phase ends at an exact time, so the same inputs give the same events however often it is called.
`phases.py` lists the phases and their transitions. Each method below `# Phases` enters one.
"""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from random import Random

from msgspec.structs import replace

from slapbox.game import calls, commands, events, pace
from slapbox.game import game as games
from slapbox.game.centre import CentreButton
from slapbox.game.commands import Command, Options
from slapbox.game.deal import Deal, Kind, flip, settle
from slapbox.game.events import Event, Moved, Quip
from slapbox.game.game import MINUTE_NS, Game
from slapbox.game.moments import Spotter
from slapbox.game.patience import Patience
from slapbox.game.phases import BETWEEN_TURNS, NEXT, Phase
from slapbox.game.players import Mode, Player
from slapbox.game.seating import Seating
from slapbox.game.showing import Showing
from slapbox.game.snapshot import Snapshot, snapshot
from slapbox.game.turn import (
    Conditions,
    Ending,
    Hesitated,
    Move,
    Outcome,
    Reason,
    Said,
    Shuffled,
    Stopped,
    Turn,
    Unjudged,
)
from slappad.clock import MS
from slappad.inputs import Control, Fault, Input, Lost, Press, Release

GivenTurn = tuple[Turn, Sequence[Player]]
"""A turn from a script or a record, and the players as it left them."""

FROZEN_NS = 250 * MS
"""A program that has read no keys for this long stood still. Their stamps are good to half of that."""


class _Cue(Enum):
    """How the wait for a flip ended."""

    FLIPPED = auto()
    HESITATED = auto()


class Core:
    """With `given`, it plays those turns in place of people's and bots', and is over when they run out."""

    def __init__(
        self,
        game: Game,
        players: Sequence[Player],
        options: Options,
        given: Iterable[GivenTurn] | None = None,
    ) -> None:
        self.game = game
        """As the last finished turn left it."""
        self.deal: Deal = game.deal
        """The game's deal, with the card that is being flipped or is on show."""
        self.seating = Seating(
            game.setup, players, options, Random(f"bots {game.setup.seed} {game.played_ns}")
        )
        self.phase, self.now_ns = Phase.READY, 0
        self.until_ns: int | None = None
        """When the phase ends if nothing happens."""
        self.awaited: int | None = None
        """The seat whose flip is awaited."""
        self.pausing = False
        """A pause, or the end of the game, has been asked for and waits for the verdict."""
        self.vote: calls.Vote | None = None
        self._then: Callable[[], None] = self._next_turn
        self._since_ns = 0
        self._events: list[Event] = []
        self._rng = Random(f"pace {game.setup.seed} {game.played_ns}")
        self._centre, self._calls, self._patience = CentreButton(), calls.Allowance(), Patience()
        self._spotter = Spotter(options.best_ns)
        self._given = None if given is None else iter(given)
        self._given_turn: GivenTurn | None = None
        self._showing: Showing | None = None
        self._moved = Moved()
        self._cue: _Cue | None = None
        self._offered: Player | None = None
        self._absences = 0
        """Verdicts in a row for which no person moved."""
        self._listening = self._warned = self._ending = False
        self._counted_ns = 0
        """The game's clock has been moved on up to here."""

    def advance(self, inputs: Sequence[Input], settled_ns: int) -> list[Event]:
        """Takes the inputs since the last call, oldest first. Every input before `settled_ns` has come."""
        for item in inputs:
            if isinstance(item, Lost):
                self._doubt(item.since_ns)
            elif (
                isinstance(item, Press)
                and 2 * item.resolution_ns >= FROZEN_NS
                and item.control is Control.PAD
            ):
                self._doubt(item.at_ns - item.resolution_ns)
        for item in inputs:
            self._run_until(item.at_ns)
            self._take(item)
        self._run_until(settled_ns)
        self._report_moves()
        taken, self._events = self._events, []
        return taken

    def command(self, command: Command) -> list[Event]:
        match command:
            case commands.Shown() if self.phase is Phase.FLIPPING:
                self._open(command)
            case commands.Heard() if self._showing and self._listening:
                self._listening = False
                if command.wrong_word:
                    self._uphold(self._showing, Said(command.wrong_word))
                self._await_ruling()
            case commands.Pause():
                self._ask_for_pause()
            case commands.Resume() if self.phase in (Phase.READY, Phase.PAUSED, Phase.UNATTENDED):
                self._resume(command)
            case commands.GiveUp() if not self.game.over:
                self._ending = True
                self._ask_for_pause()
            case commands.SeatPlayer():
                self.seating.change(command.player)
                self._stop_awaiting_a_bot()
            case Options():
                self.seating.choose(command)
        return self.advance((), self.now_ns)

    @property
    def next_timer_ns(self) -> int | None:
        """The settled time at which the game moves on, if there is no input."""
        timer = self._next_timer()
        return timer[0] if timer else None

    @property
    def wake_ns(self) -> int | None:
        """The settled time at which `advance` will next have something to report, if there is no input."""
        move_ns = self._showing.next_move_ns(self.now_ns) if self._showing else None
        return min(filter(None, (move_ns, self.next_timer_ns)), default=None)

    @property
    def left_ns(self) -> float:
        """Until the time limit, counting the turn in play."""
        running = self._showing is not None and self._given is None
        return self.game.left_ns - (self._took_ns() if running else 0)

    @property
    def arguable(self) -> bool:
        """Whether a call could change the outcome of the card on show."""
        return self._showing is not None and self._question(self._showing) is not None

    @property
    def calls_left(self) -> int:
        return self._calls.left

    def snapshot(self) -> Snapshot:
        deal = self._showing.deal if self._showing else replace(self.game.deal, flip=None)
        return snapshot(
            self.phase, self.game, deal, self.seating.playing, self.awaited, self.left_ns, self.pausing
        )

    # Time and inputs

    def _next_timer(self) -> tuple[int, Callable[[], None]] | None:
        timer = None if self.until_ns is None else (self.until_ns, self._then)
        if (held_ns := self._centre.held_ns) is not None and not (timer and timer[0] < held_ns):
            timer = held_ns, self._centre_held
        read_ns = self._showing.reader.next_ns if self._showing else None
        return (read_ns, self._read) if read_ns is not None and not (timer and timer[0] < read_ns) else timer

    def _run_until(self, settled_ns: int) -> None:
        while (timer := self._next_timer()) and timer[0] <= settled_ns:
            self.now_ns = max(self.now_ns, timer[0])
            timer[1]()
        self.now_ns = max(self.now_ns, settled_ns)

    def _took_ns(self) -> int:
        return min(self.now_ns - self._counted_ns, pace.LONGEST_TURN_MS * MS)

    def _take(self, item: Input) -> None:
        showing = self._showing if self.phase is Phase.OPEN else None
        if (
            isinstance(item, Fault)
            and showing
            and showing.needs(item)
            and self.seating.excuse(item.seat, self.deal)
        ):
            self._void()
        waited_for = self._held_pads() if self.phase is Phase.HANDS_OFF else ()
        self.seating.take(item)
        if isinstance(item, Press | Release) and item.control is Control.CENTRE:
            self._take_centre(item)
        elif isinstance(item, Press | Release):
            self._allow_for_a_quick_slap(item)
            self._read(item)
        if isinstance(item, Press):
            self._take_press(item)
        if self.phase is Phase.HANDS_OFF and not self._held_pads():
            self._hands_are_off(waited_for)
        self._stop_awaiting_a_bot()

    def _take_press(self, press: Press) -> None:
        seating, showing = self.seating, self._showing
        flipping = press.seat in seating.people and press.control is seating.flips_with(press.seat)
        if press.control is Control.PAD and self.phase in (Phase.VERDICT, Phase.FLIPPING, Phase.OPEN):
            self._patience.note_touch(press.seat)
        if self.phase is Phase.UNATTENDED and press.control is Control.PAD:
            self._count_in()
        elif self.vote and press.control is Control.PAD and press.at_ns >= self.vote.opens_ns:
            self.vote.ayes.add(press.seat)
            self._count_votes(closed=False)
        elif self.awaited and flipping and (press.seat == self.awaited or self.until_ns is None):
            self._cued(_Cue.FLIPPED)
        elif showing and self.phase is Phase.OPEN and flipping and self._flips_early(showing, press):
            self._cue = _Cue.FLIPPED
            showing.close_at(max(press.at_ns - showing.shown_ns, pace.SOONEST_FLIP_MS * MS))
            self._await_ruling()

    def _flips_early(self, showing: Showing, press: Press) -> bool:
        """The next seat can close a plain card by touching its deck."""
        plain = self.deal.flip is not None and self.deal.flip.kind is Kind.PLAIN
        theirs = press.seat == self.deal.next_seat and self._flips_by_hand(press.seat)
        return plain and theirs and press.control is Control.DECK and press.at_ns >= showing.shown_ns

    def _take_centre(self, item: Press | Release) -> None:
        showing, pressed = self._showing, isinstance(item, Press)
        gesturing = showing and self.deal.rules.act_it_out and self.deal.racing is Kind.SPECIAL
        may_call = (
            self.seating.options.mode is Mode.PLAYERS or gesturing or self._centre.pressed_ns is not None
        )
        if self.phase is Phase.OFFER and pressed and self._offered:
            self.seating.change(self._offered)
            self._events.append(events.HeadStartTaken(self._offered))
            self._count_in()
        elif not may_call or self.phase in (Phase.UNATTENDED, Phase.PAUSED):
            if pressed:
                self._ask_for_pause()
        elif (
            (began_ns := self._centre.take(item)) is not None and showing and showing.may_be_called(began_ns)
        ):
            showing.called = True
            if showing.decided_ns is not None:
                self._put_the_call(showing)
        if self.phase is Phase.CALLING and self._centre.pressed_ns is None:
            self._end_turn()

    def _centre_held(self) -> None:
        self._centre.pressed_ns = None
        self._ask_for_pause()
        if self.phase is Phase.CALLING:
            self._end_turn()

    def _ask_for_pause(self) -> None:
        self.pausing = self.phase not in (Phase.PAUSED, Phase.OVER)
        if self.phase in BETWEEN_TURNS or (self.phase is Phase.PAUSED and self._ending):
            self._pause()
        elif self.phase is Phase.PASSED:
            self._end_turn()

    def _allow_for_a_quick_slap(self, item: Press | Release) -> None:
        showing, slap = self._showing, isinstance(item, Press) and item.control is Control.PAD
        if showing and slap and self.phase is Phase.OPEN:
            at_ns = item.at_ns - showing.shown_ns
            if at_ns >= self.deal.rules.early_ms * MS:
                allowance = self.seating.coach.allowance_at(self.deal, showing.conditions, item.seat, at_ns)
                showing.allow(item.seat, allowance)

    def _read(self, item: Input | None = None) -> None:
        if showing := self._showing:
            ruling = showing.outcome.ruling
            showing.read(self.now_ns, item)
            if showing.decided_ns is not None and showing.outcome.ruling != ruling:
                self._void()  # A coarser stamp than was waited for has made a tie.
            self._await_ruling()

    def _doubt(self, since_ns: int) -> None:
        """Inputs from this time on may have been lost."""
        showing = self._showing
        if showing and showing.conditions.watched and since_ns < (showing.decided_ns or since_ns + 1):
            self._void()

    def _uphold(self, showing: Showing, move: Move) -> None:
        showing.add(move)
        if isinstance(move, Said) and not self.deal.rules.wrong_word_penalty:
            self._events.append(events.Corrected(self.deal.word))

    def _report_moves(self) -> None:
        if self._showing and (moved := self._showing.moved(self.now_ns)) != self._moved:
            self._moved = moved
            self._events.append(moved)

    def _flips_by_hand(self, seat: int) -> bool:
        return self.seating.options.mode is Mode.PLAYERS and seat in self.seating.people

    def _stop_awaiting_a_bot(self) -> None:
        if self.awaited and not self._flips_by_hand(self.awaited):
            self._cued(_Cue.FLIPPED)

    def _held_pads(self) -> set[int]:
        return (self.seating.held_pads & self.seating.people) - self.deal.mashing

    def _given_turns_ran_out(self) -> bool:
        if self._given is not None and self._given_turn is None:
            self._given_turn = next(self._given, None)
        return self._given is not None and self._given_turn is None

    def _enter(
        self,
        phase: Phase,
        for_ms: float | None = None,
        then: Callable[[], None] | None = None,
        *,
        event: Event | None = None,
    ) -> None:
        assert phase is Phase.OVER or phase in NEXT[self.phase] or phase is self.phase, (self.phase, phase)
        self.phase, self._since_ns, self.awaited, self.vote = phase, self.now_ns, None, None
        self.until_ns = None if for_ms is None else self.now_ns + round(for_ms * MS)
        self._then = then or self._count_in
        if event:
            self._events.append(event)

    # Phases

    def _resume(self, resume: commands.Resume) -> None:
        if self.game.over:  # It was cut off during its last verdict.
            return self._won()
        if resume.shuffle and not self.game.deal.winners:
            self._count_without_a_card(Shuffled())
            self._events.append(events.Quipped(Quip.SHUFFLED, self.deal.seat))
        return self._count_in() if resume.count_in else self._next_turn()

    def _count_in(self) -> None:
        if self.game.over or self._given_turns_ran_out():
            return self._enter(Phase.OVER)
        if self.pausing:
            return self._pause()
        if self.game.deal.winners and self.phase is Phase.VOID:  # The clock ran out in that turn.
            return self._won()
        self.game, self._cue, self._counted_ns = games.next_deal(self.game), None, self.now_ns
        self.deal = self.game.deal
        self._events += self.seating.take_changes()
        if self.game.setup.rounds and not self.game.turns and self.phase is not Phase.ROUND:
            return self._enter(
                Phase.ROUND, pace.round_ms(self.deal.twist), event=events.RoundBegan(self.game)
            )
        # The blank after "one" cannot be counted out.
        counts = 1 if self.phase is Phase.ROUND else 3
        length_ms = pace.COUNT_MS * (counts + self._rng.uniform(0.5, 1.5))
        return self._enter(Phase.COUNTDOWN, length_ms, self._next_turn, event=events.CountingIn(counts))

    def _next_turn(self) -> None:
        cue, self._cue = self._cue, None
        if self.pausing:
            return self._pause()
        if self._given_turns_ran_out():
            return self._enter(Phase.OVER)
        given = self._given_turn[0].moves if self._given_turn else ()
        if cue is _Cue.HESITATED or Hesitated() in given:
            self._showing = Showing(self.deal, Conditions(), [Hesitated()], self.now_ns)
            return self._rule()
        if Stopped() in given or Shuffled() in given:
            self._count_without_a_card(given[0])
            return self._won() if self.game.deal.winners else self._next_turn()
        if cue is None and self.deal.flip is None and self._flips_by_hand(self.deal.seat):
            return self._await_flip(Phase.TO_FLIP, self.deal.seat)
        if held := self._held_pads():
            wait_ms = min(pace.RELEASE_WAIT_MS, max(map(self._patience.left_ms, held)))
            return self._enter(Phase.HANDS_OFF, wait_ms, lambda: self._hands_are_off(self._held_pads()))
        return self._flip()

    def _hands_are_off(self, waited_for: Iterable[int]) -> None:
        self._patience.spend(waited_for, (self.now_ns - self._since_ns) / MS)
        self._flip()

    def _await_flip(self, phase: Phase, seat: int) -> None:
        if limit_ms := self.deal.rules.hesitation_ms:
            self._enter(phase, limit_ms, lambda: self._cued(_Cue.HESITATED))
        else:
            self._enter(phase, pace.FLIP_MS + self._patience.left_ms(seat), self._overdue)
        self.awaited = seat
        self._events.append(events.FlipAwaited(seat))

    def _overdue(self) -> None:
        """Anyone may flip for a seat that will not. With nobody else there, the box does."""
        assert self.awaited is not None
        alone, self.until_ns = len(self.seating.people) == 1, None
        self._events.append(events.Quipped(Quip.BOX_FLIPS if alone else Quip.ANYONE_FLIPS, self.awaited))
        if alone:
            self._cued(_Cue.FLIPPED)

    def _cued(self, cue: _Cue) -> None:
        self._patience.spend([self.awaited or 0], (self.now_ns - self._since_ns) / MS - pace.FLIP_MS)
        self._cue = cue
        (self._end_turn if self._showing else self._next_turn)()

    def _flip(self) -> None:
        self.deal = flip(self.game.deal)
        self._enter(Phase.FLIPPING)
        self._counted_ns -= self.now_ns  # The game's clock stops until `Shown`: a slow screen costs no time.

    def _open(self, shown: commands.Shown) -> None:
        seating, deal = self.seating, self.deal
        assert deal.flip is not None
        self._counted_ns += shown.at_ns
        if self._given_turn:
            turn = self._given_turn[0]
            self._showing = Showing(deal, turn.conditions, turn.moves, shown.at_ns)
        else:
            conditions = seating.conditions(deal, self.game.turns)
            planned, reader = seating.bot_moves(deal, conditions), seating.reader(deal, shown.at_ns)
            self._showing = Showing(deal, conditions, planned, shown.at_ns, reader)
        self._listening, self._moved = shown.listening, Moved()
        self._enter(Phase.OPEN, then=self._rule, event=events.CardShown(shown.at_ns, deal.flip))
        self._await_ruling()

    def _await_ruling(self) -> None:
        """A wrong word comes before all else, so the ruling waits for the microphone."""
        if self._showing and self.phase is Phase.OPEN:
            if self._patience.absent:
                self._showing.go_on_without(self._patience.absent)
            self.until_ns = None if self._listening else self._showing.certain_ns

    def _rule(self) -> None:
        showing = self._showing
        assert showing is not None
        showing.decided_ns = showing.decided_ns or self.now_ns
        self._report_moves()
        if showing.called and self._put_the_call(showing):
            return
        ending, people = showing.outcome.ending, self.seating.people
        if ending in (Ending.VERDICT, Ending.WIN, Ending.CLEARED):
            self._give_verdict(showing)
        elif ending is Ending.VOID:
            self._void()
        elif ending is Ending.PASS and showing.wrong_word:
            self._enter(Phase.CORRECTION, pace.CORRECTION_MS, self._end_turn)
        elif ending is Ending.PAUSE or self._cue or self.pausing:
            self._end_turn()
        elif self._flips_by_hand(self.deal.next_seat):
            self._await_flip(Phase.PASSED, self.deal.next_seat)
        elif self._flips_by_hand(self.deal.seat) and len(people) > 1:
            self._enter(Phase.PASSED, pace.CALL_MS - (self.now_ns - showing.shown_ns) / MS, self._end_turn)
        else:
            self._end_turn()

    def _give_verdict(self, showing: Showing) -> None:
        outcome, seating = showing.outcome, self.seating
        after = settle(self.deal, outcome)
        moment = None
        if not showing.announced:
            moment = self._spotter.spot(self.deal, showing.conditions, outcome, after, seating.playing)
        showing.announced = True
        landed = replace(outcome, marks=self._moved.marks if outcome.marks else ())
        arguable = len(seating.people) > 1 and self.arguable
        style, length_ms = pace.verdict(self.deal, landed, moment is not None, arguable=arguable)
        turn = Turn(showing.conditions, showing.moves, self._took_ns())
        judged = events.Judged(
            self.deal, landed, after, showing.heard_word, style, moment, turn, seating.players
        )
        self._enter(Phase.VERDICT, length_ms, self._let_partners_land, event=judged)

    def _let_partners_land(self) -> None:
        """A team is judged on its quicker slap. The slower one must not land on the next card."""
        showing, kind = self._showing, self.deal.racing
        if showing and kind and self.deal.teams and showing.outcome.reason is Reason.LAST:
            missing = self.seating.people - {mark.seat for mark in showing.outcome.marks}
            if any(self.seating.may_yet_slap(seat, kind, self.now_ns - showing.shown_ns) for seat in missing):
                return self._enter(Phase.VERDICT, pace.ROUTINE_MS, self._end_turn)
        return self._end_turn()

    def _question(self, showing: Showing) -> calls.Question | None:
        by_hand = self.seating.options.mode is Mode.PLAYERS and self.deal.seat in showing.conditions.watched
        return (
            None if showing.voted else calls.question(self.deal, showing.outcome, showing.wrong_word, by_hand)
        )

    def _put_the_call(self, showing: Showing) -> bool:
        """True if the call has begun a phase."""
        showing.called, asked = False, self._question(showing)
        if asked is None or not self._calls.spend():
            if asked or (showing.outcome.marks and not showing.voted):
                self._events.append(
                    events.Quipped(Quip.NO_CALLS if asked else Quip.RACE_STANDS, self.deal.seat)
                )
            return False
        showing.voted = True
        if asked is calls.Question.WRONG_WORD and not self.deal.rules.wrong_word_penalty:
            self._uphold(showing, Said(None))
            self._rule()
            return True
        vote = calls.Vote(asked, self.deal.seat, self.seating.people, self.now_ns + pace.VOTE_OPENS_MS * MS)
        called = events.Called(asked, self.deal.seat)
        self._enter(Phase.VOTE, pace.VOTE_MS, lambda: self._count_votes(closed=True), event=called)
        self.vote = vote
        return True

    def _count_votes(self, *, closed: bool) -> None:
        assert self.vote is not None and self._showing is not None
        move = self.vote.carried(closed=closed)
        if move or closed:
            self._counted_ns += self.now_ns - self._since_ns  # A vote takes nothing off the game's clock.
        if move:
            self._uphold(self._showing, move)
            self._rule()
        elif closed:
            dismissed = events.Quipped(Quip.FALSE_ALARM, self.deal.seat)
            self._enter(Phase.CORRECTION, pace.CORRECTION_MS, self._rule, event=dismissed)

    def _void(self) -> None:
        assert self._showing is not None
        appealed = self._showing.outcome.ending is Ending.VOID and self._showing.voted
        self._showing.add(Unjudged())
        self._listening = False
        self._enter(Phase.VOID, pace.NOTICE_MS, event=events.Voided(appealed))
        self._count_turn()

    def _end_turn(self) -> None:
        if self._centre.pressed_ns is not None:
            return self._enter(Phase.CALLING)
        outcome = self._count_turn()
        if self.game.deal.winners:
            return self._won()
        if self._given is None and (outcome.ending is Ending.PAUSE or self._absences >= pace.ABSENCES):
            self._absences = 0
            unattended = events.Unattended(outcome.ending is Ending.PAUSE)
            return self._pause() if self.pausing else self._enter(Phase.UNATTENDED, event=unattended)
        return self._next_turn() if outcome.ending in (Ending.PASS, Ending.PAUSE) else self._after_verdict()

    def _count_without_a_card(self, move: Move) -> None:
        self.game = games.next_deal(self.game)
        self.deal, self._counted_ns = self.game.deal, self.now_ns
        self._showing = Showing(self.deal, Conditions(watched=self.seating.people), [move], self.now_ns)
        self._count_turn()

    def _count_turn(self) -> Outcome:
        showing, seating = self._showing, self.seating
        assert showing is not None
        self._report_moves()
        outcome, before, shown = showing.outcome, self.game.deal, self.deal.flip
        if self._given_turn:
            turn, players = self._given_turn
            seating.seat(players)
        else:
            turn = Turn(showing.conditions, showing.moves, self._took_ns())
            seating.learn(self.deal, showing.conditions, outcome)
            if self.deal.racing:
                self._patience.note_race(outcome.takers * (outcome.reason is Reason.NO_SLAP), showing.touched)
        if outcome.reason is Reason.HESITATION or (
            outcome.reason and seating.people and not showing.reader.touches
        ):
            self._absences += outcome.reason in (Reason.HESITATION, Reason.NO_SLAP)
        elif showing.reader.touches:
            self._absences = 0
        after, little = settle(self.deal, outcome), bool(turn.conditions.forgiven)
        self.game = games.after_turn(self.game, after, outcome, turn.took_ns, little=little)
        self.deal, self._showing, self._given_turn, self._counted_ns = self.game.deal, None, None, self.now_ns
        self._calls.pass_turn()
        self._patience.pass_turn()
        touches = tuple(showing.reader.touches)
        self._events.append(
            events.TurnEnded(before, shown, turn, outcome, self.game, seating.players, touches)
        )
        return outcome

    def _after_verdict(self) -> None:
        self._cue = None
        self._offered = (
            None
            if self.pausing
            else self.seating.coach.suggestion(self.seating.playing, lives=bool(self.game.setup.lives))
        )
        if self._offered:
            return self._enter(Phase.OFFER, pace.OFFER_MS, event=events.HeadStartOffered(self._offered))
        # The last minute is announced here alone: at any other time it would drown a card's word.
        warned, self._warned = self._warned, self.game.left_ns < MINUTE_NS
        if self._warned and not warned:
            return self._enter(Phase.LAST_MINUTE, pace.NOTICE_MS, self._next_turn, event=events.LastMinute())
        return self._next_turn()

    def _won(self) -> None:
        """The next round's introduction shows how this one ended."""
        if self.game.deal.twist and not self.game.over:
            return self._count_in()
        length_ms = pace.GAME_WON_MS if self.game.over else pace.DEAL_WON_MS
        return self._enter(Phase.WON, length_ms, event=events.DealWon(self.game))

    def _pause(self) -> None:
        self.pausing, self._centre.pressed_ns = False, None
        if not self._ending:
            return self._enter(Phase.PAUSED, event=events.Paused())
        if not self.game.played_ns:
            return self._enter(Phase.OVER, event=events.GivenUp())
        self._count_without_a_card(Stopped())
        return self._won()
