"""Weapon abilities: which are enforced, and which of a weapon's apply to an attack."""

from collections.abc import Iterable

from wartable.doubles import keywords
from wartable.doubles.battle import Battle
from wartable.doubles.forces import Trait
from wartable.doubles.powers import effects
from wartable.doubles.powers.boons import Stat
from wartable.doubles.powers.terms import Striking
from wartable.doubles.state import Model, Unit

KNOWN = frozenset(
    {
        *("anti", "assault", "blast", "cleave", "close-quarters", "devastating-wounds"),
        *("extra-attacks", "hazardous", "heavy", "hunter", "ignores-cover", "indirect-fire"),
        *("lance", "lethal-hits", "melta", "one-shot", "precision", "psychic", "rapid-fire"),
        *("sustained-hits", "torrent", "twin-linked"),
    }
)


def of(battle: Battle, model: Model, attack: Striking) -> dict[str, Trait]:
    """Printed or granted, by name. Copies do not stack, so each is the best that applies."""
    assert attack.profile
    granted = effects.by_source(battle, attack.attacker, Stat.WEAPON_TRAIT, model, attack)
    best: dict[str, Trait] = {}
    for trait in (*attack.profile.traits, *[each.trait for _, each in granted]):
        if trait and (not trait.keywords or _is_any(battle, attack.target, trait.keywords)):
            sign, rival = -1 if trait.name == "anti" else 1, best.get(trait.name)
            if not rival or sign * trait.value.mean > sign * rival.value.mean:
                best[trait.name] = trait
    return best


def _is_any(battle: Battle, unit: Unit, wanted: Iterable[str]) -> bool:
    return any(keywords.has(battle, unit, each) for each in wanted)
