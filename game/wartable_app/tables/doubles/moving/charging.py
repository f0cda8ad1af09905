"""The Charge phase: a unit is picked, with the roll that each enemy needs, and the dice thrown."""

from functools import partial

from wartable.doubles.battle import Battle, refusal
from wartable.doubles.moves import charges
from wartable.doubles.options import Order
from wartable.doubles.state import Unit
from wartable.engine.options import Done, Option
from wartable.engine.requests import Decision
from wartable_app.art import palette, panels, text
from wartable_app.tables.doubles.mode import Deciding, Spot, named
from wartable_app.tables.doubles.moving.forming import once_rolled
from wartable_app.tables.doubles.moving.ordering import FLYING
from wartable_app.tables.doubles.moving.outlook import charge_line, needs
from wartable_app.tables.kit import Host
from wartable_app.tables.massed.card import Line, line_row
from wartable_app.tables.massed.mode import ending
from wartable_app.tables.massed.outlines import Ring
from wartable_app.tables.parts import main_button
from wartable_app.widgets import Button, Label, Panel, Widget, Words

_MOST_LISTED = 4


class Charging(Deciding):
    title = "charge"

    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        orders = (each for each in decision.options if isinstance(each, Order))
        self._orders = {(each.unit, each.flying): each for each in orders}
        self._pick(*next(iter(self._orders)))

    def _pick(self, id_: str, flying: bool = False) -> None:
        battle = self.battle
        self.selected, self._unit, self._flying = id_, battle.unit[id_], flying
        self._needs = needs(battle, self._unit, flying)
        lines = [charge_line(battle, self._unit, each, flying) for each in self._needs]
        lines = lines[:_MOST_LISTED] or [Line("cancel", "No roll could reach an enemy.")]
        style = text.CARD_TITLE.coloured(palette.side(self._unit.team))
        name = Label(self._unit.name, style, may_shorten=True)
        self._card = Panel(name, *map(line_row, lines), look=panels.GILDED, padding=(14, 10), gap=6)

    def handles(self, option: Option) -> bool:
        return isinstance(option, Order | Done)

    def waiting(self) -> list[str]:
        return [*dict.fromkeys(unit for unit, _ in self._orders)]

    def instruction(self) -> Words | None:
        return ["Roll for ", named(self._unit), ", and then choose its targets."]

    def odds(self) -> Widget | None:
        return self._card if self.host.shows_odds else None

    def rings(self) -> dict[str, Ring]:
        rings: dict[str, Ring] = dict.fromkeys(self.waiting(), "choice")
        for each in self._needs:
            rings[each] = "target"
        return rings | dict(super().rings())

    def notes(self) -> dict[str, str]:
        return {id_: f"{need}+" for id_, need in self._needs.items()}

    def buttons(self) -> list[Widget]:
        buttons = [main_button("Roll to charge", self.after_watching.guard(self._roll))]
        if (self._unit.id, True) in self._orders:
            fly = Button("Fly", self._fly, size=14, action="doubles.fly", tooltip=FLYING)
            fly.kind = "primary" if self._flying else "plain"
            buttons.insert(0, fly)
        return [*buttons, *ending(self)]

    @property
    def clickable(self) -> bool:
        unit = self.spot.unit if self.spot else None
        return unit is not None and unit.id in (*self.waiting(), *self._needs)

    def click(self, spot: Spot) -> None:
        if spot.unit and spot.unit.id in self._needs and not self.after_watching.running:
            aim = (spot.unit.id,)
            self.sequel = partial(once_rolled, self._unit.id, lambda hand: hand.close_with(aim))
            self._roll()
        elif spot.unit:
            self.click_listed(spot.unit)

    def click_listed(self, unit: Unit) -> None:
        if unit.id in self.waiting():
            self._pick(unit.id)
        elif unit.seat == self.decision.seat:
            again = "charge.declare", f"{unit.name} has already declared a charge."
            self.refuse(refusal(*charges.why_not(self.battle, unit) or again))

    def grip(self, spot: Spot) -> bool:
        if spot.unit is None or spot.unit.seat != self.decision.seat:
            return False
        if spot.unit is not self._unit:
            self.click_listed(spot.unit)
        return spot.unit is self._unit

    def drop(self, spot: Spot) -> None:
        """On an enemy, it is a click on that enemy."""
        if spot.unit and spot.unit.id in self._needs:
            self.click(spot)

    def _fly(self) -> None:
        self._pick(self._unit.id, not self._flying)
        self.changed()

    def _roll(self) -> None:
        self.host.choose(self._orders[self._unit.id, self._flying])
