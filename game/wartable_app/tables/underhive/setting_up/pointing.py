"""What the modes share in which a ghost follows the pointer, and a click sets it down."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import partial
from typing import Generic, TypeVar

from pygame import Surface

from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.errors import IllegalChoice
from wartable.geometry.plane import Disc, Point, Shape
from wartable.underhive.battle import Battle
from wartable.underhive.floor import Floor, tile_shape
from wartable_app.art import overlays, palette
from wartable_app.tables.kit import Host
from wartable_app.tables.lens import Lens, Pixel
from wartable_app.tables.underhive.mode import Deciding, Spot
from wartable_app.tables.underhive.setting_up import shelves
from wartable_app.widgets import Button, Column, Row, Widget

Answer = TypeVar("Answer", bound=Option)
Region = list[tuple[list[Point], list[list[Point]]]]
"""Shells, each with its holes."""

_SUGGEST = "underhive.suggestion"
_TURNS = {"left": -1, "right": 1}


class Pointing(Deciding, ABC, Generic[Answer]):
    inspects = False
    answer_type: type[Answer]
    turns = False
    """Whether the thing has a way round."""

    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        self.suggestions = [o for o in decision.options if isinstance(o, self.answer_type)]
        self.ghost: Answer | None = None
        """What a click would answer."""
        self.objection: IllegalChoice | None = None

    @abstractmethod
    def answer_at(self, at: Point) -> Answer:
        """The legal answer that the pointer means or, if none is near, the illegal one."""

    @abstractmethod
    def draw_ghost(self, surface: Surface, lens: Lens, ghost: Answer) -> Shape:
        """Returns the ground that it covers."""

    def allows(self, answer: Option) -> bool:
        return self.host.refusal(answer) is None

    def show_ghost(self, ghost: Answer | None) -> None:
        if ghost != self.ghost:
            self.ghost = ghost
            self.objection = self.host.refusal(ghost) if ghost else None

    def hover(self, spot: Spot | None) -> None:
        self.show_ghost(self.answer_at(spot.at) if spot else None)

    def click(self, spot: Spot) -> None:
        self.host.choose(self.answer_at(spot.at))

    @property
    def clickable(self) -> bool:
        return self.ghost is not None and self.objection is None

    def handles(self, option: Option) -> bool:
        return isinstance(option, self.answer_type)

    def draw_over(self, surface: Surface, lens: Lens, scale: float) -> None:
        if self.ghost is None:
            return
        box = lens.box(self.draw_ghost(surface, lens, self.ghost))
        if self.objection:
            under = (box.centerx, box.bottom + 24 * scale)
            draw_plate(surface, lens, self.objection.reason, under, scale, palette.DANGER_TEXT)

    def shelf_of(self, title: str, *content: Widget, hint: str = "") -> Widget:
        """With the buttons that turn the thing, and that set it down unaided."""
        turning = (
            Button(
                side.capitalize(),
                partial(self._turn, steps),
                icon=f"rotate-{side}",
                size=15,
                action=f"underhive.turn-{side}",
                tooltip=f"Turn it {side}. Shift and the wheel turn it too.",
                grow=1,
                name=f"turn {side}",
            )
            for side, steps in _TURNS.items()
        )
        unaided = Button(
            "Place one for me",
            lambda: self.host.choose(self.suggestion()),
            icon="auto-fix",
            size=15,
            action=_SUGGEST,
        )
        buttons = Column(
            Row(*turning, gap=6) if self.turns else None,
            unaided,
            gap=6,
            justify="centre",
            width=256,
        )
        return shelves.shelf(title, self.decision.rule, *content, buttons, hint=hint)

    def suggestion(self) -> Option:
        return self.decision.options[0]

    def _turn(self, steps: int) -> None:
        self.rotate(steps)
        self.changed()


def draw_plate(
    surface: Surface,
    lens: Lens,
    words: str,
    centre: Pixel,
    scale: float,
    colour: palette.Colour = palette.GOLD,
    solid: bool = False,
) -> None:
    """Within the board, whatever part of it is being drawn."""
    plate = overlays.plate(words, scale, colour, solid)
    surface.blit(plate, plate.get_rect(center=centre).clamp(lens.frame))


def on_the_tiles(shapes: Sequence[Shape], floor: Floor) -> Region:
    """The ground that they cover between them, so that a zone has one outline."""
    import shapely

    parts = [
        shapely.Point(each.centre).buffer(each.radius)
        if isinstance(each, Disc)
        else shapely.Polygon(each)
        for each in shapes
    ]
    tiles = shapely.union_all([shapely.Polygon(tile_shape(laid)) for laid in floor.tiles])
    return [
        (
            [Point(*corner) for corner in part.exterior.coords],
            [[Point(*corner) for corner in hole.coords] for hole in part.interiors],
        )
        for part in shapely.get_parts(shapely.union_all(parts).intersection(tiles))
        if isinstance(part, shapely.Polygon) and not part.is_empty
    ]


def draw_zone(surface: Surface, lens: Lens, region: Region, seat: int) -> None:
    parts = [(lens.pixels(shell), [*map(lens.pixels, holes)]) for shell, holes in region]
    overlays.draw_zone(surface, parts, palette.side(seat))
