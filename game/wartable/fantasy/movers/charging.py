"""Moves into contact: a charge, a Moment of Courage, the defenders' closing and a pile-in."""

from collections.abc import Iterator
from functools import cached_property

from wartable.fantasy.movers.mover import Fault, Mover
from wartable.geometry.massed import closing
from wartable.geometry.massed.bases import SLACK, TOUCH, Bases, Places

_LEEWAY = 0.25
"""How much farther off than in the proposal a model may end, on average, when it must close."""


class Charging(Mover):
    too_close = "ruling.charge-sequence", "It may touch no enemy but its target."

    def may_touch(self) -> list[str]:
        return [self.move.target]

    @cached_property
    def contact(self) -> closing.Contact | None:
        """The shortest way to the target, if the allowance covers it."""
        return closing.first_contact(self.march, self._target)

    @property
    def _target(self) -> Bases:
        return self.layout.bases[self.move.target]

    @cached_property
    def _best(self) -> Places | None:
        return self.contact and closing.rush(self.march, self._target, self.contact)

    def _ideas(self) -> Iterator[tuple[str, Places | None]]:
        yield "Charge home", self._best

    def _own_faults(self, ends: Places) -> Iterator[Fault]:
        if self.away(ends, self._target).min() > TOUCH:
            yield Fault(None, "charge.roll", "At least one model must touch the target.")

    def _most_groups(self) -> int:
        return 1 if self._best is None else len(self.march.groups(self._best))

    def _facing(self, ends: Places) -> float:
        return self._facing_to(ends, self._target)


class PilingIn(Mover):
    rule = "ruling.pile-in"
    label = "Pile in"

    def may_touch(self) -> list[str]:
        return self.layout.foes(self.move.unit)

    @property
    def needless(self) -> bool:
        """Whether the search finds no way for a model to get nearer. A player still may."""
        return not self.moved(self._best).any()

    @property
    def complete(self) -> bool:
        """Whether every model already touches every unit that it is closing with."""
        starts, bases = self.march.starts, self.layout.bases
        units = [self.move.target] if self.move.target else self.may_touch()
        return all(self.away(starts, bases[each]).max() <= TOUCH for each in units)

    @cached_property
    def _foes(self) -> Bases:
        return self.layout.bases_of_all(self.may_touch())

    @property
    def _target(self) -> Bases:
        return self._foes

    @cached_property
    def _best(self) -> Places:
        return closing.press(self.march, self._target, self.march.starts, self._foes)

    def _ideas(self) -> Iterator[tuple[str, Places | None]]:
        yield self.label, None if self.needless else self._best

    def _own_faults(self, ends: Places) -> Iterator[Fault]:
        starts = self.march.starts
        touched = self.away(starts, self._foes) <= TOUCH
        left = touched & (self.away(ends, self._foes) > TOUCH)
        yield from self._each(left, self.rule, "A model in contact must stay in contact.")
        no_nearer = self.away(ends, self._target) >= self.away(starts, self._target) - SLACK
        strayed = self.moved(ends) & ~touched & no_nearer
        yield from self._each(strayed, self.rule, "A model that moves must end nearer the enemy.")

    def _facing(self, ends: Places) -> float:
        return self._facing_to(ends, self._target)


class Closing(PilingIn):
    """It is compulsory, so a player's own answer must do as well as the proposal."""

    rule = "charge.defenders-close"
    label = "Close with the chargers"

    @property
    def _target(self) -> Bases:
        return self.layout.bases[self.move.target]

    def _own_faults(self, ends: Places) -> Iterator[Fault]:
        yield from super()._own_faults(ends)
        ours, best = self.away(ends, self._target), self.away(self._best, self._target)
        if (ours <= TOUCH).sum() < (most := int((best <= TOUCH).sum())):
            yield Fault(None, self.rule, f"{most} of its models can touch the chargers, and must.")
        elif ours.mean() > best.mean() + _LEEWAY:
            yield Fault(
                None, self.rule, "Its models must get as close to the chargers as they can."
            )
