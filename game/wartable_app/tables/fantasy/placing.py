"""Templates that follow the pointer: a spell's point, and a war machine's aim."""

from collections.abc import Sequence
from functools import partial
from math import dist

import pygame
from pygame import Surface

from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.errors import IllegalChoice
from wartable.fantasy import forecast, options, templates
from wartable.fantasy.battle import Battle
from wartable.fantasy.magic import targets
from wartable.geometry.massed.bases import SLACK
from wartable.geometry.plane import Point
from wartable_app.art import overlays, palette, text
from wartable_app.art.palette import Colour
from wartable_app.tables.fantasy.casting import draw_range, other_spell
from wartable_app.tables.fantasy.mode import Deciding, Spot
from wartable_app.tables.fantasy.panels import odds
from wartable_app.tables.kit import Host
from wartable_app.tables.lens import Lens
from wartable_app.tables.parts import main_button
from wartable_app.widgets import Widget, Words

_SNAP = 4.0
"""How near to a model, in inches, the pointer draws a war machine's template to it."""


class _Placing(Deciding):
    """Until the pointer moves it, the template lies on the first point that the rules offer."""

    inspects = False

    def __init__(self, host: Host, battle: Battle, decision: Decision, radius: float) -> None:
        super().__init__(host, battle, decision)
        self.unit, self.radius = battle.unit[decision.about["unit"]], radius
        self.offered = [each for each in decision.options if isinstance(each, options.Spot)]
        self.proposed = 0
        self.at = self.offered[0].at
        self._card: tuple[object, Widget] | None = None

    def card_key(self) -> object:
        return [
            (unit.id, count) for unit, count in templates.under(self.battle, self.at, self.radius)
        ]

    def card(self) -> Widget:
        raise NotImplementedError

    def odds(self) -> Widget | None:
        if not self.host.shows_odds:
            return None
        key = self.card_key()
        if self._card is None or self._card[0] != key:
            self._card = key, self.card()
        return self._card[1]

    def handles(self, option: Option) -> bool:
        return True

    def buttons(self) -> list[Widget]:
        if not self.host.shows_odds:
            return []
        answer = self.offered[self.proposed]
        return [main_button(str(answer), partial(self.host.choose, answer))]

    def focus(self) -> Sequence[Point]:
        return [self.at]

    def rotate(self, steps: int) -> None:
        self.proposed = (self.proposed + steps) % len(self.offered)
        self.at = self.offered[self.proposed].at

    def draw_template(self, surface: Surface, lens: Lens, colour: Colour) -> None:
        """Each base under it is ringed, and a friend's is struck through as well."""
        battle, centre = self.battle, lens.pixel(self.at)
        start = min((each.at for each in self.unit.models), key=partial(dist, self.at))
        overlays.draw_sightline(surface, [lens.pixel(start), centre], colour)
        shown = self.radius or battle.radius(self.unit)
        overlays.draw_blast(surface, centre, shown * lens.inch, colour)
        for unit, _ in templates.under(battle, self.at, self.radius) if self.radius else ():
            radius, friend = battle.radius(unit), unit.seat == self.unit.seat
            ink, size = palette.DANGER_TEXT if friend else palette.GOLD, radius * lens.inch
            for model in unit.models:
                if dist(model.at, self.at) - radius < self.radius - SLACK:
                    x, y = lens.pixel(model.at)
                    pygame.draw.aacircle(surface, ink, (x, y), size + 1, 2)
                    if friend:
                        pygame.draw.aaline(surface, ink, (x - size, y), (x + size, y), 2)


class Aiming(_Placing):
    title = "aim"

    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision, decision.about["radius"])

    def card(self) -> Widget:
        caught = templates.under(self.battle, self.at, self.radius)
        return odds.template(self.unit.seat, self.radius, caught)

    def draw_over(self, surface: Surface, lens: Lens, scale: float) -> None:
        self.draw_template(surface, lens, overlays.FIRE)

    def _near(self, spot: Spot | None) -> options.Spot | None:
        if spot is None:
            return None
        nearest = min(self.offered, key=lambda each: dist(each.at, spot.at))
        return nearest if dist(nearest.at, spot.at) <= _SNAP else None

    @property
    def clickable(self) -> bool:
        return self._near(self.spot) is not None

    def hover(self, spot: Spot | None) -> None:
        self.at = (self._near(spot) or self.offered[self.proposed]).at

    def click(self, spot: Spot) -> None:
        if answer := self._near(spot):
            self.host.choose(answer)
        else:
            words = "Centre it on a model of the target that can be seen."
            self.refuse(IllegalChoice(self.decision.rule, words))


class Conjuring(_Placing):
    title = "magic"

    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        self._spell = battle.content.spells[decision.about["spell"]]
        super().__init__(host, battle, decision, self._spell.area)
        self._refusal: IllegalChoice | None = None

    def instruction(self) -> Words:
        if self._refusal and self.host.shows_sight:
            return [text.strong(self._refusal.reason, palette.DANGER_TEXT)]
        drift = " It then disperses D6″." * self._spell.disperses
        return ["Click a point for ", text.strong(self._spell.name, palette.VIOLET), f".{drift}"]

    def card_key(self) -> object:
        """What disperses has odds that change with every inch."""
        rough = [round(each) for each in self.at] if self._spell.disperses else None
        return super().card_key(), rough

    def card(self) -> Widget:
        casting = forecast.of_spell(self.battle, self.unit, self._spell, at=self.at)
        return odds.spell(self.battle, self.unit, self._spell, casting, ())

    def buttons(self) -> list[Widget]:
        return [*other_spell(self), *super().buttons()]

    def draw_floor(self, surface: Surface, lens: Lens, scale: float) -> None:
        if self.host.shows_sight:
            draw_range(surface, lens, self.battle, self.unit, self._spell)

    def draw_over(self, surface: Surface, lens: Lens, scale: float) -> None:
        if self._refusal and self.host.shows_sight:
            radius = (self.radius or self.battle.radius(self.unit)) * lens.inch
            overlays.draw_ring(surface, lens.pixel(self.at), radius, palette.DANGER_TEXT, 0.1, True)
        else:
            self.draw_template(surface, lens, palette.VIOLET)

    @property
    def clickable(self) -> bool:
        return self.spot is not None and self._refusal is None

    def hover(self, spot: Spot | None) -> None:
        at = spot.at if spot else self.offered[self.proposed].at
        self.at = Point(round(at.x, 2), round(at.y, 2))
        self._refusal = targets.why_not_at(self.battle, self.unit, self._spell, self.at)

    def rotate(self, steps: int) -> None:
        super().rotate(steps)
        self._refusal = None

    def click(self, spot: Spot) -> None:
        self.hover(spot)
        self.host.choose(options.Spot(self.at, label=f"Cast {self._spell.name} there"))

    def back(self) -> bool:
        return self.host.take_back()
