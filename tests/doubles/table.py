"""Sets up a position on a simple table, and plays on from it with scripted dice.

    table = position(unit("Ours", (10, 30), 2, RIFLE), unit("foes", (10, 20), 5), phase="shooting")
    table.choose("foes", dice="3 2  4  1")

A name with a capital is in seat 0, and any other in seat 2; `seat=` says otherwise. A unit's id is
its name. It is round 2. Team 0 goes first, has the turn, and is the Attacker, whose zone is the
south 12". Both teams are Take and Hold, with no secondaries and no CP, and every force is unified.
The table is bare unless `areas` and `objectives` are given.
"""

from dataclasses import replace

from tests.scripted import Scripted
from wartable.doubles import RULESET
from wartable.doubles.content import Catalogue
from wartable.doubles.forces import (
    Ability,
    Amount,
    Army,
    ModelType,
    Profile,
    Squad,
    Stats,
    Trait,
    Weapon,
)
from wartable.doubles.layouts import Area, Feature, Layout, Objective
from wartable.doubles.mission import briefing
from wartable.doubles.options import Formation
from wartable.doubles.state import Model, Phase, Place, Player, State, Team, Unit
from wartable.geometry.plane import Point
from wartable.storage.doubles.cards import load_deck

D3, D6 = Amount(0, 1, 3), Amount(0, 1)
PLAIN = Stats(move=6, toughness=4, save=4, wounds=1, leadership=7, control=1)


def amount(value):
    return value if isinstance(value, Amount) else Amount(value)


def trait(name, value=0, *keywords):
    return Trait(name, amount(value), keywords)


def weapon(name, range_=0, *traits, attacks=1, skill=3, strength=4, ap=0, damage=1):
    """A range of 0 is melee. Each trait is a `Trait`, or the name of one with no value."""
    traits = tuple(trait(each) if isinstance(each, str) else each for each in traits)
    numbers = amount(attacks), skill, amount(strength), ap, amount(damage)
    return Weapon(name.lower(), name, (Profile(name, range_, *numbers, traits),))


RIFLE, KNIFE = weapon("Rifle", 24), weapon("Knife")


def squad(name, count=1, *kit, base=1.0, points=100, hold=None, **stats):
    """`kit` has Weapons, Traits (core abilities), Abilities and keywords.

    It has a knife if it is given no melee weapon, and is INFANTRY unless it is a vehicle, monster,
    beast, swarm or mounted. `stats` change PLAIN.
    """
    weapons = [each for each in kit if isinstance(each, Weapon)]
    weapons += [KNIFE] * all(each.profiles[0].range for each in weapons)
    keywords = [each for each in kit if isinstance(each, str)]
    others = {"vehicle", "monster", "beast", "swarm", "mounted"}
    keywords += ["infantry"] * others.isdisjoint(keywords)
    arms = tuple(each.id for each in weapons)
    models = (ModelType(name, count, PLAIN._replace(**stats), base, arms, "character" in keywords),)
    traits = tuple(each for each in kit if isinstance(each, Trait))
    abilities = [each for each in kit if isinstance(each, Ability)]
    ids = tuple(each.id for each in abilities)
    sheet = Squad(name.lower(), name, points, models, (*keywords, name.lower()), traits, ids, hold)
    return sheet, (*weapons, *abilities)


def unit(name, at, count=1, *kit, files=0, leaders=(), dead=0, damage=(), seat=None, **changes):
    """`at` is the first model's place, or a list of every model's.

    The bases touch, in ranks of `files` (by default one rank) that run east, each rank south of
    the last. `leaders` are from `squad`, and their models come last. `dead` more models have
    fallen, and `damage` is by model. `changes` are as for `squad`, or fields of Unit.
    """
    own = {key: changes.pop(key) for key in [*changes] if key in Unit.__slots__}
    led = sum(each.models[0].count for each, _ in leaders)
    count = len(at) - led if isinstance(at, list) else count
    squads = (squad(name, count + dead, *kit, **changes), *leaders)
    step = max(each.models[0].base for each, _ in squads)
    if not isinstance(at, list):
        spots = (divmod(each, files or count + led) for each in range(count + led))
        at = [(at[0] + file * step, at[1] + row * step) for row, file in spots]
    seat = (0 if name[0].isupper() else 2) if seat is None else seat
    return name, seat, squads, at, dead, damage, own


def box(left, top, right, bottom):
    corners = (left, top), (right, top), (right, bottom), (left, bottom)
    return tuple(Point(float(x), float(y)) for x, y in corners)


def area(outline, *, dense=(), light=(), low=()):
    """Each feature is one wall, from `box`. `low` ones are dense too."""
    features = [Feature("Ruin", True, each, (each,)) for each in dense]
    features += [Feature("Barrier", False, each, (each,)) for each in light]
    features += [Feature("Pipes", True, each, (each,), low=True) for each in low]
    return Area("Area", (outline,), tuple(features))


def objective(at, kind="central", area=None, side=None):
    return Objective(f"{kind.capitalize()} {at[0]}", kind, Point(*map(float, at)), area, side)


def arrange(*units, areas=(), objectives=(), armies=None, cp=(0, 0), extras=(), **changes):
    """A state and its content.

    `armies` maps a seat to fields of its Army. `extras` are more Weapons or Abilities, such as
    the core stratagems. `changes` are `dispositions`, `primaries` and fields of State.
    """
    squads, placed, things = [[], [], [], []], [], [*extras]
    for name, seat, own, at, dead, damage, fields in units:
        first = len(squads[seat])
        squads[seat] += [own[0][0], *(replace(each, joins=first) for each, _ in own[1:])]
        things += [each for _, kit in own for each in kit]
        places = range(first, len(squads[seat]))
        cards = [each for each in places for _ in range(squads[seat][each].models[0].count)]
        every = [Model(id_, each, 0) for id_, each in enumerate(cards)]
        hurt = (*damage, *[0] * len(at))
        living = zip(every[dead:], at, hurt, strict=False)
        models = tuple(e._replace(at=Point(*map(float, to)), damage=n) for e, to, n in living)
        record = Unit(name, seat, name, tuple(places), models, len(every), tuple(every[:dead]))
        placed.append(replace(record, **{"place": Place.TABLE, "has_arrived": True} | fields))
    forces = [
        Army(f"army-{seat}", f"Army {seat}", "plain", ("plain",), 1000, tuple(each))
        for seat, each in enumerate(squads)
    ]
    forces = [replace(each, **(armies or {}).get(seat, {})) for seat, each in enumerate(forces)]
    dispositions = changes.pop("dispositions", ("take-and-hold",) * 2)
    zones = box(0, 32, 60, 44), box(0, 0, 60, 12)
    halves = box(0, 22, 60, 44), box(0, 0, 60, 22)
    ground = zones, halves, tuple(areas), tuple(objectives)
    layout = Layout("plain", "Plain", tuple(dispositions), "A", "Dawn of War", *ground)
    weapons, abilities = (
        {each.id: each for each in things if isinstance(each, class_)}
        for class_ in (Weapon, Ability)
    )
    deck = load_deck()
    content = Catalogue(weapons, abilities, {e.id: e for e in forces}, {layout.id: layout}, deck)
    mission = briefing.brief(deck, dispositions, changes.pop("primaries", None))
    for plan in mission.plans:
        plan.deck = ()
    players = [Player(each.id, each.name, automatic=False) for each in forces]
    teams = [Team("Blues", 0, 0, cp=cp[0]), Team("Reds", 2, 2, cp=cp[1])]
    changes = {"round": 2} | changes | {"phase": Phase(changes.get("phase", "movement"))}
    changes.setdefault("picking", changes.get("turn", 0))
    return replace(State(players, teams, placed, mission, layout.id), **changes), content


def position(*units, dice="", **terms):
    """`terms` are as for `arrange`. The game plays on to its first real decision."""
    return Table(*arrange(*units, **terms), dice)


def formation(name, *places):
    return Formation(name, tuple(Point(float(x), float(y)) for x, y in places))


class Table(Scripted):
    ruleset = RULESET

    def shifted(self, name, east=0.0, south=0.0):
        """The answer that moves a unit without changing its shape."""
        return formation(name, *((x + east, y + south) for x, y in self.places(name)))
