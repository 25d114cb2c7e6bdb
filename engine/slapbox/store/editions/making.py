"""Makes, updates and deletes an edition with its own copies of its pictures and recordings."""

import contextlib
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import tomlkit
from msgspec import Struct
from msgspec.structs import replace as replaced

from slapbox.devices.media import Imported, import_picture, import_sound
from slapbox.devices.sound.phrase import base_language
from slapbox.store.editions import files
from slapbox.store.editions.actions import SHAPE_KEYS
from slapbox.store.editions.attached import find_attached
from slapbox.store.editions.edition import Action, Edition
from slapbox.store.editions.faults import FaultList, read_keys
from slapbox.store.editions.loading import built_in_picture, check_without_files, read_edition, read_written
from slapbox.store.editions.schema import WrittenCard, WrittenEdition
from slappad.atomic import write_atomically
from slappad.problem import Problem
from slappad.tomlfile import FORMAT, fold

W = TypeVar("W", bound=WrittenCard)
Locate = Callable[[str, str], tuple[Path, str]]
"""From a file's name as written, and its key, gives the file and what errors are to call it."""

_IMPORTED_NAME = re.compile(r"[0-9a-f]{24}\.(jpg|png|wav)")
_CLASSIC_WORD_CARDS = 55
_HEADING = "# A Slapbox edition. After changing it, run `slapbox edition check` on it.\n"


class NewCard(Struct, frozen=True):
    text: str
    picture: str
    """`builtin:NAME`, or a file's path."""
    sound: str | None = None
    colour: str | None = None
    id: str | None = None
    prompt: str | None = None
    """For a special, as is `action`."""
    action: Action | None = None


def save_edition(
    name: str,
    words: Sequence[NewCard],
    *,
    specials: Sequence[NewCard] | None = None,
    title: str | None = None,
    language: str | None = None,
    theme: str | None = None,
    word_copies: int | None = None,
    special_copies: int | None = None,
    rules: Mapping[str, Any] | None = None,
    replace: bool = False,
) -> Edition:
    """Write an edition, whole or not at all. `name` may be a path that ends in .toml.

    With `replace`, one of the user's own is updated, and keeps whatever is not given. A new one takes the
    built-in specials of its language.
    """
    old_path = files.own_edition(name) if replace and files.is_own(name) else None
    path = old_path or files.unused_path(name, in_own_folder=True)
    if old_path:
        table = _without_none(read_written(old_path))
        for card in table["specials"]:
            card |= {key: _from(path.parent, card[key]) for key in ("picture", "sound") if key in card}
    else:
        table = {
            "title": files.title_from(path),
            "word_copies": min(max(round(_CLASSIC_WORD_CARDS / max(len(words), 1)), 4), 20),
            "specials": _built_in_specials(language or "en", theme, words),
        }
    given = {
        "title": title,
        "language": language,
        "theme": theme,
        "word_copies": word_copies,
        "special_copies": special_copies,
        "rules": None if rules is None else dict(rules),
        "words": list(map(_card_keys, words)),
        "specials": None if specials is None else list(map(_card_keys, specials)),
    }
    written = checked(table | _without_none(given), path.stem)
    return write_edition(path, *with_imports(written, lambda file, _: (Path(file), file)))


def delete_edition(name: str) -> None:
    """Delete one of the user's editions, and the copies that were made for it. Other files stay."""
    path = files.own_edition(name)
    try:
        path.unlink()
    except OSError as error:
        raise Problem(f"{path} cannot be deleted: {error.strerror}", "Check its permissions.") from None
    _remove_imports(files.imports_folder(path), keep=set())


def checked(table: dict[str, Any], source: str) -> WrittenEdition:
    """Refuse all that is wrong with the keys, before any time is spent on the files."""
    faults = FaultList()
    written = read_keys(table, source, faults)
    check_without_files(written, source, faults)
    return written


def with_imports(written: WrittenEdition, locate: Locate) -> tuple[WrittenEdition, dict[str, bytes]]:
    """The edition with each file replaced by a clean copy, and those copies by name."""
    faults, contents = FaultList(), {}

    def copy(importer: Callable[..., Imported], file_name: str, key: str) -> str:
        with faults.noting():
            file, called = locate(file_name, key)
            imported = importer(file, name=called)
            contents[imported.file_name] = imported.content
            return imported.file_name
        return file_name

    edition = _with_file_names(
        written,
        lambda name, key: copy(import_sound if key.endswith(".sound") else import_picture, name, key),
    )
    faults.refuse()
    return edition, contents


def write_edition(path: Path, written: WrittenEdition, contents: Mapping[str, bytes]) -> Edition:
    """The edition's own file goes last, so that it never names a file that is not there."""
    folder = files.imports_folder(path)
    prefix = "" if folder == path.parent else f"{folder.name}/"
    text = as_toml(_with_file_names(written, lambda name, _: prefix + name))
    before = _imports_in(folder)
    try:
        for name, content in contents.items():
            write_atomically(folder / name, content, follow_symlink=False)
        _keep_hand_written(path)
        write_atomically(path, text.encode())
    except BaseException as error:
        _remove_imports(folder, keep=before)
        if isinstance(error, OSError):
            raise files.unwritable(path, error) from None
        raise
    _remove_imports(folder, keep=set(contents))
    return read_edition(path)


def as_toml(written: WrittenEdition) -> str:
    table = {key: value for key, value in _without_none(written).items() if value}
    for special in table.get("specials", ()):
        action = tomlkit.inline_table()
        action.update(special["action"])
        special["action"] = action
    return _HEADING + tomlkit.dumps({"format": FORMAT} | table)


def _with_file_names(written: WrittenEdition, rename: Callable[[str, str], str]) -> WrittenEdition:
    def card(old: W, key: str) -> W:
        return replaced(
            old,
            picture=old.picture if built_in_picture(old.picture) else rename(old.picture, f"{key}.picture"),
            sound=rename(old.sound, f"{key}.sound") if old.sound else None,
        )

    return replaced(
        written,
        words=tuple(card(word, f"words[{n}]") for n, word in enumerate(written.words, 1)),
        specials=tuple(card(special, f"specials[{n}]") for n, special in enumerate(written.specials, 1)),
    )


def _card_keys(card: NewCard) -> dict[str, Any]:
    keys: dict[str, Any] = _without_none(card)
    if card.action:
        used = ("shape", "controls", *SHAPE_KEYS[card.action.shape])
        keys["action"] = {key: value for key, value in keys["action"].items() if key in used}
    return keys


def _built_in_specials(language: str, theme: str | None, words: Sequence[NewCard]) -> list[dict[str, Any]]:
    """Those of the nearest built-in edition, less any whose name a word has taken."""
    built_in = {path.stem: path for path in files.built_in_files()}
    source = built_in.get(f"classic-{base_language(language)}") or built_in.get(theme or "")
    taken = {fold(word.text) for word in words}
    return [
        _without_none(special)
        for special in read_written(source or built_in["classic"]).specials
        if not taken & {fold(special.text), special.id}
    ]


def _from(folder: Path, file_name: str) -> str:
    return file_name if built_in_picture(file_name) else str(find_attached(file_name, folder, str(folder)))


def _without_none(value: object) -> Any:
    """Plain lists and tables, as TOML has them."""
    if isinstance(value, dict):
        return {key: _without_none(item) for key, item in value.items() if item is not None}
    if isinstance(value, list | tuple):
        return list(map(_without_none, value))
    if isinstance(value, msgspec.Struct | NewCard):
        return _without_none(msgspec.to_builtins(value))
    return value


def _keep_hand_written(path: Path) -> None:
    """Rewriting a file loses its comments, so one that a person has edited is kept beside the new one."""
    if path.exists() and (old := path.read_bytes()) != as_toml(read_written(path)).encode():
        write_atomically(path.with_name(f"{path.name}.bak"), old)


def _imports_in(folder: Path) -> set[str]:
    try:
        return {file.name for file in folder.iterdir() if _IMPORTED_NAME.fullmatch(file.name)}
    except OSError:
        return set()


def _remove_imports(folder: Path, keep: set[str]) -> None:
    """The folder goes too, if that empties it."""
    with contextlib.suppress(OSError):
        for name in _imports_in(folder) - keep:
            (folder / name).unlink()
        folder.rmdir()
