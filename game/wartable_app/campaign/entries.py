"""A ledger entry, with its dice, its changes and the link to its rule."""

from collections.abc import Iterator

from wartable.campaign import telling
from wartable.campaign.books import ON_ROSTER, Books
from wartable.campaign.content import Lists
from wartable.campaign.fighter_changes import Acquired, Fated, Held, Joined, Lost, Moved, Rested
from wartable.campaign.ledger import Change, Entry
from wartable_app.art import palette, text
from wartable_app.campaign.parts import gang_mark
from wartable_app.campaign.sitting import Sitting
from wartable_app.tables.pieces import die_image
from wartable_app.widgets import Column, Divider, Flow, Label, Row, RuleLink, Spacer, Text, Widget

_SIGNS = {"+": palette.GREEN, "−": palette.DANGER_TEXT}
_MOST_DICE_BESIDE = 3


def when(entry: Entry) -> str:
    if not entry.war:
        return "Founding"
    return f"War {entry.war}, Cycle {entry.cycle}" if entry.cycle else f"War {entry.war}"


def worth_telling(entry: Entry) -> list[Change]:
    """Without those that would mislead, as that a fighter who is sold is no longer a captive."""
    new = {each.item for each in entry.changes if isinstance(each, Acquired)}
    fates = (each for each in entry.changes if isinstance(each, Fated))
    gone = {each.fighter for each in fates if each.fate not in ON_ROSTER}
    return [
        each
        for each in entry.changes
        if not (isinstance(each, Moved) and each.item in new)
        and not (isinstance(each, Held | Rested) and each.fighter in gone)
    ]


def _changes(lists: Lists, books: Books, entry: Entry) -> Iterator[tuple[str, str]]:
    """Whose each is, if the entry leaves that open, and what it does."""
    for change in worth_telling(entry):
        fighter, gang = getattr(change, "fighter", None), getattr(change, "gang", None)
        whose = ""
        if fighter is not None and not isinstance(change, Joined | Moved | Lost):
            name = books.fighters[fighter].name
            whose = name * (len(entry.fighters) > 1 or name not in entry.cause)
        elif gang not in (None, entry.gang):
            whose = books.gangs[gang].name
        if words := telling.tell(lists, books, change):
            yield whose, words


def change_label(words: str, whose: str = "") -> Widget:
    style = text.Style(15, _SIGNS.get(words[0], palette.GOLD), "semibold")
    return Label([text.Run(f"{whose}: " * bool(whose), text.NOTE), words], style, may_shorten=True)


def entry_row(sitting: Sitting, entry: Entry, ruled: bool = True, dated: bool = False) -> Widget:
    """`ruled` puts a line above it, and `dated` says when it was."""
    books = sitting.books
    dice = []
    if roll := entry.dice:
        dice = [die_image(roll.die, face, "plain", 30) for face in roll.faces]
    beside = 0 < len(dice) <= _MOST_DICE_BESIDE
    unnamed_first = sorted(_changes(sitting.lists, books, entry), key=lambda each: bool(each[0]))
    changes = [change_label(what, whose) for whose, what in unnamed_first]
    date = Label(when(entry), text.SMALL.coloured(palette.FAINT)) if dated else None
    link = RuleLink(entry.rule, max_width=190, anchor="bottom") if entry.rule else None
    foot = Flow(*changes, date, gap=10, grow=1) if changes or date else None
    repeats = any(what == f"−{entry.note}".rstrip(".") for _, what in unnamed_first)
    note = Text(entry.note, text.NOTE, grow=not foot) if entry.note and not repeats else None
    lines = [
        Text(entry.cause, text.STRONG, grow=not (note or foot)),
        Flow(*dice, gap=2) if dice and not beside else None,
        note,
        foot,
    ]
    *upper, last = filter(None, lines)
    words = Column(*upper, Row(last, link, gap=10), gap=2, grow=1)
    mark = Spacer(width=18) if entry.gang is None else gang_mark(books, entry.gang, 18)
    row = Row(
        Column(mark, padding=(0, 2, 0, 0)),
        Row(*dice, gap=2, anchor="top") if beside else None,
        words,
        gap=8,
        padding=(0, 7),
    )
    return Column(Divider("#2B2E38") if ruled else None, row)
