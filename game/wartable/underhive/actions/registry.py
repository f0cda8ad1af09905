"""What an action is, and the table of them."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any

from wartable.engine.options import Option
from wartable.engine.requests import Interlude
from wartable.underhive.battle import Battle
from wartable.underhive.options import Act, Charge, Reload, Shoot
from wartable.underhive.state import Activation, Fighter
from wartable.underhive.status import Status
from wartable.underhive.words import refusal


class Cost(Enum):
    FREE = "free"
    SIMPLE = "Simple"
    BASIC = "Basic"
    DOUBLE = "Double"

    @property
    def actions(self) -> int:
        return 0 if self is Cost.FREE else 2 if self is Cost.DOUBLE else 1


@dataclass(frozen=True, slots=True)
class Action:
    name: str
    title: str
    cost: Cost
    statuses: Collection[Status]
    perform: Callable[[Battle, Fighter, Any], Interlude]
    offer: Callable[[Battle, Fighter], Sequence[Option]] | None = None
    """Its options, where it needs something named. None for the one plain `Act`."""
    lacking: str = ""
    """Why there are no options. An action without this is shown only when it has some."""
    detail: Callable[[Battle, Fighter], str] | str = ""
    perk: str = ""
    """The skill or wargear that grants it."""
    check: Callable[[Battle, Fighter, Any], None] | None = None
    """Accepts a legal answer that `offer` does not list, and raises IllegalChoice at others."""
    recost: Callable[[Battle, Fighter, Any], Cost | None] | None = None
    """Its cost for one option (or for None: the least), where that can differ."""
    facing: Callable[[Battle, Fighter, Any], float] | None = None
    """The way that an option needs the fighter to face, if it still has its free turn."""
    cites: str = ""
    thwarted: Callable[[Battle, Fighter], str] | None = None
    """Why it has no options, where the fighter stands so that a player would expect some."""

    @property
    def rule(self) -> str:
        return self.cites or f"action.{self.name}"

    def cost_for(self, battle: Battle, fighter: Fighter, option: Option | None) -> Cost:
        return (self.recost and self.recost(battle, fighter, option)) or self.cost

    def why_none(self, battle: Battle, fighter: Fighter) -> str:
        return (self.thwarted and self.thwarted(battle, fighter)) or self.lacking

    def options(self, battle: Battle, fighter: Fighter) -> Sequence[Option]:
        return self.offer(battle, fighter) if self.offer else [Act(self.name, label=self.title)]


ACTIONS: dict[str, Action] = {}
ACTIVE = (Status.ACTIVE,)


def register(action: Action) -> None:
    ACTIONS[action.name] = action


def action_of(option: Option) -> Action:
    """Raises IllegalChoice if the option is no action."""
    name = option.action if isinstance(option, Act | Shoot) else getattr(option, "type", "")
    if not isinstance(option, Act | Shoot | Charge | Reload) or name not in ACTIONS:
        raise refusal("action.by-status", "That is not an action.")
    return ACTIONS[name]


def under_way(battle: Battle) -> Activation:
    assert battle.state.activation is not None
    return battle.state.activation
