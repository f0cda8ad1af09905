"""Moving a fighter: a ghost follows the pointer, a click goes, and a drag sets the facing."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from math import dist

from pygame import Surface

from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.engine.words import inches
from wartable.geometry.plane import Point, bearing
from wartable.underhive.battle import Battle
from wartable.underhive.options import Go
from wartable.underhive.sight import Cover
from wartable.underhive.strides import Manner, Stride
from wartable_app.art import overlays, palette
from wartable_app.tables.kit import Host
from wartable_app.tables.lens import Lens
from wartable_app.tables.parts import main_button
from wartable_app.tables.underhive.art import fighters
from wartable_app.tables.underhive.lights import Light, draw_arc, reach_beyond, reach_of, sight_of
from wartable_app.tables.underhive.mode import Deciding, Offer, Ring, Spot, ending_buttons, named
from wartable_app.tables.underhive.panels import figure_of
from wartable_app.tables.underhive.plates import Plates
from wartable_app.tables.underhive.plotting import Outlook, Plan, Plotter, outlook
from wartable_app.tables.underhive.turning import TURN_STEP
from wartable_app.widgets import Widget, Words

_COVER_COLOURS = {
    Cover.OPEN: palette.DANGER_TEXT,
    Cover.PARTIAL: palette.GOLD,
    Cover.FULL: palette.TOXIC,
}
_IN_COVER = {
    Cover.OPEN: "in the open",
    Cover.PARTIAL: "in partial cover",
    Cover.FULL: "in full cover",
}
_MOST_LABELS = 3
_MOST_WAYPOINTS = 12
_TITLES = {
    Manner.CHARGE: "charge",
    Manner.CONSOLIDATE: "consolidation",
    Manner.RETREAT: "retreat",
    Manner.RUN: "run for cover",
}


class Walking(Deciding):
    """`action` is the answer that leads to the move, if it has still to be given."""

    def __init__(
        self,
        host: Host,
        battle: Battle,
        decision: Decision,
        stride: Stride,
        action: Option | None = None,
        second: Stride | None = None,
    ) -> None:
        super().__init__(host, battle, decision)
        self.fighter = battle.fighter[decision.about["fighter"]]
        self.stride = stride
        self.plotter = Plotter(battle, self.fighter, stride, second)
        self.plan: Plan | None = None
        self.outlook: Outlook | None = None
        self.via: tuple[Point, ...] = ()
        self.first: tuple[Option, ...] = ()
        """Answers to give before all the rest."""
        self._action = action
        self._facing: float | None = None
        self._gripped: Plan | None = None
        self._figure = figure_of(battle, self.fighter)
        self._beyond: list[Light] = []
        """The reach that is left after each waypoint."""

    @cached_property
    def _lights(self) -> tuple[Light, ...]:
        return sight_of(self.battle, self.fighter), reach_of(self.plotter.mover)

    def lights(self) -> tuple[Light, ...]:
        return (self._lights[0], self._beyond[-1]) if self.via else self._lights

    def focus(self) -> Sequence[Point]:
        return [self.fighter.at]

    def offer(self) -> Offer:
        return Offer(stat="M")

    @property
    def clickable(self) -> bool:
        return self.plan is not None

    def instruction(self) -> Words | None:
        if self.plan and len(self.plan.legs) > 1:
            return "Click to spend both actions on moving there."
        if self.plan:
            return "Click to go. Drag to set the facing; Shift-click for a waypoint."
        return ["Click in the outlined area to move ", named(self.fighter), "."]

    def rings(self) -> Mapping[str, Ring]:
        seen: dict[str, Ring] = dict.fromkeys(
            [each.id for each in self.outlook.seen] if self.outlook else (), "choice"
        )
        seen |= dict.fromkeys(self.stride.targets, "targeted")
        return seen | {self.fighter.id: "selected"}

    # Drawing

    def draw_floor(self, surface: Surface, lens: Lens, scale: float) -> None:
        plan, then = self.plan, self.outlook
        if not (plan and then):
            return
        if self._figure.posture == "standing":
            draw_arc(surface, lens, self.battle, plan.end, then.facing)
        for enemy, cover in () if then.touched else then.watchers:
            overlays.draw_sightline(
                surface, lens.pixels((enemy.at, plan.end)), _COVER_COLOURS[cover]
            )
        for leg, colour in zip(plan.legs, (overlays.PATH, palette.GOLD), strict=False):
            overlays.draw_path(surface, lens.pixels(leg.points), colour=colour)

    def draw_over(self, surface: Surface, lens: Lens, scale: float) -> None:
        plan, then, radius = self.plan, self.outlook, self.plotter.mover.radius
        plates = Plates(surface, lens, scale, self.battle)
        overlays.draw_path(surface, (), lens.pixels(self.via))
        if not (plan and then):
            verb = "Charge" if self.stride.manner is Manner.CHARGE else "Move"
            words = f"{verb} {inches(self.stride.allowance)}"
            plates.put(words, self.fighter.at, 2 * radius, palette.REACH_OUTLINE)
            return
        ghost = replace(self._figure, facing=then.facing)
        fighters.draw_ghost(surface, ghost, lens.pixel(plan.end), radius * lens.inch)
        both = len(plan.legs) > 1
        facts = [inches(plan.cost), *["both actions"] * both, *["unseen"] * (not then.watchers)]
        facts += ["carrying"] * bool(self.stride.carrying)
        plates.put(", ".join(facts), plan.end, 1.5 * radius, palette.GOLD if both else palette.TEXT)
        for hurdle in plan.hurdles:
            plates.put(hurdle, plan.end, 1.5 * radius, overlays.FIRE)
        if then.in_sludge:
            plates.put("In toxic sludge", plan.end, 1.5 * radius, palette.TOXIC)
        for marker, risky in then.menaces:
            words = f"Within {inches(risky)} of the {marker.name}"
            plates.put(words, plan.end, 1.5 * radius, palette.DANGER_TEXT)
        nearest = sorted(then.watchers, key=lambda each: dist(each[0].at, plan.end))
        for enemy in then.touched:
            plates.put("In contact", enemy.at, 1.5 * radius, palette.GOLD, solid=True)
        for enemy, cover in () if then.touched else nearest[:_MOST_LABELS]:
            seen = f"Sees you {_IN_COVER[cover]}"
            plates.put(seen, enemy.at, 1.5 * self.battle.radius(enemy), _COVER_COLOURS[cover])

    # Input

    def _plan_for(self, spot: Spot | None) -> Plan | None:
        on_other = spot and spot.fighter and spot.fighter is not self.fighter
        self.inspects = not (on_other and self.plotter.closes)
        if spot is None or (on_other and self.inspects):
            return None
        return self.plotter.plan(spot.at, self.via)

    def _propose(self, plan: Plan | None) -> None:
        self.plan = plan
        self.outlook = outlook(self.battle, self.fighter, plan, self._facing) if plan else None

    def hover(self, spot: Spot | None) -> None:
        self._propose(self._plan_for(spot))

    def click(self, spot: Spot) -> None:
        plan = self._plan_for(spot)
        if plan is None:
            self.refuse(self.plotter.objection(spot.at, self.via))
        elif not spot.shift:
            self._go(plan)
        elif len(plan.legs) > 1:
            self.host.app.refuse("A waypoint must be within one move.")
        elif len(self.via) < _MOST_WAYPOINTS:
            self.via = (*self.via, plan.end)
            self._beyond.append(reach_beyond(self.plotter.mover, self.via))
            self.hover(spot)

    def _go(self, plan: Plan) -> None:
        answers = [*self.first]
        for leg in plan.legs:
            facing = self._facing if leg is plan.legs[-1] else leg.heading
            go = Go(leg.end, facing, self.via, label=f"Go {inches(leg.cost)}")
            answers += [self._action, go] if self._action else [go]
        self.host.choose(*answers)

    def grip(self, spot: Spot) -> bool:
        self._gripped = self._plan_for(spot)
        return self._gripped is not None

    def drag(self, spot: Spot) -> None:
        if plan := self._gripped:
            self._facing = round(bearing(plan.end, spot.at), 1)
            self._propose(plan)

    def drop(self, spot: Spot) -> None:
        if plan := self._gripped:
            self._facing = round(bearing(plan.end, spot.at), 1)
            self._go(plan)

    def rotate(self, steps: int) -> None:
        if self.outlook:
            self._facing = (self.outlook.facing + steps * TURN_STEP) % 360
            self._propose(self.plan)

    def back(self) -> bool:
        if self.via:
            self.via = self.via[:-1]
            self._beyond.pop()
        elif self._facing is None:
            return False
        self._facing = self._gripped = None
        self.hover(self.spot)
        return True


class Moving(Walking):
    """A "move" decision. It proposes the likeliest answer, which the main button gives."""

    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        stride: Stride = decision.about["stride"]
        super().__init__(host, battle, decision, stride)
        self.title = _TITLES.get(stride.manner, "move")
        goes = [each for each in decision.options if isinstance(each, Go)]
        self._stay = next((each for each in goes if each.to == self.fighter.at), None)
        self._usual = self._stay or goes[0]
        if stride.manner is Manner.CHARGE:
            self._usual = self._nearest_the_foe(goes[0])
        if stride.manner in (Manner.RUN, Manner.GRAPNEL) or stride.clear_of:
            self.plotter.fallbacks = [each.to for each in goes]
        self.hover(None)

    def _nearest_the_foe(self, first: Go) -> Go:
        """In contact if it can be; else as far as the charge gets."""
        mover = self.plotter.mover
        foes = [self.battle.fighter[each] for each in self.stride.targets]
        if not foes or any(map(mover.contacts_with, foes)):
            return first
        short = mover.reach().toward(foes[0].at)
        return Go(short, label="Fall short") if mover.allows(short) else first

    def handles(self, option: Option) -> bool:
        return isinstance(option, Go)

    def instruction(self) -> Words | None:
        if self.stride.manner is Manner.CHARGE:
            words = f" charges {inches(self.stride.allowance)}. Click the ghost, or another place."
            return [named(self.fighter), words]
        return super().instruction() if self.spot and self.clickable else None

    @property
    def clickable(self) -> bool:
        return self._pointed

    def hover(self, spot: Spot | None) -> None:
        plan = self._plan_for(spot)
        self._pointed = plan is not None
        if plan is None and self._usual is not self._stay and not self.via:
            plan = self.plotter.exactly(self._usual.to)
        self._propose(plan)

    def _plan_for(self, spot: Spot | None) -> Plan | None:
        if spot and spot.fighter is self.fighter and self._stay and not self.via:
            return self.plotter.exactly(self._stay.to)
        if spot and not self.via and dist(spot.at, self._usual.to) < self.plotter.mover.radius / 2:
            return self.plotter.exactly(self._usual.to)
        return super()._plan_for(spot)

    def draw_floor(self, surface: Surface, lens: Lens, scale: float) -> None:
        radius = self.plotter.mover.radius * lens.inch
        for place in self.plotter.fallbacks:
            overlays.draw_ring(surface, lens.pixel(place), radius, fill=0.2)
        super().draw_floor(surface, lens, scale)

    def buttons(self) -> list[Widget]:
        words = str(self._usual).partition(",")[0]
        if self.stride.manner is Manner.RUN and self._usual is not self._stay:
            words = "Run for cover"
        accept = partial(self._accept, self._usual)
        if self._usual is self._stay:
            return ending_buttons(words, self.after_watching.guard(accept), primary=False)
        return [main_button(words, accept)]

    def _accept(self, go: Go) -> None:
        self.host.choose(replace(go, facing=self._facing))
