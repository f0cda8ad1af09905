"""One form for every ruleset's settable things."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from wartable.practice.fields import Field, Group, Number, OneOf, SomeOf, Switch, Value
from wartable_app.art import palette, panels, text
from wartable_app.practice.chooser import Adder, Chooser
from wartable_app.widgets import (
    Button,
    Caption,
    Column,
    Divider,
    Flow,
    Icon,
    Label,
    Panel,
    Row,
    Size,
    Text,
    Toggle,
    Widget,
)

_HEIGHT = 30
_TITLE = text.Style(15)
_CHIP = panels.Look(palette.RAISED, palette.EDGE, radius=13)
_DEGREES = "°"


class FieldForm(Column):
    """Put it in a `Scroll`. When it is shown again, that keeps its place, as does the focus."""

    def __init__(self, groups: Sequence[Group], on_change: Callable[[str, Value], object]) -> None:
        super().__init__(gap=5)
        self._on_change = on_change
        self.show(groups)

    def show(self, groups: Sequence[Group]) -> None:
        focused = next((each.name for each in self.walk() if each.focused), None)
        rows: list[Widget | None] = []
        for group in groups:
            title = "" if [each.title for each in group.fields] == [group.title] else group.title
            rows += [heading(title, first=not rows), *map(self._row, group.fields)]
        self.set(*rows)
        if focused:
            self._focus_on(focused)

    def _focus_on(self, name: str) -> None:
        """A chip that has gone leaves the focus to its field's Add button."""
        named = {each.name: each for each in self.walk() if each.focusable}
        focus = self.screen.focus
        heir = named.get(name) or named.get(name.partition(" remove ")[0])
        focus.set(heir, by_keyboard=focus.by_keyboard)

    def _row(self, field: Field) -> Widget:
        change = partial(self._on_change, field.key)
        if isinstance(field, Switch):
            toggle = Toggle("", field.value, change, name=field.key)
            return _Line(_title(field, toggle.activate), toggle)
        if isinstance(field, Number):
            return _Line(_title(field), _stepper(field, change))
        if isinstance(field, OneOf):
            chooser = Chooser(field.choices, field.value, change, name=field.key, height=_HEIGHT)
            return _Line(_title(field), chooser, may_stack=True)
        return _chips(field, change)


def heading(title: str, *, first: bool) -> Widget | None:
    if not title:
        return None
    caption = Caption(title, palette.LINK)
    caption.may_shorten = True
    return Column(caption, Divider(), gap=3, padding=(0, 0 if first else 9, 0, 1))


class _Aside(Row):
    """It takes clicks, but Tab passes over it."""

    keyed_elsewhere = True

    @property
    def focusable(self) -> bool:
        return False


class _Line(Widget):
    """A title with its control at the right: or under it, if both must be read in full."""

    solid = False

    def __init__(self, title: Widget, control: Widget, *, may_stack: bool = False) -> None:
        super().__init__()
        self._may_stack = may_stack
        self.set_children([title, control])

    def _places(self, width: int) -> tuple[Rect, Rect]:
        title, control = self.children
        size, gap = control.size_for(width), self.px(8)
        if self._may_stack and title.size_for(width)[0] + gap + size[0] > width:
            above = Rect(0, self.px(2), width, title.size_for(width)[1])
            return above, Rect(0, above.bottom + self.px(2), width, size[1])
        room = max(1, width - size[0] - gap)
        left = Rect((0, 0), (min(room, title.size_for(room)[0]), title.size_for(room)[1]))
        middle = max(left.height, size[1], self.px(_HEIGHT)) // 2
        left.top = max(0, middle - left.height // 2)
        return left, Rect((width - size[0], max(0, middle - size[1] // 2)), size)

    def measure(self, room: int) -> Size:
        return room, max(self.px(_HEIGHT), *(each.bottom for each in self._places(room)))

    def gives_way(self, axis: int) -> bool:
        return axis == 0

    def arrange(self) -> None:
        for child, place in zip(self.children, self._places(self.rect.width), strict=True):
            child.place(place.move(self.rect.topleft))


def _title(field: Field, on_click: Callable[[], object] | None = None) -> Widget:
    words = _Aside(Text(field.title, _TITLE), on_click=on_click)
    if not field.rule:
        return words
    link = _Aside(
        Icon("read", 15),
        on_click=lambda: words.app.open_rule(field.rule),
        tooltip="Read the rule",
        name=f"{field.key} rule",
        padding=(6, 2),
    )
    return Row(words, link, align="centre")


def _stepper(field: Number, change: Callable[[Value], object]) -> Widget:
    def button(icon: str, way: str, step: int, limit: str) -> Widget:
        value = field.value + step
        if field.unit == _DEGREES:
            value = field.low + (value - field.low) % (field.high - field.low + 1)
        value = max(field.low, min(value, field.high))
        return Button(
            "",
            partial(change, value),
            icon=icon,
            size=13,
            name=f"{field.key} {way}",
            disabled=f"This is the {limit} it can be." if value == field.value else "",
            width=_HEIGHT - 2,
            height=_HEIGHT - 2,
        )

    figure = f"{field.value}{field.unit}"
    return Row(
        button("minus", "down", -field.step, "least"),
        Label(figure, text.STRONG, align="centre", min_width=36, name=field.key),
        button("plus", "up", field.step, "most"),
        gap=3,
        align="centre",
    )


def _chips(field: SomeOf, change: Callable[[Value], object]) -> Widget:
    held = field.value

    def chip(index: int, choice: str) -> Widget:
        words = Label(field.choices.get(choice, choice), text.Style(14), may_shorten=True)
        return Panel(
            Row(words, Icon("close", 13), gap=5, align="centre"),
            look=_CHIP,
            on_click=partial(change, held[:index] + held[index + 1 :]),
            padding=(10, 3, 7, 3),
            name=f"{field.key} remove {choice}",
            tooltip="Remove",
        )

    others = {each: name for each, name in field.choices.items() if each not in held}
    adder = Adder(others, lambda choice: change((*held, choice)), name=field.key, height=28)
    chips = Flow(*(chip(*each) for each in enumerate(held)), gap=4, padding=(0, 0, 0, 3))
    return Column(_Line(_title(field), adder), chips if held else None, gap=3)
