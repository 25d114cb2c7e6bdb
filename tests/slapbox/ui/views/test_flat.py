"""A screen that lies flat between the players."""

import pygame
import pytest

from living_room import Room, texts
from slapbox.devices.screen.looks import HEIGHT, MIDDLE, Box, Group, Sprite, Text
from slapbox.ui.views import flat
from slapbox.ui.views.flat import FAR, LEFT, NEAR, RIGHT, Flat, seating

TILE = Group(160, 140, (Sprite(Box(160, 140, "#ffffff")),))


@pytest.mark.parametrize(
    ("count", "sides"),
    [
        (2, [NEAR, FAR]),
        (3, [NEAR, LEFT, FAR]),
        (4, [NEAR, LEFT, FAR, RIGHT]),
        (6, [NEAR, NEAR, LEFT, FAR, FAR, RIGHT]),
        (8, [NEAR, NEAR, LEFT, LEFT, FAR, FAR, RIGHT, RIGHT]),
    ],
)
def test_pads_go_round_the_screen_clockwise(count, sides):
    places = seating(range(1, count + 1))
    assert [places[seat][0] for seat in range(1, count + 1)] == sides
    tiles = [side.facing(Sprite(TILE, x, 780)) for side, x in map(places.get, range(1, count + 1))]
    bearings = [
        (pygame.Vector2(each.x - MIDDLE, each.y - HEIGHT / 2).as_polar()[1] - 45) % 360 for each in tiles
    ]
    assert bearings == sorted(bearings)


def test_a_bot_with_no_pad_moves_nobody_to_another_side():
    alone, with_bots = seating([1, 2, 3]), seating([1, 2, 3], [1, 3, 4, 5, 6])
    assert {seat: with_bots[seat][0] for seat in alone} == {seat: side for seat, (side, _) in alone.items()}
    assert len(set(with_bots.values())) == 6


def test_what_lies_on_a_tile_goes_with_it_and_all_else_faces_every_side():
    count, title = Text("7", 40), Text("Title", 80)
    shown = Flat().arrange(
        [Sprite(TILE, 300, 780, tag=2), Sprite(count, 330, 760), Sprite(title, 800, 100)], [1, 2]
    )
    tile, figure, *titles = shown
    assert (tile.angle, figure.angle, figure.x - tile.x, figure.y - tile.y) == (180, 180, -30, 20)
    assert [(each.look, each.angle) for each in titles] == [(title, angle) for angle in (0, 90, 180, 270)]


def test_something_on_its_way_to_a_seat_lands_on_that_seats_tile():
    tile, landed = Flat().arrange(
        [Sprite(TILE, 300, 780, tag=2), Sprite(Box(9, 9, "#ffffff"), 300, 780, tag=2)], [1, 2, 3]
    )
    assert (landed.x, landed.y) == (tile.x, tile.y)


def test_confetti_is_not_copied():
    assert len(Flat().arrange([Sprite(TILE, 10, 10, tag=flat.SCENERY)], [1, 2])) == 1


def test_choosing_the_view_changes_the_screen_at_once_and_back():
    with Room().switch_on() as room:
        upright = pygame.image.tobytes(room.stage.display.canvas.surface, "RGB")
        sprites, angles = room.loop.frame.sprites, []
        for view in ("table", "tv"):
            room.stage.choose(view=view)
            room.stage.display.show(shown := room.stage.in_view(sprites))
            angles.append({round(sprite.angle / 90) % 4 for sprite in shown})
        assert angles == [{0, 1, 2, 3}, {0}]
        assert pygame.image.tobytes(room.stage.display.canvas.surface, "RGB") == upright


def flat_room(seats):
    hands = ["pizza taco cat", "cat goat cheese", *["goat cat pizza"] * (seats - 2)]
    rules = {"rules": {"two_seats": True}} if seats == 2 else {}
    return Room(pads=seats, seats=seats, size=(800, 450), frame_ms=200, view="table", **rules).deal(*hands)


def on_screen(room):
    """Each sprite as it is shown, and its rectangle in pixels."""
    painter = room.stage.display.canvas.painter
    origin = (400 - MIDDLE * painter.scale, 225 - HEIGHT / 2 * painter.scale)
    for sprite in room.stage.in_view(room.loop.frame.sprites):
        surface, rect = painter.place(sprite, origin)
        yield sprite, surface.get_bounding_rect(128).move(rect.topleft)


@pytest.mark.parametrize("seats", [2, 4, 8])
def test_no_side_sees_the_card_sooner_or_larger_and_each_tile_faces_its_player(seats):
    with flat_room(seats) as room:
        room.until("card")
        placed = list(on_screen(room))
    cards = [(sprite, rect) for sprite, rect in placed if sprite.tag == flat.CARD]
    assert [sprite.angle for sprite, _ in cards] == [0, 90, 180, 270]
    assert len({(sprite.look, sprite.scale) for sprite, _ in cards}) == 1
    assert [rect.centery for _, rect in cards] == pytest.approx([225] * 4, abs=4)
    for sprite, rect in cards:
        covering = {
            other.look
            for other, area in placed
            if other is not sprite and area.colliderect(rect.inflate(-16, -16))
        }
        assert len(covering) <= 1, "only the pile's count may touch a card"
    piles = [rect.inflate(4, 4) for sprite, rect in placed if sprite.tag == flat.PILE]
    assert [pile.collidelistall([rect for _, rect in cards]) for pile in piles] == [[0], [1], [2], [3]]
    assert sorted(
        sprite.angle
        for sprite, _ in placed
        if "Taco" in texts([sprite]) and getattr(sprite.look, "height", 0) > 200
    ) == [0, 90, 180, 270]
    tiles = {sprite.tag: sprite.angle for sprite, _ in placed if isinstance(sprite.tag, int)}
    assert tiles == {seat: side.angle for seat, (side, _) in seating(range(1, seats + 1)).items()}
    assert [rect for _, rect in placed if not pygame.Rect(0, 0, 800, 450).contains(rect)] == []


@pytest.mark.parametrize("view", ["tv", "table"])
def test_nothing_is_sent_to_the_gpu_inside_a_slap_window(view):
    with Room(seats=8, deals=1, limit_minutes=1, frame_ms=200, view=view).switch_on(people=0) as room:
        textures, draw, sent = room.stage.display.canvas.shapes.textures, room.loop.draw, []

        def counted():
            before, running = textures.uploaded_bytes, draw()
            if room.loop.frame.quiet:
                sent.append(textures.uploaded_bytes - before)
            return running

        room.loop.draw = counted
        room.until("win", 200_000)
    assert len(sent) > 50 and set(sent) == {0}
