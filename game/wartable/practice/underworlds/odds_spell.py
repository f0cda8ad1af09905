"""The odds of casting a gambit spell, from the real casting sequence."""

from collections import defaultdict
from typing import NamedTuple

from wartable.bots.underworlds.blows import Pool, falls
from wartable.engine.odds import exact_odds
from wartable.engine.options import Option
from wartable.engine.requests import Ask, Flow
from wartable.practice.odds import Headline, Outcome, Report, Step
from wartable.practice.underworlds.odds_custom import BYSTANDER
from wartable.practice.underworlds.odds_field import lay_out
from wartable.practice.underworlds.odds_inputs import Casting, Side
from wartable.practice.underworlds.odds_rerolls import POLICY, reroll
from wartable.underworlds import preview, rolls, spells
from wartable.underworlds.characteristics import changes, wizard_level
from wartable.underworlds.clauses import Ability
from wartable.underworlds.content import Catalogue
from wartable.underworlds.dice import CRITICAL, MAGIC_DIE, symbol_name
from wartable.underworlds.moments import ANY_TIME
from wartable.underworlds.parts.scope import Scope, Source

_OUTCOMES = {
    "fails-with-backlash": "Fails, with backlash",
    "fails": "Fails",
    "cast-with-backlash": "Cast, with backlash",
    "cast": "Cast",
}


class End(NamedTuple):
    cast: bool
    backlash: bool
    spent: tuple[str, ...]

    @property
    def key(self) -> str:
        return ("cast" if self.cast else "fails") + "-with-backlash" * self.backlash


class SpellTrial:
    def __init__(self, content: Catalogue, inputs: Casting) -> None:
        self.inputs = inputs
        onlooker = Side(BYSTANDER, inputs.caster.warband)
        self.battle = lay_out(content, (inputs.caster, onlooker), inputs.ground)
        self.caster = self.battle.fighters[0]
        self._spell = Ability(name=inputs.name, cast=inputs.needs)

    def play(self) -> Flow[End]:
        staged = self.battle.content.battle(self.battle.state.copy(), [])
        staged.field, staged.rehearsal, staged.acting = self.battle.field, True, 1
        caster = staged.fighters[0]
        scope = Scope(staged, Source(caster.seat, "", self.inputs.name), ANY_TIME)
        yield from spells.cast(self._spell, scope, caster)
        return End(
            any(each.kind == "cast" for each in staged.events),
            caster.out or caster.wounds > self.caster.wounds,
            tuple(each for each in self.inputs.caster.spends if each not in caster.counters),
        )

    def choose(self, ask: Ask) -> Option:
        if ask.kind != "reroll":
            return preview.reroll_failures(ask)
        needs = self.inputs.needs
        good = sum([face in needs and face != CRITICAL for face in MAGIC_DIE.faces])

        def casts(pool: Pool) -> float:
            return sum([chance for (_, got), chance in falls(pool).items() if got >= len(needs)])

        return reroll(ask, self.inputs.caster.spends, good, casts)

    def report(self) -> Report:
        ends = {end: float(chance) for end, chance in exact_odds(self.play, self.choose).items()}
        chances: dict[str, float] = defaultdict(float)
        for end, chance in ends.items():
            chances[end.key] += chance
        backlash = sum([chance for end, chance in ends.items() if end.backlash])
        spent = {
            counter: sum([chance for end, chance in ends.items() if counter in end.spent])
            for counter in self.inputs.caster.spends
        }
        return Report(
            f"{self.caster.name} attempts {self.inputs.name}",
            tuple(Outcome(key, title, chances[key]) for key, title in _OUTCOMES.items()),
            (
                Headline("cast", "Cast", chances["cast"] + chances["cast-with-backlash"]),
                Headline("backlash", "Backlash", backlash, wanted=False),
                *(Headline(k, f"Spends {k}", each, wanted=False) for k, each in spent.items()),
            ),
            self._steps(),
            ("Reactions, and whether the spell has a target.", POLICY),
        )

    def _steps(self) -> tuple[Step, ...]:
        battle, caster = self.battle, self.caster
        needs = " + ".join(map(symbol_name, self.inputs.needs))
        rerolls = [
            Step(f"{source.title}: {change.text}", rolls.REROLL_RULE)
            for change, source in changes(battle, caster, "re-roll", ANY_TIME)
            if change.value.die in (MAGIC_DIE.name, None)
            and change.value.cost in ("", *self.inputs.caster.spends)
        ]
        return (
            Step(f"A level {wizard_level(battle, caster)} wizard, needing {needs}", spells.RULE),
            *rerolls,
            Step("Two criticals or more wound the caster", spells.BACKLASH_RULE),
        )
