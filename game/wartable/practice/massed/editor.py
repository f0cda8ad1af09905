"""The sandbox's edits where a piece is a whole unit."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic, Protocol, TypeVar

import numpy as np

from wartable.geometry.massed.bases import Places, places_of
from wartable.practice import marks
from wartable.practice.editing import ContentT, Editor, Layout, StateT
from wartable.practice.fields import Value, changes


class Unit(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def models(self) -> Sequence[Any]:
        """Each is `at` a point."""


U = TypeVar("U", bound=Unit)


class UnitDraft(ABC, Generic[StateT, ContentT, U]):
    """A copy of a battle, which one edit changes."""

    @property
    @abstractmethod
    def layout(self) -> Layout[StateT, ContentT]: ...

    @abstractmethod
    def unit(self, id_: str) -> U:
        """Refuses one that is not on the table."""

    @abstractmethod
    def settle(self, unit: U, places: Places) -> None:
        """Stand it there or, to make room, nearby."""


D = TypeVar("D", bound=UnitDraft[Any, Any, Any])


class UnitEditor(Editor[StateT, ContentT], Generic[StateT, ContentT, D]):
    noun, keeps_removed = "unit", False
    room: str
    """The whole id of the rule that a refused edit cites."""

    @abstractmethod
    def draft(self, layout: Layout[StateT, ContentT]) -> D: ...

    @abstractmethod
    def names(self, state: StateT) -> Mapping[str, str]:
        """Of the units on the table, by id."""

    @abstractmethod
    def point(self, place: marks.Place) -> Places:
        """To a tenth of an inch. Refuses one that is off the table."""

    @abstractmethod
    def change(self, draft: D, about: str | int | None, key: str, value: Value) -> None:
        """For a field that is on offer, and a value that suits it."""

    def move(
        self, layout: Layout[StateT, ContentT], piece: str, place: marks.Place
    ) -> tuple[Layout[StateT, ContentT], str]:
        draft = self.draft(layout)
        unit = draft.unit(piece)
        places = places_of(each.at for each in unit.models)
        draft.settle(unit, places + (self.point(place) - np.round(places.mean(axis=0), 1)))
        return draft.layout, piece

    def name(self, layout: Layout[StateT, ContentT], piece: str) -> str | None:
        return self.names(layout.state).get(piece)

    def fighters(self, layout: Layout[StateT, ContentT]) -> list[str]:
        return [*self.names(layout.state)]

    def beneath(self, layout: Layout[StateT, ContentT], piece: str) -> None:
        return None

    def set(
        self, layout: Layout[StateT, ContentT], about: str | int | None, key: str, value: Value
    ) -> Layout[StateT, ContentT]:
        if not changes(self.fields(layout, about), key, value, self.room):
            return layout
        draft = self.draft(layout)
        self.change(draft, about, key, value)
        return draft.layout
