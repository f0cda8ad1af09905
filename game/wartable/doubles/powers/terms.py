"""The forms in which an ability is written: passive changes, triggers and optional uses."""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from wartable.doubles.battle import Battle
from wartable.doubles.forces import Profile, Weapon
from wartable.doubles.powers.boons import Change, Until
from wartable.doubles.powers.moments import Moment, When
from wartable.doubles.state import Model, Place, Unit, team_of
from wartable.engine.requests import Interlude


class Striking(NamedTuple):
    """An attack, for conditions to look at."""

    attacker: Unit
    target: Unit
    weapon: Weapon | None = None
    profile: Profile | None = None
    melee: bool = False
    lent: bool = False
    """Whether the weapon is a passenger's, by Firing Deck."""
    split: bool = False
    """Whether the unit's attacks have more than one target."""


class Reach(Enum):
    MODEL = auto()
    """The models whose ability it is."""
    UNIT = auto()
    """Their whole unit, while one of them lives."""
    FRIENDS = auto()
    ENEMIES = auto()


class Passive(NamedTuple):
    changes: tuple[Change, ...]
    reach: Reach = Reach.UNIT
    within: float = 0.0
    """For an aura, which needs its source on the table; 0 for any distance."""


class Cue(NamedTuple):
    """One copy of an ability, at a moment."""

    battle: Battle
    moment: Moment
    ability: str
    seat: int
    """Whose it is."""
    unit: Unit | None = None
    """Its bearer, unless it is an army's."""
    squad: int = -1
    seats: tuple[int, ...] = ()
    """The armies that count as friendly for it."""

    @property
    def team(self) -> int:
        return team_of(self.seat)

    @property
    def own_turn(self) -> bool:
        return self.battle.state.turn == self.team

    @property
    def decider(self) -> int:
        """The captain, for a rule that two armies share."""
        shared = not self.unit and len(self.seats) > 1
        return self.battle.captain(self.team) if shared else self.seat

    @property
    def name(self) -> str:
        return self.battle.content.abilities[self.ability].name

    @property
    def bearer(self) -> Unit:
        assert self.unit
        return self.unit

    @property
    def models(self) -> list[Model]:
        """The bearer's living models that have the ability."""
        return [each for each in self.bearer.models if each.squad == self.squad]

    def friends(self, place: Place = Place.TABLE) -> list[Unit]:
        return [each for each in self.battle.units(place=place) if each.seat in self.seats]

    @property
    def subject(self) -> Unit:
        """The unit that the moment is about."""
        assert self.moment.unit
        return self.moment.unit


class Offer(NamedTuple):
    """One way to use an ability now."""

    unit: Unit | None
    """What it is used on: a stratagem's target."""
    detail: str = ""
    words: str = ""
    """What tells it from the other ways."""
    extra: int = 0
    """Added to a stratagem's cost."""


class At(NamedTuple):
    when: When
    details: tuple[str, ...] = ()
    """Any one of these, or anything if there are none."""
    own_turn: bool | None = None


class Trigger(NamedTuple):
    """What must happen."""

    at: At
    act: Callable[[Cue], Interlude]
    posthumous: bool = False
    """Whether it acts even when the models that had it are dead."""


class Usable(NamedTuple):
    """What a player may do."""

    at: At
    offers: Callable[[Cue], Iterable[Offer]]
    act: Callable[[Cue, Offer], Interlude]
    once: Until | None = None
    """How often its bearer, or its force, may use it. A stratagem is once a phase anyway."""


Part: TypeAlias = Passive | Trigger | Usable
