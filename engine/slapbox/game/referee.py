"""Judges a turn. It goes by the times that moves carry, never by their order or their seat's number."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from slapbox.game.deal import Deal, Flip, Kind
from slapbox.game.rules import MS, Win
from slapbox.game.turn import (
    NO_HANDICAP,
    Act,
    Conditions,
    Ending,
    Hesitated,
    Lift,
    Mark,
    Mimed,
    Move,
    Outcome,
    Reason,
    Said,
    Shuffled,
    Slap,
    Stopped,
    Unjudged,
)

GRACE_NS = 500 * MS
"""With `real_hands`, a wrong action is forgiven if the right one is complete this soon after it."""
SPECIAL_PERCENT = 260
"""How much longer the box takes over a special, when the table races it."""
_TIMED = (Slap, Act, Lift)


def judge(deal: Deal, conditions: Conditions, moves: Sequence[Move]) -> tuple[Outcome, int]:
    """The outcome for the card on show if no more moves come, and the time from which none can change it."""
    if outcome := _without_a_race(deal, moves):
        return outcome, 0
    closes_ns = window_ns(deal, conditions)
    timed = [move for move in moves if isinstance(move, _TIMED) and 0 <= move.at_ns < closes_ns]
    if not timed and _shown(deal).kind is Kind.PLAIN:
        return Outcome(Ending.PASS, closes_ns), closes_ns
    jumps = _jumps(deal, conditions, timed)
    marks = _mark_seats(deal, conditions, timed, jumps)
    outcome, certain_ns = _first_ending(deal, conditions, marks, closes_ns)
    if len(marks) == len(deal.racers):
        certain_ns = min(certain_ns, max(mark.at_ns for mark in marks) + 1)
    if deal.rules.real_hands:
        doubted = (mark.at_ns + GRACE_NS + 1 for mark in marks if mark.did and mark.at_ns < certain_ns)
        certain_ns = max([certain_ns, *doubted])
    certain_ns = min(certain_ns, closes_ns)
    if outcome.takers and outcome.takers[0] in conditions.not_leading:
        outcome = replace(outcome, taker_may_lead=False)
    if deal.rules.mashers_lose and jumps:
        jumped = {move.seat for move in jumps if move.at_ns < certain_ns}
        outcome = replace(outcome, jumped=tuple(sorted(jumped.intersection(deal.racers))))
    return outcome, certain_ns


def window_ns(deal: Deal, conditions: Conditions) -> int:
    """How long the card on show stays open."""
    kind, rules = _shown(deal).kind, deal.rules
    if kind is Kind.PLAIN:
        return rules.plain_ms * MS if conditions.plain_ns is None else conditions.plain_ns
    if conditions.race_ns is not None:
        return conditions.race_ns
    usual_ns = (rules.match_ms if kind is Kind.MATCH else rules.special_ms) * MS
    return max(usual_ns, beat_ns(deal) * max([NO_HANDICAP, *conditions.handicaps.values()]) // NO_HANDICAP)


def beat_ns(deal: Deal) -> int:
    """When the box slaps the card on show, if the table is racing it. If not, 0."""
    percent = SPECIAL_PERCENT if _shown(deal).kind is Kind.SPECIAL else 100
    return deal.twist.beat_ms * MS * percent // 100 if deal.twist else 0


def tied(one: Mark, other: Mark) -> bool:
    return abs(one.ranked_ns - other.ranked_ns) < max(one.resolution_ns, other.resolution_ns, 1)


def margin_ns(deal: Deal, outcome: Outcome) -> int | None:
    """How far the last slap was behind the next to last, or a winner or a fault ahead of the next."""
    times = [mark.ranked_ns for mark in team_slaps(deal, outcome.marks)]
    if outcome.winner is not None:
        return times[1] - times[0] if times[1:] else None
    if outcome.reason is Reason.LAST:
        tie = len(set(map(deal.holder, outcome.takers))) > 1
        return 0 if tie else times[-1] - times[-2] if times[1:] else None
    faults = [mark for mark in outcome.marks if mark.fault]
    return next((mark.at_ns - faults[0].at_ns for mark in faults if mark.seat not in outcome.takers), None)


def tied_for_the_win(deal: Deal, outcome: Outcome) -> bool:
    """Whether a seat with no cards would have won, but for a tie for the first slap."""
    if outcome.reason not in (Reason.LAST, Reason.NO_SLAP, Reason.MASHING) or not _can_be_won(deal):
        return False
    firsts = _firsts(team_slaps(deal, outcome.marks))
    return len(firsts) > 1 and not all(deal.hands[deal.holder(seat)] for seat in firsts)


def escape(outcome: Outcome) -> tuple[int, int] | None:
    """The seat that was the last to escape the pile in a race, and by how many nanoseconds."""
    slaps = [mark for mark in outcome.marks if mark.fault is None]
    lost_ns = min((mark.ranked_ns for mark in slaps if mark.seat in outcome.takers), default=0)
    safe = [mark for mark in slaps if mark.ranked_ns < lost_ns]
    return (safe[-1].seat, lost_ns - safe[-1].ranked_ns) if safe and outcome.reason is Reason.LAST else None


def _without_a_race(deal: Deal, moves: Sequence[Move]) -> Outcome | None:
    kinds, rules = set(map(type, moves)), deal.rules
    if kinds & {Stopped, Unjudged, Shuffled}:
        return Outcome(Ending.STOP if Stopped in kinds else Ending.VOID, 0)
    if Hesitated in kinds:
        return _verdict(deal, Reason.HESITATION, [deal.seat], 0, ())
    shown = _shown(deal)
    if rules.wrong_word_penalty and any(type(move) is Said and move.word != shown.word for move in moves):
        return _verdict(deal, Reason.WRONG_WORD, [shown.seat], 0, ())
    if Mimed in kinds:
        return _verdict(
            deal, Reason.WRONG_ACTION, [move.seat for move in moves if type(move) is Mimed], 0, ()
        )
    if shown.kind is Kind.PLAIN and rules.win is Win.LAST_CARD and not (deal.twist or deal.hands[shown.seat]):
        return Outcome(Ending.WIN, 0, winner=shown.seat)
    return None


def _jumps(deal: Deal, conditions: Conditions, timed: Iterable[Slap | Act | Lift]) -> list[Slap | Lift]:
    """The hands that moved with no card to move for. A forgiven seat's limit goes by its head start."""
    plain, early_ns = _shown(deal).kind is Kind.PLAIN, deal.rules.early_ms * MS
    limits_ns = {seat: early_ns * conditions.handicaps.get(seat, 100) // 100 for seat in conditions.forgiven}
    return [
        move
        for move in timed
        if (plain or move.at_ns < limits_ns.get(move.seat, early_ns)) and not isinstance(move, Act)
    ]


def _mark_seats(
    deal: Deal, conditions: Conditions, timed: Iterable[Slap | Act | Lift], jumps: Sequence[Slap | Lift]
) -> tuple[Mark, ...]:
    """Each seat's slap or fault. No seat's mark depends on another seat's moves."""
    shown, rules = _shown(deal), deal.rules
    racing = set(deal.racers) - deal.mashing
    moves = [move for move in timed if not isinstance(move, Lift) and move.seat in racing]
    moves.sort(key=lambda move: _order(move, shown))
    must_act = set(deal.racers) - conditions.slap_alone if shown.kind is Kind.SPECIAL else set()
    rights = [move for move in moves if isinstance(move, Act) and move.special == shown.card]
    acted_ns = {move.seat: move.at_ns for move in reversed(rights)}
    marks: dict[int, Mark] = {}

    def fault(move: Slap | Act, reason: Reason, did: str | None = None) -> None:
        marks[move.seat] = Mark(move.seat, move.at_ns, move.at_ns, move.resolution_ns, reason, did)

    for move in moves:
        right_ns = acted_ns.get(move.seat)
        if move.seat in marks:
            continue
        if isinstance(move, Act):
            forgiven = rules.real_hands and right_ns is not None and right_ns <= move.at_ns + GRACE_NS
            if (
                move.special != shown.card
                and move.seat in must_act
                and rules.wrong_action_penalty
                and not forgiven
            ):
                fault(move, Reason.WRONG_ACTION, move.special)
        elif move in jumps:
            if rules.flinch_penalty and move.seat not in conditions.forgiven:
                fault(move, Reason.FLINCH)
        elif move.seat in must_act and (right_ns is None or right_ns > move.at_ns):
            if rules.wrong_action_penalty:
                fault(move, Reason.WRONG_ACTION)
        else:
            alone = bool(must_act) and move.seat not in must_act
            percent = conditions.allowances.get(move.seat, rules.action_allowance if alone else 100)
            ranked_ns = move.at_ns * percent // conditions.handicaps.get(move.seat, NO_HANDICAP)
            marks[move.seat] = Mark(move.seat, move.at_ns, ranked_ns, move.resolution_ns)
    return tuple(sorted(marks.values(), key=_rank))


def _order(move: Slap | Act, shown: Flip) -> tuple[int, int, str]:
    """At one instant the player has the benefit: the right action, then the slap, then a wrong action."""
    if isinstance(move, Slap):
        return move.at_ns, 1, ""
    return move.at_ns, 0 if move.special == shown.card else 2, move.special


def _rank(mark: Mark) -> tuple[int, bool, int, int]:
    """At the same instant a flinch comes first. The seat only orders marks that are tied in any case."""
    return mark.ranked_ns, mark.fault is not Reason.FLINCH, -mark.resolution_ns, mark.seat


def team_slaps(deal: Deal, marks: Sequence[Mark]) -> list[Mark]:
    """The slaps that count, in order: a team's is its best."""
    slaps = [mark for mark in marks if mark.fault is None]
    if not deal.teams:
        return slaps
    best = {deal.holder(mark.seat): mark for mark in reversed(slaps)}
    return [mark for mark in slaps if best[deal.holder(mark.seat)] is mark]


def _first_ending(
    deal: Deal, conditions: Conditions, marks: tuple[Mark, ...], closes_ns: int
) -> tuple[Outcome, int]:
    """How the turn ends if nothing more happens, and the time from which nothing can change that."""
    slaps = team_slaps(deal, marks)
    slapped_ns = {deal.holder(mark.seat): mark.at_ns for mark in marks[::-1] if mark.fault is None}
    # Once a team's slap has landed, what its other seat does costs nothing.
    faults = [
        each
        for each in marks
        if each.fault and each.at_ns <= slapped_ns.get(deal.holder(each.seat), closes_ns)
    ]

    def certain_ns(mark: Mark, handicap: int = NO_HANDICAP) -> int:
        """When the last press that could still tie with this mark is in."""
        tie_ns = max(mark.resolution_ns, conditions.widest_resolution_ns, 1)
        return -(-(mark.ranked_ns + tie_ns) * handicap // NO_HANDICAP)

    first_ns = (
        certain_ns(slaps[0], max([NO_HANDICAP, *conditions.handicaps.values()])) if slaps else closes_ns
    )
    spoiling = [each for each in faults if deal.rules.mistakes_spoil or each.fault is not Reason.WRONG_ACTION]
    if slaps and _wins(deal, slaps) and not (spoiling and spoiling[0].at_ns <= slaps[0].at_ns):
        return Outcome(Ending.WIN, slaps[0].at_ns, winner=slaps[0].seat, marks=marks), first_ns
    if faults:
        first = faults[0]
        assert first.fault is not None
        takers = [mark.seat for mark in faults if mark.fault is first.fault and tied(mark, first)]
        until_ns = certain_ns(first)
        if first not in spoiling and deal.twist and not deal.against_the_box:  # The others race on for stars.
            until_ns = closes_ns
        elif first not in spoiling and _can_be_won(deal) and not all(deal.hands.values()):
            until_ns = max(until_ns, first_ns)
        return _verdict(deal, first.fault, takers, first.at_ns, marks), until_ns
    if _shown(deal).kind is Kind.PLAIN:
        return Outcome(Ending.PASS, closes_ns), closes_ns

    missing = [seat for seat in deal.seats if seat not in slapped_ns]
    if not deal.mashing.issuperset(deal.members(missing)):
        if deal.rules.miss_pauses and conditions.watched and not conditions.watched & slapped_ns.keys():
            return Outcome(Ending.PAUSE, closes_ns, marks=marks), closes_ns
        return _verdict(deal, Reason.NO_SLAP, missing, closes_ns, marks), closes_ns
    # Every hand has a slap, but a partner with a head start may still better it.
    marked, last_ns = {mark.seat for mark in marks} | deal.mashing, max(slapped_ns.values(), default=0)
    bettered_ns = (
        certain_ns(mark, conditions.handicaps.get(seat, NO_HANDICAP))
        for mark in (slaps if deal.teams else ())
        for seat in deal.members([deal.holder(mark.seat)])
        if seat not in marked
    )
    done_ns = max([last_ns + 1 if slaps else closes_ns, *bettered_ns])
    carried = slaps and beat_ns(deal) and conditions.forgiven.issuperset(missing)
    if missing and not carried:  # Against the box, a small child's mashing costs the table nothing.
        return _verdict(deal, Reason.MASHING, missing, last_ns, marks), done_ns
    if box_ns := beat_ns(deal):
        late = [mark.seat for mark in slaps if mark.ranked_ns > box_ns]
        cleared = Outcome(Ending.CLEARED, last_ns, marks=marks)
        return _verdict(deal, Reason.LATE, late, last_ns, marks) if late else cleared, done_ns
    takers = [mark.seat for mark in slaps if tied(mark, slaps[-1])]
    return _verdict(deal, Reason.LAST, takers, last_ns, marks), done_ns


def _can_be_won(deal: Deal) -> bool:
    """Whether the card on show is one that a first slap can win on."""
    winning = _shown(deal).kind is Kind.MATCH or deal.rules.special_wins
    return winning and deal.rules.win is Win.FIRST_SLAP and not deal.twist


def _wins(deal: Deal, slaps: Sequence[Mark]) -> bool:
    """The first slap comes from one seat alone, which holds no cards."""
    return _can_be_won(deal) and not deal.hands[deal.holder(slaps[0].seat)] and len(_firsts(slaps)) == 1


def _firsts(slaps: Sequence[Mark]) -> list[int]:
    """The seat of the first slap, and any that tie with it."""
    return [mark.seat for mark in slaps if tied(mark, slaps[0])]


def _verdict(
    deal: Deal, reason: Reason, seats: Iterable[int], at_ns: int, marks: tuple[Mark, ...]
) -> Outcome:
    sharing = set(map(deal.holder, seats))
    takers = deal.members(seat for seat in deal.clockwise_from(deal.seat) if seat in sharing)
    return Outcome(Ending.VERDICT, at_ns, reason, takers, marks=marks)


def _shown(deal: Deal) -> Flip:
    assert deal.flip is not None, "no card is on show"
    return deal.flip
