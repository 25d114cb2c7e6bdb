"""The mode in which the player in turn flips, and says the word."""

import pytest

import slapbox.devices.microphone
from slapbox.devices.microphone import Heard
from slapbox.game.players import Level, Player
from slappad.clock import MS
from slappad.layout import standard_layout
from slappad.testing import MockBox

PLAIN = ("goat goat", "pizza goat", "pizza goat")
MATCH = ("taco goat", "pizza goat", "pizza goat")


@pytest.fixture
def table(new_room):
    def deal(hands, **keys):
        room = new_room(mode="players", **keys).deal(*hands)
        room.until("flip")
        return room

    return deal


def flip(room, seat):
    room.box.touch(seat, "deck")
    return room.until("card", 1000)


def vote(room, *seats):
    room.until_text("?", 2000) if room.table.core.vote else room.until("call", 2000)
    for seat in seats:
        room.box.slap(seat, at_ms=900)


def cards(room):
    return sum(event["event"] == "card" for event in room.events)


def test_only_the_seat_in_turn_can_flip(table):
    room = table(PLAIN)
    room.box.touch(2, "deck")
    room.wait(5000)
    assert cards(room) == 0
    assert flip(room, 1)["seat"] == 1


def test_the_table_is_not_told_to_call_once_its_calls_have_run_out(table):
    room, reminded = table(("goat " * 5,) * 2 + ("taco " * 5,)), []
    for seat in (1, 2, 3, 1):
        flip(room, seat)
        reminded.append("Call it!" in room.text)
        room.wait(500)
        room.centre()
        room.wait(8000)
    assert reminded == [True, True, True, False]


def test_three_people_are_not_asked_to_outvote_one_or_to_call_what_is_settled(table):
    room = table(PLAIN)
    flip(room, 1)
    room.wait(500)
    room.centre()
    room.until_text("Red, slap to own up!", 3000)
    vote(room, 1)
    room.until("verdict")
    assert "Call it!" not in room.text


def test_the_next_player_need_not_wait_for_the_tempo(table):
    room = table(PLAIN)
    flip(room, 1)
    room.wait(500)
    room.box.touch(2, "deck")
    assert room.until("card", 20)["seat"] == 2


def test_a_seat_with_no_deck_flips_with_its_pad_and_that_is_no_flinch(table):
    room = table(PLAIN, box=MockBox(standard_layout(3, sensors=False)))
    room.press(1)
    room.until("flip")
    assert [event["event"] for event in room.events] == ["flip", "card", "flip"]


@pytest.mark.parametrize("after_ms", [300, 5000])
def test_the_table_calls_a_wrong_word_until_the_next_flip(table, after_ms):
    room = table(PLAIN)
    flip(room, 1)
    room.wait(after_ms)
    room.centre()
    vote(room, 1)
    room.until("flip")
    assert [(outcome.reason, outcome.takers) for outcome in room.table.tally.outcomes] == [
        ("wrong_word", (1,))
    ]


def test_a_flinch_that_a_wrong_word_caused_is_taken_back(table):
    room = table(PLAIN)
    flip(room, 1)
    room.slaps(None, 400)
    room.wait(1500)
    room.centre()
    vote(room, 1)
    room.until("flip")
    assert [(outcome.reason, outcome.takers) for outcome in room.table.tally.outcomes] == [
        ("wrong_word", (1,))
    ]


def test_the_due_word_is_neither_shown_nor_said_until_the_card_has_been_judged(table):
    room = table(PLAIN)
    flip(room, 1)
    assert "Taco" not in room.text and "Taco" not in room.speaker.said
    room.until("flip")
    assert "Taco" in room.text


def test_in_the_holiday_edition_the_box_says_the_right_word_instead(table):
    room = table(("elf elf", "elf elf", "elf elf"), edition="holiday")
    flip(room, 1)
    room.wait(500)
    room.centre()
    room.until_text("The word was Santa")
    assert room.speaker.said[-1] == "Santa"


def test_holding_the_centre_button_pauses(table):
    room = table(PLAIN)
    room.centre(hold_ms=1000)
    assert "Paused" in room.text


def test_hesitating_costs_the_pile_by_house_rule(table):
    room = table(PLAIN, rules={"hesitation_ms": 2000})
    flip(room, 1)
    event = room.until("verdict", 3300)
    assert (event["reason"], event["takers"]) == ("hesitation", [2])


class Microphone:
    """Hears "Cat", 900 ms after each card."""

    problem = None

    def begin(self, due, at_ns):
        self.sure_ns = at_ns + 900 * MS

    def poll(self, now_ns):
        return Heard("Cat") if now_ns >= self.sure_ns else None

    def deafen(self, from_ns, until_ns):
        pass

    def close(self):
        pass


def test_the_verdict_waits_for_the_microphone_and_the_box_keeps_quiet(table, monkeypatch):
    monkeypatch.setattr(slapbox.devices.microphone, "open_listener", lambda *_: Microphone())
    monkeypatch.setattr("threading.Thread.start", lambda thread: thread.run())
    room = table(MATCH, microphone=True)
    flip(room, 1)
    room.slaps(300, 400, 500)
    assert room.until("verdict")["reason"] == "wrong_word"
    room.until_text("Red said Cat, not Taco", within_ms=100)
    assert "Taco" not in room.speaker.said


def test_the_box_says_that_it_is_listening_when_the_calls_have_run_out(table, monkeypatch):
    monkeypatch.setattr(slapbox.devices.microphone, "open_listener", lambda *_: Microphone())
    monkeypatch.setattr("threading.Thread.start", lambda thread: thread.run())
    monkeypatch.setattr("slapbox.game.calls.Allowance.left", 0)
    room = table(PLAIN, microphone=True)
    flip(room, 1)
    assert "The box is listening." in room.text and "Wrong word?" not in room.text


def test_a_call_belongs_to_the_card_on_which_it_began(table):
    room = table(PLAIN)
    flip(room, 1)
    room.box.slap(0, at_ms=800, hold_ms=150)
    room.box.touch(2, "deck", at_ms=880)
    vote(room, 1)
    assert (room.until("verdict")["takers"], cards(room)) == ([1], 1)


def test_a_call_that_is_late_for_one_card_does_not_foul_the_next_player(table):
    room = table(PLAIN)
    flip(room, 1)
    room.wait(900)
    flip(room, 2)
    room.box.slap(0, at_ms=60)
    assert room.until("flip")["seat"] == 3
    assert "verdict" not in [event["event"] for event in room.events]


def test_a_bot_leaves_time_to_call_a_persons_wrong_word(new_room):
    players = [Player(seat=1), Player(seat=2, bot=Level.HARD), Player(seat=3)]
    room = new_room(mode="players", tempo="wild").deal(*PLAIN, players=players)
    room.until("flip")
    flip(room, 1)
    room.box.slap(0, at_ms=1800)
    vote(room, 1)
    assert (room.until("verdict")["takers"], cards(room)) == ([1], 1)


def test_a_pause_let_go_too_soon_fouls_nobody(table):
    room = table(PLAIN)
    flip(room, 1)
    room.centre(hold_ms=650)
    assert room.until("flip")["seat"] == 2


def test_the_pause_comes_while_the_button_is_still_held(table):
    room = table(PLAIN)
    room.box.slap(0, hold_ms=4000)
    assert room.until("pause", 850)


def test_a_room_that_keeps_hesitating_is_waited_for(table):
    room = table(PLAIN, rules={"hesitation_ms": 1000})
    room.wait(120_000)
    assert (len(room.table.tally.outcomes), room.stage.status) == (2, "Paused")


def test_the_others_can_overrule_the_microphone(table, monkeypatch):
    monkeypatch.setattr(slapbox.devices.microphone, "open_listener", lambda *_: Microphone())
    monkeypatch.setattr("threading.Thread.start", lambda thread: thread.run())
    room = table(PLAIN, microphone=True)
    flip(room, 1)
    room.until("verdict")
    room.centre()
    vote(room, 2, 3)
    room.until_text("The box misheard.", 2000)


def test_after_a_pause_the_first_card_reminds_the_table_of_its_word(table):
    room = table(PLAIN)
    flip(room, 1)
    room.centre(hold_ms=1000)
    room.until_text("Paused")
    room.choose("Play on")
    room.until("flip")
    flip(room, 2)
    assert "Cat" in room.text
