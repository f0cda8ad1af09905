"""Looking several activations ahead, over every way that their attacks can go."""

from collections.abc import Mapping
from functools import cached_property
from types import MappingProxyType

from wartable.bots.bot import waiting
from wartable.bots.search import Ratings
from wartable.bots.underworlds import heats, sketches
from wartable.bots.underworlds.appraisal import Appraiser
from wartable.bots.underworlds.keen import Weigher
from wartable.bots.underworlds.sketches import Branch, Sketch, Sketcher
from wartable.bots.underworlds.what_if import copy_of
from wartable.engine.chance import Stream
from wartable.engine.game import Game
from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.underworlds import actions
from wartable.underworlds.battle import Battle
from wartable.underworlds.conceding import next_playing
from wartable.underworlds.options import Act, DrawPower, Route, Strike, SwapObjective
from wartable.underworlds.state import CHARGE, MOVE, Phase, without

DEPTH = 3
"""Activations after the one being decided. The end of the round cuts it short."""


def look_ahead(game: Game, ratings: Ratings) -> "heats.Heats | Foresight":
    """By playouts where they suit the game, and otherwise in outline."""
    return heats.Heats(game, ratings) if heats.suit(game.battle) else Foresight(game, ratings)


class Foresight:
    """For a fighter's activation. Cards are left to the shorter search."""

    contenders = 6
    budgets: Mapping[int, int] = MappingProxyType({2: 36, 3: 20, 4: 12})
    """Iterations, by the number of seats."""
    margin, doubt, trust = 1.2, 0.4, 0.85

    def __init__(self, game: Game, ratings: Ratings) -> None:
        decision, state = waiting(game), game.state
        own_turn = state.phase == Phase.ACTIVATION and state.active == decision.seat
        self.applies = own_turn and not game.battle.nesting and decision.kind in _KINDS
        self._game, self.iterations = game, self.budgets[len(state.players)]

    @cached_property
    def _weigher(self) -> Weigher:
        return Weigher(self._game.battle, waiting(self._game).seat)

    def foresee(self, deal: Game, option: Option) -> float | None:
        return Line(deal, self._weigher).foresee(option)


class Line:
    """For one deal of the unseen cards. Each side plays for the hand that it then holds."""

    appraiser_type = Appraiser

    def __init__(self, deal: Game, weigher: Appraiser) -> None:
        self._battle, self._decision = copy_of(deal.battle), waiting(deal)
        self._seat, self._seed, self._weigher = self._decision.seat, deal.seed, weigher
        self._appraisers = [
            self.appraiser_type(self._battle, seat, 1) for seat in range(len(deal.sides))
        ]

    def foresee(self, option: Option) -> float | None:
        branches = self._outcomes(self._decision, option)
        return self._expect(branches, DEPTH) if branches else None

    def _outcomes(self, decision: Decision, option: Option) -> list[Branch]:
        battle, appraiser = self._battle, self._appraisers[self._seat]
        if decision.kind == "activation":
            battle = sketches.begun(battle, self._seat)
        if isinstance(option, Act):
            known = option.action in actions.COMMON_ACTIONS
            return (
                Sketcher(battle, appraiser).thorough(option.fighter, option.action) if known else []
            )
        fighter = decision.about.get("fighter", "")
        if isinstance(option, Route):
            return Sketcher(battle, appraiser).thorough(fighter, decision.kind, option.to)
        if isinstance(option, Strike):
            action = CHARGE if decision.about["charge"] else actions.ATTACK
            battle = copy_of(battle)
            if action == CHARGE:
                attacker = battle.fighter[fighter]
                attacker.tokens = tuple(each for each in attacker.tokens if each != CHARGE)
            return sketches.outcomes(battle, Sketch(fighter, action, None, option))
        player = battle.players[self._seat]
        if isinstance(option, DrawPower):
            player.hand += Stream(self._seed).sample(player.power_deck, 1)
        elif isinstance(option, SwapObjective):
            player.objectives = without(player.objectives, option.card) + player.objective_deck[:1]
            player.objective_deck = player.objective_deck[1:]
        return sketches.outcomes(battle, Sketch())

    def _expect(self, branches: list[Branch], depth: int) -> float:
        return sum([chance * self._play_on(after, depth) for chance, after in branches])

    def _play_on(self, battle: Battle, depth: int) -> float:
        following = self.next_activation(battle) if depth else None
        if following is None:
            return self._weigher.value(battle)
        sketcher = Sketcher(following, self._appraisers[following.state.active])
        return self._expect(sketcher.likeliest(), depth - 1)

    def next_activation(self, battle: Battle) -> Battle | None:
        """A copy in which it has `begun`, if the round has another."""
        seat = next_playing(battle, battle.state.active)
        return sketches.begun(battle, seat) if battle.players[seat].activations else None


_KINDS = ("activation", MOVE, CHARGE, actions.ATTACK)
