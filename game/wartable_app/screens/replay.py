"""Plays a stored game back on its own table."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from wartable.engine.game import Game
from wartable_app.match.arrangement import Arrangement
from wartable_app.match.replay import Replay
from wartable_app.tables.frame import Frame
from wartable_app.widgets import Button, Dropdown, Row, Slider, Widget

if TYPE_CHECKING:
    from wartable_app.app import App

_PAUSE = 0.6
_LEAST_PAUSE = 0.25
"""Seconds between steps: at the normal speed, and however fast animations are."""


class ReplayScreen(Frame):
    only_watches = True

    def __init__(self, app: App, game: Game) -> None:
        self._game = game
        self.replay = replay = Replay(game)
        super().__init__(app, game, replay.view(), min(replay.seats, default=0), "Replay")
        self.running = False
        self._pause_left = 0.0
        self._opening = self._first_turn()
        replay.go_to(self._opening)
        self._slider = Slider(0, self._go_to, high=max(1, replay.last), step=1, name="position")
        self._play = Button("Play", self._toggle, icon="play", kind="primary", action="replay.play")
        review = Button("Review", self._review, icon="chart-line")
        sandbox = Button("Open in the sandbox", self._open_in_sandbox, icon="pencil-ruler")
        played_here = not Arrangement.of(game).scorekeeper
        self.controls.set(
            self._secrets(),
            self._slider,
            Row(
                self._step_button("start", "skip-backward", "To the start", -replay.last),
                self._step_button("left", "step-backward", "Step back", -1),
                self._step_button("right", "step-forward", "Step forward", 1),
                self._step_button("end", "skip-forward", "To the end", replay.last),
                gap=8,
            ),
            self._play,
            review if game.over and played_here else None,
            sandbox if played_here else None,
            Button("Leave the replay", self.close, icon="close", action="back"),
        )

    def _review(self) -> None:
        from wartable_app.practice.review import open_review

        open_review(self.app, self._game)

    def _open_in_sandbox(self) -> None:
        from wartable_app.practice.sandbox import open_moment

        self._run(False)
        self.skip()
        game, step = self._game, self.replay.step
        told = [number for number, chapter in enumerate(game.chapters) if chapter.events]
        moment = game.wound_back(told[step]) if step < len(told) else game
        open_moment(self.app, moment, self.replay.may_show)

    def _first_turn(self) -> int:
        """The step at which the set-up is over."""
        for step in range(self.replay.last):
            self.replay.go_to(step)
            if self.table.stage(self.replay.view()).turn is not None:
                return step
        return 0

    def _step_button(self, action: str, icon: str, words: str, steps: int) -> Widget:
        tooltip = f"{words} ({self.app.keymap.key_for(action)})"
        move = partial(self._move, steps)
        return Button("", move, icon=icon, action=action, name=words, tooltip=tooltip, grow=1)

    def _secrets(self) -> Widget | None:
        allowed = self.replay.may_show
        if not (allowed and self._game.ruleset.has_secrets):
            return None
        what = "hand" if self.kit.has_hands else "secret"
        choices = {allowed: f"Show every {what}"} if len(allowed) > 1 else {}
        for seat in sorted(allowed):
            choices[frozenset([seat])] = f"As {self.view.sides[seat].name}"
        choices[frozenset()] = f"Hide every {what}"
        return Dropdown(choices, allowed, self._show_secrets_of, name="secrets")

    def _show_secrets_of(self, seats: frozenset[int]) -> None:
        self.replay.show_secrets_of(seats)
        self.present()

    def on_enter(self) -> None:
        self.present()

    def open_menu(self) -> None:
        self.close()

    def present(self) -> None:
        replay = self.replay
        view = replay.view()
        turn = self.table.stage(view).turn
        near = turn if turn in view.seats else min(view.seats, default=self.seat)
        self.show(view, self.seat if near is None else near)
        self._run(self.running and replay.step < replay.last)
        self._pause_left = max(_LEAST_PAUSE, _PAUSE * self.app.settings.pace)
        self._slider.value = replay.step
        words = f"Step {replay.step} of {replay.last}."
        self.prompt.say(None, "Replay", f"{words} {view.result.reason}" if view.result else words)

    def update(self, dt: float) -> None:
        super().update(dt)
        if self.running and not self.playing:
            self._pause_left -= dt
            if self._pause_left <= 0:
                self._forward()

    def _forward(self) -> None:
        self.skip()
        events = self.replay.forward()
        self.play(events, self.replay.view())

    def _move(self, steps: int) -> None:
        self._run(False)
        if steps == 1:
            self._forward()
        else:
            self._go_to(self.replay.step + steps)

    def _go_to(self, step: float) -> None:
        self.replay.go_to(round(step))
        self.present()

    def _toggle(self) -> None:
        if not self.running and self.replay.step == self.replay.last:
            self._go_to(self._opening)
        self._run(not self.running)
        self._pause_left = 0

    def _run(self, running: bool) -> None:
        self.running = running
        self._play.text, self._play.icon = ("Pause", "pause") if running else ("Play", "play")
