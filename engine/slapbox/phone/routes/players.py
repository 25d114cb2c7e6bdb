"""Seats people, with their names, faces, recordings and head starts."""

import asyncio
from pathlib import Path
from typing import Annotated, Any

from aiohttp import web
from msgspec import Meta, Struct, to_builtins

from slapbox.devices.folders import config_folder
from slapbox.game.handicaps import FIRST_GUESS, LARGEST_FOR_LITTLE
from slapbox.game.phases import Phase
from slapbox.game.players import Player
from slapbox.game.rules import MOST_SEATS
from slapbox.game.turn import NO_HANDICAP
from slapbox.phone.files import Files
from slapbox.phone.portraits import shown_player
from slapbox.phone.refusal import Refusal, texts
from slapbox.phone.shared import SHARED, answer, read
from slapbox.store.settings import LONGEST_NAME
from slapbox.store.settings.loading import check_values
from slapbox.ui.views.avatars import PLAYER_AVATARS, avatar_name, avatar_path
from slappad.atomic import write_atomically
from slappad.problem import Problem

routes = web.RouteTableDef()
_SEAT = f"{{seat:[1-{MOST_SEATS}]}}"
_HELP = ("handicap", "learns", "actions", "little")


class _Person(Struct):
    name: str = ""
    avatar: str | None = None
    name_sound: str | None = None
    handicap: Annotated[int, Meta(ge=NO_HANDICAP, le=LARGEST_FOR_LITTLE)] | None = NO_HANDICAP
    """None is where a learnt one starts."""
    learns: bool = False
    actions: bool = True
    little: bool = False
    was_at: int | None = None
    """The seat of the player who is being changed. None is a newcomer."""


class _Name(Struct):
    name: str


@routes.get("faces")
async def faces(request: web.Request) -> web.Response:
    files = request.app[SHARED].files
    return answer(
        [{"name": avatar_name(each), "url": files.url(avatar_path(each))} for each in PLAYER_AVATARS]
    )


@routes.get("players")
async def known(request: web.Request) -> web.Response:
    shared = request.app[SHARED]
    return answer([shown_player(each, shared.files) for each in await shared.game.ask("ListPlayers")])


@routes.post("players/forget")
async def forget(request: web.Request) -> web.Response:
    """Their photo and recording are deleted too."""
    shared, name = request.app[SHARED], (await read(request, _Name)).name
    gone = next((each for each in await shared.game.ask("ListPlayers") if each["name"] == name), None)
    if gone:
        await shared.game.confirm("forget_player", name)
        async with shared.changing:
            await shared.game.ask("Forget", name=name)
            others = [*await shared.game.ask("ListPlayers"), *shared.game.state["joined"]]
            for key in ("avatar", "name_sound"):
                if Path(gone[key]).parent == _folder() and all(each[key] != gone[key] for each in others):
                    Path(gone[key]).unlink(missing_ok=True)
        shared.live.stored_changed()
    return answer()


@routes.put(f"seats/{_SEAT}")
async def sit(request: web.Request) -> web.Response:
    shared, seat = request.app[SHARED], int(request.match_info["seat"])
    person = await read(request, _Person)
    name = _name(person.name)
    async with shared.changing:
        state = shared.game.state
        table = state["game"]["players"] if state["game"] else state["joined"]
        people = {each["seat"]: each for each in table if not each["bot"]}
        _refuse_clashes(state, seat, name, {n: each for n, each in people.items() if n != person.was_at})
        player = people.get(person.was_at, {}) | {
            "seat": seat,
            "name": name,
            "avatar": await asyncio.to_thread(_avatar, person.avatar, shared.files),
            "name_sound": await asyncio.to_thread(_kept, person.name_sound, shared.files, ".wav"),
            "handicap": person.handicap or FIRST_GUESS,
            "learns": person.learns,
            "actions": person.actions,
            "little": person.little,
        }
        before = people.get(person.was_at) or to_builtins(Player(seat=seat))
        for kept in await shared.game.ask("ListPlayers"):
            if kept["name"].casefold() == name.casefold() != before["name"].casefold():
                player = _remembered(player, kept)
        if state["game"] and state["game"]["phase"] != Phase.PAUSED:
            _refuse_other_help(player, before)
        if person.was_at != seat and person.was_at in people:
            await shared.game.ask("Leave", seat=person.was_at)
        await shared.game.ask("SeatPlayer", player=player)
    return answer()


@routes.delete(f"seats/{_SEAT}")
async def leave(request: web.Request) -> web.Response:
    await request.app[SHARED].game.ask("Leave", seat=int(request.match_info["seat"]))
    return answer()


def _name(typed: str) -> str:
    try:
        return str(check_values({"players": [typed]}, "the name")["players"][0]) if typed.strip() else ""
    except Problem:
        raise Refusal("bad_name", letters=LONGEST_NAME) from None


def _remembered(typed: dict[str, Any], kept: dict[str, Any]) -> dict[str, Any]:
    """Typing a remembered name must not cost its owner their photo, or their head start."""
    player = typed | {key: typed[key] or kept[key] for key in ("avatar", "name_sound")}
    untouched = all(typed[key] == getattr(_Person(), key) for key in _HELP)
    return player | {key: kept[key] for key in _HELP if untouched}


def _refuse_clashes(state: dict[str, Any], seat: int, name: str, others: dict[int, dict[str, Any]]) -> None:
    """A guest who has only slapped in has no name, and may be given one by any phone."""
    if seat in others and others[seat]["name"]:
        raise Refusal("seat_taken", 409, name=others[seat]["name"])
    if state["game"] and all(each["seat"] != seat for each in state["game"]["players"]):
        raise Refusal("not_dealt", 409)
    if state["pads"] is not None and seat not in state["pads"]:
        raise Refusal("no_pad", 409)
    colours = (texts(state["language"])[f"seat.{n}"] for n in range(1, MOST_SEATS + 1) if n != seat)
    taken = (*(each["name"] for each in others.values()), *colours)
    if name and name.casefold() in map(str.casefold, taken):
        raise Refusal("name_taken", 409, name=name)


def _refuse_other_help(player: dict[str, Any], before: dict[str, Any]) -> None:
    """As on the TV, a head start changes only in a pause, where the whole table sees it."""
    if player["learns"] and before["learns"]:
        player["handicap"] = before["handicap"]  # It has moved on since the form was opened.
    if any(player[key] != before[key] for key in _HELP):
        raise Refusal("pause_first", 409)


def _avatar(url: str | None, files: Files) -> str:
    if url and (path := files.path(url)) == avatar_path(path.stem):
        return path.stem
    return _kept(url, files, ".png", ".jpg")


def _folder() -> Path:
    return (config_folder() / "players").absolute()


def _kept(url: str | None, files: Files, *suffixes: str) -> str:
    """An upload moves in with the family's files. Its name comes from its content."""
    if not url:
        return ""
    path = files.path(url)
    if path.suffix not in suffixes:
        raise Refusal("file_gone", 404)
    kept = _folder() / path.name
    if not kept.exists():
        write_atomically(kept, path.read_bytes())
    return str(kept)
