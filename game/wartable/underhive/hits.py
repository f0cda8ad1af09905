"""Resolving hits: Knockback and Pinning, then the wound roll, the save and the damage."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from wartable.engine.events import Dice
from wartable.engine.requests import Flow
from wartable.engine.words import counted, signed
from wartable.underhive import hooks, injuries, knockback
from wartable.underhive.armoury import Wielded, weapon_strength
from wartable.underhive.battle import Battle
from wartable.underhive.characteristics import toughness
from wartable.underhive.checks import check
from wartable.underhive.dice import D6, roll_of
from wartable.underhive.hooks import Guard, Hit
from wartable.underhive.measuring import Target, name_of
from wartable.underhive.state import Fighter, Place, Posture
from wartable.underhive.status import Status, status
from wartable.underhive.terrain import Marker

CANNOT = 7


def wound_need(strength: int, against: int) -> int:
    if strength >= 2 * against:
        return 2
    if strength >= against:
        return 3 if strength > against else 4
    return 6 if 2 * strength <= against else 5


def save_need(hit: Hit, guard: Guard) -> int:
    return CANNOT if hit.no_save else min(CANNOT, max(2, guard.save - hit.ap))


def score(
    battle: Battle,
    attacker: Fighter,
    weapon: Wielded,
    target: Target,
    natural: int = 0,
    *,
    melee: bool = False,
    first: bool = True,
    granted: frozenset[str] = frozenset(),
) -> Hit:
    """One hit by a weapon, with all that its hooks and those `granted` make of it."""
    hit = Hit(
        weapon.name,
        weapon_strength(battle, attacker, weapon),
        weapon.mode.ap,
        weapon.mode.damage,
        weapon.hooks | granted if granted else weapon.hooks,
        attacker,
        attacker.at,
        natural,
        pins=not melee,
        ranged=not melee,
        melee=melee,
        area=weapon.area,
        first=first,
    )
    for hook in hooks.STRIKING.among(hit.hooks):
        hook(battle, hit, target if isinstance(target, Fighter) else None)
    return hit


def guard_against(battle: Battle, hit: Hit, target: Fighter) -> Guard:
    guard = Guard(max(1, toughness(battle, target) - hit.poisoned))
    for hook in hooks.GUARDING.among(battle.card(target).perks):
        hook(battle, hit, target, guard)
    return guard


def may_dodge(battle: Battle, hit: Hit, target: Fighter) -> bool:
    return battle.has(target, "skill.dodge") and (hit.ranged or hit.melee) and not hit.area


def resolve(battle: Battle, target: Fighter, hits: Sequence[Hit]) -> Flow[None]:
    """All the hits of one attack on one fighter. The caller tests nerves afterwards."""
    if target.place is not Place.TABLE or not hits:
        return
    volleys = [list(volley) for _, volley in groupby(hits, key=lambda hit: hit.name)]
    guard = guard_against(battle, hits[0], target)
    exposed = hits[0].pins and status(battle, target) is Status.ACTIVE
    battle.struck.append(target.id)
    if exposed:
        battle.just_pinned.append(target.id)
    yield from knockback.knock_back(battle, target, hits)
    if exposed and target.place is Place.TABLE:
        yield from _pin(battle, target, hits[0])
    for volley in volleys:
        if target.place is not Place.TABLE:
            break
        if volley is not volleys[0]:
            guard = guard_against(battle, volley[0], target)
        yield from _volley(battle, target, volley, guard)
    battle.struck.remove(target.id)
    if exposed:
        battle.just_pinned.remove(target.id)


def _pin(battle: Battle, target: Fighter, hit: Hit) -> Flow[None]:
    skill = "skill.nerves-of-steel"
    steely = hit.ranged and battle.has(target, skill) and target.posture is Posture.UPRIGHT
    if steely and (yield from check(battle, target, "cool", "Nerves of Steel", skill)):
        return
    yield from injuries.pin(battle, target, "shooting.pinning", hit.attacker)


def _volley(battle: Battle, target: Fighter, hits: list[Hit], guard: Guard) -> Flow[None]:
    for hit in hits:
        hit.toughness = guard.toughness
    if instead := hooks.INSTEAD_OF_WOUNDING.among(hits[0].hooks):
        for hit in hits:
            if target.place is Place.TABLE:
                yield from instead[0](battle, hit, target, guard)
    else:
        wounds = yield from roll_to_wound(battle, target.id, hits, guard)
        if wounds and may_dodge(battle, hits[0], target):
            wounds = yield from _dodge(battle, target, wounds)
        for hit in (yield from roll_saves(battle, target, wounds, guard)):
            if target.place is Place.TABLE:
                yield from _inflict(battle, target, hit)
    for after in hooks.AFTER_HITS.among(hits[0].hooks):
        if target.place is Place.TABLE:
            yield from after(battle, hits[0], target)


def roll_to_wound(battle: Battle, target: str, hits: list[Hit], guard: Guard) -> Flow[list[Hit]]:
    """The hits that wound a fighter or a piece of scenery."""
    seat = hits[0].attacker.seat if hits[0].attacker else None
    if "trait.scattershot" in hits[0].hooks:
        hits = yield from _scattershot(battle, seat, hits)
    wounds: list[Hit] = []
    for (sure, strength), batch in groupby(hits, lambda hit: (hit.sure_wound, hit.strength)):
        alike = list(batch)
        notes = [*dict.fromkeys([*(note for hit in alike for note in hit.notes), *guard.notes])]
        if sure:
            title = "Wounds without a roll"
            battle.note("wound-roll", "hit.sequence", seat, title, " ".join(notes), target=target)
            wounds += alike
            continue
        need = wound_need(strength, guard.toughness)
        title = f"To wound, on {need}+"
        victim = battle.fighter.get(target)
        purpose = f"To wound {victim.name}, on {need}+" if victim else title
        faces, passes = yield from _roll_each(seat, len(alike), need, purpose, "hit.wound-table")
        note = " ".join([f"Strength {strength} against Toughness {guard.toughness}.", *notes])
        dice = Dice(D6.name, faces, passes)
        battle.note(
            "wound-roll", "hit.wound-table", seat, title, note, dice=dice, target=target, need=need
        )
        wounds += [hit for hit, passed in zip(alike, passes, strict=True) if passed]
    return wounds


def _scattershot(battle: Battle, seat: int | None, hits: list[Hit]) -> Flow[list[Hit]]:
    pellets = []
    for hit in hits:
        count = yield from battle.roll(seat, "trait.scattershot", "Scattershot: wound rolls")
        pellets += [hit, *[replace(hit, doubled=False)] * (count - 1)]
    return pellets


def _dodge(battle: Battle, target: Fighter, wounds: list[Hit]) -> Flow[list[Hit]]:
    title = f"{target.name}: Dodge, on a 6"
    faces, passes = yield from _roll_each(target.seat, len(wounds), 6, title, "skill.dodge")
    dice = Dice(D6.name, faces, passes)
    battle.note("save-roll", "skill.dodge", target.seat, title, dice=dice, target=target.id, need=6)
    return [hit for hit, passed in zip(wounds, passes, strict=True) if not passed]


def roll_saves(
    battle: Battle, target: Fighter | Marker, wounds: list[Hit], guard: Guard
) -> Flow[list[Hit]]:
    seat = target.seat if isinstance(target, Fighter) else target.owner
    unsaved: list[Hit] = []
    for need, batch in groupby(wounds, lambda hit: save_need(hit, guard)):
        alike = list(batch)
        ap = alike[0].ap
        note = f"A {guard.save}+ save at AP {signed(ap)}." if ap and guard.save < CANNOT else ""
        if need == CANNOT:
            rule = "hit.armour-penetration" if note and not alike[0].no_save else "hit.save"
            battle.note("save-roll", rule, seat, "No save", note, target=target.id)
            unsaved += alike
            continue
        purpose = f"To save {name_of(target)}, on {need}+"
        faces, passes = yield from _roll_each(seat, len(alike), need, purpose, "hit.save")
        dice, title = Dice(D6.name, faces, passes), f"To save, on {need}+"
        battle.note(
            "save-roll",
            "hit.save",
            seat,
            title,
            note,
            dice=dice,
            target=target.id,
            need=need,
        )
        unsaved += [hit for hit, passed in zip(alike, passes, strict=True) if not passed]
    return unsaved


def _roll_each(
    seat: int | None, count: int, need: int, purpose: str, rule: str
) -> Flow[tuple[tuple[int, ...], tuple[bool, ...]]]:
    roll = roll_of(seat, D6, count, purpose, rule, need)
    roll.alike = lambda face: face >= need
    faces: tuple[int, ...] = yield roll
    return faces, tuple([face >= need for face in faces])


def _inflict(battle: Battle, target: Fighter, hit: Hit) -> Flow[None]:
    damage = hit.total_damage
    target.wounds = max(0, target.wounds - damage)
    title = f"{target.name} takes {damage} damage"
    note = f"{counted(target.wounds, 'Wound')} left."
    battle.note("damage", "hit.damage", target.seat, title, note, target=target.id, amount=damage)
    if target.wounds == 0:
        yield from injuries.injure(battle, target, damage, hit)
