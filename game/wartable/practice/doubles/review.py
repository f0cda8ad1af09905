"""Doubles' share of the review."""

from collections.abc import Iterator, Sequence

from wartable.bots.bot import waiting
from wartable.bots.doubles.worth import Stakes
from wartable.doubles.battle import Battle
from wartable.doubles.content import Catalogue
from wartable.doubles.options import Act, Attack, Formation, Order
from wartable.doubles.state import State
from wartable.engine.events import Event
from wartable.engine.game import Game
from wartable.engine.options import Done, Option
from wartable.practice.doubles.review_luck import LUCK, trials
from wartable.practice.doubles.weighing import Weighing
from wartable.practice.review_terms import Regret, Standing, Swing, swings_of

__all__ = ["LUCK", "trials"]

UNIT = "VP"
MISTAKE = 1.0
OPENING = frozenset({"order", "shoot", "fight"})
JUDGED = OPENING | {"formation"}
_FREE = ("movement", "charge", "normal", "advance", "retreat", "escape", "ingress")
"""The steps whose orders are judged, and the moves whose places are."""
_CLEAR, _CLEAR_FOR_EACH_ROUND = 5.0, 4.0
"""In victory points: in the last round, and more for each that is still to come."""


def under_way(state: State) -> bool:
    return state.round > 0


def standing(state: State, content: Catalogue) -> Standing:
    """A scorekeeper knows only the score."""
    battle, clear = Battle(state.copy(), content, []), _CLEAR
    clear += _CLEAR_FOR_EACH_ROUND * (state.last_round - state.round)
    lead: float = sum(each.vp * (1 - 2 * each.team) for each in state.mission.awards)
    if not state.keeping_score:
        lead = Stakes(battle).lead(0)
    return Standing((lead, lead, 0, 0), clear)


def swings(events: Sequence[Event]) -> Iterator[Swing]:
    return swings_of(events, "destroyed", "score")


def regret(game: Game, chosen: Option, later: Sequence[Option]) -> Regret | None:
    """The set-up, abilities and the moves that the rules propose are not judged."""
    decision = waiting(game)
    sort = decision.about.get("step" if decision.kind == "order" else "kind")
    if not isinstance(chosen, Order | Formation | Attack | Act | Done):
        return None
    if decision.kind in ("order", "formation") and sort not in _FREE:
        return None
    if decision.kind == "formation" and sort == "charge":
        return None
    return Weighing(game).regret(chosen)
