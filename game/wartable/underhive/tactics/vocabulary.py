"""The moments and effects that a tactics card can name."""

from collections.abc import Callable, Collection
from enum import StrEnum
from importlib import import_module
from typing import NamedTuple, TypeAlias

from wartable.engine.requests import Interlude
from wartable.underhive.armoury import Wielded
from wartable.underhive.battle import Battle
from wartable.underhive.content import Tactic
from wartable.underhive.state import Fighter


class When(StrEnum):
    GANG_SET_UP = "gang-set-up"
    BEFORE_ACTIVATION = "before-activation"
    INSTEAD_OF_ACTIVATION = "instead-of-activation"
    ACTIVATING = "activating"
    AS_AN_ACTION = "as-an-action"
    CHARGING = "charging"
    BEFORE_MELEE_ROLLS = "before-melee-rolls"
    FALLING = "falling"
    MELEE_KILL = "melee-kill"
    FIGHTER_LOST = "fighter-lost"
    ENEMY_CHARGED = "enemy-charged"
    ENEMY_SHOT = "enemy-shot"
    ENEMY_ACTED = "enemy-acted"


class Moment(NamedTuple):
    """Whom a chance to play a card concerns, as its player sees them."""

    fighter: Fighter | None = None
    enemy: Fighter | None = None
    weapon: Wielded | None = None


class Use(NamedTuple):
    """A card being played, or thought of."""

    battle: Battle
    seat: int
    card: Tactic
    moment: Moment

    @property
    def rule(self) -> str:
        return f"tactic.{self.card.id}"

    @property
    def fighter(self) -> Fighter:
        assert self.moment.fighter is not None
        return self.moment.fighter

    @property
    def enemy(self) -> Fighter:
        assert self.moment.enemy is not None
        return self.moment.enemy


Apply: TypeAlias = Callable[[Use], Interlude]
Allowed: TypeAlias = Collection[int | str]


class Effect(NamedTuple):
    apply: Apply
    possible: Callable[[Use], bool]
    moments: Collection[When]
    required: dict[str, Allowed]
    optional: dict[str, Allowed]


EFFECTS: dict[str, Effect] = {}


def effect(
    name: str,
    moments: Collection[When] = tuple(When),
    possible: Callable[[Use], bool] = lambda _: True,
    optional: dict[str, Allowed] | None = None,
    **required: Allowed,
) -> Callable[[Apply], Apply]:
    """Register an effect, with the moments that suit it and the values that a card may give it."""

    def register(apply: Apply) -> Apply:
        EFFECTS[name] = Effect(apply, possible, moments, required, optional or {})
        return apply

    return register


def check_tactic(card: Tactic) -> None:
    """Raises ValueError, naming what is wrong."""
    import_module("wartable.underhive.tactics.effects")
    if card.when not in tuple(When):
        raise ValueError(f'when "{card.when}" is not one of: {", ".join(When)}')
    if card.effect not in EFFECTS:
        raise ValueError(f'effect "{card.effect}" is not one of: {", ".join(EFFECTS)}')
    found = EFFECTS[card.effect]
    if card.when not in found.moments:
        raise ValueError(f'"{card.effect}" needs when to be one of: {", ".join(found.moments)}')
    if missing := [key for key in found.required if key not in card.values]:
        raise ValueError(f'"{card.effect}" needs the value "{missing[0]}"')
    known = found.required | found.optional
    for key, value in card.values.items():
        if key not in known:
            raise ValueError(f'"{card.effect}" takes no value "{key}"')
        if value not in known[key]:
            raise ValueError(f'"{key}" must be one of: {", ".join(map(str, known[key]))}')
