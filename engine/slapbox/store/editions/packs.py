"""An edition in one file, to give to another family: a ZIP of its TOML file and clean copies of the rest."""

import io
import tempfile
import zipfile
import zlib
from collections.abc import Collection
from itertools import chain, count
from pathlib import Path

from msgspec.structs import replace

from slapbox.devices.media.limits import MIB
from slapbox.store.editions import files
from slapbox.store.editions.attached import find_attached
from slapbox.store.editions.edition import Edition
from slapbox.store.editions.loading import read_edition, read_written
from slapbox.store.editions.making import as_toml, checked, with_imports, write_edition
from slapbox.store.editions.schema import LONGEST_LINE, MAX_BYTES
from slappad import tomlfile
from slappad.problem import Problem
from slappad.tomlfile import shown

PACK_SUFFIX = ".slapbox"
MAX_PACK_BYTES = 64 * MIB
_MAX_PART_BYTES = 8 * MIB
_MOST_PARTS = 200
# What starts each entry of a ZIP's index. zipfile reads the whole index before anything can be counted.
_ENTRY_MARK = b"PK\x01\x02"
_ASK_AGAIN = f"Choose an edition's {PACK_SUFFIX} file, or ask for it to be sent again."


def pack_edition(name_or_path: str) -> bytes:
    path = files.find_edition(name_or_path)
    name = read_edition(path).name

    def locate(file_name: str, key: str) -> tuple[Path, str]:
        file = find_attached(file_name, path.resolve().parent, f"{path}: {key}")
        return file, f"{path}: {key}: {file}"

    written, contents = with_imports(read_written(path), locate)
    pack = io.BytesIO()
    with zipfile.ZipFile(pack, "w") as archive:
        for part, content in {f"{name}.toml": as_toml(written).encode(), **contents}.items():
            # A bare ZipInfo is dated 1980, so the pack does not say when it was made.
            archive.writestr(zipfile.ZipInfo(part), content)
    return pack.getvalue()


def add_pack(file: Path, name: str | None = None, *, titles: Collection[str] = ()) -> Edition:
    """Add a pack to the user's editions. No name in it is used as a path, and its files are decoded anew.

    A title that is among `titles` gets a number.
    """
    try:
        with _open(file) as archive, tempfile.TemporaryDirectory(prefix="slapbox-") as scratch:
            tables = [part for part in archive.namelist() if part.endswith(".toml")]
            if len(tables) != 1:
                raise Problem(f"{file} is not a Slapbox pack", _ASK_AGAIN)
            name = name or tables[0].removesuffix(".toml")
            files.refuse_unusable_name(name)
            if files.is_own(name):
                raise Problem(
                    f"you have an edition called {shown(name)} already", "Give this one another, with --name."
                )
            path = files.unused_path(name, in_own_folder=True)
            text = _read(archive, tables[0], MAX_BYTES, f"{file}").decode("utf-8-sig")
            written = checked(tomlfile.parse_text(text, str(file))[1], str(file))
            written = replace(written, title=_free_title(written.title, titles))

            def locate(part: str, key: str) -> tuple[Path, str]:
                unpacked = Path(scratch, key)
                unpacked.write_bytes(_read(archive, part, _MAX_PART_BYTES, f"{file}: {key}"))
                return unpacked, f"{file}: {key}"

            imported = with_imports(written, locate)
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, RuntimeError):
        raise Problem(f"{file} is damaged, or is not a Slapbox pack", _ASK_AGAIN) from None
    except OSError as error:
        remedy = "Check the path, its permissions and the free space."
        raise Problem(f"{file} cannot be unpacked: {error.strerror}", remedy) from None
    return write_edition(path, *imported)


def _free_title(title: str, taken: Collection[str]) -> str:
    numbered = (f"{title[: LONGEST_LINE - len(f' {number}')]} {number}" for number in count(2))
    return next(each for each in chain([title], numbered) if each not in taken)


def _open(file: Path) -> zipfile.ZipFile:
    if file.stat().st_size > MAX_PACK_BYTES or not file.is_file():
        raise Problem(f"{file} is not a file of up to {MAX_PACK_BYTES // MIB} MiB", _ASK_AGAIN)
    content = file.read_bytes()
    if content.count(_ENTRY_MARK) > _MOST_PARTS:
        raise Problem(f"{file} holds over {_MOST_PARTS} files", _ASK_AGAIN)
    return zipfile.ZipFile(io.BytesIO(content))


def _read(archive: zipfile.ZipFile, part: str, max_bytes: int, place: str) -> bytes:
    if part not in archive.namelist():
        raise Problem(f"{place}: {shown(part)} is not in the pack", _ASK_AGAIN)
    entry = archive.getinfo(part)
    # zipfile unpacks the other methods with no bound on memory.
    if entry.file_size > max_bytes or entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Problem(f"{place}: {shown(part)} is too large, or oddly compressed", _ASK_AGAIN)
    with archive.open(entry) as opened:
        return opened.read(max_bytes)
