"""A datasheet to read: its profiles, weapons, abilities and keywords."""

from collections.abc import Iterable, Sequence

from wartable.doubles.combat import pools
from wartable.doubles.combat.traits import KNOWN
from wartable.doubles.forces import Stats, Weapon
from wartable.doubles.lists import outfits, rosters
from wartable.doubles.lists.rosters import Entry
from wartable.doubles.lists.sheets import Codex, Datasheet, Item
from wartable.doubles.powers.notices import CORE_ABILITIES
from wartable.engine.words import counted, inches
from wartable_app.art import palette, panels, text
from wartable_app.tables.building.parts import PROSE
from wartable_app.tables.doubles.builder import parts
from wartable_app.tables.doubles.panels.unit_card import trait_term
from wartable_app.tables.massed.unit_card import section
from wartable_app.widgets import Caption, Column, Flow, Label, Panel, Row, Text, Widget

_CELL = 58


def heading(sheet: Datasheet, price: str) -> Widget:
    name = Label(sheet.name, text.NAME.coloured(palette.GOLD), may_shorten=True, grow=1)
    return Row(parts.glyph(sheet), name, Label(price, parts.POINTS), gap=8, align="centre")


def least_price(sheet: Datasheet) -> int:
    return rosters.base_price(sheet, outfits.sizes(sheet)[0])


def datasheet(codex: Codex, sheet: Datasheet, entry: Entry | None = None) -> Widget:
    """With what `entry` carries, or else the standard wargear, before the other options."""
    entry = entry or outfits.standard(sheet)
    carried = [item for item, _ in rosters.carried(sheet, entry)]
    every = [item for role in sheet.roles for item in role.items.values()]
    weapons, abilities = _weapons_of(carried), rosters.abilities_of(codex, entry)
    spare = [each for each in _weapons_of(every) if each not in weapons]
    optional = dict.fromkeys(e.ability for e in every if e.ability and e.ability not in abilities)
    core = [
        trait_term(each, each.name in CORE_ABILITIES, f"doubles.attack.{each.name}")
        for each in sheet.traits
    ]
    told = [Flow(*core, gap=10)] * bool(core) + [parts.ability(each) for each in abilities]
    return Column(
        *_profiles(sheet),
        *_weapon_table("Weapons", weapons),
        *section("Abilities", told),
        *_weapon_table("Other weapons", spare),
        *section("With other wargear", [parts.ability(each) for each in optional]),
        Caption("Details"),
        *(Text(each, PROSE) for each in _details(codex, sheet)),
        Text(", ".join(each.title() for each in sheet.keywords), text.SMALL),
        gap=6,
    )


def _cells(values: Sequence[object], style: text.Style) -> list[Widget]:
    return [Label(str(e), style, align="centre", width=_CELL, may_shorten=True) for e in values]


def _head(title: str, *columns: str) -> Widget:
    return Row(Caption(title, grow=1), *_cells(columns, text.SMALL), padding=(0, 4, 8, 0))


def _line(name: str, values: Sequence[object], below: Widget | None) -> Widget:
    line = Row(Label(name, text.STRONG, may_shorten=True, grow=1), *_cells(values, text.BODY))
    return Panel(line, below, look=panels.INSET, padding=(8, 3), gap=0)


def _profiles(sheet: Datasheet) -> list[Widget]:
    names: dict[Stats, list[str]] = {}
    for role in sheet.roles:
        names.setdefault(role.stats, []).append(role.name)
    rows = [_head("Profile", "M", "T", "Sv", "W", "Ld", "OC")]
    for stats, alike in names.items():
        move, toughness, save, wounds, leadership, control, ranged, melee = stats
        values = inches(move), toughness, f"{save}+", wounds, f"{leadership}+", control
        saves = {" against shooting": ranged, " in melee": melee}
        saves = {"": ranged} if ranged == melee else saves
        words = ", ".join(f"{roll}+{when}" for when, roll in saves.items() if roll)
        note = Label(f"Invulnerable save {words}", text.SMALL) if words else None
        rows.append(_line(sheet.name if len(names) == 1 else ", ".join(alike), values, note))
    return rows


def _weapons_of(items: Iterable[Item]) -> list[Weapon]:
    found = {(e.name, e.profiles): e for item in items for e in item.weapons}
    return sorted(found.values(), key=lambda each: (not each.profiles[0].range, each.name))


def _weapon_table(title: str, weapons: Sequence[Weapon]) -> list[Widget]:
    rows = []
    for weapon in weapons:
        for index, each in enumerate(weapon.profiles):
            reach = inches(each.range) if each.range else "Melee"
            skill, ap = f"{each.skill}+" if each.skill else "N/A", str(each.ap).replace("-", "−")
            terms = [
                trait_term(e, e.name in KNOWN, f"doubles.weapon.{e.name}") for e in each.traits
            ]
            values = reach, each.attacks, skill, each.strength, ap, each.damage
            below = Flow(*terms, gap=10) if terms else None
            rows.append(_line(pools.name_of(weapon, index), values, below))
    return [_head(title, "Range", "A", "Hit", "S", "AP", "D"), *rows] if rows else []


def _details(codex: Codex, sheet: Datasheet) -> list[str]:
    largest = {rosters.base_price(sheet, size): size for size in outfits.sizes(sheet)}
    prices = (f"{counted(size, 'model')} for {cost:,}" for cost, size in largest.items())
    dearer = " Later copies cost more." * any(each.first_copy > 1 for each in sheet.prices)
    lines = [f"Points: {'; '.join(prices)}.{dearer}"]
    if sheet.attaches:
        names = [codex.sheets[e].name for e in sheet.bodyguards if e in codex.sheets]
        names = names or [each.replace("-", " ").title() for each in sheet.bodyguards]
        lines.append(f"{sheet.attaches.title()} for: {', '.join(names) or 'no unit in the data'}.")
    if sheet.hold:
        lines.append(f"It carries {counted(sheet.hold.capacity, 'model')}.")
    if any(each.approximate_base for each in sheet.roles):
        lines.append("Its base is approximate: it plays as a circle.")
    return lines
