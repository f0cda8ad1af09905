"""How the table answers one decision: what is lit, and what a click means."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.engine.words import uncapitalised
from wartable.geometry.hexes import Hex
from wartable.underworlds.battle import Battle
from wartable.underworlds.content import Card
from wartable.underworlds.faults import Fault
from wartable.underworlds.options import Route, Strike
from wartable.underworlds.preview import Note
from wartable.underworlds.state import Fighter
from wartable_app.art import palette, text
from wartable_app.tables.kit import Host
from wartable_app.tables.underworlds.camera import Spot
from wartable_app.tables.underworlds.marks import Marks
from wartable_app.widgets import Button, Widget, Words


class Aim(NamedTuple):
    """An attack that one click would make."""

    fighter: str
    strike: Strike
    weapons: tuple[str, ...]
    """All that could be used on this target."""
    charge_to: Hex | None = None
    route: Route | None = None
    """The move that comes first, if it has still to be made."""
    harm: int = 0
    """The damage that it takes on that move."""
    barred: tuple[tuple[str, Fault], ...] = ()
    """The fighter's weapons that can't be used on any target, and why."""
    stakes: tuple[Note, ...] = ()
    """What else hangs on it, for the odds card."""

    @property
    def left_out(self) -> str:
        """Those weapons and their reasons, for the prompt line."""
        return " ".join(f"No {name}: {uncapitalised(fault.reason)}" for name, fault in self.barred)


class Mode:
    """By itself, the table while no decision is open: it only shows."""

    def __init__(self, host: Host, battle: Battle) -> None:
        self.host = host
        self.battle = battle
        self.selected: str | None = None
        self.action: str | None = None
        """The action that the player has asked for by its button."""
        self.weapon: str | None = None
        self.marked: tuple[str, ...] = ()
        """The cards in hand that the player has marked, to discard."""
        self.on_marking: Callable[[], object] = lambda: None

    def instruction(self, spot: Spot | None) -> Words | None:
        """What to do, if the decision's own prompt is not enough."""
        return None

    def marks(self, spot: Spot | None) -> Marks:
        return Marks()

    def aim(self, spot: Spot | None) -> Aim | None:
        return None

    def actions(self) -> Mapping[str, Fault | None]:
        """The selected fighter's actions, and what stops each."""
        return {}

    def tray(self) -> Widget | None:
        """What to lay beside the fighters: dice, a card, or choices."""
        return None

    def page(self) -> Widget | None:
        """What takes the place of the board, the panels and the hand, as in choosing a board."""
        return None

    def buttons(self) -> list[Widget]:
        """To go under the log."""
        return []

    def handles(self, option: Option) -> bool:
        return False

    def card_option(self, card: str) -> Option | None:
        """What a click on this card in hand would answer, if it is lit."""
        return None

    def click(self, spot: Spot, shift: bool) -> None:
        if fighter := self.fighter_at(spot.at):
            self.selected = fighter.id

    def click_listed(self, fighter: Fighter) -> None:
        """A click in the warband list."""
        if fighter.at:
            self.click(Spot(fighter.at), False)

    def click_card(self, card: str) -> bool:
        """Whether the click meant anything."""
        return False

    def act(self, action: str) -> None:
        """The button of one of `actions`."""

    def back(self) -> bool:
        """Cancel a half-made choice, if there is one."""
        return False

    def fighter_at(self, hex_: Hex) -> Fighter | None:
        return next((each for each in self.battle.fighters if each.at == hex_), None)


class Deciding(Mode):
    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle)
        self.decision = decision
        self.selected = decision.about.get("fighter")

    @property
    def card(self) -> Card | None:
        """The card that this decision carries out, if any."""
        resolving = [card for player in self.battle.players for card in player.resolving]
        key = self.decision.about.get("card") or (resolving[-1] if resolving else "")
        return self.battle.content.cards.get(key)

    @property
    def half_done(self) -> bool:
        """Whether the player has begun something that they may want to cancel."""
        return bool(self.battle.players[self.decision.seat].resolving)

    def buttons(self) -> list[Widget]:
        if not (self.half_done and self.host.can_take_back()):
            return []
        return [Button("Cancel", self.host.take_back, icon="close", action="back", name="cancel")]

    def refuse(self, fault: Fault) -> None:
        self.host.app.refuse(fault.reason, fault.rule)


def named(fighter: Fighter) -> text.Run:
    """A fighter's name, for the prompt line."""
    return text.strong(fighter.name, palette.side(fighter.seat), text.PROMPT)
