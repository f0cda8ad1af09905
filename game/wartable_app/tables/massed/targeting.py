"""Decisions in which one of a player's units picks another unit."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from math import dist

from pygame import Surface

from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.errors import IllegalChoice
from wartable.geometry.plane import Point
from wartable_app.art import overlays, palette
from wartable_app.tables.kit import Host
from wartable_app.tables.lens import Lens
from wartable_app.tables.massed import odds, outlines
from wartable_app.tables.massed.figures import Figures, U
from wartable_app.tables.massed.mode import B, Deciding, Spot, ending
from wartable_app.tables.massed.outlines import Ring
from wartable_app.tables.parts import main_button
from wartable_app.widgets import Text, Widget


def draw_aim(surface: Surface, lens: Lens, figures: Figures[U], unit: U, target: U) -> None:
    """A ruler between their nearest bases."""
    pairs = ((one, other) for one in unit.models for other in target.models)
    start, end = min(pairs, key=lambda pair: dist(pair[0].at, pair[1].at))
    near, far = figures.radius(unit, start), figures.radius(target, end)
    if (length := dist(start.at, end.at)) > near + far + 0.3:
        ends = (outlines.between(start.at, end.at, e) for e in (near / length, 1 - far / length))
        overlays.draw_ruler(surface, lens.pixels(ends))


class Targeting(Deciding[B, U]):
    """A unit is always in hand. Its target is the last that was pointed at, or else the best."""

    verb = ""
    colour = overlays.RULER

    def __init__(
        self,
        host: Host,
        battle: B,
        decision: Decision,
        answers: Mapping[str, Mapping[str, Option]],
    ) -> None:
        """`answers` are by unit, and then by target."""
        super().__init__(host, battle, decision)
        self.answers = answers
        self.unit: U
        self.target: U | None = None
        self._pointed: U | None = None
        self._notes: dict[str, str] = {}
        self._cards: dict[tuple[str, str], Widget] = {}
        self.take(self.figures.unit[self.selected or next(iter(answers))])

    # For subclasses

    def worth(self, target: U) -> float:
        """How good a target it is for the unit in hand."""
        return 0.0

    def note(self, target: U) -> str:
        return ""

    def card(self, target: U) -> Widget | None:
        return None

    def why_not(self, target: U) -> IllegalChoice | None:
        """Why the unit in hand cannot pick it."""
        raise NotImplementedError

    def why_idle(self, unit: U) -> IllegalChoice | None:
        """Why one of the player's units cannot be taken in hand. None if it counts as a target."""
        return None

    def ranges(self) -> Collection[float]:
        """How far the unit in hand reaches, in inches."""
        return ()

    def aimed_at(self) -> list[U]:
        return [self.target] if self.target else []

    def pick(self, target: U) -> None:
        self.host.choose(self.answers[self.unit.id][target.id])

    # What it shows

    @property
    def targets(self) -> list[U]:
        return [self.figures.unit[each] for each in self.answers.get(self.unit.id, ())]

    def take(self, unit: U) -> None:
        self.unit, self.selected, self._notes = unit, unit.id, {}
        targets = self.targets
        self.target = targets[0] if len(targets) == 1 else None
        if self.host.shows_odds:
            self.target = max(targets, key=self.worth, default=None)
            self._notes = {each.id: self.note(each) for each in targets}

    def waiting(self) -> Collection[str]:
        return self.answers.keys()

    def handles(self, option: Option) -> bool:
        return True

    def rings(self) -> Mapping[str, Ring]:
        rings: dict[str, Ring] = dict.fromkeys(self.answers, "choice")
        rings |= {each.id: "target" for each in self.targets}
        return rings | {self.unit.id: "selected"}

    def notes(self) -> Mapping[str, str]:
        return self._notes

    def _refusal(self, unit: U) -> IllegalChoice | None:
        if not self.figures.stands(unit) or unit.id in self.answers or unit in self.targets:
            return None
        mine = unit.seat == self.decision.seat
        return (self.why_idle(unit) if mine else None) or self.why_not(unit)

    def odds(self) -> Widget | None:
        pointed = self._pointed
        refusal = self._refusal(pointed) if pointed and self.host.shows_sight else None
        unit = pointed if refusal else self.target if self.host.shows_odds else None
        if unit is None:
            return None
        if (key := (self.unit.id, unit.id)) not in self._cards:
            if refusal:
                why = Text(refusal.reason, odds.BARRED)
                self._cards[key] = odds.card(
                    "Not", unit, "", why, rule=refusal.rule, livery=self.figures.livery(unit.seat)
                )
            elif card := self.card(unit):
                self._cards[key] = card
        return self._cards.get(key)

    def buttons(self) -> list[Widget]:
        if self.target is None:
            return ending(self)
        pick = main_button(f"{self.verb} {self.target.name}", partial(self.pick, self.target))
        return [pick, *ending(self)]

    def focus(self) -> Sequence[Point]:
        units = filter(None, (self.unit, self.target))
        return [model.at for unit in units for model in unit.models]

    def floor_key(self) -> object:
        return self.unit.id, [each.id for each in self.aimed_at()]

    def draw_floor(self, surface: Surface, lens: Lens, scale: float) -> None:
        for reach in self.ranges() if self.host.shows_sight else ():
            places, far = self.figures.places(self.unit), self.figures.reach(self.unit, reach)
            outlines.draw_reach(surface, lens, places, far, self.colour)
        for target in self.aimed_at():
            draw_aim(surface, lens, self.figures, self.unit, target)
            polygon = lens.pixels(self.figures.outline(target))
            overlays.draw_outline(surface, polygon, palette.BUTTON_EDGE, 0.3)

    @property
    def clickable(self) -> bool:
        unit = self.spot and self.spot.unit
        return bool(unit and (unit.id in self.answers or unit in self.targets))

    # Input

    def hover(self, spot: Spot[U] | None) -> None:
        self.hover_listed(spot.unit if spot else None)

    def found_resting(self) -> None:
        """So the odds of the proposed target show, and not why the last one is barred."""
        self._pointed = None

    def hover_listed(self, unit: U | None) -> None:
        self._pointed, self.inspects = unit, unit not in self.targets
        if unit and unit is not self.target and unit in self.targets:
            self.target = unit
            self.changed()

    def click(self, spot: Spot[U]) -> None:
        if spot.unit:
            self.click_listed(spot.unit)

    def click_listed(self, unit: U) -> None:
        if unit in self.targets:
            if not self.after_watching.running:
                self.pick(unit)
        elif unit.id in self.answers:
            self.take(unit)
        elif refusal := self._refusal(unit):
            self.refuse(refusal)

    def next_unit(self) -> None:
        units = [*self.answers]
        self.take(self.figures.unit[units[(units.index(self.unit.id) + 1) % len(units)]])

    def rotate(self, steps: int) -> None:
        """Through the targets."""
        if targets := self.targets:
            at = targets.index(self.target) + steps if self.target else 0
            self.target = targets[at % len(targets)]
