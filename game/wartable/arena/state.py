"""What Arena Mortis remembers beyond Underworlds' state. Field names are the save format."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self, TypeVar

from wartable.underworlds import state as core

T = TypeVar("T")

ROUNDS = {3: 9, 4: 8, 5: 7, 6: 6}
"""By the number of players."""
SEATS = range(min(ROUNDS), max(ROUNDS) + 1)
OPENING_HAND = 3

*_, LAST = INITIATIVE_CARDS = ("first", "second", "third", "fourth", "fifth", "last")


class Phase(StrEnum):
    REVEAL = "reveal"
    BOARD = "board"
    LENS = "lens"
    OPENING_HANDS = "opening hands"
    DEPLOYMENT = "deployment"
    ROUND_START = "round start"
    INITIATIVE = "initiative"
    RAISE = "raise"
    UPGRADE = "upgrade"
    FIRST_POWER_STEP = "first power step"
    ACTIVATION = "activation"
    SECOND_POWER_STEP = "second power step"
    END_PHASE = "end phase"
    ROUND_END = "round end"
    FINAL_END_PHASE = "final end phase"
    OVER = "over"


SET_UP = (Phase.REVEAL, Phase.BOARD, Phase.LENS, Phase.OPENING_HANDS, Phase.DEPLOYMENT)
TURN = (
    Phase.RAISE,
    Phase.UPGRADE,
    Phase.FIRST_POWER_STEP,
    Phase.ACTIVATION,
    Phase.SECOND_POWER_STEP,
)
"""The steps that follow the reveal of a player's initiative card."""


@dataclass(slots=True)
class State(core.State):
    """Each seat has the fighter of its own index, and its `power_deck` is its gambit deck.

    `active` is whoever last revealed an initiative card in its turn.
    """

    phase: Phase = Phase.REVEAL  # type: ignore[assignment]
    upgrade_decks: tuple[tuple[str, ...], ...] = ()
    """By seat. Unordered, like every deck."""
    initiative: tuple[str, ...] = ()
    """Each seat's card, or "" if it has none."""
    revealed: tuple[int, ...] = ()
    """The seats whose initiative cards are face up, earliest first."""
    board: str = ""
    """Empty until it is chosen."""
    lens: str = ""
    """Empty until it is drawn. Its token is the one entry of `features`."""
    lens_effects: bool = True

    @property
    def rounds(self) -> int:
        return ROUNDS[len(self.players)]

    def copy(self) -> Self:
        copied = core.State.copy(self)
        copied.upgrade_decks = self.upgrade_decks
        copied.initiative = self.initiative
        copied.revealed = self.revealed
        copied.board = self.board
        copied.lens = self.lens
        copied.lens_effects = self.lens_effects
        return copied


def with_item(items: tuple[T, ...], seat: int, item: T) -> tuple[T, ...]:
    """With another item in that seat's place."""
    return (*items[:seat], item, *items[seat + 1 :])
