"""Whether a state and content from a file make a playable game."""

from wartable.doubles.content import Catalogue
from wartable.doubles.state import SEATS, TEAMS, State
from wartable.engine.faults import require, require_among


def check(state: State, content: Catalogue) -> None:
    """Raises ValueError."""
    require(len(state.players) == len(SEATS), "there must be four players")
    require(len(state.teams) == len(TEAMS), "there must be two teams")
    for player in state.players:
        require_among(player.army, content.armies, "army")
