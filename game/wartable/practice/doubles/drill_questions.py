"""The questions that a Doubles drill may ask, each answered by the rules."""

from collections.abc import Callable, Iterable, Sequence
from string import ascii_uppercase

import numpy as np

from wartable.doubles import shock
from wartable.doubles.battle import Battle
from wartable.doubles.combat import fighting, shooting
from wartable.doubles.combat.ledger import Ledger
from wartable.doubles.combat.reach import Reach
from wartable.doubles.ground import sight
from wartable.doubles.ground.survey import SPAN, supposing, survey
from wartable.doubles.mission import actions, control, outlook, score
from wartable.doubles.mission.judging import Occasion
from wartable.doubles.moves import reserves
from wartable.doubles.state import Place, Unit
from wartable.engine.faults import require, require_within
from wartable.engine.words import counted, inches, listed
from wartable.geometry.massed.bases import gaps, points_of
from wartable.practice.drill_terms import Choices, Finding, one_of
from wartable.storage.doubles.position_places import in_ranks
from wartable.storage.doubles.position_units import unit_named

cite = Battle.cite
Findings = dict[str, Finding]
_Answer = tuple[bool, str, str]
"""Whether a unit belongs, the reason and the rule."""
_MOST_CHOICES = 11


def _standing(battle: Battle, name: str) -> Unit:
    unit = unit_named(battle, name)
    require(unit.place is Place.TABLE, f"{unit.name} is not on the table")
    return unit


def _each(units: Iterable[Unit], answer: Callable[[Unit], _Answer]) -> Findings:
    answers = {each.id: answer(each) for each in units}
    return {id_: Finding(yes, why, cite(rule)) for id_, (yes, why, rule) in answers.items()}


def _team(battle: Battle, team: int) -> list[Unit]:
    require_within("team", team, 1, 2)
    return battle.units(team - 1)


def targets(battle: Battle, unit: str) -> Findings:
    one = _standing(battle, unit)
    reach = Reach(battle, one)

    def answer(enemy: Unit) -> _Answer:
        why = shooting.why_not(battle, one) or reach.why_not(enemy)
        if not why and reach.arms(enemy):
            return True, f"At least one model sees {enemy.name} within range.", "shooting.targets"
        why = why or sight.why_unseen(battle, one, enemy)
        rule, reason = why or ("shooting.targets", f"No weapon may be used on {enemy.name}.")
        return False, reason, rule

    return _each(battle.units(1 - one.team), answer)


def seen_by(battle: Battle, unit: str) -> Findings:
    one = _standing(battle, unit)

    def answer(enemy: Unit) -> _Answer:
        why, away = sight.why_unseen(battle, enemy, one), inches(survey(battle).gap(one, enemy))
        rule, reason = why or ("core.visible", f"It sees {one.name}.")
        return not why, f"{enemy.name} is {away} away. {reason}", rule

    return _each(battle.units(1 - one.team), answer)


def in_cover(battle: Battle, unit: str) -> Findings:
    """Against every one of its models."""
    one = _standing(battle, unit)

    def answer(enemy: Unit) -> _Answer:
        covered, inside = sight.cover(battle, one, enemy).all(), sight.sheltered(battle, enemy)
        reason = f"Terrain screens part of each model of {enemy.name} that is not sheltered."
        if inside.all():
            reason = f"All of {enemy.name} is on foot in a terrain area."
        elif not covered:
            reason = f"A model of {enemy.name} is in full view, and not on foot in a terrain area."
        return bool(covered), reason, "terrain.cover"

    return _each(battle.units(1 - one.team), answer)


def engaged(battle: Battle, unit: str) -> Findings:
    one, ground = _standing(battle, unit), survey(battle)

    def answer(enemy: Unit) -> _Answer:
        reason = f"The nearest base of {enemy.name} is {inches(ground.gap(one, enemy))} away."
        return enemy.id in ground.foes(one), reason, "move.engagement"

    return _each(battle.units(1 - one.team), answer)


def friendly(battle: Battle, unit: str) -> Findings:
    one = _standing(battle, unit)

    def answer(other: Unit) -> _Answer:
        if other.seat == one.seat:
            return True, f"{other.name} is in the same army.", "force.friendly"
        if other.team != one.team:
            return False, f"{other.name} is an enemy.", "force.friendly"
        if battle.friendly(one.seat, other):
            return True, f"{other.name} is in the same unified force.", "force.friendly"
        return False, f"{other.name} is a teammate’s, of another faction.", "force.neutral"

    return _each((each for each in battle.units() if each is not one), answer)


def incoherent(battle: Battle, team: int = 1) -> Findings:
    def answer(unit: Unit) -> _Answer:
        bases = survey(battle).of(unit)
        apart = gaps(bases, bases)
        reason = f"{unit.name} is a single model."
        if len(bases) > 1:
            loneliest = (apart + np.diag([np.inf] * len(bases))).min(axis=1).max()
            reason = (
                f"In {unit.name}, the widest gap to a neighbour is {inches(max(0, loneliest))}. "
                f"The farthest two are {inches(apart.max())} apart, and may be {SPAN:g}″."
            )
        return not survey(battle).coherent(unit), reason, "move.coherency"

    return _each(_team(battle, team), answer)


def must_roll(battle: Battle, team: int = 1) -> Findings:
    def answer(unit: Unit) -> _Answer:
        left, full = shock.strength(battle, unit)
        what = "models" if unit.strength > 1 else "wounds"
        reason = f"{unit.name} has {left} of its {full} {what}{', and is shocked' * unit.shocked}."
        return shock.must_roll(battle, unit), reason, "core.half-strength"

    return _each(_team(battle, team), answer)


def may_act(battle: Battle, team: int = 1) -> Findings:
    """Wherever it stands."""

    def answer(unit: Unit) -> _Answer:
        why = actions.why_not(battle, unit)
        rule, reason = why or ("acting.eligible", f"Nothing bars {unit.name}.")
        return not why, reason, rule

    return _each(_team(battle, team), answer)


def fights_next(battle: Battle) -> Findings:
    due = fighting.due(battle)

    def answer(unit: Unit) -> _Answer:
        if not fighting.eligible(battle, unit):
            return False, f"{unit.name} has no fight to make.", "fight.eligible"
        has = "has" if fighting.fights_first(battle, unit) else "lacks"
        picking = f"{battle.teams[due[0].team].name} picks next" if due else "nobody fights"
        return unit in due, f"{unit.name} {has} Fights First, and {picking}.", "fight.order"

    return _each(battle.units(), answer)


def may_arrive(battle: Battle, unit: str, points: Sequence[Sequence[float]]) -> Findings:
    """In its usual ranks, centred on each point."""
    one, found = unit_named(battle, unit), {}
    require(not reserves.why_not(battle, one), f"{one.name} cannot arrive from reserves now")
    mover = reserves.mover(battle, one)
    for letter, (x, y) in zip(ascii_uppercase, points, strict=False):
        places = in_ranks(battle, one, np.array([x, y], dtype=float))
        there = supposing(battle, one, points_of(places))
        nearest = min((there.gap(one, each) for each in there.enemies(one)), default=None)
        reason = f"At {letter} the nearest enemy base is {inches(nearest)} away." if nearest else ""
        fault = next(iter(mover.faults(places)), None)
        rule = fault.rule if fault else cite("reserves.deep-strike")
        reason = f"{reason} {fault.reason if fault else 'It may arrive there.'}".strip()
        found[letter] = Finding(not fault, reason, rule, (x, y))
    return found


def slain_by(battle: Battle, unit: str, blows: Sequence[int]) -> Choices:
    """Each blow is an unsaved attack's Damage."""
    one = _standing(battle, unit)
    ledger = Ledger(battle, one)
    for blow in blows:
        for group in ledger.groups()[:1]:
            ledger.chalk(group[0], blow)
    slain = len(one.models) - len(ledger.standing())
    reason = f"They slay {counted(slain, 'model')}, and {ledger.wasted} damage is lost."
    most = max(slain, min(len(one.models), _MOST_CHOICES - 1))
    return one_of(range(most + 1), slain, reason, cite("attack.no-spill"))


def suffers_first(battle: Battle, unit: str) -> Choices:
    """The groups that its owner may put first, without Precision."""
    ledger, found = Ledger(battle, _standing(battle, unit)), Choices()
    groups = ledger.groups()
    for group in sorted(groups, key=ledger.name):
        character, whole = ledger.rank(group)
        reason = "It is a character’s group" if character else "It has no character"
        reason += "." if whole else ", and has a wounded model."
        first = ledger.rank(group) == ledger.rank(groups[0])
        found[ledger.name(group).partition(" (")[0]] = Finding(first, reason, cite("attack.groups"))
    return found


def controller(battle: Battle, objective: int = 1) -> Choices:
    """If the phase ended now."""
    require_within("objective", objective, 1, len(battle.layout.objectives))
    control.settle(battle)
    names, team = [each.name for each in battle.teams], control.holder(battle, objective - 1)
    levels = zip(names, control.levels(battle)[objective - 1], strict=True)
    reason = f"The OC in range is {listed(f'{level} for {name}' for name, level in levels)}."
    right = "Nobody" if team is None else names[team]
    return one_of([*names, "Nobody"], right, reason, cite(control.RULE))


def scores(battle: Battle, choices: Sequence[int]) -> Choices:
    """What the primary gives at the end of this Command phase."""
    team = battle.state.turn
    award = outlook.prospects(battle, team)[0].awards.get(Occasion.COMMAND)
    require(award, "the primary does not score in this Command phase")
    assert award
    require(award.vp in choices, f"the choices lack the answer, {award.vp}")
    reason = f"The card earns {award.earned}VP. {score.row(battle.content.deck, award).cut}"
    return one_of(choices, award.vp, reason.strip(), cite("victory.caps"))
