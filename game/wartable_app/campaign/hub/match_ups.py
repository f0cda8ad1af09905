"""This Cycle's meetings, each with what can be done about it, and the latest news."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from wartable.campaign.arbitration.standings import billing, this_cycle
from wartable.campaign.books import Meeting, Season, Stage
from wartable.campaign.options import Begin, CallOff, Enrol, MoveOn
from wartable.practice.bot_battles import Progress
from wartable_app.art import palette, panels, text
from wartable_app.campaign import digest
from wartable_app.campaign.battles import has_people, state_of
from wartable_app.campaign.entries import entry_row
from wartable_app.campaign.hub import forms
from wartable_app.campaign.hub.host import Hub
from wartable_app.campaign.hub.next_move import between_bots, move_on
from wartable_app.widgets import (
    Bar,
    Button,
    Caption,
    Column,
    Confirm,
    Divider,
    Label,
    Panel,
    Row,
    Scroll,
    Spacer,
    Stack,
    Widget,
)

_NEWS = 8
_small = partial(Button, size=15, height=34)


class MatchUps(Panel):
    def __init__(self, hub: Hub) -> None:
        super().__init__(grow=1)
        self._hub = hub
        self._rows = Column(gap=4)
        self._scroll = Scroll(self._rows, grow=1, name="match-ups")
        self._meters: dict[int, tuple[Label, Bar]] = {}

    def refresh(self) -> None:
        books = self._hub.sitting.books
        self._meters = {}
        meetings = sorted(this_cycle(books), key=lambda each: not has_people(books, each))
        self._rows.set(*map(self._row, meetings), *self._news())
        title = "Match-ups" if books.season is Season.CYCLES else "The Showdown"
        heading = Row(Label(title, text.TITLE, grow=1), *self._tools(), gap=6, align="centre")
        self.set(heading, self._scroll)
        self.show_progress()

    def show_progress(self) -> None:
        for meeting, (label, bar) in self._meters.items():
            if progress := self._hub.bots.progress.get(meeting):
                label.text, bar.share = _in_words(progress), progress.share
            elif self._hub.bots.is_running(meeting):
                label.text = "Setting up"

    def _tools(self) -> Iterator[Widget]:
        hub, sitting = self._hub, self._hub.sitting
        app, season = sitting.app, sitting.books.season
        if season is Season.DOWNTIME:
            enrol = _small(
                "Enrol a newcomer",
                lambda: app.push(forms.EnrolDialog(sitting)),
                icon="account-plus",
                action="campaign.enrol",
            )
            enrol.disabled = sitting.why_not(Enrol(next(iter(sitting.lists.houses))))
            yield enrol
            return
        idle = between_bots(hub)
        if hub.bots.wanted and not idle:
            stop = partial(self._stop, *hub.bots.wanted)
            yield _small("Stop the bots", stop, icon="stop", name="stop all")
        else:
            play = partial(hub.leave_to_bots, *idle)
            bots = _small("Play the bots' battles", play, icon="robot", action="campaign.bots")
            bots.disabled = "" if idle else "No battle between two bots is waiting."
            yield bots
        if season is Season.CYCLES:
            yield _small(
                "Challenge",
                lambda: app.push(forms.ChallengeDialog(sitting)),
                icon="plus",
                action="campaign.challenge",
            )
            end = _small("End the Cycle", partial(move_on, hub), action="campaign.move_on")
            end.disabled = sitting.why_not(MoveOn())
            yield end

    def _row(self, meeting: Meeting) -> Widget:
        books = self._hub.sitting.books
        winner = meeting.report.winner if meeting.report else None
        names = Column(*(digest.side(books, each, each == winner) for each in meeting.gangs), gap=2)
        state, *buttons = self._state(meeting)
        line = Row(
            Stack(names, grow=1),
            Stack(state, width=270),
            Row(*buttons, gap=4, justify="end", width=176, align="centre"),
            gap=12,
            align="centre",
        )
        waits = meeting.stage in (Stage.OFFERED, Stage.FIGHTING)
        look = panels.SELECTED if waits and has_people(books, meeting) else panels.INSET
        if meeting.stage is Stage.CALLED_OFF:
            look = panels.DISABLED
        return Panel(line, look=look, padding=(12, 6, 8, 6))

    def _state(self, meeting: Meeting) -> list[Widget]:
        """How it stands, and then its buttons."""
        hub, sitting, number = self._hub, self._hub.sitting, meeting.id
        if number in hub.bots.wanted:
            label, bar = Label("Waiting its turn", text.SMALL, may_shorten=True), Bar(0)
            self._meters[number] = label, bar
            stop = _small("Stop", partial(self._stop, number), icon="stop", name=f"stop {number}")
            return [Column(Label("The bots are fighting", text.STRONG), label, bar, gap=2), stop]
        if meeting.stage is Stage.OFFERED:
            return [_two_lines("Not begun", self._stakes(meeting)), *self._openers(meeting)]
        if meeting.stage is Stage.CALLED_OFF:
            return [_two_lines("Called off", "")]
        if meeting.report is None:
            scenario = sitting.lists.catalogue.scenarios.get(meeting.scenario)
            state = state_of(sitting, number).capitalize()
            fight = partial(hub.brief, number)
            return [
                _two_lines(state, scenario.name if scenario else ""),
                _small("Briefing", fight, icon="sword-cross", name=f"briefing {number}"),
            ]
        details = partial(hub.show_battle, number)
        return [
            _two_lines(digest.verdict(sitting.books, meeting), digest.setting(sitting, meeting)),
            _small("Details", details, kind="quiet", icon="history", name=f"details {number}"),
        ]

    def _stakes(self, meeting: Meeting) -> str:
        first, second = (self._hub.sitting.books.gangs[each] for each in meeting.gangs)
        if meeting.showdown:
            return f"For Overlord of {first.zone}"
        if first.zone != second.zone:
            return "Across Zones: no Turf is won"
        return f"Ratings {first.rating:,} and {second.rating:,}"

    def _openers(self, meeting: Meeting) -> list[Widget]:
        hub, sitting, number = self._hub, self._hub.sitting, meeting.id
        begin = _small("Begin", partial(hub.choose, Begin(number)), icon="play")
        begin.name, begin.disabled = f"begin {number}", sitting.why_not(Begin(number))
        drop = _small("", partial(self._call_off, meeting), icon="close", kind="quiet")
        drop.name, drop.tooltip = f"call off {number}", "Call it off"
        drop.disabled = sitting.why_not(CallOff(number))
        return [begin, drop]

    def _call_off(self, meeting: Meeting) -> None:
        words = f"{billing(self._hub.sitting.books, meeting)} will not be fought."
        then = partial(self._hub.choose, CallOff(meeting.id))
        self.app.push(Confirm(self.app, "Call it off?", words, then, yes="Call off", no="Keep it"))

    def _stop(self, *meetings: int) -> None:
        self._hub.bots.stop(*meetings)
        self._hub.rebuild()

    def _news(self) -> Iterator[Widget]:
        sitting = self._hub.sitting
        told = (each for each in reversed(sitting.campaign.ledger) if digest.is_news(each))
        yield Spacer(height=6)
        yield Row(Caption("Latest news"), Divider(grow=1), gap=12)
        for place, entry in enumerate(islice(told, _NEWS)):
            yield entry_row(sitting, entry, ruled=place > 0)


def _two_lines(title: str, note: str) -> Widget:
    return Column(
        Label(title, text.STRONG.coloured(palette.TEXT), may_shorten=True),
        Label(note, text.SMALL, may_shorten=True) if note else None,
    )


def _in_words(progress: Progress) -> str:
    if not progress.round:
        return "Setting up"
    return "Round {}: {} and {} still standing".format(progress.round, *progress.standing)
