"""A fighter's numbers in each form that it can take, as the real rules give them."""

from enum import IntEnum
from functools import cache, lru_cache
from itertools import product

import numpy as np

from wartable.bots.underworlds.blows import Pool, falls, gauge, odds
from wartable.bots.underworlds.playouts import LARGEST, Array
from wartable.bots.underworlds.profiles import (
    USUAL_DEFENCE,
    Cards,
    Kit,
    Same,
    alone,
    usable_weapons,
)
from wartable.geometry.hexes import Hex
from wartable.underworlds import characteristics as traits
from wartable.underworlds import damage, drive_back, targeting
from wartable.underworlds.battle import Battle
from wartable.underworlds.content import Catalogue, Weapon
from wartable.underworlds.dice import BLOCK
from wartable.underworlds.moments import ANY_TIME, Attack, When
from wartable.underworlds.state import MOVE, Fighter

INSPIRED, WOUNDED, COUNTER, MOVED = 1, 2, 4, 8
FORMS = 16
"""A form is the sum of those of the four that apply."""
MOST_DICE, MOST_SAVES, MOST_GOOD = 4, 3, 5
ALL = 2
"""For re-rolls: every failure, and not just one."""


class Stat(IntEnum):
    MOVE = 0
    HEALTH = 1
    BOUNTY = 2
    SAVES = 3
    BLOCKS = 4
    ON_GUARD = 5
    STEADY = 6
    """It cannot be driven back."""
    SOAK = 7
    DAUNTS = 8
    """How many dice an adjacent attacker loses."""
    MARKED = 9
    """Attackers may re-roll a die."""
    SPENDS = 10
    """It can spend a counter to re-roll."""
    FLAWLESS = 11
    """A roll of nothing but successes Inspires it."""


class Arm(IntEnum):
    """A fighter has two weapons: its hardest-hitting and its longest."""

    REACH = 0
    DICE = 1
    GOOD = 2
    REROLLS = 3
    DAMAGE = 4
    CRITICAL = 5
    """More damage, as is the next."""
    PER_WOUND = 6
    CLEAVES = 7


class Form:
    def __init__(self, content: Catalogue, kit: Kit, foe: Kit) -> None:
        fighter, enemy = kit.fighter(Hex(1, 2)), foe.fighter(Hex(2, 2))
        battle = alone(content, [fighter, enemy], kit.cards, 2)
        self.stats = np.clip(_stats(battle, fighter, enemy), -LARGEST, LARGEST)
        arms = {
            each.name: (each, _arm(battle, fighter, enemy, each))
            for each in usable_weapons(battle, fighter)
        }.values()
        self.weapons: list[Weapon] = []
        self.arms = np.zeros((len(Arm), 2), np.int8)
        if arms:
            hardest = max(arms, key=lambda each: _force(each[1]))
            longest = max(arms, key=lambda each: (each[1][Arm.REACH], _force(each[1])))
            self.weapons = [hardest[0], longest[0]]
            self.arms[:] = np.clip([hardest[1], longest[1]], 0, LARGEST).T


def _force(arm: list[int]) -> float:
    chance = odds(Pool(arm[Arm.DICE], arm[Arm.GOOD]), USUAL_DEFENCE)
    amount = arm[Arm.DAMAGE] + arm[Arm.PER_WOUND]
    return (chance.hit + chance.critical) * amount + chance.critical * arm[Arm.CRITICAL]


def _arm(battle: Battle, fighter: Fighter, enemy: Fighter, weapon: Weapon) -> list[int]:
    attack = Attack(fighter, enemy, weapon, charge=MOVE in fighter.tokens)
    blow = gauge(battle, attack)
    enemy.wounds = 1
    per_wound = gauge(battle, attack).damage - blow.damage
    enemy.wounds = 0
    return [
        min(5, targeting.reach(battle, fighter, weapon)),
        min(MOST_DICE, blow.attack.dice + blow.attack.successes),
        blow.attack.good,
        min(ALL, blow.attack.rerolls),
        blow.damage,
        blow.critical_damage - blow.damage,
        min(3, per_wound),
        traits.has_cleave(battle, attack),
    ]


def _stats(battle: Battle, fighter: Fighter, enemy: Fighter) -> list[int]:
    saves, symbol = traits.defence(battle, fighter)
    steady, daunts, marked = False, 0, False
    for weapon in battle.abilities.weapons[enemy.id][:1]:
        attack = Attack(enemy, fighter, weapon)
        common = tuple(each for each in battle.state.in_play if each.fighter is None)
        bare = alone(battle.content, [fighter, enemy], common, 2)
        usual, pool = gauge(bare, attack).attack, gauge(battle, attack).attack
        daunts, marked = usual.dice - pool.dice, pool.rerolls > usual.rerolls
        steady = not drive_back.can_be_driven(battle, attack)
    rerolls = traits.changes(battle, fighter, "re-roll", ANY_TIME)
    return [
        traits.move(battle, fighter, moving=True),
        max(1, traits.wounds(battle, fighter)),
        damage.bounty(battle, fighter),
        min(MOST_SAVES, saves),
        symbol == BLOCK,
        traits.on_guard(battle, fighter),
        steady,
        3 - traits.damage_taken(battle, fighter, 3, ANY_TIME),
        daunts,
        marked,
        any(change.value.cost in fighter.counters for change, _ in rerolls),
        any(each.on is When.ROLL for each in battle.content.fighters[fighter.card].inspire),
    ]


def forms_of(battle: Battle, fighter: Fighter, cards: Cards) -> "Forms":
    foe = next(each for each in battle.fighters if each.seat != fighter.seat)
    own = tuple([each for each in cards if each.fighter in (fighter.id, None)])
    counters = fighter.counters or battle.content.fighters[fighter.card].counters
    return _forms(
        Same(battle.content),
        Kit(fighter.id, fighter.card, fighter.seat, False, 0, (), counters, own),
        Kit(foe.id, foe.card, foe.seat, False, 0, (), (), ()),
    )


class Forms:
    """All of one fighter's, with the same cards in play. The form is the last axis."""

    def __init__(self, key: Same, kit: Kit, foe: Kit) -> None:
        kits = [
            kit._replace(
                inspired=bool(form & INSPIRED),
                wounds=int(bool(form & WOUNDED)),
                counters=kit.counters if form & COUNTER else (),
                tokens=(MOVE,) if form & MOVED else (),
            )
            for form in range(FORMS)
        ]
        known = {each: Form(key.content, each, foe) for each in dict.fromkeys(kits)}
        self.each = [known[each] for each in kits]
        self.stats = np.array([each.stats for each in self.each], np.int8).T
        self.arms = np.stack([each.arms for each in self.each], axis=-1)


_forms = lru_cache(maxsize=256)(Forms)


def pool_number(dice: Array, good: Array, rerolls: Array) -> Array:
    number: Array = (dice.astype(np.int16) * (MOST_GOOD + 1) + good) * (ALL + 1) + rerolls
    return number


POOLS = (MOST_DICE + 1) * (MOST_GOOD + 1) * (ALL + 1)


@cache
def chances() -> tuple[Array, Array]:
    """Of a hit and of a draw, at the attack's `pool_number` times `POOLS` plus the defence's."""
    side = MOST_DICE + 1
    tallies = np.zeros((POOLS, side * side))
    pools = product(range(side), range(MOST_GOOD + 1), range(ALL + 1))
    for number, (dice, good, rerolls) in enumerate(pools):
        pool = Pool(dice, good, dice if rerolls == ALL else min(dice, rerolls))
        for (criticals, successes), chance in falls(pool).items():
            tallies[number, criticals * side + successes] = chance
    lower = tallies.cumsum(1) - tallies
    hit = np.einsum("at,dt->ad", tallies, lower)
    draw = np.einsum("at,dt->ad", tallies[:, 1:], tallies[:, 1:])
    return hit.astype(np.float32).ravel(), draw.astype(np.float32).ravel()
