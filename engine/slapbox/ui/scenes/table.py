"""A game on the screen: gives the core the inputs and commands, and hands its events on."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing

from slapbox.devices.controls.keymap import ESCAPE
from slapbox.devices.controls.window_events import POLLED_RESOLUTION_NS
from slapbox.devices.screen.looks import Sprite
from slapbox.game import commands, events
from slapbox.game.core import FROZEN_NS, Core, GivenTurn
from slapbox.game.deal import Kind
from slapbox.game.game import Game
from slapbox.game.moves import RESTS
from slapbox.game.phases import Phase
from slapbox.game.players import Mode, Player
from slapbox.game.public import as_json
from slapbox.game.tally import Tally
from slapbox.store.editions import Edition
from slapbox.store.settings import tempo_ms
from slapbox.ui import speech
from slapbox.ui.language import _
from slapbox.ui.scenes.listening import Listening
from slapbox.ui.scenes.menu import Exit
from slapbox.ui.scenes.pausing import pause_menu
from slapbox.ui.scenes.table_messages import about_the_game
from slapbox.ui.scenes.table_screen import TableScreen
from slapbox.ui.scenes.table_sound import TableSound
from slapbox.ui.stage import AT_ONCE, Frame, Scene, Stage, watched
from slapbox.ui.views.prompts import prompts
from slappad.clock import MS, SECOND
from slappad.inputs import Input, Lost, Press

_SOON_NS = 2 * MS
"""The inputs settle a little behind the clock, so a time that has passed for one is soon for the other."""
_READING_NS_A_CHAR = 55 * MS
_VOICE_WAIT_NS = 15 * SECOND
"""The first game on a slow box starts without its voice rather than wait longer."""


def options(stage: Stage, game: Game, edition: Edition, mode: Mode) -> commands.Options:
    settings, seats = stage.settings, game.setup.seats
    return commands.Options(
        mode=mode,
        tempo_ms=tempo_ms(settings, game.setup.rules),
        rising_tempo=settings.rising_tempo,
        keyed=frozenset(seats).difference(stage.controls.pads if stage.controls.pins else ()),
        best_ns=min((each.best_ns for each in stage.recorder.leaderboard if each.best_ns), default=None),
        shapes=edition.shapes,
        controls=stage.controls.of_each(seats),
        resolutions_ns=dict.fromkeys(seats, POLLED_RESOLUTION_NS) | stage.input.resolutions_ns,
    )


def inputs_so_far(stage: Stage) -> list[Input]:
    """What a new core has missed: the controls that have failed, and the hands that rest on pods."""
    resting = [
        Press(at_ns, *contact, 0) for contact, at_ns in stage.input.down.items() if contact[1] in RESTS
    ]
    return [*stage.input.faults.values(), *resting]


class Table:
    """One that is not `live` is only watched: it takes no input, and is not recorded."""

    def __init__(
        self,
        stage: Stage,
        game: Game,
        players: Sequence[Player],
        edition: Edition,
        mode: Mode,
        *,
        live: bool = True,
        given: Iterable[GivenTurn] | None = None,
        explain: bool = False,
        resumed: bool = False,
    ) -> None:
        self._stage, self._edition, self._mode, self._live = stage, edition, mode, live
        self.core = Core(game, players, options(stage, game, edition, mode), given=given)
        self.core.advance(inputs_so_far(stage), stage.input.settled_ns)
        self._explain, self._resumed = explain, resumed
        self.tally = Tally(stage.family.together_best)
        self.verdicts: list[events.Judged] = []
        """Those that stood, for the best moments."""
        self._listening = Listening(stage, edition)
        self._sound = TableSound(stage, edition, self.core.snapshot, self.tally)
        self.screen = TableScreen(stage, edition, self.core, self.tally, self._listening, live=live)

    def play(self, when_over: Callable[[], None] = lambda: None) -> Scene[bool]:
        """False if the table gave the game up. `when_over` comes before the confetti, and any pulled plug."""
        stage, core, over = self._stage, self.core, False
        if self._live:
            stage.core = core
        if self._mode is Mode.PLAYERS and stage.settings.microphone:
            self._listening.open()
        stage.dress(self._edition.theme)
        self._sound.prepare(core.game)
        try:
            with closing(self._listening):
                while core.phase is not Phase.OVER:
                    if self._live:
                        stage.status = "Paused" if core.phase is Phase.UNATTENDED else "Playing"
                    yield from self._phase()
                    if core.game.over and not over:
                        over = True
                        when_over()
        finally:
            stage.core = None
            stage.dress(stage.edition.theme)
        return over

    def send(self, command: commands.Command) -> None:
        self._hand_on(self.core.command(command))

    def _phase(self) -> Scene[None]:
        stage, core = self._stage, self.core
        if core.phase is Phase.READY:
            yield from self._wait_for_the_voice()
        elif core.phase is Phase.FLIPPING:
            yield from self._show_card()
        elif core.phase is Phase.PAUSED:
            last = self.screen.last_verdict
            menu = pause_menu(stage, core.seating, self.send, last.photo() if last else ())
            choice = yield from watched(menu, lambda: self._advance(keys=False) is not Phase.PAUSED)
            if choice:
                self.send(commands.GiveUp() if choice is Exit.GIVE_UP else commands.Resume())
        else:
            yield from self._step(self.screen.frame())

    def _step(self, frame: Frame) -> Scene[None]:
        stage, wake_ns = self._stage, self.core.wake_ns
        wakes = [frame.until_ns, self._sound.next_ns, wake_ns and max(wake_ns, stage.now_ns + _SOON_NS)]
        if self._listening.undecided:
            wakes.append(stage.next_frame_ns)
        yield Frame(frame.sprites, min(filter(None, wakes), default=None), frame.lamps, frame.quiet)
        self._advance()

    def _advance(self, *, keys: bool = True) -> Phase:
        stage = self._stage
        inputs = [*self._lost_to_a_freeze(), *stage.input.recent] if self._live else []
        self._hand_on(self.core.advance(inputs, stage.input.settled_ns))
        if self._live and keys and stage.input.pressed(ESCAPE):
            self.send(commands.Pause())
        while self._live and stage.commands:
            self.send(stage.commands.popleft())
            self._sound.prepare(self.core.game)
        if heard := self._listening.heard():
            self.send(heard)
        self._sound.tick()
        return self.core.phase

    def _lost_to_a_freeze(self) -> list[Lost]:
        """Keys are timed when read, so a race whose end the program slept through cannot be judged."""
        core, flip = self.core, self.core.deal.flip
        overslept = core.until_ns is not None and self._stage.input.settled_ns - core.until_ns > FROZEN_NS
        racing = core.phase is Phase.OPEN and flip is not None and flip.kind is not Kind.PLAIN
        typing = core.seating.people & core.seating.options.keyed
        return (
            [Lost(core.now_ns, core.now_ns, "The program stood still")]
            if overslept and racing and typing
            else []
        )

    def _hand_on(self, happened: Iterable[events.Event]) -> None:
        news = False
        for event in happened:
            if isinstance(event, events.TurnEnded):
                self.tally.add(event.turn, event.outcome)
                if event.outcome.marks and self.screen.last_verdict and event.outcome.takers:
                    self.verdicts.append(self.screen.last_verdict.judged)
            elif isinstance(event, events.CountingIn):
                self._sound.prepare(self.core.game)
            if self._live:
                self._stage.recorder.take(event)
            self._sound.take(event)
            self.screen.take(event, self._sound.line)
            if not isinstance(event, events.Moved):
                if public := as_json(event):
                    self._stage.announce(**public)
                news = True
        if news:
            self._sound.play_music(listening=self._listening.working)

    def _wait_for_the_voice(self) -> Scene[None]:
        stage, give_up_ns = self._stage, self._stage.now_ns + _VOICE_WAIT_NS
        needed = [*speech.words(self._edition), speech.spoken(speech.get_ready())]
        sprites, text = about_the_game(self.core.game, self.screen.view)
        needed += [speech.spoken(text)] * self._explain
        while self.core.phase is Phase.READY:
            if stage.can_say(needed) or stage.now_ns >= give_up_ns:
                if self._explain:
                    yield from self._explain_the_game(sprites, text)
                self.core.advance((), stage.now_ns)  # Before the loop's first poll, nothing has settled.
                self.send(commands.Resume(shuffle=self._resumed))
            else:
                yield from self._step(Frame(self.screen.frame().sprites, stage.now_ns + 50 * MS))

    def _explain_the_game(self, sprites: Sequence[Sprite], text: str) -> Scene[None]:
        """The centre button skips it, and so does not reach the core."""
        stage = self._stage
        shown = [*sprites, *prompts(centre=_("Start now"), centre_key=stage.centre_key)]
        length_ns = max(stage.say_text(text), len(text) * _READING_NS_A_CHAR) + 500 * MS

        def skipped() -> bool:
            self.core.advance(
                [each for each in stage.input.recent if not isinstance(each, Press)], stage.input.settled_ns
            )
            return stage.input.centre_or_escape or bool(stage.commands)

        yield from watched(stage.hold(shown, length_ns), skipped)

    def _show_card(self) -> Scene[None]:
        """Card and word reach the table together, whichever of the TV's picture and sound is slower."""
        stage, core, display = self._stage, self.core, self._stage.display
        self.send(options(stage, core.game, self._edition, self._mode))
        self.screen.refresh()
        if not (display.canvas and display.painted) or stage.now_ns < self._sound.busy_until_ns:
            look_ns = stage.next_frame_ns if display.canvas else stage.now_ns + SECOND
            yield from self._step(Frame(self.screen.frame().sprites, look_ns))
            return
        assert core.deal.flip is not None
        flip = core.deal.flip
        by_heart = self._mode is Mode.PLAYERS and flip.seat in core.seating.people
        listening = by_heart and self._listening.working
        spoken = self.screen.word_given()[1]
        lead_ns = round((stage.settings.sound_lag_ms - stage.settings.display_lag_ms) * MS)
        self._sound.silent = listening
        if spoken and lead_ns > 0:
            self._sound.say_word(flip.word, stage.now_ns)
            card_ns = stage.now_ns + lead_ns
            while stage.now_ns < card_ns:
                yield from self._step(Frame(self.screen.frame().sprites, card_ns))
                if core.phase is not Phase.FLIPPING:
                    return
        sprites = self.screen.new_card()
        yield Frame(sprites, AT_ONCE, quiet=True)
        shown_ns = stage.shown_ns + stage.display_lag_ns
        if listening:
            self._listening.begin(flip.word, shown_ns)
        elif spoken and lead_ns <= 0:
            self._sound.say_word(flip.word, stage.shown_ns - lead_ns)
        self.send(commands.Shown(shown_ns, listening))
        if self._advance() is Phase.OPEN and flip.kind is not Kind.PLAIN:
            # Planning the bots' race is work enough for one frame. A special's action is in the next.
            yield from self._step(Frame(sprites, stage.next_frame_ns, quiet=True))
