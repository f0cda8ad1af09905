"""Pairs a round: no rematches, then by record, then by win path, then by chance.

Each criterion is a tier of costs. The tiers are packed into one integer for each possible table,
so that no amount of a later one outweighs a unit of an earlier, and the matcher finds the round
that costs least as a whole.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from itertools import accumulate, combinations
from math import prod
from typing import NamedTuple

from wartable.engine.chance import Stream
from wartable.event.standings import History

_ROOM = 1 << 120
"""The matcher counts in 128 bits, and adds weights together."""
_LUCK = 64

Pair = tuple[int, int]


class Pairing(NamedTuple):
    tables: list[Pair]
    """The best records first, and at each table."""
    bye: int | None


class _Scale(NamedTuple):
    """Several tiers as one number."""

    span: int
    """More than two whole rounds can differ by."""
    cost: Callable[[int, int], int]


def pair(field: Mapping[int, History], chance: Stream) -> Pairing:
    """For two teams or more, by id."""
    order = list(chance.sample(sorted(field), len(field)))
    bye = _bye(order, field) if len(order) % 2 else None
    order = sorted((e for e in order if e != bye), key=lambda e: field[e].record, reverse=True)
    teams = [field[each] for each in order]
    rematch = _rematches(order, field)
    luck = _LUCK * len(order) // 2
    for exact_record, exact_path in ((True, True), (False, True), (False, False)):
        record, path = _records(teams, exact_record), _paths(teams, exact_path)
        if rematch.span * record.span * path.span * luck < _ROOM:
            break

    def cost(a: int, b: int) -> int:
        tiers = (rematch.cost(a, b) * record.span + record.cost(a, b)) * path.span + path.cost(a, b)
        return tiers * luck + chance.below(_LUCK)

    edges = [(a, b, cost(a, b)) for a, b in combinations(range(len(order)), 2)]
    return Pairing([(order[a], order[b]) for a, b in _cheapest(len(order), edges)], bye)


def _bye(order: Sequence[int], field: Mapping[int, History]) -> int:
    """The first in line whose sitting out forces no needless rematch."""
    fewest = min(len(field[each].byes) for each in order)
    line = [place for place, each in enumerate(order) if len(field[each].byes) == fewest]
    line.sort(key=lambda place: field[order[place]].record)
    rematch, nobody = _rematches(order, field), len(order)
    edges = [(a, b, rematch.cost(a, b) * len(line)) for a, b in combinations(range(nobody), 2)]
    edges += [(place, nobody, turn) for turn, place in enumerate(line)]
    return next(order[a] for a, b in _cheapest(nobody + 1, edges) if b == nobody)


def _cheapest(count: int, edges: Sequence[tuple[int, int, int]]) -> list[Pair]:
    import rustworkx

    top = max(cost for _, _, cost in edges) + 1
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph(multigraph=True)
    graph.add_nodes_from(range(count))
    graph.add_edges_from([(a, b, top - cost) for a, b, cost in edges])
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(each), max(each)) for each in matched)


def _rematches(order: Sequence[int], field: Mapping[int, History]) -> _Scale:
    """As few as can be, and then between teams that have met least often."""
    met = [Counter(field[each].opponents) for each in order]
    most = max((count for each in met for count in each.values()), default=0)
    tables = len(order) // 2
    again = tables * max(0, most - 1) + 1

    def cost(a: int, b: int) -> int:
        times = met[a].get(order[b], 0)
        return again + times - 1 if times else 0

    return _Scale((tables + 1) * again, cost)


def _records(teams: Sequence[History], exact: bool) -> _Scale:
    """From the top down, the fewest tables across each gap between records; then the closest.

    Unless `exact`, a higher gap only weighs more than a lower. That comes to the same whenever
    rematches allow one table at most across each gap.
    """
    sizes = Counter(each.record for each in teams)
    levels = {record: level for level, record in enumerate(sizes)}
    level, gaps, tables = [levels[each.record] for each in teams], len(sizes) - 1, len(teams) // 2
    if exact:
        above = list(accumulate(sizes.values()))[:-1]
        weights, span = _packed(min(each, len(teams) - each) for each in above)
    else:
        weights = list(range(gaps, 0, -1))
        span = tables * sum(weights) + 1
    depth, closeness = [0, *accumulate(weights)], tables * gaps**2 + 1

    def cost(a: int, b: int) -> int:
        high, low = level[a], level[b]
        return (depth[low] - depth[high]) * closeness + (low - high) ** 2

    return _Scale(span * closeness, cost)


def _paths(teams: Sequence[History], exact: bool) -> _Scale:
    """The most tables with identical paths, then with all but the first round alike, and so on.

    Unless `exact`: the most identical paths, then the longest agreement in total.
    """
    paths, tables = [each.path for each in teams], len(teams) // 2
    rounds = len(paths[0])
    if exact:
        alike = (Counter(each[start:] for each in paths) for start in range(rounds))
        weights, span = _packed(sum(count // 2 for count in each.values()) for each in alike)
    else:
        weights = [tables * rounds + 1, *[1] * (rounds - 1)]
        span = (tables + 1) * weights[0]
    lost, parted = [0, *accumulate(weights)], cache(partial(_last_difference, rounds))
    return _Scale(span, lambda a, b: lost[parted(paths[a], paths[b])])


def _last_difference(rounds: int, ours: str, theirs: str) -> int:
    """The number of the latest round in which two paths differ, or 0."""
    while rounds and ours[rounds - 1] == theirs[rounds - 1]:
        rounds -= 1
    return rounds


def _packed(bounds: Iterable[int]) -> tuple[list[int], int]:
    """A weight for each count, given the most that each can be, and the span of them all."""
    bases = [each + 1 for each in bounds]
    return [prod(bases[place + 1 :]) for place in range(len(bases))], prod(bases)
