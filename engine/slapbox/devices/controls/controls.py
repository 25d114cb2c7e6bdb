"""Joins the pins, if there are any, with the keyboard and USB pads in one panel."""

import os
import sys
import threading
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from importlib.util import find_spec
from typing import TYPE_CHECKING

from slapbox.devices.controls.key_names import console_key_names, desktop_key_names
from slapbox.devices.controls.keymap import KEYS, Contact, key_of
from slapbox.devices.controls.window_events import WindowEvents
from slapbox.devices.screen.display import Display
from slappad.inputs import NO_SEAT, Control
from slappad.layout import MAX_SEATS
from slappad.layout_usb import UsbDevice, UsbKind
from slappad.panel import Panel
from slappad.problem import Problem
from slappad.source import Source, by_seat

if TYPE_CHECKING:
    from slappad.usb import UsbSource

_NONE = frozenset[Control]()


class Controls:
    """All input devices. `panel` already has its pins, if any; `problem` is why pins are not in use.

    `usb` are the layout's USB devices, and `keep_usb` stores them with those that have been seen since.
    """

    def __init__(
        self,
        panel: Panel,
        display: Display,
        problem: Problem | None = None,
        usb: tuple[UsbDevice, ...] = (),
        keep_usb: Callable[[tuple[UsbDevice, ...]], object] | None = None,
    ) -> None:
        self.panel = panel
        self._display = display
        self._problem = problem
        self._usb, self._keep_usb = usb, keep_usb
        self._pin_seats = panel.seats
        self.pins = bool(panel.sources)
        self.description = f"the pins: {panel.describe()}" if self.pins else "the keyboard, timed when polled"
        self.window = WindowEvents(display, panel.clock)
        self._keyboards: list[Source] = [self.window.keys]
        self._usb_keys: UsbSource | None = None
        self._usb_pads: UsbSource | None = None
        self._offered: list[Mapping[int, frozenset[Control]]] = []
        self._by_seat: dict[int, frozenset[Control]] = {}
        panel.add(self.window.keys)
        panel.add(self.window.gamepads)

    @property
    def problem(self) -> Problem | None:
        """Why some pins or USB devices are not in use."""
        return self._problem or (self._usb_pads.problem if self._usb_pads and self._usb else None)

    def add_usb(self) -> None:
        """Use the kernel's stamps where evdev is installed. It loads slowly: show a frame first."""
        if sys.platform != "linux":
            return
        from slappad.usb import UsbSource, missing_extra

        if not find_spec("evdev"):
            self._problem = self._problem or missing_extra(self._usb)
            return
        free = [seat for seat in range(1, MAX_SEATS + 1) if seat not in self._pin_seats]
        try:
            self._usb_pads = UsbSource({}, keyboards=False, gamepad_seats=free, devices=self._usb)
            self.panel.add(self._usb_pads)
            # evdev knows nothing of windows, and on a desktop would take keys meant for another.
            if not any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY")):
                keymap = {f"KEY_{key}": to for key, to in KEYS.items()}
                self._usb_keys = UsbSource(keymap, gamepads=False, devices=self._usb)
                self._keyboards.append(self._usb_keys)
                self.panel.add(self._usb_keys)
                if self._usb_keys.reading and not self.pins:
                    self.description = "the keyboard, timed by the kernel"
        except Problem as problem:
            self._problem = self._problem or problem

    def remember_usb(self) -> None:
        """Store the USB devices' seats for the next start, if they have changed. It does not wait."""
        if self._usb_pads and self._keep_usb and (devices := self._usb_pads.devices) != self._usb:
            self._usb = devices
            threading.Thread(target=self._keep, args=[self._keep_usb, devices], name="slapbox seats").start()

    @property
    def buzz_centre(self) -> bool:
        """Whether the only centre button is a Buzz! handset's blue and yellow together."""
        return not self.pins and set(self._usb_kinds()) == {UsbKind.BUZZ}

    def pump(self) -> None:
        # An encoder that acts as a keyboard reaches SDL too, where its keys would be other seats'.
        typing = self._usb_pads and any(
            str(button.key).startswith("KEY_")
            for _, each in self._usb_pads.listing()
            for button in each.buttons
        )
        self.window.pump(
            keys=not (typing or (self._usb_keys and self._usb_keys.reading)),
            gamepads=not (self._usb_pads and (self._usb_pads.problem is None or self._usb_pads.reading)),
        )

    def of(self, seat: int) -> frozenset[Control]:
        """The seat's controls: its own hardware's if that includes a pad, and otherwise the keyboard's."""
        return self.of_each([seat])[seat]

    def of_each(self, seats: Iterable[int]) -> dict[int, frozenset[Control]]:
        own, keys = self._own(), self.window.keys.controls
        return {
            seat: (own if Control.PAD in own.get(seat, _NONE) else keys).get(seat, _NONE) for seat in seats
        }

    @property
    def pads(self) -> frozenset[int]:
        """The seats whose pad is a real button, and not a key of the keyboard."""
        return frozenset(
            [seat for seat, own in self._own().items() if seat != NO_SEAT and Control.PAD in own]
        )

    def key(self, contact: Contact) -> str:
        """The name of the key for a contact; none if it has a button of its own."""
        seat = contact[0]
        if (Control.CENTRE if seat == NO_SEAT else Control.PAD) in self._own().get(seat, _NONE):
            return ""
        key = key_of(contact)
        return self._key_names.get(key, key) if self._display.canvas else key

    @cached_property
    def _key_names(self) -> dict[str, str]:
        return console_key_names() if self._display.bare else desktop_key_names()

    def _usb_kinds(self) -> list[UsbKind | None]:
        return [device.kind for _, device in self._usb_pads.listing()] if self._usb_pads else []

    def _keep(self, keep: Callable[[tuple[UsbDevice, ...]], object], devices: tuple[UsbDevice, ...]) -> None:
        try:
            keep(devices)
        except Problem as problem:
            self._problem = self._problem or problem

    def _own(self) -> dict[int, frozenset[Control]]:
        """Each seat's controls, but for the keyboards'. A source replaces its own when a lead is moved."""
        offered = [source.controls for source in self.panel.sources if source not in self._keyboards]
        if offered != self._offered:
            contacts = ((seat, each) for offer in offered for seat in offer for each in offer[seat])
            self._offered, self._by_seat = offered, by_seat(contacts)
        return self._by_seat
