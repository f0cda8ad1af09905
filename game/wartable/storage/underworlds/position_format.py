"""The keys of an Underworlds position, and what they default to."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from wartable.underworlds import raising
from wartable.underworlds.battlefield import LONG, SHORT
from wartable.underworlds.boards import COLUMNS
from wartable.underworlds.clauses import Instructions
from wartable.underworlds.content import Card, Catalogue, FighterCard, Printed
from wartable.underworlds.options import Join
from wartable.underworlds.state import ACTIVATIONS, ROUNDS, Lasts, Phase, State

BOARDS = ("abandoned-lair", "mirror-well", "abandoned-lair", "mirror-well")
"""By seat. Neither has a blocked or a lethal hex."""
MOST = 99
PHASES = (Phase.ROUND_START, Phase.ACTIVATION, Phase.POWER_STEP, Phase.END_PHASE, Phase.ROUND_END)
UNUSED, NOBODY = "unused", "nobody"
"""What `primacy` can be, other than a side."""

_SPANS = {
    "persist": Lasts.PERSISTS,
    "persist until the end of the round": Lasts.ROUND,
    "apply in the next activation": Lasts.NEXT_ACTIVATION,
    "apply from now to the end of the next activation": Lasts.NEXT_EVENT,
}

Count: TypeAlias = Annotated[int, Field(ge=0, le=MOST)]
Names: TypeAlias = tuple[str, ...]
Side: TypeAlias = int | str
"""Its number, from 1, or its name."""


@dataclass(frozen=True, kw_only=True)
class PlayerKeys:
    """What a side has in any game on these rules."""

    glory: Count = 0
    spent: Count = 0
    bounty: Count = 0
    conceded: bool = False
    custom_decks: bool = False
    hand: Names = ()


@dataclass(frozen=True, kw_only=True)
class SideEntry(PlayerKeys):
    warband: str = ""
    board: str = ""
    turned: bool = False
    corner: str = ""
    activations: Annotated[int, Field(ge=0, le=ACTIVATIONS)] | None = None
    objectives: Names = ()
    scored: Names = ()
    surges_met: Names = ()
    power_discards: Names = ()
    objective_discards: Names = ()
    power_deck: Names | None = None
    objective_deck: Names | None = None


@dataclass(frozen=True, kw_only=True)
class FighterKeys:
    name: str
    at: str = ""
    wound_counters: Count = 0
    inspired: bool | None = None
    inspiring: bool = False
    second_form: bool = False
    tokens: tuple[Literal["move", "charge", "guard"], ...] = ()
    counters: Names | None = None
    upgrades: Names = ()


@dataclass(frozen=True, kw_only=True)
class FighterEntry(FighterKeys):
    side: Side | None = None
    out: bool = False


@dataclass(frozen=True)
class InPlayEntry:
    card: str
    side: Side | None = None
    fighter: str = ""
    lasts: Lasts | None = None
    counters: Names = ()
    owner: Side | None = None


@dataclass(frozen=True)
class TrapEntry:
    at: str
    fighter: str
    damage: Count | None = None


@dataclass(frozen=True)
class DeedEntry:
    kind: Literal["attack", "hit", "spell", "move", "charge", "hurt", "fall", "raise"]
    fighter: str
    range: Count = 0
    side: Side | None = None


@dataclass(frozen=True, kw_only=True)
class GameKeys:
    setup: Literal["full", "automatic"] = "full"
    primacy: Side | None = None
    lethal_tokens: Names = ()
    traps: tuple[TrapEntry, ...] = ()
    in_play: tuple[InPlayEntry, ...] = ()
    deeds: tuple[DeedEntry, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Document(GameKeys):
    round: Annotated[int, Field(ge=1, le=ROUNDS)] = 1
    phase: Literal["round start", "activation", "power step", "end phase", "round end"] = (
        "activation"
    )
    turn: Side = 1
    first: Side | None = None
    first_finisher: Side | None = None
    edge: Literal["long", "short"] = "long"
    slide: Annotated[int, Field(ge=-COLUMNS, le=COLUMNS)] = 0
    objective_tokens: dict[str, int] = field(default_factory=dict)
    flipped_tokens: Names = ()
    sides: tuple[SideEntry, ...] = ()
    fighters: tuple[FighterEntry, ...] = ()


def starts_a_round(phase: str) -> bool:
    """Then the state has yet to count the round."""
    return phase == Phase.ROUND_START


def round_shown(state: State) -> int:
    return state.round + starts_a_round(state.phase)


def usual_activations(state: State, seat: int) -> int:
    """What a seat has left if this is the round's first turn for whoever is active."""
    if state.phase not in (Phase.ACTIVATION, Phase.POWER_STEP) or state.players[seat].conceded:
        return 0
    seats = len(state.players)
    gone = (state.active - state.first) % seats + (state.phase is Phase.POWER_STEP)
    return ACTIVATIONS - ((seat - state.first) % seats < gone)


def usual_span(card: Card) -> Lasts | None:
    """How long the card stays in play once played; None if it never does."""
    if card.type == "upgrade":
        return Lasts.UPGRADE
    return next((_SPANS[each] for each in _phrases(card.do) if each in _SPANS), None)


def trap_damage(fighter: FighterCard) -> int | None:
    """That of the trap that it can set, if any."""
    return next(map(int, _found(r"sets a trap for (\d+) damage", (fighter, fighter.back))), None)


def fighter_counters(cards: Iterable[Printed]) -> list[str]:
    """Those that a fighter can gain in a game with these cards."""
    given = _found(r"^give \S+ (\S+)$", cards)
    return list(dict.fromkeys([*given, raising.COUNTER]))


def counter_names(content: Catalogue) -> list[str]:
    """Those that fighters start with or gain, and those that go on cards."""
    names = [name for fighter in content.fighters.values() for name in fighter.counters]
    names += fighter_counters(_printed(content))
    return list(dict.fromkeys([*names, *_found(r"^put (\S+) on this card", _printed(content))]))


def _printed(content: Catalogue) -> list[Printed]:
    fighters = [side for each in content.fighters.values() for side in (each, each.back)]
    return [*fighters, *content.cards.values()]


def _found(pattern: str, cards: Iterable[Printed]) -> Iterator[str]:
    search = re.compile(pattern).findall
    for card in cards:
        steps = (*card.play.do, *card.at_end) if isinstance(card, Card) else ()
        for ability in (*card.reactions, *card.triggers, *card.actions):
            steps += ability.do
        for phrase in _phrases(steps):
            yield from search(phrase)


def _phrases(steps: Instructions) -> Iterator[str]:
    for step in steps:
        if isinstance(step, str):
            yield step
        else:
            for inner in (step.do, step.otherwise, *step.either.values()):
                yield from _phrases(inner)


def join_of(state: State) -> Join:
    """Of two boards."""
    first, second = (place.corner for place in state.placements)
    turned = tuple(place.turned for place in state.placements)
    if first.row == second.row:
        return Join(SHORT, 0, turned)
    return Join(LONG, second.col - first.col, turned)
