"""The server's process. Its standard input is the control socket, and it ends when the game hangs up."""

import asyncio
import os
import socket
import sys

from slapbox.devices import cores


def main() -> None:
    cores.keep_to(cores.PHONE_CORES)
    link = socket.socket(fileno=os.dup(0))
    # Children, such as the importer's, must not hold the socket open.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    if "--accept" in sys.argv:  # systemd hands over its listening socket, at which the game is waiting.
        with link:
            link.setblocking(True)
            link = link.accept()[0]
    from slapbox.phone.serving import serve

    with asyncio.Runner() as runner:
        runner.run(serve(link))
        os._exit(0)  # Python would wait for an import that is under way in a thread.


if __name__ == "__main__":
    main()
