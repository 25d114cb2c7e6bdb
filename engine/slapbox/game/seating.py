"""Who plays each seat at this moment, and on what terms."""

import math
from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from slapbox.game import pace
from slapbox.game.bots import OPPONENTS, SKILLS, Bot, Skill, is_opponent
from slapbox.game.commands import Options
from slapbox.game.deal import Deal, Kind
from slapbox.game.events import Quip, Quipped
from slapbox.game.game import Setup
from slapbox.game.handicaps import Coach, Contest
from slapbox.game.moves import RESTS, MoveReader
from slapbox.game.players import Level, Player
from slapbox.game.timings import Timings
from slapbox.game.turn import NO_HANDICAP, Conditions, Move, Outcome
from slappad.gestures import Hold
from slappad.inputs import Control, Fault, Input, Press, Recovered, Release

_STAND_IN_SLOWNESS = 1.08
"""A stand-in is a little slower than its player, so that it never pays to jam a pad."""
_LATEST = math.log(1.6)
"""Hardly a slap is this much later than its seat's usual one."""


class Seating:
    def __init__(self, setup: Setup, players: Sequence[Player], options: Options, rng: Random) -> None:
        self.options = options
        self._timings = Timings()
        climbing = setup.lives or any(map(is_opponent, players))
        contest = Contest.CLIMB if climbing else Contest.PARTY if setup.rounds else Contest.DEALS
        self.coach = Coach(contest, self._timings)
        self.held_pads: set[int] = set()
        self.left: dict[int, Player] = {}
        """Who last left each seat to a bot."""
        self._rng = rng
        self._resting: set[tuple[int, Control]] = set()
        self._failed: set[tuple[int, Control | None]] = set()
        self._own_ms: dict[int, float | None] = {}
        """How quick each player was when a bot first stood in."""
        self._excused: set[tuple[int, int | None]] = set()
        self._changed_from: dict[int, Player] = {}
        self.seat(players)

    def seat(self, players: Sequence[Player]) -> None:
        self.players = tuple(sorted(players, key=lambda player: player.seat))
        self.playing = tuple(map(self._or_stand_in, self.players))
        """The players, with a bot in place of anyone whose pad has failed."""
        self.people = frozenset(player.seat for player in self.playing if player.bot is None)
        self._handicaps = {each.seat: each.handicap for each in self.playing if each.handicap != NO_HANDICAP}
        self._little = frozenset(each.seat for each in self.playing if each.little)
        self._bots = [
            Bot(each.seat, self._skill(each), self._rng, self.options.slowness.get(each.seat, 1))
            for each in self.players
            if each.seat not in self.people
        ]

    def learn(self, deal: Deal, conditions: Conditions, outcome: Outcome) -> None:
        """Moves the learnt head starts, and the stand-ins' pace."""
        if deal.racing:
            self._timings.note(deal.racing, outcome.marks)
        players = self.coach.watch(deal, conditions, outcome, self.players)
        if players != self.players or (outcome.marks and self.playing != self.players):
            self.seat(players)

    def choose(self, options: Options) -> None:
        if options != self.options:
            self.options = options
            self.seat(self.players)

    def change(self, player: Player) -> None:
        for before in (each for each in self.players if each.seat == player.seat and not each.bot):
            if before.name or before.seat not in self.left:  # A guest must not lock a named player out.
                self.left[before.seat] = before
            self._changed_from.setdefault(before.seat, before)
        self.seat([player if each.seat == player.seat else each for each in self.players])

    def take_changes(self) -> list[Quipped]:
        """Whose help has been changed since this was last asked. Nobody's may change unseen."""
        before, self._changed_from = self._changed_from, {}
        return [
            Quipped(Quip.MORE_HELP if _help(each) > _help(before[each.seat]) else Quip.LESS_HELP, each.seat)
            for each in self.players
            if each.seat in before and not each.bot and _help(each) != _help(before[each.seat])
        ]

    def take(self, item: Input) -> None:
        match item:
            case Press(control=Control.PAD):
                self.held_pads.add(item.seat)
            case Release(control=Control.PAD):
                self.held_pads.discard(item.seat)
            case Press() if item.control in RESTS:
                self._resting.add((item.seat, item.control))
            case Release():
                self._resting.discard((item.seat, item.control))
            case Fault():
                self._failed.add((item.seat, item.control))
                self.seat(self.players)
            case Recovered():
                self._failed.discard((item.seat, item.control))
                self.seat(self.players)

    def may_yet_slap(self, seat: int, kind: Kind, at_ns: int) -> bool:
        """Whether a person's slap could still be on its way, so long after the card."""
        return self._timings.sooner(seat, kind, at_ns) > -_LATEST

    def excuse(self, seat: int, deal: Deal) -> bool:
        """A seat's failed control voids one turn in a deal, and one in all the rounds.

        More, and pulling a plug would dodge races.
        """
        excuse = seat, None if deal.twist else deal.seed
        fresh = excuse not in self._excused
        self._excused.add(excuse)
        return fresh

    def acts(self, player: Player, special: str, *, act_it_out: bool = False) -> bool:
        """Whether a seat's action is judged: it is wanted, and the electrodes that it needs work."""
        if player.little or player.bot:
            return not player.little
        if act_it_out:
            on_a_pod = player.seat not in self.options.keyed
            return player.actions and on_a_pod and all(self._works(player.seat, each) for each in RESTS)
        shape = self.options.shapes[special]
        needed = [shape.control] if isinstance(shape, Hold) else shape.controls
        return player.actions and all(self._works(player.seat, control) for control in needed)

    def off_their_pods(self) -> set[int]:
        """With `act_it_out`, the people whose hands should be resting and are not."""
        acting = (each.seat for each in self.playing if not each.bot and self.acts(each, "", act_it_out=True))
        return set(acting) - {seat for seat, _control in self._resting}

    def flips_with(self, seat: int) -> Control:
        """A seat with no deck electrode flips with its pad."""
        return Control.DECK if self._works(seat, Control.DECK) else Control.PAD

    def conditions(self, deal: Deal, turns: int) -> Conditions:
        """For the card on show, after so many turns of its deal."""
        options, alone, allowances = self.options, set[int](), {}
        if deal.flip and deal.flip.card and deal.flip.kind is Kind.SPECIAL:
            card, out = deal.flip.card, deal.rules.act_it_out
            alone = {each.seat for each in self.playing if not self.acts(each, card, act_it_out=out)}
            if self.people and alone >= self.people:  # Bots are not fouled for what no person can be.
                alone = set(deal.racers)
            if alone and deal.rules.action_allowance != 100:
                told_not_to = {each.seat for each in self.playing if each.little or not each.actions}
                allowances = self._timings.allowances(
                    alone,
                    acting=set(deal.racers) - alone,
                    unable=told_not_to | options.keyed,
                    box=deal.against_the_box,
                    pairs=bool(deal.teams),
                )
                if self._bots and not allowances:  # Bots keep the people's pace, once that is known.
                    allowances = dict.fromkeys(self.people, 100)
        return Conditions(
            watched=self.people,
            slap_alone=frozenset(alone),
            handicaps=self._handicaps,
            plain_ns=pace.plain_ns(
                options.tempo_ms, deal, turns, rising=options.rising_tempo, little=bool(self._little)
            ),
            widest_resolution_ns=max([0, *(options.resolutions_ns.get(seat, 0) for seat in self.people)]),
            forgiven=self._little,
            allowances=allowances,
            not_leading=self.coach.erratic(self.playing) if deal.rules.taker_leads else frozenset(),
        )

    def reader(self, deal: Deal, shown_ns: int) -> MoveReader:
        return MoveReader(deal, self.options.shapes, self.people, shown_ns, self.options.keyed, self._resting)

    def bot_moves(self, deal: Deal, conditions: Conditions) -> list[Move]:
        """Where nobody's action is judged, bots take as long over a special as the people do."""
        unjudged = self.people and len(conditions.slap_alone) == len(self.playing)
        effort = self._timings.effort(self.people) if unjudged else None
        return [
            move
            for bot in self._bots
            for move in bot.moves(
                deal, bot.seat in conditions.slap_alone, 1.1 if bot.seat in self._little else effort
            )
        ]

    def _works(self, seat: int, electrode: Control) -> bool:
        wired = electrode in self.options.controls.get(seat, ())
        return wired and not self._failed & {(seat, None), (seat, electrode)}

    def _or_stand_in(self, player: Player) -> Player:
        if player.bot or (player.seat, Control.PAD) not in self._failed:
            return player
        return replace(player, bot=Level.EASY)

    def _skill(self, player: Player) -> Skill:
        if player.bot:
            return OPPONENTS.get(player.avatar, SKILLS[player.bot])
        others = (each.seat for each in self.players if each.seat != player.seat)
        # A player who has hardly slapped yet is taken to be as slow as the slowest of the others.
        unseen_ms = self._timings.slowest_ms(others) or SKILLS[Level.NORMAL].reaction_ms
        if any(map(is_opponent, self.players)):  # Or a jammed pad would be a match for the Dragon.
            unseen_ms = max(unseen_ms, SKILLS[Level.NORMAL].reaction_ms)
        own_ms = self._own_ms.setdefault(player.seat, self._timings.reaction_ms(player.seat))
        reaction_ms = own_ms or unseen_ms * player.handicap / NO_HANDICAP
        return replace(SKILLS[Level.NORMAL], reaction_ms=reaction_ms * _STAND_IN_SLOWNESS)


def _help(player: Player) -> tuple[bool, int]:
    return player.little, player.handicap
