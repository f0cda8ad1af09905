"""The phases that lead up to a battle, but for those that build the battlefield."""

from wartable.engine.requests import Flow
from wartable.underhive.battle import Battle
from wartable.underhive.campaigning import tunnels
from wartable.underhive.scenarios import (  # noqa: F401 (importing a scenario registers it)
    ambush,
    border_dispute,
    forgotten_riches,
    looters,
    rescue_mission,
    sabotage,
    smash_and_grab,
    sneak_attack,
    stand_off,
    the_marauders,
    the_trap,
    tunnel_skirmish,
)
from wartable.underhive.scenarios.deployment import infiltrate
from wartable.underhive.scenarios.muster import choose_crews, choose_roles, take_tactics
from wartable.underhive.scenarios.standard import rules_of
from wartable.underhive.state import Phase


def deploy(battle: Battle) -> Flow[Phase]:
    yield from tunnels.send_down(battle)
    zones = yield from rules_of(battle).deploy(battle)
    yield from infiltrate(battle, zones)
    return Phase.PRIORITY


HANDLERS = {
    Phase.ROLES: choose_roles,
    Phase.TACTICS: take_tactics,
    Phase.CREWS: choose_crews,
    Phase.DEPLOYMENT: deploy,
}
