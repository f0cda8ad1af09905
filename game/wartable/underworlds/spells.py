"""Casting rolls and backlash."""

from dataclasses import replace
from typing import TYPE_CHECKING

from wartable.engine.events import Dice
from wartable.engine.requests import Flow
from wartable.underworlds import damage, rolls, timing
from wartable.underworlds.battle import Battle
from wartable.underworlds.characteristics import has, wizard_level
from wartable.underworlds.dice import CRITICAL, MAGIC_DIE, symbol_name
from wartable.underworlds.moments import Moment, When
from wartable.underworlds.parts import script
from wartable.underworlds.parts.scope import Scope
from wartable.underworlds.state import Deed, Fighter

if TYPE_CHECKING:
    from wartable.underworlds.clauses import Ability

RULE = "underworlds.spell.casting"
BACKLASH_RULE = "underworlds.spell.backlash"
BACKLASH_CRITICALS = 2


def can_attempt(spell: "Ability", scope: Scope, caster: Fighter) -> bool:
    if caster.at is None or not wizard_level(scope.battle, caster):
        return False
    return script.possible(spell.steps, scope.cast_by(caster))


def cast(spell: "Ability", scope: Scope, caster: Fighter) -> Flow[None]:
    battle, name = scope.battle, spell.name or scope.source.title
    scope.cast_by(caster)
    roles = {"caster": caster, "actor": caster}
    moment = Moment(When.BEFORE_CASTING_ROLL, roles, seat=caster.seat, card=scope.source.card)
    yield from timing.open_opportunity(battle, moment)
    successes = 0
    if not caster.out:
        good = {CRITICAL, *spell.cast}
        needs = f"Needs {' + '.join(map(symbol_name, spell.cast))}."
        purpose = rolls.Purpose("casting-roll", f"{caster.name} attempts {name}", RULE, needs)
        number = wizard_level(battle, caster) + moment.amount
        roll = yield from rolls.make_roll(
            battle, caster, MAGIC_DIE, number, lambda: good, moment, purpose
        )
        scope.rolled, successes = tuple(map(str, roll.faces)), roll.successes.count(True)
        yield from suffer_backlash(battle, caster, roll)
        yield from timing.open_opportunity(battle, replace(moment, when=When.AFTER_CASTING_ROLL))

    if caster.out:
        rule, why = BACKLASH_RULE, "The caster is out of action."
    elif successes < len(spell.cast):
        rule, why = RULE, f"{successes} of the {len(spell.cast)} successes needed."
    elif not script.possible(spell.steps, scope):
        rule, why = "underworlds.spell.choices", "There is nothing left to choose."
    else:
        battle.note("cast", RULE, caster.seat, f"{name} is cast", fighter=caster.id)
        yield from record_cast(battle, caster, moment)
        yield from script.run(spell.steps, scope)
        return
    battle.note("spell-fails", rule, caster.seat, f"{name} fails", why, fighter=caster.id)


def suffer_backlash(battle: Battle, wizard: Fighter, roll: Dice) -> Flow[None]:
    if roll.faces.count(CRITICAL) >= BACKLASH_CRITICALS and not has(battle, wizard, "no backlash"):
        cause = damage.Cause("Backlash", BACKLASH_RULE, wizard.seat, wizard)
        yield from damage.deal(battle, wizard, 1, cause)


def record_cast(battle: Battle, caster: Fighter, moment: Moment) -> Flow[None]:
    battle.state.deeds += (Deed("spell", caster.id),)
    roles = moment.roles | {"caster": caster}
    yield from timing.announce(battle, replace(moment, when=When.CAST, roles=roles))
