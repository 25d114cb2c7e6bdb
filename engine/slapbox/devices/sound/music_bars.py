"""Reads the music from the cache a bar at a time, on a thread, and has what is missing rendered."""

from array import array
from collections import Counter
from concurrent.futures import Future, ThreadPoolExecutor

from msgspec import Struct

from slapbox.devices.sound.cache import Cache
from slapbox.devices.sound.child import Child
from slapbox.devices.sound.clip import SAMPLE_BYTES, samples_in
from slapbox.devices.sound.tracks import Track, halves
from slappad.problem import Problem

_BLEND = samples_in(20)
_MOST_TRIES = 3


class Bar(Struct, frozen=True):
    track: Track
    number: int
    clip: bytes
    beat: bytes


class MusicBars:
    def __init__(self) -> None:
        self.problem: Problem | None = None
        self._cache = Cache()
        self._reader = ThreadPoolExecutor(1, "music")
        self._waiter = ThreadPoolExecutor(1, "band")
        self._band: tuple[str, Child, Future[bytes]] | None = None
        self._tries: Counter[str] = Counter()

    def fetch(self, track: Track, after: Bar | None, *, may_render: bool) -> Future[Bar | None]:
        """The next bar. Until `track` has been rendered it is from the track of `after`, or else None."""
        return self._reader.submit(self._next, track, after, may_render)

    def close(self) -> None:
        self._reader.shutdown(cancel_futures=True)
        self._stop_band()
        self._waiter.shutdown()

    def _next(self, track: Track, after: Bar | None, may_render: bool) -> Bar | None:
        number = (after.number + 1) % len(track.tune.bars) if after else 0
        clip = self._cache.read(track.recipe(number))
        if clip is None and may_render:
            self._render(track.theme)
        if after and after.track != track and (old := self._cache.read(after.track.recipe(number))):
            if not clip:
                return Bar(after.track, number, *halves(old))
            return Bar(track, number, *map(_blended, halves(old), halves(clip)))
        return Bar(track, number, *halves(clip)) if clip else None

    def _render(self, theme: str) -> None:
        if self._band:
            rendering, _, ended = self._band
            if rendering == theme and not ended.done():
                return
            self._tries[rendering] += ended.done()
            self._stop_band()
        if self._tries[theme] >= _MOST_TRIES:
            self.problem = Problem(
                f"The music cannot be kept in {self._cache.folder}",
                "Free some space, or make the folder writable.",
            )
            return
        try:
            child = Child("slapbox.devices.sound.band", theme)
        except OSError:
            self._tries[theme] += 1
        else:
            self._band = theme, child, self._waiter.submit(child.answers.read)

    def _stop_band(self) -> None:
        if self._band:
            _, child, ended = self._band
            child.kill()
            ended.result()
            child.close()
            self._band = None


def _blended(old: bytes, new: bytes) -> bytes:
    """`new`, beginning as `old` does: the last bar's notes still ring there, and cutting them would click."""
    head = _BLEND * SAMPLE_BYTES
    pairs = enumerate(zip(array("h", old[:head]), array("h", new[:head]), strict=True))
    return array("h", [was + (now - was) * at // _BLEND for at, (was, now) in pairs]).tobytes() + new[head:]
