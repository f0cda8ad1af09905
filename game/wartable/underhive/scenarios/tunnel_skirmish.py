"""Tunnel Skirmish: a straight fight for kill points."""

from wartable.engine.requests import Flow, Interlude
from wartable.underhive.battle import Battle
from wartable.underhive.scenarios.base import scenario
from wartable.underhive.scenarios.scoring import award_kill, declare_by_score
from wartable.underhive.scenarios.standard import Standard
from wartable.underhive.state import Fighter


@scenario("tunnel-skirmish")
class TunnelSkirmish(Standard):
    def crew_limit(self, battle: Battle) -> Flow[int]:
        yield from ()
        return 6 if len(battle.state.terrain.tiles) <= 4 else 10

    def casualty(self, battle: Battle, fighter: Fighter, finished_off: bool) -> None:
        award_kill(battle, fighter)

    def finish(self, battle: Battle) -> Interlude:
        declare_by_score(battle, "point", "scenario.tunnel-skirmish")
        return ()
