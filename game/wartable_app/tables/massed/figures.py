"""How a ruleset's units look, and where they stand."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from math import dist
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from pygame import Rect, Surface

from wartable.geometry.plane import Point
from wartable_app.art import paint
from wartable_app.art.palette import Colour
from wartable_app.tables.lens import Lens
from wartable_app.tables.massed import outlines
from wartable_app.tables.massed.plates import Plate
from wartable_app.widgets import Image, Widget

_MARGIN = 0.28
"""The inches between a unit's bases and its ring."""
_FAINT = 90


class Piece(Protocol):
    """A unit. Each of its models is a named tuple with `id`, `at` and `damage`."""

    id: str
    seat: int
    name: str
    models: Any
    facing: float


U = TypeVar("U", bound=Piece)


class Status(NamedTuple):
    words: str
    glyph: str
    """Empty if it has no badge on the table."""
    colour: Colour
    rule: str


class Figures(ABC, Generic[U]):
    shows_sight = True
    """Whether the statuses say what can be read from where the bases stand."""
    acting = ""
    """The unit that is in the middle of its move or its attack, and so is not yet done."""

    def __init__(self, units: Mapping[str, U]) -> None:
        self.unit = units

    @abstractmethod
    def stands(self, unit: U) -> bool:
        """Whether it is on the table."""

    @abstractmethod
    def radius(self, unit: U, model: Any) -> float: ...

    @abstractmethod
    def token(self, unit: U, model: Any, inch: float, facing: float | None = None) -> Surface:
        """A square, to be centred on the base."""

    @abstractmethod
    def emblem(self, unit: U, radius: float) -> Surface:
        """A token that stands for the whole unit."""

    @abstractmethod
    def strength(self, unit: U) -> tuple[int, int]:
        """What is left, and what there was: in models or, if it is `single`, in damage."""

    @abstractmethod
    def single(self, unit: U) -> bool:
        """Whether it began as one model."""

    @abstractmethod
    def statuses(self, unit: U) -> list[Status]:
        """The most pressing first."""

    @abstractmethod
    def plate_above(self, unit: U) -> bool:
        """Whether its plate goes above it by choice, to be away from the enemy."""

    def livery(self, seat: int) -> int:
        """As `Kit.livery`."""
        return seat

    def on_table(self) -> list[U]:
        return [each for each in self.unit.values() if self.stands(each)]

    def portrait(self, unit: U, size: float) -> Widget:
        return Image(
            lambda room: self.emblem(unit, room[0] * 0.42), width=size, height=size, anchor="centre"
        )

    def plate(self, unit: U) -> Plate:
        left, whole = self.strength(unit)
        badges = {each.glyph: each.colour for each in self.statuses(unit) if each.glyph}
        strength = f"{left}" if left == whole else f"{left}/{whole}"
        livery = self.livery(unit.seat)
        return Plate(livery, unit.name, strength, self.single(unit), tuple(badges.items()))

    def draw(self, surface: Surface, lens: Lens, unit: U, *, faint: bool = False) -> None:
        for model in unit.models:
            token = self.token(unit, model, lens.inch)
            if faint:
                token = token.copy()
                token.set_alpha(_FAINT)
            paint.stamp(surface, token, lens.pixel(model.at))

    # Where they stand

    def places(self, unit: U) -> tuple[Point, ...]:
        return tuple([each.at for each in unit.models])

    def middle(self, unit: U) -> Point:
        return outlines.middle(self.places(unit))

    def reach(self, unit: U, inches: float = 0) -> tuple[float, ...]:
        """From the centre of each base to so far beyond its edge."""
        return tuple([self.radius(unit, each) + inches for each in unit.models])

    def outline(self, unit: U) -> tuple[Point, ...]:
        return outlines.hull(self.places(unit), self.reach(unit, _MARGIN))

    def box(self, unit: U, lens: Lens) -> Rect:
        bases = [*zip(self.places(unit), self.reach(unit), strict=True)]
        low = Point(min(at.x - r for at, r in bases), min(at.y - r for at, r in bases))
        high = Point(max(at.x + r for at, r in bases), max(at.y + r for at, r in bases))
        (left, top), (right, bottom) = lens.pixels([low, high])
        return Rect(left, top, right - left, bottom - top)

    def standing_at(self, at: Point) -> tuple[U | None, Any]:
        """The nearest base's unit and model, if the point is on it or close by."""
        gaps: Sequence[tuple[float, U | None, Any]] = [
            (dist(each.at, at) - self.radius(unit, each), unit, each)
            for unit in self.on_table()
            for each in unit.models
        ]
        gap, unit, model = min(gaps, key=lambda each: each[0], default=(1.0, None, None))
        return (unit if gap <= 0.55 else None), (model if gap <= 0.2 else None)
