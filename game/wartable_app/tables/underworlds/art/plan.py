"""A battlefield as the painter sees it: plain data, in pixels."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from wartable_app.art import palette
from wartable_app.art.hexagon import Hexagon
from wartable_app.art.paint import Size
from wartable_app.art.palette import Colour
from wartable_app.art.svg import Point

Kind = Literal["plain", "starting", "blocked", "lethal"]

_STONES = (palette.STONE_COOL, palette.STONE_WARM, "#4B564E", "#554D5A", "#5A4D4E", "#55575A")


class Slab(NamedTuple):
    """One hex. Its territory is a seat, or None for no one's."""

    centre: Point
    territory: int | None = None
    kind: Kind = "plain"

    @property
    def stone(self) -> Colour:
        if self.territory is None:
            return palette.MIDDLE_ROW
        return _STONES[self.territory % len(_STONES)]


@dataclass(frozen=True, slots=True)
class Plan:
    size: Size
    hexagon: Hexagon
    slabs: tuple[Slab, ...]

    def resized(self, size: Size) -> "Plan":
        across, down = size[0] / max(1, self.size[0]), size[1] / max(1, self.size[1])
        slabs = tuple(
            slab._replace(centre=(slab.centre[0] * across, slab.centre[1] * down))
            for slab in self.slabs
        )
        return Plan(size, self.hexagon._replace(radius=self.hexagon.radius * across), slabs)
