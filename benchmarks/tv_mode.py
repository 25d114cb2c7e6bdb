"""Which mode does a 4K TV get, with no desktop? benchmarks/performance.md has the method.

It boots the tests' kernel with a display that describes itself as such a TV, and exits 1 unless the game gets
1080p at 60 Hz on OpenGL ES 2, and draws again after the display has gone and come back.
"""

import re
import shlex
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).absolute().parents[1] / "tests/kernel"))

MESA = Path("/usr/lib/x86_64-linux-gnu")
LIBRARIES = (
    "libEGL.so.1",
    "libEGL_mesa.so.0",
    "libGL.so.1",
    "libGLESv2.so.2",
    "libgbm.so.1",
    "libdrm.so.2",
    "libudev.so.1",
    "dri/kms_swrast_dri.so",
)
CONNECTOR = Path("/sys/class/drm/card0-Virtual-1/status")
INIT = """#!/bin/busybox sh
/bin/busybox --install -s /bin
mkdir -p /proc /sys /dev /tmp /lib/firmware /usr/share/glvnd/egl_vendor.d
mount -t proc proc /proc; mount -t sysfs sysfs /sys; mount -t devtmpfs devtmpfs /dev
mount -t debugfs debugfs /sys/kernel/debug
cp {extra}/tv.edid /lib/firmware; cp {extra}/mesa.json /usr/share/glvnd/egl_vendor.d
modprobe drm edid_firmware=tv.edid; modprobe bochs
export HOME=/tmp LD_LIBRARY_PATH={extra} LIBGL_DRIVERS_PATH={extra} MESA_GLES_VERSION_OVERRIDE=2.0
{command} >/dev/ttyS0 2>&1 </dev/null
poweroff -f
"""


def tv_edid() -> bytes:
    """A TV that prefers 2160p at 30 Hz, as a Pi 4 sees one, and has 1080p at 60, 50, 30 and 24 Hz."""

    def block(start: bytes) -> bytes:
        body = start.ljust(127, b"\0")
        return body + bytes([-sum(body) % 256])

    timing = struct.pack("<H", 29700) + bytes.fromhex("0030f2705a80b0588a000000000000 1e")
    header = bytes.fromhex("00ffffffffffff00 4d82 0000 00000000 011e 0103 80a05a780a").ljust(38, b"\0")
    base = (header + b"\1" * 16 + timing + b"\0\0\0\x10".ljust(18, b"\0") * 3) + b"\1"
    return block(base) + block(bytes([2, 3, 9, 0, 0x44, 16, 31, 34, 32]))


def kernels_mode() -> str:
    state = next(Path("/sys/kernel/debug/dri").glob("*/state")).read_text()
    return "{} at {} Hz".format(*re.findall(r'mode: "(\S+)": (\d+)', state)[0])


def guest() -> None:
    import pygame

    from slapbox.app.start import import_while_video_starts
    from slapbox.devices.screen.display import Display
    from slapbox.devices.screen.looks import Box, Sprite, Text

    def draw() -> str:
        display.open()
        display.show([Sprite(Box(900, 300, "#ffd23f", 60), 800, 450), Sprite(Text("Taco", 99), 800, 150)])
        print(f"The game: {display.description}. The kernel: {kernels_mode()}")
        assert display.description == f"{kernels_mode()}, through SDL's KMSDRM driver and opengles2 renderer"
        picture = display.canvas.surface
        assert picture.get_at(picture.get_rect().center) == pygame.Color("#ffd23f")
        return kernels_mode()

    print(f"The console: {kernels_mode()}")
    import_while_video_starts()
    assert "libEGL_mesa" in Path("/proc/self/maps").read_text(), "the driver was left for the window to load"
    display = Display(full=True)
    assert draw() == "1920x1080 at 60 Hz"
    CONNECTOR.write_text("off")
    display.show([])
    CONNECTOR.write_text("detect")  # This display forgets that it is a TV, and comes back with other modes.
    draw()
    display.close()
    print("The picture came back.")


def main() -> int:
    import initramfs

    fetch = initramfs.ROOT / "tests/kernel/fetch-kernel"
    kernel = Path(subprocess.run([fetch], stdout=subprocess.PIPE, text=True, check=True).stdout.strip())
    initramfs.MODULES = ("bochs",)
    with tempfile.TemporaryDirectory() as scratch:
        extra = Path(scratch, "extra")
        extra.mkdir()
        for name in LIBRARIES:
            (extra / Path(name).name).write_bytes((MESA / name).read_bytes())
        (extra / "tv.edid").write_bytes(tv_edid())
        (extra / "mesa.json").write_text(Path("/usr/share/glvnd/egl_vendor.d/50_mesa.json").read_text())
        command = shlex.join([sys.executable, "-u", str(Path(__file__).absolute()), "guest"])
        initramfs.write_initramfs(
            Path(scratch, "initramfs"), kernel, extra, {"/init": INIT.format(extra=extra, command=command)}
        )
        machine = (
            "-accel",
            "tcg",
            "-cpu",
            "Nehalem",
            "-m",
            "2560",
            "-nodefaults",
            "-nic",
            "none",
            "-no-reboot",
        )
        devices = ("-device", "bochs-display,vgamem=128M", "-display", "none", "-serial", "stdio")
        boot = (
            "-kernel",
            kernel / "vmlinuz",
            "-initrd",
            Path(scratch, "initramfs"),
            "-append",
            "console=ttyS0 loglevel=1 panic=-1",
        )
        qemu = ["qemu-system-x86_64", *machine, *devices, *boot]
        said = subprocess.run(
            qemu, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True, timeout=900
        ).stdout
    print(said)
    return 0 if "came back" in said else 1


if __name__ == "__main__":
    sys.exit(guest() if sys.argv[1:] == ["guest"] else main())
