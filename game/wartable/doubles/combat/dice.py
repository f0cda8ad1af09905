"""What a die needs, and rolling and logging dice with their re-rolls."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from wartable.doubles.battle import Battle
from wartable.doubles.forces import Amount
from wartable.doubles.powers import rolls
from wartable.doubles.state import Unit
from wartable.engine.dice import D3, D6
from wartable.engine.events import Dice
from wartable.engine.requests import Flow, Roll
from wartable.engine.words import signed

NEVER = 7
_SUCCESSES = {"hit": "hit", "wound": "wounded", "save": "saved", "feel-no-pain": "ignored"}


class Modifier(NamedTuple):
    title: str
    amount: int
    """Above 0 it helps whoever rolls."""
    rule: str


class Test(NamedTuple):
    """One die."""

    need: int
    """The lowest face that passes: 0 if no die is rolled, and `NEVER` if none passes."""
    critical: int = 6
    reroll: int = 0
    """The highest face that is rolled again if it fails."""
    basis: str = ""
    """What it starts from, such as "BS 3+" or "S4 against T5"."""
    modifiers: tuple[Modifier, ...] = ()

    @property
    def working(self) -> str:
        changes = [f"{signed(each.amount)} {each.title}" for each in self.modifiers]
        return ", ".join(filter(None, [self.basis, *changes]))

    def share(self, faces: int) -> float:
        """The chance of ending on one of so many faces that pass."""
        return faces / 6 * (1 + max(0, min(self.reroll, self.need - 1)) / 6)

    @property
    def chance(self) -> float:
        return self.share(NEVER - self.need) if self.need else 1.0

    @property
    def critical_chance(self) -> float:
        return self.share(NEVER - self.critical) if self.need else 0.0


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
