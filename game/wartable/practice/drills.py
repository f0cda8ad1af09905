"""Reads drills, and judges answers to them by running the rules. See docs/drills.md."""

import json
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from inspect import signature
from itertools import chain
from typing import Any, NamedTuple

from wartable.engine.game import Game
from wartable.engine.options import Option
from wartable.engine.requests import Die
from wartable.errors import BadFile, IllegalChoice
from wartable.practice import drill_measures, drill_search
from wartable.practice.drill_line import Line
from wartable.practice.drill_search import Search, Worth
from wartable.practice.drill_terms import Condition, Drill, Finding, Named, Step
from wartable.practice.marks import Mark, Spot
from wartable.practice.parts import part
from wartable.storage.files import FilePath
from wartable.storage.positions import Position
from wartable.storage.reference import load_with_content
from wartable.storage.validation import did_you_mean, validate

_ROUNDING = Fraction(1, 10**9)
"""Measures in floating point that differ by less are a tie."""


class Rated(NamedTuple):
    """An answer, and its mean on the drill's measure."""

    options: tuple[Option, ...]
    worth: Fraction


class Verdict(NamedTuple):
    right: bool
    worth: Fraction | None = None
    """The answer's chance of meeting the goal, or its mean on the measure."""
    needed: Fraction | None = None
    faults: tuple[tuple[Any, Finding], ...] = ()
    """Each thing that was wrongly picked or missed."""
    conditions: tuple[tuple[Condition, Fraction], ...] = ()
    """Each part of the goal, with the chance that it is met."""
    rivals: tuple[Rated, ...] = ()
    """The answers that the player's was measured against, best first."""
    unit: str = ""


def _bound(named: Named, known: Mapping[str, Callable[..., Any]], taken: int) -> Callable[..., Any]:
    if named.name not in known:
        advice = did_you_mean(named.name, known) or f"; the choices are {', '.join(known)}"
        raise ValueError(f'"{named.name}" is not known{advice}')
    function = known[named.name]
    try:
        signature(function).bind(*[None] * taken, **named.about)
    except TypeError as fault:
        raise ValueError(f'"{named.name}": {fault}') from None

    def call(*arguments: Any) -> Any:
        try:
            return function(*arguments, **named.about)
        except (TypeError, LookupError, AttributeError) as fault:
            raise ValueError(f'"{named.name}" cannot be about {named.about}: {fault}') from fault

    return call


def _require_faces(drill: Drill, dice: Sequence[Die]) -> None:
    """One that no die has would leave open the rolls that it was meant to fix."""
    known = {face for die in dice for face in die.faces}
    for face in chain(drill.other_dice, *drill.dice):
        if face not in known:
            words = sorted(each for each in known if isinstance(each, str))
            advice = did_you_mean(face, words) if isinstance(face, str) else ""
            raise ValueError(f"no die has the face {json.dumps(face)[:60]}{advice}")


class Judge:
    """Of one drill. `game` begins at its position. A faulty drill raises ValueError."""

    def __init__(self, game: Game, drill: Drill) -> None:
        self.drill = drill
        name = game.ruleset.name
        self._supplied = part(name, "drills")
        bounds = part(name, "drill_limits")
        _require_faces(drill, bounds.DICE)
        self._most_lines = getattr(bounds, "MOST_LINES", drill_search.MOST_LINES)
        limits = {**drill_measures.LIMITS, **bounds.LIMITS}
        if drill.limit not in limits:
            raise ValueError(f'the limit "{drill.limit}" is not one of: {", ".join(limits)}')
        self.limit = limits[drill.limit]
        self._unit = ""
        forecasts = getattr(self._supplied, "FORECASTS", {})
        shared = drill_measures.shared_measures(game.ruleset, game.content)
        measures = {**shared, **self._supplied.MEASURES}
        self._goals = [(each, _bound(each, measures, 1)) for each in drill.goal]
        self._measure = forecast = None
        if drill.best and drill.best.name in forecasts:
            forecast = _bound(drill.best, forecasts, 2)
        elif drill.best:
            self._measure = _bound(drill.best, {**forecasts, **measures}, 1)
        try:
            self._start = Line(game, drill, self.limit, forecast)
        except IllegalChoice as refusal:
            raise ValueError(f"the opening is not legal: {refusal.reason}") from None

    def start(self) -> Line:
        """A fresh line, where the player takes over."""
        line = self._start.fork()
        return line if self.drill.question else self.resisted(line)

    def resisted(self, line: Line) -> Line:
        return self._search().resisted(line)

    # Names

    @cached_property
    def _spots(self) -> dict[str, Spot]:
        found = self._supplied.spots(self._start.battle)
        return {name.casefold(): spot for name, spot in found.items()}

    def spot(self, written: Spot) -> Spot:
        """What a file's name for a fighter or a place stands for. An id stands for itself."""
        if isinstance(written, str):
            return self._spots.get(written.strip().casefold(), written)
        return written

    @property
    def marks(self) -> list[Mark]:
        """The file's own."""
        return [
            Mark(tuple(map(self.spot, each.spots)), each.label, strikes=each.strikes)
            for each in self.drill.marks
        ]

    def name_tags(self, line: Line, words: str, marks: Sequence[Mark]) -> list[Mark]:
        """Labels for what the words name, since a table shows no names. `marks` keep theirs."""
        taken, tags = {each.spots[-1] for each in marks if each.label}, []
        for name, spot in self._supplied.spots(line.battle).items():
            if spot not in taken and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", words):
                taken.add(spot)
                tags.append(Mark((spot,), name, "faint"))
        return tags

    def name_of(self, key: Any) -> str:
        """Of something that can be picked."""
        named = self._supplied.spots(self._start.battle).items()
        return next((name for name, spot in named if spot == key), str(key))

    # Questions

    @cached_property
    def findings(self) -> Mapping[Any, Finding]:
        """For each thing that can be picked."""
        assert self.drill.question is not None
        question = _bound(self.drill.question, self._supplied.QUESTIONS, 1)
        found: Mapping[Any, Finding] = question(self._start.fork().battle)
        return found

    def picks(self, names: Sequence[Step]) -> list[Any]:
        known = {key: self.name_of(key) for key in self.findings}
        keys = {word.casefold(): key for key, name in known.items() for word in (name, str(key))}
        wanted = [str(name).strip().casefold() for name in names]
        if stray := [name for name in wanted if name not in keys]:
            raise ValueError(f'"{stray[0]}" is not one of: {", ".join(known.values())}')
        return [keys[name] for name in wanted]

    def of_picks(self, picks: Collection[Any]) -> Verdict:
        faults = [each for each in self.findings.items() if each[1].belongs != (each[0] in picks)]
        return Verdict(not faults, faults=tuple(faults))

    # Goals and best choices

    def played(self, steps: Sequence[Step | Option]) -> list[Line]:
        """The start, and the line after each choice. What the steps leave out is declined.

        The solution may not run on past an open roll, since the player would never get there.
        """
        lines, left = [self.start()], list(steps)
        while decision := lines[-1].decision:
            line = lines[-1]
            while left and not line.allows(left[0]) and line.was_forced(left[0]):
                del left[0]
            if decision.decline and not (left and (line.allows(left[0]) or not decision.window)):
                option = decision.decline
            elif not left:
                raise ValueError(f'the answer stops short, at "{decision.prompt}"')
            else:
                try:
                    option = line.option(left.pop(0))
                except IllegalChoice as refusal:
                    raise ValueError(f'at "{decision.prompt}": {refusal.reason}') from None
            lines.append(self.resisted(line.fork().choose(option)))
        spare = [step for step in left if not lines[-1].was_forced(step)]
        if spare and (lines[-1].roll is None or steps == self.drill.solution):
            where = "at a roll that the file leaves open" if lines[-1].roll else "at its limit"
            raise ValueError(f"the drill ends {where}, before {spare[0]}")
        return lines

    def of_line(self, line: Line) -> Verdict:
        """Of a line that is at its end, or at an open roll."""
        worth, *parts = self._search().worth(line)
        best = self.drill.best
        if best is None:
            conditions = tuple(zip(self.drill.goal, parts, strict=True))
            return Verdict(worth == 1, worth, Fraction(1), conditions=conditions, unit="%")
        rivals, sign = self._rivals, -1 if best.lowest else 1
        needed = max(worth, rivals[0].worth)
        return Verdict(
            worth >= needed - Fraction(str(best.within)) - _ROUNDING,
            sign * worth,
            sign * needed,
            rivals=tuple(Rated(each.options, sign * each.worth) for each in rivals),
            unit=self._unit if best.unit is None else best.unit,
        )

    def of(self, answer: Sequence[Any]) -> Verdict:
        """Of an answer as a file gives it."""
        if self.drill.question:
            return self.of_picks(self.picks(answer))
        return self.of_line(self.played(answer)[-1])

    @cached_property
    def _rivals(self) -> list[Rated]:
        """The file's own answers count too, since they may use points that are not listed."""
        search = self._search()
        own = [self.played(steps)[-1] for steps in (self.drill.solution, self.drill.mistake)]
        answers = [*search.answers(self.start()), *((line, search.worth(line)) for line in own)]
        worths = {tuple(option for _, option in line.made): worth[0] for line, worth in answers}
        rated = [Rated(*each) for each in worths.items()]
        return sorted(rated, key=lambda each: (-each.worth, len(each.options)))

    def _search(self) -> Search:
        return Search(self._score, self._most_lines, is_chance=bool(self._goals))

    def _score(self, line: Line) -> Worth:
        if best := self.drill.best:
            figure = self._measure(line.ending) if self._measure else line.foreseen or 0
            if isinstance(figure, bool):
                self._unit = "%"
            return (-Fraction(figure) if best.lowest else Fraction(figure),)
        ending = line.ending
        met = [condition.holds(measure(ending)) for condition, measure in self._goals]
        return tuple(map(Fraction, (all(met), *met)))


def judge(game: Game, drill: Drill, answer: Sequence[Any]) -> Verdict:
    """`game` begins at the drill's position. `answer` is options, or the names picked."""
    return Judge(game, drill).of(answer)


def read_drill(position: Position, path: FilePath) -> Judge:
    """A drill that is ready to play, though its answers are not yet tried. Raises BadFile."""
    if "drill" not in position.tables:
        raise BadFile(path, "there is no [drill] table")
    drill = validate(Drill, position.tables["drill"], path, "drill")
    try:
        found = Judge(position.begin(position.seed or 0), drill)
        if drill.question and not found.findings:
            raise ValueError("the question has nothing to pick")
        if not drill.question and found.start().decision is None:
            raise ValueError("the player has no choice to make")
    except ValueError as fault:
        raise BadFile(path, str(fault), "drill") from None
    return found


def check_drill(position: Position, path: FilePath) -> str:
    """A line about a drill whose solution is right and whose mistake is wrong. Raises BadFile."""
    found = read_drill(position, path)
    drill, reference = found.drill, load_with_content(position.ruleset)
    cited = [each.rule for each in found.findings.values()] if drill.question else []
    for rule in dict.fromkeys((*drill.rules, *cited)):
        if reference.get(rule) is None:
            advice = did_you_mean(rule, (entry.id for entry in reference.entries))
            raise BadFile(path, f'there is no rule "{rule}"{advice}', "drill, rules")
    for key, answer in (("solution", drill.solution), ("mistake", drill.mistake)):
        try:
            verdict = found.of(answer)
        except ValueError as fault:
            raise BadFile(path, f"the {key} cannot be judged: {fault}", "drill") from None
        if verdict.right != (key == "solution"):
            cause = f"by the rules, this answer is {'right' if verdict.right else 'wrong'}"
            raise BadFile(path, cause + _evidence(found, verdict), f"drill, {key}")
    return f'the drill "{drill.title}", whose solution is right and whose mistake is wrong'


def _evidence(found: Judge, verdict: Verdict) -> str:
    if verdict.faults:
        faults = [(found.name_of(key), each.reason.rstrip(".")) for key, each in verdict.faults]
        return "".join(f"; {name}: {reason}" for name, reason in faults[:5])
    if verdict.rivals and verdict.worth is not None:
        options, worth = verdict.rivals[0]
        steps = ", ".join(map(str, options))
        return f"; it scores {float(verdict.worth):.4g}, and {steps} scores {float(worth):.4g}"
    return "".join(f'; "{each.name}" is met {float(met):.0%}' for each, met in verdict.conditions)
