"""Sets up a position on a bare table, and plays on from it with scripted dice.

    table = position(unit("Archers", (10, 30), 3, BOW), unit("foes", (10, 20), 5), phase="shooting")
    table.choose("shoot foes", dice="4 5 1  2 6")

A name with a capital is in seat 0 (south), and any other in seat 1 (north). A unit's id is its
name. It is round 2, seat 0 goes first and has the turn, and nobody has a quest. Dice are numbers in
the order rolled, and the disperse die's arrow is a bearing (0 is east, 90 south). An extra or
unused die fails. Cards are drawn in the order of the deck. `table.game.fork()` has seeded dice.
"""

from dataclasses import replace

from tests.scripted import Scripted
from wartable.fantasy import RULESET
from wartable.fantasy.content import (
    Ability,
    Army,
    Battlefield,
    Catalogue,
    Condition,
    Faction,
    ModelType,
    Modifier,
    Muster,
    Obstacle,
    Quest,
    Spell,
    UnitType,
    Weapon,
)
from wartable.fantasy.mustering import models_of
from wartable.fantasy.options import Aim, Attack, Formation
from wartable.fantasy.state import Phase, Place, Player, State, Unit
from wartable.geometry.plane import Point

SWORD = Weapon("sword", "Sword", attacks=1, to_hit=4, damage=1)
MAUL = Weapon("maul", "Maul", attacks=1, to_hit=4, damage=3)
BOW = Weapon("bow", "Bow", attacks=1, to_hit=4, damage=1, range=24)
BALLISTA = Weapon("ballista", "Ballista", attacks=1, to_hit=3, damage=3, range=36)
CATAPULT = Weapon("catapult", "Catapult", attacks=1, to_hit=4, damage=1, range=48, blast=1.0)
FLAME = Weapon("flame", "Flame", attacks=2, to_hit=3, damage=1)
SPARK = Weapon("spark", "Spark", attacks=1, to_hit=3, damage=1)

BANNER = Ability("banner", "Banner", "+1 Nerve within 6″.", (Modifier("nerve", 1),), aura=6)

_KEEN = (Modifier("hit", 1),)
BOLT = Spell("bolt", "Bolt", "Attacks a unit.", 6, "enemy", 18, weapon="flame")
BLESSING = Spell("blessing", "Blessing", "+1 to hit.", 5, "friend", 12, True, "", _KEEN, 0, "turn")
MEND = Spell("mend", "Mend", "Heals 2.", 5, "friend", 12, heals=2)
STORM = replace(
    Spell("storm", "Storm", "Attacks all under it, every turn.", 7, "point", 18, weapon="spark"),
    lasts="dispelled",
    area=1,
    repeats=True,
)
LEAP = Spell("leap", "Leap", "Moves the caster.", 5, "point", 18, disperses=True, carries=True)


def unit(name, at, count=1, *kit, files=0, leader=None, size=0, damage=(), **changes):
    """`at` is the first model's place, or a list of every model's.

    The bases touch, in ranks of `files` (by default one rank) that run east, each rank south of
    the last. `kit` has Weapons (by default a sword), Abilities, Spells and keywords. `leader` is
    the first model, from `model`. `size` is the starting size, and `damage` is by model.
    `changes` are `health`, `nerve` and fields of UnitType or of Unit. A plain unit has 1" bases,
    Speed 6, Armor 5+, Initiative 3, Health 1 and Nerve 8.
    """
    body = {key: changes.pop(key) for key in ("health", "nerve") if key in changes}
    profile = {key: changes.pop(key) for key in [*changes] if key in UnitType.__slots__}
    count = len(at) if isinstance(at, list) else count
    size, spells = size or count, _ids(kit, Spell)
    rank, arms = model(name, *(each for each in kit if isinstance(each, Weapon)), **body)
    kinds = (replace(rank, count=size - bool(leader)),)
    type_ = replace(
        UnitType(name, name, "plain", 100, 1.0, 6, 5, 3, ((leader[0],) if leader else ()) + kinds),
        keywords=tuple(each for each in kit if isinstance(each, str)),
        abilities=_ids(kit, Ability),
        spells=spells,
        **({"caster": 0} if spells else {}) | profile,
    )
    if not isinstance(at, list):
        spots = (divmod(each, files or count) for each in range(count))
        at = [(at[0] + file * type_.base, at[1] + row * type_.base) for row, file in spots]
    models = tuple(
        each._replace(at=Point(float(x), float(y)), damage=hurt)
        for each, (x, y), hurt in zip(
            models_of(type_, size), at, (*damage, *[0] * count), strict=False
        )
    )
    seat = int(not name[0].isupper())
    placed = Unit(name, seat, name, name, size, models, Place.TABLE, 90.0 if seat else 270.0)
    return type_, replace(placed, **changes), (*kit, *arms, *(leader[1] if leader else ()))


def model(name, *kit, health=1, nerve=8):
    """A unit's `leader`, with Weapons (by default a sword) and Abilities of its own."""
    kit = kit if _ids(kit, Weapon) else (*kit, SWORD)
    return ModelType(name, 1, health, nerve, _ids(kit, Weapon), _ids(kit, Ability)), kit


def quest(name, *conditions):
    """Each condition is a test and its points, and then perhaps a count and a detail."""
    terms = (Condition(test, points, f"{test}.", *rest) for test, points, *rest in conditions)
    return Quest(name, name, tuple(terms))


def box(left, top, right, bottom):
    corners = (left, top), (right, top), (right, bottom), (left, bottom)
    return Obstacle("rock", tuple(Point(float(x), float(y)) for x, y in corners))


def arrange(*units, obstacles=(), markers=(), quests=(), hands=((), ()), extras=(), **changes):
    """A state and its content. `extras` are more Weapons or Spells; `changes`, fields of State."""
    things = [FLAME, SPARK, *extras, *(each for _, _, kit in units for each in kit)]
    weapons, abilities, spells = (
        {each.id: each for each in things if isinstance(each, class_)}
        for class_ in (Weapon, Ability, Spell)
    )
    field = Battlefield("bare", "Bare", tuple(obstacles), tuple(Point(*each) for each in markers))
    armies, players = {}, []
    for seat, (name, edge) in enumerate((("Blues", "south"), ("Reds", "north"))):
        musters = tuple(Muster(each.type, each.size) for _, each, _ in units if each.seat == seat)
        armies[name] = Army(name, name, "plain", musters)
        deck = tuple(each.id for each in quests if each.id not in hands[seat])
        players.append(Player(name, name, deck, tuple(hands[seat]), edge=edge, automatic=False))
    content = Catalogue(
        {"plain": Faction("plain", "Plain")},
        {each.id: each for each, _, _ in units},
        *(weapons, abilities, spells),
        {each.id: each for each in quests},
        {field.id: field},
        armies,
    )
    state = State(players, [each for _, each, _ in units], field.id, (None,) * len(markers))
    changes = {"round": 2} | changes | {"phase": Phase(changes.get("phase", "move"))}
    return replace(state, **changes).copy(), content


def position(*units, dice="", **terms):
    """`terms` are as for `arrange`. The game plays on to its first real decision."""
    return Table(*arrange(*units, **terms), dice)


def attack(name, **targets):
    """Such as `attack("Guard", bow="foes", ballista="giant")`."""
    return Attack(name, tuple(Aim(*each) for each in targets.items()))


def formation(name, *places):
    return Formation(name, tuple(Point(float(x), float(y)) for x, y in places))


def _ids(kit, class_):
    return tuple(each.id for each in kit if isinstance(each, class_))


class Table(Scripted):
    ruleset = RULESET

    def gap(self, one, other):
        return self.battle.layout.gap(one, other)

    def engaged(self, name):
        return [each.id for each in self.battle.foes(self[name])]

    def shifted(self, name, east=0.0, south=0.0):
        """The answer that moves a unit without changing its shape."""
        return formation(name, *((x + east, y + south) for x, y in self.places(name)))
