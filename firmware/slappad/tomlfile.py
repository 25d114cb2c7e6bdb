"""Reads a TOML file as people really save it, and checks it against a msgspec schema."""

import codecs
import math
import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from slappad.problem import Problem

T = TypeVar("T")

FORMAT = 1
"""The first format of every kind of file."""
_TYPE_NAMES = {
    "int": "a whole number",
    "float": "a number",
    "str": "text in quotes",
    "bool": "true or false",
    "array": "a [list]",
    "object": "a table",
    "null": "",
}
_type_info: Callable[[Any], inspect.Type] = cache(inspect.type_info)
_SHOWN_CHARS = 40
# tomllib's memory grows with the square of a dotted key's length: 16 KiB of `a.a.a` takes 250 MB.
_DEEP_KEY = re.compile(
    r"""(?:^|[\[{,])(?:[ \t]*+(?:[A-Za-z0-9_-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.){50}""",
    re.MULTILINE,
)


def read(
    path: Path, schema: type[T], *, max_bytes: int, needs_format: bool = True, newest: int = FORMAT
) -> T:
    """The file as a `schema`, or a `Problem` that names the file, the key and the remedy.

    Keys and fixed choices may be in any letter case. The `format` key may be 1 to `newest`. It is checked
    here and is no part of the schema.
    """
    return read_with_format(path, schema, max_bytes=max_bytes, needs_format=needs_format, newest=newest)[1]


def read_with_format(
    path: Path, schema: type[T], *, max_bytes: int, needs_format: bool = True, newest: int = FORMAT
) -> tuple[int, T]:
    """The file's format number, and what `read` gives."""
    version, table = parse_with_format(path, max_bytes=max_bytes, needs_format=needs_format, newest=newest)
    return version, convert(table, schema, str(path))


def parse(path: Path, *, max_bytes: int, needs_format: bool = True, newest: int = FORMAT) -> dict[str, Any]:
    """The file's tables, less the `format` key, with nothing else checked."""
    return parse_with_format(path, max_bytes=max_bytes, needs_format=needs_format, newest=newest)[1]


def parse_with_format(
    path: Path, *, max_bytes: int, needs_format: bool = True, newest: int = FORMAT
) -> tuple[int, dict[str, Any]]:
    """The file's format number, and what `parse` gives."""
    return parse_text(read_text(path, max_bytes), str(path), needs_format=needs_format, newest=newest)


def parse_text(
    text: str, source: str, *, needs_format: bool = True, newest: int = FORMAT
) -> tuple[int, dict[str, Any]]:
    """The format number and the other tables of TOML text. Text that need not give its format is format 1."""
    if _DEEP_KEY.search(text):
        raise Problem(f"{source}: a key is nested too deeply", "Take the dots out of it.")
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        fault = "nested too deeply" if isinstance(error, RecursionError) else str(error)[:200]
        raise Problem(f"{source}: not valid TOML: {fault}", _syntax_remedy(text, fault)) from None
    versions = {_version(table.pop(key), source, newest) for key in list(table) if fold(key) == "format"}
    if not versions and needs_format:
        raise Problem(f"{source}: format is missing", f"Put `format = {newest}` on the first line.")
    if len(versions) > 1:
        raise Problem(f"{source}: format is given twice", "Remove one.")
    return min(versions, default=FORMAT), table


def convert(table: Any, schema: type[T], source: str) -> T:
    """Parsed values as a `schema`. `source` names where they came from, for errors."""
    tidy = _tidy(table, _type_info(schema), source, "")
    try:
        return msgspec.convert(tidy, schema, strict=False)
    except msgspec.ValidationError as error:
        fault, _, place = str(error).partition(" - at `$")
        # msgspec counts from 0, and people from 1.
        key = re.sub(r"\[(\d+)\]", lambda found: f"[{int(found[1]) + 1}]", place.strip(".`"))
        raise Problem(f"{source}: {key or 'the file'}: {_in_words(fault)}", "Correct that value.") from None


@lru_cache(maxsize=512)
def fold(name: str) -> str:
    """A key or a name as it is compared: `Silent Night` and `silent-night` are `silent_night`."""
    return re.sub(r"[\s-]+", "_", name.strip().lower())


def shown(value: object) -> str:
    """A user's value, quoted and cut short for an error."""
    try:
        text = repr(value)
    except ValueError:  # Python will not print a number of thousands of digits.
        return "a huge number"
    return text if len(text) <= _SHOWN_CHARS else text[: _SHOWN_CHARS - 3] + "..."


def suggest(name: str, choices: Iterable[str]) -> str:
    """The remedy for an unknown name: the nearest choice, or else all of them."""
    import difflib

    known = list(filter(None, choices))
    nearest = difflib.get_close_matches(name[:100], known, n=1)
    return f"Did you mean {nearest[0]!r}?" if nearest else f"Use one of: {', '.join(known)}."


def read_text(path: Path, max_bytes: int) -> str:
    """The file's text with plain line ends, from UTF-8 or UTF-16."""
    try:
        with path.open("rb") as file:
            raw = file.read(max_bytes + 1)
    except (OSError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise Problem(f"{path}: cannot be read: {reason}", "Check the path and its permissions.") from None
    if len(raw) > max_bytes:
        raise Problem(f"{path}: larger than the limit of {max_bytes // 1024} KiB", "Make it shorter.")
    wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = raw.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise Problem(f"{path}: line {line} is not UTF-8 text", "Save the file as UTF-8.") from None
    return re.sub(r"\r+\n?", "\n", text)


def _version(written: object, source: str, newest: int) -> int:
    for version in range(FORMAT, newest + 1):
        if written is not True and written in (version, str(version)):
            return version
    known = f"format {FORMAT}" if newest == FORMAT else f"formats {FORMAT} to {newest}"
    raise Problem(
        f"{source}: format is {shown(written)}, and this version reads {known}",
        f"Upgrade Slapbox if a newer one wrote the file, or else write `format = {newest}`.",
    )


def _syntax_remedy(text: str, fault: str) -> str:
    """A no-break space or a curly quote, pasted from a web page, looks just like the right character."""
    if found := re.search(r"at line (\d+), column (\d+)\)$", fault):
        char = "".join(text.split("\n")[int(found[1]) - 1 : int(found[1])])[int(found[2]) - 1 :][:1]
        if not char.isascii():
            name = unicodedata.name(char, f"U+{ord(char):04X}").lower()
            return f'The character there is the {name}: retype it. Text goes in plain "quotes".'
    return 'Correct that place; text goes in plain "quotes".'


def _tidy(value: Any, kind: inspect.Type, source: str, key: str) -> Any:
    """Fold keys and choices to their one spelling, and refuse the unknown ones by name."""
    if isinstance(value, float) and not math.isfinite(value):
        raise Problem(f"{source}: {key} is {value}", "Write an ordinary number.")
    match kind:
        case inspect.Metadata():
            return _tidy(value, kind.type, source, key)
        case inspect.FloatType() if isinstance(value, str):
            with suppress(ValueError):  # A number may come in quotes, and "inf" is not one.
                _tidy(float(value), kind, source, key)
        case inspect.UnionType():
            for each in kind.types:
                value = _tidy(value, each, source, key)
        case inspect.StructType() if isinstance(value, dict):
            return _tidy_table(value, kind, source, key)
        case inspect.DictType() if isinstance(value, dict):
            return {
                _tidy(name, kind.key_type, source, key): _tidy(item, kind.value_type, source, f"{key}.{name}")
                for name, item in _folded(value, source, key).items()
            }
        case inspect.ListType() | inspect.VarTupleType() if isinstance(value, list):
            return [_tidy(item, kind.item_type, source, f"{key}[{n}]") for n, item in enumerate(value, 1)]
        case inspect.EnumType() if isinstance(value, str):
            return _choice(value, [str(member.value) for member in kind.cls], source, key)
        case inspect.LiteralType() if isinstance(value, str):
            return _choice(value, [str(each) for each in kind.values], source, key)
    return value


def _tidy_table(table: dict[str, Any], kind: inspect.StructType, source: str, key: str) -> dict[str, Any]:
    fields = {field.encode_name: field for field in kind.fields}
    prefix = f"{key}." if key else ""
    tidy = {}
    for name, item in _folded(table, source, key).items():
        if name not in fields:
            raise Problem(f"{source}: unknown key {shown(prefix + name)}", suggest(name, fields))
        tidy[name] = _tidy(item, fields[name].type, source, prefix + name)
    for name, field in fields.items():
        if field.required and name not in tidy:
            raise Problem(f"{source}: {prefix}{name} is missing", f"Add `{name} = ...` there.")
    return tidy


def _folded(table: dict[str, Any], source: str, key: str) -> dict[str, Any]:
    folded: dict[str, Any] = {}
    for name, item in table.items():
        if fold(name) in folded:
            raise Problem(f"{source}: {shown(name)} is given twice in {key or 'the file'}", "Remove one.")
        folded[fold(name)] = item
    return folded


def _choice(value: str, choices: list[str], source: str, key: str) -> str:
    by_fold = {fold(choice): choice for choice in choices}
    if fold(value) not in by_fold:
        raise Problem(f"{source}: {key} cannot be {shown(value)}", suggest(fold(value), choices))
    return by_fold[fold(value)]


def _in_words(fault: str) -> str:
    def name(found: re.Match[str]) -> str:
        return " or ".join(filter(None, (_TYPE_NAMES.get(each, each) for each in found[1].split(" | "))))

    words = re.sub(r"`([^`]*)`", name, fault)
    return words[:1].lower() + words[1:200]
