"""The kinds of game, their twists and their scores."""

import hashlib
from itertools import combinations

import pytest
from msgspec.structs import replace

from bare_core import BareCore
from recorded_games import play_turn
from slapbox.game import game as games
from slapbox.game.deal import Deal, flip, kind_of, settle
from slapbox.game.handicaps import as_little
from slapbox.game.kinds import GameKind, other_teams
from slapbox.game.players import Level, Player
from slapbox.game.turn import Act, Conditions, Ending, Outcome, Slap, Stopped, Turn
from slapbox.game.twists import HARD_FOR_LITTLE_ONES, TWISTS, Twist
from slapbox.store.editions import load_edition
from slapbox.store.settings import Settings
from slapbox.store.setups import make_setup, seat_bots
from slappad.clock import MS

CLASSIC = load_edition("classic")
THREE = [Player(seat=seat) for seat in (1, 2, 3)]
TEAMS = ((1, 2), (3, 4))


def setup(kind, players=THREE, seed=1, **settings):
    return make_setup(Settings(**settings), CLASSIC, players, seed, kind=GameKind(kind))


def flips(deal):
    while any(deal.hands.values()):
        deal = flip(deal)
        yield deal.flip
        deal = settle(deal, Outcome(Ending.PASS, 0))


def at_a_match(game):
    while flip(game.deal).flip.kind != "match":
        game = replace(game, deal=settle(flip(game.deal), Outcome(Ending.PASS, 0)))
    return game


def raced(game, *times_ms):
    slaps = tuple(Slap(at_ms * MS, seat) for seat, at_ms in enumerate(times_ms, 1))
    return play_turn(at_a_match(game), Turn(Conditions(), slaps))


@pytest.mark.parametrize(
    ("kind", "people", "seats"),
    [
        ("book", 2, 4),
        ("quick", 2, 2),
        ("quick", 1, 4),
        ("teams", 3, 4),
        ("teams", 5, 6),
        ("together", 1, 1),
        ("ladder", 1, 2),
    ],
)
def test_bots_join_a_table_that_needs_them(kind, people, seats):
    players = [Player(seat=seat + 1) for seat in range(people)]
    assert len(seat_bots(Settings(), CLASSIC, GameKind(kind), players)) == seats


@pytest.mark.parametrize(
    ("twist", "cards", "kind"),
    [
        (Twist(backwards=True), ["pizza"], "match"),
        (Twist(backwards=True), ["taco"], "plain"),
        (Twist(forbidden=1), ["taco"], "plain"),
        (Twist(hot=3), ["goat"], "match"),
        (Twist(two_cards=True), ["cat", "taco"], "match"),
        (Twist(snap=True), ["cheese"], "match"),
        (Twist(), ["cheese"], "plain"),
        (Twist(ahead=True), ["cat"], "match"),
        (Twist(ahead=True), ["taco"], "plain"),
    ],
)
def test_a_twist_changes_what_matches(twist, cards, kind):
    deal = Deal(
        deck=CLASSIC.deck, rules=CLASSIC.rules, hands={1: ()}, seat=1, twist=twist, last_card="cheese"
    )
    assert kind_of(deal, cards) == kind


@pytest.mark.parametrize("name", TWISTS)
def test_every_round_has_races_and_opens_on_a_plain_card(name):
    for seed in range(20):
        kinds = [
            each.kind
            for each in flips(games.start(replace(setup("party", seed=seed), rounds=(TWISTS[name],))).deal)
        ]
        assert kinds[0] == "plain" and 4 <= sum(kind != "plain" for kind in kinds) <= len(kinds) * 2 / 3


def test_a_seed_stacks_the_same_rounds_for_ever():
    party = replace(setup("party"), rules=CLASSIC.rules, deck=CLASSIC.deck)
    twists = (
        Twist(),
        Twist(forbidden=2),
        Twist(snap=True),
        Twist(two_cards=True),
        Twist(ahead=True, backwards=True),
    )
    hands = [games.start(replace(party, rounds=(twist,))).deal.hands for twist in twists]
    assert hashlib.sha256(repr(hands).encode()).hexdigest()[:12] == "f47dc1b39be9"


def test_a_party_with_a_small_child_or_no_voice_leaves_out_the_twists_that_they_cannot_play():
    players = [*THREE[:2], as_little(THREE[2])]
    names = {twist.name for seed in range(30) for twist in setup("party", players, seed, voice=False).rounds}
    assert names == TWISTS.keys() - HARD_FOR_LITTLE_ONES - {"voice_only"}


def test_the_first_slap_wins_two_stars_and_the_last_none():
    assert raced(games.start(setup("party")), 400, 300, 500).game.stars == {1: 1, 2: 2, 3: 0}


def test_stars_are_a_lead_of_at_most_three_cards_in_the_final():
    game = games.start(replace(setup("party"), rounds=(Twist(),)))
    result = games.Result((1,), {}, False)
    game = replace(game, deal=replace(game.deal, winners=(1,)), results=(result,), stars={1: 90, 2: 50, 3: 2})
    assert games.next_deal(game).deal.counts == {1: 5, 2: 7, 3: 8}


def test_a_party_that_is_ended_early_goes_to_the_most_stars():
    game = raced(games.start(setup("party")), 400, 300, 500).game
    assert play_turn(game, Turn(Conditions(), (Stopped(),))).game.winners == (2,)


def test_against_the_box_one_late_slap_costs_everyone_a_life():
    game = games.start(setup("together"))
    cleared, late = raced(game, 400, 500, 600), raced(game, 400, 500, 2500)
    assert (cleared.game.lives, cleared.game.stars) == (6, {1: 1, 2: 1, 3: 1})
    assert (late.game.lives, late.outcome.reason, late.outcome.takers) == (5, "late", (3,))


def test_against_the_box_the_last_life_ends_the_game_with_no_winner():
    game = raced(replace(games.start(setup("together")), lives_lost=5), 400, 500, 2500).game
    assert (game.over, game.winners) == (True, ())


def test_a_small_child_is_teamed_with_a_grown_up():
    players = [as_little(Player(seat=1)), as_little(Player(seat=2)), Player(seat=3), Player(seat=4)]
    assert setup("teams", players).teams == ((1, 3), (2, 4))


def test_of_three_people_the_one_with_a_head_start_is_not_left_with_the_bot():
    players = [*THREE[:2], Player(seat=3, handicap=150), Player(seat=4, bot=Level.NORMAL)]
    assert setup("teams", players).teams == ((1, 4), (2, 3))


def test_in_teams_the_flips_go_round_whoever_takes_the_pile():
    players = [Player(seat=seat) for seat in range(1, 5)]
    assert setup("quick", players).rules.taker_leads
    assert not setup("teams", players).rules.taker_leads


def test_a_teams_quicker_slap_counts_and_both_take_the_pile():
    table = BareCore("taco cat", "cat", teams=TEAMS)
    table.card()
    table.slaps(None, 400, 410, 420)
    assert table.ruling() == ("last", 3, 4)
    assert table.core.game.deal.counts == {1: 1, 2: 1, 3: 2, 4: 2}


def test_a_teams_verdict_waits_for_a_partner_with_a_head_start():
    players = [Player(seat=1), Player(seat=2, handicap=300), Player(seat=3), Player(seat=4)]
    table = BareCore("taco cat", "cat", teams=TEAMS, players=players)
    table.card()
    table.slaps(500, 1100, 400, 420)
    assert table.ruling() == ("last", 3, 4)


def test_a_pile_gives_no_more_than_most_taken():
    table = BareCore("pizza pizza", "pizza pizza", "goat goat", most_taken=2)
    for _ in range(3):
        table.card()
    table.slaps(300, 400, 500)
    assert table.ruling() == ("last", 3)
    assert table.core.game.deal.counts[3] == 3


def test_a_bare_slap_on_a_special_takes_no_star_from_the_others():
    game = games.start(setup("party"))
    game = replace(game, deal=replace(game.deal, hands=dict.fromkeys((1, 2, 3), ("gorilla", "cat"))))
    acted = [
        move for seat in (1, 2) for move in (Act(700 * MS, seat, "gorilla"), Slap((900 + seat) * MS, seat))
    ]
    turn = Turn(Conditions(), (Slap(400 * MS, 3), *acted))
    assert play_turn(game, turn).game.stars == {1: 2, 2: 1, 3: 0}


def test_against_the_box_a_small_childs_mashing_costs_no_life():
    game = at_a_match(games.start(setup("together")))
    game = replace(game, deal=replace(game.deal, heat={3: 6}))
    turn = Turn(Conditions(forgiven=frozenset([3])), (Slap(400 * MS, 1), Slap(500 * MS, 2)))
    assert play_turn(game, turn).outcome.ending == "cleared"


def test_a_slow_partners_slap_is_no_flinch_on_the_next_card():
    table = BareCore("taco pizza", "pizza pizza", teams=TEAMS)
    table.card()
    table.slaps(400, 1700, 450, 460)
    assert table.ruling() == ("last", 3, 4)
    table.card()
    assert table.ruling() == ("pass",)


@pytest.mark.parametrize(
    "teams", [((1, 2), (3, 4)), ((1, 5), (2, 3), (4, 8)), ((1, 2), (3, 4), (5, 6), (7, 8))]
)
def test_other_teams_put_everyone_with_everyone_once_and_then_come_back(teams):
    turns = 2 * len(teams) - 1
    pairs = [pair for n in range(turns) for pair in other_teams(teams, n)]
    assert sorted(pairs) == list(combinations(sorted(seat for team in teams for seat in team), 2))
    assert other_teams(teams, 0) == other_teams(teams, turns) == teams
