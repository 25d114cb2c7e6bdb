"""Arranges a track and renders it as bars. Run as a process, it fills the cache with one theme's music."""

import functools
import math
import os
import sys
from array import array
from collections.abc import Callable, Iterator
from operator import add, mul

from msgspec import Struct
from msgspec.structs import replace

from slapbox.devices.sound import instruments
from slapbox.devices.sound.cache import Cache
from slapbox.devices.sound.clip import RATE_HZ, samples_in
from slapbox.devices.sound.instruments import (
    BAR,
    BASS,
    BELL,
    CHIME,
    DRUM,
    FLUTE,
    HORN,
    PAN,
    STRING,
    Instrument,
    Wave,
)
from slapbox.devices.sound.tracks import Track, tracks_of
from slapbox.devices.sound.tunes import STEPS_IN_BAR, Mood, Note

PEAK = 0.88
"""No sample passes this share of full scale."""
_RMS = 0.17
# Each bar is brought this far towards the track's loudness, in decibels, so that rests do not sag.
_LEVELLING = 0.7
_ECHO = 0.15
# A sample under this share of the peak is left as it is.
_KNEE = 0.65
_LOWEST_BASS, _LOWEST_CHORD = 40, 55
_NICENESS = 10
_BEAT_PEAK = 0.3
# 55 to 104 Hz. The octave above overlaps a voice.
_LOWEST_IN_THE_BEAT = 33
_SWELL_MS = 25
# From 8.4 kHz up, which is above all that tells one word from another.
_TICK: Instrument = ((1, 0.1, 1), (1.07, 0.08, 1.2), (1.16, 0.06, 1.4))
_TICK_PITCH = 120


class Arrangement(Struct, frozen=True):
    """A pattern is one bar, a letter to a sixteenth note."""

    bpm: int
    leads: tuple[Instrument, ...]
    """They take the melody in turn, eight bars each."""
    bass: str
    """`1` is the chord's root, `3` its third, `5` its fifth and `8` the octave."""
    chords: str
    drums: dict[str, str]
    """`x` is a stroke, and `o` a soft one."""
    harmony: Instrument | None = None
    """A second voice, under the melody."""
    arpeggio: Instrument | None = None


_TWO_BEAT, _WALK, _CALYPSO = "1.......5.......", "1...3...5...3...", "1.....3.5...5..."
_BACKBEAT, _OFFBEAT, _FOUR = "....x.......x...", "..x...x...x...x.", "x...x...x...x..."
_EIGHTHS, _SIXTEENTHS, _HALVES = "x.o.x.o.x.o.x.o.", "xoooxoooxoooxooo", "x.......x......."
_GALLOP, _ROLL = "x.oox.oox.oox.oo", "....x..o....x.oo"

_ARRANGEMENTS = {
    ("classic", Mood.LOBBY): [
        Arrangement(
            122,
            (PAN, PAN, FLUTE, PAN),
            _CALYPSO,
            _OFFBEAT,
            {"kick": _HALVES, "block": "...x..x....x..x.", "shaker": _EIGHTHS},
            BAR,
        ),
    ],
    ("classic", Mood.PLAY): [
        Arrangement(108, (BAR, STRING), _TWO_BEAT, _BACKBEAT, {"shaker": _OFFBEAT}),
        Arrangement(
            118, (BAR, PAN), _CALYPSO, _OFFBEAT, {"kick": _HALVES, "block": _BACKBEAT, "shaker": _EIGHTHS}
        ),
        Arrangement(
            130, (PAN, FLUTE), _WALK, _OFFBEAT, {"kick": _FOUR, "snare": _BACKBEAT, "shaker": _GALLOP}, BAR
        ),
        Arrangement(
            148,
            (HORN,),
            "1.8.1.8.1.8.5.8.",
            _OFFBEAT,
            {"kick": _FOUR, "snare": _ROLL, "shaker": _SIXTEENTHS},
            HORN,
            BAR,
        ),
    ],
    ("holiday", Mood.LOBBY): [
        Arrangement(
            144, (BELL, CHIME, FLUTE, BELL), _TWO_BEAT, _BACKBEAT, {"sleigh": "x...x.o.x...x.o."}, FLUTE
        ),
    ],
    ("holiday", Mood.PLAY): [
        Arrangement(152, (BELL, BAR), _TWO_BEAT, _BACKBEAT, {"sleigh": "x...o...x...o..."}),
        Arrangement(
            168, (BELL, FLUTE), _TWO_BEAT, _BACKBEAT, {"sleigh": _FOUR, "block": "x...o.o.x...o.o."}, STRING
        ),
        Arrangement(
            186,
            (CHIME, BELL),
            _WALK,
            _BACKBEAT,
            {"sleigh": _EIGHTHS, "kick": _HALVES, "snare": _BACKBEAT},
            FLUTE,
        ),
        Arrangement(
            212, (HORN,), _WALK, _OFFBEAT, {"sleigh": _EIGHTHS, "kick": _FOUR, "snare": _ROLL}, HORN, BELL
        ),
    ],
}
_DRUMS: dict[str, tuple[float, Callable[[], Wave]]] = {
    "kick": (0.6, lambda: instruments.note(DRUM, 47, 130, bend=-14)),
    "snare": (0.55, lambda: instruments.swish(110, 3200, 1800, swell=0.02)),
    "block": (0.25, lambda: instruments.note(BAR, 79, 45)),
    "shaker": (0.3, lambda: instruments.hiss(60)),
    "sleigh": (0.65, lambda: instruments.sleigh_bells(240)),
}
_RINGING_MS = {BAR: 380, BELL: 700, CHIME: 750, PAN: 520, STRING: 450}


class Stroke(Struct, frozen=True):
    part: str
    sixteenth: int
    gain: float
    instrument: Instrument | None = None
    """None is the drum that `part` names."""
    pitch: int = 0
    ms: int = 0


def arrangement(track: Track) -> Arrangement:
    return _ARRANGEMENTS[track.theme, track.mood][track.level]


def strokes(track: Track) -> Iterator[Stroke]:
    """Every note of a track."""
    band, chords = arrangement(track), track.tune.chords
    step_ms = 30_000 // band.bpm

    def sung(part: str, note: Note, instrument: Instrument, pitch: int, gain: float) -> Stroke:
        held_ms = note.steps * step_ms
        ms = max(held_ms, _RINGING_MS.get(instrument, 0))
        # Instruments differ in strength: a held flute is far louder than a struck bar.
        energy = sum(strength**2 / dying for _, strength, dying in instrument)
        return Stroke(part, 2 * note.step, gain / energy**0.36, instrument, pitch, ms)

    for note in track.tune.melody:
        lead = band.leads[note.step // (8 * STEPS_IN_BAR) % len(band.leads)]
        yield sung("melody", note, lead, note.pitch, 1)
        if band.harmony and note.pitch % 12 in chords[note.step]:
            under = next(
                note.pitch - by for by in range(3, 12) if (note.pitch - by) % 12 in chords[note.step]
            )
            yield sung("harmony", note, band.harmony, under, 0.4)
    for at in range(2 * len(chords)):
        chord, beat = chords[at // 2], at % 16
        if (degree := band.bass[beat]) != ".":
            changed = at % 2 == 0 and chord != chords[at // 2 - 1]
            tone = chord[0 if changed else {"1": 0, "3": 1, "5": 2, "8": 0}[degree]]
            gap = 1 + next(n for n, later in enumerate(band.bass[beat + 1 :] + "1") if later != ".")
            pitch = _from(_LOWEST_BASS, tone) + 12 * (degree == "8")
            yield Stroke("bass", at, 0.42, BASS, pitch, min(gap, 6) * step_ms * 9 // 20)
        if band.chords[beat] != ".":
            yield from (Stroke("chords", at, 0.22, STRING, _from(_LOWEST_CHORD, tone), 260) for tone in chord)
        if band.arpeggio and at % 2:
            yield Stroke("arpeggio", at, 0.2, band.arpeggio, _from(84, chord[at // 2 % len(chord)]), 180)
        for drum, pattern in band.drums.items():
            if pattern[beat] != ".":
                yield Stroke(drum, at, _DRUMS[drum][0] * (1 if pattern[beat] == "x" else 0.55))


def render(track: Track) -> list[bytes]:
    """The bars of a loop, each as the whole band and then the beat alone."""
    sixteenth = RATE_HZ * 15 // arrangement(track).bpm

    def in_the_band(stroke: Stroke) -> Wave:
        part, instrument = stroke.part, stroke.instrument
        made = instruments.note(instrument, stroke.pitch, stroke.ms) if instrument else _DRUMS[part][1]()
        if part != "melody":
            return made
        echo = [0.0] * (3 * sixteenth) + [_ECHO * sample for sample in made]
        return list(map(add, made + [0.0] * (3 * sixteenth), echo))

    band, beat = (_mixed(track, sixteenth, wave) for wave in (in_the_band, _in_the_beat))
    gain = _BEAT_PEAK * 32767 / max(max(map(abs, bar)) for bar in beat)
    alone = (array("h", [int(gain * sample) for sample in bar]).tobytes() for bar in beat)
    return list(map(add, _levelled(band), alone))


def _in_the_beat(stroke: Stroke) -> Wave:
    """Only what lies under or over a voice: the bass with no overtones, the kick, and a high tick."""
    if stroke.part == "bass":
        return _swelled(instruments.note(BASS[:1], _from(_LOWEST_IN_THE_BEAT, stroke.pitch), stroke.ms))
    if stroke.part == "kick":
        return _swelled(instruments.note(DRUM[:1], 42, 130, bend=-8))
    return instruments.note(_TICK, _TICK_PITCH, 70) if stroke.part in ("shaker", "sleigh") else []


def _swelled(wave: Wave) -> Wave:
    """Fades both ends slowly. A low note's sharp edge reaches up into the speech band."""
    span = min(samples_in(_SWELL_MS), len(wave) // 2)
    for at in range(span):
        share = math.sin(at / span * math.pi / 2) ** 2
        wave[at] *= share
        wave[-1 - at] *= share
    return wave


def _mixed(track: Track, sixteenth: int, wave: Callable[[Stroke], Wave]) -> "list[array[float]]":
    """The bars. What still rings at the end of the last is in the first."""
    bar = 16 * sixteenth
    mix = array("f", bytes(4 * bar * len(track.tune.bars)))

    @functools.cache
    def sounded(stroke: Stroke) -> "array[float]":
        return array("f", [stroke.gain * sample for sample in wave(stroke)])

    for stroke in strokes(track):
        sound, start = sounded(replace(stroke, sixteenth=0)), stroke.sixteenth * sixteenth
        for at, piece in ((start, sound[: len(mix) - start]), (0, sound[len(mix) - start :])):
            mix[at : at + len(piece)] = array("f", map(add, mix[at : at + len(piece)], piece))
    return [mix[at : at + bar] for at in range(0, len(mix), bar)]


def _levelled(bars: "list[array[float]]") -> list[bytes]:
    """Brings the bars to one loudness, with a gain that glides between them, and rounds off the peaks."""
    powers = [sum(map(mul, bar, bar)) / len(bar) for bar in bars]
    mean = sum(powers) / len(powers)
    gains = [_RMS / PEAK / math.sqrt(mean ** (1 - _LEVELLING) * power**_LEVELLING) for power in powers]
    clips, top = [], PEAK * 32767
    for index, (bar, gain) in enumerate(zip(bars, gains, strict=True)):
        before, glide = gains[index - 1], len(bar) // 64
        for at in range(glide):
            bar[at] *= (before + (gain - before) * at / glide) / gain
        knee, scale = _KNEE / gain, top * gain
        scaled = [scale * each if -knee < each < knee else top * _rounded(gain * each) for each in bar]
        clips.append(array("h", map(int, scaled)).tobytes())
    return clips


def _rounded(sample: float) -> float:
    """Bends a sample past the knee, so that it never reaches 1."""
    return math.copysign(_KNEE + (1 - _KNEE) * math.tanh((abs(sample) - _KNEE) / (1 - _KNEE)), sample)


def _from(lowest: int, tone: int) -> int:
    """The first pitch at or above `lowest` that is this tone of the scale."""
    return lowest + (tone - lowest) % 12


def fill_cache(theme: str) -> None:
    cache = Cache()
    for track in tracks_of(theme):
        if any(cache.read(track.recipe(bar)) is None for bar in range(len(track.tune.bars))):
            for bar, clip in enumerate(render(track)):
                cache.write(track.recipe(bar), clip)


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(_NICENESS)
    fill_cache(sys.argv[1])
