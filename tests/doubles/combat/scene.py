"""Positions in which one unit is about to attack another."""

from tests.doubles.table import arrange, unit, weapon
from tests.doubles.table import position as _position
from wartable.doubles.battle import Battle
from wartable.doubles.combat import forecast, shooting
from wartable.doubles.options import Aim, Attack
from wartable.doubles.powers.boons import Boon, Change, Until

HERE, THERE = (10, 30), (10, 20)
"""Bases at these places are 9″ apart."""


def gun(*traits, range_=24, **numbers):
    return weapon("Gun", range_, *traits, **numbers)


def shootout(*units, **terms):
    """A spare unit keeps the Shooting phase from ending."""
    spare = unit("Spare", (50, 40), 1, weapon("Mortar", 99))
    return _position(*units, spare, unit("far", (50, 2)), phase="shooting", **terms)


def duel(arm, *kit, count=1, shooters=1, terms=None, **stats):
    """Ours have the weapon, and the rest describes the foes."""
    foes = unit("foes", THERE, count, *kit, **stats)
    return shootout(unit("Ours", HERE, shooters, arm), foes, **terms or {})


def fire(table, dice, *then):
    return table.choose("Ours: shoot foes", *then, dice=dice)


def boon(name, stat, amount=1, source="A blessing"):
    return Boon(source, 0, name, Until.BATTLE, (Change(stat, amount),))


def still(*units, **terms):
    """A battle that is only looked at."""
    return Battle(*arrange(*units, **{"phase": "shooting"} | terms), [])


def batches(battle, name="Ours"):
    """Of the unit's first offered shot."""
    attack = shooting.open_to(battle, battle.unit[name])[0]
    return forecast.of_attack(battle, attack).batches


def needs(battle, name="Ours"):
    return [each.means.hit.need for each in batches(battle, name)]


def attack(name, *aims):
    """Each aim is the fields of an Aim, without the profile."""
    return Attack(name, tuple(Aim(arm, 0, *rest) for arm, *rest in aims))


def wounds_lost(table, name="foes"):
    return [each.damage for each in table[name].models]
