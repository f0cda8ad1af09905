"""The secret battle formations: a sheet of one army's units, and its limit on reserves."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from wartable.doubles.battle import Battle
from wartable.doubles.moves import formations, transports
from wartable.doubles.options import Stow
from wartable.doubles.state import Place, Unit, team_of
from wartable.engine.options import Done, Option
from wartable.engine.requests import Decision
from wartable.geometry.plane import Point
from wartable_app.art import palette, panels, text
from wartable_app.tables.doubles.mode import Deciding
from wartable_app.tables.kit import Host
from wartable_app.tables.parts import FadingScroll, main_button
from wartable_app.widgets import (
    Bar,
    Button,
    Column,
    Label,
    Panel,
    Row,
    RuleLink,
    Text,
    Widget,
    Words,
)

_WIDTH = 560
_BESIDE = 2
"""The most buttons in a row."""


class _Choice(Button):
    may_shorten = True


class Stowing(Deciding):
    title = "battle formations"

    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        seat, team = decision.seat, team_of(decision.seat)
        self._plan, force = formations.noted(battle, team), battle.units(team, Place.WAITING)
        self._carriers = [each for each in force if transports.hold_of(battle, each)]
        used = formations.reserved_points(battle, seat, self._plan)
        most = formations.limit(battle, seat)
        self._sheet = Panel(
            Row(
                Label(f"Reserves: {used:,} of {most:,} points", text.STRONG, grow=1),
                RuleLink("doubles.reserves.strategic"),
                align="centre",
            ),
            Bar(min(1.0, used / max(1, most)), palette.side(team)),
            FadingScroll(Column(*(self._row(e) for e in force if e.seat == seat), gap=4)),
            look=replace(panels.FLOATING, shadow=8),
            padding=10,
            gap=6,
            width=_WIDTH,
            name="formations",
        )

    def handles(self, option: Option) -> bool:
        return isinstance(option, Stow | Done)

    def instruction(self) -> Words | None:
        return "In secret, choose passengers and reserves. Undo takes one back."

    def tray(self) -> Widget | None:
        return self._sheet

    def focus(self) -> Sequence[Point]:
        """Its zone, for the sheet to keep off."""
        return self.battle.layout.zones[self.battle.side(team_of(self.decision.seat))]

    def buttons(self) -> list[Widget]:
        done, plan = (
            self.decision.options[-1],
            formations.suggestions(self.battle, self.decision.seat),
        )
        suggest = Button("Suggest", lambda: self.host.choose(*plan), action="massed.suggest")
        suggest.tooltip = "\n".join(map(str, plan))
        suggest.disabled = "" if plan else "There is nothing more to suggest."
        finish = self.after_watching.guard(partial(self.host.choose, done))
        return [suggest, main_button(str(done), finish)]

    def _row(self, unit: Unit) -> Widget:
        battle, plan = self.battle, self._plan
        facts = f"{formations.points(battle, unit)} points"
        if hold := transports.hold_of(battle, unit):
            aboard = (battle.unit[each] for each in plan if plan[each] == unit.id)
            taken = sum(transports.room_taken(battle, hold, each) for each in aboard)
            facts += f" · carries {taken} of {hold.capacity}"
        name = Text(unit.name, text.SMALL.coloured(palette.TEXT))
        about = Column(name, Label(facts, text.SMALL), width=190)
        if unit.id in plan:
            where = battle.unit[plan[unit.id]].name if plan[unit.id] else "reserves"
            style = text.STRONG.coloured(palette.GOLD)
            choice: Widget = Label(f"In {where}", style, grow=1, may_shorten=True, align="right")
        else:
            rides = [
                e for e in self._carriers if not transports.why_not_embark(battle, unit, e, ())
            ]
            ways = [self._button(unit, each) for each in (*rides, None)]
            rows = (Row(*ways[n : n + _BESIDE], gap=4) for n in range(0, len(ways), _BESIDE))
            choice = Column(*rows, gap=4, grow=1)
        row = Row(self.figures.portrait(unit, 30), about, choice, gap=8, align="centre")
        return Panel(row, look=panels.INSET, padding=(6, 3))

    def _button(self, unit: Unit, carrier: Unit | None) -> Widget:
        where = carrier.name if carrier else "reserves"
        stow = Stow(unit.id, carrier.id if carrier else "", label=f"{unit.name}: In {where}")
        name = f"stow {unit.id} {stow.transport}".strip()
        press = partial(self.host.choose, stow)
        button = _Choice(f"Into {where}", press, size=14, height=30, grow=1)
        why = formations.why_not(self.battle, stow)
        button.name, button.tooltip, button.disabled = name, str(stow), why[1] if why else ""
        return button
