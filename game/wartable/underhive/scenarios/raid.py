"""What Sabotage and the Rescue Mission share: in past the sentries, and out again."""

from wartable.engine.requests import Flow, Interlude
from wartable.geometry.plane import Point
from wartable.underhive.battle import Battle
from wartable.underhive.dice import D6
from wartable.underhive.scenarios import zones
from wartable.underhive.scenarios.deployment import STANDOFF, set_up_gang
from wartable.underhive.scenarios.reinforcements import (
    reinforce_at_random,
    reserves,
    still_to_come,
)
from wartable.underhive.scenarios.sentries import Guarded, post_sentries
from wartable.underhive.scenarios.standard import sides
from wartable.underhive.scenarios.survey import Plan
from wartable.underhive.scenarios.zones import Zone

_ENTRY_DEPTH = 2.0


class Raid(Guarded):
    def reinforce(self, battle: Battle) -> Interlude:
        alarm = battle.state.mission.alarm
        return reinforce_at_random(battle, [sides(battle)[1]], D6) if alarm else ()

    def progress(self, battle: Battle) -> int:
        return -len(reserves(battle, sides(battle)[1])) - battle.state.mission.alarm

    def status(self, battle: Battle, seat: int | None) -> list[str]:
        return [*super().status(battle, seat), still_to_come(battle, sides(battle)[1])]


def deploy_raid(battle: Battle, rule: str, prizes: tuple[Point, ...]) -> Flow[dict[int, Zone]]:
    """The sentries, and then the attackers round the edges."""
    attacker, defender = sides(battle)
    anywhere = yield from post_sentries(battle, rule, prizes)
    entry = zones.rim_zone(battle.field.floor, rule, _ENTRY_DEPTH)
    sentries = tuple([each.at for each in battle.on_table(defender)])
    yield from set_up_gang(battle, attacker, entry, Plan(prizes, STANDOFF / 2, sentries))
    return {attacker: entry, defender: anywhere}
