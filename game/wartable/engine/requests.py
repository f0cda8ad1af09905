"""What rules yield when they need a choice or chance."""

from collections import Counter
from collections.abc import Callable, Container, Generator, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple, TypeAlias, TypeVar

from wartable.engine.options import Option
from wartable.errors import IllegalChoice

T = TypeVar("T")
Face: TypeAlias = str | int

made = tuple.__new__
"""Makes a named tuple in half the time that its own constructor takes."""


class Decision(NamedTuple):
    """A choice that waits for a seat. All but the secret options is public."""

    seat: int
    kind: str
    prompt: str
    options: tuple[Option, ...]
    free: bool
    """Whether answers beyond `options` may be legal."""
    rule: str
    about: Mapping[str, Any]
    """The pieces and cards that the choice concerns, by id."""
    decline: Option | None
    """The option that does nothing, if there is one."""
    secret: bool
    """Whether the seat needs to see its secrets in order to choose."""
    window: bool
    """Whether this is a passing chance to play something, rather than the seat's own turn."""


@dataclass(slots=True, eq=False)
class Ask:
    """A request for a choice. Replaying a stored answer calls none of its functions."""

    seat: int
    kind: str
    prompt: str
    rule: str
    offer: Callable[[], Sequence[Option]]
    """Builds the options: never none, and in a stable order."""
    check: Callable[[Option], None] | None = None
    """Called on an answer that is not among the options, to raise IllegalChoice with the cause."""
    free: bool = False
    """Whether an answer that passes `check` is legal."""
    about: Mapping[str, Any] | None = None
    decline: Option | None = None
    secret: bool = False
    window: bool = False
    plausible: Callable[[], bool] | None = None
    """Whether public facts alone leave it open that the seat has more than one option."""

    def decision(self, options: Sequence[Option]) -> Decision:
        values = (
            self.seat,
            self.kind,
            self.prompt,
            tuple(options),
            self.free,
            self.rule,
            self.about or {},
            self.decline,
            self.secret,
            self.window,
        )
        return made(Decision, values)

    def accept(self, answer: Option, options: Sequence[Option]) -> Option:
        """The legal option that `answer` stands for."""
        if answer in options:
            return options[options.index(answer)]
        if self.check:
            self.check(answer)
            if self.free:
                return answer
        raise IllegalChoice(self.rule, f"That is not one of the choices now. {self.prompt}")


class Die(NamedTuple):
    name: str
    faces: tuple[Face, ...]
    names: tuple[tuple[Face, str], ...] = ()
    """What players call a face, where that says more than the face itself."""
    called: str = ""
    """What a prompt calls a roll of it, where "1 such die" would not do."""


@dataclass(slots=True)
class Roll:
    """A request for dice. The answer is a tuple of faces."""

    kind: ClassVar[str] = "roll"

    seat: int | None
    die: Die
    count: int
    alike: Callable[[Any], Hashable] | None = None
    """Gives one key to faces that the rules will not tell apart, which shortens exact odds."""
    purpose: str = ""
    """What it is for and what it needs, for a player who picks the dice. All may see it."""
    rule: str = ""
    good: Container[Face] = ()
    """The faces that succeed, where each die counts by itself."""
    pickable: bool = True
    """False for randomness that no player would roll."""

    def allows(self, answer: Sequence[Face]) -> bool:
        return len(answer) == self.count and all(face in self.die.faces for face in answer)


@dataclass(slots=True)
class Draw:
    """A request for things taken at random from an unordered pile. The answer is a tuple."""

    kind: ClassVar[str] = "draw"

    seat: int | None
    pile: Sequence[Face]
    count: int = 1

    def allows(self, answer: Sequence[Face]) -> bool:
        known = all(item in self.pile for item in answer)
        return known and len(answer) == self.count and Counter(answer) <= Counter(self.pile)


Chance: TypeAlias = Roll | Draw
Request: TypeAlias = Ask | Chance
Flow: TypeAlias = Generator[Request, Any, T]
Interlude: TypeAlias = Flow[None] | tuple[()]
"""A flow, or nothing where there is plainly nothing to do: `yield from` takes either."""
