"""The host: picks what to say about a verdict, and never the same line twice within ten."""

from collections import deque
from functools import cache
from random import Random

from slapbox.game.moments import Feat
from slapbox.game.turn import Reason
from slapbox.ui.language import _, language

_MEMORY = 10


def _any_pile() -> list[str]:
    return [
        _("All yours!"), _("Enjoy!"), _("Catch!"), _("Delivery!"), _("Tough luck!"), _("Oh dear!"),
        _("Ouch!"), _("Gotcha!"), _("Tuck in!"), _("For you!"), _("Surprise!"),
    ]  # fmt: skip


def _kind_words() -> list[str]:
    return [
        _("Good try!"), _("Nearly!"), _("Keep going!"), _("Next one!"), _("Chin up!"), _("No worries!"),
        _("Well tried!"), _("You can!"), _("Go, go!"), _("Almost!"), _("Bravo!"),
    ]  # fmt: skip


def _by_reason() -> dict[Reason, list[str]]:
    slow = [_("Too slow!"), _("Last!"), _("Snooze!"), _("Beaten!"), _("Slowpoke!"), _("Pipped!")]
    return {
        Reason.LAST: slow,
        Reason.LATE: slow,
        Reason.HESITATION: [_("Too slow!")],
        Reason.FLINCH: [_("Flinch!"), _("Jumpy!"), _("Twitchy!"), _("Fooled you!")],
        Reason.WRONG_ACTION: [_("Wrong move!"), _("Mix-up!"), _("Not that!")],
        Reason.WRONG_WORD: [_("Wrong word!"), _("Tongue-tied!")],
        Reason.NO_SLAP: [_("Wake up!"), _("Hello?"), _("Dreaming?")],
        Reason.MASHING: [_("No drums!"), _("Keep still!")],
    }


def _by_feat() -> dict[Feat, list[str]]:
    return {
        Feat.MASHING: [_("Nice drumming! Drummers come last."), _("Easy, woodpecker! Hands still.")],
        Feat.SHAMMING: [_("Not so slow after all!"), _("Somebody was bluffing!")],
        Feat.ERRATIC: [_("Hare or tortoise? The next seat leads!")],
        Feat.ABSENT: [_("Fast asleep? We won't wait so long!")],
        Feat.RECORD: [_("A new record!"), _("The quickest slap ever!"), _("Faster than lightning!")],
        Feat.LAST_CARD: [_("One card left!"), _("Down to the last card!"), _("Look who's nearly out!")],
        Feat.COMEBACK: [_("What a comeback!"), _("Back from the deep!"), _("From last to first!")],
        Feat.STREAK: [_("Somebody is on fire!"), _("First again and again!"), _("Is that a robot hand?")],
        Feat.BIG_PILE: [_("That pile needs a truck!"), _("What a mountain!"), _("Hope you're hungry!")],
    }


def _patient_words() -> list[str]:
    return [_("Wait until the pictures are the same!"), _("Hands still, and look first!")]


def _close_calls() -> list[str]:
    return [_("Photo finish!"), _("By a whisker!"), _("Blink and you miss it!"), _("That was close!")]


def action_hint(*, on_a_pod: bool) -> str:
    return _("Touch your pod first, like the hand!") if on_a_pod else _("The action first, and then slap!")


def _praise() -> list[str]:
    return [_("Yes!"), _("Brilliant!"), _("Got me!"), _("Teamwork!")]


def short_lines(*, little: bool) -> list[str]:
    """Said between two cards, so each has only a moment."""
    return [
        *(line for lines in _by_reason().values() for line in lines),
        *_any_pile(),
        *_praise(),
        *_kind_words() * little,
    ]


def long_lines() -> list[str]:
    return _long_lines(language())


@cache
def _long_lines(_language: str) -> list[str]:
    hints = [action_hint(on_a_pod=each) for each in (True, False)]
    return [
        *_close_calls(),
        *_patient_words(),
        *hints,
        *(line for lines in _by_feat().values() for line in lines),
    ]


@cache
def _of_feat(_language: str, feat: Feat | None) -> list[str]:
    return _by_feat()[feat] if feat else []


@cache
def _pools(_language: str, reason: Reason, little: bool) -> list[list[str]]:
    return [_kind_words()] if little else [_by_reason()[reason], _any_pile()]


class Host:
    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._recent: deque[str] = deque(maxlen=_MEMORY)
        self._cleared = 0

    def praise(self) -> str:
        """For every third race in which the table beats the box."""
        line, between = divmod(self._cleared, 3)
        self._cleared += 1
        return "" if between else _praise()[line % len(_praise())]

    def line(self, reason: Reason, feat: Feat | None, *, close: bool, little: bool) -> tuple[str, bool]:
        """What to say, and whether it is about the feat. `little` is of whoever takes it."""
        of_feat = _of_feat(language(), feat)
        if little and Feat.MASHING.value in (feat, reason):
            of_feat = _patient_words()
        for pool in (of_feat, _close_calls() if close else [], *_pools(language(), reason, little)):
            if fresh := [line for line in pool if line not in self._recent]:
                self._recent.append(self._rng.choice(fresh))
                return self._recent[-1], pool is of_feat
        raise AssertionError("the last pool is longer than the memory")
