"""The Arena's share of the review. Luck and the weighing of a choice are Underworlds'."""

from collections.abc import Iterator, Sequence

from wartable.arena.content import Catalogue
from wartable.arena.state import Phase, State
from wartable.bots.arena.appraisal import SCALE, Appraiser
from wartable.bots.arena.plans import Planner
from wartable.engine.events import Event
from wartable.engine.game import Game
from wartable.practice.review_terms import Standing, Swing, swings_of
from wartable.practice.underworlds import review_costs
from wartable.practice.underworlds.review import LUCK, UNIT, trials, under_way, with_leavers_last
from wartable.underworlds.conceding import playing

__all__ = ["LUCK", "UNIT", "trials", "under_way"]

MISTAKE = 0.2
OPENING = review_costs.OPENING | {"raise"}
JUDGED = review_costs.JUDGED | OPENING
_CLEAR_AT_THE_END, _CLEAR_AT_THE_START = 1.5, 4.0


class _Costs(review_costs.Costs):
    appraiser, planner, scale = Appraiser, Planner, SCALE

    def is_last_chance(self, game: Game) -> bool:
        return bool(game.state.round == game.state.rounds)


regret = _Costs().regret


def standing(state: State, content: Catalogue) -> Standing:
    battle = content.battle(state.copy(), [])
    appraiser = Appraiser(battle, playing(battle)[0], 1)
    glory = appraiser.expected_glory(battle, activating=state.phase is Phase.ACTIVATION)
    clear = _CLEAR_AT_THE_END + (_CLEAR_AT_THE_START - _CLEAR_AT_THE_END) * appraiser.time(battle)
    return Standing(with_leavers_last(state, glory, clear), clear)


def swings(events: Sequence[Event]) -> Iterator[Swing]:
    return swings_of(events, "out", "glory", "glory-stolen")
