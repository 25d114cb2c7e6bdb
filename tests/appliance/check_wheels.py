"""Every dependency can be had on a 64-bit Pi, and its pygame can draw and sound with no desktop."""

import re
import subprocess
import sys
import zipfile

import pytest
from installer.packages import EXTRAS
from installer.places import CHECKOUT

# Each Raspberry Pi OS's Python, and the newest wheels that uv knows of and its C library can load.
PYTHONS = {"3.11": "manylinux_2_36", "3.13": "manylinux_2_40"}


def resolve(python, extras, *, from_source=()):
    return subprocess.run(
        [
            *(sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--system-certs", "pyproject.toml"),
            *("--python-version", python, "--python-platform", f"aarch64-{PYTHONS[python]}"),
            *(f"--extra={name}" for name in extras),
            *("--only-binary=:all:", *(f"--no-binary={name}" for name in from_source)),
        ],
        cwd=CHECKOUT,
        capture_output=True,
        text=True,
    )


@pytest.mark.parametrize("python", PYTHONS)
def test_the_game_itself_needs_only_wheels(python):
    resolved = resolve(python, ())
    assert resolved.returncode == 0, resolved.stderr
    assert re.search("^gpiod==2", resolved.stdout, re.MULTILINE)


@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize("name", EXTRAS)
def test_an_extra_has_wheels_or_the_installer_has_another_way(python, name):
    extra = EXTRAS[name]
    resolved = resolve(python, [name])
    if resolved.returncode and (lacking := extra.compiles or extra.replaces):
        way = "compiles it with" if extra.compiles else "takes Raspberry Pi OS's"
        print(f"{lacking} has no wheel: the installer {way} {', '.join(extra.packages)}", end=" ")
        resolved = resolve(python, [name], from_source=[lacking])
    assert resolved.returncode == 0, resolved.stderr


@pytest.mark.parametrize("python", PYTHONS)
def test_the_pis_pygame_has_kmsdrm_and_alsa(python, tmp_path):
    pin = re.search(r"^pygame-ce==\S+", resolve(python, ()).stdout, re.MULTILINE)[0]
    platforms = (f"--platform=manylinux_2_{minor}_aarch64" for minor in range(17, 37))
    pip = (sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:")
    subprocess.run([*pip, *platforms, "--python-version", python, "--dest", tmp_path, pin], check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        sdl = wheel.read(next(name for name in wheel.namelist() if "/libSDL2-2" in name))
    # Each driver's own description, and the libraries that check_sdl.py expects it to load.
    marks = ("KMS/DRM Video Driver", "ALSA PCM audio", "libdrm.so.2", "libgbm.so.1", "libasound.so.2")
    assert [mark for mark in marks if mark.encode() not in sdl] == []
