"""Objective markers and spells' sigils, centred in their surfaces, and the glyphs for attacks."""

import pygame

from wartable.fantasy.content import Spell, Weapon
from wartable_app.art import glyphs, marks, paint, palette, svg
from wartable_app.art.cache import picture_cache
from wartable_app.art.palette import Colour

_BEVELS = ("#A97F2E", "#C99A3E", "#FFE9B0", "#F2C261")
_LEAST_RADIUS = 11
"""Of an objective marker, so that its number can be read."""
_WEAPONS = {
    "crossbow": "bow-arrow",
    "bow": "bow-arrow",
    "axe": "axe-battle",
    "chopp": "axe-battle",
    "cleaver": "axe-battle",
    "halberd": "axe-battle",
    "spear": "spear",
    "lance": "spear",
    "pike": "spear",
    "javelin": "spear",
    "hammer": "hammer",
    "club": "club",
    "mace": "mace",
    "staff": "magic-staff",
    "claw": "paw",
    "talon": "paw",
    "tusk": "tooth",
    "fang": "tooth",
    "jaw": "tooth",
    "hoove": "horseshoe",
    "breath": "fire",
    "kni": "knife",
    "dagger": "knife",
}
"""By how a word of the weapon's name begins."""


def weapon_glyph(weapon: Weapon) -> str:
    words = weapon.name.casefold().split()
    for start, glyph in _WEAPONS.items():
        if any(word.startswith(start) for word in words):
            return glyph
    return "bomb" if weapon.blast else "bow-arrow" if weapon.range else "sword"


def spell_glyph(spell: Spell) -> str:
    if spell.carries:
        return "run-fast"
    if spell.heals:
        return "heart-plus"
    if spell.weapon:
        return "weather-tornado" if spell.repeats else "fire" if spell.area else "lightning-bolt"
    if "enemy" in (spell.target, spell.affects):
        return "skull"
    wards = any(each.stat in ("block", "reroll-block", "evade") for each in spell.modifiers)
    return "shield-sun" if wards else "creation"


def _mark(seat: int, radius: float) -> pygame.Surface:
    backing = svg.sprite(svg.circle(10, svg.fill(palette.INK)), 10, (radius * 1.25 + 1) / 10)
    return paint.overlaid(backing, marks.side_mark(seat, max(3, round(radius))))


@picture_cache(megabytes=3)
def objective(number: int, holder: int | None, radius: float) -> pygame.Surface:
    """A gold diamond. A held one has its holder's colour on its face and mark at its shoulder."""
    radius = max(radius, _LEAST_RADIUS)
    corners = svg.regular(4, 29)
    shapes = svg.polygon(svg.regular(4, 31, centre=(1, 3)), svg.fill(palette.BLACK, 0.45))
    shapes += svg.polygon(corners, svg.fill(palette.GOLD) + svg.stroke("#2A1C05", 2.5))
    for index, colour in enumerate(_BEVELS):
        shapes += svg.polygon([(0, 0), corners[index], corners[(index + 1) % 4]], svg.fill(colour))
    face: Colour = "#2A1F0C"
    if holder is not None:
        face = palette.mix(palette.side(holder), palette.INK, 0.55)
    shapes += svg.polygon(svg.regular(4, 23), svg.fill(face) + svg.stroke("#120C03", 1))
    figure = marks.figures(str(number), max(13, radius * 0.85), "#FFEFC4")
    picture = paint.overlaid(svg.sprite(shapes, 38, radius / 29), figure)
    if holder is not None:
        middle = picture.width / 2
        at = middle + radius * 0.72, middle - radius * 0.72
        paint.stamp(picture, _mark(holder, radius * 0.33), at)
    return picture


@picture_cache(megabytes=3)
def spell(spell: Spell, seat: int, radius: float) -> pygame.Surface:
    """A glowing seal, with the mark of its caster's side at its shoulder."""
    shapes = svg.circle(19, svg.fill("#1C1233", 0.92) + svg.stroke(palette.VIOLET, 2))
    for turn in (0, 45):
        shapes += svg.polygon(svg.regular(4, 24, turn), svg.stroke(palette.VIOLET, 1.2, 0.9))
    shapes += svg.circle(16, svg.fill("#2B1B52"))
    picture = paint.overlaid(
        marks.glow(round(radius * 1.7) + 1, "#9A6BFF"),
        svg.sprite(shapes, 26, radius / 20),
        glyphs.icon(spell_glyph(spell), 2 * round(radius * 0.58), "#F3EBFF"),
    )
    middle = picture.width / 2
    paint.stamp(picture, _mark(seat, radius * 0.3), (middle + radius * 0.8, middle - radius * 0.8))
    return picture
