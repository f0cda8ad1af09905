"""The pointer on the sandbox's table: selecting, dragging and putting down."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from wartable.errors import IllegalChoice
from wartable.practice.editing import Stock
from wartable.practice.marks import Mark, Place, Pointed
from wartable.practice.sandbox import Step
from wartable_app.tables.marker import Picker

if TYPE_CHECKING:
    from wartable_app.practice.sandbox.screen import SandboxScreen


class Handling(Picker):
    """What is carried is tried out where the pointer is, so the table shows where it will land."""

    def __init__(self, screen: SandboxScreen) -> None:
        self._screen = screen
        self.stock: Stock | None = None
        """What has been taken from a shelf."""
        self._gripped: Pointed | None = None
        self._at: Pointed | None = None
        self._tried: Place | None = None
        self._outcome: Step | IllegalChoice | None = None

    @property
    def carrying(self) -> bool:
        return bool(self.stock or self._gripped)

    @property
    def pointed(self) -> str | None:
        """The piece under the pointer, while nothing is carried."""
        return self._at.piece if self._at and not self.carrying else None

    def take(self, stock: Stock | None) -> None:
        """Pick something off a shelf, or with None let go of whatever is carried."""
        self.stock, self._gripped, self._tried, self._outcome = stock, None, None, None

    # From the table

    def hovered(self, at: Pointed | None) -> None:
        self._at = at

    def clicked(self, at: Pointed) -> None:
        """A second click on a piece reaches what lies under it."""
        screen = self._screen
        if self.stock:
            self.dropped(at)
        elif at.piece and at.piece == screen.selected:
            screen.select(screen.sandbox.beneath(at.piece) or at.piece)
        else:
            screen.select(at.piece)

    def grips(self, at: Pointed) -> bool:
        if self.stock or at.piece is None or self._screen.sandbox.name(at.piece) is None:
            return False
        under = self._screen.sandbox.beneath(at.piece)
        if under and under == self._screen.selected:
            at = at._replace(piece=under)
        self._screen.select(at.piece)
        self._gripped = at
        return True

    def dropped(self, at: Pointed | None) -> None:
        if at and self.carrying:
            self._screen.edit(partial(self._step, at.place))
        else:
            self._screen.carry(None)

    # For the screen

    def _step(self, place: Place) -> Step:
        sandbox = self._screen.sandbox
        if self.stock:
            return sandbox.putting(self.stock.id, place)
        assert self._gripped is not None
        assert self._gripped.piece is not None
        return sandbox.moving(self._gripped.piece, place)

    def try_out(self) -> bool:
        """Once a frame, however often the pointer has moved. True if the outcome is new."""
        place = self._at.place if self._at and self.carrying else None
        if place == self._tried:
            return False
        self._tried = place
        try:
            self._outcome = None if place is None else self._step(place)
        except IllegalChoice as refusal:
            self._outcome = refusal
        return True

    @property
    def landing(self) -> Step | None:
        return self._outcome if isinstance(self._outcome, Step) else None

    def marks(self, selected: str | None) -> list[Mark]:
        start = (self._gripped.place,) if self._gripped else ()
        if self.landing and self.landing.piece:
            return [Mark((*start, self.landing.piece), tone="good")]
        if self._tried is not None:
            return [Mark((*start, self._tried), tone="bad")]
        pointed = self.pointed
        faint = [Mark((pointed,), tone="faint")] if pointed and pointed != selected else []
        return [*faint, Mark((selected,))] if selected else faint

    def instruction(self) -> str:
        """What to do with what is carried, or why that cannot be done here."""
        if isinstance(self._outcome, IllegalChoice):
            return self._outcome.reason
        back = self._screen.app.keymap.spell("{key:back} puts it back.")
        if self.stock:
            return f"Click where to put down: {self.stock.name}. {back}"
        return f"Let go to move it here. {back}" if self._gripped else ""
