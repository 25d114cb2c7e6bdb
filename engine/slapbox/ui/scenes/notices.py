"""What is wrong with the box, in words for the screen."""

from slapbox.game.players import Player
from slapbox.ui import speech
from slapbox.ui.language import _
from slapbox.ui.stage import Stage
from slappad.inputs import NO_SEAT, Control, Fault, FaultKind


def brief_notices(stage: Stage) -> list[str]:
    """For the table in play: only what touches someone who is playing."""
    if not (stage.input.faults or stage.recorder.problem):
        return []
    people = {each.seat: each for each in (stage.core.seating.players if stage.core else ()) if not each.bot}
    faults = [each for each in stage.input.faults.values() if each.seat in (NO_SEAT, *people)]
    notices = [_fault(each, people.get(each.seat)) for each in faults if not _of_a_sensor(each)]
    # One chip may serve several seats.
    if unsensed := sorted({each.seat for each in faults if _of_a_sensor(each)}):
        text = _("Sensor fault for {name}: mime, then slap. I'll even out the times")
        notices.append(text.format(name=speech.listed([speech.name(people[seat]) for seat in unsensed])))
    notices = list(dict.fromkeys(notices))
    return [*notices, _("This game is not being recorded")] if stage.recorder.problem else notices


def full_notices(stage: Stage) -> list[str]:
    """With their remedies, for the lobby."""
    faults = [f"{fault.cause.rstrip('.')}. {fault.remedy}" for fault in stage.input.faults.values()]
    voice = stage.speaker.problem if stage.settings.voice else None
    problems = (stage.controls.problem, stage.recorder.problem, stage.recorder.notice, voice)
    if stage.controls.pins and stage.centre_key:
        faults.append(_("The layout has no centre button, so the menus need a keyboard. Run slapbox setup."))
    return list(dict.fromkeys([*faults, *(str(problem) for problem in problems if problem)]))


def _of_a_sensor(fault: Fault) -> bool:
    return (
        fault.seat != NO_SEAT and fault.control is not Control.PAD and fault.kind is not FaultKind.UNPLUGGED
    )


def _fault(fault: Fault, player: Player | None) -> str:
    if player is None:
        return _("The centre button is not working")
    if fault.kind is FaultKind.STUCK:
        text = _("{name}'s pad is stuck: a bot stands in")
    elif fault.kind is FaultKind.UNPLUGGED:
        text = _("{name}'s pad is unplugged: a bot stands in")
    else:
        text = _("{name}'s pad is chattering: a bot stands in")
    return text.format(name=speech.name(player))
