"""The fantasy battle's share of the review."""

from collections.abc import Iterator, Sequence

from wartable.bots.bot import waiting
from wartable.bots.fantasy.marching import TIDY
from wartable.bots.fantasy.worth import Stakes
from wartable.engine.events import Event
from wartable.engine.game import Game
from wartable.engine.options import Option
from wartable.fantasy.battle import Battle
from wartable.fantasy.content import Catalogue
from wartable.fantasy.state import State
from wartable.practice.fantasy.review_luck import LUCK, trials
from wartable.practice.fantasy.weighing import Weighing
from wartable.practice.review_terms import Regret, Standing, Swing, swings_of

__all__ = ["LUCK", "trials"]

UNIT = "points"
MISTAKE = 0.4
OPENING = frozenset(
    {"order", "magic", "dispel", "shoot", "charge", "overwatch", "courage", "fight"}
)
JUDGED = OPENING | {"formation", "spell-target"}
_FREE_MOVES = ("move", "advance", "retreat", "consolidate")
_CLEAR, _CLEAR_FOR_EACH_ROUND = 2.0, 1.5
"""In victory points: in the last round, and more for each that is still to come."""


def under_way(state: State) -> bool:
    return state.round > 0


def standing(state: State, content: Catalogue) -> Standing:
    clear = _CLEAR + _CLEAR_FOR_EACH_ROUND * (state.last_round - state.round)
    lead = Stakes(Battle(state.copy(), content, [])).lead(0)
    return Standing((lead, 0), clear)


def swings(events: Sequence[Event]) -> Iterator[Swing]:
    return swings_of(events, "destroyed", "score")


def regret(game: Game, chosen: Option, later: Sequence[Option]) -> Regret | None:
    """Moves that the rules propose, such as a charge's, are not judged. Nor is untidiness."""
    decision = waiting(game)
    if decision.kind == "formation" and decision.about["kind"] not in _FREE_MOVES:
        return None
    return Weighing(game).regret(chosen, TIDY * (decision.kind in ("order", "formation")))
