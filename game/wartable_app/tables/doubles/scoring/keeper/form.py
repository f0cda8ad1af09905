"""The questions of one scoring moment, and what their answers would score."""

from collections.abc import Callable, Sequence
from functools import partial

from wartable.doubles.battle import Battle
from wartable.doubles.mission import score, tally
from wartable.doubles.mission.facts import HOLDER
from wartable.doubles.mission.judging import Occasion
from wartable.doubles.mission.regions import regions
from wartable.doubles.mission.tally import Question
from wartable.doubles.state import TEAMS
from wartable.engine.requests import Decision
from wartable.errors import IllegalChoice
from wartable_app.art import palette, panels, text
from wartable_app.tables.doubles.scoring.keeper import measures
from wartable_app.tables.forms import PICKED
from wartable_app.tables.parts import Term, stepper
from wartable_app.tables.pieces import side_mark
from wartable_app.widgets import (
    Caption,
    Column,
    Flow,
    Icon,
    Label,
    Panel,
    Row,
    Segmented,
    Text,
    Widget,
)

_WORDS = text.Style(15)
_NAMING = "beacon", "guard", "condemn"


class TallyForm(Column):
    def __init__(
        self,
        battle: Battle,
        decision: Decision,
        answers: Sequence[int],
        changed: Callable[[], object],
    ) -> None:
        super().__init__(gap=7, name="form")
        self._battle, self._changed = battle, changed
        self.questions: tally.Form = decision.about["questions"]
        self._ending = Occasion(decision.about["ending"])
        self.answers = [*answers]
        self._rows = [Column() for _ in self.questions]
        parts: list[Widget] = []
        for index, question in enumerate(self.questions):
            if not index or question.team != self.questions[index - 1].team:
                parts.append(self._heading(question.team))
            self._draw_row(index)
            parts.append(self._rows[index])
        nothing = Text("No card asks anything about this turn.", text.NOTE)
        self.set(*self._reminders(), *parts or [nothing])

    @property
    def objectives(self) -> list[str]:
        """Those whose holders are asked."""
        return [each.subject for each in self.questions if each.topic == HOLDER]

    @property
    def fault(self) -> IllegalChoice | None:
        try:
            tally.check(self._battle, self.questions, self.answers)
        except IllegalChoice as refusal:
            return refusal
        return None

    def supposed(self) -> Battle:
        """As the answers would leave it. While they disagree, only the holders count."""
        trial, whole = tally.scratch(self._battle), self.fault is None
        pairs = zip(self.questions, self.answers, strict=True)
        given = {question: e for question, e in pairs if whole or question.topic == HOLDER}
        tally.record(trial, tuple(given), [*given.values()])
        return trial

    def pass_on(self, place: str) -> None:
        """Give one of `objectives` to the next holder, beginning with the team whose turn it is."""
        index = next(n for n, each in enumerate(self.questions) if each.subject == place)
        order = [0, self._battle.state.turn + 1, 2 - self._battle.state.turn, 0]
        self._pick(index, order[order.index(self.answers[index]) + 1])

    def tick_off(self, place: str) -> None:
        """Tick a terrain area, or clear it, in the first question that lists it."""
        for index, question in enumerate(self.questions):
            if question.kind == "places" and place in question.places:
                self._pick(index, self._toggled(index, question.places.index(place)))
                return

    def preview(self) -> list[Widget]:
        if fault := self.fault:
            return [Text(fault.reason, _WORDS.coloured(palette.DANGER_TEXT))]
        payments = tally.preview(self._battle, self._ending, self.answers)
        awards = [each.award for each in payments if each.award.earned]
        for question, answer in zip(self.questions, self.answers, strict=True):
            if question.topic == "painted" and question.team is not None and answer:
                awards.append(score.battle_ready(question.team))
        rows: list[Widget] = []
        for team in TEAMS:
            told = [score.row(self._battle.content.deck, e) for e in awards if e.team == team]
            if told:
                words = ", ".join(
                    f"{e.name} {e.award.vp}{f' of {e.award.earned} (capped)' * bool(e.cut)}"
                    for e in told
                )
                if len(told) == 1 and not told[0].cut:
                    words = told[0].name
                total = f"+{sum(each.award.vp for each in told)}VP"
                figure = Label(
                    total, text.STAT.coloured(palette.side(team)), name=f"preview {team}"
                )
                why = " ".join(line for each in told for line in (*each.lines, each.cut)).strip()
                parts = side_mark(team, 16), Text(words, _WORDS, grow=1, max_lines=3), figure
                rows.append(Row(*parts, gap=8, align="centre", tooltip=why))
        return rows or [Text("These answers score nothing.", text.NOTE)]

    def _reminders(self) -> list[Widget]:
        """Of the cards for which the players must name units themselves."""
        plan = self._battle.state.mission.plans[self._battle.state.turn]
        cards = map(self._battle.content.deck.card, (plan.primary, *plan.hand))
        return [
            Text([text.strong(f"{each.name}. ", palette.GOLD, text.SMALL), each.text], text.SMALL)
            for each in cards
            if each.special in _NAMING and self._ending is not Occasion.BATTLE
        ]

    def _toggled(self, index: int, choice: int) -> int:
        """Where only one place may be ticked, it takes the place of the last."""
        answer, bit = self.answers[index], 1 << choice
        return answer ^ bit if answer & bit or self.questions[index].most > 1 else bit

    def _heading(self, team: int | None) -> Widget:
        if team is None:
            return Caption("Who controls each objective?")
        style = text.STRONG.coloured(palette.side(team))
        name = Label(self._battle.teams[team].name, style, may_shorten=True)
        return Row(side_mark(team, 16), name, gap=6, padding=(0, 4, 0, 0))

    def _set(self, index: int, answer: int) -> None:
        self.answers[index] = answer
        self._changed()

    def _pick(self, index: int, answer: int) -> None:
        self.answers[index] = answer
        self._draw_row(index)
        self._changed()

    def _draw_row(self, index: int) -> None:
        question, answer, name = self.questions[index], self.answers[index], f"question {index}"
        words, change = Text(question.text, _WORDS, grow=1), partial(self._set, index)
        control: Widget
        if question.topic == HOLDER:
            self._rows[index].set(self._holder(index, question))
        elif question.kind in ("count", "yes-no"):
            if question.kind == "count":
                control = stepper(answer, 0, question.most, change, name)
            else:
                control = Segmented(dict(enumerate(question.choices)), answer, change, name=name)
            self._rows[index].set(Row(words, control, gap=10, align="centre"))
        else:
            chips = [self._chip(index, question, each) for each in range(len(question.choices))]
            control = Flow(*chips, gap=4) if question.places else Column(*chips, gap=3)
            self._rows[index].set(Text(question.text, _WORDS), control)

    def _holder(self, index: int, question: Question) -> Widget:
        def cell(answer: int) -> Widget:
            on, team = self.answers[index] == answer, answer - 1
            colour = palette.side(team) if answer else palette.MUTED
            look = panels.Look(palette.mix(palette.PANEL, colour, 0.3), colour, 6, border=2)
            mark = side_mark(team, 14) if answer else Icon("minus", 14, colour)
            tick = Icon("check", 14, palette.TEXT) if on else None
            return Panel(
                Row(mark, tick, gap=3, justify="centre", align="centre", grow=1),
                look=look if on else panels.WELL,
                on_click=partial(self._pick, index, answer),
                tooltip=question.choices[answer],
                name=f"question {index} choice {answer}",
                padding=0,
                width=48,
                height=27,
            )

        name = regions(self._battle, 0).name(question.subject)
        title = Term(f"{measures.tag(question.subject)}  {name}", question.rule, _WORDS)
        title.grow = 1
        return Row(title, cell(1), cell(0), cell(2), gap=4, align="centre")

    def _chip(self, index: int, question: Question, choice: int) -> Widget:
        answer = self.answers[index]
        on, then = answer == choice, choice
        if question.kind == "places":
            on, then = bool(answer >> choice & 1), self._toggled(index, choice)
        words = question.choices[choice]
        if question.places and (tag := measures.tag(question.places[choice])):
            words = f"{tag}  {words}"
        mark = Icon("check" if on else "circle-outline", 14, palette.GOLD if on else palette.FAINT)
        style = text.Style(14)
        told = Label(words, style, may_shorten=True) if question.places else Text(words, style)
        return Panel(
            Row(mark, told, gap=5, align="centre"),
            look=PICKED if on else panels.INSET,
            on_click=partial(self._pick, index, then),
            name=f"question {index} choice {choice}",
            padding=(7, 3),
        )
