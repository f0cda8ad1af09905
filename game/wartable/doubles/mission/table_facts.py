"""The facts that cards need, read from where the models stand and what has befallen them."""

from collections.abc import Callable
from functools import cached_property

from wartable.doubles import keywords
from wartable.doubles.battle import Battle
from wartable.doubles.ground.survey import survey
from wartable.doubles.layouts import CENTRE, HEIGHT, WIDTH
from wartable.doubles.mission.facts import HOLDER, Fact, Facts
from wartable.doubles.mission.record import NOBODY, Fallen, Footing, Loss
from wartable.doubles.mission.regions import regions
from wartable.doubles.state import TEAMS, Place, Unit
from wartable.geometry.massed.bases import SLACK

BIG_UNIT, GIANT, TOUGH = 13, 10, 4
_NEAR, _FAR = 3, 6
_HALF_LINE = 0.5 / 25.4
"""The lines between the table quarters are 1mm thick."""


def seen(battle: Battle) -> Facts:
    """Good until something moves or dies."""
    sides = [_Side(battle, team) for team in TEAMS]

    def answer(fact: Fact) -> int:
        if fact.name == HOLDER:
            return battle.state.mission.holders.get(fact.of, NOBODY)
        return int(READERS[fact.name](sides[fact.of]))

    return answer


def faces_big_unit(battle: Battle, team: int) -> bool:
    return any(each.strength >= BIG_UNIT for each in battle.units(1 - team))


def faces_giant(battle: Battle, team: int) -> bool:
    enemies = battle.units(1 - team)
    return any(battle.kind(e, model).stats.wounds >= GIANT for e in enemies for model in e.models)


class _Side:
    def __init__(self, battle: Battle, team: int) -> None:
        self.battle, self.team, self.mission = battle, team, battle.state.mission
        self.plan, self.where = self.mission.plans[team], regions(battle, team)
        self.ground = survey(battle)
        self.ours, self.theirs = battle.units(team), battle.units(1 - team)

    @cached_property
    def fit(self) -> list[Unit]:
        return self._fit(self.ours)

    @cached_property
    def kills(self) -> list[Loss]:
        return [e for e in self.mission.losses if self.battle.unit[e.unit].team != self.team]

    @cached_property
    def footings(self) -> list[Footing]:
        """Where the enemy units that have died began the turn."""
        dead = {each.unit for each in self.kills}
        return [each for each in self.mission.footings if each.unit in dead]

    @cached_property
    def fallen(self) -> list[Fallen]:
        return [each for each in self.mission.fallen if each.team != self.team]

    def losses_before(self) -> int:
        return sum(self.battle.unit[e.unit].team == self.team for e in self.mission.earlier_losses)

    def kills_from_objective(self) -> bool:
        unit = self.battle.unit
        return any(e.from_objective and unit[e.killer].team == self.team for e in self.kills)

    def kills_on_central(self) -> bool:
        return any(e in self.where.central for each in self.footings for e in each.objectives)

    def kills_in_trap(self) -> bool:
        traps = {each.area for each in self.mission.markers if each.team == self.team}
        return any(area in traps for each in self.footings for area in each.areas)

    def no_characters(self) -> bool:
        alive = [
            unit.place is not Place.DESTROYED and model in unit.models
            for unit in self.battle.state.units
            for model in (*unit.models, *unit.fallen)
            if unit.team != self.team and self.battle.kind(unit, model).character
        ]
        return bool(alive) and not any(alive)

    def surveilled(self) -> bool:
        marked = {each.objective for each in self.mission.markers}
        done = (e.place for e in self.mission.tasks if e.team == self.team and e.stage == "done")
        watched = (each for each in done if each in self.battle.unit)
        return any(marked.isdisjoint(self.ground.objectives(each)) for each in watched)

    def alone_with_marker(self, team: int) -> bool:
        ours, theirs = (
            {area for unit in units for area in self.ground.areas(unit)}
            for units in (self.ours, self.theirs)
        )
        return any(e.area in ours - theirs for e in self.mission.markers if e.team == team)

    def straddlers(self) -> int:
        deep = set(self.where.deep)
        wanted = self.team, self.battle.content.deck.primaries[self.plan.primary].action, "done"
        return sum(
            self.where.spot(each.place)[0] not in deep
            and not deep.isdisjoint(self.ground.objectives(each.unit))
            for each in self.mission.tasks
            if (each.team, each.action, each.stage) == wanted
        )

    def quarters(self, units: list[Unit]) -> int:
        found = set()
        for unit in units:
            bases = self.ground.of(unit)
            offsets = bases[:, :2] - CENTRE
            signs = {tuple(each) for each in (offsets > 0).tolist()}
            clear = (abs(offsets) - bases[:, 2:] >= _HALF_LINE).all()
            if clear and len(signs) == 1 and not self._near_centre([unit], _FAR):
                found |= signs
        return len(found)

    def outnumbering(self) -> bool:
        zones = self.battle.layout.zones
        ours, theirs = (
            sum(not any(self.ground.touches(unit, zone) for zone in zones) for unit in units)
            for units in (self.fit, self._fit(self.theirs))
        )
        return ours > theirs

    def guarded(self) -> int:
        return sum(
            self.mission.holders.get(objective) == self.team
            and objective in self.ground.objectives(unit)
            for objective, unit in self.plan.guards
        )

    def flanks(self) -> int:
        edges = {each.id: self._edges(each) for each in self.fit}
        out = [e for e in edges if edges[e] and not self.ground.touches(e, self.where.territory)]
        facing = any(
            edge ^ 1 in edges[other]
            for one in out
            for edge in edges[one]
            for other in edges
            if other != one
        )
        return 2 if facing else int(bool(out))

    def beacon(self) -> int:
        unit = self.plan.beacon
        if not self.ground.body(unit):
            return 0
        if not self.ground.touches(unit, self.where.territory):
            return 2
        return int(not self.ground.touches(unit, self.where.zone))

    def centre(self) -> int:
        if not self._near_centre(self.fit, _NEAR):
            return 0
        return sum(not self._near_centre(self.theirs, each) for each in (_NEAR, _FAR))

    def _fit(self, units: list[Unit]) -> list[Unit]:
        return [e for e in units if not (e.shocked or keywords.has(self.battle, e, "aircraft"))]

    def _near_centre(self, units: list[Unit], distance: float) -> bool:
        return any(self.ground.to_point(each, CENTRE) <= distance + SLACK for each in units)

    def _edges(self, unit: Unit) -> list[int]:
        """Those within 6": 0 faces 1, and 2 faces 3."""
        x, y, radius = self.ground.of(unit).T
        gaps = x, WIDTH - x, y, HEIGHT - y
        return [edge for edge, each in enumerate(gaps) if (each - radius).min() <= _FAR + SLACK]


READERS: dict[str, Callable[[_Side], int]] = {
    "kills": lambda side: len(side.kills),
    "losses-before": _Side.losses_before,
    "kills-on-objective": lambda side: sum(bool(each.objectives) for each in side.footings),
    "kills-big": lambda side: sum(
        side.battle.unit[each.unit].strength >= BIG_UNIT for each in side.kills
    ),
    "kills-from-objective": _Side.kills_from_objective,
    "kills-on-central": _Side.kills_on_central,
    "kills-in-area": lambda side: any(each.areas for each in side.footings),
    "kills-in-trap": _Side.kills_in_trap,
    "characters": lambda side: sum(each.character for each in side.fallen),
    "tough-characters": lambda side: sum(e.character and e.wounds >= TOUGH for e in side.fallen),
    "no-characters": _Side.no_characters,
    "giants": lambda side: sum(each.wounds >= GIANT for each in side.fallen),
    "condemned-left": lambda side: any(e in side.mission.departed for e in side.plan.condemned),
    "surveilled": _Side.surveilled,
    "alone-with-own-marker": lambda side: side.alone_with_marker(side.team),
    "alone-with-enemy-marker": lambda side: side.alone_with_marker(1 - side.team),
    "straddlers": _Side.straddlers,
    "quarters": lambda side: side.quarters(side.ours),
    "presence": lambda side: side.quarters(side.fit),
    "territory-clear": lambda side: (
        not any(side.ground.inside(each, side.where.territory) for each in side.theirs)
    ),
    "zone-clear": lambda side: (
        not any(side.ground.touches(e, side.where.zone) for e in side.theirs)
    ),
    "outnumbering": _Side.outnumbering,
    "behind-lines": lambda side: sum(
        side.ground.inside(e, side.where.enemy_zone) for e in side.fit
    ),
    "guarded": _Side.guarded,
    "flanks": _Side.flanks,
    "beacon": _Side.beacon,
    "centre": _Side.centre,
    "painted": lambda side: True,
}
