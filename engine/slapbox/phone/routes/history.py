"""Past games with each verdict, and the players' progress."""

import asyncio
from typing import Any

import msgspec
from aiohttp import web

from slapbox.game.deal import Kind
from slapbox.game.players import Player
from slapbox.phone.files import Files
from slapbox.phone.portraits import shown_card, shown_player
from slapbox.phone.refusal import Refusal
from slapbox.phone.shared import SHARED, answer
from slapbox.store.family import family_path, read_family
from slapbox.store.records.database import opened, records_path
from slapbox.store.records.games import list_games, load_game
from slapbox.store.records.replaying import Step, replay, showable
from slapbox.store.records.standings import read_leaderboard, read_scores
from slappad.clock import MS

routes = web.RouteTableDef()
GAMES_A_PAGE = 20
MOST_POINTS = 60
MOST_EVENINGS = 10


@routes.get(r"games/before/{number:[0-9]{1,18}}")
async def games(request: web.Request) -> web.Response:
    """The newest first. 0 is the first page."""
    return answer(
        await asyncio.to_thread(_games, int(request.match_info["number"]), request.app[SHARED].files)
    )


@routes.get(r"games/{number:[0-9]{1,18}}")
async def game(request: web.Request) -> web.Response:
    return answer(
        await asyncio.to_thread(_game, int(request.match_info["number"]), request.app[SHARED].files)
    )


@routes.get("progress")
async def progress(_request: web.Request) -> web.Response:
    return answer(await asyncio.to_thread(_progress))


@routes.get("evenings")
async def evenings(request: web.Request) -> web.Response:
    """The newest first."""
    files, family = request.app[SHARED].files, await asyncio.to_thread(read_family, family_path())
    return answer(
        [
            {
                "ended": evening.ended_s * 1000,
                "games": evening.games,
                "scores": [
                    _player(Player(seat=each.seat, name=each.name, avatar=each.avatar), files)
                    | {"wins": each.wins}
                    for each in evening.scores
                ],
            }
            for evening in reversed(family.evenings[-MOST_EVENINGS:])
        ]
    )


def _games(before: int, files: Files) -> dict[str, Any]:
    with opened(records_path()) as database:
        listed = [each for each in reversed(list_games(database)) if not before or each.number < before]
    page = [
        {
            "number": each.number,
            "started": each.started,
            "state": each.state,
            "title": each.title,
            "winners": each.winners,
            "players": [_player(player, files) for player in each.players],
        }
        for each in listed[:GAMES_A_PAGE]
    ]
    return {"games": page, "more": len(listed) > GAMES_A_PAGE}


def _game(number: int, files: Files) -> dict[str, Any]:
    with opened(records_path()) as database:
        if (record := load_game(database, number)) is None:
            raise Refusal("no_game", 404)
        played = replay(record)
    edition = showable(record.edition)
    verdicts = [
        _verdict(deal_number, step, files)
        for deal_number, deal in enumerate(played.deals, 1)
        for step in deal.steps
        if step.recorded.ruling.reason or step.recorded.ruling.winner
    ]
    return {
        "number": number,
        "started": record.started,
        "state": record.state,
        "title": edition.title,
        "winners": record.winners,
        "players": [_player(player, files) for player in record.players],
        "cards": {card.id: shown_card(card, files) for card in (*edition.words, *edition.specials)},
        "verdicts": verdicts,
        "best": best_moment(verdicts),
    }


def _verdict(deal: int, step: Step, files: Files) -> dict[str, Any]:
    ruling, flip = step.recorded.ruling, step.played.flip
    return {
        "deal": deal,
        "reason": ruling.reason,
        "takers": ruling.takers,
        "winner": ruling.winner,
        "hearts": bool(step.played.game.setup.lives),
        "stars": step.played.before.twist is not None,
        "card": flip and flip.card,
        "second": flip and flip.second,
        "word": flip.word if flip and flip.kind is not Kind.SPECIAL else None,
        "players": [_player(player, files) for player in step.recorded.players],
        "marks": [
            {"seat": mark.seat, "ms": mark.at_ns / MS, "ranked_ms": mark.ranked_ns / MS, "fault": mark.fault}
            for mark in step.played.outcome.marks
        ],
    }


def _player(player: Player, files: Files) -> dict[str, Any]:
    return shown_player(msgspec.to_builtins(player), files)


def best_moment(verdicts: list[dict[str, Any]]) -> int | None:
    """The index of the closest race for last place, if possible a person's; or else of the last verdict."""

    def closeness(index: int) -> tuple[bool, float]:
        *_others, escaped, last = verdicts[index]["marks"]
        people = {player["seat"] for player in verdicts[index]["players"] if not player["bot"]}
        return people.isdisjoint((escaped["seat"], last["seat"])), last["ranked_ms"] - escaped["ranked_ms"]

    races = [n for n, each in enumerate(verdicts) if each["reason"] == "last" and len(each["marks"]) > 1]
    return min(races, key=closeness, default=len(verdicts) - 1 if verdicts else None)


def _progress() -> list[dict[str, Any]]:
    with opened(records_path()) as database:
        return [
            {
                "name": standing.name,
                "games": standing.games,
                "wins": standing.wins,
                "best_ms": standing.best_ns and standing.best_ns / MS,
                "points": [
                    {"game": score.game, "won": score.won, "ms": score.median_ns / MS}
                    for score in read_scores(database, standing.name)
                    if score.median_ns is not None
                ][-MOST_POINTS:],
            }
            for standing in read_leaderboard(database)
        ]
