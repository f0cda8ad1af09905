"""The words that go with a plan: its key, its credit, and every measurement."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING

from wartable.doubles.battle import Battle
from wartable.doubles.layouts import HEIGHT, WIDTH, Area
from wartable.doubles.mission.regions import area_place, objective_place
from wartable.storage.doubles.kdc.source import ATTRIBUTION, CREDIT, CREDIT_LINK
from wartable_app.art import palette, panels, text
from wartable_app.tables.doubles.scoring.keeper import drawing, measures
from wartable_app.tables.doubles.scoring.keeper.plan import Plan
from wartable_app.widgets import (
    Button,
    Caption,
    Column,
    Flow,
    Icon,
    Label,
    Overlay,
    Panel,
    Point,
    Row,
    Scroll,
    Stack,
    Text,
    Widget,
)

if TYPE_CHECKING:
    from wartable_app.app import App

_ADVICE = (
    f"The table is {WIDTH:g}″ by {HEIGHT:g}″, and the grid is 6″. Each distance runs from the "
    "nearest edge to a dotted corner, to a quarter of an inch. Point at a piece to pick it out."
)


def key() -> Widget:
    def entry(icon: str, colour: str, words: str) -> Widget:
        return Row(Icon(icon, 14, colour), Label(words, text.SMALL), gap=4, align="centre")

    credit = Label(CREDIT, text.SMALL.coloured(palette.LINK))
    credit.tooltip = f"{ATTRIBUTION} {CREDIT_LINK}"
    return Flow(
        entry("square", drawing.DENSE, "Dense"),
        entry("square-outline", drawing.LIGHT, "Light"),
        entry("dots-horizontal", palette.TEXT, "Territories meet"),
        credit,
        gap=14,
        justify="centre",
    )


class _Entry(Row):
    def __init__(self, tag: str, title: str, lines: list[str], point: Callable[[bool], object]):
        mark = Label(tag, text.STRONG.coloured(palette.GOLD), width=22, anchor="top")
        words = (Text(each, text.SMALL) for each in lines)
        super().__init__(mark, Column(Text(title, text.Style(15)), *words, grow=1), name=title)
        self._point = point

    @property
    def focusable(self) -> bool:
        return True

    def hit(self, pos: Point) -> Widget | None:
        return self if self.rect.collidepoint(pos) else None

    def on_hover(self, pos: Point | None) -> None:
        self._point(pos is not None)


def _contents(area: Area) -> str:
    kinds = {
        kind: Counter(each.name.lower() for each in area.features if each.dense is dense)
        for kind, dense in (("Dense", True), ("Light", False))
    }
    told = {
        kind: ", ".join(name + f" ×{count}" * (count > 1) for name, count in found.items())
        for kind, found in kinds.items()
    }
    return " ".join(f"{kind}: {names}." for kind, names in told.items() if names)


def measurements(battle: Battle, plan: Plan) -> Widget:
    layout = battle.layout

    def entry(place: str, title: str, lines: list[str]) -> Widget:
        tag, told = measures.tag(place), [*filter(None, lines)]
        return _Entry(tag, title, told, lambda over: plan.point_out(place if over else ""))

    rows: list[Widget] = [Text(_ADVICE, text.SMALL), Caption("Terrain areas")]
    for number, area in enumerate(layout.areas):
        corners = [measures.in_words(at) for e in area.outlines for at in measures.corners(e)]
        title = f"{area.name}, {' and '.join(map(measures.size, area.outlines))}"
        rows.append(entry(area_place(number), title, [*corners, _contents(area)]))
    rows.append(Caption("Objectives"))
    for number, each in enumerate(layout.objectives):
        on = "" if each.area is None else f"Terrain area {measures.letter(each.area)}"
        rows.append(entry(objective_place(number), each.name, [on or measures.in_words(each.at)]))
    rows.append(Caption("Zones and territories, by their corners"))
    for kind, both in (("zone", layout.zones), ("territory", layout.territories)):
        for side, region in enumerate(both):
            lines = [measures.in_words(at) for at in measures.inner_corners(region)]
            if radius := measures.curve(region):
                lines.append(f"It keeps {measures.figure(radius)} from the centre.")
            rows.append(entry(f"{kind}:{side}", f"{drawing.ROLES[side]}’s {kind}", lines))
    return Column(*rows, Text(ATTRIBUTION, text.SMALL.coloured(palette.FAINT)), gap=6)


class LayoutScreen(Overlay):
    """The plan as large as the window allows."""

    def __init__(self, app: App, battle: Battle) -> None:
        super().__init__(app)
        self._battle = battle
        self.bind("doubles.layout", self.close)

    def build(self) -> Widget:
        battle, layout = self._battle, self._battle.layout
        plan = Plan(battle, lambda _: None)
        plan.show(battle, measuring=True)
        title = Text(f"Layout {layout.letter}: {layout.deployment}", text.TITLE, grow=1)
        side = Column(
            Row(title, Button("Close", self.close, action="back"), gap=8, align="centre"),
            Text(layout.name, text.NOTE),
            Scroll(measurements(battle, plan), grow=1),
            gap=8,
            width=400,
        )
        body = Row(Column(plan, key(), gap=4, grow=1), side, gap=16, grow=1)
        look = panels.Look(palette.INK, palette.GOLD_EDGE)
        return Stack(Panel(body, look=look, padding=(14, 10), grow=1), padding=8)
