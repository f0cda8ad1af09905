"""Half-strength and battle-shock."""

from wartable.doubles.battle import Battle
from wartable.doubles.mission import hooks
from wartable.doubles.powers import effects, rolls, windows
from wartable.doubles.powers.boons import Stat
from wartable.doubles.powers.moments import Moment, When
from wartable.doubles.state import Place, Unit
from wartable.engine.dice import D6
from wartable.engine.events import Dice
from wartable.engine.requests import Flow
from wartable.engine.words import signed

_RULE = "core.battle-shock"


def strength(battle: Battle, unit: Unit) -> tuple[int, int]:
    """What it has left and what it began with: in wounds if it began as one model."""
    if unit.strength > 1 or not unit.models:
        return len(unit.models), unit.strength
    wounds = battle.kind(unit, unit.models[0]).stats.wounds
    return wounds - unit.models[0].damage, wounds


def half_or_less(battle: Battle, unit: Unit) -> bool:
    left, full = strength(battle, unit)
    return 2 * left <= full


def must_roll(battle: Battle, unit: Unit) -> bool:
    """In its own Command phase, on the table or off it."""
    return unit.place is not Place.DESTROYED and (unit.shocked or half_or_less(battle, unit))


def leadership(battle: Battle, unit: Unit) -> int:
    """That of its best model."""
    return min(battle.kind(unit, each).stats.leadership for each in unit.models)


def roll(battle: Battle, unit: Unit, why: str = "", modifier: int = 0) -> Flow[bool]:
    """Whether it passes. Only the Command phase lets a pass end the shock."""
    need = leadership(battle, unit)
    modifier += effects.total(battle, unit, Stat.LEADERSHIP)
    purpose = f"{unit.name}: battle-shock, passed on {need - modifier}+"
    faces = yield from battle.roll(unit.seat, _RULE, purpose, 2)
    faces = yield from rolls.rerolled(battle, unit, "leadership", faces, need=need - modifier)
    passed = sum(faces) + modifier >= need
    title = f"{unit.name} {'passes its battle-shock roll' if passed else 'is battle-shocked'}"
    note = f"{sum(faces)}{f' {signed(modifier)}' * bool(modifier)}, needing {need}. {why}".strip()
    dice = Dice(D6.name, tuple(faces), (passed, passed))
    battle.note("shock", _RULE, unit.seat, title, note, dice=dice, unit=unit.id, passed=passed)
    if not passed:
        become_shocked(battle, unit)
        yield from windows.fire(battle, Moment(When.SHOCKED, unit))
    return passed


def become_shocked(battle: Battle, unit: Unit) -> None:
    unit.shocked = True
    hooks.shocked(battle, unit)
