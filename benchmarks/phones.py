"""Do phones slow the game, or make it unfair? benchmarks/phones.md has the method.

python benchmarks/phones.py            # about nine minutes
python benchmarks/phones.py --quick    # shows only that it runs
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from threading import Thread

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
sys.path.insert(0, str(Path(__file__).absolute().parents[1] / "tests/support"))

import fairness
from fairness_pins import mock_pins
from fairness_score import table as score_table

from phone_media import photo
from slapbox.app.control import Control
from slapbox.app.loop import Loop
from slapbox.devices import cores
from slapbox.devices.screen.display import Display
from slapbox.game.commands import Resume
from slapbox.game.players import Player
from slapbox.store.settings import Settings
from slapbox.tools.bench.figure import percentile
from slapbox.tools.bench.rig import SEATS, staged, table
from slapbox.ui.scenes.main_flow import main_flow
from slapbox.ui.stage import Frame, Stage
from slappad import MS, SECOND, open_panel
from slappad.debounce import BURST_NS
from slappad.layout import standard_layout

LAYOUT = standard_layout(len(SEATS), sensors=False)
GAP_NS = MS // 10
MOST_RATIO = 1.2
MOST_IDLE_MB = 60
BLOCKS = 15
EXTRA_WAVES = 2
"""How often seven seats slap before all eight do. A lamp's p99 needs thousands of samples."""


@dataclass
class Times:
    lamp_ms: list[float] = field(default_factory=list)
    verdict_ms: list[float] = field(default_factory=list)


class Box:
    """The real loop and control socket, on mock pins and the real clock."""

    def __init__(self, stage: Stage, control: Control) -> None:
        self.stage, self.control, self.events = stage, control, []
        control.attach(stage)
        control.on_event = self.events.append
        self.uploads = self.states = 0

    def loop(self, scene) -> Loop:
        loop = Loop(self.stage, scene, lambda now_ns: self.control.tend(now_ns, quiet=loop.frame.quiet))
        return loop

    def idle_until(self, done) -> None:
        def waiting():
            give_up_ns = self.stage.controls.panel.clock() + 60 * SECOND
            while not done():
                if self.stage.now_ns > give_up_ns:
                    sys.exit(f"The server or the phones did not start: {self.stage.phone.problem}")
                yield Frame((), self.stage.next_frame_ns)

        self.loop(waiting()).run()

    @contextmanager
    def serving(self) -> Iterator[str]:
        phone = self.stage.phone
        phone.wanted = True
        self.idle_until(lambda: phone.invitation)
        yield phone.invitation.url
        phone.wanted = False
        self.idle_until(lambda: not phone.invitation)

    @contextmanager
    def crowded(self, url: str, upload: Path) -> Iterator[None]:
        command = [sys.executable, Path(__file__).with_name("phones_crowd.py"), url, upload]
        command += map(str, cores.PHONE_CORES)
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as crowd:
            self.idle_until(lambda: self.stage.phone.phones == 8)
            yield
            states, uploads = map(int, crowd.communicate("")[0].split())
        self.states, self.uploads = self.states + states, self.uploads + uploads

    def race(self, times: Times, rng: Random) -> None:
        """One match, which all eight slap in a random order, and all but the last several times."""
        stage, pin, last_ns = self.stage, self.stage.controls.panel.backend.factory.pin, [0]

        def wave(seats) -> None:
            lamps = []
            for seat in seats:
                time.sleep(rng.uniform(0.002, 0.01))
                last_ns[0] = time.monotonic_ns()
                lamps.append((pin(seat.lamp), last_ns[0]))
                pin(seat.pad).drive_low()
            time.sleep(0.04 if len(seats) == len(SEATS) else 0.02)
            for lamp, edge_ns in lamps:
                lit_ns = min(
                    (at_ns for at_ns in lamp.lit_ns if at_ns >= edge_ns), default=time.monotonic_ns()
                )
                times.lamp_ms.append((lit_ns - edge_ns) / MS)
                lamp.lit_ns.clear()
            for seat in seats:
                pin(seat.pad).drive_high()

        def slap() -> None:
            time.sleep(0.11)
            order = rng.sample(LAYOUT.seats, len(SEATS))
            for _wave in range(EXTRA_WAVES):
                wave(order[:-1])
                time.sleep((BURST_NS + 5 * MS) / SECOND)
            wave(order)

        hands = [[stage.edition.deck.words[0]] * 8] * len(SEATS)
        played = table(stage, [Player(seat=seat) for seat in SEATS], hands)
        played.send(Resume(count_in=False))
        loop, hand = self.loop(played.play()), Thread(target=slap)
        self.events.clear()
        while loop.draw() and not (seen := {event["event"] for event in self.events}) & {"verdict", "again"}:
            if "card" in seen and hand.ident is None:
                hand.start()
            loop.wait()
        times.verdict_ms.append((stage.shown_ns - last_ns[0]) / MS)
        loop.close()
        hand.join()
        for seat in SEATS:  # A lamp that the verdict left on could not be seen to light.
            stage.controls.panel.set_lamp(seat, False)

    def races(self, times: Times, seconds: float) -> None:
        rng, until_s = Random(len(times.verdict_ms)), time.monotonic() + seconds
        while time.monotonic() < until_s:
            self.race(times, rng)


class GameScreen:
    """What the fairness benchmark draws between its polls: here a game of bots, which phones follow."""

    def __init__(self, box: Box) -> None:
        self._loop, self._stage = box.loop(main_flow(box.stage, people=0, seed=1)), box.stage

    def frame(self) -> None:
        self._stage.starting |= self._stage.core is None
        self._loop.draw()
        self._loop.wait(time.monotonic_ns() + self.mean_frame_ns())

    def mean_frame_ns(self) -> int:
        return SECOND // 60

    def close(self) -> None:
        self._loop.close()


def note_when_lit(lamp) -> None:
    lamp.lit_ns, set_state = [], lamp._set_state

    def noting(high: bool) -> None:
        if high:
            lamp.lit_ns.append(time.monotonic_ns())
        set_state(high)

    lamp._set_state = noting


def idle_server_mb(box: Box) -> float:
    """Resident, once the last upload's decoder has ended."""

    def children(pid) -> list[str]:
        return [
            each for task in Path(f"/proc/{pid}/task").glob("*/children") for each in task.read_text().split()
        ]

    (server,) = (
        pid for pid in children("self") if b"slapbox.phone" in Path(f"/proc/{pid}/cmdline").read_bytes()
    )
    box.idle_until(lambda: not children(server))
    pages = int(Path(f"/proc/{server}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def compared(name: str, quiet: list[float], loaded: list[float]) -> tuple[str, bool]:
    """A row, with the ratio's 95% interval by the bootstrap."""
    rng = Random(1)

    def drawn(values: list[float]) -> float:
        return percentile(rng.choices(values, k=len(values)), 99)

    ratios = [drawn(loaded) / drawn(quiet) for _ in range(1000)]
    ratio = percentile(loaded, 99) / percentile(quiet, 99)
    cells = [
        f"{percentile(each, 99):.2f} ({statistics.median(each):.2f}, {len(each)})" for each in (quiet, loaded)
    ]
    interval = f"{percentile(ratios, 2.5):.2f} to {percentile(ratios, 97.5):.2f}"
    return f"| {name} | {' | '.join(cells)} | {ratio:.2f} ({interval}) |", ratio <= MOST_RATIO


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--quick", action="store_true")
    block_s, pairs = (1, 200) if parser.parse_args().quick else (14, 10_000)
    load_before = os.getloadavg()[0]
    with ExitStack() as stack:
        home = os.environ["SLAPBOX_HOME"] = stack.enter_context(tempfile.TemporaryDirectory())
        pins = mock_pins(stack)  # It forks, so it comes before any thread.
        upload = Path(home, "photo.jpg")
        upload.write_bytes(photo(grain=True))
        display = stack.enter_context(closing(Display(full=False, window=(1280, 720))))
        display.open()
        panel = open_panel(LAYOUT, "mock")
        stage = stack.enter_context(staged(Settings(voice=False, seats=8, tempo="wild"), display, panel))
        for seat in LAYOUT.seats:
            note_when_lit(panel.backend.factory.pin(seat.lamp))
        box = Box(stage, stack.enter_context(closing(Control(("127.0.0.1", 0), lambda _line: None))))
        stage.phone.wanted = False

        quiet, loaded = Times(), Times()
        box.races(Times(), block_s / 5)
        for _block in range(BLOCKS):
            cores.keep_to(cores.GAME_CORES)  # As with phones, or fewer cores would be part of the difference.
            box.races(quiet, block_s)
            cores.keep_to(cores.CORES)
            with box.serving() as url, box.crowded(url, upload):
                box.races(loaded, block_s)
        with box.serving() as url:
            fresh_mb = idle_server_mb(box)
            with box.crowded(url, upload), closing(GameScreen(box)) as screen:
                scores = fairness.measure(pins, screen, GAP_NS, pairs)
            used_mb = idle_server_mb(box)
        megabytes = upload.stat().st_size / 1e6

    rows = [
        compared("Pad edge to its lamp", quiet.lamp_ms, loaded.lamp_ms),
        compared("Last slap to the verdict on screen", quiet.verdict_ms, loaded.verdict_ms),
    ]
    print(f"Load average before the run: {load_before:.1f}, on {os.cpu_count()} cores.")
    print(
        f"Phones got {box.states:,} states, and {box.uploads} photos of {megabytes:.1f} MB were imported.\n"
    )
    print("| p99 in ms (median, samples) | Quiet | With phones | Ratio (95% interval) |\n|---|---|---|---|")
    print("\n".join(row for row, _met in rows), end="\n\n")
    print(score_table(scores), end="\n\n")
    print(f"The idle server takes {fresh_mb:.0f} MB when it starts, and {used_mb:.0f} MB after this load.")
    fair = scores["slappad"].right == scores["slappad"].pairs
    met = fair and box.uploads and max(fresh_mb, used_mb) < MOST_IDLE_MB and all(met for _row, met in rows)
    print("Every goal is met." if met else "A goal is missed.")
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
