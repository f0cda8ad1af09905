"""Every ability that is enforced, by id, and an index of those in one battle."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib import import_module
from typing import NamedTuple

from wartable.doubles.battle import Battle
from wartable.doubles.content import Catalogue
from wartable.doubles.powers.boons import Change, Stat
from wartable.doubles.powers.moments import When
from wartable.doubles.powers.terms import Part, Passive, Trigger, Usable
from wartable.doubles.state import SEATS, Unit, seats_of, team_of

_BOOKS = "core_stratagems", "astartes", "gladius", "drukhari", "necrons"


class Source(NamedTuple):
    """One copy of an ability."""

    ability: str
    seat: int
    squad: int = -1
    """Its bearer's place in the army, or -1 for an army's or a force's."""
    seats: tuple[int, ...] = ()
    """The armies that count as friendly for it."""


@dataclass(frozen=True, slots=True)
class Index:
    passives: dict[Stat, list[tuple[Source, Passive, Change]]]
    triggers: dict[When, list[tuple[Source, Trigger]]]
    usables: dict[When, list[tuple[Source, Usable]]]
    sources: dict[str, list[Source]]


@cache
def powers() -> dict[str, tuple[Part, ...]]:
    """Loaded on first use, since abilities call on every chapter and every chapter asks here."""
    books = [import_module(f"{__package__}.{name}").POWERS for name in _BOOKS]
    return {id_: parts for book in books for id_, parts in book.items()}


def index(battle: Battle) -> Index:
    a, b, c, d = battle.players
    return _index(battle.content, (a.army, b.army, c.army, d.army))


def bearer(battle: Battle, source: Source) -> Unit | None:
    units = battle.state.units
    return next((e for e in units if e.seat == source.seat and source.squad in e.squads), None)


def has(battle: Battle, unit: Unit, ability: str) -> bool:
    return any(lives(unit, each) for each in index(battle).sources.get(ability, ()))


def lives(unit: Unit, source: Source) -> bool:
    """Whether the unit has a living model whose ability it is."""
    if unit.seat != source.seat or source.squad not in unit.squads:
        return False
    return any(each.squad == source.squad for each in unit.models)


@lru_cache(maxsize=16)
def _index(content: Catalogue, armies: tuple[str, ...]) -> Index:
    found = Index(defaultdict(list), defaultdict(list), defaultdict(list), defaultdict(list))
    for source in _sources(content, armies):
        found.sources[source.ability].append(source)
        for part in powers().get(source.ability, ()):
            if isinstance(part, Passive):
                for change in part.changes:
                    found.passives[change.stat].append((source, part, change))
            elif isinstance(part, Trigger):
                found.triggers[part.at.when].append((source, part))
            else:
                found.usables[part.at.when].append((source, part))
    return found


def _sources(content: Catalogue, ids: tuple[str, ...]) -> list[Source]:
    """What two armies share is one copy, kept with the team's first seat.

    An army's rule that a datasheet repeats is not another copy.
    """
    armies, found = [content.armies[each] for each in ids], []
    for seat in SEATS:
        team = seats_of(team_of(seat))
        one, other = (armies[each] for each in team)
        unified = set(one.faction_keywords) == set(other.faction_keywords)
        alike = unified and set(one.detachments) == set(other.detachments)
        for id_ in armies[seat].abilities:
            shared = unified if content.abilities[id_].kind == "army" else alike
            found.append(
                Source(id_, team[0], -1, team) if shared else Source(id_, seat, -1, (seat,))
            )
        for place, squad in enumerate(armies[seat].squads):
            for id_ in squad.abilities:
                if (kind := content.abilities[id_].kind) in ("unit", "enhancement"):
                    shared = alike if kind == "enhancement" else unified
                    found.append(Source(id_, seat, place, team if shared else (seat,)))
        core = [id_ for id_ in content.abilities if id_.startswith("core/")]
        found += [Source(id_, team[0], -1, team) for id_ in core]
    return list(dict.fromkeys(found))
