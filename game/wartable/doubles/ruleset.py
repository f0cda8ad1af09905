"""Doubles as the engine sees it."""

from collections.abc import Collection
from types import MappingProxyType
from typing import Any

from wartable.doubles import handlers, integrity, secrets, starting, turns
from wartable.doubles.battle import Battle
from wartable.doubles.content import Catalogue
from wartable.doubles.mission import score
from wartable.doubles.options import OPTION_TYPES
from wartable.doubles.state import Phase, State, team_of
from wartable.engine.chance import Stream
from wartable.engine.events import Event
from wartable.engine.ruleset import Ruleset, Side


class Doubles(Ruleset[State, Catalogue, Battle]):
    name = "doubles"
    title = "40,000 Doubles"
    state_type = State
    content_type = Catalogue
    option_types = OPTION_TYPES
    handlers = MappingProxyType(dict.fromkeys(Phase, handlers.play))
    seat_counts = range(4, 5)

    def start(self, content: Catalogue, **keywords: Any) -> tuple[State, Catalogue]:
        return starting.start(content, **keywords)

    def rotations(self, content: Catalogue, seats: int | None = None) -> list[dict[str, Any]]:
        usual = starting.usual_armies(content)
        laps = ([usual[(lap + each) % len(usual)] for each in (0, 0, 1, 2)] for lap in range(3))
        return [{"armies": each} for lap in laps for each in (lap, lap[::-1])]

    def battle(self, state: State, content: Catalogue, events: list[Event]) -> Battle:
        return Battle(state, content, events)

    def check(self, state: State, content: Catalogue) -> None:
        integrity.check(state, content)

    def sides(self, state: State, content: Catalogue) -> tuple[Side, ...]:
        """Teammates have the same score."""
        return tuple(
            Side(each.name, team_of(seat), score.total(state, team_of(seat)))
            for seat, each in enumerate(state.players)
        )

    def stage(self, state: State) -> str:
        if state.result:
            return "finished"
        return f"round {state.round} of {state.last_round}" if state.round else "set-up"

    def sets_itself_up(self, state: State) -> bool:
        return not (state.round or state.keeping_score) and all(e.automatic for e in state.players)

    def mask(self, state: State, seats: Collection[int]) -> State:
        return secrets.mask(state, seats)

    def redeal(self, battle: Battle, seat: int, stream: Stream) -> None:
        secrets.redeal(battle, seat, stream)

    def concede(self, battle: Battle, seat: int) -> None:
        turns.concede(battle, seat)
