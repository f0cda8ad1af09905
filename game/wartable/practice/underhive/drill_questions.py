"""Questions about an Underhive battle."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TypeAlias

from wartable.engine.faults import require
from wartable.engine.game import Game
from wartable.engine.requests import Chance, Face, Roll
from wartable.engine.words import inches, listed
from wartable.errors import IllegalChoice
from wartable.geometry.plane import Disc
from wartable.practice.drill_terms import Choices, Finding, one_of
from wartable.storage.underhive.position_fighters import fighter_named
from wartable.underhive import (
    RULESET,
    blasts,
    bottle,
    groups,
    hits,
    injuries,
    nerve,
    shooting,
    strikes,
)
from wartable.underhive.aiming import Stance, aim, at_risk
from wartable.underhive.armoury import Wielded, carried
from wartable.underhive.battle import Battle, Shock
from wartable.underhive.measuring import apart
from wartable.underhive.options import Charge, Go, Shoot
from wartable.underhive.sight import cover
from wartable.underhive.state import Fighter, Phase, Place, Posture
from wartable.underhive.status import contacts, foes, status
from wartable.underhive.targeting import Gunner
from wartable.underhive.words import cite, itemised

Findings: TypeAlias = dict[str, Finding]


def fighter_called(battle: Battle, name: object) -> Fighter:
    return battle.fighter[fighter_named(battle, str(name) or "?")]


def _standing(battle: Battle, name: object) -> Fighter:
    one = fighter_called(battle, name)
    require(one.place is Place.TABLE, f"{one.name} is not on the table")
    return one


def _each(
    fighters: Iterable[Fighter],
    rule: str,
    found: Sequence[Fighter],
    why: Callable[[Fighter], str],
) -> Findings:
    """`found` is the rules' answer. `why` only words it, following the fighter's name."""
    return {
        each.id: Finding(each in found, f"{each.name} {why(each)}.", cite(rule))
        for each in fighters
    }


def _condition(battle: Battle, fighter: Fighter) -> str:
    upright = fighter.posture is Posture.UPRIGHT
    return "Broken" if fighter.broken and upright else status(battle, fighter)


def _armed(battle: Battle, name: str) -> tuple[Fighter, Wielded]:
    """With its first ranged weapon."""
    one = _standing(battle, name)
    for weapon in carried(battle, one):
        if weapon.shoots:
            return one, weapon
    raise ValueError(f"{one.name} has no ranged weapon")


def _allowed(
    enemies: Iterable[Fighter], rule: str, attempt: Callable[[Fighter], object], yes: str
) -> Findings:
    found = {}
    for each in enemies:
        try:
            attempt(each)
            found[each.id] = Finding(True, f"{each.name} {yes}.", cite(rule))
        except IllegalChoice as refused:
            found[each.id] = Finding(False, refused.reason, refused.rule or cite(rule))
    return found


def targets(battle: Battle, fighter: str) -> Findings:
    """Without turning."""
    one, weapon = _armed(battle, fighter)
    gunner = Gunner(battle, one, Stance())
    return _allowed(
        battle.enemies(one),
        "shooting.declare",
        lambda each: gunner.check(Shoot(weapon.gun, each.id)),
        "is in the vision arc and in sight",
    )


def _best_roll(request: Chance) -> tuple[Face, ...] | None:
    return (request.die.faces[-1],) * request.count if isinstance(request, Roll) else None


def chargeable(battle: Battle, fighter: str) -> Findings:
    """Whom the best roll would let it reach."""
    one = _standing(battle, fighter)
    state = replace(
        battle.state.copy(), phase=Phase.ACTIVATION, turn=one.seat, group=(one.id,), activation=None
    )
    state.fighters[battle.fighters.index(one)].ready = True

    def reached(enemy: Fighter) -> bool:
        game = Game.begin(RULESET, battle.content, state.copy(), 0, script=_best_roll)
        game.choose(Charge((enemy.id,)))
        options = game.decision.options if game.decision else ()
        ends = [Disc(each.to, battle.radius(one)) for each in options if isinstance(each, Go)]
        return any(enemy in contacts(battle, one, base) for base in ends)

    found = [*filter(reached, battle.enemies(one))]

    def why(each: Fighter) -> str:
        away = f"is {inches(apart(battle, one, each))} away"
        if each in found:
            return f"{away}, and a good enough roll gets there"
        return f"{away}, but no route that a Charge may take ends in contact"

    return _each(battle.enemies(one), "action.charge", found, why)


def in_cover(battle: Battle, fighter: str) -> Findings:
    one = _standing(battle, fighter)
    levels = [(each, cover(battle, one, each)) for each in battle.enemies(one)]
    return {
        each.id: Finding(bool(level), f"{each.name}: {level.title.lower()}.", cite("cover.levels"))
        for each, level in levels
    }


def hit_on(battle: Battle, fighter: str, roll: int, aimed: bool = False) -> Findings:
    """Whom that roll would hit."""
    require(isinstance(roll, int), '"roll" is a whole number')
    (one, weapon), found = _armed(battle, fighter), {}
    for each in battle.enemies(one):
        shot = aim(battle, one, weapon, each, Stance(aim=int(bool(aimed))))
        terms = (inches(shot.distance), f"BS {shot.skill}+", itemised(shot.modifiers.values()))
        verdict = f"takes {shot.need}+" if shot.in_range else "is out of range"
        reason = f"{each.name} {verdict}: {', '.join(filter(None, terms))}."
        belongs = shot.in_range and shot.need <= roll
        found[each.id] = Finding(belongs, reason, cite("shooting.hit-roll"))
    return found


def needs(battle: Battle, fighter: str, target: str, aimed: bool = False) -> Choices:
    """The roll that hits."""
    (one, weapon), other = _armed(battle, fighter), _standing(battle, target)
    shot = aim(battle, one, weapon, other, Stance(aim=int(bool(aimed))))
    require(shot.in_range, f"{other.name} is out of range")
    rolls = [*(f"{roll}+" for roll in range(2, 7)), "Over 6"]
    right = f"{max(shot.need, 2)}+" if shot.need <= 6 else rolls[-1]
    reason = hit_on(battle, fighter, 6, aimed)[other.id].reason
    return one_of(rolls, right, reason, cite("shooting.hit-roll"))


def wounds_on(battle: Battle, fighter: str, target: str) -> Choices:
    """The roll that wounds."""
    (one, weapon), other = _armed(battle, fighter), _standing(battle, target)
    hit = hits.score(battle, one, weapon, other)
    toughness = hits.guard_against(battle, hit, other).toughness
    right = f"{hits.wound_need(hit.strength, toughness)}+"
    reason = f"Strength {hit.strength} against Toughness {toughness} wounds on {right}."
    return one_of((f"{roll}+" for roll in range(2, 7)), right, reason, cite("hit.wound-table"))


def needs_a_test(battle: Battle, fighter: str) -> Findings:
    one, weapon = _armed(battle, fighter)
    gunner = Gunner(battle, one, Stance())
    enemies = gunner.pickable(weapon, one.facing)
    found = [each for each in enemies if gunner.distractions(weapon, each, one.facing)]

    def why(each: Fighter) -> str:
        shot = aim(battle, one, weapon, each, Stance())
        closer = "a closer enemy is as easy or easier"
        if each not in found:
            closer = "nobody closer is as easy to hit"
        return f"is {inches(shot.distance)} away, and a hit needs {shot.need}+; {closer}"

    return _each(enemies, "shooting.target-priority", found, why)


def stray_risk(battle: Battle, fighter: str, target: str) -> Findings:
    one, other = _standing(battle, fighter), _standing(battle, target)
    found = at_risk(battle, one, other)

    def why(each: Fighter) -> str:
        if each in foes(battle, other):
            return f"is Engaged with {other.name}"
        return f"is {'within 1″ of' if each in found else 'over 1″ from'} the line of fire"

    others = [each for each in battle.on_table() if each not in (one, other)]
    return _each(others, "shooting.stray-risk", found, why)


def caught(battle: Battle, fighter: str, target: str) -> Findings:
    """By a blast that is centred on the target, or a template that points at it."""
    one, weapon = _armed(battle, fighter)
    require(weapon.area, f"the {weapon.name} has no blast or template")
    rule, noun = ("blast.hits", "marker") if weapon.lobbed else ("template.hits", "template")
    covered = blasts.coverage(battle, one, weapon, _standing(battle, target).at)
    found = [*filter(covered, battle.on_table())]

    def why(each: Fighter) -> str:
        return f"is {'caught by' if each in found else 'out of reach of'} the {noun}"

    return _each(battle.on_table(), rule, found, why)


def shares_hits(battle: Battle, fighter: str, target: str) -> Findings:
    """Who else may be given a Rapid Fire hit."""
    (one, weapon), first = _armed(battle, fighter), _standing(battle, target)
    shot = aim(battle, one, weapon, first, Stance())
    found = shooting.may_share_hits(battle, shot, first, Stance())
    pickable = Gunner(battle, one, Stance()).pickable(weapon, one.facing)

    def why(each: Fighter) -> str:
        other = aim(battle, one, weapon, each, Stance())
        if each not in pickable or not other.in_range:
            return f"is not a target that {one.name} could hit"
        away = f"is {inches(apart(battle, first, each))} from {first.name}"
        return f"{away}, and is hit on {other.need}+ to {first.name}’s {shot.need}+"

    others = [each for each in battle.enemies(one) if each is not first]
    return _each(others, "trait.rapid-fire-spread", found, why)


def on_the_brink(battle: Battle, fighter: str) -> Findings:
    """Which of its enemies would risk a fall if forced Prone."""
    enemies = battle.enemies(fighter_called(battle, fighter))
    found = [each for each in enemies if injuries.on_the_brink(battle, each)]

    def why(each: Fighter) -> str:
        return "is within 1″ of a pitfall" if each in found else "is over 1″ from any pitfall"

    return _each(enemies, "terrain.pitfall-prone", found, why)


def engaged(battle: Battle, fighter: str) -> Findings:
    one = _standing(battle, fighter)
    found = foes(battle, one)

    def why(each: Fighter) -> str:
        if each.posture is not Posture.UPRIGHT:
            return f"is {status(battle, each)}, and so Engaged with nobody"
        return f"is {'' if each in found else 'not '}Engaged with {one.name}"

    return _each(battle.enemies(one), "status.engaged", found, why)


def _part_in_fight(battle: Battle, fighter: Fighter, foe: Fighter) -> str:
    others = [each.name for each in foes(battle, fighter) if each is not foe]
    if foe not in foes(battle, fighter):
        return f"is not Engaged with {foe.name}"
    if fighter.broken:
        return "is Broken"
    return f"is Engaged with {foe.name} and {f'with {listed(others)}' if others else 'nobody else'}"


def assists(battle: Battle, fighter: str, target: str) -> Findings:
    one, other = _standing(battle, fighter), _standing(battle, target)
    found = strikes.assisting(battle, one, other)
    return _each(
        battle.friends(one), "melee.assist", found, lambda each: _part_in_fight(battle, each, other)
    )


def interferes(battle: Battle, fighter: str, target: str) -> Findings:
    one, other = _standing(battle, fighter), _standing(battle, target)

    def why(each: Fighter) -> str:
        if battle.has(one, "skill.combat-master"):
            return "cannot hinder a Combat Master"
        return "is the target" if each is other else _part_in_fight(battle, each, one)

    found = strikes.interfering(battle, one, other)
    return _each(battle.enemies(one), "melee.interference", found, why)


def tests_nerve(battle: Battle, fighter: str) -> Findings:
    """If that fighter is Seriously Injured."""
    one = _standing(battle, fighter)

    def why(each: Fighter) -> str:
        return f"is {_condition(battle, each)}, and {inches(apart(battle, each, one))} away"

    found = nerve.must_test(battle, Shock(one, battle.base(one), False))
    return _each(battle.friends(one), "nerve.trigger", found, why)


def can_join(battle: Battle, fighter: str) -> Findings:
    one = _standing(battle, fighter)

    def why(each: Fighter) -> str:
        if not groups.most_followers(battle, one):
            return "can follow only a Leader or a Champion"
        if not each.ready:
            return "is not Readied"
        return f"is Readied, and {inches(apart(battle, one, each))} away by the shortest open path"

    return _each(battle.friends(one), "activation.group", groups.may_follow(battle, one), why)


def counts_as_lost(battle: Battle, fighter: str) -> Findings:
    """Who on the table adds to the Bottle test of that fighter's gang."""
    gang = battle.on_table(fighter_called(battle, fighter).seat)
    found = [*filter(bottle.is_lost, gang)]

    def why(each: Fighter) -> str:
        return f"is {_condition(battle, each)}, which adds {1 if each in found else 'nothing'}"

    return _each(gang, "bottle.test", found, why)
