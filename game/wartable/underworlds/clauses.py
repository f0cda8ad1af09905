"""The goals, abilities and modifiers that a card is made of.

Phrases are kept as text and compiled when a value is made, so a faulty one is refused at once.
"""

from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import TypeAlias

from wartable.engine.faults import require
from wartable.underworlds.dice import CastingSymbol
from wartable.underworlds.moments import When
from wartable.underworlds.parts import grammar, script


@dataclass(frozen=True)
class Compiled:
    def __getstate__(self) -> dict[str, object]:
        """Only the text goes to another process, which compiles it again on first use."""
        return {each.name: getattr(self, each.name) for each in fields(self)}


@dataclass(frozen=True, kw_only=True)
class Conditional(Compiled):
    when: tuple[str, ...] = ()
    """Conditions that must all hold."""

    def __post_init__(self) -> None:
        _ = self.conditions

    @cached_property
    def conditions(self) -> tuple[grammar.Condition, ...]:
        return tuple(map(grammar.condition, self.when))


@dataclass(frozen=True, kw_only=True)
class Branch(Conditional):
    """A step with steps inside: `when`, `either` or `each`."""

    do: tuple["str | Branch", ...] = ()
    otherwise: tuple["str | Branch", ...] = ()
    either: dict[str, tuple["str | Branch", ...]] = field(default_factory=dict)
    by: str = ""
    each: str = ""
    up_to: int | None = None

    def __post_init__(self) -> None:
        kinds = sum(map(bool, (self.when, self.either, self.each)))
        require(kinds == 1, 'a table among steps has just one of "when", "either" and "each"')
        require(self.by in ("", *grammar.ROLES), f'"by" is one of: {", ".join(grammar.ROLES)}')
        require(self.when or not self.otherwise, '"otherwise" goes with "when"')
        require(not (self.either and self.do), '"do" does not go with "either"')
        _ = self.step

    @cached_property
    def step(self) -> script.Step:
        if self.when:
            return script.If(self.conditions, _steps(self.do), _steps(self.otherwise))
        if self.each:
            return script.Each(grammar.selector(self.each), _steps(self.do), self.up_to)
        return script.Either({name: _steps(do) for name, do in self.either.items()}, self.by)


Instructions: TypeAlias = tuple[str | Branch, ...]


def _steps(instructions: Instructions) -> script.Steps:
    return tuple(script.step(each) if isinstance(each, str) else each.step for each in instructions)


@dataclass(frozen=True, kw_only=True)
class Goal(Conditional):
    """One way to score an objective, to Inspire, or for a gambit to end."""

    on: When | None = None
    units: tuple[str, ...] = ()
    """For each condition, the word after its progress, as in "2 of 3 held"."""


@dataclass(frozen=True, kw_only=True)
class Ability(Conditional):
    """A reaction, a trigger, an action, or what a gambit does."""

    name: str = ""
    on: When | None = None
    cast: tuple[CastingSymbol, ...] = ()
    """The casting value, if it is a spell."""
    optional: bool = False
    do: Instructions = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        _ = self.steps

    @cached_property
    def steps(self) -> script.Steps:
        return _steps(self.do)


@dataclass(frozen=True, kw_only=True)
class Modifier(Conditional):
    gives: str
    who: str = ""
    """By default, the card's own fighter."""

    def __post_init__(self) -> None:
        super().__post_init__()
        _ = self.change, self.selector

    @cached_property
    def change(self) -> grammar.Change:
        return grammar.change(self.gives)

    @cached_property
    def selector(self) -> grammar.Selector | None:
        return grammar.selector(self.who) if self.who else None
