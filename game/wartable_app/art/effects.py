"""Moments of violence, each drawn at a `progress` from 0 to 1. Nothing is left at 1."""

import math
from typing import Literal

import pygame

from wartable_app.art import clouds, glyphs, marks, paint, palette, svg
from wartable_app.art.overlays import FIRE
from wartable_app.art.palette import Colour, mix
from wartable_app.art.svg import Point, polar

Shot = Literal["las", "solid", "plasma"]

# Its colour, its width in inches, and how much of the way it is long.
_SHOTS: dict[Shot, tuple[Colour, float, float]] = {
    "las": ("#FF4A4A", 0.13, 1.0),
    "solid": ("#FFC861", 0.09, 0.25),
    "plasma": ("#58C8FF", 0.26, 0.14),
}
_WHITE_HOT = "#FFF4C8"
_GOLDEN_ANGLE = 137.5


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _stamp(
    target: pygame.Surface, sprite: pygame.Surface, at: Point, radius: float, opacity: float
) -> None:
    side = 2 * round(radius)
    place = pygame.Rect(0, 0, side, side).move_to(center=at)
    if opacity <= 0 or not place.colliderect(target.get_clip()):
        return
    scaled = pygame.transform.smoothscale(sprite, place.size)
    scaled.set_alpha(round(255 * min(1, opacity)))
    target.blit(scaled, place)


def _flare(
    target: pygame.Surface, at: Point, radius: float, colour: Colour, opacity: float
) -> None:
    _stamp(target, marks.glow(48, colour, 1), at, radius, opacity)


def draw_tracer(
    target: pygame.Surface,
    start: Point,
    end: Point,
    progress: float,
    inch: float,
    kind: Shot = "solid",
) -> None:
    if progress >= 1:
        return
    colour, width, length = _SHOTS[kind]
    lead = progress * (1 + length)
    head, tail = _between(start, end, min(1, lead)), _between(start, end, max(0, lead - length))
    for step in range(12):
        _flare(target, _between(tail, head, step / 11), inch * width * 3, colour, 0.03 * step)
    pygame.draw.aaline(target, colour, tail, head, max(2, round(inch * width)))
    core = max(1, round(inch * width * 0.4))
    pygame.draw.aaline(
        target, mix(colour, palette.WHITE, 0.8), _between(tail, head, 0.2), head, core
    )
    _flare(target, head, inch * width * 4, colour, 0.9)
    _flare(target, head, inch * width * 2, palette.WHITE, 1)


def draw_muzzle_flash(
    target: pygame.Surface, at: Point, bearing: float, progress: float, inch: float
) -> None:
    if progress >= 1:
        return
    _flare(target, at, inch * 1.6, FIRE, 0.8 * (1 - progress))
    burst = "M0 0L3-7L6-3L13-5L11-2L22 0L11 2L13 5L6 3L3 7Z"
    shapes = svg.path(burst, svg.fill(FIRE, 1 - progress))
    shapes += svg.placed(svg.path(burst, svg.fill(_WHITE_HOT, 1 - progress)), scale=(0.65, 0.6))
    size = inch / 15 * (0.7 + 0.5 * progress)
    paint.stamp(target, svg.sprite(svg.placed(shapes, angle=bearing), 23, size), at)


def draw_slash(
    target: pygame.Surface, at: Point, bearing: float, progress: float, inch: float
) -> None:
    """A blade's sweep across `at`, from an attacker who faces along `bearing`."""
    if progress >= 1:
        return
    head, tail = min(1, progress * 2.2), max(0, progress * 1.6 - 0.6)
    shares = [step / 12 for step in range(13)]
    angles = [-62 + 124 * (tail + (head - tail) * share) for share in shares]
    outer = [polar(22, angle, (-18, 0)) for angle in angles]
    inner = [
        polar(22 - 5 * math.sin(math.pi * share**2), angle, (-18, 0))
        for share, angle in zip(shares, angles, strict=True)
    ]
    style = svg.fill(palette.WHITE) + svg.stroke(palette.DANGER, 1.4, 0.7)
    sweep = svg.placed(svg.polygon(outer + inner[::-1], style), angle=bearing + 25)
    paint.stamp(target, svg.sprite(sweep, 24, inch / 15), at)


def draw_explosion(target: pygame.Surface, centre: Point, radius: float, progress: float) -> None:
    if progress >= 1:
        return
    grown, left = 1 - (1 - progress) ** 4, 1 - progress
    _flare(target, centre, radius * 1.5, FIRE, left**2)
    _stamp(target, clouds.puff("#4A4440"), centre, radius * 1.15 * grown, 1.8 * left)
    _stamp(target, clouds.puff("#FF6A1E", _WHITE_HOT), centre, radius * grown, 2.2 - 3 * progress)
    for index in range(14):
        bearing, flown = index * _GOLDEN_ANGLE, radius * grown * (0.9 + index % 4 * 0.14)
        trail = polar(flown * (1 - 0.25 * left**2), bearing, centre), polar(flown, bearing, centre)
        if progress < 0.7:
            pygame.draw.aaline(target, mix(_WHITE_HOT, FIRE, progress), *trail, 2)


def draw_gas(
    target: pygame.Surface,
    centre: Point,
    radius: float,
    progress: float,
    colour: Colour = palette.TOXIC,
) -> None:
    grown, thickness = 1 - (1 - progress) ** 3, min(0.6, 1.4 * (1 - progress))
    for index in range(5):
        at = polar(radius * 0.48 * grown, 72 * index + 50 * progress, centre)
        _stamp(target, clouds.puff(colour), at, radius * 0.66 * grown, thickness)


def draw_flame_jet(
    target: pygame.Surface, start: Point, end: Point, progress: float, inch: float
) -> None:
    head, tail = min(1, progress * 2.5), max(0, progress * 2.5 - 1.5)
    for index in range(18, 0, -1):
        share = (index / 18) ** 1.3
        if tail <= share <= head:
            girth = inch * (0.3 + 1.05 * share)
            at = polar(
                girth * 0.2,
                index * _GOLDEN_ANGLE + 700 * progress,
                _between(start, end, share * 0.86),
            )
            fire = clouds.puff("#FF6A1E", _WHITE_HOT if share < 0.6 else "#FFC040")
            _stamp(target, fire, at, girth, min(0.85, 5 * (1 - progress)))


def draw_casualty(
    target: pygame.Surface, token: pygame.Surface, centre: Point, radius: float, progress: float
) -> None:
    """The token sinks away as a skull rises from it."""
    swell = math.sin(math.pi * progress) if progress < 1 else 0
    _flare(target, centre, radius * 2.6, palette.DANGER, 0.8 * swell)
    _stamp(target, token, centre, token.width / 2 * (1 - 0.35 * progress), 1 - 1.4 * progress)
    risen = (centre[0], centre[1] - radius * 1.3 * progress)
    _stamp(target, glyphs.icon("skull", 64, palette.TEXT), risen, radius * 0.8, 1.4 * swell)
