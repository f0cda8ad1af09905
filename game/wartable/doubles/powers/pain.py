"""Power from Pain: the tokens, and Empowering a unit. A unified force has one pool."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from wartable.doubles.powers import library, records
from wartable.doubles.powers.boons import Until
from wartable.doubles.powers.moments import When
from wartable.doubles.powers.phrases import COMMAND_START, STATUS, give, target
from wartable.doubles.powers.terms import At, Cue, Offer, Part, Trigger, Usable
from wartable.doubles.state import Unit
from wartable.engine.requests import Interlude
from wartable.engine.words import counted, listed

ID = "drukhari/power-from-pain"
EMPOWERED = f"status:{ID}"


class Pain(NamedTuple):
    """When a Pain ability lets its unit be Empowered."""

    moments: tuple[At, ...]
    helps: Callable[[Cue, Unit], object] = lambda cue, unit: True
    """Whether it could do anything for the unit now."""


def power_from_pain(abilities: dict[str, Pain]) -> tuple[Part, ...]:
    def usable(at: At) -> Usable:
        timely = {id_: each for id_, each in abilities.items() if at in each.moments}
        return Usable(at, lambda cue: _offers(cue, timely), _empower)

    moments = dict.fromkeys(at for each in abilities.values() for at in each.moments)
    return (
        Trigger(COMMAND_START, lambda cue: _gain(cue, "the Command phase")),
        Trigger(At(When.DESTROYED), lambda cue: _feed(cue, "is destroyed")),
        Trigger(At(When.SHOCKED), lambda cue: _feed(cue, "fails a battle-shock roll")),
        *map(usable, moments),
    )


def is_empowered(cue: Cue, unit: Unit) -> bool:
    return bool(records.find(cue.battle, ID, unit))


def _feed(cue: Cue, news: str) -> Interlude:
    return () if cue.subject.team == cue.team else _gain(cue, f"{cue.subject.name} {news}")


def _gain(cue: Cue, why: str) -> Interlude:
    _change(cue, 1, "core.pain-tokens", f"A Pain token: {why}")
    return ()


def _offers(cue: Cue, timely: dict[str, Pain]) -> Iterator[Offer]:
    battle, chosen = cue.battle, cue.moment.unit
    if not (left := battle.players[cue.seat].pain):
        return
    for unit in [chosen] if chosen else cue.friends():
        if unit.seat in cue.seats and not is_empowered(cue, unit):
            own = [id_ for id_ in timely if library.has(battle, unit, id_)]
            if own := [id_ for id_ in own if timely[id_].helps(cue, unit)]:
                names = listed(battle.content.abilities[each].name for each in own)
                yield Offer(unit, words=f"Empower {unit.name}, for {names} (1 token of {left})")


def _empower(cue: Cue, offer: Offer) -> Interlude:
    give(cue, unit := target(offer), Until.PHASE, STATUS, detail="empowered")
    _change(cue, -1, "core.empowered", f"{unit.name} is Empowered")
    return ()


def _change(cue: Cue, amount: int, rule: str, title: str) -> None:
    pool = cue.battle.players[cue.seat]
    pool.pain += amount
    note = f"{counted(pool.pain, 'Pain token')} in the pool."
    cue.battle.note("pain", rule, cue.decider, title, note, amount=amount, total=pool.pain)
