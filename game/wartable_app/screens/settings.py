"""The settings, over whatever is showing. Every change applies at once."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict
from typing import TYPE_CHECKING

from wartable.storage.settings import PACES, RANGES, Settings
from wartable_app.art import palette, panels, text
from wartable_app.screens.credits import CreditsScreen
from wartable_app.screens.keys import KeysScreen
from wartable_app.widgets import (
    Button,
    Caption,
    Column,
    Divider,
    KeyCap,
    Label,
    Overlay,
    Panel,
    Row,
    Scroll,
    Segmented,
    Slider,
    Text,
    Toggle,
    Widget,
)

if TYPE_CHECKING:
    from wartable_app.app import App

_FIGURE = text.Style(16, palette.GOLD, "semibold")


def _setting(title: str, note: str, *controls: Widget) -> Widget:
    words = Column(Label(title, text.STRONG), Text(note, text.NOTE), grow=1)
    return Row(words, Row(*controls, gap=12, align="centre"), gap=28, align="centre")


def _group(heading: str, first: Widget, *others: Widget) -> Widget:
    rows = [first, *(row for other in others for row in (Divider("#2B2E38"), other))]
    return Column(Caption(heading), Panel(*rows, look=panels.INSET, padding=(16, 10), gap=9), gap=6)


class ThinkingTime(Slider):
    """A slider for the hard bot's thinking time. Place its `figure` beside it."""

    def __init__(self, app: App, width: int, name: str = "thinking_seconds") -> None:
        low, high = RANGES["thinking_seconds"]
        value = app.settings.thinking_seconds
        super().__init__(value, self._set, low=low, high=high, step=0.5, width=width, name=name)
        self.figure = Label(f"{value:g} s", _FIGURE, align="right", width=48)
        self._owner = app

    def _set(self, seconds: float) -> None:
        self._owner.change_settings(thinking_seconds=seconds)
        self.follow_setting()

    def follow_setting(self) -> None:
        """There is one setting, however many sliders show it."""
        self.value = self._owner.settings.thinking_seconds
        self.figure.text = f"{self.value:g} s"


class SettingsScreen(Overlay):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._switches: dict[str, Toggle] = {}

    def build(self) -> Widget:
        speeds = Segmented(
            {speed: speed.capitalize() for speed in PACES},
            self.app.settings.animation_speed,
            lambda speed: self.app.change_settings(animation_speed=speed),
            name="animation_speed",
        )
        thinking = ThinkingTime(self.app, 250)
        groups = Column(
            _group(
                "Display and sound",
                _setting(
                    "Interface scale",
                    "Enlarges everything. In a small window, only the small text.",
                    *self._slider("interface_scale", on_done=self._set_scale),
                ),
                _setting(
                    "Full screen",
                    "Fill the whole display.",
                    KeyCap("fullscreen"),
                    self._switch("full_screen"),
                ),
                _setting("Animation speed", "For moves, dice and casualties.", speeds),
                _setting(
                    "Reduced motion",
                    "Still pictures in place of slides, shakes and tumbling dice.",
                    self._switch("reduced_motion"),
                ),
                _setting(
                    "Volume",
                    "Dice, blows and clicks.",
                    *self._slider("volume", on_done=self._try_volume),
                ),
            ),
            _group(
                "Playing",
                _setting(
                    "Hard bot’s thinking time", "For each decision.", thinking, thinking.figure
                ),
                _setting(
                    "Confirm before rolling",
                    "Ask before the dice are thrown, since undo stops at a roll.",
                    self._switch("confirm_before_rolling"),
                ),
                _setting(
                    "Ask me to react only when I can",
                    "For hot-seat games with hidden hands. It is quicker, but a pause tells your "
                    "opponent that you hold a reaction.",
                    self._switch("react_only_when_able"),
                ),
            ),
            gap=16,
        )
        footer = Row(
            Label("Changes apply at once.", text.SMALL, grow=1),
            Button("Keys", lambda: self.app.push(KeysScreen(self.app)), icon="keyboard"),
            Button("Credits", self._credits, icon="information-outline"),
            Button("Restore defaults", self._restore, icon="restore"),
            gap=8,
        )
        return self.sheet("Settings", "cog", Scroll(groups), footer, width=820, anchor="centre")

    def _switch(self, key: str) -> Toggle:
        self._switches[key] = Toggle(
            "",
            getattr(self.app.settings, key),
            lambda value: self.app.change_settings(**{key: value}),
            name=key,
        )
        return self._switches[key]

    def _slider(self, key: str, on_done: Callable[[float], None]) -> tuple[Widget, Widget]:
        """It applies when let go: a change of scale would move it from under the pointer."""
        value = getattr(self.app.settings, key)
        figure = Label(f"{value:.0%}", _FIGURE, align="right", width=48)

        def follow(value: float) -> None:
            figure.text = f"{value:.0%}"

        low, high = RANGES[key]
        slider = Slider(value, follow, low=low, high=high, on_done=on_done, width=250, name=key)
        return slider, figure

    def _set_scale(self, scale: float) -> None:
        self.app.change_settings(interface_scale=scale)

    def _try_volume(self, volume: float) -> None:
        self.app.change_settings(volume=volume)
        self.app.sounds.play("dice")

    def _credits(self) -> None:
        self.app.push(CreditsScreen(self.app))

    def _restore(self) -> None:
        self.app.change_settings(**asdict(Settings()))
        self.rebuild()

    def update(self, dt: float) -> None:
        for key, switch in self._switches.items():
            switch.value = getattr(self.app.settings, key)
