"""Attacks that hit every model under a round template."""

import numpy as np

from wartable.engine.options import Option
from wartable.engine.requests import Flow
from wartable.engine.words import counted, listed
from wartable.fantasy.battle import Battle
from wartable.fantasy.dispersal import disperse, on_table
from wartable.fantasy.options import Spot
from wartable.fantasy.pools import Pool
from wartable.fantasy.state import Unit
from wartable.geometry.massed.bases import (
    SLACK,
    Bases,
    Flags,
    Indexes,
    Places,
    bases_at,
    gaps,
    least_gaps,
    places_of,
)
from wartable.geometry.plane import Point, distance

_RULE = "weapon.template"


def under(battle: Battle, at: Point, radius: float) -> list[tuple[Unit, int]]:
    """Each unit with bases wholly or partly under it, friend or foe, and how many."""
    centre = places_of([at])
    counts = (
        (battle.unit[unit], int(covered(bases, centre, radius)[0]))
        for unit, bases in battle.layout.bases.items()
    )
    return [each for each in counts if each[1]]


def covered(bases: Bases, centres: Places, radius: float) -> Indexes:
    """How many of some bases a template would cover at each of several places."""
    counts: Indexes = (gaps(bases_at(centres, 0.0), bases) < radius - SLACK).sum(axis=1)
    return counts


def aim_points(battle: Battle, pool: Pool) -> list[Spot]:
    """The target's models that may be aimed at, the most rewarding first. There is always one."""
    attacker, target = battle.unit[pool.attacker], battle.unit[pool.target]
    places, radius = battle.layout.bases[target.id][:, :2], pool.weapon.blast
    enemies, friends = (
        covered(battle.layout.bases_of_all(e.id for e in battle.on_table(seat)), places, radius)
        for seat in (1 - attacker.seat, attacker.seat)
    )
    spots, able = [], _aimable(battle, pool)
    for number in np.argsort(friends - enemies, kind="stable").tolist():
        if able[number]:
            label = f"Over {counted(enemies[number], 'enemy', 'enemies')}"
            label += f" and {counted(friends[number], 'friend')}" if friends[number] else ""
            spots.append(Spot(target.models[number].at, label=label))
    return spots


def mishap_point(battle: Battle, pool: Pool, aimed: Point) -> Point:
    """The friend's model nearest to the aim."""
    places = [each.at for each in battle.unit[pool.friend].models]
    return min(places, key=lambda each: distance(each, aimed))


def _aimable(battle: Battle, pool: Pool) -> Flags:
    """Those that a shooter sees within range, or else the nearest. A spell may pick any."""
    layout = battle.layout
    if pool.how != "ranged":
        return np.ones(len(layout.bases[pool.target]), dtype=bool)
    armed = [each.id in pool.models for each in battle.unit[pool.attacker].models]
    eyes = layout.bases[pool.attacker][armed]
    seen = layout.seeing(pool.target, eyes, pool.weapon.range, pool.attacker)
    away = least_gaps(layout.bases[pool.target], eyes)
    return seen if seen.any() else away == away.min()


def aim(battle: Battle, pool: Pool) -> Flow[Point]:
    attacker, target = battle.unit[pool.attacker], battle.unit[pool.target]

    def offer() -> list[Option]:
        return [*aim_points(battle, pool)]

    prompt = f"{pool.weapon.name}: centre the template on a model of {target.name}."
    about = {"unit": attacker.id, "target": target.id, "radius": pool.weapon.blast}
    answer: Spot = yield battle.ask(attacker.seat, "template", _RULE, prompt, offer, about=about)
    return answer.at


def land(
    battle: Battle, pool: Pool, at: Point, *, hit: bool, mishap: bool
) -> Flow[list[tuple[Unit, int]]]:
    """The hits on each unit."""
    seat, name = battle.unit[pool.attacker].seat, pool.weapon.name
    if mishap:
        at = mishap_point(battle, pool, at)
    elif not hit:
        at = yield from disperse(battle, seat, name, at)
    if not on_table(at):
        battle.note("lost", "ruling.disperse-landing", seat, f"{name} fell off the table")
        return []
    caught = under(battle, at, pool.weapon.blast)
    note = f"It hit {listed(f'{count} of ' * (e.size > 1) + e.name for e, count in caught)}."
    battle.note(
        "template", _RULE, seat, f"{name} landed", note, at=(*at,), radius=pool.weapon.blast
    )
    return caught
