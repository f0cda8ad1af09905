"""The first two pages: how each fighter ended, and then what each earned or used up."""

from collections.abc import Callable
from functools import partial

from wartable.campaign import telling
from wartable.campaign.books import Member
from wartable.campaign.fighting import by_hand
from wartable.campaign.report import FLED, INJURED, LEFT, OUT, STANDING
from wartable.engine.words import counted, listed
from wartable.underhive.lasting import injury_for
from wartable_app.art import palette, panels, text
from wartable_app.campaign import cards, parts
from wartable_app.campaign.steps.by_hand.form import ABSENT, Form, read_rolls
from wartable_app.widgets import (
    Button,
    Column,
    Dropdown,
    Flow,
    Label,
    Panel,
    Row,
    RuleLink,
    Scroll,
    Segmented,
    Spacer,
    Text,
    TextEntry,
    Toggle,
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
_MOST_SKULLS, _MOST_XP = 6, 20
_FALLEN = panels.Look("#241A1E", "#5C3038", radius=6)


def _who(form: Form, member: Member, about: str = "") -> list[Widget]:
    lists, books = form.sitting.lists, form.sitting.books
    facts = " · ".join(filter(None, (telling.role_name(lists, member), about)))
    names = Column(
        Label(member.name, text.STRONG, may_shorten=True),
        Label(facts, text.SMALL, may_shorten=True),
        grow=1,
    )
    return [cards.portrait(lists, books, member.id, 38), names]


def _gang_panel(form: Form, gang: int, tools: list[Widget], rows: list[Widget]) -> Widget:
    name = parts.gang_name(form.sitting.books, gang, text.TITLE)
    heading = Row(name, Spacer(), *tools, gap=8, align="centre", height=34)
    return Panel(heading, Scroll(Column(*rows, gap=4), grow=1), grow=1)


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
        self._first = Row(*_who(page.form, member), self._ends, gap=8, align="centre")
        self._injuries = Text("", text.SMALL, align="right")
        self.end_as(self._line.end)

    def end_as(self, end: str) -> None:
        self._line.end = self._ends.value = end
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
                parts.stepper(line.skulls, 1, _MOST_SKULLS, self._count, f"skulls {id_}"),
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
        return _gang_panel(self.form, gang, [self._counts[gang], *buttons], rows)

    def _all(self, gang: int, there: bool) -> None:
        for member in self.form.rosters[gang]:
            if (self.form.line(member.id).end == ABSENT) == there:
                self.endings[member.id].end_as(STANDING if there else ABSENT)
        self.changed()


class DeedsPage(Column):
    def __init__(self, form: Form, changed: Callable[[], None]) -> None:
        self._form, self._changed = form, changed
        advice = Row(
            Text(
                "Enemies taken out are already counted, and the scenario's own XP comes with its "
                "rewards. Add rallies, any other XP (a Mentor's, say) and gear that was used up.",
                parts.PROSE,
                grow=1,
            ),
            RuleLink("campaign.xp.take-out"),
            RuleLink("campaign.xp.rally"),
            gap=12,
        )
        gangs = (
            _gang_panel(form, gang, [], [self._row(each) for each in form.crew(gang)])
            for gang in form.rosters
        )
        super().__init__(advice, Row(*gangs, gap=12, grow=1), gap=8)

    def _row(self, member: Member) -> Widget:
        form, line = self._form, self._form.line(member.id)
        lists, books = form.sitting.lists, form.sitting.books
        earned = Label("", text.STRONG, align="right", width=58, name=f"xp {member.id}")

        def show() -> None:
            deeds = form.deeds(member.id)
            earned.text = f"+{sum(each.xp for each in deeds)} XP" if deeds else "No XP"
            earned.style = text.STRONG.coloured(palette.GREEN if deeds else palette.FAINT)
            earned.tooltip = "\n".join(f"+{each.xp}: {each.cause}" for each in deeds)

        def count(what: str, number: int) -> None:
            setattr(line, what, number)
            show()
            self._changed()

        show()
        counters: list[Widget] = []
        for what in ("rallies", "other") if by_hand.earns_xp(member) else ():
            number = getattr(line, what)
            counters += [
                Label(what.capitalize(), text.SMALL),
                parts.stepper(number, 0, _MOST_XP, partial(count, what), f"{what} {member.id}"),
            ]
        victims = [books.fighters[each].name for each in form.victims(member.id)]
        about = f"took out {listed(victims)}" if len(victims) < 3 else ""
        about = (about or f"took out {counted(len(victims), 'enemy', 'enemies')}") * bool(victims)
        toggles = [
            Toggle(
                f"{telling.ware_name(lists, item.ware)}: used up",
                item.id in line.spent,
                partial(self._spend, line.spent, item.id),
                name=f"spent {item.id}",
            )
            for item in by_hand.spendable(lists, books, member.id)
        ]
        return Panel(
            Row(*_who(form, member, about), *counters, earned, gap=8, align="centre"),
            Flow(*toggles, gap=12, padding=(46, 0, 0, 4)) if toggles else None,
            look=panels.INSET,
            padding=(6, 2, 10, 2),
            gap=2,
        )

    def _spend(self, spent: list[int], item: int, used: bool) -> None:
        spent[:] = [each for each in spent if each != item] + [item] * used
        self._changed()
