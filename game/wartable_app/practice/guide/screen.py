"""A real game, with a card that teaches it one step at a time."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from wartable.engine.events import Event
from wartable.engine.game import Game
from wartable.engine.options import Option
from wartable.engine.view import View
from wartable.errors import BadFile
from wartable.practice.lesson_script import answers_of
from wartable.practice.lessons import Guide, Page, Standing, first_game
from wartable.practice.sandbox import note_origin
from wartable.storage.positions import read_position
from wartable.storage.progress import ProgressFile
from wartable_app.art import palette, panels, text
from wartable_app.practice.guide.spotlight import Spotlight, controls_for, made_way
from wartable_app.practice.seating import seat_learner
from wartable_app.screens.new_game import NewGameScreen
from wartable_app.screens.table import TableScreen
from wartable_app.tables.aid import Aid
from wartable_app.tables.grace import Grace
from wartable_app.tables.parts import FadingScroll
from wartable_app.widgets import (
    Button,
    Caption,
    Column,
    Dialog,
    Flow,
    Panel,
    Row,
    RuleLink,
    Stack,
    Text,
    Widget,
    Words,
)

if TYPE_CHECKING:
    from wartable_app.app import App

_BODY = text.Style(15, palette.TEXT)
_TASK = text.Style(15, palette.GOLD, "semibold")
_TITLE = text.Style(18, palette.TEXT, "semibold")
_OFF_SCRIPT = "If you carry on, so does the guide, but with real dice and against the easy bot."
_NO_HINTS = "Here the guide’s card is your hint. In a full game, this key shows the best moves."
_WORDS_HEIGHT = 220
"""Enough for the longest step, so that the buttons keep their place where there is room."""
_INSTEAD = {
    Standing.DONE: "You have done this already.",
    Standing.MISSED: "You cannot try this just now. Press Next, or play on.",
}
_small = partial(Button, size=14, height=30)
_main = partial(_small, kind="primary", grow=1, action="confirm")


def open_guide(app: App, ruleset: str) -> None:
    path = first_game(ruleset)
    try:
        guide = Guide(read_position(path, own_content=False), path)
    except BadFile as fault:
        app.push(Dialog(app, "The guided game cannot start", str(fault)))
        return
    seat_learner(guide.game, guide.lesson.seat)
    app.push(GuideScreen(app, guide))


class _Tutor:
    def __init__(self, guide: Guide, seed: int) -> None:
        self._guide, self._seed = guide, seed

    def choose(self, game: Game) -> Option:
        return self._guide.reply(game, self._seed)


class GuideScreen(TableScreen):
    def __init__(self, app: App, guide: Guide) -> None:
        self.guide = guide
        self.page = Page(Standing.READ)
        self.spotlight = Spotlight()
        self._number = 0
        self._rereading: int | None = None
        self._doing = False
        """Whether "Do it for me" is seeing the step through."""
        self._strayed_at: int | None = None
        """How many answers the player had given on being told that they were off the script."""
        self._asked_for = ""
        """The task that was on the card when they were last on it."""
        self._featured: str | None = None
        self._carrying_on = self._recorded = False
        self._after_next = Grace(app)
        super().__init__(app, guide.game, kept=False, make_bot=lambda _, seed: _Tutor(guide, seed))
        self.rename_sides(self.view.sides, "Guided game")
        self.bind("table.hint", partial(app.toast, _NO_HINTS))

    def build(self) -> Widget:
        return Stack(super().build(), self.spotlight)

    def on_enter(self) -> None:
        super().on_enter()
        self.table.close_in()

    def make_aids(self) -> list[Aid]:
        """The guide has the coach's place and the marks to itself."""
        return []

    def present(self) -> None:
        """The result waits for its button, since it would hide the last steps."""
        self.refresh()

    def refresh(self) -> None:
        guide = self.guide
        number, self.page = guide.follow(), guide.page()
        waits = self.page.standing is not Standing.OPEN
        if number != self._number or waits:
            self._number, self._rereading, self._doing = number, None, False
        self._note_departure()
        finished = number == len(guide.steps)
        self.paused = self._warning or (waits and not finished)
        super().refresh()
        self._point_to_card()
        self._show_card()
        if finished and not self._recorded:
            self._recorded = True
            if trouble := ProgressFile().finish_guide(self.game.ruleset.name):
                self.app.toast(trouble)

    @property
    def _holds_the_prompt(self) -> bool:
        """The table must not ask for one thing while the card asks for another."""
        may_play_on = self.page.standing is Standing.MISSED and self.match.asked
        return self._warning or (self.paused and not (may_play_on or self.game.over))

    def _point_to_card(self) -> None:
        if self._holds_the_prompt:
            words = "Read the card on the right, then press Next."
            self.prompt.say(None, "Guide", "Take it back, or carry on." if self._warning else words)
            self.log.wait_for(None, "")

    @property
    def _narrows_the_choice(self) -> bool:
        """Whether the table would propose any move, where the script wants one."""
        free = self.decision is not None and self.decision.kind in self.guide.lesson.turns
        return free and bool(self.page.task) and not (self.page.note or self.guide.off_script)

    def instruct(self, words: Words, title: str = "") -> None:
        if self._narrows_the_choice and self.pointer.holding is None:
            words = self.app.keymap.spell(self.page.task)
        super().instruct(words, title)
        self._point_to_card()

    def play(self, events: Sequence[Event], after: View) -> None:
        super().play(events, after)
        if self.playing and self.page.note:
            self.page = self.page._replace(note="Watch the table.")
            self._show_card()

    def perform(self, actions: Sequence[str]) -> bool:
        if "confirm" in actions and self._after_next.running and not self.paused:
            return True  # The press was meant for Next, and might end an activation.
        return super().perform(actions)

    def _note_departure(self) -> None:
        """To play on is to carry on."""
        given = len(answers_of(self.game, self.guide.lesson.seat))
        if not self.guide.off_script:
            self._strayed_at, self._carrying_on = None, False
            self._asked_for = "" if self.page.note else self.app.keymap.spell(self.page.task)
        elif self._strayed_at is None:
            self._strayed_at = given
        elif given > self._strayed_at:
            self._carrying_on = True

    @property
    def _warning(self) -> bool:
        return self._strayed_at is not None and not self._carrying_on

    def update(self, dt: float) -> None:
        super().update(dt)
        if self.playing:
            self.table.marker.show(())
        elif self._doing and self.decision and self.app.top is self:
            self.commit(self.guide.suggestion())
        elif self._rereading is None and self.page.standing is Standing.OPEN and not self._warning:
            self.table.marker.show(made_way(self.page.marks, self.table, self.pointer.pos))
        self.fit(self.rect.size)  # Controls that a move has just brought up have no place yet.
        self.spotlight.show(self._spotlit())

    def _spotlit(self) -> list[Widget]:
        if self.playing or self._warning or self._rereading is not None:
            return []
        return [*controls_for(self, self.page.controls, self.page.answer)]

    # The card

    def _show_card(self) -> None:
        guide = self.guide
        number = self._number if self._rereading is None else self._rereading
        live = self._rereading is None and not self._warning
        page = self.page if live else Page(Standing.READ)
        self.table.marker.show(page.marks)
        self._feature(page)
        heading = f"Step {number + 1} of {len(guide.steps)}"
        if self._warning:
            back = _main("Take it back", self._return_to_script)
            heading, words = "Off the script", self._departure()
            buttons = Row(back, _small("Carry on", self._carry_on_freely), gap=5)
        elif number == len(guide.steps):
            heading, words, buttons = "Guided game", self._farewell(), self._onward()
        else:
            words, buttons = self._words(number, page), self._step_buttons(number, page)
        leave = Button("Leave", self.close, size=14, height=24)
        card = Panel(
            Row(Caption(heading, grow=1), leave, align="centre"),
            FadingScroll(Column(*words, gap=5, min_height=_WORDS_HEIGHT), grow=1),
            buttons,
            look=panels.GILDED,
            padding=9,
            gap=6,
            name="guide",
        )
        self.coach(card)

    def _feature(self, page: Page) -> None:
        """Bring up the card of the fighter that the player is reading about."""
        spots = [mark.spots[0] for mark in page.marks if page.standing is Standing.READ]
        piece = next((each for each in spots if isinstance(each, str)), None)
        if piece or self._featured:
            self.table.inspect(piece)
        self._featured = piece

    def _departure(self) -> list[Widget]:
        asked = [Text(f"The step was: {self._asked_for}", _TASK)] if self._asked_for else []
        return [
            Text("The guide had another move in mind", _TITLE),
            *asked,
            Text(_OFF_SCRIPT, _BODY),
        ]

    def _words(self, number: int, page: Page) -> list[Widget]:
        """What to do comes before the idea, so that it never scrolls out of sight."""
        step = self.guide.steps[number]
        aside = page.note or _INSTEAD.get(page.standing, "")
        spell = self.app.keymap.spell
        parts = [
            (step.title, _TITLE),
            (page.seen, _BODY.coloured(palette.GOLD)),
            (aside, _BODY.coloured(palette.GREEN if page.note else palette.MUTED)),
            ("" if page.note else page.task, _TASK),
            (step.say, _BODY),
        ]
        texts: list[Widget] = [Text(spell(words), style) for words, style in parts if words]
        return [*texts, Flow(*map(RuleLink, step.rules), gap=8)]

    def _back_button(self, number: int) -> Widget:
        back = _small("Back", partial(self._reread, number - 1), name="guide-back")
        back.disabled = "" if number else "This is the first step."
        return back

    def _step_buttons(self, number: int, page: Page) -> Row:
        back = self._back_button(number)
        if page.standing is not Standing.OPEN:
            onward = self._pass if self._rereading is None else partial(self._reread, number + 1)
            return Row(back, _main("Next", onward, name="guide-next"), gap=5)
        do = _small("Do it for me", self._do_it, grow=1, name="guide-do")
        if not (self.match.asked or self.guide.steps[number].do):
            do.disabled = "There is nothing to do but watch."
        # On the script, later steps build on this one's move.
        skip = _small("Skip", self._pass, name="guide-skip") if self.guide.off_script else None
        return Row(back, do, skip, gap=5)

    def _farewell(self) -> list[Widget]:
        rest = [] if self.game.over else [Text("Play this game out, or move on.", _TASK)]
        return [
            Text("Those are the basics", _TITLE),
            *rest,
            Text(self.app.keymap.spell(self.guide.lesson.farewell), _BODY),
        ]

    def _onward(self) -> Row:
        return Row(
            self._back_button(self._number),
            _small("Drills", self._drills, grow=1),
            _small("Full game", self._full_game, kind="primary", grow=1),
            gap=5,
        )

    # Its buttons

    def _reread(self, number: int) -> None:
        self._rereading = None if number >= self._number else number
        self._show_card()

    def _pass(self) -> None:
        self.skip()
        self._after_next.start()
        self.guide.pass_step()
        self.present()

    def _do_it(self) -> None:
        self._doing = True

    def _carry_on_freely(self) -> None:
        self.skip()
        self._carrying_on = True
        self.present()

    def _return_to_script(self) -> None:
        self.skip()
        seat = self.guide.lesson.seat
        while not self.match.take_back(seat).refusal and self._astray():
            self.match.undo(seat)
        self.present()

    def _astray(self) -> bool:
        """Off the script, or part of the way through the move that left it."""
        decision, lesson = self.game.decision, self.guide.lesson
        at_rest = decision and (decision.kind in lesson.turns or decision.decline)
        return self.guide.off_script or not at_rest

    def _drills(self) -> None:
        from wartable_app.practice.learn import LearnScreen

        self.close()
        if not isinstance(self.app.top, LearnScreen):
            self.app.push(LearnScreen(self.app))
        self.app.top.perform([f"learn.{self.game.ruleset.name}"])

    def show_result(self) -> None:
        note_origin(self.game)  # A rematch is the same fight, unguided.
        super().show_result()

    def _full_game(self) -> None:
        self.app.replace(NewGameScreen(self.app, self.game.ruleset.name))
