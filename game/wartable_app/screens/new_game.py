"""Who plays and on what terms, beside the ruleset's own form."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Unpack
from weakref import WeakKeyDictionary

from wartable.storage.watching import POLL_SECONDS, own_marks
from wartable_app.art import palette, text
from wartable_app.match.arrangement import Arrangement
from wartable_app.screens import launch
from wartable_app.screens.sand import SandScreen
from wartable_app.screens.save_summary import side_mark
from wartable_app.screens.settings import ThinkingTime
from wartable_app.screens.terms import LONGEST_NAME, Terms
from wartable_app.tables.kit import kit_for
from wartable_app.widgets import (
    Button,
    Caption,
    Column,
    Divider,
    Dropdown,
    Label,
    Options,
    Panel,
    Row,
    Scroll,
    Segmented,
    Stack,
    Text,
    TextEntry,
    Toggle,
    Widget,
)

if TYPE_CHECKING:
    from wartable_app.app import App

_MOST_IN_FULL = 2
"""More seats than this get two short lines each."""
_LONGEST_SEED = 15
_HANDS = {
    False: "You take turns to look away from the screen.",
    True: "Nothing is kept secret, so nobody looks away.",
}
_BOTS = {
    "random": "A bot that picks any legal move.",
    "easy": "A bot that makes mistakes: good for learning.",
    "standard": "A bot that plays to win, and never sees your secrets.",
}
_BOTS_IN_BRIEF = {
    "random": "Picks any legal move.",
    "easy": "Makes mistakes.",
    "standard": "Plays to win.",
    "hard": "Thinks ahead.",
}
_remembered: WeakKeyDictionary[App, dict[str, Terms]] = WeakKeyDictionary()


def _players(suffix: str = "") -> dict[str | None, str]:
    from wartable import bots

    return {None: "Person"} | {name: name.capitalize() + suffix for name in bots.NAMES}


class NewGameScreen(SandScreen):
    """`deck` is a force and the name of its deck, for the first seat."""

    def __init__(self, app: App, ruleset: str, deck: tuple[str, str | None] | None = None) -> None:
        super().__init__(app)
        self._ruleset = ruleset
        self.kit = kit_for(ruleset)
        self._key = f"new_game.{ruleset}"
        last = Terms.recalled(app.recall(self._key))
        self._terms = _remembered.setdefault(app, {}).setdefault(ruleset, last)
        self._marks, self._next_look = own_marks(), app.time + POLL_SECONDS
        self._form = self.kit.setup_form(app)
        if deck:
            self._form.take_deck(*deck)
        self._sides, self._objection = self._form.side_names, self._form.objection
        self._sliders: list[ThinkingTime] = []
        self._summary = Label("", text.PROMPT, align="right", may_shorten=True, grow=1)
        self._start = Button(
            "Start",
            self._begin,
            icon="play",
            kind="primary",
            size=20,
            action="confirm",
            width=240,
            height=56,
        )

    @property
    def arrangement(self) -> Arrangement:
        terms = self._terms
        seats = tuple(
            launch.seat_for(seat, terms.bot(seat), terms.names.get(seat, ""))
            for seat in range(len(self._sides))
        )
        open_hands = terms.open_hands and sum(seat.bot is None for seat in seats) > 1
        pick_dice = terms.practice and terms.pick_dice
        return Arrangement(seats, open_hands, terms.practice, self._form.keywords, pick_dice)

    def build(self) -> Widget:
        self._review()
        self._sliders = []
        title = Row(
            Label(self.kit.title, text.Style(38, palette.GOLD, "display")),
            Divider("#5A4C30", height=30),
            Label("New game", text.NAME),
            gap=18,
        )
        if len(self._sides) > _MOST_IN_FULL:
            choices = Column(*self._many_seats(), Divider(), *self._options(brief=True), gap=8)
        else:
            seats = (self._seat(seat, side) for seat, side in enumerate(self._sides))
            choices = Column(Caption("Players"), *seats, Divider(), *self._options(), gap=16)
        back = Button("Back", self.close, icon="arrow-left", action="back", height=46)
        page = Column(
            title,
            Row(
                Panel(Scroll(choices, name="players"), padding=18, width=410),
                Stack(self._form, grow=1),
                gap=16,
                grow=1,
            ),
            Row(back, self._summary, self._start, gap=24, align="centre"),
            padding=(48, 20, 48, 24),
            gap=14,
            max_width=1700,
            max_height=940,
        )
        return Stack(page)

    def _seat(self, seat: int, side: str) -> Widget:
        bot = self._terms.bot(seat)
        detail: Widget
        if bot == "hard":
            detail = self._thinking_time(f"thinking {seat}")
        elif bot:
            detail = Label(_BOTS.get(bot, "A bot."), text.NOTE, height=38)
        else:
            detail = self._name_entry(seat, icon="account", height=38)
        style = text.TITLE.coloured(palette.side(seat))
        return Column(
            Row(side_mark(seat, 22), Label(side, style, may_shorten=True), gap=8),
            Segmented(_players(), bot, partial(self._sit, seat), name=f"seat {seat}"),
            detail,
            gap=6,
        )

    def _many_seats(self) -> list[Widget | None]:
        small = partial(Button, size=14, height=28)
        heading = Row(
            Caption("Players", grow=1),
            small("Me and bots", partial(self._fill_seats, launch.USUAL_BOT)),
            small("All people", partial(self._fill_seats, None)),
            gap=6,
        )
        timed = any(seat.bot == "hard" for seat in self.arrangement.seats)
        rows = [self._seat_in_brief(seat, side) for seat, side in enumerate(self._sides)]
        for seats in self.kit.teams[:0:-1]:
            rows.insert(
                seats[0],
                Row(Divider(grow=1), Caption("against"), Divider(grow=1), gap=8, align="centre"),
            )
        return [heading, *rows, self._thinking_time("thinking") if timed else None]

    def _seat_in_brief(self, seat: int, side: str) -> Widget:
        bot = self._terms.bot(seat)
        who = Dropdown(_players(" bot"), bot, partial(self._sit, seat), name=f"seat {seat}")
        note = Label(_BOTS_IN_BRIEF.get(bot or "", ""), text.NOTE, grow=1, may_shorten=True)
        detail = note if bot else self._name_entry(seat, grow=1)
        livery = self.kit.livery(seat)
        style = text.STRONG.coloured(palette.side(livery))
        return Column(
            Row(side_mark(livery), Label(side, style, may_shorten=True), gap=7),
            Row(who, detail, gap=10, height=34),
            gap=2,
        )

    def _name_entry(self, seat: int, icon: str = "", **options: Unpack[Options]) -> Widget:
        options["name"] = f"name {seat}"
        return TextEntry(
            self._terms.names.get(seat, ""),
            partial(self._name, seat),
            placeholder=launch.seat_for(seat, None).name,
            icon=icon,
            max_length=LONGEST_NAME,
            **options,
        )

    def _thinking_time(self, name: str) -> Widget:
        caption = Label("Thinking time", text.NOTE, grow=1)
        self._sliders.append(slider := ThinkingTime(self.app, 190, name))
        return Row(caption, slider, slider.figure, gap=8, align="centre", height=38)

    def _options(self, brief: bool = False) -> list[Widget]:
        """If `brief`, the notes are tooltips."""

        def noted(control: Widget, note: str) -> Widget:
            if brief:
                return Column(control, tooltip=note)
            return Column(control, Text(note, text.SMALL), gap=5)

        terms = self._terms
        what = "hands" if self.kit.has_hands else self.kit.secrets
        ways = {False: f"Hidden {what}", True: f"Open {what}"}
        alone = "" if len(self.arrangement.people) > 1 else "This choice is for two or more people."
        hands = noted(
            Segmented(ways, terms.open_hands, self._hands, disabled=alone),
            alone or _HANDS[terms.open_hands],
        )
        pick_dice = Toggle("Pick the dice", self.arrangement.pick_dice, self._pick_dice)
        pick_dice.disabled = "" if terms.practice else "Dice can be picked in a practice game."
        practice = noted(
            Row(Toggle("Practice game", terms.practice, self._practise), pick_dice, gap=24),
            "Anything can be undone, and you may pick the rolls.",
        )
        seed = TextEntry(
            terms.seed,
            self._sow,
            placeholder="Seed (optional)",
            icon="dice-multiple",
            max_length=_LONGEST_SEED,
            name="seed",
        )
        return [
            Caption("Options"),
            *([hands] if self.kit.hides_hands else []),
            practice,
            noted(seed, "The same number gives the same draws and dice."),
        ]

    def update(self, dt: float) -> None:
        super().update(dt)
        if self.app.time >= self._next_look:
            self._next_look = self.app.time + POLL_SECONDS
            if (marks := own_marks()) != self._marks:
                self._marks = marks
                self._form.reread()
        for slider in self._sliders:
            slider.follow_setting()
        if self._form.side_names != self._sides:
            self._sides = self._form.side_names
            self.rebuild()
        if self._form.objection != self._objection:
            self._objection = self._form.objection
            self._review()

    def on_resume(self) -> None:
        self._next_look = 0.0

    def _sit(self, seat: int, bot: str | None) -> None:
        self._terms.bots[seat] = bot
        self.rebuild()

    def _fill_seats(self, bot: str | None) -> None:
        self._terms.bots = {seat: bot if seat else None for seat in range(len(self._sides))}
        self.rebuild()

    def _name(self, seat: int, name: str) -> None:
        self._terms.names[seat] = name
        self._review()

    def _hands(self, shown: bool) -> None:
        self._terms.open_hands = shown
        self.rebuild()

    def _practise(self, practice: bool) -> None:
        self._terms.practice = practice
        self.rebuild()

    def _pick_dice(self, picks: bool) -> None:
        self._terms.pick_dice = picks

    def _sow(self, seed: str) -> None:
        self._terms.seed = seed.strip()
        self._review()

    def _review(self) -> None:
        """Say what Start will do, or what stands in its way."""
        arrangement, seed = self.arrangement, self._terms.seed
        objection = "The seed must be a whole number." if seed and not seed.isdecimal() else ""
        objection = objection or self._form.objection
        mode = text.Run(f"   ·   {self.kit.mode(arrangement)}", text.PROMPT.coloured(palette.MUTED))
        warning = text.strong(objection, palette.DANGER_TEXT, text.PROMPT)
        self._summary.text = [warning] if objection else [arrangement.line_up, mode]
        self._start.disabled = objection

    def _begin(self) -> None:
        self.app.remember(self._key, self._terms.stored(len(self._sides)))
        seed = int(self._terms.seed) if self._terms.seed else None
        launch.start_game(self.app, self._ruleset, self.arrangement, seed)
