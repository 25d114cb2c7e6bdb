"""What the renderer shows, and what it sends to the graphics chip."""

import gc

import pygame
import pytest
from msgspec.structs import replace

from slapbox.devices.screen.display import Display
from slapbox.devices.screen.looks import Backdrop, Box, Drawing, Glow, Group, Sprite, Text
from slapbox.devices.screen.textures import LARGEST_PX

BLACK = Backdrop("#000000")
DISC = '<svg viewBox="0 0 10 10"><circle cx="5" cy="5" r="5" fill="#{:06x}"/></svg>'
TILE = Group(
    400,
    200,
    (
        Sprite(Box(400, 200, "#3a2d78", 40, 8, "#ffd23f")),
        Sprite(Box(80, 80, "#ff0000", 10), -170, -30, -1),
        Sprite(Drawing(DISC.format(0x00FF00), 80), 130, 40),
    ),
)


@pytest.fixture
def display():
    display = Display(full=False, window=(800, 450))
    display.open()
    display.backdrop = BLACK
    yield display
    display.close()


def shown(display, *sprites):
    display.show(sprites)
    return display.canvas.surface


def ink(surface):
    lit = pygame.mask.from_threshold(surface, "black", (60, 60, 60))
    lit.invert()
    first, *rest = lit.get_bounding_rects()
    return first.unionall(rest)


def differing(one, other):
    """How many pixels are plainly different."""
    same = pygame.mask.from_threshold(one, "black", (48, 48, 48), other)
    return one.width * one.height - same.count()


def painted(display, sprite):
    surface = display.canvas.surface
    surface.fill("black")
    surface.blit(*display.canvas.painter.place(sprite, (0, 0)))
    return surface


def uploaded(display):
    return display.canvas.shapes.textures.uploaded_bytes


def rest(display):
    while display.work_ahead():
        pass


@pytest.mark.parametrize("angle", [0, 90, 180, 270, -90])
@pytest.mark.parametrize("side", [-1, 0, 1])
def test_a_look_drawn_from_pieces_is_the_same_as_one_painted_whole(display, angle, side):
    sprite = Sprite(TILE, 800, 450, side, angle)
    assert differing(shown(display, sprite), painted(display, sprite)) == 0


@pytest.mark.parametrize("text", ["Jolly AVATAR", "312.5 ms", "Éjà vu, ça va"])
def test_text_drawn_letter_by_letter_lies_where_the_font_sets_it(display, text):
    sprite = Sprite(Text(text, 120), 800, 450)
    pieces, whole = ink(shown(display, sprite)), ink(painted(display, sprite))
    assert pieces.inflate(6, 2).contains(whole) and whole.inflate(6, 2).contains(pieces)


def test_a_sprite_is_turned_clockwise_scaled_and_faded(display):
    bar = Sprite(Box(400, 40, "#ffffff"), 800, 450, -1)
    assert ink(shown(display, replace(bar, angle=90))) == (390, 225, 20, 200)
    assert ink(shown(display, replace(bar, scale=0.5))) == (400, 220, 100, 10)
    assert shown(display, replace(bar, angle=45)).get_at((500, 325)) == pygame.Color("white")
    assert shown(display, replace(bar, alpha=0.5)).get_at((500, 225)).r == pytest.approx(127, abs=2)


def test_turning_scaling_and_fading_a_pinned_look_sends_nothing(display):
    display.pin([TILE])
    rest(display)
    before = uploaded(display)
    for step in range(1, 30):
        assert display.show([Sprite(TILE, 800, 450, angle=15 * step, scale=step / 20, alpha=step / 30)])
    assert uploaded(display) == before


def test_a_figure_that_changes_sends_nothing_once_its_letters_are_pinned(display):
    display.pin([Text("0123456789.ms", 60), Box(100, 20, "#ffffff", 8)])
    rest(display)
    before = uploaded(display)
    for value in range(100, 1500, 7):
        colour = f"#{value:06x}"
        display.show(
            [Sprite(Text(f"{value / 10} ms", 60, colour), 800, 450), Sprite(Box(value, 20, colour, 8))]
        )
    assert uploaded(display) == before


@pytest.mark.parametrize("look", [Box(300, 300, "#ffffff", 150), Drawing(DISC.format(0xFFFFFF), 300)])
def test_a_curved_edge_is_smooth(display, look):
    surface = shown(display, Sprite(look, 800, 450))
    for y in range(155, 296):  # Every row's ink is the circle's chord, to a fraction of a pixel.
        chord = 2 * (75**2 - (y + 0.5 - 225) ** 2) ** 0.5
        assert sum(surface.get_at((x, y)).r for x in range(300, 500)) / 255 == pytest.approx(chord, abs=0.7)


def test_the_straight_edge_of_a_tilted_look_is_smooth(display):
    surface = shown(display, Sprite(Box(400, 200, "#ffffff"), 800, 450, angle=4))
    greys = {surface.get_at((x, y)).r for x in range(350, 450) for y in range(165, 185)}
    assert len(greys) > 10


def test_the_backdrop_covers_a_screen_of_another_shape_and_swaps_colours():
    display = Display(full=False, window=(400, 400))
    display.open()
    display.pin([TILE])
    display.show([Sprite(TILE, 800, 450)])
    display.backdrop = Backdrop("#ff0000", "#0000ff", recolour=(("#3a2d78", "#00ff00"),))
    surface = shown(display, Sprite(TILE, 800, 450))
    display.close()
    assert surface.get_at((0, 0)).r > 250 and surface.get_at((399, 399)).b > 250
    assert surface.get_at((200, 200)).g > 250


def test_a_backdrops_edging_stays_at_the_top_and_bottom_of_a_tall_screen():
    display = Display(full=False, window=(400, 400))
    display.open()
    trim = Box(1600, 40, "#ffffff")
    display.backdrop = Backdrop("#000000", edging=(Sprite(trim, 800, 20), Sprite(trim, 800, 880)))
    surface = shown(display)
    display.close()
    assert [y for y in range(400) if surface.get_at((200, y)).r > 128] == [*range(10), *range(390, 400)]


@pytest.mark.parametrize(
    "window", [(1366, 768), (1501, 1003), (1025, 768), (333, 217), (1920, 540), (2560, 1440), (3840, 2160)]
)
def test_a_band_runs_from_side_to_side_with_no_gap(window):
    display = Display(full=False, window=window)
    display.open()
    snow = Drawing(
        '<svg viewBox="0 0 400 400"><rect x="-9" width="418" height="400" fill="#fff"/></svg>', 400
    )
    display.backdrop = Backdrop("#000000", bands=((snow, 888),))
    surface = shown(display)
    display.close()
    assert min(surface.get_at((x, window[1] - 1)).r for x in range(window[0])) > 245


@pytest.mark.parametrize("window", [(1, 1), (8, 5), (12, 900)])
def test_a_window_that_is_dragged_down_to_nothing_is_still_drawn(window):
    display, tile = Display(full=False, window=window), Drawing(DISC.format(0xFFFFFF), 400)
    display.open()
    display.backdrop = Backdrop("#000000", "#0000ff", tile, bands=((tile, 32),))
    drawn = display.show([])
    display.close()
    assert drawn


def test_a_glow_of_any_size_is_a_small_texture(display):
    surface = shown(display, Sprite(Glow(900, 900, "#ff0000"), 800, 450))
    assert uploaded(display) < 100_000
    assert (
        surface.get_at((400, 225)).r > 240 > surface.get_at((500, 225)).r > surface.get_at((700, 225)).r == 0
    )


@pytest.mark.parametrize("window", [(800, 450), (701, 333), (300, 2500), (2560, 1440), (2240, 1260)])
def test_a_backdrops_fade_and_tiles_reach_every_edge_with_no_seam(window):
    dot = DISC.format(0xFFFF00).replace('r="5"', 'r="2"')
    display = Display(full=False, window=window)
    display.open()
    display.backdrop = Backdrop("#ff0000", "#ff00ff", Drawing(dot, 200))
    surface = shown(display)
    display.close()
    red = pygame.mask.from_threshold(surface, "#ff8080", (8, 255, 255))
    assert red.count() == window[0] * window[1]
    unit = min(window[0] / 1600, window[1] / 900)
    assert surface.get_at((round(300 * unit), round(300 * unit))).g > 245
    assert max(surface.get_at((x, window[1] - 1)).b for x in range(window[0])) > 250
    low_row = (surface.get_at((x, window[1] - 1)) for x in range(window[0]))
    assert min(pixel.b + pixel.g for pixel in low_row) > 230


def test_no_texture_is_too_large_for_a_pi_zero_even_on_a_4k_screen():
    display = Display(full=False, window=(3840, 2160))
    display.open()
    huge = Drawing('<svg viewBox="0 0 100 10"><rect width="100" height="10" fill="#fff"/></svg>', 2400)
    surface = shown(display, Sprite(huge, 800, 450))
    [texture] = display.canvas.shapes.of(huge).used
    assert max(texture.width, texture.height) == LARGEST_PX
    del texture
    display.close()
    assert surface.size == (3840, 2160)
    assert min(surface.get_at((3830, 1080))) > 250


def test_textures_stay_within_their_limit_and_what_is_pinned_comes_back(display):
    label = Text("Pinned", 50)
    display.pin([TILE, label])
    most = 0
    for step in range(120):
        display.show(
            [
                Sprite(Text("ABCDEFGHJKLMNOP", 200 + 2 * step, width=9999)),
                Sprite(Drawing(DISC.format(step), 900)),
            ]
        )
        rest(display)
        most = max(most, display.canvas.shapes.held_bytes)
    assert uploaded(display) > 100e6 and most < 35e6
    before = uploaded(display)
    display.show([Sprite(TILE), Sprite(label)])
    assert uploaded(display) == before


def test_small_textures_do_not_pile_up(display):
    dots = [Drawing(DISC.format(step), 8) for step in range(600)]
    for dot in dots:
        display.show([Sprite(dot)])
        rest(display)
    assert 100 < sum(map(display.canvas.shapes.has, dots)) < 300


def test_the_picture_comes_back_whole_with_the_tv(display):
    display.backdrop = Backdrop("#102030", "#302010", Drawing(DISC.format(0x203040), 200))
    display.pin([TILE])
    sprites = (Sprite(TILE, 500, 300), Sprite(Text("Back again", 80), 900, 700))
    before, old_canvas = pygame.image.tobytes(shown(display, *sprites), "RGB"), display.canvas
    display.close()
    assert not display.show(sprites)
    display.open()
    del old_canvas
    gc.collect()
    assert display.blank and not display.painted
    assert pygame.image.tobytes(shown(display, *sprites), "RGB") == before


def test_a_frame_that_is_the_same_is_not_drawn_again_until_the_window_is_uncovered(display):
    assert [display.show([Sprite(TILE)]) for _ in range(2)] == [True, False]
    display.exposed()
    assert display.show([Sprite(TILE)])
