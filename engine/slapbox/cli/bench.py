"""`slapbox bench`."""

import dataclasses
import json
import platform
from contextlib import closing
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from slapbox.tools.bench.figure import Figure

PARTS = ("pads", "voice", "frames", "program")
_LEGEND = (
    "A baseline is the plain way of doing the same, on this machine. 99 samples in 100 are within a p99."
)
_ADVICE = (
    "OVER means a slower screen or start. The kernel times slaps on pins, so their order still holds.\n"
    "Close other programs and run this again. benchmarks/performance.md explains the usual misses."
)


@click.command("bench")
@click.option(
    "--only", type=click.Choice(PARTS, case_sensitive=False), multiple=True, help="Run these parts alone."
)
@click.option("--quick", is_flag=True, help="Take a tenth of the samples.")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
def command(only: tuple[str, ...], quick: bool, as_json: bool) -> None:
    """Measure how quick this box is, each figure beside its goal and its baseline. It takes some minutes."""
    from slapbox.app.lock import only_copy
    from slapbox.devices.screen.canvas import LARGEST
    from slapbox.devices.screen.display import Display, on_a_pi
    from slapbox.store.settings import load_settings
    from slapbox.tools.bench import frames, pads, program, voice

    settings, share, figures = load_settings(), 0.1 if quick else 1, []
    with only_copy(), closing(Display(full=on_a_pi(), window=LARGEST)) as display:
        display.open()
        assert display.canvas
        display.window = display.canvas.size
        machine = f"{platform.machine()}, {display.description}"
        if not as_json:
            click.echo(f"{machine}. The pads are mock pins.\n{_LEGEND}")
        for part in (part for part in PARTS if part in (only or PARTS)):
            if not as_json:
                click.echo(f"Measuring: {part}")
            if part == "pads":
                measured = pads.measure(settings, display, round(100 * share))
            elif part == "voice":
                measured = voice.measure(settings, display, round(40 * share))
            elif part == "frames":
                measured = frames.measure(settings, display, 3 * share)
            else:
                display.close()
                measured = program.measure(settings, display, 10 * share)
            figures += measured
            if not as_json:
                click.echo("\n".join(map(_line, measured)))
    if as_json:
        listed = [dataclasses.asdict(figure) | {"met": figure.met} for figure in figures]
        click.echo(json.dumps({"machine": machine, "figures": listed}))
    elif any(figure.met is False for figure in figures):
        click.echo(_ADVICE)


def _line(figure: "Figure") -> str:
    if figure.value is None:
        return f"  ?    {figure.title}: not measured. {figure.note}"
    beside = [
        f"goal {figure.goal:.3g}",
        *([] if figure.baseline is None else [f"baseline {figure.baseline:.3g}"]),
    ]
    detail = "; ".join(filter(None, [*beside, figure.note]))
    return (
        f"{'  ok ' if figure.met else ' OVER'}  {figure.title}: {figure.value:.3g} {figure.unit} ({detail})"
    )
