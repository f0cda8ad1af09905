"""A lesson's script, and whether a game is still on it.

A player who does something else stays on the script if a rehearsal, from their answers onwards,
still tells the same story. So another hex or another order is accepted wherever it works.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from wartable.engine.game import Game
from wartable.engine.options import Option
from wartable.engine.record import Entry, How
from wartable.engine.requests import Chance, Face, Roll
from wartable.errors import BadFile, IllegalChoice
from wartable.practice.lesson_format import Answer, Lesson, options_for, resembles
from wartable.storage.files import FilePath
from wartable.storage.positions import Position

_LONGEST_GAME = 2000
_AND_SO_ON = "..."


class Cue(NamedTuple):
    """One of the player's answers, and the number of the step that it is for, if any."""

    option: Option
    step: int | None


def _entries(game: Game) -> list[Entry]:
    return [entry for chapter in game.chapters for entry in chapter.tail]


def answers_of(game: Game, seat: int) -> tuple[Option, ...]:
    asked = How.CHOSEN, How.DECLINED
    return tuple(each.answer for each in _entries(game) if each.how in asked and each.seat == seat)


def _faces(lesson: Lesson, number: int, request: Roll) -> Sequence[Face] | None:
    dice = [each for step in lesson.step for each in step.dice]
    if number >= len(dice):
        return None
    named = {str(face): face for face in request.die.faces}
    words = dice[number].split()
    if words[-1:] == [_AND_SO_ON]:
        words = (words[:-1] + words[-2:-1] * request.count)[: request.count]
    faces = [named.get(word, word) for word in words]
    return faces if request.allows(faces) else None


def _reply(lesson: Lesson, game: Game) -> Option | None:
    made = sum(each.how is How.CHOSEN and each.seat != lesson.seat for each in _entries(game))
    left = [each for step in lesson.step for each in step.reply][made:]
    found = options_for(game, left[0]) if left else []
    return found[0] if found else game.decision and game.decision.decline


class _Rehearsal:
    """A game of its own: the answers given, and then the rest of the script."""

    def __init__(self, position: Position, lesson: Lesson, given: Sequence[Option]) -> None:
        self._lesson = lesson
        self._rolled: int | None = None
        self.left: dict[int, list[Answer]] = {
            number: [*step.do] for number, step in enumerate(lesson.step) if step.do
        }
        """By step, with the one that is under way or due first."""
        self.cues: list[Cue] = []
        self.game = position.begin(script=self._roll)
        self._rolled = 0
        for _ in range(_LONGEST_GAME):
            if not self._play_one(given):
                break

    def _roll(self, request: Chance) -> Sequence[Face] | None:
        if not isinstance(request, Roll):
            return self._lesson.drawn(request)
        if self._rolled is None:
            return None
        self._rolled += 1
        return _faces(self._lesson, self._rolled - 1, request)

    def _play_one(self, given: Sequence[Option]) -> bool:
        game, decision = self.game, self.game.decision
        if decision is None:
            return False
        if decision.seat != self._lesson.seat:
            option = _reply(self._lesson, game)
        elif len(self.cues) < len(given):
            option = given[len(self.cues)]
        elif self.left:
            option = self._scripted() or decision.decline
        else:
            option = decision.decline or decision.options[0]
        if option is None:
            return False
        try:
            game.choose(option)
        except IllegalChoice:
            return False
        if decision.seat == self._lesson.seat:
            idle = option == decision.decline or option.type in self._lesson.harmless
            self.cues.append(Cue(option, None if idle or not self.left else self._spend(option)))
        return True

    def _scripted(self) -> Option | None:
        """For the step that is due; or else for the sequel of one that was done out of turn."""
        last = next((cue.step for cue in reversed(self.cues) if cue.step is not None), -1)
        sequels = [each for each in self.left if each > last]
        for number in (next(iter(self.left)), *sequels[:1]):
            if found := options_for(self.game, self.left[number][0]):
                return found[0]
        return None

    def _spend(self, option: Option) -> int:
        """Cross off the scripted answer that this one stands for, and give its step."""
        number = next(iter(self.left))
        if len(self.left[number]) == len(self._lesson.step[number].do):
            opened = (each for each, left in self.left.items() if resembles(option, left[0]))
            number = next(opened, number)
        rest = self.left.pop(number)[1:]
        if rest:
            self.left = {number: rest} | self.left
        return number

    @property
    def unmet(self) -> int | None:
        """The first step that did not come about."""
        log, steps = self.game.view(self._lesson.seat).log, self._lesson.step
        failed = [n for n, step in enumerate(steps) if step.until and not step.until.ends(log)]
        return min([*self.left, *failed], default=None if self.game.over else len(steps) - 1)

    @property
    def story(self) -> Counter[object]:
        """What happened, in any order and any place."""
        log, harmless = self.game.view(self._lesson.seat).log, self._lesson.harmless
        return Counter((e.kind, e.rule, e.seat) for e in log if e.kind not in harmless)


class Script:
    def __init__(self, position: Position, lesson: Lesson, path: FilePath) -> None:
        """Raises BadFile, if it cannot be played through."""
        self._position, self._lesson = position, lesson
        model = _Rehearsal(position, lesson, ())
        if (unmet := model.unmet) is not None:
            cause = "the script never brings this about"
            if decision := model.game.decision:
                cause = f"its script does not fit this decision: {decision.prompt}"
            raise BadFile(path, cause, f"lesson, step {unmet + 1}")
        self._story = model.story
        self._lines = [model.cues]
        self._strays: list[tuple[Option, ...]] = []

    def ahead(self, game: Game) -> Sequence[Cue] | None:
        """The player's answers from here to the end; None off the script."""
        given = answers_of(game, self._lesson.seat)
        if any(given[: len(each)] == each for each in self._strays):
            return None
        for line in self._lines:
            if tuple(cue.option for cue in line[: len(given)]) == given:
                return line[len(given) :]
        trial = _Rehearsal(self._position, self._lesson, given)
        if trial.unmet is None and trial.story == self._story:
            self._lines.append(trial.cues)
            return trial.cues[len(given) :]
        self._strays.append(given)
        return None

    def roll(self, game: Game, request: Roll) -> Sequence[Face] | None:
        if self.ahead(game) is None:
            return None
        rolled = sum(e.how is How.CHANCE and e.kind == Roll.kind for e in _entries(game))
        return _faces(self._lesson, rolled, request)

    def reply(self, game: Game) -> Option | None:
        """The opponent's answer; None off the script."""
        return None if self.ahead(game) is None else _reply(self._lesson, game)
