"""Trying a move on the table itself, and then finding the shot that the fighter would have."""

from wartable.bots.bot import waiting
from wartable.bots.search import Ratings
from wartable.bots.underhive.judge import SCALE, Judge
from wartable.bots.underhive.plans import Planner
from wartable.bots.underhive.walks import HASTY
from wartable.bots.underhive.wary import WaryGround
from wartable.bots.underhive.worth import remaining
from wartable.engine.game import Game
from wartable.engine.options import Option
from wartable.underhive.battle import Battle
from wartable.underhive.forecast.harm import scratch
from wartable.underhive.options import Go
from wartable.underhive.state import Fighter
from wartable.underhive.status import is_active
from wartable.underhive.strides import Manner

_LONGEST_LINE = 12


class Foresight:
    """For where to shoot from. Shots and fights need none: their forecasts count every roll."""

    iterations, contenders = 4, 4
    margin, doubt, trust = 0.2, 0.1, 1.0

    def __init__(self, game: Game, ratings: Ratings) -> None:
        self._battle, self._decision = scratch(game.battle), waiting(game)
        self._ratings = ratings

    @property
    def applies(self) -> bool:
        decision, activation = self._decision, self._battle.state.activation
        if decision.kind != "move" or not activation:
            return False
        own = decision.about["fighter"] == activation.fighter
        walks = decision.about["stride"].manner is Manner.WALK
        able = activation.left > 0 and "shoot" not in activation.taken
        return own and walks and able and self._fighter.seat == decision.seat

    @property
    def _fighter(self) -> Fighter:
        return self._battle.fighter[self._decision.about["fighter"]]

    def foresee(self, deal: Game, option: Option) -> float | None:
        """Its rating, with the guess at its shot replaced by what came of trying it."""
        assert isinstance(option, Go)
        guessed = HASTY * WaryGround(self._battle, self._fighter, 1).opening(option.to).worth
        if not guessed or option.facing is None:
            return self._ratings[option]
        line = deal.fork(history=False)
        line.choose(option)
        self._let_the_enemy_answer(line)
        battle = scratch(line.battle)
        enemy = 1 - self._fighter.seat
        # The rating allows for traps and leaps already, but not for what the enemy may spring.
        sprung = battle.players[enemy].played != self._battle.players[enemy].played
        if not sprung and not is_active(battle, battle.fighter[self._fighter.id]):
            return self._ratings[option]
        lost = remaining(self._battle, self._fighter)
        lost -= remaining(battle, battle.fighter[self._fighter.id])
        return self._ratings[option] + SCALE * (self._shot(battle) - guessed - sprung * lost)

    def _let_the_enemy_answer(self, line: Game) -> None:
        """With the cards that it has been dealt."""
        for _ in range(_LONGEST_LINE):
            decision = line.decision
            if decision is None or decision.kind in ("action", "activate"):
                return
            ratings = Judge(line, decision.seat, 1).rate(line) or {}
            line.choose(max(ratings, key=ratings.__getitem__))

    def _shot(self, battle: Battle) -> float:
        fighter, activation = battle.fighter[self._fighter.id], battle.state.activation
        if not activation or activation.fighter != fighter.id or not is_active(battle, fighter):
            return 0.0
        shots = Planner(WaryGround(battle, fighter, 1)).shots()
        return shots[0].worth if shots else 0.0
