"""The course of a round: activations, scoring and discards."""

from collections.abc import Sequence

import numpy as np

from wartable.bots.underworlds.playouts import Array, tricks
from wartable.bots.underworlds.playouts.aims import Fact
from wartable.bots.underworlds.playouts.choices import Choices, Deed
from wartable.bots.underworlds.playouts.clashes import Clash
from wartable.bots.underworlds.playouts.habits import Habits
from wartable.bots.underworlds.playouts.hopes import Hopes
from wartable.bots.underworlds.playouts.tables import Tables
from wartable.underworlds.state import ACTIVATIONS, OBJECTIVE_HAND, ROUNDS, Phase

TIE_BREAK = 0.5


def play_round(tables: Tables, habits: Sequence[Habits]) -> bool:
    """To the start of the next round, if there is one. `habits` go by seat."""
    setting, seat = tables.setting, int(tables.turn[0])
    scored = setting.starts[0].scored if tables.round == setting.battle.state.round else ()
    while tables.left.any():
        acting = (tables.left[seat] > 0) & ((tables.turn == seat) | (tables.left[1 - seat] == 0))
        if acting.any():
            activate(tables, seat, acting, Choices(tables, seat, habits[seat]).best())
        seat = 1 - seat
    waiting = [each for each in (0, 1) if each not in scored]
    if (
        setting.battle.state.phase is not Phase.END_PHASE
        or tables.round > setting.battle.state.round
    ):
        _last_power_step(tables)
    for seat in waiting:
        _score(tables, seat, surges=False)
    if tables.round == ROUNDS:
        return False
    _next_round(tables)
    for seat in waiting:
        _discard(tables, seat, habits[seat])
    for seat in (0, 1):
        tables.refill(seat)
    return True


def _last_power_step(tables: Tables) -> None:
    """The deciding seat plays first, and so is never sure of the last word."""
    for seat in (tables.setting.seat, 1 - tables.setting.seat):
        tricks.finish_off(tables, seat)
        tricks.push(tables, seat)
    tables.update()


def lead(tables: Tables) -> Array:
    """The deciding seat's, in glory."""
    seat = tables.setting.seat
    difference: Array = tables.glory[seat] - tables.glory[1 - seat]
    return difference


def final_lead(tables: Tables) -> Array:
    setting = tables.setting
    own, foes = setting.sides[setting.seat], setting.sides[1 - setting.seat]
    alive, holds = tables.facts[Fact.ALIVE], tables.facts[Fact.HOLDS]
    edge = holds[own].sum(0) - holds[foes].sum(0) + alive[own].any(0) - alive[foes].any(0)
    return np.where(lead(tables), lead(tables), TIE_BREAK * np.sign(edge))


def activate(tables: Tables, seat: int, acting: Array, plans: Array) -> None:
    """In the games where the seat is `acting`. `plans` has a row for each field of a `Plan`."""
    deed, fighter, to, _, _, card = plans
    deed, facts = deed * acting, tables.facts
    games = np.flatnonzero(deed == Deed.SWAP)
    tables.held[card[games], games] = False
    tables.draw(seat, games)
    games = np.flatnonzero(deed == Deed.GUARD)
    facts[Fact.GUARDS, fighter[games], games] = 1
    games = np.flatnonzero((deed == Deed.MOVE) | (deed == Deed.CHARGE))
    tables.at[fighter[games], games] = to[games]
    facts[Fact.MOVED, fighter[games], games] = 1
    games = np.flatnonzero(deed == Deed.CHARGE)
    facts[Fact.CHARGED, fighter[games], games] = 1
    facts[Fact.GUARDS, fighter[games], games] = 0
    games = np.flatnonzero(deed >= Deed.CHARGE)
    if len(games):
        Clash(tables, seat, games, plans[[1, 3, 4]].take(games, 1)).resolve()
    tables.left[seat] -= acting
    tables.turn[acting] = 1 - seat
    tables.stage[acting & (tables.stage == 0)] = 1
    tables.update()
    for side in (0, 1):
        _score(tables, side, surges=True, among=acting)
    tricks.finish_off(tables, seat)


def _score(tables: Tables, seat: int, *, surges: bool, among: Array | bool = True) -> None:
    setting, aims = tables.setting, tables.setting.aims
    held = tables.held & (tables.facts[Fact.ALIVE, setting.sides[seat]].any(0) & among)
    passed = tables.margins >= 0
    for card, tests in aims.aims[seat]:
        if aims.cards[card].surge == surges:
            met = held[card] & tables.held[card]
            for test in tests:
                met &= passed[test]
            tables.score(seat, card, np.flatnonzero(met))
    for card in () if surges else setting.live[seat]:
        if card in setting.gifts:
            met = tables.fortune[card] < tables.gift_chances(card, tables.round)
            tables.score(seat, card, np.flatnonzero(met & held[card] & tables.held[card]))


def _next_round(tables: Tables) -> None:
    setting, facts = tables.setting, tables.facts
    if tables.round == setting.battle.state.round:
        facts[Fact.INSPIRED] = (facts[Fact.INSPIRED] + setting.flips[:, tables.start]).clip(0, 1)
    facts[Fact.GUARDS : Fact.CHARGED + 1] = 0
    tables.round += 1
    tables.rest += setting.aims.per_round
    tables.left[:], tables.attacks[:], tables.stage[:] = ACTIVATIONS, 0, 2
    tables.turn = tables.lane % 2 if tables.round == ROUNDS else tables.lane // 2 % 2
    tables.dice = tables.roll()
    tables.update()


def _discard(tables: Tables, seat: int, habits: Habits) -> None:
    """Whatever promises little for the round to come, while the deck can replace it."""
    setting, aims = tables.setting, tables.setting.aims
    chance = Hopes(tables, seat, habits, tables.left[seat]).chance
    spare = len(tables.decks[seat]) - 1 - tables.drawn[seat]
    spare += tables.held[aims.of_seat[seat]].sum(0) - OBJECTIVE_HAND
    for card in setting.live[seat]:
        if card in setting.gifts:
            chance[card] = np.maximum(chance[card], tables.gift_chances(card, tables.round, 1))
        poor = tables.held[card] & (chance[card] * aims.glory[card] < habits.keep) & (spare > 0)
        tables.held[card] &= ~poor
        spare -= poor
