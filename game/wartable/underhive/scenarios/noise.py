"""Whether the sentries hear a shot."""

from wartable.engine.dice import two_dice
from wartable.underhive.armoury import Wielded, weapon_strength
from wartable.underhive.battle import Battle
from wartable.underhive.state import Fighter

HEARD_ON = 10
_BLAST_NOISE = 2
_SHROUD = "attachment.gunshroud"


def is_audible(battle: Battle, fighter: Fighter, gun: Wielded) -> bool:
    listening = battle.rules.has_sentries and not battle.state.mission.alarm
    return listening and fighter.seat != battle.defender and _SHROUD not in gun.hooks


def noise_of(battle: Battle, fighter: Fighter, gun: Wielded) -> int:
    """What is added to the two dice."""
    return weapon_strength(battle, fighter, gun) + _BLAST_NOISE * gun.has("blast")


def chance_heard(battle: Battle, fighter: Fighter, gun: Wielded) -> float:
    if not is_audible(battle, fighter, gun):
        return 0.0
    return two_dice(HEARD_ON - noise_of(battle, fighter, gun))
