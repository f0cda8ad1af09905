"""The first screen: carry on, start a game, learn, or go to any other part of the app."""

from __future__ import annotations

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame
from pygame import Surface

from wartable import api, registry
from wartable.engine.view import View
from wartable.storage import shelf
from wartable.storage.progress import ProgressFile
from wartable.storage.shelf import SaveInfo
from wartable_app import errands
from wartable_app.art import backdrop, logo, palette, panels, text
from wartable_app.jobs import Job
from wartable_app.screens import launch, save_summary
from wartable_app.screens.credits import UNOFFICIAL
from wartable_app.screens.load import LoadScreen
from wartable_app.screens.menu_cards import QUICK_GAME, RulesetCard, banner, heading, rounded, tile
from wartable_app.screens.new_game import NewGameScreen
from wartable_app.screens.sand import SandScreen
from wartable_app.screens.settings import SettingsScreen
from wartable_app.tables.kit import Campaigns, Underway, kit_for, playable
from wartable_app.widgets import (
    Button,
    Column,
    Icon,
    Image,
    Label,
    Panel,
    Row,
    Size,
    Spacer,
    Stack,
    Widget,
)

if TYPE_CHECKING:
    from wartable_app.app import App

_LOGO_SIZE = 84


def _game_to_continue() -> tuple[SaveInfo | None, SaveInfo | None]:
    """That game, and the newest autosave since then that cannot be opened."""
    damaged = None
    for save in shelf.list_saves():
        if not save.autosave or save.over or save.in_use:
            continue
        if save.ruleset in playable():
            return save, damaged
        if save.problem and damaged is None:
            damaged = save
    return None, damaged


def _campaign_to_continue(save: SaveInfo | None) -> Underway | None:
    """The one last played, unless that game has been played since. It may be damaged."""
    found = (each for kind in launch.kinds_of_campaign() for each in kind.listed())
    newest = max((e for e in found if not e.in_use), key=lambda e: e.modified, default=None)
    return None if newest and save and save.modified > newest.modified else newest


def _is_newcomer() -> bool:
    progress = ProgressFile()
    progress.load()
    return not any(map(progress.guide_done, playable())) and not shelf.list_saves()


def _warm_up(save: SaveInfo | None) -> View | None:
    """Read what the next click will need. Any fault is told when the player makes that click."""
    registry.part("wartable.storage", playable()[0]).load_content(own=False)
    return api.load(save.path).view() if save else None


class _Logo(Widget):
    solid = False

    def measure(self, room: int) -> Size:
        return logo.logo(self.px(_LOGO_SIZE)).size

    def draw(self, surface: Surface) -> None:
        size = self.px(_LOGO_SIZE)
        surface.blit(logo.logo(size), self.rect.move(-(size // 8), 0))


class MenuScreen(SandScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._save, self._damaged = _game_to_continue()
        self._campaign = _campaign_to_continue(self._save)
        self._newcomer = not (self._save or self._campaign) and _is_newcomer()
        self._thumbnail = Stack(width=160)
        self._warming: Job[View | None] | None = None
        self._seen = False

    def build(self) -> Widget:
        cards = (
            RulesetCard(
                kit_for(name),
                partial(self._new_game, name),
                partial(self._play_now, name),
                partial(self._once_warm, partial(kit_for(name).open_builder, self.app)),
                self._browsing(kit_for(name).campaigns),
                f"menu.{name}",
                len(playable()),
                lambda door: self._once_warm(partial(door.open, self.app)),
            )
            for name in playable()
        )
        motto = Label("Tabletop wargames, with the rules kept for you.", text.Style(20, "#DDD3BC"))
        page = Column(
            Spacer(grow=0.2),
            _Logo(),
            self._warning(self._damaged) if self._damaged else motto,
            Spacer(grow=0.12, min_height=4),
            self._banner(),
            Spacer(grow=0.12, min_height=4),
            heading(
                "Or start a new game"
                if self._save or self._campaign
                else "Or choose your own game",
                self._pointer() if self._newcomer else None,
            ),
            Row(*cards, gap=16, grow=3, min_height=350, max_height=560),
            Spacer(height=4),
            self._tiles(),
            Label(UNOFFICIAL, text.SMALL.coloured(palette.FAINT), align="centre"),
            padding=(60, 10, 60, 10),
            gap=8,
            max_width=2000,
        )
        return Stack(page)

    def _browsing(self, campaigns: Campaigns | None) -> Callable[[], object] | None:
        return partial(self._once_warm, partial(campaigns.browse, self.app)) if campaigns else None

    def _banner(self) -> Widget:
        if self._campaign:
            return self._campaign_banner(self._campaign)
        return self._continue_banner(self._save) if self._save else self._quick_banner()

    def _campaign_banner(self, latest: Underway) -> Widget:
        kind = latest.among
        resume = partial(kind.resume, self.app, latest.path)
        standing = f"It cannot be opened: {latest.problem}" if latest.problem else latest.standing
        when = save_summary.when(latest.modified, date.today())
        return banner(
            self._placeholder(kind.icon),
            f"{kind.files.noun.capitalize()}, saved {when}",
            latest.name,
            Label(standing, text.BODY.coloured(palette.MUTED), may_shorten=True),
            self._main_button("Continue", partial(self._once_warm, resume)),
        )

    def _continue_banner(self, save: SaveInfo) -> Widget:
        return banner(
            self._placeholder(),
            f"Saved {save_summary.saved_when(save)}",
            save_summary.headline(save),
            save_summary.standing(save),
            self._main_button("Continue", partial(self._open, save.path)),
        )

    def _warning(self, damaged: SaveInfo) -> Widget:
        instead = " Continue resumes an earlier game." if self._save else ""
        words = f"The autosave from {save_summary.saved_when(damaged)} cannot be opened.{instead}"
        return Row(
            Icon("alert", 18, palette.DANGER_TEXT),
            Label(words, text.STRONG.coloured(palette.DANGER_TEXT)),
            Button("See why", partial(self._open, damaged.path), size=14, height=28),
            gap=10,
            align="centre",
        )

    def _pointer(self) -> Widget:
        words = (
            text.strong("New here? ", palette.GOLD),
            "A short guided game teaches the rules.",
        )
        return Row(
            Icon("school", 22, palette.GOLD),
            Label(words),
            Button("Show me", self._learn, size=14, height=28, name="newcomer"),
            gap=10,
            align="centre",
        )

    def _quick_banner(self) -> Widget:
        name = playable()[0]
        return banner(
            self._placeholder(),
            "Straight to the table",
            f"A quick game of {kit_for(name).title}",
            Label(QUICK_GAME, text.BODY.coloured(palette.MUTED)),
            self._main_button("Play now", partial(self._play_now, name)),
        )

    def _placeholder(self, icon: str = "fury") -> Widget:
        self._thumbnail.set(Panel(Icon(icon, 46, palette.GOLD, grow=1), look=panels.WELL))
        return self._thumbnail

    @staticmethod
    def _main_button(words: str, then: Callable[[], object]) -> Button:
        return Button(
            words,
            then,
            icon="play",
            kind="primary",
            size=20,
            action="confirm",
            width=206,
            height=56,
            anchor="centre",
        )

    def _tiles(self) -> Widget:
        app = self.app
        load = partial(self._once_warm, lambda: app.push(LoadScreen(app)))

        def settings() -> None:
            app.push(SettingsScreen(app))

        return Row(
            tile("school", "Learn", "Lessons, drills", self._learn, "menu.learn"),
            tile("folder-open", "Load", "Saves, replays", load, "menu.load"),
            tile("read", "Rules", "The reference", app.open_rule, "rules"),
            tile("anvil", "Workshop", "Your content", self._workshop, "menu.workshop"),
            tile("cog", "Settings", "Display, keys", settings, "menu.settings"),
            tile("exit-to-app", "Quit", "All is saved", app.quit, "menu.quit"),
            gap=16,
        )

    def draw(self, surface: Surface) -> None:
        super().draw(surface)
        backdrop.draw_skirmish(surface)
        self._seen = True

    def update(self, dt: float) -> None:
        super().update(dt)
        if self._seen and self._warming is None:
            save = None if self._campaign else self._save
            self._warming = errands.start(
                self.app, partial(_warm_up, save), self._show_thumbnail, failed=lambda error: None
            )

    def _show_thumbnail(self, view: View | None) -> None:
        if view is not None and self._save is not None:
            kit = kit_for(self._save.ruleset)
            picture = Image(
                lambda size: rounded(kit.thumbnail(view, size), self.px(5)), name="thumbnail"
            )
            self._thumbnail.set(picture)

    def _once_warm(self, then: Callable[[], object]) -> None:
        self.app.window.set_cursor(pygame.SYSTEM_CURSOR_WAIT)
        errands.wait()
        then()

    def _play_now(self, ruleset: str) -> None:
        self._once_warm(partial(launch.quick_game, self.app, ruleset, launch.USUAL_BOT))

    def _new_game(self, ruleset: str) -> None:
        self._once_warm(lambda: self.app.push(NewGameScreen(self.app, ruleset)))

    def _learn(self) -> None:
        def open_screen() -> None:
            from wartable_app.practice.learn import LearnScreen

            self.app.push(LearnScreen(self.app))

        self._once_warm(open_screen)

    def _workshop(self) -> None:
        def open_screen() -> None:
            from wartable_app.workshop.screen import WorkshopScreen

            self.app.push(WorkshopScreen(self.app))

        self._once_warm(open_screen)

    def _open(self, path: Path) -> None:
        self._once_warm(partial(launch.open_file, self.app, path))

    def on_drop(self, path: Path) -> None:
        self._open(path)

    def on_resume(self) -> None:
        save, damaged = _game_to_continue()
        campaign = _campaign_to_continue(save)
        newcomer = self._newcomer and not campaign and _is_newcomer()
        shown = self._save, self._damaged, self._campaign, self._newcomer
        if (save, damaged, campaign, newcomer) != shown:
            self._once_warm(self.on_leave)
            self._campaign, self._newcomer = campaign, newcomer
            self._save, self._damaged, self._warming = save, damaged, None
            self.rebuild()

    def on_leave(self) -> None:
        if self._warming is not None:
            self._warming.cancel()
