"""The attacking sequence: rolling to hit and to block, for shots, blows and spells alike."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from wartable.engine.dice import D6
from wartable.engine.events import Dice
from wartable.engine.requests import Flow, Roll
from wartable.engine.words import counted, listed
from wartable.fantasy import templates
from wartable.fantasy.battle import Battle
from wartable.fantasy.pools import Pool, Test, block_test
from wartable.fantasy.state import Unit
from wartable.fantasy.throws import Throw
from wartable.fantasy.words import cite


class Blow(NamedTuple):
    """One attack that was not blocked."""

    victim: str
    damage: int
    how: str
    """As in a `Deed`."""


def strike(battle: Battle, pools: Iterable[Pool]) -> Flow[list[Blow]]:
    """No damage is done yet, since all that was declared together is simultaneous."""
    blows: list[Blow] = []
    for pool in pools:
        for victim, hits in (yield from _hits(battle, pool)):
            blows += yield from _block(battle, pool, victim, hits)
    return blows


def _hits(battle: Battle, pool: Pool) -> Flow[list[tuple[Unit, int]]]:
    attacks = pool.attacks
    if pool.attacks_roll:
        attacks = sum((yield from _throw(battle, pool, "Attacks", pool.attacks_roll, pool.throws)))
    if attacks and not pool.weapon.blast:
        hits, mishaps = yield from _roll_to_hit(battle, pool, attacks)
        struck = ((pool.target, hits), (pool.friend, mishaps))
        return [(battle.unit[victim], count) for victim, count in struck if count]
    caught: list[tuple[Unit, int]] = []
    for _ in range(attacks):
        at = yield from templates.aim(battle, pool)
        hit, mishap = yield from _roll_to_hit(battle, pool, 1)
        caught += yield from templates.land(battle, pool, at, hit=bool(hit), mishap=bool(mishap))
    return caught


def _roll_to_hit(battle: Battle, pool: Pool, count: int) -> Flow[tuple[int, int]]:
    """How many hit the target, and how many a friend."""
    attacker, target = battle.unit[pool.attacker], battle.unit[pool.target]
    title = f"{attacker.name} attacked {target.name} with {pool.weapon.name}"
    about = {"unit": attacker.id, "target": target.id, "weapon": pool.weapon.id, "how": pool.how}
    about_all = {**about, "models": pool.models}
    faces = yield from _test(battle, attacker.seat, "hit", title, pool.test, count, about_all)
    mishaps = sum([face <= pool.test.mishap for face in faces])
    if mishaps:
        friend, orc = battle.unit[pool.friend], pool.test.mishap > 1
        rule = "shooting.orc-friendly-fire" if orc else "shooting.friendly-fire"
        title = f"{counted(mishaps, 'attack')} hit {friend.name} instead"
        note = f"Each {'1 or 2' if orc else '1'} hits the friend in the fight."
        battle.note("mishap", rule, attacker.seat, title, note, unit=friend.id, count=mishaps)
    return sum([face >= pool.test.need for face in faces]), mishaps


def _block(battle: Battle, pool: Pool, victim: Unit, hits: int) -> Flow[list[Blow]]:
    test, title = block_test(battle, pool, victim), f"{victim.name} rolled to block"
    about = {"unit": victim.id, "damage": pool.damage}
    faces = yield from _test(battle, victim.seat, "block", title, test, hits, about)
    how = "mishap" if victim.seat == battle.unit[pool.attacker].seat else pool.how
    damage = [pool.damage for face in faces if face < test.need]
    if damage and pool.damage_roll:
        damage = yield from _throw(battle, pool, "Damage", pool.damage_roll, len(damage))
    return [Blow(victim.id, each, how) for each in damage]


def _throw(battle: Battle, pool: Pool, stat: str, throw: Throw, times: int) -> Flow[list[int]]:
    """`stat` is Attacks, which may come to none, or Damage, which is at least 1."""
    unit, rule = battle.unit[pool.attacker], "dice.notation"
    title = f"{unit.name}: {throw} {stat} for {pool.weapon.name}"
    faces = yield from battle.roll(unit.seat, rule, title, throw.dice * times)
    results = throw.results(faces, least=int(stat == "Damage"))
    note = f"{stat} {listed(map(str, results))}{f': {sum(results)} in all' * (times > 1)}."
    battle.note("roll", rule, unit.seat, title, note, dice=Dice(D6.name, faces), unit=unit.id)
    return results


def _test(
    battle: Battle, seat: int, kind: str, title: str, test: Test, count: int, about: dict[str, Any]
) -> Flow[list[int]]:
    """The faces that stand, after any re-roll. `kind` is hit or block."""
    faces: list[int] = []
    for again in (False, True):
        rule = "dice.re-roll" if again else f"attack.{kind}"
        purpose = f"{'Re-roll: ' * again}{title}, on {test.need}+"
        rolled = yield Roll(seat, D6, count, None, purpose, cite(rule), range(test.need, 7))
        good = tuple([face >= test.need for face in rolled])
        expected = round(count * (7 - test.need) / 6, 1)
        working = f" ({test.target}+, {test.modifier.working})" if test.modifier.effects else ""
        outcome = f"{counted(sum(good), kind)} of {count} on {test.need}+"
        battle.note(
            *(f"{kind}-roll", rule, seat, f"{'Re-roll: ' * again}{title}"),
            f"{outcome}{working}; {expected:g} expected.",
            dice=Dice(D6.name, rolled, good),
            need=test.need,
            expected=expected,
            again=again,
            **about,
        )
        highest = 0 if again else min(test.reroll, test.need - 1)
        faces += [face for face in rolled if face > highest]
        if not (count := sum([face <= highest for face in rolled])):
            break
    return faces
