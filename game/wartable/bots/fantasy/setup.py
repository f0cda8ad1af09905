"""The table edge, and deployment."""

import numpy as np

from wartable.bots.verdicts import Verdict, Verdicts
from wartable.fantasy import setting_up
from wartable.fantasy.battle import Battle
from wartable.fantasy.content import WARLORD
from wartable.fantasy.movers.deploying import DEPTH
from wartable.fantasy.pools import weapons_of
from wartable.fantasy.state import HEIGHT, WIDTH, Unit
from wartable.geometry.massed.bases import Places, apart, crossings, norms, places_of

SHARING = 1.0
"""How much less a marker draws a unit, for each friend that is already as well placed for it."""
OPEN_GROUND, FIELD_OF_FIRE, ESCORT = 0.5, 1.0, 0.5
BEHIND = 3.0
"""How far behind the front line a spellcasting warlord stands."""
LAGGING = 0.3
"""For each inch by which a unit is out of its line."""
_FILES = np.linspace(6, WIDTH - 6, 11)


def edge(battle: Battle, name: str) -> Verdict:
    line = DEPTH if name == "north" else HEIGHT - DEPTH
    front, markers = places_of((x, line) for x in _FILES), places_of(battle.battlefield.markers)
    near = (0.5 ** (apart(front, markers).min(axis=0) / DEPTH)).sum()
    view = np.mean([_view(battle, each) for each in front])
    return Verdict(float(near + view), "for the nearer markers and the clearer view")


def deployments(battle: Battle, seat: int) -> Verdicts:
    """For its next unit: those that fight take the front line, and the rest fit in round them."""
    units = setting_up.waiting(battle, seat)
    unit = min(units, key=lambda e: (_follows(battle, e), _shoots(battle, e), -e.size))
    mover = setting_up.deployer(battle, unit)
    found = (mover.near(x, BEHIND * _follows(battle, unit)) for x in _FILES.tolist())
    return {
        mover.formation(ends, f"Deploy {unit.name}"): deployment(battle, unit, ends)
        for ends in found
        if ends is not None
    }


def deployment(battle: Battle, unit: Unit, ends: Places) -> Verdict:
    middle, markers = ends.mean(axis=0), places_of(battle.battlefield.markers)
    friends = [battle.layout.bases[each.id][:, :2] for each in battle.on_table(unit.seat)]
    others = places_of(each.mean(axis=0) for each in friends)
    draws = 0.5 ** (norms(markers - middle) / DEPTH)
    draws /= 1 + SHARING * (0.5 ** (apart(others, markers) / DEPTH) / draws).clip(0, 1).sum(axis=0)
    shoots, follows = _shoots(battle, unit), _follows(battle, unit)
    company = min(1.0, float((0.5 ** (norms(others - middle) / 6)).sum()))
    back = float(np.abs(ends[:, 1] - HEIGHT / 2).min()) - (HEIGHT / 2 - DEPTH) - BEHIND * follows
    why = {
        "to be near the markers": float(draws.sum()),
        "for a clear view": (FIELD_OF_FIRE if shoots else OPEN_GROUND) * _view(battle, middle),
        "to support the line": ESCORT * company * battle.has(unit, WARLORD),
        "to be in the line": -LAGGING * abs(back),
    }
    return Verdict(sum(why.values()), max(why, key=why.__getitem__))


def _follows(battle: Battle, unit: Unit) -> bool:
    return battle.has(unit, WARLORD) and battle.type(unit).caster is not None


def _shoots(battle: Battle, unit: Unit) -> bool:
    return bool(weapons_of(battle, unit, "ranged") or battle.type(unit).spells)


def _view(battle: Battle, place: Places) -> float:
    """The share of the ground ahead that no obstacle hides."""
    far = HEIGHT / 2 + (6 if place[1] < HEIGHT / 2 else -6)
    ends = places_of((place[0] + each, far) for each in range(-12, 13, 3))
    starts, field = np.tile(place, (len(ends), 1)), battle.field
    return 1 - float(crossings(starts, ends, field.tails, field.heads).any(axis=1).mean())
