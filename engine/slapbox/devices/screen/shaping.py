"""Cuts a line of mixed scripts into runs that one font can shape, in the order in which they are drawn."""

import unicodedata
from functools import lru_cache
from itertools import groupby
from pathlib import Path

from bidi import algorithm
from msgspec import Struct
from msgspec.structs import replace

from slapbox.devices.screen.fonts import EMOJI, font_with, is_invisible, rounded_file, script_of

_SHARED_SCRIPTS = ("Zyyy", "Zinh", "Zzzz")
_JOINER, _AS_EMOJI = "\u200d", "\ufe0f"
_SKIN_TONES = "\U0001f3fb\U0001f3fc\U0001f3fd\U0001f3fe\U0001f3ff"


class Run(Struct, frozen=True):
    text: str
    font: Path
    script: str
    level: int
    """How deeply its direction is nested. Odd is right to left."""


def reads_right_to_left(text: str) -> bool:
    """Both ends must: an English sentence that starts with an Arabic name still reads from the left."""
    kinds = [kind for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL")]
    return bool(kinds) and "L" not in (kinds[0], kinds[-1])


@lru_cache(maxsize=256)
def runs(line: str, right_to_left: bool) -> tuple[Run, ...]:
    """The line's runs, from left to right. Each keeps its characters in reading order, for HarfBuzz."""
    clusters = _clusters(line)
    scripts = [EMOJI if _AS_EMOJI in cluster else script_of(cluster[0]) for cluster in clusters]
    # One font for all the line's letters of a script, so that a word does not change style at an accent.
    fonts = {
        script: font_with("".join(c for c, s in zip(clusters, scripts, strict=True) if s == script), script)
        for script in set(scripts) - set(_SHARED_SCRIPTS)
    }
    pieces: list[Run] = []
    for cluster, script, level in zip(clusters, scripts, _levels(clusters, right_to_left), strict=True):
        font = fonts.get(script) or font_with(cluster, script) or font_with(cluster[0], script)
        # The long vowel mark of Japanese, and Arabic's stretching stroke, are letters that scripts share.
        if script in _SHARED_SCRIPTS and cluster[0].isalpha() and pieces:
            script = pieces[-1].script
            font = font_with(cluster, script)
        pieces.append(Run(cluster, font or rounded_file(), script, level))
    joined = [
        replace(style, text="".join(piece.text for piece in same))
        for style, same in groupby(pieces, lambda piece: replace(piece, text=""))
    ]
    # Rule L2 of the Unicode bidirectional algorithm.
    for level in range(max((run.level for run in joined), default=0), 0, -1):
        stretches = groupby(joined, lambda run, least=level: run.level >= least)  # type: ignore[misc]
        joined = [run for turned, stretch in stretches for run in list(stretch)[:: -1 if turned else 1]]
    return tuple(joined)


def _clusters(line: str) -> list[str]:
    """Each character with the marks, joiners and skin tones that belong to it."""
    clusters: list[str] = []
    for char in line:
        attached = unicodedata.category(char)[0] == "M" or is_invisible(char) or char in _SKIN_TONES
        if clusters and (attached or (clusters[-1][-1] == _JOINER and script_of(char) == EMOJI)):
            clusters[-1] += char
        elif not is_invisible(char):
            clusters.append(char)
    return clusters


def _levels(clusters: list[str], right_to_left: bool) -> list[int]:
    storage = algorithm.get_empty_storage()
    storage.update(base_level=int(right_to_left), base_dir="R" if right_to_left else "L")
    # A character newer than Python's tables has no direction, and counts as a sign.
    bases = "".join(cluster[0] if unicodedata.bidirectional(cluster[0]) else "!" for cluster in clusters)
    algorithm.get_embedding_levels(bases, storage)
    algorithm.explicit_embed_and_overrides(storage)
    algorithm.resolve_weak_types(storage)
    algorithm.resolve_neutral_types(storage, False)
    algorithm.resolve_implicit_levels(storage, False)
    return [char["level"] for char in storage["chars"]]
