"""The menu of a game in play."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from wartable.engine.words import listed
from wartable.practice.sandbox import origin_of
from wartable.storage import saves
from wartable.storage.sides import pairing
from wartable_app.art import palette, panels, text
from wartable_app.match.keeper import cause_of
from wartable_app.screens.settings import SettingsScreen
from wartable_app.tables.pieces import PersonDialog
from wartable_app.widgets import (
    Button,
    Confirm,
    Dialog,
    Divider,
    Label,
    Overlay,
    Panel,
    Prompt,
    Stack,
    Text,
    Widget,
)

if TYPE_CHECKING:
    from wartable_app.app import App
    from wartable_app.screens.table import TableScreen

_BOTS_PLAY_ON = "The bots play on: you can watch them, or skip to the result."


def confirm_loss(app: App, then: Callable[[], object]) -> Confirm:
    words = "The autosave could not be written, so the latest moves will be lost."
    return Confirm(app, "Leave without saving?", words, then, yes="Leave", dangerous=True)


class GameMenu(Overlay):
    def __init__(self, table: TableScreen) -> None:
        super().__init__(table.app)
        self._table = table

    def build(self) -> Widget:
        app, table = self.app, self._table
        button = partial(Button, height=42)
        concede = button("Concede", self._concede, icon="flag")
        if table.game.over:
            concede.disabled = "The game is over."
        elif not table.match.playing:
            concede.disabled = "Only bots are still playing."
        if table.unsaved:
            saved = Text("The autosave cannot be written.", text.NOTE.coloured(palette.DANGER_TEXT))
        elif not table.match.keeper.kept:
            saved = Text("This game is not saved.", text.NOTE)
        else:
            saved = Text("The game is saved after every decision.", text.NOTE)
        back = button("Back to the position", self._back_to_position, icon="backup-restore")
        sandbox = button("Open in the sandbox", self._open_in_sandbox, icon="pencil-ruler")
        panel = Panel(
            Label(table.kit.title, text.NAME),
            saved,
            Divider("#4A4030"),
            button("Resume", self.close, icon="play", kind="primary", action="back"),
            back if origin_of(table.game) else None,
            None if table.arrangement.scorekeeper else sandbox,
            button("Odds calculator", self._open_odds, icon="chart-bar"),
            button("Save as…", self._ask_for_name, icon="content-save"),
            button("Settings", lambda: app.push(SettingsScreen(app)), icon="cog"),
            button("Rules", app.open_rule, icon="read", action="rules"),
            concede if table.arrangement.people else None,
            self._way_back(),
            button("Main menu", partial(self._before_leaving, app.go_home), icon="home"),
            look=panels.Look(edge=palette.GOLD_EDGE, shadow=16),
            padding=(24, 20, 24, 24),
            gap=8,
            width=360,
            anchor="centre",
        )
        return Stack(panel, padding=24)

    def _way_back(self) -> Widget | None:
        if to_workshop := self._table.to_workshop:
            leave = partial(self._before_leaving, to_workshop)
            return Button("Back to the Workshop", leave, icon="anvil", height=42)
        if not (back := self._table.to_campaign):
            return None
        leave = partial(self._before_leaving, back)
        return Button(f"Back to the {self._table.occasion}", leave, icon="flag-variant", height=42)

    def _open_in_sandbox(self) -> None:
        from wartable_app.practice.sandbox import open_moment

        self.close()
        open_moment(self.app, self._table.game, self._table.match.hot_seat.seats)

    def _back_to_position(self) -> None:
        from wartable_app.practice.sandbox import back_to_position

        self._before_leaving(partial(back_to_position, self.app, self._table.game))

    def _open_odds(self) -> None:
        from wartable_app.practice.odds import open_odds

        self.close()
        open_odds(self.app, self._table.game.ruleset.name)

    def _ask_for_name(self) -> None:
        game = self._table.game
        name = f"{pairing(game.sides)}, {self._table.view.stage}"
        self.app.push(Prompt(self.app, "Save the game as", self._save_as, text=name, yes="Save"))

    def _save_as(self, name: str) -> None:
        try:
            path = saves.path_for(name)
            taken = path.exists()
        except (OSError, ValueError) as error:
            self._not_saved(cause_of(error) if isinstance(error, OSError) else str(error))
            return
        save = partial(self._save, path, name)
        if taken:
            words = f"There is already a save called “{name}”."
            self.app.push(
                Confirm(self.app, "Replace it?", words, save, yes="Replace", dangerous=True)
            )
        else:
            save()

    def _save(self, path: Path, name: str) -> None:
        try:
            saves.save(self._table.game, path, name)
        except OSError as error:
            self._not_saved(f"{path.parent}: {cause_of(error)}")
        else:
            self.close()
            copy = f" It is a copy, whose result will not count in the {self._table.occasion}."
            self.app.toast(f"Saved as “{name}”.{copy if self._table.to_campaign else ''}")

    def _not_saved(self, cause: str) -> None:
        words = f"{cause.rstrip('.')}. The game goes on, and any earlier save is as it was."
        self.app.push(Dialog(self.app, "The game could not be saved", words))

    def _concede(self) -> None:
        arrangement, playing = self._table.arrangement, self._table.match.playing
        if len(playing) == 1:
            self._confirm_conceding(playing[0])
        else:
            words = "Anyone may, whoever is deciding."
            sides, then = self._table.game.sides, self._confirm_conceding
            self.app.push(
                PersonDialog(self.app, "Who concedes?", words, arrangement, sides, then, playing)
            )

    def _confirm_conceding(self, seat: int) -> None:
        table = self._table

        def concede() -> None:
            self.close()
            table.concede(seat)

        alone = len(table.arrangement.people) == 1
        title = "Concede?" if alone else f"{table.arrangement.seats[seat].name}: concede?"
        team = table.kit.teammates(seat)
        names = dict.fromkeys(table.game.sides[each].name for each in team)
        words = f"This gives up the game for {listed(names)}."
        words = f"{words} {table.cost_of_conceding}".rstrip()
        gone = (*table.game.conceded, *team)
        if len({side.team for n, side in enumerate(table.game.sides) if n not in gone}) > 1:
            others = "The others play on." if len(table.match.playing) > 1 else _BOTS_PLAY_ON
            words = f"{words} {others}"
        self.app.push(Confirm(self.app, title, words, concede, yes="Concede", dangerous=True))

    def _before_leaving(self, leave: Callable[[], object]) -> None:
        if self._table.unsaved:
            self.app.push(confirm_loss(self.app, leave))
        else:
            leave()
