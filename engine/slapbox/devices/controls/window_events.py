"""SDL's events: the window's own, and keys and gamepads where evdev is not reading them."""

from collections import deque

import pygame

from slapbox.devices.controls.keymap import CENTRE, KEYS, Contact
from slapbox.devices.screen.display import Display
from slappad.clock import MS, Clock
from slappad.inputs import NO_SEAT, Control
from slappad.push import PushSource
from slappad.source import by_seat

POLLED_RESOLUTION_NS = 8 * MS
"""A USB keyboard is asked for news this often. Half the time since SDL was last asked is added to it."""

_SDL_NAMES = {"ENTER": "RETURN", "KPENTER": "KP_ENTER", "ESC": "ESCAPE"}
_CONTACTS = {getattr(pygame, f"KSCAN_{_SDL_NAMES.get(key, key)}"): contact for key, contact in KEYS.items()}
_GAMEPAD = {
    "a": Control.PAD,
    "leftshoulder": Control.LEFT,
    "rightshoulder": Control.RIGHT,
    "x": Control.CHEST,
    "y": Control.HEAD,
    "b": Control.DECK,
}
_ENCODER = {**{button: (button + 1, Control.PAD) for button in range(8)}, 8: CENTRE}


class WindowEvents:
    def __init__(self, display: Display, clock: Clock) -> None:
        self.keys = PushSource(by_seat(KEYS.values()), POLLED_RESOLUTION_NS)
        self.gamepads = PushSource({}, POLLED_RESOLUTION_NS)
        self.closed = False
        """The user has closed the window."""
        self.typed: deque[str] = deque(maxlen=64)
        """The latest characters from the keyboard, in its own layout. Backspace is "\\b"."""
        self._display = display
        self._clock = clock
        self._pumped_ns = clock()
        self._devices: dict[int, tuple[object, dict[int, Contact]]] = {}

    def pump(self, *, keys: bool = True, gamepads: bool = True) -> None:
        """Read SDL's events. Those read together share one stamp and tie, since SDL gives no times."""
        if not self._display.canvas:
            return
        if gamepads and not pygame.joystick.get_init():
            pygame.joystick.init()
        events = pygame.event.get()
        now_ns = self._clock()
        # They came at some time since the last reading. A stamp at its end would tie with later slaps.
        half_ns, self._pumped_ns = (now_ns - self._pumped_ns) // 2, now_ns
        stamp = now_ns - half_ns, POLLED_RESOLUTION_NS + half_ns
        for event in events:
            if event.type == pygame.TEXTINPUT:
                self.typed.extend(event.text)
            elif event.type == pygame.KEYDOWN and event.scancode == pygame.KSCAN_BACKSPACE:
                self.typed.append("\b")
            if event.type in (pygame.KEYDOWN, pygame.KEYUP):
                if keys and (contact := _CONTACTS.get(event.scancode)):
                    self.keys.push(*contact, event.type == pygame.KEYDOWN, *stamp)
            elif event.type in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP):
                buttons = self._devices.get(event.instance_id, (None, {}))[1]
                if gamepads and (contact := buttons.get(event.button)):
                    self.gamepads.push(*contact, event.type == pygame.JOYBUTTONDOWN, *stamp)
            elif event.type == pygame.JOYDEVICEADDED and gamepads:
                self._plug(event.device_index)
            elif event.type == pygame.JOYDEVICEREMOVED:
                self._unplug(event.instance_id, now_ns)
            elif event.type == pygame.WINDOWSIZECHANGED:
                self._display.resized()
            elif event.type == pygame.WINDOWEXPOSED:
                self._display.exposed()
            elif event.type == pygame.QUIT:
                self.closed = True

    def _plug(self, index: int) -> None:
        """A gamepad takes the first free seat. Anything else is an arcade encoder, with a button a seat."""
        try:
            device = pygame.joystick.Joystick(index)
            buttons = self._gamepad_buttons(index) or _ENCODER
        except pygame.error:
            return
        count = device.get_numbuttons()
        self._devices[device.get_instance_id()] = (device, {n: to for n, to in buttons.items() if n < count})
        self._list_controls()

    def _gamepad_buttons(self, index: int) -> dict[int, Contact]:
        from pygame._sdl2 import controller

        controller.init()
        if not controller.is_controller(index):
            return {}
        seat = next((seat for seat in range(1, 9) if seat not in self.gamepads.controls), NO_SEAT)
        contacts = {name: (seat, control) for name, control in _GAMEPAD.items() if seat} | {"start": CENTRE}
        # SDL's mapping names a button as "b3".
        mapping = controller.Controller(index).get_mapping()
        numbers = {name: mapping.get(name, "").removeprefix("b") for name in contacts}
        return {int(number): contacts[name] for name, number in numbers.items() if number.isdecimal()}

    def _unplug(self, instance: int, now_ns: int) -> None:
        for contact in self._devices.pop(instance, (None, {}))[1].values():
            self.gamepads.push(*contact, False, now_ns)
        self._list_controls()

    def _list_controls(self) -> None:
        self.gamepads.controls = by_seat(
            to for _, buttons in self._devices.values() for to in buttons.values()
        )
