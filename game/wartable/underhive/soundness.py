"""Whether the rules can play with a weapon, gang, tile or scenario. Faults are ValueErrors."""

import re

from wartable.engine.faults import require, require_among, require_within
from wartable.geometry.plane import Polygon
from wartable.underhive.content import (
    Catalogue,
    FighterCard,
    Gang,
    Mode,
    Scenario,
    Service,
    Tile,
    Weapon,
)
from wartable.underhive.floor import OPEN, TILE_SIDE, WALL, turned
from wartable.underhive.scenarios.base import KNOWN
from wartable.underhive.terrain import TILE_SQUARES

TRAITS = (
    *("backstab", "blast", "blaze", "combi", "demolition", "disarm", "entangle", "fear", "flash"),
    *("gas", "grenade", "knockback", "limited", "melee", "parry", "pistol", "plentiful", "power"),
    *("pulverise", "rapid-fire", "scarce", "scattershot", "shock", "smoke", "template", "toxin"),
    *("unstable", "unwieldy", "versatile"),
)
GLYPHS = (
    *("pistol", "autopistol", "laspistol", "plasma", "lasgun", "autogun", "shotgun", "cannon"),
    *("launcher", "flamer", "bolter", "knife", "sword", "axe", "hammer", "whip", "flail", "club"),
    *("grenade", "fist"),
)
NUMBERED = {"blast": 5, "rapid-fire": 3}
"""The traits that have a number in brackets, and the most that it may be."""
TILES_OF = {"open": range(3, 17), "cross": (5,), "ring": (7,)}
CREWS = ("custom", "random", "sentries")
CREW_SIZE = re.compile(r"([1-9]\d?)?|([1-9])?D([36])(?:\+(\d\d?))?")
"""A number or nothing; or else the count, the sides and the bonus of some dice."""
MOST_FIGHTERS = 100
MOST_CACHES = 100

_HARMLESS = {"gas", "smoke", "flash"}
_MOST_MODES = 8
_MOST_ARMS = 100
_MOST_ON_A_ROSTER = 10_000
_LEAST_AREA = 0.05


def check_mode(mode: Mode) -> None:
    require_within("long", mode.long, 0, 96)
    require(0 <= mode.short <= mode.long, '"short" must be from 0 to "long"')
    require_within("accuracy_short", mode.accuracy_short, -5, 5)
    require_within("accuracy_long", mode.accuracy_long, -5, 5)
    require_within("strength", mode.strength, -9 if mode.relative else 0, 12)
    require_within("ap", mode.ap, -6, 0)
    require_within("damage", mode.damage, 0, 6)
    require_within("ammo", mode.ammo, 0, 6)
    for trait in mode.traits:
        require_among(trait, TRAITS, "trait")
    for (trait, most), number in zip(NUMBERED.items(), (mode.blast, mode.rapid_fire), strict=True):
        cause = f'"{trait}" needs a number from 1 to {most}, as in "{trait} ({most})"'
        require(1 <= number <= most if trait in mode.traits else not number, cause)
    harms = mode.strength or mode.relative
    require(harms or not _HARMLESS.isdisjoint(mode.traits), 'the key "strength" is missing')
    require(not harms or mode.damage or "toxin" in mode.traits, 'the key "damage" is missing')


def check_weapon(weapon: Weapon) -> None:
    require(weapon.name, "the name is empty")
    require_among(weapon.glyph, ("", *GLYPHS), "glyph")
    require(len(weapon.modes) <= _MOST_MODES, f"a weapon has at most {_MOST_MODES} modes")
    require(len({each.id for each in weapon.modes}) == len(weapon.modes), "two modes have one id")
    supplied = any(not each.extra for each in weapon.modes)
    require(supplied, 'a weapon needs a mode with no "price", which it comes with')
    for mode in weapon.modes:
        check_mode(mode)
        for kind in ("melee", "grenade"):
            cause = f'mode "{mode.id}": weapons of kind "{kind}", and only they, have that trait'
            require((weapon.kind == kind) == (kind in mode.traits), cause)
        no_range = {"melee", "grenade", "template"}.intersection(mode.traits)
        ranged = not no_range or "versatile" in mode.traits
        require(mode.long or not ranged, f'mode "{mode.id}": the key "long" is missing')
        thrown = weapon.kind == "grenade"
        require(mode.ammo or not thrown, f'mode "{mode.id}": the key "ammo" is missing')


def check_gang(gang: Gang, content: Catalogue) -> None:
    most = _MOST_ON_A_ROSTER if gang.backing else MOST_FIGHTERS
    require(0 < len(gang.fighters) <= most, f"a gang has 1 to {most} fighters")
    require(any(_joins_crews(each) for each in gang.fighters), "a gang needs someone to fight")
    if backing := gang.backing:
        require_within("tunnels", backing.tunnels, 0, _MOST_ON_A_ROSTER)
        require_within("ammo_jacks", backing.ammo_jacks, 0, _MOST_ON_A_ROSTER)
    require_within("caches", gang.caches, 0, MOST_CACHES)
    for card in [each for fighter in gang.fighters for each in fighter.every_set]:
        require(0.5 <= card.base <= 2, f"{card.name}'s base must be 0.5 to 2 inches across")
        require(all(0 < n <= 20 for n in card.profile), f"{card.name}'s profile is unplayable")
        require(len(card.arms) <= _MOST_ARMS, f"{card.name} has over {_MOST_ARMS} weapons")
        for arm in card.arms:
            require_among(arm.weapon, content.weapons, "weapon")
        for perk in (*card.perks, *(each for arm in card.arms for each in arm.attachments)):
            require_among(perk, content.perks, "skill or wargear")


def _joins_crews(card: FighterCard) -> bool:
    return not card.captive and card.service is not Service.HANGER_ON


def check_match(first: Gang, second: Gang) -> None:
    alike = (first.backing is None) == (second.backing is None)
    require(alike, "a campaign's gang can fight only another")


def check_scenario(scenario: Scenario) -> None:
    require_among(scenario.rules, KNOWN, "set of scenario rules")
    require_among(scenario.board, TILES_OF, "board")
    allowed = TILES_OF[scenario.board]
    fits = scenario.tiles and all(each in allowed for each in scenario.tiles)
    require(fits, f'on this board, "tiles" lists some of {", ".join(map(str, allowed))}')
    for key, items in (("roles", scenario.roles), ("goals", scenario.goals)):
        cause = f"\"{key}\" has one item, or the attacker's and the defender's"
        require(len(items) in (1, 2), cause)
    for role in scenario.roles:
        require_among(role.crew, CREWS, "kind of crew")
        require(CREW_SIZE.fullmatch(role.size), '"size" is a number, or dice such as "D3+2"')
        require_within("tactics", role.tactics, 0, 10)

    rules, named = KNOWN[scenario.rules], f'the rules "{scenario.rules}"'
    cause = f"{named} need two \"roles\", the attacker's and the defender's"
    require(scenario.has_attacker or not rules.has_sides, cause)
    cause = f'{named} place their own caskets, so "caskets" must be false'
    require(not (scenario.caskets and rules.places_caskets), cause)
    on_watch = [role.crew == "sentries" for role in scenario.roles]
    if rules.has_sentries:
        require(on_watch == [False, True], f'{named} give "sentries" to the defender alone')
    else:
        require(not any(on_watch), f'{named} have no "sentries"')


def check_tile(tile: Tile) -> None:
    square = [len(row) for row in tile.rows] == [TILE_SQUARES] * TILE_SQUARES
    require(square and {*"".join(tile.rows)} <= {WALL, OPEN}, "a tile is six squares by six")
    for outline in (*tile.pitfalls, *tile.sludge):
        check_hazard(outline)
    face, rim = turned(tile, 0), (0, TILE_SQUARES - 1)
    way_in = any(
        mark == OPEN and (column in rim or row in rim) and (column, row) not in face.holes
        for (column, row), mark in face.squares.items()
    )
    require(way_in, "nobody could walk on to this tile: leave some floor at its edge")


def check_hazard(outline: Polygon) -> None:
    import shapely

    inside = all(0 <= each <= TILE_SIDE for point in outline for each in point)
    require(inside, "this shape runs over the edge of the tile")
    seen = len(outline) >= 3 and shapely.Polygon(outline).convex_hull.area >= _LEAST_AREA
    require(seen, "this shape is too small to see; enlarge or delete it")
    require(shapely.Polygon(outline).is_valid, "this shape's outline crosses itself")
