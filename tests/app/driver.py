"""Drives the real app with posted mouse and key events, and audits what it shows.

with Driver(MenuScreen) as ui:
    ui.click("Settings")
    ui.press("Esc")
    assert ui.audit() == []
"""

from itertools import combinations
from unittest import mock

import pygame

from tests.app.keyboard_audit import MOST_STOPS, describe, mouse_only, tour
from wartable.storage.settings import RANGES
from wartable_app.actions import KEY_NAMES, MODIFIERS
from wartable_app.app import FRAME_SECONDS, App
from wartable_app.art import text
from wartable_app.art.bakery import Baked
from wartable_app.painter import Painter
from wartable_app.widgets import Label, Screen, Stack, Widget
from wartable_app.widgets.layout import Container
from wartable_app.widgets.scrolling import Scroller

SIZES = [(1280, 680), (1920, 1080), (3840, 2160)]
_LARGEST_SCALE = RANGES["interface_scale"][1]
_KEY_CODES = {name: code for code, name in reversed(KEY_NAMES.items())}


def screen_of(*widgets):
    """A first screen for `Driver` that shows just these widgets."""

    class Showing(Screen):
        def build(self):
            return Stack(*widgets, padding=30)

    return Showing


class Driver:
    """A target is a widget, its name or words, or a position in pixels. Errors are raised."""

    def __init__(self, first_screen, size=(1600, 900), catch_errors=False):
        self.app = App(first_screen, size=size, catch_errors=catch_errors)
        pygame.event.clear()
        self.step()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.app.close()

    @property
    def screen(self):
        return self.app.top

    # Time

    def step(self, dt=FRAME_SECONDS):
        return self.app.step(dt)

    def wait(self, seconds):
        for _ in range(max(1, round(seconds / 0.1))):
            self.step(0.1)

    def finish_jobs(self):
        """Wait for the background work that has started, and deliver its results."""
        for job in list(self.app.jobs):
            job.thread.join(60)
        self.step()

    # Looking

    def widgets(self, kind=Widget):
        """The visible widgets of the top screen and the toasts."""
        return [w for w in (*self.screen.walk(), *self.app.toasts.walk()) if isinstance(w, kind)]

    def texts(self):
        return [widget.wording for widget in self.widgets() if widget.wording]

    def sees(self, words):
        return any(words in wording for wording in self.texts())

    def find(self, target, kind=Widget):
        """By name, else by its words, else by part of them; what can be clicked comes first."""
        if isinstance(target, Widget):
            return target
        widgets = [*self.screen.front.walk(), *self.app.toasts.walk()]
        widgets = [widget for widget in widgets if isinstance(widget, kind)]
        widgets.sort(key=lambda widget: not any(w.clickable for w in widget.lineage()))
        for matches in (
            lambda widget: widget.name == target,
            lambda widget: widget.wording == target,
            lambda widget: target in widget.wording,
        ):
            if found := next(filter(matches, widgets), None):
                return found
        raise AssertionError(f"Nothing on the screen is called {target!r}. It shows {self.texts()}")

    def locate(self, target):
        """The middle of a target, scrolled into view."""
        if isinstance(target, tuple):
            return round(target[0]), round(target[1])
        widget = self.find(target)
        for around in list(widget.lineage())[1:]:
            if not around.rect.collidepoint(widget.rect.center):
                around.reveal(widget.rect)
        return widget.rect.center

    def screenshot(self, path=None):
        picture = self.app.window.surface.copy()
        if path:
            pygame.image.save(picture, path)
        return picture

    # The mouse

    def post(self, kind, **attributes):
        pygame.event.post(pygame.Event(kind, **attributes))

    def hover(self, target):
        pos = self.locate(target)
        self.post(pygame.MOUSEMOTION, pos=pos, rel=(0, 0), buttons=(0, 0, 0))
        self.step()
        return pos

    def click(self, target, button=pygame.BUTTON_LEFT):
        pos = self.locate(target)
        self.post(pygame.MOUSEMOTION, pos=pos, rel=(0, 0), buttons=(0, 0, 0))
        self.post(pygame.MOUSEBUTTONDOWN, pos=pos, button=button)
        self.post(pygame.MOUSEBUTTONUP, pos=pos, button=button)
        self.step()

    def drag(self, start, end, button=pygame.BUTTON_LEFT):
        self.post(pygame.MOUSEBUTTONDOWN, pos=self.hover(start), button=button)
        self.step()
        self.post(pygame.MOUSEBUTTONUP, pos=self.hover(end), button=button)
        self.step()

    def wheel(self, target, notches):
        """Upwards; negative scrolls down."""
        self.hover(target)
        self.post(pygame.MOUSEWHEEL, x=0, y=int(notches), precise_x=0.0, precise_y=float(notches))
        self.step()

    # The keyboard

    def key_down(self, key):
        *held, name = key.split("+") if key != "+" else [key]
        code = _KEY_CODES.get(name) or pygame.key.key_code(name.lower())
        typed = name.lower() if len(name) == 1 and not held else ""
        mod = sum(MODIFIERS[modifier] for modifier in held)
        self.post(pygame.KEYDOWN, key=code, mod=mod, unicode=typed)
        if typed:
            self.post(pygame.TEXTINPUT, text=typed)
        return code

    def press(self, *keys):
        """Keys as the keymap writes them: "Enter", "Ctrl+A"."""
        for key in keys:
            self.post(pygame.KEYUP, key=self.key_down(key), mod=0, unicode="")
            self.step()

    def perform(self, action):
        """Press the key of a named action."""
        self.press(self.app.keymap[action].keys[0])

    def reach(self, target):
        """Tab, whichever way is shorter, until a target or the control around it has the focus."""
        widget = next(each for each in self.find(target).lineage() if each.focusable)
        for _ in range(MOST_STOPS):
            if widget.focused:
                return widget
            order, here = list(self.screen.front.walk()), self.screen.focus.widget
            back = here in order and order.index(here) > order.index(widget)
            self.perform("focus_previous" if back else "focus_next")
        raise AssertionError(f"Tab never comes to {describe(widget)}")

    def unseen(self):
        """A context in which nothing is drawn, which is far quicker."""
        return mock.patch.object(Painter, "paint", return_value=False)

    def type(self, words):
        for letter in words:
            code = ord(letter.lower()[0])
            mod = pygame.KMOD_LSHIFT if letter.isupper() else 0
            self.post(pygame.KEYDOWN, key=code, mod=mod, unicode=letter)
            self.post(pygame.TEXTINPUT, text=letter)
            self.post(pygame.KEYUP, key=code, mod=0, unicode=letter)
        self.step()

    # The window

    def resize(self, size):
        self.app.window.native.size = size
        self.step()
        assert self.app.window.surface.size == size

    def repaint(self):
        self.post(pygame.WINDOWEXPOSED)
        self.step(0)

    def audit(self):
        """What is clipped, overlapping, cut short, too small, out of date or only for the mouse."""
        self.step(0)
        problems = [problem for widget in self.widgets() for problem in _faults(widget)]
        problems += mouse_only(self.screen)
        shown = pygame.image.tobytes(self.app.window.surface, "RGB")
        for widget in self.widgets():
            if widget.options.get("cached"):
                widget.redraw()
        # A picture that finished baking between the two frames would make them differ.
        with (
            mock.patch.object(text, "render", wraps=text.render) as render,
            mock.patch.object(Baked, "arrived", return_value=False),
        ):
            self.repaint()
        small = {call.args[0] for call in render.call_args_list if call.args[1].size < 13}
        problems += [f"{words!r} is drawn under 13 px" for words in sorted(small)]
        if shown != pygame.image.tobytes(self.app.window.surface, "RGB"):
            problems.append("The window was out of date: a widget changed without redraw()")
        return problems

    def audit_keys(self):
        """What the keyboard cannot do here. It moves the focus, and presses nothing."""
        with self.unseen():
            return [*mouse_only(self.screen), *tour(self)]

    def audit_every_size(self):
        """`audit` from the smallest window to 4K, and at the largest interface scale."""
        size, scale = self.app.window.surface.size, self.app.settings.interface_scale
        problems = []
        for trial, trial_scale in [
            *((each, 1.0) for each in SIZES),
            (SIZES[0], _LARGEST_SCALE),
            (SIZES[1], _LARGEST_SCALE),
        ]:
            self.app.change_settings(interface_scale=trial_scale)
            self.resize(trial)
            problems += [f"{trial} at {trial_scale:.0%}: {problem}" for problem in self.audit()]
        self.app.change_settings(interface_scale=scale)
        self.resize(size)
        return problems


def _faults(widget):
    rect, parent = widget.rect, widget.parent
    if parent is not None and rect:
        bounds = parent.rect.inflate(2, 10**8 if isinstance(parent, Scroller) else 2)
        if not bounds.contains(rect):
            yield f"{describe(widget)} sticks out of {describe(parent)}"
    if getattr(widget, "shortened", False) and not getattr(widget, "may_shorten", False):
        yield f"{describe(widget)} is cut short"
    if isinstance(widget, Label) and widget.size_for(rect.width)[1] > rect.height + 1:
        yield f"{describe(widget)} is too low for its text"
    if isinstance(widget, Container) and not isinstance(widget, Stack):
        for one, other in combinations(widget.shown, 2):
            if one.rect.colliderect(other.rect):
                yield f"{describe(one)} overlaps {describe(other)}"
    if isinstance(widget, Stack):
        layers = [[w for w in layer.walk() if w.wording] for layer in widget.shown]
        for lower, upper in combinations(layers, 2):
            for one in lower:
                for index in one.rect.collidelistall([other.rect for other in upper]):
                    yield f"{describe(one)} overlaps {describe(upper[index])}"
