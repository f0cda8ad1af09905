"""The Hint button, and the card and marks that it brings up."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from wartable.practice.marks import Mark
from wartable_app.art import palette, panels, text
from wartable_app.match.positions import position
from wartable_app.tables.aid import Aid
from wartable_app.widgets import (
    Badge,
    Button,
    Column,
    Label,
    Panel,
    Point,
    Row,
    Scroll,
    Text,
    Widget,
)

if TYPE_CHECKING:
    from wartable.practice.hints import Hint
    from wartable_app.jobs import Job
    from wartable_app.screens.table import TableScreen

_ACTION = "table.hint"
_REASON_LINES = 6
"""So that a long rule leaves room for the other hints. The rest is in its tooltip."""
_CLOSE_CALL = 0.15
"""A gap in rating that is too small to matter."""


def numbered(moves: Sequence[Sequence[Mark]]) -> list[Mark]:
    """The first move lies on top. A number goes on the last mark that ends where no rival does."""
    ends = Counter(spot for move in moves for spot in {mark.spots[-1] for mark in move})
    marks = []
    for number, move in reversed(list(enumerate(moves, 1))):
        own = [mark for mark in move if ends[mark.spots[-1]] == 1] or move
        marks += [mark._replace(label=str(number) if mark is own[-1] else "") for mark in move]
    return marks


class _HintRow(Panel):
    def __init__(
        self, *children: Widget, point: Callable[[bool], None], play: Callable[[], None], name: str
    ) -> None:
        super().__init__(*children, look=panels.INSET, on_click=play, padding=8, gap=3, name=name)
        self._point = point

    def on_hover(self, pos: Point | None) -> None:
        self._point(pos is not None)


class HintAid(Aid):
    def __init__(self, screen: TableScreen) -> None:
        self._screen = screen
        self._job: Job[list[Hint]] | None = None
        self._hints: Sequence[Hint] = ()
        self._open_at: object = None
        """The moment that the card is up for, if it is up."""

    def button(self) -> Button | None:
        if self._screen.game.over:
            return None
        return Button(
            "Hint",
            self.toggle,
            icon="lightbulb",
            size=15,
            action=_ACTION,
            height=44,
            name="hint",
            disabled=self._refusal(),
            tooltip="The computer’s best few moves for you, and why.",
        )

    def _refusal(self) -> str:
        screen = self._screen
        if screen.playing:
            return "Let this move finish first, or skip it."
        if screen.match.roll:
            return "There are no hints for a roll of the dice."
        if not screen.match.asked:
            return "Hints are for your own decisions."
        if screen.match.round.seats:
            return "Press your own button first: a hint may name your cards."
        guarded = screen.kit.has_hands or screen.match.asked.secret
        if (guarded and screen.match.face_down) or screen.decision is None:
            return "Look at your cards first: a hint may name them."
        return ""

    def _moment(self) -> object:
        return None if self._refusal() else (position(self._screen.game), self._screen.decision)

    def shown(self) -> None:
        if self._open_at and self._open_at != self._moment():
            self.close()

    def toggle(self) -> None:
        from wartable.practice.hints import hints

        screen = self._screen
        if self._open_at or screen.decision is None:
            self._hide()
            return
        if len(screen.arrangement.people) > 1 and not screen.arrangement.practice:
            seat = screen.decision.seat
            screen.game.remark(f"{screen.arrangement.seats[seat].name} takes a hint", seat)
            screen.match.keeper.write()
            screen.refresh()
        self._open_at = self._moment()
        self._say(Text("Thinking…", text.NOTE))
        game = screen.game.fork(history=False)  # A long record is slow to send.
        self._job = screen.app.in_process(hints, (game,), self._take, failed=self._fail)

    def close(self) -> None:
        if self._job:
            self._job.cancel()
        if self._open_at:
            self._screen.coach(None)
            self._screen.table.marker.show(())
        self._job, self._open_at, self._hints = None, None, ()

    def back(self) -> bool:
        was_open = bool(self._open_at)
        self._hide()
        return was_open

    def _hide(self) -> None:
        """The keyboard goes back to where the decision is answered."""
        focus = self._screen.focus
        if self._open_at and focus.ring_shows:
            focus.set(focus.home())
        self.close()

    def _fail(self, error: Exception) -> None:
        self._job = None
        self._say(Text(f"No hint could be worked out ({type(error).__name__}).", text.NOTE))

    def _take(self, found: list[Hint]) -> None:
        self._job, self._hints = None, found
        rows = [*map(self._row, range(len(found)))]
        self._say(*rows)
        self._mark(None)
        if rows and self._screen.app.by_keyboard:
            self._screen.focus.offer(rows[0])

    def _say(self, *rows: Widget) -> None:
        hide = Button("Hide", self._hide, size=14, height=26, name="hide-hints")
        title = "Hints: pick one to play it" if self._hints else "Hints"
        heading = Row(Label(title, text.NOTE, grow=1), hide, align="centre", gap=4)
        card = Panel(heading, Scroll(Column(*rows, gap=6)), look=panels.GILDED, padding=8, gap=6)
        self._screen.coach(card)

    def _row(self, index: int) -> Widget:
        hint = self._hints[index]
        close = self._hints[0].rating - hint.rating < _CLOSE_CALL
        verdict = "" if index == 0 else "About as good. " if close else "Weaker. "
        said = any(each.reason == hint.reason for each in self._hints[:index])
        reason = verdict.strip() if said else verdict + hint.reason
        badge = Badge(str(index + 1), palette.GOLD, anchor="top")
        return _HintRow(
            Row(badge, Text(hint.title, text.Style(15, palette.TEXT, "semibold"), grow=1), gap=6),
            Text(reason, text.NOTE, max_lines=_REASON_LINES),
            point=lambda over: self._mark(index if over else None),
            play=partial(self._play, hint),
            name=f"hint-{index + 1}",
        )

    def _mark(self, only: int | None) -> None:
        if self._open_at:
            moves = [hint.marks if only in (None, n) else () for n, hint in enumerate(self._hints)]
            self._screen.table.marker.show(numbered(moves))

    def _play(self, hint: Hint) -> None:
        self.close()
        self._screen.choose(hint.option, *hint.then)
