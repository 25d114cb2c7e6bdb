"""Says why a turn ended as it did, with the figures that decided it."""

import math
from collections.abc import Mapping

from slapbox.game.deal import Deal, Flip, Kind
from slapbox.game.referee import beat_ns, margin_ns, team_slaps
from slapbox.game.turn import Mark, Outcome, Reason
from slapbox.store.editions import Edition
from slapbox.ui import speech
from slapbox.ui.language import _, decimal
from slappad.clock import MS


def places(deal: Deal, outcome: Outcome) -> int:
    """Decimals enough to show the deciding margin, so that unequal times never look equal."""
    margin = margin_ns(deal, outcome)
    return decimals_for(margin) if margin else 0


def decimals_for(time_ns: int) -> int:
    """As many as show its first digit in milliseconds, and three at most."""
    return next((n for n in range(3) if time_ns * 10**n >= MS), 3)


def milliseconds(time_ns: int, decimals: int = 0) -> str:
    return _("{time} ms").format(time=figure(time_ns, decimals))


def figure(time_ns: int, decimals: int) -> str:
    return decimal(_rounded(time_ns, decimals) / MS, decimals)


def _rounded(time_ns: int, decimals: int) -> int:
    unit_ns: int = MS // 10**decimals
    return (time_ns + unit_ns // 2) // unit_ns * unit_ns


def explain(
    outcome: Outcome, deal: Deal, edition: Edition, names: Mapping[int, str], said: str | None
) -> str:
    """The verdict's reason in words. `said` is the wrong word, if the box heard which."""
    if outcome.winner is not None:
        return _("{name} slapped first, with no cards left").format(name=names[outcome.winner])
    flip = deal.flip
    if outcome.reason in (None, Reason.LATE):
        return _("The box slapped at {time}").format(time=milliseconds(beat_ns(deal)))
    assert outcome.reason is not None
    who = speech.listed([names[seat] for seat in outcome.takers])
    marks = [mark for mark in outcome.marks if mark.seat in outcome.takers]
    if at_fault := [mark for mark in marks if mark.fault]:  # A partner's slap is not to blame.
        marks, who = at_fault, speech.listed([names[mark.seat] for mark in at_fault])
    if outcome.reason is Reason.LAST:
        if not margin_ns(deal, outcome):
            closeness = max(mark.resolution_ns for mark in marks)
            unit_ns = MS // 10 ** (shown := decimals_for(closeness))
            time = _("{time} ms").format(time=decimal(math.ceil(closeness / unit_ns) * unit_ns / MS, shown))
            return _("A tie for last: closer than {time}").format(time=time)
        # Work the margin out from the rounded times, so that it agrees with the figures on screen.
        decimals = places(deal, outcome)
        ahead_ns, last_ns = (
            _rounded(mark.ranked_ns, decimals) for mark in team_slaps(deal, outcome.marks)[-2:]
        )
        return _("{name} was last by {time}").format(
            name=names[team_slaps(deal, outcome.marks)[-1].seat],
            time=milliseconds(last_ns - ahead_ns, decimals),
        )
    if flip is None:
        detail = _("{name} did not flip in time").format(name=who)
    elif outcome.reason is Reason.WRONG_WORD:
        detail = _wrong_word(edition.card(flip.word).text, said and edition.card(said).text, who)
    elif outcome.reason is Reason.NO_SLAP:
        detail = _("The time ran out")
    elif outcome.reason is Reason.MASHING:
        detail = _("{name} keeps hitting the pad, and so comes last").format(name=who)
    elif not marks:
        detail = _("The table saw the wrong gesture")
    else:
        detail = _fault(marks, deal, flip, edition, who)
        if margin_ns(deal, outcome) is not None:
            detail += _(". The first mistake counts")
    return f"{speech.why(outcome.reason)} {detail}"


def _wrong_word(due: str, said: str | None, who: str) -> str:
    if said:
        return _("{name} said {said}, not {due}").format(name=who, said=said, due=due)
    return _("The word was {due}").format(due=due)


def _fault(marks: list[Mark], deal: Deal, flip: Flip, edition: Edition, who: str) -> str:
    first = marks[0]
    if flip.card is None:
        return _("No card was flipped")
    card = edition.card(flip.card).text
    if flip.kind is Kind.PLAIN:
        word = (deal.words * 2)[deal.word_index + 1] if deal.twist and deal.twist.ahead else flip.word
        text = _("{card} is forbidden") if flip.card == word else _("{card} is not {word}")
        return text.format(card=card, word=edition.card(word).text)
    if first.fault is Reason.FLINCH:
        return _("{time} is too soon to have seen the card").format(time=milliseconds(first.at_ns // MS * MS))
    if marks[1:]:
        return _("The card was {card}").format(card=card)
    if first.did:
        return _("{name} did {did}, not {card}").format(name=who, did=edition.card(first.did).text, card=card)
    if deal.rules.act_it_out:
        return _("{name} must rest on the pod, lift off, and act it out").format(name=who)
    return _("{name} slapped before the action").format(name=who)
