"""Changes that abilities make, and those that last for a while."""

from enum import StrEnum
from typing import NamedTuple

from wartable.doubles.forces import Trait


class Stat(StrEnum):
    """All that a rule asks `effects.on` about. Amounts add up unless it says otherwise."""

    MOVE = "move"
    ADVANCE = "advance"
    CHARGE = "charge"
    TOUGHNESS = "toughness"
    LEADERSHIP = "leadership"
    """Added to its leadership rolls."""
    CONTROL = "control"
    ATTACKS = "attacks"
    RANGE = "range"
    HIT = "hit"
    WOUND = "wound"
    STRENGTH = "strength"
    AP = "ap"
    """1 improves it."""
    DAMAGE = "damage"
    CRITICAL_HIT = "critical-hit"
    """The lowest face that is critical; likewise for wounds."""
    CRITICAL_WOUND = "critical-wound"
    OVERWATCH = "overwatch"
    """The lowest face on which its snap shots hit."""
    TO_BE_HIT = "to-be-hit"
    """Added to the rolls, AP or Damage of attacks against it, like the next three."""
    TO_BE_WOUNDED = "to-be-wounded"
    AP_TAKEN = "ap-taken"
    DAMAGE_TAKEN = "damage-taken"
    SAVE = "save"
    """1 improves it."""
    INVULNERABLE = "invulnerable"
    """The save that it has; the best counts."""
    FRAGILE_INVULNERABLE = "fragile-invulnerable"
    """A model's invulnerable save ends when it loses a wound that is not mortal."""
    COVER = "cover"
    REROLL_HIT = "reroll-hit"
    """1 for ones, or 6 for any, like all the re-rolls."""
    REROLL_WOUND = "reroll-wound"
    REROLL_SAVE = "reroll-save"
    REROLL_DAMAGE = "reroll-damage"
    REROLL_ADVANCE = "reroll-advance"
    REROLL_CHARGE = "reroll-charge"
    REROLL_LEADERSHIP = "reroll-leadership"
    REROLL_REANIMATION = "reroll-reanimation"
    WEAPON_TRAIT = "weapon-trait"
    """Its weapons gain `Change.trait`."""
    UNIT_TRAIT = "unit-trait"
    """It gains a core ability, such as Feel No Pain."""
    SHOOT_AFTER_ADVANCE = "shoot-after-advance"
    SHOOT_AFTER_FALL_BACK = "shoot-after-fall-back"
    CHARGE_AFTER_ADVANCE = "charge-after-advance"
    CHARGE_AFTER_FALL_BACK = "charge-after-fall-back"
    DISEMBARK_AFTER_ADVANCE = "disembark-after-advance"
    DISEMBARK_RANGE = "disembark-range"
    """Inches that it adds to the 3 within which it must disembark."""
    DESPERATE_ESCAPE = "desperate-escape"
    """It must use Desperate Escape to fall back; the amount is added to the hazard rolls."""
    ACT_WHILE_SHOCKED = "act-while-shocked"
    ACT_AFTER_ADVANCE = "act-after-advance"
    DISCOUNT = "discount"
    """Taken off the cost of a stratagem on it, once a round for each army."""
    FIGHTS_NEXT = "fights-next"
    BEACON = "beacon"
    """It may use Rapid Ingress for nothing, near the point in `Boon.detail`."""
    STATUS = "status"
    """No change in itself: a note for players that `Boon.source` is on the unit."""


class Change(NamedTuple):
    stat: Stat
    amount: int = 1
    when: tuple[str, ...] = ()
    """Conditions that must all hold, such as "melee"."""
    trait: Trait | None = None


class Until(StrEnum):
    ATTACK = "attack"
    """The end of the attacks that a unit is making, or is the next to make."""
    PHASE = "phase"
    TURN = "turn"
    ROUND = "round"
    NEXT_COMMAND = "next-command"
    """The start of its seat's next Command phase."""
    BATTLE = "battle"


class Boon(NamedTuple):
    source: str
    """An ability's id, or a player's own words for one applied by hand."""
    seat: int
    unit: str
    """Empty for one that is on no unit."""
    until: Until
    changes: tuple[Change, ...] = ()
    """With none, it is only a record that the rules keep."""
    detail: str = ""
