"""Picking several things on a sheet: mark them, think again, then give them all at once."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from functools import partial
from typing import NamedTuple

import pygame

from wartable.engine.options import Done, Option, Pass
from wartable.engine.requests import Decision
from wartable.underhive.battle import Battle
from wartable.underhive.options import Pick, Take
from wartable_app.art import palette, panels, text
from wartable_app.tables import forms
from wartable_app.tables.kit import Host
from wartable_app.tables.underhive.art import ground
from wartable_app.tables.underhive.mode import Deciding
from wartable_app.widgets import (
    Button,
    Caption,
    Column,
    Divider,
    Grid,
    Icon,
    Image,
    Label,
    Panel,
    Row,
    RuleLink,
    Scroll,
    Spacer,
    Text,
    Widget,
)

_SIDE_WIDTH = 230


class _Run(NamedTuple):
    """The picks that the rules will ask for, one after another."""

    least: int
    most: int
    stop: Option | None
    """What ends it short of the most."""


def _run_of(host: Host, decision: Decision, picks: Sequence[Option]) -> _Run:
    """Found by trying it on an imagined game."""
    game, made = host.imagine(), 0
    stops: dict[int, Option] = {}
    while game and (asked := game.decision) and asked[:2] == decision[:2] and made < len(picks):
        if stop := next((each for each in asked.options if isinstance(each, Done | Pass)), None):
            stops[made] = stop
        game.choose(picks[made])
        made += 1
    return _Run(min(stops, default=made), made, next(iter(stops.values()), None))


class Marking(Deciding, ABC):
    heading: str
    advice: str
    confirmation: str
    limit: str
    """Why one more cannot be marked, with `{}` for the most."""

    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        self.picks: dict[str, Option] = {
            each.what: each
            for each in decision.options
            if isinstance(each, Pick | Take) and each.what in self.candidates()
        }
        self.run = _run_of(host, decision, list(self.picks.values()))
        self.marked: list[str] = []
        self._ticks = {key: Row() for key in self.picks}
        self._cards = {key: self.card(key, tick) for key, tick in self._ticks.items()}
        self._count = Label("", text.STAT.coloured(palette.GOLD), name="count")
        self._note = Text("", text.NOTE.coloured(palette.TEXT))
        for key, card in self._cards.items():
            card.on_click, card.name = partial(self._toggle, key), f"pick {key}"

    @abstractmethod
    def candidates(self) -> Collection[str]:
        """The ids that count as things to mark."""

    @abstractmethod
    def card(self, key: str, tick: Widget) -> Panel: ...

    def note(self) -> str:
        """What those that are marked come to."""
        return ", ".join(str(self.picks[key]) for key in self.marked)

    def tools(self) -> list[Widget]:
        """To go at the foot of the sheet's side."""
        return []

    def instruction(self) -> str:
        return self.advice

    def handles(self, option: Option) -> bool:
        return option in self.picks.values() or option == self.run.stop

    def sheet(self) -> Widget:
        self._show_marks()
        battle = self.battle
        table = partial(ground.thumbnail, battle.field.floor, battle.state.terrain)
        side = Column(
            Text(self.heading, text.NAME),
            RuleLink(self.decision.rule, anchor="left"),
            Divider(),
            self._count,
            Scroll(self._note),
            *self.tools(),
            Spacer(),
            Caption("The battlefield"),
            Image(table, height=190),
            gap=8,
            width=_SIDE_WIDTH,
        )
        cards = Scroll(Grid(*self._cards.values(), columns=3, gap=8), grow=1)
        return Panel(Row(side, Divider(), cards, gap=14, grow=1), name="sheet", grow=1)

    def buttons(self) -> list[Widget]:
        return [
            Button(
                self.confirmation,
                self._confirm,
                icon="check",
                kind="primary" if len(self.marked) >= self.run.least else "plain",
                action="table.go",
                height=44,
                name="confirm picks",
            )
        ]

    def mark(self, keys: Sequence[str]) -> None:
        self.marked = list(keys)
        self._show_marks()
        self.changed()

    def _toggle(self, key: str) -> None:
        if key in self.marked:
            self.mark([each for each in self.marked if each != key])
        elif self.run.most == 1:
            self.mark([key])
        elif len(self.marked) < self.run.most:
            self.mark([*self.marked, key])
        else:
            reason = f"{self.limit.format(self.run.most)} Click one to put it back first."
            self.host.app.refuse(reason, self.decision.rule)

    def _show_marks(self) -> None:
        for key, card in self._cards.items():
            marked = key in self.marked
            card.look = forms.PICKED if marked else panels.INSET
            icon = ("check-circle", palette.GOLD) if marked else ("circle-outline", palette.EDGE)
            self._ticks[key].set(Icon(icon[0], 22, icon[1]))
        up_to = "up to " * (self.run.least < self.run.most)
        self._count.text = f"{len(self.marked)} of {up_to}{self.run.most}"
        self._note.text = self.note()

    def _confirm(self) -> None:
        if (short := self.run.least - len(self.marked)) > 0:
            self.host.app.refuse(f"Choose {short} more first.", self.decision.rule)
            return
        answers = [self.picks[key] for key in self.marked]
        if self.run.stop and len(answers) < self.run.most:
            answers.append(self.run.stop)
        if self.decision.secret and self.host.arrangement.hidden_hands:
            self._cover_tracks()
        self.host.choose(*answers)

    def _cover_tracks(self) -> None:
        """The next player has the same sheet, on which the pointer would show the last pick."""
        app = self.host.app
        aside = app.window.native.size[0] // 2, 20
        pygame.mouse.set_pos(aside)
        pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=aside, rel=(0, 0), buttons=(0,) * 3))
        for screen in app.screens:
            screen.pointer.move(None)
            screen.focus.set(None, by_keyboard=False)
