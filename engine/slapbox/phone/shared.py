"""What the routes share, and how they read a request and answer one."""

import asyncio
from dataclasses import dataclass, field
from typing import TypeVar
from urllib.parse import quote

import msgspec
from aiohttp import web

from slapbox.phone.door import Door
from slapbox.phone.files import Files
from slapbox.phone.game import Game
from slapbox.phone.live import Live
from slapbox.phone.refusal import Refusal
from slapbox.phone.translating import translated
from slapbox.ui.language import LANGUAGES
from slappad.problem import Problem

T = TypeVar("T")


@dataclass
class Shared:
    game: Game
    door: Door
    files: Files
    live: Live
    changing: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Held from reading the seats or the rules until the game has the change, as phones act at once."""
    storing: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Held while editions are written, and for a backup or a restore."""


SHARED = web.AppKey("shared", Shared)


async def read(request: web.Request, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(await request.read(), type=kind)
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        raise Refusal("unreadable", why=str(error)[:200]) from None


def answer(value: object = None, status: int = 200) -> web.Response:
    return web.Response(body=msgspec.json.encode(value), status=status, content_type="application/json")


def attachment(name: str) -> dict[str, str]:
    """The headers of a file to save."""
    return {
        "Content-Type": "application/octet-stream",
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}",
    }


def in_page_language(request: web.Request, problem: Problem) -> str:
    text = translated(str(problem), page_language(request))
    return text[0].upper() + text[1:] if text.split()[0].isalpha() else text  # A file keeps its spelling.


def page_language(request: web.Request) -> str:
    """The page sends the one that it shows."""
    language = request.headers.get("Accept-Language", "")
    return language if language in LANGUAGES else "en"
