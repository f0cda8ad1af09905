"""Setting a unit up: deploying, arriving from reserves, disembarking, and a model's return."""

from collections.abc import Iterator
from functools import cached_property
from math import ceil, inf, pi

import numpy as np

from wartable.doubles.ground.survey import COHERENCY, ENGAGEMENT, SPAN
from wartable.doubles.ground.terrain import OPEN_TABLE
from wartable.doubles.layouts import CENTRE, HEIGHT, WIDTH
from wartable.doubles.moves.movers.mover import DISTANT, Mover
from wartable.engine.words import inches
from wartable.geometry.massed import floods, packing
from wartable.geometry.massed.bases import (
    CARDINALS,
    NO_BASES,
    SLACK,
    SNUG,
    Bases,
    Flags,
    Numbers,
    Places,
    bases_at,
    compass,
    gaps,
    least_gaps,
    nooks,
    norms,
    rings,
)
from wartable.geometry.massed.march import March, Snag
from wartable.geometry.massed.mover import Fault
from wartable.geometry.massed.ranks import slots
from wartable.geometry.massed.regions import clearances
from wartable.geometry.plane import bounds

EDGE = 6.0
_GRID = np.mgrid[0.75:WIDTH:1.5, 0.75:HEIGHT:1.5].reshape(2, -1).T
_AROUND = compass(16)
_COVER = 4.0
"""How many inches farther back a place in cover is worth."""
_ELBOW_ROOM = 2.5
_LEEWAY = 0.5
"""How much farther from a wreck than in the proposal its passengers may be, on average."""
_RULES = {"deploy": "sequence.deploy", "ingress": "reserves.ingress"}
_LIMITS = {
    "own-zone": "wholly within its deployment zone",
    "edge": "wholly within 6″ of a table edge",
    "not-zone": "outside the enemy's deployment zone until the third round",
}


class Placing(Mover):
    @property
    def rule(self) -> str:  # type: ignore[override]
        return _RULES.get(self.move.kind, "transport.disembark")

    @cached_property
    def march(self) -> March:
        ground, move, radii = self.ground, self.move, np.array(self.traveller.radii)
        middle = np.array(move.anchor[:2] or CENTRE)
        files = ceil((2 * len(radii)) ** 0.5)
        block = slots(len(radii), 2 * radii.max() + SNUG, middle, move.facing, files)
        own_zone = ground.terrain.layout.zones[self.traveller.side]
        return March(
            OPEN_TABLE,
            bases_at(block, radii),
            inf,
            COHERENCY,
            ground.bases_of_all(ground.others(*[move.unit] * (move.model < 0))),
            ground.bases_of_all(each for each in self.enemies if each not in move.targets),
            (DISTANT if "distant" in move.limits else ENGAGEMENT) + SLACK,
            zone=bounds(own_zone) if "own-zone" in move.limits else None,
            footing=ground.terrain.footing,
            span=SPAN,
            region=self.allowed,
        )

    def allowed(self, bases: Bases) -> Flags:
        """Which are where the move's limits allow, whatever else is there."""
        move, radii = self.move, bases[:, 2]
        allowed = np.ones(len(bases), dtype=bool)
        if "own-zone" in move.limits:
            allowed &= self._to_zone(bases, own=True) <= SLACK - radii
        if "not-zone" in move.limits:
            allowed &= self._to_zone(bases, own=False) >= radii - SLACK
        if "edge" in move.limits:
            allowed &= OPEN_TABLE.to_edge(bases) + radii <= EDGE + SLACK
        if move.anchor:
            allowed &= least_gaps(bases, np.array([move.anchor])) + 2 * radii <= move.reach + SLACK
        return allowed

    def near(self, goal: Places) -> Places | None:
        """As near to a place as there is room."""
        return packing.best(self.march, self._seeds, norms(self._seeds - goal))

    @cached_property
    def _seeds(self) -> Places:
        grid = _GRID[self.allowed(bases_at(_GRID, max(self.traveller.radii)))]
        return packing.standing(self.march, max(self.traveller.radii), grid)

    def _to_zone(self, bases: Bases, *, own: bool) -> Numbers:
        side = self.traveller.side if own else 1 - self.traveller.side
        return clearances(self.ground.terrain.layout.zones[side], bases[:, :2])

    def _goals(self) -> list[tuple[str, Places]]:
        named = [(e.name, np.array(e.at)) for e in self.ground.terrain.layout.objectives]
        return named or [("the centre", np.array(CENTRE))]

    def _ideas(self) -> Iterator[tuple[str, Places | None]]:
        for name, goal in self._goals():
            yield f"Near {name}", self.near(goal)

    def _facing(self, ends: Places) -> float:
        enemies = self.ground.bases_of_all(self.enemies)
        return self._facing_to(ends, enemies) if len(enemies) else self.move.facing

    def _explain(self, snag: Snag) -> tuple[str, str]:
        move = self.move
        if snag is Snag.OUT_OF_ZONE:
            terms = [_LIMITS[each] for each in move.limits if each in _LIMITS]
            terms += [f"wholly within {inches(move.reach)} of where it comes from"] * bool(
                move.anchor
            )
            return self.rule, f"It must be set up {', and '.join(terms)}."
        if snag is Snag.TOO_CLOSE:
            return self.rule, f"It must be more than {inches(self.march.berth)} from the enemy."
        return super()._explain(snag)


class Deploying(Placing):
    def sensible(self, goal: Places) -> Places | None:
        """Well placed to go there: in cover if it is on foot, and with a way out if it is not."""
        terrain, seeds, traveller = self.ground.terrain, self._seeds, self.traveller
        bases = bases_at(seeds, max(traveller.radii))
        if traveller.passes_walls:
            inside = (terrain.area_gaps(bases_at(seeds, 0.0)) < 0) & terrain.obscuring
            costs = norms(seeds - goal) - _COVER * inside.any(axis=1)
        else:
            costs = floods.distances(terrain.barring, max(traveller.radii), goal, seeds)
        crowding = np.maximum(_ELBOW_ROOM - least_gaps(bases, self.march.barriers), 0)
        return packing.best(self.march, seeds, costs + 2 * crowding)

    def _ideas(self) -> Iterator[tuple[str, Places | None]]:
        for name, goal in self._goals():
            yield f"Facing {name}", self.sensible(goal)

    def _facing(self, ends: Places) -> float:
        return self.move.facing


class Infiltrating(Deploying):
    """Anywhere far from the enemy and its zone, or else in its own zone like any other."""

    def allowed(self, bases: Bases) -> Flags:
        return self._at_home(bases) | self._far(bases)

    def _at_home(self, bases: Bases) -> Flags:
        return self._to_zone(bases, own=True) <= SLACK - bases[:, 2]

    def _far(self, bases: Bases) -> Flags:
        enemies = least_gaps(bases, self.ground.bases_of_all(self.enemies))
        return np.minimum(enemies, self._to_zone(bases, own=False) - bases[:, 2]) > DISTANT + SLACK

    def _own_faults(self, ends: Places) -> list[Fault]:
        bases = bases_at(ends, self.march.radii)
        if self._at_home(bases).all():
            return []
        return self._each(~self._far(bases), *self._explain(Snag.OUT_OF_ZONE))

    def _explain(self, snag: Snag) -> tuple[str, str]:
        if snag is Snag.OUT_OF_ZONE:
            return "move.infiltrators", "It must be more than 8″ from the enemy and its zone."
        return super()._explain(snag)


class Alighting(Placing):
    """Beside a transport, or any other anchor."""

    def fits(self) -> bool:
        return any(ends is not None for _, ends in self._ideas())

    def room(self) -> int:
        """How many of its models can be set up."""
        return max(len(self._packed(np.array(way))) for way in CARDINALS.values())

    def near(self, goal: Places) -> Places | None:
        way = goal - self.move.anchor[:2]
        return packing.whole(self.march, self._packed(way / max(float(norms(way)), 1e-9)))

    @cached_property
    def _spots(self) -> dict[float, Places]:
        """Rings about the anchor, in which neighbours touch at every third place."""
        *centre, size = self.move.anchor
        spots = {}
        for radius in dict.fromkeys(self.traveller.radii):
            inner, outer = size + radius + SNUG, size + self.move.reach - radius
            circles = [*np.arange(inner, outer, (2 * radius + SNUG) / 3).tolist(), outer]
            counts = [
                3 * max(2, int(pi / np.arcsin(min(1, (radius + SNUG) / max(e, 1e-9)))))
                for e in circles
            ]
            cloud = [centre + compass(n) * each for n, each in zip(counts, circles, strict=True)]
            spots[radius] = packing.standing(self.march, radius, np.concatenate(cloud))
        return spots

    def _packed(self, way: Places) -> dict[int, Places]:
        costs = {radius: self._costs(each, way) for radius, each in self._spots.items()}
        return packing.packed(self.march, self._spots, costs)

    def _costs(self, spots: Places, way: Places) -> Numbers:
        *centre, size = self.move.anchor
        return norms(spots - centre - way * (size + self.move.reach / 2))

    def _ideas(self) -> Iterator[tuple[str, Places | None]]:
        for name, way in CARDINALS.items():
            yield f"To the {name}", packing.whole(self.march, self._packed(np.array(way)))


class Bailing(Alighting):
    """From a wreck, as near to it as may be."""

    def _costs(self, spots: Places, way: Places) -> Numbers:
        return 10 * norms(spots - self.move.anchor[:2]) + super()._costs(spots, way)

    @cached_property
    def _tightest(self) -> float:
        found = [self._spread(ends) for _, ends in self._ideas() if ends is not None]
        return min(found, default=inf)

    def _spread(self, ends: Places) -> float:
        return float(np.maximum(self.away(ends, np.array([self.move.anchor])), 0).mean())

    def _own_faults(self, ends: Places) -> Iterator[Fault]:
        if self._spread(ends) > self._tightest + _LEEWAY:
            yield Fault(None, "transport.emergency", "It must be as near to the wreck as it can.")


class Returning(Placing):
    """One model, whose place is all that the answer gives."""

    rule = "move.returning"

    def allowed(self, bases: Bases) -> Flags:
        away = gaps(bases, self.ground.bases.get(self.move.unit, NO_BASES))
        near: Flags = (away.min(axis=1) <= COHERENCY + SLACK) & (away.max(axis=1) <= SPAN + SLACK)
        return near

    def _ideas(self) -> Iterator[tuple[str, Places | None]]:
        rest, (radius,) = self.ground.bases[self.move.unit], self.traveller.radii
        cloud = [rings(rest, radius + each, _AROUND) for each in (SNUG, 1, COHERENCY - SNUG)]
        cloud.append(nooks(rest, radius + SNUG))
        spots = packing.standing(self.march, radius, np.concatenate(cloud))
        if len(spots):
            yield "In the ranks", spots[[norms(spots - rest[:, :2].mean(axis=0)).argmin()]]
            away = least_gaps(bases_at(spots, radius), self.ground.bases_of_all(self.enemies))
            yield "Nearest the enemy", spots[[away.argmin()]]

    def _explain(self, snag: Snag) -> tuple[str, str]:
        return super()._explain(Snag.ADRIFT if snag is Snag.OUT_OF_ZONE else snag)
