"""Parts that any ruleset's panels may use: buttons, odds, a fading scroll, explained terms."""

from collections.abc import Callable
from fractions import Fraction

import pygame
from pygame import Rect, Surface

from wartable_app.art import paint, palette, panels, text
from wartable_app.art.cache import picture_cache
from wartable_app.art.palette import Colour
from wartable_app.widgets import (
    Bar,
    Button,
    Column,
    Label,
    Panel,
    Point,
    Row,
    Scroll,
    Size,
    Stack,
    Text,
    Tip,
    Widget,
)


def hold(holder: Column | Stack, content: Widget | None) -> None:
    """A holder shows only while it has content."""
    if holder.children != ([content] if content else []):
        holder.set(content)
        holder.visible = content is not None


class _WideButton(Button):
    """Words that are too long for it take two lines, and a tooltip has them whole."""

    may_shorten = True

    def draw_words(self, surface: Surface, words: str, style: text.Style, room: Rect) -> None:
        if words == self.text:
            super().draw_words(surface, words, style, room)
        else:
            small = text.Style(14, style.colour, style.face).scaled(self.scale)
            draw_lines(surface, two_lines(self.text, small, room.width), small, room.midleft)


def two_lines(words: str, style: text.Style, room: int) -> list[str]:
    """Or one. What is left over is cut from the second."""
    first, *rest = text.wrap(words, style, room) or [""]
    return [first, text.ellipsise(" ".join(rest), style, room)] if rest else [first]


def draw_lines(surface: Surface, lines: list[str], style: text.Style, midleft: Point) -> None:
    """Close together."""
    (x, middle), step = midleft, round(1.08 * style.size)
    for number, line in enumerate(lines):
        text.draw(surface, line, style, (x, middle + (2 * number + 1 - len(lines)) * step // 2))


def main_button(words: str, press: Callable[[], object]) -> Widget:
    """The one that Space presses. List it before any `giving_up`."""
    return _WideButton(
        words, press, icon="check", kind="primary", action="table.go", height=44, name="go"
    )


def giving_up(
    words: str, press: Callable[[], object], icon: str, action: str, primary: bool
) -> list[Widget]:
    """It has a key of its own, since Space is pressed freely to skip.

    The unseen main button stops the frame from putting the decline on Space.
    """
    button = _WideButton(words, press, icon=icon, action=action, height=44, name="end")
    button.kind = "primary" if primary else "plain"
    return [button, Widget(action="table.go", visible=False)]


def percent(chance: Fraction | float) -> str:
    """Only certainty reads as 0% or 100%."""
    whole = round(chance * 100)
    return f"{min(max(whole, 1), 99) if 0 < chance < 1 else whole}%"


def chance_bar(name: str, detail: str, chance: Fraction | float | None, colour: Colour) -> Widget:
    figure = Label("…" if chance is None else percent(chance), text.STAT.coloured(colour))
    words = Label([text.strong(f"{name}  "), detail], text.SMALL, grow=1, may_shorten=True)
    return Column(Row(words, figure), Bar(float(chance or 0), colour))


@picture_cache(megabytes=1)
def _fade(size: Size) -> Surface:
    opacity = paint.ramp(0, 0.9 * size[1], paint.grid(size)[1])
    return pygame.transform.scale(paint.tinted(opacity, palette.PANEL), size)


class FadingScroll(Scroll):
    """Its foot fades out while there is more below."""

    def draw_children(self, surface: Surface) -> None:
        super().draw_children(surface)
        if self.content.rect.bottom > self.rect.bottom:
            fade = _fade((max(1, self.content.rect.width), self.px(26)))
            surface.blit(fade, fade.get_rect(bottomleft=self.rect.bottomleft))


def stepper(
    value: int, low: int, high: int, on_change: Callable[[int], object], name: str = "number"
) -> Widget:
    """A number between two buttons, named "NAME less" and "NAME more". It redraws itself."""
    shown = Label("", text.STAT, align="centre", min_width=40, name=name)

    def show() -> None:
        shown.text = str(value)
        less.disabled = f"The least is {low}." if value <= low else ""
        more.disabled = f"The most is {high}." if value >= high else ""

    def move(by: int) -> None:
        nonlocal value
        value += by
        show()
        on_change(value)

    less = Button("", lambda: move(-1), icon="minus", size=14, name=f"{name} less")
    more = Button("", lambda: move(1), icon="plus", size=14, name=f"{name} more")
    show()
    return Row(less, shown, more, gap=4, align="centre")


def explanation(title: str, words: str, footnote: str = "") -> Widget:
    """A tooltip with a heading."""
    return Panel(
        Text(title, text.STRONG.coloured(palette.GOLD)),
        Text(words, text.Style(15)) if words else None,
        Text(footnote, text.SMALL.coloured(palette.LINK)) if footnote else None,
        look=panels.FLOATING,
        padding=(12, 8),
        gap=3,
        max_width=360,
    )


class Term(Label):
    """A word that gives the gist of its rule when pointed at, and opens it when clicked.

    Cards are not in `app.reference`, so they bring their own `gist`.
    """

    tooltip_delay = 0.2

    def __init__(
        self, words: str, rule: str, style: text.Style = text.SMALL, gist: str = ""
    ) -> None:
        super().__init__(words, style, may_shorten=True)
        self.rule, self._gist = rule, gist
        self.on_click = lambda: self.app.open_rule(rule)

    @property
    def focusable(self) -> bool:
        """There are too many for Tab to stop at."""
        return False

    def tooltip_at(self, pos: Point) -> Tip | None:
        return Tip(self.rect, self._explained)

    def _explained(self) -> Widget:
        entry = self.app.reference.get(self.rule)
        gist = entry.text.partition("\n\n")[0] if entry else self._gist
        return explanation(self.wording.rstrip(","), gist, "Click for the rule.")
