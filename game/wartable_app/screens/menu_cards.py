"""The menu's cards: one for each ruleset, the banner above them and the tiles below."""

from collections.abc import Callable
from functools import partial
from typing import Unpack

import pygame
from pygame import Surface

from wartable_app.art import paint, palette, panels, text
from wartable_app.art.bakery import Baked
from wartable_app.tables.kit import Door, Kit
from wartable_app.widgets import (
    Button,
    Caption,
    Column,
    Divider,
    Icon,
    KeyCap,
    Label,
    Options,
    Panel,
    Row,
    Size,
    Spacer,
    Stack,
    Text,
    Widget,
)

QUICK_GAME = "Ready-made forces, already set up, against the standard bot."

_CAMPAIGN = "Found a force, and lead it through battle after battle."
_CARD = panels.Look(palette.PANEL, palette.EDGE, radius=10, shadow=16)
_CARD_LIT = panels.Look(
    palette.PANEL, palette.GOLD, radius=10, border=2, glow=palette.faded(palette.GOLD, 0.5)
)
_TILE = panels.Look("#1C1E27", palette.LINE, shadow=10)
_MOST_ROOMY = 3
"""With more cards in the row, a builder's button lies on the picture instead of by the title."""
_BLEND = 0.16
"""The share of a wide card's picture over which it fades into the words."""
_PROMISES = (
    ("robot-outline", "Play a bot, or a friend at this screen"),
    ("dice-multiple", "See the odds before you roll"),
    ("read", "Follow any ruling to its rule"),
)


def rounded(picture: Surface, radius: int) -> Surface:
    cut = Surface(picture.size, pygame.SRCALPHA)
    panels.draw_box(cut, cut.get_rect(), palette.WHITE, radius=radius)
    shaped = Surface(picture.size, pygame.SRCALPHA)
    shaped.blit(picture)
    pygame.surfarray.pixels_alpha(shaped)[:] = pygame.surfarray.array_alpha(cut)
    return shaped


class Vignette(Widget):
    """A ruleset's picture, which fades out at its foot, or at its right if it is `wide`."""

    ticks_beneath = True
    solid = False

    def __init__(
        self, bake: Callable[[Size], Baked], *, wide: bool, **options: Unpack[Options]
    ) -> None:
        super().__init__(**options)
        self._bake, self._wide = bake, wide
        self._baked: Baked | None = None
        self._picture_shown: Surface | None = None

    def arrange(self) -> None:
        if self.rect and (self._baked is None or self._baked.picture.size != self.rect.size):
            self._baked = self._bake(self.rect.size)
            self._cut(self._baked.picture)
            self.animate()

    def tick(self, dt: float) -> bool:
        assert self._baked is not None
        if self._baked.arrived():
            self._cut(self._baked.picture)
        return not self._baked.done

    def _cut(self, picture: Surface) -> None:
        self._picture_shown = shaped = rounded(picture, self.px(8))
        x, y = paint.grid(shaped.size)
        if self._wide:
            kept = paint.ramp(shaped.width, shaped.width * (1 - _BLEND), x)
        else:
            kept = paint.ramp(shaped.height, shaped.height * 0.94, y)
        opacity = pygame.surfarray.pixels_alpha(shaped)
        opacity[:] = opacity * kept
        self.redraw()

    def draw(self, surface: Surface) -> None:
        if self._picture_shown is not None:
            surface.blit(self._picture_shown, self.rect)


class RulesetCard(Panel):
    """Upright, to stand in a row of `cards`; or, if it is alone, with the words beside it."""

    def __init__(
        self,
        kit: Kit,
        on_click: Callable[[], object],
        play_now: Callable[[], object],
        build: Callable[[], object],
        campaign: Callable[[], object] | None,
        action: str,
        cards: int,
        enter: Callable[[Door], object],
    ) -> None:
        wide, roomy = cards == 1, 1 < cards <= _MOST_ROOMY
        builder = Button(kit.builder, build, icon="anvil", size=14, height=30)
        builder.name, builder.visible = f"{action}.builder", bool(kit.builder)
        war = None
        if campaign:
            war = Button("Campaign", campaign, icon="flag-variant", size=14, height=30)
            war.name = war.action = f"{action}.campaign"
            war.tooltip = _CAMPAIGN
        doors = (
            Button(e.title, partial(enter, e), icon=e.icon, size=14, height=30, tooltip=e.about)
            for e in kit.doors
        )
        corner = Column(
            None if roomy else builder,
            Spacer(),
            war,
            Row(*doors, gap=6) if kit.doors else None,
            align="end",
            padding=(8, 8, 8, 14),
        )
        picture = Stack(Vignette(kit.vignette, wide=wide), corner, grow=1)
        if wide:
            content: Widget = Row(picture, _introduction(kit, on_click, action), grow=1)
        else:
            label = _label(kit, on_click, play_now, builder if roomy else None, action)
            content = Column(picture, label, grow=1)
        super().__init__(
            content, look=_CARD, on_click=on_click, padding=2, action=action, name=action, grow=1
        )

    def draw(self, surface: Surface) -> None:
        panels.draw_panel(surface, self.rect, _CARD_LIT if self.hovered else _CARD, self.scale)


def _facts(kit: Kit) -> Widget:
    return Row(
        Icon("people", 18),
        Label(kit.players, text.STRONG),
        Spacer(),
        Icon("clock", 17),
        Label(kit.duration, text.STRONG),
        gap=7,
    )


def _label(
    kit: Kit,
    set_up: Callable[[], object],
    play_now: Callable[[], object],
    builder: Widget | None,
    action: str,
) -> Widget:
    quick = Button("Play now", play_now, icon="play", grow=1, name=f"{action}.now")
    quick.tooltip = QUICK_GAME
    return Column(
        Row(Label(kit.title, text.NAME), KeyCap(action), Spacer(), builder, gap=8, height=32),
        Text(kit.blurb, text.BODY.coloured(palette.MUTED), max_lines=3, min_height=44),
        Divider(),
        _facts(kit),
        Row(quick, Button("Set up", set_up, icon="tune", grow=1), gap=8),
        padding=(16, 2, 16, 12),
        gap=7,
    )


def _introduction(kit: Kit, on_click: Callable[[], object], action: str) -> Widget:
    promises = (Row(Icon(icon, 19), Label(words), gap=12) for icon, words in _PROMISES)
    return Column(
        Spacer(),
        Label(kit.title, text.Style(44, palette.GOLD, "display")),
        Text(kit.blurb, text.PROMPT.coloured("#D5D1C6"), max_lines=3),
        Column(*promises, gap=7, padding=(0, 6)),
        Spacer(),
        Divider(),
        _facts(kit),
        Button("New game", on_click, icon="sword-cross", size=19, height=48, action=action),
        padding=(14, 6, 34, 24),
        gap=9,
        width=470,
    )


def banner(picture: Widget, caption: str, title: str, detail: Widget, button: Button) -> Widget:
    """The one thing that Enter does."""
    words = Column(
        Label(caption.upper(), text.CAPTION.coloured(palette.GOLD), may_shorten=True),
        Label(title, text.NAME, may_shorten=True),
        detail,
        gap=1,
        justify="centre",
        grow=1,
    )
    return Panel(
        Row(picture, words, button, gap=20, grow=1),
        look=panels.GILDED,
        on_click=button.activate,
        padding=(7, 7, 20, 7),
        width=900,
        height=106,
        name="banner",
    )


def tile(icon: str, title: str, note: str, on_click: Callable[[], object], action: str) -> Widget:
    words = Column(Label(title, text.TITLE), Label(note, text.NOTE), justify="centre", grow=1)
    return Panel(
        Row(Icon(icon, 28), words, KeyCap(action), gap=10, grow=1),
        look=_TILE,
        on_click=on_click,
        padding=(14, 6, 12, 6),
        action=action,
        height=68,
        grow=1,
    )


def heading(words: str, aside: Widget | None = None) -> Widget:
    return Row(Caption(words, palette.MUTED), Divider("#3A3630", grow=1), aside, gap=18, width=900)
