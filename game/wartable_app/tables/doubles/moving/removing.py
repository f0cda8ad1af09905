"""Models that are given up, for coherency or for want of room. It opens on the cheapest way."""

from dataclasses import replace
from functools import partial

from pygame import Surface

from wartable.doubles.battle import Battle
from wartable.doubles.options import Casualties
from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.engine.words import counted
from wartable_app.art import panels
from wartable_app.tables.doubles.mode import Deciding, Spot
from wartable_app.tables.kit import Host
from wartable_app.tables.lens import Lens
from wartable_app.tables.massed import outlines
from wartable_app.tables.parts import main_button
from wartable_app.widgets import Button, Grid, Panel, Widget, Words


class Removing(Deciding):
    title = "losses"
    inspects = False

    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        self._unit = battle.unit[decision.about["unit"]]
        self._marked = [*next(e for e in decision.options if isinstance(e, Casualties)).models]

    def handles(self, option: Option) -> bool:
        return isinstance(option, Casualties)

    def instruction(self) -> Words | None:
        return f"{self.decision.prompt} Click to change them."

    def tray(self) -> Widget | None:
        """For passengers, who cannot be clicked on the board."""
        if self.figures.stands(self._unit):
            return None
        buttons = [
            Button(
                self.battle.kind(self._unit, each).name,
                partial(self._toggle, each.id),
                icon="close-circle" if each.id in self._marked else "circle-outline",
                size=14,
                name=f"model {each.id}",
            )
            for each in self._unit.models
        ]
        look = replace(panels.FLOATING, shadow=8)
        return Panel(Grid(*buttons, columns=2, gap=4, width=520), look=look, padding=8)

    def buttons(self) -> list[Widget]:
        words = f"Lose {counted(len(self._marked), 'model')}"
        answer = Casualties(tuple(self._marked), label=words)
        return [main_button(words, self.after_watching.guard(partial(self.host.choose, answer)))]

    def draw_over(self, surface: Surface, lens: Lens, scale: float) -> None:
        for model in self._unit.models if self.figures.stands(self._unit) else ():
            if model.id in self._marked:
                radius = self.figures.radius(self._unit, model) * lens.inch
                outlines.draw_cross(surface, lens.pixel(model.at), radius)

    @property
    def clickable(self) -> bool:
        return bool(self.spot and self.spot.unit is self._unit and self.spot.model)

    def click(self, spot: Spot) -> None:
        if spot.unit is self._unit and spot.model:
            self._toggle(spot.model.id)

    def _toggle(self, model: int) -> None:
        (self._marked.remove if model in self._marked else self._marked.append)(model)
        self.changed()
