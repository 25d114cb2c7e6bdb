from msgspec.structs import replace

from slapbox.game.awards import AwardKind, awards, one_each
from slapbox.game.players import Level, Player
from slapbox.game.turn import Ending, Mark, Outcome, Reason
from slappad.clock import MS

PLAYERS = [Player(seat=1), Player(seat=2), Player(seat=3, bot=Level.HARD)]


def slaps(*times_ms):
    marks = [Mark(seat, ms * MS, ms * MS, 1000) for seat, ms in enumerate(times_ms, 1)]
    marks.sort(key=lambda mark: mark.ranked_ns)
    return Outcome(Ending.VERDICT, marks[-1].at_ns, Reason.LAST, (marks[-1].seat,), marks=tuple(marks))


def flinch(seat):
    return Outcome(
        Ending.VERDICT, MS, Reason.FLINCH, (seat,), marks=(Mark(seat, MS, MS, 1000, Reason.FLINCH),)
    )


def won(kind, outcomes):
    return [(award.seat, award.value) for award in awards(outcomes, PLAYERS) if award.kind is kind]


def test_no_turns_give_no_awards():
    assert awards([], PLAYERS) == []


def test_the_quickest_slap_is_no_bots_and_no_flinch():
    assert won(AwardKind.QUICKEST_SLAP, [slaps(300, 280, 150), flinch(1)]) == [(2, 280 * MS)]


def test_a_blind_guess_is_nobodys_quickest_slap():
    outcomes = [slaps(105, 280, 400), slaps(300, 179, 400)]
    assert won(AwardKind.QUICKEST_SLAP, outcomes) == [(2, 280 * MS)]
    assert won(AwardKind.OWN_BEST, outcomes) == [(1, 300 * MS), (2, 280 * MS)]


def test_seats_that_tie_share_an_award():
    assert won(AwardKind.QUICKEST_SLAP, [slaps(300, 300, 400)]) == [(1, 300 * MS), (2, 300 * MS)]


def test_most_firsts_counts_turns():
    outcomes = [slaps(300, 200, 400), slaps(300, 310, 400), slaps(300, 310, 400)]
    assert won(AwardKind.MOST_FIRSTS, outcomes) == [(1, 2)]


def test_nobody_is_first_where_the_bot_always_is():
    assert won(AwardKind.MOST_FIRSTS, [slaps(300, 310, 200)]) == []


def test_a_special_that_slows_everyone_does_not_make_a_seat_unsteady():
    outcomes = [slaps(400, 250, 300), slaps(1200, 1500, 900), slaps(400, 500, 300), slaps(1200, 750, 900)]
    assert won(AwardKind.STEADIEST, outcomes) == [(1, 12)]


def test_never_flinching_goes_to_a_seat_that_played():
    assert won(AwardKind.NEVER_FLINCHED, [*[slaps(300, 310, 400)] * 4, flinch(1)]) == [(2, 5)]
    assert won(AwardKind.NEVER_FLINCHED, [flinch(1)]) == []


def test_a_few_slaps_do_not_make_a_busy_hand():
    assert won(AwardKind.HARD_WORKER, [slaps(300, 400, 500)] * 3) == []
    assert won(AwardKind.HARD_WORKER, [slaps(300, 400, 500)] * 4) == [(1, 4), (2, 4)]


def test_the_pile_collector_took_the_most():
    assert won(AwardKind.PILE_COLLECTOR, [slaps(300, 500, 400), flinch(2), flinch(1)]) == [(2, 2)]


def test_everybody_gets_one_award_that_they_earned():
    eight = [Player(seat=seat) for seat in range(1, 9)]
    earned = awards([slaps(*range(300, 370, 10))] * 5, eight)
    given = one_each(earned)
    assert [each.seat for each in given] == list(range(1, 9))
    assert set(given) <= set(earned) and given[-1].kind is AwardKind.GOOD_SPORT


def test_a_seat_with_several_awards_leaves_another_its_only_one():
    given = one_each(awards([slaps(300, 300, 400), flinch(1)], PLAYERS))
    assert len({each.kind for each in given}) == 2


def test_a_teams_slower_slap_is_no_close_shave():
    race = replace(slaps(300, 500, 400), takers=(3, 4))
    assert won(AwardKind.CLOSE_SHAVE, [race]) == [(1, 100 * MS)]


def test_a_small_child_is_no_pile_collector():
    earned = awards([slaps(300, 900)] * 3, [Player(seat=1), Player(seat=2, little=True)])
    assert AwardKind.PILE_COLLECTOR not in {each.kind for each in earned}
