"""Who is offered a battle with whom in a Cycle."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from wartable.campaign.arbitration.standings import zones
from wartable.campaign.books import ON_ROSTER, Books, Stage

Pair: TypeAlias = tuple[int, int]
"""Two gangs, the lower id first."""


def match_ups(books: Books) -> list[Pair]:
    """A battle for every gang, within its Zone, and then any that a rescue still needs."""
    owed = rescues_owed(books)
    pairs = [
        pair
        for gangs in zones(books).values()
        if len(gangs) > 1
        for pair in _fairest(books, [each.id for each in gangs], owed)
    ]
    return pairs + [each for each in owed if each not in pairs]


def rescues_owed(books: Books) -> list[Pair]:
    """Where one gang holds a fighter of the other, which has had no chance to free it."""
    held = (each for each in books.fighters if each.fate in ON_ROSTER and not each.saleable)
    pairs = {_pair(each.gang, each.captor) for each in held if each.captor is not None}
    return sorted(pair for pair in pairs if all(books.gangs[each].active for each in pair))


def _fairest(books: Books, gangs: list[int], owed: Sequence[Pair]) -> list[Pair]:
    """The best of all ways to pair a Zone, of which there are a few hundred at most."""
    past = [
        each
        for each in books.meetings
        if each.war == books.war and each.stage is not Stage.CALLED_OFF
    ]
    met = Counter(_pair(*each.gangs) for each in past)
    just_met = {_pair(*each.gangs) for each in past if each.cycle == books.cycle - 1}
    fought = Counter(gang for each in past for gang in each.gangs)
    rota = _rota(gangs, books.cycle + books.war * books.cycles)

    def drawbacks(pairs: list[Pair]) -> tuple[int, ...]:
        return (
            -sum(each in owed for each in pairs),
            sum(fought[gang] for each in pairs for gang in each),
            sum(met[each] ** 2 for each in pairs),
            sum(each in just_met for each in pairs),
            sum(each not in rota for each in pairs),
        )

    seatings = [sorted([*gangs, twice]) for twice in gangs] if len(gangs) % 2 else [gangs]
    return min((pairs for seats in seatings for pairs in _pairings(seats)), key=drawbacks)


def _pairings(seats: list[int]) -> Iterator[list[Pair]]:
    """A gang may have two seats, but meets neither itself nor one rival twice."""
    if not seats:
        yield []
        return
    first, *rest = seats
    for place, second in enumerate(rest):
        if second != first:
            for others in _pairings(rest[:place] + rest[place + 1 :]):
                if (first, second) not in others:
                    yield [(first, second), *others]


def _rota(gangs: list[int], turn: int) -> set[Pair]:
    """A round of an all-play-all. Keeping to it leaves fresh pairs for every later Cycle."""
    ring = gangs if len(gangs) % 2 else gangs[1:]
    turn %= len(ring)
    odd, *ring = ring[turn:] + ring[:turn]
    pairs = set(map(_pair, ring, reversed(ring)))
    return pairs if len(gangs) % 2 else {*pairs, _pair(gangs[0], odd)}


def _pair(one: int, other: int) -> Pair:
    return min(one, other), max(one, other)
