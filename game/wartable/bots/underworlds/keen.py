"""The hard bot's judgement: both sides' prospects, with weights fitted to self-play."""

from math import tanh
from statistics import fmean

from wartable.bots.bot import waiting
from wartable.bots.search import Ratings
from wartable.bots.underworlds import keepsakes
from wartable.bots.underworlds.appraisal import time_left
from wartable.bots.underworlds.judge import Judge
from wartable.bots.underworlds.measures import Surveyor
from wartable.bots.underworlds.plans import Planner
from wartable.bots.underworlds.weights import WEIGHTS
from wartable.bots.underworlds.what_if import copy_of
from wartable.engine.game import Game
from wartable.engine.options import Option
from wartable.underworlds.battle import Battle
from wartable.underworlds.options import DrawPower, SwapObjective
from wartable.underworlds.state import without

SURE_LEAD = 2.0, 9.0
"""A lead that all but settles the game: at its end, and how much more at its start."""
_STEEPEST = 2.0


class Weigher(Surveyor):
    """Values a position by the lead to expect at the end, with less care for a wide margin."""

    def __init__(self, battle: Battle, seat: int) -> None:
        super().__init__(battle, seat)
        self._start = self.lead(battle)
        sure = SURE_LEAD[0] + SURE_LEAD[1] * time_left(battle.state)
        self._sure = max(sure, abs(self._start) / _STEEPEST)

    def lead(self, battle: Battle, *, activating: bool = False) -> float:
        lead = self._score(battle, time_left(battle.state))
        if battle.state.result:
            return lead
        measures = self.measures(battle, activating=activating).items()
        return lead + sum([WEIGHTS[name] * amount for name, amount in measures])

    def value(self, battle: Battle, *, activating: bool = False) -> float:
        """A point of it is a point of glory, near the position that it started from."""
        slope = 1 - tanh(self._start / self._sure) ** 2
        return self._sure * tanh(self.lead(battle, activating=activating) / self._sure) / slope


class KeenPlanner(Planner):
    """It values a draw or a swap by the hand that would come of it."""

    def _action(self, option: Option) -> float:
        battle = copy_of(self.battle)
        player = battle.players[self.appraiser.seat]
        if isinstance(option, DrawPower):
            hand, cards = player.hand, battle.content.cards
            worths = {}
            for gambit, card in {cards[each].gambit: each for each in player.power_deck}.items():
                player.hand = (*hand, card)
                worths[gambit] = self.value(battle)
            return fmean([worths[cards[each].gambit] for each in player.power_deck])
        if isinstance(option, SwapObjective):
            _replace(battle, self.appraiser.seat, option.card)
            return self.appraiser.value(battle)
        return super()._action(option)


def _replace(battle: Battle, seat: int, card: str) -> None:
    """An appraiser takes any card that was not held before for an unknown one."""
    player = battle.players[seat]
    player.objectives = without(player.objectives, card) + player.objective_deck[:1]
    player.objective_deck = player.objective_deck[1:]


class KeenJudge(Judge):
    planner = KeenPlanner

    def __init__(self, game: Game, seat: int, caution: float) -> None:
        super().__init__(game, seat, caution)
        if game.state.round:  # Until then there is no position to weigh.
            self.appraiser = Weigher(game.battle, seat)

    def rate(self, game: Game) -> Ratings | None:
        if (decision := waiting(game)).kind == "discard-power":
            return keepsakes.rate_discards(game.battle, decision)
        return super().rate(game)
