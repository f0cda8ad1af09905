"""Which order a unit is given in the Movement phase, and where it then goes."""

from collections.abc import Sequence

import numpy as np

from wartable.bots.doubles import drill
from wartable.bots.doubles.appraisals import WAITING, Freedom
from wartable.bots.doubles.chart import POINTS
from wartable.bots.doubles.ground import Ground
from wartable.bots.doubles.worth import Stakes
from wartable.bots.verdicts import Verdict, Verdicts
from wartable.doubles.ground.survey import ENGAGEMENT, survey
from wartable.doubles.layouts import CENTRE
from wartable.doubles.moves import movement, moving
from wartable.doubles.moves.movers import Mover
from wartable.doubles.moves.movers.placing import Placing
from wartable.doubles.options import Formation, Order
from wartable.doubles.state import Place, Unit
from wartable.geometry.massed import floods
from wartable.geometry.massed.bases import (
    Flags,
    Indexes,
    Places,
    bases_at,
    least_gaps,
    norms,
    places_of,
)

TRIES, KEEN_TRIES = 3, 6
"""At how many of the best places it draws the unit up."""
TIDY = 0.05
"""What it will give up to keep its ranks."""
ADVANCE = 3
"""The roll that it counts on."""
ARRIVAL = 5.0
"""Reserves come on at the first chance, so that they are never lost."""
_SPACING = 2.0
_DID = {
    "advance": ("advance",),
    "retreat": ("fall-back",),
    "escape": ("fall-back",),
    **dict.fromkeys(("rapid", "combat", "emergency"), ("no-charge",)),
}
_NOWHERE = Verdict(-50.0, "as it has nowhere to go")


def in_turn(stakes: Stakes, units: Sequence[Unit]) -> list[Unit]:
    """Passengers before their transports, then the front first, and reserves last."""
    ground = survey(stakes.battle)

    def rank(unit: Unit) -> tuple[int, float]:
        near = min((ground.gap(unit, each) for each in ground.enemies(unit)), default=0.0)
        return (Place.EMBARKED, Place.TABLE, Place.RESERVES).index(unit.place), near

    return sorted(units, key=rank)


class Marcher:
    def __init__(self, stakes: Stakes, unit: Unit) -> None:
        self.stakes, self.unit, self.battle = stakes, unit, stakes.battle
        self.ground = Ground(stakes, unit)

    def orders(self, orders: Sequence[Order]) -> Verdicts:
        """Each is rated against leaving the unit where it is."""
        if self.unit.place is Place.RESERVES:
            return dict.fromkeys(orders, Verdict(ARRIVAL, "so that it is not lost in reserve"))
        if self.unit.place is Place.EMBARKED:
            return dict.fromkeys(orders, self._alighting())
        here = self.staying()
        found = {each: here if each.order == "stationary" else self._going(each) for each in orders}
        return {order: Verdict(e.value - here.value, e.reason) for order, e in found.items()}

    def staying(self) -> Verdict:
        ground, stakes, unit = self.ground, self.stakes, self.unit
        ends = [ground.survey.of(unit)[:, :2]]
        foes = [self.battle.unit[each] for each in ground.survey.foes(unit)]
        if not foes:
            verdict = ground.in_places(ends, ground.freedom()).verdict(0)
            return verdict._replace(value=verdict.value + TIDY * ground.survey.coherent(unit))
        guns = Freedom(0 if ground.build.on_foot else 0.6, 0, 0)
        tied = ground.in_places(ends, guns)
        dealt = max(float(stakes.harm(e, stakes.might(unit, e).melee)) for e in foes)
        taken = float(stakes.harm(unit, sum(stakes.might(each, unit).melee for each in foes)))
        value = float(tied.total[0] + 0.5 * tied.danger[0]) + dealt - taken
        return Verdict(value, f"to fight on against {foes[0].name}")

    def formations(self, mover: Mover, offered: Sequence[Formation]) -> Verdicts:
        """Its own, in ranks at the best few places, and those that the rules propose."""
        own = [drill.drawn_up(mover, each, self._front(each)) for each in self._goals(mover)]
        ranked = [each for each in own if each]
        found = self.rate(mover, [*dict.fromkeys([*ranked, *offered])])
        for each in dict.fromkeys(ranked):
            found[each] = found[each]._replace(value=found[each].value + TIDY)
        return found

    def rate(self, mover: Mover, formations: Sequence[Formation]) -> Verdicts:
        ends = [places_of(each.places) for each in formations]
        if not ends:
            return {}
        if mover.move.kind == "tactical":
            goal = self._best_goal(mover)
            away = (float(norms(each.mean(axis=0) - goal)) for each in ends)
            verdicts = [Verdict(2 - 0.2 * each, "to move on from there") for each in away]
        else:
            appraisal = self.ground.in_places(ends, self.freedom(mover))
            verdicts = [appraisal.verdict(each) for each in range(len(ends))]
        return dict(zip(formations, verdicts, strict=True))

    def freedom(self, mover: Mover) -> Freedom:
        return self.ground.freedom(*_DID.get(mover.move.kind, ()))

    def _going(self, order: Order) -> Verdict:
        battle, unit = self.battle, self.unit
        far = movement.speed(battle, unit) - moving.flying_cost(battle, unit, order.flying)
        far += ADVANCE * (order.order == "advance")
        points = self._reachable(far, order.flying)
        verdict = self._best(points, self.ground.freedom(*_DID.get(order.order, ())))
        cost = 0.01 * (order.flying + (order.order == "advance"))
        if order.order == "escape":
            cost += float(self.stakes.harm(unit, len(unit.models) / 3)) + 0.5
        return verdict._replace(value=verdict.value - cost)

    def _alighting(self) -> Verdict:
        """Now, against riding on and perhaps getting out at the end of the ride."""
        ground, transport = self.ground, self.battle.unit[self.unit.transport]
        hull = self.stakes.build(transport)
        moved = not {"normal", "advance", "ingress"}.isdisjoint(transport.did)
        beside, after = hull.spread + 1.5, ground.freedom("no-charge")
        walk = 0 if moved else ground.build.speed
        now = self._best(self._reachable(beside + walk), after if moved else ground.freedom())
        drive = 0 if transport.acted else 0.8 * hull.speed
        points = np.nonzero(norms(POINTS - self.stakes.middle(transport)) <= drive + beside)[0]
        aboard = ground.at_points(points, WAITING)
        ride = float((aboard.total + 0.7 * aboard.danger).max())
        if drive:
            ride = max(ride, self._best(self._reachable(drive + beside), after).value - 0.3)
        return now._replace(value=now.value - ride)

    def _best(self, points: Indexes, freedom: Freedom) -> Verdict:
        if not len(points):
            return _NOWHERE
        appraisal = self.ground.at_points(points, freedom)
        return appraisal.verdict(int(appraisal.total.argmax()))

    def _best_goal(self, mover: Mover) -> Places:
        return next(iter(self._goals(mover)), self.stakes.middle(self.unit))

    def _goals(self, mover: Mover) -> list[Places]:
        """The best places for its middle, some way apart."""
        move, build = mover.move, self.ground.build
        if move.anchor:
            far = move.anchor[2] + move.reach - 1 + build.speed * (move.kind == "tactical")
            points = self._clear(norms(POINTS - move.anchor[:2]) <= far, mover.march.berth)
        elif isinstance(mover, Placing):
            allowed = mover.allowed(bases_at(POINTS, build.spread))
            points = self._clear(allowed, mover.march.berth)
        else:
            points = self._reachable(move.allowance, move.flying, mover.berth)
        totals = self.ground.at_points(points, self.freedom(mover)).total
        goals: list[Places] = []
        for _ in range(KEEN_TRIES if self.stakes.keen else TRIES):
            if len(points):
                goals.append(POINTS[points[totals.argmax()]])
                others = norms(POINTS[points] - goals[-1]) > _SPACING
                points, totals = points[others], totals[others]
        return goals

    def _reachable(self, far: float, flying: bool = False, berth: float = ENGAGEMENT) -> Indexes:
        ground, start = self.ground, self.stakes.middle(self.unit)
        points = self._clear(norms(POINTS - start) <= far, berth)
        if ground.walled and not flying:
            barring = ground.chart.terrain.barring
            around = floods.distances(
                barring, max(0.25, ground.radius - 0.4), start, POINTS[points]
            )
            points = points[around <= 1.05 * far + 1]
        return points

    def _clear(self, among: Flags, berth: float) -> Indexes:
        """Those with room for it, clear of the enemy."""
        ground, unit, alone = self.ground, self.unit, len(self.unit.models) == 1
        spread, table = ground.build.spread, ground.survey
        points = np.nonzero(among & (ground.chart.room >= (spread if alone else 0.3)))[0]
        bases = bases_at(POINTS[points], spread * (1.0 if alone else 0.8))
        clear = least_gaps(bases, table.bases_of_all(table.others(unit.id))) > 0
        clear &= least_gaps(bases, table.bases_of_all(table.against(unit.team))) > berth + 0.05
        clear &= ground.chart.terrain.footing.to_edge(bases) >= bases[:, 2]
        found: Indexes = points[clear]
        return found

    def _front(self, place: Places) -> Places:
        middles = [self.stakes.middle(each) for each in self.ground.enemies]
        return min(middles, key=lambda each: float(norms(each - place)), default=np.array(CENTRE))
