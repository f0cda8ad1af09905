"""Doors and ductways, which go only into the places that the walls leave for them."""

from pygame import Surface

from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.geometry.plane import Disc, Point, Shape, gap
from wartable.underhive.battle import Battle
from wartable.underhive.building import doors, ductways
from wartable.underhive.options import HangDoor, Put
from wartable.underhive.terrain import Door, Ductway
from wartable_app.art import overlays, palette
from wartable_app.art.paint import stamp
from wartable_app.tables.kit import Host
from wartable_app.tables.lens import Lens
from wartable_app.tables.underhive.art import pieces
from wartable_app.tables.underhive.setting_up import shelves
from wartable_app.tables.underhive.setting_up.pointing import Pointing
from wartable_app.widgets import Caption, Column, KeyCap, Row, Segmented, Size, Widget

_PULL = 2.0
"""How near, in inches, the pointer must be to a slot to mean it."""
_ORIGIN = Point(0.0, 0.0)
_TERMINALS = {"none": "None", "one": "One side", "both": "Both sides"}


def _is_near(at: Point, slot: Door | Ductway) -> bool:
    return gap(Disc(at, 0), slot.shape) <= _PULL


def _light(surface: Surface, lens: Lens, slots: tuple[Door | Ductway, ...]) -> None:
    for slot in slots:
        overlays.draw_outline(surface, lens.pixels(slot.shape), palette.GOLD, 0.25)


class HangingDoor(Pointing[HangDoor]):
    title = "door"
    answer_type = HangDoor

    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        self._slots: tuple[Door, ...] = decision.about["slots"]
        self._terminals = Segmented(_TERMINALS, "none", self._fit, name="terminals")

    def shelf(self) -> Widget:
        heading = Row(
            Caption("Terminals", grow=1),
            KeyCap("underhive.turn-left"),
            KeyCap("underhive.turn-right"),
            gap=4,
        )
        words = (
            "Click a lit doorway. A door with a terminal is locked, and opens only from a "
            "terminal or by force. A lone terminal goes on the side that you point at."
        )
        return self.shelf_of(
            "Door",
            Column(heading, self._terminals, justify="centre", gap=5, width=300),
            shelves.advice(words),
        )

    def answer_at(self, at: Point) -> HangDoor:
        slot = doors.nearest_slot(self._slots, at)
        if not _is_near(at, slot):
            return HangDoor(at, slot.bearing)
        terminals = self._terminals.value
        if terminals == "one":
            terminals = doors.sides(slot)[at.x < slot.at.x if slot.bearing else at.y > slot.at.y]
        return HangDoor(slot.at, slot.bearing, terminals)

    def suggestion(self) -> Option:
        """With the terminals that are chosen."""
        return self.answer_at(self.suggestions[0].at)

    def rotate(self, steps: int) -> None:
        ways = list(_TERMINALS)
        self._terminals.value = ways[(ways.index(self._terminals.value) + steps) % len(ways)]
        self.hover(self.spot)

    def draw_floor(self, surface: Surface, lens: Lens, scale: float) -> None:
        _light(surface, lens, self._slots)

    def draw_ghost(self, surface: Surface, lens: Lens, ghost: HangDoor) -> Shape:
        length = doors.nearest_slot(self._slots, ghost.at).length
        door = doors.hung(Door("", ghost.at, length, ghost.bearing), ghost.terminals)
        stamp(surface, pieces.ghost(door, lens.inch, not self.objection), lens.pixel(door.at))
        for terminal in door.terminals:
            stamp(surface, pieces.terminal(lens.inch), lens.pixel(terminal))
            overlays.draw_ring(surface, lens.pixel(terminal), 0.55 * lens.inch)
        return door.shape

    def _fit(self, _terminals: str) -> None:
        self.hover(self.spot)
        self.changed()


class SettingDuctway(Pointing[Put]):
    title = "ductway"
    answer_type = Put

    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        self._slots: tuple[Ductway, ...] = decision.about["slots"]

    def shelf(self) -> Widget:
        def picture(size: Size) -> Surface:
            return pieces.piece(Ductway("", _ORIGIN, 0), min(size) / 2.6)

        words = (
            "Click a lit place in a wall. Fighters can crawl through a ductway, and shoot "
            "through it at an enemy by the far end."
        )
        return self.shelf_of("Ductway", shelves.sample(picture), shelves.advice(words))

    def answer_at(self, at: Point) -> Put:
        slot = ductways.nearest_slot(self._slots, at)
        return Put(slot.at if _is_near(at, slot) else at, slot.bearing)

    def draw_floor(self, surface: Surface, lens: Lens, scale: float) -> None:
        _light(surface, lens, self._slots)

    def draw_ghost(self, surface: Surface, lens: Lens, ghost: Put) -> Shape:
        ductway = Ductway("", ghost.at, ghost.bearing)
        stamp(surface, pieces.ghost(ductway, lens.inch, not self.objection), lens.pixel(ghost.at))
        return ductway.shape
