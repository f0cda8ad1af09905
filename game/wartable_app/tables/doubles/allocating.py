"""Choosing casualties: some are proposed, and a click on a model takes or spares it."""

from collections.abc import Collection
from functools import partial
from math import dist

from pygame import Surface

from wartable.doubles.battle import Battle
from wartable.doubles.ground.survey import is_coherent, survey
from wartable.doubles.options import Casualties
from wartable.doubles.state import Model
from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.engine.words import counted
from wartable.errors import IllegalChoice
from wartable_app.art import palette
from wartable_app.tables.doubles import livery
from wartable_app.tables.doubles.mode import Deciding, Spot, named
from wartable_app.tables.kit import Host
from wartable_app.tables.lens import Lens
from wartable_app.tables.massed import odds, outlines
from wartable_app.tables.parts import main_button
from wartable_app.widgets import Button, Dropdown, Text, Widget, Words


class Allocating(Deciding):
    title = "casualties"
    inspects = False

    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        about = decision.about
        self.unit = battle.unit[about["unit"]]
        self._among, self._fatal, self._wounds = about["among"], about["fatal"], about["wounds"]
        self._model = {each.id: each for each in self.unit.models}
        self._ways = [each for each in decision.options if isinstance(each, Casualties)]
        self._touched: list[int] = []
        """The models that have been clicked, which later clicks leave alone if they can."""
        self.order: list[int] = [*self._ways[0].models]
        """The model in each place of the answer."""
        self._card = self._losses()

    def _marked(self, *, fatal: bool) -> list[Model]:
        places = zip(self.order, self._fatal, strict=True)
        return [self._model[id_] for id_, dies in places if dies == fatal]

    def _name(self, id_: int) -> str:
        return self.battle.kind(self.unit, self._model[id_]).name

    def _losses(self) -> Widget:
        unit, slain = self.unit, self._marked(fatal=True)
        names = [self._name(each.id) for each in slain]
        rows = [
            odds.figure(e, f"{names.count(e)} slain", palette.DANGER_TEXT)
            for e in dict.fromkeys(names)
        ]
        for id_, dies, wounds in zip(self.order, self._fatal, self._wounds, strict=True):
            if not dies:
                rows.append(odds.figure(self._name(id_), f"loses {counted(wounds, 'wound')}"))
        left = [place for place, each in enumerate(unit.models) if each not in slain]
        if not self.figures.stands(unit):
            rows += map(self._chooser, range(len(self.order)))
        elif len(left) > 1 and not is_coherent(survey(self.battle).of(unit)[left]):
            rows.append(Text("That leaves the unit out of coherency.", odds.BARRED))
        return odds.card(
            "Losses of", unit, "", *rows, rule=self.decision.rule, livery=livery(unit.seat)
        )

    def _chooser(self, place: int) -> Widget:
        """For a unit that is off the table, whose models cannot be clicked."""
        choices = {each: f"{self._name(each)} {each + 1}" for each in self._among[place]}
        return Dropdown(choices, self.order[place], partial(self._put, place))

    def instruction(self) -> Words:
        return ["Accept the losses of ", named(self.unit), ", or click models to change them."]

    def waiting(self) -> Collection[str]:
        return (self.unit.id,)

    def odds(self) -> Widget:
        return self._card

    def handles(self, option: Option) -> bool:
        return True

    def buttons(self) -> list[Widget]:
        slain = sum(self._fatal)
        words = f"Remove {counted(slain, 'model')}" if slain else "Take the damage"
        accept = main_button(
            words, partial(self.host.choose, Casualties(tuple(self.order), label=words))
        )
        other = next((each for each in self._ways if [*each.models] != self.order), None)
        if other is None:
            return [accept]
        swap = Button(str(other), partial(self._propose, other), icon="swap-vertical", size=15)
        swap.action = "massed.split"
        return [swap, accept]

    def draw_over(self, surface: Surface, lens: Lens, scale: float) -> None:
        def base(model: Model) -> tuple[tuple[float, float], float]:
            return lens.pixel(model.at), self.figures.radius(self.unit, model) * lens.inch

        if self.figures.stands(self.unit):
            for model in self._marked(fatal=True):
                outlines.draw_cross(surface, *base(model))
            for model in self._marked(fatal=False):
                outlines.draw_collar(surface, *base(model), palette.DANGER)
            if pointed := self._pointed:
                outlines.draw_collar(surface, *base(pointed), palette.WHITE)

    @property
    def _pointed(self) -> Model | None:
        return (
            self._model[self.spot.model.id]
            if self.spot and self.spot.model and self.spot.unit is self.unit
            else None
        )

    @property
    def clickable(self) -> bool:
        return self._pointed is not None

    def click(self, spot: Spot) -> None:
        if model := self._pointed:
            self._touched = [*(each for each in self._touched if each != model.id), model.id]
            (self._spare if model.id in self.order else self._take)(model)
        elif spot.model:
            self._object(f"The losses fall on {self.unit.name}.")

    def _age(self, id_: int) -> int:
        return self._touched.index(id_) if id_ in self._touched else -1

    def _take(self, model: Model) -> None:
        if places := [place for place, ids in enumerate(self._among) if model.id in ids]:
            self._put(min(places, key=lambda each: self._age(self.order[each])), model.id)
        else:
            self._object(
                "The losses fall on the group that made the saves, and first on the wounded."
            )

    def _spare(self, model: Model) -> None:
        """The nearest that may takes its place; or, if all are marked, one that is only hurt."""
        place = self.order.index(model.id)
        others = [self._model[each] for each in self._among[place] if each != model.id]
        slain = self._marked(fatal=True)
        able = [e for e in others if e.id not in self.order] or [
            e for e in others if e not in slain
        ]
        if able:
            self._put(place, min(able, key=lambda e: (self._age(e.id), dist(e.at, model.at))).id)
        else:
            self._object("No other model can suffer in its place.")

    def _put(self, place: int, id_: int) -> None:
        if id_ in self.order:
            self.order[self.order.index(id_)] = self.order[place]
        self.order[place] = id_
        self._card = self._losses()
        self.changed()

    def _propose(self, way: Casualties) -> None:
        self.order, self._touched = [*way.models], []
        self._card = self._losses()
        self.changed()

    def _object(self, reason: str) -> None:
        self.refuse(IllegalChoice(self.decision.rule, reason))
