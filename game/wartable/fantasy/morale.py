"""The Morale phase, flight, and rallying at the end of a round."""

from wartable.engine.dice import D6
from wartable.engine.events import Dice
from wartable.engine.requests import Flow
from wartable.engine.words import inches
from wartable.fantasy import casualties, combat, moving, stats
from wartable.fantasy.battle import Battle
from wartable.fantasy.movers.fleeing import Fleeing, nearest_edges
from wartable.fantasy.state import Phase, Unit
from wartable.geometry.massed.bases import points_of


def morale_phase(battle: Battle) -> Flow[Phase]:
    """One test, by a unit of the side whose turn it is not. The bearers of auras test last."""
    state = battle.state
    shaken = [each for each in battle.on_table(1 - state.turn) if each.shaken]
    if not shaken:
        if state.turn != state.first:
            return battle.begin(Phase.RALLY)
        state.turn = 1 - state.turn
        return Phase.TURN
    unit = min(shaken, key=lambda each: any(True for _ in stats.auras_of(battle, each)))
    unit.shaken = False
    if not unit.routed and not (yield from _holds(battle, unit, "morale.test")):
        foes = battle.foes(unit)
        unit.routed = True
        battle.credit(1 - unit.seat, "rout", unit)
        yield from _flee(battle, unit)
        yield from combat.consolidate(battle, foes)
    return Phase.MORALE


def rally(battle: Battle) -> Flow[Phase]:
    """One routed unit."""
    units = (each for seat in battle.in_order for each in battle.on_table(seat))
    unit = next((each for each in units if each.routed and not each.acted), None)
    if unit is None:
        return Phase.SCORING
    unit.acted = True
    if (yield from _holds(battle, unit, "rout.end-of-round")):
        unit.routed = False
        battle.credit(unit.seat, "rally", unit)
    else:
        yield from _flee(battle, unit)
    return Phase.RALLY


def _holds(battle: Battle, unit: Unit, rule: str) -> Flow[bool]:
    nerve = stats.nerve(battle, unit)
    purpose = f"{unit.name}: morale, failed on {nerve.value} or more"
    faces = yield from battle.roll(unit.seat, rule, purpose, 2)
    holds = sum(faces) < nerve.value
    outcomes = ("is still routed", "rallies") if unit.routed else ("is routed", "holds its nerve")
    working = f" ({nerve.printed}, {nerve.working})" if nerve.effects else ""
    note = f"{sum(faces)} is {'' if holds else 'not '}under its Nerve of {nerve.value}{working}."
    dice, title = Dice(D6.name, faces, (holds, holds)), f"{unit.name} {outcomes[holds]}"
    about = {"unit": unit.id, "holds": holds, "nerve": nerve.value}
    battle.note("morale", rule, unit.seat, title, note, dice=dice, **about)
    return holds


def _flee(battle: Battle, unit: Unit) -> Flow[None]:
    rule, speed = "rout.flee", stats.speed(battle, unit)
    edges = {each: f"Flee {each}" for each in nearest_edges(battle.layout, unit.id)}
    prompt = f"Two table edges are equally near. Which way does {unit.name} flee?"
    edge = yield from battle.pick(unit.seat, "flight", rule, prompt, edges, unit=unit.id)
    mover = moving.mover(battle, unit, "flee", speed, edge)
    assert isinstance(mover, Fleeing)
    if mover.exit is not None:
        battle.note(
            *("fled", rule, unit.seat, f"{unit.name} runs for the {edge} edge"),
            unit=unit.id,
            edge=edge,
            path=tuple(map(tuple, points_of(mover.exit))),
        )
        casualties.destroy(battle, unit, "flight", rule, f"{unit.name} leaves the battle")
    elif mover.boxed_in or not mover.proposals:
        title = f"{unit.name} has nowhere to run"
        battle.note("held", "ruling.flight-path", unit.seat, title, unit=unit.id)
    else:
        prompt = f"{unit.name} flees {inches(speed)} towards the {edge} edge."
        yield from moving.ask_where(battle, mover, rule, prompt)
