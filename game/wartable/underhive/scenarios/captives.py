"""Captives, and getting them loose. One that is held is off the table, with a marker for it."""

from wartable.engine.events import Dice
from wartable.engine.requests import Flow
from wartable.geometry.plane import Disc, bearing
from wartable.underhive import injuries, nerve
from wartable.underhive.actions.registry import ACTIVE, Action, Cost, register
from wartable.underhive.battle import Battle
from wartable.underhive.characteristics import lasting_toughness, strength
from wartable.underhive.dice import D6, FLESH, d6
from wartable.underhive.measuring import within
from wartable.underhive.options import Act
from wartable.underhive.placing import obstruction
from wartable.underhive.scenarios import zones
from wartable.underhive.scenarios.survey import Plan, Survey
from wartable.underhive.state import Fighter, Place
from wartable.underhive.terrain import Kind, Marker

FREED_ON, BREAKS_ON, HURT_ON = 3, 13, 6
_FREE, _BREAK = "scenario.rescue-mission.free", "scenario.rescue-mission.break-free"
_REACH = 1.0


def held(battle: Battle) -> list[tuple[Fighter, Marker]]:
    """Each captive that is still in chains, with its marker."""
    mission, cells = battle.state.mission, battle.field.all(Kind.CAPTIVE)
    inmates = dict(zip(mission.cells, mission.captives, strict=False))
    found = [(battle.fighter[inmates[each.id]], each) for each in cells if each.id in inmates]
    return [(captive, cell) for captive, cell in found if captive.place is Place.HOME]


def offer_to_break_free(battle: Battle) -> Flow[None]:
    for captive, cell in held(battle):
        might = strength(battle, captive)
        prompt = (
            f"{captive.name} may strain at the chains, rolling 2D6: {BREAKS_ON - might} or more"
            " breaks them"
        )
        prompt += f", and {HURT_ON - might} or less is a Flesh Wound." if might < 5 else "."
        if (yield from battle.wants(captive, "break-free", _BREAK, prompt, "Try to break free")):
            title = f"{captive.name} strains: 2D6 + {might}, needing {BREAKS_ON}"
            total = might + (yield from battle.roll(captive.seat, _BREAK, title, 2))
            if total >= BREAKS_ON:
                _release(battle, captive, cell, _BREAK, f"{captive.name} breaks free")
            elif total <= HURT_ON:
                yield from _hurt(battle, captive, cell)


def _hurt(battle: Battle, captive: Fighter, cell: Marker) -> Flow[None]:
    if lasting_toughness(battle, captive) > 1:
        yield from injuries.suffer(battle, captive, [FLESH])
        return
    captive.flesh_wounds += 1
    _unchain(battle, captive, cell, _BREAK, f"{captive.name} collapses")
    yield from injuries.take_out(battle, captive, "injury.toughness-zero", "No Toughness is left.")
    yield from nerve.test_nerves(battle)


def _release(battle: Battle, captive: Fighter, cell: Marker, rule: str, title: str) -> None:
    battle.state.mission.freed += (captive.id,)
    _unchain(battle, captive, cell, rule, title, "It acts from the next round.")


def _unchain(
    battle: Battle, captive: Fighter, cell: Marker, rule: str, title: str, note: str = ""
) -> None:
    """It stands where its marker was, or as near as its base allows."""
    battle.state.terrain, at = battle.state.terrain.without(cell.id), cell.at
    battle.note("terrain", rule, captive.seat, title, note, piece=cell.id)
    if obstruction(battle, Disc(at, battle.radius(captive))):
        close = zones.beside(battle, rule, [Disc(at, 0)], _REACH, "where it was held")
        at = next(Survey(battle, close, Plan((at,))).spots(captive), at)
    captive.place, captive.at, captive.ready = Place.TABLE, at, False
    captive.facing = float(round(bearing(zones.middle(battle.field.floor), at)) % 360)
    title = f"{captive.name} is out of the chains"
    battle.note("deployed", rule, captive.seat, title, fighter=captive.id, at=tuple(at))


def _within_reach(battle: Battle, fighter: Fighter) -> list[Act]:
    if not battle.state.mission.cells:
        return []
    return [
        Act("free-captive", cell.id, label=f"Free {captive.name}")
        for captive, cell in held(battle)
        if captive.seat == fighter.seat and within(battle, fighter, cell, _REACH)
    ]


def _perform(battle: Battle, fighter: Fighter, act: Act) -> Flow[None]:
    captive, cell = next(each for each in held(battle) if each[1].id == act.target)
    title = f"{fighter.name}: Free Captive, on {FREED_ON}+"
    face = yield from d6(fighter.seat, title, _FREE, FREED_ON)
    note = "The chains come off." if face >= FREED_ON else "The chains hold."
    dice = Dice(D6.name, (face,), (face >= FREED_ON,))
    battle.note("roll", _FREE, fighter.seat, title, note, dice=dice)
    if face >= FREED_ON:
        battle.state.mission.rescuers += (fighter.id,)
        _release(battle, captive, cell, _FREE, f"{fighter.name} frees {captive.name}")


register(
    Action(
        "free-captive",
        "Free Captive",
        Cost.BASIC,
        ACTIVE,
        _perform,
        _within_reach,
        detail=f"On {FREED_ON}+",
        cites=_FREE,
    )
)
