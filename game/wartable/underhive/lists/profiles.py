"""Profiles in the notation of a fighter's card."""

from wartable.engine.words import inches, signed
from wartable.underhive.content import Mode, Profile
from wartable.underhive.words import cite

NOTHING = "–"
_CHARACTERISTICS = ("M", "WS", "BS", "S", "T", "W", "I", "A", "Ld", "Cl", "Wil", "Int")
_AMOUNTS = ("S", "T", "W", "A")


def characteristics(profile: Profile) -> dict[str, str]:
    return {
        key: inches(number) if key == "M" else f"{number}{'+' * (key not in _AMOUNTS)}"
        for key, number in zip(_CHARACTERISTICS, profile, strict=True)
    }


def numbers(mode: Mode) -> dict[str, str]:
    """Range and Accuracy are Short / Long, or one value where there is only the one range."""
    accuracy = _modifier(mode.accuracy_long)
    if mode.short:
        accuracy = f"{_modifier(mode.accuracy_short)} / {accuracy}"
    strength = str(mode.strength or NOTHING)
    if mode.relative:
        strength = "S" + signed(mode.strength) * bool(mode.strength)
    return {
        "Range": _ranges(mode),
        "Acc": accuracy,
        "Str": strength,
        "AP": _modifier(mode.ap),
        "D": str(mode.damage or NOTHING),
        "Ammo": f"{mode.ammo}+" if mode.ammo else NOTHING,
    }


def traits(mode: Mode) -> dict[str, str]:
    """Each as it is printed, with the id of its rule."""
    brackets = {"blast": f" ({inches(mode.blast)})", "rapid-fire": f" ({mode.rapid_fire})"}
    parts = {"unwieldy": "-melee" if "melee" in mode.traits else "-shooting"}
    return {
        each.replace("-", " ").title() + brackets.get(each, ""): cite(
            f"trait.{each}{parts.get(each, '')}"
        )
        for each in mode.traits
    }


def _ranges(mode: Mode) -> str:
    if "template" in mode.traits:
        return "T"
    if "grenade" in mode.traits:
        return "S×3"
    reaches = ["E"] if "melee" in mode.traits else []
    return " / ".join(reaches + [inches(each) for each in (mode.short, mode.long) if each])


def _modifier(amount: int) -> str:
    return signed(amount) if amount else NOTHING
