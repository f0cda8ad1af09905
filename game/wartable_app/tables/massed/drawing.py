"""A ghost on the board, with its handles, its paths and what is wrong with it."""

from collections.abc import Collection, Sequence

import numpy as np
import pygame
from pygame import Rect, Surface

from wartable.engine.words import counted, inches
from wartable.geometry.massed.bases import Numbers, Places, compass, left_of, norms
from wartable_app.art import glyphs, overlays, paint, palette, panels, svg, text
from wartable_app.art.cache import picture_cache
from wartable_app.art.palette import Colour
from wartable_app.tables.lens import Lens, Pixel
from wartable_app.tables.massed import shapes
from wartable_app.tables.massed.ghost import Ghost
from wartable_app.tables.massed.handling import HANDLE, Handling, Part

Chip = tuple[tuple[str, str, Colour], ...]
"""Icons, each with a figure and a colour."""

_ROUND = compass(160)
_OPACITY = 225
_UNITS = 20
"""A base's radius, in the pictures here."""


def pixels(lens: Lens, places: Places) -> list[Pixel]:
    return [(x, y) for x, y in (places * lens.inch + lens.origin).tolist()]


def draw_reach(surface: Surface, lens: Lens, rings: Sequence[Places], colour: Colour) -> None:
    """Outlines from `reach_of`, where shells and holes run opposite ways round."""
    areas = [float((left_of(each) * np.roll(each, 1, axis=0)).sum()) for each in rings]
    way = np.sign(max(areas, key=abs, default=0))
    shells, holes = (
        [pixels(lens, ring) for ring, area in zip(rings, areas, strict=True) if area * sign > 0]
        for sign in (way, -way)
    )
    shells.sort(key=min)
    region = [(each, holes if each is shells[-1] else []) for each in shells]
    overlays.draw_reach(surface, region, colour)


def draw_range(surface: Surface, lens: Lens, ghost: Ghost, distance: float, colour: Colour) -> None:
    """A fine broken line that far from the ghost's outermost bases."""
    radii = ghost.terms.march.radii
    outermost = (_ROUND @ ghost.ends.T + radii).argmax(axis=1)
    line = pixels(lens, ghost.ends[outermost] + _ROUND * (radii[outermost, None] + distance))
    ink = pygame.Color(colour)
    for start, end in zip(line[::2], line[1::2], strict=True):
        pygame.draw.aaline(surface, ink, start, end)


def draw_chip(
    surface: Surface, lens: Lens, scale: float, parts: Chip, box: Rect, taken: list[Rect]
) -> None:
    """On a unit's box, or beside one that it would hide. Its place is added to `taken`."""
    picture = _chip(parts, scale)
    on = picture.get_rect(center=box.center)
    places = [on] * (box.width * box.height > 1.2 * on.width * on.height)
    places += on.move_to(top=box.bottom), on.move_to(bottom=box.top)
    places += on.move_to(left=box.right), on.move_to(right=box.left)
    places, others = [each.clamp(lens.frame) for each in places], [e for e in taken if e != box]
    taken.append(min(places, key=lambda each: len(each.collidelistall(others))))
    surface.blit(picture, taken[-1])


def draw_ghost(
    surface: Surface,
    lens: Lens,
    scale: float,
    handling: Handling,
    pictures: Sequence[Surface] | None,
    starred: Collection[int] = (),
) -> None:
    """`pictures` has one for each model, or is None while the unit itself is still in its place.

    `starred` models, such as those that would fight, have a gold rim.
    """
    handling.grain = scale / lens.inch
    ghost = handling.ghost
    places, radii = pixels(lens, ghost.ends), ghost.terms.march.radii * lens.inch
    if pictures is not None:
        _draw_ways(surface, lens, ghost)
        _draw_models(surface, ghost, places, radii, pictures, starred)
    hinted = handling.pointed_model if handling.pointed == "model" and not handling.hold else None
    for model, colour in ((hinted, palette.WHITE), (handling.picked, palette.GOLD)):
        if model is not None:
            overlays.draw_rim(surface, places[model], radii[model], colour)
    taken = _draw_handles(surface, lens, scale, handling)
    if pictures is not None:
        _draw_plates(surface, lens, scale, handling, _box(lens, ghost).unionall(taken))


def covered(lens: Lens, scale: float, handling: Handling) -> list[Rect]:
    """Where the ghost lies, and each of its handles."""
    handling.grain = scale / lens.inch
    knob = Rect(0, 0, 2 * HANDLE * scale, 2 * HANDLE * scale)
    places = (pixels(lens, np.array(ends))[1] for ends in handling.handles().values())
    return [_box(lens, handling.ghost), *(knob.move_to(center=each) for each in places)]


def _box(lens: Lens, ghost: Ghost) -> Rect:
    places, radius = pixels(lens, ghost.ends), ghost.terms.march.radii.max() * lens.inch
    low, high = np.min(places, axis=0) - radius, np.max(places, axis=0) + radius
    return Rect(*low.tolist(), *(high - low).tolist())


def _draw_ways(surface: Surface, lens: Lens, ghost: Ghost) -> None:
    if ghost.terms.placing:
        return
    middle = ghost.terms.march.starts.mean(axis=0)
    if not ghost.paths and norms(ghost.middle - middle) > 1:
        overlays.draw_ruler(surface, pixels(lens, np.array([middle, ghost.middle])), overlays.PATH)
    for path in ghost.paths:
        overlays.draw_path(surface, pixels(lens, path))


def _draw_models(
    surface: Surface,
    ghost: Ghost,
    places: list[Pixel],
    radii: Numbers,
    pictures: Sequence[Surface],
    starred: Collection[int],
) -> None:
    sizes = (np.round(radii * 4) / 4).tolist()
    rim = palette.DANGER if ghost.faults and not ghost.illegal else palette.WHITE
    for place, radius in zip(places, sizes, strict=True):
        paint.stamp(surface, _halo(radius, rim), place)
    for place, picture in zip(places, pictures, strict=True):
        paint.stamp(surface, _ghostly(picture), place)
    for model in set(starred) - ghost.illegal:
        paint.stamp(surface, _star(sizes[model]), places[model])
    for model in ghost.illegal:
        paint.stamp(surface, _cross(sizes[model]), places[model])


def _draw_handles(surface: Surface, lens: Lens, scale: float, handling: Handling) -> list[Rect]:
    live = handling.hold.part if handling.hold else handling.pointed
    covered = []
    for part, ends in handling.handles().items():
        root, place = pixels(lens, np.array(ends))
        picture = _handle(part, round(handling.ghost.facing / 5) * 5, scale, part == live)
        pygame.draw.aaline(surface, palette.INK, root, place, 4)
        pygame.draw.aaline(surface, palette.GOLD, root, place, 2)
        paint.stamp(surface, picture, place)
        covered.append(picture.get_rect(center=place))
    return covered


def _draw_plates(surface: Surface, lens: Lens, scale: float, handling: Handling, box: Rect) -> None:
    """Behind the ghost, so that they hide nothing that it is heading for."""
    ghost, lines = handling.ghost, list[tuple[str, Colour]]()
    facts = [ghost.terms.name] if ghost.terms.placing and ghost.terms.name else []
    if not ghost.terms.placing:
        facts.append(f"{inches(ghost.distance)} of {inches(ghost.terms.march.allowance)}")
    if ghost.wish.files and len(ghost.ends) > 1:
        facts.append(f"{ghost.files} wide")
    if facts:
        lines.append((" · ".join(facts), palette.GOLD if ghost.at_limit else palette.TEXT))
    if ghost.faults:
        model = handling.pointed_model if handling.picked is None else handling.picked
        fault = next((each for each in ghost.faults if each.model == model), ghost.faults[0])
        alike = sum(each.reason == fault.reason for each in ghost.faults)
        lines.append(
            (fault.reason + f" ({counted(alike, 'model')})" * (alike > 1), palette.DANGER_TEXT)
        )
    plates = [overlays.plate(words, scale, colour) for words, colour in lines]
    gap = round(3 * scale)
    height = sum(each.height + gap for each in plates)
    if not box.colliderect(lens.frame):
        return
    below = shapes.axes(ghost.facing)[0][1] <= 0.1
    if box.bottom + height > lens.frame.bottom or box.top - height < lens.frame.top:
        below = box.centery < lens.frame.centery
    size = max((each.width for each in plates), default=0), height
    place = label_place(size, box.inflate(2 * gap, 4 * gap), lens, below=below)
    y = place.top
    for plate in plates if below else reversed(plates):
        surface.blit(plate, plate.get_rect(midtop=(place.centerx, y)).clamp(lens.frame))
        y += plate.height + gap


def label_place(size: tuple[int, int], box: Rect, lens: Lens, *, below: bool) -> Rect:
    """Below or above the box as asked, unless it would hide less of the lens's labels elsewhere."""
    on = Rect((0, 0), size).move_to(center=box.center)
    behind, before = [on.move_to(top=box.bottom), on.move_to(bottom=box.top)][:: 1 if below else -1]
    others = on.move_to(left=box.right), on.move_to(right=box.left), before

    def hidden(place: Rect) -> int:
        return sum(each.width * each.height for each in map(place.clip, lens.labels))

    return min([behind, *filter(lens.frame.contains, others)], key=hidden)


@picture_cache(megabytes=1)
def _chip(parts: Chip, scale: float) -> Surface:
    pieces, gap = list[Surface](), round(2 * scale)
    for icon, figure, colour in parts:
        lettering = text.render(figure, text.Style(14, colour, "bold").scaled(scale))
        pieces += glyphs.icon(icon, round(13 * scale), colour), lettering
    size = sum(each.width + gap for each in pieces) + 4 * gap, pieces[-1].height + gap
    picture, x = Surface(size, pygame.SRCALPHA), 2 * gap
    panels.draw_box(picture, picture.get_rect(), palette.INK, parts[0][2], radius=3 * gap)
    for piece in pieces:
        x = picture.blit(piece, piece.get_rect(midleft=(x, size[1] // 2))).right + gap
    return picture


@picture_cache(megabytes=4)
def _ghostly(picture: Surface) -> Surface:
    paler = picture.copy()
    paler.fill((24, 24, 24, 0), special_flags=pygame.BLEND_RGBA_ADD)
    paler.fill((255, 255, 255, _OPACITY), special_flags=pygame.BLEND_RGBA_MULT)
    return paler


@picture_cache(megabytes=1)
def _halo(radius: float, colour: Colour) -> Surface:
    """Those of a unit run together into one outline."""
    rim = _UNITS * (1 + 1.6 / radius)
    discs = svg.circle(rim, svg.fill(colour, 0.9)) + svg.circle(_UNITS, svg.fill(palette.INK))
    return svg.sprite(discs, rim + 2, radius / _UNITS)


@picture_cache(megabytes=1)
def _star(radius: float) -> Surface:
    """A gold rim and a diamond."""
    pixel = _UNITS / radius
    rim = svg.circle(_UNITS - pixel, svg.stroke(palette.GOLD, 2 * pixel))
    side = min(0.5 * _UNITS, 6 * pixel)
    corners = [(0, -side), (side, 0), (0, side), (-side, 0)]
    at = 0 if radius < 10 else side - _UNITS
    gem = svg.fill(palette.GOLD) + svg.stroke(palette.INK, pixel)
    return svg.sprite(rim + svg.polygon([(x, y + at) for x, y in corners], gem), 24, 1 / pixel)


@picture_cache(megabytes=1)
def _cross(radius: float) -> Surface:
    disc = svg.circle(_UNITS - 1, svg.fill(palette.DANGER, 0.85) + svg.stroke(palette.INK, 2))
    width = max(3.0, 1.7 * _UNITS / radius)
    bars = (svg.polygon([(-9, y), (9, -y)], svg.stroke(palette.WHITE, width)) for y in (-9, 9))
    return svg.sprite(disc + "".join(bars), 22, radius / _UNITS)


@picture_cache(megabytes=1)
def _handle(part: Part, facing: int, scale: float, live: bool) -> Surface:
    fill, ink = (palette.GOLD, palette.INK) if live else (palette.INK, palette.GOLD)
    style, size = svg.fill(fill) + svg.stroke(palette.GOLD, 1.5), HANDLE - 1
    if part == "turn":
        disc = svg.sprite(svg.circle(size + 1, style), HANDLE + 2, scale)
        return paint.overlaid(disc, glyphs.icon("rotate-right", round(14 * scale), ink))
    heads = (svg.polygon([(-3, y), (0, 4 * y), (3, y)], svg.fill(ink)) for y in (-1.5, 1.5))
    tab = svg.box(size + 3, 2 * size + 1, 3, style) + "".join(heads)
    return svg.sprite(svg.placed(tab, angle=facing), HANDLE + 3, scale)
