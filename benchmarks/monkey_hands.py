"""Random input, posted as real events. It leans to the controls that it has used least."""

import dataclasses
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from random import Random

import pygame

from wartable.bots.campaign import Steward
from wartable_app.actions import KEY_NAMES, MODIFIERS
from wartable_app.app import App
from wartable_app.campaign.steps import SequenceScreen
from wartable_app.tables.frame import Frame
from wartable_app.widgets import Point, Widget

SIZES = [(1280, 680)] * 6 + [(1366, 768), (1600, 900), (1920, 1080), (1280, 2000), (3440, 700)]
EXTREME_SIZES = [(1, 1), (64, 48), (320, 240), (800, 600), (1900, 90), (200, 1000), (3840, 2160)]
"""The window asks for at least 1280x680, but a tiling window manager takes no notice."""
TEXTS = (
    *("a", "e", "Ada", "orc", "bolt", " ", "0", "1", "2", "7", "45", "100", "-1", "1.5", "1e999"),
    *("nan", "²", "٣", "9" * 30, "Zoë Ångström", "戦争", "🎲", "שלום", "e\u0301", "\u200b", "İß"),
    *("a/b\\c:*?", "CON", ".", "%s{0}", "<b>&\"'", "=1+1", "[(", "W" * 300),
)
PASTES = (
    *TEXTS,
    *("", "one\r\ntwo\tthree\n", "Team;Player 1\nOwls;Zoé\nBats;", "\x1b[0m\x7f", "word " * 4000),
    *("{}", "name = 3", "Intercessor Squad (80 points)\n  • 4x Intercessor"),
)
_CODES = {name: code for code, name in KEY_NAMES.items()}
_BUTTONS = (1, 1, 1, 1, 1, 1, 1, 1, 3, 3, 2)
_WEIGHTS = {
    "use_control": 34,
    "click_board": 14,
    "click_anywhere": 5,
    "double_click": 4,
    "hover": 6,
    "drag": 7,
    "wheel": 4,
    "bound_key": 10,
    "any_key": 4,
    "type": 5,
    "paste": 2,
    "drop": 1,
    "resize": 1.5,
    "wait": 4,
    "lose_focus": 0.5,
    "close_window": 0.3,
    "play_on": 7,
}


class Hands:
    """A gesture is a generator, which yields the seconds of each frame that is to pass."""

    def __init__(self, app: App, random: Random, files: Sequence[Path]) -> None:
        self.app, self.random, self._files = app, random, files
        self.clipboard = ""
        self.done: list[str] = []
        self._used: Counter[tuple[type, str]] = Counter()

    def gesture(self) -> Iterator[float]:
        [name] = self.random.choices([*_WEIGHTS], [*_WEIGHTS.values()])
        self.done.append(f"{type(self.app.top).__name__}: {name}")
        yield from getattr(self, f"_{name}")() or ()
        if self.random.random() < 0.9:  # Otherwise the next gesture shares its frame.
            yield self.random.choice((0.016, 0.1, 0.5))

    def _note(self, what: object) -> None:
        self.done[-1] += f" {str(what)[:40]!r}"

    # Places

    def _anywhere(self) -> Point:
        width, height = self.app.window.surface.size
        return self.random.randint(-5, width + 5), self.random.randint(-5, height + 5)

    def _within(self, widget: Widget) -> Point:
        for around in list(widget.lineage())[1:]:
            if not around.rect.collidepoint(widget.rect.center):
                around.reveal(widget.rect)
        rect, share = widget.rect, self.random.random
        return round(rect.x + rect.w * share()), round(rect.y + rect.h * share())

    def _pick(self, widgets: Sequence[Widget]) -> Widget | None:
        keys = [(type(self.app.top), _words(each)) for each in widgets]
        alike = Counter(keys)
        weights = [
            (0.1 if each.disabled or each.action in ("back", "rules") else 1)
            / (alike[key] * (1 + self._used[key]) ** 2)
            for each, key in zip(widgets, keys, strict=True)
        ]
        if not widgets:
            return None
        [index] = self.random.choices(range(len(widgets)), weights)
        self._used[keys[index]] += 1
        self._note(keys[index][1])
        return widgets[index]

    def _control(self) -> Point:
        shown = [*self.app.top.front.walk(), *self.app.toasts.walk()]
        found = self._pick([each for each in shown if _takes_presses(each)])
        return self._within(found) if found else self._anywhere()

    def _board(self) -> Point:
        """A piece or place that the decision names, or else any piece, or any point."""
        screen = self.app.top
        if not isinstance(screen, Frame):
            return self._control()
        table, decision = screen.table, screen.decision
        if decision and decision.options and self.random.random() < 0.6:
            spots = list(_spots(dataclasses.astuple(self.random.choice(decision.options))))
            for spot in self.random.sample(spots, min(4, len(spots))):
                with suppress(LookupError, TypeError, ValueError):  # It may be no spot at all.
                    if circle := table.locate(spot):
                        return round(circle[0][0]), round(circle[0][1])
        for _ in range(self.random.choice((1, 60))):
            pos = self._within(table)
            if (pointed := table.pointed_at(pos)) and pointed.piece:
                break
        return pos

    def _somewhere(self) -> Point:
        return self.random.choice((self._control, self._board, self._board, self._anywhere))()

    # The mouse

    def _mouse(self, kind: int, pos: Point, **attributes: object) -> None:
        window = self.app.window
        sides = zip(pos, window.native.size, window.surface.size, strict=True)
        _post(kind, pos=tuple(at * points // pixels for at, points, pixels in sides), **attributes)

    def _move(self, pos: Point) -> None:
        self._mouse(pygame.MOUSEMOTION, pos, rel=(0, 0), buttons=(0, 0, 0))

    def _click(self, pos: Point, button: int = 1) -> Iterator[float]:
        self._move(pos)
        self._mouse(pygame.MOUSEBUTTONDOWN, pos, button=button)
        if self.random.random() < 0.1:
            yield 0.05
        self._mouse(pygame.MOUSEBUTTONUP, pos, button=button)

    def _use_control(self) -> Iterator[float]:
        return self._click(self._control(), 1 if self.random.random() < 0.93 else 3)

    def _click_board(self) -> Iterator[float]:
        return self._click(self._board(), self.random.choice(_BUTTONS))

    def _click_anywhere(self) -> Iterator[float]:
        return self._click(self._anywhere(), self.random.choice(_BUTTONS))

    def _double_click(self) -> Iterator[float]:
        yield from self._click(pos := self._somewhere())
        if self.random.random() < 0.5:
            yield 0.05
        yield from self._click(pos)

    def _hover(self) -> Iterator[float]:
        self._move(self._somewhere())
        yield 0.5

    def _drag(self) -> Iterator[float]:
        pos, button = self._somewhere(), self.random.choice(_BUTTONS)
        self._move(pos)
        self._mouse(pygame.MOUSEBUTTONDOWN, pos, button=button)
        for _ in range(self.random.randint(1, 3)):
            yield 0.05
            near = tuple(each + self.random.randint(-60, 60) for each in pos)
            self._move(pos := near if self.random.random() < 0.7 else self._somewhere())
            if self.random.random() < 0.15:
                self.random.choice((self._resize, self._bound_key, self._any_key, self._wheel))()
        if self.random.random() < 0.95:
            self._mouse(pygame.MOUSEBUTTONUP, pos, button=button)

    def _wheel(self) -> None:
        self._move(self._somewhere())
        dx, dy = self.random.choice((0, 0, 0, 2.5)), self.random.choice((-30, -3, -0.2, 1, 3, 30))
        _post(pygame.MOUSEWHEEL, x=int(dx), y=int(dy), precise_x=dx, precise_y=dy)

    # The keyboard

    def _press(self, key: str) -> None:
        *held, name = key.split("+") if key != "+" else [key]
        code = _CODES.get(name) or pygame.key.key_code(name.lower())
        typed = name.lower() if len(name) == 1 and not held else ""
        mod = sum(MODIFIERS[each] for each in held)
        self._note(key)
        for _ in range(self.random.choice((1, 1, 1, 1, 3))):
            _post(pygame.KEYDOWN, key=code, mod=mod, unicode=typed)
            if typed:
                _post(pygame.TEXTINPUT, text=typed)
        _post(pygame.KEYUP, key=code, mod=0, unicode="")

    def _bound_key(self) -> None:
        named = [each.action for each in self.app.top.front.walk() if each.action]
        keys = [self.app.keymap[each].keys[0] for each in (*named, "confirm", "focus_next")]
        self._press(self.random.choice([*filter(None, keys), "Up", "Down", "Left", "Right"]))

    def _any_key(self) -> None:
        keys = {key for action in self.app.keymap for key in action.keys} | {"F7", "Ctrl+Alt+J"}
        self._press(self.random.choice(sorted(keys)))

    def _enter_a_box(self) -> Iterator[float]:
        if box := self._pick([each for each in self.app.top.front.walk() if each.takes_text]):
            yield from self._click(self._within(box))
            if self.random.random() < 0.6:
                self._press("Ctrl+A")

    def _type(self) -> Iterator[float]:
        yield from self._enter_a_box()
        self._note(words := self.random.choice(TEXTS))
        for at in range(0, len(words), 7):  # An event holds at most 32 bytes.
            _post(pygame.TEXTINPUT, text=words[at : at + 7])
        if self.random.random() < 0.4:
            self._press(self.random.choice(("Enter", "Tab")))

    def _paste(self) -> Iterator[float]:
        yield from self._enter_a_box()
        if self.random.random() < 0.8:
            self.clipboard = self.random.choice(PASTES)
        self._note(self.clipboard)
        self._press("Ctrl+V")

    # The window

    def _drop(self) -> None:
        file = self.random.choice(self._files)
        self._note(file.name)
        _post(pygame.DROPFILE, file=str(file))

    def _resize(self) -> None:
        size = self.random.choice(EXTREME_SIZES if self.random.random() < 0.3 else SIZES)
        self._note(size)
        self.app.window.native.minimum_size = (1, 1)
        self.app.window.native.size = size

    def _wait(self) -> Iterator[float]:
        yield from [self.random.choice((0.1, 1.0))] * 3
        if self.app.window.native.size in EXTREME_SIZES:
            self.app.window.native.size = SIZES[0]

    def _lose_focus(self) -> None:
        _post(self.random.choice((pygame.WINDOWLEAVE, pygame.WINDOWFOCUSLOST)))

    def _close_window(self) -> None:
        _post(pygame.QUIT)

    def _play_on(self) -> Iterator[float]:
        """Any legal answer, so that play gets beyond the decisions that take skill to click."""
        yield 0.5
        screen = self.app.top
        if isinstance(screen, Frame) and screen.decision and screen.decision.options:
            screen.choose(self.random.choice(screen.decision.options))
        elif isinstance(screen, Frame):
            screen.skip()
        elif isinstance(screen, SequenceScreen) and not screen.sitting.at_hub:
            screen.sitting.choose(Steward(0).choose(screen.sitting.campaign))
            screen.on_resume()


def _post(kind: int, **attributes: object) -> None:
    pygame.event.post(pygame.Event(kind, **attributes))


def _takes_presses(widget: Widget) -> bool:
    return widget.clickable or widget.focusable or type(widget).on_press is not Widget.on_press


def _words(widget: Widget) -> str:
    """The same for all the rows of a list, which would otherwise crowd out the buttons."""
    is_row = widget.parent is not None and len(widget.parent.children) > 8
    named = "" if is_row else widget.action or widget.wording or widget.name
    return named or type(widget).__name__


def _spots(value: object) -> Iterator[object]:
    match value:
        case str() | (int() | float(), int() | float()):
            yield value
        case tuple():
            for each in value:
                yield from _spots(each)
