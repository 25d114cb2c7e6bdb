"""What a theme looks like: its backdrop, the back of its cards, and its particles.

A theme's own pictures are in a folder of its name, under `ui/art`. Nothing here depends on a card.
"""

import math
from functools import cache
from random import Random

from msgspec import Struct

from slapbox.devices.screen.looks import HEIGHT, WIDTH, Backdrop, Look, Picture, Sprite
from slapbox.ui.views.flat import SCENERY
from slapbox.ui.views.theme import DEEP, MIST, PANEL, prop
from slappad.clock import MS, SECOND

CONFETTI_NS = 5 * SECOND
BURST_NS = 700 * MS

_STRIP = 400
"""The width of a piece of garland or ground."""
_PIECE_KINDS, _PIECE_SIZE, _DRIFT_KINDS = 6, 48, 4
_CONFETTI, _SPARKS = 60, 12


class _Scenery(Struct, frozen=True):
    back: str
    top: str
    bottom: str
    recolour: tuple[tuple[str, str], ...]
    ground: bool
    drifting: int
    drift_size: int
    drift_speed: int
    """Units a second, downward."""
    drift_alpha: float


_THEMES = {
    "classic": _Scenery("back", "#1c1452", "#36104b", (), False, 7, 130, -60, 0.55),
    "holiday": _Scenery(
        "holiday/back",
        "#04281b",
        "#0a402a",
        ((PANEL, "#4a0d19"), (DEEP, "#031c13"), (MIST, "#f3dcc4")),
        True,
        36,
        36,
        70,
        0.6,
    ),
}
_rng = Random(1)
_CHANCES = [(_rng.random(), _rng.random(), _rng.random()) for _ in range(_CONFETTI)]


@cache
def backdrop(theme: str) -> Backdrop:
    scenery = _THEMES[theme]
    garland, ground = (prop(f"{theme}/garland", _STRIP), 32), (prop(f"{theme}/ground", _STRIP), HEIGHT - 12)
    corner = prop(f"{theme}/corner", 320)
    return Backdrop(
        scenery.top,
        scenery.bottom,
        prop(f"{theme}/tile", 300),
        recolour=scenery.recolour,
        edging=tuple(Sprite(corner, x, HEIGHT - 170) for x in (40, WIDTH - 40)),
        bands=(garland, ground) if scenery.ground else (garland,),
    )


def card_back(theme: str, height: int) -> Picture:
    return prop(_THEMES[theme].back, height)


def particle_looks(theme: str) -> list[Look]:
    """What `confetti` and `burst` need, to be painted ahead."""
    return [_piece(theme, kind) for kind in range(_PIECE_KINDS)]


def confetti(theme: str, elapsed_ns: int) -> list[Sprite]:
    """A shower over the whole screen, which has fallen by `CONFETTI_NS`."""
    sprites = []
    for index, (across, delay, speed) in enumerate(_CHANCES):
        y = (elapsed_ns / SECOND - 2.2 * delay) * (350 + 170 * speed) - 30
        if -30 < y < HEIGHT + 30:
            x = across * WIDTH + 30 * math.sin(y / 70 + index)
            sprites.append(
                Sprite(
                    _piece(theme, index), x, y, angle=y * (speed - 0.5), scale=0.6 + 0.4 * speed, tag=SCENERY
                )
            )
    return sprites


def burst(theme: str, x: float, y: float, elapsed_ns: int) -> list[Sprite]:
    """Pieces thrown from a point, which have faded by `BURST_NS`."""
    done = elapsed_ns / BURST_NS
    if not 0 <= done < 1:
        return []
    sprites = []
    for index, (aim, reach, spin) in enumerate(_CHANCES[:_SPARKS]):
        turn, far = math.tau * (index + aim) / _SPARKS, (110 + 90 * reach) * (1 - (1 - done) ** 3)
        at = x + far * math.cos(turn), y + far * math.sin(turn) + 60 * done**2
        fade = min(1, 2.5 * (1 - done))
        sprites.append(
            Sprite(_piece(theme, index), *at, angle=500 * (spin - 0.5) * done, scale=0.8, alpha=fade)
        )
    return sprites


def drift(theme: str, now_ns: int) -> list[Sprite]:
    """Balloons that rise or snow that falls, for ever, to go behind everything else."""
    scenery, sprites = _THEMES[theme], []
    size = scenery.drift_size
    for index, (across, start, speed) in enumerate(_CHANCES[: scenery.drifting]):
        travelled = now_ns / SECOND * scenery.drift_speed * (0.7 + 0.6 * speed)
        y = (start * HEIGHT + travelled) % (HEIGHT + 2 * size) - size
        x = (index + across) / scenery.drifting * WIDTH + 24 * math.sin(y / 90 + index)
        look = prop(f"{theme}/drift_{index % _DRIFT_KINDS + 1}", size)
        sprites.append(
            Sprite(look, x, y, angle=8 * math.cos(y / 90 + index), alpha=scenery.drift_alpha, tag=SCENERY)
        )
    return sprites


def _piece(theme: str, index: int) -> Picture:
    return prop(f"{theme}/piece_{index % _PIECE_KINDS + 1}", _PIECE_SIZE)
