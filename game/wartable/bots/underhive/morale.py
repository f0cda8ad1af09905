"""What bottling out means for how a gang should fight."""

import numpy as np

from wartable.bots.underhive.lattice import Array
from wartable.bots.underhive.worth import remaining
from wartable.underhive.battle import Battle
from wartable.underhive.bottle import EXAMPLE_RANGE, chance_to_fail
from wartable.underhive.content import Rank
from wartable.underhive.forecast.chances import check_chance
from wartable.underhive.state import Fighter, Posture

LEAST_CARE, MOST_CARE = 0.5, 1.5


def risk(battle: Battle, seat: int) -> float:
    """That the gang must check to stay next round."""
    return 1.0 if battle.players[seat].bottled else chance_to_fail(battle, seat)


def care(battle: Battle, seat: int) -> float:
    """How much danger counts: less for a gang that is melting away, more if the enemy is."""
    ratio = _staying(battle, seat) / _staying(battle, 1 - seat)
    return min(MOST_CARE, max(LEAST_CARE, ratio))


def _staying(battle: Battle, seat: int) -> float:
    crew = battle.on_table(seat)
    if not crew or not (chance := risk(battle, seat)):
        return 1.0
    flight = sum([1 - check_chance(battle, each, "cool") for each in crew]) / len(crew)
    return max(0.1, 1 - chance * flight)


def example(battle: Battle, fighter: Fighter, places: Array) -> Array:
    """At each place, the worth of those kept from fleeing by its example, or of it by another's."""
    found, ranks = np.zeros(len(places)), [*Rank]
    if fighter.posture is Posture.INJURED or not (chance := risk(battle, fighter.seat)):
        return found
    led = np.zeros(len(places))
    for friend in battle.friends(fighter):
        first, second = sorted((fighter, friend), key=lambda e: ranks.index(battle.card(e).rank))
        rank = battle.card(first).rank
        if friend.posture is Posture.INJURED or rank is battle.card(second).rank:
            continue
        reach = EXAMPLE_RANGE[rank] + battle.radius(first) + battle.radius(second)
        saves = check_chance(battle, first, "cool") * (1 - check_chance(battle, second, "cool"))
        gain = saves * remaining(battle, second) * (np.abs(places - complex(*friend.at)) <= reach)
        if first is fighter:
            found += gain
        else:
            led = np.maximum(led, gain)
    return chance * (found + led)
