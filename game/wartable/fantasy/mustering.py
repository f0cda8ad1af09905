"""Turns two armies into a first state."""

from collections import Counter
from collections.abc import Sequence

from wartable.fantasy.content import Army, Catalogue, UnitType
from wartable.fantasy.state import Model, Player, State, Unit
from wartable.geometry.plane import Point


def first_state(
    content: Catalogue, armies: Sequence[Army], battlefield: str, *, automatic: bool
) -> State:
    """Namesakes, on either side, are numbered."""
    markers = content.battlefields[battlefield].markers
    state = State([], [], battlefield, (None,) * len(markers))
    names = Counter(content.units[each.unit].name for army in armies for each in army.units)
    seen = Counter[str]()
    for seat, army in enumerate(armies):
        name = f"{army.name} II" if seat and army.name == armies[0].name else army.name
        state.players.append(Player(army.id, name, tuple(content.quests), automatic=automatic))
        for index, (id_, size) in enumerate(army.units):
            type_ = content.units[id_]
            seen[type_.name] += 1
            name = f"{type_.name} {seen[type_.name]}" if names[type_.name] > 1 else type_.name
            state.units.append(
                Unit(f"{seat}:{index}", seat, id_, name, size, models_of(type_, size))
            )
    return state


def models_of(type_: UnitType, size: int) -> tuple[Model, ...]:
    kinds = [number for number, each in enumerate(type_.models) for _ in range(each.count)]
    kinds += [len(type_.models) - 1] * (size - len(kinds))
    return tuple(Model(id_, kind, Point(0.0, 0.0)) for id_, kind in enumerate(kinds[:size]))


def narrowed(content: Catalogue, armies: Sequence[Army], battlefield: str) -> Catalogue:
    """The part of the content that this battle can use, which is what its saves will hold."""
    units = {each.unit: content.units[each.unit] for army in armies for each in army.units}
    models = [model for unit in units.values() for model in unit.models]
    spells = {id_: content.spells[id_] for unit in units.values() for id_ in unit.spells}
    weapons = [id_ for model in models for id_ in model.weapons]
    weapons += [each.weapon for each in spells.values() if each.weapon]
    abilities = [id_ for unit in units.values() for id_ in unit.abilities]
    abilities += [id_ for model in models for id_ in model.abilities]
    return Catalogue(
        {each.faction: content.factions[each.faction] for each in units.values()},
        units,
        {id_: content.weapons[id_] for id_ in weapons},
        {id_: content.abilities[id_] for id_ in abilities},
        spells,
        content.quests,
        {battlefield: content.battlefields[battlefield]},
        {each.id: each for each in armies},
    )
