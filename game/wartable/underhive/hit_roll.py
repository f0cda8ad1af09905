"""A ranged attack's hit roll."""

from typing import Any

from wartable.engine.events import Dice
from wartable.engine.requests import Flow
from wartable.engine.words import inches
from wartable.underhive.aiming import Stance
from wartable.underhive.battle import Battle
from wartable.underhive.dice import D6, d6
from wartable.underhive.hooks import Aim
from wartable.underhive.words import itemised

IMPROBABLE = 7


def roll_to_hit(battle: Battle, aim: Aim, stance: Stance) -> Flow[int]:
    """The natural roll of a hit, or 0 for a miss."""
    seat, need, rule = aim.shooter.seat, aim.need, "shooting.hit-roll"
    terms = [inches(aim.distance), f"BS {aim.skill}+", itemised(aim.modifiers.values())]
    note = "Through the ductway." if stance.through else f"{', '.join(filter(None, terms))}."
    target = aim.target.id if aim.target else ""
    if need >= IMPROBABLE:
        rule, title = "shooting.improbable-shot", "An improbable shot: first a 6"
        face = yield from d6(seat, title, rule, 6)
        dice = Dice(D6.name, (face,), (face == 6,))
        need = max(2, aim.skill)
        data: dict[str, Any] = {"target": target, "hit": False, "need": 6, "then": need}
        battle.note("hit-roll", rule, seat, title, note, dice=dice, **data)
        if face < 6:
            return 0
        note = "Unmodified."
    face = yield from d6(seat, f"{aim.shooter.name} to hit, on {need}+", rule, need)
    dice, title = Dice(D6.name, (face,), (face >= need,)), f"To hit, on {need}+"
    data = {"target": target, "hit": face >= need, "need": need}
    battle.note("hit-roll", rule, seat, title, note, dice=dice, **data)
    return face if face >= need else 0
