"""A campaign's fighters and items, as rows and cards."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias

from wartable.campaign import values
from wartable.campaign.books import ON_ROSTER, Books, Fate, Item, Member, Recovery, Role
from wartable.campaign.content import Lists
from wartable.campaign.fighting.line_up import rank_of
from wartable.campaign.telling import role_name, ware_name
from wartable.engine.words import counted
from wartable.underhive.content import Perk
from wartable.underhive.lists import profiles
from wartable.underhive.lists.roster import AMMO_CACHE, CACHE_PERK
from wartable.underhive.words import cite
from wartable_app.art import palette, panels, text
from wartable_app.art.palette import Colour
from wartable_app.campaign.parts import inset
from wartable_app.tables.parts import Term
from wartable_app.tables.underhive.art.fighters import Figure
from wartable_app.tables.underhive.builder import parts
from wartable_app.tables.underhive.panels import figures
from wartable_app.widgets import (
    Badge,
    Caption,
    Column,
    Flow,
    Grid,
    Icon,
    Label,
    Panel,
    Row,
    Spacer,
    Text,
    Widget,
    Words,
)

ItemTools: TypeAlias = Callable[[Item], Widget | None]
"""Gives what stands at the right of an item's name, such as a button."""

_FATES = {
    Fate.CRITICAL: ("Critical Injury", "hospital"),
    Fate.KILLED: ("Killed", "skull"),
    Fate.DEAD: ("Dead", "skull"),
    Fate.RETIRED: ("Retired", "account-remove"),
    Fate.SOLD: ("Sold", "handcuffs"),
    Fate.RELEASED: ("Released", "account-remove"),
    Fate.LEFT: ("Left", "account-remove"),
}


def by_rank(fighters: Iterable[Member]) -> list[Member]:
    return sorted(fighters, key=lambda each: [*Role].index(each.role))


def portrait(lists: Lists, books: Books, fighter: int, size: float) -> Widget:
    member, weapons = books.fighters[fighter], lists.catalogue.weapons
    held = (weapons[each.ware].glyph for each in books.gear(fighter) if each.ware in weapons)
    glyph = "skull" if member.fate is Fate.DEAD else next(held, "") or "fist"
    rank, seat = rank_of(member), member.gang % len(palette.SIDES)
    return figures.portrait(Figure(glyph, seat, rank, spent=not member.available), size)


def _statuses(books: Books, member: Member) -> Iterator[tuple[str, str, Colour]]:
    if member.fate in _FATES:
        grave = member.fate in (Fate.CRITICAL, Fate.KILLED, Fate.DEAD)
        yield *_FATES[member.fate], palette.DANGER_TEXT if grave else palette.MUTED
    if member.fate not in ON_ROSTER:
        return
    if member.captor is not None:
        yield f"Held by {books.gangs[member.captor].name}", "handcuffs", palette.VIOLET
    if member.recovery is not Recovery.NONE:
        spores = member.recovery is Recovery.SPORES
        yield "Spore sickness" if spores else "In recovery", "bandage", palette.GOLD


def status_badges(books: Books, fighter: int) -> list[Widget]:
    """Whatever keeps it from fighting."""
    statuses = _statuses(books, books.fighters[fighter])
    return [Badge(words, colour, icon) for words, icon, colour in statuses]


def fighter_row(
    lists: Lists,
    books: Books,
    fighter: int,
    on_click: Callable[[], object] | None = None,
    selected: bool = False,
    trailing: Widget | None = None,
) -> Widget:
    """It is named "fighter ID". Without `trailing`, it ends in the fighter's value."""
    member = books.fighters[fighter]
    role = text.Run(f"  {role_name(lists, member)}", text.SMALL.coloured(palette.LINK))
    held = (each.ware for each in books.gear(fighter) if each.ware in lists.catalogue.weapons)
    about: Words = ", ".join(ware_name(lists, each) for each in held) or "Unarmed"
    if status := next(_statuses(books, member), None):
        about = [text.Run(status[0], text.SMALL.coloured(status[2]))]
    words = Column(
        Label([member.name, role], text.STRONG, may_shorten=True),
        Label(about, text.SMALL, may_shorten=True),
        grow=1,
    )
    worth = Column(
        Label(
            str(values.fighter_value(lists, books, fighter)),
            text.STRONG.coloured(palette.LINK),
            align="right",
            tooltip="Its value in credits",
        ),
        Label(f"{member.xp} XP", text.SMALL, align="right"),
    )
    return Panel(
        Row(portrait(lists, books, fighter, 40), words, trailing or worth, gap=9, align="centre"),
        look=panels.SELECTED if selected else panels.INSET,
        on_click=on_click,
        padding=(6, 2, 10, 2),
        name=f"fighter {fighter}",
    )


def profile_grid(member: Member) -> Widget:
    """What has changed since it was hired is marked with an arrow, and coloured."""
    now, once = map(profiles.characteristics, (member.profile, member.original))
    cells = []
    for key, number, before, field in zip(
        now, member.profile, member.original, member.profile._fields, strict=True
    ):
        better = (number < before) == now[key].endswith("+")
        arrow, colour = ("↑", palette.GREEN) if better else ("↓", palette.DANGER_TEXT)
        meaning = field.replace("_", " ").title()
        if number == before:
            arrow, colour = "", palette.TEXT
        else:
            meaning += f": it was {once[key]} when hired"
        cells.append(
            Panel(
                Label(key + arrow, text.SMALL, align="centre"),
                Label(now[key], text.Style(17, colour, "bold"), align="centre"),
                look=panels.INSET,
                padding=(0, 3),
                gap=0,
                tooltip=meaning,
            )
        )
    return Grid(*cells, columns=len(cells), gap=3)


def _title(icon: str, name: Widget, about: str, tool: Widget | None) -> Widget:
    note = Label(about, text.SMALL, may_shorten=True, grow=1)
    return Row(Icon(icon, 22), name, note, tool, gap=9, align="centre")


def _perk_lines(perk: Perk, about: str = "", tool: Widget | None = None) -> list[Widget]:
    name = Term(perk.name, cite(perk.id), parts.ITEM, perk.text)
    return [_title(parts.perk_icon(perk), name, about, tool), *parts.perk_lines(perk)]


def ware_lines(lists: Lists, ware: str, tool: Widget | None = None) -> list[Widget]:
    """Its name, and its profiles or what it does."""
    catalogue = lists.catalogue
    weapon_id, _, ammunition = ware.partition("/")
    if weapon_id not in catalogue.weapons:
        return _perk_lines(catalogue.perks[CACHE_PERK if ware == AMMO_CACHE else ware], "", tool)
    weapon = catalogue.weapons[weapon_id]
    name = Label(ware_name(lists, ware), parts.ITEM, may_shorten=True)
    if ammunition:
        mode = next(each for each in weapon.modes if each.id == ammunition)
        return [_title("ammunition", name, weapon.name, tool), parts.mode_lines(mode, named=False)]
    modes = (parts.mode_lines(each) for each in weapon.modes if not each.extra)
    return [_title(weapon.glyph or "fist", name, parts.weapon_kind(weapon), tool), *modes]


def item_card(lists: Lists, item: Item, *fitted: Item, tools: ItemTools | None = None) -> Widget:
    """An item, with those that are fitted to it."""
    every = (ware_lines(lists, e.ware, tools(e) if tools else None) for e in (item, *fitted))
    return inset(*(line for lines in every for line in lines))


def fighter_heading(lists: Lists, books: Books, fighter: int) -> Widget:
    member = books.fighters[fighter]
    facts = (
        role_name(lists, member),
        f"{member.xp} XP",
        counted(member.advancements, "Advancement"),
    )
    worth = f"{values.fighter_value(lists, books, fighter)} credits"
    words = Column(
        Row(
            Label(member.name, text.NAME, may_shorten=True),
            Spacer(),
            Label(worth, text.STRONG.coloured(palette.LINK)),
            gap=8,
        ),
        Flow(Label(" · ".join(facts), text.NOTE), *status_badges(books, fighter), gap=8),
        gap=2,
        grow=1,
    )
    return Row(portrait(lists, books, fighter, 66), words, gap=12, align="centre")


def belongings(
    lists: Lists, books: Books, fighter: int, card: int = 0, item_tools: ItemTools | None = None
) -> Iterator[Widget]:
    """One equipment set, and the fighter's skills and injuries."""
    member, catalogue = books.fighters[fighter], lists.catalogue
    items = books.cards(fighter)[card]
    ids = {each.id for each in items}
    loose = [each for each in items if each.on not in ids]
    weapons = [each for each in loose if each.ware in catalogue.weapons]
    wargear = [each for each in loose if each not in weapons]
    if weapons:
        yield Caption("Weapons")
    for weapon in weapons:
        fitted = (each for each in items if each.on == weapon.id)
        yield item_card(lists, weapon, *fitted, tools=item_tools)
    if member.skills:
        yield Caption("Skills")
    yield from (inset(*_perk_lines(catalogue.perks[each])) for each in member.skills)
    if wargear or member.armour:
        yield Caption("Armour and wargear")
    if member.armour:
        yield inset(*_perk_lines(catalogue.perks[member.armour], "Came with the fighter"))
    yield from (item_card(lists, each, tools=item_tools) for each in wargear)
    if hireling := lists.hirelings.get(member.hired_as):
        yield Row(Caption(hireling.name), Badge("Approximate", icon="tilde"), gap=8)
        yield inset(Text(hireling.text, parts.PROSE))
    if member.injuries:
        yield Caption("Lasting Injuries")
        yield inset(
            parts.notice(
                ", ".join(member.injuries),
                "campaign.injury.penalties",
                "bandage",
                palette.DANGER_TEXT,
            )
        )


def fighter_card(
    lists: Lists, books: Books, fighter: int, card: int = 0, item_tools: ItemTools | None = None
) -> Column:
    """It needs 480 design units of width, and a `Scroll` round it."""
    return Column(
        fighter_heading(lists, books, fighter),
        profile_grid(books.fighters[fighter]),
        *belongings(lists, books, fighter, card, item_tools),
        gap=6,
    )
