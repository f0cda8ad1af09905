"""The driver: asks seats for choices, answers chance, and forks, undoes and resumes."""

from collections.abc import Callable, Collection, Mapping, Sequence
from copy import deepcopy
from typing import Any, Self, TypeAlias

from wartable.engine.chance import Stream
from wartable.engine.options import Option
from wartable.engine.picking import PickDice, decision_for, legal_pick
from wartable.engine.record import ASKED_ROLLS, Chapter, How, conceded, seat_to_roll
from wartable.engine.requests import Ask, Chance, Decision, Face, Roll
from wartable.engine.rerun import legal_option, rerun
from wartable.engine.ruleset import Result, Ruleset, Side
from wartable.engine.run import Run
from wartable.engine.undo import Undo, find_undo
from wartable.engine.view import View
from wartable.errors import IllegalChoice

Answer: TypeAlias = Option | Mapping[str, Any]
Script: TypeAlias = Callable[[Chance], Sequence[Face] | None]
"""Answers chance in place of the seeded stream, or leaves a request to it with None."""

# Reading a member off its enum takes as long as a call.
_CHOSEN, _DECLINED, _FORCED, _CHANCE = How.CHOSEN, How.DECLINED, How.FORCED, How.CHANCE


class Game:
    """One game of any ruleset. Get one from `wartable.new_game` or `wartable.load`."""

    def __init__(
        self,
        run: Run,
        seed: int,
        bluff_safe: Collection[int] = (),
        script: Script | None = None,
        picks_dice: bool = False,
    ) -> None:
        self.seed = seed
        self.bluff_safe = frozenset(bluff_safe)
        """The seats that are asked whenever they might be able to act, not only when they are."""
        self.diverged = False
        """Whether loading stopped short of the saved moment, because the rules have changed."""
        self.tags: dict[str, Any] = {}
        """JSON values that a program keeps with the game, such as who sits where. Saved too."""
        self._script = script
        self._picks_dice = picks_dice
        self._run = run
        self._decision: Decision | None = None

    @classmethod
    def begin(
        cls,
        ruleset: Ruleset[Any, Any, Any],
        content: Any,
        state: Any,
        seed: int,
        bluff_safe: Collection[int] = (),
        script: Script | None = None,
        picks_dice: bool = False,
    ) -> Self:
        game = cls(Run(ruleset, content, state, 0, ()), seed, bluff_safe, script, picks_dice)
        game._advance()
        return game

    @classmethod
    def resume(
        cls,
        ruleset: Ruleset[Any, Any, Any],
        content: Any,
        chapters: Sequence[Chapter],
        seed: int,
        bluff_safe: Collection[int] = (),
        picks_dice: bool = False,
    ) -> Self:
        """Go on from a stored record. Only its last chapter is rerun."""
        *history, last = chapters
        run = Run(ruleset, content, last.checkpoint, last.chances, tuple(history))
        game = cls(run, seed, bluff_safe, None, picks_dice)
        game.diverged = not rerun(run, last)
        game._advance()
        return game

    @property
    def ruleset(self) -> Ruleset[Any, Any, Any]:
        return self._run.ruleset

    @property
    def content(self) -> Any:
        return self._run.content

    @property
    def state(self) -> Any:
        """The live state, secrets and all. Screens and bots use `view` and `imagine` instead."""
        return self._run.state

    @property
    def battle(self) -> Any:
        """The ruleset's own working view of `state`."""
        return self._run.battle

    @property
    def chapters(self) -> tuple[Chapter, ...]:
        """The record: each finished phase, then the one under way."""
        return (*(self._run.history or ()), self._run.chapter)

    @property
    def sides(self) -> tuple[Side, ...]:
        return self.ruleset.sides(self.state, self.content)

    @property
    def conceded(self) -> tuple[int, ...]:
        """The seats that have conceded, in the order that they did."""
        return conceded(self.chapters)

    @property
    def over(self) -> bool:
        return self._decision is None

    @property
    def result(self) -> Result | None:
        result: Result | None = self._run.state.result
        return result

    @property
    def decision(self) -> Decision | None:
        """What the game waits for; None once it is over."""
        return self._decision

    @property
    def picks_dice(self) -> bool:
        """Whether each roll is a decision. Turning it off leaves a waiting roll to chance."""
        return self._picks_dice

    @picks_dice.setter
    def picks_dice(self, picks: bool) -> None:
        self._picks_dice = bool(picks)
        if not picks and isinstance(self._run.request, Roll):
            self._advance()

    def choose(self, answer: Answer) -> None:
        """Answer the decision, and play on to the next. Raises IllegalChoice."""
        run, decision = self._run, self._decision
        for option in decision.options if decision else ():
            if option is answer:
                break
        else:
            option = self.legal(answer)
        assert decision is not None
        if not isinstance(option, PickDice):
            run.answer(_DECLINED if option is decision.decline else _CHOSEN, option)
        elif option.faces:
            run.answer(How.PICKED, option.faces)
        else:
            assert isinstance(run.request, Roll)
            run.answer(How.LEFT_TO_CHANCE, Stream(self.seed, run.chances).answer(run.request))
        self._advance()

    def legal(self, answer: Answer) -> Option:
        """The option that `choose` would take, without taking it. Raises IllegalChoice."""
        ask = self._run.request
        if isinstance(ask, Roll):
            return legal_pick(ask, answer)
        if self._decision is None or not isinstance(ask, Ask):
            raise self._too_late()
        return legal_option(self._run, ask, answer, self._decision.options)

    def concede(self, seat: int) -> None:
        if self.over:
            raise self._too_late()
        if self._seat(seat) in self.conceded:
            raise IllegalChoice("", "That side has already conceded.")
        self._run.interject(How.CONCEDE, seat)
        self._advance()

    def remark(self, text: str, seat: int | None = None) -> None:
        """Add a public line to the log."""
        self._run.interject(How.REMARK, seat, text)

    def view(self, seat: int | Collection[int] | None = None) -> View:
        """All that one seat may know; or several between them; or, by default, an onlooker."""
        seats = self._seats(seat)
        return View(self.ruleset, self.content, self.state, self.chapters, self._decision, seats)

    def view_back(self, chapter: int, seat: int | Collection[int] | None = None) -> View:
        """The view at the start of one of `chapters`, from the record alone."""
        chapters = self.chapters
        state = chapters[chapter].checkpoint
        return View(self.ruleset, self.content, state, chapters[:chapter], None, self._seats(seat))

    def fork(self, *, history: bool = True) -> Self:
        """An independent copy, whose dice will fall the same way."""
        old = self._run
        kept = old.history if history else None
        run = Run(old.ruleset, old.content, old.checkpoint, old.chances_before, kept)
        run.replay(old.tail)
        game = type(self)(run, self.seed, self.bluff_safe, None, self._picks_dice)
        game._decision = self._decision
        game.tags = deepcopy(self.tags) if self.tags and history else {}
        return game

    def wound_back(self, chapter: int, entry: int = 0) -> Self:
        """A separate game that stands just before an entry of one of `chapters`.

        It is `diverged` if the rules have since changed, and it had to stop sooner.
        """
        *history, (checkpoint, chances, tail, events) = self.chapters[: chapter + 1]
        known = tail[entry].events if entry < len(tail) else len(events)
        cut = Chapter(checkpoint, chances, tail[:entry], events[:known])
        terms = self.seed, self.bluff_safe, self._picks_dice
        game = self.resume(self.ruleset, self.content, [*history, cut], *terms)
        game.tags = deepcopy(self.tags)
        return game

    def imagine(self, seed: int) -> Self:
        """A fork to think on: what the deciding seat cannot know is dealt afresh, dice too.

        No further roll is asked in it, and its record has every earlier one as chance.
        """
        if self._decision is None:
            raise self._too_late()
        game = self.fork(history=False)
        game.seed = seed
        game.bluff_safe = frozenset()
        game._picks_dice = False
        game._run.tail = [
            entry._replace(how=How.CHANCE) if entry.how in ASKED_ROLLS else entry
            for entry in game._run.tail
        ]
        game._run.interject(How.REDEAL, self._decision.seat, seed)
        return game

    def next_undo(self, seat: int | None = None) -> Undo | None:
        """What `undo` would take back, so that the caller can judge whether that is fair."""
        seat = None if seat is None else self._seat(seat)
        return find_undo(self.chapters, seat, self._picks_dice)

    def undo(self, seat: int | None = None) -> None:
        """Go back to just before the latest choice of `seat`, or of anyone. No roll changes.

        While the game picks dice, each roll that was asked counts as a choice.
        """
        undo = self.next_undo(seat)
        if undo is None:
            raise ValueError("There is no choice to undo.")
        chapters = self.chapters
        checkpoint, chances, tail, events = chapters[undo.chapter]
        history = None if self._run.history is None else chapters[: undo.chapter]
        run = Run(self.ruleset, self.content, checkpoint, chances, history)
        entry = tail[undo.entry]
        rerun(run, Chapter(checkpoint, chances, tail[: undo.entry], events[: entry.events]))
        self._run = run
        self._advance()

    def __reduce__(self) -> tuple[Any, ...]:
        record = self.ruleset, self.content, self.chapters, self.seed, self.bluff_safe
        return self.resume, (*record, self._picks_dice), {"tags": self.tags}

    def _advance(self) -> None:
        """Answer chance and forced choices until a seat has something to decide."""
        run, script, bluff_safe = self._run, self._script, self.bluff_safe
        while (request := run.request) is not None:
            if isinstance(request, Ask):
                options = request.offer()
                if len(options) > 1 or request.free or (bluff_safe and self._bluffs(request)):
                    self._decision = request.decision(options)
                    return
                run.answer(_FORCED, options[0])
            elif script is not None and (faces := self._scripted(script, request)) is not None:
                run.answer(_CHANCE, faces)
            elif self._picks_dice and (decision := self._roll_decision(request)):
                self._decision = decision
                return
            else:
                run.answer(_CHANCE, Stream(self.seed, run.chances).answer(request))
        self._decision = None

    def _bluffs(self, ask: Ask) -> bool:
        return ask.seat in self.bluff_safe and ask.plausible is not None and ask.plausible()

    def _roll_decision(self, request: Chance) -> Decision | None:
        if not (isinstance(request, Roll) and request.pickable and request.count):
            return None
        if self.ruleset.sets_itself_up(self.state):
            return None
        roller = "" if request.seat is None else self.sides[request.seat].name
        return decision_for(request, seat_to_roll(request.seat, self._run.tail), roller)

    @staticmethod
    def _scripted(script: Script, request: Chance) -> tuple[Face, ...] | None:
        if (answer := script(request)) is None:
            return None
        if not request.allows(answer):
            raise ValueError(f"{list(answer)} cannot come of {request}")
        return tuple(answer)

    def _seat(self, seat: int) -> int:
        if not isinstance(seat, int) or seat not in range(len(self.sides)):
            raise ValueError(f"This game has seats 0 to {len(self.sides) - 1}, not {seat!r}.")
        return seat

    def _seats(self, seat: int | Collection[int] | None) -> list[int]:
        seats = () if seat is None else seat if isinstance(seat, Collection) else [seat]
        return [self._seat(each) for each in seats]

    def _too_late(self) -> IllegalChoice:
        return IllegalChoice(self.result.rule if self.result else "", "The game is over.")
