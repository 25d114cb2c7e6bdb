"""`slapbox play`."""

import gc
from typing import Any

import click

from slapbox.cli.options import settings_from, settings_options


def _address(_context: click.Context, _option: click.Parameter, text: str | None) -> tuple[str, int] | None:
    if text is None:
        return None
    import ipaddress

    host, _colon, port = text.rpartition(":")
    try:
        if not 0 <= int(port) <= 65535:
            raise ValueError
        return str(ipaddress.ip_address("127.0.0.1" if host == "localhost" else host.strip("[]"))), int(port)
    except ValueError:
        raise click.BadParameter("give an IP address and a port, such as 0.0.0.0:7527.") from None


@click.command("play")
@click.option(
    "--people", type=click.IntRange(0, 8), metavar="N", help="Skip the lobby: seats 1 to N are people."
)
@click.option(
    "--seed", type=click.IntRange(0, 2**31), metavar="N", help="The same seed gives the same deals."
)
@settings_options
@click.option("--events", is_flag=True, help="Print each event as a line of JSON.")
@click.option(
    "--phone",
    metavar="ADDRESS:PORT",
    callback=_address,
    help="Let phones in from the start. 0.0.0.0 is every address, and port 0 picks one.",
)
@click.option(
    "--appliance", is_flag=True, help="For the installed box: wait for a TV, and show errors on it."
)
def command(
    people: int | None,
    seed: int | None,
    events: bool,
    phone: tuple[str, int] | None,
    appliance: bool,
    **options: Any,
) -> None:
    """Play, on the pins if there are any and on the keyboard if not."""
    gc.disable()  # Start-up is quicker without garbage collection. The loop enables it again.
    context = click.get_current_context()
    context.call_on_close(gc.enable)
    from slapbox.app.lock import only_copy
    from slapbox.app.start import import_while_video_starts

    context.with_resource(only_copy())
    import_while_video_starts("slapbox.app.launch", "slapbox.tools.tv.flow", "slapbox.ui.scenes.main_flow")
    from slapbox.app.launch import launch
    from slapbox.store.backups import undo_cut_off_restore
    from slapbox.store.editions import load_edition
    from slapbox.store.settings import Settings
    from slapbox.store.setups import check_seats, game_kind, table_rules
    from slapbox.tools.tv.flow import TvTools
    from slapbox.ui.scenes.main_flow import main_flow
    from slapbox.ui.stage import Scene, Stage

    def load() -> Settings:
        settings = settings_from(options)
        if options["seats"]:  # Only the flag is checked. Bots make up too few seats in the file.
            check_seats(
                settings.seats, table_rules(settings, load_edition(settings.edition)), game_kind(settings)
            )
        return settings

    started = False

    def scene(stage: Stage) -> Scene[None]:
        """A phone can have the stage opened again, which leads to the lobby."""
        nonlocal started
        first, started = not started, True
        stage.phone.inviting |= first and phone is not None and people is None
        return main_flow(stage, people if first else None, seed)

    tv = TvTools(load, scene, appliance=appliance, settings_file=options["settings_file"])
    undo_cut_off_restore()
    launch(
        tv.load,
        tv.scene,
        settings_file=options["settings_file"],
        appliance=appliance,
        events=events,
        phone=phone,
    )
