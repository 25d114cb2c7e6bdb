"""Each theme's two tunes, as melody and chords. All are in C major, like the effects.

The classic theme's are the project's own. The holiday theme's are "Deck the Halls" (Welsh, traditional) and
"Jingle Bells" (James Lord Pierpont, 1857), which are out of copyright.
"""

from enum import StrEnum, auto

from msgspec import Struct

STEPS_IN_BAR = 8
_SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
_TRIADS = {"": (0, 4, 7), "m": (0, 3, 7), "7": (0, 4, 7, 10)}


class Mood(StrEnum):
    LOBBY = auto()
    PLAY = auto()


class Note(Struct, frozen=True):
    step: int
    """Eighth notes from the start of the tune."""
    steps: int
    pitch: int
    """A MIDI number."""


class Tune(Struct, frozen=True):
    score: str
    """A line is a bar: one or two chords, a colon, and eight eighth notes. `-` holds and `.` rests."""

    @property
    def bars(self) -> list[list[str]]:
        return [line.split(":") for line in self.score.strip().splitlines()]

    @property
    def melody(self) -> list[Note]:
        marks = [mark for _, bar in self.bars for mark in bar.split()]
        notes = []
        for step, mark in enumerate(marks):
            if mark not in "-.":
                held = next(n for n, later in enumerate([*marks[step + 1 :], "."]) if later != "-")
                pitch = 12 * (int(mark[-1]) + 1) + _SEMITONES[mark[0]] + mark.count("#")
                notes.append(Note(step, 1 + held, pitch))
        return notes

    @property
    def chords(self) -> list[tuple[int, ...]]:
        """The chord under each eighth note, as semitones above C, root first."""
        chords = []
        for names, _ in self.bars:
            for name in names.split():
                chord = tuple((_SEMITONES[name[0]] + above) % 12 for above in _TRIADS[name[1:]])
                chords += [chord] * (STEPS_IN_BAR // len(names.split()))
        return chords


_TACO_STREET = """
C:     E5 -  G5 E5 -  C5 D5 E5
F:     F5 -  A5 F5 -  -  .  .
G:     D5 -  G5 D5 -  B4 C5 D5
C:     E5 -  C5 G4 -  -  .  .
C:     E5 -  G5 E5 -  C5 D5 E5
F:     F5 -  A5 C6 -  -  A5 F5
"""
_TACO_STREET_OPEN = """\
C D7:  G5 -  E5 C5 D5 -  F#5 -
G:     G5 -  -  -  .  G4 A4 B4
"""
_TACO_STREET_HOME = """\
C G7:  G5 -  E5 G5 F5 D5 -  B4
C:     C5 -  -  G4 C5 -  G4 .
"""
_TACO_STREET_BRIDGE = """\
F:     A5 -  -  A5 -  G5 F5 -
G:     G5 -  -  D5 -  -  .  .
Em:    G5 -  -  G5 -  F5 E5 -
Am:    E5 -  -  C5 -  -  .  .
Dm:    D5 E5 F5 A5 -  F5 D5 -
C:     E5 F5 G5 C6 -  G5 E5 -
D7:    F#5 - A5 F#5 - D5 E5 F#5
G7:    G5 .  G5 .  G5 F5 E5 D5"""

_HANDS_READY = """
C:     C5 .  E5 G5 .  E5 G5 .
Am:    A5 -  .  E5 -  .  .  .
F:     A4 .  C5 F5 .  C5 F5 .
G:     G5 -  .  D5 -  .  .  .
C:     C5 .  E5 G5 .  E5 G5 .
Am:    A5 -  C6 A5 -  G5 E5 .
"""
_HANDS_READY_OPEN = """\
Dm:    F5 .  F5 E5 D5 .  A4 .
G:     B4 -  D5 -  .  .  .  .
"""
_HANDS_READY_HOME = """\
Dm G7: F5 .  A5 F5 D5 .  B4 .
C:     C5 -  .  G4 C5 .  .  .
"""
_HANDS_READY_BRIDGE = """\
F:     .  A5 A5 .  A5 G5 F5 .
C:     .  G5 G5 .  G5 F5 E5 .
G7:    .  F5 F5 .  F5 E5 D5 .
C:     E5 -  G5 -  C6 -  .  .
F:     .  A5 A5 .  A5 G5 F5 .
E7:    .  G#5 G#5 . B5 G#5 E5 .
Am D7: A5 -  E5 -  F#5 - A5 -
G:     G5 .  D5 .  B4 .  G4 ."""

_DECK_THE_HALLS = """
C:     G5 -  -  F5 E5 -  D5 -
C:     C5 -  D5 -  E5 -  C5 -
G7 C:  D5 E5 F5 D5 E5 -  -  D5
G7 C:  C5 -  B4 -  C5 -  -  -
C:     G5 -  -  F5 E5 -  D5 -
Am:    C5 -  D5 -  E5 -  C5 -
Dm C:  D5 E5 F5 D5 E5 -  -  D5
G7 C:  C5 -  B4 -  C5 -  -  -
G:     D5 -  -  E5 F5 -  D5 -
C G:   E5 -  -  F5 G5 -  D5 -
C Am:  E5 F#5 G5 - A5 B5 C6 -
D7 G:  B5 -  A5 -  G5 -  -  -
C:     G5 -  -  F5 E5 -  D5 -
Am:    C5 -  D5 -  E5 -  C5 -
F C:   A5 A5 A5 A5 G5 -  -  F5
G7 C:  E5 -  D5 -  C5 -  -  -"""

_DASHING = """
C:     G4 -  E5 -  D5 -  C5 -
C:     G4 -  -  -  -  -  G4 G4
C:     G4 -  E5 -  D5 -  C5 -
F:     A4 -  -  -  -  -  .  .
Dm:    A4 -  F5 -  E5 -  D5 -
"""
_DASHING_OPEN = """\
G:     B4 -  -  -  -  -  .  .
G7:    G5 -  G5 -  F5 -  D5 -
C:     E5 -  -  -  -  -  .  ."""
_DASHING_HOME = """\
G:     G5 -  G5 -  G5 -  G5 -
G7:    A5 -  G5 -  F5 -  D5 -
C G:   C5 -  -  -  G5 -  -  -"""
_JINGLE = """
C:     E5 -  E5 -  E5 -  -  -
C:     E5 -  E5 -  E5 -  -  -
C:     E5 -  G5 -  C5 -  -  D5
C:     E5 -  -  -  -  -  .  .
F:     F5 -  F5 -  F5 -  -  F5
C:     F5 -  E5 -  E5 -  E5 E5
"""
_JINGLE_OPEN = """\
D7:    E5 -  D5 -  D5 -  E5 -
G:     D5 -  -  -  G5 -  -  -"""
_JINGLE_HOME = """\
G7:    G5 -  G5 -  F5 -  D5 -
C:     C5 -  -  -  -  -  .  ."""


def _song(verse: str, open_end: str, home_end: str, bridge: str) -> Tune:
    """32 bars: the verse twice, the bridge, and the verse again."""
    again = verse.lstrip() + home_end
    return Tune(verse + open_end + again + bridge + "\n" + again)


TUNES = {
    ("classic", Mood.LOBBY): _song(_TACO_STREET, _TACO_STREET_OPEN, _TACO_STREET_HOME, _TACO_STREET_BRIDGE),
    ("classic", Mood.PLAY): _song(_HANDS_READY, _HANDS_READY_OPEN, _HANDS_READY_HOME, _HANDS_READY_BRIDGE),
    ("holiday", Mood.LOBBY): Tune(_DECK_THE_HALLS * 2),
    ("holiday", Mood.PLAY): Tune(
        _JINGLE + _JINGLE_OPEN + _JINGLE + _JINGLE_HOME + _DASHING + _DASHING_OPEN + _DASHING + _DASHING_HOME
    ),
}
