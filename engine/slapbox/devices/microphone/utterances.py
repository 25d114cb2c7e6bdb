"""Cut a microphone's stream into utterances, by their loudness over the room's own."""

from array import array
from collections import deque

from msgspec import Struct

from slappad.clock import MS

RATE_HZ = 16_000
FRAME_MS = 16
FRAME_SAMPLES = RATE_HZ * FRAME_MS // 1000
MEMORY_FRAMES = 2400 // FRAME_MS

# Longer than the silence inside "pizza" or "cookie". Every verdict on a word waits this long.
_END_MS = 176
# Anything shorter is a click or a slap.
_SHORTEST_MS = 112
# Soft first sounds, such as an s, begin under the noise.
_LEAD_MS = 160
# Ratios of power: speech is 5 dB over the room, and what is 25 dB under a word's peak is its echo.
_OVER_ROOM, _UNDER_PEAK = 3.2, 300
_QUIETEST_ROOM = 100.0
# A high-pass at about 270 Hz takes out hum, rumble and a cheap microphone's offset.
_HIGH_PASS = 0.9


class Utterance(Struct, frozen=True):
    from_ns: int
    until_ns: int
    samples: bytes


class Cutter:
    def __init__(self) -> None:
        self._frames: deque[bytes] = deque(maxlen=MEMORY_FRAMES)
        self._powers: deque[float] = deque(maxlen=MEMORY_FRAMES)
        self._hum = 0.0
        self._peak = 0.0
        self._from_ns = self._until_ns = 0
        self._length_ms = self._loud_ms = self._quiet_ms = 0

    def feed(self, frame: bytes, end_ns: int) -> Utterance | None:
        """Take the frame that ended at `end_ns`. Returns an utterance if one has just finished."""
        power = self._power(frame)
        self._frames.append(frame)
        self._powers.append(power)
        room = max(sorted(self._powers)[len(self._powers) // 4], _QUIETEST_ROOM)
        if power > max(room * _OVER_ROOM, self._peak / _UNDER_PEAK):
            if not self._loud_ms:
                self._from_ns = end_ns - FRAME_MS * MS
            self._until_ns, self._peak, self._quiet_ms = end_ns, max(self._peak, power), 0
            self._loud_ms += FRAME_MS
        elif self._loud_ms:
            self._quiet_ms += FRAME_MS
        else:
            return None
        self._length_ms += FRAME_MS
        return self._finish() if self._quiet_ms >= _END_MS else None

    def _finish(self) -> Utterance | None:
        frames = list(self._frames)[-(self._length_ms + _LEAD_MS) // FRAME_MS :]
        long_enough = self._loud_ms >= _SHORTEST_MS
        self._peak = self._length_ms = self._loud_ms = self._quiet_ms = 0
        return Utterance(self._from_ns, self._until_ns, b"".join(frames)) if long_enough else None

    def _power(self, frame: bytes) -> float:
        hum, total = self._hum, 0.0
        for sample in array("h", frame):
            rest = sample - hum
            hum += (1 - _HIGH_PASS) * rest
            total += rest * rest
        self._hum = hum
        return total / FRAME_SAMPLES
