"""The one thread that owns the game: show a frame, wait for input or for its time, resume the scene."""

import gc
from collections.abc import Callable

from slapbox.ui.language import _
from slapbox.ui.stage import Frame, Leave, Scene, Stage
from slapbox.ui.views.prompts import asleep
from slappad.clock import MS, SECOND
from slappad.inputs import Input, Press

SLEEP_AFTER_NS = 300 * SECOND
"""A screen that waits for input dims after this long."""
# Pins and evdev wake the loop. SDL's keys have to be asked for, and how often sets their resolution.
_POLL_IN_WINDOW_NS = 2 * MS
_POLL_NS = 10 * MS
_POLL_IDLE_NS = 100 * MS
_IDLE_AFTER_NS = 10 * SECOND

Chore = Callable[[int], None]


class Loop:
    """Each of `chores` is called with the time, often. `polls` is false if no input comes through SDL."""

    def __init__(self, stage: Stage, scene: Scene[object], *chores: Chore, polls: bool = True) -> None:
        self.stage = stage
        self.frame = Frame(())
        self.stopping = False
        self._scene = scene
        self._chores = chores
        self._polls = polls
        self._moving = False
        self._openings = stage.display.openings
        self._lamps: frozenset[int] = frozenset()
        self._touched_ns = stage.now_ns
        stage.controls.panel.echo = True

    def run(self) -> None:
        try:
            while self.step():
                pass
        finally:
            self.close()

    def close(self) -> None:
        self._scene.close()
        gc.enable()

    def step(self) -> bool:
        """One frame. False when the program is to end."""
        if not self.draw():
            return False
        self.wait()
        return not self.stopping

    def draw(self) -> bool:
        gc.disable()  # Garbage is collected while the loop waits, and never in a frame or a slap window.
        try:
            self.frame = next(self._scene)
        except (StopIteration, Leave):
            return False
        self._show(self.frame)
        return True

    def wait(self, latest_ns: int | None = None) -> None:
        """Until the scene has something to do, or `latest_ns` at the latest."""
        stage, panel, display = self.stage, self.stage.controls.panel, self.stage.display
        state, frame, sleeping = stage.input, self.frame, False
        if not frame.quiet:
            gc.enable()
        # Frames may follow each other with no gap, and the painting ahead must still get done.
        working_until_ns = panel.clock() + stage.frame_ns // 4
        while not self.stopping:
            state.take(self._poll(frame), panel.settled_ns)
            now_ns = stage.now_ns = panel.clock()
            if state.presses or stage.stale:
                self._touched_ns = now_ns
            if sleeping and state.presses:  # The press that wakes the screen chooses nothing on it.
                state.recent = [item for item in state.recent if not isinstance(item, Press)]
                break
            if state.recent or stage.stale:
                break
            due = [at_ns for at_ns in (frame.until_ns, latest_ns) if at_ns is not None]
            late = self._moving or (due and now_ns >= min(due))
            if not (frame.quiet or (late and now_ns >= working_until_ns)) and display.work_ahead():
                continue
            if late:
                break
            if frame.until_ns is None and not sleeping:
                due.append(self._touched_ns + SLEEP_AFTER_NS)
            if due and now_ns >= min(due):
                frame, sleeping = Frame(asleep(_("Slap to wake up"))), True
                stage.dim()
                self._show(frame)
            elif display.canvas and display.blank:
                self._show(frame)
            else:
                panel.wait(min([self._poll_ns(frame, now_ns), *(at_ns - now_ns for at_ns in due)]))
        stage.stale = False
        if sleeping:
            stage.dress(stage.theme)

    def _show(self, frame: Frame) -> None:
        stage, panel = self.stage, self.stage.controls.panel
        # Such a display returns at its refresh. Waiting on a timer as well would drift, and miss one.
        flipped = stage.display.show(stage.in_view(frame.sprites)) and stage.display.bare
        self._moving = flipped and frame.until_ns == stage.next_frame_ns
        stage.shown_ns = panel.clock()
        for seat in frame.lamps ^ self._lamps:
            panel.set_lamp(seat, seat in frame.lamps)
        self._lamps = frame.lamps

    def _poll(self, frame: Frame) -> list[Input]:
        stage = self.stage
        now_ns = stage.controls.panel.clock()
        if stage.display.openings != self._openings:
            self._openings = stage.display.openings
            stage.speaker.reopen()
        stage.speaker.tick(now_ns, quiet=frame.quiet)
        for chore in self._chores:
            chore(now_ns)
        if self._polls:
            stage.controls.pump()
            self.stopping |= stage.controls.window.closed
        return stage.controls.panel.poll()

    def _poll_ns(self, frame: Frame, now_ns: int) -> int:
        if not self._polls:
            return SLEEP_AFTER_NS
        if frame.quiet:
            return _POLL_IN_WINDOW_NS
        return _POLL_IDLE_NS if now_ns - self._touched_ns > _IDLE_AFTER_NS else _POLL_NS
