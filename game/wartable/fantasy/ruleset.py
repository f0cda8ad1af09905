"""The fantasy battle as the engine sees it."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from types import MappingProxyType
from typing import Any

from wartable.engine.chance import Stream
from wartable.engine.events import Event
from wartable.engine.ruleset import Ruleset, Side, line_ups, one_of
from wartable.fantasy import (
    charges,
    combat,
    integrity,
    morale,
    move_phase,
    mustering,
    rounds,
    setting_up,
    shooting,
)
from wartable.fantasy.battle import Battle
from wartable.fantasy.content import Army, Catalogue
from wartable.fantasy.magic import casting, effects
from wartable.fantasy.options import OPTION_TYPES
from wartable.fantasy.state import ROUNDS, SEATS, Phase, State


class Fantasy(Ruleset[State, Catalogue, Battle]):
    name = "fantasy"
    title = "Fantasy battle"
    has_secrets = False
    state_type = State
    content_type = Catalogue
    option_types = OPTION_TYPES
    handlers = MappingProxyType(
        {
            Phase.SIDES: setting_up.choose_sides,
            Phase.DEPLOYMENT: setting_up.deploy,
            Phase.ROUND: rounds.begin_round,
            Phase.TURN: rounds.begin_turn,
            Phase.MOVE: move_phase.move_phase,
            Phase.UPKEEP: effects.upkeep,
            Phase.MAGIC: casting.magic_phase,
            Phase.SHOOTING: shooting.shooting_phase,
            Phase.CHARGE: charges.charge_phase,
            Phase.COMBAT: combat.combat_phase,
            Phase.MORALE: morale.morale_phase,
            Phase.RALLY: morale.rally,
            Phase.SCORING: rounds.end_round,
        }
    )

    def start(
        self,
        content: Catalogue,
        *,
        armies: Sequence[str | Army] | None = None,
        battlefield: str | None = None,
        setup: str = "automatic",
        rounds: int = ROUNDS,
        **unknown: Any,
    ) -> tuple[State, Catalogue]:
        if unknown:
            known = "armies, battlefield, setup and rounds"
            raise TypeError(f"fantasy takes {known}, not {min(unknown)}")
        if type(rounds) is not int or not 1 <= rounds <= ROUNDS:
            raise ValueError(f"rounds is from 1 to {ROUNDS}, not {rounds!r}")
        fields = content.battlefields
        field = one_of(
            "battlefield", next(iter(fields)) if battlefield is None else battlefield, fields
        )
        automatic = one_of("setup", setup, ("automatic", "full")) == "automatic"
        mustered = _armies(content, armies)
        state = mustering.first_state(content, mustered, field, automatic=automatic)
        state.last_round = rounds
        return state, mustering.narrowed(content, mustered, field)

    def rotations(self, content: Catalogue, seats: int | None = None) -> list[dict[str, Any]]:
        size = next(iter(content.armies.values())).limit
        armies = [each.id for each in content.armies.values() if each.limit == size][:3]
        return [{"armies": each} for each in line_ups(armies, len(SEATS))]

    def battle(self, state: State, content: Catalogue, events: list[Event]) -> Battle:
        return Battle(state, content, events)

    def check(self, state: State, content: Catalogue) -> None:
        integrity.check(state, content)

    def sides(self, state: State, content: Catalogue) -> tuple[Side, ...]:
        return tuple(Side(each.name, seat, each.points) for seat, each in enumerate(state.players))

    def stage(self, state: State) -> str:
        if state.result:
            return "finished"
        return f"round {state.round} of {state.last_round}" if state.round else "set-up"

    def sets_itself_up(self, state: State) -> bool:
        return not state.round and all(each.automatic for each in state.players)

    def mask(self, state: State, seats: Collection[int]) -> State:
        """Quest cards lie face up, and a deck has no order, so nothing is hidden."""
        return state.copy()

    def redeal(self, battle: Battle, seat: int, stream: Stream) -> None:
        """There are no secrets to deal afresh."""

    def concede(self, battle: Battle, seat: int) -> None:
        rounds.concede(battle, seat)


def _armies(content: Catalogue, given: Sequence[str | Army] | None) -> list[Army]:
    given = [*content.armies][:2] if given is None else given
    if not isinstance(given, list | tuple) or len(given) != len(SEATS):
        raise ValueError("armies takes two ids in a list, one for each seat")
    first, second = (
        each if isinstance(each, Army) else content.armies[one_of("an army", each, content.armies)]
        for each in given
    )
    for army in (first, second):
        integrity.check_army(army, content)
    return [first, replace(second, id=f"{second.id}-2") if second.id == first.id else second]
