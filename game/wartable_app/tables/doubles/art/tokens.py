"""Which token stands for a model of Doubles."""

from pygame import Surface

from wartable.doubles import keywords
from wartable.doubles.battle import Battle
from wartable.doubles.state import Model, Unit
from wartable_app.tables.doubles import livery
from wartable_app.tables.massed import tokens

_GLYPHS = {"vehicle": "tank", "monster": "paw", "character": "star", "mounted": "motorbike"}


def _glyph(battle: Battle, unit: Unit, one: Model) -> str:
    return next(
        (e for k, e in _GLYPHS.items() if keywords.model_has(battle, unit, one, k)), "bolter"
    )


def model(
    battle: Battle, unit: Unit, one: Model, inch: float, facing: float | None = None
) -> Surface:
    kind = battle.kind(unit, one)
    return tokens.model(
        livery(unit.seat),
        _glyph(battle, unit, one),
        kind.base / 2 * inch,
        health=kind.stats.wounds,
        damage=one.damage,
        special=kind.character and unit.strength > 1,
    )


def portrait(battle: Battle, unit: Unit, radius: float) -> Surface:
    return tokens.model(
        livery(unit.seat), _glyph(battle, unit, (unit.models or unit.fallen)[0]), radius
    )
