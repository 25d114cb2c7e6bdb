"""The menu items that change the settings."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace

from slapbox.devices.screen.looks import Picture
from slapbox.game import pace
from slapbox.game.players import Level, Mode
from slapbox.game.rules import MOST_SEATS
from slapbox.store.editions import Edition, edition_names, load_edition
from slapbox.store.settings import tempo_ms
from slapbox.store.setups import table_rules
from slapbox.ui import speech
from slapbox.ui.language import LANGUAGES, _, ngettext
from slapbox.ui.scenes.menu import Exit, Item, back, cycle, drawn, menu, painted, switch, until_centre
from slapbox.ui.scenes.phone import phone_items
from slapbox.ui.scenes.tap_along import calibrate_tv
from slapbox.ui.sound_outputs import sound_outputs
from slapbox.ui.stage import Scene, Stage
from slapbox.ui.views.explanation import milliseconds
from slapbox.ui.views.menu import Pictured
from slapbox.ui.views.prompts import trouble
from slappad.clock import MS
from slappad.problem import Problem


def edition_item(stage: Stage) -> Item:
    def choose(name: str) -> Scene[Exit | None]:
        try:
            load_edition(name, wait=False)
            stage.choose(edition=name)
        except Problem as problem:
            sprites = trouble(_("That edition cannot be played"), problem.cause, problem.remedy)
            yield from until_centre(stage, sprites, _("Back"))
            return None
        return Exit.PLAY

    def item(name: str) -> Item:
        try:
            edition = load_edition(name, wait=False)
        except Problem:
            return Item(name, lambda: choose(name))
        note = LANGUAGES.get(edition.language, edition.language)
        return Item(edition.title, lambda: choose(name), note=note, picture=_first_card(edition))

    def editions() -> Scene[None]:
        items = [back(), *map(item, edition_names())]
        yield from menu(stage, lambda: _("Edition"), lambda: items)

    return Item(_("Edition"), editions, stage.edition.title, picture=_first_card(stage.edition))


def _first_card(edition: Edition) -> Pictured:
    return partial(Picture, str(edition.words[0].picture_path))


def _setting(
    stage: Stage, key: str, label: str, choices: Mapping[Any, str], picture: Pictured, note: str = ""
) -> Item:
    now = getattr(stage.settings, key)
    return cycle(label, now, choices, lambda value: stage.choose(**{key: value}), note, picture=picture)


def _switch(stage: Stage, key: str, label: str, note: str = "") -> Item:
    return switch(label, getattr(stage.settings, key), lambda on: stage.choose(**{key: on}), note)


def pictured_phone_items(stage: Stage) -> list[Item]:
    return [replace(each, picture=drawn("phone")) for each in phone_items(stage)]


def tempo_item(stage: Stage) -> Item:
    now_ms = tempo_ms(stage.settings, table_rules(stage.settings, stage.edition))
    now = next((name for name, each_ms in pace.TEMPOS_MS.items() if each_ms == now_ms), "")
    names = {"slow": _("Slow"), "steady": _("Steady"), "quick": _("Quick"), "wild": _("Wild")}
    other = milliseconds(now_ms * MS)
    return cycle(_("Tempo"), now, names, lambda name: stage.choose(tempo=name), "", other, drawn("bolt"))


def volume_items(stage: Stage) -> list[Item]:
    """They step down, so that the way to quieter is not through the loudest."""
    steps = {volume: str(volume) if volume else _("Off") for volume in range(100, -1, -20)}
    return [
        _setting(stage, "volume", _("Volume"), steps, drawn("sound")),
        _setting(stage, "music_volume", _("Music"), steps, drawn("music")),
    ]


def game_item(stage: Stage) -> Item:
    def items() -> list[Item]:
        settings = stage.settings
        fewest = table_rules(settings, stage.edition).fewest_seats
        timed = _("{minutes} minutes or more").format(minutes=f"{settings.minutes:g}")
        return [
            back(),
            tempo_item(stage),
            _switch(stage, "rising_tempo", _("Rising tempo"), _("The cards come faster as a deal goes on")),
            _setting(
                stage,
                "mode",
                _("Who flips"),
                {Mode.BOX: _("The box"), Mode.PLAYERS: _("The players")},
                painted("hand"),
                _("Whoever flips says the word"),
            ),
            _setting(
                stage,
                "bots",
                _("Bots"),
                {Level.EASY: _("Easy"), Level.NORMAL: _("Normal"), Level.HARD: _("Hard")},
                painted("robot"),
            ),
            _setting(
                stage,
                "seats",
                _("Seats"),
                {n: str(n) for n in range(fewest, MOST_SEATS + 1)},
                painted("pad"),
                _("Bots fill the table up to this many"),
            ),
            _switch(stage, "always_fill", _("Always add bots"), _("Even when there are enough people")),
            _setting(
                stage,
                "deals",
                _("Length"),
                {0: timed, **{n: ngettext("{n} deal", "{n} deals", n).format(n=n) for n in (1, 3, 5)}},
                painted("clock"),
                _("Of a game by the book"),
            ),
        ]

    note = _("Tempo, who flips, bots and length")
    return Item(_("Game"), lambda: menu(stage, lambda: _("Game"), items), note=note, picture=painted("robot"))


def sound_and_screen_item(stage: Stage) -> Item:
    def items() -> list[Item]:
        settings = stage.settings
        lags = f"{settings.display_lag_ms:.0f} / {milliseconds(round(settings.sound_lag_ms * MS))}"
        views = {"tv": _("Upright TV"), "table": _("Flat on the table")}
        return [
            back(),
            *volume_items(stage),
            _setting(stage, "sound_device", _("Sound comes from"), outputs, drawn("sound")),
            _switch(stage, "voice", _("Voice")),
            _switch(stage, "microphone", _("Microphone"), _("Listens for wrong words when the players flip")),
            _setting(stage, "language", _("Language"), {"": _("As the edition"), **LANGUAGES}, drawn("flag")),
            _setting(stage, "view", _("Screen"), views, drawn("screen")),
            _switch(stage, "reduced_motion", _("Reduced motion")),
            Item(
                _("TV delay"),
                lambda: calibrate_tv(stage),
                lags,
                _("Tap along to measure how late the picture and the sound are"),
                painted("clock"),
                (speech.spoken(_("TV delay")),),
            ),
        ]

    outputs: dict[str, str] = {}

    def opens() -> Scene[Exit]:
        outputs.update(sound_outputs(stage.speaker))
        return menu(stage, lambda: _("Sound and screen"), items)

    return Item(_("Sound and screen"), opens, picture=drawn("sound"))
