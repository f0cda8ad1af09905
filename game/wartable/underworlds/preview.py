"""The exact odds of an attack before it is made. All of it works on a view's state."""

from fractions import Fraction
from typing import NamedTuple

from wartable.engine.odds import exact_odds
from wartable.engine.options import Option
from wartable.engine.requests import Ask, Flow
from wartable.geometry.hexes import Hex
from wartable.underworlds import characteristics as traits
from wartable.underworlds import combat, damage, drive_back, forms
from wartable.underworlds.battle import Battle
from wartable.underworlds.dice import BLOCK, DICE, DODGE
from wartable.underworlds.moments import Attack, Outcome
from wartable.underworlds.options import Reroll, Strike
from wartable.underworlds.sheets import WeaponSheet, weapon_sheet
from wartable.underworlds.targeting import after_charging


class Odds(NamedTuple):
    """With free re-rolls taken on failed dice, but no counters spent and no reactions."""

    hit: Fraction
    critical: Fraction
    drive_back: Fraction
    """A draw that lets the attacker drive the target back."""
    takes_out: Fraction
    damage: dict[int, Fraction]
    """The chance of each amount, 0 included."""
    surges: dict[str, Fraction]
    """The chance of meeting each Surge in the attacker's hand, where there is any."""


class Note(NamedTuple):
    """Something that bears on the odds."""

    text: str
    rule: str
    helps: bool
    """Whether it favours the attacker."""
    counted: bool = True
    """Whether the odds allow for it."""


class Matchup(NamedTuple):
    weapon: WeaponSheet
    defence: int
    defence_symbols: tuple[str, ...]
    """Those of Block and Dodge that succeed."""
    bounty: int
    notes: tuple[Note, ...]


class _Ending(NamedTuple):
    outcome: Outcome | None
    dealt: int
    out: bool
    surges: tuple[str, ...]


def stage(
    battle: Battle, fighter: str, strike: Strike, charge_to: Hex | None = None, harm: int = 0
) -> tuple[Battle, Attack]:
    """A copy of the battle with the attack about to be made.

    That may be at the end of a Charge, whose route has dealt it `harm` damage.
    """
    staged = battle.content.battle(battle.state.copy(), [])
    staged.field, staged.rehearsal, staged.acting = battle.field, True, 1
    attacker = staged.fighter[fighter]
    if charge_to:
        attacker.at = charge_to
        attacker.wounds += harm
        attacker.tokens = after_charging(attacker.tokens)
    weapon = next(each for each in staged.abilities.weapons[fighter] if each.name == strike.weapon)
    charge = charge_to is not None
    return staged, Attack(attacker, staged.fighter[strike.target], weapon, charge)


def odds(
    battle: Battle, fighter: str, strike: Strike, charge_to: Hex | None = None, harm: int = 0
) -> Odds:
    """For the attack of a Charge that has already moved, `charge_to` is the fighter's own hex."""

    def play() -> Flow[_Ending]:
        staged, attack = stage(battle, fighter, strike, charge_to, harm)
        if harm and attack.attacker.wounds >= traits.wounds(staged, attack.attacker):
            return _Ending(None, 0, False, ())
        yield from combat.resolve_attack(staged, attack)
        met = staged.players[attack.attacker.seat].surges_met
        return _Ending(attack.outcome, attack.dealt, attack.target.out, met)

    endings = exact_odds(play, reroll_failures)
    by_outcome = dict.fromkeys((None, *Outcome), Fraction())
    amounts: dict[int, Fraction] = {}
    surges: dict[str, Fraction] = {}
    for ending, chance in endings.items():
        by_outcome[ending.outcome] += chance
        amounts[ending.dealt] = amounts.get(ending.dealt, 0) + chance
        for card in ending.surges:
            surges[card] = surges.get(card, 0) + chance
    driven = drive_back.can_be_driven(*stage(battle, fighter, strike, charge_to, harm))
    return Odds(
        by_outcome[Outcome.HIT] + by_outcome[Outcome.CRITICAL_HIT],
        by_outcome[Outcome.CRITICAL_HIT],
        by_outcome[Outcome.DRAW] * driven,
        sum((chance for ending, chance in endings.items() if ending.out), Fraction()),
        dict(sorted(amounts.items())),
        surges,
    )


def reroll_failures(ask: Ask) -> Option:
    options = ask.offer()
    if ask.kind == "reroll" and ask.about:
        dice, costs = ask.about["dice"], ask.about["costs"]
        failed = [face for face, good in zip(dice.faces, dice.successes, strict=True) if not good]
        for option in options:
            if isinstance(option, Reroll) and option.face in failed and not costs[option.source]:
                return option
    return ask.decline or options[0]


def matchup(
    battle: Battle, fighter: str, strike: Strike, charge_to: Hex | None = None, harm: int = 0
) -> Matchup:
    """The dice and the modifiers. Much quicker than `odds`."""
    staged, attack = stage(battle, fighter, strike, charge_to, harm)
    good = combat.defence_successes(staged, attack)
    return Matchup(
        weapon_sheet(staged, attack.attacker, attack.moment()),
        traits.defence(staged, attack.target, attack.moment())[0],
        tuple(symbol for symbol in (BLOCK, DODGE) if symbol in good),
        damage.bounty(staged, attack.target),
        (*_position_notes(staged, attack), *_modifier_notes(staged, attack)),
    )


def _position_notes(battle: Battle, attack: Attack) -> list[Note]:
    attacker, target, notes = attack.attacker, attack.target, []
    if not attack.weapon.spell:
        for friend in combat.supporters(battle, attacker, target):
            notes.append(Note(f"Supported by {friend.name}", "underworlds.support.who", True))
    for foe in combat.supporters(battle, target, attacker):
        notes.append(Note(f"{foe.name} supports {target.name}", "underworlds.support.who", False))
    if traits.on_guard(battle, target):
        notes.append(Note(f"{target.name} is on Guard", "underworlds.guard.defence", False))
    elif not drive_back.can_be_driven(battle, attack):
        notes.append(Note("Can’t be driven back", drive_back.RULE, False))
    elif drive_back.is_trapped(battle, attack):
        notes.append(Note("Trapped: a draw hits", "underworlds.combat.trapped", True))
    if traits.has_cleave(battle, attack):
        notes.append(Note("Cleave: Block fails", "underworlds.keyword.cleave", True))
    if traits.has(battle, attacker, "ensnare", attack.moment()):
        notes.append(Note("Ensnare: Dodge fails", "underworlds.keyword.ensnare", True))
    if traits.has(battle, attacker, "breaks ties", attack.moment()):
        notes.append(Note(f"{attack.weapon.name}: a draw hits", "underworlds.combat.draw", True))
    if forms.has_second_form(battle, target):
        notes.append(Note(f"{target.name} changes instead of falling", forms.RULE, False))
    return notes


def _modifier_notes(battle: Battle, attack: Attack) -> list[Note]:
    die = "magic" if attack.weapon.spell else "attack"
    sides = (
        (attack.attacker, die, ("dice", "damage", "re-roll", "innate")),
        (attack.target, "defence", ("defence", "damage taken", "re-roll", "innate")),
    )
    notes = []
    for fighter, die, stats in sides:
        for stat in stats:
            for change, source in traits.changes(battle, fighter, stat, attack.moment()):
                text, rule = f"{source.title}: {change.text}", "underworlds.modifier.order"
                cost = ""
                if stat == "re-roll":
                    cost, rule = change.value.cost, "underworlds.dice.re-roll"
                    if change.value.die not in (die, None) or cost not in ("", *fighter.counters):
                        continue
                    text = f"{fighter.name} may re-roll with {cost}" if cost else text
                elif change.value == 0 or (
                    stat == "innate" and change.value not in DICE[die].faces
                ):
                    continue
                lowers = change.operation == "divide" or (
                    change.operation == "add" and change.value < 0
                )
                for_attacker = fighter is attack.attacker or stat == "damage taken"
                notes.append(Note(text, rule, for_attacker != lowers, not cost))
    return notes
