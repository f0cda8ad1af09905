"""A drill on its ruleset's own table."""

from __future__ import annotations

import secrets
import time
from collections.abc import Callable, Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from wartable.engine.game import Game
from wartable.engine.options import Option
from wartable.errors import BadFile, IllegalChoice
from wartable.practice import drill_report
from wartable.practice.drill_line import Line
from wartable.practice.drill_report import Report
from wartable.practice.drill_shelf import Shelved, find_drills
from wartable.practice.drills import read_drill
from wartable.practice.marks import Mark
from wartable.storage.positions import read_position
from wartable.storage.progress import ProgressFile
from wartable_app.jobs import Job
from wartable_app.practice.drills import card, controls
from wartable_app.practice.drills.picking import Picking
from wartable_app.practice.seating import seat_learner
from wartable_app.tables.frame import Frame
from wartable_app.tables.grace import Grace
from wartable_app.widgets import Dialog, Widget, Words

if TYPE_CHECKING:
    from wartable_app.app import App

T = TypeVar("T")
_STEP_PAUSE = 0.7
"""Seconds before each choice of a solution, at the normal speed."""


def open_drill_file(app: App, path: str | PathLike[str]) -> None:
    """Progress is kept only for a shipped drill, or one in the player's folder."""
    shelf, file = find_drills(), Path(path)
    found = next((each for each in shelf.drills if each.path.resolve() == file.resolve()), None)
    if screen := _screen(app, file, found, shelf.of(found.ruleset) if found else ()):
        app.push(screen)


def open_drill(app: App, shelved: Shelved, course: Sequence[Shelved]) -> None:
    """Next takes its drills from `course`."""
    if screen := _screen(app, shelved.path, shelved, course):
        app.push(screen)


def _screen(
    app: App, path: Path, shelved: Shelved | None, course: Sequence[Shelved]
) -> DrillScreen | None:
    try:
        return DrillScreen(app, path, shelved, course)
    except BadFile as fault:
        app.push(Dialog(app, "This drill cannot be opened", str(fault), width=680))
        return None


class DrillScreen(Frame):
    """The rules run in a thread, each time on a line of play that nothing else holds."""

    def __init__(
        self, app: App, path: Path, shelved: Shelved | None, course: Sequence[Shelved]
    ) -> None:
        self._position = read_position(path, own_content=shelved is None or shelved.own)
        self.judge = read_drill(self._position, path)
        self.drill = self.judge.drill
        self._shelved, self._course = shelved, course
        self.lines = [self.judge.start()]
        """The start, and the line after each of the player's moves."""
        seat, game = self.lines[0].seat, self._position.begin(0)
        seat_learner(game, seat)
        self._table_aside: Widget | None = None
        super().__init__(app, game, self.lines[0].view(asking=False), seat, "Drill")
        self.report: Report | None = None
        self.picking: Picking | None = None
        self._progress = ProgressFile()
        self._progress.load()
        self._job: Job[Any] | None = None
        self._offered: Sequence[Widget] = ()
        self._title = ""
        self._to_show: list[Line] = []
        """The rest of the solution, while that is being played."""
        self._pause_left = 0.0
        self._demonstrating = self._nudged = self._missed = self._solved = False
        self._after_verdict = Grace(app)
        self.bind("confirm", self.check, when=self._has_an_answer)

    def _has_an_answer(self) -> bool:
        """Enter checks it too, unless the board's cursor takes that key for picking."""
        return bool(self.picking and self.picking.picks and not (self.report or self.playing))

    def on_enter(self) -> None:
        self.try_again()
        self.table.close_in()

    def on_leave(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = None

    def open_menu(self) -> None:
        self.close()

    # Showing

    def present(self) -> None:
        line, report = self.lines[-1], self.report
        if report and self.drill.best:
            line = self.lines[0]
        asking = line.ours and not (self.picking or report or self._demonstrating or self._job)
        view = line.view(asking=asking)
        self.decision, self._offered, self._title = view.decision, (), ""
        self.shows_odds, self.shows_aims = report is not None, False
        self.shows_sight = report is not None or not self.picking
        super().aside(None if report or self.picking else self._table_aside)
        self._say()
        self.show(view, self.seat)
        self._show_card()
        if not (self.picking or report or self._job or line.decision):
            whose = "the solution" if self._demonstrating else "yours"
            self._work(partial(drill_report.on_line, self.judge, line.fork(), whose), self._rule)

    def _say(self) -> None:
        if self.decision:
            self.instruct(self.decision.prompt)
            return
        if self.report:
            again = "" if self.report.right else "{key:drill.again} to try again, or "
            words = self.app.keymap.spell(f"Press {again}{{key:confirm}} to go on.")
            self.prompt.say(None, self._heading(), words)
        elif self.picking:
            how = "Choose on the card" if self.picking.has_buttons else "Pick on the table"
            self.prompt.say(self.seat, "Your answer", f"{how}, then press Check.")
        elif self._demonstrating:
            self.prompt.say(None, "The solution", "Watch the table.")
        else:
            self.prompt.say(None, "Judging", "The rules are weighing your answer…")
        self.log.wait_for(None, "")

    def _heading(self) -> str:
        assert self.report is not None
        if self._demonstrating and self.report.right:
            return "The solution"
        return "Right" if self.report.right else "Not quite"

    def _show_card(self) -> None:
        drill, picking = self.drill, self.picking
        marks: Sequence[Mark] = self.judge.marks if len(self.lines) == 1 else []
        words, line = drill.task + f" {drill.nudge}" * self._nudged, self.lines[-1]
        if self.report:
            if card.explains(drill, self.report):
                words += f" {drill.explanation}"
            line = self.lines[0] if drill.best else line
            self.coach(card.verdict_card(drill, self.report, self._heading(), self.app))
            marks = self.report.marks or (marks if picking else ())
        else:
            self.coach(
                card.task_card(drill, self.judge.limit.words, self._nudged, picking, self.app)
            )
            marks = [*marks, *(picking.marks if picking else ())]
        tags = () if self.table.names_pieces else self.judge.name_tags(line, words, marks)
        self.table.marker.show([*tags, *marks])
        self._show_buttons()

    def _show_buttons(self) -> None:
        self.controls.set(*controls.buttons(self, self._offered))

    def update(self, dt: float) -> None:
        super().update(dt)
        if self._to_show and not self.playing:
            self._pause_left -= dt
            if self._pause_left <= 0:
                self._pause_left = _STEP_PAUSE * self.app.settings.pace
                self._move_to(self._to_show.pop(0))

    # Running the rules

    def _work(self, work: Callable[[], T], done: Callable[[T], object]) -> None:
        def finished(result: T) -> None:
            self._job = None
            done(result)

        self._job = self.app.background(work, finished, self._cannot_judge)

    def _cannot_judge(self, error: Exception) -> None:
        if not isinstance(error, ValueError):
            raise error
        self.try_again()
        self.app.push(Dialog(self.app, "This drill cannot be judged", f"In its file, {error}."))

    def _move_to(self, line: Line) -> None:
        self.lines.append(line)
        after = line.view(asking=False)
        self.table.marker.show(())
        self.play(after.log[len(self.view.log) :], after)
        if self.playing:
            self.prompt.say(None, "Watch", f"Press {self.app.keymap.key_for('table.go')} to skip.")
            self._show_buttons()

    def _rule(self, report: Report) -> None:
        self.report = report
        self._after_verdict.start()
        if not self._demonstrating:
            self.app.sounds.play("glory" if report.right else "miss")
            self._record(solved=report.right)
        self.present()

    def _record(self, *, solved: bool) -> None:
        """A visit counts for at most one miss, and then one solution."""
        if self._shelved and not self._solved and (solved or not self._missed):
            name, helped = self._shelved.name, self._nudged or self._missed
            trouble = self._progress.record_drill(name, time.time(), solved=solved, helped=helped)
            if trouble:
                self.app.toast(trouble)
        self._solved, self._missed = self._solved or solved, self._missed or not solved

    # For the table

    def choose(self, answer: Option, *then: Option) -> None:
        if self.decision is None:
            return
        if refusal := self.refusal(answer):
            self.app.refuse(refusal.reason, refusal.rule)
            return
        self.app.toasts.clear()
        self.decision, line = None, self.lines[-1].fork()
        option = self.lines[-1].option(answer)
        self._work(lambda: self.judge.resisted(line.choose(option).follow(then)), self._move_to)

    def refusal(self, answer: Option) -> IllegalChoice | None:
        if self.decision is None:
            return super().refusal(answer)
        try:
            self.lines[-1].option(answer)
        except IllegalChoice as refusal:
            return refusal
        return None

    def can_take_back(self) -> bool:
        return self.decision is not None and len(self.lines) > 1

    def take_back(self) -> bool:
        if able := self.can_take_back():
            del self.lines[-1]
            self.present()
        return able

    def imagine(self) -> Game | None:
        return self.lines[-1].game().imagine(secrets.randbits(48)) if self.decision else None

    def instruct(self, words: Words, title: str = "") -> None:
        if self.decision:
            self._title = title or self._title
            heading = f"Your {self._title or 'decision'}"
            self.prompt.say(self.seat, heading, words)
            self.log.wait_for(self.seat, heading)

    def offer(self, *buttons: Widget) -> None:
        self._offered = buttons
        self._show_buttons()

    def aside(self, widget: Widget | None) -> None:
        self._table_aside = widget
        super().aside(widget)

    # For the buttons

    @property
    def can_undo(self) -> bool:
        return bool(self.picking.picks) if self.picking else self.can_take_back()

    def undo(self) -> None:
        if self.picking:
            self.picking.toggle(self.picking.picks[-1])
        else:
            self.take_back()

    def check(self) -> None:
        assert self.picking is not None
        self.app.toasts.clear()
        self.picking.open = False
        self._rule(drill_report.on_picks(self.judge, self.picking.picks))

    def nudge(self) -> None:
        self._nudged = True
        self._show_card()

    def try_again(self) -> None:
        self._start_over(demonstrating=False)
        self.present()

    def _start_over(self, *, demonstrating: bool) -> None:
        self.on_leave()
        self.report, self._to_show, self._demonstrating = None, [], demonstrating
        del self.lines[1:]
        if self.drill.question:
            self.picking = Picking(self.table, self.judge.findings, self._show_card)
            self.table.marker.picker = self.picking

    def show_solution(self) -> None:
        self._record(solved=False)
        self._start_over(demonstrating=True)
        if self.picking:
            self.picking.picks = [key for key, each in self.judge.findings.items() if each.belongs]
            self.check()
            return
        self._pause_left = _STEP_PAUSE * self.app.settings.pace
        self._work(partial(self.judge.played, self.drill.solution), self._demonstrate)
        self.present()

    def _demonstrate(self, lines: list[Line]) -> None:
        self._to_show = lines[1:]

    def open_sandbox(self) -> None:
        from wartable_app.practice.sandbox import open_position

        open_position(self.app, self._position._replace(title=self.drill.title, tables={}))

    def following(self) -> Shelved | None:
        """What is due, or else the next that is new, or else simply the next."""
        if self._shelved not in self._course:
            return None
        place = self._course.index(self._shelved)
        later = self._course[place + 1 :]
        others = {each.name: each for each in (*later, *self._course[:place])}
        name = self._progress.next_drill([*others], time.time())
        return others[name] if name else next(iter(later), None)

    def go_on(self) -> None:
        if self._after_verdict.running:
            return  # The press was meant for Check, or for the table.
        if (shelved := self.following()) is None:
            self.close()
        elif screen := _screen(self.app, shelved.path, shelved, self._course):
            self.app.replace(screen)
        else:
            self._course = [each for each in self._course if each != shelved]
