"""Sentences on what a move or an attack would do."""

from collections.abc import Iterator, Sequence

from wartable.doubles.battle import Battle
from wartable.doubles.combat import forecast
from wartable.doubles.ground import sight
from wartable.doubles.ground.survey import supposing, survey
from wartable.doubles.options import Attack
from wartable.doubles.state import Unit
from wartable.engine.words import listed
from wartable.geometry.plane import Point
from wartable.practice.hint_terms import percent

_WORTH_TELLING = 0.05


def attack(battle: Battle, option: Attack, snap: bool) -> Iterator[str]:
    found = forecast.of_attack(battle, option, snap=snap)
    for id_, toll in found.tolls.items():
        target = battle.unit[id_]
        wounds, models = f"{toll.damage:.1f}", f"{toll.mean:.1f}"
        loss = f"{wounds} wounds"
        if len(target.models) > 1:
            loss = f"{models} models" if models == wounds else f"{loss} and {models} models"
        yield f"{target.name} can expect to lose {loss}."
        if toll.destroyed >= _WORTH_TELLING:
            yield f"The chance to destroy it is {percent(toll.destroyed)}."
    if found.hazards:
        yield f"Hazardous weapons cost it about {found.backlash:.1f} wounds."


def arriving(battle: Battle, unit: Unit, places: Sequence[Point]) -> Iterator[str]:
    before, after = survey(battle), supposing(battle, unit, places)
    had, has = set(before.objectives(unit)), set(after.objectives(unit))
    for words, numbers in (("comes in range of", has - had), ("leaves", had - has)):
        if numbers:
            yield f"It {words} {listed(battle.layout.objectives[e].name for e in sorted(numbers))}."
    if foes := after.foes(unit):
        yield f"It is engaged with {listed(battle.unit[each].name for each in foes)}."
    elif sight.hidden(battle, unit, after).all():
        yield "It is hidden there, and has cover."
    elif sight.sheltered(battle, unit, after).all():
        yield "It has cover there."
