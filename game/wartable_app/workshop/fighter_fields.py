"""One side of a fighter card as boxes to type in, each over its shipped value if that differs."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from wartable.storage.entries import folded
from wartable.storage.underworlds.corrections import ATTACK_KEYS, NUMBERS, Attack, Sheet, Side
from wartable.underworlds.content import LONGEST_NAME
from wartable.underworlds.dice import AttackSymbol, DefenceSymbol
from wartable_app.art import palette, text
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
    Spacer,
    TextEntry,
    Widget,
)
from wartable_app.workshop.fighter_typing import LIMITS, TITLES, Line, Typing, as_typed, box_name

_MOST_ATTACKS = 6
_CHOICES = {"symbol": get_args(AttackSymbol), "defence_symbol": get_args(DefenceSymbol)}
_WIDTHS = {"name": 260, "symbol": 130, "range": 96, "dice": 96, "damage": 96, "keywords": 0}
_WAS = text.SMALL.coloured(palette.GOLD)


class _Number(TextEntry):
    """Typing replaces what it has."""

    def on_focus(self, focused: bool) -> None:
        super().on_focus(focused)
        if focused and self.app.by_keyboard:
            self.select_all()


class Fields:
    """`changed` is called after any typing, and `rebuild` when there are other boxes to show."""

    def __init__(
        self,
        typing: Typing,
        shipped: Sheet,
        changed: Callable[[], object],
        rebuild: Callable[[], object],
    ) -> None:
        self._typing, self._shipped = typing, shipped
        self._changed, self._rebuild = changed, rebuild
        self._refreshers: list[Callable[[], None]] = []

    def side(self, back: bool) -> Widget:
        numbers, *attacks = self._typing.sides[back]
        shipped = self._shipped.back if back else self._shipped.front
        title = Label("Inspired" if back else "Front", text.TITLE.coloured(palette.GOLD), width=260)
        boxes = (
            Column(Caption(TITLES[key]), self._box(back, 0, numbers, key, shipped), gap=3)
            for key in NUMBERS
        )
        add = Button(
            "Add an attack",
            partial(self._then_rebuild, partial(self._typing.add_attack, back)),
            icon="plus",
            size=14,
            anchor="centre",
            name=box_name(back, 0, "add"),
            disabled="That is as many as fit." if len(attacks) >= _MOST_ATTACKS else "",
        )
        captions = (Column(Caption(TITLES[key]), **_room(key)) for key in ATTACK_KEYS)
        originals = [_original(shipped, attacks, at) for at in range(len(attacks))]
        gone = [each.name for each in shipped.attacks if each not in originals]
        return Panel(
            Row(title, *boxes, Spacer(), add, gap=10),
            Divider(),
            Row(*captions, gap=10, padding=(0, 4, 0, 0)) if attacks else None,
            *(self._attack(back, at + 1, line, originals[at]) for at, line in enumerate(attacks)),
            Label(f"Shipped with {', '.join(gone)} too", _WAS, may_shorten=True) if gone else None,
            padding=(16, 10, 16, 6),
            gap=3,
        )

    def _attack(self, back: bool, at: int, line: Line, shipped: Attack | None) -> Widget:
        drop = Button(
            "",
            partial(self._then_rebuild, partial(self._typing.drop_attack, line)),
            icon="close",
            kind="quiet",
            tooltip="Drop this attack",
            name=box_name(back, at, "drop"),
            anchor="top",
        )
        return Row(*(self._box(back, at, line, key, shipped) for key in ATTACK_KEYS), drop, gap=10)

    def _box(
        self, back: bool, at: int, line: Line, key: str, shipped: Side | Attack | None
    ) -> Widget:
        name, value = box_name(back, at, key), line.typed[key]
        change = partial(self._type, line, key)
        box: TextEntry | Dropdown[str]
        if key in _CHOICES:
            box = Dropdown(
                {e: e.title() for e in _CHOICES[key]}, value, change, name=name, height=36
            )
        elif key in LIMITS:
            blank = "Level" if key == "dice" else ""
            box = _Number(value, change, max_length=2, placeholder=blank, name=name, height=36)
        else:
            blank = "None" if key == "keywords" else "Its name"
            box = TextEntry(
                value, change, max_length=LONGEST_NAME, placeholder=blank, name=name, height=36
            )
        was = as_typed(getattr(shipped, key)) if shipped else None
        note = Label("", _WAS, may_shorten=True, height=21, name=f"shipped {name}")

        def refresh() -> None:
            now = line.typed[key]
            if isinstance(box, Dropdown):
                box.value = now
            elif box.text != now:
                box.text = now
            if was is None:
                note.text = "New" * (key == "name")
            else:
                same = folded(now) == folded(was)
                note.text = "" if same else f"Was: {was or 'none'}"

        refresh()
        self._refreshers.append(refresh)
        return Column(box, note, gap=0, **_room(key))

    def _type(self, line: Line, key: str, words: str) -> None:
        self._typing.type(line, key, words)
        for refresh in self._refreshers:
            refresh()
        self._changed()

    def _then_rebuild(self, change: Callable[[], object]) -> None:
        change()
        self._rebuild()


def _original(shipped: Side, attacks: list[Line], at: int) -> Attack | None:
    """The shipped attack of the same name, or else the one in its place that has been renamed."""
    names = [each.typed["name"] for each in attacks]
    named = (each for each in shipped.attacks if each.name == names[at])
    renamed = (each for each in shipped.attacks[at : at + 1] if each.name not in names)
    return next(named, None) or next(renamed, None)


def _room(key: str) -> Options:
    width = _WIDTHS.get(key, 130)
    return {"width": width} if width else {"grow": 1}
