"""Which models to lose."""

from collections.abc import Sequence

import numpy as np

from wartable.bots.fantasy import drill, zones
from wartable.bots.fantasy.worth import Stakes
from wartable.bots.verdicts import Verdict, Verdicts
from wartable.fantasy.casualties import Allocation
from wartable.fantasy.options import Casualties
from wartable.fantasy.state import Model, Unit
from wartable.geometry.massed.bases import least_gaps, left_of, places_of
from wartable.geometry.plane import direction

OFFICER = 2.0
"""How many models more a leader, a standard or an instrument is worth."""
FIGHTER = 0.5
"""The same for a model that is placed to fight, while its unit has yet to."""
RANKS = 0.02


def casualties(
    stakes: Stakes, unit: Unit, blows: Sequence[int], offered: Sequence[Casualties]
) -> Verdicts:
    """Those offered, the rear rank from its ends, and the farthest from each marker by it."""
    battle, bases = stakes.battle, stakes.survey.layout.bases[unit.id]
    allocation = Allocation(battle, unit, blows)
    ahead, offsets = np.array(direction(unit.facing)), bases[:, :2] - bases[:, :2].mean(axis=0)
    orders = [np.abs(offsets @ left_of(ahead)) / 100 - offsets @ ahead]
    short = zones.shortfalls_now(battle, unit)[zones.MARKERS :]
    for at, gap in zip(battle.battlefield.markers, short, strict=True):
        orders += [least_gaps(bases, np.array([[*at, 0.0]]))] * (gap <= 0)
    options = [*offered]
    for order in orders:
        ranked = sorted(zip(unit.models, order, strict=True), key=lambda e: (-e[0].kind, -e[1]))
        harm = allocation.preferring([model.id for model, _ in ranked])
        options.append(Casualties(harm.order, label="Keep the best placed"))
    return {e: left_with(stakes, unit, allocation.following(e.models).survivors) for e in options}


def left_with(stakes: Stakes, unit: Unit, survivors: Sequence[Model]) -> Verdict:
    if not survivors:
        return Verdict(-stakes.worth(unit), "though none is left")
    battle, layout = stakes.battle, stakes.survey.layout
    places, common = places_of(each.at for each in survivors), len(battle.type(unit).models) - 1
    models = sum(1 + OFFICER * (each.kind != common) for each in survivors)
    reason = "to keep its leaders and its ranks"
    if layout.foes(unit.id) and stakes.survey.may_fight(unit):
        models += FIGHTER * drill.fighting(layout, unit.id, places)
        reason = "to keep the most models fighting"
    value = stakes.worth(unit) * models / unit.size
    value += RANKS * drill.in_ranks(places, battle.radius(unit), unit.facing)
    after = zones.shortfalls(battle, unit, places[None])[0]
    for zone, gap in enumerate(zones.shortfalls_now(battle, unit)):
        if gap <= 0 < after[zone]:
            value -= stakes.outlook.price(unit, zone)
    return Verdict(value, reason)
