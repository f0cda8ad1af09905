"""What a die needs, and rolling and logging dice with their re-rolls."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from wartable.doubles.battle import Battle
from wartable.doubles.combat.terms import NEVER, Test
from wartable.doubles.forces import Amount
from wartable.doubles.powers import rolls
from wartable.doubles.state import Unit
from wartable.engine.dice import D3, D6
from wartable.engine.events import Dice
from wartable.engine.requests import Flow, Roll

_SUCCESSES = {"hit": "hit", "wound": "wounded", "save": "saved", "feel-no-pain": "ignored"}


def tested(
    battle: Battle,
    unit: Unit,
    kind: str,
    rule: str,
    title: str,
    test: Test,
    count: int,
    /,
    *,
    final: bool = False,
    terms: dict[str, Any] | None = None,
    **about: Any,
) -> Flow[tuple[int, ...]]:
    """The faces that stand. `terms` are for `rolls.rerolled`; a `final` roll has no re-roll."""
    if not count:
        return ()
    good = range(test.need, NEVER)
    needing = f"on {test.need}+" if good else "with no chance"
    purpose = f"{title}, {needing}"
    faces: tuple[int, ...] = yield Roll(
        unit.seat, D6, count, None, purpose, battle.cite(rule), good
    )
    passed, expected = tuple([face in good for face in faces]), round(count * len(good) / 6, 1)
    working = f" ({test.working})" if test.working else ""
    outcome = f"{sum(passed)} of {count} {_SUCCESSES.get(kind, 'passed')} {needing}"
    battle.note(
        *(f"{kind}-roll", rule, unit.seat, title, f"{outcome}{working}; {expected:g} expected."),
        dice=Dice(D6.name, faces, passed),
        **{"unit": unit.id, "need": test.need, "expected": expected, "again": False, **about},
    )
    if final:
        return faces
    return (yield from rolls.rerolled(battle, unit, kind, faces, need=test.need, **terms or {}))


def summed(
    battle: Battle,
    unit: Unit,
    kind: str,
    rule: str,
    title: str,
    amounts: Sequence[Amount],
    **terms: Any,
) -> Flow[int]:
    """Their total. Only rolls for attacks and damage can be re-rolled, on those `terms`."""
    total = 0
    for amount in gathered(amounts):
        total += amount.plus
        if not amount.dice:
            continue
        die = D3 if amount.sides == 3 else D6
        faces = yield from battle.roll(unit.seat, rule, f"{title}: {amount}", amount.dice, die)
        note = f"{sum(faces) + amount.plus} on {amount}; {amount.mean:g} expected."
        shown = Dice(die.name, faces, ())
        battle.note(f"{kind}-roll", rule, unit.seat, title, note, dice=shown, unit=unit.id)
        if kind in ("attacks", "damage"):
            faces = yield from rolls.rerolled(
                battle, unit, kind, faces, sides=amount.sides, **terms
            )
        total += sum(faces)
    return total


def gathered(amounts: Iterable[Amount]) -> tuple[Amount, ...]:
    """The same total, with one amount for each sort of die."""
    plus, counts = 0, Counter[int]()
    for each in amounts:
        plus += each.plus
        if each.dice:
            counts[each.sides] += each.dice
    first, *rest = [Amount(0, count, sides) for sides, count in sorted(counts.items())] or [
        Amount()
    ]
    return first._replace(plus=plus), *rest
