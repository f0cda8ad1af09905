"""A game's review, on its own table."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from pygame import Rect

from wartable.engine.game import Game
from wartable.engine.view import View
from wartable.practice.marks import Mark, Tone
from wartable.practice.review import Review, outline, retry, review
from wartable.practice.review_costs import Mistake
from wartable.practice.review_graph import lead_in_words
from wartable.practice.review_luck import picked_rolls
from wartable.practice.review_moves import Told
from wartable.practice.review_terms import share_of
from wartable_app.art import palette, text
from wartable_app.match.replay import Replay
from wartable_app.practice.review import cards
from wartable_app.practice.review.graph import Graph
from wartable_app.screens import launch
from wartable_app.screens.result import grounds, kit_verdict
from wartable_app.tables.frame import Frame
from wartable_app.widgets import (
    Bar,
    Button,
    Column,
    Row,
    Scroll,
    Segmented,
    Size,
    Stack,
    Text,
    Widget,
)

if TYPE_CHECKING:
    from wartable_app.app import App

_FOOT = 164
_SEEDS = 1 << 48
_MOST_SWINGS_TOLD = 2

_WORK_DONE: WeakKeyDictionary[App, dict[Hashable, Review]] = WeakKeyDictionary()
"""Each review so far, for as long as the app runs."""


def _identity(game: Game) -> Hashable:
    """The same for a game that is opened again from its file."""
    log = tuple(event.text for chapter in game.chapters for event in chapter.events)
    return game.ruleset.name, game.seed, len(game.chapters), hash(log)


class _WholeColumn(Column):
    """It leaves the log no room."""

    def measure(self, room: int) -> Size:
        return room, self.app.window.surface.height


class _WithFoot(Widget):
    def __init__(self, frame: Widget, foot: Widget) -> None:
        super().__init__()
        self.set_children([frame, foot])

    def arrange(self) -> None:
        frame, foot = self.children
        width, top = self.rect.width, self.rect.height - self.px(_FOOT)
        frame.place(Rect(0, 0, width, top))
        foot.place(Rect(0, top, width, self.rect.height - top))


class ReviewScreen(Frame):
    only_watches = True
    needs = (1500, 850)

    def __init__(self, app: App, game: Game) -> None:
        self.game, self._share, self._seats = game, share_of(game), Replay(game).may_show
        self._kept, self._identity = _WORK_DONE.setdefault(app, {}), _identity(game)
        self.review = self._kept.get(self._identity) or outline(game)
        self.at = 0
        """Which of the review's moments is shown."""
        self.mistake: Mistake | None = None
        """The one that is drawn on the table, which then stands just before it."""
        super().__init__(app, game, self._view_now(), 0, "Review")
        self.side = min(self.arrangement.people, default=0)
        self._cancel: Callable[[], object] | None = None
        self._listed: object = None
        self._stopped = ""
        self._graph = Graph(self.review, game.sides, self.kit.score_icon, self.go_to)
        self._pages = Segmented({"decisions": "Decisions", "luck": "Luck"}, "decisions", self._turn)
        self._picker, self._page = Stack(), Stack()
        self._bar, self._doing = Bar(0, name="progress"), Text("", text.SMALL)
        self._progress = Column(self._doing, self._bar, gap=5)
        self._scroll = Scroll(self._page, grow=1)
        parts = self._pages, self._picker, self._scroll, self._progress
        self.coach(_WholeColumn(*parts, gap=8))
        self._whole = _WithFoot(super().build(), self._foot())

    def build(self) -> Widget:
        return self._whole

    def _foot(self) -> Widget:
        last = len(self.review.moments) - 1
        steps = Row(
            self._step_button("start", "skip-backward", "To the start", -last),
            self._step_button("left", "step-backward", "Step back", -1),
            self._step_button("right", "step-forward", "Step forward", 1),
            self._step_button("end", "skip-forward", "To the end", last),
            Button(
                "", self.close, icon="close", name="leave", tooltip="Leave the review ({key:back})"
            ),
            gap=5,
        )
        buttons = Column(
            steps,
            Button(
                "Retry from here",
                self._retry,
                icon="restart",
                kind="primary",
                action="review.retry",
                tooltip="Play on from this moment in a separate practice game, with fresh dice.",
            ),
            Button("Open in the sandbox", self._open_in_sandbox, icon="pencil-ruler"),
            gap=5,
            width=276,
            justify="end",
        )
        return Row(self._graph, buttons, gap=12, padding=(14, 0, 16, 8))

    def _step_button(self, action: str, icon: str, words: str, steps: int) -> Widget:
        tooltip = f"{words} ({self.app.keymap.key_for(action)})"
        move = partial(self._step, steps)
        return Button("", move, icon=icon, action=action, name=words, tooltip=tooltip, grow=1)

    def aside(self, widget: Widget | None) -> None:
        """The column is the review's."""

    def open_menu(self) -> None:
        self.close()

    # The work

    def on_enter(self) -> None:
        self.present()
        if not self.review.finished:
            arguments, take = (self.game, self.review), self._take
            job = self.app.in_process(review, arguments, take, failed=self._failed, progress=take)
            self._cancel = job.cancel

    def on_leave(self) -> None:
        if self._cancel:
            self._cancel()

    def _take(self, found: Review) -> None:
        self.review = self._kept[self._identity] = found
        if self.mistake and self.mistake not in found.mistakes:
            self.go_to(self.at)
        self._tell()

    def _failed(self, error: Exception) -> None:
        self._cancel = None
        self._doing.style = text.SMALL.coloured(palette.DANGER_TEXT)
        self._stopped = f"The review stopped early ({type(error).__name__}: {error})."
        self._tell()

    # What is shown

    def _view_now(self) -> View:
        if self.mistake:
            return self._game_now().view(self._seats)
        if self.at == len(self.review.moments) - 1:
            return self.game.view(self._seats)
        return self.game.view_back(self.review.moments[self.at].chapter, self._seats)

    def _place_now(self) -> tuple[int, int]:
        if self.mistake:
            return self.mistake.chapter, self.mistake.entry
        return self.review.moments[self.at].chapter, 0

    def _game_now(self) -> Game:
        return self.game.wound_back(*self._place_now())

    def present(self) -> None:
        self.show(self._view_now(), self.side)
        marks: list[Mark] = []
        if self.mistake:
            marks += _marked(self.mistake.played, "Played", "bad")
            marks += _marked(self.mistake.better, "Better", "good")
        self.table.marker.show(marks)
        self._tell()

    def _tell(self) -> None:
        found = self.review
        mistakes = [each for each in found.mistakes if each.seat == self.side]
        flags = [(found.moment_of(e.chapter), cards.GRADES[e.grade].colour) for e in mistakes]
        self._graph.show(found, self.side, flags)
        self._graph.at = self.at
        self._say()
        self._bar.share, self._progress.visible = found.progress, not found.finished
        task = "Weighing the decisions" if found.luck else "Drawing the graph"
        self._doing.text = self._stopped or f"{task}: {found.progress:.0%}"
        page = self._pages.value
        listed = page, self.side, mistakes, self.mistake, found.luck, found.grades, found.finished
        if listed == self._listed:
            return
        self._listed = listed
        self._picker.set(cards.side_picker(self.game.sides, self.side, self._choose_side))
        if page == "decisions":
            unit = self._share.UNIT
            self._page.set(cards.decisions_page(found, self.side, self.mistake, unit, self._pick))
        elif found.luck:
            luck, picked = found.luck[self.side], picked_rolls(self.game)
            self._page.set(cards.luck_page(luck, self._share.LUCK, picked, self._go_to_roll))
        else:
            self._page.set(None)

    def _say(self) -> None:
        moment, result = self.review.moments[self.at], self.view.result
        if self.mistake:
            cost = f"{self.mistake.loss:.1f} {self._share.UNIT}"
            grade = cards.GRADES[self.mistake.grade].title
            self.prompt.say(self.mistake.seat, grade, f"It gave up about {cost}.")
            return
        if result:
            headline = kit_verdict(self.kit, self.view)
            self.prompt.say(None, headline, grounds(headline, result))
            return
        lead = lead_in_words(moment, self.game.sides) if moment.leads else "Review"
        told = [f"{each.words}." for each in moment.swings[:_MOST_SWINGS_TOLD]]
        step = f"Step {self.at} of {len(self.review.moments) - 1}."
        if not self.at:
            step = "Click the graph or a decision to go there."
        self.prompt.say(None, lead, " ".join(told) or step)

    # What the player does

    def go_to(self, moment: int) -> None:
        self.at, self.mistake = max(0, min(moment, len(self.review.moments) - 1)), None
        self.present()

    def _step(self, steps: int) -> None:
        """One step forward is played out."""
        self.skip()
        if steps != 1 or self.at == len(self.review.moments) - 1:
            self.go_to(self.at + steps)
            return
        if self.mistake:
            self.go_to(self.at)
        events = self.game.chapters[self.review.moments[self.at].chapter].events
        self.at = self._graph.at = self.at + 1
        self.play([each.seen_by(self._seats) for each in events], self._view_now())

    def _pick(self, mistake: Mistake) -> None:
        self.at, self.mistake = self.review.moment_of(mistake.chapter), mistake
        self.present()
        self.fit(self.rect.size)  # Its card has grown by its reasons.
        rank = [each for each in self.review.mistakes if each.seat == self.side].index(mistake) + 1
        self._scroll.reveal(next(e for e in self._page.walk() if e.name == f"mistake-{rank}").rect)

    def _go_to_roll(self, chapter: int) -> None:
        self.go_to(self.review.moment_of(chapter))
        self._step(1)

    def _choose_side(self, seat: int) -> None:
        self.side = seat
        self.go_to(self.at)

    def _turn(self, page: str) -> None:
        self._tell()

    def _retry(self) -> None:
        game = retry(self.game, *self._place_now(), secrets.randbelow(_SEEDS))
        if game is None:
            self.app.refuse("There was nothing to decide in this game.")
            return
        replace(self.arrangement, practice=True).keep_in(game)
        launch.sit_down(self.app, game)

    def _open_in_sandbox(self) -> None:
        from wartable_app.practice.sandbox import open_moment

        open_moment(self.app, self._game_now(), self._seats)


def _marked(move: Told, label: str, tone: Tone) -> list[Mark]:
    """Only the last is labelled."""
    marks = [each._replace(tone=tone, label="") for each in move.marks if each.tone != "faint"]
    return [*marks[:-1], *(each._replace(label=label) for each in marks[-1:])]
