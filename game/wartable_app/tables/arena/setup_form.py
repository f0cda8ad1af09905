"""Arena Mortis' part of the new-game screen: the fighters, their decks, the board and the Lens."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any

from wartable.arena import RULESET, muster
from wartable.arena.content import COLLECTION
from wartable.arena.state import ROUNDS, SEATS
from wartable.storage.arena import load_content
from wartable.underworlds.boards import Board
from wartable_app.art import palette, panels, text
from wartable_app.decks import DeckPicker
from wartable_app.tables import forms
from wartable_app.tables.arena import lens_card
from wartable_app.tables.arena.entrant_panel import EntrantPanel
from wartable_app.tables.underworlds.board_gallery import BoardPicker, preview
from wartable_app.widgets import (
    Badge,
    Button,
    Caption,
    Column,
    Divider,
    Dropdown,
    Grid,
    Icon,
    Label,
    Panel,
    Row,
    RuleLink,
    Segmented,
    Spacer,
    Stack,
    Text,
    Toggle,
    Widget,
)

if TYPE_CHECKING:
    from wartable_app.app import App

_REMEMBERED = "setup.arena"
_MOST_SEATS = max(SEATS)
_WAYS = {"automatic": "Automatic set-up", "full": "Set up by the book"}
_ACCOUNTS = {
    "automatic": "The Lens and the fighters are placed for you.",
    "full": "The players place the Lens and their fighters, in the order of a secret deal.",
}


@dataclass(slots=True)
class _Choices:
    """The lists have a place for every seat that there could be. "" leaves it to the game."""

    seats: int = muster.DEFAULT_SEATS
    fighters: list[str] = field(default_factory=list)
    decks: list[str] = field(default_factory=lambda: [""] * _MOST_SEATS)
    """The names of saved decks."""
    board: str = ""
    lens: str = ""
    lens_effects: bool = True
    setup: str = "automatic"

    @classmethod
    def recalled(cls, stored: object) -> _Choices:
        """Whatever is missing or makes no sense is as usual."""
        given = stored if isinstance(stored, dict) else {}
        choices = cls()
        for key, usual in asdict(choices).items():
            found = given.get(key)
            if isinstance(found, list):
                found = forms.name_for_each_seat(found, _MOST_SEATS)
            if type(found) is type(usual):
                setattr(choices, key, found)
        choices.seats = choices.seats if choices.seats in SEATS else muster.DEFAULT_SEATS
        choices.setup = choices.setup if choices.setup in _WAYS else "automatic"
        return choices


class ArenaForm(forms.PageForm):
    _choices: _Choices

    def __init__(self, app: App) -> None:
        super().__init__()
        self._app, self._choices = app, _Choices.recalled(app.recall(_REMEMBERED))
        self._read_content()

    @property
    def keywords(self) -> dict[str, Any]:
        choices = self._choices
        decks = [each.cards for each in self._decks]
        optional = {"board": choices.board, "lens": choices.lens, "decks": any(decks) and decks}
        return {
            "fighters": choices.fighters[: choices.seats],
            "setup": choices.setup,
            "lens_effects": choices.lens_effects,
            **{key: value for key, value in optional.items() if value},
        }

    def take_deck(self, force: str, deck: str | None) -> None:
        if force in self._content.fighters:
            self._choices.fighters[0] = force
            self._set_for(self._choices.decks, 0, deck)

    def _read_content(self) -> None:
        self._content, self._fault = forms.sound_content(load_content)
        choices, content = self._choices, self._content
        choices.fighters = forms.still_there(choices.fighters, muster.line_up(content), _MOST_SEATS)
        choices.board = choices.board if choices.board in content.boards else ""
        choices.lens = choices.lens if choices.lens in content.lenses else ""
        self._show()

    def _show(self) -> None:
        choices, seats = self._choices, self._choices.seats
        state, content = RULESET.start(self._content, fighters=choices.fighters[:seats])
        self._side_names = tuple(side.name for side in RULESET.sides(state, content))
        self._decks = [self._deck(seat) for seat in range(seats)]
        cells = [self._entrant(seat) for seat in range(seats)]
        if seats % 2:
            add = Button("Add a player", partial(self._set, "seats", seats + 1), icon="plus")
            cells.append(Stack(Row(add, anchor="centre"), grow=1))
        across = len(cells) // 2
        rows = (Row(*row, gap=10, grow=1) for row in (cells[:across], cells[across:]))
        warning = forms.content_warning(self._fault, self._read_content) if self._fault else None
        ground = Row(self._boards(), Divider(), self._lenses(), gap=14)
        self._page.set(warning, self._heading(), *rows, Panel(ground, padding=(14, 10)))

    def _heading(self) -> Widget:
        choices = self._choices
        counts = {each: f"{each} players" for each in SEATS}
        rounds = f"{ROUNDS[choices.seats]} rounds"
        ways = Segmented(_WAYS, choices.setup, partial(self._set, "setup"), name="set-up")
        return Row(
            Segmented(counts, choices.seats, partial(self._set, "seats"), name="seats", width=420),
            Panel(Label(rounds, text.BODY), look=panels.WELL, padding=(14, 8)),
            Spacer(),
            Column(ways, tooltip=_ACCOUNTS[choices.setup], width=380),
            gap=14,
            align="centre",
        )

    def _deck(self, seat: int) -> DeckPicker:
        fighter, chosen = self._choices.fighters[seat], self._choices.decks[seat] or None
        deal = partial(self._set_for, self._choices.decks, seat)
        return DeckPicker(self._app, "arena", fighter, chosen, deal, name=f"deck {seat}", grow=1)

    def _entrant(self, seat: int) -> Widget:
        fighters = self._choices.fighters
        enter = partial(self._set_for, fighters, seat)
        return EntrantPanel(self._content, seat, fighters[seat], self._decks[seat], enter)

    def _boards(self) -> Widget:
        """The Arena's own, and any other that has been picked."""
        boards, chosen = self._content.boards, self._choices.board
        own = [each for each in boards.values() if each.collection == COLLECTION]
        other = boards[chosen] if chosen and boards[chosen] not in own else None
        by_the_book = self._choices.setup == "full"

        def tile(
            key: str, name: str, picture: Widget, pick: Callable[[], object], picked: bool
        ) -> Widget:
            return Panel(
                Stack(picture, height=62),
                Label(name, text.Style(14), align="centre", may_shorten=True),
                look=forms.PICKED if picked else panels.INSET,
                on_click=pick,
                padding=(3, 4),
                gap=1,
                name=f"board {key}",
            )

        left_open = ("First Place picks", "numeric-1-box") if by_the_book else ("Either", "shuffle")
        pick = partial(self._set, "board")
        tiles = [
            tile("open", left_open[0], Icon(left_open[1], 32), partial(pick, ""), not chosen),
            *(tile(e.id, e.name, preview(e, 62), partial(pick, e.id), e.id == chosen) for e in own),
            tile(
                "other",
                other.name if other else "Another…",
                preview(other, 62) if other else Icon("hexagon-multiple", 32),
                partial(self._browse, other or next(iter(boards.values()))),
                other is not None,
            ),
        ]
        return Column(Caption("Board"), Grid(*tiles, columns=len(tiles), gap=6), gap=4, grow=1)

    def _browse(self, shown: Board) -> None:
        def pick(board: Board) -> None:
            self._set("board", board.id)

        boards = list(self._content.boards.values())
        self._app.push(BoardPicker(self._app, "The Arena’s board", boards, shown, pick))

    def _lenses(self) -> Widget:
        choices, lenses = self._choices, self._content.lenses
        lens = lenses.get(choices.lens)
        names = {"": "Drawn at random"} | {each.id: each.name for each in lenses.values()}
        words = lens.brief or lens.text if lens else "Whoever stands on it gains its effect."
        flag = Badge("House rule", icon="home", tooltip="The Lenses’ effects are Wartable’s own.")
        effects = Toggle("Effects", choices.lens_effects, partial(self._set, "lens_effects"))
        effects.name = "lens effects"
        picker = Dropdown(names, choices.lens, partial(self._set, "lens"), name="lens", grow=1)
        about = words if choices.lens_effects else lens_card.TIE_BREAK
        why = RuleLink(lens_card.EFFECTS_RULE, "Why?")
        return Column(
            Row(Caption("Mortis Lens", grow=1), flag, why, gap=8, align="centre"),
            Row(lens_card.emblem(lens, 42), picker, effects, gap=8, align="centre"),
            Text(about, text.NOTE.coloured(palette.TEXT), tooltip=lens.text if lens else ""),
            gap=6,
            width=440,
        )

    def _set(self, choice: str, value: object) -> None:
        setattr(self._choices, choice, value)
        self._changed()

    def _set_for(self, by_seat: list[str], seat: int, value: str | None) -> None:
        by_seat[seat] = value or ""
        self._changed()

    def _changed(self) -> None:
        self._app.remember(_REMEMBERED, asdict(self._choices))
        self._show()
