"""The lobby: people join, and the centre button leads to the games."""

from slapbox.devices.screen.looks import Sprite
from slapbox.devices.sound import Effect, Mood
from slapbox.game.kinds import GameKind
from slapbox.ui import game_words, speech
from slapbox.ui.language import _
from slapbox.ui.scenes.joining import Joining
from slapbox.ui.scenes.notices import full_notices
from slapbox.ui.stage import Frame, Scene, Stage, watched
from slapbox.ui.views import lobby as view
from slapbox.ui.views.prompts import asleep, prompts
from slapbox.ui.views.scenery import drift
from slappad.clock import MS, SECOND
from slappad.inputs import NO_SEAT

DEMONSTRATE_AFTER_NS = 20 * SECOND
LEFT_AFTER_NS = 300 * SECOND
_LOOK_NS = 500 * MS
_FIRST_LOOK_NS = 30 * MS


def offered_game(stage: Stage) -> GameKind:
    return GameKind(stage.settings.game or GameKind.QUICK)


def lobby(stage: Stage, joining: Joining) -> Scene[bool]:
    """Until the centre button is pressed. False if an unfinished game turns up instead."""
    state, joined = stage.input, stage.joined
    touched_ns = stage.now_ns
    first_said = (speech.get_ready(), game_words.explanation(offered_game(stage)))
    stage.prepare([*speech.words(stage.edition), *map(speech.spoken, first_said)])
    while not stage.recorder.unfinished:
        stage.status = "Lobby"
        stage.music(Mood.LOBBY)
        stage.controls.remember_usb()
        look_ns = _LOOK_NS if stage.recorder.loaded else _FIRST_LOOK_NS
        until_ns = stage.now_ns + look_ns if stage.settings.reduced_motion else stage.next_frame_ns
        before, lamps = dict(joined), frozenset([*joined, NO_SEAT] if joined else [])
        yield Frame(_sprites(stage, joining), min(until_ns, joining.tick() or until_ns), lamps)
        if state.presses or joined != before:
            touched_ns = stage.now_ns
        elif stage.now_ns - touched_ns > (LEFT_AFTER_NS if joined else DEMONSTRATE_AFTER_NS):
            joined.clear()
            yield from watched(_attract(stage), lambda: joined)
            touched_ns = stage.now_ns
        joining.take_input()
        if state.centre_or_escape:
            stage.sound(Effect.CHOOSE)
            return True
    return False


def _attract(stage: Stage) -> Scene[None]:
    from slapbox.ui.scenes.watching import demonstration

    stage.status = "Demonstration"
    if (yield from demonstration(stage)):
        return
    stage.status = "Asleep"
    stage.display.pin(())
    stage.dim()
    try:
        while not stage.input.presses:
            yield Frame(asleep(_("Slap to wake up")), stage.now_ns + 3600 * SECOND)
    finally:
        stage.dress(stage.theme)


def _sprites(stage: Stage, joining: Joining) -> list[Sprite]:
    controls, still = stage.controls, stage.settings.reduced_motion
    typed = () if controls.pins else range(1, max(stage.settings.seats, 4) + 1)
    places = [joining.place(seat) for seat in sorted({*controls.pads, *typed, *stage.joined})]
    sprites = [] if still else drift(stage.theme, stage.now_ns)
    sprites += view.lobby(stage.edition, stage.theme, places, None if still else stage.now_ns)
    if problems := [*full_notices(stage), *map(str, filter(None, [stage.family.problem]))]:
        sprites += view.problems(problems)
    elif controls.buzz_centre:
        sprites.append(view.footer(_("Blue and yellow together are the centre button")))
    elif not controls.pins:
        sprites.append(view.footer(_("Playing on the keyboard. The keys 1 to 8 are pads too.")))
    else:
        sprites.append(view.footer(_("Playing on the box's pads")))
    centre = _("Everyone is in") if stage.joined else _("Menu")
    return sprites + prompts(pad=_("Slap to join"), centre=centre, centre_key=stage.centre_key)
