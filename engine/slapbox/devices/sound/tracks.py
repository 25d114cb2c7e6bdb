"""The music's tracks, each a tune at one level of tension, and where the cache keeps their bars."""

from msgspec import Struct

from slapbox.devices.sound.tunes import TUNES, Mood, Tune

# Part of each bar's name in the cache: raise it when a tune or an arrangement changes.
REVISION = 5
LEVELS = {Mood.LOBBY: 1, Mood.PLAY: 4}


class Track(Struct, frozen=True):
    theme: str
    mood: Mood
    level: int = 0

    @property
    def tune(self) -> Tune:
        return TUNES[self.theme, self.mood]

    def recipe(self, bar: int) -> tuple[object, ...]:
        return ("music", REVISION, self.theme, self.mood.value, self.level, bar)


def halves(kept: bytes) -> tuple[bytes, bytes]:
    """The cache keeps a bar as the whole band and then the beat alone, which is played under speech."""
    return kept[: len(kept) // 2], kept[len(kept) // 2 :]


def track_for(theme: str, mood: Mood, tension: float) -> Track:
    """Tension runs from 0 to 1."""
    return Track(theme, mood, max(0, min(int(tension * LEVELS[mood]), LEVELS[mood] - 1)))


def tracks_of(theme: str) -> list[Track]:
    """In the order in which an evening needs them."""
    return [Track(theme, mood, level) for mood in Mood for level in range(LEVELS[mood])]
