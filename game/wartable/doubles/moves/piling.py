"""The moves of the Fight phase: piling in, overrunning and consolidating."""

from wartable.doubles import keywords, teamwork, turns
from wartable.doubles.battle import Battle
from wartable.doubles.combat import fighting
from wartable.doubles.ground.survey import survey
from wartable.doubles.moves import charges, moving
from wartable.doubles.moves.movers import Mover
from wartable.doubles.moves.movers.closing import PilingIn
from wartable.doubles.state import Phase, Place, Unit
from wartable.engine.requests import Flow

SHORT_MOVE = 3.0
PILE_IN_RANGE = 5.0


def mover(battle: Battle, unit: Unit, kind: str, allowance: float = SHORT_MOVE) -> Mover | None:
    """For a "pile-in", or the first way to "consolidate" that fits; None if it cannot move."""
    ground = survey(battle)
    if unit.place is not Place.TABLE or keywords.has(battle, unit, "aircraft"):
        return None
    reach = PILE_IN_RANGE if kind == "pile-in" else SHORT_MOVE
    if targets := ground.foes(unit) or charges.in_reach(battle, unit, reach):
        going = moving.mover(battle, unit, kind, allowance, targets=tuple(targets))
        return None if isinstance(going, PilingIn) and going.pinned.all() else going
    near = ground.bodies[unit.id].objective_gaps.min(initial=SHORT_MOVE) < SHORT_MOVE
    return moving.mover(battle, unit, "claim", allowance) if kind != "pile-in" and near else None


def may_pile_in(battle: Battle, unit: Unit) -> bool:
    eligible = "charge" in unit.did or survey(battle).engaged(unit)
    return eligible and _useful(mover(battle, unit, "pile-in"))


def may_consolidate(battle: Battle, unit: Unit) -> bool:
    eligible = "fight" in unit.did or "charge" in unit.did
    return eligible and _useful(mover(battle, unit, "consolidate"))


def pile_in_step(battle: Battle) -> Flow[Phase]:
    for team in (battle.state.turn, 1 - battle.state.turn):
        asking = team, "pile-in", "fight.pile-in", "pile in"
        if unit := (yield from moving.next_unit(battle, *asking, lambda e: may_pile_in(battle, e))):
            unit.acted = True
            yield from _move(battle, unit, "pile-in", "fight.pile-in", "may pile in")
            return Phase.PILE_IN
    return teamwork.begin(battle, Phase.FIGHT)


def overrun(battle: Battle, unit: Unit) -> Flow[bool]:
    return _move(battle, unit, "pile-in", "fight.overrun", "may overrun")


def consolidate_step(battle: Battle) -> Flow[Phase]:
    for team in (battle.state.turn, 1 - battle.state.turn):
        asking = team, "consolidate", "fight.consolidate", "consolidate"
        unit = yield from moving.next_unit(battle, *asking, lambda e: may_consolidate(battle, e))
        if unit:
            unit.acted = True
            if (
                yield from _move(
                    battle, unit, "consolidate", "fight.consolidate", "may consolidate"
                )
            ):
                yield from _strike_back(battle, unit)
            return Phase.CONSOLIDATE
    return turns.end(battle, Phase.CONSOLIDATE)


def _strike_back(battle: Battle, unit: Unit) -> Flow[None]:
    """The enemies that it is now engaged with fight, if they have not yet."""
    waiting = survey(battle).foes(unit)
    while waiting := [e for e in waiting if _due(battle.unit[e])]:
        names = {each: battle.unit[each].name for each in waiting}
        seat, prompt = battle.captain(1 - unit.team), "Choose the next of these units to fight."
        chosen = yield from battle.pick(seat, "fighter", "fight.consolidate", prompt, names)
        waiting.remove(chosen)
        yield from fighting.fight(battle, battle.unit[chosen])


def _useful(going: Mover | None) -> bool:
    """Whether any model is found a place that is nearer to its enemy or its objective."""
    return going is not None and bool(going.proposals)


def _due(unit: Unit) -> bool:
    return unit.place is Place.TABLE and "fight" not in unit.did


def _move(battle: Battle, unit: Unit, kind: str, rule: str, may: str) -> Flow[bool]:
    going = mover(battle, unit, kind)
    if going is None or not _useful(going):
        return False
    return (yield from moving.make(battle, going, rule, f"{unit.name} {may} 3″.", "Stay put"))
