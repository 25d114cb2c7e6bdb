"""Paints a look into a surface, on the processor, at one scale."""

import io

import pygame

from slapbox.devices.screen.lettering import set_text
from slapbox.devices.screen.looks import Box, Drawing, Glow, Group, Look, Picture, Sprite, Text, Wallpaper

_GLOW_PX = 128
_PLAIN_STRIP_PX = 256
_GLOW = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 128 128"><defs><radialGradient id="g" cx="64" '
    'cy="64" r="62" gradientUnits="userSpaceOnUse">'
    + "".join(
        f'<stop offset="{n / 10}" stop-color="#fff" stop-opacity="{(1 - (n / 10) ** 2) ** 3:.3f}"/>'
        for n in range(11)
    )
    + '</radialGradient></defs><rect width="128" height="128" fill="url(#g)"/></svg>'
)


class Painter:
    def __init__(self, scale: float) -> None:
        self.scale = scale
        self.recolour: dict[str, str] = {}
        self.painted = 0
        """How many looks have been painted."""

    def px(self, units: float) -> int:
        return max(1, round(units * self.scale))

    def colour(self, colour: str) -> str:
        return self.recolour.get(colour, colour)

    def surface(self, look: Look) -> pygame.Surface:
        self.painted += 1
        match look:
            case Text():
                colour = self.colour(look.colour)
                return set_text(look.text, self.px(look.size), colour, self.px(look.width), look.lines)
            case Box():
                return self.box(look, (self.px(look.width), self.px(look.height)), self.colour(look.colour))
            case Picture():
                return _picture(look.path, self.px(look.size))
            case Drawing():
                return _svg(look.svg, self.px(look.size), self.px(look.size))
            case Wallpaper():
                return self._wallpaper(look)
            case Glow():
                surface = pygame.transform.smoothscale(glow(), (self.px(look.width), self.px(look.height)))
                surface.fill(look.colour, None, pygame.BLEND_RGBA_MULT)
                return surface
            case Group():
                return self._group(look)

    def place(self, sprite: Sprite, origin: tuple[float, float]) -> tuple[pygame.Surface, pygame.Rect]:
        """A sprite as it is shown, and where, in pixels from `origin`."""
        surface = self.surface(sprite.look)
        middle = pygame.Vector2(-surface.width * sprite.side * sprite.scale / 2, 0).rotate(sprite.angle)
        if sprite.angle % 90:
            surface = pygame.transform.rotozoom(with_margin(surface), -sprite.angle, sprite.scale)
        elif sprite.angle or sprite.scale != 1:
            surface = pygame.transform.smoothscale_by(surface, max(sprite.scale, 0))
            surface = pygame.transform.rotate(surface, -sprite.angle)
        if sprite.alpha < 1:
            surface.fill((255, 255, 255, max(round(sprite.alpha * 255), 0)), None, pygame.BLEND_RGBA_MULT)
        left = origin[0] + sprite.x * self.scale + middle.x - surface.width / 2
        top = origin[1] + sprite.y * self.scale + middle.y - surface.height / 2
        return surface, surface.get_rect(topleft=(round(left), round(top)))

    def box(self, box: Box, size: tuple[int, int], colour: str) -> pygame.Surface:
        """A box's corners and border, at a size in pixels."""
        (width, height), radius = size, round(box.radius * self.scale)
        if not box.border:
            return _rounded(width, height, radius, colour)
        edge = self.px(box.border)
        surface = _rounded(width, height, radius, self.colour(box.border_colour))
        surface.blit(_rounded(width - 2 * edge, height - 2 * edge, radius - edge, colour), (edge, edge))
        return surface

    def _group(self, group: Group) -> pygame.Surface:
        surface = pygame.Surface((self.px(group.width), self.px(group.height)), pygame.SRCALPHA)
        middle = (surface.width / 2, surface.height / 2)
        for sprite in group.sprites:
            surface.blit(*self.place(sprite, middle))
        return surface

    def _wallpaper(self, paper: Wallpaper) -> pygame.Surface:
        tile = self.surface(paper.tile) if paper.tile else None
        width, height = tile.width if tile else _PLAIN_STRIP_PX, self.px(paper.height)
        fade, top = pygame.Surface((1, height), pygame.SRCALPHA), pygame.Color(paper.top)
        bottom = pygame.Color(paper.bottom)
        for row in range(height):
            fade.set_at((0, row), top.lerp(bottom, row / height))
        surface = pygame.transform.scale(fade, (width, height))
        if tile:
            tile = tile.convert(surface)  # Blending is far quicker between pixels of one format.
            surface.blits([(tile, (0, y)) for y in range(0, height, tile.height)])
        return surface


def glow() -> pygame.Surface:
    """A small white glow, to be stretched and tinted."""
    return _svg(_GLOW, _GLOW_PX, _GLOW_PX)


def with_margin(surface: pygame.Surface, clear: tuple[int, int, int, int] = (0, 0, 0, 0)) -> pygame.Surface:
    """With a clear pixel all round, so that its edges are smooth when it is turned or scaled."""
    larger = pygame.Surface((surface.width + 2, surface.height + 2), pygame.SRCALPHA)
    if any(clear):
        larger.fill(clear)
    unblended = surface.subsurface(surface.get_rect())
    unblended.set_alpha(None)  # Copying its pixels is quicker, and gives the same.
    larger.blit(unblended, (1, 1))
    return larger


def _svg(svg: str, width: int, height: int) -> pygame.Surface:
    return pygame.image.load_sized_svg(io.BytesIO(svg.encode()), (width, height))


def _picture(path: str, size_px: int) -> pygame.Surface:
    """Paint a picture. A missing file, as in an old record, is left out: the card still has its word."""
    try:
        if path.lower().endswith(".svg"):
            return pygame.image.load_sized_svg(path, (size_px, size_px))
        image = pygame.image.load(path)
    except (pygame.error, OSError):
        return pygame.Surface((1, 1), pygame.SRCALPHA)
    full_colour = pygame.Surface(image.size, pygame.SRCALPHA)
    full_colour.blit(image)
    fitted = image.get_rect().fit((0, 0, size_px, size_px))
    return pygame.transform.smoothscale(full_colour, (max(fitted.width, 1), max(fitted.height, 1)))


def _rounded(width: int, height: int, radius: int, colour: str) -> pygame.Surface:
    """A rounded box, cut with a smooth mask because pygame's own corners are jagged."""
    width, height = max(width, 1), max(height, 1)
    surface = pygame.Surface((width, height), pygame.SRCALPHA)
    surface.fill(colour)
    radius = min(radius, width // 2, height // 2)
    if radius > 0:
        circle = f'<circle cx="{radius}" cy="{radius}" r="{radius}" fill="#fff"/>'
        disc = _svg(f'<svg viewBox="0 0 {2 * radius} {2 * radius}">{circle}</svg>', 2 * radius, 2 * radius)
        disc.fill((255, 255, 255, 0), None, pygame.BLEND_RGBA_MAX)
        for right in (0, 1):
            for low in (0, 1):
                corner = (right * (width - radius), low * (height - radius))
                surface.blit(
                    disc, corner, (right * radius, low * radius, radius, radius), pygame.BLEND_RGBA_MULT
                )
    return surface
