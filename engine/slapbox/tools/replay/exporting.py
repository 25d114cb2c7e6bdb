"""Writes a recorded game as scripts, one a deal, that anyone can play. They hold no names and no paths."""

import json
import os
from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path
from typing import Any

import msgspec

from slapbox.game.deal import flip
from slapbox.game.rules import FORMAT_1_RULES, Rules
from slapbox.game.turn import NO_HANDICAP, Conditions, Hesitated, Mimed, Said
from slapbox.store.editions import Card, Edition, Special, load_edition
from slapbox.store.editions.edition import BUILT_IN
from slapbox.store.editions.files import built_in_files
from slapbox.store.records.record import Record
from slapbox.store.records.replaying import ReplayedDeal, Step, replay
from slapbox.tools.replay.script_inputs import script_inputs
from slapbox.tools.script.file import FORMAT, card_id
from slapbox.tools.script.playing import INSTEAD, QUIET_MS
from slappad.clock import MS
from slappad.problem import Problem
from slappad.testing import MockBox

_ANY_PICTURE = f"{BUILT_IN}cat"


def export_scripts(record: Record, path: Path) -> list[Path]:
    """Write `path` for the first deal, NAME-2.toml and on for the rest, and last the edition, if needed."""
    edition, stem = record.edition, path.parent / path.stem
    beside = None if _is_built_in(edition) else Path(f"{stem}-edition.toml")
    texts = {
        path if number == 1 else Path(f"{stem}-{number}{path.suffix}"): _script_text(
            deal, number, edition, beside.name if beside else edition.name
        )
        for number, deal in enumerate(replay(record).deals, 1)
    }
    if beside:
        texts[beside] = _edition_text(edition)
    try:
        contents = {file: text.encode() for file, text in texts.items()}
        for file, content in contents.items():
            if os.path.lexists(file) and not (file.is_file() and file.read_bytes() == content):
                raise Problem(f"{file} is there already", "Move it away, or choose another name.")
        for file, content in contents.items():
            file.write_bytes(content)
    except OSError as error:
        raise Problem(f"{path}: cannot be written: {error.strerror}", "Choose another folder.") from None
    except UnicodeEncodeError:
        raise Problem(f"{path}: a script cannot name this file", "Choose a name in UTF-8.") from None
    return list(texts)


def _is_built_in(edition: Edition) -> bool:
    names = [file.stem for file in built_in_files()]
    return edition.name in names and _as_format_1(load_edition(edition.name)) == _as_format_1(edition)


def _as_format_1(edition: Edition) -> Edition:
    """Less what a record of format 1 does not hold."""
    rules = msgspec.structs.replace(edition.rules, **FORMAT_1_RULES)
    return msgspec.structs.replace(edition, rules=rules, theme="")


def _script_text(deal: ReplayedDeal, number: int, edition: Edition, edition_name: str) -> str:
    dealt = deal.dealt
    numbers = {seat: n for n, seat in enumerate(sorted(dealt.racers), 1)}
    lines = [
        f"# Deal {number} of a recorded game. Each comment gives the verdict that was given at the table."
    ]
    if any(seat != n for seat, n in numbers.items()):
        lines.append(f"# Seats 1 to {len(numbers)} were seats {', '.join(map(str, numbers))} at the table.")
    old = all(getattr(dealt.rules, key) == value for key, value in FORMAT_1_RULES.items())
    lines += _assign(
        {
            "format": 1 if old else FORMAT,
            "edition": edition_name,
            "first": numbers[dealt.seat],
            "seed": dealt.seed,
        }
    )
    lines += _assign({"hands": [dealt.hands.get(seat, ()) for seat in numbers]}, spread=True)
    teams = [[numbers[seat] for seat in team] for team in dealt.teams]
    lines += _assign({"teams": teams or None, "twist": dealt.twist and msgspec.to_builtins(dealt.twist)})
    if house_rules := _changes(_as_format_1(edition).rules if old else edition.rules, dealt.rules):
        lines += _assign({"rules": house_rules})
    usual = _conditions(deal.steps[0].recorded.turn.conditions if deal.steps else Conditions(), numbers)
    lines += _assign({key: value for key, value in usual.items() if value})
    with MockBox(seats=len(numbers)) as box:
        box.wait(QUIET_MS)
        for n, step in enumerate(deal.steps, 1):
            lines += ["", f"[[turns]]  # {n}: {_comment(step, numbers)}"]
            conditions = step.recorded.turn.conditions
            keys: dict[str, Any] = {
                key: value for key, value in _conditions(conditions, numbers).items() if value != usual[key]
            }
            keys["plain_ms"] = None if conditions.plain_ns is None else conditions.plain_ns / MS
            lines += _assign(keys | _turn_keys(step, edition, numbers))
            touches, moves = script_inputs(
                step.recorded, flip(step.played.before), numbers, edition.shapes, box
            )
            lines += _assign({"touches": touches or None, "moves": moves or None}, spread=True)
    return "\n".join([*lines, ""])


def _conditions(conditions: Conditions, numbers: Mapping[int, int]) -> dict[str, list[int]]:
    handicaps = [conditions.handicaps.get(seat, NO_HANDICAP) for seat in numbers]
    return {
        "bots": [n for seat, n in numbers.items() if seat not in conditions.watched],
        "slap_alone": [n for seat, n in numbers.items() if seat in conditions.slap_alone],
        "forgiven": [n for seat, n in numbers.items() if seat in conditions.forgiven],
        "handicaps": handicaps if set(handicaps) != {NO_HANDICAP} else [],
    }


def _turn_keys(step: Step, edition: Edition, numbers: Mapping[int, int]) -> dict[str, Any]:
    turn = step.recorded.turn
    allowances, race_ns = turn.conditions.allowances, turn.conditions.race_ns
    return {
        "say": _say(step, edition),
        "hesitated": Hesitated() in turn.moves or None,
        "instead": next((name for name, move in INSTEAD.items() if move in turn.moves), None),
        "wrong_gesture": next((numbers[move.seat] for move in turn.moves if isinstance(move, Mimed)), None),
        "allowances": [allowances.get(seat, 100) for seat in numbers] if allowances else None,
        "race_ms": race_ns and race_ns / MS,
        "not_leading": [n for seat, n in numbers.items() if seat in turn.conditions.not_leading] or None,
    }


def _say(step: Step, edition: Edition) -> str | None:
    """A wrong word that nobody named, or that a script would read as right, becomes a question mark."""
    said = [move.word for move in step.recorded.turn.moves if isinstance(move, Said)]
    if not said or step.played.flip is None:
        return None
    due = step.played.flip.word
    if all(word == due for word in said):
        return due
    wrong = (word for word in said if word and card_id(edition, word) != due)
    return next(wrong, None) or next("?" * n for n in count(1) if card_id(edition, "?" * n) != due)


def _comment(step: Step, numbers: Mapping[int, int]) -> str:
    ruling = step.recorded.ruling
    takers = tuple(numbers.get(seat, 0) for seat in ruling.takers)
    ruling = msgspec.structs.replace(ruling, takers=takers, winner=numbers.get(ruling.winner or 0))
    card = f"{step.played.flip.card or 'no card'} on {step.played.flip.word}: " if step.played.flip else ""
    return "".join(filter(str.isprintable, f"{card}{ruling}"))


def _changes(before: Rules, after: Rules) -> dict[str, Any]:
    old, new = msgspec.to_builtins(before), msgspec.to_builtins(after)
    return {key: value for key, value in new.items() if value != old[key]}


def _edition_text(edition: Edition) -> str:
    lines = ["# The edition as it was played, less its own pictures and sounds."]
    keys = ("title", "language", "theme", "word_copies", "special_copies")
    lines += _assign({"format": 1} | {key: getattr(edition, key) for key in keys})
    lines += _assign({"rules": msgspec.to_builtins(edition.rules)})
    for card in (*edition.words, *edition.specials):
        lines += [
            "",
            "[[specials]]" if isinstance(card, Special) else "[[words]]",
            *_assign(_card_keys(card)),
        ]
    return "\n".join([*lines, ""])


def _card_keys(card: Card) -> dict[str, Any]:
    picture = card.picture if card.picture.startswith(BUILT_IN) else _ANY_PICTURE
    keys: dict[str, Any] = {"id": card.id, "text": card.text, "picture": picture, "colour": card.colour}
    if isinstance(card, Special):
        action = card.action
        keys["prompt"] = card.prompt
        keys["action"] = {
            "shape": action.shape,
            "controls": action.controls,
            "count": action.count if action.shape == "taps" else None,
            "within_ms": action.within_ms,
            "hold_ms": action.hold_ms if action.shape == "hold" else None,
        }
    return keys


def _assign(keys: Mapping[str, Any], *, spread: bool = False) -> Iterable[str]:
    """TOML lines for the keys that are not None. `spread` gives each item of a list a line."""
    for key, value in keys.items():
        if value is not None and spread:
            yield from [f"{key} = [", *(f"  {_inline(item)}," for item in value), "]"]
        elif value is not None:
            yield f"{key} = {_inline(value)}"


def _inline(value: object) -> str:
    if isinstance(value, msgspec.Struct):
        value = msgspec.structs.asdict(value)
    if isinstance(value, dict):
        return f"{{ {', '.join(_assign(value))} }}"
    # JSON and TOML write these alike, but for the one control character that JSON lets through.
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
