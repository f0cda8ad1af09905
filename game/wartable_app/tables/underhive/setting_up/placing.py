"""Setting a marker or a fighter down anywhere that the rules allow, before or during a battle."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from pygame import Surface

from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.geometry.plane import Disc, Point, Shape, ahead, bearing, distance, rectangle
from wartable.underhive.battle import Battle
from wartable.underhive.building.caskets import inner_places
from wartable.underhive.floor import Square, centre_of, square_at
from wartable.underhive.options import Put
from wartable.underhive.scenarios.zones import middle
from wartable.underhive.state import Fighter, Phase, Place
from wartable.underhive.terrain import (
    NAMES,
    OBSTACLES,
    SQUARE,
    Kind,
    Marker,
    full_wounds,
    marker_radius,
)
from wartable_app.art import overlays, palette
from wartable_app.art.paint import stamp
from wartable_app.tables.kit import Host
from wartable_app.tables.lens import Lens
from wartable_app.tables.underhive import fighter_tiles
from wartable_app.tables.underhive.art import fighters, pieces
from wartable_app.tables.underhive.lights import sight_of
from wartable_app.tables.underhive.mode import Ring, Spot
from wartable_app.tables.underhive.setting_up import shelves
from wartable_app.tables.underhive.setting_up.pointing import Pointing, draw_zone, on_the_tiles
from wartable_app.tables.underhive.setting_up.snapping import Snapper
from wartable_app.widgets import Size, Widget

_STEP = 15
"""Degrees to a press of a turning key."""
_DEAD_ZONE = 0.3
"""How far, in inches, a drag must go to show a direction."""
_HINT = 0.18
"""The radius of the dots that show places which are sure to be legal."""
_OBSTACLE_ROOM = 0.75
_ADVICE = {
    Kind.BARRICADE: "It gives cover to a fighter who is close behind it, and slows a crossing.",
    Kind.OBSTACLE: "It gives cover, and slows a fighter who climbs over it.",
    Kind.CASKET: "Fighters can open a casket, or carry it off.",
    Kind.CACHE: "It helps the Ammo checks of any fighter beside it, friend or foe.",
    Kind.RELIC: "It steadies the nerve of your fighters who are near it.",
    Kind.TARGET: "The attackers must destroy it. Walls round it make them come close.",
    Kind.CAPTIVE: "The attackers must reach the captive, and then get it to an edge.",
}


class _Placing(Pointing[Put]):
    """A click sets it down. So does a drag, which also turns it."""

    answer_type = Put

    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        self._zone: Sequence[Shape] = decision.about.get("zone", ())
        self._region = on_the_tiles(self._zone, battle.field.floor)
        self._bearing: float | None = None
        """The way that the player has turned it, if they have."""
        self._anchor: Point | None = None
        self._snapper: Snapper

    @abstractmethod
    def put(self, at: Point) -> Put: ...

    def answer_at(self, at: Point) -> Put:
        known = [each.at for each in self.suggestions]
        return self.put(self._snapper.nearest(at, lambda at: self.allows(self.put(at)), known))

    def focus(self) -> list[Point]:
        return [each.at for each in self.suggestions[:1]]

    def hover(self, spot: Spot | None) -> None:
        if self._anchor is None:
            super().hover(spot)

    def rotate(self, steps: int) -> None:
        if self.turns:
            now = self.ghost.bearing if self.ghost else self._bearing or 0
            self._bearing = float((round(now / _STEP) + steps) * _STEP % 360)
            self.hover(self.spot)

    def grip(self, spot: Spot) -> bool:
        self._anchor = spot.at if self.turns and self.allows(self.answer_at(spot.at)) else None
        return self._anchor is not None

    def drag(self, spot: Spot) -> None:
        if self._anchor is not None:
            if distance(self._anchor, spot.at) > _DEAD_ZONE:
                self._bearing = float(round(bearing(self._anchor, spot.at)) % 360)
            self.show_ghost(self.answer_at(self._anchor))

    def drop(self, spot: Spot) -> None:
        self.drag(spot)
        held, self._anchor = self._anchor, None
        if held is not None and self.ghost:
            self.host.choose(self.ghost)

    def back(self) -> bool:
        held, self._anchor = self._anchor, None
        return held is not None

    def draw_floor(self, surface: Surface, lens: Lens, scale: float) -> None:
        draw_zone(surface, lens, self._region, self.decision.seat)
        for each in self.suggestions:
            overlays.draw_ring(surface, lens.pixel(each.at), _HINT * lens.inch, fill=0.6)


class PlacingMarker(_Placing):
    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        self._kind = Kind(decision.about["what"])
        self.title = NAMES[self._kind]
        self.turns = self._kind in OBSTACLES
        radius = _OBSTACLE_ROOM if self.turns else marker_radius(self._kind)
        if battle.state.phase is Phase.CASKETS and battle.field.all(Kind.CASKET):
            self._narrow_zone()
        self._snapper = Snapper(battle, radius, self._zone)

    def put(self, at: Point) -> Put:
        return Put(at, self._bearing or 0.0)

    def shelf(self) -> Widget:
        def picture(size: Size) -> Surface:
            return pieces.piece(self._marker(Put(Point(0, 0))), min(size) / (1.6 + self.turns))

        how = "Click to set it down"
        how += ", or press and drag to turn it as you do." if self.turns else "."
        return self.shelf_of(
            self.title.capitalize(),
            shelves.sample(picture),
            shelves.advice(f"{how} {_ADVICE.get(self._kind, '')}".strip()),
        )

    def draw_ghost(self, surface: Surface, lens: Lens, ghost: Put) -> Shape:
        marker = self._marker(ghost)
        stamp(surface, pieces.ghost(marker, lens.inch, not self.objection), lens.pixel(ghost.at))
        colour = palette.DANGER if self.objection else palette.GOLD
        overlays.draw_outline(surface, lens.outline(marker.shape), colour, 0)
        return marker.shape

    def _narrow_zone(self) -> None:
        """To the squares that the caskets already down leave room in, which may be few."""
        floor = self.battle.field.floor
        squares: set[Square] = set()
        for at in inner_places(floor):
            if square_at(at) not in squares and self.allows(Put(at)):
                squares.add(square_at(at))
        self._zone = [rectangle(centre_of(each), SQUARE, SQUARE) for each in sorted(squares)]
        self._region = on_the_tiles(self._zone, floor)

    def _marker(self, put: Put) -> Marker:
        kind, seat = self._kind, self.decision.seat
        owner = 1 - seat if kind is Kind.CAPTIVE else seat
        return Marker("", kind, put.at, put.bearing, owner, full_wounds(kind))


class PlacingFighter(_Placing):
    title = "deployment"
    turns = True

    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        self._queue = [battle.fighter[each] for each in decision.about["fighters"]]
        if battle.state.phase is not Phase.DEPLOYMENT:
            self.title = "arrival"
        content = battle.content
        items = {
            each.id: shelves.choice(
                fighter_tiles.portrait(content, battle.card(each), each.seat, 54),
                each.name,
                fighter_tiles.card_tip(content, battle.card(each), each.seat),
                f"waiting {each.id}",
            )
            for each in self._queue
        }
        self._strip = shelves.Strip(items, 74, self._pick)
        self._take_up(self._queue[0])

    def put(self, at: Point) -> Put:
        facing = self._bearing
        if facing is None:
            enemies = [each.at for each in self.battle.enemies(self._fighter)]
            threat = min(
                enemies, key=partial(distance, at), default=middle(self.battle.field.floor)
            )
            facing = float(round(bearing(at, threat)) % 360)
        return Put(at, facing, self._fighter.id)

    def shelf(self) -> Widget:
        emerging = self._fighter.place is Place.TABLE
        title = "Coming out" if emerging else f"{len(self._queue)} to set up"
        return self.shelf_of(title, self._strip, hint="Drag to set facing")

    def rings(self) -> Mapping[str, Ring]:
        return {}

    def suggestion(self) -> Option:
        """The suggested places were found for the first fighter, and may not suit another."""
        puts = [replace(self.answer_at(each.at), bearing=each.bearing) for each in self.suggestions]
        return next(filter(self.allows, puts), self.decision.options[0])

    def click_listed(self, fighter: Fighter) -> None:
        if fighter.id in self.decision.about["fighters"]:
            self._take_up(fighter)

    def next_fighter(self) -> None:
        self._take_up(self._queue[(self._queue.index(self._fighter) + 1) % len(self._queue)])

    def draw_floor(self, surface: Surface, lens: Lens, scale: float) -> None:
        """With what the fighter would see from there."""
        super().draw_floor(surface, lens, scale)
        if (ghost := self.ghost) and not self.objection:
            there = replace(self._fighter, at=ghost.at, facing=ghost.bearing)
            sight_of(self.battle, there).draw(surface, lens)

    def draw_ghost(self, surface: Surface, lens: Lens, ghost: Put) -> Shape:
        battle, fighter = self.battle, self._fighter
        radius, centre = battle.radius(fighter), lens.pixel(ghost.at)
        if self._anchor is not None:
            tip = lens.pixel(ahead(ghost.at, ghost.bearing, radius + 3))
            overlays.draw_ruler(surface, [centre, tip])
        figure = fighter_tiles.figure_of(battle.content, battle.card(fighter), fighter.seat)
        figure = replace(figure, facing=ghost.bearing)
        fighters.draw_ghost(surface, figure, centre, radius * lens.inch, not self.objection)
        colour = palette.DANGER if self.objection else palette.GOLD
        overlays.draw_ring(surface, centre, radius * lens.inch + 2, colour)
        return Disc(ghost.at, radius)

    def _take_up(self, fighter: Fighter) -> None:
        self._fighter, self.selected = fighter, fighter.id
        self._snapper = Snapper(self.battle, self.battle.radius(fighter), self._zone, fighter.id)
        self._strip.mark(fighter.id)
        self.hover(self.spot)

    def _pick(self, id_: str) -> None:
        self._take_up(self.battle.fighter[id_])
        self.changed()
