"""Skills, and the boons that tactics cards lend."""

from wartable.underhive.battle import Battle
from wartable.underhive.effects.gear import see_past_cover
from wartable.underhive.effects.traits import from_behind
from wartable.underhive.hooks import AIMING, EVADING, GUARDING, STRIKING, Aim, Guard, Hit
from wartable.underhive.sight import Cover
from wartable.underhive.state import Fighter
from wartable.underhive.status import is_active


def _with_melee_weapon(hit: Hit) -> bool:
    return hit.melee and "trait.melee" in hit.hooks


@AIMING.of("skill.trick-shot")
def trick_shot(battle: Battle, aim: Aim) -> None:
    aim.modifiers.pop("shooting.engaged-target", None)
    see_past_cover(aim, "Trick Shot")


@EVADING.of("skill.evade")
def evade(battle: Battle, aim: Aim) -> None:
    target = aim.target
    if isinstance(target, Fighter) and aim.cover is Cover.OPEN and is_active(battle, target):
        aim.add(-1 if aim.short else -2, "Evade", "skill.evade")


@STRIKING.of("skill.marksman")
def marksman(battle: Battle, hit: Hit, target: Fighter | None) -> None:
    if hit.ranged and hit.first and hit.natural == 6:
        hit.doubled = True
        hit.notes += ("Marksman: a 6 to hit doubles the Damage.",)


@STRIKING.of("skill.precision-shot")
def precision_shot(battle: Battle, hit: Hit, target: Fighter | None) -> None:
    if hit.ranged and hit.natural == 6:
        hit.no_save = True
        hit.notes += ("Precision Shot: a 6 to hit allows no save.",)


@STRIKING.of("skill.backstab")
def backstab(battle: Battle, hit: Hit, target: Fighter | None) -> None:
    if _with_melee_weapon(hit) and from_behind(battle, hit, target):
        more = 2 if "trait.backstab" in hit.hooks else 1
        hit.strength += more
        hit.notes += (f"The Backstab skill: +{more} Strength.",)


@STRIKING.of("skill.bull-charge")
def bull_charge(battle: Battle, hit: Hit, target: Fighter | None) -> None:
    if _with_melee_weapon(hit) and "charging" in hit.hooks:
        hit.strength += 1
        hit.hooks |= {"trait.knockback"}
        hit.notes += ("Bull Charge: +1 Strength.",)


@STRIKING.of("skill.disarm")
def disarm(battle: Battle, hit: Hit, target: Fighter | None) -> None:
    if _with_melee_weapon(hit) and hit.natural >= (5 if "trait.disarm" in hit.hooks else 6):
        hit.hooks |= {"disarms"}


@STRIKING.of("crushing")
def crushing_blow(battle: Battle, hit: Hit, target: Fighter | None) -> None:
    hit.strength += 1
    hit.extra_damage += 1
    hit.notes += ("Crushing Blow: +1 Strength and Damage.",)


@STRIKING.of("knockback")
def lent_knockback(battle: Battle, hit: Hit, target: Fighter | None) -> None:
    hit.hooks |= {"trait.knockback"}


@STRIKING.of("sure-wounds")
def sure_wounds(battle: Battle, hit: Hit, target: Fighter | None) -> None:
    hit.sure_wound = True
    boons = hit.attacker.boons if hit.attacker else ()
    hit.notes += tuple([f"{each.source}." for each in boons if each.what == "sure-wounds"])


@GUARDING.of("skill.iron-jaw")
def iron_jaw(battle: Battle, hit: Hit, target: Fighter, guard: Guard) -> None:
    if "unarmed" in hit.hooks:
        guard.toughness += 2
        guard.notes += ("Iron Jaw: +2 Toughness.",)
