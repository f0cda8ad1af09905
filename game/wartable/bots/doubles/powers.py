"""Stratagems, Pain tokens and abilities: what each would gain, less what it costs."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from wartable.bots.doubles import brawls, picks, volleys
from wartable.bots.doubles.sparring import sparring, two_dice
from wartable.bots.doubles.worth import Stakes
from wartable.bots.verdicts import Verdict
from wartable.doubles.battle import Battle
from wartable.doubles.ground import sight
from wartable.doubles.ground.survey import survey
from wartable.doubles.moves import charges
from wartable.doubles.options import Use
from wartable.doubles.powers import pain, rolls, stratagems
from wartable.doubles.state import Phase, Unit, team_of
from wartable.engine.requests import Decision

PAIN_TOKEN = 0.35
FREE = 0.5
"""An ability that costs nothing, and that it has no view of, is taken to help."""
UNKNOWN = 0.3
"""A stratagem that it has no view of is used only with CP to spare."""


class Case(NamedTuple):
    stakes: Stakes
    decision: Decision
    use: Use

    @property
    def unit(self) -> Unit:
        return self.stakes.battle.unit[self.use.unit]

    @property
    def other(self) -> Unit:
        return self.stakes.battle.unit[self.use.detail.rpartition(" ")[2]]

    @property
    def subject(self) -> Unit:
        """The unit that the window is about, such as an attacker."""
        return self.stakes.battle.unit[self.decision.about["unit"]]


def cp_cost(battle: Battle, option: Use) -> int:
    ability = battle.content.abilities.get(option.ability)
    if not ability or ability.kind != "stratagem":
        return 0
    extra = {"into-the-fray": 1, "beacon": -1}.get(option.detail, 0)
    return stratagems.cost(battle, option.ability, battle.unit[option.unit], extra)


def use(stakes: Stakes, decision: Decision, option: Use) -> Verdict:
    """Declining is worth 0."""
    battle, team, case = stakes.battle, team_of(decision.seat), Case(stakes, decision, option)
    cp = cp_cost(battle, option)
    price = cp * stakes.command_point(team) if cp else 0.0
    name = option.ability.partition("/")[2]
    rater = next((each for start, each in _RATERS.items() if name.startswith(start)), None)
    if "roll" in decision.about:
        rater = _reroll
    found = rater(case) if rater else Verdict(UNKNOWN if price else FREE, "as it can only help")
    return found._replace(value=found.value - price - 0.01)


def _reroll(case: Case) -> Verdict:
    stakes, about, unit = case.stakes, case.decision.about, case.unit
    kind, faces, need = about["roll"], about["faces"], about["need"]
    if case.use.ability == rolls.FISHING:
        return Verdict(-1.0, "as a success is worth keeping")
    if kind == "charge":
        battle, gain = stakes.battle, 0.0
        needs = {e: charges.need(battle, unit, e) for e in charges.in_reach(battle, unit)}
        onsets = {e: max(0.0, brawls.onset(stakes, unit, battle.unit[e])) for e in needs}
        gain = max((onsets[e] * float(two_dice(needs[e])) for e in needs), default=0.0)
        kept = max((onsets[e] for e in needs if needs[e] <= sum(faces)), default=0.0)
        return Verdict(gain - kept, "to make the charge")
    again = (7 - need) / 6
    if kind in ("save", "hazard"):
        wounds = min(about["damage"] or 1, stakes.build(unit).wounds / len(unit.models))
        return Verdict(again * float(stakes.harm(unit, wounds)), "to save the wounds")
    wound = 16 * stakes.per_point
    if kind in ("hit", "wound"):
        through = 0.35 if kind == "hit" else 0.6
        return Verdict(again * through * about["damage"] * wound, "for a heavy blow")
    mean = 2.0 if kind == "reanimation" else 3.5
    rise = mean - (int(case.use.detail) if case.use.detail.isdigit() else min(faces))
    each = {"damage": 0.7 * wound, "attacks": 0.2 * wound}.get(kind, 0.1)
    return Verdict(rise * each, "as the roll was low")


def _striking(stakes: Stakes, unit: Unit) -> float:
    """The worth of the attacks that it is about to make."""
    return volleys.best_shot(stakes, unit, melee=stakes.battle.state.phase is not Phase.SHOOTING)


def _sharpening(share: float) -> Callable[[Case], Verdict]:
    return lambda e: Verdict(share * _striking(e.stakes, e.unit), "to strengthen its attacks")


def _lance(case: Case) -> Verdict:
    return _sharpening(0.3 if "charge" in case.unit.did else 0.05)(case)


def _ignoring_cover(case: Case) -> Verdict:
    return _sharpening(0.18)(case)


def _empower(case: Case) -> Verdict:
    stakes, unit, battle = case.stakes, case.unit, case.stakes.battle
    tokens = max(battle.players[each].pain for each in (unit.seat, unit.seat & ~1))
    price = PAIN_TOKEN * min(1.0, stakes.turns_left / 3) * min(1.0, 2 / max(1, tokens))
    if battle.state.phase is Phase.MOVEMENT:
        return Verdict(0.1 - price, "to go farther")
    if battle.state.phase is Phase.CHARGE:
        share = 1.0 if charges.why_not(battle, unit) else 0.35
        return Verdict(share * brawls.declaring(stakes, unit).value - price, "to make the charge")
    return Verdict(0.3 * _striking(stakes, unit) - price, "to strengthen its attacks")


def _incoming(case: Case) -> float:
    """The wounds that the window's attacker would take from the unit."""
    stakes, might = case.stakes, case.stakes.might(case.subject, case.unit)
    if stakes.battle.state.phase is not Phase.SHOOTING:
        return might.melee
    return float(might.shots(np.array(survey(stakes.battle).gap(case.subject, case.unit) - 1)))


def _armour(case: Case) -> Verdict:
    wounds = _incoming(case)
    saved = case.stakes.harm(case.unit, wounds) - case.stakes.harm(case.unit, 0.75 * wounds)
    return Verdict(float(saved), "to blunt the attack")


def _last_blows(case: Case) -> Verdict:
    stakes, unit = case.stakes, case.unit
    slain = min(1.0, _incoming(case) / stakes.build(unit).wounds)
    blows = slain * stakes.might(unit, case.subject).melee
    return Verdict(float(stakes.harm(case.subject, blows)), "so that the slain still strike")


def _smoke(case: Case) -> Verdict:
    stakes, unit, ground = case.stakes, case.unit, survey(case.stakes.battle)
    wounds = sum(
        float(stakes.might(each, unit).shots(np.array(ground.gap(each, unit))))
        for each in stakes.battle.units(1 - unit.team)
        if sight.visible(stakes.battle, each, unit)
    )
    saved = stakes.harm(unit, 0.5 * wounds) - stakes.harm(unit, 0.4 * wounds)
    return Verdict(float(saved), "for cover from their guns")


def _mortal(wounds: float) -> Callable[[Case], Verdict]:
    return lambda e: Verdict(float(e.stakes.harm(e.other, wounds)), f"to wound {e.other.name}")


def _ram(case: Case) -> Verdict:
    dice = case.stakes.battle.kind(case.unit, case.unit.models[0]).stats.toughness
    dealt = _mortal(dice / 3)(case)
    return dealt._replace(value=dealt.value - float(case.stakes.harm(case.unit, dice / 6)))


def _self_destruct(case: Case) -> Verdict:
    dealt, unit = _mortal(1.8)(case), case.unit
    price = case.stakes.worth(unit) / len(unit.models)
    return dealt._replace(
        value=dealt.value - price - case.stakes.prize(unit) * (len(unit.models) < 2)
    )


def _snap(case: Case) -> Verdict:
    return Verdict(volleys.best_shot(case.stakes, case.unit, snap=True), "for the extra shots")


def _intervene(case: Case) -> Verdict:
    found = brawls.declaring(case.stakes, case.unit, cap=6 if case.use.detail else 12)
    return found._replace(value=0.7 * found.value)


def _counter(case: Case) -> Verdict:
    stakes, unit, battle = case.stakes, case.unit, case.stakes.battle
    foes = [battle.unit[each] for each in survey(battle).foes(unit)]
    blows = sum(stakes.might(each, unit).melee for each in foes if "fight" not in each.did)
    share = min(1.0, blows / stakes.build(unit).wounds)
    return Verdict(share * _striking(stakes, unit), "to strike before it is struck")


def _bravery(case: Case) -> Verdict:
    held = brawls.footing(case.stakes, case.unit, survey(case.stakes.battle))
    return Verdict(0.35 * held, "to keep its objective")


def _doctrine(case: Case) -> Verdict:
    """Each is kept for a turn in which it would free some units."""
    stakes, battle, ground = case.stakes, case.stakes.battle, survey(case.stakes.battle)
    units = [case.unit] if case.use.unit else battle.units(team_of(case.decision.seat))
    gain = 0.0
    for unit in units:
        gap = min((ground.gap(unit, each) for each in ground.enemies(unit)), default=99.0)
        worth = 0.08 * stakes.worth(unit)
        if case.use.detail == "tactical":
            gain += 2 * worth * ground.engaged(unit)
        elif case.use.detail == "assault":
            gain += 1.5 * worth * (9 < gap < 17)
        else:
            gain += 0.5 * worth * (gap > 12) * (1 - sparring(battle).hurried(unit))
    spare = stakes.turns_left < 6 or bool(case.use.unit)
    return Verdict(gain - 0.5 * (not spare), "to free its units")


def _oath(case: Case) -> Verdict:
    harm = picks.quarry(case.stakes, team_of(case.decision.seat), case.use.unit)
    return Verdict(0.3 * harm, "as the enemy that it can hurt most")


def _garrison(case: Case) -> Verdict:
    stakes, unit = case.stakes, case.unit
    levels = (stakes.levels[each] for each in survey(stakes.battle).objectives(unit))
    close = any(0 <= e[1 - unit.team] - e[unit.team] < len(unit.models) for e in levels)
    return Verdict(2.5 * close, "to outnumber them on the objective")


def _secure(case: Case) -> Verdict:
    stakes, number, team = case.stakes, int(case.use.detail), case.unit.team
    safe = not stakes.coming[1 - team][number] and stakes.turns_left > 3
    return Verdict(0.2 * safe * stakes.objective(team, number), "so that it may move on")


def _valued(value: float, reason: str) -> Callable[[Case], Verdict]:
    return lambda case: Verdict(value, reason)


_RATERS: dict[str, Callable[[Case], Verdict]] = {
    "insane-bravery": _bravery,
    "epic-challenge": _sharpening(0.1),
    "explosives": _mortal(3),
    "crushing-impact": _ram,
    "rapid-ingress": lambda e: Verdict(0.5 - 0.6 * bool(e.use.detail), "to arrive early"),
    "fire-overwatch": _snap,
    "smokescreen": _smoke,
    "heroic-intervention": _intervene,
    "counter-offensive": _counter,
    "oath-of-moment": _oath,
    "combat-doctrines": _doctrine,
    "adaptive-strategy": _doctrine,
    "adept-of-the-codex": _valued(-0.1, "as the whole army can use a doctrine"),
    "honour-the-chapter": _lance,
    "storm-of-fire": _ignoring_cover,
    "only-in-death": _last_blows,
    "squad-tactics": _valued(0.1, "to step away"),
    "armour-of-contempt": _armour,
    "teleport-homer": _valued(0.1, "for a place to arrive"),
    pain.ID.partition("/")[2]: _empower,
    "agonising-suppression": lambda e: Verdict(0.1 * e.stakes.worth(e.unit), "as the strongest"),
    "aerialists": _valued(-0.1, "as it is more use on the table"),
    "prioritised-victim": _sharpening(0.25),
    "killers-from-the-dark-spires": _ignoring_cover,
    "self-destruction": _self_destruct,
    "dominance-protocols": _garrison,
    "will-of-the-conqueror": _secure,
    "nanosaturation": _snap,
}
"""By how an ability's id begins, after its faction."""
