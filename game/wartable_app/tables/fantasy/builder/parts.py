"""The small pictures and words that the army builder and the new-game form share."""

from wartable.engine.words import counted
from wartable.fantasy.content import WARLORD, Army, Catalogue, UnitType
from wartable.fantasy.lists import UNIQUE
from wartable.fantasy.state import SEATS
from wartable_app.tables.fantasy.art import tokens
from wartable_app.widgets import Image, Widget


def seat_of(content: Catalogue, faction: str) -> int:
    """The seat whose colour and token a faction is shown in, outside a game."""
    return list(content.factions).index(faction) % len(SEATS)


def portrait(unit: UnitType, seat: int, size: float, tooltip: str = "") -> Widget:
    return Image(
        lambda room: tokens.portrait(seat, unit, min(room) * 0.43),
        width=size,
        height=size,
        anchor="centre",
        tooltip=tooltip,
    )


def portraits(content: Catalogue, army: Army, seat: int, most: int) -> list[Widget]:
    types = ((content.units[id_], size) for id_, size in army.units[:most])
    return [portrait(unit, seat, 34, mustered(unit, size)) for unit, size in types]


def mustered(unit: UnitType, size: int) -> str:
    return unit.name if size == 1 else f"{unit.name} ×{size}"


def army_facts(content: Catalogue, army: Army) -> tuple[str, ...]:
    return (
        content.factions[army.faction].name,
        counted(sum(size for _, size in army.units), "model"),
        f"{content.points(army):,} points",
    )


def role(unit: UnitType) -> str:
    """Such as "Level 1 caster" or "Cavalry, shooters"."""
    words = [each for each in unit.keywords if each not in (WARLORD, UNIQUE)]
    if unit.caster is not None:
        words = [f"level {unit.caster} caster", *(each for each in words if each != "infantry")]
    return ", ".join(words).capitalize() or "Troops"
