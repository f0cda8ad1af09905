"""Plays handlers one request at a time, and keeps the record."""

from collections.abc import Iterable
from typing import Any

from wartable.engine.chance import Stream
from wartable.engine.events import Event
from wartable.engine.record import CHANCES, Chapter, Entry, How
from wartable.engine.requests import Flow, Request, made
from wartable.engine.ruleset import Ruleset


class Run:
    """A live state with its phase's generator, paused at `request` (None once the game is over).

    It trusts what it is fed: choosing and checking answers is the caller's job.
    """

    def __init__(
        self,
        ruleset: Ruleset[Any, Any, Any],
        content: Any,
        checkpoint: Any,
        chances: int,
        history: tuple[Chapter, ...] | None,
    ) -> None:
        self.ruleset = ruleset
        self.content = content
        self.history = history
        """The finished phases, or None in a simulation, which keeps none."""
        self.checkpoint = checkpoint
        self.chances_before = self.chances = chances
        self.tail: list[Entry] = []
        self.events: list[Event] = []
        self.state = checkpoint.copy()
        self.battle = ruleset.battle(self.state, content, self.events)
        self.request: Request | None = None
        self._flow: Flow[Any]
        self._open_phase()

    @property
    def chapter(self) -> Chapter:
        """The phase under way."""
        values = self.checkpoint, self.chances_before, tuple(self.tail), tuple(self.events)
        return made(Chapter, values)

    def answer(self, how: How, answer: Any) -> None:
        request = self.request
        assert request is not None
        self.tail.append(made(Entry, (how, request.seat, request.kind, answer, len(self.events))))
        if how in CHANCES:
            self.chances += 1
        try:
            self.request = self._flow.send(answer)
        except StopIteration as stop:
            self.state.phase = stop.value
        else:
            return
        self._close_phase()
        self._open_phase()

    def interject(self, how: How, seat: int | None, value: Any = None) -> None:
        self.tail.append(Entry(how, seat, "", value, len(self.events)))
        if how is How.REMARK:
            self.events.append(Event("remark", "", seat, value))
            return
        assert seat is not None
        if how is How.REDEAL:
            self.ruleset.redeal(self.battle, seat, Stream(value, -1))
            return
        self.ruleset.concede(self.battle, seat)
        self._close_phase()
        self.battle = self.ruleset.battle(self.state, self.content, self.events)
        self._open_phase()

    def replay(self, tail: Iterable[Entry]) -> None:
        for entry in tail:
            if entry.kind:
                self.answer(entry.how, entry.answer)
            else:
                self.interject(entry.how, entry.seat, entry.answer)

    def _open_phase(self) -> None:
        """And the next ones, until one has a request."""
        state = self.state
        while state.result is None:
            self._flow = self.ruleset.handlers[state.phase](self.battle)
            try:
                self.request = next(self._flow)
            except StopIteration as stop:
                state.phase = stop.value
            else:
                return
            self._close_phase()
        self.request = None

    def _close_phase(self) -> None:
        if self.history is not None:
            self.history += (self.chapter,)
        self.checkpoint = self.state.copy()
        self.chances_before = self.chances
        self.tail = []
        self.events.clear()
