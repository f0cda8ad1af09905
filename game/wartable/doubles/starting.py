"""The keywords of a new game."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from wartable.doubles import mustering
from wartable.doubles.content import Catalogue
from wartable.doubles.forces import Army
from wartable.doubles.layouts import Layout
from wartable.doubles.lists.teams import Warlord, faults
from wartable.doubles.lists.teams import warlords as candidates
from wartable.doubles.mission import briefing
from wartable.doubles.state import ROUNDS, SEATS, TEAMS, Player, State, Team, seats_of
from wartable.engine.ruleset import one_of

LONGEST_NAME = 40
_KNOWN = (
    "armies, dispositions, primaries, layout, setup, captains, warlords, teams, rounds, "
    "scorekeeper and real_cards"
)
_NO_ARMY = Army("none", "Miniatures", "", (), 0, ())


def start(
    content: Catalogue,
    *,
    armies: Sequence[str | Army] | None = None,
    dispositions: Sequence[str] | None = None,
    primaries: Sequence[str | None] | None = None,
    layout: str = "random",
    setup: str = "automatic",
    captains: Sequence[int] = (0, 2),
    warlords: Sequence[tuple[int, int] | None] = (None, None),
    teams: Sequence[str] = ("Team 1", "Team 2"),
    rounds: int = ROUNDS,
    scorekeeper: bool = False,
    real_cards: bool = False,
    **unknown: Any,
) -> tuple[State, Catalogue]:
    if unknown:
        raise TypeError(f"doubles takes {_KNOWN}, not {min(unknown)}")
    if type(rounds) is not int or not 1 <= rounds <= ROUNDS:
        raise ValueError(f"rounds is from 1 to {ROUNDS}, not {rounds!r}")
    automatic = one_of("setup", setup, ("automatic", "full")) == "automatic" and not scorekeeper
    mustered = [_NO_ARMY] * len(SEATS) if scorekeeper else _armies(content, armies)
    pair = _dispositions(mustered, dispositions)
    mission = briefing.brief(content.deck, pair, primaries, real_cards=bool(real_cards))
    layouts = _layouts(content, [each.disposition for each in mission.plans], layout)
    sides = [
        Team(name, seat, seat)
        for name, seat in zip(_names(teams), _captains(captains), strict=True)
    ]
    if not scorekeeper:
        for team, side in enumerate(sides):
            side.warlord = _warlord(content, mustered, team, side.name, warlords)
    names = [sides[seat // 2].name for seat in SEATS] if scorekeeper else player_names(mustered)
    players = [Player(e.id, name, automatic) for e, name in zip(mustered, names, strict=True)]
    state = State(players, sides, mustering.units_of(mustered), mission)
    state.layout = layouts[0].id if len(layouts) == 1 else ""
    state.last_round, state.keeping_score = rounds, bool(scorekeeper)
    return state, mustering.narrowed(content, mustered, layouts)


def player_names(armies: Sequence[Army]) -> list[str]:
    """Each goes by their army, and namesakes are numbered."""
    names = [each.name for each in armies]
    earlier = (names[:seat].count(name) for seat, name in enumerate(names))
    return [f"{name} {n + 1}" if n else name for name, n in zip(names, earlier, strict=True)]


def usual_armies(content: Catalogue) -> list[str]:
    """Of the size that comes first, one for each faction."""
    size = next(iter(content.armies.values())).limit
    sized = [each for each in content.armies.values() if each.limit == size]
    return [*{each.faction: each.id for each in reversed(sized)}.values()][::-1]


def _armies(content: Catalogue, given: Sequence[str | Army] | None) -> list[Army]:
    if given is None:
        usual = usual_armies(content)
        given = [usual[each % len(usual)] for each in (0, 0, 1, 2)]
    if not isinstance(given, list | tuple) or len(given) != len(SEATS):
        raise ValueError("armies takes four ids in a list: two for each team")
    found = [
        each if isinstance(each, Army) else content.armies[one_of("an army", each, content.armies)]
        for each in given
    ]
    return [replace(each, id=f"{each.id}-{seat}") for seat, each in enumerate(found)]


def _warlord(
    content: Catalogue,
    armies: list[Army],
    team: int,
    name: str,
    given: Sequence[tuple[int, int] | None],
) -> str:
    """Its seat and its squad's place in that army, as "0:1". Refuses a team that is illegal."""
    pairs = isinstance(given, list | tuple) and len(given) == len(TEAMS)
    if not pairs or not all(each is None or _is_pair(each) for each in given):
        raise ValueError("warlords takes, for each team, None or a seat and a squad's place")
    first, own = seats_of(team)[0], [armies[each] for each in seats_of(team)]
    chosen = Warlord(pick[0] - first, pick[1]) if (pick := given[team]) else None
    if found := faults(content.abilities, own, chosen):
        raise ValueError(f"{name} is not legal. {' '.join(each.reason for each in found)}")
    chosen = chosen or candidates(own)[0]
    return f"{first + chosen.army}:{chosen.squad}"


def _is_pair(value: object) -> bool:
    return isinstance(value, list | tuple) and [*map(type, value)] == [int, int]


def _dispositions(armies: list[Army], given: Sequence[str] | None) -> Sequence[str]:
    """By default, the first that each team's detachments offer."""
    if given is not None:
        return given
    offered = ([e for seat in seats_of(team) for e in armies[seat].dispositions] for team in TEAMS)
    return [next(iter(each), "take-and-hold") for each in offered]


def _layouts(content: Catalogue, dispositions: list[str], letter: str) -> list[Layout]:
    every = [e for e in content.layouts.values() if sorted(e.dispositions) == sorted(dispositions)]
    letter = one_of("layout", letter, ("random", *sorted(each.letter for each in every)))
    return [each for each in every if letter in ("random", each.letter)]


def _names(given: Sequence[str]) -> list[str]:
    two = isinstance(given, list | tuple) and len(given) == len(TEAMS)
    names = [" ".join(each.split()) for each in given if isinstance(each, str)] if two else []
    if len(set(names)) != len(TEAMS) or not all(0 < len(each) <= LONGEST_NAME for each in names):
        raise ValueError(f"teams takes two different names, of up to {LONGEST_NAME} letters")
    return names


def _captains(given: Sequence[int]) -> Sequence[int]:
    two = isinstance(given, list | tuple) and len(given) == len(TEAMS)
    if not two or not all(type(given[e]) is int and given[e] in seats_of(e) for e in TEAMS):
        raise ValueError("captains takes a seat of each team: 0 or 1, then 2 or 3")
    return given
