"""Laying the tiles in turn."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice, product

from wartable.engine.chance import Stream
from wartable.engine.options import Done, Option
from wartable.engine.requests import Flow
from wartable.engine.words import counted
from wartable.errors import IllegalChoice
from wartable.geometry.plane import Point, distance
from wartable.underhive.battle import Battle
from wartable.underhive.building.turns import CANDIDATES, ask_builder, first_seat, report
from wartable.underhive.floor import TILE_SIDE, Square, beside, floor_of
from wartable.underhive.options import LayTile
from wartable.underhive.terrain import SQUARE, TILE_SQUARES, Laid
from wartable.underhive.words import refusal

FEWEST = 3
WIDEST = 4
SHAPES: dict[str, tuple[Square, ...]] = {
    "cross": ((0, 0), (0, -6), (6, 0), (0, 6), (-6, 0)),
    "ring": ((0, 0), (-3, -6), (3, -6), (6, 0), (3, 6), (-3, 6), (-6, 0)),
}
"""Where the tiles of a scenario's fixed shape lie, the centre first."""

_RULE, _STOP = "campaign.setup.tiles", "campaign.setup.tiles-stop"
_PLENTY = 6
_HALF = TILE_SQUARES // 2
_AROUND = tuple(
    step
    for slide in sorted(range(-_HALF, _HALF + 1), key=abs)
    for side in (TILE_SQUARES, -TILE_SQUARES)
    for step in ((side, slide), (slide, side))
)
"""From a tile to each place where another shares half an edge or more with it."""


def by_the_book(battle: Battle) -> Flow[None]:
    counts = _counts(battle)
    seat = yield from first_seat(battle, "Roll-off to lay the first tile")
    while len(battle.state.terrain.tiles) < max(counts) and _spots(battle) and _free(battle):
        down = len(battle.state.terrain.tiles)
        halt = Done(label="Call a halt") if down in counts else None
        if not (yield from _lay(battle, seat, _prompt(down, counts), halt)):
            report(battle, _STOP, seat, f"A halt is called at {counted(down, 'tile')}", "tile")
            if down + 1 in counts:
                prompt = "A halt has been called. You may lay one last tile."
                yield from _lay(battle, 1 - seat, prompt, Done(label="Lay no more"))
            return
        seat = 1 - seat


def nearest_spot(spots: Sequence[Square], point: Point) -> Square:
    """The one at which a tile's middle would be nearest."""
    corner = Point(point[0] - TILE_SIDE / 2, point[1] - TILE_SIDE / 2)
    return min(spots, key=lambda spot: distance(corner, Point(spot[0] * SQUARE, spot[1] * SQUARE)))


def misfit(down: Sequence[Square], spot: Square) -> str:
    """Why a tile cannot lie at `spot` among the others, whatever its face; or ""."""
    steps = [(spot[0] - column, spot[1] - row) for column, row in down]
    if any(abs(across) < TILE_SQUARES and abs(along) < TILE_SQUARES for across, along in steps):
        return "Tiles cannot overlap."
    if steps and not any(step in _AROUND for step in steps):
        return "At least half of one of its edges must touch a tile that is already down."
    if any(abs(part) > (WIDEST - 1) * TILE_SQUARES for step in steps for part in step):
        return f"The battlefield cannot be more than {WIDEST} tiles across."
    return ""


def _counts(battle: Battle) -> Sequence[int]:
    """The numbers of tiles at which the laying may end."""
    scenario = battle.scenario
    if scenario.board in SHAPES:
        return (len(SHAPES[scenario.board]),)
    return scenario.tiles or range(FEWEST, WIDEST * WIDEST + 1)


def _prompt(down: int, counts: Sequence[int]) -> str:
    if down in counts:
        return f"Lay tile {down + 1}, or call a halt."
    halt = min(count for count in counts if count > down)
    if halt == max(counts):
        return f"Lay tile {down + 1} of {halt}."
    return f"Lay tile {down + 1}. A halt may be called at {halt}."


def _down(battle: Battle) -> tuple[Square, ...]:
    return tuple([(laid.column, laid.row) for laid in battle.state.terrain.tiles])


def _free(battle: Battle) -> tuple[str, ...]:
    used = {laid.tile for laid in battle.state.terrain.tiles}
    return tuple([face for face in battle.content.tiles if face not in used])


def _spots(battle: Battle) -> tuple[Square, ...]:
    return _spots_round(_down(battle), battle.scenario.board)


@lru_cache(maxsize=32)
def _spots_round(down: tuple[Square, ...], board: str) -> tuple[Square, ...]:
    """Those that make the most compact battlefield come first."""
    if not down:
        return ((0, 0),)
    if board in SHAPES:
        return tuple([spot for spot in SHAPES[board] if spot not in down])

    def sprawl(spot: Square) -> int:
        columns, rows = zip(*down, spot, strict=True)
        sides = [max(each) - min(each) + TILE_SQUARES for each in (columns, rows)]
        return int(sides[0] * sides[1] + max(sides) ** 2)

    near = dict.fromkeys((column + dc, row + dr) for dc, dr in _AROUND for column, row in down)
    return tuple(sorted((spot for spot in near if not misfit(down, spot)), key=sprawl))


def _joins(battle: Battle, laid: Laid) -> bool:
    """Whether a fighter could step from the main area on to the main part of this tile."""
    floor = battle.field.floor
    if not floor.areas:
        return True
    alone = floor_of(battle.content.tiles, (laid._replace(column=0, row=0),))
    return any(
        other in floor.areas[0] and other not in floor.holes
        for area in alone.areas[:1]
        for column, row in area - alone.holes
        for other in beside((laid.column + column, laid.row + row))
    )


def _choices(battle: Battle, joined: bool) -> Iterator[Laid]:
    """One way to lay each free face, at the best spot that takes it."""
    down, free = battle.state.terrain.tiles, _free(battle)
    stream = Stream(sum(sum(laid.tile.encode()) + laid.turns for laid in down), len(down))
    for face in stream.sample(free, len(free)):
        ways = product(_spots(battle), stream.sample(range(4), 4))
        every = (Laid(face, *spot, turns) for spot, turns in ways)
        yield from islice((laid for laid in every if not joined or _joins(battle, laid)), 1)


def _objection(battle: Battle, answer: Option) -> IllegalChoice | None:
    tiles, board = battle.content.tiles, battle.scenario.board
    if isinstance(answer, Done):
        down = len(_down(battle))
        enough = min(count for count in _counts(battle) if count > down)
        return refusal(
            _STOP, f"The laying cannot end at {counted(down, 'tile')}: go on to {enough}."
        )
    if not isinstance(answer, LayTile):
        return refusal(_RULE, "Choose a tile and a place for it.")
    if answer.tile not in tiles:
        return refusal(_RULE, f'There is no tile "{answer.tile}".')
    if answer.tile not in _free(battle):
        return refusal("battlefield.faces", f"{tiles[answer.tile].name} is on the table already.")
    if not all(type(each) is int for each in (answer.column, answer.row, answer.turns)):
        return refusal(_RULE, "A tile lies on whole squares, and turns by whole quarters.")
    if answer.turns not in range(4):
        return refusal(_RULE, "A tile is given 0, 1, 2 or 3 quarter turns.")
    spot = answer.column, answer.row
    if reason := misfit(_down(battle), spot):
        return refusal(_RULE, reason)
    if spot not in _spots(battle):
        if not _down(battle):
            return refusal(_RULE, "The first tile lies at column 0, row 0.")
        return refusal("battlefield.shape", f"This scenario's tiles lie in a {board}.")
    joins = _joins(battle, Laid(answer.tile, *spot, answer.turns))
    if not joins and any(_choices(battle, joined=True)):
        reason = "No floor on this tile would meet the floor already down. Turn it or move it."
        return refusal("battlefield.joined", reason)
    return None


def _lay(battle: Battle, seat: int, prompt: str, halt: Option | None) -> Flow[bool]:
    tiles = battle.content.tiles

    def offer() -> list[Option]:
        choices = list(islice(_choices(battle, joined=True), CANDIDATES))
        choices = choices or list(islice(_choices(battle, joined=False), CANDIDATES))
        lays = [LayTile(*laid, label=f"Lay {tiles[laid.tile].name}") for laid in choices]
        return [*lays, halt] if halt else [*lays]

    def check(answer: Option) -> None:
        if objection := _objection(battle, answer):
            raise objection

    about = {"faces": _free(battle), "spots": _spots(battle)}
    ask = battle.ask(
        seat, "tile", _RULE, prompt, offer, check=check, free=True, about=about, decline=halt
    )
    answer = yield from ask_builder(battle, ask, len(_down(battle)) >= _PLENTY)
    if not isinstance(answer, LayTile):
        return False
    laid = Laid(answer.tile, answer.column, answer.row, answer.turns)
    terrain = battle.state.terrain
    battle.state.terrain = replace(terrain, tiles=(*terrain.tiles, laid))
    title = f"Tile {len(terrain.tiles) + 1}: {tiles[laid.tile].name}"
    report(battle, _RULE, seat, title, "tile", [laid.tile])
    return True
