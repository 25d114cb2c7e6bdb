"""Visits every screen by playing, for the tests that check them all and for screenshots."""

import itertools

from msgspec.structs import replace

from family import Family
from living_room import Room
from slapbox.game.deal import Kind
from slapbox.game.game import start
from slapbox.game.handicaps import as_little
from slapbox.game.kinds import GameKind
from slapbox.game.phases import Phase
from slapbox.game.players import Level, Mode, Player
from slapbox.game.twists import TWISTS
from slapbox.store.setups import make_setup
from slapbox.ui.language import _
from slapbox.ui.scenes.new_table import new_table
from slapbox.ui.scenes.table import Table
from slapbox.ui.scenes.teams import choose_teams
from slapbox.ui.views.avatars import PLAYER_AVATARS
from slapbox.ui.views.prompts import trouble
from tour_menus import tour_menus


def tour(seats, size, parts=None, **settings):
    """Yields a name and the room, with that screen up."""
    settings = {"pads": seats, "size": size, "seats": seats, **settings}
    for part in parts or (tour_menus, *IN_PLAY):
        yield from part(seats, settings)


def _hands(room, *hands):
    """The classic cards' names stand for the edition's."""
    classic = ("taco", "cat", "goat", "cheese", "pizza", "gorilla", "groundhog", "narwhal")
    deck = room.stage.edition.deck
    own = dict(zip(classic, (*deck.words, *deck.specials), strict=True))
    return [" ".join(own[card] for card in hand.split()) for hand in hands]


def _people(seats):
    return [Player(seat=seat, avatar=PLAYER_AVATARS[seat] * (seat % 2)) for seat in range(1, seats + 1)]


def _game(seats, settings):
    players = [replace(each, handicap=180) if each.seat == 3 else each for each in _people(seats)]
    players[3:] = [Player(seat=each.seat, bot=Level.HARD) if each.seat % 2 else each for each in players[3:]]
    people, classic = [each.seat for each in players if not each.bot], {"classic_ending": True}
    hands = ["pizza taco", "cat gorilla goat cheese taco", "goat goat", *["pizza goat cat"] * (seats - 3)]
    with Room(deals=1, rules=classic | {"wrong_action_penalty": True}, **settings) as room:
        room.deal(*_hands(room, *hands), players=players).wait(700)
        yield "countdown", room
        room.until("card")
        yield "plain", room
        room.until("card")
        for seat in people:
            room.box.slap(seat, at_ms={1: 380, 2: 684, 3: 715}.get(seat, 592 - 29 * (seat - 4)))
        room.wait(450)
        yield "match", room
        room.until("verdict")
        room.wait(100)
        yield "verdict", room
        room.wait(600)
        yield "verdict-flying", room
        room.until("card")
        specials = room.stage.edition.deck.specials
        room.act(1, specials[0], 200)
        room.act(3, specials[2], 400)
        room.wait(400)
        yield "special", room
        room.until("verdict")
        room.wait(100)
        yield "verdict-wrong-action", room
        room.until("card")
        room.slaps(413, 412)
        room.until("verdict")
        room.wait(200)
        yield "verdict-flinch", room
        room.centre()
        room.until_text(_("Paused"))
        yield "paused", room
        room.choose(_("The last verdict"))
        yield "last-verdict", room
    with Room(deals=1, limit_minutes=2, rules=classic, **settings) as room:
        room.deal(*_hands(room, "taco", *["goat pizza"] * (seats - 1)), players=players).until("card")
        yield "clock", room
        room.slaps(190, 330)
        room.wait(1200)
        yield "verdict-win", room
        room.until("win")
        room.wait(2000)
        yield "win", room


def _by_hand(seats, settings):
    with Room(mode="players", rules={"wrong_word_penalty": True, "classic_ending": True}, **settings) as room:
        room.deal(*_hands(room, "goat cat", "cat", *["taco pizza"] * (seats - 2))).until("flip")
        yield "flip", room
        room.box.touch(1, "deck")
        room.until("card")
        yield "word-hidden", room
        room.wait(500)
        room.centre()
        room.until("call")
        room.slaps(None, 900)
        room.wait(1000)
        yield "vote", room
        room.slaps(100)
        room.until("verdict")
        room.wait(100)
        yield "verdict-wrong-word", room
        room.box.slap(3, hold_ms=60_000)
        room.wait(7000)
        room.box.touch(1, "deck")
        room.until("card")
        yield "stuck-pad", room


def _mishaps(seats, settings):
    with Room(rules={"classic_ending": True}, **settings) as room:
        room.deal(*_hands(room, *["taco " * 12] * seats)).until("card")
        room.slaps(*[300] * (seats - 2), 412, 412)
        room.wait(1200)
        yield "verdict-tie", room
        room.until("card")
        room.slaps(*range(380, 380 + 9 * (seats - 2), 9), 451, 452.4)
        room.wait(1200)
        yield "photo-finish", room
        for _card in range(3):
            room.until("card")
            room.slaps(2200, *range(300, 300 + 20 * (seats - 1), 20))
        room.until_text(_("Yes, please"))
        yield "head-start-offer", room
        room.centre()
        room.until("card")
        yield "little-one", room
        room.until("pause")
        yield "anyone-there", room
        room.press(2)
        for _card in range(3):
            room.until("card")
            room.slaps(None, None, 50)
        room.until("card")
        yield "mashing", room
        cause = "/var/lib/slapbox/config/settings.toml: unknown key 'volumme'"
        room.start(
            room.stage.hold(trouble(_("The box needs a grown-up"), cause, "Did you mean 'volume'?"), 1)
        )
        yield "trouble", room
    with Room(**settings) as room:
        room.deal(*_hands(room, *["gorilla cat"] * seats)).until("card")
        room.box.chip(1).unplug()
        room.until("again")
        yield "again", room


def _kinds(seats, settings):
    for kind in GameKind:
        with Room(**settings) as room:
            people = [
                as_little(each) if each.seat == 2 and kind is GameKind.TEAMS else each
                for each in _people(seats)
            ]
            table = new_table(room.stage, people, kind, 3, rung=2, explain=kind is not GameKind.TEAMS)
            if kind is GameKind.TEAMS:
                room.stage.joined = {each.seat: each for each in people}
                yield "teams-explained", room.start(choose_teams(room.stage, 0, explain=True))
                room.start(table.play())
            else:
                yield f"{kind}-explained", room.start(table.play())
                room.centre()
            yield f"{kind}-begins", room
            Family(room).play(cards=5)
            room.until("verdict") if kind is not GameKind.TOGETHER else room.wait(900)
            yield f"{kind}-in-play", room
            if kind is GameKind.TOGETHER:
                for seat in itertools.cycle(range(1, seats + 1)):
                    room.until("card")
                    room.box.slap(seat, at_ms=50)
                    room.wait(100)
                    if table.core.game.lives == 1 and table.core.phase is Phase.VERDICT:
                        break
                room.until("win")
                room.wait(100)
                yield "together-over", room


def twists(seats, settings):
    for name, twist in TWISTS.items():
        with Room(**settings) as room:
            stage, people = room.stage, _people(seats)
            setup = replace(
                make_setup(stage.settings, stage.edition, people, 1, kind=GameKind.PARTY), rounds=(twist,)
            )
            room.start(Table(stage, start(setup), people, stage.edition, Mode.BOX).play())
            yield f"round-{name}", room
            if name in ("two_cards", "backwards"):
                room.until("card")
                yield f"card-{name}", room
            if name == "two_cards":
                while stage.core.deal.racing is not Kind.MATCH:
                    room.until("card")
                room.slaps(*range(380, 380 + 9 * (seats - 2), 9), 451, 452.4)
                room.wait(1200)
                yield "photo-finish-two_cards", room


IN_PLAY = (_game, _by_hand, _mishaps, _kinds, twists)
