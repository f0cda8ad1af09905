"""Underworlds' share of the review."""

from collections.abc import Iterator, Sequence

from wartable.bots.underworlds.appraisal import Appraiser, time_left
from wartable.engine.events import Event
from wartable.practice.review_terms import Standing, Swing, swings_of
from wartable.practice.underworlds.review_costs import JUDGED, OPENING, Costs
from wartable.practice.underworlds.review_luck import LUCK, trials
from wartable.underworlds.content import Catalogue
from wartable.underworlds.state import Phase, State

__all__ = ["JUDGED", "LUCK", "MISTAKE", "OPENING", "UNIT", "regret", "standing", "trials"]

UNIT = "glory"
MISTAKE = 0.3
_FAR = 4
_CLEAR_AT_THE_END, _CLEAR_AT_THE_START = 1.5, 4.0

regret = Costs().regret


def under_way(state: State) -> bool:
    return state.round > 0


def standing(state: State, content: Catalogue) -> Standing:
    """Each seat's appraisal already sets it against the others, so each counts for half."""
    values = []
    for seat in range(len(state.players)):
        battle = content.battle(state.copy(), [])
        appraiser = Appraiser(battle, seat, 1)
        values.append(appraiser.value(battle, activating=state.phase is Phase.ACTIVATION) / 2)
    clear = _CLEAR_AT_THE_END + (_CLEAR_AT_THE_START - _CLEAR_AT_THE_END) * time_left(state)
    return Standing(with_leavers_last(state, values, clear), clear)


def with_leavers_last(state: State, values: Sequence[float], clear: float) -> list[float]:
    """A side that has conceded is far behind, whatever glory it left with."""
    pairs = [*zip(values, state.players, strict=True)]
    last = min(value for value, player in pairs if not player.conceded) - _FAR * clear
    return [last if player.conceded else value for value, player in pairs]


def swings(events: Sequence[Event]) -> Iterator[Swing]:
    return swings_of(events, "out", "score")
