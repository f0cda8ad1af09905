"""Fantasy odds: the table's own forecast, of a battle laid out for the purpose."""

from collections.abc import Iterator, Sequence
from math import inf

from wartable.engine.dice import two_dice
from wartable.engine.words import counted, listed
from wartable.fantasy import charges, declaring, forecast, moving, stats
from wartable.fantasy.battle import Battle
from wartable.fantasy.content import Catalogue
from wartable.fantasy.forecast import Melee, Toll
from wartable.fantasy.magic import targets
from wartable.fantasy.moving import SHORT_MOVE
from wartable.fantasy.options import Aim
from wartable.fantasy.pools import Pool, Test, block_test, pools_for, spell_pool, weapons_of
from wartable.fantasy.stats import Stat
from wartable.fantasy.words import cite, refusal
from wartable.geometry.massed.bases import points_of
from wartable.practice.fantasy.odds_field import ATTACKER, FRIEND, TARGET, lay_out
from wartable.practice.fantasy.odds_inputs import Inputs, ask
from wartable.practice.odds import Headline, Outcome, Report, Step, percent
from wartable.storage.fantasy import load_content
from wartable.storage.fantasy.position_places import middle_of

__all__ = ["ask", "load_content", "set_up"]

_INITIATIVE = cite("combat.initiative")
_RANKS = "The units stand in ranks, face to face. The wounded fall first, then the rank and file."
_ROUT = "The chance to rout is that of the next test, and is not given for a lone model."
_FIGHT = "Those who die before they strike are taken from the back."
_CHARGE = (
    "The fight is that of a middling roll, with every proposed move taken. "
    "Losses to overwatch are shown apart, and do not weaken the charge."
)
_TEMPLATE = "A template is aimed where it covers most."
_SPELL = "A spell at a point is put on the target’s middle. Only its first attack is counted."


class Trial:
    """One attack, charge, spell or test, set up on a bare table."""

    def __init__(self, content: Catalogue, inputs: Inputs) -> None:
        self.inputs = inputs
        self.battle = battle = lay_out(content, inputs)
        self.unit = unit = battle.unit[ATTACKER]
        self.target = target = battle.unit.get(TARGET, unit)
        (self.middle,) = points_of(middle_of(target)[None])
        reason = None
        if inputs.action == "shoot":
            self._check_shot()
        elif inputs.action == "charge":
            reason = charges.why_not(battle, unit, target)
        elif inputs.spell and inputs.target:
            spell = content.spells[inputs.spell]
            if spell.target == "point":
                reason = targets.why_not_at(battle, unit, spell, self.middle)
            else:
                reason = targets.why_not_on(battle, unit, spell, target)
        if reason:
            raise reason

    def report(self) -> Report:
        ways = {"shoot": self._shoot, "fight": self._fight, "charge": self._charge}
        return (ways | {"cast": self._cast, "morale": self._morale})[self.inputs.action]()

    def _check_shot(self) -> None:
        """One weapon that reaches is enough."""
        weapons = weapons_of(self.battle, self.unit, "ranged")
        reasons = [
            declaring.why_not_at(self.battle, self.unit, each, self.target)
            for each in weapons
            if each.id in self.inputs.weapons
        ]
        if not reasons:
            raise refusal("attack.split", "Choose a weapon that one of its living models has.")
        if all(reasons) and reasons[0]:
            raise reasons[0]

    def _shoot(self) -> Report:
        battle = self.battle
        pools = pools_for(battle, self.unit, [Aim(each, TARGET) for each in self.inputs.weapons])
        tolls = forecast.tolls(battle, pools)
        return Report(
            f"{self.unit.name}: shoot {self.target.name}",
            _slain(tolls[TARGET], 1),
            (*self._harm(tolls[TARGET], 1), *_own(tolls.get(FRIEND), 1, "Friends slain")),
            (*self._rolls(pools),),
            (_RANKS, _ROUT, *[_TEMPLATE] * any(each.weapon.blast for each in pools)),
        )

    def _fight(self) -> Report:
        battle, unit, target = self.battle, self.unit, self.target
        first = forecast.of_melee(battle, unit, target).first
        for each in (unit, target):
            if self.inputs.piles_in and first in ("", each.id) and not each.fought:
                for formation in moving.mover(battle, each, "pile-in", SHORT_MOVE).proposals[:1]:
                    moving.put(each, formation)
        melee = forecast.of_melee(battle, unit, target)
        steps = [*self._order(melee, charging=unit.charged)]
        for one, other in ((unit, target), (target, unit)):
            aims = [Aim(e.id, other.id) for e in weapons_of(battle, one, "melee") if not one.fought]
            steps += self._rolls(pools_for(battle, one, aims), f"{one.name}, ")
        return Report(
            f"{unit.name}: fight {target.name}",
            _slain(melee.dealt, 1),
            (*self._harm(melee.dealt, 1), *_own(melee.taken, 1)),
            tuple(steps),
            (_RANKS, _FIGHT, _ROUT),
        )

    def _charge(self) -> Report:
        battle, unit = self.battle, self.unit
        need, chance, shots, melee = forecast.of_charge(battle, unit, self.target)
        bonus = _working(stats.charge_bonus(battle, unit))
        words = "No roll gets there" if need == inf else f"It needs {need} or more on 2D6"
        outcomes = [Outcome("short", "Falls short", 1 - chance)]
        figures = [Headline("arrives", "Gets there", chance)]
        steps = [Step(words + bonus, cite("charge.roll"))]
        if melee:
            outcomes += _slain(melee.dealt, chance)
            figures += (*self._harm(melee.dealt, chance), *_own(melee.taken, chance))
            steps += self._order(melee, charging=True)
            words = f"Once there, it slays {melee.dealt.mean:.1f} and loses {melee.taken.mean:.1f}"
            steps.append(Step(words, cite("combat.who-fights")))
        if shots:
            figures.append(Headline("overwatch", "Lost to overwatch", shots.mean, False, False))
            steps.append(Step("The target may fire overwatch", cite("charge.overwatch")))
        title = f"{unit.name}: charge {self.target.name}"
        return Report(title, (*outcomes,), (*figures,), (*steps,), (_RANKS, _CHARGE, _ROUT))

    def _cast(self) -> Report:
        battle, unit, spell = self.battle, self.unit, self.battle.content.spells[self.inputs.spell]
        cast = two_dice(spell.casting_value)
        stands = cast * (1 - forecast.DISPELS * self.inputs.opposed)
        outcomes = [
            Outcome("fails", "Not cast", 1 - cast),
            Outcome("gone", "Dispelled", cast - stands),
        ]
        figures = [Headline("cast", "Cast", cast), Headline("stands", "Takes effect", stands)]
        steps = [Step(f"It needs {spell.casting_value} or more on 2D6", cite("magic.cast"))]
        if self.inputs.opposed:
            words = f"The dispeller’s 2D6 must beat the caster’s: {percent(forecast.DISPELS)}"
            steps.append(Step(words, cite("magic.dispel-roll")))
        at = self.middle if spell.target == "point" else None
        tolls = forecast.of_spell(battle, unit, spell, "" if at else self.target.id, at).tolls
        if TARGET in tolls:
            outcomes += _slain(tolls[TARGET], stands)
            figures += self._harm(tolls[TARGET], stands)
            figures += _own(tolls.get(FRIEND), stands, "Friends slain")
            figures += _own(tolls.get(ATTACKER), stands)
            pool = spell_pool(battle, unit, battle.content.weapons[spell.weapon], self.target)
            steps += self._rolls(
                [pool], "On each model under it, " * (bool(at) > spell.singles_out)
            )
        else:
            outcomes.append(Outcome("works", "Takes effect", stands))
            steps.append(Step(spell.text, cite("magic.casters")))
        title = f"{unit.name}: cast {spell.name}" + f" at {self.target.name}" * (
            unit is not self.target
        )
        omits = (_RANKS, _ROUT, *[_SPELL] * bool(at)) if tolls else ("What the spell then does.",)
        return Report(title, (*outcomes,), (*figures,), (*steps,), omits)

    def _morale(self) -> Report:
        unit, nerve = self.unit, stats.nerve(self.battle, self.unit)
        fails = forecast.routs(self.battle, unit)
        good, bad = ("Rallies", "Flees again") if unit.routed else ("Stands firm", "Routs")
        steps = [
            Step(f"Its best model has Nerve {nerve.printed}", cite("morale.test")),
            *(Step(f"{e.title}: {e.modifier.amount:+}", e.rule) for e in nerve.effects),
            Step(f"It fails on {nerve.value} or more on 2D6", cite("ruling.morale-direction")),
        ]
        return Report(
            f"{unit.name}: test {'to rally' if unit.routed else 'morale'}",
            (Outcome("holds", good, 1 - fails), Outcome("fails", bad, fails)),
            (
                Headline("holds", "Passes", 1 - fails),
                Headline("nerve", "Nerve", nerve.value, False),
            ),
            tuple(steps),
            ("The rank and file are lost first, and the leaders last.",),
        )

    def _harm(self, toll: Toll, chance: float) -> Iterator[Headline]:
        yield Headline("slain", "Expected models slain", chance * toll.mean, is_chance=False)
        yield Headline("damage", "Expected damage", chance * toll.damage, is_chance=False)
        yield Headline("destroyed", "Destroyed", chance * toll.slain[-1])
        if len(self.target.models) > 1:
            losses = enumerate(toll.slain[1:-1], 1)
            routs = sum(share * _routs_after(self.battle, dead) for dead, share in losses)
            yield Headline("routs", "Routed", chance * routs)

    def _order(self, melee: Melee, *, charging: bool) -> Iterator[Step]:
        for unit in (self.unit, self.target):
            rank = stats.initiative(self.battle, unit, charging=charging and unit is self.unit)
            if unit.fought:
                yield Step(f"{unit.name}: already fought", cite("ruling.fight-once"))
            else:
                words = f"{unit.name}: Initiative {rank.value}{_working(rank)}"
                yield Step(words + ", first to strike" * (melee.first == unit.id), _INITIATIVE)
        if not melee.first:
            yield Step("They strike at the same time", cite("combat.simultaneous"))

    def _rolls(self, pools: Sequence[Pool], whose: str = "") -> Iterator[Step]:
        for pool in pools:
            block = block_test(self.battle, pool, self.battle.unit[pool.target])
            rolled = pool.attacks_roll and f"{pool.attacks_text} attacks"
            words = f"{whose}{pool.weapon.name}: {rolled or counted(pool.attacks, 'attack')}"
            words += f", hitting on {_needs(pool.test)}, blocked on {_needs(block)}"
            yield Step(f"{words}, Damage {pool.damage_text}", cite("attack.count"))
        for mishap in {each.test.mishap for each in pools} - {0}:
            faces = listed(map(str, range(1, mishap + 1)), "or")
            rule = "shooting.orc-friendly-fire" if mishap > 1 else "shooting.friendly-fire"
            yield Step(f"Each {faces} hits the friend instead", cite(rule))


def _slain(toll: Toll, chance: float) -> tuple[Outcome, ...]:
    shares = enumerate(toll.slain)
    return tuple(Outcome(f"slain-{n}", f"{n or 'None'} slain", chance * e) for n, e in shares)


def _own(toll: Toll | None, chance: float, title: str = "Own models lost") -> list[Headline]:
    if toll is None:
        return []
    key = title.split()[0].lower()
    return [Headline(key, title, chance * toll.mean, is_chance=False, wanted=False)]


def _routs_after(battle: Battle, dead: int) -> float:
    then = Battle(battle.state.copy(), battle.content, [])
    target = then.unit[TARGET]
    target.models = target.models[:-dead]
    return forecast.routs(then, target)


def _working(stat: Stat) -> str:
    return f" ({stat.working})" if stat.effects else ""


def _needs(test: Test) -> str:
    highest = min(test.reroll, test.need - 1)
    again = f" re-rolling {listed(f'{n}s' for n in range(1, highest + 1))}" if highest else ""
    return f"{test.need}+{_working(test.modifier)}{again}"


set_up = Trial
