"""The first page: who took part, how each ended, and who bottled out."""

from collections.abc import Callable
from functools import partial

from wartable.campaign.books import Member
from wartable.campaign.fighting import by_hand
from wartable.campaign.report import FLED, INJURED, LEFT, OUT, STANDING
from wartable.underhive.lasting import injury_for
from wartable_app.art import palette, panels, text
from wartable_app.campaign import parts
from wartable_app.campaign.steps.by_hand.form import ABSENT, NERVES, Form, Nerve, read_rolls
from wartable_app.campaign.steps.by_hand.parts import gang_heading, gang_panel, who
from wartable_app.tables.parts import stepper
from wartable_app.widgets import (
    Button,
    Column,
    Dropdown,
    Label,
    Panel,
    Row,
    RuleLink,
    Segmented,
    Spacer,
    Text,
    TextEntry,
    Widget,
)

_ENDS = {
    ABSENT: "Absent",
    STANDING: "Standing",
    INJURED: "Injured",
    OUT: "Out",
    FLED: "Fled",
    LEFT: "Left",
}
_KEY = (
    "Injured: Seriously Injured at the end. Out: Out of Action. Fled: ran off after bottling out."
)
_MOST_SKULLS = 6
_FALLEN = panels.Look("#241A1E", "#5C3038", radius=6)


class _Ending(Panel):
    """How one fighter ended. It has a second line while that is Out of Action."""

    def __init__(self, page: "CrewsPage", member: Member) -> None:
        super().__init__(look=panels.INSET, padding=(6, 2, 4, 2), gap=2)
        self._page, self._form, self._member = page, page.form, member
        self._line = page.form.line(member.id)
        meeting = page.form.meeting
        possible = (ABSENT, *by_hand.ends_in(meeting.scenario, member.gang == meeting.attacker))
        choices = {each: words for each, words in _ENDS.items() if each in possible}
        self._ends = Segmented(choices, self._line.end, self._ended, name=f"end {member.id}")
        self._first = Row(*who(page.form, member), self._ends, gap=8, align="centre")
        self._injuries = Text("", text.SMALL, align="right")
        self.end_as(self._line.end)

    def end_as(self, end: str) -> None:
        self._form.end(self._member.id, end)
        self._ends.value = end
        self.look = {ABSENT: panels.DISABLED, OUT: _FALLEN}.get(end, panels.INSET)
        self.set(self._first, self._fall() if end == OUT else None)
        self._read_rolls()

    def _ended(self, end: str) -> None:
        self.end_as(end)
        self._page.changed()

    def _fall(self) -> Widget:
        form, line, id_ = self._form, self._line, self._member.id
        enemies = form.rosters[form.meeting.rival(self._member.gang)]
        takers: dict[int | None, str] = {None: "No enemy's attack"}
        takers.update((each.id, each.name) for each in enemies)
        cells: list[Widget] = [
            Label("By", text.NOTE),
            Dropdown(takers, line.by, self._taken_out_by, name=f"by {id_}", grow=1),
        ]
        if form.is_owed_rolls(self._member):
            skulls = "One Lasting Injury roll for each Out of Action result on the Injury dice"
            cells += [
                Label("Skulls", text.NOTE, tooltip=skulls),
                stepper(line.skulls, 1, _MOST_SKULLS, self._count, f"skulls {id_}"),
                TextEntry(
                    line.rolls,
                    self._type_rolls,
                    on_submit=lambda _: self.screen.focus.set(None),
                    placeholder="D66, if rolled",
                    max_length=4 * _MOST_SKULLS,
                    name=f"rolls {id_}",
                    width=140,
                    tooltip="Such as 34, or 34 61. Any that you leave out are rolled in Wrap Up.",
                ),
            ]
        row = Row(*cells, gap=8, align="centre")
        return Column(row, self._injuries, gap=2, padding=(46, 0, 2, 4))

    def _taken_out_by(self, enemy: int | None) -> None:
        self._line.by = enemy
        if enemy is not None and self._form.line(enemy).end == ABSENT:
            self._page.endings[enemy].end_as(STANDING)
        self._page.changed()

    def _count(self, skulls: int) -> None:
        self._line.skulls = skulls
        self._page.changed()

    def _type_rolls(self, typed: str) -> None:
        self._line.rolls = typed
        self._read_rolls()
        self._page.changed()

    def _read_rolls(self) -> None:
        try:
            rolled = [(each, injury_for(each)) for each in read_rolls(self._line.rolls)]
        except ValueError as error:
            words, colour = str(error), palette.DANGER_TEXT
        else:
            words = " ".join(f"{roll}: {injury.name}. {injury.text}" for roll, injury in rolled)
            colour = palette.GOLD
        self._injuries.text, self._injuries.style = words, text.SMALL.coloured(colour)
        self._injuries.visible = bool(words)


class CrewsPage(Column):
    def __init__(self, form: Form, changed: Callable[[], None]) -> None:
        self.form, self._changed = form, changed
        members = (each for roster in form.rosters.values() for each in roster)
        self.endings = {each.id: _Ending(self, each) for each in members}
        self._counts = {gang: Label("", text.NOTE) for gang in form.rosters}
        key = _KEY + " Left: by an edge." * (LEFT in by_hand.ends_in(form.meeting.scenario))
        advice = parts.explained(f"Say how each fighter ended. {key}", "campaign.injury.roll")
        super().__init__(advice, Row(*map(self._gang, form.rosters), gap=12, grow=1), gap=8)
        self._count()

    def changed(self) -> None:
        self._count()
        self._changed()

    def _count(self) -> None:
        for gang, label in self._counts.items():
            label.text = f"{len(self.form.crew(gang))} took part"

    def _gang(self, gang: int) -> Widget:
        buttons = [
            Button(
                words, partial(self._all, gang, there), size=14, height=30, name=f"{words} {gang}"
            )
            for words, there in (("Everyone", True), ("Nobody", False))
        ]
        rows: list[Widget] = [self.endings[each.id] for each in self.form.rosters[gang]]
        nerve = self.form.draft.tallies[gang].nerve
        bottling = Row(
            Dropdown(NERVES, nerve, partial(self._bottle, gang), name=f"nerve {gang}"),
            Button(
                "The standing fled", partial(self._flee, gang), icon="run-fast", name=f"flee {gang}"
            ),
            Spacer(),
            RuleLink("campaign.flee.declare"),
            gap=8,
            align="centre",
        )
        heading = gang_heading(self.form, gang, self._counts[gang], *buttons)
        return gang_panel(heading, rows, bottling)

    def _bottle(self, gang: int, nerve: Nerve) -> None:
        self.form.draft.tallies[gang].nerve = nerve
        self.changed()

    def _flee(self, gang: int) -> None:
        for member in self.form.crew(gang):
            if self.form.line(member.id).end == STANDING:
                self.endings[member.id].end_as(FLED)
        self.changed()

    def _all(self, gang: int, there: bool) -> None:
        for member in self.form.rosters[gang]:
            if (self.form.line(member.id).end == ABSENT) == there:
                self.endings[member.id].end_as(STANDING if there else ABSENT)
        self.changed()
