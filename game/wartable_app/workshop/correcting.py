"""The form that corrects a shipped fighter's numbers from the printed card."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from wartable.errors import BadFile
from wartable.storage.underworlds.content import load_content
from wartable.storage.underworlds.corrections import Correction, Sheet
from wartable_app import errands
from wartable_app.art import palette, panels, text
from wartable_app.match.keeper import cause_of
from wartable_app.screens.page import Page
from wartable_app.tables.underworlds.warband_reader import portrait
from wartable_app.widgets import (
    Answer,
    Badge,
    Button,
    Column,
    Confirm,
    Dialog,
    Dropdown,
    Icon,
    Label,
    Panel,
    Row,
    Scroll,
    Spacer,
    Text,
    Toggle,
    Widget,
)
from wartable_app.workshop.fighter_fields import Fields
from wartable_app.workshop.fighter_typing import Typing, Unfit

if TYPE_CHECKING:
    from wartable_app.app import App

_ABOUT = "Type what your card prints. The Inspired side follows the front wherever the two agree."

_NOTICES_FROM_FOOT = 140


def open_form(app: App, fighter: str = "") -> None:
    """On this fighter if it is a shipped one, or else on the first that is approximate."""
    errands.wait()
    app.push(FighterForm(app, fighter))


class FighterForm(Page):
    glows = "#5A3C14", "#2B3550"

    def __init__(self, app: App, fighter: str = "") -> None:
        super().__init__(app)
        self._shipped, self._now = load_content(own=False), load_content()
        fighters = self._shipped.fighters
        self._rosters = {
            id_: [form for each in band.fighters for form in (each, fighters[each].becomes) if form]
            for id_, band in self._shipped.warbands.items()
        }
        rough = (each for each in fighters if self._now.fighters[each].approximate)
        self._open(fighter if fighter in fighters else next(rough, next(iter(fighters))))
        self.bind("back", partial(self._once_kept, self.close))
        for name, places in (("previous", -1), ("next", 1)):
            self.bind(f"workshop.{name}", partial(self._step, places))

    @property
    def unsaved(self) -> bool:
        try:
            return self._typing.sheet() != self._correction.current
        except Unfit:
            return True

    @property
    def _warband(self) -> str:
        return next(id_ for id_, each in self._rosters.items() if self._correction.fighter in each)

    def _open(self, fighter: str) -> None:
        self._correction = Correction(fighter)
        self._typing = Typing(self._correction.current)
        self.rebuild()

    def build(self) -> Widget:
        correction, typing = self._correction, self._typing
        card = self._shipped.fighters[correction.fighter]
        names = {id_: each.name for id_, each in self._shipped.warbands.items()}
        roster = Panel(
            Dropdown(names, self._warband, self._turn_to, name="warband"),
            Scroll(Column(*map(self._tab, self._rosters[self._warband]), gap=5), grow=1),
            Text(_ABOUT, text.SMALL),
            width=270,
            gap=10,
        )
        printed = Toggle("These are the printed numbers", not typing.approximate, typing.vouch)
        printed.visible = correction.shipped.approximate or correction.current.approximate

        def follow() -> None:
            printed.value = not typing.approximate

        sides = map(Fields(typing, correction.shipped, follow, self.rebuild).side, (False, True))
        heading = Row(
            portrait(card, 0, 52),
            Label(card.title or card.name, text.NAME, may_shorten=True),
            Badge("Approximate", icon="tilde") if correction.current.approximate else None,
            Spacer(),
            printed,
            gap=14,
            align="centre",
        )
        form = Column(heading, Scroll(Column(*sides, gap=10), grow=1, name="sides"), gap=6, grow=1)
        button = partial(Button, height=46)
        is_shipped = correction.current == correction.shipped
        return self.frame(
            "Workshop",
            "Correct a fighter from the printed card",
            Row(roster, form, gap=14),
            button("Back", partial(self._once_kept, self.close), icon="arrow-left", action="back"),
            Label(f"Kept in {correction.path}", text.NOTE, may_shorten=True, grow=1, align="right"),
            button(
                "Revert",
                self._ask_to_revert,
                icon="undo",
                disabled="This fighter has no correction." if is_shipped else "",
            ),
            button("Save", self._save, icon="check", kind="primary", action="confirm", width=170),
        )

    def _tab(self, id_: str) -> Widget:
        card, now = self._shipped.fighters[id_], self._now.fighters[id_]
        mark = None
        if now.approximate:
            mark = Icon("tilde", 18, palette.GOLD, tooltip="Approximate")
        elif now != card:
            mark = Icon("check", 18, palette.GREEN, tooltip="Corrected")
        name = Label(card.name, text.STRONG, may_shorten=True, grow=1)
        return Panel(
            Row(portrait(card, 0, 36), name, mark, gap=8, align="centre"),
            look=panels.SELECTED if id_ == self._correction.fighter else panels.INSET,
            on_click=partial(self._once_kept, partial(self._open, id_)),
            padding=(6, 4, 10, 4),
            name=f"fighter {id_}",
        )

    def on_closing(self) -> bool:
        if not self.unsaved:
            return True
        self._once_kept(self.app.quit)
        return False

    def _turn_to(self, warband: str) -> None:
        self.rebuild()
        self._once_kept(partial(self._open, self._rosters[warband][0]))

    def _step(self, places: int) -> None:
        every = [each for roster in self._rosters.values() for each in roster]
        fighter = every[(every.index(self._correction.fighter) + places) % len(every)]
        self._once_kept(partial(self._open, fighter))

    def _once_kept(self, then: Callable[[], object]) -> None:
        def discard() -> None:
            self._open(self._correction.fighter)
            then()

        if not self.unsaved:
            then()
            return
        answers = (
            Answer("Cancel", action="back"),
            Answer("Discard", discard, kind="danger"),
            Answer("Save", lambda: self._save() and then(), "confirm", "primary"),
        )
        words = "You have changed this fighter’s numbers."
        self.app.push(Dialog(self.app, "Save the correction first?", words, answers))

    def notices_below(self) -> int:
        """At the top they would cover the box that they are about."""
        return self.rect.bottom - self.px(_NOTICES_FROM_FOOT)

    def _save(self) -> bool:
        self.app.toasts.clear()
        try:
            sheet = self._typing.sheet()
        except Unfit as unfit:
            self.app.refuse(str(unfit))
            self.focus.set(next((e for e in self.walk() if e.name == unfit.box), None))
            return False
        if not self.unsaved:
            self.app.toast("Nothing has changed.")
            return True
        return self._write(sheet, "is corrected in")

    def _ask_to_revert(self) -> None:
        revert = partial(self._write, self._correction.shipped, "has its shipped numbers again in")
        words = "Your numbers are taken out of the file. Anything else in it stays."
        title = "Go back to the shipped numbers?"
        self.app.push(Confirm(self.app, title, words, revert, yes="Revert"))

    def _write(self, sheet: Sheet, outcome: str) -> bool:
        fighter = self._correction.fighter
        try:
            # The files may have changed since the form was opened.
            path = Correction(fighter).save(sheet)
        except (BadFile, OSError) as error:
            cause = error.cause if isinstance(error, BadFile) else cause_of(error)
            self.app.refuse(f"It could not be saved: {cause.rstrip('.')}.")
            return False
        self._now = load_content()
        self._open(fighter)
        name = self._shipped.fighters[fighter].name
        self.app.toast(f"{name} {outcome} {path.name}, from the next new game on.")
        return True
