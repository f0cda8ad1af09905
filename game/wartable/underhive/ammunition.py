"""The Firepower die, Ammo checks, running dry and reloading."""

from typing import NamedTuple

from wartable.engine.events import Dice
from wartable.engine.requests import Flow
from wartable.underhive import pieces
from wartable.underhive.armoury import Wielded, carried
from wartable.underhive.battle import Battle
from wartable.underhive.campaigning.helpers import AMMO_JACK
from wartable.underhive.dice import AMMO, D6, FIREPOWER, bullets, d6, roll_of
from wartable.underhive.measuring import friends_within, within
from wartable.underhive.state import Fighter, Gun
from wartable.underhive.terrain import Kind, Marker

CACHE_RANGE, CACHE_BONUS = 1.0, 2
MUNITIONEER_RANGE = 6.0


class Volley(NamedTuple):
    shots: int
    """How many hits a successful roll scores."""
    overloads: bool = False


def roll_firepower(battle: Battle, fighter: Fighter, weapon: Wielded) -> Flow[Volley]:
    if weapon.has("grenade") or not weapon.mode.ammo:
        return Volley(1)
    count = yield from _how_many_dice(battle, fighter, weapon)
    rule = "trait.rapid-fire" if weapon.has("rapid-fire") else "shooting.firepower-die"
    purpose = f"Firepower for {fighter.name}'s {weapon.name}"
    faces: tuple[str, ...] = yield roll_of(fighter.seat, FIREPOWER, count, purpose, rule)
    shots = sum(map(bullets, faces)) if weapon.has("rapid-fire") else 1
    dice = Dice(FIREPOWER.name, faces)
    battle.note("firepower", rule, fighter.seat, "Firepower", dice=dice, fighter=fighter.id)
    failures = 0
    for _ in range(faces.count(AMMO)):
        failures += not (yield from ammo_check(battle, fighter, weapon))
    if failures > 1:
        fighter.lost += _sharing_ammo(battle, fighter, weapon)
        title = f"{fighter.name}'s {weapon.name} jams for good"
        battle.note("ammo", "trait.rapid-fire-jam", fighter.seat, title, fighter=fighter.id)
    elif failures:
        run_dry(battle, fighter, weapon, "shooting.out-of-ammo", failed_check=True)
    if AMMO not in faces or not weapon.has("unstable"):
        return Volley(shots)
    face = yield from d6(fighter.seat, "Unstable, safe on 4+", "trait.unstable", 4)
    dice = Dice(D6.name, (face,), (face > 3,))
    note = "It holds." if face > 3 else "It overloads, though the shot is still made."
    battle.note("roll", "trait.unstable", fighter.seat, "Unstable, safe on 4+", note, dice=dice)
    return Volley(shots, face <= 3)


def _how_many_dice(battle: Battle, fighter: Fighter, weapon: Wielded) -> Flow[int]:
    if weapon.mode.rapid_fire < 2:
        return 1
    choices = {str(count): f"Roll {count}" for count in range(weapon.mode.rapid_fire, 0, -1)}
    prompt = f"Choose how many Firepower dice the {weapon.name} rolls."
    count = yield from battle.pick(fighter.seat, "firepower", "trait.rapid-fire", prompt, choices)
    return int(count)


def after_throw(battle: Battle, fighter: Fighter, weapon: Wielded) -> Flow[None]:
    if not (yield from ammo_check(battle, fighter, weapon)):
        run_dry(battle, fighter, weapon, "grenade.ammo")


def cache_near(battle: Battle, fighter: Fighter) -> Marker | None:
    caches = battle.field.all(Kind.CACHE)
    return next((each for each in caches if within(battle, fighter, each, CACHE_RANGE)), None)


def ammo_check(
    battle: Battle, fighter: Fighter, weapon: Wielded, *, scavenging: bool = False
) -> Flow[bool]:
    """`scavenging` is a Scarce weapon's reload from a cache, which has no bonus."""
    need, notes, rule = weapon.mode.ammo, [], "shooting.ammo-check"
    cache = cache_near(battle, fighter)
    if cache and not scavenging:
        prompt = f"{fighter.name} may ransack the ammo cache for +2. A 6 would empty it."
        rule = "terrain.ammo-cache"
        if (yield from battle.wants(fighter, "ransack", rule, prompt, "Ransack the cache")):
            need = max(1, need - CACHE_BONUS)
            notes.append("Ammo cache +2.")
        else:
            cache, rule = None, "shooting.ammo-check"
    count = 2 if weapon.has("combi") else 1
    notes += ["Combi: the worse die counts."] * (count - 1)
    title = f"{fighter.name}: Ammo check, on {need}+"
    for last in (False, True):
        faces: tuple[int, ...] = yield roll_of(fighter.seat, D6, count, title, rule, need)
        dice = Dice(D6.name, faces, tuple([face >= need for face in faces]))
        battle.note("ammo-check", rule, fighter.seat, title, " ".join(notes), dice=dice, need=need)
        if last or min(faces) >= need:
            break
        if _has_munitioneer(battle, fighter):
            title, rule = f"Munitioneer's re-roll, on {need}+", "skill.munitioneer"
        elif min(faces) <= battle.backing(fighter.seat).ammo_jacks:
            title, rule = f"Ammo-jack's re-roll, on {need}+", AMMO_JACK
        else:
            break
    if cache and min(faces) == 6:
        empty = Marker(cache.id, Kind.EMPTY, cache.at)
        rule = "terrain.ammo-cache-exhausted"
        pieces.change(battle, empty, rule, fighter.seat, "The ammo cache is used up")
    return min(faces) >= need


def _has_munitioneer(battle: Battle, fighter: Fighter) -> bool:
    nearby = [fighter, *friends_within(battle, fighter, MUNITIONEER_RANGE)]
    return any(battle.has(each, "skill.munitioneer") for each in nearby)


def _sharing_ammo(battle: Battle, fighter: Fighter, weapon: Wielded) -> tuple[Gun, ...]:
    if weapon.has("combi"):
        return (weapon.gun,)
    return tuple([each.gun for each in carried(battle, fighter) if each.gun.arm == weapon.gun.arm])


def run_dry(
    battle: Battle, fighter: Fighter, weapon: Wielded, rule: str, *, failed_check: bool = False
) -> None:
    title, note = f"{fighter.name}'s {weapon.name} is Out of Ammo", ""
    if weapon.has("grenade"):
        fighter.lost += (weapon.gun,)
        title = f"{fighter.name} has thrown the last {weapon.name.removesuffix('s')}"
    else:
        emptied = _sharing_ammo(battle, fighter, weapon)
        fighter.empty = tuple(dict.fromkeys(fighter.empty + emptied))
        if failed_check and weapon.has("limited"):
            fighter.lost += (weapon.gun,)
            note, rule = "Those rounds are gone for good.", "trait.limited"
            if battle.campaign:
                fighter.spent += (rounds_of(weapon.gun),)
    battle.note("ammo", rule, fighter.seat, title, note, fighter=fighter.id)


def rounds_of(gun: Gun) -> str:
    """What `Fighter.spent` calls a profile's Limited ammunition."""
    return f"{gun.arm}/{gun.mode}"


def empty_weapons(battle: Battle, fighter: Fighter) -> list[Wielded]:
    """Each weapon or Combi half that is Out of Ammo, by the profile that reloads most easily."""
    best: dict[tuple[Gun, ...], Wielded] = {}
    if fighter.empty:
        for each in sorted(carried(battle, fighter), key=_reloading_order):
            if each.gun in fighter.empty and each.gun not in fighter.lost:
                best.setdefault(_sharing_ammo(battle, fighter, each), each)
    return [*best.values()]


def _reloading_order(weapon: Wielded) -> tuple[bool, bool, int]:
    """Limited rounds come last: a check made for them would put them at stake."""
    return weapon.has("limited"), not weapon.has("plentiful"), weapon.mode.ammo


def to_reload(battle: Battle, fighter: Fighter, gun: Gun) -> Wielded | None:
    """Which of `empty_weapons` has this profile."""
    empty = empty_weapons(battle, fighter)
    return next((each for each in empty if gun in _sharing_ammo(battle, fighter, each)), None)


def reload(battle: Battle, fighter: Fighter, weapon: Wielded) -> Flow[None]:
    if weapon.has("plentiful"):
        refill(battle, fighter, weapon, "trait.plentiful")
    elif (yield from ammo_check(battle, fighter, weapon, scavenging=weapon.has("scarce"))):
        refill(battle, fighter, weapon, "action.reload")


def refill(battle: Battle, fighter: Fighter, weapon: Wielded, rule: str) -> None:
    filled = _sharing_ammo(battle, fighter, weapon)
    fighter.empty = tuple([each for each in fighter.empty if each not in filled])
    title = f"{fighter.name} reloads the {weapon.weapon.name.lower()}"
    battle.note("ammo", rule, fighter.seat, title, fighter=fighter.id)
