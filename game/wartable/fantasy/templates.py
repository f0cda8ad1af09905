"""Attacks that hit every model under a round template."""

from wartable.engine.options import Option
from wartable.engine.requests import Flow
from wartable.engine.words import counted, listed
from wartable.fantasy import stats
from wartable.fantasy.battle import Battle
from wartable.fantasy.dispersal import disperse, on_table
from wartable.fantasy.options import Spot
from wartable.fantasy.pools import Pool
from wartable.fantasy.state import Unit
from wartable.geometry.massed.bases import SLACK, gaps
from wartable.geometry.plane import Point, distance

_RULE = "weapon.template"


def under(battle: Battle, at: Point, radius: float) -> list[tuple[Unit, int]]:
    """Each unit with bases wholly or partly under it, friend or foe, and how many."""
    counts = (
        (battle.unit[unit], int((gaps(stats.point(at), bases) < radius - SLACK).sum()))
        for unit, bases in battle.layout.bases.items()
    )
    return [each for each in counts if each[1]]


def aim_points(battle: Battle, pool: Pool) -> list[Spot]:
    """The target's models that may be aimed at, the most rewarding first."""
    attacker, target, layout = battle.unit[pool.attacker], battle.unit[pool.target], battle.layout
    bases, reach, rated = layout.bases[target.id], pool.weapon.range, []
    for number, model in enumerate(target.models):
        if (
            pool.how == "spell"
            or layout.seeing(attacker.id, bases[[number]], reach, target.id).any()
        ):
            caught = under(battle, model.at, pool.weapon.blast)
            enemies = sum([count for unit, count in caught if unit.seat != attacker.seat])
            friends = sum([count for _, count in caught]) - enemies
            label = f"Over {counted(enemies, 'enemy', 'enemies')}"
            label += f" and {counted(friends, 'friend')}" if friends else ""
            rated.append((friends - enemies, number, Spot(model.at, label=label)))
    return [spot for *_, spot in sorted(rated, key=lambda each: each[:2])]


def aim(battle: Battle, pool: Pool) -> Flow[Point]:
    attacker, target = battle.unit[pool.attacker], battle.unit[pool.target]

    def offer() -> list[Option]:
        return [*aim_points(battle, pool)]

    prompt = f"Centre {pool.weapon.name}'s template on a model of {target.name}."
    about = {"unit": attacker.id, "target": target.id, "radius": pool.weapon.blast}
    answer: Spot = yield battle.ask(attacker.seat, "template", _RULE, prompt, offer, about=about)
    return answer.at


def land(
    battle: Battle, pool: Pool, at: Point, *, hit: bool, mishap: bool
) -> Flow[list[tuple[Unit, int]]]:
    """The hits on each unit. A mishap puts it on the friend's model nearest to the aim."""
    seat, name, aimed = battle.unit[pool.attacker].seat, pool.weapon.name, at
    if mishap:
        places = [each.at for each in battle.unit[pool.friend].models]
        at = min(places, key=lambda each: distance(each, aimed))
    elif not hit:
        at = yield from disperse(battle, seat, name, at)
    if not on_table(at):
        battle.note("lost", "ruling.disperse-landing", seat, f"{name} is lost off the table")
        return []
    caught = under(battle, at, pool.weapon.blast)
    note = f"It hits {listed(f'{count} of {unit.name}' for unit, count in caught)}."
    battle.note("template", _RULE, seat, f"{name} lands", note, at=(*at,), radius=pool.weapon.blast)
    return caught
