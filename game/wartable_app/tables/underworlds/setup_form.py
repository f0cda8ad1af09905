"""Underworlds' part of the new-game screen: how many play, with what, and how to set up."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any

from wartable.storage.underworlds import load_content
from wartable.underworlds import RULESET
from wartable.underworlds.boards import Board
from wartable.underworlds.ruleset import MOST_SEATS, SEATS
from wartable_app.art import palette, panels, text
from wartable_app.decks import DeckPicker
from wartable_app.tables import forms
from wartable_app.tables.underworlds.board_gallery import BoardPicker, hazards, preview
from wartable_app.tables.underworlds.warband_panel import WarbandPanel
from wartable_app.widgets import (
    Badge,
    Button,
    Caption,
    Column,
    Divider,
    Icon,
    Label,
    Panel,
    Row,
    RuleLink,
    Segmented,
    Stack,
    Text,
    Widget,
)

if TYPE_CHECKING:
    from wartable_app.app import App

_REMEMBERED = "setup.underworlds"
_MULTIPLAYER_RULE = "underworlds.multiplayer.game"
_WAYS = {"random": "Automatic", "picked": "Automatic, on boards I pick", "full": "By the book"}
_ACCOUNTS = {
    "random": (
        "auto-fix",
        "The boards are drawn at random, and the objectives, hands and fighters are laid out for "
        "you. The game opens at the start of the first round.",
        ("underworlds.setup.automatic", "underworlds.multiplayer.automatic"),
    ),
    "full": (
        "read",
        "The players roll off, choose and join their boards, place the feature tokens, keep or "
        "redraw their hands, and place their fighters one by one.",
        ("underworlds.setup.board-order", "underworlds.multiplayer.boards"),
    ),
}
"""An icon, the words, and the rule for two players and for more."""


@dataclass(slots=True)
class _Choices:
    """The lists have a place for every seat that there could be."""

    seats: int = SEATS
    warbands: list[str] = field(default_factory=list)
    decks: list[str] = field(default_factory=list)
    """The names of saved decks, or "" for the ready-made one."""
    boards: list[str] = field(default_factory=list)
    way: str = "random"

    @classmethod
    def recalled(cls, stored: object) -> _Choices:
        """Whatever is missing or makes no sense is as usual."""
        given = stored if isinstance(stored, dict) else {}

        def names(key: str) -> list[str]:
            return forms.name_for_each_seat(given.get(key), MOST_SEATS)

        seats = next((each for each in RULESET.seat_counts if each == given.get("seats")), SEATS)
        way = next((each for each in _WAYS if each == given.get("way")), "random")
        return cls(seats, names("warbands"), names("decks"), names("boards"), way)


class UnderworldsForm(forms.PageForm):
    _choices: _Choices

    def __init__(self, app: App) -> None:
        super().__init__()
        self._app, self._choices = app, _Choices.recalled(app.recall(_REMEMBERED))
        self._read_content()

    @property
    def keywords(self) -> dict[str, Any]:
        choices, seats = self._choices, self._choices.seats
        setup = "full" if choices.way == "full" else "automatic"
        keywords: dict[str, Any] = {"warbands": choices.warbands[:seats], "setup": setup}
        if choices.way == "picked":
            keywords["boards"] = choices.boards[:seats]
        if any(decks := [each.cards for each in self._decks]):
            keywords["decks"] = decks
        return keywords

    def take_deck(self, force: str, deck: str | None) -> None:
        if force in self._content.warbands:
            self._choices.warbands[0] = force
            self._deal(0, deck)

    def _read_content(self) -> None:
        self._content, self._fault = forms.sound_content(load_content)
        choices, content = self._choices, self._content
        choices.warbands = forms.still_there(choices.warbands, content.warbands, MOST_SEATS)
        choices.boards = forms.still_there(choices.boards, content.boards, MOST_SEATS)
        self._show()

    def _show(self) -> None:
        choices, seats = self._choices, range(self._choices.seats)
        state, content = RULESET.start(self._content, warbands=choices.warbands[: len(seats)])
        self._side_names = tuple(side.name for side in RULESET.sides(state, content))
        self._decks = [self._deck(seat) for seat in seats]
        cells = [self._warband(seat) for seat in seats]
        if len(cells) % 2:
            add = Button("Add a player", partial(self._seat, len(seats) + 1), icon="plus")
            cells.append(Stack(Row(add, anchor="centre"), grow=1))
        rows = (Row(*cells[first : first + 2], gap=10, grow=1) for first in seats[::2])
        warning = forms.content_warning(self._fault, self._read_content) if self._fault else None
        self._page.set(warning, self._players(), *rows, self._setting_up())

    def _players(self) -> Widget:
        seats = self._choices.seats
        counts = {each: f"{each} players" for each in RULESET.seat_counts}
        flag = Row(
            Badge("Reconstruction", icon="tilde", anchor="centre"),
            Label(
                "The rules for three and four are pieced together.",
                text.NOTE,
                may_shorten=True,
                grow=1,
            ),
            RuleLink(_MULTIPLAYER_RULE, "How it plays", anchor="centre"),
            gap=12,
            grow=1,
        )
        return Row(
            Segmented(counts, seats, self._seat, name="seats", width=380),
            Panel(flag, padding=(6, 0, 12, 0), grow=1) if seats > SEATS else None,
            gap=10,
        )

    def _deck(self, seat: int) -> DeckPicker:
        warband, chosen = self._choices.warbands[seat], self._choices.decks[seat] or None
        deal = partial(self._deal, seat)
        return DeckPicker(
            self._app, "underworlds", warband, chosen, deal, name=f"deck {seat}", grow=1
        )

    def _warband(self, seat: int) -> Widget:
        content, choices = self._content, self._choices
        warband, muster = content.warbands[choices.warbands[seat]], partial(self._muster, seat)
        small = choices.seats > SEATS
        return WarbandPanel(content, seat, warband, self._decks[seat], muster, small)

    def _setting_up(self) -> Widget:
        way, seats = self._choices.way, self._choices.seats
        if way == "picked":
            detail = Row(*map(self._board, range(seats)), gap=10, height=76)
        else:
            icon, account, rules = _ACCOUNTS[way]
            words = Column(
                Text(account, text.BODY.coloured("#D5D1C6")),
                RuleLink(rules[seats > SEATS], anchor="left"),
                gap=2,
                justify="centre",
                grow=1,
            )
            detail = Row(Icon(icon, 36), words, gap=20, padding=(14, 0), height=76)
        ways = Segmented(_WAYS, way, self._set_up, name="set-up", grow=1)
        return Panel(Row(Caption("Set-up"), ways, gap=14), detail, padding=(16, 10), gap=6)

    def _board(self, seat: int) -> Widget:
        boards, roomy = self._content.boards, self._choices.seats == SEATS
        board, side = boards[self._choices.boards[seat]], self._side_names[seat]

        def change() -> None:
            title, pick = f"A board for the {side}", partial(self._lay, seat)
            self._app.push(BoardPicker(self._app, title, list(boards.values()), board, pick))

        about = Column(
            Label(side, text.SMALL.coloured(palette.side(seat)), may_shorten=True),
            Label(board.name, text.STRONG, may_shorten=True),
            hazards(board, in_words=roomy),
            justify="centre",
            grow=1,
        )
        link = (Divider(), Label("Change", text.STRONG.coloured(palette.LINK))) if roomy else ()
        picture = Column(preview(board, 68), width=118 if roomy else 92)
        return Panel(
            Row(picture, about, *link, gap=12 if roomy else 6),
            look=panels.INSET,
            on_click=change,
            padding=(6, 3, 14 if roomy else 4, 3),
            name=f"board {seat}",
            tooltip="" if roomy else f"{board.name}. Click to change it.",
            grow=1,
        )

    def _seat(self, seats: int) -> None:
        self._choices.seats = seats
        self._changed()

    def _muster(self, seat: int, warband: str) -> None:
        self._choices.warbands[seat] = warband
        self._changed()

    def _deal(self, seat: int, deck: str | None) -> None:
        """Every seat's list is read again, as the builder may have changed any saved deck."""
        self._choices.decks[seat] = deck or ""
        self._changed()

    def _set_up(self, way: str) -> None:
        self._choices.way = way
        self._changed()

    def _lay(self, seat: int, board: Board) -> None:
        self._choices.boards[seat] = board.id
        self._changed()

    def _changed(self) -> None:
        self._app.remember(_REMEMBERED, asdict(self._choices))
        self._show()
