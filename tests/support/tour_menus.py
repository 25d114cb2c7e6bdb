"""Visits every screen outside a game in play."""

from family import Family
from living_room import Room
from slapbox.game.players import Player
from slapbox.store.records import Standing
from slapbox.ui import speech
from slapbox.ui.language import _
from slapbox.ui.views import honours
from slapbox.ui.views.avatars import PLAYER_AVATARS
from slappad.clock import MS, SECOND

NAMES = ("Maximilianna", "Bea", "WWWWWWWWWWWW", "Grandad", "Zoë", "Christabelle", "Al", "Bartholomäus")


def tour_menus(seats, settings):
    """Yields a name and the room, with that screen up. `settings` are a `Room`'s."""
    for part in (_lobby, _menus, _lesson, _evening):
        yield from part(seats, settings)


def _family(seats):
    return [
        Player(seat=seat, name=name, avatar=face, little=seat == 2, handicap=150 if seat in (2, 3) else 100)
        for seat, name, face in zip(range(1, seats + 1), NAMES, PLAYER_AVATARS, strict=False)
    ]


def _seated(room, seats):
    room.stage.family.seat(_family(seats))
    for seat in range(1, seats + 1):
        room.press(seat)


def _lobby(seats, settings):
    with Room(**settings).switch_on() as room:
        yield "lobby-empty", room
        room.wait(26_000)
        yield "demonstration", room
        room.wait(70_000)
        yield "asleep", room
        room.stage.family.seat(_family(seats - 1))
        for seat in range(1, seats + 1):
            room.press(seat)
            room.wait(6000 if seat == 3 else 0)
        room.wait(800)
        yield "lobby", room


def _menus(seats, settings):
    with Room(**settings).switch_on() as room:
        room.stage.phone.offered = True
        _seated(room, seats)
        room.centre()
        yield "games", room
        room.choose(_("Players"))
        yield "menu-players", room
        room.choose(NAMES[0])
        yield "menu-person", room
        room.choose(_("Face"))
        yield "faces", room
        room.centre()
        room.choose(_("Name"))
        yield "menu-name", room
        room.choose(_("Spell a name"), "B", "E", "N")
        yield "speller", room
        room.choose(_("Done"), _("Back"), _("Back"), _("More"))
        yield "menu", room
        for name, label in (("edition", "Edition"), ("house-rules", "House rules"), ("game", "Game")):
            room.choose(_(label))
            yield f"menu-{name}", room
            room.choose(_("Back"))
        room.choose(_("Sound and screen"))
        yield "menu-box", room
        room.choose(_("TV delay"))
        room.wait(300)
        yield "tap-along", room
        room.centre()
        room.choose(_("Back"), _("Leaderboard"))
        yield "leaderboard-empty", room
        standings = [
            Standing(name, 9 + n, 7 - n, (240 + 31 * n) * MS, (388 + 40 * n) * MS)
            for n, name in enumerate(NAMES[:4])
        ]
        room.start(room.stage.hold(honours.leaderboard(standings), SECOND))
        yield "leaderboard", room


def _lesson(seats, settings):
    with Room(**settings).switch_on() as room:
        _seated(room, seats)
        room.centre()
        room.choose(_("Learn to play"))
        yield "lesson-intro", room
        room.until_text(_("Pile"))
        room.press(1)
        yield "lesson-match", room
        room.until_text(speech.prompt_text(room.stage.edition.specials[0]))
        yield "lesson-special", room
        room.press(1)
        yield "lesson-not-yet", room


def _evening(seats, settings):
    with Room(**settings | {"rules": {"max_hand": 3}}).switch_on() as room:
        _seated(room, seats)
        room.stage.family.climb(NAMES[0], 3)
        room.centre()
        room.centre()
        _play(room)
        yield "awards", room
        room.centre()
        yield "rematch", room
        room.choose(_("Tonight"))
        yield "tonight", room
        room.centre()
        room.choose(_("Another game"), _("Ladder"))
        if seats > 1:
            yield "who-climbs", room
            room.centre()
        _play(room)
        room.centre()
        yield "ladder", room
        room.choose(_("Another game"), _("Beat the box"))
        Family(room).play(cards=12)
        room.centre()
        room.choose(_("End this game"), _("Yes, end it"))
        room.until_text(_("Awards"))
        room.centre()
        yield "together", room


def _play(room):
    Family(room).play()
    room.until_text(_("Awards"))
