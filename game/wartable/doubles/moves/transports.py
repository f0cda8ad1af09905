"""Embarking and disembarking."""

from collections.abc import Iterable
from math import inf

from wartable.doubles import keywords, shock
from wartable.doubles.battle import Battle
from wartable.doubles.combat import damage
from wartable.doubles.forces import Hold
from wartable.doubles.ground.survey import survey
from wartable.doubles.mission import hooks
from wartable.doubles.moves import moving, reserves, upkeep
from wartable.doubles.moves.movers import Mover
from wartable.doubles.moves.movers.placing import Alighting
from wartable.doubles.powers import effects
from wartable.doubles.powers.boons import Stat
from wartable.doubles.state import Place, Unit
from wartable.engine.requests import Flow
from wartable.engine.words import inches
from wartable.geometry.massed.bases import SLACK

NEAR, FAR = 3.0, 6.0
_EMBARK, _DISEMBARK, _EMERGENCY = "core.embark", "transport.disembark", "transport.emergency"


def hold_of(battle: Battle, unit: Unit) -> Hold | None:
    return battle.army(unit.seat).squads[unit.squads[0]].hold


def room_taken(battle: Battle, hold: Hold, unit: Unit) -> int:
    return sum(
        max((n for word, n in hold.bulky if keywords.model_has(battle, unit, e, word)), default=1)
        for e in unit.models
    )


def why_not_embark(
    battle: Battle, unit: Unit, transport: Unit, aboard: Iterable[Unit] | None = None
) -> tuple[str, str] | None:
    """By army, keywords and room alone. `aboard` stands in for its present passengers."""
    hold = hold_of(battle, transport)
    if hold is None or unit is transport:
        return _EMBARK, f"{transport.name} carries no passengers."
    if not battle.friendly(unit.seat, transport):
        return "force.transports", "Only a unified force shares its transports."
    allowed = "/".join("+".join(each) for each in hold.allowed) or "infantry"
    barred = any(keywords.has(battle, unit, each) for each in hold.barred)
    if barred or hold_of(battle, unit) or not keywords.all_have(battle, unit, allowed):
        return _EMBARK, f"{transport.name} cannot carry {unit.name}."
    aboard = battle.passengers(transport) if aboard is None else aboard
    left = hold.capacity - sum(room_taken(battle, hold, each) for each in aboard)
    if (needed := room_taken(battle, hold, unit)) > left:
        return _EMBARK, f"{transport.name} has room for {left}, and {unit.name} needs {needed}."
    return None


def boardable(battle: Battle, unit: Unit) -> list[Unit]:
    """The transports that it could embark in, at the end of a move to where it stands."""
    ground = survey(battle)
    return [
        each
        for each in (battle.units(unit.team) if "set-up" not in unit.did else ())
        if hold_of(battle, each)
        and ground.model_gaps(unit, each).max() <= NEAR + SLACK
        and not why_not_embark(battle, unit, each)
    ]


def offer_embarking(battle: Battle, unit: Unit) -> Flow[None]:
    if choices := {each.id: f"Embark in {each.name}" for each in boardable(battle, unit)}:
        asking = unit.seat, "embark", _EMBARK, f"{unit.name} may embark.", choices
        if chosen := (yield from battle.pick(*asking, decline="Stay outside", unit=unit.id)):
            embark(battle, unit, battle.unit[chosen])


def embark(battle: Battle, unit: Unit, transport: Unit) -> None:
    title = f"{unit.name} embarked in {transport.name}"
    battle.note("embarked", _EMBARK, unit.seat, title, unit=unit.id, transport=transport.id)
    if unit.place is Place.TABLE:
        hooks.left_table(battle, unit)
    unit.place, unit.transport = Place.EMBARKED, transport.id
    unit.did += ("embark",)


def why_not_disembark(battle: Battle, unit: Unit) -> tuple[str, str] | None:
    if unit.place is not Place.EMBARKED:
        return _DISEMBARK, f"{unit.name} is not in a transport."
    transport = battle.unit[unit.transport]
    if transport.place is not Place.TABLE:
        return _DISEMBARK, f"{transport.name} is not on the table."
    if "embark" in unit.did:
        return _DISEMBARK, f"{unit.name} has only just embarked."
    if "fall-back" in transport.did:
        return _DISEMBARK, f"{transport.name} fell back."
    excused = (effects.on(battle, each, Stat.DISEMBARK_AFTER_ADVANCE) for each in (transport, unit))
    if "advance" in transport.did and not any(excused):
        return _DISEMBARK, f"{transport.name} advanced."
    return None


def mover(battle: Battle, unit: Unit) -> Mover:
    """For the first way of disembarking that fits, which is its kind: rapid, tactical or combat."""
    transport = battle.unit[unit.transport]
    reach = NEAR + effects.total(battle, unit, Stat.DISEMBARK_RANGE)
    if not {"normal", "advance", "ingress"}.isdisjoint(transport.did):
        limits = reserves.limits(battle, transport) if "ingress" in transport.did else ()
        return _beside(battle, unit, transport, "rapid", reach, limits=limits)
    if (tactical := _beside(battle, unit, transport, "tactical", reach)).fits():
        return tactical
    foes = tuple(survey(battle).foes(transport))
    return _beside(battle, unit, transport, "combat", max(FAR, reach), foes)


def disembark(battle: Battle, unit: Unit) -> Flow[str]:
    """The way in which it did, or "" if it is still aboard or did not survive."""
    going, transport = mover(battle, unit), battle.unit[unit.transport]
    mode, decline = going.move.kind, "Stay aboard"
    if mode == "combat" and going.proposals:
        yield from damage.hazard(battle, unit, len(unit.models))
        if not unit.models:
            return ""
        going = _beside(battle, unit, transport, mode, going.move.reach, going.move.targets)
        decline = ""
    prompt = f"Set up {unit.name} wholly within {inches(going.move.reach)} of {transport.name}."
    went = yield from _get_out(battle, going, _DISEMBARK, prompt, decline)
    return mode if went and unit.place is Place.TABLE else ""


def emergency_disembark(battle: Battle, transport: Unit) -> Flow[None]:
    """For a transport that has just been destroyed on the table."""
    for unit in battle.passengers(transport):
        yield from damage.hazard(battle, unit, len(unit.models))
        while unit.models and not (going := _bailing(battle, unit, transport)).fits():
            prompt = f"There is no room for all of {unit.name}. Choose the models that are lost."
            count = len(unit.models) - going.room()
            yield from upkeep.give_up(battle, unit, count, _EMERGENCY, prompt)
        if unit.models:
            prompt = f"Set up {unit.name} as near as it can be to the wreck of {transport.name}."
            if not (yield from _get_out(battle, going, _EMERGENCY, prompt)):
                yield from upkeep.lose(battle, unit, unit.models, _EMERGENCY)


def _bailing(battle: Battle, unit: Unit, transport: Unit) -> Alighting:
    """Engaged only if that cannot be avoided."""
    clear = _beside(battle, unit, transport, "emergency", FAR)
    if clear.fits():
        return clear
    return _beside(battle, unit, transport, "emergency", FAR, tuple(clear.enemies))


def _get_out(battle: Battle, going: Mover, rule: str, prompt: str, decline: str = "") -> Flow[bool]:
    unit, mode = battle.unit[going.move.unit], going.move.kind
    answer = yield from moving.ask_where(battle, going, rule, prompt, decline)
    if answer is None:
        return False
    moving.put(battle, going, answer, rule)
    unit.did += ("no-charge",) * (mode != "tactical")
    if mode in ("combat", "emergency") and not unit.shocked:
        title = f"{unit.name} is battle-shocked"
        battle.note("shock", rule, unit.seat, title, unit=unit.id, passed=False)
        shock.become_shocked(battle, unit)
    yield from moving.announce(battle, unit, mode)
    return True


def _beside(
    battle: Battle,
    unit: Unit,
    transport: Unit,
    mode: str,
    reach: float,
    targets: tuple[str, ...] = (),
    limits: tuple[str, ...] = (),
) -> Alighting:
    hull = (transport.models or transport.fallen)[-1]
    anchor = (*hull.at, battle.kind(transport, hull).base / 2)
    terms = {"anchor": anchor, "reach": reach, "targets": targets, "limits": limits}
    going = moving.mover(battle, unit, mode, inf, facing=transport.facing, **terms)
    assert isinstance(going, Alighting)
    return going
