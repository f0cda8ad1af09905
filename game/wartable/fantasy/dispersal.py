"""Things that land somewhere other than where they were put."""

import numpy as np

from wartable.engine.dice import D6, bearing_die
from wartable.engine.events import Dice
from wartable.engine.requests import Flow, Roll
from wartable.engine.words import inches
from wartable.fantasy.battle import Battle
from wartable.fantasy.state import HEIGHT, WIDTH
from wartable.fantasy.words import cite
from wartable.geometry.massed.bases import DECIMALS, Places, compass, rounded
from wartable.geometry.plane import Point, ahead

ARROW = bearing_die("for the way that the disperse die points")
_RULE = "disperse.procedure"
_STRAYS = np.concatenate([compass(len(ARROW.faces)) * each for each in range(1, 7)])


def disperse(battle: Battle, seat: int, what: str, at: Point) -> Flow[Point]:
    """Where it comes down, which may be off the table."""
    title = f"{what} dispersed"
    (way,) = yield Roll(seat, ARROW, 1, None, title, cite(_RULE))
    (distance,) = yield from battle.roll(seat, _RULE, f"{title}: how many inches")
    landing = Point(*(round(each, DECIMALS) for each in ahead(at, way, distance)))
    note = f"{inches(distance)}{'' if on_table(landing) else ', off the table'}."
    dice = Dice(D6.name, (distance,))
    battle.note("dispersed", _RULE, seat, title, note, dice=dice, start=(*at,), end=(*landing,))
    return landing


def landings(at: Point) -> Places:
    """Each of the equally likely results that is on the table."""
    places = rounded(_STRAYS + at)
    kept: Places = places[((places >= 0) & (places <= (WIDTH, HEIGHT))).all(axis=1)]
    return kept


def on_table(at: Point) -> bool:
    return 0 <= at.x <= WIDTH and 0 <= at.y <= HEIGHT
