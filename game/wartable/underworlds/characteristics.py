"""Characteristics and keywords as modified: always computed, never stored."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from wartable.geometry.hexes import Hex
from wartable.underworlds.battle import Battle
from wartable.underworlds.moments import ANY_TIME, Attack, Moment
from wartable.underworlds.parts.grammar import Change
from wartable.underworlds.parts.scope import Scope, Source
from wartable.underworlds.state import GUARD, Fighter

if TYPE_CHECKING:
    from wartable.underworlds.clauses import Modifier
    from wartable.underworlds.content import Weapon

Applied: TypeAlias = tuple[Change, Source]

HIGHEST_VALUE = 99
"""Of any characteristic or amount, however players' own cards pile up."""

_DEEPEST_QUESTION = 2
_MOVING = Moment(moving=True)


def changes(battle: Battle, fighter: Fighter, stat: str, moment: Moment) -> Sequence[Applied]:
    """The modifiers to a fighter's `stat` that apply at this moment, oldest first."""
    candidates = battle.abilities.modifiers.get(stat, ())
    weapon, attack = moment.weapon, moment.attack
    if not (candidates or (weapon and stat in weapon.by_stat) or (attack and attack.boosts)):
        return ()
    wields = weapon is not None and moment.roles.get("attacker") is fighter
    if wields and weapon and stat in weapon.by_stat:
        own = Source(fighter.seat, fighter.card, weapon.name, fighter)
        candidates = [*((modifier, own) for modifier in weapon.by_stat[stat]), *candidates]
    found = []
    for modifier, source in candidates:
        mine = modifier.who or (source.bearer or source.chosen) is fighter
        if mine and _applies(battle, modifier, source, fighter, moment):
            found.append((_resolved(battle, modifier.change, source, moment), source))
    if wields and attack:
        for change, title in attack.boosts:
            if change.stat == stat:
                source = Source(fighter.seat, fighter.card, title, fighter)
                found.append((_resolved(battle, change, source, moment), source))
    if found and stat == "damage" and has(battle, fighter, "fixed damage", moment):
        return ()
    return found


def _applies(
    battle: Battle, modifier: "Modifier", source: Source, fighter: Fighter, moment: Moment
) -> bool:
    who = modifier.selector
    if who is None and not modifier.when:
        return True
    if not _begin_judging(battle, modifier.change):
        return False
    scope = Scope(battle, source, moment)
    scope.roles["it"] = fighter
    applies = (who is None or who.matches(scope, fighter)) and scope.meets(modifier.conditions)
    battle.stats_in_question.pop()
    return applies


def _resolved(battle: Battle, change: Change, source: Source, moment: Moment) -> Change:
    """With a number in place of an amount that depends on the table."""
    if not callable(change.value):
        return change
    value = 0
    if _begin_judging(battle, change):
        value = change.value(Scope(battle, source, moment))
        battle.stats_in_question.pop()
    return change._replace(value=value, text=f"{value:+} {change.stat}")


def _begin_judging(battle: Battle, change: Change) -> bool:
    """A modifier's conditions may read others, but not round in a circle, and only so far."""
    stats = battle.stats_in_question
    if change.stat in stats or len(stats) == _DEEPEST_QUESTION:
        return False
    stats.append(change.stat)
    return True


def modified(base: int, applied: Sequence[Applied]) -> int:
    """Set (the newest wins), then multiply and divide, then add and subtract."""
    if not applied:
        return base
    value: int = newest(base, applied)
    for change, _ in applied:
        if change.operation == "multiply":
            value *= change.value
    for change, _ in applied:
        if change.operation == "divide":
            value = -(-value // change.value)
    sums = [change for change, _ in applied if change.operation == "add"]
    # Bonuses first and the highest minimum next, so that the order of play never matters.
    for change in sorted(sums, key=lambda each: (each.value < 0, -each.floor)):
        value = max(value + change.value, min(change.floor, value))
    return min(value, HIGHEST_VALUE)


def newest(base: Any, applied: Sequence[Applied]) -> Any:
    """The value after any modifiers that set it."""
    for change, _ in applied:
        if change.operation == "set":
            base = change.value
    return base


def has(battle: Battle, fighter: Fighter, flag: str, moment: Moment = ANY_TIME) -> bool:
    if moment.weapon is None and flag not in battle.abilities.modifiers:
        return False
    return bool(changes(battle, fighter, flag, moment))


def _stat(battle: Battle, fighter: Fighter, stat: str, base: int, moment: Moment = ANY_TIME) -> int:
    if stat not in battle.abilities.modifiers:
        return base
    return modified(base, changes(battle, fighter, stat, moment))


def move(battle: Battle, fighter: Fighter, *, moving: bool = False) -> int:
    """`moving` is for a Move action that starts where the fighter stands."""
    base = battle.abilities.profiles[fighter.id].move
    return _stat(battle, fighter, "move", base, _MOVING if moving else ANY_TIME)


def wounds(battle: Battle, fighter: Fighter) -> int:
    return _stat(battle, fighter, "wounds", battle.abilities.profiles[fighter.id].wounds)


def wizard_level(battle: Battle, fighter: Fighter) -> int:
    return _stat(battle, fighter, "wizard level", battle.abilities.profiles[fighter.id].wizard)


def defence(battle: Battle, fighter: Fighter, moment: Moment = ANY_TIME) -> tuple[int, str]:
    """The number of dice, and the symbol."""
    profile = battle.abilities.profiles[fighter.id]
    dice = modified(profile.defence, changes(battle, fighter, "defence", moment))
    return dice, newest(profile.defence_symbol, changes(battle, fighter, "defence symbol", moment))


def on_guard(battle: Battle, fighter: Fighter) -> bool:
    return GUARD in fighter.tokens or has(battle, fighter, "on guard")


def has_keyword(battle: Battle, fighter: Fighter, keyword: str) -> bool:
    printed = battle.abilities.profiles[fighter.id].keywords
    return keyword in printed or has(battle, fighter, f"keyword {keyword}")


def keywords(battle: Battle, fighter: Fighter) -> list[str]:
    """Printed or granted."""
    prefix, stats = "keyword ", battle.abilities.modifiers
    granted = [stat.removeprefix(prefix) for stat in stats if stat.startswith(prefix)]
    words = dict.fromkeys([*battle.abilities.profiles[fighter.id].keywords, *granted])
    return [word for word in words if has_keyword(battle, fighter, word)]


def holds_objective(battle: Battle, fighter: Fighter) -> bool:
    there = battle.objective_at(fighter.at) is not None
    return there and not has(battle, fighter, "cannot hold objectives")


def can_see(battle: Battle, fighter: Fighter, other: Fighter, from_: Hex | None = None) -> bool:
    start = from_ or fighter.at
    if start is None or other.at is None:
        return False
    return battle.field.sees(start, other.at) or has(battle, fighter, "sees all fighters")


def wielding(fighter: Fighter, weapon: "Weapon") -> Moment:
    """The circumstances of an attack that has no target yet."""
    return Moment(None, {"attacker": fighter}, None, weapon, fighter.seat)


def weapon_range(battle: Battle, fighter: Fighter, weapon: "Weapon") -> int:
    if "range" not in battle.abilities.modifiers and "range" not in weapon.by_stat:
        return weapon.range
    return modified(weapon.range, changes(battle, fighter, "range", wielding(fighter, weapon)))


def is_scything(battle: Battle, fighter: Fighter, weapon: "Weapon") -> bool:
    if "scything" not in battle.abilities.modifiers and "scything" not in weapon.by_stat:
        return False
    return has(battle, fighter, "scything", wielding(fighter, weapon))


def attack_dice(battle: Battle, fighter: Fighter, moment: Moment) -> tuple[int, str]:
    """The number of dice, and the symbol, of the moment's weapon."""
    weapon = moment.weapon
    assert weapon is not None
    base = wizard_level(battle, fighter) if weapon.dice is None else weapon.dice
    symbols = () if weapon.spell else changes(battle, fighter, "attack symbol", moment)
    return modified(base, changes(battle, fighter, "dice", moment)), newest(weapon.symbol, symbols)


def attack_damage(battle: Battle, fighter: Fighter, moment: Moment) -> int:
    assert moment.weapon is not None
    return modified(moment.weapon.damage, changes(battle, fighter, "damage", moment))


def damage_taken(battle: Battle, fighter: Fighter, amount: int, moment: Moment) -> int:
    return amount and modified(amount, changes(battle, fighter, "damage taken", moment))


def damage_to_come(battle: Battle, attack: Attack) -> int:
    """What the target would take from a hit, unless a trigger steps in."""
    moment = attack.moment()
    amount = attack_damage(battle, attack.attacker, moment)
    return damage_taken(battle, attack.target, amount, moment)


def has_cleave(battle: Battle, attack: Attack) -> bool:
    moment = attack.moment()
    cleaves = has(battle, attack.attacker, "cleave", moment)
    return cleaves and not has(battle, attack.target, "ignores cleave", moment)


def explained(applied: Sequence[Applied]) -> list[str]:
    """Such as "Surety of Purpose: +1 damage"."""
    return [f"{source.title}: {change.text}" for change, source in applied if change.value != 0]
