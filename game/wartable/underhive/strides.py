"""Where a fighter may move, by what way, and why not. Nothing here changes the battle."""

from enum import StrEnum
from math import dist, inf
from typing import NamedTuple

from wartable.engine.words import inches
from wartable.errors import IllegalChoice
from wartable.geometry.course import Course, Hurdle
from wartable.geometry.plane import EPSILON, Disc, Point, Shape, ahead, bearing, gap, nearest
from wartable.geometry.routes import Reach, Route
from wartable.underhive.battle import Battle
from wartable.underhive.characteristics import move
from wartable.underhive.forced import KEEP_AWAY, zone
from wartable.underhive.measuring import apart, reaches
from wartable.underhive.state import Fighter, Posture
from wartable.underhive.status import ACROSS_BARRICADE, contacts, touches
from wartable.underhive.words import refusal

OBSTACLE_TOLL = 2.0
LEAP = 2.0
SAMPLING = 0.1
"""The step, along a route, at which a distance round walls is measured."""
SPOTS, FEW_SPOTS, MANY_SPOTS = 10, 4, 60
_CONTACT_ANGLES = (0, 30, -30, 60, -60, 90, -90, 120, -120, 150, -150, 180)
_CONTACTS_OFFERED = 3
_INSIDE_THE_INCH = KEEP_AWAY - 2 * EPSILON
_IN_THE_DOORWAY = "It must get clear of the doorway."


class Manner(StrEnum):
    WALK = "walk"
    CHARGE = "charge"
    CONSOLIDATE = "consolidate"
    RETREAT = "retreat"
    RUN = "run"
    """For cover."""
    GRAPNEL = "grapnel"
    STEP = "step"
    """Out of harm's way, and no part of an action."""


class Stride(NamedTuple):
    """One move that a fighter is about to make."""

    allowance: float
    rule: str
    verb: str = "moves"
    manner: Manner = Manner.WALK
    targets: tuple[str, ...] = ()
    """The enemies that a charge has named."""
    clear_of: Shape | None = None
    """A doorway that it must get out of."""
    safe_from: str = ""
    """A trap that it has just set, and may walk away from."""
    chooser: int | None = None
    """The seat that moves it, if not its owner."""
    nearer: bool = False
    """Whether it may not end farther from its targets than it began."""
    carrying: str = ""
    """A marker that goes with it, and so is not in its way."""


class Mover:
    """One fighter's choices for one stride, for as long as nothing else moves."""

    def __init__(self, battle: Battle, fighter: Fighter, stride: Stride) -> None:
        self.battle = battle
        self.fighter = fighter
        self.stride = stride
        self.radius = battle.radius(fighter)
        self._closes = stride.manner in (Manner.CHARGE, Manner.CONSOLIDATE)
        self._enemies = battle.enemies(fighter)
        self._friends = battle.friends(fighter)
        self._low = [each for each in battle.field.low if each[0].id != stride.carrying]
        self._reaches: dict[tuple[str, ...], Reach] = {}
        self._courses: dict[tuple[str, ...], Course] = {}

    def course(self, closing: tuple[str, ...] = ()) -> Course:
        """`closing` has the enemies whose inch it may enter."""
        if closing not in self._courses:
            self._courses[closing] = self._course(closing)
        return self._courses[closing]

    def reach(self, closing: tuple[str, ...] = ()) -> Reach:
        if closing not in self._reaches:
            course = self.course(closing)
            self._reaches[closing] = Reach(course, self.fighter.at, self.stride.allowance)
        return self._reaches[closing]

    def way(self, to: Point, via: tuple[Point, ...] = ()) -> Route | None:
        """The route of a move, without asking whether the stride has terms that forbid it."""
        return self.reach(self._closing(to)).route(to, via)

    def route(self, to: Point, via: tuple[Point, ...] = ()) -> Route:
        """Raises IllegalChoice, with the cause."""
        route = self.way(to, via)
        if route is None:
            raise self._no_way(to, via)
        if objection := self.objection(route):
            raise objection
        return route

    def places(self) -> list[Point]:
        """Some good places to end, all legal. None at all if the stride cannot be made."""
        manner, here = self.stride.manner, self.fighter.at
        if self._closes:
            named = [each for each in self._enemies if each.id in self.stride.targets]
            near = [place for each in named or self._enemies for place in self.contacts_with(each)]
            short = self.reach().spots(FEW_SPOTS)
            return [*near, *(filter(self.allows, short) if self.stride.nearer else short), here]
        places = [*self.reach().spots(SPOTS), here]
        if manner is Manner.WALK or (manner is Manner.STEP and not self.stride.clear_of):
            return places
        if manner is Manner.GRAPNEL:
            course = self.course()
            for way in range(0, 360, 30):
                places.append(ahead(here, way, course.slide(here, way, self.stride.allowance)[0]))
        found = [*filter(self.allows, places)]
        return found or [*filter(self.allows, self.reach().spots(MANY_SPOTS))]

    def contacts_with(self, enemy: Fighter, near: Point | None = None) -> list[Point]:
        """Legal places in contact with it, those on the side of `near` first."""
        battle, here = self.battle, self.fighter.at
        span = self.radius + battle.radius(enemy)
        if dist(here, enemy.at) - span > self.stride.allowance + ACROSS_BARRICADE:
            return []
        side = bearing(enemy.at, near or here)
        places = [ahead(enemy.at, side + angle, span) for angle in _CONTACT_ANGLES]
        for shape in battle.field.barricades:
            if touches(battle.base(enemy), shape):
                way = bearing(enemy.at, nearest(enemy.at, shape))
                beyond = ahead(enemy.at, way, span + ACROSS_BARRICADE)
                places.insert(0, ahead(nearest(beyond, shape), way, self.radius))
        found = []
        for place in places:
            engages = enemy in contacts(battle, self.fighter, Disc(place, self.radius))
            if (engages or enemy.posture is Posture.INJURED) and self.allows(place):
                found.append(place)
                if len(found) == _CONTACTS_OFFERED:
                    break
        return found

    def _course(self, closing: tuple[str, ...]) -> Course:
        battle, fighter, manner = self.battle, self.fighter, self.stride.manner
        field = battle.field
        barriers: list[Shape] = [
            battle.base(each) if each.id in closing else zone(battle, fighter, each)
            for each in self._enemies
        ]
        occupied = [*map(battle.base, self._friends), *(shape for _, shape in self._low)]
        hurdles = []
        if manner in (Manner.CHARGE, Manner.GRAPNEL):
            barriers += [shape for _, shape in field.obstacles]
        else:
            hurdles += [Hurdle(each.name, shape, OBSTACLE_TOLL) for each, shape in field.obstacles]
        if manner is Manner.GRAPNEL:
            occupied += field.pitfalls
        elif fighter.posture is Posture.UPRIGHT and manner is not Manner.STEP:
            mighty = battle.has(fighter, "skill.mighty-leap")
            widest = max(LEAP, move(battle, fighter)) if mighty else LEAP
            hurdles += [Hurdle("pitfall", pit, widest=widest, risky=True) for pit in field.pitfalls]
        else:
            barriers += field.pitfalls
        if self.stride.clear_of:
            occupied.append(self.stride.clear_of)
        return Course(field.walls, self.radius, barriers, hurdles, occupied)

    def _closing(self, to: Point) -> tuple[str, ...]:
        battle, base = self.battle, Disc(to, self.radius)
        if not self._closes or not (touched := contacts(battle, self.fighter, base)):
            return tuple([each.id for each in self._walled_off(base)])
        near = [each for each in self._enemies if gap(base, battle.base(each)) <= KEEP_AWAY]
        return tuple([each.id for each in self._enemies if each in near or each in touched])

    def _walled_off(self, base: Disc) -> list[Fighter]:
        """The enemies that are within an inch of a base there, but only through a wall."""
        battle = self.battle
        return [
            each
            for each in self._enemies
            if dist(base.centre, each.at) - base.radius - battle.radius(each) < _INSIDE_THE_INCH
            and each.posture is not Posture.INJURED
            and not reaches(battle, base, battle.base(each), _INSIDE_THE_INCH)
        ]

    def allows(self, place: Point) -> bool:
        route = self.way(place)
        return route is not None and self.objection(route) is None

    def objection(self, route: Route) -> IllegalChoice | None:
        """What the stride's own terms have against a route."""
        battle, fighter, stride = self.battle, self.fighter, self.stride
        base = Disc(route.end, self.radius)
        for each in self._walled_off(base):
            theirs = battle.base(each)
            limit = min(_INSIDE_THE_INCH, apart(battle, fighter, each) - 2 * EPSILON)
            if first_within(battle, route, self.radius, theirs, limit) is not None:
                return refusal("move.one-inch", f"It must stay 1″ from {each.name}.")
        if stride.manner is Manner.CHARGE and route.end != fighter.at:
            for each in contacts(battle, fighter, base):
                if each.id not in stride.targets and (skill := fearsome(battle, each)):
                    return refusal(
                        skill, f"{each.name} is Fearsome, and the charge did not name it."
                    )
            for each in [battle.fighter[id_] for id_ in stride.targets if stride.nearer]:
                if dist(route.end, each.at) > dist(fighter.at, each.at) + EPSILON:
                    return refusal(stride.rule, f"It must move towards {each.name}.")
        elif stride.manner is Manner.RETREAT and contacts(battle, fighter, base):
            return refusal("action.retreat", "A retreat must break contact with every foe.")
        elif stride.manner is Manner.GRAPNEL:
            if route.length > dist(fighter.at, route.end) + EPSILON:
                return refusal("action.grapnel", "A grapnel line must be straight and clear.")
        elif stride.clear_of:
            if gap(base, stride.clear_of) < -EPSILON:
                return refusal(stride.rule, _IN_THE_DOORWAY)
            for each in self._enemies:
                if reaches(battle, base, battle.base(each), _INSIDE_THE_INCH):
                    return refusal(stride.rule, f"It may not end within 1″ of {each.name}.")
        return None

    def _no_way(self, to: Point, via: tuple[Point, ...]) -> IllegalChoice:
        course, stride = self.course(self._closing(to)), self.stride
        if not course.hindrance(to):
            route = Reach(course, self.fighter.at, inf).route(to, via)
            if route is None:
                return refusal("move.walls", "There is no open way to there.")
            far = f"{route.cost:.2f}″ away" if self.battle.state.open_measuring else "too far"
            reason = f"That is {far}, and the move is {inches(stride.allowance)}."
            if route.cost > route.length + EPSILON:
                return refusal("move.cross-obstacle", f"{reason} Crossing an obstacle costs 2″.")
            return refusal(stride.rule, reason)
        return self._no_room(Disc(to, self.radius))

    def _no_room(self, base: Disc) -> IllegalChoice:
        battle, field = self.battle, self.battle.field
        if not field.walls.fits(base):
            return refusal("move.walls", "The base would be in a wall or a shut door.")
        for each in (*self._friends, *self._enemies):
            if gap(base, battle.base(each)) < -EPSILON:
                return refusal("move.through-friends", f"The base would overlap {each.name}'s.")
        if any(gap(base, pit) < -EPSILON for pit in field.pitfalls):
            return refusal("terrain.pitfall", "Nobody steps into a pitfall by choice.")
        for marker, shape in (*field.obstacles, *self._low):
            if gap(base, shape) < -EPSILON:
                return refusal("move.cross-obstacle", f"It cannot stop on the {marker.name}.")
        for each in self._enemies:
            if gap(base, zone(battle, self.fighter, each)) < -EPSILON:
                if self._closes:
                    reason = f"To come within 1″ of {each.name}, it must end in contact."
                    return refusal(self.stride.rule, reason)
                return refusal("move.one-inch", f"It must stay 1″ from {each.name}.")
        return refusal(self.stride.rule, _IN_THE_DOORWAY)


def fearsome(battle: Battle, fighter: Fighter) -> str:
    """Which form of the skill it has, if either."""
    forms = ("skill.fearsome-skirmish", "skill.fearsome")
    return next((each for each in forms if battle.has(fighter, each)), "")


def first_within(
    battle: Battle, route: Route, radius: float, shape: Shape, limit: float
) -> float | None:
    """How far along the route a base first comes within `limit` of a shape, round walls."""
    along = route.first_within(shape, limit + radius)
    while along is not None:
        if reaches(battle, Disc(route.at(along), radius), shape, limit):
            return along
        along = min(along + SAMPLING, route.length) if along < route.length else None
    return None
