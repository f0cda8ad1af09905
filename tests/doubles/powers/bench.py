"""Positions with real abilities on plain test squads."""

from functools import cache

from tests.doubles.table import position
from wartable.doubles.powers import effects
from wartable.doubles.powers.boons import Stat
from wartable.doubles.powers.terms import Striking
from wartable.doubles.state import Phase
from wartable.storage.doubles import kdc, load_content

DETACHMENTS = {
    "adeptus-astartes": "gladius-task-force",
    "drukhari": "kabalite-agonysts",
    "necrons": "hand-of-the-dynasty",
}


@cache
def shipped():
    """The abilities of the ready-made armies, and their detachments' enhancements."""
    content = load_content(None)
    found = dict(content.abilities)
    for faction, detachment in DETACHMENTS.items():
        for each in kdc.codex(faction).detachments[detachment].enhancements:
            found[each.ability.id] = each.ability
    return found


def power(words):
    """The one ability whose id has these words in it."""
    (found,) = [each for id_, each in shipped().items() if words in id_]
    return found


def scene(*units, rules=None, core=(), armies=None, ending=None, **terms):
    """`rules` maps a seat to its army's abilities. With `ending`, that phase is just ending."""
    rules = {seat: [*map(power, names)] for seat, names in (rules or {}).items()}
    armies = {seat: dict((armies or {}).get(seat, {})) for seat in range(4)}
    for seat, own in rules.items():
        armies[seat]["abilities"] = tuple(each.id for each in own)
    extras = [*(power(f"core/{each}") for each in core), *terms.pop("extras", ())]
    extras += [each for own in rules.values() for each in own]
    terms |= {"phase": "between", "ending": Phase(ending)} if ending else {}
    return position(*units, armies=armies, extras=extras, **terms)


def applied(table, name, stat, at=None, *, melee=False, model=0, weapon=None, **more):
    """The changes to one model of a unit, in an attack on `at` if that is given."""
    unit, profile = table[name], weapon and weapon.profiles[0]
    attack = at and Striking(unit, table[at], weapon, profile, melee, **more)
    found = effects.on(table.battle, unit, Stat(stat), model=unit.models[model], attack=attack)
    return [each.change for each in found]


def bonus(*args, **terms):
    return sum(each.amount for each in applied(*args, **terms))


def gains(table, name, *args, **terms):
    """The weapon abilities that it gains, with their values."""
    found = applied(table, name, "weapon-trait", *args, **terms)
    return {each.trait.name: each.trait.value.plus for each in found}


def wounds_lost(table, name):
    """By its living models."""
    return sum(each.damage for each in table[name].models)
