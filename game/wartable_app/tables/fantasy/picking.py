"""Plain choices. Each has a button, and those that concern a unit, an edge or a card are lit."""

from collections.abc import Collection, Mapping
from functools import partial

from pygame import Surface

from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.fantasy import combat
from wartable.fantasy.battle import Battle
from wartable.fantasy.movers.deploying import ZONES
from wartable.fantasy.options import Pick
from wartable.fantasy.state import HEIGHT, WIDTH, Unit
from wartable.geometry.plane import Box, Point
from wartable_app.art import overlays, palette
from wartable_app.tables.fantasy.mode import Deciding, Spot
from wartable_app.tables.fantasy.panels import odds
from wartable_app.tables.kit import Host
from wartable_app.tables.lens import Lens
from wartable_app.tables.massed.mode import ending
from wartable_app.tables.massed.outlines import Ring
from wartable_app.tables.parts import main_button
from wartable_app.widgets import Widget, Words

_TITLES = {
    "edge": "table edge",
    "first-turn": "choice",
    "mulligan": "quests",
    "score": "quests",
    "discard": "quests",
    "combat": "combats",
    "sequence": "combats",
    "courage": "warlords",
    "flight": "flight",
    "single-out": "magic",
    "upkeep": "magic",
    "morale": "morale",
}
_STRIP = 3.0
_EDGES: dict[str, Box] = {
    "north": (0, 0, WIDTH, _STRIP),
    "south": (0, HEIGHT - _STRIP, WIDTH, HEIGHT),
    "west": (0, 0, _STRIP, HEIGHT),
    "east": (WIDTH - _STRIP, 0, WIDTH, HEIGHT),
}


class Picking(Deciding):
    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        self.title = _TITLES.get(decision.kind, "")
        self.picks = {each.what: each for each in decision.options if isinstance(each, Pick)}
        self.by_unit = {id_: each for id_, each in self.picks.items() if id_ in battle.unit}
        """What a click on each unit answers."""

    def waiting(self) -> Collection[str]:
        return [each for each in self.by_unit if self.battle.unit[each].seat == self.decision.seat]

    def rings(self) -> Mapping[str, Ring]:
        rings: dict[str, Ring] = {self.decision.about.get("target", ""): "danger"}
        for id_ in self.by_unit:
            rings[id_] = "choice" if id_ in self.waiting() else "target"
        return {**super().rings(), **rings}

    @property
    def clickable(self) -> bool:
        return bool(self.spot and self.spot.unit and self.spot.unit.id in self.by_unit)

    def click(self, spot: Spot) -> None:
        if spot.unit:
            self.click_listed(spot.unit)

    def click_listed(self, unit: Unit) -> None:
        if unit.id not in self.by_unit:
            super().click_listed(unit)
        elif not self.after_watching.running:
            self.host.choose(self.by_unit[unit.id])

    def next_unit(self) -> None:
        """To pick one here would answer the decision."""


class Joining(Picking):
    """A Moment of Courage."""

    def buttons(self) -> list[Widget]:
        return ending(self)


class Queuing(Picking):
    """Which unit piles in or consolidates next. The main button takes the first."""

    def handles(self, option: Option) -> bool:
        return True

    def instruction(self) -> Words:
        return f"{self.decision.prompt} Click it."

    def buttons(self) -> list[Widget]:
        id_, first = next(iter(self.by_unit.items()))
        press = self.after_watching.guard(partial(self.host.choose, first))
        return [main_button(f"Next: {self.battle.unit[id_].name}", press)]


class Testing(Picking):
    """Which unit takes the next morale test."""

    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        units = [battle.unit[each] for each in self.by_unit]
        self._card = odds.morale(battle, units) if host.shows_odds else None

    def instruction(self) -> Words:
        purpose = "to rally" if self.battle.unit[next(iter(self.by_unit))].routed else "for morale"
        return f"The marked units must test {purpose}. Test them all, or click the one to go next."

    def odds(self) -> Widget | None:
        return self._card

    def handles(self, option: Option) -> bool:
        return True

    def buttons(self) -> list[Widget]:
        every = self.decision.options[0]
        return [main_button(str(every), partial(self.host.choose, every))]


class Engaging(Picking):
    """Which combat is fought next. A click on any unit in one picks it."""

    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        self._combats = {e[0].id: e for e in combat.combats(battle) if e[0].id in self.picks}
        self.by_unit = {
            e.id: self.picks[key] for key, units in self._combats.items() for e in units
        }
        self.selected = self._key = next(iter(self._combats))
        self._cards: dict[str, Widget] = {}

    def instruction(self) -> Words:
        return "Click the combat that is fought next."

    def odds(self) -> Widget | None:
        if self.host.shows_odds and self._key not in self._cards:
            self._cards[self._key] = odds.fight(self.battle, self._combats[self._key])
        return self._cards.get(self._key)

    def handles(self, option: Option) -> bool:
        return True

    def buttons(self) -> list[Widget]:
        words = f"Next: {self.battle.unit[self._key].name}"
        return [main_button(words, partial(self.host.choose, self.picks[self._key]))]

    def rings(self) -> Mapping[str, Ring]:
        return {e: "target" if p.what == self._key else "choice" for e, p in self.by_unit.items()}

    def hover(self, spot: Spot | None) -> None:
        self.hover_listed(spot.unit if spot else None)

    def hover_listed(self, unit: Unit | None) -> None:
        if unit and unit.id in self.by_unit and self.by_unit[unit.id].what != self._key:
            self.selected = self._key = self.by_unit[unit.id].what
            self.changed()

    def next_unit(self) -> None:
        keys = [*self._combats]
        self.selected = self._key = keys[(keys.index(self._key) + 1) % len(keys)]


class Edging(Picking):
    """A table edge, to deploy on or to flee to."""

    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        boxes = ZONES if decision.kind == "edge" else _EDGES
        self._boxes = {each: boxes[each] for each in self.picks}

    @property
    def _pointed(self) -> str | None:
        x, y = self.spot.at if self.spot else (-1, -1)
        return next(
            (e for e, b in self._boxes.items() if b[0] <= x <= b[2] and b[1] <= y <= b[3]), None
        )

    def draw_over(self, surface: Surface, lens: Lens, scale: float) -> None:
        for edge, (left, top, right, bottom) in self._boxes.items():
            corners = (left, top), (right, top), (right, bottom), (left, bottom)
            polygon = lens.pixels(Point(*each) for each in corners)
            overlays.draw_outline(surface, polygon, fill=0.25 if edge == self._pointed else 0.1)
            centre = lens.pixel(Point((left + right) / 2, (top + bottom) / 2))
            overlays.draw_plate(surface, edge.capitalize(), centre, scale, palette.GOLD, solid=True)

    @property
    def clickable(self) -> bool:
        return self._pointed is not None

    def click(self, spot: Spot) -> None:
        if edge := self._pointed:
            self.host.choose(self.picks[edge])


class Questing(Picking):
    """A mulligan, a discard, or which of several quests to score."""

    def quests(self) -> Mapping[str, tuple[str, Option]]:
        if self.decision.kind == "mulligan":
            redraw = self.decision.options[0]
            return {"": (str(redraw), redraw)}
        return {id_: (self.decision.kind.capitalize(), each) for id_, each in self.picks.items()}

    def instruction(self) -> Words | None:
        if self.decision.kind == "discard":
            return "Click a quest to discard it and draw another next round, or keep them all."
        return None

    def buttons(self) -> list[Widget]:
        return ending(self, primary=True)
