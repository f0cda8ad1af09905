"""The Morale phase, flight, and rallying at the end of a round."""

from dataclasses import replace
from itertools import permutations
from typing import Any

from wartable.engine.dice import D6
from wartable.engine.events import Dice
from wartable.engine.requests import Flow
from wartable.engine.words import inches, listed
from wartable.fantasy import casualties, combat, moving, stats
from wartable.fantasy.battle import Battle
from wartable.fantasy.movers.fleeing import Fleeing, nearest_edges
from wartable.fantasy.state import Phase, Unit
from wartable.geometry.massed.bases import points_of

_ALL = "all"


def morale_phase(battle: Battle) -> Flow[Phase]:
    """The tests of the side whose turn it is not: one, or all that are left."""
    state = battle.state
    for unit in battle.on_table(1 - state.turn):
        unit.shaken &= not unit.routed
    if shaken := [each for each in battle.on_table(1 - state.turn) if each.shaken]:
        for unit in (yield from _next_to_test(battle, shaken, "morale.test")):
            unit.shaken = False
            if not (yield from _holds(battle, unit, "morale.test")):
                unit.routed = True
                battle.credit(1 - unit.seat, "rout", unit)
                yield from _run(battle, unit)
        return Phase.MORALE
    if state.turn != state.first:
        return battle.begin(Phase.RALLY)
    state.turn = 1 - state.turn
    return Phase.TURN


def rally(battle: Battle) -> Flow[Phase]:
    """One side's routed units: one, or all that are left."""
    sides = ([e for e in battle.on_table(s) if e.routed and not e.acted] for s in battle.in_order)
    if not (routed := next(filter(None, sides), [])):
        return Phase.SCORING
    for unit in (yield from _next_to_test(battle, routed, "rout.end-of-round")):
        unit.acted = True
        if (yield from _holds(battle, unit, "rout.end-of-round")):
            unit.routed = False
            battle.credit(unit.seat, "rally", unit)
        else:
            yield from _run(battle, unit)
    return Phase.RALLY


def _next_to_test(battle: Battle, units: list[Unit], rule: str) -> Flow[list[Unit]]:
    """The owner is asked if the order can matter. Left to us, auras are kept up for longest."""
    rallying = units[0].routed
    units = sorted(units, key=lambda each: bool(_aura_reach(battle, each)) != rallying)
    if not any(_bears_on(battle, *pair) for pair in permutations(units, 2)):
        return units
    choices = {_ALL: "Test them all"} | {each.id: f"Test {each.name} next" for each in units}
    purpose = "to rally" if rallying else "for morale"
    prompt = f"{listed(each.name for each in units)} must test {purpose}, in any order."
    ids = tuple([each.id for each in units])
    picked = yield from battle.pick(units[0].seat, "morale", rule, prompt, choices, units=ids)
    return units if picked == _ALL else [battle.unit[picked]]


def _bears_on(battle: Battle, unit: Unit, other: Unit) -> bool:
    """Whether its test can change the other's Nerve, or the other's way out."""
    paths = stats.speed(battle, unit) + stats.speed(battle, other) + moving.SHORT_MOVE
    return battle.layout.within(unit.id, other.id, max(paths, _aura_reach(battle, unit)))


def _aura_reach(battle: Battle, unit: Unit) -> float:
    """Whether or not it is routed now."""
    auras = stats.auras_of(battle, replace(unit, routed=False))
    return max((aura.aura for aura, _ in auras), default=0.0)


def _run(battle: Battle, unit: Unit) -> Flow[None]:
    foes = battle.foes(unit)
    yield from _flee(battle, unit)
    yield from combat.consolidate(battle, foes)


def _holds(battle: Battle, unit: Unit, rule: str) -> Flow[bool]:
    nerve = stats.nerve(battle, unit)
    purpose = f"{unit.name}: morale, failed on {nerve.value} or more"
    faces = yield from battle.roll(unit.seat, rule, purpose, 2)
    holds = sum(faces) < nerve.value
    outcomes = ("failed to rally", "rallied") if unit.routed else ("routed", "stood firm")
    working = f" ({nerve.printed}, {nerve.working})" if nerve.effects else ""
    note = f"{sum(faces)} is {'' if holds else 'not '}under Nerve {nerve.value}{working}."
    dice, title = Dice(D6.name, faces, (holds, holds)), f"{unit.name} {outcomes[holds]}"
    about: dict[str, Any] = {"unit": unit.id, "holds": holds, "nerve": nerve.value}
    battle.note("morale", rule, unit.seat, title, note, dice=dice, **about)
    return holds


def _flee(battle: Battle, unit: Unit) -> Flow[None]:
    rule, speed = "rout.flee", stats.speed(battle, unit)
    edges = {each: f"Flee {each}" for each in nearest_edges(battle.layout, unit.id)}
    prompt = f"Two table edges are equally near. Which way will {unit.name} flee?"
    edge = yield from battle.pick(unit.seat, "flight", rule, prompt, edges, unit=unit.id)
    mover = moving.mover(battle, unit, "flee", speed, edge)
    assert isinstance(mover, Fleeing)
    if mover.exit is not None:
        battle.note(
            *("fled", rule, unit.seat, f"{unit.name} ran for the {edge} edge"),
            unit=unit.id,
            edge=edge,
            path=tuple(map(tuple, points_of(mover.exit))),
        )
        casualties.destroy(battle, unit, "flight", rule, f"{unit.name} left the battle")
    elif mover.boxed_in or not mover.proposals:
        title = f"{unit.name} had nowhere to run"
        battle.note("held", "ruling.flight-path", unit.seat, title, unit=unit.id)
    else:
        prompt = f"{unit.name} must flee {inches(speed)} towards the {edge} edge."
        yield from moving.ask_where(battle, mover, rule, prompt)
