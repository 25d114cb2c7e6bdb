"""Reads and checks a script."""

from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from slapbox.game.deal import Deal
from slapbox.game.rules import FORMAT_1_RULES, MOST_SEATS, Win
from slapbox.game.twists import Twist
from slapbox.store.editions import Edition, load_edition
from slapbox.store.house_rules import apply_house_rules
from slappad import tomlfile
from slappad.problem import Problem

FORMAT = 2
MAX_BYTES = 4 * 1024 * 1024
LONGEST_MS = 600_000
SEED_DIGITS = 100

Handicaps = tuple[Annotated[int, Meta(ge=100, le=400)], ...]
Allowances = tuple[Annotated[int, Meta(ge=100, le=300)], ...]
ResolutionUs = Annotated[float, Meta(ge=0.001, le=10_000_000)]


class Touch(Struct, frozen=True, kw_only=True):
    at: Annotated[float, Meta(ge=0, le=LONGEST_MS)]
    seat: int
    control: Literal["pad", "left", "right", "chest", "head", "deck"]
    hold: Annotated[float, Meta(gt=0, le=LONGEST_MS)] = 60
    resolution_us: ResolutionUs | None = None


class ScriptMove(Struct, frozen=True, kw_only=True):
    """Goes straight to the referee, for what no touch on a pin could give: two taps of a key 5 ms apart."""

    at: Annotated[float, Meta(ge=0, le=LONGEST_MS)]
    seat: int
    action: str | None = None
    """The special whose action was completed. None is a slap."""
    lift: bool | None = None
    resolution_us: ResolutionUs | None = None


class ScriptTurn(Struct, frozen=True, kw_only=True):
    """A key that is None takes the script's value."""

    say: str | None = None
    touches: tuple[Touch, ...] = ()
    moves: tuple[ScriptMove, ...] = ()
    hesitated: bool = False
    instead: Literal["void", "shuffle", "stop"] | None = None
    wrong_gesture: int | None = None
    forgiven: tuple[int, ...] | None = None
    allowances: Allowances = ()
    plain_ms: Annotated[float, Meta(ge=0, le=LONGEST_MS)] | None = None
    race_ms: Annotated[float, Meta(gt=0, le=LONGEST_MS)] | None = None
    not_leading: tuple[int, ...] = ()
    bots: tuple[int, ...] | None = None
    slap_alone: tuple[int, ...] | None = None
    handicaps: Handicaps | None = None
    resolution_us: ResolutionUs | None = None


class ScriptFile(Struct, frozen=True, kw_only=True):
    edition: str
    hands: tuple[tuple[str, ...], ...]
    first: int = 1
    turns: tuple[ScriptTurn, ...] = ()
    seed: int = 0
    rules: dict[str, Any] = {}
    bots: tuple[int, ...] = ()
    slap_alone: tuple[int, ...] = ()
    handicaps: Handicaps = ()
    forgiven: tuple[int, ...] = ()
    teams: tuple[tuple[int, int], ...] = ()
    twist: Twist | None = None
    resolution_us: ResolutionUs = 1


class Script(Struct, frozen=True):
    file: ScriptFile
    edition: Edition
    deal: Deal


def load_script(path: Path) -> Script:
    version, file = tomlfile.read_with_format(path, ScriptFile, max_bytes=MAX_BYTES, newest=FORMAT)
    try:
        edition = load_edition(file.edition, beside=path.parent)
    except Problem as problem:
        raise Problem(f"{path}: edition: {problem.cause}", problem.remedy) from None
    rules = replace(edition.rules, **FORMAT_1_RULES) if version == 1 else edition.rules
    rules = apply_house_rules(rules, file.rules, str(path))
    if not (1 if file.twist else rules.fewest_seats) <= len(file.hands) <= MOST_SEATS:
        raise Problem(
            f"{path}: hands holds {len(file.hands)}, and {rules.fewest_seats} to {MOST_SEATS} seats play",
            "Give one list of cards for each seat. Two seats need the house rule `two_seats = true`.",
        )
    hands = {
        seat: tuple(_card(edition, name, f"{path}: hands[{seat}]") for name in hand)
        for seat, hand in enumerate(file.hands, 1)
    }
    if not any(hands.values()):
        raise Problem(f"{path}: hands holds no cards", "Give at least one seat a card.")
    _check_teams(file, path)
    hands = {seat: hand for seat, hand in hands.items() if seat not in dict(file.teams).values()}
    for seat, hand in hands.items():
        if not hand and rules.win is Win.LAST_CARD and not file.twist:
            raise Problem(f"{path}: hands[{seat}] is empty, so that seat has already won", "Give it a card.")
    _check_seats(file, path)
    _check_actions(file, edition, path)
    if abs(file.seed) >= 10**SEED_DIGITS:
        raise Problem(f"{path}: seed has over {SEED_DIGITS} digits", "Use a smaller one.")
    deal = Deal(
        deck=edition.deck,
        rules=rules,
        hands=hands,
        seat=file.first,
        seed=file.seed,
        teams=file.teams,
        twist=file.twist,
    )
    return Script(file, edition, deal)


def card_id(edition: Edition, name: str) -> str:
    """A card may be written as its id or as its text. Anything else comes back folded."""
    cards, folded = (*edition.words, *edition.specials), tomlfile.fold(name)
    ids = {tomlfile.fold(card.text): card.id for card in cards} | {card.id: card.id for card in cards}
    return ids.get(folded, folded)


def _card(edition: Edition, name: str, place: str) -> str:
    found, known = card_id(edition, name), (*edition.deck.words, *edition.deck.specials)
    if found not in known:
        cause = f"{place}: {tomlfile.shown(name)} is no card of the {edition.name} edition"
        raise Problem(cause, tomlfile.suggest(found, known))
    return found


def _check_actions(file: ScriptFile, edition: Edition, path: Path) -> None:
    for number, turn in enumerate(file.turns, 1):
        for n, move in enumerate(turn.moves, 1):
            if move.action is not None and card_id(edition, move.action) not in edition.deck.specials:
                cause = (
                    f"{path}: turns[{number}].moves[{n}].action: {tomlfile.shown(move.action)} is no special"
                )
                raise Problem(cause, tomlfile.suggest(move.action, edition.deck.specials))


def _check_teams(file: ScriptFile, path: Path) -> None:
    seats = [seat for team in file.teams for seat in team]
    if len(set(seats)) < len(seats) or not set(seats) <= set(range(1, len(file.hands) + 1)):
        raise Problem(
            f"{path}: teams names a seat twice, or one that is not there", "List pairs, such as [1, 2]."
        )
    for holder, partner in file.teams:
        if file.hands[partner - 1] or file.first == partner:
            remedy = f"Give seat {holder} the team's cards and its turn, and seat {partner} an empty list."
            raise Problem(f"{path}: seat {partner} shares the hand of seat {holder}", remedy)


def _check_seats(file: ScriptFile, path: Path) -> None:
    count = len(file.hands)
    named = [("first", file.first)]
    tables: list[tuple[str, ScriptFile | ScriptTurn]] = [("", file)]
    for number, turn in enumerate(file.turns, 1):
        tables.append((f"turns[{number}].", turn))
        named += [
            (f"turns[{number}].touches[{n}].seat", touch.seat) for n, touch in enumerate(turn.touches, 1)
        ]
        named += (
            [] if turn.wrong_gesture is None else [(f"turns[{number}].wrong_gesture", turn.wrong_gesture)]
        )
        named += [(f"turns[{number}].not_leading", seat) for seat in turn.not_leading]
        named += [(f"turns[{number}].moves[{n}].seat", move.seat) for n, move in enumerate(turn.moves, 1)]
    for prefix, table in tables:
        named += [(f"{prefix}bots", seat) for seat in table.bots or ()]
        named += [(f"{prefix}slap_alone", seat) for seat in table.slap_alone or ()]
        named += [(f"{prefix}forgiven", seat) for seat in table.forgiven or ()]
        for key in ("handicaps", "allowances"):
            if (given := len(getattr(table, key, None) or ())) not in (0, count):
                cause = f"{path}: {prefix}{key} holds {given}, and there are {count} seats"
                raise Problem(cause, "Give one for each seat; 100 is none.")
    for key, seat in named:
        if not 1 <= seat <= count:
            raise Problem(f"{path}: {key}: there is no seat {tomlfile.shown(seat)}", f"Use 1 to {count}.")
