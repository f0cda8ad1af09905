"""Trying a move or a charge on the real table, with its true lines of sight and paths."""

from wartable.bots.fantasy import brawls, sparring, volleys
from wartable.bots.fantasy.ground import Ground
from wartable.bots.fantasy.judge import Judge
from wartable.bots.fantasy.survey import charge_chance
from wartable.bots.fantasy.worth import OUTNUMBERED, Stakes
from wartable.bots.massed import MassedForesight
from wartable.bots.search import Ratings
from wartable.engine.dice import two_dice
from wartable.engine.game import Game
from wartable.engine.options import Option
from wartable.fantasy import charges, forecast, moving, shooting
from wartable.fantasy.battle import Battle
from wartable.fantasy.declaring import attacks_open
from wartable.fantasy.options import Attack, Charge, Formation
from wartable.fantasy.state import Unit


class Foresight(MassedForesight[Battle]):
    iterations, contenders = 10, 5
    margin = 1.0

    def __init__(self, game: Game, ratings: Ratings) -> None:
        super().__init__(game, ratings)
        self._stakes = Stakes(self._battle)

    @property
    def applies(self) -> bool:
        decision = self._decision
        if decision.kind == "formation" and decision.about["kind"] == "move":
            return not self._battle.layout.foes(decision.about["unit"])
        return decision.kind == "charge"

    def correction(self, option: Option) -> float:
        if isinstance(option, Formation):
            return Judge.scale * self._move(option)
        return Judge.scale * self._charge(option) if isinstance(option, Charge) else 0.0

    def _move(self, formation: Formation) -> float:
        """By how much the shot and the charge that would follow were misjudged."""
        then = Battle(self._battle.state.copy(), self._battle.content, [])
        unit = then.unit[formation.unit]
        moving.put(unit, formation)
        stakes = Stakes(then)
        ground = Ground(stakes, unit)
        if not ground.enemies:
            return 0.0
        shots, _, onsets, *_ = ground.fighting(ground.here, 1.0)
        return (
            _best_shot(stakes, unit)
            + _best_charge(ground)
            - float(shots.total[0] + onsets.total[0])
        )

    def _charge(self, option: Charge) -> float:
        """By how much the melee was misjudged, given how many models would get into it."""
        stakes, battle, survey = self._stakes, self._battle, self._stakes.survey
        unit, target = battle.unit[option.unit], battle.unit[option.target]
        onset = forecast.of_charge(battle, unit, target)
        rated = self._ratings[option] / Judge.scale
        error = brawls.charge(stakes, unit, target, onset.chance).value - rated
        if onset.melee is None:
            return error
        own, theirs = survey.profile(unit), survey.profile(target)
        spare = OUTNUMBERED if battle.foes(target) else 1.0
        exact = stakes.loss(target, sparring.harm_in(theirs, onset.melee.dealt), "melee")
        exact -= spare * stakes.loss(unit, sparring.harm_in(own, onset.melee.taken), "melee")
        exact += stakes.outlook.gain(unit.seat, "charge", own.type.keywords)
        return error + onset.chance * (exact - stakes.melee(unit, own, target, theirs))


def _best_shot(stakes: Stakes, unit: Unit) -> float:
    battle = stakes.battle
    if shooting.why_not(battle, unit):
        return 0.0
    shots = attacks_open(battle, unit, "ranged", battle.on_table(1 - unit.seat))
    return max([0.0, *(volleys.attack(stakes, e).value for e in shots if isinstance(e, Attack))])


def _best_charge(ground: Ground) -> float:
    battle, unit, most = ground.stakes.battle, ground.unit, 0.0
    for gain, enemy in sorted(zip(ground.fights, ground.enemies, strict=True), key=lambda e: -e[0]):
        if gain * charge_chance(battle.layout.gap(unit.id, enemy.id), ground.profile.charge) > most:
            most = max(most, gain * two_dice(charges.roll_needed(battle, unit, enemy)))
    return float(most)
