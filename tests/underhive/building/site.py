"""Drive the steps of building by hand, on tiles whose squares are easy to count."""

from dataclasses import replace
from functools import cache
from unittest.mock import patch

import pytest

from wartable.engine.chance import Stream
from wartable.engine.requests import Ask
from wartable.errors import IllegalChoice
from wartable.geometry.plane import Point, bounds, rectangle, segment_gap
from wartable.storage.underhive import load_content
from wartable.underhive.battle import Battle
from wartable.underhive.building import HANDLERS
from wartable.underhive.content import Tile
from wartable.underhive.floor import beside, centre_of, doorway, floor_of, spread, square_at
from wartable.underhive.scenarios.base import KNOWN, ScenarioRules
from wartable.underhive.state import Phase, Player, State
from wartable.underhive.terrain import OBSTACLES, Laid, Terrain


def tile(id_, rows, **shapes):
    return Tile(id_, id_.capitalize(), tuple(rows.split()), **shapes)


PLAIN = {
    each.id: each
    for each in (
        *(tile(f"hall{number}", "...... " * 6) for number in range(18)),
        # A wall across row 2, with a gap of one square at x = 3 and one of two at x = 8.
        tile("gates", "...... ...... #.#..# ...... ...... ......"),
        tile("shut", "#..... " * 6),
        tile("pocket", "..#... ..#... ###... ...... ...... ......"),
        tile("pit", "...... " * 6, pitfalls=(rectangle(Point(3, 5), 2, 2),)),
    )
}
WON_BY = {0: (6, 1), 1: (1, 6)}
"""The dice of a roll-off that each seat wins."""


def block(*faces, across=2):
    """Tiles in rows, from the top left."""
    spots = (divmod(index, across) for index in range(len(faces)))
    return tuple(Laid(face, 6 * c, 6 * r) for face, (r, c) in zip(faces, spots, strict=True))


def halls(count, across):
    return Terrain(block(*(f"hall{number}" for number in range(count)), across=across))


@cache
def shipped():
    return load_content(False)


class Site:
    """Runs from `phase` on. Dice are taken from `dice` while it lasts, then from the seed."""

    def __init__(
        self,
        phase=Phase.TILES,
        terrain=None,
        *,
        dice=(),
        seed=0,
        faces=PLAIN,
        battlefield="book",
        attacker=None,
        tile_count=6,
        fighters=(),
        **scenario,
    ):
        content = shipped()
        plain = replace(content.scenarios["tunnel-skirmish"], **({"tiles": ()} | scenario))
        content = replace(content, tiles=faces, scenarios={plain.id: plain})
        players = [Player(gang.id, gang.name) for gang in list(content.gangs.values())[:2]]
        self.state = State(
            players, [*fighters], plain.id, battlefield=battlefield, attacker=attacker
        )
        self.state.phase, self.state.tile_count = phase, tile_count
        self.state.terrain = terrain or Terrain()
        self.events = []
        with patch.dict(KNOWN, {plain.rules: ScenarioRules()}):
            self.battle = Battle(self.state, content, self.events)
        self.dice, self.stream = list(dice), Stream(seed)
        self._flow = self._run()
        self._advance(None)

    def _run(self):
        while self.state.phase in HANDLERS:
            self.state.phase = yield from HANDLERS[self.state.phase](self.battle)

    def _advance(self, answer):
        self.ask = None
        try:
            request = self._flow.send(answer)
            while not isinstance(request, Ask):
                faces = (self.dice.pop(0),) if self.dice else self.stream.answer(request)
                request = self._flow.send(faces)
        except StopIteration:
            return
        self.ask = request

    @property
    def terrain(self):
        return self.state.terrain

    @property
    def phase(self):
        return self.state.phase

    def answer(self, option):
        self._advance(self.ask.accept(option, self.ask.offer()))

    def follow(self, count=1):
        """Take the first candidate so many times, and give the seats that were asked."""
        seats = []
        for _ in range(count):
            seats.append(self.ask.seat)
            self.answer(self.ask.offer()[0])
        return seats

    def refuses(self, option, rule, words=""):
        with pytest.raises(IllegalChoice) as caught:
            self.answer(option)
        assert caught.value.rule.removeprefix("underhive.") == rule
        assert words in caught.value.reason


def walkable(tiles, terrain):
    """The squares that a 32 mm base can walk between from the first, by exact geometry.

    It passes no locked door and climbs nothing.
    """
    floor = floor_of(tiles, terrain.tiles)
    blocks = [*floor.pitfalls, *(each.shape for each in terrain.markers if each.kind in OBSTACLES)]
    boxes = [(bounds(shape), shape) for shape in blocks]
    locked = {square for door in terrain.doors if door.terminals for square in doorway(door)}
    ground = {square for square, mark in floor.squares.items() if mark == "."} - locked

    def is_clear(a, b):
        return all(
            segment_gap(a, b, shape) >= 0.63
            for (left, top, right, bottom), shape in boxes
            if left - 3 < a.x < right + 3 and top - 3 < a.y < bottom + 3
        )

    standing = {square for square in ground if is_clear(centre_of(square), centre_of(square))}
    start = next(square for square in map(square_at, floor.open_squares) if square in standing)
    reached = spread(
        [start],
        lambda at: [
            to for to in beside(at) if to in standing and is_clear(centre_of(at), centre_of(to))
        ],
    )
    return set(reached), standing


def assert_playable(tiles, terrain):
    """All of the floor is joined, and each side has room for ten bases within 12″."""
    reached, standing = walkable(tiles, terrain)
    assert reached == standing
    left, top, right, bottom = floor_of(tiles, terrain.tiles).bounds
    for axis, side in ((0, left), (1, top), (0, right), (1, bottom)):
        assert sum(abs(square[axis] * 2 + 1 - side) < 12 for square in reached) >= 10
