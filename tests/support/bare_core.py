"""The core with no screen: flip a card, press at given times, and look at what it decided."""

from msgspec.structs import replace

from slapbox.game import events
from slapbox.game.commands import Options, Resume, Shown
from slapbox.game.core import Core
from slapbox.game.deal import Deal
from slapbox.game.game import Game, Setup
from slapbox.game.phases import Phase
from slapbox.game.players import Mode, Player
from slapbox.store.editions import load_edition
from slappad.clock import MS
from slappad.inputs import ELECTRODES, NO_SEAT, Control, Press, Release


class BareCore:
    """Hands are as in "cat taco". Keywords that are not its own are house rules."""

    def __init__(
        self, *hands, edition="classic", mode=Mode.BOX, players=None, teams=(), best_ns=None, **rules
    ):
        edition = load_edition(edition)
        players = players or [Player(seat=seat) for seat in range(1, len(hands) * (2 if teams else 1) + 1)]
        seats = tuple(player.seat for player in players)
        holders = [team[0] for team in teams] or seats
        dealt = {seat: tuple(hand.split()) for seat, hand in zip(holders, hands, strict=True)}
        setup = Setup(
            deck=edition.deck, rules=replace(edition.rules, **rules), seats=seats, seed=1, teams=teams
        )
        deal = Deal(deck=setup.deck, rules=setup.rules, hands=dealt, seat=1, teams=teams)
        options = Options(
            mode=mode,
            shapes=edition.shapes,
            controls=dict.fromkeys(seats, frozenset(ELECTRODES)),
            best_ns=best_ns,
        )
        self.core, self.events, self._coming = Core(Game(setup, deal), players, options), [], []
        self.events += self.core.command(Resume(count_in=False))

    def card(self):
        """On to the next card, flipping it for whoever is to."""
        while self.core.phase is not Phase.FLIPPING:
            if self.core.awaited:
                self.touch(self.core.awaited, "deck", 0)
            elif self.core.phase is Phase.UNATTENDED:
                self.touch(1, "pad", 0)
            self.wait(10)
        self.events += self.core.command(Shown(self.core.now_ns))
        return self.core.deal.flip

    def give(self, item):
        self._coming.append(item)

    def touch(self, seat, control, at_ms, hold_ms=60):
        at_ns = self.core.now_ns + round(at_ms * MS)
        self.give(Press(at_ns, seat, Control(control), 1000))
        self.give(Release(at_ns + round(hold_ms * MS), seat, Control(control)))

    def slaps(self, *times_ms):
        for seat, at_ms in enumerate(times_ms, 1):
            if at_ms is not None:
                self.touch(seat, "pad", at_ms)

    def tap_centre(self, at_ms):
        self.touch(NO_SEAT, "centre", at_ms)

    def wait(self, ms):
        until_ns = self.core.now_ns + round(ms * MS)
        due = sorted((item for item in self._coming if item.at_ns < until_ns), key=lambda item: item.at_ns)
        self._coming = [item for item in self._coming if item.at_ns >= until_ns]
        self.events += self.core.advance(due, until_ns)

    def ruling(self):
        """Of the card on show, once it is final: its reason or else its ending, and then the seats."""
        seen = len(self.of(events.TurnEnded))
        while len(self.of(events.TurnEnded)) == seen:
            if self.core.awaited:
                self.touch(self.core.awaited, "deck", 0)
            self.wait(10)
        outcome = self.of(events.TurnEnded)[seen].outcome
        return outcome.reason or outcome.ending, *(outcome.takers or filter(None, [outcome.winner]))

    def of(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    @property
    def quips(self):
        return [event.quip for event in self.of(events.Quipped)]
