"""The meetings that have been left to the bots, and the processes that fight them."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import partial

from wartable.campaign.books import Stage
from wartable.campaign.options import Begin
from wartable.campaign.report import Report
from wartable.errors import BadFile
from wartable.practice.bot_battles import Progress, fight
from wartable_app.campaign.battles import has_people, is_over
from wartable_app.campaign.sitting import Sitting
from wartable_app.jobs import Job
from wartable_app.screens.fixture import offer_fresh_start
from wartable_app.widgets import Dialog

_MOST_AT_ONCE = max(1, min(4, (os.cpu_count() or 1) - 1))


class BotBattles:
    """Battles go on behind any screen. The campaign hears of them only through `advance`."""

    def __init__(self, sitting: Sitting, finished: Callable[[Report], object]) -> None:
        self._sitting, self._finished = sitting, finished
        self.wanted: list[int] = []
        self.progress: dict[int, Progress] = {}
        self._jobs: dict[int, Job[Report]] = {}
        self._outcomes: dict[int, Report | Exception] = {}
        self._fought: list[int] = []

    def play(self, *meetings: int) -> None:
        """Those that a person is waiting on go first."""
        books = self._sitting.books
        self.wanted += [each for each in meetings if each not in self.wanted]
        self.wanted.sort(key=lambda each: not has_people(books, books.meetings[each]))

    def gather(self, but: int | None) -> None:
        """Take in the battles that had ended, unreported, when the campaign was left."""
        awaited = (e.id for e in self._sitting.books.meetings if e.stage is Stage.FIGHTING)
        self.play(*(each for each in awaited if each != but and is_over(self._sitting, each)))

    def is_running(self, meeting: int) -> bool:
        return meeting in self._jobs

    def stop(self, *meetings: int) -> None:
        """Each battle stays on disk as far as it got."""
        for meeting in meetings:
            if meeting in self.wanted:
                self.wanted.remove(meeting)
            if job := self._jobs.pop(meeting, None):
                job.cancel()
            self.progress.pop(meeting, None)
            self._outcomes.pop(meeting, None)

    def take_fought(self) -> list[int]:
        """Once none is left to play: those that have been fought since this was last asked."""
        if self.wanted:
            return []
        fought, self._fought = self._fought, []
        return fought

    def advance(self) -> bool:
        """At the hub: begin or report one meeting, so that a frame stays short. True if so."""
        sitting = self._sitting
        self._launch()
        for meeting in self.wanted:
            stage = sitting.books.meetings[meeting].stage
            if stage in (Stage.DONE, Stage.CALLED_OFF):
                self.stop(meeting)
                self._fought += [meeting] * (stage is Stage.DONE)  # It was forfeited.
            elif outcome := self._outcomes.get(meeting):
                self.stop(meeting)
                self._deliver(meeting, outcome)
            elif stage is Stage.OFFERED and not sitting.refusal(Begin(meeting)):
                sitting.choose(Begin(meeting))
            else:
                continue
            return True
        return False

    def _deliver(self, meeting: int, outcome: Report | Exception) -> None:
        sitting = self._sitting
        if isinstance(outcome, Report):
            self._fought += [meeting] * sitting.choose(outcome)
        elif isinstance(outcome, BadFile):
            discard = partial(sitting.file.discard_battle, meeting)
            offer_fresh_start(sitting.app, discard, outcome, partial(self.play, meeting))
        else:
            words = (
                f"{type(outcome).__name__}: {outcome}\n\nThe battle is kept as far as it got. "
                "Try again, play it on screen, or enter a result by hand."
            )
            sitting.app.push(Dialog(sitting.app, "The bots could not finish a battle", words))

    def _launch(self) -> None:
        sitting = self._sitting
        for meeting in self.wanted:
            ready = sitting.books.meetings[meeting].stage is Stage.FIGHTING
            begun = meeting in self._jobs or meeting in self._outcomes
            if ready and not begun and len(self._jobs) < _MOST_AT_ONCE:
                path, end = sitting.file.battle_path(meeting), partial(self._ended, meeting)
                self._jobs[meeting] = sitting.app.in_process(
                    fight,
                    (sitting.lists, sitting.books, meeting, sitting.campaign.seed, path),
                    end,
                    failed=end,
                    progress=partial(self.progress.__setitem__, meeting),
                )

    def _ended(self, meeting: int, outcome: Report | Exception) -> None:
        del self._jobs[meeting]
        self._outcomes[meeting] = outcome
        if isinstance(outcome, Report):
            self._finished(outcome)
        self._launch()
