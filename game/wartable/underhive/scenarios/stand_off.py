"""Stand-off: ten a side, for kill points."""

from wartable.engine.requests import Interlude
from wartable.underhive.battle import Battle
from wartable.underhive.scenarios.base import scenario
from wartable.underhive.scenarios.scoring import award_kill, declare_by_score
from wartable.underhive.scenarios.standard import Standard
from wartable.underhive.state import Fighter


@scenario("stand-off")
class StandOff(Standard):
    def casualty(self, battle: Battle, fighter: Fighter, finished_off: bool) -> None:
        award_kill(battle, fighter)

    def finish(self, battle: Battle) -> Interlude:
        declare_by_score(battle, "point", "scenario.stand-off")
        return ()
