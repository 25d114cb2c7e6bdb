"""Plays a script through the mocked pins and chips, the real debouncer and the real core."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from slapbox.game.commands import Options
from slapbox.game.core import Core, GivenTurn
from slapbox.game.deal import Deal, flip
from slapbox.game.events import TurnEnded
from slapbox.game.game import Game, Length, Setup
from slapbox.game.headless import run
from slapbox.game.moves import MoveReader
from slapbox.game.turn import (
    Act,
    Conditions,
    Hesitated,
    Lift,
    Mimed,
    Move,
    Said,
    Shuffled,
    Slap,
    Stopped,
    Turn,
    Unjudged,
)
from slapbox.tools.script.file import Script, ScriptTurn, Touch, card_id
from slappad.clock import MS, US
from slappad.gestures import Shape
from slappad.inputs import Control, Press
from slappad.testing import MockBox
from slappad.testing.plain import PlainBox

INSTEAD: dict[str, Move] = {"void": Unjudged(), "shuffle": Shuffled(), "stop": Stopped()}
QUIET_MS = 2000
"""After a turn's last touch: longer than any burst, so that nothing carries over to the next card."""


def play_script(script: Script) -> list[TurnEnded]:
    deal = script.deal
    length = Length(deals=1, limit_minutes=0)
    setup = Setup(deck=deal.deck, rules=deal.rules, seats=deal.racers, seed=deal.seed, length=length)
    game = Game(setup, deal, stars=dict.fromkeys(deal.racers, 0) if deal.twist else {})
    with PlainBox(seats=len(script.file.hands)) as box:
        box.wait(QUIET_MS)

        def turns() -> Iterator[GivenTurn]:
            """Each is read when the core reaches it, since what a touch means depends on the card."""
            for each in script.file.turns:
                yield Turn(_conditions(script, each), _moves(script, each, box, flip(core.game.deal))), ()

        core = Core(game, (), Options(), given=turns())
        return [event for event in run(core) if isinstance(event, TurnEnded)]


def _moves(script: Script, written: ScriptTurn, box: MockBox, deal: Deal) -> tuple[Move, ...]:
    if written.hesitated:
        return (Hesitated(),)
    if written.instead:
        return (INSTEAD[written.instead],)
    usual_us = written.resolution_us or script.file.resolution_us
    moves: list[Move] = [] if written.say is None else [Said(card_id(script.edition, written.say))]
    moves += [] if written.wrong_gesture is None else [Mimed(written.wrong_gesture)]
    moves += touch_moves(box, deal, script.edition.shapes, written.touches, usual_us)
    for move in written.moves:
        at_ns, resolution_ns = round(move.at * MS), round((move.resolution_us or usual_us) * US)
        if move.lift:
            moves.append(Lift(at_ns, move.seat))
        elif move.action is None:
            moves.append(Slap(at_ns, move.seat, resolution_ns))
        else:
            moves.append(Act(at_ns, move.seat, card_id(script.edition, move.action), resolution_ns))
    return tuple(moves)


def touch_moves(
    box: MockBox, deal: Deal, shapes: Mapping[str, Shape], touches: Sequence[Touch], usual_us: float
) -> list[Move]:
    """What the box makes of these touches, with the card shown now. `usual_us` is their resolution."""
    shown_ns = box.clock()
    reader = MoveReader(deal, shapes, box.panel.seats, shown_ns)
    own_us: dict[tuple[int, str, int], float | None] = {}
    for touch in touches:
        box.touch(touch.seat, Control(touch.control), at_ms=touch.at, hold_ms=touch.hold)
        own_us[touch.seat, touch.control, shown_ns + round(touch.at * MS)] = touch.resolution_us
    box.wait(max((touch.at + touch.hold for touch in touches), default=0) + QUIET_MS)
    for item in box.panel.poll():
        if isinstance(item, Press):
            resolution_us = own_us.get((item.seat, item.control, item.at_ns)) or usual_us
            item = replace(item, resolution_ns=round(resolution_us * US))
        reader.feed(item)
    reader.advance(box.panel.settled_ns)
    return reader.moves


def _conditions(script: Script, written: ScriptTurn) -> Conditions:
    file = script.file
    return Conditions(
        watched=frozenset(script.deal.racers) - set(file.bots if written.bots is None else written.bots),
        slap_alone=frozenset(file.slap_alone if written.slap_alone is None else written.slap_alone),
        handicaps=dict(enumerate(file.handicaps if written.handicaps is None else written.handicaps, 1)),
        plain_ns=None if written.plain_ms is None else round(written.plain_ms * MS),
        forgiven=frozenset(file.forgiven if written.forgiven is None else written.forgiven),
        allowances=dict(enumerate(written.allowances, 1)),
        race_ns=None if written.race_ms is None else round(written.race_ms * MS),
        not_leading=frozenset(written.not_leading),
    )
