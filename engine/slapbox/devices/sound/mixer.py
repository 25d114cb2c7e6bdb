"""The sound card: play clips on it while it is there, and open it again when it comes back."""

import math
from collections.abc import Iterable

import pygame

from slapbox.devices.chatter import without_driver_chatter
from slapbox.devices.sound.clip import RATE_HZ, SAMPLE_BYTES
from slapbox.devices.sound.devices import (
    DEVICE_ERRORS,
    device_names,
    matching,
    one_is_running,
)
from slapbox.devices.sound.hdmi import cards, hdmi_cards, is_added, is_hdmi, is_mute, routed
from slappad.clock import SECOND
from slappad.problem import Problem

BUFFER_SAMPLES = 256
_CHECK_NS = SECOND
# Opening a device blocks the interpreter, so the wait between failed tries grows.
_LONGEST_RETRY_NS = 8 * SECOND
_VOICE_CHANNEL = 0
_EFFECT_CHANNELS = 7
_MUSIC_CHANNELS = (8, 9)
"""The whole band, and the beat alone."""
_STEPS = 128
"""SDL's steps of volume."""


class Mixer:
    delay_ns = BUFFER_SAMPLES * SECOND // RATE_HZ

    def __init__(self, device: str) -> None:
        self.problem: Problem | None = None
        self.device: str | None = None
        """The name of the device that was last opened. None is the system's default."""
        self.asked = device
        self.stale = False
        """The device is to be opened afresh."""
        self._cards: dict[str, str] = {}
        self._music_steps = [0, 0]
        self._open = False
        self._gain = 1.0
        self._playing: dict[int, pygame.mixer.Sound] = {}
        self._effects_played = 0
        self._check_at_ns = 0
        self._retry_ns = _CHECK_NS
        self._reopen()

    def speak(self, clip: bytes) -> bool:
        """Cut off earlier speech and start this. False if there is no device."""
        return self._play(_VOICE_CHANNEL, clip)

    def strike(self, clip: bytes) -> bool:
        """Start an effect, in place of the oldest."""
        self._effects_played += 1
        return self._play(1 + self._effects_played % _EFFECT_CHANNELS, clip)

    def hush(self) -> None:
        if self._usable():
            pygame.mixer.Channel(_VOICE_CHANNEL).stop()

    def wants_bar(self) -> bool:
        return self._usable() and not any(pygame.mixer.Channel(each).get_queue() for each in _MUSIC_CHANNELS)

    def queue_bar(self, clip: bytes, beat: bytes) -> None:
        """Play this when the music's current bar ends, with no gap."""
        sounds = [pygame.mixer.Sound(buffer=each) for each in (clip, beat)]
        self._set_music_volumes()
        for number, sound in zip(_MUSIC_CHANNELS, sounds, strict=True):
            pygame.mixer.Channel(number).queue(sound)

    def stop_music(self) -> None:
        if self._usable():
            # The first stop only starts the bar that is queued.
            for number in _MUSIC_CHANNELS * 2:
                pygame.mixer.Channel(number).stop()

    def set_music_gain(self, band: float, beat: float) -> None:
        before, self._music_steps = (
            self._music_steps,
            [math.ceil(each * self._gain * _STEPS) for each in (band, beat)],
        )
        if before != self._music_steps and self._usable():
            self._set_music_volumes()

    def outputs(self) -> list[str]:
        with without_driver_chatter():
            return [*hdmi_cards(), *(name for name in device_names() if not is_hdmi(name))]

    def set_gain(self, gain: float) -> None:
        self._gain = gain
        if self._usable():
            for sound in self._playing.values():
                sound.set_volume(gain)

    def recover(self, now_ns: int) -> None:
        """Open the device again if it is stale or lost, or if a card has come or gone."""
        if now_ns < self._check_at_ns and not self.stale:
            return
        if self.stale or cards() != self._cards or not (self._usable() and one_is_running()):
            self._reopen()
        self._retry_ns = _CHECK_NS if self._open else min(2 * self._retry_ns, _LONGEST_RETRY_NS)
        self._check_at_ns = now_ns + self._retry_ns

    def close(self) -> None:
        self.stop_music()
        if self._usable():
            pygame.mixer.stop()
        self._playing.clear()
        self._open = False
        pygame.mixer.quit()

    def _set_music_volumes(self) -> None:
        for number, steps in zip(_MUSIC_CHANNELS, self._music_steps, strict=True):
            pygame.mixer.Channel(number).set_volume(steps / _STEPS)

    def _usable(self) -> bool:
        return self._open and pygame.mixer.get_init() is not None

    def _play(self, channel: int, clip: bytes) -> bool:
        if not self._usable():
            return False
        sound = pygame.mixer.Sound(buffer=clip)
        sound.set_volume(self._gain)
        pygame.mixer.Channel(channel).play(sound)
        self._playing[channel] = sound
        return True

    def _reopen(self) -> None:
        self.close()
        self.stale, self._cards = False, cards()
        with without_driver_chatter():
            self.problem = self._open_best()

    def _open_best(self) -> Problem | None:
        if not self.asked:
            if screens := list(hdmi_cards()):
                return self._open_on_a_pi(screens)
            if self._open_first([None]):
                return None
        names = device_names()
        wanted = matching(self.asked, names)
        return None if self._open_first(wanted) else self._explain(names, wanted)

    def _open_on_a_pi(self, screens: list[str]) -> Problem | None:
        """The TV, or else a speaker. Not the headphone jack, which opens even with no plug in it."""
        if self._open_first(screen for screen in screens if not is_mute(screen)):
            return None
        names = device_names()
        if self._open_first(name for name in names if is_added(name)):
            return None
        # An adapter that takes the sound off the cable may pass on a mute screen's description.
        if self._open_first(screen for screen in screens if is_mute(screen)):
            return Problem(
                "The screen says that it has no sound",
                'Plug in a USB speaker, or use "Sound comes from" in the menu.',
            )
        return self._explain(names, screens)

    def _open_first(self, names: Iterable[str | None]) -> bool:
        for name in names:
            if _open_device(name):
                self._open, self.device = True, name
                break
        return self._open

    def _explain(self, names: list[str], wanted: list[str]) -> Problem:
        if wanted and is_hdmi(wanted[0]):
            return Problem(
                "The TV takes no sound",
                'Switch it on, plug in a USB speaker, or use "Sound comes from" in the menu.',
            )
        if wanted:
            return Problem(
                f"The sound device {wanted[0]!r} is busy", "Close what is using it to hear the voice."
            )
        if names:
            return Problem(
                f"No sound device has {self.asked!r} in its name",
                f"Plug it in, or choose one of: {'; '.join(names)}.",
            )
        return Problem("There is no sound device", "Plug in a speaker or switch on the TV to hear the voice.")


def _open_device(name: str | None) -> bool:
    try:
        with routed(name) as device:
            # No changes allowed: SDL converts for the card, so clips stay as they are.
            pygame.mixer.init(RATE_HZ, -8 * SAMPLE_BYTES, 1, BUFFER_SAMPLES, device, allowedchanges=0)
    except DEVICE_ERRORS:
        return False
    pygame.mixer.set_num_channels(1 + max(_MUSIC_CHANNELS))
    return True
