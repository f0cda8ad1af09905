"""What the steps of building share: who starts, asking for a marker, and the log."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice

from wartable.engine.options import Option
from wartable.engine.requests import Ask, Flow
from wartable.geometry.plane import Point, Shape
from wartable.underhive.battle import Battle
from wartable.underhive.floor import TILE_SIDE, Floor
from wartable.underhive.options import Pick, Put
from wartable.underhive.placing import obstruction
from wartable.underhive.state import Phase
from wartable.underhive.terrain import NAMES, Kind, Marker, footprint
from wartable.underhive.words import expect, refusal

CANDIDATES = 4
AUTO = Pick("auto", label="Lay the rest for me")

_BUILDING = (
    Phase.TILES,
    Phase.DOORS,
    Phase.BARRICADES,
    Phase.DUCTWAYS,
    Phase.SCATTER,
    Phase.CASKETS,
)

_COMPASS = (
    ("north-west", "north", "north-east"),
    ("west", "middle", "east"),
    ("south-west", "south", "south-east"),
)


def first_seat(battle: Battle, title: str) -> Flow[int]:
    """The defender or, where there is none, the winner of a roll-off."""
    if battle.defender is not None:
        return battle.defender
    return (yield from battle.roll_off(title))


def ask_builder(battle: Battle, ask: Ask, enough: bool = False) -> Flow[Option]:
    """The seat's answer, or the best one if it has left the rest of the battlefield to the rules.

    Then it calls a halt as soon as it may and there is `enough`.
    """
    state, offer = battle.state, ask.offer
    building = state.phase in _BUILDING
    if not (building and ask.seat in state.done_building):
        if building:
            ask.offer = lambda: sorted([*offer(), AUTO], key=lambda each: each == ask.decline)
        answer: Option = yield ask
        if answer != AUTO:
            return answer
        state.done_building += (ask.seat,)
    return ask.decline if enough and ask.decline else offer()[0]


def report(
    battle: Battle,
    rule: str,
    seat: int | None,
    title: str,
    what: str,
    pieces: Iterable[str] = (),
    note: str = "",
) -> None:
    battle.note("terrain", rule, seat, title, note, what=str(what), pieces=tuple(pieces))


def whereabouts(battle: Battle, point: Point) -> str:
    """Such as "in the north-east of Guard Post"."""
    floor: Floor = battle.field.floor
    laid = floor.tiles[index := floor.tile_at(point) or 0]
    corner = floor.tile_shape(index)[0]
    across, down = (min(2, int(3 * (point[n] - corner[n]) / TILE_SIDE)) for n in (0, 1))
    return f"in the {_COMPASS[down][across]} of {battle.content.tiles[laid.tile].name}"


def as_put(answer: Option, what: str, rule: str) -> Put:
    name = NAMES[Kind(what)] if what in NAMES else what
    reason = f"Choose a place for the {name}."
    put = expect(answer, Put, rule, reason)
    if put.what not in ("", what):
        raise refusal(rule, reason)
    return put


def place_marker(
    battle: Battle,
    seat: int,
    kind: Kind,
    rule: str,
    prompt: str,
    places: Callable[[], Iterable[tuple[Point, float]]],
    *,
    left: int = 1,
    stops: Sequence[Option] = (),
    objection: Callable[[Point], str] = lambda _: "",
    zone: tuple[Shape, ...] = (),
) -> Flow[Option]:
    """Ask for a marker and set it down, unless the answer is one of `stops`.

    `places` are legal ones, the best first. `objection` says why a clear place will not do.
    """

    def offer() -> list[Option]:
        puts = [
            Put(at, bearing, label=f"{NAMES[kind].capitalize()} {whereabouts(battle, at)}")
            for at, bearing in islice(places(), CANDIDATES)
        ]
        return [*puts, *stops]

    def check(answer: Option) -> None:
        put = as_put(answer, kind, rule)
        if reason := obstruction(battle, footprint(kind, put.at, put.bearing)):
            raise refusal("battlefield.room", reason)
        if reason := objection(put.at):
            raise refusal(rule, reason)

    about = {"what": kind.value, "zone": zone, "left": left}
    decline = stops[-1] if stops else None
    ask = battle.ask(
        seat, "place", rule, prompt, offer, check=check, free=True, about=about, decline=decline
    )
    enough = len(battle.field.all(kind)) >= len(battle.state.terrain.tiles) // 2
    answer = yield from ask_builder(battle, ask, enough)
    if isinstance(answer, Put):
        terrain = battle.state.terrain
        marker = Marker(terrain.next_id(kind), kind, answer.at, answer.bearing % 360)
        battle.state.terrain = terrain.plus(marker)
        title = f"{marker.name.capitalize()} {whereabouts(battle, marker.at)}"
        report(battle, rule, seat, title, kind, [marker.id])
    return answer
