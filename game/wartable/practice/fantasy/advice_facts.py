"""Sentences about what an answer would do, from the rules' own forecasts."""

from collections.abc import Iterator, Mapping
from math import inf

from wartable.engine.dice import two_dice
from wartable.engine.words import counted, listed
from wartable.fantasy import forecast, quests
from wartable.fantasy.battle import Battle
from wartable.fantasy.content import Spell
from wartable.fantasy.forecast import Melee, Toll
from wartable.fantasy.options import Attack, Formation
from wartable.fantasy.pools import pools_for
from wartable.fantasy.prospects import Prospect
from wartable.fantasy.state import Unit
from wartable.geometry.plane import Point
from wartable.practice.hint_terms import percent

_WORTH_TELLING = 0.05
_MOST_NAMED = 2


def losses(unit: Unit, toll: Toll) -> str:
    """Such as "2.5 of Orc Warriors slain"."""
    if len(unit.models) == 1:
        return f"{toll.damage:.1f} damage to {unit.name}"
    return f"{toll.mean:.1f} of {unit.name} slain"


def harm(battle: Battle, seat: int, tolls: Mapping[str, Toll]) -> Iterator[str]:
    struck = [(battle.unit[id_], each) for id_, each in tolls.items()]
    theirs = [(unit, each) for unit, each in struck if unit.seat != seat]
    theirs = [each for each in theirs if each[1].damage >= _WORTH_TELLING] or theirs[:1]
    if theirs:
        yield f"Expect {listed(losses(*each) for each in theirs)}."
    if own := [losses(u, e) for u, e in struck if u.seat == seat and e.damage >= _WORTH_TELLING]:
        yield f"It risks your own: {listed(own)}."
    for unit, toll in theirs:
        if toll.slain[-1] >= _WORTH_TELLING:
            yield f"{percent(toll.slain[-1]).capitalize()} to destroy {unit.name}."


def attack(battle: Battle, option: Attack) -> Iterator[str]:
    unit = battle.unit[option.unit]
    pools = pools_for(battle, unit, option.aims)
    yield from harm(battle, unit.seat, forecast.tolls(battle, pools))
    if not any(each.weapon.blast for each in pools):
        shooters, dice = {id_ for e in pools for id_ in e.models}, sum(e.attacks for e in pools)
        who = f"{len(shooters)} of its {len(unit.models)} models" if unit.models[1:] else "It"
        about = "about " * any(each.attacks_roll for each in pools)
        yield f"{who} can attack, with {about}{counted(dice, 'die', 'dice')}."


def charge(battle: Battle, unit: Unit, target: Unit) -> Iterator[str]:
    need, chance, overwatch, melee = forecast.of_charge(battle, unit, target)
    if need == inf or melee is None:
        yield "No roll can get there."
    else:
        yield f"{percent(chance).capitalize()} to roll the {need} that it needs."
        yield _exchange(unit, target, melee)
    if overwatch:
        yield f"Overwatch may cost {losses(unit, overwatch)}."


def _exchange(unit: Unit, target: Unit, melee: Melee) -> str:
    order = {unit.id: "Striking first", target.id: "Striking second"}.get(melee.first, "At once")
    return f"{order}, expect {losses(target, melee.dealt)} and {losses(unit, melee.taken)}."


def spell(battle: Battle, caster: Unit, cast: Spell, on: str, at: Point | None) -> Iterator[str]:
    if not (on or at):
        yield f"{percent(two_dice(cast.casting_value))} to cast."
        yield cast.text
        return
    works, stands, tolls = forecast.of_spell(battle, caster, cast, on, at)
    yield f"{percent(works)} to cast" + f", and {percent(stands)} to stand" * (stands < works) + "."
    if cast.singles_out and tolls:
        tolls = dict([max(tolls.items(), key=lambda each: each[1].damage)])
    yield from harm(battle, caster.seat, tolls) if tolls else [cast.text]


def prospects(battle: Battle, formation: Formation, order: str) -> Iterator[str]:
    """What ending a move there would open."""
    there, names = Prospect(battle, formation, order), battle.unit
    seat = there.unit.seat
    before, after = (best_score(each, seat) for each in (battle, there.battle))
    if after != before:
        yield f"Your best quest would then score {after}, not {before}."
    for number, contested in there.markers():
        yield f"It would {'contest' if contested else 'hold'} marker {number}."
    if order not in ("move", "hold"):
        return
    if needs := sorted(there.charges(roughly=True).items(), key=lambda each: each[1]):
        aims = (f"{names[id_].name} on about {need}+" for id_, need in needs[:_MOST_NAMED])
        yield f"It could charge {listed(aims, 'or')}."
    if shots := sorted(there.shots().items(), key=lambda each: -each[1]):
        yield f"It could shoot {listed((names[e].name for e, _ in shots[:_MOST_NAMED]), 'or')}."


def best_score(battle: Battle, seat: int) -> int:
    """What the side would score if the round ended now."""
    met = (quests.best_met(battle, seat, each) for each in battle.players[seat].hand)
    return max((each.points for each in met if each), default=0)
