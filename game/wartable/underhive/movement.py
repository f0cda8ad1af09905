"""Making a move: choosing where, and the leaps and traps along the way."""

from math import dist

from wartable.engine.events import Dice
from wartable.engine.options import Option
from wartable.engine.requests import Flow
from wartable.engine.words import inches
from wartable.geometry.leaps import run_inside
from wartable.geometry.plane import EPSILON, Disc, Point, bearing, compass_point, direction
from wartable.geometry.routes import Crossing, Route
from wartable.underhive import forced, injuries, nerve, pieces, traps
from wartable.underhive.battle import Battle
from wartable.underhive.characteristics import move
from wartable.underhive.checks import check
from wartable.underhive.dice import D6, d6
from wartable.underhive.options import Go
from wartable.underhive.refuge import Runner
from wartable.underhive.sight import in_sight
from wartable.underhive.state import Fighter, Place, Posture
from wartable.underhive.status import contacts, foes
from wartable.underhive.strides import SAMPLING, Manner, Mover, Stride, first_within
from wartable.underhive.terrain import NAMES, Kind, Marker
from wartable.underhive.words import Modifier, expect

_LEAP = "terrain.pitfall-leap"


def mover_for(battle: Battle, fighter: Fighter, stride: Stride) -> Mover:
    return (Runner if stride.manner is Manner.RUN else Mover)(battle, fighter, stride)


def ask_move(battle: Battle, fighter: Fighter, stride: Stride, prompt: str = "") -> Flow[bool]:
    """Have its owner move it. Gives whether it got there, with its action still under way."""
    go = yield from _choose_move(battle, fighter, stride, prompt)
    return (yield from _make_move(battle, fighter, stride, go))


def _choose_move(battle: Battle, fighter: Fighter, stride: Stride, prompt: str = "") -> Flow[Go]:
    """The stride must have somewhere to go."""
    mover = mover_for(battle, fighter, stride)

    def offer() -> list[Go]:
        places = dict.fromkeys(mover.places())
        return [Go(place, label=_label(mover, place)) for place in places]

    def check_move(answer: Option) -> None:
        go = expect(answer, Go, stride.rule, f"Choose where {fighter.name} goes.")
        mover.route(go.to, go.via)

    go: Go = yield battle.ask(
        fighter.seat if stride.chooser is None else stride.chooser,
        "move",
        stride.rule,
        prompt or f"Move {fighter.name} up to {inches(stride.allowance)}.",
        offer,
        check=check_move,
        free=True,
        about={"fighter": fighter.id, "stride": stride},
    )
    return go


def _make_move(battle: Battle, fighter: Fighter, stride: Stride, go: Go) -> Flow[bool]:
    engaged = foes(battle, fighter)
    arrived = yield from _Journey(battle, fighter, stride, go).travel()
    if stride.manner in (Manner.CHARGE, Manner.CONSOLIDATE):
        yield from forced.rise_on_contact(battle)
        for foe in foes(battle, fighter):
            if foe not in engaged:
                yield from battle.rules.startled(battle, foe, fighter)
    return arrived


def natural_facing(battle: Battle, fighter: Fighter, heading: float | None = None) -> float:
    """To the nearest enemy that it touches or has in sight, the upright first; else ahead."""
    touched = contacts(battle, fighter, battle.base(fighter))
    enemies = sorted(
        touched or battle.enemies(fighter),
        key=lambda each: (each.posture is Posture.INJURED, dist(fighter.at, each.at)),
    )
    for enemy in enemies:
        if in_sight(battle, fighter, battle.base(enemy)):
            return bearing(fighter.at, enemy.at)
    return fighter.facing if heading is None else heading


def face_anew(battle: Battle, fighter: Fighter, rule: str) -> Flow[None]:
    """Have its owner choose its facing, as it gets to its feet."""
    enemies = sorted(battle.enemies(fighter), key=lambda each: dist(fighter.at, each.at))
    seen = [each for each in enemies if in_sight(battle, fighter, battle.base(each))]
    yield from forced.choose_facing(battle, fighter, rule, seen)


def plant_and_withdraw(
    battle: Battle, fighter: Fighter, kind: Kind, limit: float, rule: str
) -> Flow[None]:
    """Set a dangerous marker down, then move up to D6". It is a risk only if it is still near."""
    at = yield from pieces.set_down(battle, fighter, kind, limit, rule)
    title = f"{fighter.name} places the {NAMES[kind]}"
    marker = pieces.add(battle, kind, at, rule, fighter.seat, title)
    length = yield from battle.roll(fighter.seat, rule, f"How far {fighter.name} can get away")
    yield from ask_move(battle, fighter, Stride(length, rule, "gets away", safe_from=marker.id))


def _label(mover: Mover, place: Point) -> str:
    here = mover.fighter.at
    if place == here:
        return "Stay here"
    way = f"{inches(dist(here, place))} {compass_point(here, place)}"
    closes = mover.stride.manner in (Manner.CHARGE, Manner.CONSOLIDATE)
    if closes and (touched := contacts(mover.battle, mover.fighter, Disc(place, mover.radius))):
        return f"Engage {touched[0].name}, {way}"
    return f"Go {way}"


class _Journey:
    def __init__(
        self, battle: Battle, fighter: Fighter, stride: Stride, go: Go, tried: tuple[str, ...] = ()
    ) -> None:
        self.battle = battle
        self.fighter = fighter
        self.stride = stride
        self.go = go
        mover = Mover(battle, fighter, stride)
        route = mover.way(go.to, go.via)
        assert route is not None
        self.route: Route = route
        self.hurdles = mover.course().hurdles
        self.gone = 0.0
        self.tried = tried
        """The traps that this move has already rolled for."""

    def travel(self) -> Flow[bool]:
        battle, fighter, route = self.battle, self.fighter, self.route
        for along, _, stop in self._stops():
            self._advance(along)
            if isinstance(stop, Crossing):
                landed = yield from self._leap(stop)
                if landed is not None:
                    return landed
                continue
            lie_of_the_land = self._lie_of_the_land()
            if not (yield from self._pass_trap(stop)):
                return False
            blocked = forced.standing_room(battle, fighter).hindrance(route.end)
            if blocked or self._lie_of_the_land() != lie_of_the_land:
                return (yield from self._choose_again())
        self._advance(route.length, last=True)
        return True

    def _lie_of_the_land(self) -> object:
        """What its route depends on, that a trap may change."""
        battle, fighter = self.battle, self.fighter
        enemies = [(each.at, each.posture is Posture.INJURED) for each in battle.enemies(fighter)]
        return fighter.at, enemies, len(battle.field.pitfalls)

    def _pass_trap(self, trap: Marker) -> Flow[bool]:
        """Whether it may go on: neither the trap nor the sight of its work has stopped it."""
        battle, fighter = self.battle, self.fighter
        self.tried += (trap.id,)
        unharmed = yield from traps.risk(battle, fighter, trap)
        before = fighter.place, fighter.posture, fighter.broken
        yield from nerve.test_nerves(battle)
        return unharmed and (fighter.place, fighter.posture, fighter.broken) == before

    def _stops(self) -> list[tuple[float, int, Crossing | Marker]]:
        battle, fighter, route = self.battle, self.fighter, self.route
        stops: list[tuple[float, Crossing | Marker]] = [
            (each.enters, each) for each in route.crossings if self.hurdles[each.hurdle].risky
        ]
        if self.stride.manner is not Manner.STEP:
            for trap in traps.untried(battle, fighter):
                radius = battle.radius(fighter)
                along = first_within(battle, route, radius, trap.shape, traps.RISK_RANGE)
                if along is not None and trap.id not in (self.stride.safe_from, *self.tried):
                    stops.append((self._room_from(along), trap))
        return sorted([(along, index, stop) for index, (along, stop) in enumerate(stops)])

    def _room_from(self, along: float) -> float:
        """The first place from there on where it could be left standing."""
        room, route = forced.standing_room(self.battle, self.fighter), self.route
        while along < route.length and room.hindrance(route.at(along)):
            along += SAMPLING
        return min(along, route.length)

    def _advance(self, along: float, last: bool = False, verb: str = "") -> None:
        battle, fighter, route = self.battle, self.fighter, self.route
        along = max(along, self.gone)
        path, passed = [fighter.at], 0.0
        for before, point in zip(route.points, route.points[1:-1], strict=False):
            passed += dist(before, point)
            if self.gone < passed < along:
                path.append(point)
        path.append(route.end if along >= route.length else route.at(along))
        length, self.gone = along - self.gone, along
        fighter.at = path[-1]
        if last and self.go.facing is not None:
            fighter.facing = self.go.facing % 360
        elif last:
            fighter.facing = natural_facing(battle, fighter, route.heading)
        elif length > EPSILON:
            fighter.facing = bearing(path[-2], path[-1])
        else:
            return
        stays = route.length < EPSILON
        title = f"{fighter.name} {'stays put' if stays else verb or self.stride.verb}"
        crossed = [self.hurdles[each.hurdle] for each in route.crossings] if last else []
        over = "".join([f", over the {each.name}" for each in crossed if each.toll])
        note = "" if stays else f"{inches(length)}{over}."
        manner = "leap" if verb else self.stride.manner.value
        forced.relocate(battle, fighter, path, manner, self.stride.rule, title, note)

    def _leap(self, crossing: Crossing) -> Flow[bool | None]:
        """None if the move goes on; otherwise whether the action does."""
        battle, fighter = self.battle, self.fighter
        face = yield from d6(fighter.seat, f"{fighter.name}: the leap, on 2+", _LEAP, 2)
        note = "Baulks, and the action ends." if face == 1 else "Lands." if face < 5 else "Runs on."
        dice = Dice(D6.name, (face,), (face > 1,))
        battle.note("roll", _LEAP, fighter.seat, f"{fighter.name}: the leap", note, dice=dice)
        if face == 1:
            if not (yield from self._teeter(crossing)):
                yield from injuries.take_out(battle, fighter, _LEAP, "Lost down the pitfall.")
        else:
            self._advance(crossing.leaves, verb="leaps")
            if face >= 5:
                return None
        if fighter.place is Place.TABLE:
            forced.nudge(battle, fighter, _LEAP)
            wanted = self.go.facing
            facing = natural_facing(battle, fighter) if wanted is None else wanted
            forced.turn(battle, fighter, facing, "move.face-after")
        return face > 1

    def _teeter(self, crossing: Crossing) -> Flow[bool]:
        battle, fighter, skill = self.battle, self.fighter, "skill.mighty-leap"
        pit = self.hurdles[crossing.hurdle].shape
        start, end = self.route.at(crossing.enters), self.route.at(crossing.leaves)
        width = run_inside(pit, (*start, *direction(bearing(start, end))), (0, dist(start, end)))
        wide = battle.has(fighter, skill) and width > move(battle, fighter) / 2 + EPSILON
        modifiers = [Modifier(-1, "A wide gap", skill)] if wide else []
        return (yield from check(battle, fighter, "initiative", "on the brink", _LEAP, modifiers))

    def _choose_again(self) -> Flow[bool]:
        """The way ahead has changed: what is left of the move is planned afresh."""
        crossed = [each for each in self.route.crossings if each.enters < self.gone]
        spent = self.gone + sum([self.hurdles[each.hurdle].toll for each in crossed])
        rest = self.stride._replace(allowance=max(0.0, self.stride.allowance - spent))
        if not mover_for(self.battle, self.fighter, rest).places():
            return True
        go = yield from _choose_move(self.battle, self.fighter, rest)
        return (yield from _Journey(self.battle, self.fighter, rest, go, self.tried).travel())
