"""Whom to activate, and when a tactics card is worth playing. Cards are known by their effects."""

from collections.abc import Sequence
from math import dist

from wartable.bots.underhive.deeds import FINISHING, with_door_worked
from wartable.bots.underhive.ground import Ground
from wartable.bots.underhive.menace import brawl_worth, charge_chance
from wartable.bots.underhive.ways import DUCTWAY_TOLL, chart_for, way_to
from wartable.bots.underhive.worth import worth
from wartable.geometry.plane import gap
from wartable.underhive.battle import Battle
from wartable.underhive.building.ductways import free_slots
from wartable.underhive.characteristics import move
from wartable.underhive.content import Tactic
from wartable.underhive.floor import centre_of, mouths
from wartable.underhive.nerve import GRISLY_RANGE
from wartable.underhive.state import Fighter, Posture
from wartable.underhive.status import foes, is_active
from wartable.underhive.terrain import Door, Ductway
from wartable.underhive.traps import LAIR_RANGE

KEEPING = 0.8
"""What a card is worth in the hand."""
LASTING = 1.5
PRESSING = 1.0
"""The urgency at which a fighter should act before the enemy does."""
IDLING = 0.3
"""The urgency of one who can do nothing much, and so is a way to wait and see."""
CRUSHING = 0.4
AMBUSH_RANGE = 4.0, 13.0
FAVOURITES = (
    *("boost", "last-attack", "rise-again", "mark-enemy", "empty-weapon", "counter-charge"),
    *("horrify", "reload", "work-door", "form-group"),
)
"""The effects to choose cards for, the best first."""


def urgency(ground: Ground) -> float:
    """Roughly what it could do by acting now."""
    battle, fighter = ground.battle, ground.fighter
    if fighter.posture is Posture.INJURED or fighter.broken or fighter.burning:
        return IDLING
    if engaged := foes(battle, fighter):
        return PRESSING + max([brawl_worth(battle, fighter, e, charging=False) for e in engaged])
    here, stride = fighter.at, move(battle, fighter)
    chances = [ground.opening(here, moved=fighter.posture is Posture.PINNED).worth]
    if fighter.posture is Posture.UPRIGHT:
        chances.append(ground.charge_prospect())
        fallen = [each for each in ground.enemies if each.posture is Posture.INJURED]
        chances += [FINISHING * worth(battle, e) for e in fallen if dist(here, e.at) <= stride]
    errand = ground.errand
    if (errand.prizes or errand.cargo) and ground.way.cost(here) <= stride + errand.near:
        chances.append(3 * PRESSING)
    # Those in front go first, which clears the way for the rest.
    return max(chances) - ground.way.cost(here) / 400


def card_worth(
    battle: Battle, seat: int, card: Tactic, fighter: Fighter | None, enemy: Fighter | None
) -> float:
    """How much better it is to play it now than to keep it."""
    own = battle.on_table(seat)
    match card.effect:
        case "boost" | "last-attack" | "mark-enemy" | "carry-trap" | "reload":
            gain = 2.0
        case "empty-weapon":
            gain = 0.0 if _fired_plentiful(battle) else 2.0
        case "horrify" if enemy:
            gain = 0.5 * sum([dist(e.at, enemy.at) <= GRISLY_RANGE for e in battle.friends(enemy)])
        case "counter-charge" if enemy:
            gain = 2 * max([counter_chance(battle, each, enemy) for each in own], default=0.0)
        case "rise-again":
            injured = sum([each.posture is Posture.INJURED for each in own])
            gain = 1.2 * injured + 0.6 * sum([each.posture is Posture.PINNED for each in own]) - 1
        case "boost-gang":
            gain = 3.0 * sum(
                [any(len(foes(battle, f)) > 1 for f in foes(battle, e)) for e in own if e.ready]
            )
        case "form-group":
            shots = [
                Ground(battle, e, 0).opening(e.at).worth
                for e in own
                if e.ready and is_active(battle, e)
            ]
            gain = 0.7 * (sum([each >= PRESSING for each in shots]) - 1)
        case "work-door":
            gain = max(door_worths(battle, seat, battle.state.terrain.doors)) / 2
        case "add-ductway":
            gain = max(ductway_worths(battle, seat, free_slots(battle.field))) / 2
        case _:
            gain = 0.0
    return gain - KEEPING


def _fired_plentiful(battle: Battle) -> bool:
    shot = next((each for each in reversed(battle.events) if each.kind == "shot"), None)
    weapon = shot and battle.content.weapons[shot.data["weapon"]]
    modes = (
        [each for each in weapon.modes if each.id == shot.data["mode"]] if shot and weapon else []
    )
    return any("plentiful" in each.traits for each in modes)


def counter_chance(battle: Battle, fighter: Fighter, enemy: Fighter) -> float:
    if not fighter.ready or not is_active(battle, fighter):
        return 0.0
    apart = way_to(chart_for(battle, fighter.seat), enemy.at).cost(fighter.at)
    return charge_chance(battle, fighter, apart - battle.radius(fighter) - battle.radius(enemy))


def door_worths(battle: Battle, seat: int, doors: Sequence[Door]) -> list[float]:
    """Of working each from afar: to shut it on an enemy, or to let friends through a locked one."""
    found = []
    for door in doors:
        value, locked = 0.0, door.terminals and not door.open
        for each in battle.on_table():
            if door.open and gap(battle.base(each), door.shape) < 0:
                value += CRUSHING * worth(battle, each) * (-1 if each.seat == seat else 1)
            elif locked and each.seat == seat and dist(each.at, door.at) <= move(battle, each):
                ground = Ground(battle, each, 0)
                opened = with_door_worked(ground, door)
                value += opened.progress(each.at) - ground.progress(each.at)
        found.append(value)
    return found


def ductway_worths(battle: Battle, seat: int, slots: Sequence[Ductway]) -> list[float]:
    """By how much each would shorten the gang's errands."""
    chart, found = chart_for(battle, seat), [0.0] * len(slots)
    for fighter in [each for each in battle.on_table(seat) if is_active(battle, each)]:
        ground, near = Ground(battle, fighter, 0), way_to(chart, fighter.at)
        now = ground.way.cost(fighter.at)
        for index, slot in enumerate(slots):
            one, other = map(centre_of, mouths(slot))
            through = min(
                near.cost(a) + ground.way.cost(b) for a, b in ((one, other), (other, one))
            )
            found[index] += ground.errand.pull * max(0.0, now - through - DUCTWAY_TOLL)
    return found


def trap_worth(ground: Ground) -> float:
    """Of setting one here: where enemies are coming, and no friend is near."""
    battle, fighter = ground.battle, ground.fighter
    least, most = AMBUSH_RANGE
    if not ground.enemies or any(dist(e.at, fighter.at) < least for e in battle.friends(fighter)):
        return 0.0
    way = way_to(chart_for(battle, 1 - fighter.seat), fighter.at)
    return min(3.0, 1.2 * sum([way.cost(each.at) <= most for each in ground.enemies]))


def lure_worth(ground: Ground) -> float:
    battle, fighter = ground.battle, ground.fighter
    near = [e for e in battle.on_table() if dist(e.at, fighter.at) <= LAIR_RANGE + 2]
    return 2.0 * sum([-1 if each.seat == fighter.seat else 1 for each in near])
