"""What the rulesets' parts of the new-game screen share."""

from collections.abc import Callable, Collection
from itertools import cycle, islice
from typing import Any, TypeVar

from pygame import Rect

from wartable.errors import BadFile
from wartable.storage.sifting import sifted
from wartable_app.art import palette, panels, text
from wartable_app.tables.kit import SetupForm
from wartable_app.widgets import (
    Badge,
    Button,
    Caption,
    Column,
    Icon,
    Label,
    Panel,
    Row,
    RuleLink,
    Spacer,
    Text,
    Widget,
    Words,
)

Content = TypeVar("Content")

SET_UPS = {"automatic": "Automatic", "full": "Full"}
PICKED = panels.Look(palette.GOLD_PANEL, palette.GOLD, radius=6, border=2)
_FAULTY = panels.Look("#34181F", "#93323F")


class PageForm(SetupForm):
    """One column, which `_show` fills afresh from `_choices`."""

    _choices: Any
    _side_names: tuple[str, ...]

    def __init__(self, gap: int = 10) -> None:
        super().__init__(grow=1)
        self._page = Column(gap=gap)
        self.set_children([self._page])

    @property
    def side_names(self) -> tuple[str, ...]:
        return self._side_names

    def arrange(self) -> None:
        self._page.place(Rect(self.rect))

    def reread(self) -> None:
        self._read_content()

    def _read_content(self) -> None:
        """Load the content again, and show it."""

    def _show(self) -> None:
        raise NotImplementedError

    def _setter(self, name: str) -> Callable[[object], None]:
        def change(value: object) -> None:
            setattr(self._choices, name, value)
            self._show()

        return change


def sound_content(load: Callable[[bool], Content]) -> tuple[Content, BadFile | None]:
    """The content without any faulty file of the player's, and the first such fault."""
    content, faults = sifted(load)
    return content, next(iter(faults.values()), None)


def still_there(chosen: list[str], known: Collection[str], seats: int) -> list[str]:
    """Each seat's id as chosen before or, if that has gone, its usual one."""
    usual = list(islice(cycle(known), seats))
    kept = [old if old in known else new for old, new in zip(chosen, usual, strict=False)]
    return kept + usual[len(kept) :]


def content_warning(fault: BadFile, read_again: Callable[[], object]) -> Widget:
    words: Words = [text.strong("A faulty file of yours is left out. ", base=text.NOTE), str(fault)]
    content = Row(
        Icon("alert", 24, palette.DANGER_TEXT),
        Text(words, text.NOTE.coloured(palette.TEXT), max_lines=3, grow=1),
        Button("Read them again", read_again),
        gap=14,
        align="centre",
    )
    return Panel(content, look=_FAULTY, padding=(16, 8))


def side_panel(seat: int) -> panels.Look:
    return panels.Look(edge=palette.mix(palette.PANEL, palette.side(seat), 0.5), shadow=16)


def setting(title: str, control: Widget, note: str, rule: str, house_rule: bool = False) -> Widget:
    heading = Row(
        Caption(title),
        Badge("House rule", palette.VIOLET) if house_rule else None,
        Spacer(),
        RuleLink(rule, "Rule"),
        gap=10,
        align="centre",
        height=26,
    )
    return Column(heading, control, Label(note, text.SMALL, may_shorten=True), gap=4, grow=1)


def name_for_each_seat(stored: object, seats: int) -> list[str]:
    """From a remembered list, with "" wherever it is short or makes no sense."""
    names = [e if isinstance(e, str) else "" for e in stored] if isinstance(stored, list) else []
    return [*names, *[""] * seats][:seats]
