"""A unit of Doubles in hand: where it may go, and the enemies that it must mind."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

import shapely
from pygame import Surface

from wartable.doubles.battle import Battle
from wartable.doubles.moves.movers import Mover
from wartable.doubles.moves.movers.closing import Charging, Closing
from wartable.doubles.moves.movers.placing import Alighting
from wartable.doubles.moves.movers.placing import Placing as SettingUp
from wartable.doubles.options import Formation
from wartable.doubles.state import Model, Place, Unit
from wartable.engine.requests import Decision
from wartable.geometry.massed.bases import Bases, Places, norms, places_of
from wartable.geometry.plane import Point
from wartable_app.art import overlays, palette
from wartable_app.tables.doubles.mode import Deciding, Spot
from wartable_app.tables.doubles.moving.outlook import Outlook
from wartable_app.tables.kit import Host
from wartable_app.tables.lens import Lens
from wartable_app.tables.massed import placing
from wartable_app.tables.massed.card import Line
from wartable_app.tables.massed.ghost import Ghost
from wartable_app.tables.massed.outlines import Ring
from wartable_app.tables.massed.reach import ground_of, reach_of
from wartable_app.tables.massed.terms import Terms
from wartable_app.tables.massed.tray import Tray, Waiting
from wartable_app.widgets import Button, Widget

DOINGS = {
    "normal": ("Move", "Move here"),
    "advance": ("Advance", "Advance here"),
    "retreat": ("Fall back", "Fall back here"),
    "escape": ("Desperate Escape", "Escape here"),
    "scout": ("Scout move", "Scout here"),
    "free": ("Move by hand", "Move here"),
    "surge": ("Surge", "Surge"),
    "charge": ("Charge", "Charge home"),
    "pile-in": ("Pile-in", "Pile in"),
    **dict.fromkeys(("consolidate", "claim"), ("Consolidation", "Consolidate")),
    **dict.fromkeys(("deploy", "infiltrate"), ("Deployment", "Deploy here")),
    "ingress": ("Arrival", "Arrive here"),
    **{
        each: (f"{each.capitalize()} exit", "Disembark here")
        for each in ("rapid", "tactical", "combat", "emergency")
    },
    "return": ("Returning model", "Return here"),
}
"""For each kind of move: what it is called, and what its button says."""
_NO_ATTACKS = Line("cancel", "As a rule, it cannot then shoot or charge.")
_REMINDERS = {
    "advance": Line("cancel", "As a rule, it then cannot charge, and fires only ASSAULT guns."),
    "retreat": _NO_ATTACKS,
    "escape": _NO_ATTACKS,
    "rapid": Line("cancel", "It cannot then move or charge."),
    "tactical": Line("run", "It then makes a normal move, or advances."),
    **dict.fromkeys(
        ("combat", "emergency"), Line("flash-alert", "It is battle-shocked, and cannot charge.")
    ),
}


class InHand(placing.InHand[Unit, Formation]):
    def __init__(self, battle: Battle, unit: Unit, mover: Mover, opening: Formation | None) -> None:
        move = mover.move
        self.mover, self.kind, self.unit = mover, move.kind, unit
        doing, self.verb = DOINGS[move.kind]
        leaders = (n for n, each in enumerate(self.looks()) if battle.kind(unit, each).character)
        terms = Terms(
            mover.march, mover.faults, move.facing, unit.name,
            leaders=tuple(leaders), targets=mover.targets,
        )  # fmt: skip
        super().__init__(unit, mover, terms, opening, doing + ", flying" * move.flying, unit.team)
        self.colour = palette.GREEN  # A team's own would be lost among its zone and its models.
        self.handling.singly = move.kind in ("pile-in", "consolidate")

    def looks(self) -> Sequence[Model]:
        returning = [each for each in self.unit.fallen if each.id == self.mover.move.model]
        return returning or self.unit.models

    @cached_property
    def reach(self) -> list[Places]:
        if self.kind == "deploy":
            return [places_of(self.mover.ground.terrain.layout.zones[self.mover.traveller.side])]
        return (ground_of if self.terms.placing else reach_of)(self.terms.march)

    def close_with(self, targets: tuple[str, ...]) -> bool:
        """Show a legal way to end engaged with just those, if one is found."""
        mover = self.mover
        if not isinstance(mover, Closing):
            return False
        found = [places_of(each.places) for each in mover.proposals]
        if isinstance(mover, Charging) and (ends := mover.against(targets)) is not None:
            found.append(mover.mended(ends))
        for ends in found:
            if {*mover.chosen(ends)} == {*targets} and not mover.faults(ends):
                self.handling.ghost = self.ghost_of(mover.formation(ends))
                return True
        return False

    def fit(self) -> bool:
        return super().fit() or self._mend()

    def dropped(self) -> None:
        """Chargers close up as they must, and passengers get out on that side."""
        if isinstance(self.mover, Charging | Alighting):
            self._mend()

    def _mend(self) -> bool:
        mover, ghost, ends = self.mover, self.ghost, None
        if ghost.faults and isinstance(mover, Charging):
            ends = mover.mended(ghost.ends)
        elif ghost.faults and isinstance(mover, SettingUp) and self.kind != "return":
            ends = mover.near(ghost.middle)
        if ends is None or mover.faults(ends):
            return False
        self.handling.ghost = Ghost.at(self.terms, ends, ghost.facing)
        return True


class Placing(placing.Placing[Battle, Unit, InHand], Deciding):
    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        self._tray: Tray | None = None

    def take_up(self, unit: Unit, mover: Mover, opening: Formation | None = None) -> InHand:
        if self._tray:
            self._tray.select(unit.id)
        return self.hold(InHand(self.battle, unit, mover, opening))

    def look_ahead(self, hand: InHand, *, roughly: bool) -> Outlook | None:
        if hand.kind == "return":
            return None
        return Outlook(self.host, self.battle, hand.mover, hand.answer)

    # What it shows

    def reminders(self) -> list[Line]:
        line = _REMINDERS.get(self.hand.kind) if self.hand else None
        return [line] if line else []

    def rings(self) -> Mapping[str, Ring]:
        rings = {**super().rings()}
        for each in self.hand.mover.move.targets if self.hand else ():
            rings[each] = "target"
        return rings

    def draw_floor(self, surface: Surface, lens: Lens, scale: float) -> None:
        """With the enemy's engagement range, or the wider berth that the move must give it."""
        super().draw_floor(surface, lens, scale)
        if (hand := self.hand) is None:
            return
        march = hand.terms.march
        if not hand.terms.placing:
            barred = _around(march.shunned, march.berth, lens)
            overlays.draw_zone(surface, barred, palette.DANGER, 0.55)
        for shell, _ in _around(hand.terms.targets, march.berth, lens):
            overlays.draw_dashes(surface, shell, palette.GOLD)

    def small_button(self, words: str, name: str, press: Callable[[], object], tip: str) -> Button:
        guarded = self.after_watching.guard(press)
        return Button(
            words, guarded, size=14, action=f"doubles.{name}", name=name, tooltip=tip, grow=1
        )

    # The tray

    def lay_tray(self, units: Sequence[Unit], caption: str) -> None:
        listed = [Waiting(e.id, e.name, len(e.models), self.figures.portrait(e, 26)) for e in units]
        self._tray = Tray(listed, self, lambda: self.changed(), caption) if units else None

    def tray(self) -> Widget | None:
        return self._tray

    def take(self, unit: str) -> None:
        self.click_listed(self.battle.unit[unit])

    def carry(self, at: Point, *, dropped: bool) -> None:
        if (hand := self.hand) and hand.unit.place is not Place.TABLE:
            if hand.handling.hold is None:
                hand.handling.grip_unit(at)
            (hand.handling.drop if dropped else hand.handling.drag)(at)
            if dropped:
                hand.dropped()
            self.changed()

    # Input

    def click(self, spot: Spot) -> None:
        """A click on a target closes with it; with Shift, with it as well."""
        hand, unit = self.hand, spot.unit
        if not (hand and unit and isinstance(hand.mover, Closing) and unit.team != hand.unit.team):
            super().click(spot)
        elif unit.id not in hand.mover.move.targets:
            self.host.app.refuse(f"{unit.name} is not within this move’s reach.", self._rule(hand))
        else:
            others = hand.mover.chosen(hand.ghost.ends) if spot.shift else ()
            if not hand.close_with(tuple(sorted({*others, unit.id}))):
                self.host.app.toast("No way to do that was found, but you may drag its models.")

    def drop(self, spot: Spot) -> None:
        hand = self.hand
        whole = hand and hand.handling.hold and hand.handling.hold.part != "model"
        super().drop(spot)
        if hand and whole:
            hand.dropped()

    def _rule(self, hand: InHand) -> str:
        return self.battle.cite(hand.mover.rule)


def first_proposal(mover: Mover) -> Formation | None:
    """What a move opens on: None for the unit as it stands, if it roams and may stay there."""
    starts = mover.march.starts
    if mover.move.kind in ("normal", "advance", "scout", "free") and not mover.faults(starts):
        return None
    going = (e for e in mover.proposals if norms(places_of(e.places) - starts).any())
    return next(going, None)


def _around(bases: Bases, distance: float, lens: Lens) -> overlays.Region:
    discs = shapely.buffer(shapely.points(bases[:, :2]), bases[:, 2] + distance)
    return [
        (_pixels(part.exterior, lens), [_pixels(each, lens) for each in part.interiors])
        for part in shapely.get_parts(shapely.union_all(discs))
    ]


def _pixels(ring: shapely.LinearRing, lens: Lens) -> overlays.Outline:
    return lens.pixels([Point(x, y) for x, y in ring.coords])
