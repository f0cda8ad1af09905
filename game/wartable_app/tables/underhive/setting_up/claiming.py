"""Choices that are made by clicking on the table: an edge, a tile or a casket."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import partial

from pygame import Rect, Surface

from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.geometry.plane import Point, Polygon, contains, distance
from wartable.underhive.battle import Battle
from wartable.underhive.options import Pick, Take
from wartable.underhive.scenarios import zones
from wartable.underhive.terrain import Kind, Marker
from wartable_app.art import overlays, palette
from wartable_app.tables.kit import Host
from wartable_app.tables.lens import Lens
from wartable_app.tables.underhive.art import pieces
from wartable_app.tables.underhive.mode import Deciding, Spot
from wartable_app.tables.underhive.plates import Plates
from wartable_app.tables.underhive.setting_up import shelves
from wartable_app.tables.underhive.setting_up.pointing import draw_zone, on_the_tiles
from wartable_app.widgets import Button, Image, Size, Widget

_BAND = 2.0
_CASKET_PULL = 1.5


class _Claiming(Deciding, ABC):
    inspects = False
    miss: str
    """What is wrong with a click on nothing that can be chosen."""

    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        self.choices: dict[str, Option] = {
            each.what: each for each in decision.options if isinstance(each, Pick | Take)
        }

    @abstractmethod
    def choice_at(self, at: Point) -> str | None: ...

    @property
    def pointed(self) -> str | None:
        return self.choice_at(self.spot.at) if self.spot else None

    @property
    def clickable(self) -> bool:
        return self.pointed is not None

    def handles(self, option: Option) -> bool:
        return True

    def click(self, spot: Spot) -> None:
        if key := self.choice_at(spot.at):
            self.host.choose(self.choices[key])
        else:
            self.host.app.refuse(self.miss, self.decision.rule)


class _ClaimingGround(_Claiming):
    heading: str
    advice: str

    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        self._zones: Mapping[str, Sequence[Polygon]] = decision.about["zones"]
        floor = battle.field.floor
        self._regions = {key: on_the_tiles(shapes, floor) for key, shapes in self._zones.items()}

    def shelf(self) -> Widget:
        buttons = (
            Button(str(option), partial(self.host.choose, option), anchor="centre")
            for option in self.choices.values()
        )
        advice = shelves.advice(self.advice)
        return shelves.shelf(self.heading, self.decision.rule, advice, *buttons)

    def handle_of(self, key: str) -> Polygon:
        """What is lit and labelled for one choice."""
        return self._zones[key][0]

    def hatch(self, surface: Surface, lens: Lens, key: str, seat: int) -> None:
        draw_zone(surface, lens, self._regions[key], seat)

    def draw_floor(self, surface: Surface, lens: Lens, scale: float) -> None:
        for key in self.choices:
            overlays.draw_outline(surface, lens.pixels(self.handle_of(key)))
        if self.pointed:
            self.hatch(surface, lens, self.pointed, self.decision.seat)

    def draw_over(self, surface: Surface, lens: Lens, scale: float) -> None:
        plates = Plates(surface, lens, scale, None)
        for key, option in self.choices.items():
            centre = Rect(lens.box(self.handle_of(key)).center, (1, 1)).clamp(lens.frame).topleft
            plates.put(str(option), lens.point(centre), 0, palette.GOLD, solid=key == self.pointed)


class ClaimingEdge(_ClaimingGround):
    title = "edge"
    miss = "Click near one of the table's four edges."
    heading = "Your edge"
    advice = "Point at an edge to see where each gang would be set up, and click to take it."
    faces_the_enemy = True
    """Whether the other gang gets the opposite one."""

    def choice_at(self, at: Point) -> str | None:
        floor = self.battle.field.floor
        edge = min(self.choices, key=lambda edge: zones.depth(floor, edge, at))
        return edge if zones.depth(floor, edge, at) <= zones.ZONE_DEPTH else None

    def handle_of(self, key: str) -> Polygon:
        return zones.strip(self.battle.field.floor, key, _BAND)

    def draw_floor(self, surface: Surface, lens: Lens, scale: float) -> None:
        super().draw_floor(surface, lens, scale)
        if self.pointed and self.faces_the_enemy:
            self.hatch(surface, lens, zones.OPPOSITE[self.pointed], 1 - self.decision.seat)


class ClaimingHalf(ClaimingEdge):
    title = "half"
    miss = "Click near one of the lit edges."
    heading = "Your half"
    advice = "Click an end of the table. Your relic and most of your crew start at the back of it."


class ClaimingEscape(ClaimingEdge):
    title = "escape edge"
    heading = "Your escape edge"
    advice = "Click an edge. Your crew starts within 6″ of it, and must carry the loot back to it."
    faces_the_enemy = False


class ClaimingTile(_ClaimingGround):
    title = "home tile"
    miss = "Choose one of the lit tiles: they have no casket."
    heading = "Your tile"
    advice = "Click a lit tile. Your crew starts by its outer edge, and brings caskets there."

    def choice_at(self, at: Point) -> str | None:
        return next((key for key in self.choices if contains(self.handle_of(key), at)), None)


class FillingCasket(_Claiming):
    title = "caskets"
    miss = "Choose one of the ringed caskets: the others are settled."

    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        self._caskets = {
            each.id: each for each in battle.field.all(Kind.CASKET) if each.id in self.choices
        }

    def shelf(self) -> Widget:
        def picture(casket: Marker, size: Size) -> Surface:
            return pieces.piece(casket, min(size) / 1.4)

        items = {
            key: shelves.choice(
                Image(partial(picture, casket), width=56, height=56),
                str(self.choices[key]),
                name=key,
            )
            for key, casket in self._caskets.items()
        }
        strip = shelves.Strip(items, 88, lambda key: self.host.choose(self.choices[key]))
        words = "Click a casket, here or on the table. Those that you leave hold the ammunition."
        return shelves.shelf("In secret", self.decision.rule, strip, shelves.advice(words))

    def choice_at(self, at: Point) -> str | None:
        nearest = min(self._caskets.values(), key=lambda each: distance(at, each.at))
        return nearest.id if distance(at, nearest.at) <= _CASKET_PULL else None

    def draw_floor(self, surface: Surface, lens: Lens, scale: float) -> None:
        for key, casket in self._caskets.items():
            fill = 0.5 if key == self.pointed else 0.18
            overlays.draw_ring(surface, lens.pixel(casket.at), lens.inch, fill=fill)
