"""A move in a fantasy battle as advice: what to do, why, and where on the table."""

from collections.abc import Sequence

from wartable.bots.verdicts import best
from wartable.engine.options import Done
from wartable.engine.requests import Decision
from wartable.engine.words import inches, listed
from wartable.fantasy import forecast, stats
from wartable.fantasy.battle import Battle
from wartable.fantasy.options import (
    Attack,
    Cast,
    Casualties,
    Charge,
    Dispel,
    Formation,
    Order,
    Pick,
    Spot,
)
from wartable.fantasy.prospects import Prospect
from wartable.fantasy.state import Place
from wartable.geometry.massed.bases import middle
from wartable.geometry.plane import Point, compass_point, distance
from wartable.practice.fantasy import advice_facts as facts
from wartable.practice.fantasy.weighing import Weighing
from wartable.practice.hint_terms import Advice, Line, Step, passed_up, percent, purpose
from wartable.practice.marks import Mark

_SEQUELS = {"order": "formation", "magic": "spell-target", "courage": "formation"}
_VERBS = {"move": "Move", "advance": "Advance", "retreat": "Retreat", "consolidate": "Consolidate"}
_STIR = 0.5
"""Inches within which a unit has not gone anywhere."""
_COSTS = {
    "advance": "It goes {speed} + D6″, but may not shoot or charge.",
    "retreat": "It leaves the combat, but may not shoot or charge.",
    "hold": "It may still shoot and charge.",
    "move": "It goes up to {speed}″, and may still shoot and charge.",
}


def goes_on(steps: Sequence[Step], decision: Decision) -> bool:
    """From an order to its place, and from a spell to its target."""
    last = steps[-1]
    idle = isinstance(last.option, Done) or last.option == last.decision.decline
    return not idle and _SEQUELS.get(last.decision.kind) == decision.kind


def advise(line: Line) -> Advice:
    step = line.steps[-1]
    game, decision, option = step
    battle = game.battle
    match option:
        case Formation():
            return _formation(step, option)
        case Order(unit=id_, order=order):
            cost = _COSTS[order].format(speed=stats.speed(battle, battle.unit[id_]))
            title = f"{order.capitalize()} with {battle.unit[id_].name}"
            reasons = [e for e in _purpose(step) if order != "hold" or "close on" not in e]
            return Advice(title, [*reasons, cost], [Mark((id_,))])
        case Attack():
            return _attack(step, option)
        case Charge(unit=id_, target=other):
            unit, target = battle.unit[id_], battle.unit[other]
            title, mark = f"Charge {target.name} with {unit.name}", Mark((id_, other), strikes=True)
            return Advice(title, [*facts.charge(battle, unit, target)], [mark])
        case Cast(unit=id_, spell=spell):
            return _spell(battle, id_, spell, "", None)
        case Pick() | Spot() if decision.kind == "spell-target":
            on, at = (option.what, None) if isinstance(option, Pick) else ("", option.at)
            return _spell(battle, decision.about["unit"], decision.about["spell"], on, at)
        case Dispel(unit=id_, spell=spell):
            cast = battle.content.spells[spell]
            reasons = [f"{percent(forecast.DISPELS)} to dispel it, and trying is free.", cast.text]
            return Advice(
                f"Dispel {cast.name} with {battle.unit[id_].name}", reasons, [Mark((id_,))]
            )
        case Casualties(models=ids):
            unit = battle.unit[decision.about["unit"]]
            marks = [Mark((each.at,), tone="faint") for each in unit.models if each.id in ids]
            title = f"Take the casualties {option.label.lower() or 'as marked'}"
            return Advice(title, _purpose(step), marks)
    return _other(step)


def _purpose(step: Step) -> list[str]:
    """The bot's own reason, if it has one."""
    verdict = Weighing(step.game).verdict(step.option)
    return [purpose(verdict.reason)] if verdict and verdict.reason else []


def _forgone(step: Step) -> list[str]:
    """For doing nothing, when the bot would do something."""
    verdicts = Weighing(step.game).around(step.option)
    better = best(verdicts)
    return [] if better == step.option else [passed_up(better, verdicts[better].reason)]


def _formation(step: Step, formation: Formation) -> Advice:
    battle, kind = step.game.battle, step.decision.about.get("kind", "")
    unit, end = battle.unit[formation.unit], middle(formation.places)
    if unit.place is not Place.TABLE:
        return Advice(f"Deploy {unit.name} at the mark", _purpose(step), [Mark((end,))])
    start = middle([each.at for each in unit.models])
    gone = distance(start, end)
    marks = [Mark((unit.id, end) if gone > _STIR else (unit.id,))]
    fighters = len(Prospect(battle, formation).fighters())
    who = f"{fighters} of its {len(unit.models)} models" if unit.models[1:] else "It"
    reasons = [f"{who} could then fight."] if fighters else []
    if kind not in _VERBS:
        title = f"{unit.name}: {formation.label.lower() or 'move as marked'}"
        return Advice(title, reasons, marks if kind == "flee" else [Mark((unit.id,))])
    reasons = [*_purpose(step), *reasons, *facts.prospects(battle, formation, kind)]
    if gone <= _STIR:
        return Advice(f"Keep {unit.name} on the same ground", reasons, marks)
    way = compass_point(start, end)
    return Advice(
        f"{_VERBS[kind]} {unit.name}, {inches(gone)} {way}", reasons, marks, (unit.id, way)
    )


def _attack(step: Step, attack: Attack) -> Advice:
    battle, kind = step.game.battle, step.decision.kind
    aimed: dict[str, list[str]] = {}
    for weapon, target in attack.aims:
        aimed.setdefault(target, []).append(battle.content.weapons[weapon].name)
    whom = [
        battle.unit[id_].name + f" ({listed(weapons)})" * (len(aimed) > 1)
        for id_, weapons in aimed.items()
    ]
    verb = {"shoot": "Shoot", "overwatch": "Fire overwatch at"}.get(kind, "Fight")
    reasons = [*facts.attack(battle, attack)]
    if kind == "overwatch":
        reasons.insert(1, "It gives up its next Shooting phase.")
    marks = [Mark((attack.unit, each), strikes=True) for each in aimed]
    return Advice(f"{verb} {listed(whom)} with {battle.unit[attack.unit].name}", reasons, marks)


def _spell(battle: Battle, id_: str, spell_id: str, on: str, at: Point | None) -> Advice:
    caster, spell = battle.unit[id_], battle.content.spells[spell_id]
    where = f" on {battle.unit[on].name}" if on not in ("", id_) else " at the mark" * bool(at)
    aim = at or (on if on != id_ else "")
    mark = Mark((id_, aim), strikes=True) if aim else Mark((id_,))
    reasons = [*facts.spell(battle, caster, spell, on, at)]
    gist = id_, spell_id, aim
    return Advice(f"Cast {spell.name}{where} with {caster.name}", reasons, [mark], gist)


def _other(step: Step) -> Advice:
    game, decision, option = step
    battle, reasons = game.battle, _purpose(step)
    if isinstance(option, Done) or (option == decision.decline and decision.kind != "overwatch"):
        reasons = _forgone(step) or reasons
    what = option.what if isinstance(option, Pick) else ""
    if quest := battle.content.quests.get(what):
        reasons.append(" ".join(f"For {e.points}: {e.text}" for e in quest.conditions))
    if isinstance(option, Done) and decision.kind == "order":
        reasons.append("The units that have not moved will hold.")
    if isinstance(option, Spot):
        return Advice(option.label or "Aim at the mark", reasons, [Mark((option.at,))])
    shown = what if what in battle.layout.bodies else decision.about.get("unit", "")
    return Advice(str(option), reasons, [Mark((shown,))] if shown in battle.layout.bodies else [])
