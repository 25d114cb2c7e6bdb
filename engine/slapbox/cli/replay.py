"""`slapbox replay`."""

import json
from pathlib import Path

import click

from slapbox.cli.options import records_option, settings_file_option
from slappad.problem import Problem

DIFFERS = 1


@click.command("replay")
@click.argument("game", required=False, type=click.IntRange(1, 2**62))
@click.option("--list", "listing", is_flag=True, help="List the recorded games.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each game, one a line.")
@click.option(
    "--script",
    type=click.Path(path_type=Path, dir_okay=False, readable=False),
    help="Write the game as scripts: this file for the first deal, and others beside it.",
)
@click.option("--screen", is_flag=True, help="Watch the game on the screen.")
@records_option
@settings_file_option
def command(
    game: int | None,
    listing: bool,
    as_json: bool,
    script: Path | None,
    screen: bool,
    records: Path | None,
    settings_file: Path | None,
) -> int:
    """Judge a recorded game again: the newest, or number GAME.

    The exit status is 1 if a verdict differs from the one that was given at the table.
    """
    from slapbox.store.records.database import opened, records_path
    from slapbox.store.records.games import list_games, load_game, newest_game
    from slapbox.store.records.replaying import replay, showable
    from slapbox.tools.replay import report

    if listing and (game or script or screen):
        raise click.UsageError("--list goes with no GAME, --script or --screen.")
    if as_json + bool(script) + screen > 1:
        raise click.UsageError("Choose one of --json, --script and --screen.")
    if script == Path("-"):
        raise click.UsageError("--script takes a file's name, as a game can make several files.")
    path = records or records_path()
    if listing:
        with opened(path) as database:
            games = list_games(database)
        if as_json:
            click.echo("".join(f"{json.dumps(report.listed_json(each))}\n" for each in games), nl=False)
        else:
            click.echo("\n".join(report.tell_list(games)) if games else "No games have been recorded.")
        return 0

    with opened(path) as database:
        if (newest := newest_game(database)) is None:
            raise Problem(f"{path}: no games have been recorded", "Play one with `slapbox play`.")
        number = game or newest[0]
        if (record := load_game(database, number)) is None:
            raise Problem(
                f"There is no game {number}", f"The newest is {newest[0]}: see `slapbox replay --list`."
            )
        played = replay(record)
    if script:
        from slapbox.tools.replay.exporting import export_scripts

        click.echo("\n".join(map(click.format_filename, export_scripts(record, script))))
    elif screen:
        from slapbox.app.watching import watch_replay
        from slapbox.store.settings import load_settings

        turns = [(each.turn, each.players) for each in record.turns]
        watch_replay(load_settings(path=settings_file), showable(record.edition), record.setup, turns)
    elif as_json:
        click.echo(json.dumps(report.game_json(number, record, played)))
    else:
        click.echo("\n".join(report.tell_game(number, record, played)))
    if played.agrees:
        return 0
    click.echo(f"slapbox: game {number} replays differently. Please report it, with {path}.", err=True)
    return DIFFERS
