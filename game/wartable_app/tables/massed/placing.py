"""What deploying and every kind of move share: a unit in hand, and its ghost."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, Protocol, TypeVar

from pygame import Rect, Surface

from wartable.engine.requests import Decision
from wartable.geometry.massed.bases import Places, norms, places_of, points_of
from wartable.geometry.massed.mover import A, BaseMover
from wartable.geometry.plane import Point
from wartable_app.art import palette
from wartable_app.tables.kit import Host
from wartable_app.tables.lens import Lens
from wartable_app.tables.massed import drawing, handling
from wartable_app.tables.massed.card import Line, MoveCard, shaping_tools
from wartable_app.tables.massed.figures import U
from wartable_app.tables.massed.ghost import Ghost
from wartable_app.tables.massed.handling import Handling
from wartable_app.tables.massed.mode import B, Deciding, Spot
from wartable_app.tables.massed.reach import reach_of
from wartable_app.tables.massed.terms import Terms
from wartable_app.tables.parts import main_button
from wartable_app.widgets import Button, Row, Widget

_NOTICED = 0.2
"""How far a ghost is dragged before its outlook is worked out again."""
_TURNS = ("massed.turn-left", "massed.turn-right")


class Outlook(Protocol):
    """What a legal ghost's position would give."""

    fighters: Sequence[int]

    def lines(self) -> list[Line]: ...

    def draw_under(self, surface: Surface, lens: Lens, ghost: Ghost) -> None: ...

    def draw_over(self, surface: Surface, lens: Lens, scale: float) -> None: ...


class InHand(Generic[U, A]):
    """One unit's move, from when it is picked up."""

    def __init__(
        self, unit: U, mover: BaseMover[A], terms: Terms, opening: A | None, doing: str, side: int
    ) -> None:
        self.unit: U = unit
        self.terms, self.doing, self._mover = terms, doing, mover
        self.colour = palette.side(side) if side else palette.REACH_FILL
        self.handling = Handling(self.ghost_of(opening))
        self.card = MoveCard(unit.name, doing, palette.side(side))

    @property
    def ghost(self) -> Ghost:
        return self.handling.ghost

    @property
    def aloft(self) -> bool:
        """Whether the ghost is anything but the unit as it stands."""
        return self.ghost.moved or self.ghost.facing != self.terms.facing

    @property
    def roams(self) -> bool:
        """Whether it may go where it likes, so that a click on the ground sends it there."""
        return not len(self.terms.targets)

    @property
    def answer(self) -> A:
        label = f"{self.doing}: {self.unit.name}"
        return self._mover.formation(self.ghost.ends, label, self.ghost.facing)

    @cached_property
    def reach(self) -> list[Places]:
        return [] if self.terms.placing else reach_of(self.terms.march)

    def looks(self) -> Sequence[Any]:
        """The models that the ghost shows."""
        models: Sequence[Any] = self.unit.models
        return models

    def ghost_of(self, formation: A | None) -> Ghost:
        if formation is None:
            return Ghost.at(self.terms)
        return Ghost.at(self.terms, places_of(formation.places), formation.facing)

    def fit(self) -> bool:
        """False if nothing changes."""
        return self.handling.fit()

    def suggest(self) -> bool:
        """Show the next of the mover's proposals that goes anywhere. False if it has no other."""
        ghosts = [each for each in map(self.ghost_of, self._mover.proposals) if each.moved]
        now = next((at for at, each in enumerate(ghosts) if each.same_as(self.ghost)), -1)
        if len(ghosts) <= (now >= 0):
            return False
        self.handling.ghost = ghosts[(now + 1) % len(ghosts)]
        return True


H = TypeVar("H", bound=InHand[Any, Any])


class Placing(Deciding[B, U], Generic[B, U, H]):
    def __init__(self, host: Host, battle: B, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        self.hand: H | None = None
        self._outlook: tuple[Ghost, bool, Outlook | None] | None = None
        self._settled: Ghost | None = None

    def hold(self, hand: H) -> H:
        if self.hand:
            hand.handling.grain = self.hand.handling.grain
        self.hand, self.selected = hand, hand.unit.id
        return hand

    def look_ahead(self, hand: H, *, roughly: bool) -> Outlook | None:
        """It may be worked out `roughly` while the unit is being dragged."""
        raise NotImplementedError

    # What it shows

    @property
    def outlook(self) -> Outlook | None:
        if (hand := self.hand) is None or hand.ghost.faults:
            return None
        ghost, roughly = hand.ghost, hand.handling.hold is not None
        if self._outlook and self._outlook[0].terms is ghost.terms and self._outlook[1] == roughly:
            shift = norms(self._outlook[0].ends - ghost.ends).max()
            if shift <= _NOTICED * roughly:
                return self._outlook[2]
        outlook = self.look_ahead(hand, roughly=roughly)
        self._outlook = ghost, roughly, outlook
        return outlook

    def reminders(self) -> list[Line]:
        """For the foot of the card."""
        return []

    def odds(self) -> Widget | None:
        if (hand := self.hand) is None:
            return None
        outlook = self.outlook
        hand.card.show(hand.ghost, [*(outlook.lines() if outlook else ()), *self.reminders()])
        return hand.card

    def tools(self, hand: H) -> list[Widget]:
        fit = Button("Fit", self._fit, icon="auto-fix", action="massed.fit", name="fit", grow=1)
        fit.tooltip = "Settle the models round whatever is in their way."
        if hand.ghost.faults:
            fit.kind = "primary"
        elif len(hand.terms.targets):
            fit.text, fit.tooltip = "Press in", "Bring as many models into the fight as will go."
        else:
            fit.disabled = "Every model is already in a legal place."
        suggest = Button("Suggest", self._suggest, action="massed.suggest", name="suggest", grow=1)
        suggest.tooltip = "Show a legal place for it. Press again for another."
        fit.size = suggest.size = 15
        shaping = shaping_tools(hand.handling, self.host.app.keymap, _TURNS, self.changed)
        return [shaping, Row(fit, suggest, gap=8)]

    def go_button(self, hand: H, words: str, go: Callable[[], object]) -> Widget:
        """While the ghost is illegal it stays in its place, and says why when it is pressed."""
        button = main_button(words, self.after_watching.guard(lambda: self.is_legal(hand) and go()))
        if hand.ghost.faults and isinstance(button, Button):
            button.kind, button.icon = "plain", "close-circle"
        return button

    def faint(self) -> Collection[str]:
        return [self.hand.unit.id] if self.hand and self.hand.aloft else ()

    def ghost_key(self) -> object:
        """During a drag, the plates stay still until the ghost reaches one."""
        if self.hand is None or self.hand.handling.hold is None:
            self._settled = self.hand.ghost if self.hand else None
        return self._settled

    def ghost_areas(self, lens: Lens, scale: float) -> list[Rect]:
        return drawing.covered(lens, scale, self.hand.handling) if self.hand else []

    def floor_key(self) -> object:
        return self.hand

    def draw_floor(self, surface: Surface, lens: Lens, scale: float) -> None:
        if hand := self.hand:
            drawing.draw_reach(surface, lens, hand.reach, hand.colour)

    def draw_over(self, surface: Surface, lens: Lens, scale: float) -> None:
        if (hand := self.hand) is None:
            return
        unit, ghost, outlook = hand.unit, hand.ghost, self.outlook
        pictures = None
        if hand.aloft:
            pictures = [self.figures.token(unit, e, lens.inch, ghost.facing) for e in hand.looks()]
        if outlook:
            outlook.draw_under(surface, lens, ghost)
            outlook.draw_over(surface, lens, scale)
        starred = outlook.fighters if outlook else ()
        drawing.draw_ghost(surface, lens, scale, hand.handling, pictures, starred)

    def focus(self) -> Sequence[Point]:
        """Once the player has moved the ghost, only that."""
        if self.hand is None:
            return super().focus()
        ends = points_of(self.hand.ghost.ends)
        return ends if self.hand.handling.changed else [*super().focus(), *ends]

    @property
    def clickable(self) -> bool:
        return bool(self.hand and (self.hand.handling.pointed or self.hand.handling.hold))

    # Input

    def hover(self, spot: Spot[U] | None) -> None:
        hand = self.hand
        on_ghost = hand and hand.handling.point(
            spot.at if spot else None, bool(spot and spot.shift)
        )
        self.inspects = not (on_ghost or (hand and spot and spot.unit is hand.unit))

    def click(self, spot: Spot[U]) -> None:
        hand = self.hand
        if hand and hand.handling.click(spot.at):
            return
        if spot.unit and not (hand and spot.unit is hand.unit):
            self.click_listed(spot.unit)
        elif hand and not spot.unit and (hand.roams or hand.handling.picked is not None):
            hand.handling.send(spot.at)

    def click_listed(self, unit: U) -> None:
        if self.hand is None:
            self.selected = unit.id

    def grip(self, spot: Spot[U]) -> bool:
        if (hand := self.hand) is None:
            return False
        if not hand.handling.grip(spot.at, spot.shift) and spot.unit is hand.unit:
            hand.handling.grip_unit(spot.at)
        return hand.handling.hold is not None

    def drag(self, spot: Spot[U]) -> None:
        if self.hand:
            self.hand.handling.drag(spot.at)

    def drop(self, spot: Spot[U]) -> None:
        if self.hand:
            self.hand.handling.drop(spot.at)
            self.hover(spot)

    def rotate(self, steps: int) -> None:
        if self.hand:
            self.hand.handling.rotate(steps)

    def keys(self) -> Mapping[str, Callable[[], object]]:
        return handling.keys(lambda: self.hand.handling if self.hand else None)

    def back(self) -> bool:
        return bool(self.hand and self.hand.handling.back())

    def is_legal(self, hand: H) -> bool:
        """If it is not, the player is told why."""
        if faults := hand.ghost.faults:
            self.host.app.refuse(faults[0].reason, faults[0].rule)
        return not faults

    def _fit(self) -> None:
        if (hand := self.hand) and not hand.fit():
            if hand.ghost.faults:
                self.host.app.toast("No legal place was found near there. Try Suggest.")
            else:
                self.host.app.toast("No model can get any nearer.")
        self.changed()

    def _suggest(self) -> None:
        if self.hand and not self.hand.suggest():
            self.host.app.toast("There is no other place to suggest.")
        self.changed()
