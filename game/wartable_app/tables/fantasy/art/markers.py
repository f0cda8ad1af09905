"""Spells' sigils, centred in their surfaces, and the glyphs for attacks."""

import pygame

from wartable.fantasy.content import Spell, Weapon
from wartable_app.art import glyphs, marks, paint, palette, svg
from wartable_app.art.cache import picture_cache
from wartable_app.tables.massed.markers import backed_mark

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
    paint.stamp(
        picture, backed_mark(seat, radius * 0.3), (middle + radius * 0.8, middle - radius * 0.8)
    )
    return picture
