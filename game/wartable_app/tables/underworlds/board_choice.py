"""The board area during the first step of set-up: choosing a board, then joining it on."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from pygame import Surface

from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.engine.view import View
from wartable.engine.words import counted
from wartable.underworlds.battlefield import (
    FEWEST_COMPLETED,
    LONG,
    SHORT,
    Battlefield,
    battlefield,
    place_boards,
)
from wartable.underworlds.boards import Board
from wartable.underworlds.options import Join, PickBoard
from wartable_app.art import palette, panels, text
from wartable_app.art.paint import stamp
from wartable_app.tables.underworlds.art import overlays
from wartable_app.tables.underworlds.art.ground import flat
from wartable_app.tables.underworlds.board_gallery import BoardGallery, owner, particulars, preview
from wartable_app.tables.underworlds.board_laying import Laying
from wartable_app.tables.underworlds.board_picture import field_plan, fit_field
from wartable_app.widgets import (
    Button,
    Caption,
    Column,
    Divider,
    Image,
    KeyCap,
    Label,
    Panel,
    Row,
    RuleLink,
    Segmented,
    Size,
    Spacer,
    Stack,
    Text,
    Widget,
)

if TYPE_CHECKING:
    from wartable_app.app import App

Choose = Callable[[Option], object]

_SIDE_WIDTH = 276
_LARGEST_HEX = 40
_TURNS = ("join.turn_left", "join.turn_right")


def board_choice(app: App, view: View, choose: Choose) -> Widget:
    """For a view whose decision is of the kind "board", "join" or "lay-board"."""
    decision = view.decision
    assert decision is not None
    if decision.kind == "board":
        return _Picking(view, decision, choose)
    if decision.kind == "lay-board":
        return Laying(view, decision, choose)
    return _Joining(view, decision, choose)


class _Picking(Panel):
    def __init__(self, view: View, decision: Decision, choose: Choose) -> None:
        boards = view.content.boards
        options = {boards[o.board]: o for o in decision.options if isinstance(o, PickBoard)}
        self._detail = Column(gap=6)
        self._show(next(iter(options)))
        theirs = [
            Column(
                owner(view, seat, f" chose {boards[player.board].name}"),
                preview(boards[player.board], 92 if len(view.sides) < 4 else 60),
                gap=4,
            )
            for seat, player in enumerate(view.state.players)
            if player.board and seat != decision.seat
        ]
        confirm = Button(
            "Choose this board",
            lambda: choose(options[self._board]),
            icon="check",
            kind="primary",
            action="confirm",
        )
        side = Column(self._detail, Spacer(), *theirs, confirm, gap=10, width=_SIDE_WIDTH)
        gallery = BoardGallery(list(options), self._board, self._show, browsed=True)
        super().__init__(Row(gallery, Divider(), side, gap=12, grow=1), name="board choice")

    def _show(self, board: Board) -> None:
        self._board = board
        self._detail.set(preview(board, 160), particulars(board))


class _Joining(Panel):
    def __init__(self, view: View, decision: Decision, choose: Choose) -> None:
        super().__init__(name="board choice")
        self._view, self._rule, self._choose = view, decision.rule, choose
        self._joins = [option for option in decision.options if isinstance(option, Join)]
        self._show(self._joins[0])

    def _try(self, join: Join) -> None:
        if join in self._joins:
            self._show(self._joins[self._joins.index(join)])
        else:
            self.app.refuse(self._limit(join.edge), self._rule)

    @staticmethod
    def _limit(edge: str) -> str:
        hexes = counted(FEWEST_COMPLETED[edge], "hex", "hexes")
        return f"{edge.title()} edges must complete at least {hexes} between the boards."

    def _show(self, join: Join) -> None:
        self._join = join
        boards = [player.board for player in self._view.state.players]
        field = battlefield(self._view.content.boards, place_boards(boards, join))
        territories = Row(
            owner(self._view, 0, " territory"), Spacer(), owner(self._view, 1, " territory")
        )
        picture = Stack(Image(partial(self._painted, field)), grow=1)
        table = Panel(territories, picture, look=panels.WELL, padding=(12, 8), gap=4, grow=1)
        self.set(Row(table, self._controls(field), gap=14, grow=1))

    def _controls(self, field: Battlefield) -> Widget:
        join = self._join
        edges = {LONG: "Long edges", SHORT: "Short edges"}
        other = SHORT if join.edge == LONG else LONG
        swap = Row(
            Caption("Join along", grow=1),
            KeyCap("join.edge"),
            on_click=partial(self._use_edge, other),
            action="join.edge",
        )
        turns = [
            Button(
                f"Turn the {side} board",
                partial(self._turn, seat),
                icon="rotate-right",
                action=_TURNS[seat],
            )
            for seat, side in enumerate(("left", "right"))
        ]
        slides = [
            Button(
                f"Slide {way}",
                partial(self._slide, step),
                action=f"join.slide_{way}",
                icon=f"arrow-{way}",
            )
            for way, step in (("up", 1), ("down", -1))
        ]
        completed = counted(field.no_ones.bit_count(), "completed hex", "completed hexes")
        confirm = Button(
            "Join the boards",
            lambda: self._choose(self._join),
            icon="check",
            kind="primary",
            action="confirm",
        )
        return Column(
            swap,
            Segmented(edges, join.edge, self._use_edge, name="edges"),
            *turns,
            *(slides if join.edge == LONG else ()),
            Spacer(),
            Label(completed, text.STRONG.coloured(palette.GOLD)),
            Text(f"They are no one's territory. {self._limit(join.edge)}", text.SMALL),
            RuleLink(self._rule, anchor="left"),
            confirm,
            gap=7,
            width=_SIDE_WIDTH,
        )

    def _use_edge(self, edge: str) -> None:
        self._try(replace(self._join, edge=edge, slide=0))

    def _slide(self, step: int) -> None:
        self._try(replace(self._join, slide=self._join.slide + step))

    def _turn(self, seat: int) -> None:
        turned = (turn != (each == seat) for each, turn in enumerate(self._join.turned))
        self._try(replace(self._join, turned=tuple(turned)))

    def _painted(self, field: Battlefield, size: Size) -> Surface:
        hexagon, centres = fitted = fit_field(field, size, self.px(_LARGEST_HEX))
        picture = flat(field_plan(field, size, fitted), None)
        for place in field.each(field.no_ones):
            stamp(picture, overlays.hex_fill(hexagon, palette.GOLD, 0.3, dot=True), centres[place])
        for seat, territory in enumerate(field.territory):
            region = [centres[place] for place in field.each(territory)]
            overlays.draw_region_outline(picture, hexagon, region, palette.side(seat))
        return picture
