"""Turns four armies into a first state."""

from collections import Counter
from collections.abc import Sequence

from wartable.doubles.content import Catalogue
from wartable.doubles.forces import Army
from wartable.doubles.layouts import Layout
from wartable.doubles.state import Model, Unit
from wartable.engine.words import listed


def units_of(armies: Sequence[Army]) -> list[Unit]:
    """Namesakes, in any army, are numbered."""
    units = [
        _unit(seat, army, index)
        for seat, army in enumerate(armies)
        for index, squad in enumerate(army.squads)
        if squad.joins is None
    ]
    names, seen = Counter(each.name for each in units), Counter[str]()
    for unit in units:
        seen[unit.name] += 1
        if names[unit.name] > 1:
            unit.name = f"{unit.name} {seen[unit.name]}"
    return units


def narrowed(content: Catalogue, armies: Sequence[Army], layouts: Sequence[Layout]) -> Catalogue:
    """The part of the content that this battle can use, which is what its saves will hold."""
    squads = [squad for army in armies for squad in army.squads]
    weapons = [id_ for squad in squads for model in squad.models for id_ in model.weapons]
    abilities = [id_ for each in armies for id_ in each.abilities]
    abilities += [id_ for each in squads for id_ in each.abilities]
    abilities += [id_ for id_ in content.abilities if id_.startswith("core/")]
    return Catalogue(
        {id_: content.weapons[id_] for id_ in weapons},
        {id_: content.abilities[id_] for id_ in abilities},
        {each.id: each for each in armies},
        {each.id: each for each in layouts},
        content.deck,
    )


def _unit(seat: int, army: Army, index: int) -> Unit:
    joined = [number for number, each in enumerate(army.squads) if each.joins == index]
    cards = [
        (squad, kind)
        for squad in (index, *joined)
        for kind, model in enumerate(army.squads[squad].models)
        for _ in range(model.count)
    ]
    models = tuple(Model(id_, *card) for id_, card in enumerate(cards))
    name = army.squads[index].name
    name += f" with {listed(army.squads[each].name for each in joined)}" if joined else ""
    return Unit(f"{seat}:{index}", seat, name, (index, *joined), models, len(models))
