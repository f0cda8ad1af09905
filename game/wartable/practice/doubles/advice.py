"""A move in a Doubles battle as advice: what to do, why, and where on the table."""

from collections.abc import Sequence

from wartable.doubles.battle import Battle
from wartable.doubles.moves import charges, movement
from wartable.doubles.options import Act, Attack, Casualties, Defer, Formation, Order, Use
from wartable.doubles.state import Place
from wartable.engine.options import Done
from wartable.engine.requests import Decision
from wartable.engine.words import inches, listed
from wartable.geometry.massed.bases import middle
from wartable.geometry.plane import compass_point, distance
from wartable.practice.doubles import advice_facts as facts
from wartable.practice.doubles.weighing import Weighing
from wartable.practice.hint_terms import Advice, Line, Step, passed_up, percent, purpose
from wartable.practice.marks import Mark

_VERBS = {
    "normal": "Move",
    "advance": "Advance",
    "charge": "Charge with",
    "pile-in": "Pile in with",
    "consolidate": "Consolidate with",
    **dict.fromkeys(("retreat", "escape"), "Fall back with"),
}
_NO_REASON = "as the rules propose"
_STIR = 0.5
"""Inches within which a unit has not gone anywhere."""
_COSTS = {
    "normal": "It goes up to {speed}″, and may still shoot and charge.",
    "advance": "It goes {speed} + D6″, then fires only Assault weapons and may not charge.",
    "retreat": "It leaves the fight, but may not shoot or charge.",
    "escape": "It may pass through the enemy, but each model makes a hazard roll.",
    "stationary": "It may still shoot and charge.",
}


def goes_on(steps: Sequence[Step], decision: Decision) -> bool:
    """From an order to its place."""
    return isinstance(steps[-1].option, Order) and decision.kind == "formation"


def advise(line: Line) -> Advice:
    step = line.steps[-1]
    game, decision, option = step
    battle: Battle = game.battle
    match option:
        case Formation() if decision.about["kind"] != "return":
            return _formation(step, option)
        case Order():
            return _order(step, option)
        case Attack():
            return _attack(step, option)
        case Act(unit=id_, action=action):
            reasons = [*_purpose(step), battle.content.deck.actions[action].text]
            return Advice(str(option), reasons, _rings(battle, id_))
        case Use(ability=ability, unit=id_):
            known = battle.content.abilities.get(ability)
            reasons = [*_purpose(step), *([known.text] if known and known.text else [])]
            return Advice(str(option), reasons, _rings(battle, id_))
        case Casualties(models=ids):
            unit = battle.unit[decision.about["unit"]]
            marks = [Mark((each.at,), tone="faint") for each in unit.models if each.id in ids]
            title = f"Take the casualties {option.label.lower() or 'as marked'}"
            return Advice(title, _purpose(step), marks)
        case Defer():
            return Advice(str(option), ["You can go on with your own units afterwards."])
    idle = isinstance(option, Done) or option == decision.decline
    return Advice(str(option), _forgone(step) if idle else _purpose(step))


def _purpose(step: Step) -> list[str]:
    """The bot's own reason, if it has one. Otherwise the hint gives the rule."""
    verdict = Weighing(step.game).verdict(step.option)
    if not (verdict and verdict.reason) or verdict.reason == _NO_REASON:
        return []
    return [purpose(verdict.reason)]


def _forgone(step: Step) -> list[str]:
    rated = Weighing(step.game).around(step.option)
    better = max(rated, key=lambda each: rated[each].value, default=step.option)
    if better == step.option or rated[better].value <= rated[step.option].value:
        return ["Nothing that is on offer is worth more than it costs."]
    return [passed_up(better, rated[better].reason)]


def _rings(battle: Battle, id_: str) -> list[Mark]:
    unit = battle.unit.get(id_)
    return [Mark((id_,))] if unit and unit.place is Place.TABLE else []


def _order(step: Step, order: Order) -> Advice:
    battle: Battle = step.game.battle
    unit, reasons = battle.unit[order.unit], _purpose(step)
    if order.order == "stationary":
        reasons = [each for each in reasons if "close on" not in each]
    marks = _rings(battle, unit.id) or _rings(battle, unit.transport)
    if order.order == "charge" and (near := charges.in_reach(battle, unit)):
        target = min(near, key=lambda each: charges.need(battle, unit, each, order.flying))
        terms = battle, unit, target, order.flying
        chance, name = percent(charges.chance(*terms)), battle.unit[target].name
        reasons = [each for each in reasons if name not in each]
        reasons.insert(0, f"It needs {charges.need(*terms)} to reach {name}: {chance}.")
        marks = [Mark((unit.id, target), strikes=True)]
    elif order.order in _COSTS and step.decision.about.get("step") == "movement":
        reasons.append(_COSTS[order.order].format(speed=movement.speed(battle, unit)))
    return Advice(str(order), reasons, marks)


def _attack(step: Step, attack: Attack) -> Advice:
    battle: Battle = step.game.battle
    unit, about = battle.unit[attack.unit], step.decision.about
    targets = [*dict.fromkeys(each.target for each in attack.aims)]
    names = listed(battle.unit[each].name for each in targets) if targets else "nothing"
    verb = "Fight" if about.get("melee", step.decision.kind == "fight") else "Shoot"
    whole = step.decision.kind != "aim" or about["models"] == tuple(e.id for e in unit.models)
    reasons = [*facts.attack(battle, attack, bool(about.get("snap")))] if whole else []
    marks = [Mark((unit.id, each), strikes=True) for each in targets if _rings(battle, unit.id)]
    return Advice(f"{verb} {names} with {unit.name}", reasons or _purpose(step), marks)


def _formation(step: Step, formation: Formation) -> Advice:
    battle: Battle = step.game.battle
    unit, end = battle.unit[formation.unit], middle(formation.places)
    reasons = [*_purpose(step), *facts.arriving(battle, unit, formation.places)]
    if unit.place is not Place.TABLE:
        title = f"Set up {unit.name} at the mark"
        return Advice(title, reasons, [Mark((end,))], (unit.id, round(end.x), round(end.y)))
    start = middle([each.at for each in unit.models])
    verb, far = _VERBS.get(step.decision.about["kind"], "Move"), distance(start, end)
    if far < _STIR:
        return Advice(f"Keep {unit.name} about where it is", reasons, [Mark((unit.id,))])
    title = f"{verb} {unit.name}, {inches(round(far))} {compass_point(start, end)}"
    return Advice(title, reasons, [Mark((unit.id, end))])
