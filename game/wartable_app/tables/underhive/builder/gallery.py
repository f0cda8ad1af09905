"""The page that lists the gangs: start one, or open, copy, rename or delete one."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from wartable.engine.words import counted
from wartable.storage.underhive import rosters
from wartable.storage.underhive.rosters import Filed
from wartable.underhive.content import Catalogue, House, Rank
from wartable.underhive.lists import Hire, Roster, cost, faults
from wartable.underhive.lists.at_random import fresh_name, gang_name
from wartable_app.art import palette, panels, text
from wartable_app.tables.underhive.builder import parts
from wartable_app.tables.underhive.builder.draft import Draft, copy_name
from wartable_app.widgets import (
    Badge,
    Button,
    Caption,
    Column,
    Confirm,
    Divider,
    Grid,
    Icon,
    Label,
    Panel,
    Row,
    Scroll,
    Spacer,
    Text,
    Widget,
    Words,
)

_COLUMNS = 2
_MOST_PORTRAITS = 14


class Gallery(Column):
    def __init__(
        self,
        catalogue: Catalogue,
        warning: str,
        edit: Callable[[Draft], None],
        leave: Callable[[], None],
    ) -> None:
        super().__init__(gap=12)
        self._catalogue, self._edit = catalogue, edit
        self._cards = Column(gap=10)
        title = Row(
            Label("Underhive", text.Style(34, palette.GOLD, "display")),
            Divider("#5A4C30", height=30),
            Label("Gangs", text.NAME),
            gap=18,
            align="centre",
            height=50,
        )
        footer = Row(
            Button("Back", leave, icon="arrow-left", action="back", height=46),
            Spacer(),
            Icon("folder-open", 18),
            Label(str(rosters.roster_folder()), text.NOTE, may_shorten=True),
            gap=10,
            align="centre",
        )
        self.set(
            title,
            Text(warning, text.NOTE.coloured(palette.DANGER_TEXT), max_lines=2)
            if warning
            else None,
            Panel(Scroll(self._cards, grow=1), grow=1),
            footer,
        )
        self.refresh()

    def refresh(self) -> None:
        every = rosters.filed(self._catalogue)
        own = [self._card(each) for each in every if not each.ready_made]
        self._cards.set(
            Caption("Start a new gang"),
            Grid(*map(self._house, self._catalogue.houses.values()), columns=_COLUMNS, gap=10),
            Caption("Your gangs") if own else None,
            Grid(*own, columns=_COLUMNS, gap=10) if own else None,
            Caption("Ready-made"),
            Grid(*(self._card(e) for e in every if e.ready_made), columns=_COLUMNS, gap=10),
        )

    def _house(self, house: House) -> Widget:
        colour = palette.side(parts.seat_of(self._catalogue, house.id))
        words = Column(
            Label(f"New {house.name} gang", text.TITLE.coloured(colour), may_shorten=True),
            Text(house.blurb, parts.PROSE, max_lines=2),
            gap=2,
            grow=1,
        )
        return Panel(
            Row(Icon("plus-circle-outline", 36, colour), words, gap=14, align="centre"),
            look=panels.BUTTON,
            on_click=partial(self._found, house),
            name=f"new {house.id}",
        )

    def _card(self, filed: Filed) -> Widget:
        catalogue, roster = self._catalogue, filed.roster
        if roster is None:
            return self._unreadable(filed)
        found = faults(catalogue, roster)
        colour = palette.side(parts.seat_of(catalogue, roster.house))
        standing = None
        if any(not each.missing for each in found):
            standing = Badge("Not legal", palette.DANGER_TEXT, "alert")
        elif found:
            standing = Badge("Unfinished", palette.GOLD, "progress-alert")
        facts = (
            catalogue.houses[roster.house].name,
            counted(len(roster.fighters), "fighter"),
            f"{cost(catalogue, roster):,} credits",
        )
        heading = Row(
            Label(roster.name, text.TITLE, may_shorten=True, grow=1),
            parts.house_rule_flag() if roster.whole_armoury else None,
            standing,
            Label(" · ".join(facts), text.NOTE.coloured(colour), may_shorten=True),
            gap=10,
            align="centre",
        )
        shown = roster.fighters[:_MOST_PORTRAITS]
        crew = Row(*(parts.portrait(catalogue, roster, each, 34) for each in shown), gap=2, grow=1)
        own = not filed.ready_made
        tools = Row(
            crew,
            self._tool("Copy", "content-copy", filed, partial(self._copy, roster)),
            self._tool("Rename", "pencil", filed, partial(self._rename, filed, roster))
            if own
            else None,
            self._bin(filed, roster.name) if own else None,
            gap=4,
            align="centre",
        )
        about = roster.blurb or (found[0].reason if found else "Ready for battle.")
        return Panel(
            heading,
            Label(about, parts.PROSE, may_shorten=True),
            tools,
            look=panels.INSET,
            on_click=lambda: self._edit(Draft(catalogue, roster, filed.path, filed.ready_made)),
            padding=(14, 10, 12, 8),
            gap=5,
            name=f"gang {filed.id}",
        )

    def _unreadable(self, filed: Filed) -> Widget:
        name = filed.path.name.encode(errors="replace").decode()
        cause = (
            ": ".join(filter(None, (filed.fault.place, filed.fault.cause))) if filed.fault else ""
        )
        heading = Row(
            Label(name, text.STRONG, may_shorten=True, grow=1),
            Badge("Cannot be read", palette.DANGER_TEXT, "alert"),
            self._bin(filed, name),
            gap=10,
            align="centre",
        )
        why = Text(cause, text.NOTE.coloured(palette.DANGER_TEXT), max_lines=3)
        return Panel(heading, why, look=panels.INSET, padding=(14, 10, 12, 8), gap=5)

    def _tool(self, verb: str, icon: str, filed: Filed, do: Callable[[], None]) -> Widget:
        name = f"{verb.lower()} {filed.id}"
        return Button("", do, icon=icon, kind="quiet", tooltip=verb, name=name)

    def _bin(self, filed: Filed, name: str) -> Widget:
        return self._tool("Delete", "trash-can-outline", filed, partial(self._ask, filed, name))

    def _found(self, house: House) -> None:
        catalogue, stream = self._catalogue, parts.chance()
        taken = tuple(each.roster.name for each in rosters.filed(catalogue) if each.roster)
        roster = Roster(gang_name(catalogue, house.id, stream, taken), house.id)
        leader = Hire(fresh_name(catalogue, roster, stream), Rank.LEADER)
        self._begin(replace(roster, fighters=(leader,)))

    def _copy(self, roster: Roster) -> None:
        self._begin(replace(roster, name=copy_name(self._catalogue, roster.name), blurb=""))

    def _begin(self, roster: Roster) -> None:
        draft = Draft(self._catalogue, roster, None)
        draft.save()
        self._edit(draft)

    def _rename(self, filed: Filed, roster: Roster) -> None:
        draft = Draft(self._catalogue, roster, filed.path)

        def rename(name: str) -> None:
            draft.change(replace(roster, name=name))
            if draft.unsaved:
                self.app.refuse(f"The new name could not be saved: {draft.unsaved}.")
            self.refresh()

        self.app.push(parts.rename_prompt(self.app, roster, rename))

    def _ask(self, filed: Filed, name: str) -> None:
        body: Words = [text.strong(name), " will be gone for good. Saved games keep their copy."]
        delete = partial(self._delete, filed)
        self.app.push(
            Confirm(self.app, "Delete this gang?", body, delete, yes="Delete", dangerous=True)
        )

    def _delete(self, filed: Filed) -> None:
        try:
            filed.path.unlink(missing_ok=True)
        except OSError as error:
            self.app.refuse(f"The gang could not be deleted: {error.strerror or error}.")
        self.refresh()
