"""Where a position's fighters stand, and what has happened to them."""

from collections.abc import Mapping, Sequence
from typing import Any

from wartable.engine.faults import require, require_within
from wartable.geometry.plane import Point, ahead, bearing, distance
from wartable.storage.files import FilePath
from wartable.storage.position_words import COMPASS, blamed, given, named
from wartable.storage.underhive.position_format import FARTHEST, FLAGS, BoonEntry, FighterEntry
from wartable.storage.underhive.position_terrain import KINDS
from wartable.underhive.armoury import carried
from wartable.underhive.battle import Battle
from wartable.underhive.measuring import shape_of
from wartable.underhive.room import against, fighter_fault
from wartable.underhive.state import Boon, Fighter, Gun, Place
from wartable.underhive.terrain import Door, Marker

_FAR_OFF = 100.0


def read_fighters(battle: Battle, entries: Mapping[str, FighterEntry], path: FilePath) -> None:
    """Those that touch something are placed after the rest, in the order of the file."""
    listed = [(battle.fighter[id_], entry) for id_, entry in entries.items()]
    for fighter, entry in sorted(listed, key=lambda each: bool(each[1].touching)):
        with blamed(path, f'fighter "{entry.name}"'):
            _condition(battle, fighter, entry)
            _place(battle, fighter, entry)
    for fighter, entry in listed:
        with blamed(path, f'fighter "{entry.name}"'):
            fighter.facing = _facing(battle, fighter, entry)


def fighter_named(battle: Battle, word: str) -> str:
    """Its id, or "" for no word."""
    known = {each.name: each.id for each in battle.fighters}
    return word if not word or word in battle.fighter else named(word, known, "fighter")


def word_for(battle: Battle, id_: str) -> str:
    """A fighter's name, or its id where another's name is too like it."""
    name = battle.fighter[id_].name if id_ else ""
    return name if fighter_named(battle, name.casefold()) == id_ else id_


def read_boons(battle: Battle, entries: Sequence[BoonEntry]) -> tuple[Boon, ...]:
    return tuple(
        Boon(e.what, e.amount, e.until, e.source, e.rule, fighter_named(battle, e.about))
        for e in entries
    )


def boon_keys(battle: Battle, boons: Sequence[Boon]) -> list[dict[str, Any]]:
    return [
        given(each._asdict() | {"about": word_for(battle, each.about)}, BoonEntry(""))
        for each in boons
    ]


def _condition(battle: Battle, fighter: Fighter, entry: FighterEntry) -> None:
    require_within("wounds", entry.wounds, 0, fighter.wounds)
    fighter.wounds = fighter.wounds if entry.wounds is None else entry.wounds
    fighter.ready = entry.place is Place.TABLE if entry.ready is None else entry.ready
    for key in (*FLAGS, "posture", "flesh_wounds", "spent"):
        setattr(fighter, key, getattr(entry, key))
    guns = _guns(battle, fighter)
    fighter.empty, fighter.lost = (
        tuple(dict.fromkeys(gun for word in words for gun in named(word, guns, "weapon of its")))
        for words in (entry.out_of_ammo, entry.lost)
    )
    fighter.boons = read_boons(battle, entry.boons)
    fighter.traps = tuple(named(each, KINDS, "trap") for each in entry.traps)
    fighter.taken_by = fighter_named(battle, entry.taken_by)


def _guns(battle: Battle, fighter: Fighter) -> dict[str, tuple[Gun, ...]]:
    """By words such as "shotgun", "shotgun/solid" and, for a second one, "shotgun-2"."""
    weapons = [arm.weapon for arm in battle.card(fighter).arms]
    guns: dict[str, tuple[Gun, ...]] = {}
    for each in carried(battle, fighter):
        copies = weapons[: each.gun.arm + 1].count(each.weapon.id)
        word = each.weapon.id + f"-{copies}" * (copies > 1)
        guns[word] = (*guns.get(word, ()), each.gun)
        guns[f"{word}/{each.mode.id}"] = (each.gun,)
    return guns


def _place(battle: Battle, fighter: Fighter, entry: FighterEntry) -> None:
    require(entry.place is not Place.WAITING, "a position begins after everyone is set up")
    require(entry.touching or entry.on is None, '"on" goes with "touching"')
    fighter.at = Point(*(entry.at or fighter.at))
    require(max(map(abs, fighter.at)) <= FARTHEST, "it is off the battlefield")
    if entry.place is not Place.TABLE:
        fighter.place = entry.place
        return
    require(entry.at or entry.touching, 'give "at" or "touching", or another "place"')
    spots = _beside(battle, fighter, entry) if entry.touching else [fighter.at]
    fighter.place = Place.TABLE
    for fighter.at in spots:
        if not (fault := fighter_fault(battle, fighter)):
            return
    raise ValueError(fault)


def _beside(battle: Battle, fighter: Fighter, entry: FighterEntry) -> list[Point]:
    thing = named(entry.touching, _things(battle), "fighter or piece already on the table called")
    if entry.on is not None:
        ways = [named(entry.on, COMPASS, "side") if isinstance(entry.on, str) else entry.on]
    elif entry.at:
        ways = [bearing(thing.at, fighter.at)]
    else:
        ways = [180.0, 0.0, 270.0, 90.0, 225.0, 315.0, 135.0, 45.0]
    shape, radius = shape_of(battle, thing), battle.radius(fighter)
    return [against(shape, radius, ahead(thing.at, way % 360, _FAR_OFF)) for way in ways]


def _things(battle: Battle) -> dict[str, Fighter | Door | Marker]:
    terrain = battle.state.terrain
    pieces: list[Door | Marker] = [*terrain.doors, *terrain.markers]
    return {each.id: each for each in pieces} | {each.name: each for each in battle.on_table()}


def _facing(battle: Battle, fighter: Fighter, entry: FighterEntry) -> float:
    if isinstance(entry.facing, float):
        return entry.facing
    ways = {name: bearing(fighter.at, each.at) for name, each in _things(battle).items()}
    if entry.facing:
        return round(named(entry.facing, ways | COMPASS, "direction, fighter or piece"), 1)
    enemies = battle.enemies(fighter) if fighter.place is Place.TABLE else []
    nearest = min(enemies, key=lambda each: distance(each.at, fighter.at), default=None)
    return round(bearing(fighter.at, nearest.at), 1) if nearest else 0.0


def fighter_keys(battle: Battle, fighter: Fighter) -> dict[str, Any]:
    on_table = fighter.place is Place.TABLE
    words = {guns: word for word, guns in reversed(_guns(battle, fighter).items())}
    keys = {
        "place": fighter.place,
        "at": fighter.at if on_table or any(fighter.at) else None,
        "facing": fighter.facing if on_table or fighter.facing else None,
        "ready": None if fighter.ready == on_table else fighter.ready,
        "wounds": None if fighter.wounds == battle.card(fighter).profile.wounds else fighter.wounds,
        **{k: getattr(fighter, k) for k in ("posture", "flesh_wounds", *FLAGS, "traps", "spent")},
        "out_of_ammo": [words[gun,] for gun in fighter.empty],
        "lost": [words[gun,] for gun in fighter.lost],
        "boons": boon_keys(battle, fighter.boons),
        "taken_by": word_for(battle, fighter.taken_by),
    }
    return given(keys, FighterEntry(""))
