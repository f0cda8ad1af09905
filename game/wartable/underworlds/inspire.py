"""Meeting Inspire conditions, and turning fighter cards over."""

from wartable.engine.requests import Flow, Interlude
from wartable.underworlds import damage
from wartable.underworlds.battle import Battle
from wartable.underworlds.characteristics import has
from wartable.underworlds.moments import Moment
from wartable.underworlds.parts.scope import Scope
from wartable.underworlds.state import Fighter


def notice(battle: Battle, moment: Moment) -> None:
    """Once met is enough, even if the condition is false again by the time of the flip."""
    for goal, source in battle.abilities.inspires[moment.when]:
        fighter = source.bearer
        if fighter and Scope(battle, source, moment).meets(goal.conditions):
            fighter.inspiring = fighter.inspiring or can_inspire(battle, fighter)


def flip_waiting(battle: Battle) -> Interlude:
    for fighter in battle.fighters:
        if fighter.inspiring:
            return _flip_waiting(battle)
    return ()


def _flip_waiting(battle: Battle) -> Flow[None]:
    for fighter in battle.fighters:
        if fighter.inspiring:
            fighter.inspiring = False
            card = battle.content.fighters[fighter.card]
            yield from inspire(battle, fighter, card.inspire_rule, card.inspire_text)


def can_inspire(battle: Battle, fighter: Fighter) -> bool:
    return not (fighter.out or fighter.inspired or has(battle, fighter, "cannot be inspired"))


def inspire(battle: Battle, fighter: Fighter, rule: str, why: str) -> Flow[None]:
    if can_inspire(battle, fighter):
        title = f"{fighter.name} is Inspired"
        battle.note("inspire", rule, fighter.seat, title, why, fighter=fighter.id)
        yield from _flip(battle, fighter)


def uninspire(battle: Battle, fighter: Fighter, why: str) -> Flow[None]:
    if fighter.inspired:
        title = f"{fighter.name} is no longer Inspired"
        rule = "underworlds.inspire.lasting"
        battle.note("uninspire", rule, fighter.seat, title, why, fighter=fighter.id)
        yield from _flip(battle, fighter)


def _flip(battle: Battle, fighter: Fighter) -> Flow[None]:
    fighter.inspired = not fighter.inspired
    battle.abilities_changed()
    yield from damage.check_everyone(battle)
