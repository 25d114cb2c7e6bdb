"""Asks an installed box for a Wi-Fi network of its own. systemd/hotspot.py is the other end."""

import json
import os
import socket

from msgspec import Struct

from slappad.problem import Problem

_SOCKET = "SLAPBOX_HOTSPOT_SOCKET"
_NO_WIFI = Problem("This box has no Wi-Fi", "Plug in a network cable, or a USB Wi-Fi adapter.")
_FAILED = Problem("The box could not make its own Wi-Fi network", "Try again, or plug in a network cable.")


class Network(Struct, frozen=True):
    name: str
    password: str
    address: str
    """The box's own, on this network."""

    @property
    def join_code(self) -> str:
        """The text of a QR code that joins it. The name and the password hold nothing that needs escaping."""
        return f"WIFI:T:WPA;S:{self.name};P:{self.password};;"


class Hotspot:
    """Nothing here waits. Once `waiting` is over with no `network` and no `problem`, none was needed."""

    def __init__(self) -> None:
        self.waiting = False
        self.network: Network | None = None
        self.problem: Problem | None = None
        self._socket: socket.socket | None = None
        self._heard = b""

    @staticmethod
    def available() -> bool:
        return bool(os.environ.get(_SOCKET))

    def open(self) -> None:
        """A box that is on a network already is left as it is."""
        if self._socket or not self.available():
            return
        self._socket, self._heard = socket.socket(socket.AF_UNIX), b""
        self._socket.setblocking(False)
        self.waiting, self.problem = True, None
        try:
            self._socket.connect(os.environ[_SOCKET])
        except OSError:
            self._end(_FAILED)

    def poll(self) -> None:
        if self._socket is None:
            return
        try:
            news = self._socket.recv(1024)
        except BlockingIOError:
            return
        except OSError:
            news = b""
        self._heard += news
        if not news:
            self._end(_FAILED)
        elif self._heard.endswith(b"\n"):
            answer = json.loads(self._heard)
            if "name" in answer:
                self.waiting, self.network = False, Network(**answer)
            else:
                self._end({"no_wifi": _NO_WIFI, "failed": _FAILED}.get(answer.get("fault")))

    def close(self) -> None:
        """Put the network back as it was."""
        self._end(None)

    def _end(self, problem: Problem | None) -> None:
        if self._socket:
            self._socket.close()
        self._socket, self.waiting, self.network, self.problem = None, False, None, problem
