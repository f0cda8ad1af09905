"""The combat sequence, in those games where an attack is made."""

import numpy as np

from wartable.bots.underworlds.playouts import Array
from wartable.bots.underworlds.playouts.aims import Fact
from wartable.bots.underworlds.playouts.choices import bloody_hand, saving_faces
from wartable.bots.underworlds.playouts.forms import (
    ALL,
    FORMS,
    MOST_DICE,
    MOST_GOOD,
    MOST_SAVES,
    POOLS,
    Arm,
    Stat,
    chances,
    pool_number,
)
from wartable.bots.underworlds.playouts.tables import Tables
from wartable.underworlds.state import ACTIVATIONS, ROUNDS

_CRITICAL = MOST_DICE + 1
"""In a tally, a critical outweighs any number of other successes."""
KILL = 1.0, 0.8
WOUND = 0.3, 0.15
"""To tell luck from skill: what each is worth in the last round, and more for each earlier."""


class Roll:
    """Face 0 is the critical, and the next `good` faces are the other successes."""

    def __init__(self, faces: Array, dice: Array, good: Array, rerolls: Array) -> None:
        most = len(faces) // 2
        self._faces, self._spare, self._good = faces[:most], faces[most:], good
        self._rolled = np.arange(most)[:, None] < dice
        failed = self._failed()
        self._again(failed & ((failed.cumsum(0) <= rerolls) | (rerolls == ALL)))

    def _failed(self) -> Array:
        failed: Array = self._rolled & (self._faces > self._good)
        return failed

    def _again(self, dice: Array) -> None:
        self._faces = np.where(dice, self._spare, self._faces)
        self.flawless = ~self._failed().any(0)
        worth = (self._faces <= self._good) + (self._faces == 0) * np.int8(_CRITICAL)
        self.tally = (worth * self._rolled).sum(0)

    def spend(self, willing: Array) -> Array:
        """Roll every failure again for a counter. Returns the games in which one is spent."""
        spent: Array = willing & ~self.flawless
        self._again(self._failed() & spent)
        return spent


class Clash:
    def __init__(self, tables: Tables, seat: int, games: Array, plans: Array) -> None:
        """`plans` has the attacker, target and weapon for each of `games`."""
        self.tables, self.seat, self.games = tables, seat, games
        self.attacker, self.target, self.slot = attacker, target, slot = plans
        setting, forms = tables.setting, tables.forms()
        self.form, kits = forms[attacker, games], tables.kits() + forms
        self.arm = setting.arms[:, slot, kits[attacker, games]]
        self.striker = setting.stats.take(kits[attacker, games], 1)
        self.struck = setting.stats.take(kits[target, games], 1)
        self.at = tables.at.take(games, 1)
        self.here, self.there = tables.at[attacker, games], tables.at[target, games]
        self.facts = tables.facts[:, target, games]

    def resolve(self) -> None:
        tables, games, target = self.tables, self.games, self.target
        ground, facts, arm = tables.setting.ground, self.facts, self.arm
        behind = self._behind()
        loose = (self.struck[Stat.STEADY] | facts[Fact.GUARDS]) == 0
        trapped = loose & (behind == ground.nowhere)
        attack, defence, chance = self._roll(trapped)
        driven = (attack >= defence) & (attack > 0)
        hit = (attack > defence) | (driven & trapped)
        amount = arm[Arm.DAMAGE] + arm[Arm.PER_WOUND] * facts[Fact.WOUNDS] - self.struck[Stat.SOAK]
        health = self.struck[Stat.HEALTH] - facts[Fact.WOUNDS]
        self._note_luck(hit - chance, amount, health)
        amount = hit * np.maximum(1, amount + arm[Arm.CRITICAL] * (attack > _CRITICAL))
        self._take_spoils(amount >= health)
        driven &= loose & ~trapped & (facts[Fact.HOLDS] >= ground.objective[behind])
        driven &= ground.lethal[behind] | (facts[Fact.HOLDS] > 0) | (arm[Arm.REACH] > 1)
        amount += driven & ground.lethal[behind]
        slain = amount >= health
        tables.facts[Fact.WOUNDS, target, games] += amount
        at = np.where(driven, behind, self.there)
        tables.at[target, games] = np.where(slain, ground.nowhere, at)
        tables.glory[self.seat, games] += slain * self.struck[Stat.BOUNTY]

    def _behind(self) -> Array:
        """The best empty hex to drive the target into."""
        ground = self.tables.setting.ground
        best = np.full(len(self.games), ground.nowhere)
        for hexes in ground.behind[::-1, self.here, self.there]:
            best = np.where((hexes != ground.nowhere) & (self.at != hexes).all(0), hexes, best)
        return best

    def _roll(self, trapped: Array) -> tuple[Array, Array, Array]:
        """The two tallies, and what the chance of a hit was."""
        tables, games, arm, struck = self.tables, self.games, self.arm, self.struck
        span, sides = tables.setting.ground.span, tables.setting.sides
        close = span[self.here, self.there] == 1
        support = (span[self.there, self.at[sides[self.seat]]] == 1).sum(0) - close
        cover = (span[self.here, self.at[sides[1 - self.seat]]] == 1).sum(0) - close
        blocks, dodges = saving_faces(struck, self.facts[Fact.GUARDS])
        saving = blocks * (1 - arm[Arm.CLEAVES]) + dodges + np.minimum(cover, 2)
        good = np.minimum(arm[Arm.GOOD] + np.minimum(support, 2), MOST_GOOD)
        dice = (arm[Arm.DICE] - close * struck[Stat.DAUNTS]).clip(1, MOST_DICE)
        rerolls = np.maximum(arm[Arm.REROLLS], struck[Stat.MARKED])
        count = np.minimum(tables.attacks[self.attacker, games], ACTIVATIONS - 1)
        tables.attacks[self.attacker, games] += 1
        column = (self.attacker * ACTIVATIONS + count) * tables.lanes + tables.lane[games]
        faces = tables.dice.take(column, 1)
        attack = Roll(faces[: 2 * MOST_DICE], dice, good, rerolls)
        defence = Roll(faces[-2 * MOST_SAVES :], struck[Stat.SAVES], saving, np.zeros(1))
        self._finish(self.attacker, self.striker, attack, np.ones(1, bool))
        beaten = (attack.tally >= defence.tally) & (attack.tally > 0)
        self._finish(self.target, struck, defence, beaten)
        pools = (
            pool_number(dice, good, np.maximum(rerolls, self.striker[Stat.SPENDS] * ALL)) * POOLS
        )
        pools += pool_number(struck[Stat.SAVES], saving, struck[Stat.SPENDS] * ALL)
        hit, draw = chances()
        return attack.tally, defence.tally, hit[pools] + trapped * draw[pools]

    def _finish(self, fighter: Array, stats: Array, roll: Roll, willing: Array) -> None:
        facts = self.tables.facts
        if stats[Stat.SPENDS].any():
            facts[Fact.COUNTER, fighter, self.games] -= roll.spend(
                willing & (stats[Stat.SPENDS] > 0)
            )
        facts[Fact.INSPIRED, fighter, self.games] |= roll.flawless & stats[Stat.FLAWLESS]

    def _note_luck(self, surprise: Array, amount: Array, health: Array) -> None:
        tables = self.tables
        rounds = ROUNDS - tables.round
        kill, wound = (last + more * rounds for last, more in (KILL, WOUND))
        swing = np.where(amount >= health, kill, wound * amount) + self.facts[Fact.HOLDS] / 2
        tables.luck[self.games] += surprise * (
            swing if self.seat == tables.setting.seat else -swing
        )

    def _take_spoils(self, slain: Array) -> None:
        tables, setting, games = self.tables, self.tables.setting, self.games
        killer = (self.attacker * FORMS + self.form) * 2 + self.slot
        met = setting.spoils[(killer * setting.count + self.target) * 2 + self.facts[Fact.HOLDS]]
        met &= bloody_hand(tables, self.seat)[games] * slain
        for bit, card in enumerate(setting.bloody[self.seat]):
            tables.score(self.seat, card, games[met & 1 << bit > 0])
