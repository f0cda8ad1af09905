"""Setting out barricades and scatter terrain."""

from collections.abc import Iterator
from functools import partial

from wartable.engine.options import Done, Option, Pass
from wartable.engine.requests import Flow
from wartable.engine.words import counted, inches
from wartable.geometry.plane import Point, distance
from wartable.underhive.battle import Battle
from wartable.underhive.building.planner import Planner
from wartable.underhive.building.turns import first_seat, place_marker, report
from wartable.underhive.options import Put
from wartable.underhive.placing import obstruction
from wartable.underhive.scenarios.zones import middle
from wartable.underhive.terrain import Kind, footprint

SCATTER_A_TURN = 3

_BARRICADES, _SCATTER = "campaign.setup.barricades", "campaign.setup.scatter"
_CLEARING = "scenario.ambush.clearing"


def barricades(battle: Battle) -> Flow[None]:
    """Leaves in `state.turn` the seat that did not place the last one."""
    kind = Kind.BARRICADE
    count = yield from battle.roll(None, _BARRICADES, "How many barricades")
    seat = yield from first_seat(battle, "Roll-off to place the first barricade")
    defender_places_all = battle.scenario.board == "cross" and battle.defender is not None
    for number in range(1, count + 1):
        if not any(_places(battle, seat, kind)):
            report(battle, _BARRICADES, seat, "There is no room for a barricade", kind)
            break
        prompt = f"Place barricade {number} of {count}."
        left = count - number + 1 if defender_places_all else 1
        yield from place_marker(
            *(battle, seat, kind, _BARRICADES, prompt, partial(_places, battle, seat, kind)),
            left=left,
            objection=partial(_trespass, battle, seat, kind),
        )
        battle.state.turn = 1 - seat
        if not defender_places_all:
            seat = 1 - seat


def scatter(battle: Battle) -> Flow[None]:
    seat = yield from first_seat(battle, "Roll-off to place scatter terrain first")
    while (yield from _scatter_turn(battle, seat, last=False)):
        seat = 1 - seat
    report(battle, _SCATTER, seat, "A halt is called to scatter terrain", Kind.OBSTACLE)
    yield from _scatter_turn(battle, 1 - seat, last=True)


def _scatter_turn(battle: Battle, seat: int, last: bool) -> Flow[bool]:
    """Whether the seat is willing to have another."""
    kind = Kind.OBSTACLE
    for left in range(SCATTER_A_TURN, 0, -1):
        stops: list[Option] = [Done(label="Place no more" if last else "Call a halt")]
        if left < SCATTER_A_TURN and not last:
            stops.insert(0, Pass(label="End my turn"))
        prompt = f"You may place {'up to ' * (left > 1)}{counted(left, 'obstacle')}."
        if last:
            prompt = f"A halt has been called. {prompt}"
        answer = yield from place_marker(
            battle,
            seat,
            kind,
            _SCATTER,
            prompt,
            partial(_places, battle, seat, kind),
            left=left,
            objection=partial(_trespass, battle, seat, kind),
            stops=stops,
        )
        if not isinstance(answer, Put):
            return isinstance(answer, Pass)
    return True


def make_clearing(battle: Battle) -> None:
    """Take away the barricades that a ready-made battlefield has where the scenario allows none."""
    kind = Kind.BARRICADE
    if ids := [e.id for e in battle.field.all(kind) if _trespass(battle, None, kind, e.at)]:
        for id_ in ids:
            battle.state.terrain = battle.state.terrain.without(id_)
        title = f"{counted(len(ids), 'barricade')} cleared from round the centre"
        report(battle, _CLEARING, None, title, kind)


def _trespass(battle: Battle, seat: int | None, kind: Kind, at: Point) -> str:
    reach = battle.rules.clearing
    allowed = not reach or (kind is Kind.OBSTACLE and seat == battle.defender)
    if allowed or distance(at, middle(battle.field.floor)) > reach:
        return ""
    return f"Within {inches(reach)} of the centre there are only the defender's obstacles."


def _places(battle: Battle, seat: int, kind: Kind) -> Iterator[tuple[Point, float]]:
    """The useful ones. When those have run out, the harmless; a barricade has to go somewhere."""
    planner, found = Planner(battle.field), False

    def free(at: Point, bearing: float = 0.0) -> bool:
        barred = _trespass(battle, seat, kind, at)
        return not barred and not obstruction(battle, footprint(kind, at, bearing))

    for at, bearing in planner.cover() if kind is Kind.BARRICADE else planner.open_ground():
        if free(at, bearing):
            found = True
            yield at, bearing
    if not found and kind is Kind.BARRICADE:
        yield from ((at, 0.0) for at in battle.field.floor.open_squares if free(at))
    elif not found:
        yield from (each for each in planner.nooks() if free(*each))
