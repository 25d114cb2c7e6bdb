"""Fill the cache ahead of play. Nothing else in the box downloads anything."""

from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec import Struct

from slapbox.devices.sound.clip_maker import ClipMaker, with_plain_voice
from slapbox.devices.sound.effects import Effect
from slapbox.devices.sound.phrase import Phrase
from slapbox.devices.sound.piper_models import fetch_model
from slappad.problem import Problem


class Prerendered(Struct, frozen=True):
    folder: Path
    ready: int
    new: int
    shortfalls: tuple[Problem, ...]
    """Why some phrases have a plainer voice than was asked for, or none."""


def prerender(
    phrases: Sequence[Phrase], engine: str, piper_model: str, step: Callable[[], None]
) -> Prerendered:
    """Render phrases to the cache. Raises Problem if it cannot be written, or nothing can be spoken."""
    not_fetched = _fetch_models(phrases, piper_model) if engine == "piper" else {}
    shortfalls = list(not_fetched.values())
    maker, ready = ClipMaker(engine, piper_model), 0
    try:
        for effect in Effect:
            maker.clip(effect)
        effects_rendered = maker.rendered
        for phrase in phrases:
            maker.voice_problem = maker.fallback_problem = None
            ready += bool(maker.clip(phrase))
            if maker.cache_problem:
                raise maker.cache_problem
            fallback = None if phrase.language in not_fetched else maker.fallback_problem
            if shortfall := maker.voice_problem or fallback:
                shortfalls.append(shortfall)
            step()
    finally:
        maker.rest()
    if shortfalls and not ready:
        raise shortfalls[-1]
    return Prerendered(maker.cache.folder, ready, maker.rendered - effects_rendered, tuple(shortfalls))


def _fetch_models(phrases: Sequence[Phrase], piper_model: str) -> dict[str, Problem]:
    """Download Piper's models. Returns the languages that are left without one, and why."""
    languages, problems = dict.fromkeys(phrase.language for phrase in phrases), {}
    for language in languages:
        try:
            fetch_model(piper_model, language)
        except Problem as problem:
            problems[language] = problem
    if problems and len(problems) == len(languages):
        raise next(iter(problems.values()))
    return {language: with_plain_voice(problem) for language, problem in problems.items()}
