"""What stands between one model and an attack that has wounded."""

from wartable.doubles.battle import Battle
from wartable.doubles.combat import pools
from wartable.doubles.combat.terms import NEVER, Guard, Modifier, Pool, Test
from wartable.doubles.powers import effects, rolls
from wartable.doubles.powers.boons import Stat
from wartable.doubles.state import Model


def guard_of(battle: Battle, pool: Pool, model: Model) -> Guard:
    attack, unit = pool.attack, pool.attack.target

    def total(stat: Stat) -> int:
        return effects.total(battle, unit, stat, model=model, attack=attack)

    printed = battle.kind(unit, model).stats.save
    changes = pools.modifiers(battle, unit, Stat.SAVE, model, attack)
    ap = min(0, pool.blow.ap - total(Stat.AP_TAKEN))
    armour = min(NEVER, max(2, printed - sum([each.amount for each in changes])) - ap)
    changes += [Modifier("AP", ap, "doubles.attack.save")] * bool(ap)
    invulnerable = effects.invulnerable(battle, unit, model, attack)
    fragile = bool(invulnerable and total(Stat.FRAGILE_INVULNERABLE))
    reroll = 0 if fragile else rolls.allowance(battle, unit, "save", model, attack)[1]
    save = Test(armour, 6, reroll, f"Sv {printed}+", tuple(changes))
    if 0 < invulnerable < armour:
        save = Test(max(2, invulnerable), 6, reroll, "invulnerable")
    pain = effects.trait(battle, unit, "feel-no-pain", model=model, attack=attack)
    worn = armour if fragile else save.need
    return Guard(save, worn, total(Stat.DAMAGE_TAKEN), pain.value.plus if pain else 0)
