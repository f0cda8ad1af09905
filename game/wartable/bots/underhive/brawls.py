"""Whether close combat pays: charging, fighting on, and getting away."""

from math import dist

from wartable.bots.underhive.deeds import FINISHING
from wartable.bots.underhive.ground import WARINESS, Ground
from wartable.bots.underhive.menace import brawl_worth, firing_cost
from wartable.bots.underhive.sparring import brawl_fate
from wartable.bots.underhive.volleys import scenery_worth
from wartable.bots.underhive.worth import harm, worth
from wartable.geometry.plane import Disc, Point
from wartable.underhive import strikes
from wartable.underhive.characteristics import move, strength, toughness
from wartable.underhive.forecast import chances, strike_forecast
from wartable.underhive.forecast.close_combat import charge_chance, charge_route
from wartable.underhive.hits import wound_need
from wartable.underhive.options import Charge, Strike
from wartable.underhive.state import Fighter, Posture
from wartable.underhive.status import contacts, foes
from wartable.underhive.strikes import Bout
from wartable.underhive.targeting import target_named

LONGEST_D3 = 3
FALLING_SHORT = 0.8
THROW = 0.6
_CHARGES_WEIGHED = 3


def exchange(ground: Ground, foe: Fighter, *, charging: bool) -> float:
    """One round of attacks and the Reaction attacks that follow."""
    battle, fighter = ground.battle, ground.fighter
    if foe.posture is Posture.INJURED:
        return FINISHING * worth(battle, foe) * ground.errand.zeal
    fate = brawl_fate(battle, fighter, foe, charging=charging)
    answer = brawl_worth(battle, foe, fighter, charging=False) * (not foe.burning)
    dealt = harm(battle, foe, fate, finishing=True) + ground.upset(foe, fate)
    dealt *= ground.errand.zeal
    return dealt - ground.blow_back * ground.caution * (1 - fate.down) * answer


def _next_round(ground: Ground, foe: Fighter) -> float:
    """What it stands to lose after a charge, when a foe that is left standing takes its turn."""
    battle, fighter = ground.battle, ground.fighter
    if foe.posture is Posture.INJURED:
        return 0.0
    stands = 1 - brawl_fate(battle, fighter, foe, charging=True).down
    lives = 1 - brawl_fate(battle, foe, fighter, charging=False).down
    ours = lives * brawl_worth(battle, fighter, foe, charging=False)
    return stands * lives * (brawl_worth(battle, foe, fighter, charging=False) - ours)


def charges(ground: Ground) -> dict[Charge, float]:
    """The worth of the whole activation, for each charge that could get there."""
    battle, fighter = ground.battle, ground.fighter
    longest = move(battle, fighter) + LONGEST_D3
    near = [e for e in ground.enemies if dist(e.at, fighter.at) <= longest + 2 * ground.radius + 1]
    found = {}
    for enemy in sorted(near, key=lambda each: dist(each.at, fighter.at))[:_CHARGES_WEIGHED]:
        if route := charge_route(battle, fighter, enemy, longest):
            chance = charge_chance(battle, fighter, enemy, route.cost)
            there = ground.progress(route.end) - ground.hazard(route.end)
            there -= (
                ground.overlooked
                * ground.caution
                * WARINESS
                * ground.exposure(route.end, but=[enemy])
            )
            arrives = there + exchange(ground, enemy, charging=True)
            arrives -= ground.locked_in and ground.locked_in * _next_round(ground, enemy)
            short = ground.standing(fighter.at) - FALLING_SHORT
            found[Charge((enemy.id,))] = chance * arrives + (1 - chance) * short
    return found


def contact_worth(ground: Ground, place: Point, *, attacks: bool) -> float | None:
    """Of ending a move there, if that is in contact with an enemy."""
    battle, fighter = ground.battle, ground.fighter
    touched = contacts(battle, fighter, Disc(place, ground.radius))
    if not touched:
        return None
    answers = [brawl_worth(battle, each, fighter, charging=False) for each in touched]
    dealt = max([brawl_worth(battle, fighter, each, charging=attacks) for each in touched])
    danger = ground.overlooked * WARINESS * ground.exposure(place, but=touched[:1])
    return (
        dealt * (1.0 if attacks else 0.4)
        - ground.blow_back * sum(answers)
        - ground.caution * danger
    )


def fight_worth(ground: Ground) -> float:
    """Unless it looks to the next round, always more than standing idle."""
    engaged = foes(ground.battle, ground.fighter)
    best = max([exchange(ground, each, charging=False) + 1 for each in engaged])
    return best if ground.locked_in else max(0.1, best)


def retreat_worth(ground: Ground) -> float:
    battle, fighter = ground.battle, ground.fighter
    engaged = foes(battle, fighter)
    ours = max([brawl_worth(battle, fighter, each, charging=False) for each in engaged])
    theirs = [brawl_worth(battle, each, fighter, charging=False) for each in engaged]
    quick = [chances.check_chance(battle, each, "initiative") for each in engaged]
    parting = sum([blow * chance for blow, chance in zip(theirs, quick, strict=True)])
    away = chances.check_chance(battle, fighter, "initiative")
    return away * (ground.caution * (sum(theirs) - parting) - ours)


def headbutt_worth(ground: Ground, foe: Fighter) -> float:
    battle, fighter, against = ground.battle, ground.fighter, toughness(ground.battle, foe)
    lands = 1 - (1 - chances.at_least(against)) ** 2
    wounds = chances.at_least(wound_need(strength(battle, fighter) + 2, against))
    return lands * wounds * 0.6 * worth(battle, foe) - (1 - lands) * 0.25 * ground.worth


def strike_worth(ground: Ground, strike: Strike, bout: Bout) -> float:
    battle, fighter, worths = ground.battle, ground.fighter, []
    for id_, fate in strike_forecast(battle, fighter, strike, bout).fates.items():
        target = target_named(battle, id_)
        assert target is not None
        if isinstance(target, Fighter):
            worths.append(harm(battle, target, fate, finishing=True))
        else:
            worths.append(scenery_worth(ground, target, fate))
    weapons = strikes.weapons_of(battle, fighter, strike)
    return max(worths) - sum([firing_cost(battle, fighter, each) for each in weapons])
