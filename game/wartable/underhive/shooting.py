"""The shooting sequence, from Target Priority to the last stray shot."""

from collections import Counter

from wartable.engine.events import Dice
from wartable.engine.options import PASS, Option
from wartable.engine.requests import Flow
from wartable.engine.words import inches
from wartable.geometry.plane import Point
from wartable.underhive import aiming, ammunition, blasts, hits, injuries, nerve, scenery
from wartable.underhive.aiming import Stance
from wartable.underhive.ammunition import Volley
from wartable.underhive.armoury import Wielded, wielded
from wartable.underhive.battle import Battle
from wartable.underhive.checks import check
from wartable.underhive.dice import D6, d6
from wartable.underhive.hit_roll import roll_to_hit
from wartable.underhive.hooks import Aim
from wartable.underhive.measuring import Target, name_of, within
from wartable.underhive.options import Shoot
from wartable.underhive.state import Fighter, Place, Posture
from wartable.underhive.tactics import windows
from wartable.underhive.tactics.vocabulary import Moment, When
from wartable.underhive.targeting import Gunner, attack_bar, target_named
from wartable.underhive.words import Modifier, expect

SPREAD = 3.0
TWIN_GUNS = Modifier(-1, "Twin guns", "shooting.twin-guns")


def snap_shot(
    battle: Battle,
    fighter: Fighter,
    rule: str,
    prompt: str,
    only: Fighter | None = None,
    stance: Stance | None = None,
) -> Flow[bool]:
    """Offer a shot that is not a Shoot action of its own. Gives whether it was taken."""
    stance = (stance or Stance(unwieldy=False))._replace(only=only.id if only else "")
    shot = yield from choose_shot(battle, fighter, stance, rule, prompt)
    if shot:
        yield from shoot(battle, fighter, shot, stance)
    return shot is not None


def choose_shot(
    battle: Battle, fighter: Fighter, stance: Stance, rule: str, prompt: str
) -> Flow[Shoot | None]:
    gunner = Gunner(battle, fighter, stance)
    if not (options := gunner.options()):
        return None

    def check_shot(answer: Option) -> None:
        gunner.check(expect(answer, Shoot, rule, prompt))

    answer = yield battle.ask(
        fighter.seat,
        "shot",
        rule,
        prompt,
        lambda: [*options, PASS],
        check=check_shot,
        free=True,
        decline=PASS,
        about={"fighter": fighter.id, "stance": stance},
    )
    return answer if isinstance(answer, Shoot) else None


def stance_for(battle: Battle, fighter: Fighter, shot: Shoot, stance: Stance) -> Stance:
    """The stance with what this very shot adds to it."""
    if shot.second and not battle.has(fighter, "skill.gunfighter"):
        return stance._replace(modifiers=(*stance.modifiers, TWIN_GUNS))
    return stance


def shoot(battle: Battle, fighter: Fighter, shot: Shoot, stance: Stance) -> Flow[None]:
    """A legal ranged attack by a fighter that has already turned."""
    stance = stance_for(battle, fighter, shot, stance)._replace(may_turn=False)
    first, second = wielded(battle, fighter, shot.gun), wielded(battle, fighter, shot.second)
    assert first is not None
    if shot.point is not None:
        yield from _attack(battle, fighter, first, shot.point, stance)
        return
    target = other = yield from _keep_to(battle, fighter, first, shot.target, stance)
    if second and shot.second_target not in ("", shot.target):
        other = yield from _keep_to(battle, fighter, second, shot.second_target, stance)
    posture = fighter.posture
    for weapon, id_ in ((first, target), (second, other)):
        found = target_named(battle, id_)
        if weapon and found and _can_fire(battle, fighter, posture, weapon, found, stance):
            yield from _attack(battle, fighter, weapon, found, stance)


def _can_fire(
    battle: Battle,
    fighter: Fighter,
    posture: Posture,
    weapon: Wielded,
    target: Target,
    stance: Stance,
) -> bool:
    """What comes of one pistol's shot may stop the other's. `posture` is as it declared them."""
    if fighter.place is not Place.TABLE or fighter.posture is not posture or attack_bar(fighter):
        return False
    in_sight = stance.through or Gunner(battle, fighter, stance).has_line_to(weapon, target)
    return in_sight and weapon.gun not in fighter.empty


def _keep_to(
    battle: Battle, fighter: Fighter, weapon: Wielded, id_: str, stance: Stance
) -> Flow[str]:
    """The target, once any Target Priority test has been taken."""
    target, rule = target_named(battle, id_), "shooting.target-priority"
    assert target is not None
    closest = Gunner(battle, fighter, stance).distractions(weapon, target, fighter.facing)
    if not closest or (yield from check(battle, fighter, "cool", "Target Priority", rule)):
        return id_
    prompt = f"{fighter.name} must shoot one of the closest enemies."
    return (yield from battle.next_of(fighter.seat, "target", rule, prompt, closest)).id


def _attack(
    battle: Battle, fighter: Fighter, weapon: Wielded, target: Target | Point, stance: Stance
) -> Flow[None]:
    upright = [each for each in battle.enemies(fighter) if each.posture is Posture.UPRIGHT]
    point = target if isinstance(target, Point) else target.at
    whom = "" if isinstance(target, Point) else f" {name_of(target)}"
    verb = ("throws at" if whom else "throws") if weapon.has("grenade") else "shoots"
    battle.note(
        "shot",
        f"action.{stance.action}",
        fighter.seat,
        f"{fighter.name} {verb}{whom}",
        f"{weapon.name.capitalize()}.",
        fighter=fighter.id,
        weapon=weapon.weapon.id,
        mode=weapon.mode.id,
        target="" if isinstance(target, Point) else target.id,
        point=(round(point.x, 3), round(point.y, 3)),
    )
    if weapon.area:
        volley = yield from blasts.fire(battle, fighter, weapon, target, stance)
    else:
        assert not isinstance(target, Point)
        volley = yield from _fire_at(battle, fighter, weapon, target, stance)
    yield from after_firing(battle, fighter, weapon, volley)
    for each in upright:
        if each.place is Place.TABLE and each.posture is not Posture.UPRIGHT:
            yield from battle.rules.startled(battle, each, fighter)
    yield from nerve.test_nerves(battle)
    if fighter.place is Place.TABLE:
        moment = Moment(enemy=fighter, weapon=weapon)
        yield from windows.offer(battle, 1 - fighter.seat, When.ENEMY_SHOT, moment)


def after_firing(battle: Battle, fighter: Fighter, weapon: Wielded, volley: Volley) -> Flow[None]:
    if weapon.has("grenade") and fighter.place is Place.TABLE:
        yield from ammunition.after_throw(battle, fighter, weapon)
    if volley.overloads:
        note = f"The {weapon.name} overloads."
        yield from injuries.take_out(battle, fighter, "trait.unstable", note)
    yield from battle.rules.fired(battle, fighter, weapon)


def _fire_at(
    battle: Battle, fighter: Fighter, weapon: Wielded, target: Target, stance: Stance
) -> Flow[Volley]:
    aim = aiming.aim(battle, fighter, weapon, target, stance)
    if not aim.in_range:
        note = f"It is {inches(aim.distance)} away."
        battle.note("miss", "shooting.range", fighter.seat, "Out of range", note, target=target.id)
        return (yield from ammunition.roll_firepower(battle, fighter, weapon))
    natural = yield from roll_to_hit(battle, aim, stance)
    volley = yield from ammunition.roll_firepower(battle, fighter, weapon)
    if not natural:
        if not stance.through:
            yield from _stray(battle, aim, target, volley.shots)
    elif isinstance(target, Fighter):
        struck = yield from _spread(battle, aim, target, volley.shots, stance)
        yield from _land(battle, aim, struck, natural)
    else:
        scored = [
            hits.score(battle, fighter, weapon, target, natural, first=not index)
            for index in range(volley.shots)
        ]
        yield from scenery.batter(battle, target, scored)
    return volley


def may_share_hits(battle: Battle, aim: Aim, target: Fighter, stance: Stance) -> list[Fighter]:
    """Who else may be given the later hits of Rapid Fire."""
    if stance.through:
        return []
    shooter, found = aim.shooter, []
    gunner = Gunner(battle, shooter, stance._replace(only=""))
    for each in gunner.pickable(aim.weapon, shooter.facing):
        if each is not target and within(battle, target, each, SPREAD):
            other = aiming.aim(battle, shooter, aim.weapon, each, stance)
            if other.in_range and other.need <= aim.need:
                found.append(each)
    return found


def _spread(
    battle: Battle, aim: Aim, target: Fighter, shots: int, stance: Stance
) -> Flow[Counter[str]]:
    """Share out the hits of Rapid Fire."""
    struck, shooter = Counter([target.id]), aim.shooter
    others = may_share_hits(battle, aim, target, stance) if shots > 1 else []
    names = {each.id: each.name for each in (target, *others)}
    for number in range(2, shots + 1):
        prompt, rule = f"Choose who takes hit {number} of {shots}.", "trait.rapid-fire-spread"
        struck[(yield from battle.pick(shooter.seat, "target", rule, prompt, names))] += 1
    return struck


def _stray(battle: Battle, aim: Aim, target: Target, shots: int) -> Flow[None]:
    struck: Counter[str] = Counter()
    at_risk = aiming.at_risk(battle, aim.shooter, target)
    for _ in range(shots):
        for each in at_risk:
            title = f"Stray shot at {each.name}, on 1 to 3"
            face = yield from d6(aim.shooter.seat, title, "shooting.stray-roll")
            battle.note(
                "stray",
                "shooting.stray-roll",
                aim.shooter.seat,
                title,
                "It hits." if face <= 3 else "It goes by.",
                dice=Dice(D6.name, (face,), (face <= 3,)),
                target=each.id,
                hit=face <= 3,
            )
            if face <= 3:
                struck[each.id] += 1
                break
    yield from _land(battle, aim, struck, 0)


def _land(battle: Battle, aim: Aim, struck: Counter[str], natural: int) -> Flow[None]:
    first = True
    for id_, count in struck.items():
        target, scored = battle.fighter[id_], []
        for _ in range(count):
            scored.append(hits.score(battle, aim.shooter, aim.weapon, target, natural, first=first))
            first = False
        yield from hits.resolve(battle, target, scored)
