"""Each unit's name plate, with its strength and status, kept off the models and each other."""

from collections.abc import Sequence
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from wartable_app.art import glyphs, marks, paint, palette, panels, text
from wartable_app.art.cache import picture_cache
from wartable_app.art.palette import Colour, mix

NAME_ROOMS = 172, 128
"""How wide a name may be: by choice, and in a crowd."""
_MOST_BADGES = 3
_ROWS = 4
_SIDES = "left", "right"


class Plate(NamedTuple):
    livery: int
    name: str
    """Empty while names are hidden."""
    strength: str
    in_health: bool
    """Whether its strength is one model's Health, rather than a count of models."""
    badges: tuple[tuple[str, Colour], ...] = ()
    note: str = ""


class Wanted(NamedTuple):
    plate: Plate
    around: Rect
    up: bool
    """Whether it lies above its unit by choice."""


def shortened(name: str, style: text.Style, room: int) -> str:
    """It keeps the number that tells like units apart."""
    stem, _, last = name.rpartition(" ")
    if not last.isdigit() or text.width(name, style) <= room:
        return text.ellipsise(name, style, room)
    return text.ellipsise(stem, style, room - text.width(f" {last}", style)) + f" {last}"


@picture_cache(megabytes=4)
def picture(plate: Plate, scale: float, name_room: int = NAME_ROOMS[0]) -> Surface:
    colour, pad = palette.side(plate.livery), max(3, round(3.4 * scale))
    style = text.Style(14, mix(colour, palette.WHITE, 0.55), "semibold").scaled(scale)
    height = text.line_height(style)
    parts = [marks.side_mark(plate.livery, max(3, round(4.5 * scale)))]
    if plate.name:
        name = shortened(plate.name, style, round(name_room * style.size / 14))
        parts.append(text.render(name, style))
    if plate.in_health:
        parts.append(glyphs.icon("heart", round(style.size * 0.75), palette.TEXT))
    figure = plate.strength if plate.in_health else f"×{plate.strength}"
    parts.append(text.render(figure, style.coloured(palette.TEXT)))
    parts += (marks.badge(glyph, height - 2, ink) for glyph, ink in plate.badges[:_MOST_BADGES])
    width = sum(each.width + pad for each in parts) + pad
    note = text.render(plate.note, text.Style(14, palette.BUTTON_TEXT, "bold").scaled(scale))
    tag = Rect(width, 0, (note.width + 2 * pad) * bool(plate.note), height)
    surface = Surface((tag.right, height), pygame.SRCALPHA)
    edge = palette.GOLD if plate.note else mix(colour, palette.INK, 0.5)
    panels.draw_box(surface, surface.get_rect(), "#0C0E12E6", edge, radius=pad)
    left = pad
    for part in parts:
        paint.stamp(surface, part, (left + part.width / 2, height / 2))
        left += part.width + pad
    if plate.note:
        panels.draw_box(surface, tag, palette.GOLD, None, radius=pad)
        paint.stamp(surface, note, tag.center)
    return surface


def lay(
    wanted: Sequence[Wanted], taken: list[Rect], frame: Rect, scale: float, names: bool
) -> list[tuple[Surface, Rect]]:
    """All get a place with no name first, so that no name pushes a plate away from its unit."""
    pictures = [picture(each.plate._replace(name=""), scale) for each in wanted]
    places: list[Rect] = []
    for (_, around, up), bare in zip(wanted, pictures, strict=True):
        places.append(best_place(bare.size, around, taken + places, frame, up))
    for at, (plate, around, up) in enumerate(wanted if names else ()):
        others = taken + places[:at] + places[at + 1 :]
        for named in (picture(plate, scale, room) for room in NAME_ROOMS):
            if place := squarely(named.size, around, others, frame, up):
                pictures[at], places[at] = named, place
                break
    return [*zip(pictures, places, strict=True)]


def squarely(
    size: tuple[int, int], around: Rect, taken: list[Rect], frame: Rect, up: bool
) -> Rect | None:
    """A free place right above or below `around`: centred, or else flush with one side."""
    rect, gap = Rect((0, 0), size).move_to(center=around.center), max(2, size[1] // 5)
    places = [rect.move_to(top=around.bottom + gap), rect.move_to(bottom=around.top - gap)]
    places = places[:: -1 if up else 1]
    places += [each.move_to(**{side: getattr(around, side)}) for each in places for side in _SIDES]
    clamped = (each.clamp(frame) for each in places)
    return next((each for each in clamped if each.inflate(-2, -2).collidelist(taken) < 0), None)


def best_place(
    size: tuple[int, int], around: Rect, taken: list[Rect], frame: Rect, up: bool
) -> Rect:
    """Next to `around`, where it hides least: above it by choice if `up`, or else below."""
    rect, gap = Rect((0, 0), size).move_to(center=around.center), max(2, size[1] // 5)
    places: list[Rect] = []
    for row in range(_ROWS):
        away = gap + row * (rect.height + 1)
        levels = [rect.move_to(top=around.bottom + away), rect.move_to(bottom=around.top - away)]
        for level in levels[:: -1 if up else 1]:
            places += level, level.move_to(left=around.left), level.move_to(right=around.right)
        if not row:
            places += rect.move_to(left=around.right + gap), rect.move_to(right=around.left - gap)
    places += [each.move(way * rect.width * 2 // 3, 0) for each in places[:8] for way in (-1, 1)]
    best, least = rect, None
    for order, place in enumerate(each.clamp(frame) for each in places):
        hidden = (place.clip(taken[each]) for each in place.collidelistall(taken))
        cost = sum(each.width * each.height for each in hidden)
        if not cost:
            return place
        if least is None or cost + order * size[1] < least:
            best, least = place, cost + order * size[1]
    return best


def draw_leader(surface: Surface, place: Rect, around: Rect, colour: Colour) -> None:
    """If it has to stand away from its unit, a line joins them."""
    near = place.colliderect(around.inflate(place.height, place.height))
    level = place.left <= around.centerx <= place.right or place.centery == around.centery
    if not (near and level):
        foot = Rect(around.center, (1, 1)).clamp(place.inflate(-place.height, 0)).topleft
        pygame.draw.aaline(surface, colour, foot, Rect(foot, (1, 1)).clamp(around).topleft, 2)
