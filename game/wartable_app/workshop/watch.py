"""Keeps a survey of the player's files up to date, without ever making the window wait."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from wartable.storage.watching import POLL_SECONDS, Mark, own_marks
from wartable.storage.workshop.kinds import Kind, kinds_of
from wartable.storage.workshop.survey import Finding, survey
from wartable_app import errands
from wartable_app.jobs import Job
from wartable_app.tables.kit import playable
from wartable_app.workshop.showcase import Showcase, showcase_for

if TYPE_CHECKING:
    from wartable_app.app import App


class Report(NamedTuple):
    kinds: tuple[Kind, ...]
    findings: list[Finding]
    showcase: Showcase


def _report(ruleset: str) -> Report:
    return Report(kinds_of(ruleset), survey(ruleset), showcase_for(ruleset))


class Watch:
    """`changed` is given a ruleset whose report is new, and the report that it replaces."""

    def __init__(self, app: App, changed: Callable[[str, Report | None], object]) -> None:
        self._app, self._changed = app, changed
        self.reports: dict[str, Report] = {}
        self._marks: dict[Path, Mark] | None = None
        self._stale: set[str] = set()
        self._job: Job[Any] | None = None
        self._next_look = 0.0

    @property
    def settled(self) -> bool:
        return self._job is None and not self._stale and self._app.time < self._next_look

    def findings(self, ruleset: str) -> list[Finding] | None:
        """None until they are known. With no files at all, a ruleset is read only once shown."""
        if report := self.reports.get(ruleset):
            return report.findings
        return [] if self._marks == {} else None

    def look_now(self) -> None:
        self._next_look = 0.0

    def update(self, shown: str) -> None:
        """The ruleset that is `shown` is read first."""
        if self._job is not None:
            return
        if shown not in self.reports:
            self._stale.add(shown)
        if self._app.time >= self._next_look:
            self._next_look = self._app.time + POLL_SECONDS
            self._job = errands.start(self._app, own_marks, self._compare)
        elif self._stale:
            ruleset = shown if shown in self._stale else min(self._stale, key=playable().index)
            self._stale.remove(ruleset)
            work = partial(_report, ruleset)
            self._job = errands.start(self._app, work, partial(self._take, ruleset))

    def stop(self) -> None:
        if self._job is not None:
            self._job.cancel()
        errands.wait()

    def _compare(self, now: dict[Path, Mark]) -> None:
        if now != self._marks:
            self._stale.update(playable() if now else self.reports)
        self._marks, self._job = now, None

    def _take(self, ruleset: str, report: Report) -> None:
        before, self.reports[ruleset], self._job = self.reports.get(ruleset), report, None
        self._changed(ruleset, before)
