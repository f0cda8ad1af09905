"""Allocating damage, and removing the dead."""

from collections.abc import Callable, Sequence
from functools import cache
from math import ceil
from typing import NamedTuple

from wartable.engine.options import Option
from wartable.engine.requests import Flow
from wartable.engine.words import counted
from wartable.fantasy.attacks import Blow
from wartable.fantasy.battle import Battle
from wartable.fantasy.layout import COHERENCY, bases_of
from wartable.fantasy.options import Casualties
from wartable.fantasy.state import Model, Place, Unit
from wartable.fantasy.words import refusal
from wartable.geometry.massed.bases import TOUCH, groups, least_gaps

_RULE = "damage.allocate"


class Harm(NamedTuple):
    """What comes of one way of sharing out some blows."""

    order: tuple[int, ...]
    survivors: tuple[Model, ...]
    slain: tuple[Model, ...]
    hurt: Model | None
    """The one that took damage and lives."""
    wasted: int


class Allocation:
    """The ways in which a unit may take blows, each given as its Damage. It changes nothing."""

    def __init__(self, battle: Battle, unit: Unit, blows: Sequence[int]) -> None:
        self._battle, self._unit, self._blows = battle, unit, blows

    def following(self, order: Sequence[int]) -> Harm:
        """Raises IllegalChoice if these models may not suffer, or not in this order."""
        waiting = [*order]

        def next_victim(left: list[Model], dies: Callable[[Model], bool]) -> Model:
            id_ = waiting.pop(0) if waiting else None
            victim = next((each for each in left if each.id == id_), None)
            if victim is None:
                raise refusal(_RULE, "Name a living model for all of the damage to fall on.")
            if not victim.damage and any(each.damage for each in left):
                raise refusal(_RULE, "A model that is already damaged must suffer first.")
            if not victim.damage and dies(victim) and self._splits(left, victim):
                raise refusal("ruling.casualties", "Losing that model would split the unit.")
            return victim

        harm = self._shared_out(next_victim)
        if waiting:
            raise refusal(_RULE, f"The damage reaches only {counted(len(harm.order), 'model')}.")
        return harm

    def preferring(self, ids: Sequence[int]) -> Harm:
        """The legal way that takes these models first, and then as `proposed` does."""
        ranking = [*ids, *self._ranked(nearest_first=False)]

        def next_victim(left: list[Model], dies: Callable[[Model], bool]) -> Model:
            ranked = sorted(left, key=lambda each: (not each.damage, ranking.index(each.id)))
            return next(e for e in ranked if e.damage or not (dies(e) and self._splits(left, e)))

        return self._shared_out(next_victim)

    def proposed(self) -> list[Option]:
        """The rank and file go first: from the back, or from the front."""
        ways = {"From the back": (), "From the front": self._ranked(nearest_first=True)}
        found = (Casualties(self.preferring(ids).order, label=name) for name, ids in ways.items())
        return [*dict.fromkeys(found)]

    @property
    def is_open(self) -> bool:
        """Whether the owner has a real choice."""
        choices = []

        def next_victim(left: list[Model], _: object) -> Model:
            allowed = [each for each in left if each.damage] or left
            choices.append(len(allowed))
            return allowed[0]

        self._shared_out(next_victim)
        return max(choices, default=0) > 1 and self._leaves_any()

    def _leaves_any(self) -> bool:
        """Whether some order leaves a survivor, as one that wastes a heavy blow may."""
        blows = self._blows

        @cache
        def leaves(taken: int, wounded: tuple[int, ...], whole: tuple[int, ...]) -> bool:
            first = wounded or whole
            if not first or sum(blows[taken:]) < sum(wounded) + sum(whole):
                return bool(first)
            for health in set(first):
                place, damage, last = first.index(health), 0, taken
                rest = first[:place] + first[place + 1 :]
                while damage < health:
                    damage, last = damage + blows[last], last + 1
                if leaves(last, rest, whole) if wounded else leaves(last, (), rest):
                    return True
            return False

        left = sorted((self._health(e) - e.damage, bool(e.damage)) for e in self._unit.models)
        return leaves(0, *(tuple([n for n, hurt in left if hurt == e]) for e in (True, False)))

    def _shared_out(self, pick: Callable[[list[Model], Callable[[Model], bool]], Model]) -> Harm:
        left, blows = [*self._unit.models], [*self._blows]
        order, slain, hurt, wasted = [], [], None, 0
        while blows and left:
            victim = pick(left, lambda each: each.damage + sum(blows) >= self._health(each))
            order.append(victim.id)
            damage, place = victim.damage, left.index(victim)
            while blows and damage < self._health(victim):
                damage += blows.pop(0)
            if damage >= self._health(victim):
                wasted += damage - self._health(victim)
                slain.append(left.pop(place))
            else:
                hurt = left[place] = victim._replace(damage=damage)
        return Harm(tuple(order), tuple(left), tuple(slain), hurt, wasted)

    def _health(self, model: Model) -> int:
        return self._battle.kind(self._unit, model).health

    def _splits(self, left: list[Model], victim: Model) -> bool:
        bases = bases_of(self._battle.radius(self._unit), tuple(left))
        rest = bases[[each is not victim for each in left]]
        return len(left) > 2 and len(groups(rest, COHERENCY)) > len(groups(bases, COHERENCY))

    def _ranked(self, *, nearest_first: bool) -> list[int]:
        layout, unit = self._battle.layout, self._unit
        enemies = layout.bases_of_all(layout.enemies(unit.id))
        away = least_gaps(layout.bases[unit.id], enemies).clip(TOUCH, 1000).tolist()
        sign = 1 if nearest_first else -1
        keys = [(-e.kind, sign * gap, -e.id) for e, gap in zip(unit.models, away, strict=True)]
        return [-id_ for *_, id_ in sorted(keys)]


def suffer(battle: Battle, blows: Sequence[Blow]) -> Flow[None]:
    """Each owner shares out what its units have taken."""
    for id_ in dict.fromkeys(each.victim for each in blows):
        taken = [each for each in blows if each.victim == id_]
        unit, damage = battle.unit[id_], tuple([each.damage for each in taken])
        _apply(battle, unit, (yield from _allocate(battle, unit, damage)), taken[-1].how)


def destroy(battle: Battle, unit: Unit, how: str, rule: str, title: str) -> None:
    """The spells on it end with it."""
    state = battle.state
    unit.place, unit.models, unit.shaken, unit.routed = Place.DESTROYED, (), False, False
    state.spells = tuple([each for each in state.spells if each.target != unit.id])
    battle.credit(1 - unit.seat, "destroy", unit, how)
    battle.note("destroyed", rule, unit.seat, title, unit=unit.id, how=how)


def _allocate(battle: Battle, unit: Unit, blows: tuple[int, ...]) -> Flow[Harm]:
    allocation = Allocation(battle, unit, blows)
    if not allocation.is_open:
        return allocation.preferring(())
    prompt = f"Choose the casualties from {counted(len(blows), 'unblocked hit')} on {unit.name}."

    def check(answer: Option) -> None:
        if not isinstance(answer, Casualties):
            raise refusal(_RULE, prompt)
        allocation.following(answer.models)

    offer, about = allocation.proposed, {"unit": unit.id, "blows": blows}
    answer: Casualties = yield battle.ask(
        unit.seat, "casualties", _RULE, prompt, offer, check=check, free=True, about=about
    )
    return allocation.following(answer.models)


def _apply(battle: Battle, unit: Unit, harm: Harm, how: str) -> None:
    notes, hurt = [], harm.hurt
    unit.models = harm.survivors
    unit.shaken |= bool(harm.slain)
    if hurt:
        health = battle.kind(unit, hurt).health
        notes.append(f"{battle.kind(unit, hurt).name}: {health - hurt.damage} Health left.")
        unit.shaken |= len(unit.models) == 1 and health - hurt.damage <= ceil(health / 2)
    if harm.wasted:
        notes.append(f"{harm.wasted} damage was wasted, since it does not spill.")
    if harm.slain:
        battle.credit(1 - unit.seat, "slay", unit, how, len(harm.slain))
    fate = f"lost {counted(len(harm.slain), 'model')}" if harm.slain else "took damage"
    fate = "fell" if harm.slain and unit.size == 1 else fate
    battle.note(
        *("casualties", "damage.no-spill" if harm.wasted else _RULE, unit.seat),
        *(f"{unit.name} {fate}", " ".join(notes)),
        unit=unit.id,
        slain=tuple([(each.id, *each.at) for each in harm.slain]),
        hurt=(hurt.id, hurt.damage) if hurt else (),
    )
    if not unit.models:
        destroy(battle, unit, how, _RULE, f"Destroyed: {unit.name}")
