"""Whether content from a file is fit to be played with. Each check raises ValueError."""

from collections.abc import Iterable

from wartable.doubles.content import Catalogue
from wartable.doubles.forces import Amount, Army, ModelType, Squad, Trait, Weapon
from wartable.doubles.layouts import HEIGHT, WIDTH, Layout
from wartable.engine.faults import about, require, require_among, require_within
from wartable.geometry.plane import Point, Polygon

MOST_SQUADS, MOST_MODELS = 60, 400
"""In one army."""
_LARGEST = 1000
_MOST_CORNERS, _MOST_PIECES = 100, 60


def check_content(content: Catalogue) -> None:
    require(content.layouts, "there is no layout")
    for id_, weapon in content.weapons.items():
        with about(f'weapon "{id_}"'):
            require(weapon.id == id_, f'its id is given as "{weapon.id}"')
            _check_weapon(weapon)
    for id_, ability in content.abilities.items():
        with about(f'ability "{id_}"'):
            require(ability.id == id_, f'its id is given as "{ability.id}"')
            require_within("cost", ability.cost, 0, _LARGEST)
    for army in content.armies.values():
        with about(f'army "{army.name}"'):
            check_army(army, content)
    for id_, layout in content.layouts.items():
        with about(f'layout "{id_}"'):
            _check_layout(layout)


def check_army(army: Army, content: Catalogue) -> None:
    squads = army.squads
    require(len(squads) <= MOST_SQUADS, f"it has more than {MOST_SQUADS} units")
    count = sum(model.count for squad in squads for model in squad.models)
    require(count <= MOST_MODELS, f"it has more than {MOST_MODELS} models")
    for id_ in army.abilities:
        require_among(id_, content.abilities, "ability")
    for squad in squads:
        with about(squad.name):
            _check_squad(squad, content)
            if squad.joins is not None:
                require_within("joins", squad.joins, 0, len(squads) - 1)
                require(squads[squad.joins].joins is None, "it joins a unit that joins another")


def check_traits(traits: Iterable[Trait]) -> None:
    for each in traits:
        _check_amount(each.name, each.value)


def _check_squad(squad: Squad, content: Catalogue) -> None:
    require(squad.models, "it has no models")
    require_within("points", squad.points, 0, 100 * _LARGEST)
    require_within("capacity", squad.hold.capacity if squad.hold else 0, 0, _LARGEST)
    check_traits(squad.traits)
    for id_ in squad.abilities:
        require_among(id_, content.abilities, "ability")
    for model in squad.models:
        _check_model(model, content)


def _check_model(model: ModelType, content: Catalogue) -> None:
    require_within("count", model.count, 1, MOST_MODELS)
    require_within("base", model.base, 0.2, 20)
    require(len(model.weapons) <= _MOST_PIECES, "a model has too many weapons")
    for name, value in model.stats._asdict().items():
        require_within(name, value, int(name in ("wounds", "toughness")), _LARGEST)
    for id_ in model.weapons:
        require_among(id_, content.weapons, "weapon")


def _check_weapon(weapon: Weapon) -> None:
    require(weapon.profiles, "it has no profile")
    for profile in weapon.profiles:
        require_within("range", profile.range, 0, _LARGEST)
        require_within("skill", profile.skill, 0, 7)
        require_within("ap", profile.ap, -_LARGEST, 0)
        for name in ("attacks", "strength", "damage"):
            _check_amount(name, getattr(profile, name))
        check_traits(profile.traits)


def _check_amount(name: str, amount: Amount) -> None:
    sound = 0 <= amount.plus <= 100 and 0 <= amount.dice <= 20 and amount.sides in (3, 6)
    require(sound, f'"{name}" must be up to 100, with up to twenty D3 or D6')


def _check_layout(layout: Layout) -> None:
    features = [feature for area in layout.areas for feature in area.features]
    pieces = max(len(layout.areas), len(layout.objectives), len(features) // 4)
    require(pieces <= _MOST_PIECES, "it has too many pieces")
    require(all(each.outlines for each in layout.areas), "a terrain area has no outline")
    shapes = [*layout.zones, *layout.territories]
    shapes += [outline for area in layout.areas for outline in area.outlines]
    shapes += [shape for each in features for shape in (each.outline, *each.walls)]
    require(all(map(_is_shape, shapes)), "a shape has no area, or is far off the table")
    for each in layout.objectives:
        require_among(each.kind, ("home", "expansion", "central"), "kind of objective")
        require_within("area", each.area, 0, len(layout.areas) - 1)
        require_within("side", each.side, 0, 1)
        require(_is_near_table(each.at), "an objective is off the table")


def _is_shape(polygon: Polygon) -> bool:
    return 3 <= len(set(polygon)) <= _MOST_CORNERS and all(map(_is_near_table, polygon))


def _is_near_table(point: Point) -> bool:
    return -WIDTH <= point.x <= 2 * WIDTH and -HEIGHT <= point.y <= 2 * HEIGHT
