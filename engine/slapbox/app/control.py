"""Serves the control socket from the game's loop: starts and stops the server, and does what it asks."""

import socket
from collections import deque
from collections.abc import Callable
from threading import Thread
from typing import Any, get_args

import msgspec

from slapbox.app import requests
from slapbox.app.link import Link
from slapbox.app.reopening import Reopening
from slapbox.app.requests import Request
from slapbox.devices.hotspot import Hotspot
from slapbox.game.commands import GiveUp, Pause, Resume, SeatPlayer
from slapbox.game.phases import Phase
from slapbox.store.editions import Edition
from slapbox.store.settings.loading import check_values
from slapbox.ui import remote
from slapbox.ui.language import language
from slapbox.ui.phone_state import Invitation, PhoneState, Question
from slapbox.ui.scenes.notices import full_notices
from slapbox.ui.scenes.phone_requests import controls_to_test
from slapbox.ui.sound_outputs import sound_outputs
from slapbox.ui.stage import Stage
from slappad.clock import MS, SECOND
from slappad.problem import Problem

Address = tuple[str, int]
CONFIRM_NS = 60 * SECOND
_TEST_NS = 6 * SECOND
_STATE_NS = 80 * MS
_READ_IN_WINDOW_NS = 100 * MS
"""A lamp may have to wait for whatever the loop does in a slap window, so there it seldom reads."""
_KINDS = {kind.__name__: kind for kind in get_args(remote.BoxCommand | requests.ServerRequest)}
_LISTS = (requests.ListPlayers, requests.ListOutputs)
_URGENT = {kind.__name__ for kind in (Pause, Resume, GiveUp, requests.Watching, requests.Stopping, *_LISTS)}
"""These load and paint nothing. The others wait for the end of a slap window."""


class Control:
    """It outlives a stage, so that the phones stay connected while the game reopens."""

    def __init__(self, address: Address | None, tell: Callable[[str], None]) -> None:
        """With an `address` the server starts at once. Without, it waits to be asked and finds its own."""
        self.phone = PhoneState(offered=hasattr(socket, "AF_UNIX"), wanted=address is not None)
        self.reopening: Reopening | None = None
        """While this is set, the loop is to stop and the stage is to be opened again."""
        self.on_event: Callable[[dict[str, Any]], None] = lambda _event: None
        self._address, self._tell = address, tell
        self._hotspot, self._begun = Hotspot(), False
        self._link: Link | None = None
        self._waiting: list[Request] = []
        self._asking: int | None = None
        self._logged: deque[str] = deque(maxlen=200)
        self._sent: dict[str, Any] = {}
        self._state_ns = self._read_ns = 0
        self._news = False
        """Whether an event or an answer waits to be sent. In a slap window only they bring a new state."""
        self._playing: Edition | None = None
        self._outputs: dict[str, str] = {}
        """As last listed. Asking SDL again could take longer than a slap window can spare."""

    def attach(self, stage: Stage) -> None:
        self._stage, stage.phone, stage.listen, stage.tell = stage, self.phone, self._announce, self.tell
        if done := self.reopening:
            self.reopening = None
            stage.joined |= done.joined
            self._answer(done.request_id, done.problem or done.result)

    def tell(self, text: str) -> None:
        """A line for the journal, which a bug report also gets."""
        if not self._logged or text != self._logged[-1]:
            self._logged.append(text)
        self._tell(text)

    def tend(self, now_ns: int, *, quiet: bool) -> None:
        stage, phone = self._stage, self.phone
        # The edition can be changed for the next game while this one goes on.
        self._playing = (self._playing or stage.edition) if stage.core else None
        if not phone.wanted:
            self._stop()
            return
        if (quiet and not self._news and now_ns < self._read_ns) or not self._has_network():
            return
        news, self._news, self._read_ns = self._news, False, now_ns + _READ_IN_WINDOW_NS
        try:
            if self._link is None:
                self._link = Link()
                self._link.send(listen=self._address or (phone.network and phone.network.address, None))
            if news or (not quiet and now_ns >= self._state_ns):
                self._send_state(now_ns)
            self._waiting += (msgspec.json.decode(line, type=Request) for line in self._link.exchange())
        except (OSError, msgspec.MsgspecError) as error:
            last_words = [each for each in self._waiting if each.do == requests.Stopping.__name__]
            cause = f"the phones' server failed: {error}"
            self._stopped(
                requests.Stopping(**last_words[0].fields)
                if last_words
                else requests.Stopping(cause, "Choose Phone in the menu to start it again.")
            )
            return
        if phone.question and phone.question.answer is not None:
            answer, phone.question = phone.question.answer, None
            self._answer(self._asking, answer)
        waiting, self._waiting = self._waiting, []
        for request in waiting:
            if self._link is None:
                return
            if self.reopening or (quiet and request.do not in _URGENT):
                self._waiting.append(request)
            else:
                self._take(request, now_ns)

    def close(self) -> None:
        if self._link:
            self._link.hang_up()
            self._link.reap()

    def _has_network(self) -> bool:
        """An installed box that is on none makes its own, which takes some seconds."""
        phone, hotspot = self.phone, self._hotspot
        if not self._begun:
            self._begun, phone.problem, phone.offline = True, None, False
            if self._address is None:
                hotspot.open()
        hotspot.poll()
        phone.network = hotspot.network
        if hotspot.problem:
            self._stopped(requests.Stopping(*hotspot.problem.args))
        return not (hotspot.waiting or hotspot.problem)

    def _stop(self) -> None:
        if self._begun:
            self._begun, self.phone.network = False, None
            self._hotspot.close()
        if link := self._link:
            link.hang_up()
            Thread(target=link.reap, name="slapbox phone", daemon=True).start()
            self._link, self._sent, self._stage.stale = None, {}, True
            self._waiting.clear()
            phone = self.phone
            phone.invitation, phone.question, phone.phones, phone.testing_until_ns = None, None, 0, 0

    def _stopped(self, why: requests.Stopping) -> None:
        phone = self.phone
        phone.wanted, phone.offline, self._stage.stale = False, why.offline, True
        phone.problem = Problem(why.cause, why.remedy) if why.cause else None
        self.tell(str(phone.problem or "the phones' server has stopped, after an idle hour"))
        self._stop()

    def _announce(self, event: dict[str, Any]) -> None:
        self.on_event(event)
        if self._link:
            self._link.send(event=event)
            self._news = True

    def _answer(self, request_id: int | None, result: object) -> None:
        """The state goes first, so that the server knows the request's effect when it has the answer."""
        if self._link:
            self._news = True
            self._send_state(self._stage.now_ns)
            if isinstance(result, Problem):
                self._link.send(id=request_id, problem=result.args)
            else:
                self._link.send(id=request_id, result=result)

    def _take(self, request: Request, now_ns: int) -> None:
        try:
            command = msgspec.convert(request.fields, _KINDS[request.do])
        except (KeyError, msgspec.ValidationError) as error:
            self._answer(request.id, Problem(f"{request.do} cannot be read: {error}", "Restart the box."))
            return
        try:
            if isinstance(command, requests.Confirm | requests.Closing) and self._busy():
                raise Problem("The box is busy", "Try again when it is back at the lobby.")
            if isinstance(command, requests.Confirm):
                self.phone.question = Question(command.ask, command.name, now_ns + CONFIRM_NS)
                self._asking, self._stage.stale = request.id, True
            elif isinstance(command, requests.Closing):
                self.reopening = Reopening(request.id, command, self._stage)
            else:
                self._answer(request.id, self._do(command, now_ns))
        except Problem as problem:
            self._answer(request.id, problem)

    def _busy(self) -> bool:
        return bool(self._stage.core or self._stage.starting or self.phone.question)

    def _do(self, command: Any, now_ns: int) -> object:
        stage, phone = self._stage, self.phone
        match command:
            case requests.Listening(url, address, code):
                phone.invitation, self._outputs = Invitation(url, address, code), sound_outputs(stage.speaker)
                self.on_event({"event": "phone", "url": url, "address": address, "code": code})
                self.tell(f"phones can join at {address}, with the code on the screen")
            case requests.Stopping():
                self._stopped(command)
            case requests.Watching(phones):
                phone.phones = phones
            case requests.Withdraw():
                if phone.question and phone.question.answer is None:
                    phone.question.answer = False
            case requests.TestPads(on):
                if on and not phone.testing_until_ns:
                    phone.presses.clear()
                phone.testing_until_ns = now_ns + _TEST_NS if on and not stage.core else 0
            case requests.ShowCard(card, code):
                phone.card = None if stage.core else (card, code)
            case requests.Report():
                return {"log": list(self._logged), "input": stage.controls.description}
            case requests.ListPlayers():
                return stage.family.players
            case requests.Forget(name):
                for seat in [seat for seat, each in stage.joined.items() if each.name == name]:
                    remote.send(stage, remote.Leave(seat))
                stage.family.forget(name)
            case requests.ListOutputs():
                if not stage.core or stage.core.phase is Phase.PAUSED:
                    self._outputs = sound_outputs(stage.speaker)
                return self._outputs
            case SeatPlayer(player):
                remote.send(stage, command)
                stage.family.keep(player)
            case remote.ChangeSettings(changes):
                remote.send(stage, remote.ChangeSettings(check_values(changes, "the settings")))
            case _:
                remote.send(stage, command)
        stage.stale |= stage.core is None
        return None

    def _send_state(self, now_ns: int) -> None:
        stage, phone, controls = self._stage, self.phone, self._stage.controls
        self._state_ns = now_ns + _STATE_NS
        state: dict[str, Any] = remote.snapshot(stage) | {
            "language": language(),
            "pads": sorted(controls.pads) if controls.pins else None,
            "notices": full_notices(stage),
            "asking": phone.question is not None,
            "playing": self._playing and self._playing.name,
            "shown": [],
            "test": None,
        }
        if stage.core and self._playing:
            # The word, and a card that turns face down, would give away what the TV keeps back.
            flip, twist = state["game"].pop("flip"), stage.core.deal.twist
            ids = (flip["card"], flip["second"]) if flip and not (twist and twist.blink_ms) else ()
            cards = (*self._playing.words, *self._playing.specials)
            state["shown"] = [card for each in ids for card in cards if card.id == each]
        if phone.testing_until_ns:
            state["test"] = [
                {
                    "seat": seat,
                    "control": control,
                    "down": (seat, control) in stage.input.down,
                    "presses": phone.presses[seat, control],
                    "failed": any(key in stage.input.faults for key in ((seat, control), (seat, None))),
                }
                for seat, control in controls_to_test(stage)
            ]
        if self._link and state != self._sent:
            self._sent = state
            self._link.send(state=state)
