"""Eight phones that follow the game, and one that uploads a photo again and again, until standard input ends.

It prints how many states they got, and how many photos were imported. phones.py runs it.
"""

import asyncio
import os
import sys
from collections import Counter
from collections.abc import AsyncIterator
from pathlib import Path

import aiohttp

WIFI_BYTES_PER_S = 5e6
_CHUNK_BYTES = 1 << 16


async def watch(session: aiohttp.ClientSession, url: str, counts: Counter[str]) -> None:
    async with session.get(url + "live") as response:
        async for line in response.content:
            counts["states"] += line.startswith(b"data: {")


async def over_wifi(content: bytes) -> AsyncIterator[bytes]:
    for at in range(0, len(content), _CHUNK_BYTES):
        yield content[at : at + _CHUNK_BYTES]
        await asyncio.sleep(_CHUNK_BYTES / WIFI_BYTES_PER_S)


async def upload(session: aiohttp.ClientSession, url: str, photo: bytes, counts: Counter[str]) -> None:
    while True:
        content = photo + os.urandom(8)  # No cache can have it.
        headers = {"Content-Length": str(len(content))}
        async with session.post(url + "uploads/picture", data=over_wifi(content), headers=headers):
            counts["uploads"] += 1


async def main(url: str, photo: Path) -> None:
    counts: Counter[str] = Counter()
    async with aiohttp.ClientSession(raise_for_status=True) as session, asyncio.TaskGroup() as group:
        jobs = [
            upload(session, url, photo.read_bytes(), counts),
            *(watch(session, url, counts) for _ in range(8)),
        ]
        tasks = list(map(group.create_task, jobs))
        await asyncio.to_thread(sys.stdin.read)
        for task in tasks:
            task.cancel()
    print(counts["states"], counts["uploads"])


if __name__ == "__main__":
    os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))  # Real phones have processors of their own.
    os.sched_setaffinity(0, [int(sys.argv[3])])
    asyncio.run(main(sys.argv[1], Path(sys.argv[2])))
