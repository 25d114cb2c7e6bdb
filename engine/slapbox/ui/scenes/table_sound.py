"""The sounds, the speech and the music of a game, from the core's events."""

from collections.abc import Callable
from functools import partial

from slapbox.devices.sound import Effect, Mood, Phrase
from slapbox.game import events, pace
from slapbox.game.game import Game
from slapbox.game.pace import Style
from slapbox.game.phases import Phase
from slapbox.game.players import Player
from slapbox.game.snapshot import Snapshot
from slapbox.game.tally import Tally
from slapbox.game.turn import Ending, Reason
from slapbox.store.editions import Edition
from slapbox.ui import game_words, host, speech
from slapbox.ui.scenes.table_verdict import FLY_NS, SAID_NS, slapped_without_acting
from slapbox.ui.stage import Stage
from slapbox.ui.views import celebration, photo_finish
from slappad.clock import MS, SECOND

_LONGEST_SPEECH_NS = 6 * SECOND
_HURRY_NS = 15 * SECOND
_TENSEST_PILE = 10
_VERDICTS_A_HINT = 10


class TableSound:
    def __init__(
        self, stage: Stage, edition: Edition, snapshot: Callable[[], Snapshot], tally: Tally
    ) -> None:
        self.silent = False
        """The microphone is listening to this card, so its slaps make no sound."""
        self.busy_until_ns = 0
        """The next card waits for the voice until then."""
        self.line = ("", 0)
        """What the host said of the last verdict, and to which seat."""
        self._stage, self._edition, self._snapshot, self._tally = stage, edition, snapshot, tally
        self._host = host.Host(stage.rng)
        self._due: list[tuple[int, Callable[[], object]]] = []
        self._slaps: int | None = None
        """How many slaps have been sounded, while a card is open."""
        self._worded = False
        self._acted: set[int] = set()
        """The seats that have shown that they know how a special is done."""
        self._since_hint = _VERDICTS_A_HINT

    @property
    def next_ns(self) -> int | None:
        return min((at_ns for at_ns, _ in self._due), default=None)

    def prepare(self, game: Game) -> None:
        rules = game_words.round_rules(game, self._edition)
        self._stage.prepare(speech.table_phrases(self._edition, self._snapshot().players, rules))

    def tick(self) -> None:
        due, now_ns = self._due, self._stage.now_ns
        self._due = [each for each in due if each[0] > now_ns]
        for at_ns, play in due:
            if at_ns <= now_ns:
                play()

    def say_word(self, word: str, at_ns: int) -> None:
        self._worded = True
        self._due.append(
            (at_ns, partial(self._stage.say, speech.word(self._edition, self._edition.card(word))))
        )
        self.tick()

    def play_music(self, *, listening: bool) -> None:
        """It goes only by what the table can see."""
        now = self._snapshot()
        if now.phase in (Phase.WON, Phase.PAUSED, Phase.UNATTENDED, Phase.OVER):
            return self._stage.music(None)
        near = now.lives == 1 or now.left_ns < _HURRY_NS or (not now.twist and min(now.cards.values()) <= 1)
        tension = 1 if near else min(now.pile / _TENSEST_PILE, 0.74)
        return self._stage.music(Mood.PLAY, tension, listening=listening and now.phase is not Phase.VERDICT)

    def take(self, event: events.Event) -> None:
        stage = self._stage
        if isinstance(event, events.Moved):
            self._acted |= event.acted
        match event:
            case events.RoundBegan(game):
                self._announce(
                    Effect.ROUND, game_words.introduction(game, self._edition, len(game.results))[1]
                )
            case events.CountingIn(counts):
                if counts > 1:
                    stage.say_text(speech.get_ready())
                self._schedule(
                    *((n * pace.COUNT_MS * MS, partial(stage.sound, Effect.TICK)) for n in range(counts))
                )
            case events.CardShown():
                self._slaps = 0
                if not (self.silent or (self._worded and stage.settings.voice)):
                    stage.sound(Effect.FLIP)
                if not self.silent and self._snapshot().left_ns < _HURRY_NS:
                    stage.sound(Effect.HURRY)
                self._worded = False
            case events.Moved(marks) if self._slaps is not None and len(marks) > self._slaps:
                self._slaps = len(marks)
                if not self.silent:
                    stage.sound(Effect.SLAP)
            case events.Judged():
                self._slaps = None
                self._verdict(event)
            case events.Called(question):
                self._announce(Effect.PAUSE, speech.question(question))
            case events.Quipped(events.Quip.FALSE_ALARM):
                self._announce(Effect.GOOD, speech.quip(events.Quip.FALSE_ALARM))
            case events.Corrected(word):
                self.say_word(word, stage.now_ns)
            case events.Voided():
                self._announce(Effect.PAUSE, speech.again())
            case events.Unattended():
                self._announce(Effect.PAUSE, speech.anyone_there())
            case events.HeadStartOffered(player):
                stage.sound(Effect.JOIN)
                stage.say(speech.spoken_name(player), speech.spoken(speech.offer(player)))
            case events.HeadStartTaken():
                stage.sound(Effect.CHOOSE)
            case events.LastMinute():
                self._announce(Effect.HURRY, speech.last_minute())
            case events.DealWon(game):
                self._celebrate(game)
            case events.Paused():
                self._schedule()
                stage.speaker.hush()
                stage.sound(Effect.PAUSE)

    def _schedule(self, *sounds: tuple[int, Callable[[], object]]) -> None:
        """Each with its time from now, in place of any that are still due."""
        self._due = [(self._stage.now_ns + after_ns, play) for after_ns, play in sounds]
        self.tick()

    def _announce(self, effect: Effect, text: str) -> None:
        self._schedule()
        self._stage.sound(effect)
        self._say(speech.spoken(text))

    def _say(self, *phrases: Phrase) -> None:
        self.busy_until_ns = self._stage.now_ns + min(self._stage.say(*phrases), _LONGEST_SPEECH_NS)

    def _verdict(self, judged: events.Judged) -> None:
        stage, outcome, moment = self._stage, judged.outcome, judged.moment
        self.line = "", 0
        if outcome.reason is None:
            if judged.style is not Style.LAST_CARD:
                stage.sound(Effect.POINT if outcome.ending is Ending.CLEARED else Effect.GOOD)
            if outcome.ending is Ending.CLEARED and (praise := self._host.praise()):
                stage.say(speech.host_line(praise))
            return
        now, close = self._snapshot(), judged.style is Style.PHOTO_FINISH
        players = {player.seat: player for player in now.players}
        little = any(players[seat].little for seat in outcome.takers)
        text, of_feat = self._host.line(
            outcome.reason, moment.feat if moment else None, close=close, little=little
        )
        seats = [moment.seat] if moment and of_feat else outcome.takers
        if hint := self._hint(judged):
            text, seats = hint, outcome.takers
        self.line = text, seats[0]
        usual = Effect.GO if outcome.reason is Reason.LAST or little else Effect.FOUL
        stage.sound(Effect.LIFE_LOST if now.lives else Effect.CLOSE if close else usual)
        # Between two cards there is time for one name. The tiles and the lamps show who shares the pile.
        saying = partial(self._say_line, text, None if seats[1:] else players[seats[0]])
        flying = partial(stage.sound, Effect.POINT if now.twist else Effect.WHOOSH)
        flight = [] if now.lives else [(photo_finish.FLY_NS if close else FLY_NS, flying)]
        self._schedule((SAID_NS, saying), *flight)

    def _say_line(self, text: str, to: Player | None) -> None:
        self._say(speech.host_line(text), *([speech.spoken_name(to)] if to else []))

    def _hint(self, judged: events.Judged) -> str:
        """For someone who slaps specials and has never done an action, as after skipping the lesson."""
        self._since_hint += 1
        lost = (slapped_without_acting(judged) & judged.turn.conditions.watched) - self._acted
        if not lost or self._since_hint <= _VERDICTS_A_HINT:
            return ""
        self._since_hint, controls = 0, self._stage.controls
        on_a_pod = controls.pins and lost.issubset(controls.pads) and not judged.before.rules.act_it_out
        return host.action_hint(on_a_pod=bool(on_a_pod))

    def _celebrate(self, game: Game) -> None:
        seats = celebration.crowned(game, self._tally)
        timed_out = game.results[-1].timed_out
        self._stage.sound(Effect.TIME_UP if timed_out else Effect.WIN if seats else Effect.LIFE_LOST)
        self._schedule((SAID_NS, partial(self._say_who_won, game, seats)))

    def _say_who_won(self, game: Game, seats: tuple[int, ...]) -> None:
        names = [speech.spoken_name(each) for each in self._snapshot().players if each.seat in seats]
        first = [speech.spoken(speech.time_is_up())] * game.results[-1].timed_out
        self._stage.say(
            *first,
            speech.spoken(speech.ending(game, record=bool(seats))),
            *([] if game.setup.lives else names),
        )
