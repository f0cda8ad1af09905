"""The card on which one roll is set, by clicks or by typing."""

from collections.abc import Callable
from functools import partial
from math import atan2, cos, degrees, radians, sin

import pygame
from pygame import Surface

from wartable.engine.options import Option
from wartable.engine.picking import PickDice, die_of, face_name, named, read_faces, wrong_number
from wartable.engine.requests import Decision, Die, Face
from wartable_app.art import dice, palette, panels, text
from wartable_app.art.paint import stamp
from wartable_app.widgets import (
    Button,
    Caption,
    Column,
    Flow,
    Label,
    Panel,
    Point,
    Row,
    RuleLink,
    Text,
    TextEntry,
    Watched,
    Widget,
)

_FULL_TURN = 360
_ROOMY_DICE = 4
"""More than this are drawn small."""
_MOST_DRAWN = 18
"""More than this are counted, face by face."""


class _Face(Widget):
    """A die to click, or the empty place for one."""

    keyed_elsewhere = True

    def __init__(
        self, die: Die, face: Face | None, look: dice.Look, size: int, click: Callable[[], object]
    ) -> None:
        super().__init__(on_click=click, width=size, height=size)
        self._die, self._face, self._look = die, face, look

    @property
    def focusable(self) -> bool:
        return False

    def draw(self, surface: Surface) -> None:
        rect = self.rect
        if self._face is None:
            panels.draw_panel(
                surface, rect.inflate(-self.px(4), -self.px(4)), panels.WELL, self.scale
            )
            style = text.TITLE.coloured(palette.FAINT).scaled(self.scale)
            text.draw(surface, "?", style, rect.center, "centre")
        else:
            stamp(
                surface, dice.die(self._die.name, self._face, rect.width, self._look), rect.center
            )
        if self.hovered:
            panels.draw_box(surface, rect, None, palette.GOLD, self.px(8), max(1, self.px(2)))


class _Dial(Widget):
    """A direction on the table, set by a click or a drag."""

    keyed_elsewhere = True

    bearing = Watched[int | None]()

    def __init__(self, point: Callable[[Face], object]) -> None:
        super().__init__(width=150, height=150, anchor="centre", name="dial")
        self._point = point
        self.bearing = None

    def cursor_at(self, pos: Point) -> int | None:
        return pygame.SYSTEM_CURSOR_HAND

    def on_press(self, pos: Point, button: int) -> bool:
        if button == pygame.BUTTON_LEFT:
            self.on_drag(pos)
        return button == pygame.BUTTON_LEFT

    def on_drag(self, pos: Point) -> None:
        x, y = self.rect.center
        self._point(round(degrees(atan2(pos[1] - y, pos[0] - x))) % _FULL_TURN)

    def _at(self, bearing: float, share: float) -> tuple[float, float]:
        (x, y), reach = self.rect.center, share * self.rect.width / 2
        return x + reach * cos(radians(bearing)), y + reach * sin(radians(bearing))

    def draw(self, surface: Surface) -> None:
        width = self.rect.width
        panels.draw_box(surface, self.rect, palette.INK, palette.GOLD_EDGE, width // 2, 1)
        style = text.NOTE.scaled(self.scale)
        for quarter, letter in enumerate("ESWN"):
            text.draw(surface, letter, style, self._at(90 * quarter, 0.82), "centre")
            tick = 90 * quarter + 45
            pygame.draw.aaline(surface, palette.FAINT, self._at(tick, 0.8), self._at(tick, 0.92))
        look: dice.Look = "failure" if self.bearing is None else "plain"
        die = dice.die("scatter", "arrow", self.px(56), look)
        if self.bearing is not None:
            die = pygame.transform.rotozoom(die, 270 - self.bearing, 1)
            pygame.draw.aacircle(surface, palette.GOLD, self._at(self.bearing, 0.6), self.px(5))
        stamp(surface, die, self.rect.center)


class _FacesEntry(TextEntry):
    """While it is empty, a key that begins no face keeps its usual meaning, as Space does."""

    die: Die

    def takes_key(self, key: str) -> bool:
        letter = key.removeprefix("Shift+")
        begins_a_face = len(letter) == 1 and named(self.die, letter) is not None
        return bool(self.text) or begins_a_face or letter.isdecimal()

    def on_text(self, typed: str) -> None:
        if self.text or typed.strip():
            super().on_text(typed)

    def tick(self, dt: float) -> bool:
        """A click on the table takes the focus away, but the keys are still meant for this."""
        if self.screen.focus.widget is None and self.screen.popover is None:
            self.screen.focus.set(self, by_keyboard=False)
        super().tick(dt)
        return True


def _shortest(die: Die, face: Face) -> str:
    """The least that can be typed for a face."""
    word = str(face)
    return next(word[:n] for n in range(1, len(word) + 1) if named(die, word[:n]) == face)


class RollCard(Panel):
    """The typed text is the one record of the dice: a click rewrites it."""

    def __init__(self, roll: Decision, answer: Callable[[Option], object]) -> None:
        super().__init__(look=panels.GILDED, padding=10, gap=8, name="roll")
        self.roll, self._answer = roll, answer
        self._die, self._count = die_of(roll), roll.about["count"]
        self._faces: tuple[Face, ...] = ()
        self._fault = ""
        self._dial = _Dial(self._add) if len(self._die.faces) == _FULL_TURN else None
        self._dice = Column() if self._count > _MOST_DRAWN else Flow(gap=4)
        self._complaint = Text("", text.SMALL.coloured(palette.DANGER_TEXT), max_lines=3)
        self._use = Button("Use this roll", self._confirm, icon="check", action="confirm", size=15)
        self.entry = _FacesEntry(
            "", self._read, placeholder=f"Click, or type as in {self._example()}", name="faces"
        )
        self.entry.die, self.entry.max_length = self._die, 20 * self._count
        heading = Caption("Roll", grow=1)
        self.set(
            Row(heading, RuleLink(roll.rule) if roll.rule else None, gap=4, align="centre"),
            self._complaint,  # The card grows upwards, so nothing moves under the pointer.
            *([self._dial] if self._dial else [self._dice, self._palette()]),
            self.entry,
            self._use,
        )
        self._read("")

    def _example(self) -> str:
        if self._dial:
            return "“ne” or “315”"
        faces = self._die.faces
        some = [_shortest(self._die, faces[(n + 1) % len(faces)]) for n in range(self._count)]
        return f"“{' '.join(some[:3])}{' …' * (len(some) > 3)}”"

    def _look(self, face: Face | None) -> dice.Look:
        return "success" if face in self.roll.about["successes"] else "plain"

    def _palette(self) -> Widget:
        columns = []
        for face in self._die.faces:
            picture = _Face(self._die, face, self._look(face), 35, partial(self._add, face))
            picture.name, picture.tooltip = f"face {face}", face_name(self._die, face)
            key = _shortest(self._die, face)
            letters = Label(key, text.SMALL) if key.isalpha() else None
            columns.append(Column(picture, letters, align="centre"))
        return Panel(Row(*columns, gap=4, justify="centre"), look=panels.INSET, padding=6)

    def _read(self, typed: str) -> None:
        try:
            self._faces, self._fault = read_faces(self._die, self._count, typed), ""
        except ValueError as fault:
            self._fault = str(fault)
        self._complaint.text, self._complaint.visible = self._fault, bool(self._fault)
        ready = not self._fault and len(self._faces) == self._count
        self._use.disabled = self._fault or wrong_number(self._count, len(self._faces)) * (
            not ready
        )
        self._use.kind = "primary" if ready else "plain"
        if self._dial:
            self._dial.bearing = int(self._faces[0]) if self._faces else None
        elif self._count > _MOST_DRAWN:
            self._dice.set(self._tally())
        else:
            self._dice.set(*map(self._slot, range(self._count)))

    def _tally(self) -> Widget:
        def count(face: Face) -> Widget:
            number = Label(str(self._faces.count(face)), text.STRONG, align="centre")
            fill = partial(self._fill, face)
            return Panel(number, on_click=fill, padding=(0, 4), width=35, name=f"count {face}")

        words = f"{len(self._faces)} of {self._count} set. Click a count to fill the rest with it."
        counts = Row(*map(count, self._die.faces), gap=4, justify="centre")
        return Column(Text(words, text.SMALL), counts, gap=4)

    def _fill(self, face: Face) -> None:
        """Once all are set, every die is turned to it."""
        kept = self._faces if len(self._faces) < self._count else ()
        self._write(*kept, *[face] * (self._count - len(kept)))

    def _slot(self, index: int) -> Widget:
        face = self._faces[index] if index < len(self._faces) else None
        size = 56 if self._count <= _ROOMY_DICE else 39
        slot = _Face(self._die, face, self._look(face), size, partial(self._turn, index))
        slot.name = f"die {index + 1}"
        return slot

    def _write(self, *faces: Face) -> None:
        self.entry.text = " ".join(map(str, faces)) + " " * (len(faces) < self._count)
        self._read(self.entry.text)
        self.screen.focus.set(self.entry, by_keyboard=False)

    def _add(self, face: Face) -> None:
        """Set the next die. Once all are set, start again."""
        self._write(*(self._faces if len(self._faces) < self._count else ()), face)

    def _turn(self, index: int) -> None:
        """Turn a die to its next face. An empty place is filled."""
        sides, faces = self._die.faces, list(self._faces)
        if index < len(faces):
            faces[index] = sides[(sides.index(faces[index]) + 1) % len(sides)]
        self._write(*faces, *[sides[0]] * (index + 1 - len(faces)))

    def _confirm(self) -> None:
        self._answer(PickDice(self._faces))
