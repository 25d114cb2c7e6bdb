from pathlib import Path
from typing import get_args

import pygame
import pytest

from living_room import Room
from slapbox.devices.sound import Mood
from slapbox.devices.sound.tunes import TUNES
from slapbox.store.editions.schema import Theme
from slapbox.ui.views import scenery
from slapbox.ui.views.theme import DEEP, GOLD, MIST, PANEL, SEAT_COLOURS, WHITE
from slappad.clock import SECOND

pytestmark = pytest.mark.parametrize("theme", get_args(Theme))


def contrast(*colours):
    """As WCAG 2 defines it."""

    def luminance(colour):
        shares = pygame.Color(colour).normalized[:3]
        linear = [each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in shares]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    dark, light = sorted(map(luminance, colours))
    return (light + 0.05) / (dark + 0.05)


def test_a_theme_has_all_its_pictures_and_tunes(theme):
    backdrop = scenery.backdrop(theme)
    looks = [sprite.look for sprite in (*backdrop.edging, *scenery.drift(theme, 0))]
    looks += [look for look, _y in backdrop.bands]
    looks += [backdrop.tile, scenery.card_back(theme, 100), *scenery.particle_looks(theme)]
    assert [look.path for look in looks if not Path(look.path).exists()] == []
    assert {mood for name, mood in TUNES if name == theme} == set(Mood)


def test_text_stands_out_on_the_backdrop_and_on_panels(theme):
    backdrop = scenery.backdrop(theme)
    swaps = dict(backdrop.recolour)
    for ground in (backdrop.colour, backdrop.low_colour, swaps.get(PANEL, PANEL), swaps.get(DEEP, DEEP)):
        assert min(contrast(ground, swaps.get(ink, ink)) for ink in (WHITE, GOLD, MIST)) > 6
        assert min(contrast(ground, ink) for ink in SEAT_COLOURS) > 3.5


def test_particles_are_painted_ahead_and_are_gone_in_time(theme):
    flying = [*scenery.confetti(theme, 2 * SECOND), *scenery.burst(theme, 0, 0, scenery.BURST_NS // 2)]
    assert {sprite.look for sprite in flying} == set(scenery.particle_looks(theme))
    assert scenery.confetti(theme, scenery.CONFETTI_NS) == scenery.burst(theme, 0, 0, scenery.BURST_NS) == []


def test_choosing_an_edition_brings_its_theme(theme):
    with Room(edition="classic-de" if theme == "holiday" else "holiday") as room:
        room.stage.choose(edition=theme)
        assert (room.stage.display.backdrop, room.speaker.theme) == (scenery.backdrop(theme), theme)
