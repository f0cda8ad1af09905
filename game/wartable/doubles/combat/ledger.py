"""The wounds that a unit has lost to one attacker, before any model is removed.

The models of an allocation group are alike, so wounds are chalked up against any of them, and
their owner says which ones it was when the attacker has finished.
"""

from collections.abc import Container, Hashable, Sequence
from typing import TypeAlias

from wartable.doubles.battle import Battle
from wartable.doubles.state import Model, Unit
from wartable.engine.requests import Flow
from wartable.engine.words import counted

Group: TypeAlias = list[Model]
"""Living models, in the order in which they suffer."""


class Ledger:
    def __init__(self, battle: Battle, unit: Unit, dying: Container[tuple[str, int]] = ()) -> None:
        self.battle, self.unit, self._dying = battle, unit, dying
        self.lost: dict[int, int] = {}
        """By model, in the order in which they first suffered."""
        self.wasted = 0
        self.more_to_come = False
        """Whether other batches follow the present one."""
        self._preferred: list[Hashable] = []

    @property
    def models(self) -> list[Model]:
        """Those that can suffer."""
        return [each for each in self.unit.models if (self.unit.id, each.id) not in self._dying]

    def left(self, model: Model) -> int:
        whole = self.battle.kind(self.unit, model).stats.wounds
        return whole - model.damage - self.lost.get(model.id, 0)

    def standing(self) -> list[Model]:
        if not self.lost:
            return self.models
        return [each for each in self.models if self.left(each) > 0]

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
            group = first if first and not order else waiting[0]
            if blows > 0 and group is not first:
                when, once = "next" if order else "first", "this roll only" * self.more_to_come
                prompt = f"{self.unit.name} has saves to make. Which group suffers {when}?"
                group = yield from self._next(waiting, "attack.groups", prompt, once)
            order.append(group)
            waiting.remove(group)
            blows -= sum([-(-self.left(each) // most) for each in group])
        return order

    def mortal_victim(self, coming: int, *, doomed: bool = False) -> Flow[Model]:
        """The next to suffer, when up to `coming` wounds are still to be lost."""
        groups = self.groups()
        if doomed:
            return groups[0][0]
        more = self.more_to_come or coming > min([self.left(each[0]) for each in groups])
        wounds = counted(coming, "mortal wound")
        prompt = f"{self.unit.name} has up to {wounds} to take. Who suffers?"
        once = "one model only" * more
        return (yield from self._next(groups, "attack.mortal-wounds", prompt, once))[0]

    def _next(self, groups: Sequence[Group], rule: str, prompt: str, once: str) -> Flow[Group]:
        """An answer holds for the rest of these attacks, unless it is the one marked `once`."""
        equals = {self.key(e[0]): e for e in groups if self.rank(e) == self.rank(groups[0])}
        known = [equals[each] for each in self._preferred if each in equals]
        if known or len(equals) == 1:
            return (known or groups)[0]
        by_id = {str(each[0].id): each for each in equals.values()}
        choices = {id_: self.name(each) for id_, each in by_id.items()}
        choices |= {f"{id_}:once": f"{name}, for {once}" for id_, name in choices.items() if once}
        seat, unit = self.unit.seat, self.unit.id
        picked = yield from self.battle.pick(seat, "group", rule, prompt, choices, unit=unit)
        group = by_id[picked.removesuffix(":once")]
        self._preferred += [self.key(group[0])] * (picked in by_id)
        return group

    def _worth(self, model: Model) -> tuple[int, int]:
        kind = self.battle.kind(self.unit, model)
        cost = self.battle.squad(self.unit, model).points if kind.character else -kind.count
        return cost, kind.stats.wounds
