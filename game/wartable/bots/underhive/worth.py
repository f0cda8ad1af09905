"""What fighters, and harm to them, are worth: in tens of credits, roughly."""

from wartable.underhive.battle import Battle
from wartable.underhive.content import Rank
from wartable.underhive.forecast import Fate
from wartable.underhive.scenarios.the_marauders import HEADS
from wartable.underhive.state import Fighter, Place, Posture

BODY, CREDITS_TO_A_POINT = 6.0, 25.0
BY_RANK = {Rank.LEADER: 4.0, Rank.CHAMPION: 2.0, Rank.GANGER: 0.0}
BOUNTY = 1.4
"""For one whom a raid has come for."""

# Shares of a fighter's worth.
DOWNED, SCRATCH, WOUND = 0.65, 0.15, 0.25
PINNING, BLINDING, BURNING, BREAKING = 0.08, 0.2, 0.35, 0.3


def worth(battle: Battle, fighter: Fighter) -> float:
    card, mission = battle.card(fighter), battle.state.mission
    hunted = mission.purpose == HEADS and fighter.seat == battle.defender and BY_RANK[card.rank]
    bounty = BOUNTY if hunted or fighter.id == mission.quarry else 1.0
    return (BODY + card.cost / CREDITS_TO_A_POINT + BY_RANK[card.rank]) * bounty


def remaining(battle: Battle, fighter: Fighter) -> float:
    """Its worth as it now is."""
    if fighter.place in (Place.OUT, Place.FLED):
        return 0.0
    if fighter.posture is Posture.INJURED:
        return worth(battle, fighter) * (1 - DOWNED)
    lost = min(2, battle.card(fighter).profile.wounds - max(1, fighter.wounds))
    ills = [
        WOUND * lost,
        SCRATCH * min(2, fighter.flesh_wounds),
        PINNING * (fighter.posture is Posture.PINNED),
        BLINDING * fighter.blinded,
        BURNING * fighter.burning,
        BREAKING * fighter.broken,
    ]
    return worth(battle, fighter) * max(1 - DOWNED, 1 - sum(ills) / (1 + sum(ills) / 2))


def harm(battle: Battle, target: Fighter, fate: Fate, *, finishing: bool = False) -> float:
    """`finishing` is for close combat, where the fallen are given a Coup de Grace."""
    if target.posture is Posture.INJURED:
        return worth(battle, target) * (1 - DOWNED) * fate.out
    share = (
        fate.out
        + (fate.down - fate.out) * (1.0 if finishing else DOWNED)
        + (fate.injured - fate.down) * SCRATCH
        + (fate.wounded - fate.injured) * WOUND * (target.wounds > 1)
        + max(0.0, fate.pinned - fate.down) * PINNING * (target.posture is Posture.UPRIGHT)
        + fate.blinded * BLINDING * (not target.blinded)
        + fate.burning * (1 - fate.down) * BURNING * (not target.burning)
        + fate.broken * BREAKING * (not target.broken)
    )
    return worth(battle, target) * share
