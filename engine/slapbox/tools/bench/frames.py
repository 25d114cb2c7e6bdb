"""What frames cost: a game between eight bots on a fake clock, drawn on the real display."""

import gc
import statistics
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from unittest.mock import patch

import pygame
from msgspec.structs import replace
from pygame._sdl2.video import Texture

from slapbox.app.loop import Loop
from slapbox.devices.screen.display import Display
from slapbox.store.settings import Settings
from slapbox.tools.bench.figure import Figure, percentile
from slapbox.tools.bench.rig import SEATS, staged
from slapbox.ui.scenes.main_flow import main_flow
from slappad.clock import MS, SECOND
from slappad.testing import MockBox

_REPEATS = 7
"""The same game is played this often and the least of its own time kept. Only the first is drawn."""
_FULL_FRAMES = 120
_MB = 1e6


@dataclass
class Cost:
    """What one frame took, in the units of the clocks that `play` was given."""

    whole: int
    own: int
    """The game's thread, without the drawing calls."""
    uploaded_bytes: int
    changed: bool
    quiet: bool
    card: str | None = None


@dataclass
class Game:
    frames: list[Cost]
    seconds: float
    texture_bytes: int
    """The most that was held at once."""


def measure(settings: Settings, display: Display, minutes: float) -> list[Figure]:
    blits_ms, games = [], []
    for repeat in range(_REPEATS):
        display.open()
        blits_ms.append(_blit_ms(display))
        games.append(play(settings, display, minutes, drawn=not repeat))
    blit_ms, flip_ms, game = min(blits_ms), _flip_ms(display), games[0]
    assert display.canvas
    screen_mb = 4 * display.canvas.size[0] * display.canvas.size[1] / _MB
    repeats = list(zip(*(each.frames for each in games), strict=True))
    costs_ms = [frame.whole / MS for frame in game.frames if frame.changed]
    own_ms = [min(frame.own for frame in same) / MS for same in repeats]
    by_card = defaultdict(list)
    for same in repeats:
        if same[0].card:
            by_card[same[0].card].append(min(frame.own for frame in same) / MS)
    cards_ms = [statistics.median(times) for times in by_card.values()]
    uploads_mb = [frame.uploaded_bytes / _MB for frame in game.frames if frame.changed]
    in_windows = [frame.uploaded_bytes for frame in game.frames if frame.quiet]
    drawn = f"{len(costs_ms)} frames in {game.seconds:.0f} s of play changed anything"
    fitting = sum(cost_ms <= display.frame_ns / MS for cost_ms in costs_ms)
    return [
        Figure(
            "frame_mean",
            "Cost of a frame, mean over a game at 60 Hz",
            "ms",
            sum(costs_ms) / (game.seconds * 60),
            flip_ms / 4,
            flip_ms,
            f"{drawn}, at {statistics.fmean(costs_ms):.2f} ms each",
        ),
        Figure(
            "frame_worst",
            "Cost of the worst frame",
            "ms",
            max(costs_ms),
            2 * flip_ms,
            flip_ms,
            f"{fitting} of {len(costs_ms)} took under a refresh, which is smooth",
        ),
        Figure(
            "frame_own",
            "The game's own part of its worst frame, drawing calls aside",
            "ms",
            max(own_ms),
            2 * blit_ms,
            blit_ms,
            f"median {percentile(own_ms, 50):.2f} ms, p99 {percentile(own_ms, 99):.2f} ms",
        ),
        Figure(
            "card_spread",
            "Time to draw a card, slowest less quickest",
            "ms",
            max(cards_ms) - min(cards_ms),
            1,
            note=f"{len(cards_ms)} cards, {min(cards_ms):.2f} to {max(cards_ms):.2f} ms",
        ),
        Figure(
            "uploads",
            "Sent to the GPU in a changed frame, p99",
            "MB",
            percentile(uploads_mb, 99),
            0.1,
            screen_mb,
            f"median {percentile(uploads_mb, 50):.3f} MB, most {max(uploads_mb):.3f} MB",
        ),
        Figure(
            "uploads_in_windows",
            "Sent to the GPU in all slap windows",
            "bytes",
            sum(in_windows),
            0,
            note=f"{len(in_windows)} frames",
        ),
        Figure("textures", "Textures held, at most", "MB", game.texture_bytes / _MB, 64, screen_mb),
    ]


def _full_screens(display: Display) -> tuple[pygame.Surface, pygame.Surface]:
    assert display.canvas
    screen, picture = (pygame.Surface(display.canvas.size, pygame.SRCALPHA) for _ in range(2))
    picture.fill("navy")
    picture.set_alpha(None)
    return screen, picture


def _median_ms(work: Callable[[], object], clock: Callable[[], int]) -> float:
    times_ns = []
    for _ in range(_FULL_FRAMES):
        start_ns = clock()
        work()
        times_ns.append(clock() - start_ns)
    return statistics.median(times_ns) / MS


def _blit_ms(display: Display) -> float:
    screen, picture = _full_screens(display)
    return _median_ms(lambda: screen.blit(picture), time.thread_time_ns)


def _flip_ms(display: Display) -> float:
    """One full-screen blit, sent to the GPU and shown."""
    assert display.canvas
    (screen, picture), renderer = _full_screens(display), display.canvas.renderer
    texture = Texture(renderer, screen.size, 32, streaming=True)

    def flip() -> None:
        screen.blit(picture)
        texture.update(screen)
        texture.draw()
        renderer.present()

    return _median_ms(flip, time.process_time_ns)


def play(
    settings: Settings,
    display: Display,
    minutes: float,
    thread_clock: Callable[[], int] = time.thread_time_ns,
    process_clock: Callable[[], int] = time.process_time_ns,
    *,
    drawn: bool = True,
) -> Game:
    """From the countdown to the end of the win. A frame's cost includes its scene's own work."""
    settings = replace(settings, seats=len(SEATS), deals=1, limit_minutes=minutes, voice=False, volume=0)
    box, game, present = MockBox(seats=len(SEATS)), Game([], 0, 0), display.present
    drawing: list[int] = []

    def timed_present() -> None:
        start = thread_clock()
        if drawn:
            present()
        drawing.append(thread_clock() - start)

    with staged(settings, display, box.panel) as stage, patch.object(display, "present", timed_present):
        assert display.canvas
        shapes, events = display.canvas.shapes, list[dict[str, object]]()
        stage.listen = events.append
        loop = Loop(stage, main_flow(stage, people=0, seed=1), polls=False)
        loop.draw()  # The first frame of a new display, which paints it all.
        gc.freeze()  # As `slapbox play` does once it has started.
        start_ns = box.clock()
        while True:
            loop.wait()
            events.clear()
            drawing.clear()
            uploaded, whole, own = shapes.textures.uploaded_bytes, process_clock(), thread_clock()
            loop.draw()
            own, whole = thread_clock() - own - sum(drawing), process_clock() - whole
            if stage.status != "Playing":
                break
            uploaded = shapes.textures.uploaded_bytes - uploaded
            cost = Cost(whole, own, uploaded, bool(drawing), loop.frame.quiet)
            for event in events:
                if event["event"] == "card" and event["card"]:  # It is announced just after its frame.
                    game.frames[-1].card = str(event["card"])
            game.frames.append(cost)
            if uploaded or events:
                game.texture_bytes = max(game.texture_bytes, shapes.held_bytes)
        loop.close()
        gc.unfreeze()
    game.seconds = (box.clock() - start_ns) / SECOND
    return game
