"""The page that lists the rosters: start one, or open, copy, rename or delete one."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, NamedTuple

from wartable.storage.filing import Filed, R
from wartable_app.art import palette, panels, text
from wartable_app.art.palette import Colour
from wartable_app.tables.building import parts
from wartable_app.tables.building.draft import Draft
from wartable_app.tables.building.parts import confirm_deletion
from wartable_app.tables.building.shelf import Shelf
from wartable_app.widgets import (
    Badge,
    Button,
    Caption,
    Column,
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
)

_COLUMNS = 2


class Origin(NamedTuple):
    """A House or a faction, from which a new roster can be started."""

    id: str
    title: str
    blurb: str
    colour: Colour
    icon: str = "plus-circle-outline"


class Summary(NamedTuple):
    facts: Sequence[str]
    colour: Colour
    portraits: Sequence[Widget]
    faults: Sequence[parts.Fault]
    flag: Widget | None = None


class GalleryPage(Column, Generic[R]):
    """`begin` saves a new roster and opens it, and `edit` opens one that is filed."""

    title: str
    origin_columns = _COLUMNS

    def __init__(
        self,
        shelf: Shelf[R],
        warning: str,
        begin: Callable[[R], None],
        edit: Callable[[Filed[R]], None],
        leave: Callable[[], None],
    ) -> None:
        super().__init__(gap=12)
        self.shelf, self._begin, self._edit = shelf, begin, edit
        self._cards = Column(gap=10)
        title = Row(
            Label(self.title, parts.HEADING),
            Divider("#5A4C30", height=30),
            Label(shelf.plural.capitalize(), text.NAME),
            gap=18,
            align="centre",
            height=50,
        )
        footer = Row(
            Button("Back", leave, icon="arrow-left", action="back", height=46),
            self.footnote(),
            Spacer(),
            Icon("folder-open", 18),
            Label(str(shelf.folder()), text.NOTE, may_shorten=True),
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

    def origins(self) -> list[Origin]:
        raise NotImplementedError

    def founded(self, origin: str) -> R:
        raise NotImplementedError

    def start(self, origin: str) -> None:
        self._begin(self.founded(origin))

    def footnote(self) -> Widget | None:
        return None

    def summary(self, roster: R) -> Summary:
        raise NotImplementedError

    def refresh(self) -> None:
        every = self.shelf.filed()
        own = [self._card(each) for each in every if not each.ready_made]
        self._cards.set(
            Caption(f"Start a new {self.shelf.noun}"),
            Grid(*map(self._origin, self.origins()), columns=self.origin_columns, gap=10),
            Caption(f"Your {self.shelf.plural}") if own else None,
            Grid(*own, columns=_COLUMNS, gap=10) if own else None,
            Caption("Ready-made"),
            Grid(*(self._card(e) for e in every if e.ready_made), columns=_COLUMNS, gap=10),
        )

    def _origin(self, origin: Origin) -> Widget:
        colour = origin.colour
        words = Column(
            Label(origin.title, text.TITLE.coloured(colour), may_shorten=True),
            Text(origin.blurb, parts.PROSE, max_lines=4),
            gap=2,
            grow=1,
        )
        return Panel(
            Row(Icon(origin.icon, 36, colour), words, gap=14, align="centre"),
            look=panels.BUTTON,
            on_click=partial(self.start, origin.id),
            name=f"new {origin.id}",
        )

    def _card(self, filed: Filed[R]) -> Widget:
        roster = filed.roster
        if roster is None:
            return self._unreadable(filed)
        facts, colour, portraits, found, flag = self.summary(roster)
        heading = Row(
            Label(roster.name, text.TITLE, may_shorten=True, grow=1),
            flag,
            parts.verdict(found),
            Label(" · ".join(facts), text.NOTE.coloured(colour), may_shorten=True),
            gap=10,
            align="centre",
        )
        crew = Row(*portraits, gap=2, grow=1)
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
            on_click=partial(self._edit, filed),
            padding=(14, 10, 12, 8),
            gap=5,
            name=f"{self.shelf.noun} {filed.id}",
        )

    def _unreadable(self, filed: Filed[R]) -> Widget:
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

    def _tool(self, verb: str, icon: str, filed: Filed[R], do: Callable[[], None]) -> Widget:
        name = f"{verb.lower()} {filed.id}"
        return Button("", do, icon=icon, kind="quiet", tooltip=verb, name=name)

    def _bin(self, filed: Filed[R], name: str) -> Widget:
        return self._tool("Delete", "trash-can-outline", filed, partial(self._ask, filed, name))

    def _copy(self, roster: R) -> None:
        self._begin(self.shelf.titled(roster, self.shelf.free_name(roster.name), ""))

    def _rename(self, filed: Filed[R], roster: R) -> None:
        draft = Draft(self.shelf, roster, filed.path)

        def rename(name: str) -> None:
            draft.rename(name)
            if draft.unsaved:
                self.app.refuse(f"The new name could not be saved: {draft.unsaved}.")
            self.refresh()

        self.app.push(parts.rename_prompt(self.app, self.shelf, roster, rename))

    def _ask(self, filed: Filed[R], name: str) -> None:
        self.app.push(
            confirm_deletion(self.app, filed.path, self.shelf.noun, name, "copy", self.refresh)
        )
