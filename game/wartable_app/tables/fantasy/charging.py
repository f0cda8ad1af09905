"""Declaring a charge."""

from collections.abc import Collection
from math import inf

from wartable.engine.dice import two_dice
from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.errors import IllegalChoice
from wartable.fantasy import charges, forecast
from wartable.fantasy.battle import Battle
from wartable.fantasy.options import Charge
from wartable.fantasy.state import Unit
from wartable_app.tables.fantasy.mode import Targeting
from wartable_app.tables.fantasy.panels import odds
from wartable_app.tables.kit import Host
from wartable_app.tables.massed.mode import named
from wartable_app.tables.parts import percent
from wartable_app.widgets import Widget, Words


class Charging(Targeting):
    title, verb = "charges", "Charge"

    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        answers: dict[str, dict[str, Option]] = {}
        for each in decision.options:
            if isinstance(each, Charge):
                answers.setdefault(each.unit, {})[each.target] = each
        self._needs: dict[tuple[str, str], float] = {}

        def nearest(unit: str) -> float:
            return min(battle.layout.gap(unit, target) for target in answers[unit])

        super().__init__(
            host, battle, decision, {e: answers[e] for e in sorted(answers, key=nearest)}
        )

    def _need(self, target: Unit) -> float:
        if (key := (self.unit.id, target.id)) not in self._needs:
            self._needs[key] = charges.roll_needed(self.battle, self.unit, target)
        return self._needs[key]

    def worth(self, target: Unit) -> float:
        return -self._need(target)

    def note(self, target: Unit) -> str:
        need = self._need(target)
        return "no way" if need == inf else f"{need:g}+ · {percent(two_dice(need))}"

    def card(self, target: Unit) -> Widget:
        onset = forecast.of_charge(self.battle, self.unit, target)
        return odds.charge(self.battle, self.unit, target, onset)

    def why_not(self, target: Unit) -> IllegalChoice | None:
        return charges.why_not(self.battle, self.unit, target)

    def why_idle(self, unit: Unit) -> IllegalChoice | None:
        far = IllegalChoice(self.decision.rule, f"No enemy is within 12″ of {unit.name}.")
        return charges.why_not(self.battle, unit) or far

    def instruction(self) -> Words:
        others = ", or pick another unit" * (len(self.answers) > 1)
        return ["Click an enemy for ", named(self.unit), f" to charge{others}."]

    def ranges(self) -> Collection[float]:
        return (charges.DECLARING_RANGE,)
