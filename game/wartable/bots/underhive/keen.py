"""The hard bot's judgement of who should act, and where a charge should end."""

import numpy as np

from wartable.bots.underhive import brawls, cards
from wartable.bots.underhive.ground import Ground
from wartable.bots.underhive.judge import Judge
from wartable.bots.underhive.lattice import Array
from wartable.bots.underhive.survey import READY, SPENT
from wartable.bots.underhive.walks import HASTY
from wartable.bots.underhive.wary import SLIPPING_AWAY, WaryGround
from wartable.engine.game import Game
from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.underhive import groups
from wartable.underhive.battle import Battle
from wartable.underhive.options import Go, Pick
from wartable.underhive.state import Fighter, Posture
from wartable.underhive.status import foes
from wartable.underhive.strides import Manner, Mover
from wartable.underhive.targeting import attack_bar

AIMED = 1.2
"""What a shot gains by needing no move first."""
EAGERNESS = 0.25
"""How much an attack that could wait is still a reason to act now."""
FLEETING = 0.25
"""The share of a shot that is lost by letting every enemy act first."""
CAUGHT = 0.75
"""The share of a Readied enemy's threat that falls on one who waits."""
HOLDING_BACK = 0.9
"""For one near the enemy with nothing to do yet, who had better see what the enemy does."""
TOGETHER = 0.5
"""How much the urgency counts of each but the first in a group."""
NEAR = 30.0


class KeenJudge(Judge):
    ground_type = WaryGround

    def __init__(self, game: Game, seat: int, caution: float) -> None:
        super().__init__(game, seat, caution)
        self._raters["order"] = self._orders

    def _offered(self, ground: Ground, decision: Decision) -> list[Go]:
        """With the best places to end a charge that falls short, or a consolidation."""
        offered, stride = super()._offered(ground, decision), decision.about["stride"]
        if stride.manner in (Manner.CHARGE, Manner.CONSOLIDATE):
            spots = ground.spots(Mover(ground.battle, ground.fighter, stride))
            offered += [Go(each, ground.facing(each)) for each in spots]
        return offered

    def _urgencies(self, battle: Battle, ready: list[Fighter]) -> dict[str, float]:
        """One who can lead a group is as urgent as the most urgent in it, and more."""
        own = super()._urgencies(battle, ready)
        found = dict(own)
        for leader in ready:
            near = [own[e.id] for e in groups.may_follow(battle, leader) if e.id in own]
            keen = sorted([each for each in near if each > cards.PRESSING], reverse=True)
            group = [own[leader.id], *keen[: groups.most_followers(battle, leader)]]
            rest = sum(group) - max(group) - (len(group) - 1) * cards.PRESSING / 2
            found[leader.id] = max(group) + TOGETHER * rest
        return found

    def _orders(self, battle: Battle, decision: Decision) -> dict[Option, float]:
        picks = [each for each in decision.options if isinstance(each, Pick)]
        if not decision.rule.endswith("group-order"):
            return {}
        return {each: self._urgency(battle, battle.fighter[each.what]) for each in picks}

    def _urgency(self, battle: Battle, fighter: Fighter) -> float:
        """What it would lose by waiting until the enemy have all acted."""
        if attack_bar(fighter):
            return cards.IDLING / 3
        ground = WaryGround(battle, fighter, self.caution)
        if foes(battle, fighter) or not ground.errand.hunting:
            return cards.urgency(Ground(battle, fighter, self.caution))
        survey, away = ground.survey, ground.way.cost(fighter.at)
        late = np.minimum(survey.heed, SPENT)
        now, attack = _best(ground, survey.heed)
        unsettled = sum([each.ready for each in ground.enemies]) / max(1, len(ground.enemies))
        later = _best(ground, late, 1 - FLEETING * unsettled)[0]
        due = CAUGHT * READY * (survey.heed > SPENT)
        later -= ground.caution * float(survey.peril_with(due)[0])
        if fighter.posture is Posture.UPRIGHT and (charges := brawls.charges(ground)):
            gain = max(0.0, max(charges.values()) - now)
            now, attack = now + gain / 2, attack + gain
        holding = HOLDING_BACK * max(0.0, 1 - away / NEAR)
        return now - later + EAGERNESS * attack - holding


def _best(ground: WaryGround, heed: Array, sure: float = 1.0) -> tuple[float, float]:
    """Roughly the worth of its best activation short of a charge, and of its best shot."""
    survey = ground.survey
    standings = ground.standings(survey.peril_with(heed))
    fire = sure * survey.fire_with(heed).worths
    near = survey.within(survey.stride)
    if ground.fighter.posture is not Posture.UPRIGHT:
        return float(max(standings[near].max(), standings[0] + fire[0])), float(fire[0])
    parting = sure * survey.fire_with(heed, staying=SLIPPING_AWAY).worths[0]
    plans = (
        standings[survey.within(2 * survey.stride)].max(),
        (standings + HASTY * fire)[near].max(),
        standings[0] + AIMED * fire[0],
        standings[near].max() + parting,
    )
    return float(max(plans)), float(fire[near].max())
