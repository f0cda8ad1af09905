"""Trying a move on the real table, with its true lines of sight."""

from wartable.bots.doubles import volleys
from wartable.bots.doubles.judge import Judge
from wartable.bots.doubles.marching import Marcher
from wartable.bots.doubles.worth import Stakes
from wartable.bots.massed import MassedForesight
from wartable.doubles.battle import Battle
from wartable.doubles.combat import shooting
from wartable.doubles.mission import tally
from wartable.doubles.moves import moving
from wartable.doubles.moves.movers import mover_asked
from wartable.doubles.options import Formation
from wartable.doubles.state import Phase, team_of
from wartable.engine.options import Option
from wartable.geometry.massed.bases import places_of


class Foresight(MassedForesight[Battle]):
    iterations, contenders = 12, 6
    margin = 2.0

    @property
    def applies(self) -> bool:
        decision, state = self._decision, self._battle.state
        own_move = state.phase is Phase.MOVEMENT and state.turn == team_of(decision.seat)
        kinds = "normal", "advance", "ingress", "rapid"
        return own_move and decision.kind == "formation" and decision.about["kind"] in kinds

    def correction(self, option: Option) -> float:
        """By how much the shot that follows a move was misjudged."""
        return Judge.scale * self._error(option) if isinstance(option, Formation) else 0.0

    def _error(self, formation: Formation) -> float:
        battle, about = self._battle, self._decision.about
        marcher = Marcher(Stakes(battle), battle.unit[formation.unit])
        freedom = marcher.freedom(mover_asked(battle, about))
        guess = marcher.ground.in_places([places_of(formation.places)], freedom).shots[0]
        then = tally.scratch(battle)
        moving.put(then, mover_asked(then, about), formation, "move.normal")
        unit = then.unit[formation.unit]
        shot = 0.0 if shooting.why_not(then, unit) else volleys.best_shot(Stakes(then), unit)
        return shot - float(guess)
