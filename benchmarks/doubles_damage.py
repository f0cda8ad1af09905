"""Mean damage in Doubles against wh40kdc's own projection, on 50 weapon and target pairs.

    python -m benchmarks.doubles_damage

The pairs come from a rule, not from their results. There are three weapons with each ability in
`ABILITIES` and five with none, spread evenly through the data in the order of their ids. Targets
are spread likewise, at full size; Anti, Blast and Cleave take the next that they work on.
Half range, cover, standing still and charging go round by the pair's number.

Damage is counted before any is wasted on a slain model, as the projection counts it. Each pair is
also rolled by the real attack sequence. A difference counts as explained only if it vanishes when
we play that pair as the projection does.
"""

import random
import statistics
from collections.abc import Callable, Iterator
from dataclasses import replace
from math import isclose
from typing import NamedTuple

from benchmarks.figure import Figure
from wartable.doubles import keywords
from wartable.doubles.battle import Battle
from wartable.doubles.combat import attacks, forecast, means
from wartable.doubles.combat.ledger import Ledger
from wartable.doubles.combat.terms import Pool
from wartable.doubles.forces import Profile, Weapon
from wartable.doubles.lists.sheets import Datasheet
from wartable.engine.requests import Ask
from wartable.storage.doubles.kdc import codex, projection, rules
from wartable.storage.doubles.kdc.projection import Trial

ABILITIES = (
    *("anti", "blast", "cleave", "devastating-wounds", "heavy", "ignores-cover", "lance"),
    *("lethal-hits", "melta", "precision", "psychic", "rapid-fire", "sustained-hits", "torrent"),
    "twin-linked",
)
PAIRS, FIRERS, RUNS = 50, 3, 500
_STRIDE = 7
"""Through the targets, so that weapons with one ability do not all meet one faction."""
_UNDYING = 10**6


class Result(NamedTuple):
    trial: Trial
    ours: float
    theirs: float
    why: str
    error: float
    """Of the rolled mean from ours, in standard errors."""

    @property
    def agrees(self) -> bool:
        return isclose(self.ours, self.theirs)


def _without(name: str) -> Callable[[Profile], Profile]:
    return lambda p: replace(p, traits=tuple(each for each in p.traits if each.name != name))


DIFFERENCES: dict[str, Callable[[Profile], Profile]] = {
    "it has no Cleave": _without("cleave"),
    "it has no Lance": _without("lance"),
    "it skips a Blast that has no number": _without("blast"),
}


def trials() -> list[Trial]:
    arms = [(id_, *each) for id_ in projection.weapon_ids() for each in enumerate(_profiles(id_))]
    arms = [each for each in arms if all(trait.name != "hunter" for trait in each[2].traits)]
    chosen = []
    for name in ABILITIES:
        chosen += _spread([e for e in arms if any(t.name == name for t in e[2].traits)], 3)
    chosen += _spread([each for each in arms if not each[2].traits], PAIRS - len(chosen))
    targets, found = projection.target_ids(), []
    for number, (id_, index, profile) in enumerate(chosen):
        start = number * _STRIDE % PAIRS * len(targets) // PAIRS
        target = next(e for e in targets[start:] + targets[:start] if _suits(profile, _sheet(e)))
        models = _largest(_sheet(target))
        ranged = bool(profile.range)
        terms = number % 2 == 0, number % 3 == 0, number % 4 < 3
        terms = tuple(each and ranged for each in terms)
        found.append(Trial(id_, index, FIRERS, target, models, *terms, not ranged))
    return found


def compare(trial: Trial, runs: int = RUNS) -> Result:
    profile, theirs = _profiles(trial.weapon)[trial.profile], projection.projected(trial)["damage"]
    battle, pool = _staged(trial, profile)
    ours, why = means.of_pool(battle, pool).damage, ""
    if not isclose(ours, theirs):
        alike = (
            reason
            for reason, change in DIFFERENCES.items()
            if isclose(means.of_pool(*_staged(trial, change(profile))).damage, theirs)
        )
        why = next(alike, "")
    stream = random.Random(str(trial))
    rolled = [_rolled(battle, pool, stream) for _ in range(runs)]
    error = (statistics.mean(rolled) - ours) / (statistics.stdev(rolled) / runs**0.5)
    return Result(trial, ours, theirs, why, error)


def agreement() -> Iterator[Figure]:
    yield from _figures([compare(each) for each in trials()])


def _figures(results: list[Result]) -> Iterator[Figure]:
    same, explained = sum(e.agrees for e in results), sum(bool(e.why) for e in results)
    value = f"{same} of {len(results)} equal, {explained} explained"
    measure = "Doubles: mean damage against wh40kdc's projection"
    yield Figure(measure, value, "all equal or explained", same + explained == len(results))
    worst = max(abs(each.error) for each in results)
    measure = f"Doubles: the same pairs rolled {RUNS:,} times each, against our forecast"
    yield Figure(measure, f"within {worst:.1f} standard errors", "within 4", worst < 4)


def _spread(things: list, count: int) -> list:
    return [things[(2 * each + 1) * len(things) // (2 * count)] for each in range(count)]


def _profiles(id_: str) -> tuple[Profile, ...]:
    return rules.weapon(*id_.split("/")).profiles


def _sheet(id_: str) -> Datasheet | None:
    faction, own = id_.split("/")
    return codex(faction).sheets.get(own)


def _largest(sheet: Datasheet) -> int:
    return max((sum(most for _, most in shape) for shape in sheet.shapes), default=0)


def _suits(profile: Profile, sheet: Datasheet | None) -> bool:
    """Whether it can be attacked, and brings the weapon's abilities into play."""
    if not sheet or not sheet.roles or (not profile.range and "aircraft" in sheet.keywords):
        return False
    prey = [word for each in profile.traits if each.name == "anti" for word in each.keywords]
    crowd = any(each.name in ("blast", "cleave") for each in profile.traits)
    hunted = not prey or any(keywords.matches(sheet.keywords, word) for word in prey)
    return hunted and _largest(sheet) >= (5 if crowd else 1)


def _staged(trial: Trial, profile: Profile) -> tuple[Battle, Pool]:
    from tests.doubles.table import arrange, unit

    sheet, weapon = _sheet(trial.target), Weapon("tried", profile.name, (profile,))
    stats = sheet.roles[0].stats._replace(wounds=_UNDYING)._asdict()
    ours = unit("Ours", (5, 40), trial.firers, weapon)
    name, seat, ((squad, kit),), *rest = unit("foes", (5, 5), trial.models, **stats)
    foes = name, seat, ((replace(squad, keywords=sheet.keywords), kit),), *rest
    battle = Battle(*arrange(ours, foes, phase="shooting"), [])
    (pool,) = forecast.supposing(
        *(battle, battle.unit["Ours"], battle.unit["foes"]),
        profile.range / 2 if trial.half_range else profile.range,
        melee=not profile.range,
        cover=trial.cover,
        did=("charge",) * trial.charged,
        travelled=0.0 if trial.stationary else 6.0,
    )
    return battle, pool


def _rolled(battle: Battle, pool: Pool, stream: random.Random) -> int:
    battle.events.clear()
    ledger = Ledger(battle, pool.attack.target)
    flow, answer = attacks.resolve(pool, ledger), None
    try:
        while True:
            request = flow.send(answer)
            if isinstance(request, Ask):
                answer = request.offer()[0]
            else:
                answer = tuple(stream.choices(request.die.faces, k=request.count))
    except StopIteration:
        return sum(ledger.lost.values())


def main() -> None:
    results = [compare(each) for each in trials()]
    print("| Weapon | Target | Situation | Ours | wh40kdc | Why they differ |\n" + "|---" * 6 + "|")
    for each in results:
        trial, why = each.trial, each.why or "**unexplained**" * (not each.agrees)
        terms = ", ".join(name for name in Trial._fields[-4:] if getattr(trial, name))
        pair = f"{trial.weapon} | {trial.models} {trial.target} | {terms.replace('_', ' ')}"
        print(f"| {pair} | {each.ours:.3f} | {each.theirs:.3f} | {why} |")
    print("", *_figures(results), sep="\n")


if __name__ == "__main__":
    main()
