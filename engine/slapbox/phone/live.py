"""The state that every open page follows, as server-sent events."""

import asyncio
import time
from contextlib import suppress
from typing import Any

import msgspec
from aiohttp import web

from slapbox.phone.door import Door
from slapbox.phone.files import Files
from slapbox.phone.game import Game
from slapbox.phone.portraits import shown_card, shown_player
from slapbox.phone.refusal import Refusal
from slapbox.phone.translating import translated
from slapbox.store.editions import Card
from slapbox.ui.language import LANGUAGES, choose_language

MOST_PAGES = 32
HEARTBEAT_S = 5
"""A page that hears nothing for a few of these connects again."""
_LOOK_S = 1
"""How soon a page that has been closed stops counting."""
_ROOM_FOR_THE_TV_S = 0.05
"""Besides the TV's measured delay: most have never been measured, and a card should be seen there first."""


class Live:
    def __init__(self, game: Game, files: Files, door: Door) -> None:
        self.revision = 0
        """Counts changes to what is stored, so that other phones fetch it again."""
        self._game, self._files, self._door = game, files, door
        self._pages: set[asyncio.Event] = set()
        self._outcome: dict[str, Any] | None = None
        self._line = b""
        self._closed = False
        game.on_state, game.on_event = self.publish, self._take
        self.publish()

    def stored_changed(self) -> None:
        self.revision += 1
        self.publish()

    def publish(self) -> None:
        line = b"data: " + msgspec.json.encode(self._view()) + b"\n\n"
        delay_s = self._game.state["settings"]["display_lag_ms"] / 1000 + _ROOM_FOR_THE_TV_S
        asyncio.get_running_loop().call_later(delay_s, self._show, line)

    async def stream(self, request: web.Request) -> web.StreamResponse:
        """A slow phone skips to the newest state, so nothing piles up for it."""
        if len(self._pages) >= MOST_PAGES:
            raise Refusal("too_many_phones", 503)
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        changed = asyncio.Event()
        self._pages.add(changed)
        self._game.tell("Watching", phones=len(self._pages))
        try:
            await response.prepare(request)
            sent, beat_s = b"", 0.0
            while request.transport and not self._closed:
                changed.clear()
                if sent != self._line or time.monotonic() >= beat_s:
                    line = b"event: beat\ndata:\n\n" if sent == self._line else self._line
                    sent, beat_s = self._line, time.monotonic() + HEARTBEAT_S
                    await asyncio.wait_for(response.write(line), 3 * HEARTBEAT_S)
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), _LOOK_S)
        except (ConnectionError, TimeoutError):
            pass
        finally:
            self._pages.discard(changed)
            if not self._closed:
                self._game.tell("Watching", phones=len(self._pages))
        return response

    def close(self) -> None:
        self._closed = True
        self._show(b"")

    def _show(self, line: bytes) -> None:
        self._line = line
        for changed in self._pages:
            changed.set()

    def _take(self, event: dict[str, Any]) -> None:
        if self._pages and event["event"] == "card":
            self._door.used()  # A game that a phone follows is no idleness. A page left open is.
        if event["event"] in ("verdict", "win"):
            # By the time that it is read, others may sit in these seats.
            self._outcome = event | {"players": (self._game.state["game"] or {}).get("players", [])}
            self.publish()
        elif event["event"] in ("game", "round", "card", "again"):
            self._outcome = None

    def _view(self) -> dict[str, Any]:
        state, files = self._game.state, self._files
        game, shown = state["game"], state["shown"]

        def with_faces(part: dict[str, Any] | None) -> dict[str, Any] | None:
            return part and part | {"players": [shown_player(player, files) for player in part["players"]]}

        choose_language(state["language"], "en")  # For the names of faces and bots.
        return state | {
            "joined": [shown_player(player, files) for player in state["joined"]],
            "game": with_faces(game),
            "shown": [shown_card(card, files) for card in msgspec.convert(shown, list[Card])],
            "notices": {code: [translated(each, code) for each in state["notices"]] for code in LANGUAGES},
            "outcome": with_faces(self._outcome),
            "revision": self.revision,
        }
