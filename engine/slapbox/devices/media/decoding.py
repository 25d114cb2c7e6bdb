"""Has a file decoded by a child process, once, and keeps what comes back."""

import contextlib
import os
import stat
import sys
import threading
from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec import Struct

from slapbox.devices.media import cache, limits
from slapbox.devices.media.orders import Answer, Crop, Kind, Order
from slappad.atomic import write_atomically
from slappad.problem import Problem

_MAX_BYTES = {Kind.PICTURE: limits.MAX_PICTURE_BYTES, Kind.SOUND: limits.MAX_SOUND_BYTES}
_SIGALRM = 14
# The cap on memory allows for one decoder at a time.
_one_at_a_time = threading.Lock()
# Why each picture was last refused, so that a menu need not wait to be told again.
_refused: dict[str, Problem] = {}


class Silence(Problem):
    """A recording with nothing to hear in it."""


class Imported(Struct, frozen=True):
    """A picture or a word's sound as the game needs it, with none of the original's metadata."""

    content: bytes
    suffix: str

    @property
    def file_name(self) -> str:
        return cache.digest(self.content) + self.suffix

    def save(self, folder: Path) -> Path:
        try:
            write_atomically(folder / self.file_name, self.content)
        except OSError as error:
            remedy = "Free some space, or make the folder writable."
            raise Problem(f"{folder} cannot be written: {error.strerror}", remedy) from None
        return folder / self.file_name


def decoded_picture(file: Path, *, name: str = "") -> Path:
    """The picture in the cache: a square JPEG for a photo, or else a PNG. Errors call the file `name`."""
    with _called(name or str(file)):
        return _decoded(Kind.PICTURE, file)


def decoded_sound(file: Path, *, name: str = "") -> Path:
    """The word in a recording, levelled, as a WAV file in the cache."""
    with _called(name or str(file)):
        return _decoded(Kind.SOUND, file)


def picture_if_ready(file: Path, *, name: str = "") -> Path | None:
    """What `decoded_picture` gave or raised before, or None if it has yet to be asked."""
    with _called(name or str(file)):
        key = _key(Kind.PICTURE, file)
        found = cache.find(key, Kind.PICTURE)
        if not found and key in _refused:
            raise _refused[key].with_traceback(None)
        return found


def import_picture(file: Path, crop: Crop | None = None, *, name: str = "") -> Imported:
    with _called(name or str(file)):
        if crop is None:
            return _imported(_decoded(Kind.PICTURE, file))
        left, top, right, bottom = crop
        if not (0 <= left < right <= 1 and 0 <= top < bottom <= 1):
            raise Problem(f"cannot be cropped to {crop}", "Give left, top, right and bottom, from 0 to 1.")
        _check_size(Kind.PICTURE, file)
        answer = _ask_child(Order(Kind.PICTURE, os.fsencode(file), crop))
        return _imported(cache.keep(cache.digest(answer.content), answer.suffix, answer.content))


def import_sound(file: Path, *, name: str = "") -> Imported:
    with _called(name or str(file)):
        return _imported(_decoded(Kind.SOUND, file))


def check_file(kind: Kind, file: Path, *, name: str = "") -> None:
    """Refuse a file that is missing or too large, without decoding it."""
    with _called(name or str(file)):
        _check_size(kind, file)


def sound_fingerprint(file: Path) -> str:
    with _called(str(file)):
        return _key(Kind.SOUND, file)


@contextlib.contextmanager
def _called(name: str) -> Iterator[None]:
    """Put the file's name before the cause of any refusal."""
    try:
        yield
    except Problem as problem:
        raise type(problem)(f"{name} {problem.cause}", problem.remedy) from None
    except OSError as error:
        remedy = "Check the path and its permissions."
        raise Problem(f"{name} cannot be read: {error.strerror}", remedy) from None
    except UnicodeEncodeError:
        remedy = "Use a UTF-8 locale, or give the file a name in plain letters."
        raise Problem(f"{name} has a name that this locale cannot spell", remedy) from None


def _check_size(kind: Kind, file: Path) -> None:
    status = file.stat()
    if not stat.S_ISREG(status.st_mode):
        raise Problem("is not a file", f"Name a {kind}'s file.")
    size_mib, most_mib = status.st_size / limits.MIB, _MAX_BYTES[kind] // limits.MIB
    if size_mib > most_mib:
        raise Problem(
            f"is {size_mib:.1f} MiB, over the limit of {most_mib} MiB",
            "Save a smaller copy.",
        )


def _key(kind: Kind, file: Path) -> str:
    _check_size(kind, file)
    return cache.fingerprint(file)


def _decoded(kind: Kind, file: Path) -> Path:
    key = _key(kind, file)
    if found := cache.find(key, kind):
        return found
    try:
        answer = _ask_child(Order(kind, os.fsencode(file)))
        return cache.keep(key, answer.suffix, answer.content)
    except Problem as problem:
        if kind is Kind.PICTURE:
            _refused[key] = Problem(problem.cause, problem.remedy)
        raise


def _imported(decoded: Path) -> Imported:
    """A copy of a decoded file. The cache is told that the copy needs no decoding of its own."""
    imported = Imported(decoded.read_bytes(), decoded.suffix)
    cache.keep(cache.digest(imported.content), imported.suffix, imported.content)
    return imported


def _ask_child(order: Order) -> Answer:
    import subprocess

    with _one_at_a_time:
        run = subprocess.run(
            # -P: a stray file in the working folder is never imported.
            [sys.executable, "-P", "-m", "slapbox.devices.media.worker"],
            input=msgspec.msgpack.encode(order),
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            check=False,
        )
    if run.returncode == -_SIGALRM:
        raise Problem("takes too long to decode", "Save a smaller or simpler copy.")
    if run.returncode:
        raise Problem(
            f"is damaged, or needs over {limits.MAX_MEMORY_BYTES // limits.MIB} MiB of memory to decode",
            "Save a smaller or simpler copy.",
        )
    answer = msgspec.msgpack.decode(run.stdout, type=Answer)
    if answer.problem:
        raise Problem(*answer.problem)
    if not answer.content:
        raise Silence("is silent, or nearly", "Record it again, louder.")
    return answer
