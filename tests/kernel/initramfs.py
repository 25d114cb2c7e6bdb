"""Pack this interpreter, the project and its dependencies into a guest's whole file system.

Every file keeps its path, so the guest runs the same virtual environment as the host.
"""

import compileall
import os
import re
import stat
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator, Mapping
from importlib import metadata
from pathlib import Path
from typing import BinaryIO

from packaging.requirements import Requirement

ROOT = Path(__file__).absolute().parents[2]
PROJECT_FOLDERS = ("firmware", "engine", "wiring", "tests", "benchmarks")
REQUIREMENTS = ("slapbox[usb]", "pytest")
MODULES = ("gpio-sim", "i2c-dev", "i2c-piix4", "i2c-stub", "evdev", "uinput")
UNUSED_STANDARD_LIBRARY = re.compile(
    r"(test|idlelib|tkinter|ensurepip|lib2to3|site-packages|config-.*)/|.*(\.opt-\d\.pyc|/_tkinter.*)$"
)


def write_initramfs(path: Path, kernel: Path, extra: Path, scripts: Mapping[str, str]) -> None:
    """`kernel` is fetch-kernel's folder, `extra` one more to pack, and `scripts` text by its guest path."""
    interpreter = Path(sys.executable).resolve()
    files = {interpreter, *_standard_library(), *_installed(REQUIREMENTS), *_project(), *_files_under(extra)}
    files |= set(_libraries([interpreter, *(file for file in files if ".so" in file.suffixes)]))
    files |= {file for file in [Path(sys.prefix, "pyvenv.cfg")] if file.exists()}
    with path.open("wb") as stream:
        archive = _Cpio(stream)
        for file in sorted(files):
            archive.copy(file, file)
        for name in {Path(sys.executable), Path(sys.prefix, "bin/python3")} - {interpreter}:
            archive.add(name, stat.S_IFLNK | 0o777, os.fsencode(interpreter))
        for file in _modules(kernel):
            archive.copy(file, "/" / file.relative_to(kernel))
        archive.copy(kernel / "busybox", Path("/bin/busybox"))
        for script, text in scripts.items():
            archive.add(Path(script), stat.S_IFREG | 0o755, text.encode())
        archive.finish()


def _files_under(folder: Path) -> Iterator[Path]:
    """Guests are packed side by side, and Python writes each .pyc under a name that is gone at once."""
    paths = (path for path in folder.rglob("*") if path.parent.name != "__pycache__" or path.suffix == ".pyc")
    return (path for path in paths if path.is_file())


def _standard_library() -> Iterator[Path]:
    folder = Path(sysconfig.get_path("stdlib"))
    for entry in folder.iterdir():
        if not UNUSED_STANDARD_LIBRARY.match(f"{entry.name}/"):
            for file in _files_under(entry) if entry.is_dir() else [entry]:
                if not UNUSED_STANDARD_LIBRARY.match(str(file.relative_to(folder))):
                    yield file


def _installed(requirements: Iterable[str]) -> Iterator[Path]:
    pending = [Requirement(text) for text in requirements]
    seen = set()
    while pending:
        wanted = pending.pop()
        if (key := (wanted.name, frozenset(wanted.extras))) in seen:
            continue
        seen.add(key)
        distribution = metadata.distribution(wanted.name)
        paths = (Path(os.path.normpath(file.locate())) for file in distribution.files or ())
        yield from (path for path in paths if path.is_file())
        for needed in map(Requirement, distribution.requires or ()):
            if not needed.marker or any(needed.marker.evaluate({"extra": e}) for e in {"", *wanted.extras}):
                pending.append(needed)


def _project() -> Iterator[Path]:
    yield ROOT / "pyproject.toml"
    for name in PROJECT_FOLDERS:
        compileall.compile_dir(ROOT / name, quiet=2)  # Far quicker here than in the guest.
        yield from _files_under(ROOT / name)


def _libraries(binaries: list[Path]) -> Iterator[Path]:
    listing = subprocess.run(["ldd", *binaries], capture_output=True, text=True, check=False).stdout
    for name in re.findall(r"^\t(?:\S+ => )?(/.*) \(0x", listing, re.MULTILINE):
        yield Path(os.path.normpath(name))
        if name.endswith("/libc.so.6"):
            yield Path(name).with_name("libgcc_s.so.1")  # The C library loads it to end a thread.


def _modules(kernel: Path) -> Iterator[Path]:
    folder = kernel / "lib/modules" / (kernel / "release").read_text().strip()
    yield folder / "modules.dep"
    for line in (folder / "modules.dep").read_text().splitlines():
        names = line.replace(":", "").split()
        if Path(names[0]).name.partition(".")[0] in MODULES:
            yield from (folder / name for name in names)


class _Cpio:
    """The "newc" format, from the kernel's Documentation/driver-api/early-userspace/buffer-format.rst."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream = stream
        self._added = {Path("/")}

    def copy(self, source: Path, name: Path) -> None:
        status = source.stat()
        mode = 0o755 if status.st_mode & stat.S_IXUSR else 0o644
        self.add(name, stat.S_IFREG | mode, source.read_bytes(), int(status.st_mtime))

    def add(self, name: Path, mode: int, content: bytes = b"", modified_s: int = 0) -> None:
        if name not in self._added:
            self._added.add(name)
            self.add(name.parent, stat.S_IFDIR | 0o755)
            self._record(os.fsencode(name.relative_to("/")), mode, content, modified_s)

    def finish(self) -> None:
        self._record(b"TRAILER!!!", 0, b"", 0)

    def _record(self, name: bytes, mode: int, content: bytes, modified_s: int) -> None:
        fields = (len(self._added), mode, 0, 0, 1, modified_s, len(content), 0, 0, 0, 0, len(name) + 1, 0)
        for part in (b"070701" + b"".join(b"%08x" % field for field in fields) + name + b"\0", content):
            self._stream.write(part + bytes(-len(part) % 4))
