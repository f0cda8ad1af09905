"""The last two pages: the scenario's questions with the winner that follows, and the summary."""

from collections.abc import Callable, Iterator
from functools import partial

from wartable.campaign import questions, telling
from wartable.campaign.fighting.line_up import caches_of
from wartable.campaign.questions import Kind, Question
from wartable.campaign.report import FLED, INJURED, LEFT, OUT, STANDING, Crew, Outcome, Report
from wartable.engine.words import counted, listed
from wartable.underhive.lasting import injury_for
from wartable_app.art import palette, panels, text
from wartable_app.campaign.steps.by_hand.form import NERVES, Form
from wartable_app.campaign.steps.by_hand.parts import gang_heading, gang_panel
from wartable_app.campaign.steps.scenarios import goals
from wartable_app.tables.parts import stepper
from wartable_app.widgets import (
    Button,
    Caption,
    Column,
    Divider,
    Dropdown,
    Flow,
    Icon,
    Label,
    Panel,
    Row,
    RuleLink,
    Scroll,
    Segmented,
    Text,
    Widget,
    Words,
)

_MOST_POINTS = 99
_ENDINGS = {
    OUT: ("Out of Action", palette.DANGER_TEXT),
    INJURED: ("Seriously Injured", palette.GOLD),
    FLED: ("fled", palette.VIOLET),
    LEFT: ("left by an edge", palette.MUTED),
    STANDING: ("still standing", palette.MUTED),
}


def _verdict(form: Form, report: Report) -> Widget:
    books, winner = form.sitting.books, report.winner
    words = "A draw" if winner is None else f"{books.gangs[winner].name} win"
    colour = palette.TEXT if winner is None else palette.side(winner)
    return Row(
        Icon("scale-balance" if winner is None else "trophy", 26, palette.GOLD),
        Label(words, text.NAME.coloured(colour), may_shorten=True, name="winner"),
        gap=10,
        align="centre",
        justify="centre",
    )


def _field(words: str, control: Widget, link: Widget | None = None) -> Widget:
    wording = Text(words, grow=1, anchor="centre")
    return Row(wording, link, control, gap=12, align="centre", min_height=38)


class ResultPage(Row):
    def __init__(self, form: Form, changed: Callable[[], None]) -> None:
        self._form, self._changed = form, changed
        self._scenario = form.sitting.lists.catalogue.scenarios[form.meeting.scenario]
        self._winner = Panel(look=panels.GILDED)
        self._questions, self._tallies = Column(gap=8), Column(gap=12)
        scenario = Column(*goals(self._scenario), Divider(), self._questions, gap=8)
        asked = Panel(Label(self._scenario.name, text.TITLE), Scroll(scenario, grow=1), grow=1)
        right = Column(asked, self._winner, gap=12, grow=1)
        super().__init__(Scroll(self._tallies, grow=1), right, gap=12)
        self._tallies.set(*map(self._tally, form.rosters))
        self._ask()
        self._winner.set(_verdict(form, form.report()))

    def changed(self) -> None:
        self._winner.set(_verdict(self._form, self._form.report()))
        self._changed()

    def _tally(self, gang: int) -> Widget:
        form, tally = self._form, self._form.draft.tallies[gang]
        books = form.sitting.books

        def note(what: str, value: object) -> None:
            setattr(tally, what, value)
            self.changed()

        ends = [form.line(each.id).end for each in form.crew(gang)]
        counts = (
            f"{ends.count(end)} {words}" for end, (words, _) in _ENDINGS.items() if end in ends
        )
        fields: list[Widget] = [Text(" · ".join((*counts, NERVES[tally.nerve])), text.NOTE)]
        if form.meeting.scenario in questions.SCORED:
            fields += self._points(gang, partial(note, "points"))
        if caches := max(len(caches_of(books, gang)), tally.caches):
            used = stepper(tally.caches, 0, caches, partial(note, "caches"), f"caches {gang}")
            link = RuleLink("campaign.wargear.ammo-cache")
            fields.append(_field("Ammo caches deployed", used, link))
        return Panel(gang_heading(form, gang), *fields, grow=1)

    def _points(self, gang: int, note: Callable[[int], None]) -> list[Widget]:
        other = self._form.draft.tallies[gang].points
        scored = self._form.report().crew(gang).points - other
        return [
            _field(
                "Points for enemy casualties",
                Label(str(scored), text.STAT, align="centre", width=120),
                RuleLink("underhive.scenario.kill-points"),
            ),
            _field(
                "Other points, such as for holding the field",
                stepper(other, 0, _MOST_POINTS, note, f"points {gang}"),
            ),
        ]

    def _ask(self) -> None:
        asked = questions.questions_for(self._form.sitting.books, self._form.meeting)
        nothing = Text("This scenario asks nothing more.", text.NOTE)
        self._questions.set(*map(self._question, asked), None if asked else nothing)

    def _tell(self, question: Question, *values: int | None) -> None:
        self._form.draft.facts[question.name] = [each for each in values if each is not None]
        if question.kind is Kind.FIGHTERS:
            self._ask()
        self.changed()

    def _question(self, question: Question) -> Widget:
        given, tell = self._form.answer(question), partial(self._tell, question)
        fighters, name = self._form.sitting.books.fighters, question.name
        names: dict[int | None, str] = {
            each: fighters[each].name for each in self._form.candidates(question)
        }
        control: Widget
        if question.kind is Kind.YES_NO:
            control = Segmented({0: "No", 1: "Yes"}, sum(given), tell, name=name)
        elif question.kind is Kind.NUMBER:
            control = stepper(sum(given), question.least, question.most, tell, name)
        elif question.kind is Kind.FIGHTER:
            chosen = next(iter(given), None)
            control = Dropdown({None: "Nobody", **names}, chosen, tell, name=name, width=240)
        else:
            return self._several(question, names)
        return _field(question.wording, control)

    def _several(self, question: Question, names: dict[int | None, str]) -> Widget:
        given, tell = self._form.answer(question), partial(self._tell, question)
        more = {key: name for key, name in names.items() if question.repeats or key not in given}
        full = len(given) >= question.most
        adder = Dropdown(
            {None: "Add a fighter", **more},
            None,
            partial(tell, *given),
            name=question.name,
            width=240,
            disabled=f"No more than {question.most} can be named." * full,
        )
        named = [
            Button(
                names[each],
                partial(tell, *given[:at], *given[at + 1 :]),
                icon="close",
                size=14,
                height=30,
                name=f"{question.name} {at}",
                tooltip="Take this name off",
            )
            for at, each in enumerate(given)
        ]
        return Column(
            _field(question.wording, adder), Flow(*named, gap=6) if named else None, gap=4
        )


class SummaryPage(Column):
    def __init__(self, form: Form, _changed: Callable[[], None]) -> None:
        self._form, report = form, form.report()
        verdict = Panel(
            _verdict(form, report),
            *(Text(each, text.NOTE, align="centre") for each in self._facts()),
            look=panels.GILDED,
            gap=4,
        )
        super().__init__(verdict, Row(*map(self._crew, report.crews), gap=12, grow=1), gap=12)

    def _facts(self) -> Iterator[Words]:
        form, books = self._form, self._form.sitting.books
        for question in questions.questions_for(books, form.meeting):
            given = form.answer(question)
            if question.side is not None:
                said = listed(books.fighters[each].name for each in given) if given else "Nobody"
            elif question.kind is Kind.YES_NO:
                said = "Yes" if sum(given) else "No"
            else:
                said = str(sum(given))
            yield [f"{question.wording}  ", text.strong(said)]

    def _crew(self, crew: Crew) -> Widget:
        form = self._form
        facts = [
            counted(len(crew.fighters), "fighter"),
            counted(crew.points, "point") * (form.meeting.scenario in questions.SCORED),
            NERVES[form.draft.tallies[crew.gang].nerve],
            f"{counted(crew.caches, 'ammo cache')} used" * bool(crew.caches),
        ]
        lines: list[Widget] = [Text(" · ".join(filter(None, facts)), text.NOTE)]
        for end, (title, colour) in _ENDINGS.items():
            if ended := [each for each in crew.fighters if each.end == end]:
                lines += [Divider(), Caption(title, colour), *self._lines(ended)]
        return gang_panel(gang_heading(form, crew.gang), lines)

    def _lines(self, outcomes: list[Outcome]) -> Iterator[Widget]:
        """Those of whom there is nothing more to say share one."""
        plain = []
        for outcome in outcomes:
            name = self._form.sitting.books.fighters[outcome.fighter].name
            if facts := self._doings(outcome):
                yield Text([text.strong(name), *(f"  ·  {each}" for each in facts)], text.NOTE)
            else:
                plain.append(name)
        if plain:
            yield Text(", ".join(plain), text.STRONG)

    def _doings(self, outcome: Outcome) -> list[str]:
        lists, books = self._form.sitting.lists, self._form.sitting.books
        facts = [] if outcome.by is None else [f"Taken out by {books.fighters[outcome.by].name}"]
        facts += [f"{injury_for(each).name} ({each})" for each in outcome.rolls]
        if (owed := outcome.skulls - len(outcome.rolls)) > 0:
            facts.append(f"{counted(owed, 'Lasting Injury roll')} to come")
        facts += [f"+{each.xp} XP: {each.cause}" for each in outcome.deeds]
        spent = (telling.ware_name(lists, books.items[each].ware) for each in outcome.spent)
        return facts + [f"{each} used up" for each in spent]
