"""`slapbox script`."""

import gc
import json
from pathlib import Path

import click

from slapbox.cli import BAD_INPUT
from slappad.problem import Problem


@click.command("script")
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each file, one a line.")
def command(files: tuple[Path, ...], as_json: bool) -> int:
    """Play scripted games on mocked pins, and say who took each pile."""
    gc.disable()  # The imports make nothing to collect, and looking would take a twentieth of the run.
    from slapbox.tools.game_text import summary, tell_table, tell_turn
    from slapbox.tools.script.file import load_script
    from slapbox.tools.script.playing import play_script

    gc.freeze()
    gc.enable()
    # Every file is checked first, so that line N of the output is always about file N.
    scripts = []
    for path in files:
        try:
            scripts.append(load_script(path))
        except Problem as problem:
            click.echo(f"slapbox: {problem}", err=True)
    if len(scripts) < len(files):
        return BAD_INPUT

    for path, script in zip(files, scripts, strict=True):
        played = play_script(script)
        deal = played[-1].game.deal if played else script.deal
        if as_json:
            click.echo(json.dumps(summary((turn.outcome for turn in played), deal)))
            continue
        told = [line for number, each in enumerate(played, 1) for line in tell_turn(number, each)]
        click.echo(
            "\n".join(
                [f"{click.format_filename(path)}: {script.edition.title}", *told, *tell_table(deal), ""]
            )
        )
    return 0
