"""What the pointer and the keys do to a ghost."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Literal, NamedTuple

import numpy as np

from wartable.geometry.massed.bases import Places, norms
from wartable.geometry.plane import Point, bearing
from wartable_app.tables.massed import shapes
from wartable_app.tables.massed.fitting import NEARLY
from wartable_app.tables.massed.ghost import Ghost

Part = Literal["unit", "model", "turn", "left", "right"]

TURN_STEP = 15
HANDLE = 9
"""A handle's radius, in design units like the next three."""
_STEM, _WING, _PULL = 24, 12, 5
_FINE_TURN = 5
_MARGIN = 0.5
"""How far from a base, in inches, still takes hold of it."""
_STEPS = 1.0, 0.1
_WAYS = {"north": (0, -1), "west": (-1, 0), "south": (0, 1), "east": (1, 0)}


def keys(current: Callable[[], "Handling | None"]) -> Mapping[str, Callable[[], object]]:
    """What each action does to the unit that is then in hand."""
    acts: dict[str, Callable[[Handling], object]] = {
        "narrower": partial(Handling.widen, files=-1),
        "wider": partial(Handling.widen, files=1),
        "own-shape": Handling.keep_shape,
        "next-model": Handling.next_model,
    }
    for way, (x, y) in _WAYS.items():
        for step in _STEPS:
            acts[f"{way}-{step:g}"] = partial(Handling.nudge, by=np.array([x, y]) * step)

    def perform(act: Callable[[Handling], object]) -> None:
        if handling := current():
            act(handling)

    return {f"massed.{name}": partial(perform, act) for name, act in acts.items()}


class Hold(NamedTuple):
    """A drag that is under way."""

    part: Part
    at: Places
    ghost: Ghost
    """As it was when the drag began."""
    model: int = 0


class Handling:
    def __init__(self, opening: Ghost, *, singly: bool = False) -> None:
        self.opening = opening
        """What it goes back to."""
        self.ghost = opening
        self.singly = singly
        """Whether a plain drag takes one model, and not the unit."""
        self.picked: int | None = None
        """A model that has been clicked, which a drag or a key then moves by itself."""
        self.hold: Hold | None = None
        self.pointed: Part | None = None
        self.pointed_model: int | None = None
        self.grain = 0.08
        """Inches to a design unit, as last drawn: handles keep their size at any zoom."""
        self._before, self._near = opening, False

    @property
    def changed(self) -> bool:
        return not self.ghost.same_as(self.opening)

    def handles(self) -> dict[Part, tuple[Places, Places]]:
        """Where each one joins the unit, and where it is."""
        ghost, radii = self.ghost, self.ghost.terms.march.radii
        if self.singly or (self.hold and self.hold.part == "model"):
            return {}
        if len(ghost.terms.targets) and not (self._near or self.hold):
            return {}  # They would hide the fight.
        ahead, left = shapes.axes(ghost.facing)
        depths, widths = ghost.ends @ ahead, ghost.ends @ left
        most, least = (widths + radii).max(), (widths - radii).min()
        front = ahead * (depths + radii).max() + left * (most + least) / 2
        found: dict[Part, tuple[Places, Places]] = {}
        found["turn"] = front, front + ahead * _STEM * self.grain
        if len(radii) > 1:
            line = ahead * depths.max()
            found["left"] = line + left * most, line + left * (most + _WING * self.grain)
            found["right"] = line + left * least, line + left * (least - _WING * self.grain)
        return found

    # The pointer

    def point(self, at: Point | None, shift: bool = False) -> bool:
        """Note what a drag from there would take hold of. False if nothing."""
        self.pointed = self.pointed_model = None
        if at is None:
            self._near = False
            return False
        place, many = np.array(at), len(self.ghost.ends) > 1
        away = norms(self.ghost.ends - place) - self.ghost.terms.march.radii
        self._near = bool(away.min() <= 2 * (_STEM + HANDLE) * self.grain)
        for part, (_, handle) in self.handles().items():
            if norms(handle - place) <= (HANDLE + 2) * self.grain:
                self.pointed = part
                return True
        if away.min() <= _MARGIN:
            self.pointed_model = int(away.argmin())
            alone = many and (shift != self.singly or self.pointed_model == self.picked)
            self.pointed = "model" if alone else "unit"
        return self.pointed is not None

    def grip(self, at: Point, shift: bool = False) -> bool:
        if not self.point(at, shift) or self.pointed is None:
            return False
        self.picked = self.pointed_model if self.pointed == "model" else None
        self._take(Hold(self.pointed, np.array(at), self.ghost, self.picked or 0))
        return True

    def grip_unit(self, at: Point) -> None:
        """Take hold of the unit itself, or of one that is off the table by its middle."""
        terms, self.picked = self.ghost.terms, None
        middle = np.array(at) if terms.placing else terms.march.starts.mean(axis=0)
        ghost = Ghost(terms, self.ghost.wish, self.ghost.ends - self.ghost.middle + middle)
        self._take(Hold("unit", np.array(at), ghost))

    def drag(self, at: Point) -> None:
        if (hold := self.hold) is None:
            return
        place, first = np.array(at), hold.ghost
        if hold.part == "unit":
            self.ghost = first.carried(first.middle + place - hold.at)
        elif hold.part == "model":
            aim = first.ends[hold.model] + place - hold.at
            self.ghost = first.with_model(hold.model, aim, _PULL * self.grain)
        elif hold.part == "turn":
            middle = Point(*first.middle.tolist())
            swing = bearing(middle, at) - bearing(middle, Point(*hold.at.tolist()))
            facing = round((first.facing + swing) / _FINE_TURN) * _FINE_TURN % 360
            if facing != round(self.ghost.facing, 6):
                self.ghost = first.turned(facing - first.facing)
        else:
            outward = shapes.axes(first.facing)[1] * (1 if hold.part == "left" else -1)
            files = first.files + round(2 * float((place - hold.at) @ outward) / first.terms.step)
            if min(max(1, files), len(first.ends)) != self.ghost.wish.files:
                self.ghost = first.drawn_up(files)

    def drop(self, at: Point) -> None:
        """A unit that is nearly legal is made so. A single model stays where it is put."""
        self.drag(at)
        hold, self.hold = self.hold, None
        if hold and hold.part != "model":
            self.ghost = self.ghost.fitted(NEARLY)
        self.picked = None

    def click(self, at: Point) -> bool:
        """On the ghost, pick a model or let go of it. False anywhere else."""
        if self.point(at) and len(self.ghost.ends) > 1:
            self.picked = None if self.pointed_model == self.picked else self.pointed_model
        return self.pointed is not None

    def send(self, at: Point) -> None:
        """The picked model to a place, or else the unit's middle."""
        if self.picked is None:
            self.ghost = self.ghost.carried(np.array(at)).fitted(NEARLY)
        else:
            self.ghost = self.ghost.with_model(self.picked, np.array(at), _PULL * self.grain)

    # The keys and the buttons

    def nudge(self, by: Places) -> None:
        ghost = self.ghost
        if self.hold:
            return
        if self.picked is None:
            self.ghost = ghost.carried(ghost.middle + by)
        else:
            self.ghost = ghost.with_model(self.picked, ghost.ends[self.picked] + by)

    def rotate(self, steps: int) -> None:
        self._reshape(self.ghost.turned(steps * TURN_STEP))

    def widen(self, files: int) -> None:
        self._reshape(self.ghost.drawn_up(self.ghost.files + files))

    def keep_shape(self) -> None:
        self._reshape(self.ghost.as_it_stands())

    def fit(self) -> bool:
        """Make it legal or, if it is, press it against its targets. False if nothing changes."""
        before = self.ghost
        self.ghost = before.fitted() if before.faults else before.pressed_in()
        return not self.ghost.same_as(before)

    def next_model(self) -> None:
        """Through those that are out of place, or else all; and then back to the whole unit."""
        models = sorted(self.ghost.illegal) or range(len(self.ghost.ends))
        after = -1 if self.picked is None else self.picked
        self.picked = next((each for each in models if each > after), None)

    def back(self) -> bool:
        """Give up the drag, or the picked model, or else every change. False if there is none."""
        if self.hold:
            self.ghost, self.hold = self._before, None
        elif self.picked is None and self.changed:
            self.ghost = self.opening
        elif self.picked is None:
            return False
        self.picked = None
        return True

    def _take(self, hold: Hold) -> None:
        self.hold, self._before = hold, self.ghost

    def _reshape(self, ghost: Ghost) -> None:
        """The whole unit's drag goes on in the new shape. Any other drag is not disturbed."""
        hold = self.hold
        if hold is None or hold.part == "unit":
            self.ghost = ghost
        if hold and hold.part == "unit":
            self.hold = hold._replace(ghost=Ghost(ghost.terms, ghost.wish, hold.ghost.ends))
