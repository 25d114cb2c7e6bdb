"""The game's end of the control socket: lines of JSON over a Unix socket, with no thread and no waiting."""

import os
import socket
import subprocess
import sys
from contextlib import suppress
from typing import Any

import msgspec

from slapbox.devices import cores

SOCKET_VARIABLE = "SLAPBOX_PHONE_SOCKET"
"""On an installed box: the socket at which systemd starts the server."""
MOST_BYTES = 1 << 20
"""A server that leaves this much unread, or sends so long a line, is taken for dead."""
_EXIT_S = 2
_NICENESS = 19


def give_way(pid: int) -> None:
    """A thread that wakes takes the processor from an idle process sooner than from a nice one.

    The server's threads and decoders inherit this. On an installed box its unit does the same.
    """
    if sys.platform == "linux":
        os.sched_setscheduler(pid, os.SCHED_IDLE, os.sched_param(0))
    else:
        os.setpriority(os.PRIO_PROCESS, pid, _NICENESS)


class Link:
    """Starts the server, which runs until the link is closed. Every method may raise `OSError`."""

    def __init__(self) -> None:
        self._child: subprocess.Popen[bytes] | None = None
        self._unsent, self._unread = bytearray(), b""
        if address := os.environ.get(SOCKET_VARIABLE):
            self._socket = socket.socket(socket.AF_UNIX)
            self._socket.setblocking(False)
            self._socket.connect(address)
        else:
            self._socket, theirs = socket.socketpair()
            self._socket.setblocking(False)
            with theirs:
                # In a group of its own, so that Ctrl-C reaches the game alone. Not in a session of its
                # own, which Linux would give a full share of the processor, however low its priority.
                self._child = subprocess.Popen(
                    [sys.executable, "-P", "-m", "slapbox.phone"],
                    stdin=theirs.fileno(),
                    stdout=subprocess.DEVNULL,
                    process_group=0,
                )
            with suppress(OSError):  # Some sandboxes forbid it, and phones work there all the same.
                give_way(self._child.pid)
        cores.keep_to(cores.GAME_CORES)

    def send(self, **message: Any) -> None:
        """It goes out with the next `exchange`."""
        self._unsent += msgspec.json.encode(message) + b"\n"

    def exchange(self) -> list[bytes]:
        """Sends what the socket will take, and returns the whole lines that have come."""
        with suppress(BlockingIOError):
            if self._unsent:
                del self._unsent[: self._socket.send(self._unsent)]
        if max(len(self._unsent), len(self._unread)) > MOST_BYTES:
            raise ConnectionError("it does not answer")
        try:
            received = self._socket.recv(65536)
        except BlockingIOError:
            return []
        if not received:
            raise ConnectionError("it has stopped")
        *lines, self._unread = (self._unread + received).split(b"\n")
        return lines

    def hang_up(self) -> None:
        self._socket.close()
        cores.keep_to(cores.CORES)

    def reap(self) -> None:
        """Waits for a server that has been hung up on, and kills one that stays."""
        if self._child:
            try:
                self._child.wait(_EXIT_S)
            except subprocess.TimeoutExpired:
                self._child.kill()
                self._child.wait()
