"""What a stratagem costs, when it is barred, and paying for it. Every limit binds a whole force."""

from wartable.doubles import cp
from wartable.doubles.battle import Battle
from wartable.doubles.powers import effects, records
from wartable.doubles.powers.boons import Boon, Stat, Until
from wartable.doubles.state import Unit, team_of

_PLAYED, _DISCOUNT = "played", "discount"


def used(battle: Battle, id_: str, team: int) -> bool:
    """In this phase."""
    return any(team_of(each.seat) == team for each in records.find(battle, id_, None, _PLAYED))


def within_means(battle: Battle, id_: str, team: int) -> bool:
    """False only if no unit could have it."""
    short = battle.content.abilities[id_].cost - battle.teams[team].cp
    if used(battle, id_, team):
        return False
    units = (each for each in battle.state.units if each.team == team)
    return short <= 0 or any(_discounter(battle, e) or beacon(battle, e) for e in units)


def beacon(battle: Battle, unit: Unit) -> Boon | None:
    own = (each for each in battle.state.boons if each.unit == unit.id)
    return next((e for e in own if e.changes and e.changes[0].stat is Stat.BEACON), None)


def why_not(battle: Battle, id_: str, unit: Unit, extra: int = 0) -> tuple[str, str] | None:
    """The rule and the reason, if the unit's force cannot use it on the unit."""
    name, limits = battle.content.abilities[id_].name, "force.stratagem-limits"
    if used(battle, id_, unit.team):
        return limits, f"Your force has already used {name} in this phase."
    if unit.shocked:
        return "core.battle-shock-effects", f"{unit.name} is battle-shocked."
    if any(each.unit == unit.id and each.detail == _PLAYED for each in battle.state.boons):
        return limits, f"{unit.name} has already had a stratagem in this phase."
    if (price := cost(battle, id_, unit, extra)) > (left := battle.teams[unit.team].cp):
        return "force.shared-cp", f"{name} costs {price}CP, and your force has {left}CP."
    return None


def cost(battle: Battle, id_: str, unit: Unit, extra: int = 0) -> int:
    full = battle.content.abilities[id_].cost + extra
    return full - 1 if full > 0 and _discounter(battle, unit) else max(0, full)


def play(battle: Battle, id_: str, unit: Unit, extra: int = 0, words: str = "") -> None:
    """A discount is taken at the first chance, since that saves as much as any later one."""
    ability, team = battle.content.abilities[id_], battle.teams[unit.team]
    price, saving = cost(battle, id_, unit, extra), ""
    if price < ability.cost + extra:
        effects.grant(battle, Boon(_DISCOUNT, unit.seat, "", Until.ROUND))
        saving = f" with {effects.on(battle, unit, Stat.DISCOUNT)[0].title}"
    cp.spend(battle, unit.team, price)
    effects.grant(battle, Boon(id_, unit.seat, unit.id, Until.PHASE, detail=_PLAYED))
    title, rule = f"{ability.name}: {words or unit.name}", effects.rule_of(id_)
    note = f"{price}CP{saving}, leaving {team.cp}CP."
    battle.note("stratagem", rule, unit.seat, title, note, ability=id_, unit=unit.id, cost=price)


def _discounter(battle: Battle, unit: Unit) -> bool:
    spent = any(each.seat == unit.seat for each in records.find(battle, _DISCOUNT))
    return not spent and bool(effects.total(battle, unit, Stat.DISCOUNT))
