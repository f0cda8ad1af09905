"""The acting fighter's actions: what each costs and does, or why it cannot be taken."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

import pygame
from pygame import Rect, Surface

from wartable_app.art import palette, panels, svg, text
from wartable_app.art.cache import picture_cache
from wartable_app.art.paint import stamp
from wartable_app.art.palette import Colour
from wartable_app.tables.parts import explanation
from wartable_app.tables.underhive.art import symbols
from wartable_app.widgets import (
    Column,
    Image,
    Label,
    Panel,
    Point,
    Row,
    RuleLink,
    Size,
    Text,
    Tip,
    Watched,
    Widget,
)
from wartable_app.widgets.labels import draw_icon
from wartable_app.widgets.layout import lit_up

if TYPE_CHECKING:
    from wartable.underhive.actions.menu import Entry
    from wartable.underhive.battle import Battle
    from wartable.underhive.state import Fighter

BAR_HEIGHT = 100

_KEYS = {
    "move": ("move", "crawl"),
    "shoot": ("shoot", "blind-fire"),
    "aim": ("aim",),
    "charge": ("charge",),
    "reload": ("reload",),
    "fight": ("fight",),
    "cover": ("take-cover", "stand-up"),
    "finish": ("coup-de-grace",),
    "door": ("operate-door", "access-terminal"),
}
"""The entries that each key's action takes."""
_SYMBOLS = {
    "operate-door": "door",
    "access-terminal": "terminal",
    "force-door": "force",
    "crawl-through": "ductway",
    "fire-through": "shoot",
    "smash-open": "hammer",
    "bypass-lock": "casket",
    "set-trap": "trap",
    "stimms": "stimm",
    "synthesize-poison": "poison",
    "run-and-gun": "retreat",
    "throw-opponent": "throw",
}
_TARGETED = ("shoot", "fight", "charge", "coup-de-grace")
_NUMBERS = range(1, 10)
_COSTS = ("It is free.", "It takes one action.", "It takes both actions.")
_TITLE = text.Style(17, face="bold")
_NARROWEST_BARRED, _WIDEST = 150, 230


@picture_cache(megabytes=1)
def _diamond(size: int, colour: Colour, filled: bool = True) -> Surface:
    style = svg.fill(colour) if filled else svg.stroke(colour, 1.4, 0.6)
    return svg.sprite(svg.polygon([(0, -9), (9, 0), (0, 9), (-9, 0)], style), 11, size / 20)


class _Action(Widget):
    lit = Watched[bool]()

    def __init__(self, bar: ActionBar, entry: Entry, action: str | None, colour: Colour) -> None:
        super().__init__(on_click=partial(bar.press_entry, entry), name=f"action:{entry.name}")
        self.entry, self._bar, self._colour = entry, bar, colour
        self.action, self.lit = action, False
        if entry.bar:
            self.disabled = entry.bar.reason
            self.adopt([RuleLink(entry.bar.rule or entry.rule, "Why?")])

    @property
    def wording(self) -> str:
        return self.entry.title

    def press(self) -> None:
        if bar := self.entry.bar:
            self.app.refuse(bar.reason, bar.rule)
        else:
            super().press()

    def on_hover(self, pos: Point | None) -> None:
        self._bar.hover(self.entry if pos and not self.disabled else None)

    def tooltip_at(self, pos: Point) -> Tip | None:
        return Tip(self.rect, self._explained)

    def _explained(self) -> Widget:
        entry, rule = self.entry, self.app.reference.get(self.entry.rule)
        gist = rule.text.partition("\n\n")[0] if rule else ""
        now = self.disabled or f"{entry.detail.rstrip('.')}. {_COSTS[entry.cost]}".lstrip(". ")
        return explanation(entry.title, gist, now)

    def _lines(self) -> tuple[int, int]:
        """The middles of the title's line and of the detail's."""
        half = min(self.px(15), self.rect.height * 0.23)
        return round(self.rect.centery - half), round(self.rect.centery + half)

    def _title_width(self) -> int:
        """With its glyph and margins, when it is tall."""
        return text.width(self.entry.title, _TITLE.scaled(self.scale)) + self.px(48)

    def measure(self, room: int) -> Size:
        if self.disabled:
            return max(self._title_width(), self.px(_NARROWEST_BARRED)), 0
        key = panels.key_cap_size(self.app.keymap.key_for(self.action), self.scale)[0] + self.px(2)
        detail = text.width(self.entry.detail, text.SMALL.scaled(self.scale))
        return max(self._title_width() + key, detail + self.px(22 + 13 * self.entry.cost)), 0

    def arrange(self) -> None:
        for link in self.children:
            box = Rect((0, 0), link.size_for(self.rect.width))
            box.midright = self.rect.right - self.px(7), self._lines()[1]
            link.place(box.clamp(self.rect))

    def _why_not(self, room: int) -> str:
        """The reason if it fits whole; the tooltip and the link have it in any case."""
        bar = self.entry.bar
        untargeted = bar and bar.rule == self.entry.rule and self.entry.name in _TARGETED
        said = (self.disabled.rstrip("."), "No target" if untargeted else "Not now")
        style = text.SMALL.scaled(self.scale)
        return next((each for each in said if text.width(each, style) <= room), "")

    def draw(self, surface: Surface) -> None:
        rect, px, entry = self.rect, self.px, self.entry
        gold, roomy = self.lit and not self.disabled, rect.height > px(60)
        look = panels.DISABLED if self.disabled else panels.PRIMARY if gold else panels.BUTTON
        live = self.hovered and not self.disabled
        panels.draw_panel(surface, rect, lit_up(look) if live else look, self.scale)
        ink = palette.BUTTON_TEXT if gold else palette.FAINT if self.disabled else palette.TEXT
        upper, lower = self._lines()
        left, right = rect.left + px(10 if roomy else 7), rect.right - px(7)
        size = px(22 if roomy else 17)
        glyph = "lock" if self.disabled else symbols.action(_SYMBOLS.get(entry.name, entry.name))
        tint = ink if gold or self.disabled else palette.LINK
        draw_icon(surface, glyph, size, tint, (left + size // 2, upper))
        title_end = detail_end = right
        if self.children:
            detail_end = self.children[0].rect.left - px(4)
        else:
            if key := self.app.keymap.key_for(self.action):
                place = right, upper if roomy else rect.centery
                panels.draw_key_cap(surface, key, place, self.scale, gold)
                title_end -= panels.key_cap_size(key, self.scale)[0] + px(4)
            end = (right - px(2) if roomy else title_end) - entry.cost * px(13)
            for number in range(entry.cost):
                pip = _diamond(px(12), ink if gold else self._colour)
                stamp(surface, pip, (end + px(13) * number + px(7), lower))
            detail_end = end - px(2)
        title = text.Style(17 if roomy else 15, ink, "bold" if gold else "semibold")
        detail = text.SMALL.coloured(ink if gold or self.disabled else palette.MUTED)
        said = self._why_not(detail_end - left) if self.disabled else entry.detail
        for words, style, x, y, end in (
            (entry.title, title, left + size + px(6), upper, title_end),
            (said, detail, left, lower, detail_end),
        ):
            style = style.scaled(self.scale)
            text.draw(surface, text.ellipsise(words, style, end - x), style, (x, y))


class _Buttons(Widget):
    """One row of tall buttons, as even as their words allow; or else two rows of low ones."""

    solid = False

    def arrange(self) -> None:
        buttons, gap = self.children, self.px(6)
        least = [each.size_for(self.rect.width)[0] + gap for each in buttons]
        room = self.rect.width + gap
        if sum(least) <= room:
            level = min(self.px(_WIDEST), room)
            while sum(max(level, each) for each in least) > room:
                level -= 1
            area = self.rect.inflate(0, -self.px(12))
            for button, width in zip(buttons, least, strict=True):
                button.place(Rect(area.topleft, (max(level, width) - gap, area.height)))
                area.left = button.rect.right + gap
            return
        columns, between = -(-len(buttons) // 2), self.px(4)
        across, down = room // columns, (self.rect.height + between) // 2
        for number, button in enumerate(buttons):
            row, column = divmod(number, columns)
            corner = self.rect.left + column * across, self.rect.top + row * down
            button.place(Rect(corner, (max(0, across - gap), max(0, down - between))))


def _actions_left(colour: Colour, left: int, size: Size) -> Surface:
    picture = Surface(size, pygame.SRCALPHA)
    count = max(2, left)
    step = size[0] / count
    for number in range(count):
        pip = _diamond(round(step * 0.92), colour, number < left)
        stamp(picture, pip, (step * (number + 0.5), size[1] / 2))
    return picture


def _keys_for(entries: Sequence[Entry]) -> list[str | None]:
    """The common actions have letters, and the rest take the numbers in turn."""
    letters = {name: action for action, names in _KEYS.items() for name in names}
    numbers = (f"action-{number}" for number in _NUMBERS)
    given: list[str | None] = []
    for entry in entries:
        action = letters.get(entry.name)
        if not action or action in given:
            action = None if entry.bar else next(numbers, None)
        given.append(action)
    return [each and f"underhive.{each}" for each in given]


class ActionBar(Panel):
    def __init__(
        self,
        press: Callable[[Entry], object],
        hover: Callable[[Entry | None], object] = lambda entry: None,
    ) -> None:
        super().__init__(padding=(14, 5, 6, 5), height=BAR_HEIGHT, name="actions", cached=True)
        self.press_entry, self.hover = press, hover
        self._buttons: list[_Action] = []
        self._shown: object = None
        self._lit: str | None = None

    def show(
        self,
        battle: Battle,
        fighter: Fighter | None,
        entries: Sequence[Entry],
        left: int = 2,
        idle: str = "",
    ) -> None:
        listed = [(*each[:-1], each.bar and each.bar.reason) for each in entries]
        facts = fighter and fighter.id, listed, left, idle
        if facts == self._shown:
            return
        self._shown = facts
        colour = palette.side(fighter.seat) if fighter else palette.MUTED
        pairs = zip(entries, _keys_for(entries), strict=True)
        self._buttons = [_Action(self, entry, action, colour) for entry, action in pairs]
        rest: Widget = _Buttons(grow=1)
        rest.set_children(self._buttons)
        if not entries:
            words = Text(idle, text.BODY.coloured(palette.MUTED), align="centre", max_lines=3)
            rest = Column(words, justify="centre", grow=1)
        self.set(Row(self._allowance(fighter, left) if fighter else None, rest, gap=8, grow=1))
        self.light(self._lit)

    @staticmethod
    def _allowance(fighter: Fighter, left: int) -> Widget:
        pips = Image(partial(_actions_left, palette.side(fighter.seat), left), width=52, height=30)
        return Column(
            Label(fighter.name.upper(), text.CAPTION, may_shorten=True),
            Row(pips, Label(f"{left} left", text.Style(18, face="semibold")), gap=8),
            gap=6,
            justify="centre",
            width=116,
            tooltip="A fighter has two actions each time that it activates.",
        )

    def light(self, name: str | None) -> None:
        self._lit = name
        for button in self._buttons:
            button.lit = button.entry.name == name
