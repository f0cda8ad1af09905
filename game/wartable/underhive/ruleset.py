"""Underhive as the engine sees it."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from importlib import import_module
from types import MappingProxyType
from typing import Any

from wartable.engine.chance import Stream
from wartable.engine.events import Event
from wartable.engine.ruleset import Ruleset, Side, one_of
from wartable.underhive import activation, building, end_phase, integrity, rounds, secrets
from wartable.underhive.battle import Battle
from wartable.underhive.campaigning import fleeing
from wartable.underhive.content import Catalogue, Gang, Scenario
from wartable.underhive.integrity import MOST_ROUNDS
from wartable.underhive.options import OPTION_TYPES
from wartable.underhive.scenarios import phases
from wartable.underhive.soundness import check_gang, check_match
from wartable.underhive.state import SEATS, Fighter, Phase, Player, State

for _hooks in ("effects", "tactics.effects"):
    import_module(f"{__package__}.{_hooks}")


class Underhive(Ruleset[State, Catalogue, Battle]):
    name = "underhive"
    title = "Underhive"
    state_type = State
    content_type = Catalogue
    option_types = OPTION_TYPES
    handlers = MappingProxyType(
        {
            **building.HANDLERS,
            **phases.HANDLERS,
            Phase.PRIORITY: rounds.priority,
            Phase.TURN: rounds.turn,
            Phase.ACTIVATION: activation.activate,
            Phase.END: end_phase.end_phase,
            Phase.ROUND_END: end_phase.round_end,
            Phase.ROUT: fleeing.rout,
        }
    )

    def start(
        self,
        content: Catalogue,
        *,
        gangs: Sequence[str | Gang] | None = None,
        scenario: str = "tunnel-skirmish",
        battlefield: str = "random",
        tiles: int | None = None,
        setup: str = "automatic",
        measuring: str = "open",
        attacker: int | None = None,
        rounds: int = 0,
        **unknown: Any,
    ) -> tuple[State, Catalogue]:
        if unknown:
            known = "gangs, scenario, battlefield, tiles, setup, measuring, attacker and rounds"
            raise TypeError(f"underhive takes {known}, not {min(unknown)}")
        if type(rounds) is not int or not 0 <= rounds <= MOST_ROUNDS:
            raise ValueError(f"rounds is 0 for no limit, or up to {MOST_ROUNDS}, not {rounds!r}")
        if attacker is not None and (type(attacker) is not int or attacker not in SEATS):
            raise ValueError(f"attacker is seat 0 or 1, or None to roll off, not {attacker!r}")
        played = content.scenarios[one_of("scenario", scenario, content.scenarios)]
        state = State(
            [],
            [],
            played.id,
            automatic=one_of("setup", setup, ("automatic", "full")) == "automatic",
            open_measuring=one_of("measuring", measuring, ("open", "book")) == "open",
            last_round=rounds,
            attacker=attacker if played.has_attacker else None,
        )
        _choose_battlefield(state, content, played, battlefield, tiles)
        mustered = _gangs(content, gangs)
        for gang in mustered:
            _muster(state, gang)
        return state, _narrowed(content, state, mustered)

    def rotations(self, content: Catalogue, seats: int | None = None) -> list[dict[str, Any]]:
        first, second = [*content.gangs][:2]
        return [{"gangs": (first, second)}, {"gangs": (second, first)}]

    def battle(self, state: State, content: Catalogue, events: list[Event]) -> Battle:
        return Battle(state, content, events)

    def check(self, state: State, content: Catalogue) -> None:
        integrity.check(state, content)

    def sides(self, state: State, content: Catalogue) -> tuple[Side, ...]:
        return tuple(Side(each.name, seat, each.points) for seat, each in enumerate(state.players))

    def stage(self, state: State) -> str:
        if state.result:
            return "finished"
        limit = f" of {state.last_round}" if state.last_round else ""
        return f"round {state.round}{limit}" if state.round else "set-up"

    def sets_itself_up(self, state: State) -> bool:
        return not state.round and state.automatic

    def mask(self, state: State, seats: Collection[int]) -> State:
        return secrets.mask(state, seats)

    def redeal(self, battle: Battle, seat: int, stream: Stream) -> None:
        secrets.redeal(battle, seat, stream)

    def concede(self, battle: Battle, seat: int) -> None:
        rounds.concede(battle, seat)


def _choose_battlefield(
    state: State, content: Catalogue, scenario: Scenario, battlefield: str, tiles: int | None
) -> None:
    if tiles is not None and (type(tiles) is not int or tiles not in scenario.tiles):
        counts = " or ".join(map(str, scenario.tiles))
        raise ValueError(f"{scenario.name} is played on {counts} tiles, not {tiles!r}")
    usual = scenario.usual_tiles if scenario.usual_tiles in scenario.tiles else max(scenario.tiles)
    state.tile_count = tiles or usual
    suitable = [
        each.id
        for each in content.maps.values()
        if each.board == scenario.board and len(each.terrain.tiles) in scenario.tiles
    ]
    state.battlefield = one_of("battlefield", battlefield, ("random", "book", *suitable))
    if state.battlefield not in ("random", "book"):
        state.terrain = content.maps[state.battlefield].terrain
        state.battlefield, state.tile_count = "map", len(state.terrain.tiles)
        if tiles not in (None, state.tile_count):
            raise ValueError(f'the map "{battlefield}" has {state.tile_count} tiles, not {tiles}')


def _gangs(content: Catalogue, given: Sequence[str | Gang] | None) -> list[Gang]:
    given = [*content.gangs][:2] if given is None else given
    if not isinstance(given, list | tuple) or len(given) != len(SEATS):
        raise ValueError("gangs takes two ids in a list, one for each seat")
    first, second = (
        each if isinstance(each, Gang) else content.gangs[one_of("a gang", each, content.gangs)]
        for each in given
    )
    for gang in (first, second):
        check_gang(gang, content)
    check_match(first, second)
    return [first, replace(second, id=f"{second.id}-2") if second.id == first.id else second]


def _muster(state: State, gang: Gang) -> None:
    """Names that the other side has taken get a numeral."""
    seat = len(state.players)
    taken = {*(each.name for each in state.players), *(each.name for each in state.fighters)}

    def distinct(name: str) -> str:
        return f"{name} II" if name in taken else name

    state.players.append(Player(gang.id, distinct(gang.name)))
    for index, card in enumerate(gang.fighters):
        name = distinct(card.name)
        state.fighters.append(Fighter(f"{seat}:{index}", seat, index, name, card.profile.wounds))


def _narrowed(content: Catalogue, state: State, gangs: list[Gang]) -> Catalogue:
    """The part of the content that this battle can use, which is what its saves will hold."""
    cards = [each for gang in gangs for card in gang.fighters for each in card.every_set]
    arms = [arm for card in cards for arm in card.arms]
    weapons = {arm.weapon for arm in arms}
    perks = {*(each for card in cards for each in card.perks)}
    perks.update([each for arm in arms for each in arm.attachments])
    houses = {"", *(gang.house for gang in gangs)}
    laid = {each.tile for each in state.terrain.tiles}
    return Catalogue(
        {id_: each for id_, each in content.weapons.items() if id_ in weapons},
        {id_: each for id_, each in content.perks.items() if id_ in perks},
        {id_: each for id_, each in content.tactics.items() if each.house in houses},
        {state.scenario: content.scenarios[state.scenario]},
        {id_: each for id_, each in content.tiles.items() if not laid or id_ in laid},
        {gang.id: gang for gang in gangs},
    )
