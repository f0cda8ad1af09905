"""Underworlds as the engine sees it."""

from collections.abc import Collection, Sequence
from types import MappingProxyType
from typing import Any

from wartable.engine.chance import Stream
from wartable.engine.events import Event
from wartable.engine.ruleset import Ruleset, Side, line_ups
from wartable.underworlds import end_phase, integrity, playing_on, primacy, rounds, secrets, setup
from wartable.underworlds.battle import Battle
from wartable.underworlds.content import Catalogue, Warband
from wartable.underworlds.decks import give_decks
from wartable.underworlds.options import OPTION_TYPES
from wartable.underworlds.state import ROUNDS, Fighter, Phase, Player, State

SEATS = 2
"""In the book's game, and unless more warbands are named."""
MOST_SEATS = 4

_NUMERALS = ("", " II", " III", " IV")


class Underworlds(Ruleset[State, Catalogue, Battle]):
    name = "underworlds"
    title = "Underworlds"
    state_type = State
    content_type = Catalogue
    option_types = OPTION_TYPES
    seat_counts = range(SEATS, MOST_SEATS + 1)
    handlers = MappingProxyType(
        {
            Phase.REVEAL: setup.reveal,
            Phase.BOARDS: setup.place_the_boards,
            Phase.FEATURES: setup.place_features,
            Phase.LETHAL_TOKENS: setup.place_lethal_tokens,
            Phase.OPENING_HANDS: setup.draw_opening_hands,
            Phase.DEPLOYMENT: setup.place_the_fighters,
            Phase.ROUND_START: rounds.round_start,
            Phase.ACTIVATION: rounds.activation,
            Phase.POWER_STEP: rounds.power_step,
            Phase.END_PHASE: end_phase.end_phase,
            Phase.ROUND_END: rounds.round_end,
        }
    )

    def start(
        self,
        content: Catalogue,
        *,
        warbands: Sequence[str] | None = None,
        decks: Sequence[Sequence[str] | None] | None = None,
        boards: Sequence[str] | None = None,
        setup: str = "automatic",
        **unknown: Any,
    ) -> tuple[State, Catalogue]:
        if unknown:
            raise TypeError(
                f"underworlds takes warbands, decks, boards and setup, not {min(unknown)}"
            )
        if setup not in ("automatic", "full"):
            raise ValueError(f'setup is "automatic" or "full", not {setup!r}')
        chosen = _ids("warbands", warbands, content.warbands, self.seat_counts)
        warbands = chosen or [*content.warbands][:SEATS]
        boards = _ids("boards", boards, content.boards, [len(warbands)])
        state = State([], [], automatic=setup == "automatic")
        for seat, warband in enumerate(warbands):
            suffix = _NUMERALS[warbands[:seat].count(warband)]
            _muster(state, content, content.warbands[warband], suffix)
        for player, board in zip(state.players, boards, strict=False):
            player.board = board
        if decks is not None:
            give_decks(content, state.players, decks)
        held = [card for each in state.players for card in each.objective_deck + each.power_deck]
        state.primacy_in_use = primacy.is_mentioned(content, held)
        pools = [content.pool(each.warband, each.deck_list) for each in state.players]
        cards = {card for pool in pools for card in pool.objectives + pool.power}
        return state, content.narrowed(warbands, cards)

    def rotations(self, content: Catalogue, seats: int | None = None) -> list[dict[str, Any]]:
        """Two seats play the Core Set's pair, and more go through every warband."""
        seats = seats or SEATS
        warbands = [*content.warbands][: SEATS if seats == SEATS else None]
        return [{"warbands": each} for each in line_ups(warbands, seats)]

    def battle(self, state: State, content: Catalogue, events: list[Event]) -> Battle:
        return content.battle(state, events)

    def check(self, state: State, content: Catalogue) -> None:
        integrity.check(state, content, self.seat_counts)

    def sides(self, state: State, content: Catalogue) -> tuple[Side, ...]:
        return tuple(Side(each.name, seat, each.glory) for seat, each in enumerate(state.players))

    def stage(self, state: State) -> str:
        if state.result:
            return "finished"
        return f"round {state.round} of {ROUNDS}" if state.round else "set-up"

    def sets_itself_up(self, state: State) -> bool:
        return not state.round and state.automatic

    def mask(self, state: State, seats: Collection[int]) -> State:
        return secrets.mask(state, seats)

    def redeal(self, battle: Battle, seat: int, stream: Stream) -> None:
        secrets.redeal(battle, seat, stream)

    def concede(self, battle: Battle, seat: int) -> None:
        playing_on.concede(battle, seat)


def _ids(
    what: str, given: Sequence[str] | None, known: Collection[str], counts: Sequence[int]
) -> list[str]:
    if given is None:
        return []
    if not isinstance(given, list | tuple) or len(given) not in counts:
        wanted = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else counts[0]
        raise ValueError(f"{what} takes {wanted} ids in a list, one for each seat")
    ids = [str(each).strip().casefold() for each in given]
    for each in ids:
        if each not in known:
            raise ValueError(f'"{each}" is not one of the {what}: {", ".join(known)}')
    return ids


def _muster(state: State, content: Catalogue, warband: Warband, suffix: str) -> None:
    seat = len(state.players)
    state.players.append(
        Player(
            warband.id,
            (warband.short_name or warband.name) + suffix,
            objective_deck=warband.objectives,
            power_deck=warband.power,
            deck_list=warband.objectives + warband.power,
        )
    )
    for card in (content.fighters[each] for each in warband.fighters):
        fighter = Fighter(f"{seat}:{card.id}", card.id, seat, card.name + suffix)
        fighter.counters = card.counters
        state.fighters.append(fighter)
