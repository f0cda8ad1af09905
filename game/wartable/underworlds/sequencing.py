"""Roll-offs, and abilities that would resolve at the same time."""

from collections.abc import Callable, Collection, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from wartable.engine.options import DONE, Option
from wartable.engine.requests import Ask, Flow, Roll
from wartable.underworlds import conceding
from wartable.underworlds.battle import Battle
from wartable.underworlds.dice import ATTACK_DIE, CRITICAL, DOUBLE, SINGLE, judged
from wartable.underworlds.options import PickSeat, Use
from wartable.underworlds.parts.scope import Source

if TYPE_CHECKING:
    from wartable.underworlds.clauses import Ability

ROLL_OFF_DICE = 4
ROLL_OFF_SYMBOLS = (CRITICAL, SINGLE, DOUBLE)
ROLL_OFF_RULE = "underworlds.dice.roll-off"
SIMULTANEOUS_RULE = "underworlds.sequencing.simultaneous"
LOSER_RULE = "underworlds.multiplayer.roll-off"

Score: TypeAlias = tuple[int, int, int]
"""How many of each of `ROLL_OFF_SYMBOLS`."""


def roll_off(
    battle: Battle, purpose: str, favoured: int | None = None, among: Collection[int] | None = None
) -> Flow[int]:
    """The winner `among` some seats, or all that play. `favoured` counts one more critical."""
    seats = conceding.playing(battle) if among is None else sorted(among)
    while len(seats) > 1:
        seats = _outright((yield from _roll(battle, purpose, seats, favoured))) or seats
    title = f"{battle.players[seats[0]].name} win the roll-off"
    battle.note("roll-off-won", ROLL_OFF_RULE, seats[0], title, f"To settle {purpose}.")
    return seats[0]


def _outright(scores: dict[int, Score]) -> list[int]:
    """The seat, if any, that has the most of a symbol alone. A tie puts nobody out."""
    for counts in zip(*scores.values(), strict=True):
        most = [seat for seat, count in zip(scores, counts, strict=True) if count == max(counts)]
        if len(most) == 1:
            return most
    return []


def roll_off_for_loser(battle: Battle, purpose: str) -> Flow[int]:
    """Only those who tie for last roll again."""
    seats = conceding.playing(battle)
    while len(seats) > 1:
        scores = yield from _roll(battle, purpose, seats, None)
        seats = [seat for seat in seats if scores[seat] == min(scores.values())]
    title = f"{battle.players[seats[0]].name} lose the roll-off"
    battle.note("roll-off-lost", LOSER_RULE, seats[0], title, f"To settle {purpose}.")
    return seats[0]


def _roll(
    battle: Battle, purpose: str, seats: Sequence[int], favoured: int | None
) -> Flow[dict[int, Score]]:
    scores, words = {}, f"Roll-off to settle {purpose}"
    for seat in seats:
        faces = yield Roll(
            seat, ATTACK_DIE, ROLL_OFF_DICE, None, words, ROLL_OFF_RULE, ROLL_OFF_SYMBOLS
        )
        criticals, singles, doubles = map(faces.count, ROLL_OFF_SYMBOLS)
        scores[seat] = criticals + (seat == favoured), singles, doubles
        battle.note(
            "roll-off",
            "underworlds.round.first-finisher" if seat == favoured else ROLL_OFF_RULE,
            seat,
            f"{battle.players[seat].name} roll off",
            "One more critical for setting up first." if seat == favoured else "",
            judged(ATTACK_DIE, faces, ROLL_OFF_SYMBOLS),
        )
    return scores


def ask_who(
    battle: Battle,
    seat: int,
    kind: str,
    purpose: str,
    rule: str,
    among: Collection[int] | None = None,
) -> Ask:
    """The first option is the asked seat itself."""
    options = [
        PickSeat(each, label=battle.players[each].name)
        for each in conceding.playing_from(battle, seat)
        if among is None or each in among
    ]
    return Ask(seat, kind, f"You won the roll-off: pick {purpose}.", rule, lambda: options)


class Waiting(NamedTuple):
    source: Source
    ability: "Ability"
    resolve: Callable[[], Flow[object]]


def use_option(source: Source, ability: "Ability") -> Use:
    fighter = source.bearer or source.chosen
    label = ability.name or source.title
    if fighter and label != fighter.name:
        label = f"{label} ({fighter.name})"
    return Use(source.card, fighter.id if fighter else None, ability.name, label=label)


def resolve_together(battle: Battle, waiting: Sequence[Waiting]) -> Flow[None]:
    queues: dict[int, dict[Option, Waiting]] = {}
    for each in waiting:
        queues.setdefault(each.source.seat, {})[use_option(each.source, each.ability)] = each
    seat = min(queues, default=0)
    if len(queues) > 1 and not battle.rehearsal:
        purpose = "who resolves an ability first"
        winner = yield from roll_off(battle, purpose, among=queues)
        ask = ask_who(battle, winner, "first-ability", purpose, SIMULTANEOUS_RULE, queues)
        seat = (yield ask).seat
    while any(queues.values()):
        if queues.get(seat):
            yield from _resolve_one(seat, queues[seat])
        seat = battle.seat_after(seat)


def _resolve_one(seat: int, queue: dict[Option, Waiting]) -> Flow[None]:
    optional = [option for option, each in queue.items() if each.ability.optional]
    skip = DONE if len(optional) == len(queue) else None
    pick = yield Ask(
        seat,
        "ability",
        "Pick an ability to resolve next.",
        SIMULTANEOUS_RULE,
        lambda: [*queue, skip] if skip else list(queue),
        decline=skip,
    )
    if pick == DONE:
        queue.clear()
    else:
        yield from queue.pop(pick).resolve()
