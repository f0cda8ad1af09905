"""One line of play in a drill: the file's dice and replies, up to its limit."""

from collections.abc import Callable, Sequence
from copy import copy
from typing import Any, Self

from wartable.engine.chance import Stream
from wartable.engine.game import Game
from wartable.engine.options import DONE, PASS, Option
from wartable.engine.record import Chapter, How
from wartable.engine.requests import Ask, Decision, Face, Roll
from wartable.engine.rerun import legal_option
from wartable.engine.run import Run
from wartable.engine.view import View
from wartable.errors import IllegalChoice
from wartable.practice.drill_terms import Drill, Ending, Figure, Limit, Step
from wartable.storage.sides import seat_of

_MOST_STEPS = 5_000


class Line:
    """It rests at a `decision`, at a `roll` that the file leaves open, or with neither at its end.

    The decision is the player's, or that of an opponent who resists. Cards fall by the seed.
    """

    def __init__(
        self,
        game: Game,
        drill: Drill,
        limit: Limit,
        forecast: Callable[[Any, Option], Figure | None] | None = None,
    ) -> None:
        """`game` begins at the drill's position. Raises ValueError."""
        self._run = Run(game.ruleset, game.content, game.chapters[0].checkpoint, 0, ())
        self._seed, self._drill, self._limit, self._forecast = game.seed, drill, limit, forecast
        self._dice, self._replies = drill.dice, drill.replies
        self._begun = False
        self._end: int | None = None
        """The first chapter past the limit."""
        self.decision: Decision | None = None
        self.roll: Roll | None = None
        self.made: tuple[tuple[str, Option], ...] = ()
        """The player's choices, each with the kind of its decision."""
        self.foreseen: Figure | None = None
        self.seat = 0
        self._open()
        self._first, self._known = len(self._run.history or ()), len(self._run.events)
        self._before = self._battle(self._run.state)
        self._begun = True
        if not drill.question:
            self._advance()

    def _open(self) -> None:
        drill = self._drill
        self._advance()
        for step in drill.opening:
            if self.decision:
                self.choose(self.option(step))
            else:
                raise ValueError(f"the opening has no decision left for {step}")
        if self.roll and not drill.question:
            raise ValueError('"dice" must fix each roll before the player takes over')
        if self.decision is None and not drill.question:
            raise ValueError("the game is over before the player takes over")
        asked = self.decision.seat if self.decision else 0
        sides = len(self._run.ruleset.sides(self._run.state, self._run.content))
        self.seat = asked if drill.side is None else seat_of(drill.side, sides)

    # Reading

    @property
    def ours(self) -> bool:
        return self.decision is not None and self.decision.seat == self.seat

    @property
    def battle(self) -> Any:
        if self._end is None:
            return self._run.battle
        return self._battle(self._chapters[self._end].checkpoint)

    @property
    def ending(self) -> Ending:
        chapters = self._chapters[self._first : self._end]
        events = [event for chapter in chapters for event in chapter.events]
        return Ending(self.battle, events[self._known :], self.seat, self._before)

    def view(self, *, asking: bool) -> View:
        """As the player sees it. Unless `asking`, it holds no decision."""
        run, end, chapters = self._run, self._end, self._chapters
        state = run.state if end is None else chapters[end].checkpoint
        decision = self.decision if asking else None
        return View(run.ruleset, run.content, state, chapters[:end], decision, [self.seat])

    def game(self) -> Game:
        """An ordinary game that goes on from here."""
        return Game.resume(self._run.ruleset, self._run.content, self._chapters, self._seed)

    def option(self, step: Step | Option) -> Option:
        """The legal option that a step stands for. Raises IllegalChoice."""
        decision, ask = self.decision, self._run.request
        if decision is None or not isinstance(ask, Ask):
            raise IllegalChoice("", "There is nothing to decide now.")
        if not isinstance(step, str):
            return legal_option(self._run, ask, step, decision.options)
        words = step.strip().casefold()
        found = [each for each in decision.options if words in str(each).casefold()]
        found = [each for each in found if words == str(each).casefold()] or found
        if len(found) != 1:
            listed = "; ".join(map(str, (found or decision.options)[:12]))
            raise IllegalChoice(ask.rule, f'"{step}" should name one of: {listed}.')
        return found[0]

    def allows(self, step: Step | Option) -> Option | None:
        try:
            return self.option(step)
        except IllegalChoice:
            return None

    def was_forced(self, step: Step | Option) -> bool:
        """Whether the step was taken for the player since their last choice, as the only one."""
        for entry in reversed([each for chapter in self._chapters for each in chapter.tail]):
            if entry.seat != self.seat or entry.how is How.CHANCE:
                continue
            if entry.how is not How.FORCED:
                break
            if _names(step, entry.answer):
                return True
        return False

    # Playing

    def fork(self) -> Self:
        old, line = self._run, copy(self)
        line._run = Run(old.ruleset, old.content, old.checkpoint, old.chances_before, old.history)
        line._run.replay(old.tail)
        return line

    def choose(self, option: Option) -> Self:
        """The option must be legal."""
        decision = self.decision
        assert decision is not None
        if self._begun and self.ours:
            self.made += ((decision.kind, option),)
            self.foreseen = self._forecast(self._run.battle, option) if self._forecast else None
            if self.foreseen is not None:
                self.decision = None
                return self
        self._run.answer(How.DECLINED if option == decision.decline else How.CHOSEN, option)
        self._advance()
        return self

    def follow(self, then: Sequence[Option]) -> Self:
        """Go on with a move that was made with one click, for as long as it fits."""
        for step in then:
            if self.ours and (option := self.allows(step)):
                self.choose(option)
            elif not self.was_forced(step):
                break
        return self

    def rolled(self, faces: Sequence[Face]) -> Self:
        self._run.answer(How.CHANCE, tuple(faces))
        self._advance()
        return self

    def _advance(self) -> None:
        run = self._run
        for _ in range(_MOST_STEPS):
            self.decision = self.roll = None
            request = run.request
            if self._passed_the_limit() or request is None:
                return
            if isinstance(request, Ask):
                if not self._answered(request):
                    return
            elif not isinstance(request, Roll):
                run.answer(How.CHANCE, Stream(self._seed, run.chances).answer(request))
            elif (faces := self._fixed(request)) is not None:
                run.answer(How.CHANCE, faces)
            else:
                self.roll = request
                return
        raise ValueError("with these dice and replies, play never reaches the limit")

    def _answered(self, ask: Ask) -> bool:
        options = ask.offer()
        if len(options) == 1 and not ask.free:
            self._run.answer(How.FORCED, options[0])
            return True
        self.decision = ask.decision(options)
        if not self._begun:
            return False
        if self.ours:
            if self._limit.before(ask.kind, self.made):
                self.decision = None
            return False
        reply = self._reply()
        if reply is None and self._drill.opponent == "passes":
            reply = ask.decline or next((e for e in options if e in (PASS, DONE)), options[0])
        if reply is not None:
            self._run.answer(How.DECLINED if reply == ask.decline else How.CHOSEN, reply)
        return reply is not None

    def _reply(self) -> Option | None:
        for index, step in enumerate(self._replies):
            if option := self.allows(step):
                self._replies = self._replies[:index] + self._replies[index + 1 :]
                return option
        return None

    def _fixed(self, roll: Roll) -> tuple[Face, ...] | None:
        if roll.count == 0:
            return ()
        if self._dice and all(face in roll.die.faces for face in self._dice[0]):
            faces, self._dice = self._dice[0], self._dice[1:]
            return (faces + faces[-1:] * roll.count)[: roll.count]
        shown = [face for face in self._drill.other_dice if face in roll.die.faces]
        return (shown[0],) * roll.count if shown else None

    def _passed_the_limit(self) -> bool:
        if self._begun and len(self._run.history or ()) > self._first:
            states = [chapter.checkpoint for chapter in self._chapters]
            for index in range(self._first + 1, len(states)):
                if self._limit.after(states[index - 1], states[index]):
                    self._end = index
                    return True
        return False

    @property
    def _chapters(self) -> tuple[Chapter, ...]:
        return (*(self._run.history or ()), self._run.chapter)

    def _battle(self, state: Any) -> Any:
        return self._run.ruleset.battle(state.copy(), self._run.content, [])


def _names(step: Step | Option, option: Option) -> bool:
    if isinstance(step, Option):
        return step == option
    if isinstance(step, str):
        return step.strip().casefold() in str(option).casefold()
    return all(option.to_json().get(key) == value for key, value in step.items())
