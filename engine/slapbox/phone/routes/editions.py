"""Lists, makes, edits, deletes, downloads and adds editions, and lets a card be heard and seen."""

import asyncio
import re
from contextlib import suppress
from itertools import count
from typing import Annotated, Any

from aiohttp import web
from msgspec import Meta, Struct, to_builtins
from msgspec.structs import replace

from slapbox.phone.files import Files
from slapbox.phone.portraits import shown_card
from slapbox.phone.refusal import Refusal
from slapbox.phone.saying import said
from slapbox.phone.shared import SHARED, Shared, answer, attachment, in_page_language, read
from slapbox.store.editions import Card, edition_names, load_edition
from slapbox.store.editions.edition import BUILT_IN, CARD_ART
from slapbox.store.editions.files import built_in_files
from slapbox.store.editions.making import NewCard, delete_edition, save_edition
from slapbox.store.editions.packs import MAX_PACK_BYTES, PACK_SUFFIX, add_pack, pack_edition
from slapbox.store.settings import Settings
from slappad.problem import Problem
from slappad.tomlfile import fold

routes = web.RouteTableDef()
_Language = Annotated[str, Meta(pattern=r"^[A-Za-z]{2,3}([-_][A-Za-z0-9]{1,8}){0,3}\Z")]


class _Card(Struct):
    text: Annotated[str, Meta(max_length=40)]
    picture: str
    sound: str | None = None
    colour: Annotated[str, Meta(pattern=r"^#[0-9A-Fa-f]{6}\Z")] | None = None


class _Draft(Struct):
    title: str
    language: _Language
    words: list[_Card]
    like: str | None = None
    """The edition whose specials, rules and theme a new one takes."""


class _Trial(Struct):
    card: _Card
    language: _Language


@routes.get("editions")
async def listing(request: web.Request) -> web.Response:
    return answer(await asyncio.to_thread(lambda: [_shown(name, request) for name in edition_names()]))


@routes.post("editions")
async def make(request: web.Request) -> web.Response:
    shared, draft = request.app[SHARED], await read(request, _Draft)
    async with shared.storing:
        return await _save(shared, _free_name(draft.title), draft, again=False)


@routes.put("editions/{name}")
async def edit(request: web.Request) -> web.Response:
    shared, name, draft = request.app[SHARED], _own(request), await read(request, _Draft)
    chosen = _is_chosen(shared, name)
    if chosen:  # The game in play is using the files that this would replace.
        shared.game.refuse_if_busy()
    async with shared.storing:
        response = await _save(shared, name, draft, again=True)
    if chosen:
        await shared.game.ask("ChangeSettings", changes={"edition": name})
    return response


@routes.delete("editions/{name}")
async def delete(request: web.Request) -> web.Response:
    shared, name = request.app[SHARED], _own(request)
    await shared.game.confirm("delete_edition", (await asyncio.to_thread(_shown, name, request))["title"])
    if _is_chosen(shared, name):
        await shared.game.ask("ChangeSettings", changes={"edition": Settings().edition})
    async with shared.storing:
        await asyncio.to_thread(delete_edition, name)
    shared.live.stored_changed()
    return answer()


@routes.get("editions/{name}/pack")
async def download(request: web.Request) -> web.Response:
    name = _known(request.match_info["name"])
    async with request.app[SHARED].storing:
        pack = await asyncio.to_thread(pack_edition, name)
    return web.Response(body=pack, headers=attachment(name + PACK_SUFFIX))


@routes.post("packs")
async def add(request: web.Request) -> web.Response:
    """An edition of the same name or title stays, and the new one gets a number."""
    shared, file_name = request.app[SHARED], request.query.get("name", "")
    async with shared.files.received(request, MAX_PACK_BYTES) as raw, shared.storing:
        name = _free_name(file_name.partition(".")[0])
        titles = await asyncio.to_thread(_titles)
        try:
            edition = await asyncio.to_thread(add_pack, raw, name, titles=titles)
        except Problem as problem:
            raise Problem(problem.cause.replace(str(raw), file_name[:80]), problem.remedy) from None
    shared.live.stored_changed()
    return answer({"name": edition.name})


@routes.post("cards/hear")
async def hear(request: web.Request) -> web.Response:
    shared, trial = request.app[SHARED], await read(request, _Trial)
    card, settings = _tried(trial.card, shared.files), shared.game.state["settings"]
    wav = await said(card, trial.language, settings["voice_engine"], settings["piper_model"])
    return web.Response(body=wav, content_type="audio/wav")


@routes.post("cards/show")
async def show(request: web.Request) -> web.Response:
    shared, trial = request.app[SHARED], await read(request, _Trial)
    shared.game.refuse_if_busy()
    await shared.game.ask("ShowCard", card=_tried(trial.card, shared.files), language=trial.language)
    return answer()


async def _save(shared: Shared, name: str, draft: _Draft, *, again: bool) -> web.Response:
    words = [
        NewCard(card.text, _picture(card, shared.files), _sound(card, shared.files), card.colour)
        for card in draft.words
    ]
    rest = await asyncio.to_thread(_all_but_the_words, draft.like) if draft.like else {}
    edition = await asyncio.to_thread(
        save_edition, name, words, title=draft.title, language=draft.language, replace=again, **rest
    )
    shared.live.stored_changed()
    return answer({"name": edition.name})


def _all_but_the_words(name: str) -> dict[str, Any]:
    edition = load_edition(_known(name))
    specials = [
        NewCard(each.text, each.picture, each.sound, each.colour, each.id, each.prompt, each.action)
        for each in edition.specials
    ]
    return {
        "specials": specials,
        "special_copies": edition.special_copies,
        "rules": to_builtins(edition.rules),
        "theme": edition.theme,
    }


def _tried(card: _Card, files: Files) -> Card:
    picture = files.path(card.picture)
    if picture.suffix.lower() not in (".svg", ".png", ".jpg", ".jpeg"):
        raise Refusal("file_gone", 404)
    tried = Card(id="tried", text=card.text, picture=str(picture), sound=_sound(card, files))
    return replace(tried, colour=card.colour or tried.colour)


def _picture(card: _Card, files: Files) -> str:
    path = files.path(card.picture)
    return BUILT_IN + path.stem if path.parent == CARD_ART else str(path)


def _sound(card: _Card, files: Files) -> str | None:
    return str(files.path(card.sound)) if card.sound else None


def _shown(name: str, request: web.Request) -> dict[str, Any]:
    files, listed = request.app[SHARED].files, {"name": name, "own": not _is_built_in(name)}
    try:
        edition = load_edition(name)
    except Problem as problem:
        why = in_page_language(request, problem)
        return listed | {"title": name, "problem": why, "words": [], "specials": []}
    return listed | {
        "title": edition.title,
        "language": edition.language,
        "words": [shown_card(card, files) for card in edition.words],
        "specials": [shown_card(card, files) for card in edition.specials],
    }


def _titles() -> list[str]:
    titles = []
    for name in edition_names():
        with suppress(Problem):
            titles.append(load_edition(name).title)
    return titles


def _known(name: str) -> str:
    """`load_edition` takes paths too, so a name from the network must be one that is listed."""
    if name not in edition_names():
        raise Refusal("no_edition", 404)
    return name


def _own(request: web.Request) -> str:
    if _is_built_in(name := _known(request.match_info["name"])):
        raise Refusal("built_in", 403)
    return name


def _is_built_in(name: str) -> bool:
    return name in (path.stem for path in built_in_files())


def _is_chosen(shared: Shared, name: str) -> bool:
    return fold(name) in (fold(shared.game.state[key] or "") for key in ("edition", "playing"))


def _free_name(title: str) -> str:
    stem = "-".join(re.findall(r"[^\W_]+", title.lower()))[:30].rstrip("-") or "our-edition"
    taken = set(map(fold, edition_names()))
    return next(name for n in count(1) if fold(name := stem if n == 1 else f"{stem}-{n}") not in taken)
