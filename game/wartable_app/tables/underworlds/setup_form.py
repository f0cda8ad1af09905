"""Underworlds' part of the new-game screen: a warband for each seat, and how to set up."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from pygame import Rect

from wartable.storage.underworlds import load_content
from wartable.underworlds import RULESET
from wartable.underworlds.boards import Board
from wartable.underworlds.content import FighterCard
from wartable.underworlds.ruleset import SEATS
from wartable_app.art import palette, panels, text
from wartable_app.tables import forms
from wartable_app.tables.kit import SetupForm
from wartable_app.tables.underworlds import warband_reader
from wartable_app.tables.underworlds.board_gallery import BoardGallery, hazards, preview
from wartable_app.widgets import (
    Button,
    Caption,
    Column,
    Divider,
    Dropdown,
    Icon,
    Label,
    Overlay,
    Panel,
    Row,
    RuleLink,
    Scroll,
    Segmented,
    Spacer,
    Text,
    Widget,
)

if TYPE_CHECKING:
    from wartable_app.app import App

_WAYS = {"random": "Automatic", "picked": "Automatic, on boards I pick", "full": "By the book"}
_ACCOUNTS = {
    "random": (
        "auto-fix",
        "Two boards are drawn at random, and the objectives, hands and fighters are laid out for "
        "you. The game opens at the start of the first round.",
        "underworlds.setup.automatic",
    ),
    "full": (
        "read",
        "The players roll off, choose and join their boards, place the feature tokens, keep or "
        "redraw their hands, and place their fighters one by one.",
        "underworlds.setup.board-order",
    ),
}


@dataclass(slots=True)
class _Choices:
    warbands: list[str] = field(default_factory=list)
    boards: list[str] = field(default_factory=list)
    way: str = "random"


_remembered: WeakKeyDictionary[App, _Choices] = WeakKeyDictionary()


def setup_form(app: App) -> SetupForm:
    return _Form(_remembered.setdefault(app, _Choices()))


class _Form(SetupForm):
    def __init__(self, choices: _Choices) -> None:
        super().__init__(grow=1)
        self._choices = choices
        self._page = Column(gap=16)
        self.set_children([self._page])
        self._read_content()

    @property
    def side_names(self) -> tuple[str, ...]:
        return self._side_names

    @property
    def keywords(self) -> dict[str, Any]:
        choices = self._choices
        setup = "full" if choices.way == "full" else "automatic"
        boards = {"boards": list(choices.boards)} if choices.way == "picked" else {}
        return {"warbands": list(choices.warbands), "setup": setup, **boards}

    def arrange(self) -> None:
        self._page.place(Rect(self.rect))

    def _read_content(self) -> None:
        self._content, self._fault = forms.sound_content(load_content)
        choices, content = self._choices, self._content
        choices.warbands = forms.still_there(choices.warbands, content.warbands, SEATS)
        choices.boards = forms.still_there(choices.boards, content.boards, SEATS)
        self._show()

    def _show(self) -> None:
        state, content = RULESET.start(self._content, warbands=self._choices.warbands)
        self._side_names = tuple(side.name for side in RULESET.sides(state, content))
        warbands = Row(*map(self._warband, range(SEATS)), gap=16, grow=1)
        warning = forms.content_warning(self._fault, self._read_content) if self._fault else None
        self._page.set(warning, warbands, self._setting_up())

    def _warband(self, seat: int) -> Widget:
        content = self._content
        warband = content.warbands[self._choices.warbands[seat]]
        names = {each.id: each.name for each in content.warbands.values()}

        def read() -> None:
            self.app.push(warband_reader.WarbandReader(self.app, content, warband, seat))

        fighters = (_fighter(content.fighters[each], seat) for each in warband.fighters)
        approximate = warband_reader.is_approximate(content, warband)
        colour = palette.side(seat)
        return Panel(
            Row(
                Caption("Warband", colour),
                Dropdown(
                    names, warband.id, partial(self._muster, seat), name=f"warband {seat}", grow=1
                ),
                gap=14,
            ),
            Text(warband.text, text.BODY.coloured("#D5D1C6"), max_lines=3, min_height=42),
            Scroll(Column(*fighters, gap=5), grow=1),
            Row(
                Button("Fighters and cards", read, icon="cards", name=f"read {seat}"),
                Spacer(),
                warband_reader.approximate_flag() if approximate else None,
            ),
            look=forms.side_panel(seat),
            padding=16,
            gap=10,
            grow=1,
        )

    def _setting_up(self) -> Widget:
        way = self._choices.way
        if way == "picked":
            detail = Row(*map(self._board, range(SEATS)), gap=16, height=96)
        else:
            icon, account, rule = _ACCOUNTS[way]
            words = Column(
                Text(account, text.BODY.coloured("#D5D1C6")),
                RuleLink(rule, anchor="left"),
                gap=4,
                justify="centre",
                grow=1,
            )
            detail = Row(Icon(icon, 36), words, gap=20, padding=(14, 0), height=96)
        ways = Segmented(_WAYS, way, self._set_up, name="set-up", grow=1)
        return Panel(Row(Caption("Set-up"), ways, gap=14), detail, padding=16, gap=10)

    def _board(self, seat: int) -> Widget:
        boards = self._content.boards
        board = boards[self._choices.boards[seat]]

        def change() -> None:
            title = f"A board for the {self._side_names[seat]}"
            pick = partial(self._lay, seat)
            self.app.push(_BoardPicker(self.app, title, list(boards.values()), board, pick))

        about = Column(
            Label(
                self._side_names[seat], text.SMALL.coloured(palette.side(seat)), may_shorten=True
            ),
            Label(board.name, text.STRONG, may_shorten=True),
            hazards(board, in_words=True),
            justify="centre",
            gap=2,
            grow=1,
        )
        picture = Column(preview(board, 84), width=146)
        return Panel(
            Row(
                picture,
                about,
                Divider(),
                Label("Change", text.STRONG.coloured(palette.LINK)),
                gap=12,
            ),
            look=panels.INSET,
            on_click=change,
            padding=(8, 6, 14, 6),
            name=f"board {seat}",
            grow=1,
        )

    def _muster(self, seat: int, warband: str) -> None:
        self._choices.warbands[seat] = warband
        self._show()

    def _set_up(self, way: str) -> None:
        self._choices.way = way
        self._show()

    def _lay(self, seat: int, board: Board) -> None:
        self._choices.boards[seat] = board.id
        self._show()


def _fighter(fighter: FighterCard, seat: int) -> Widget:
    name = Row(
        Label(fighter.name, text.Style(18, face="display"), may_shorten=True),
        Icon("crown", 15, palette.GOLD, tooltip="Leader") if fighter.leader else None,
        gap=7,
    )
    weapons = Label(", ".join(each.name for each in fighter.attacks), text.SMALL, may_shorten=True)
    content = Row(
        warband_reader.portrait(fighter, seat, 56),
        Column(name, weapons, justify="centre", grow=1),
        warband_reader.characteristics(fighter),
        gap=10,
        grow=1,
    )
    return Panel(content, look=panels.INSET, padding=(8, 2, 14, 2), grow=1, max_height=84)


class _BoardPicker(Overlay):
    def __init__(
        self,
        app: App,
        title: str,
        boards: Sequence[Board],
        picked: Board,
        then: Callable[[Board], object],
    ) -> None:
        super().__init__(app)
        self._title, self._then = title, then
        self._gallery = BoardGallery(boards, picked, self._pick)

    def build(self) -> Widget:
        return self.sheet(self._title, "hex", self._gallery, max_width=1280, max_height=820)

    def _pick(self, board: Board) -> None:
        self.close()
        self._then(board)
