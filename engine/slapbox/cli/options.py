"""Options that several commands share: above all, the flags that override the settings file."""

from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from slappad.problem import Problem

if TYPE_CHECKING:
    from slapbox.store.settings import Settings

F = TypeVar("F", bound=Callable[..., Any])

# Values stay text here, so that a flag is checked by the same code as the file.
_VALUES = {
    "edition": ("NAME|FILE", "classic, holiday, or an edition of your own."),
    "game": ("NAME", "quick, party, teams, together, ladder or book."),
    "seats": ("N", "Bots fill the table up to this many seats."),
    "bots": ("LEVEL", "easy, normal or hard."),
    "mode": ("WHO", "Who flips and calls: box or players."),
    "tempo": ("NAME|MS", "slow, steady, quick, wild, or milliseconds a card."),
    "deals": ("N", "Deals in a game of book. At 0, --minutes decides."),
    "minutes": ("N", "In book, a new deal starts until this many minutes have been played."),
    "limit-minutes": ("N", "In book, the fewest cards then wins the deal. 0 is no limit."),
    "volume": ("N", "0 to 100."),
    "language": ("CODE", "The screens' language: en, es, fr or de."),
    "screen": ("HOW", "auto, full or window."),
    "view": ("HOW", "tv, or table for a screen that lies flat between the players."),
    "window": ("WxH", "A window's size."),
    "layout": ("NAME|FILE", "starter, lit, pods, family, party, or a layout file."),
    "backend": ("NAME", "auto, gpiod, gpiozero, rpi-gpio or keyboard."),
}
_SWITCHES = {
    "voice": "Say the words aloud.",
    "reduced-motion": "Nothing flies, bounces or shakes.",
    "record": "Keep a record of each game.",
}


_FILE = click.Path(path_type=Path, readable=False)

settings_file_option = click.option(
    "--settings",
    "settings_file",
    type=_FILE,
    metavar="FILE",
    help="Read this settings file in place of your own.",
)
records_option = click.option(
    "--records",
    type=click.Path(path_type=Path, exists=True, dir_okay=False),
    help="Read this database in place of your own.",
)


_OF_THE_GAME = ("edition", "game", "mode", "seats", "bots", "tempo", "deals", "minutes", "limit-minutes")


def settings_options(command: F) -> F:
    """Add the flags, which arrive as `**options` for `settings_from`. `settings_file` may be None."""
    return _with_options(command, {*_VALUES, *_SWITCHES})


def game_options(command: F) -> F:
    """Like `settings_options`, without the flags for the box's screen, sound and pins."""
    return _with_options(command, _OF_THE_GAME)


def _with_options(command: F, names: Collection[str]) -> F:
    options = [
        settings_file_option,
        *(
            click.option(f"--{name}", metavar=form, help=text)
            for name, (form, text) in _VALUES.items()
            if name in names
        ),
        *(
            click.option(f"--{name}/--no-{name}", default=None, help=text)
            for name, text in _SWITCHES.items()
            if name in names
        ),
        click.option("--rule", "rules", multiple=True, metavar="KEY=VALUE", help="A house rule. Repeatable."),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def settings_from(options: Mapping[str, Any]) -> "Settings":
    from slapbox.store.settings import load_settings

    return load_settings(flags_from(options), options.get("settings_file"))


def flags_from(options: Mapping[str, Any]) -> dict[str, object]:
    """The settings among a command's options, by their keys in the file."""
    from slappad.tomlfile import fold, shown

    rules = {}
    for rule in options.get("rules", ()):
        name, equals, value = rule.partition("=")
        if not equals:
            raise Problem(f"--rule {shown(rule)} has no value", "Write it as in `--rule two_seats=true`.")
        rules[fold(name)] = value.strip()
    return {fold(name): options.get(fold(name)) for name in (*_VALUES, *_SWITCHES)} | {
        "rules": rules or None,
        "always_fill": True if options.get("seats") else None,
    }
