"""All that a scene can see and use.

A scene is a generator. It yields a frame, and is resumed when there is input or when the frame's time is up.
"""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from slapbox.devices.controls.controls import Controls
from slapbox.devices.controls.input_state import InputState
from slapbox.devices.controls.keymap import CENTRE, Contact
from slapbox.devices.screen.display import Display
from slapbox.devices.screen.looks import Backdrop, Sprite
from slapbox.devices.sound import Effect, Mood, Phrase, Speaker
from slapbox.game.commands import Command
from slapbox.game.players import Player
from slapbox.store.editions import Edition, load_edition
from slapbox.store.family import FamilyStore
from slapbox.store.records import Recorder
from slapbox.store.settings import Settings
from slapbox.ui import speech
from slapbox.ui.language import _, choose_language
from slapbox.ui.phone_state import PhoneState
from slapbox.ui.views import flat
from slapbox.ui.views.scenery import backdrop
from slappad.clock import MS

if TYPE_CHECKING:
    from slapbox.game.core import Core

T = TypeVar("T")

AT_ONCE = 0


class Frame(Struct, frozen=True):
    sprites: Sequence[Sprite]
    until_ns: int | None = None
    """When to resume if there is no input. None is never."""
    lamps: frozenset[int] = frozenset()
    quiet: bool = False
    """Inside a slap window: nothing may be loaded, painted ahead or collected."""


Scene = Generator[Frame, None, T]


class Leave(Exception):
    """A scene ends the program."""


def _nothing(*_: object) -> None:
    return None


@dataclass(kw_only=True)
class Stage:
    settings: Settings
    edition: Edition
    display: Display
    controls: Controls
    speaker: Speaker
    recorder: Recorder
    family: FamilyStore = field(default_factory=FamilyStore)
    appliance: bool = False
    """There is no desktop or shell to go back to."""
    save: Callable[[Mapping[str, object]], None] = _nothing
    """Stores changed settings, without waiting for the disk."""
    listen: Callable[[dict[str, Any]], None] = _nothing
    """Is told of each event."""
    tell: Callable[[str], None] = _nothing
    """Writes a line for the terminal or the journal."""
    fixed_frame_ns: int | None = None
    """A frame time to use in place of the display's, on a fake clock."""

    def __post_init__(self) -> None:
        self.input = InputState()
        self.rng = Random()
        self.now_ns = self.controls.panel.clock()
        self.shown_ns = self.now_ns
        """When the last frame was shown: with no desktop, the refresh that showed it."""
        self.status = ""
        self.muted = False
        self.joined: dict[int, Player] = {}
        """The people who are in for the next game, by seat."""
        self.core: Core | None = None
        """The game in play."""
        self.commands: deque[Command] = deque()
        """Waiting for that game's next frame."""
        self.starting = False
        """A command has asked for a game."""
        self.stale = False
        """A command has changed something, so the scene is to draw again."""
        self.phone = PhoneState()
        self._flat = flat.Flat()
        self._apply_settings()

    @property
    def frame_ns(self) -> int:
        return self.fixed_frame_ns or self.display.frame_ns

    @property
    def next_frame_ns(self) -> int:
        return self.now_ns + self.frame_ns

    @property
    def display_lag_ns(self) -> int:
        return round(self.settings.display_lag_ms * MS)

    def key(self, contact: Contact) -> str:
        """The key to show for a contact; none if it has a button of its own."""
        key = self.controls.key(contact)
        return _("Space") if key == "SPACE" else _("Enter") if key == "ENTER" else key

    @property
    def centre_key(self) -> str:
        return self.key(CENTRE)

    def choose(self, **changes: Any) -> None:
        """Change settings, for now and next time. A broken edition raises `Problem` and changes nothing."""
        if "edition" in changes:
            self.edition = load_edition(changes["edition"])
        self.settings = replace(self.settings, **changes)
        self._apply_settings()
        self.save(changes)

    def _apply_settings(self) -> None:
        self.speaker.volume, self.speaker.music_volume = self.settings.volume, self.settings.music_volume
        self.speaker.device = self.settings.sound_device
        self.dress(self.edition.theme)
        choose_language(self.settings.language, self.edition.language)

    def dress(self, theme: str) -> None:
        """Use a theme's backdrop, effects and music."""
        self.theme = self.speaker.theme = theme
        lies_flat = self.settings.view == "table"
        self.display.backdrop = flat.backdrop(backdrop(theme)) if lies_flat else backdrop(theme)
        self.display.zoom(flat.ZOOM if lies_flat else 1)

    def dim(self) -> None:
        """No music, and no backdrop to burn into the TV, until the next `dress`."""
        self.display.backdrop = Backdrop("#000000")
        self.music(None)

    def in_view(self, sprites: Sequence[Sprite]) -> Sequence[Sprite]:
        """A frame's sprites as the screen shows them: upright on a TV, or facing every side of a table."""
        return self._flat.arrange(sprites, self.controls.pads) if self.settings.view == "table" else sprites

    def music(self, mood: Mood | None, tension: float = 0, *, listening: bool = False) -> None:
        """Play this until told otherwise. It is silent while the microphone is `listening`."""
        self.speaker.music(None if self.muted else mood, tension, listening=listening)

    def say(self, *phrases: Phrase) -> int:
        """Returns how long it takes."""
        return self.speaker.say(*phrases, now_ns=self.now_ns) if self.settings.voice and not self.muted else 0

    def say_text(self, text: str) -> int:
        return self.say(speech.spoken(text))

    def prepare(self, phrases: Iterable[Phrase]) -> None:
        if self.settings.voice:
            self.speaker.prepare(phrases)

    def can_say(self, phrases: Iterable[Phrase]) -> bool:
        return self.muted or not self.settings.voice or self.speaker.ready(phrases)

    def sound(self, effect: Effect) -> None:
        if not self.muted:
            self.speaker.play(effect)

    def announce(self, event: str, **fields: Any) -> None:
        if not self.muted:
            self.listen({"event": event, **fields})

    def hold(
        self, sprites: Sequence[Sprite], for_ns: int, lamps: frozenset[int] = frozenset()
    ) -> Scene[None]:
        until_ns = self.now_ns + for_ns
        while self.now_ns < until_ns:
            yield Frame(sprites, until_ns, lamps)


def watched(scene: Scene[T], stop: Callable[[], object]) -> Scene[T | None]:
    """Run a scene, asking `stop` after each frame whether to cut it short."""
    try:
        while True:
            yield next(scene)
            if stop():
                return None
    except StopIteration as end:
        result: T = end.value
        return result
    finally:
        scene.close()
