"""Fighters as they stand on the table. `radius` is that of the base, in pixels."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import dist
from typing import Literal, NamedTuple

import pygame

from wartable.underhive.content import Rank
from wartable_app.art import glyphs, marks, paint, palette, svg, tokens
from wartable_app.art.cache import picture_cache
from wartable_app.art.svg import Point

Posture = Literal["standing", "pinned", "injured"]
Ring = Literal["selected", "targeted", "choice", "hover"]

_GLYPH_BADGES = {
    "ready": ("lightning-bolt", palette.GOLD),
    "activated": ("check", "#C3C6D2"),
    "pinned": ("prone", palette.TEXT),
    "injured": ("hospital", palette.DANGER_TEXT),
    "broken": ("run-fast", palette.VIOLET),
    "blaze": ("fire", "#FFA63D"),
    "blinded": ("eye-off", palette.TEXT),
    "no-ammo": ("ammunition", palette.DANGER_TEXT),
    "sentry": ("eye", "#9FE3E0"),
    "trap": ("mine", palette.TOXIC),
    "aiming": ("crosshairs-gps", palette.GOLD),
}
BADGES = (*_GLYPH_BADGES, *(f"flesh-{count}" for count in range(1, 10)))

_BADGE_BEARINGS = (-45, -135, 180, 0, 135, 45, -90)
_MASTER_RADIUS = 36
"""A token is slow to make, so smaller ones are shrunk from one of this size."""
_UNITS = 20
"""Shapes here are drawn round a base of this radius."""


@dataclass(frozen=True, slots=True)
class Figure:
    glyph: str
    seat: int
    rank: Rank = Rank.GANGER
    facing: float | None = None
    posture: Posture = "standing"
    spent: bool = False
    badges: tuple[str, ...] = ()


class Standing(NamedTuple):
    figure: Figure
    centre: Point
    radius: float
    ring: Ring | None = None

    @property
    def pixels(self) -> int:
        return max(2, round(self.radius))


@picture_cache(megabytes=1)
def badge(name: str, size: int) -> pygame.Surface:
    if name.startswith("flesh-"):
        drop = "M0-12Q10-1 10 3.5A10 8.5 0 0 1-10 3.5Q-10-1 0-12Z"
        style = svg.fill(palette.DANGER_TEXT) + svg.stroke(palette.INK, 1.8)
        picture = svg.render(svg.path(drop, style), (size, size), (size / 2, size / 2), size / 26)
        count = marks.figures(name.removeprefix("flesh-"), size * 0.7, palette.INK)
        paint.stamp(picture, count, (size / 2, size * 0.58))
        return picture
    glyph, colour = _GLYPH_BADGES[name]
    tile = marks.badge(glyph, size, colour)
    if name != "no-ammo":
        return tile
    slash = [(-7, 7), (7, -7)]
    struck = svg.line(slash, svg.stroke(colour, 5)) + svg.line(slash, svg.stroke(palette.INK, 2.4))
    return paint.overlaid(tile, svg.sprite(struck, 12, size / 24))


def _rank_mark(rank: Rank) -> str:
    if rank is Rank.GANGER:
        return ""
    crown = "M-7 5L-9-5L-4-1L0-7L4-1L9-5L7 5Z"
    chevron = "M-8 0L0-6L8 0V6L0 1L-8 6Z"
    outline = crown if rank is Rank.LEADER else chevron
    mark = svg.path(outline, svg.stroke(palette.INK, 3.6))
    return svg.placed(mark + svg.path(outline, svg.fill(palette.GOLD)), (0, 19))


def _posture_mark(posture: Posture) -> str:
    """A Pinned fighter has ducked behind a bar; a Seriously Injured one is struck through."""
    if posture == "pinned":
        sunk = svg.path("M-15.5 3A15.8 15.8 0 0 0 15.5 3Z", svg.fill(palette.INK, 0.88))
        return sunk + svg.path("M-15 3H15M-5 7.5L0 12L5 7.5", svg.stroke(palette.TEXT, 2.6))
    if posture == "injured":
        cross = "M-11-11L11 11M11-11L-11 11"
        wash = svg.circle(16, svg.fill("#7A0A1A", 0.5))
        backing = svg.path(cross, svg.stroke(palette.INK, 7.5, 0.8))
        return wash + backing + svg.path(cross, svg.stroke(palette.DANGER, 4.2))
    return ""


@picture_cache(megabytes=4)
def _portrait(
    glyph: str, seat: int, rank: Rank, posture: Posture, spent: bool, radius: int
) -> pygame.Surface:
    token = tokens.token(glyph, seat, max(radius, _MASTER_RADIUS))
    if radius < _MASTER_RADIUS:
        side = 2 * round(token.width * radius / _MASTER_RADIUS / 2)
        token = pygame.transform.smoothscale(token, (side, side))
    if spent:
        token = paint.dulled(token, grey=0.15, light=0.8)
    marked = _posture_mark(posture) + _rank_mark(rank)
    return paint.overlaid(token, svg.sprite(marked, 28, radius / _UNITS))


def portrait(figure: Figure, radius: int) -> pygame.Surface:
    return _portrait(
        figure.glyph, figure.seat, figure.rank, figure.posture, figure.spent, max(2, radius)
    )


@picture_cache(megabytes=2)
def _pointer(facing: int, radius: int, colour: palette.Colour) -> pygame.Surface:
    """It shrinks more slowly than the base, so that it can be read from far out."""
    tip = _UNITS * (1.5 + 7 / max(radius, 10))
    corners = [(13, 14), (tip, 0), (13, -14)]
    head = svg.polygon(corners, svg.fill(colour))
    head += svg.polygon([*corners[:2], (13, 0)], svg.fill(palette.BLACK, 0.18))
    head += svg.polygon(corners, svg.stroke(palette.INK, 1.8))
    return svg.sprite(svg.placed(head, angle=facing), tip + 2, radius / _UNITS)


@picture_cache(megabytes=1)
def _ring(ring: Ring, radius: int) -> pygame.Surface:
    colour = palette.GOLD if ring in ("targeted", "choice") else palette.WHITE
    if ring == "hover":
        return svg.sprite(svg.circle(27, svg.stroke(colour, 2, 0.6)), 30, radius / _UNITS)
    reach = 32 if ring == "targeted" else 28
    shapes = svg.circle(reach, svg.fill(colour, 0.18) + svg.stroke(palette.INK, 6, 0.45))
    shapes += svg.circle(reach, svg.stroke(colour, 3))
    for bearing in (45, 135, 225, 315) if ring == "targeted" else ():
        tick = [svg.polar(26, bearing), svg.polar(43, bearing)]
        shapes += svg.line(tick, svg.stroke(colour, 3.6))
    return svg.sprite(shapes, 38, radius / _UNITS)


def _draw_pointer(
    target: pygame.Surface, figure: Figure, centre: Point, radius: int, colour: palette.Colour
) -> None:
    if figure.facing is not None and figure.posture == "standing":
        paint.stamp(target, _pointer(round(figure.facing) % 360, radius, colour), centre)


def draw_fighters(target: pygame.Surface, crowd: Sequence[Standing]) -> None:
    """In layers, so that no ring or pointer hides a neighbour's face."""
    for each in crowd:
        if not each.figure.spent and each.figure.posture != "injured":
            glow = marks.glow(round(each.pixels * 2.1), palette.side(each.figure.seat))
            paint.stamp(target, glow, each.centre)
    for each in crowd:
        if each.ring:
            paint.stamp(target, _ring(each.ring, each.pixels), each.centre)
    for each in crowd:
        colour = "#B9B5AB" if each.figure.spent else palette.TEXT
        _draw_pointer(target, each.figure, each.centre, each.pixels, colour)
    for each in crowd:
        paint.stamp(target, portrait(each.figure, each.pixels), each.centre)
    for each in crowd:
        if each.figure.badges:
            _draw_badges(target, each, crowd)


def _draw_badges(target: pygame.Surface, own: Standing, crowd: Sequence[Standing]) -> None:
    """On the sides where nobody stands."""
    size = min(28, max(11, round(own.radius * 0.6 + 8)))
    away = own.radius + size * 0.36
    near = [
        (each.centre, each.radius + size / 2)
        for each in crowd
        if each is not own and dist(each.centre, own.centre) < away + each.radius + size
    ]
    places = [svg.polar(away, bearing, own.centre) for bearing in _BADGE_BEARINGS]
    places.sort(key=lambda place: any(dist(place, centre) < room for centre, room in near))
    for name, place in zip(own.figure.badges, places, strict=False):
        paint.stamp(target, badge(name, size), place)


def draw_ghost(
    target: pygame.Surface, figure: Figure, centre: Point, radius: float, allowed: bool = True
) -> None:
    """Where a fighter would arrive, or a barred circle where it may not."""
    whole = max(2, round(radius))
    if not allowed:
        paint.stamp(target, marks.glow(round(whole * 1.8), palette.DANGER), centre)
        paint.stamp(target, glyphs.icon("cancel", round(whole * 2.1), palette.DANGER_TEXT), centre)
        return
    pale = palette.mix(palette.side(figure.seat), palette.WHITE, 0.6)
    _draw_pointer(target, figure, centre, whole, pale)
    paint.stamp(target, tokens.ghost(figure.glyph, figure.seat, whole), centre)
