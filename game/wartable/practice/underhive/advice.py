"""An Underhive move as advice: what to do, why, and where on the table."""

from collections.abc import Sequence

from wartable.engine.game import Game
from wartable.engine.options import Done
from wartable.engine.requests import Decision
from wartable.engine.words import counted, inches, listed
from wartable.geometry.plane import ahead, compass_point, distance
from wartable.practice.hint_terms import Advice, Line, Step, gist_of_rule, percent
from wartable.practice.marks import Mark
from wartable.practice.underhive import advice_choices as choices
from wartable.practice.underhive import advice_facts as facts
from wartable.underhive.actions.registry import ACTIONS, action_of
from wartable.underhive.aiming import Stance
from wartable.underhive.armoury import wielded
from wartable.underhive.battle import Battle
from wartable.underhive.forecast import charge_forecast, strike_forecast
from wartable.underhive.options import Act, Activate, Charge, Go, Reload, Shoot, Strike, Turn
from wartable.underhive.scenarios.briefing import briefing
from wartable.underhive.sight import watchers
from wartable.underhive.state import Fighter, Place
from wartable.underhive.words import cite

_PRELUDES = frozenset({"group", "order", "stimms", "spring-up"})
_PARTS_OF_A_MOVE = _PRELUDES | {"move", "strike"}
_OPENING = _PRELUDES | {"activate"}
_EXPOSED = frozenset({"action", "move", "dive"})
"""The decisions at which it matters who can see a fighter that stays where it is."""
_NEIGHBOURHOOD = 4.0
"""Inches within which two places are much the same."""
_POINTER = 2.5


def goes_on(steps: Sequence[Step], decision: Decision) -> bool:
    """From picking a fighter to the place or target of its first action, after any aiming."""
    if steps[0].decision.kind not in ("activate", "action"):
        return False
    last = steps[-1].option
    if decision.kind == "action":
        prepares = isinstance(last, Turn) or last == Act("aim")
        return prepares or steps[-1].decision.kind in _OPENING
    ended = isinstance(last, Done) and steps[-1].decision.kind == "action"
    return not ended and (decision.window or decision.kind in _PARTS_OF_A_MOVE)


def advise(line: Line) -> Advice:
    last = line.steps[-1]
    if last.decision.kind in _PRELUDES and line.steps[0].decision.kind == "activate":
        last = line.steps[0]
    advice = _last_answer(last, line.after)
    title = advice.title
    if any(step.option == Act("aim") for step in line.steps[:-1]):
        title = f"Aim, then {title[0].lower()}{title[1:]}"
    group = [each.option.fighter for each in line.steps if isinstance(each.option, Activate)]
    if len(group) > 1:
        names = listed(last.game.battle.fighter[each].name for each in dict.fromkeys(group))
        title = f"Activate {names}. {title}"
    return advice._replace(title=title)


def _last_answer(step: Step, after: Game | None) -> Advice:
    game, decision, option = step
    battle = game.battle
    id_ = option.fighter if isinstance(option, Activate) else decision.about.get("fighter", "")
    fighter = battle.fighter.get(id_)
    if fighter is None or fighter.place is not Place.TABLE:
        return _other(step, None, after)
    if isinstance(option, Shoot):
        return _shot(step, fighter, option)
    if isinstance(option, Go):
        return _move(battle, fighter, option)
    if isinstance(option, Charge):
        return _charge(battle, fighter, option)
    if isinstance(option, Strike):
        fates = strike_forecast(battle, fighter, option, decision.about["bout"]).fates
        reasons = [facts.harm(battle, *each) for each in fates.items()]
        marks = [Mark((fighter.id, each), strikes=True) for each in fates]
        title = f"{fighter.name}: {option.label or 'Turn and strike'}"
        return Advice(title, reasons or ["Nobody is in its vision arc."], marks)
    if isinstance(option, Turn):
        seen = [each.name for each in watchers(battle, fighter)]
        reason = (
            f"There is a line of sight to {facts.some(seen)}."
            if seen
            else "No enemy is in sight yet."
        )
        arrow = Mark((fighter.id, ahead(fighter.at, option.facing, _POINTER)))
        reasons = ["A fighter shoots and fights only within its vision arc.", reason]
        return Advice(option.label or f"Turn {fighter.name}", reasons, [arrow])
    if isinstance(option, Act | Reload):
        return _action(battle, fighter, option, after)
    return _other(step, fighter, after)


def _shot(step: Step, fighter: Fighter, shot: Shoot) -> Advice:
    battle, activation = step.game.battle, step.game.state.activation
    stance = step.decision.about.get("stance") or Stance(
        shot.action, aim=activation.aim, may_turn=activation.may_turn
    )
    weapon = wielded(battle, fighter, shot.gun)
    target = facts.named(battle, shot.target) if shot.target else "the marked spot"
    arms = "two pistols" if shot.second else weapon.name if weapon else "weapon"
    mark = Mark((fighter.id, shot.point or shot.target), strikes=True)
    reasons = [*facts.shot(battle, fighter, shot, stance)]
    verb = {"blind-fire": "Blind Fire", "fire-through": "Fire Through"}.get(shot.action, "Shoot")
    title = f"{verb} at {target} with {fighter.name}’s {arms}"
    return Advice(title, reasons, [mark], (fighter.id, shot.target or shot.gun))


def _move(battle: Battle, fighter: Fighter, go: Go) -> Advice:
    exposure = facts.exposure(battle, fighter, go.to)
    aims = [*facts.errand(battle, fighter, go.to)] or facts.approach(battle, fighter, go.to)
    reasons = [*aims, exposure]
    if (was := facts.exposure(battle, fighter)) != exposure and "in the open" in was:
        reasons.append(f"Now, {was.removesuffix(' there.')}.")
    far = distance(fighter.at, go.to)
    heading = compass_point(fighter.at, go.to) if far else ""
    title = f"Move {fighter.name} " + (f"{inches(far)} {heading}" if heading else "on the spot")
    area = round(go.to.x / _NEIGHBOURHOOD), round(go.to.y / _NEIGHBOURHOOD)
    gist = fighter.id, exposure, area if "no enemy" in exposure.lower() else heading
    return Advice(title, reasons, [Mark((fighter.id, *go.via, go.to))], gist)


def _charge(battle: Battle, fighter: Fighter, charge: Charge) -> Advice:
    targets = [battle.fighter[each] for each in charge.targets]
    forecast = charge_forecast(battle, fighter, targets[0])
    reasons = [f"Once there: {facts.harm(battle, targets[0].id, forecast.fate)}"]
    if not battle.state.open_measuring:
        reasons = ["A charge goes its Move and D3″ more, and fights with an extra die on arrival."]
    elif forecast.distance is None or not forecast.chance:
        reasons = [f"{targets[0].name} is out of reach, so the charge would fall short."]
    else:
        chance = percent(forecast.chance).capitalize()
        reasons.insert(0, f"{chance} to cover the {inches(forecast.distance)}.")
    marks = [Mark((fighter.id, each.id), strikes=True) for each in targets]
    title = f"Charge {listed(each.name for each in targets)} with {fighter.name}"
    return Advice(title, reasons, marks)


def _action(battle: Battle, fighter: Fighter, option: Act | Reload, after: Game | None) -> Advice:
    action = ACTIONS[option.action] if isinstance(option, Act) else action_of(option)
    detail = action.detail if isinstance(action.detail, str) else action.detail(battle, fighter)
    cost = action.cost_for(battle, fighter, option).actions
    reasons = [f"{detail[0].upper()}{detail[1:].rstrip('.')}."] if detail else []
    reasons = reasons or [gist_of_rule(cite(action.rule))]
    reasons.append(f"It takes {counted(cost, 'action')}." if cost else "It takes no action.")
    if battle.scenario.rules in facts.FOR_PRIZES and _is_prize(battle, option):
        reasons.append(f"Your goal: {briefing(battle, fighter.seat).goal}")
    if after and (then := after.battle.fighter[fighter.id]).place is Place.TABLE:
        reasons.append(facts.exposure(after.battle, then))
    target = getattr(option, "target", "")
    mark = Mark((fighter.id, target) if target else (fighter.id,))
    return Advice(f"{fighter.name}: {option.label or action.title}", reasons, [mark])


def _is_prize(battle: Battle, option: Act | Reload) -> bool:
    piece = battle.state.terrain.piece(getattr(option, "target", ""))
    return getattr(piece, "kind", None) in choices.PRIZES


def _other(step: Step, fighter: Fighter | None, after: Game | None) -> Advice:
    game, decision, option = step
    battle, title, what = game.battle, option.label, getattr(option, "what", "")
    shown, at = battle.fighter.get(what) or fighter, getattr(option, "at", None)
    if at and decision.about.get("what") != "fighter":
        shown = None  # It is setting a piece down, and does not go there itself.
    if isinstance(option, Activate) and fighter:
        title = f"Activate {fighter.name}"
    elif isinstance(option, Done) and decision.kind == "action" and fighter:
        title = f"End {fighter.name}’s activation"
    elif isinstance(option, Done) and decision.kind == "group":
        title = "Bring nobody else"
    elif at and not title:
        title = f"Set {shown.name if shown else 'it'} down at the mark"
    on_table = shown and shown.place is Place.TABLE
    piece = what if what and battle.state.terrain.piece(what) else None
    spot = at or piece or (shown.id if shown and on_table else None)
    reasons = [*choices.reasons(step, after)]
    if isinstance(option, Activate) and fighter:
        reasons += facts.plight(fighter)
    stays = option == decision.decline
    matters = at or isinstance(option, Activate) or (decision.kind in _EXPOSED and stays)
    if shown and matters and (at or on_table) and battle.on_table(1 - shown.seat):
        reasons.insert(0 if at else len(reasons), facts.exposure(battle, shown, at))
    if decision.kind in ("activate", "group"):
        reasons.append(facts.readiness(battle, decision.seat))
    return Advice(title or "Lay it as proposed", reasons, [Mark((spot,))] if spot else [])
