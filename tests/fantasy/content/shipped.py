"""The shipped content, in the forms that `tests.fantasy.table` takes."""

from dataclasses import replace

from tests.fantasy.table import arrange, unit
from wartable.fantasy.battle import Battle
from wartable.fantasy.pools import block_test, pools_of, weapons_of
from wartable.storage.fantasy import load_content

CONTENT = load_content(own=False)


def still(*units, **terms):
    """A position to be looked at, not played."""
    return Battle(*arrange(*units, **terms), [])


def troop(id_, at, name="Ours", **changes):
    """A shipped unit at its smallest, in one rank."""
    type_ = replace(CONTENT.units[id_], id=name, faction="plain")
    _, placed, _ = unit(name, at, type_.least, base=type_.base, **changes)
    kinds = [kind for kind, each in enumerate(type_.models) for _ in range(each.count)]
    placed.models = tuple(e._replace(kind=k) for e, k in zip(placed.models, kinds, strict=True))
    kit = *CONTENT.weapons.values(), *CONTENT.abilities.values(), *CONTENT.spells.values()
    return type_, placed, kit


def pool(battle, attacker, target, how="melee", *, charging=False):
    """The first model's attacks with its first weapon, wherever it stands."""
    own, other = battle.unit[attacker], battle.unit[target]
    weapon = weapons_of(battle, own, how)[0]
    return pools_of(battle, own, weapon, other, own.models[:1], charging=charging)[0]


def block(battle, attacker, target, how="melee"):
    return block_test(battle, pool(battle, attacker, target, how), battle.unit[target])
