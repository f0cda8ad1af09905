"""The wounds that a unit has lost to one attacker, before any model is removed.

The models of an allocation group are alike, so wounds are chalked up against any of them, and
their owner says which ones it was when the attacker has finished.
"""

from collections.abc import Hashable, Sequence
from typing import TypeAlias

from wartable.doubles.battle import Battle
from wartable.doubles.state import Model, Unit
from wartable.engine.requests import Flow
from wartable.engine.words import counted

Group: TypeAlias = list[Model]
"""Living models, in the order in which they suffer."""


class Ledger:
    def __init__(self, battle: Battle, unit: Unit) -> None:
        self.battle, self.unit = battle, unit
        self.lost: dict[int, int] = {}
        """By model, in the order in which they first suffered."""
        self.wasted = 0
        self._bearing: Hashable = None

    def left(self, model: Model) -> int:
        whole = self.battle.kind(self.unit, model).stats.wounds
        return whole - model.damage - self.lost.get(model.id, 0)

    def standing(self) -> list[Model]:
        if not self.lost:
            return [*self.unit.models]
        return [each for each in self.unit.models if self.left(each) > 0]

    def chalk(self, model: Model, wounds: int) -> int:
        """How many of them it loses: nothing spills."""
        lost = min(wounds, self.left(model))
        self.wasted += wounds - lost
        if lost:
            self.lost[model.id] = self.lost.get(model.id, 0) + lost
        return lost

    def key(self, model: Model) -> Hashable:
        """What the models of one group have in common."""
        kind = self.battle.kind(self.unit, model)
        if kind.character:
            return model.id
        stats = kind.stats
        return stats.wounds, stats.save, stats.invulnerable, stats.melee_invulnerable

    def groups(self) -> list[Group]:
        """In a legal order, with the rank and file and the cheaper characters first."""
        found: dict[Hashable, Group] = {}
        for model in sorted(self.standing(), key=self.left):
            found.setdefault(self.key(model), []).append(model)
        return sorted(found.values(), key=lambda each: (self.rank(each), self._worth(each[0])))

    def rank(self, group: Group) -> tuple[bool, bool]:
        """A group must come before any of a higher rank."""
        first = group[0]
        hurt = first.damage or first.id in self.lost
        return self.battle.kind(self.unit, first).character, not hurt

    def name(self, group: Group) -> str:
        kinds = [self.battle.kind(self.unit, each) for each in group]
        kind, many = max(kinds, key=lambda each: each.count), f" ×{len(group)}" * (len(group) > 1)
        return f"{kind.name}{many} ({self.left(group[0])}W, {kind.stats.save}+)"

    def ordered(self, blows: int, most: int, first: Group | None = None) -> Flow[list[Group]]:
        """The defender's order for so many saves, as far as blows of `most` damage can reach."""
        waiting, order = self.groups(), list[Group]()
        while waiting:
            equals = self._foremost(waiting)
            if first and not order:
                group = first
            elif len(equals) > 1 and blows > 0:
                when = "next" if order else "first"
                prompt = f"{self.unit.name} has saves to make. Which group suffers {when}?"
                choices = {str(each[0].id): self.name(each) for each in equals}
                picked = yield from self._pick("attack.groups", prompt, choices)
                group = next(each for each in equals if str(each[0].id) == picked)
            else:
                group = equals[0]
            order.append(group)
            waiting.remove(group)
            blows -= sum([-(-self.left(each) // most) for each in group])
        return order

    def mortal_victim(self, coming: int, *, doomed: bool = False) -> Flow[Model]:
        """The next to suffer, when up to `coming` wounds are still to be lost."""
        equals = self._foremost(self.groups())
        bearers = [each for each in equals if self.key(each[0]) == self._bearing]
        if bearers or doomed or len(equals) == 1:
            return (bearers or equals)[0][0]
        choices = {str(each[0].id): self.name(each) for each in equals}
        for group in equals:
            if len(group) > 1 and coming > self.left(group[0]):
                choices[f"{group[0].id}:one"] = f"{self.name(group)}, for one model only"
        prompt = (
            f"{self.unit.name} has up to {counted(coming, 'mortal wound')} to take. Who suffers?"
        )
        id_, _, once = (yield from self._pick("attack.mortal-wounds", prompt, choices)).partition(
            ":"
        )
        victim = next(each[0] for each in equals if str(each[0].id) == id_)
        self._bearing = None if once else self.key(victim)
        return victim

    def _foremost(self, groups: Sequence[Group]) -> list[Group]:
        return [each for each in groups if self.rank(each) == self.rank(groups[0])]

    def _pick(self, rule: str, prompt: str, choices: dict[str, str]) -> Flow[str]:
        return self.battle.pick(self.unit.seat, "group", rule, prompt, choices, unit=self.unit.id)

    def _worth(self, model: Model) -> tuple[int, int]:
        kind = self.battle.kind(self.unit, model)
        cost = self.battle.squad(self.unit, model).points if kind.character else -kind.count
        return cost, kind.stats.wounds
