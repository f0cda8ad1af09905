"""The roll that a ranged attack needs, and who else it puts at risk."""

from math import dist
from typing import NamedTuple

from wartable.geometry.plane import EPSILON, Point, segment_gap
from wartable.underhive import hooks
from wartable.underhive.armoury import Wielded, long_range
from wartable.underhive.battle import Battle
from wartable.underhive.hooks import Aim
from wartable.underhive.measuring import Target, apart
from wartable.underhive.sight import Cover, cover
from wartable.underhive.state import Fighter, Posture
from wartable.underhive.status import foes
from wartable.underhive.terrain import TRAPS, Kind, Marker
from wartable.underhive.words import Modifier

STRAY_RANGE = 1.0
THROUGH_DUCTWAY = 5


class Stance(NamedTuple):
    """The circumstances of a ranged attack."""

    action: str = "shoot"
    modifiers: tuple[Modifier, ...] = ()
    aim: int = 0
    may_turn: bool = False
    unwieldy: bool = True
    """Whether there is time for an Unwieldy weapon."""
    only: str = ""
    """The one enemy that may be shot, which takes no Target Priority test."""
    dying: bool = False

    @property
    def through(self) -> bool:
        return self.action == "fire-through"


def aim(
    battle: Battle, shooter: Fighter, weapon: Wielded, target: Target | Point, stance: Stance
) -> Aim:
    if stance.through:
        assert isinstance(target, Fighter)
        return Aim(shooter, weapon, target, 0, True, True, Cover.OPEN, False, THROUGH_DUCTWAY)
    longest = long_range(battle, shooter, weapon)
    if isinstance(target, Point):
        distance = min(longest, max(0.0, dist(shooter.at, target) - battle.radius(shooter)))
    else:
        distance = apart(battle, shooter, target)
    mode = weapon.mode
    short = mode.short > 0 and distance <= mode.short + EPSILON
    shot = Aim(
        shooter,
        weapon,
        None if isinstance(target, Point) else target,
        distance,
        distance <= longest + EPSILON,
        short,
        cover(battle, shooter, target) if isinstance(target, Fighter) else Cover.OPEN,
        stance.aim > 0,
        battle.card(shooter).profile.ballistic_skill,
        {each.rule: each for each in stance.modifiers},
    )
    accuracy = mode.accuracy_short if short else mode.accuracy_long
    shot.add(accuracy, "Short range" if short else "Long range", "shooting.accuracy")
    if stance.aim:
        shot.add(stance.aim, "Aimed", "action.aim")
    if isinstance(target, Fighter):
        _at_fighter(battle, shot, target)
    elif isinstance(target, Marker) and target.kind is Kind.LAIR:
        shot.add(-2, "The beast's lair", "terrain.beast-lair-damage")
    elif isinstance(target, Marker) and target.kind is Kind.TARGET:
        shot.add(2, "The sabotage target", "scenario.sabotage.target")
    elif isinstance(target, Marker) and target.kind in TRAPS:
        shot.add(-1 if short else -2, "A booby trap", "trap.shooting")
    for hook in hooks.AIMING.among(weapon.hooks):
        hook(battle, shot)
    return shot


def _at_fighter(battle: Battle, shot: Aim, target: Fighter) -> None:
    if shot.cover is Cover.PARTIAL:
        shot.add(-1, shot.cover.title, "shooting.partial-cover")
    elif shot.cover is Cover.FULL:
        shot.add(-2, shot.cover.title, "shooting.full-cover")
    if foes(battle, target):
        shot.add(-1, "Engaged", "shooting.engaged-target")
    if target.posture is not Posture.UPRIGHT and not shot.short:
        shot.add(-1, "Prone at Long range", "shooting.prone-target")
    for each in grudges(battle, shot.shooter, target):
        shot.add(*each)
    for hook in hooks.EVADING.among(battle.card(target).perks):
        hook(battle, shot)


def grudges(battle: Battle, attacker: Fighter, target: Fighter) -> list[Modifier]:
    return [
        Modifier(each.amount, each.source, each.rule)
        for each in battle.players[attacker.seat].boons
        if each.what == "grudge" and each.about == target.id
    ]


def at_risk(battle: Battle, shooter: Fighter, target: Target) -> list[Fighter]:
    """Who a miss may stray into, the nearest to the shooter first."""
    engaged = foes(battle, target) if isinstance(target, Fighter) else []
    found = [
        each
        for each in battle.on_table()
        if each is not shooter and each is not target
        if each in engaged
        or segment_gap(shooter.at, target.at, battle.base(each)) <= STRAY_RANGE + EPSILON
    ]
    return sorted(found, key=lambda each: dist(shooter.at, each.at) - battle.radius(each))
