"""Screens that stand over another: sheets, and dialogs that tell, confirm or ask for text."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, Unpack

from wartable_app.art import palette, panels, text
from wartable_app.widgets.base import Widget
from wartable_app.widgets.buttons import Button, Kind
from wartable_app.widgets.entry import TextEntry
from wartable_app.widgets.labels import Icon, Label, Text, Words
from wartable_app.widgets.layout import BoxOptions, Divider, Panel, Row, Stack
from wartable_app.widgets.screen import Screen
from wartable_app.widgets.scrolling import Scroll

if TYPE_CHECKING:
    from wartable_app.app import App


class Overlay(Screen):
    """A screen over a dimmed one. It is modal."""

    overlay = True
    needs = (1100, 640)

    def sheet(
        self, title: str, icon: str, *content: Widget, **options: Unpack[BoxOptions]
    ) -> Widget:
        """A panel in the middle of the window, with a title and a button that closes it."""
        heading = Row(
            Icon(icon, 24),
            Label(title, text.NAME, grow=1),
            Button("Close", self.close, action="back"),
            gap=12,
        )
        options.setdefault("padding", (24, 18, 24, 22))
        options.setdefault("gap", 14)
        return Stack(Panel(heading, Divider(), *content, **options), padding=24)


class Answer(NamedTuple):
    """A button of a dialog. It closes the dialog, then calls `then`."""

    text: str
    then: Callable[[], object] | None = None
    action: str | None = None
    kind: Kind = "plain"


_OK = (Answer("OK", action="confirm", kind="primary"),)


class Dialog(Overlay):
    """A message, or any widget, and its answers. Esc also gives an only answer."""

    def __init__(
        self,
        app: App,
        title: str,
        body: Words | Widget,
        answers: Sequence[Answer] = _OK,
        *,
        width: float = 520,
    ) -> None:
        super().__init__(app)
        self.title = title
        self._body = body if isinstance(body, Widget) else Text(body, text.Style(17, "#D5D1C6"))
        self._width = width
        self.buttons = [
            Button(a.text, partial(self._give, a), kind=a.kind, action=a.action, min_width=104)
            for a in answers
        ]
        if len(answers) == 1:
            self.bind("back", partial(self._give, answers[0]))

    def _give(self, answer: Answer) -> None:
        self.close()
        if answer.then:
            answer.then()

    def build(self) -> Widget:
        panel = Panel(
            Text(self.title, text.NAME, max_lines=2),
            Divider("#4A4030"),
            Scroll(self._body),
            Row(*self.buttons, gap=10, justify="end", padding=(0, 8, 0, 0)),
            look=panels.Look(edge=palette.GOLD_EDGE, shadow=16),
            padding=(24, 20),
            gap=12,
            width=self._width,
            anchor="centre",
        )
        return Stack(panel, padding=24)


class Confirm(Dialog):
    """Asks before doing something. Enter says yes, unless it is `dangerous`."""

    def __init__(
        self,
        app: App,
        title: str,
        body: Words | Widget,
        then: Callable[[], object],
        *,
        yes: str = "OK",
        no: str = "Cancel",
        dangerous: bool = False,
    ) -> None:
        agree = (
            Answer(yes, then, None, "danger")
            if dangerous
            else Answer(yes, then, "confirm", "primary")
        )
        super().__init__(app, title, body, [Answer(no, action="back"), agree])


class Prompt(Dialog):
    """Asks for a line of text. `objection` says why a text will not do, or "" if it will."""

    def __init__(
        self,
        app: App,
        title: str,
        then: Callable[[str], object],
        *,
        text: str = "",
        placeholder: str = "",
        yes: str = "OK",
        max_length: int = 80,
        objection: Callable[[str], str] = lambda typed: "",
    ) -> None:
        self.entry = TextEntry(text, self._check, placeholder=placeholder, max_length=max_length)
        self._objection = objection
        agree = Answer(yes, lambda: then(self.entry.text.strip()), "confirm", "primary")
        super().__init__(app, title, self.entry, [Answer("Cancel", action="back"), agree])
        self._check(self.entry.text)

    def _check(self, typed: str) -> None:
        typed = typed.strip()
        self.buttons[-1].disabled = self._objection(typed) if typed else "Type something first."

    def on_enter(self) -> None:
        self.focus.set(self.entry)
        self.entry.select_all()
