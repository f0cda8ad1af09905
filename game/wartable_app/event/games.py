"""An event's games on the ordinary table or the Scorekeeper's, and their replays."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from wartable.engine.game import Game
from wartable.engine.words import counted, listed
from wartable.errors import BadFile, IllegalChoice
from wartable.event import running
from wartable.event.record import Event, Team
from wartable.storage.event import games
from wartable.storage.event.files import game_path
from wartable_app.event.desk import Desk
from wartable_app.match.arrangement import EVENT_TAG, Arrangement
from wartable_app.screens.fixture import FixtureScreen, offer_fresh_start
from wartable_app.screens.launch import cannot_open
from wartable_app.screens.replay import ReplayScreen
from wartable_app.tables.kit import kit_for
from wartable_app.widgets import Confirm, Dialog

_NO_PAINT = (
    "A conceded game stops before the 10VP for Battle Ready armies are scored. "
    "Correct the result if you award them."
)


class GameScreen(FixtureScreen):
    """It reports to the event only while its table has no result."""

    occasion = "event"
    cost_of_conceding = "In the event it is a loss whatever the score. Both teams keep their VP."

    def __init__(self, desk: Desk, round_: int, table: int, game: Game) -> None:
        super().__init__(desk.app, game, desk.file.game_path(round_, table))
        self._desk, self._round, self._table = desk, round_, table

    def report(self) -> None:
        desk, table = self._desk, self._table
        if desk.event.rounds[self._round - 1].tables[table - 1].result is None:
            result = games.result_of(self.game)
            change = partial(running.report, round_=self._round, table=table, result=result)
            desk.change(f"entering table {table} of round {self._round}", change)
            if result.conceded is not None:
                self.app.toast(_NO_PAINT)


def why_not(*teams: Team) -> str:
    silent = [each.name for each in teams if not each.disposition]
    return f"The missions are not known until there is a Disposition for {listed(silent)}." * bool(
        silent
    )


def start(
    desk: Desk, round_: int, table: int, arrangement: Arrangement, armies: Sequence[str] = ()
) -> bool:
    """Without `armies`, for the Scorekeeper. False, once the organiser has been told why not."""
    app, kit = desk.app, kit_for("doubles")
    arrangement = kit.seated(arrangement)
    set_up: dict[str, Any] = dict(arrangement.keywords)
    try:
        game = games.begin(
            desk.file.folder,
            desk.event,
            round_,
            table,
            armies,
            seed=secrets.randbits(48),
            bluff_safe=arrangement.hidden_hands,
            **set_up,
        )
    except ValueError as fault:
        app.push(Dialog(app, "This game cannot start", f"{str(fault).rstrip('.')}."))
        return False
    replace(arrangement, keywords={}, scorekeeper=not armies).keep_in(game)
    game.tags[EVENT_TAG] = desk.event.name
    kit.begin(app, game)
    app.replace(GameScreen(desk, round_, table, game))
    return True


def resume(desk: Desk, round_: int, table: int) -> None:
    try:
        game = desk.file.load_game(round_, table)
    except BadFile as fault:
        discard = partial(desk.file.discard_game, round_, table)
        offer_fresh_start(desk.app, discard, fault, desk.on_change)
    else:
        desk.app.push(GameScreen(desk, round_, table, game))


def replay(desk: Desk, round_: int, table: int) -> None:
    try:
        desk.app.push(ReplayScreen(desk.app, desk.file.load_game(round_, table)))
    except BadFile as fault:
        cannot_open(desk.app, "game", fault)


def change_tables(desk: Desk, what: str, change: Callable[[Event], Event]) -> None:
    """A change to the latest round. It is asked about first if it would strand a game."""
    try:
        after = change(desk.event)
    except IllegalChoice as refusal:
        desk.app.refuse(refusal.reason, refusal.rule)
        return
    number = len(desk.event.rounds)

    def begun(event: Event) -> set[object]:
        tables = event.rounds[number - 1].tables if len(event.rounds) >= number else ()
        paths = (game_path(desk.file.folder, event, number, e + 1) for e in range(len(tables)))
        return {each for each in paths if each.exists()}

    def commit() -> None:
        desk.change(what, lambda _: after)

    if stranded := len(begun(desk.event) - begun(after)):
        words = (
            f"{counted(stranded, 'game')} begun here would no longer count. Undo brings all back."
        )
        desk.app.push(Confirm(desk.app, "Change the tables?", words, commit, yes="Change them"))
        desk.on_change()
    else:
        commit()
