"""Plays a campaign's steps: asks for choices, answers chance, and undoes and resumes.

A campaign is its ledger plus a tail: the answers given since the step under way began.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple, Self

from wartable.campaign import handlers
from wartable.campaign.books import Books, Step, Task
from wartable.campaign.changes import Finished
from wartable.campaign.content import Lists
from wartable.campaign.desk import Desk
from wartable.campaign.ledger import Entry, add_up
from wartable.campaign.options import OPTION_TYPES
from wartable.engine.chance import Stream
from wartable.engine.forms import misshapen
from wartable.engine.game import Answer, Script
from wartable.engine.options import Done, Option
from wartable.engine.picking import decision_for, legal_pick
from wartable.engine.requests import Ask, Decision, Flow, Request, Roll
from wartable.engine.rerun import read_answer
from wartable.errors import IllegalChoice

CONTINUE = Done(label="Continue")


class Reply(NamedTuple):
    seat: int | None
    kind: str
    answer: Any
    """An option or its JSON form, or what was rolled or drawn."""
    entries: int
    """How long the ledger was."""


class Bookmark(NamedTuple):
    """Where the step under way began, and what has been answered in it."""

    entries: int
    chances: int
    tail: tuple[Reply, ...] = ()


class Campaign:
    """It never ends, so there is always a `decision`."""

    def __init__(
        self,
        lists: Lists,
        seed: int,
        ledger: Sequence[Entry],
        bookmark: Bookmark | None = None,
        *,
        picks_dice: bool = False,
        script: Script | None = None,
    ) -> None:
        """Go on from a ledger. Only the step under way is rerun, as far as the tail says."""
        self.lists = lists
        self.seed = seed
        self._picks_dice = picks_dice
        self._script = script
        self.diverged = not self._rewind(ledger, bookmark or Bookmark(len(ledger), 0))
        """Whether it stopped short of the stored moment, because the rules have changed."""
        self._advance()

    @property
    def books(self) -> Books:
        """For reading only. An undo replaces it."""
        return self._desk.books

    @property
    def ledger(self) -> Sequence[Entry]:
        return self._desk.ledger

    @property
    def bookmark(self) -> Bookmark:
        return self._begun._replace(tail=tuple(self._tail))

    @property
    def decision(self) -> Decision:
        return self._decision

    @property
    def picks_dice(self) -> bool:
        """Whether each roll of a person's gang is a decision, so that real dice can be used."""
        return self._picks_dice

    @picks_dice.setter
    def picks_dice(self, picks: bool) -> None:
        self._picks_dice = picks
        self._advance()

    def legal(self, answer: Answer) -> Option:
        """The option that `choose` would take, without taking it. Raises IllegalChoice."""
        request = self._request
        if isinstance(request, Roll):
            return legal_pick(request, answer)
        assert isinstance(request, Ask)
        return _accept(request, answer, self._decision.options)

    def choose(self, answer: Answer) -> None:
        """Answer the decision, and play on to the next. Raises IllegalChoice."""
        if isinstance(self._request, Roll):
            self._answer(legal_pick(self._request, answer).faces or self._by_chance())
        else:
            self._answer(self.legal(answer))
        self._advance()

    @property
    def can_undo(self) -> bool:
        """Only within a step, and never past a roll."""
        return bool(self._tail) and self._tail[-1].kind not in _CHANCES

    def undo(self) -> None:
        if not self.can_undo:
            raise ValueError("There is no choice to undo.")
        *kept, last = self._tail
        self._rewind(self.ledger[: last.entries], self._begun._replace(tail=tuple(kept)))
        self._advance()

    def fork(self) -> Self:
        """An independent copy, whose dice will fall the same way."""
        record = self.lists, self.seed, self.ledger, self.bookmark
        return type(self)(*record, picks_dice=self._picks_dice)

    def _rewind(self, ledger: Sequence[Entry], bookmark: Bookmark) -> bool:
        """Rerun the tail for as long as the same things happen. True if all do."""
        settled = list(ledger[: bookmark.entries])
        self._desk = Desk(self.lists, add_up(settled), settled)
        self._chances = bookmark.chances
        self._open_step()
        self._send(None)
        for reply in bookmark.tail:
            if not (self._agrees(ledger[: reply.entries], bookmark) and self._feed(reply)):
                return False
        return len(ledger) == bookmark.entries or self._agrees(ledger, bookmark)

    def _agrees(self, stored: Sequence[Entry], bookmark: Bookmark) -> bool:
        ours, theirs = self.ledger[bookmark.entries :], stored[bookmark.entries :]
        return len(ours) == len(theirs) and all(map(Entry.same_as, ours, theirs))

    def _feed(self, reply: Reply) -> bool:
        request, answer = self._request, reply.answer
        if (request.seat, request.kind) != (reply.seat, reply.kind):
            return False
        if isinstance(request, Ask):
            try:
                answer = _accept_again(request, answer)
            except IllegalChoice:
                return False
        elif isinstance(answer, list | tuple) and request.allows(answer):
            answer = tuple(answer)
        else:
            return False
        self._answer(answer)
        return True

    def _advance(self) -> None:
        """Answer chance until somebody has something to decide."""
        while not isinstance(request := self._request, Ask):
            if isinstance(request, Roll) and self._is_picked(request):
                assert request.seat is not None
                name = self.books.gangs[request.seat].name
                self._decision = decision_for(request, request.seat, name)
                return
            self._answer(self._by_chance())
        self._decision = request.decision(request.offer())

    def _is_picked(self, roll: Roll) -> bool:
        by_a_person = roll.seat is not None and self.books.gangs[roll.seat].bot is None
        return self._picks_dice and by_a_person and roll.pickable and roll.count > 0

    def _by_chance(self) -> tuple[Any, ...]:
        request = self._request
        assert not isinstance(request, Ask)
        if self._script is None or (faces := self._script(request)) is None:
            return Stream(self.seed, self._chances).answer(request)
        if not request.allows(faces):
            raise ValueError(f"{list(faces)} cannot come of {request}")
        return tuple(faces)

    def _answer(self, answer: Any) -> None:
        request = self._request
        self._tail.append(Reply(request.seat, request.kind, answer, len(self.ledger)))
        self._chances += not isinstance(request, Ask)
        if isinstance(request, Ask) and self._is_person(request.seat):
            self._read = len(self.ledger)
        self._send(answer)

    def _send(self, answer: Any) -> None:
        """A choice with one outcome is made here, and is no part of the tail."""
        while True:
            try:
                request: Request = self._flow.send(answer)
            except StopIteration:
                if self.books.agenda:
                    self._desk.record(Finished())
                self._open_step()
                answer = None
                continue
            if isinstance(request, Ask) and not request.free and len(only := request.offer()) == 1:
                answer = only[0]
                continue
            self._request: Request = request
            return

    def _open_step(self) -> None:
        self._begun = Bookmark(len(self.ledger), self._chances)
        self._read = len(self.ledger)
        self._tail: list[Reply] = []
        self._flow = self._play(self.books.step)

    def _play(self, step: Step) -> Flow[None]:
        """The step, and then a pause if it did something that a person has yet to read."""
        yield from handlers.play(self._desk, step)
        unread = any(each.cause for each in self.ledger[self._read :])
        if unread and step.task not in _UNPAUSED and (readers := self._readers(step)):
            prompt = "Continue when you have read this."
            ask = Ask(readers[0], "continue", prompt, "", lambda: (CONTINUE,), _refuse, free=True)
            yield ask

    def _readers(self, step: Step) -> list[int]:
        if step.gang is not None:
            gangs: Sequence[int] = (step.gang,)
        elif step.meeting is not None:
            gangs = self.books.meetings[step.meeting].gangs
        else:
            gangs = [each.id for each in self.books.gangs if each.active]
        return [each for each in gangs if self._is_person(each)]

    def _is_person(self, seat: int) -> bool:
        return seat < 0 or self.books.gangs[seat].bot is None


_CHANCES = ("roll", "draw")
_UNPAUSED = (Task.HUB, Task.ORDER)


def _refuse(_: Option) -> None:
    raise IllegalChoice("", "There is nothing to choose here: continue.")


def _accept_again(ask: Ask, answer: object) -> Option:
    """A free answer that passes its check is spared the options, which a shop is slow to list."""
    if ask.free:
        with suppress(IllegalChoice):
            return _accept(ask, answer, ())
    return _accept(ask, answer, ask.offer())


def _accept(ask: Ask, answer: object, options: Sequence[Option]) -> Option:
    if not isinstance(answer, Option):
        answer = read_answer(ask, answer, OPTION_TYPES)
    if isinstance(answer, OPTION_TYPES) and (name := misshapen(answer)):
        raise IllegalChoice(ask.rule, f'"{name}" has the wrong form.')
    return ask.accept(answer, options)
