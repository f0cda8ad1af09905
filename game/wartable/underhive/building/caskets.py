"""Placing the loot caskets."""

from collections.abc import Iterator
from functools import lru_cache

from wartable.engine.chance import Stream
from wartable.engine.events import Dice
from wartable.engine.options import Done
from wartable.engine.requests import Flow
from wartable.engine.words import inches
from wartable.geometry.plane import (
    EPSILON,
    Box,
    Disc,
    Point,
    distance,
    gap,
    nearest_on_segment,
    rectangle,
)
from wartable.underhive.battle import Battle
from wartable.underhive.building.turns import place_marker, report
from wartable.underhive.dice import D6, d6
from wartable.underhive.field import Field
from wartable.underhive.floor import Floor, centre_of, square_at
from wartable.underhive.placing import terrain_obstruction
from wartable.underhive.terrain import SQUARE, Kind, marker_radius

FROM_EDGE = 6.0
APART = 12.0
ANOTHER_ON = 4
RADIUS = marker_radius(Kind.CASKET)

_RULE = "campaign.setup.caskets"
_CORNER = 0.45
"""From the middle of a square to a casket that is tucked into its corner."""


def by_the_book(battle: Battle) -> Flow[None]:
    first = yield from battle.roll_off("Roll-off to place the first loot casket")
    seats = first, 1 - first
    for seat in seats:
        yield from _place(battle, seat, optional=False)
    for seat in seats:
        title = f"Another loot casket on {ANOTHER_ON}+"
        face = yield from d6(seat, title, _RULE, ANOTHER_ON)
        dice = Dice(D6.name, (face,), (face >= ANOTHER_ON,))
        battle.note("roll", _RULE, seat, title, dice=dice)
        if face >= ANOTHER_ON:
            yield from _place(battle, seat, optional=True)


@lru_cache(maxsize=8)
def inner_places(floor: Floor) -> tuple[Point, ...]:
    """The corners of the open squares at which a casket is far enough from every edge."""
    least = FROM_EDGE + RADIUS
    left, top, right, bottom = floor.bounds
    inset = [(a, b) for a, b in floor.edges if not _on_frame(a, b, floor.bounds)]
    corners = (
        Point(x + dx, y + dy)
        for x, y in floor.open_squares
        for dx in (-_CORNER, _CORNER)
        if left + least < x + dx < right - least
        for dy in (-_CORNER, _CORNER)
        if top + least < y + dy < bottom - least
    )
    return tuple(
        at
        for at in corners
        if all(distance(at, nearest_on_segment(at, a, b)) > least for a, b in inset)
    )


def _on_frame(a: Point, b: Point, frame: Box) -> bool:
    return (a.x == b.x and a.x in frame[::2]) or (a.y == b.y and a.y in frame[1::2])


def _objection(field: Field, at: Point) -> str:
    casket = Disc(at, RADIUS)
    if (edge := field.floor.edge_gap(casket)) <= FROM_EDGE + EPSILON:
        return f"That is {inches(edge)} from an edge: it must be over {inches(FROM_EDGE)}."
    for other in field.all(Kind.CASKET):
        if gap(casket, other.shape) <= APART + EPSILON:
            apart = field.walls.distance(casket, other.shape, APART + 1)
            if apart <= APART + EPSILON:
                return f"That is {inches(apart)} from a casket: it must be over {inches(APART)}."
    return ""


def _places(field: Field) -> Iterator[tuple[Point, float]]:
    """At most one to a square."""
    inner, used = inner_places(field.floor), set()
    for at in Stream(field.terrain.serial).sample(inner, len(inner)):
        if square_at(at) in used or terrain_obstruction(field, Disc(at, RADIUS)):
            continue
        if not _objection(field, at):
            used.add(square_at(at))
            yield at, 0.0


@lru_cache(maxsize=8)
def _has_room(field: Field) -> bool:
    return any(_places(field))


def _place(battle: Battle, seat: int, optional: bool) -> Flow[None]:
    field = battle.field
    if not _has_room(field):
        note = (
            f"It must be over {inches(FROM_EDGE)} from the edges and {inches(APART)} from others."
        )
        report(battle, _RULE, seat, "There is no room for a loot casket", Kind.CASKET, note=note)
        return
    prompt = "You may place another loot casket" if optional else "Place a loot casket"
    prompt += f", over {inches(FROM_EDGE)} from the edges"
    prompt += f" and {inches(APART)} from any other." if field.all(Kind.CASKET) else "."
    squares = dict.fromkeys(map(square_at, inner_places(field.floor)))
    yield from place_marker(
        battle,
        seat,
        Kind.CASKET,
        _RULE,
        prompt,
        lambda: _places(field),
        stops=[Done(label="Place no more")] if optional else [],
        objection=lambda at: _objection(field, at),
        zone=tuple(rectangle(centre_of(square), SQUARE, SQUARE) for square in squares),
    )
