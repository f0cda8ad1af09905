"""The activation that a side picks in each game: whichever looks best on its face."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from wartable.bots.underworlds.playouts import Array
from wartable.bots.underworlds.playouts.aims import Fact
from wartable.bots.underworlds.playouts.forms import (
    ALL,
    FORMS,
    MOVED,
    POOLS,
    Arm,
    Stat,
    chances,
    pool_number,
)
from wartable.bots.underworlds.playouts.ground import UNSEEN
from wartable.bots.underworlds.playouts.habits import Habits
from wartable.bots.underworlds.playouts.hopes import Hopes
from wartable.bots.underworlds.playouts.tables import Tables
from wartable.underworlds.state import ACTIVATIONS, ROUNDS

GRAIN = 20
"""A hex's appeal is a byte, with this many steps to a point of glory. Zero is out of reach."""
_LEVEL = 128
_NEVER = np.float32(-99)


class Deed(IntEnum):
    PASS = 0
    SWAP = 1
    GUARD = 2
    MOVE = 3
    CHARGE = 4
    ATTACK = 5


class Plan(NamedTuple):
    """One activation. Whatever its deed has no use for is ignored."""

    deed: int
    fighter: int = 0
    to: int = 0
    target: int = 0
    slot: int = 0
    card: int = 0


class Choices:
    """The worth of everything that one seat could do. Fighters count from their side's first."""

    def __init__(self, tables: Tables, seat: int, habits: Habits) -> None:
        self.tables, self.seat, self.habits = tables, seat, habits
        setting, facts = tables.setting, tables.facts
        self.own, self.foes = own, _ = setting.sides[seat], setting.sides[1 - seat]
        self.left = np.maximum(tables.left[seat] - 1, 0)
        to_come = (ROUNDS - tables.round) * ACTIVATIONS + self.left
        self.time = np.sqrt(to_come / (ROUNDS * ACTIVATIONS), dtype=np.float32)
        self.hopes = hopes = Hopes(tables, seat, habits, self.left)
        self.stakes = np.where(facts, hopes.fall, hopes.rise)
        """By fact and fighter: how much better it is for the seat that it be true."""
        self.forms, self.kits = tables.forms(), tables.kits()
        self.stats = setting.stats.take(self.kits + self.forms, 1)
        self.ready = facts[Fact.ALIVE, own] > facts[Fact.CHARGED, own]
        self.free = self.ready & (facts[Fact.MOVED, own] == 0)
        self.span = setting.ground.span.take(tables.at, 1)
        """By hex and fighter."""
        self.arms = setting.arms.take(self.kits[own] + self.forms[own], 2)
        self.charging = setting.arms.take(self.kits[own] + (self.forms[own] | MOVED), 2)
        """By number, weapon and fighter."""
        self.appeal, self.here = self._appeal()
        """Of each hex that each fighter can move to, and of the one where it stands."""
        self.kill, self.dislodge = self._prizes()

    def _appeal(self) -> tuple[Array, Array]:
        tables, habits, own, foes = self.tables, self.habits, self.own, self.foes
        ground, stakes, span = tables.setting.ground, self.stakes, self.span
        time = float(self.time.max())
        plain = -habits.brink * ground.brink - habits.stray * ground.from_objective
        appeal = np.empty(span[:, own].shape, np.int8)
        appeal[:] = (_grains(plain * time)[:, None] - self._danger(time))[:, None]
        across, home = ground.across[self.seat], ground.home[self.seat]
        for hexes, worth in (
            (ground.objective, stakes[Fact.HOLDS, own] + habits.hold),
            (across, stakes[Fact.ACROSS, own]),
            (home, stakes[Fact.HOME, own]),
            (ground.objective & across, stakes[Fact.HOLDS_ACROSS, own]),
        ):
            if worth.any():
                appeal[hexes] += _grains(worth)
        beside = (span[:, foes] == 1).view(np.int8)
        if stakes[Fact.MOBBED, own].any():
            appeal += (beside.sum(1, np.int8) > 1)[:, None] * _grains(stakes[Fact.MOBBED, own])
        engaged = (self._gaps() == 1).view(np.int8)
        joins = (engaged.sum(0, np.int8) - engaged == 1) * _grains(
            stakes[Fact.MOBBED, foes] + habits.support
        )
        for foe in range(joins.shape[1]):
            appeal += beside[:, None, foe] * joins[:, foe]
        level = appeal.view(np.uint8) ^ np.uint8(_LEVEL)
        here = level[tables.at[own], np.arange(level.shape[1])[:, None], tables.each]
        moves = (self.stats[Stat.MOVE, own] * self.free).view(np.uint8)
        level *= ground.steps.take(tables.at[own], 1) <= moves
        level *= (span.min(1) > 0)[:, None]
        return level, here

    def _danger(self, time: float) -> Array:
        """By hex, from the enemies who could attack it this round or, failing any, the next."""
        tables, foes = self.tables, self.foes
        facts, resting = tables.facts[:, foes], tables.left[1 - self.seat] == 0
        reach = tables.setting.arms[Arm.REACH, 0].take(self.kits[foes] + self.forms[foes])
        reach += self.stats[Stat.MOVE, foes] * ((facts[Fact.MOVED] == 0) | resting)
        reach *= (facts[Fact.CHARGED] == 0) | resting
        near = self.span[:, foes] & np.uint8(UNSEEN - 1) <= reach.view(np.uint8)
        count = np.minimum(near.view(np.int8).sum(1, np.int8), 2)
        danger: Array = count * _grains(np.array(self.habits.danger * time))
        return danger

    def _gaps(self) -> Array:
        """By fighter and enemy."""
        at, span = self.tables.at, self.tables.setting.ground.span
        gaps: Array = span.ravel()[at[self.own, None] * len(span) + at[self.foes]]
        return gaps

    def _prizes(self) -> tuple[Array, Array]:
        """By enemy: what it is worth to take it out, and to drive it back."""
        foes, habits = self.foes, self.habits
        facts, fall = self.tables.facts[:, foes], self.hopes.fall[:, foes]
        denial = facts[Fact.HOLDS] * np.float32(habits.deny)
        kill = self.stats[Stat.BOUNTY, foes] + habits.body * self.time + denial
        kill -= (facts * fall).sum(0)
        loose = (self.stats[Stat.STEADY, foes] | facts[Fact.GUARDS]) == 0
        return kill, loose * (denial - facts[Fact.HOLDS] * fall[Fact.HOLDS])

    def _strikes(self, arms: Array, forms: Array) -> Array:
        """By weapon, fighter and enemy: what an attack can expect, supports aside."""
        tables, setting, own, foes = self.tables, self.tables.setting, self.own, self.foes
        stats, facts, arms = self.stats[:, foes], tables.facts[:, foes], arms[:, :, :, None]
        spends = self.stats[Stat.SPENDS, own, None] * np.int8(ALL)
        attack = pool_number(arms[Arm.DICE], arms[Arm.GOOD], np.maximum(arms[Arm.REROLLS], spends))
        blocks, dodges = saving_faces(stats, facts[Fact.GUARDS])
        defence = pool_number(stats[Stat.SAVES], blocks + dodges, stats[Stat.SPENDS] * np.int8(ALL))
        pools = attack * POOLS + defence - arms[Arm.CLEAVES] * (blocks * np.int8(ALL + 1))
        amount = arms[Arm.DAMAGE] + arms[Arm.PER_WOUND] * facts[Fact.WOUNDS] - stats[Stat.SOAK]
        amount = np.maximum(amount, 1)
        kills = amount >= stats[Stat.HEALTH] - facts[Fact.WOUNDS]
        bounty = stats[Stat.BOUNTY] * np.minimum(1, 3 * self.time)
        per_wound = self.habits.harm * (bounty + self.habits.body * self.time) / stats[Stat.HEALTH]
        first = (1 - facts[Fact.WOUNDED]) * self.hopes.rise[Fact.WOUNDED, foes] + self.dislodge
        numbers = np.arange(setting.count)[:, None]
        killers = ((numbers[own] * FORMS + forms) * 2 + np.arange(2)[:, None, None]) * setting.count
        spoils = setting.spoils.take(
            killers[:, :, None] * 2 + (numbers[foes] * 2 + facts[Fact.HOLDS])
        )
        surges = spoils & bloody_hand(tables, self.seat) > 0
        kill = self.kill + surges * np.float32(1 + self.habits.fresh)
        gains: Array = chances()[0].take(pools) * np.where(kills, kill, amount * per_wound + first)
        return gains

    def worths(self) -> dict[Deed, Array]:
        """Moves and Guard are by fighter; attacks and Charges by weapon, fighter and enemy."""
        habits, own, facts = self.habits, self.own, self.tables.facts
        stakes = self.stakes[:, own]
        left = self.left.astype(np.float32) * (1 + habits.fickle * self.tables.temper)
        leaving = stakes[Fact.MOVED] - self.here / np.float32(GRAIN)
        ranges = self.charging[Arm.REACH].view(np.uint8)
        best = np.empty((2, len(ranges[0]), *self.kill.shape), np.uint8)
        for slot, fighter in np.ndindex(best.shape[:2]):
            if slot and (ranges[0, fighter] == ranges[1, fighter]).all():
                best[1, fighter] = best[0, fighter]
                continue
            near = (self.span[:, self.foes] <= ranges[slot, fighter]).view(np.uint8)
            near *= self.appeal[:, None, fighter]
            near.max(0, out=best[slot, fighter])
        cost = facts[Fact.GUARDS, own] * stakes[Fact.GUARDS] + habits.charge * left
        charges = self._strikes(self.charging, self.forms[own] | MOVED) + best / np.float32(GRAIN)
        charges += (leaving + stakes[Fact.CHARGED] - cost)[:, None]
        reach = (self.arms[Arm.REACH] * self.ready).view(np.uint8)[:, :, None]
        attacks = np.where(self._gaps() <= reach, self._strikes(self.arms, self.forms[own]), _NEVER)
        moves = self.appeal.max(0) / np.float32(GRAIN) + leaving - habits.move * left
        exposed = facts[Fact.HOLDS, own] * (self.tables.left[1 - self.seat] > 0)
        guards = stakes[Fact.GUARDS] + habits.dig_in * exposed * (1 + stakes[Fact.HOLDS])
        return {
            Deed.GUARD: np.where(self.ready & (facts[Fact.GUARDS, own] == 0), guards, _NEVER),
            Deed.MOVE: np.where(self.appeal.any(0), moves, _NEVER),
            Deed.CHARGE: np.where(best > 0, charges, _NEVER),
            Deed.ATTACK: attacks,
        }

    def _swap(self) -> tuple[Array, Array]:
        """What a swap is worth, and the card to give up."""
        tables, aims = self.tables, self.tables.setting.aims
        cards = aims.of_seat[self.seat]
        chance = self.hopes.chance
        for card in tables.setting.gifts:
            if cards.start <= card < cards.stop:
                chance[card] = np.maximum(chance[card], tables.gift_chances(card, tables.round, 1))
        promise = np.where(tables.held[cards], chance[cards] * aims.glory[cards], -_NEVER)
        stocked = tables.drawn[self.seat] < len(tables.decks[self.seat]) - 1
        worth = stocked * self.habits.swap * (self.left + 1) - promise.min(0)
        return worth, promise.argmin(0) + cards.start

    def best(self) -> Array:
        """The fields of a `Plan` for each game, with fighters counted from the first of all."""
        tables, (swap, card) = self.tables, self._swap()
        worths = {Deed.PASS: np.zeros(tables.size), Deed.SWAP: swap, **self.worths()}
        rows = np.vstack([e.reshape(-1, tables.size) for e in worths.values()], dtype=np.float32)
        whims = tables.random.random((len(rows), 1, tables.lanes), np.float32)
        rows.reshape(len(rows), -1, tables.lanes)[:] += whims * self.habits.whim
        options = [
            (deed, *((0, *at, 0) if len(at) == 1 else at or (0, 0, 0)))
            for deed, each in worths.items()
            for at in np.ndindex(each.shape[:-1])
        ]
        deed, slot, fighter, target = np.array(options).T.take(rows.argmax(0), 1)
        to = self.hexes(deed == Deed.CHARGE, fighter, target, slot).argmax(0)
        return np.array([deed, fighter + self.own.start, to, target + self.foes.start, slot, card])

    def hexes(self, charge: Array, fighter: Array, target: Array, slot: Array) -> Array:
        """By hex: its appeal as the end of that Move or Charge."""
        size, each = self.tables.size, self.tables.each
        appeal = self.appeal.reshape(len(self.appeal), -1).take(fighter * size + each, 1)
        span = self.span.reshape(len(appeal), -1).take((target + self.foes.start) * size + each, 1)
        reach = np.where(charge, self.charging[Arm.REACH, slot, fighter, each], 2 * UNSEEN)
        hexes: Array = appeal * (span <= reach.astype(np.uint8))
        return hexes


def _grains(glory: Array) -> Array:
    grains: Array = np.rint(glory * GRAIN).clip(-45, 45).astype(np.int8)
    return grains


def saving_faces(stats: Array, guards: Array) -> tuple[Array, Array]:
    """How many Blocks, and how many Dodges, on a defence die are successes."""
    guarded = guards | stats[Stat.ON_GUARD]
    return (stats[Stat.BLOCKS] | guarded) * np.int8(2), (1 - stats[Stat.BLOCKS]) | guarded


def bloody_hand(tables: Tables, seat: int) -> Array:
    """The bits of the setting's `spoils` for the cards that it holds."""
    bits = np.zeros(tables.size, np.uint8)
    for bit, card in enumerate(tables.setting.bloody[seat]):
        bits |= tables.held[card].view(np.uint8) << bit
    return bits
