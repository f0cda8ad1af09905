"""The attacks that are offered: for each target, the weapons that do it the most damage."""

from collections.abc import Hashable, Iterable, Sequence

from wartable.doubles.combat import aiming, means, pools
from wartable.doubles.combat.reach import Reach
from wartable.doubles.combat.terms import Arm
from wartable.doubles.options import Aim, Attack
from wartable.doubles.state import Unit
from wartable.engine.options import Option
from wartable.engine.requests import Flow
from wartable.errors import IllegalChoice

_COSTLY = {"hazardous": "Hazardous", "one-shot": "One Shot"}


def offered(reach: Reach) -> list[Attack]:
    """One for each target; and another that spares Hazardous and One Shot weapons."""
    unit, found = reach.unit, []
    for target in reach.targets:
        label = f"{unit.name}: {'fight' if reach.melee else 'shoot'} {target.name}"
        arms = best(reach, target)
        label += ", indirectly" * any(each.stance.indirect for each in arms)
        costs = [word for name, word in _COSTLY.items() if any(name in e.traits for e in arms)]
        spared = best(reach, target, sparing=True) if costs else []
        warning = f" ({', '.join(costs)})" * bool(costs)
        found.append(Attack(unit.id, aims_of(arms), label=label + warning))
        if spared:
            label += f" (no {' or '.join(costs)})"
            found.append(Attack(unit.id, aims_of(spared), label=label))
    return [*dict.fromkeys(found)]


def best(reach: Reach, target: Unit, *, sparing: bool = False) -> list[Arm]:
    """In melee, models that cannot reach the target fight whatever they can."""
    chooser = _Chooser(reach, sparing)
    arms = chooser.among(reach.arms(target))
    for other in reach.targets if reach.melee else ():
        busy = {each.model.id for each in arms}
        arms += chooser.among([each for each in reach.arms(other) if each.model.id not in busy])
    return aiming.as_fired(reach, arms)


def best_split(reach: Reach, *, sparing: bool = False) -> list[Arm]:
    """Each weapon at the target from which it takes the most wounds. Not for snap shots."""
    every = [each for target in reach.targets for each in reach.arms(target)]
    return aiming.as_fired(reach, _Chooser(reach, sparing).among(every))


def aims_of(arms: Iterable[Arm]) -> tuple[Aim, ...]:
    """For arms that are not split."""
    models: dict[tuple[str, int, str, str], list[int]] = {}
    for arm in arms:
        passenger, id_ = aiming.bearer(arm)
        models.setdefault((arm.weapon.id, arm.mode, arm.target.id, passenger), []).append(id_)
    return tuple([Aim(*key[:3], tuple(ids), key[3]) for key, ids in models.items()])


def declared(reach: Reach, plan: Attack | None = None) -> Flow[list[Arm]]:
    """Asks a unit that is already chosen for its targets, unless there is only one way."""
    battle, unit, options = reach.battle, reach.unit, offered(reach)
    if not options:
        return []
    if len(options) == 1 and not _has_alternatives(reach):
        return aiming.read(reach, options[0].aims)
    if plan and plan not in options and is_legal(reach, plan):
        options.insert(0, Attack(unit.id, plan.aims, label=f"{unit.name}: as declared"))
    rule = "fight.attacks" if reach.melee else "shooting.snap" if reach.snap else "shooting.targets"
    prompt = f"{unit.name}: choose its targets."

    def check(answer: Option) -> None:
        if not isinstance(answer, Attack) or answer.unit != unit.id:
            raise IllegalChoice(battle.cite(rule), prompt)
        aiming.read(reach, answer.aims)

    targets = tuple([each.id for each in reach.targets])
    about = {"unit": unit.id, "melee": reach.melee, "snap": reach.snap, "targets": targets}
    about["models"] = tuple([each.id for each in unit.models])
    answer: Attack = yield battle.ask(
        unit.seat, "aim", rule, prompt, lambda: options, check=check, free=True, about=about
    )
    return aiming.read(reach, answer.aims)


def is_legal(reach: Reach, attack: Attack) -> bool:
    try:
        aiming.read(reach, attack.aims)
    except IllegalChoice:
        return False
    return True


def _has_alternatives(reach: Reach) -> bool:
    every = [each for target in reach.targets for each in reach.arms(target)]
    costly = not reach.melee and any(not _COSTLY.keys().isdisjoint(each.traits) for each in every)
    return costly or len(every) > len(best(reach, reach.targets[0]))


class _Chooser:
    """Damage is worked out only where there is something to choose between."""

    def __init__(self, reach: Reach, sparing: bool) -> None:
        self._reach, self._sparing = reach, sparing
        self._worths: dict[Hashable, float] = {}

    def among(self, arms: Sequence[Arm]) -> list[Arm]:
        by_bearer: dict[tuple[str, int], list[Arm]] = {}
        for arm in arms:
            if self._reach.melee and arm.copies > 1 and "extra-attacks" not in arm.traits:
                arm = arm._replace(copies=1)
            by_bearer.setdefault(aiming.bearer(arm), []).append(arm)
        own, lent = list[Arm](), list[Arm]()
        for (passenger, _), ways in by_bearer.items():
            if self._sparing:
                cheap = [each for each in ways if _COSTLY.keys().isdisjoint(each.traits)]
                must = self._reach.melee and all("extra-attacks" in e.traits for e in cheap)
                ways = ways if must else cheap
            if ways and passenger:
                lent.append(self._best(ways))
            elif ways:
                own += self._for_model(ways)
        if len(lent) > self._reach.deck:
            lent = sorted(lent, key=self._worth, reverse=True)[: self._reach.deck]
        return own + lent

    def _for_model(self, ways: list[Arm]) -> list[Arm]:
        if len(ways) == 1:
            return ways
        by_weapon: dict[str, list[Arm]] = {}
        for arm in ways:
            by_weapon.setdefault(arm.weapon.id, []).append(arm)
        arms = [self._best(each) for each in by_weapon.values()]
        name = "extra-attacks" if self._reach.melee else "close-quarters"
        marked, plain = ([e for e in arms if (name in e.traits) == has] for has in (True, False))
        if self._reach.melee:
            return [self._best(plain), *marked] if plain else marked
        if not marked or not plain or self._reach.is_large(arms[0].model):
            return arms
        return max(plain, marked, key=lambda each: sum(map(self._worth, each)))

    def _best(self, ways: list[Arm]) -> Arm:
        if len(ways) == 1:
            return ways[0]
        return max(ways, key=lambda each: (self._worth(each), "hazardous" not in each.traits))

    def _worth(self, arm: Arm) -> float:
        battle, unit = self._reach.battle, self._reach.unit
        key = pools.likeness(battle, unit, arm.model), arm.weapon.id, arm.mode, arm.target.id
        if (worth := self._worths.get((key, arm.stance, arm.copies))) is None:
            worth = sum([means.of_pool(battle, e).worth for e in pools.gather(battle, unit, [arm])])
            self._worths[key, arm.stance, arm.copies] = worth = round(worth, 9)
        return worth
