"""Setting out barricades and scatter terrain."""

from collections.abc import Iterator

from wartable.engine.options import Done, Option, Pass
from wartable.engine.requests import Flow
from wartable.engine.words import counted
from wartable.geometry.plane import Point
from wartable.underhive.battle import Battle
from wartable.underhive.building.planner import Planner
from wartable.underhive.building.turns import first_seat, place_marker, report
from wartable.underhive.options import Put
from wartable.underhive.placing import obstruction
from wartable.underhive.terrain import Kind, footprint

SCATTER_A_TURN = 3

_BARRICADES, _SCATTER = "campaign.setup.barricades", "campaign.setup.scatter"


def barricades(battle: Battle) -> Flow[None]:
    """Leaves in `state.turn` the seat that did not place the last one."""
    kind = Kind.BARRICADE
    count = yield from battle.roll(None, _BARRICADES, "How many barricades")
    seat = yield from first_seat(battle, "Roll-off to place the first barricade")
    defender_places_all = battle.scenario.board == "cross" and battle.defender is not None
    for number in range(1, count + 1):
        if not any(_clear_squares(battle, kind)):
            report(battle, _BARRICADES, seat, "There is no room for a barricade", kind)
            break
        prompt = f"Place barricade {number} of {count}."
        left = count - number + 1 if defender_places_all else 1
        yield from place_marker(
            battle, seat, kind, _BARRICADES, prompt, lambda: _places(battle, kind), left=left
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
            lambda: _places(battle, kind),
            left=left,
            stops=stops,
        )
        if not isinstance(answer, Put):
            return isinstance(answer, Pass)
    return True


def _places(battle: Battle, kind: Kind) -> Iterator[tuple[Point, float]]:
    """The useful ones. When those have run out, the harmless; a barricade has to go somewhere."""
    planner, found = Planner(battle.field), False
    for at, bearing in planner.cover() if kind is Kind.BARRICADE else planner.open_ground():
        if not obstruction(battle, footprint(kind, at, bearing)):
            found = True
            yield at, bearing
    if not found and kind is Kind.BARRICADE:
        yield from ((at, 0.0) for at in _clear_squares(battle, kind))
    elif not found:
        yield from (
            each for each in planner.nooks() if not obstruction(battle, footprint(kind, *each))
        )


def _clear_squares(battle: Battle, kind: Kind) -> Iterator[Point]:
    squares = battle.field.floor.open_squares
    return (at for at in squares if not obstruction(battle, footprint(kind, at)))
