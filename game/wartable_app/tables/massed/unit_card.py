"""The panel that shows one unit, and the parts that a ruleset builds its card from."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from pygame import Surface

from wartable_app.art import palette, panels, text
from wartable_app.art.illustration import illustration
from wartable_app.art.palette import Colour
from wartable_app.tables.massed.figures import Figures, Piece
from wartable_app.tables.massed.odds import NAME
from wartable_app.tables.parts import FadingScroll, Term, explanation
from wartable_app.widgets import Caption, Column, Flow, Grid, Icon, Label, Panel, Row, Text, Widget

_CELL = panels.Look("#22252E", "#30343F", radius=5)


class UnitCard(Panel):
    def __init__(self, make: Callable[[Any, Any, str], Widget]) -> None:
        """`make` is given the battle, a unit and `Figures.acting`: see `card`."""
        super().__init__(padding=1, name="unit card")
        self._make = make
        self._battle: object = None
        self._acting = ""
        self._cards: dict[str, Widget] = {}

    def show(self, battle: object, unit: Piece | None, acting: str) -> None:
        if battle is not self._battle or acting != self._acting:
            self._battle, self._acting, self._cards = battle, acting, {}
        if unit and unit.id not in self._cards:
            self._cards[unit.id] = self._make(battle, unit, acting)
        if self.children != (wanted := [self._cards[unit.id]] if unit else []):
            self.set(*wanted)


class _Banner(Row):
    def __init__(self, figures: Figures[Any], unit: Piece, about: str) -> None:
        self._colour = palette.side(figures.livery(unit.seat))
        pale = text.Style(14, palette.mix(self._colour, palette.WHITE, 0.6))
        words = Column(
            Text(unit.name, text.Style(18, face="display"), max_lines=3, name="unit name"),
            Label(about, pale, may_shorten=True),
            justify="centre",
            grow=1,
        )
        token = figures.portrait(unit, 52)
        super().__init__(token, words, gap=8, padding=(8, 2, 4, 2), min_height=62)

    def draw(self, surface: Surface) -> None:
        picture = illustration(None, self._colour, self.rect.size, centre=0.13, corner=self.px(7))
        surface.blit(picture, self.rect)


def card(
    figures: Figures[Any], unit: Piece, about: str, profile: Sequence[Widget], *rows: Widget | None
) -> Widget:
    found = [*figures.statuses(unit)]
    statuses = [
        Term(e.words + "," * (at < len(found)), e.rule, text.Style(14, e.colour, "semibold"))
        for at, e in enumerate(found, 1)
    ]
    body = Column(Flow(*statuses, gap=4) if statuses else None, *rows, gap=4)
    lower = Column(
        Grid(*profile, columns=len(profile), gap=3),
        FadingScroll(body, grow=1),
        gap=6,
        padding=(9, 0, 9, 8),
        grow=1,
    )
    return Column(_Banner(figures, unit, about), lower, gap=6, grow=1, cached=True)


def section(title: str, rows: list[Widget]) -> list[Widget]:
    return [Caption(title), *rows] if rows else []


def stat_cell(name: str, value: str, change: float, use: str, working: str) -> Widget:
    """A changed value has an arrow as well as a colour."""
    colour = palette.GREEN if change > 0 else palette.DANGER_TEXT if change else palette.TEXT
    arrow = (
        Icon("arrow-up-bold" if change > 0 else "arrow-down-bold", 11, colour) if change else None
    )
    return Panel(
        Label(name, text.SMALL, align="centre", may_shorten=True),
        Row(Label(value, text.Style(19, colour, "bold")), arrow, justify="centre", align="centre"),
        look=_CELL,
        padding=(0, 1),
        gap=0,
        tooltip=partial(explanation, name, use, working),
        name=f"stat:{name}",
    )


def line(glyph: str, name: str, aside: str, words: str, colour: Colour = palette.LINK) -> Widget:
    heading = Row(
        Icon(glyph, 15, colour),
        Text(name, NAME, grow=1),
        Label(aside, text.SMALL) if aside else None,
        gap=5,
        align="centre",
    )
    return Column(heading, Text(words, text.SMALL) if words else None)
