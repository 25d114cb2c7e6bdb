"""Reads and checks the settings file and the flags, and merges them."""

import os
import re
import unicodedata
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from slapbox.devices.folders import config_folder
from slapbox.game.pace import FASTEST_MS, SLOWEST_MS, TEMPOS_MS
from slapbox.game.rules import Rules
from slapbox.store.house_rules import CLASSIC_ENDING, apply_house_rules
from slapbox.store.settings.values import LONGEST_NAME, Settings
from slappad import tomlfile
from slappad.problem import Problem

MAX_BYTES = 64 * 1024
SMALLEST_WINDOW = (320, 180)
LARGEST_WINDOW = (7680, 4320)


class Layers(Struct, frozen=True):
    """The checked values that the file and the flags gave."""

    file: dict[str, Any]
    flags: dict[str, Any]

    @property
    def settings(self) -> Settings:
        rules = self.file.get("rules", {}) | self.flags.get("rules", {})
        return Settings(**self.file | self.flags | {"rules": rules})


def settings_path() -> Path:
    return config_folder() / "settings.toml"


def load_settings(flags: Mapping[str, object] = {}, path: Path | None = None) -> Settings:
    """Merge the file and the flags that are not None. The default file may be missing; `path` may not."""
    return load_layers(flags, path).settings


def load_layers(flags: Mapping[str, object], path: Path | None) -> Layers:
    given: dict[str, Any] = {}
    for key, value in flags.items():
        if value is None:
            continue
        flag = "--rule" if key == "rules" else f"--{key.replace('_', '-')}"
        try:
            given |= check_values({key: value}, flag)
        except Problem as problem:
            cause = re.sub(rf"^{flag}: {key}(?=[: ])", flag, problem.cause)
            # Every flag arrives as text, so an error should not show its value in quotes.
            typed = f", got {tomlfile.shown(value)}" if isinstance(value, str) else ""
            raise Problem(cause.replace(", got text in quotes", typed), problem.remedy) from None
    missing = path is None and not os.path.lexists(settings_path())
    return Layers({} if missing else read_values(path or settings_path()), given)


def read_values(path: Path) -> dict[str, Any]:
    table = tomlfile.parse(path, max_bytes=MAX_BYTES, needs_format=False)
    for key in table:
        if tomlfile.fold(key) in (*Rules.__struct_fields__, CLASSIC_ENDING):
            raise Problem(f"{path}: {tomlfile.shown(key)} is a house rule", "Move it below a `[rules]` line.")
    return anchor_paths(check_values(table, str(path)), path.absolute().parent)


def check_values(table: Mapping[str, object], source: str) -> dict[str, Any]:
    """Check the values, and return just those keys, each with its value in canonical form."""
    plain = {
        key: os.fspath(value) if isinstance(value, Path) else list(value) if type(value) is tuple else value
        for key, value in table.items()
    }
    for key, value in plain.items():
        if _unreadable(value):
            raise Problem(f"{source}: {key} holds a null character or bytes that are not UTF-8", "Retype it.")
    settings = tomlfile.convert(plain, Settings, source)
    values = {key: getattr(settings, key) for key in map(tomlfile.fold, table)}
    for key, value in values.items():
        if key in _CHECKS:
            values[key] = _CHECKS[key](value, source)
    return values


def anchor_paths(values: dict[str, Any], folder: Path) -> dict[str, Any]:
    """Resolve the values that are relative paths against `folder`. Names are left alone."""
    return values | {
        key: str(folder / os.path.expanduser(value))  # noqa: PTH111 - Path's own raises for an unknown user.
        for key in ("edition", "layout", "piper_model")
        if "/" in (value := values.get(key, "")) or value.lower().endswith((".toml", ".onnx"))
    }


def _unreadable(value: object) -> bool:
    """Whether text holds a NUL, or the lone surrogates that stand for bytes that are not UTF-8."""
    texts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else [value]
    return any(isinstance(text, str) and re.search("[\0\ud800-\udfff]", text) for text in texts)


def _tempo(written: str | int, source: str) -> str | int:
    tempo = written
    if isinstance(tempo, str):
        digits = re.fullmatch(r"\s*([0-9]{1,9})\s*(ms)?\s*", tempo.lower())
        tempo = int(digits[1]) if digits else tomlfile.fold(tempo)
    if tempo in ("", *TEMPOS_MS) or (isinstance(tempo, int) and FASTEST_MS <= tempo <= SLOWEST_MS):
        return tempo
    remedy = f"Use {', '.join(TEMPOS_MS)}, or {FASTEST_MS} to {SLOWEST_MS} milliseconds."
    raise Problem(f"{source}: tempo cannot be {tomlfile.shown(written)}", remedy)


def _window(window: str, source: str) -> str:
    found = re.fullmatch(r"\s*([0-9]{1,5})\s*[x×]\s*([0-9]{1,5})\s*", window.lower())
    if found and all(SMALLEST_WINDOW[n] <= int(found[n + 1]) <= LARGEST_WINDOW[n] for n in (0, 1)):
        return f"{int(found[1])}x{int(found[2])}"
    remedy = 'Give a size such as "1280x720", from {}x{} to {}x{}.'.format(*SMALLEST_WINDOW, *LARGEST_WINDOW)
    raise Problem(f"{source}: window cannot be {tomlfile.shown(window)}", remedy)


def _players(written: tuple[str, ...], source: str) -> tuple[str, ...]:
    # Records go by the name, so the two ways of typing an accent must be one player.
    names = tuple(unicodedata.normalize("NFC", " ".join(name.split())) for name in written)
    for index, name in enumerate(names):
        place = f"{source}: players[{index + 1}]: {tomlfile.shown(name)}"
        if not 1 <= len(name) <= LONGEST_NAME or any(unicodedata.category(char) == "Cc" for char in name):
            raise Problem(f"{place} cannot be a name", f"Use 1 to {LONGEST_NAME} printable characters.")
        if name.casefold() in (earlier.casefold() for earlier in names[:index]):
            raise Problem(f"{place} is given twice", "Give each player a name of their own.")
    return names


def _rules(house_rules: dict[str, Any], source: str) -> dict[str, Any]:
    for name in house_rules:
        if name in Settings.__struct_fields__ and not source.startswith("--"):
            raise Problem(f"{source}: {name} is no house rule", "Move it above the `[rules]` line.")
    checked = msgspec.to_builtins(apply_house_rules(Rules(), house_rules, source))
    return {
        name: tomlfile.convert(value, bool, source) if name == CLASSIC_ENDING else checked[name]
        for name, value in house_rules.items()
    }


_CHECKS: dict[str, Callable[[Any, str], object]] = {
    "tempo": _tempo,
    "window": _window,
    "players": _players,
    "rules": _rules,
}
