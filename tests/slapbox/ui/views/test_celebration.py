"""An ending agrees with what is on the screen."""

from msgspec.structs import replace

from slapbox.game.game import Length, Result, Setup, start
from slapbox.game.tally import Tally
from slapbox.game.turn import Conditions, Ending, Outcome, Turn
from slapbox.game.twists import Twist
from slapbox.store.editions import load_edition
from slapbox.ui.views import celebration

NAMES = {1: "Red", 2: "Blue", 3: "Green"}


def ended(results, **keys):
    edition = load_edition("classic")
    game = start(Setup(deck=edition.deck, rules=edition.rules, seats=(1, 2, 3), seed=1, **keys))
    return replace(game, results=results, deal=replace(game.deal, winners=results[-1].winners))


def played(best):
    tally = Tally(best)
    tally.add(Turn(Conditions(watched=frozenset(NAMES))), Outcome(Ending.PASS, 0))
    return tally


def test_a_champion_on_cards_is_shown_with_the_cards_of_all_the_deals():
    deals = (Result((1,), {1: 0, 2: 30, 3: 20}, False), Result((2,), {1: 11, 2: 0, 3: 40}, False))
    game = ended(deals, length=Length(deals=2))
    assert celebration.title(game, NAMES, Tally()) == "Red wins!"
    assert celebration.counts(game) == {1: 11, 2: 30, 3: 60}
    assert celebration.last_deal(game, NAMES) == "The last deal went to Blue"


def test_a_best_score_against_the_box_crowns_the_table():
    lost = ended((Result((1, 2, 3), {}, False),), rounds=(Twist(beat_ms=900),) * 2, lives=1)
    game = replace(lost, lives_lost=1, stars=dict.fromkeys(NAMES, 9))
    assert (celebration.crowned(game, played(8)), celebration.title(game, NAMES, played(8))) == (
        (1, 2, 3),
        "A new best score!",
    )
    assert (celebration.crowned(game, played(9)), celebration.title(game, NAMES, played(9))) == (
        (),
        "The box wins this time!",
    )
