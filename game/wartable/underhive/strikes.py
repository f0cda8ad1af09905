"""Which close combat attacks may be declared, their dice and what those need to hit."""

from itertools import permutations
from typing import NamedTuple

from wartable.errors import IllegalChoice
from wartable.geometry.plane import Arc, bearing, in_arc
from wartable.underhive.aiming import grudges
from wartable.underhive.armoury import Wielded, fists, usable, wielded
from wartable.underhive.battle import Battle
from wartable.underhive.characteristics import attacks, bonus
from wartable.underhive.measuring import Target, shape_of
from wartable.underhive.options import Strike
from wartable.underhive.sight import HALF_ARC
from wartable.underhive.state import Fighter
from wartable.underhive.status import barricade_between, foes
from wartable.underhive.terrain import Kind, Marker
from wartable.underhive.words import Modifier, refusal

CANNOT_HIT = 7


class Bout(NamedTuple):
    """The circumstances of one fighter's close combat attacks."""

    targets: tuple[str, ...]
    charging: bool = False
    reaction: bool = False
    misses: int = 0
    """How many of the attacks that it is answering failed to hit."""
    disarmed: bool = False
    entangled: bool = False


def in_front(
    battle: Battle, fighter: Fighter, targets: list[Target], facing: float | None
) -> list[Target]:
    arc = Arc(fighter.facing if facing is None else facing, HALF_ARC)
    return [each for each in targets if in_arc(fighter.at, arc, shape_of(battle, each))]


def options(battle: Battle, fighter: Fighter, bout: Bout, targets: list[Target]) -> list[Strike]:
    """Every different way of arming, for each facing worth taking. The likeliest come first."""
    ahead = in_front(battle, fighter, targets, None)
    facings: dict[float | None, str] = {None: ""} if ahead else {}
    for each in targets:
        if each not in ahead:
            facings[bearing(fighter.at, each.at)] = "Turn and attack"
    armings: dict[tuple[str, ...], tuple[Wielded, ...]] = {}
    held = [] if bout.disarmed else usable(battle, fighter)
    for chosen in (*permutations(held, 2), *permutations(held, 1), ()):
        if not _arming_bar(chosen, targets):
            dice = dice_for(battle, fighter, bout, chosen)
            armings.setdefault(tuple(sorted([each.name for each in dice])), chosen)
    return [
        Strike(
            tuple([each.gun for each in chosen]),
            facing,
            label=f"{verb or 'Attack'} with {_described(dice)}",
        )
        for facing, verb in facings.items()
        for dice, chosen in armings.items()
    ]


def _described(dice: tuple[str, ...]) -> str:
    return " and ".join([f"{name} ×{dice.count(name)}" for name in dict.fromkeys(dice)])


def check(
    battle: Battle, fighter: Fighter, bout: Bout, targets: list[Target], strike: Strike
) -> None:
    """Raises IllegalChoice, with the cause."""
    if bout.disarmed and strike.weapons:
        raise refusal("trait.disarm", f"{fighter.name} is disarmed for this combat.")
    chosen = weapons_of(battle, fighter, strike)
    if len(chosen) != len(strike.weapons) or not set(chosen) <= set(usable(battle, fighter)):
        raise refusal("melee.pick-weapons", f"{fighter.name} has no such weapon ready.")
    if bar := _arming_bar(chosen, targets):
        raise bar
    if not in_front(battle, fighter, targets, strike.facing):
        raise refusal("melee.targets", "No foe would be in the vision arc.")


def weapons_of(battle: Battle, fighter: Fighter, strike: Strike) -> tuple[Wielded, ...]:
    return tuple([found for gun in strike.weapons if (found := wielded(battle, fighter, gun))])


def _arming_bar(chosen: tuple[Wielded, ...], targets: list[Target]) -> IllegalChoice | None:
    if not isinstance(targets[0], Fighter):
        if len(chosen) == 1 and chosen[0].has("demolition"):
            return None
        if any(each.has("versatile") for each in chosen):
            return refusal("trait.versatile", "It is a Melee weapon only while Engaged.")
    if not all(each.fights for each in chosen):
        return refusal("melee.pick-weapons", "Only Melee weapons and pistols can be used.")
    if len(chosen) > 2 or len({each.gun.arm for each in chosen}) < len(chosen):
        return refusal("melee.pick-weapons", "It can use two different weapons at most.")
    if len(chosen) > 1 and any(each.has("unwieldy") for each in chosen):
        return refusal("trait.unwieldy-melee", "An Unwieldy weapon takes both hands.")
    return None


def dice_terms(
    battle: Battle, fighter: Fighter, bout: Bout, chosen: tuple[Wielded, ...]
) -> list[Modifier]:
    """Where its Attack dice come from."""
    berserk = bout.charging and battle.has(fighter, "skill.berserker")
    counter = bout.misses if battle.has(fighter, "skill.counter-attack") else 0
    terms = [
        Modifier(attacks(battle, fighter), "Attacks", "melee.attack-dice"),
        Modifier(len(chosen) == 2, "Two weapons", "melee.dual-weapons"),
        Modifier(bout.charging, "Charging", "melee.charge-bonus"),
        Modifier(berserk, "Berserker", "skill.berserker"),
        Modifier(counter, "Counter-Attack", "skill.counter-attack"),
    ]
    return [each._replace(amount=int(each.amount)) for each in terms if each.amount]


def dice_for(
    battle: Battle, fighter: Fighter, bout: Bout, chosen: tuple[Wielded, ...]
) -> list[Wielded]:
    """The weapon of each Attack die."""
    if chosen and chosen[0].has("demolition"):
        return [chosen[0]]
    count = sum([each.amount for each in dice_terms(battle, fighter, bout, chosen)])
    pistols = [each for each in chosen if each.has("pistol")][:count]
    others = [each for each in chosen if not each.has("pistol")] or [fists(battle, fighter)]
    rest = [others[index % len(others)] for index in range(count - len(pistols))]
    return [*sorted(rest, key=others.index), *pistols]


def modifiers(
    battle: Battle, fighter: Fighter, bout: Bout, weapon: Wielded, target: Target, turned: bool
) -> list[Modifier]:
    found = [
        Modifier(
            0 if weapon.has("pistol") else weapon.mode.accuracy_long, "Accuracy", "melee.hit-roll"
        ),
        Modifier(-turned, "Turned to face", "melee.turn-to-face"),
        Modifier(-2 * fighter.broken, "Broken", "broken.reactions"),
        Modifier(-2 * bout.entangled, "Entangled", "trait.entangle"),
        Modifier(-2 * isinstance(target, Marker), "The beast's lair", "terrain.beast-lair-damage"),
    ]
    if isinstance(target, Fighter):
        across = barricade_between(battle, battle.base(fighter), battle.base(target))
        worth = 1 + bonus(battle.players[fighter.seat].boons, "assist")
        assists = worth * len(assisting(battle, fighter, target))
        interference = len(interfering(battle, fighter, target))
        found += [
            Modifier(-across, "Across a barricade", "terrain.barricade-melee"),
            Modifier(assists, "Assists", "melee.assist"),
            Modifier(-interference, "Interference", "melee.interference"),
            *grudges(battle, fighter, target),
        ]
    return [each for each in found if each.amount]


def assisting(battle: Battle, fighter: Fighter, target: Fighter) -> list[Fighter]:
    return [
        each
        for each in foes(battle, target)
        if each is not fighter and not each.broken
        if len(foes(battle, each)) == 1 or battle.has(each, "skill.combat-master")
    ]


def interfering(battle: Battle, fighter: Fighter, target: Fighter) -> list[Fighter]:
    if battle.has(fighter, "skill.combat-master"):
        return []
    others = [each for each in foes(battle, fighter) if each is not target and not each.broken]
    return [each for each in others if len(foes(battle, each)) == 1]


def hits_unrolled(weapon: Wielded, target: Target) -> str:
    """The rule by which it hits without a roll, or ""."""
    if weapon.has("demolition"):
        return "trait.demolition"
    still = isinstance(target, Marker) and target.kind is Kind.TARGET
    return "scenario.sabotage.target" if still else ""


def need(battle: Battle, fighter: Fighter, changes: list[Modifier]) -> int:
    if fighter.blinded:
        return 6
    skill = battle.card(fighter).profile.weapon_skill
    return min(CANNOT_HIT, max(2, skill - sum([each.amount for each in changes])))


def granted(fighter: Fighter, bout: Bout, crushing: bool) -> frozenset[str]:
    """The hooks that its hits have beyond their weapon's."""
    names = [each.what for each in fighter.boons]
    return frozenset([*names, *["charging"] * bout.charging, *["crushing"] * crushing])
