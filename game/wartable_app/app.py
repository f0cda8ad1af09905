"""The running program: one window, a stack of screens, and the loop that drives them."""

from __future__ import annotations

import sys
import time
from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import pygame

from wartable.storage import sifting
from wartable.storage.reference import Reference, load_reference
from wartable.storage.settings import Settings, SettingsFile
from wartable_app import errands, rebinding
from wartable_app.actions import Keymap
from wartable_app.housekeeping import Housekeeper
from wartable_app.inputs import Inputs
from wartable_app.jobs import Job
from wartable_app.painter import Painter
from wartable_app.rescue import ErrorDialog, rescue
from wartable_app.screens.reference import ReferenceScreen
from wartable_app.sound import Sounds
from wartable_app.widgets import Screen, Size
from wartable_app.widgets.toasts import Toasts, Tone
from wartable_app.window import Window
from wartable_app.workers import ProcessJob

T = TypeVar("T")

FRAME_SECONDS = 1 / 60
_LONGEST_STEP = 0.1
_QUIET_SECONDS = 1.0
_QUIET_FRAME_SECONDS = 1 / 30
_SAVE_SETTINGS_AFTER = 0.5
THREAD_SWITCH_SECONDS = 0.0005
_WINDOW_SIZE = "window_size"
_NEW_PIXELS = (pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED, pygame.WINDOWRESTORED)


class App:
    """`first_screen` makes the screen to start on, and to return to after an error."""

    def __init__(
        self,
        first_screen: Callable[[App], Screen],
        *,
        size: Size | None = None,
        catch_errors: bool = True,
    ) -> None:
        self._first_screen = first_screen
        self._catch_errors = catch_errors
        self._settings_file = SettingsFile()
        problem = self._settings_file.load()
        self.window = Window(size, self.recall(_WINDOW_SIZE))
        self.keymap = Keymap()
        bad_keys = rebinding.restore(self.keymap, self.recall(rebinding.STORED_AS))
        self.sounds = Sounds()
        self.screens: list[Screen] = []
        self.toasts = Toasts(self)
        self.jobs: list[Job[Any]] = []
        self.uses_processes = True
        """If false, `in_process` works in a thread."""
        self.running = True
        self.time = 0.0
        """Seconds of `step` so far."""
        self._painter = Painter()
        self._events: deque[pygame.Event] = deque()
        self._inputs = Inputs(self)
        self._save_settings_at: float | None = None
        self._error_dialog: Screen | None = None
        self._apply_settings()
        sifting.forgive(True)
        self.guarded(self.go_home)
        if problem:
            self.toast(problem, "problem")
        if bad_keys:
            where = self._settings_file.path
            self.toast(f"Some keys are at their defaults. {where}: {bad_keys}.", "problem")

    # The stack of screens

    @property
    def top(self) -> Screen:
        return self.screens[-1]

    def push(self, screen: Screen) -> None:
        if self.screens:
            self._cover(self.top)
        self.screens.append(screen)
        screen.fit(self.window.surface.size)
        screen.on_enter()
        screen.pointer.arrive(self._inputs.pointer if screen is self.top else None)

    def remove(self, screen: Screen) -> None:
        """Take a screen off the stack, wherever it is. After the last comes the first screen."""
        if screen not in self.screens:
            return
        was_top = screen is self.top
        self.screens.remove(screen)
        screen.on_leave()
        if not self.screens:
            self.go_home()
        elif was_top:
            self.top.pointer.arrive(self._inputs.pointer)
            self.top.on_resume()

    def pop(self) -> None:
        self.remove(self.top)

    def replace(self, screen: Screen) -> None:
        """Put a screen in the place of the top one."""
        self.screens.pop().on_leave()
        self.push(screen)

    def go_home(self) -> None:
        """Leave every screen, and start again from a new first one."""
        while self.screens:
            self.screens.pop().on_leave()
        self.push(self._first_screen(self))

    @staticmethod
    def _cover(screen: Screen) -> None:
        screen.close_popover()
        screen.pointer.let_go()
        screen.pointer.move(None)
        screen.tooltips.dismiss()

    def quit(self) -> None:
        """Close the window, unless a screen objects."""
        if all(screen.on_closing() for screen in self.screens[::-1]):
            self.running = False

    # Services for screens

    @property
    def reference(self) -> Reference:
        return load_reference()

    def open_rule(self, rule: str | None = None) -> None:
        """Open the rule reference over whatever is showing, at a rule if one is given."""
        errands.wait()
        if not isinstance(self.top, ReferenceScreen):
            self.push(ReferenceScreen(self, rule))
        elif rule:
            self.top.go_to(rule)

    def open_file(self, path: Path) -> None:
        """Open a file of any kind over whatever is showing, or say why not."""
        from wartable_app.screens.opening import open_dropped

        open_dropped(self, path)

    @property
    def by_keyboard(self) -> bool:
        """Whether the player is getting about with the keyboard, and not the mouse."""
        return self._inputs.by_keyboard

    def toast(self, message: str, tone: Tone = "note", rule: str = "") -> None:
        self.toasts.show(message, tone, rule)

    def refuse(self, reason: str, rule: str = "") -> None:
        """Say why something cannot be done, with a link to the rule."""
        self.sounds.play("refuse")
        self.toast(reason, "problem", rule)

    def background(
        self,
        work: Callable[[], T],
        done: Callable[[T], object],
        failed: Callable[[Exception], object] | None = None,
    ) -> Job[T]:
        """Run `work` in a thread, which must touch no widget; then call `done` from the loop."""
        job = Job(work, done, failed)
        self.jobs.append(job)
        return job

    def in_process(
        self,
        work: Callable[..., T],
        arguments: tuple[Any, ...],
        done: Callable[[T], object],
        *,
        failed: Callable[[Exception], object] | None = None,
        progress: Callable[[Any], object] | None = None,
    ) -> Job[T]:
        """Run a module-level function in another process; then call `done` from the loop.

        With `progress`, the work is also given `report`, whose values arrive there.
        """
        job = ProcessJob(work, arguments, done, failed, progress, not self.uses_processes)
        self.jobs.append(job)
        return job

    @property
    def settings(self) -> Settings:
        return self._settings_file.settings

    def change_settings(self, **changes: object) -> None:
        """Apply changes at once, and save them when they have stopped coming."""
        self._settings_file.change(**changes)
        self._save_settings_at = self.time + _SAVE_SETTINGS_AFTER
        self._apply_settings()

    def recall(self, key: str) -> object:
        """What `remember` was given, in this run or an earlier one. Check it before use."""
        return self._settings_file.recall(key)

    def remember(self, key: str, value: object) -> None:
        self._settings_file.remember(key, value)
        self._save_settings_at = self.time + _SAVE_SETTINGS_AFTER

    def rebind(self, action: str, keys: Sequence[str]) -> None:
        """Give an action other keys, at once and in later runs."""
        self.keymap.assign(action, keys)
        stored = self.recall(rebinding.STORED_AS)
        self.remember(rebinding.STORED_AS, rebinding.to_store(self.keymap[action], stored))
        self._show_new_keys()

    def reset_keys(self) -> None:
        for action in list(self.keymap):
            self.keymap.assign(action.name, action.defaults)
        self.remember(rebinding.STORED_AS, {})
        self._show_new_keys()

    def _show_new_keys(self) -> None:
        for screen in self.screens:
            screen.on_new_keys()

    def _apply_settings(self) -> None:
        self.sounds.volume = self.settings.volume
        try:
            self.window.set_full_screen(self.settings.full_screen)
        except pygame.error as error:
            self._settings_file.change(full_screen=not self.settings.full_screen)
            self.toast(f"The display could not be changed: {error}", "problem")

    # The loop

    def run(self) -> None:
        """Play until the window is closed."""
        # Each blit lets a thinking bot in, so the wait for it to give way must be short.
        sys.setswitchinterval(THREAD_SWITCH_SECONDS)
        housekeeper = Housekeeper()
        last = last_drawn = time.perf_counter()
        try:
            while self.running:
                now = time.perf_counter()
                if self.step(min(now - last, _LONGEST_STEP)):
                    last_drawn = now
                housekeeper.look_at(self.screens)
                last = now
                frame = FRAME_SECONDS if now - last_drawn < _QUIET_SECONDS else _QUIET_FRAME_SECONDS
                time.sleep(max(0.001, now + frame - time.perf_counter()))
        finally:
            self.close()

    def close(self) -> None:
        self.running = False
        sifting.forgive(False)
        if problem := self._settings_file.save():
            print(problem, file=sys.stderr)
        try:
            while self.screens:
                self.screens.pop().on_leave()
        finally:
            self.window.native.destroy()

    def step(self, dt: float) -> bool:
        """Take the waiting input, let `dt` seconds pass and draw. Returns whether it drew."""
        return bool(self.guarded(lambda: self._step(dt)))

    def _step(self, dt: float) -> bool:
        self.time += dt
        self._events.extend(pygame.event.get())
        while self._events:
            event = self._events.popleft()
            if not (self._events and event.type == self._events[0].type == pygame.MOUSEMOTION):
                self._fit()
                self._handle(event)
        finished = [job for job in self.jobs if not job.thread.is_alive()]
        for job in self.jobs[:]:
            if isinstance(job, ProcessJob):
                job.deliver_progress()
        for job in finished:
            self.jobs.remove(job)
            job.deliver()
        if self._save_settings_at is not None and self.time >= self._save_settings_at:
            self._save_settings_at = None
            if problem := self._settings_file.save():
                self.toast(problem, "problem")
        self._fit()
        for beneath in self._visible()[:-1]:
            beneath.advance_beneath(dt)
        self.top.advance(dt)
        self.toasts.advance(dt)
        self._fit()
        self.top.tooltips.update(dt)
        self._fit()
        self.window.set_cursor(self._inputs.pointed_at.pointer.cursor)
        self.window.set_typing(self._inputs.typing)
        drew = self._painter.paint(self.window.surface, self._visible(), self.toasts)
        if drew:
            self.window.show()
        return drew

    def _visible(self) -> list[Screen]:
        opaque = [index for index, screen in enumerate(self.screens) if not screen.overlay]
        return self.screens[max(opaque, default=0) :]

    def _fit(self) -> None:
        size = self.window.surface.size
        for screen in self._visible():
            screen.fit(size)
        self.toasts.keep_below(self.top.notices_below())
        self.toasts.fit(size)

    def guarded(self, work: Callable[[], T]) -> T | None:
        """Run `work`. An unexpected error saves the game and is explained to the player."""
        try:
            return work()
        except Exception as error:
            # With the error dialog itself broken, nothing is left to show the player.
            if not self._catch_errors or self.screens == [self._error_dialog]:
                raise
            self._recover(error)
            return None

    def _recover(self, error: Exception) -> None:
        """Drop every screen unasked, since any may be broken, and wait for the player."""
        account = rescue(error, self.screens)
        for job in self.jobs:
            job.cancel()
        self.screens = []
        self.toasts = Toasts(self)
        self._error_dialog = ErrorDialog(self, account)
        self.push(self._error_dialog)

    # Input

    def _handle(self, event: pygame.Event) -> None:
        if event.type == pygame.QUIT:
            self.quit()
        elif event.type in _NEW_PIXELS:
            self._painter.start_afresh()
            if event.type == pygame.WINDOWSIZECHANGED and not self.settings.full_screen:
                self.remember(_WINDOW_SIZE, list(self.window.native.size))
        else:
            self._inputs.handle(event)

    def perform(self, *actions: str) -> bool:
        """Perform the first of these named actions that anything wants."""
        if not actions:
            return False
        self.top.tooltips.dismiss()
        if self.top.perform(actions):
            return True
        if "rules" in actions:
            self.open_rule()
        elif "fullscreen" in actions:
            self.change_settings(full_screen=not self.settings.full_screen)
        else:
            return False
        return True
