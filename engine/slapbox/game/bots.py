"""Bots. Their times count from the moment that people can see the card, and they make people's mistakes."""

import math
from random import Random

from msgspec import Struct

from slapbox.game.deal import Deal, Kind
from slapbox.game.players import Level, Player
from slapbox.game.turn import Act, Move, Slap
from slappad.clock import MS

SPREAD = 0.18
"""Of the logarithm of a reaction time: people's times have a long slow tail."""
ACTION_SHARE = 2.0
SPECIAL_SHARE = 2.6
"""When the action is done and when the slap lands, in plain reaction times."""
RETRY_SHARE = 1.6
"""How much longer a special takes after a wrong start, where the rules forgive one."""


class Skill(Struct, frozen=True):
    """`reaction_ms` is the median. The rest are chances for each card that invites the mistake."""

    reaction_ms: float
    flinch: float
    daydream: float
    wrong_action: float
    special: float = 1.0
    """Multiplies its time on a special."""
    first_word: float = 1.0
    """Multiplies its time on a match of the first word."""
    big_pile: float = 1.0
    """Multiplies its time when the pile has five cards or more."""


# Adults who must choose react in 290 to 420 ms, and ten-year-olds take about 1.8 times as long.
SKILLS = {
    Level.EASY: Skill(720, flinch=0.012, daydream=0.02, wrong_action=0.08),
    Level.NORMAL: Skill(480, flinch=0.005, daydream=0.01, wrong_action=0.04),
    Level.HARD: Skill(340, flinch=0.002, daydream=0.004, wrong_action=0.015),
}


OPPONENTS = {
    "sloth": Skill(1150, flinch=0.005, daydream=0.15, wrong_action=0.05),
    "snail": Skill(880, flinch=0, daydream=0, wrong_action=0),
    "puppy": Skill(640, flinch=0.09, daydream=0.02, wrong_action=0.12),
    "owl": Skill(680, flinch=0.002, daydream=0.01, wrong_action=0, special=0.7),
    "rabbit": Skill(500, flinch=0.01, daydream=0.01, wrong_action=0.4),
    "parrot": Skill(520, flinch=0.005, daydream=0.01, wrong_action=0.04, first_word=0.55),
    "fox": Skill(470, flinch=0.002, daydream=0.005, wrong_action=0.02, big_pile=0.7),
    "octopus": Skill(410, flinch=0.004, daydream=0.004, wrong_action=0, special=0.75),
    "dragon": Skill(320, flinch=0.001, daydream=0.002, wrong_action=0.01),
}
"""The ladder's rungs from the bottom, by the avatar that each bot has."""


def is_opponent(player: Player) -> bool:
    return player.bot is not None and player.avatar in OPPONENTS


class Bot:
    def __init__(self, seat: int, skill: Skill, rng: Random, slowness: float = 1.0) -> None:
        self.seat = seat
        self._skill = skill
        self._rng = rng
        self._median_ns = self._skill.reaction_ms * slowness * MS

    def moves(self, deal: Deal, slap_alone: bool = False, effort: float | None = None) -> tuple[Move, ...]:
        """All that it will do about the card on show. `effort` takes the place of `SPECIAL_SHARE`."""
        shown, skill, chance = deal.flip, self._skill, self._rng.random
        assert shown is not None
        if shown.kind is Kind.PLAIN:
            return (Slap(self._reaction_ns(), self.seat),) if chance() < skill.flinch else ()
        factor = (2 if chance() < skill.daydream else 1) * (skill.big_pile if len(deal.pile) >= 5 else 1)
        factor *= skill.special if shown.kind is Kind.SPECIAL else 1 if deal.word_index else skill.first_word
        reaction_ns = round(self._reaction_ns() * factor)
        if shown.kind is Kind.MATCH:
            return (Slap(reaction_ns, self.seat),)
        assert shown.card is not None
        slip: tuple[Move, ...] = ()
        if not slap_alone and chance() < skill.wrong_action:
            others = [special for special in deal.deck.specials if special != shown.card]
            if others and chance() < 0.5 and not deal.rules.act_it_out:
                slip = (Act(round(reaction_ns * ACTION_SHARE), self.seat, self._rng.choice(others)),)
            else:
                slip = (Slap(reaction_ns, self.seat),)
            reaction_ns = round(reaction_ns * RETRY_SHARE)
        action = () if slap_alone else (Act(round(reaction_ns * ACTION_SHARE), self.seat, shown.card),)
        return (*slip, *action, Slap(round(reaction_ns * (effort or SPECIAL_SHARE)), self.seat))

    def _reaction_ns(self) -> int:
        return round(self._median_ns * math.exp(self._rng.gauss(0, SPREAD)))
