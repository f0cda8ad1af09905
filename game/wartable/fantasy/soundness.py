"""Whether the rules can play with a piece of content, as it is meant. Faults are ValueErrors."""

import re
from collections.abc import Iterable

from wartable.engine.faults import about, require, require_among, require_within
from wartable.fantasy.content import (
    MODEL_STATS,
    OCCASIONS,
    UNIT_STATS,
    Ability,
    Battlefield,
    Catalogue,
    Condition,
    ModelType,
    Modifier,
    Quest,
    Spell,
    UnitType,
    Weapon,
)
from wartable.fantasy.quest_tests import TESTS
from wartable.fantasy.state import HEIGHT, WIDTH
from wartable.geometry.plane import Point, Polygon, sides

LARGEST_UNIT = 60
MOST_POINTS = 100_000
MOST_OBSTACLES = 30
MOST_CORNERS = 48
MOST_MARKERS = 12

_FARTHEST = 96
_LEAST_AREA = 0.25
_DEFENCES = ("", "melee", "ranged", "spell")
_OCCASIONS_OF = {
    **dict.fromkeys(("speed", "charge", "nerve"), ("",)),
    **dict.fromkeys(("block", "reroll-block", "evade"), _DEFENCES),
    "initiative": ("", "melee", "charging"),
}
_DETAILS_OF = {
    "markers": ("", "own", "enemy", *map(str, range(1, MOST_MARKERS + 1))),
    **dict.fromkeys(("invaders", "unbreached"), ("", "zone", "half")),
    **dict.fromkeys(("marker-lead", "quarters"), ("",)),
    "centre": ("", "alone"),
}
_HIGHEST_COUNT = {"unbreached": 1, "centre": 1, "quarters": 4}


def check_modifiers(modifiers: Iterable[Modifier]) -> None:
    for stat, amount, when in modifiers:
        require_among(stat, (*UNIT_STATS, *MODEL_STATS), "stat")
        require_among(when, OCCASIONS, "occasion")
        require(when in _OCCASIONS_OF.get(stat, OCCASIONS), f'"{stat}" cannot be for "{when}" only')
        require_within(stat, amount, *((1, 6) if stat.startswith("reroll") else (-12, 12)))


def check_weapon(weapon: Weapon) -> None:
    for key, throw in (("attacks", weapon.attacks_roll), ("damage", weapon.damage_roll)):
        if throw:
            require(throw.dice > 0 and throw.sides in (3, 6), f'"{key}" must roll D3 or D6')
            sound = throw.dice <= 10 and throw.mean > 0 and throw.most <= 30
            require(sound, f'"{key}" cannot be {throw}: a roll averages over 0 and is 30 at most')
    require_within("attacks", weapon.attacks, 1, 30)
    require_within("to_hit", weapon.to_hit, 1, 7)
    require_within("damage", weapon.damage, 1, 30)
    require_within("range", weapon.range, 0, _FARTHEST)
    require_within("blast", weapon.blast, 0, 6)
    check_modifiers(weapon.modifiers)
    for stat, _, when in weapon.modifiers:
        require(stat in MODEL_STATS and stat != "nerve", f'a weapon cannot change "{stat}"')
        never = ("melee", "charging") if weapon.range else ("ranged",)
        require(when not in never, f'a modifier for "{when}" would never apply to this weapon')


def check_ability(ability: Ability) -> None:
    require_within("aura", ability.aura, 0, _FARTHEST)
    require(ability.aura or not ability.keyword, 'only an "aura" can have a "keyword"')
    check_modifiers(ability.modifiers)


def check_spell(spell: Spell, content: Catalogue) -> None:
    require_within("casting_value", spell.casting_value, 2, 12)
    require_among(spell.target, ("enemy", "friend", "self", "point"), "kind of target")
    require_among(spell.lasts, ("", "turn", "dispelled"), "duration")
    require_among(spell.affects, ("any", "friend", "enemy"), "side")
    require_within("range", spell.range, 0, _FARTHEST)
    require_within("area", spell.area, 0, 24)
    require_within("heals", spell.heals, 0, 30)
    check_modifiers(spell.modifiers)
    if spell.weapon:
        require_among(spell.weapon, content.weapons, "weapon")
    require(spell.lasts or not spell.modifiers, 'its "modifiers" need "lasts"')
    if spell.repeats:
        require(spell.lasts == "dispelled", '"repeats" needs lasts = "dispelled"')
    if spell.target != "point":
        for key in ("area", "singles_out", "disperses", "carries"):
            require(not getattr(spell, key), f'"{key}" needs target = "point"')
        return
    require(not (spell.carries and spell.lasts), 'a spell that "carries" cannot last')
    require(not spell.heals, '"heals" needs a unit as its target')
    require(spell.area or not (spell.weapon or spell.modifiers), 'at a point it needs an "area"')
    require(spell.weapon or not spell.singles_out, '"singles_out" needs an "attack"')
    blast = spell.weapon and content.weapons[spell.weapon].blast
    require(not blast, 'at a point it has an "area", not a "blast"')


def check_unit(unit: UnitType, content: Catalogue) -> None:
    require_among(unit.faction, content.factions, "faction")
    require_within("cost", unit.cost, 0, MOST_POINTS)
    require_within("model_cost", unit.model_cost, 0, MOST_POINTS)
    require_within("base", unit.base, 0.5, 8)
    require_within("speed", unit.speed, 0, 36)
    require_within("armor", unit.armor, 1, 7)
    require_within("initiative", unit.initiative, 0, 20)
    require_within("caster", unit.caster, 0, 2)
    require(unit.models, '"models" is empty')
    for model in unit.models:
        with about(f'model "{model.name}"'):
            _check_model(model, content)
    require(unit.least <= LARGEST_UNIT, f"a unit has at most {LARGEST_UNIT} models")
    require_within("most", unit.most or unit.least, unit.least, LARGEST_UNIT)
    for id_ in unit.abilities:
        require_among(id_, content.abilities, "ability")
    for id_ in unit.spells:
        require_among(id_, content.spells, "spell")
    require(unit.caster is not None or not unit.spells, '"spells" need a "caster" level')


def check_quest(quest: Quest) -> None:
    require(quest.conditions, '"conditions" is empty')
    for condition in quest.conditions:
        _check_condition(condition)


def check_battlefield(field: Battlefield) -> None:
    require(len(field.obstacles) <= MOST_OBSTACLES, f"it has over {MOST_OBSTACLES} obstacles")
    require(len(field.markers) <= MOST_MARKERS, f"it has over {MOST_MARKERS} markers")
    for obstacle in field.obstacles:
        check_outline(obstacle.outline)
    require(all(map(is_on_table, field.markers)), "a marker is off the table")


def check_outline(outline: Polygon) -> None:
    require(3 <= len(outline) <= MOST_CORNERS, f"an obstacle has 3 to {MOST_CORNERS} corners")
    near = all(abs(x) <= 2 * WIDTH and abs(y) <= 2 * HEIGHT for x, y in outline)
    require(near, "an obstacle is off the table")
    area = abs(sum(a.x * b.y - b.x * a.y for a, b in sides(outline))) / 2
    require(area >= _LEAST_AREA, f"an obstacle covers at least {_LEAST_AREA} square inches")


def is_on_table(at: Point) -> bool:
    return 0 <= at.x <= WIDTH and 0 <= at.y <= HEIGHT


def _check_model(model: ModelType, content: Catalogue) -> None:
    require_within("count", model.count, 1, LARGEST_UNIT)
    require_within("health", model.health, 1, 100)
    require_within("nerve", model.nerve, 2, 20)
    for id_ in model.weapons:
        require_among(id_, content.weapons, "weapon")
        weapon = content.weapons[id_]
        require(weapon.range or not weapon.blast, f'"{id_}" has a "blast", so it needs a "range"')
    for id_ in model.abilities:
        require_among(id_, content.abilities, "ability")
        ability = content.abilities[id_]
        for stat, _, when in () if ability.aura else ability.modifiers:
            what = "spells" if when == "spell" else f'"{stat}"'
            cause = f'"{id_}" changes {what}, so it belongs in the "abilities" of the whole unit'
            require(stat in MODEL_STATS and when != "spell", cause)


def _check_condition(condition: Condition) -> None:
    test, detail = condition.test, condition.detail
    require_among(test, TESTS, "test")
    require_within("points", condition.points, 1, 100)
    one_marker = test == "markers" and re.fullmatch(r"\d+", detail)
    require_within("count", condition.count, 1, 1 if one_marker else _HIGHEST_COUNT.get(test, 500))
    require(detail in _DETAILS_OF.get(test, (detail,)), f'"{test}" has no detail "{detail}"')
