"""Which token stands for a model of Doubles."""

from pygame import Surface

from wartable.doubles import keywords
from wartable.doubles.battle import Battle
from wartable.doubles.state import Model, Unit
from wartable_app.tables.doubles import livery
from wartable_app.tables.massed import tokens

_BY_KEYWORD = {
    "aircraft": "airplane",
    "walker": "robot",
    "vehicle+fly": "rocket",
    "transport": "truck",
    "vehicle": "tank",
    "monster": "troll",
    "psyker": "eye",
    "character": "star",
    "mounted": "motorbike",
    "beast": "paw",
    "swarm": "bug",
    "fly": "bird",
}
_HEAVY = 7
"""The least Strength of a heavy gun."""
_SIDEARMS = "pistol", "close-quarters"


def glyph(battle: Battle, unit: Unit, one: Model) -> str:
    """By its keywords or, for plain troops, by what it carries."""
    for words, name in _BY_KEYWORD.items():
        if keywords.model_has(battle, unit, one, words):
            return name
    weapons = (battle.content.weapons[each] for each in battle.kind(unit, one).weapons)
    guns = [each for weapon in weapons for each in weapon.profiles if each.range]
    if any(each.name == "torrent" for gun in guns for each in gun.traits):
        return "flamer"
    guns = [each for each in guns if not any(e.name in _SIDEARMS for e in each.traits)]
    if any(each.strength.plus >= _HEAVY for each in guns):
        return "launcher"
    return "bolter" if guns else "sword"


def model(
    battle: Battle, unit: Unit, one: Model, inch: float, facing: float | None = None
) -> Surface:
    kind = battle.kind(unit, one)
    return tokens.model(
        livery(unit.seat),
        glyph(battle, unit, one),
        kind.base / 2 * inch,
        health=kind.stats.wounds,
        damage=one.damage,
        special=kind.character and unit.strength > 1,
    )


def portrait(battle: Battle, unit: Unit, radius: float) -> Surface:
    return tokens.model(
        livery(unit.seat), glyph(battle, unit, (unit.models or unit.fallen)[0]), radius
    )
