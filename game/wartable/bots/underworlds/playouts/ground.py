"""The battlefield as tables. Hexes go by number, and the last number is for the fallen."""

from functools import lru_cache

import numpy as np

from wartable.bots.underworlds.playouts import Array
from wartable.geometry.grid import HexSet
from wartable.underworlds.battle import Battle
from wartable.underworlds.battlefield import Battlefield

FAR = 15
UNSEEN = 16
"""Added to the distance of a hex that is out of sight."""
_BEHIND = 3


class Ground:
    def __init__(self, field: Battlefield, objectives: HexSet, lethal: HexSet) -> None:
        self._field = field
        self.hexes = list(field.each(field.all & ~field.blocked))
        self.number = {hex_: number for number, hex_ in enumerate(self.hexes)}
        self.nowhere = len(self.hexes)
        self.objective, self.lethal = self.among(objectives), self.among(lethal)
        self.brink = self.among(field.beside(lethal))
        self.home = [self.among(each) for each in field.territory]
        self.across = [self.among(field.enemy_territory(seat)) for seat in (0, 1)]
        distance = self._walks(field.all)
        self.span = distance + self._unseen() * np.uint8(UNSEEN)
        """From each hex to each."""
        self.steps = self._walks(field.all & ~field.blocked & ~lethal)
        """To each hex from each, round blocked and lethal hexes but through fighters."""
        np.fill_diagonal(self.steps, FAR)
        self.from_objective = distance[:, self.objective].min(1, initial=FAR)
        self.behind = self._behind(distance)
        """Where the target can be driven, by place in that list, attacker's hex and target's."""

    def among(self, hexes: HexSet) -> Array:
        return np.array([*[bool(self._field.bit[each] & hexes) for each in self.hexes], False])

    def _walks(self, through: HexSet) -> Array:
        field, size = self._field, self.nowhere + 1
        beside = [self.among(field.beside(field.bit[each])) for each in self.hexes]
        starts, ends = np.nonzero(np.array(beside) & self.among(through))
        steps = np.full((size, size), FAR, np.uint8)
        np.fill_diagonal(steps[:-1, :-1], 0)
        for count in range(1, FAR):
            pairs, origins = np.nonzero(steps[starts] == count - 1)
            steps[ends[pairs], origins] = np.minimum(steps[ends[pairs], origins], count)
        return steps

    def _unseen(self) -> Array:
        field = self._field
        unseen = np.ones((self.nowhere + 1,) * 2, np.uint8)
        for number, hex_ in enumerate(self.hexes):
            for other in field.each(field.within(hex_, 5) & ~field.blocked):
                unseen[number, self.number[other]] = not field.sees(hex_, other)
        return unseen

    def _behind(self, distance: Array) -> Array:
        """Lethal hexes come first, and objectives last."""
        further = (distance == 1)[None] & (distance[:, None, :] > distance[:, :, None])
        appeal = further * (2 + self.lethal - self.objective).astype(np.int8)
        order = np.argsort(-appeal, axis=2, kind="stable")[:, :, :_BEHIND]
        found = np.where(np.take_along_axis(further, order, 2), order, self.nowhere)
        return np.ascontiguousarray(found.transpose(2, 0, 1))


def ground_of(battle: Battle) -> Ground:
    features = battle.state.features
    objectives = battle.field.set_of([each.at for each in features if not each.flipped])
    return _ground(battle.field, objectives, battle.lethal_hexes())


_ground = lru_cache(maxsize=4)(Ground)
