"""Whether a state and content from a file make a playable game."""

from wartable.fantasy.battle import Battle
from wartable.fantasy.content import Army, Catalogue
from wartable.fantasy.state import State
from wartable.geometry.massed.bases import SLACK, gaps, joined


def check_army(army: Army, content: Catalogue) -> None:
    for id_, size in army.units:
        type_ = content.units.get(id_)
        if type_ is None:
            raise ValueError(f'{army.name} has a unit "{id_}" that is not known')
        if not type_.least <= size <= max(type_.least, type_.most):
            raise ValueError(f"{type_.name} cannot have {size} models")


def check(state: State, content: Catalogue) -> None:
    battle = Battle(state, content, [])
    bases = joined(battle.layout.bases.values())
    if (gaps(bases, bases) < -2 * SLACK).sum() > len(bases):
        raise ValueError("two bases overlap")
    room = battle.field.to_edge(bases), battle.field.to_solids(bases)
    if any((each < bases[:, 2] - 2 * SLACK).any() for each in room):
        raise ValueError("a base is off the table or on an obstacle")
