"""Playing a hex table by keyboard: the cursor, where the focus goes, and which keys to show."""

from __future__ import annotations

import cmath
import re
from functools import partial
from typing import TYPE_CHECKING

from wartable.geometry.hexes import Hex
from wartable_app.actions import Keymap
from wartable_app.tables.key_strip import ARROWS, KeyHint, hint
from wartable_app.tables.underworlds.camera import Spot, point_of
from wartable_app.tables.underworlds.cards import CardFace
from wartable_app.tables.underworlds.choosing import Choosing
from wartable_app.tables.underworlds.cursor import WAYS, Cursor
from wartable_app.tables.underworlds.mode import Deciding
from wartable_app.widgets import RuleLink, Screen, Widget, Words

if TYPE_CHECKING:
    from wartable_app.tables.underworlds.hex_table import HexTable

PICK, WAYPOINT, READ = "underworlds.pick", "underworlds.waypoint", "inspect"
_LEAN = 0.9
_BEARINGS = 24
_REWORDINGS = (
    ("Point at a side to come from there", "{key:underworlds.side} comes from another side"),
    ("Shift-click", "{key:underworlds.waypoint}"),
    ("Click to", "Press {key:underworlds.pick} to"),
    (r"\bClick\b", "Pick"),
    (r"\bclick\b", "pick"),
)


def for_the_keyboard(words: Words, keymap: Keymap) -> Words:
    """An instruction that was written for the mouse."""

    def reword(part: str) -> str:
        for mouse, keys in _REWORDINGS:
            part = re.sub(mouse, keys, part)
        return keymap.spell(part)

    if isinstance(words, str):
        return reword(words)
    return [reword(each) if isinstance(each, str) else each for each in words]


class Steering:
    def __init__(self, table: HexTable) -> None:
        self._table, self._board = table, table.board
        self._cursor = Cursor()

    def bind(self, screen: Screen) -> None:
        screen.focus.home = self._home
        moves = {
            "board": self._to_the_board_or_back,
            "hand": self._take_the_hand,
            "side": self._come_from_another_side,
        }
        for kind in ("hex", "target", "fighter"):
            moves[f"next-{kind}"] = partial(self._step_through, kind, 1)
            moves[f"previous-{kind}"] = partial(self._step_through, kind, -1)
        for name, move in moves.items():
            screen.bind(f"underworlds.{name}", move, when=self._board_is_in_play)

    def _board_is_in_play(self) -> bool:
        return self._board.focusable and not self._table.page.visible

    # Where the focus belongs

    def _cards(self) -> list[CardFace]:
        cards = [each for each in self._table.hand.walk() if isinstance(each, CardFace)]
        return sorted(cards, key=lambda each: not self._table.mode.card_option(each.card.id))

    def _choice(self) -> Widget | None:
        """The first thing to answer with, unless that is done on the board."""
        table, mode = self._table, self._table.mode
        if table.page.visible:
            leads = (e for e in table.page.walk() if "confirm" in (e.action, *e.passes_on))
            return next(leads, None)
        if not isinstance(mode, Deciding):
            return None
        if not isinstance(mode, Choosing) and (mode.actions() or self._hexes("hex")):
            return self._board
        in_tray = (e for e in table.tray.walk() if e.clickable and not isinstance(e, RuleLink))
        lit = (each for each in self._cards() if mode.card_option(each.card.id))
        return next((each for each in (*in_tray, *lit) if each.focusable), None)

    def _home(self) -> Widget | None:
        return self._choice() or (self._board if self._board.focusable else None)

    def lead(self) -> None:
        """Put a player who is at the keyboard where the decision is answered."""
        table = self._table
        if not (table.showing and table.app.by_keyboard and isinstance(table.mode, Deciding)):
            self.uncover()
            return
        focus, choice = table.screen.focus, self._choice()
        if (
            focus.widget
            and focus.widget.showing
            and any(each.keeps_focus for each in focus.widget.lineage())
        ):
            return
        self._show(None)
        focus.offer(choice)
        focus.hushed = choice is not self._board
        if choice is self._board:
            self._start()

    def uncover(self) -> None:
        """A card that merely has the focus is not held up in front of the board."""
        if self._table.showing and isinstance(self._table.screen.focus.widget, CardFace):
            self._table.screen.focus.hushed = True

    def board_focused(self, focused: bool) -> None:
        if focused and self._board.cursor is None:
            self._start()
        elif not focused and not self._table.app.by_keyboard:
            self.put_away()

    def put_away(self) -> None:
        self._show(None)

    # The cursor

    def _hexes(self, kind: str) -> list[Hex]:
        table, marks = self._table, self._table.mode.marks(None)
        fighters = [(e.at, e.seat == table.host.seat) for e in table.battle.fighters if e.at]
        if kind == "fighter":
            return [at for at, own in fighters if own]
        if kind == "target":
            return [*marks.targets] or [at for at, own in fighters if not own]
        return [*marks.reach, *marks.places] or [*marks.targets]

    def _start(self) -> None:
        """On the fighter that is to act, or else on the nearest thing that can be picked."""
        camera, mode, cursor = self._board.camera, self._table.mode, self._cursor
        if camera is None:
            return
        marks = mode.marks(None)
        own = mode.battle.fighter[mode.selected].at if mode.selected else None
        if own or cursor.at not in camera.field.bit:
            cursor.jump(own)
        if mode.action and marks.targets:
            cursor.jump_to_nearest(camera, marks.targets)
        elif not (own and (marks.reach or mode.actions())):
            cursor.jump_to_nearest(camera, self._hexes("hex") or camera.field.hexes)
        self._show(cursor.at and Spot(cursor.at))
        self._board.hush()

    def _show(self, spot: Spot | None) -> None:
        if spot or self._board.cursor:
            self._board.put_cursor(spot and spot.at)
            self._table.point_by_key(spot)

    def _take_the_board(self) -> None:
        self._table.screen.focus.set(self._board)

    def _choice_elsewhere(self) -> Widget | None:
        choice = self._choice()
        return None if choice is self._board else choice

    def _to_the_board_or_back(self) -> None:
        back = self._choice_elsewhere() if self._board.focused else None
        self._table.screen.focus.set(back or self._board)

    def _take_the_hand(self) -> None:
        if cards := self._cards():
            self._table.screen.focus.set(cards[0])
        else:
            self._table.app.refuse("No cards of yours are face up.")

    def _step_through(self, kind: str, step: int) -> None:
        assert self._board.camera is not None
        self._take_the_board()
        self._cursor.step_through(self._board.camera, self._hexes(kind), step)
        self._show(self._cursor.at and Spot(self._cursor.at))

    def _sides(self) -> dict[Hex, Spot]:
        """Clockwise, each hex that the aimed Charge could come from, and how to point for it."""
        aim, at, sides = self._table.odds.aim, self._board.cursor, {}
        for turn in range(_BEARINGS) if aim and aim.route and at else ():
            assert at is not None
            spot = Spot(at, cmath.rect(_LEAN, turn * cmath.tau / _BEARINGS))
            if (other := self._table.mode.aim(spot)) and other.charge_to:
                sides[other.charge_to] = spot
        return sides

    def _come_from_another_side(self) -> None:
        aim, at = self._table.odds.aim, self._board.cursor
        if not (aim and aim.charge_to and at and (sides := self._sides())):
            return
        now = point_of(aim.charge_to) - point_of(at)

        def turn(end: Hex) -> tuple[bool, float]:
            return end == aim.charge_to, cmath.phase(
                (point_of(end) - point_of(at)) / now
            ) % cmath.tau

        self._show(sides[min(sides, key=turn)])

    def on_action(self, action: str) -> bool:
        """From the table, while the focus is anywhere on it."""
        table, camera, at = self._table, self._board.camera, self._board.cursor
        focus = table.screen.focus.widget
        if action == "up" and isinstance(focus, CardFace) and self._is_on_top(focus):
            self._take_the_board()
        elif not (self._board.focused and camera and at):
            return False
        elif action in WAYS:
            self._cursor.step(camera, action)
            self._show(self._cursor.at and Spot(self._cursor.at))
        elif action == READ:
            if fighter := self._board.fighter_at(at):
                table.inspect_fighter(fighter)
        elif action == PICK and table.marker.picker:
            if pointed := self._board.pointed_at(self._board.focus_point):
                table.marker.picker.clicked(pointed)
        elif action in (PICK, WAYPOINT) and not self._something_awaits_confirming():
            if not table.busy:
                table.pick(action == WAYPOINT)
        else:
            return False
        return True

    def _is_on_top(self, card: CardFace) -> bool:
        above = card.rect.move(0, -card.rect.height)
        return not any(each.rect.colliderect(above) for each in self._cards())

    def _something_awaits_confirming(self) -> bool:
        """Such as a lesson's card."""
        return any(e.action == "confirm" and not e.disabled for e in self._table.screen.walk())

    # The strip

    def hints(self) -> list[KeyHint]:
        table, focus = self._table, self._table.screen.focus.widget
        if not self._board_is_in_play():
            return [
                hint("choose", *ARROWS),
                hint("confirm", "confirm"),
                hint("controls", "focus_next"),
            ]
        hand, board = hint("hand", "underworlds.hand"), hint("board", "underworlds.board")
        if focus is not self._board:
            reads = [hint("read", READ)] * bool(focus and focus.on_inspect)
            picks = [hint("pick", "activate")] * bool(focus)
            return [hint("choose", *ARROWS), *picks, *reads, board, hand]
        if self._choice_elsewhere() and not (table.mode.actions() or self._hexes("hex")):
            back = hint("back to your choice", "underworlds.board")
            return [hint("cursor", *ARROWS), hint("read", READ), back, hand]
        aim = table.odds.aim
        return [
            hint("cursor", *ARROWS),
            hint("pick", PICK),
            hint("lit hexes", "underworlds.previous-hex", "underworlds.next-hex"),
            hint("targets", "underworlds.next-target"),
            hint("other side", "underworlds.side")
            if aim and aim.route
            else hint("my fighters", "underworlds.next-fighter"),
            hint("read", READ),
            hand,
        ]
