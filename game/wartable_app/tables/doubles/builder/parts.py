"""The small pictures and words that the army builder and the new-game form share."""

from collections.abc import Callable

from wartable.doubles.content import Catalogue
from wartable.doubles.forces import Ability
from wartable.doubles.lists import limits, rosters
from wartable.doubles.lists.rosters import Roster
from wartable.doubles.lists.sheets import Codex, Datasheet
from wartable.doubles.powers import effects, library
from wartable.engine.words import counted
from wartable.storage.doubles import kdc, load_content
from wartable_app.art import palette, panels, text
from wartable_app.art.palette import Colour
from wartable_app.screens.credits import WebLink
from wartable_app.tables.building.parts import PROSE
from wartable_app.widgets import Badge, Column, Icon, Label, Panel, Row, Text, Widget

BY_HAND = "doubles.ability.by-hand"
POINTS = text.STRONG.coloured(palette.LINK)
_GLYPHS = {
    "aircraft": "airplane",
    "vehicle": "tank",
    "monster": "paw",
    "epic hero": "star-circle",
    "character": "star",
    "mounted": "motorbike",
    "fortification": "castle",
}
_NO_TEXT = "The data has no text for it."


def warm_up() -> Catalogue:
    """The slow reading, for a background thread."""
    library.powers()
    return load_content()


def loading() -> Widget:
    words = Label("Reading the datasheets…", text.PROMPT.coloured(palette.MUTED), align="centre")
    return Panel(words, justify="centre", grow=1)


def credit() -> Widget:
    words = Label(kdc.CREDIT, text.SMALL, tooltip=kdc.ATTRIBUTION)
    return Row(words, WebLink(kdc.CREDIT_LINK), gap=8, align="centre", padding=(4, 0))


def house_rule() -> Widget:
    why = "The book has no limits for an army this small."
    return Badge("House rule", palette.VIOLET, tooltip=why)


def size_names() -> dict[int, str]:
    return {each.points: f"{each.name}: {each.points:,} points" for each in limits.SIZES}


def remark(icon: str, words: str, colour: Colour) -> Widget:
    line = Text(words, text.SMALL.coloured(colour), grow=1)
    return Row(Icon(icon, 16, colour), line, gap=7, align="centre")


def glyph(sheet: Datasheet) -> Widget:
    icon = next((icon for word, icon in _GLYPHS.items() if word in sheet.keywords), "bolter")
    return Icon(icon, 22, width=28)


def army_facts(codex: Codex, roster: Roster) -> tuple[str, ...]:
    models = counted(sum(each.size for each in roster.entries), "model")
    return codex.name, models, f"{rosters.points(codex, roster):,} points"


def unit_name(codex: Codex, roster: Roster, place: int) -> str:
    """Namesakes are numbered."""
    id_ = roster.entries[place].sheet
    alike = [at for at, each in enumerate(roster.entries) if each.sheet == id_]
    return codex.sheets[id_].name + f" {alike.index(place) + 1}" * (len(alike) > 1)


def unit_row(
    codex: Codex,
    roster: Roster,
    place: int,
    chosen: bool,
    select: Callable[[], object],
    flag: Widget | None = None,
) -> Widget:
    entry = roster.entries[place]
    enhancement = rosters.enhancement_of(codex, entry)
    notes = (
        counted(entry.size, "model") if entry.size > 1 or entry.joins is None else "",
        "" if entry.joins is None else f"With {unit_name(codex, roster, entry.joins)}",
        enhancement.ability.name if enhancement else "",
    )
    words = Column(
        Text(unit_name(codex, roster, place), text.STRONG),
        Text(" · ".join(filter(None, notes)), text.SMALL),
        grow=1,
    )
    line = Row(
        glyph(codex.sheets[entry.sheet]),
        words,
        Icon("crown", 18, palette.GOLD, tooltip="Warlord") if entry.warlord else None,
        flag,
        Label(f"{rosters.price(codex, roster, place):,}", POINTS),
        gap=8,
        align="centre",
    )
    look = panels.SELECTED if chosen else panels.INSET
    return Panel(line, look=look, on_click=select, padding=(6, 2, 10, 2), name=f"unit {place}")


def ability(shown: Ability, aside: str = "") -> Widget:
    """With whether the game enforces it."""
    mark = Badge("Enforced", palette.GREEN, "check")
    if not effects.enforced(shown.id):
        how = "Players apply it by hand during the battle. Its text may be simplified."
        mark = Badge("Not enforced", palette.DANGER_TEXT, "hand-back-right", tooltip=how)
    cost = f"{shown.cost}CP" * (shown.kind == "stratagem")
    aside = ", ".join(filter(None, (aside, cost, "approximate" * shown.approximate)))
    name = Label([text.strong(f"{shown.name}  "), aside], text.SMALL, may_shorten=True, grow=1)
    return Column(Row(name, mark, gap=8, align="centre"), Text(shown.text or _NO_TEXT, PROSE))
