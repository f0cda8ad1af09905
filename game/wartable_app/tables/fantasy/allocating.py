"""Choosing casualties: some are proposed, and a click on a model takes or spares it."""

from collections.abc import Collection, Sequence
from functools import partial
from math import dist

from pygame import Surface

from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.engine.words import counted, listed
from wartable.errors import IllegalChoice
from wartable.fantasy.battle import Battle
from wartable.fantasy.casualties import Allocation
from wartable.fantasy.options import Casualties
from wartable.fantasy.state import Model
from wartable_app.art import palette, text
from wartable_app.tables.fantasy.mode import Deciding, Spot
from wartable_app.tables.fantasy.panels import odds
from wartable_app.tables.kit import Host
from wartable_app.tables.lens import Lens
from wartable_app.tables.massed import outlines
from wartable_app.tables.massed.mode import named
from wartable_app.tables.parts import main_button
from wartable_app.widgets import Button, Text, Widget, Words


class Allocating(Deciding):
    title = "casualties"
    inspects = False

    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        self.unit = battle.unit[decision.about["unit"]]
        self._allocation = Allocation(battle, self.unit, decision.about["blows"])
        self._ways = [each for each in decision.options if isinstance(each, Casualties)]
        self._spared: list[int] = []
        self._follow(self._ways[0].models)

    def _follow(self, order: Sequence[int]) -> None:
        self.harm = harm = self._allocation.following(order)
        kinds = [self.battle.kind(self.unit, each).name for each in harm.slain]
        rows = [
            odds.figure(e, f"{kinds.count(e)} slain", palette.DANGER_TEXT)
            for e in dict.fromkeys(kinds)
        ]
        if harm.hurt:
            kind = self.battle.kind(self.unit, harm.hurt)
            rows.append(odds.figure(kind.name, f"{kind.health - harm.hurt.damage} Health left"))
        if harm.wasted:
            rows.append(Text(f"{harm.wasted} damage is wasted, as it does not spill.", text.SMALL))
        blows = self.decision.about["blows"]
        damage = listed((str(each) for each in dict.fromkeys(blows)), "or")
        words = f"{counted(len(blows), 'unblocked hit')}, of Damage {damage}"
        self._card = odds.card("Losses of", self.unit, words, *rows, rule=self.decision.rule)

    def instruction(self) -> Words:
        return ["Accept the losses of ", named(self.unit), ", or click models to change them."]

    def waiting(self) -> Collection[str]:
        return (self.unit.id,)

    def odds(self) -> Widget:
        return self._card

    def handles(self, option: Option) -> bool:
        return True

    def buttons(self) -> list[Widget]:
        slain = len(self.harm.slain)
        words = f"Remove {counted(slain, 'model')}" if slain else "Take the damage"
        accept = partial(self.host.choose, Casualties(self.harm.order, label=words))
        other = next((each for each in self._ways if each.models != self.harm.order), None)
        if other is None:
            return [main_button(words, accept)]
        swap = Button(str(other), partial(self._propose, other), icon="swap-vertical", size=15)
        swap.action = "massed.split"
        return [swap, main_button(words, accept)]

    def _propose(self, way: Casualties) -> None:
        self._spared = []
        self._follow(way.models)
        self.changed()

    def draw_over(self, surface: Surface, lens: Lens, scale: float) -> None:
        """A cross on each of the dead, and a ring on one that is only hurt."""
        radius = self.battle.radius(self.unit) * lens.inch
        for model in self.harm.slain:
            outlines.draw_cross(surface, lens.pixel(model.at), radius)
        for ringed, colour in ((self.harm.hurt, palette.DANGER), (self._pointed, palette.WHITE)):
            if ringed:
                outlines.draw_collar(surface, lens.pixel(ringed.at), radius, colour)

    @property
    def _pointed(self) -> Model | None:
        model: Model | None = self.spot.model if self.spot and self.spot.unit is self.unit else None
        return model

    @property
    def clickable(self) -> bool:
        return self._pointed is not None

    def click(self, spot: Spot) -> None:
        if model := self._pointed:
            (self._spare if model.id in self.harm.order else self._take)(model)
        elif spot.model:
            self.refuse(IllegalChoice(self.decision.rule, f"The losses fall on {self.unit.name}."))

    def _take(self, model: Model) -> None:
        """It takes the place of the one that was marked longest ago."""
        order = self._allocation.preferring([model.id, *self.harm.order]).order
        if model.id in order:
            self._spared = [each for each in self._spared if each != model.id]
            self._follow(order)
            return
        try:
            self._allocation.following([model.id])
        except IllegalChoice as refusal:
            self.refuse(refusal)

    def _spare(self, model: Model) -> None:
        """The nearest of the rank and file takes its place."""
        spared = [*(each for each in self._spared if each != model.id), model.id]
        rest = sorted(self.unit.models, key=lambda each: (-each.kind, dist(each.at, model.at)))
        ranking = [e for e in (*self.harm.order, *(each.id for each in rest)) if e not in spared]
        order = self._allocation.preferring([*ranking, *spared]).order
        if model.id not in order:
            self._spared = spared
            self._follow(order)
            return
        words = "No other model can be lost in its place."
        words = "A model that is already damaged must suffer first." if model.damage else words
        self.refuse(IllegalChoice(self.decision.rule, words))
