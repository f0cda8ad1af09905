"""A campaign's battles on the ordinary table, and their replays."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from wartable.campaign.books import Books, Meeting, Stage
from wartable.campaign.fighting.line_up import begin_battle
from wartable.campaign.fighting.reading import is_battle_of, report_of
from wartable.campaign.report import ON_SCREEN
from wartable.engine.game import Game
from wartable.errors import BadFile
from wartable.storage.campaign.files import CampaignFile
from wartable.storage.campaign.layout import draft_path
from wartable.storage.save_reader import glance
from wartable_app.campaign.sitting import Sitting
from wartable_app.match.arrangement import CAMPAIGN_TAG, Arrangement
from wartable_app.screens.fixture import FixtureScreen, offer_fresh_start
from wartable_app.screens.launch import cannot_open, seat_for
from wartable_app.screens.replay import ReplayScreen
from wartable_app.widgets import Dialog


class LeftOpen(NamedTuple):
    meeting: int
    by_hand: bool


class BattleScreen(FixtureScreen):
    """It reports to the campaign only while the meeting awaits that."""

    cost_of_conceding = (
        "The gang bottles out and flees. Engaged fighters must pass an Initiative check to get "
        "away, and the Seriously Injured are left to succumb or be captured."
    )

    def __init__(self, sitting: Sitting, meeting: int, game: Game) -> None:
        super().__init__(sitting.app, game, sitting.file.battle_path(meeting))
        self._sitting, self._meeting = sitting, meeting

    def report(self) -> None:
        books = self._sitting.books
        meeting = books.meetings[self._meeting]
        if meeting.stage is Stage.FIGHTING:
            self._sitting.choose(report_of(self.game, books, meeting, ON_SCREEN))


def has_people(books: Books, meeting: Meeting) -> bool:
    return any(books.gangs[each].bot is None for each in meeting.gangs)


def is_kept(sitting: Sitting, meeting: int) -> bool:
    """Whether its battle, under way or finished, is on disk."""
    with suppress(OSError):
        return sitting.file.battle_path(meeting).exists()
    return False


def is_over(sitting: Sitting, meeting: int) -> bool:
    """Whether its battle has been fought to the end."""
    with suppress(OSError, BadFile):
        return glance(sitting.file.battle_path(meeting))[1].to_move is None
    return False


def has_draft(sitting: Sitting, meeting: int) -> bool:
    """Whether somebody has begun to enter its result by hand."""
    with suppress(OSError):
        return draft_path(sitting.file.folder, meeting).exists()
    return False


def state_of(sitting: Sitting, meeting: int) -> str:
    """Of a battle that nobody is fighting at this moment."""
    if has_draft(sitting, meeting):
        return "partly entered by hand"
    return "paused" if is_kept(sitting, meeting) else "ready to be fought"


def _touched(file: CampaignFile, path_of: Callable[[int], Path]) -> dict[int, int]:
    """When each awaited meeting's file was written, if that was since the ledger last was."""
    times = {}
    for meeting in file.campaign.books.meetings:
        if meeting.stage is Stage.FIGHTING:
            with suppress(OSError):
                written = path_of(meeting.id).stat().st_mtime_ns
                if written >= file.path.stat().st_mtime_ns:
                    times[meeting.id] = written
    return times


def left_open(file: CampaignFile) -> LeftOpen | None:
    """The table or the form that a person was last at, unless the campaign has since moved on."""
    books = file.campaign.books
    times = {
        LeftOpen(meeting, by_hand=True): written
        for meeting, written in _touched(file, partial(draft_path, file.folder)).items()
    }
    for meeting, written in _touched(file, file.battle_path).items():
        if has_people(books, books.meetings[meeting]) and _was_on_screen(file, meeting):
            times[LeftOpen(meeting, by_hand=False)] = written
    return max(times, key=times.__getitem__, default=None)


def _was_on_screen(file: CampaignFile, meeting: int) -> bool:
    with suppress(BadFile):  # It is told when the table is opened.
        game = file.load_battle(meeting)
        return game is not None and CAMPAIGN_TAG in game.tags
    return True


def _load(sitting: Sitting, meeting: Meeting) -> Game | None:
    game = sitting.file.load_battle(meeting.id)
    if game is not None and not is_battle_of(game, meeting):
        raise BadFile(sitting.file.battle_path(meeting.id), "it holds a different battle")
    return game


def play_on_screen(
    sitting: Sitting, meeting: Meeting, open_hands: bool = False, **set_up: Any
) -> None:
    """Go on with its battle as it was begun, or else begin one on these terms."""
    app, books = sitting.app, sitting.books
    try:
        game = _load(sitting, meeting)
    except BadFile as fault:
        again = partial(play_on_screen, sitting, meeting, open_hands, **set_up)
        offer_fresh_start(app, partial(sitting.file.discard_battle, meeting.id), fault, again)
        return
    shown = Arrangement.of(game).open_hands if game else open_hands
    try:
        game = game or begin_battle(sitting.lists, books, meeting, sitting.campaign.seed, **set_up)
    except ValueError as fault:
        app.push(Dialog(app, "This battle cannot start", f"{fault}."))
        return
    gangs = (books.gangs[each] for each in meeting.gangs)
    seats = tuple(seat_for(seat, each.bot, each.player) for seat, each in enumerate(gangs))
    Arrangement(seats, shown).keep_in(game)
    game.tags[CAMPAIGN_TAG] = books.name
    app.push(BattleScreen(sitting, meeting.id, game))


def replay(sitting: Sitting, meeting: Meeting) -> None:
    try:
        game = _load(sitting, meeting)
    except BadFile as fault:
        cannot_open(sitting.app, "battle", fault)
        return
    if game is None:
        sitting.app.refuse("This battle's file has gone.")
    else:
        sitting.app.push(ReplayScreen(sitting.app, game))
