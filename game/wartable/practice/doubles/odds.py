"""Doubles odds: the table's own forecast, of a battle laid out for the purpose."""

from collections.abc import Iterator
from dataclasses import replace

from wartable.doubles import shock
from wartable.doubles.battle import Battle, refusal
from wartable.doubles.combat import forecast, proposals
from wartable.doubles.combat.forecast import Batch, Forecast
from wartable.doubles.combat.reach import Reach, Supposed
from wartable.doubles.combat.terms import NEVER, Arm, Test
from wartable.doubles.content import Catalogue
from wartable.doubles.moves import charges
from wartable.doubles.powers import effects
from wartable.doubles.powers.boons import Stat
from wartable.engine.dice import two_dice
from wartable.engine.words import counted, listed, signed
from wartable.practice.doubles.odds_field import ATTACKER, TARGET, lay_out
from wartable.practice.doubles.odds_inputs import Inputs, ask
from wartable.practice.odds import Headline, Outcome, Report, Step
from wartable.storage.doubles import load_content
from wartable.storage.doubles.position_units import surviving

__all__ = ["ask", "load_content", "set_up"]

cite = Battle.cite
_ATTACK = (
    "Each attacker is as near as the nearest, sees the target, and uses its best weapons.",
    "Stratagems, and abilities that are chosen or not enforced, count only if set under Effects.",
)
_CHARGE = "The way is clear. Overwatch and the target’s blows are left out."
_MOST_ROWS = 12


class Trial:
    """One attack, charge or test, set up on a bare table."""

    def __init__(self, content: Catalogue, inputs: Inputs) -> None:
        self.inputs = inputs
        self.battle = battle = lay_out(content, inputs)
        self.unit = battle.unit[ATTACKER]
        self.target = battle.unit.get(TARGET, self.unit)
        if inputs.action == "charge" and (barred := charges.why_not(battle, self.unit)):
            raise refusal(*barred)
        self.arms = self._aim() if inputs.target else []

    def _aim(self) -> list[Arm]:
        inputs, target, melee = self.inputs, self.target, self.inputs.action != "shoot"
        able = replace(self.unit, models=tuple(surviving(self.unit.models, inputs.able)))
        where, snap = Supposed(0 if melee else inputs.range, inputs.cover), inputs.move == "snap"
        reach = Reach(self.battle, able, melee=melee, snap=snap, only=target, supposed=where)
        if snap and (why := Reach(self.battle, self.unit, snap=True).why_not(target)):
            raise refusal(*why)
        if snap and reach.foes:
            raise refusal("shooting.snap", f"{able.name} is engaged.")
        arms = proposals.best(reach, target, sparing=inputs.sparing)
        if arms or inputs.action == "charge":
            return arms
        tries = (
            reach.arm(e, mode, target) for e in reach.held for mode in reach.profiles(e.weapon)
        )
        rule = "fight.attacks" if melee else "shooting.targets"
        bare = rule, f"{able.name} has no weapon for this."
        raise refusal(*next((each for each in tries if not isinstance(each, Arm)), bare))

    def report(self) -> Report:
        action, battle, unit = self.inputs.action, self.battle, self.unit
        if action == "shock":
            return self._shock()
        title = f"{unit.name}: {action} {self.target.name}"
        found = forecast.of_arms(battle, unit, self.arms)
        steps = [step for each in found.batches for step in _working(each)]
        if action != "charge":
            return Report(title, self._slain(found, 1), self._harm(found, 1), (*steps,), _ATTACK)
        need, chance = charges.need(battle, unit, TARGET), charges.chance(battle, unit, TARGET)
        words = f"It needs {need} or more on 2D6{self._changes(Stat.CHARGE, Stat.REROLL_CHARGE)}"
        return Report(
            title,
            (Outcome("short", "Falls short", 1 - chance), *self._slain(found, chance)),
            (Headline("arrives", "Gets there", chance), *self._harm(found, chance)),
            (Step(words, cite("charge.roll")), *steps),
            (_CHARGE, *_ATTACK),
        )

    def _shock(self) -> Report:
        battle, unit = self.battle, self.unit
        leadership, (left, full) = shock.leadership(battle, unit), shock.strength(battle, unit)
        chance = two_dice(leadership - effects.total(battle, unit, Stat.LEADERSHIP))
        if any(e.change.amount > 1 for e in effects.on(battle, unit, Stat.REROLL_LEADERSHIP)):
            chance += (1 - chance) * chance
        changes = self._changes(Stat.LEADERSHIP, Stat.REROLL_LEADERSHIP)
        due = "must" if shock.must_roll(battle, unit) else "need not"
        steps = (
            Step(f"2D6 against Leadership {leadership}+{changes}", cite("core.battle-shock")),
            Step(f"At {left} of {full}, it {due} roll in each turn", cite("core.half-strength")),
        )
        outcomes = Outcome("passes", "Passes", chance), Outcome("fails", "Shocked", 1 - chance)
        figures = (Headline("passes", "Passes", chance),)
        return Report(f"{unit.name}: battle-shock", outcomes, figures, steps, _ATTACK[1:])

    def _changes(self, added: Stat, again: Stat) -> str:
        sums = effects.on(self.battle, self.unit, added)
        words = [f"{signed(each.change.amount)} ({each.title})" for each in sums]
        words += ["a re-roll"] * bool(effects.on(self.battle, self.unit, again))
        return f", with {listed(words)}" if words else ""

    def _toll(self, found: Forecast) -> forecast.Toll:
        return found.tolls.get(TARGET) or forecast.toll(self.battle, [], self.target)

    def _slain(self, found: Forecast, chance: float) -> tuple[Outcome, ...]:
        """A large unit's losses are counted in bands."""
        slain = self._toll(found).slain
        every = len(slain) - 1
        width = -(-every // _MOST_ROWS)
        rows = [Outcome("0", "None slain" if every > 1 else "Survives", chance * slain[0])]
        for low in range(1, every, width):
            high = min(every - 1, low + width - 1)
            key = f"{low}–{high}" if high > low else str(low)
            rows.append(Outcome(key, f"{key} slain", chance * sum(slain[low : high + 1])))
        return *rows, Outcome("destroyed", "Destroyed", chance * slain[-1])

    def _harm(self, found: Forecast, chance: float) -> tuple[Headline, ...]:
        toll = self._toll(found)
        figures = [Headline("wounds", "Expected wounds lost", chance * toll.damage, False)]
        if len(self.target.models) > 1:
            figures.append(Headline("slain", "Expected models slain", chance * toll.mean, False))
        figures.append(Headline("destroyed", "Destroyed", chance * toll.destroyed))
        if found.hazards:
            figures.append(Headline("own", "Hazard wounds", chance * found.backlash, False, False))
        return tuple(figures)


def _working(batch: Batch) -> Iterator[Step]:
    pool, means = batch
    guns = f"{listed(pool.names)}, {counted(len(pool.models), 'model')}"
    yield Step(f"{guns}: {batch.dice} attacks, Damage {pool.blow.damage}", cite("attack.batches"))
    yield Step(f"Hit {_needs(means.hit)}: {means.hits:.1f}", cite("attack.hit"))
    yield Step(f"Wound {_needs(means.wound)}: {means.wounds:.1f}", cite("attack.wound"))
    yield Step(f"Save {_needs(means.save)}: {means.unsaved:.1f} get through", cite("attack.save"))


def _needs(test: Test) -> str:
    need = {0: "automatically", NEVER: "on nothing"}.get(test.need, f"on {test.need}+")
    return need + f" ({test.working})" * bool(test.working)


def set_up(content: Catalogue, inputs: Inputs) -> Trial:
    return Trial(content, inputs)
