"""`slapbox voices`."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from slapbox.cli.options import settings_file_option
from slappad.problem import Problem
from slappad.tomlfile import shown

if TYPE_CHECKING:
    from slapbox.devices.sound import Phrase
    from slapbox.store.settings import Settings

_FELL_SHORT = 1


@click.command("voices")
@click.option(
    "--engine", type=click.Choice(["pyttsx3", "piper"]), help="In place of the voice_engine setting."
)
@click.option("--piper-model", metavar="NAME|FILE", help="In place of the piper_model setting.")
@click.option("--edition", "editions", multiple=True, metavar="NAME|FILE", help="Only this. May be repeated.")
@settings_file_option
@click.option("--devices", is_flag=True, help="List the speakers and microphones instead.")
def command(
    engine: str | None,
    piper_model: str | None,
    editions: Sequence[str],
    settings_file: Path | None,
    devices: bool,
) -> int:
    """Render all that the box says, ahead of play. With Piper, first download its voices."""
    if devices:
        _list_devices()
        return 0
    from slapbox.devices.sound.prerender import prerender
    from slapbox.store.settings import load_settings, settings_path

    saved = load_settings(path=settings_file)
    flags = {"voice_engine": engine or ("piper" if piper_model else None), "piper_model": piper_model}
    settings = load_settings(flags, settings_file)
    warnings: list[Problem] = []
    phrases = list(dict.fromkeys(_phrases(editions, settings, warnings)))
    with click.progressbar(length=len(phrases), label="Rendering") as progress:
        done = prerender(phrases, settings.voice_engine, settings.piper_model, lambda: progress.update(1))
    for warning in dict.fromkeys(map(str, [*warnings, *done.shortfalls])):
        click.echo(f"slapbox: warning: {warning}", err=True)
    click.echo(f"{done.ready} phrases are ready in {click.format_filename(done.folder)} ({done.new} new).")
    if keys := [key for key, value in flags.items() if value not in (None, getattr(saved, key))]:
        path = click.format_filename(settings_file or settings_path())
        click.echo(f"To play with this voice, set {' and '.join(keys)} in {path}.")
    return _FELL_SHORT if warnings or done.shortfalls else 0


def _phrases(asked: Sequence[str], settings: "Settings", warnings: list[Problem]) -> Iterator["Phrase"]:
    """The editions' phrases. A broken edition of the user's own does not stop the others."""
    from slapbox.devices.sound.phrase import can_speak
    from slapbox.game.players import Player
    from slapbox.store.editions import edition_names, load_edition
    from slapbox.store.family import family_path, read_family
    from slapbox.ui import speech
    from slapbox.ui.language import choose_language, language

    people = [Player(seat=1, name=each) for each in settings.players]
    try:
        people += read_family(family_path()).players
    except Problem as problem:
        warnings.append(problem)
    for name in asked or dict.fromkeys([settings.edition, *edition_names()]):
        try:
            edition = load_edition(name)
        except Problem as problem:
            if asked:
                raise
            warnings.append(problem)
            continue
        choose_language(settings.language, edition.language)
        remedy = "The box will use their recorded name, or else their seat's colour."
        unsaid = [each.name for each in people if not (each.name_sound or can_speak(each.name, language()))]
        warnings += [Problem(f"No voice can say the name {shown(each)}", remedy) for each in unsaid]
        yield from speech.all_phrases(edition)
        yield from speech.table_phrases(edition, people)


def _list_devices() -> None:
    from slapbox.devices.chatter import without_driver_chatter
    from slapbox.devices.sound.devices import device_names

    for setting, capture in (("sound_device", False), ("microphone_device", True)):
        with without_driver_chatter():
            names = device_names(capture=capture)
        click.echo(f"For {setting}:" + "".join(f"\n  {name}" for name in names or ["(none found)"]))
