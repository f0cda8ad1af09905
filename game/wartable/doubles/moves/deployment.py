"""Deploying the armies: the teams alternate, a unit at a time, from either army."""

from math import inf

import numpy as np

from wartable.doubles import keywords, teamwork
from wartable.doubles.battle import Battle, refusal
from wartable.doubles.ground.survey import radii_of
from wartable.doubles.layouts import CENTRE
from wartable.doubles.moves import formations, moving
from wartable.doubles.moves.movers.placing import Deploying
from wartable.doubles.options import Formation, Order
from wartable.doubles.powers import effects
from wartable.doubles.state import Phase, Place, Unit
from wartable.engine.options import Option
from wartable.engine.requests import Flow
from wartable.geometry.massed.bases import places_of
from wartable.geometry.plane import Point, bearing, clearance

_RULE = "sequence.deploy"


def mover(battle: Battle, unit: Unit) -> Deploying:
    zone = battle.layout.zones[battle.side(unit.team)]
    facing = round(bearing(Point(*places_of(zone).mean(axis=0).tolist()), CENTRE) / 45) * 45.0 % 360
    if effects.trait(battle, unit, "infiltrators"):
        going = moving.mover(battle, unit, "infiltrate", inf, facing=facing)
    else:
        going = moving.mover(battle, unit, "deploy", inf, facing=facing, limits=("own-zone",))
    assert isinstance(going, Deploying)
    return going


def suggested(battle: Battle, unit: Unit) -> Formation | None:
    """The team's cheapest troops hold its home, and the rest share out the nearest objectives."""
    going, side = mover(battle, unit), battle.side(unit.team)
    zone, objectives = battle.layout.zones[side], battle.layout.objectives
    force = [e for e in battle.state.units if e.team == unit.team]
    force = [each for each in force if each.place in (Place.WAITING, Place.TABLE)]
    troops = [each for each in force if keywords.all_have(battle, each, "infantry")]
    guard = min(troops, key=lambda each: formations.points(battle, each), default=None)
    goals = [each.at for each in objectives if each.side == side and unit is guard]
    ahead = sorted(
        (e.at for e in objectives if e.side is None), key=lambda e: clearance(e.x, e.y, zone)
    )
    goals = goals or ahead or [CENTRE]
    ends = going.sensible(np.array(goals[force.index(unit) % len(goals)]))
    if ends is None or going.faults(ends):
        return next(iter(going.proposals), None)
    return going.formation(ends)


def deploy(battle: Battle) -> Flow[Phase]:
    state = battle.state
    if not battle.units(place=Place.WAITING):
        return teamwork.begin(battle, Phase.REDEPLOYMENT)
    team, record = state.picking, battle.teams[state.picking]
    waiting = battle.units(team, Place.WAITING)
    if waiting and record.skips and battle.units(1 - team, Place.WAITING):
        record.skips -= 1
        title = f"{record.name} misses a placement, for its TITANIC unit"
        battle.note("skipped", "sequence.deploy-titanic", record.captain, title)
    elif waiting:
        unit = yield from _next_unit(battle, team, waiting)
        yield from _set_up(battle, unit, automatic=battle.players[unit.seat].automatic)
        record.skips += unit.place is Place.TABLE and keywords.has(battle, unit, "titanic")
    state.picking = 1 - team
    return Phase.DEPLOYMENT


def redeploy(battle: Battle, unit: Unit) -> Flow[None]:
    """Takes a unit off the table, and has it set up again."""
    unit.place = Place.WAITING
    return _set_up(battle, unit, automatic=False)


def _next_unit(battle: Battle, team: int, waiting: list[Unit]) -> Flow[Unit]:
    """Units that are placed automatically go first, the widest of them before the rest."""
    if automatic := [each for each in waiting if battle.players[each.seat].automatic]:
        return max(automatic, key=lambda each: max(radii_of(battle, each)))
    if len(waiting) == 1:
        return waiting[0]

    def offer(seat: int) -> list[Option]:
        own = (each for each in waiting if each.seat == seat)
        return [Order(each.id, "deploy", label=f"{each.name}: Deploy") for each in own]

    def check(seat: int, answer: Option) -> None:
        raise refusal(_RULE, "Choose one of your units that has still to be deployed.")

    prompt = "Choose a unit to deploy."
    order = yield from teamwork.next_choice(
        battle, team, "order", _RULE, prompt, offer, check, lambda _: "", about={"step": "deploy"}
    )
    assert isinstance(order, Order)
    return battle.unit[order.unit]


def _set_up(battle: Battle, unit: Unit, *, automatic: bool) -> Flow[None]:
    going = mover(battle, unit)
    if automatic:
        answer = suggested(battle, unit)
    else:
        where = "wholly within your deployment zone"
        where += ", or over 8″ from the enemy and its zone" * (going.move.kind == "infiltrate")
        answer = yield from moving.ask_where(battle, going, _RULE, f"Set up {unit.name} {where}.")
    if answer:
        moving.put(battle, going, answer, _RULE)
    else:
        moving.leave_table(battle, unit, "move.no-room")
