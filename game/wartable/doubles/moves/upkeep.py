"""Models that leave or rejoin a unit other than by attacks, and reserves at a turn's end."""

from collections.abc import Callable, Sequence
from math import inf
from typing import Any

import numpy as np

from wartable.doubles import keywords
from wartable.doubles.battle import Battle, refusal
from wartable.doubles.combat import damage
from wartable.doubles.ground.survey import COHERENCY, SPAN, is_coherent, survey
from wartable.doubles.moves import moving
from wartable.doubles.options import Casualties
from wartable.doubles.state import Model, Place, Unit
from wartable.engine.options import Option
from wartable.engine.requests import Flow
from wartable.engine.words import counted
from wartable.geometry.massed.bases import SLACK, Bases, gaps

_RULE = "move.regaining-coherency"
_MOST_PROPOSED = 3


def enforce_coherency(battle: Battle) -> Flow[None]:
    for team in (battle.state.turn, 1 - battle.state.turn):
        for unit in battle.units(team):
            if not survey(battle).coherent(unit):
                yield from _regain_coherency(battle, unit)


def recall_aircraft(battle: Battle) -> None:
    """At the end of their opponent's turn, unless the battle ends with it."""
    state = battle.state
    if state.round < state.last_round or state.turn == state.first:
        for unit in battle.units(1 - state.turn):
            if keywords.has(battle, unit, "aircraft"):
                moving.leave_table(battle, unit, "reserves.aircraft")


def lose_reserves(battle: Battle, *, final: bool) -> Flow[None]:
    """Those that have never arrived, or at the last all of them, with their passengers."""
    for unit in battle.units(place=Place.RESERVES):
        if final or not unit.has_arrived:
            for each in (*battle.passengers(unit), unit):
                yield from lose(battle, each, each.models, "reserves.never-arrived", quiet=final)


def lose(
    battle: Battle, unit: Unit, models: Sequence[Model], rule: str, *, quiet: bool = False
) -> Flow[None]:
    """They are destroyed. If that is `quiet`, they set nothing off."""
    yield from damage.remove_models(battle, unit, tuple(models), rule, triggers=not quiet)


def give_up(battle: Battle, unit: Unit, count: int, rule: str, prompt: str) -> Flow[None]:
    """Its owner chooses so many models to lose."""

    def check(ids: tuple[int, ...]) -> None:
        if len(ids) != count:
            raise refusal(rule, f"Choose {counted(count, 'model')}.")

    if count >= len(unit.models):
        return lose(battle, unit, unit.models, rule)
    cheapest = sorted(unit.models, key=lambda each: (battle.kind(unit, each).character, -each.id))
    return _ask(battle, unit, rule, prompt, [tuple(each.id for each in cheapest[:count])], check)


def return_model(battle: Battle, unit: Unit, model: Model) -> Flow[bool]:
    """One of its fallen, with the damage that is given. Whether there was room for it."""
    rule = "move.returning"
    if unit.place is Place.TABLE:
        foes = tuple(survey(battle).foes(unit))
        coming = moving.mover(battle, unit, "return", inf, targets=foes, model=model.id)
        prompt = f"Set up the returning {battle.kind(unit, model).name} of {unit.name}."
        if not coming.proposals:
            return False
        if (answer := (yield from moving.ask_where(battle, coming, rule, prompt))) is None:
            return False
        model = model._replace(at=answer.places[0])
    unit.fallen = tuple([each for each in unit.fallen if each.id != model.id])
    unit.models = tuple(sorted([*unit.models, model]))
    title = f"One {battle.kind(unit, model).name} returned to {unit.name}"
    data: dict[str, Any] = {"unit": unit.id, "models": (model.id,), "ends": (tuple(model.at),)}
    battle.note("returned", rule, unit.seat, title, **data)
    return True


def _regain_coherency(battle: Battle, unit: Unit) -> Flow[None]:
    bases, ids = survey(battle).of(unit), [each.id for each in unit.models]

    def whole_without(gone: Sequence[int]) -> bool:
        return is_coherent(bases[[each not in gone for each in ids]])

    def check(gone: tuple[int, ...]) -> None:
        if not whole_without(gone):
            raise refusal(_RULE, "The rest would still be out of coherency.")
        if any(whole_without(gone[:each]) for each in range(len(gone))):
            raise refusal(_RULE, "Remove models only until the rest are in coherency.")

    worth = {each.id: 1 + 9 * battle.kind(unit, each).character for each in unit.models}
    found = []
    for kept in dict.fromkeys(_cluster(bases, each) for each in range(len(ids))):
        gone = sorted((e for n, e in enumerate(ids) if n not in kept), key=worth.__getitem__)
        found.append(next(tuple(gone[:n]) for n in range(len(ids)) if whole_without(gone[:n])))
    found = sorted(dict.fromkeys(found), key=lambda gone: sum(map(worth.__getitem__, gone)))
    prompt = f"{unit.name} is out of coherency. Choose the models that it loses."
    return _ask(battle, unit, _RULE, prompt, found[:_MOST_PROPOSED], check)


def _cluster(bases: Bases, first: int) -> frozenset[int]:
    """As many as can be gathered in coherency about one model, the nearest first."""
    between, kept = gaps(bases, bases) - SLACK, [first]
    while True:
        near = between[kept]
        fits = (near.min(axis=0) <= COHERENCY) & (near.max(axis=0) <= SPAN)
        fits[kept] = False
        if not fits.any():
            return frozenset(kept)
        kept.append(int(np.where(fits, near.max(axis=0), inf).argmin()))


def _ask(
    battle: Battle,
    unit: Unit,
    rule: str,
    prompt: str,
    proposed: Sequence[tuple[int, ...]],
    check: Callable[[tuple[int, ...]], None],
) -> Flow[None]:
    models = {each.id: each for each in unit.models}

    def check_answer(answer: Option) -> None:
        ids = answer.models if isinstance(answer, Casualties) else ()
        if not ids or len(set(ids) & set(models)) != len(ids):
            raise refusal(rule, f"Name models of {unit.name}, each once.")
        check(ids)

    options = [Casualties(each, label=f"Lose {counted(len(each), 'model')}") for each in proposed]
    answer: Casualties = yield battle.ask(
        *(unit.seat, "removal", rule, prompt, lambda: options),
        check=check_answer,
        free=True,
        about={"unit": unit.id},
    )
    yield from lose(
        battle, unit, [models[each] for each in answer.models], rule, quiet=rule == _RULE
    )
