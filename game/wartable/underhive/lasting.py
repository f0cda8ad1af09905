"""The Lasting Injuries table. A campaign battle rolls on it, and the campaign applies it."""

from typing import NamedTuple

D66 = tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7))
"""Every result of the roll."""


class Injury(NamedTuple):
    name: str
    rule: str
    text: str
    """What it does, in a few words."""
    recovery: bool = True
    penalties: tuple[str, ...] = ()
    """The fields of `Profile` that each get one worse."""
    critical: bool = False
    dead: bool = False


def _injury(name: str, rule: str, text: str, *penalties: str, **terms: bool) -> Injury:
    return Injury(name, f"campaign.injury.{rule}", text, penalties=penalties, **terms)


def _maiming(name: str, rule: str, *penalties: str) -> Injury:
    worse = " and ".join([each.replace("_", " ").title() for each in penalties])
    return _injury(name, rule, f"Goes into recovery, with {worse} one worse.", *penalties)


LESSON_LEARNED = _injury("Lesson Learned", "lesson-learned", "Goes into recovery, and gains D3 XP.")
OUT_COLD = _injury("Out Cold", "out-cold", "No lasting harm.", recovery=False)
CRITICAL = _injury(
    "Critical Injury", "critical", "Dies unless the Doc saves it.", recovery=False, critical=True
)
MEMORABLE_DEATH = _injury(
    "Memorable Death", "memorable-death", "Killed outright.", recovery=False, dead=True
)
TABLE = {
    11: LESSON_LEARNED,
    26: OUT_COLD,
    45: _injury("Grievous Injury", "grievous", "Goes into recovery."),
    46: _maiming("Humiliated", "humiliated", "leadership", "cool"),
    51: _maiming("Head Injury", "head", "intelligence", "willpower"),
    52: _maiming("Eye Injury", "eye", "ballistic_skill"),
    53: _maiming("Hand Injury", "hand", "weapon_skill"),
    54: _maiming("Hobbled", "hobbled", "move"),
    55: _maiming("Spinal Injury", "spinal", "strength"),
    56: _maiming("Enfeebled", "enfeebled", "toughness"),
    65: CRITICAL,
    66: MEMORABLE_DEATH,
}
"""By the highest roll that gives each."""


def injury_for(d66: int) -> Injury:
    if d66 not in D66:
        raise ValueError(f"a D66 cannot roll {d66}")
    return next(injury for highest, injury in TABLE.items() if d66 <= highest)
