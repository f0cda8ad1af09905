"""The Scorekeeper's table: the plan, a desk with the question at hand, and the teams' cards."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from wartable.doubles.battle import Battle
from wartable.doubles.mission import outlook
from wartable.doubles.mission.regions import objective_place, regions
from wartable.doubles.options import Tally
from wartable.doubles.state import TEAMS, Phase, team_of
from wartable.engine.clerk import Pick
from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.engine.view import View
from wartable_app.art import palette, panels, text
from wartable_app.tables.choices import option_button
from wartable_app.tables.doubles.panels import rail
from wartable_app.tables.doubles.scoring import faces
from wartable_app.tables.doubles.scoring.choosing import best_scoring
from wartable_app.tables.doubles.scoring.keeper import measures, survey
from wartable_app.tables.doubles.scoring.keeper.drafts import Drafts
from wartable_app.tables.doubles.scoring.keeper.form import TallyForm
from wartable_app.tables.doubles.scoring.keeper.plan import Plan
from wartable_app.tables.doubles.scoring.keeper.purse import purse
from wartable_app.tables.doubles.scoring.secondaries import SecondaryPicker
from wartable_app.tables.doubles.scoring.sheet import round_grid
from wartable_app.tables.doubles.scoring.strip import VERBS, MissionStrip
from wartable_app.tables.grace import Grace
from wartable_app.tables.kit import PROMPT_ROOM, Host, Stage, Table
from wartable_app.tables.massed.mode import ending_buttons
from wartable_app.tables.parts import FadingScroll, main_button
from wartable_app.tables.pieces import side_mark
from wartable_app.widgets import Button, Column, Divider, Grid, Label, Panel, Row, Text, Widget

_DESK_WIDTH, _GAP = 450, 10
_TEAM_KINDS = "attacker", "first-turn"
_CONFIRM = {"command": "End the phase", "turn": "End the turn", "battle": "Finish the game"}


class KeeperTable(Table):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.battle = Battle(host.view.state, host.view.content, [])
        self.plan, self.strip = Plan(self.battle, self._click_place), MissionStrip(host)
        self.form: TallyForm | None = None
        self._drafts, self._just_answered = Drafts(host), Grace(host.app)
        self._desk = Panel(padding=(14, 10), gap=8, name="desk")
        self._preview = Panel(look=panels.WELL, padding=(10, 6), gap=3, name="preview")
        self._purses = Column(gap=4)
        self._places: dict[str, Option] = {}
        self._asked: object = None
        large = Button("Measurements", self._open_layout, icon="ruler", size=14, height=28)
        large.action, key = "doubles.layout", survey.key()
        key.grow = 1
        self._key = Row(key, large, gap=10, align="centre")
        self.adopt([self.plan, self._key, self._desk, self.strip])
        self.plan.adopt([self.marker])

    # What the frame asks

    def show(self, view: View) -> None:
        battle = self.battle = Battle(view.state, view.content, [])
        decision, state = self.host.decision, battle.state
        self._purses.set(*(purse(self.host, battle, team) for team in TEAMS))
        asked = decision and (state.round, state.turn, decision.kind, dict(decision.about))
        same, self._asked, self._places = asked == self._asked, asked, {}
        if decision and decision.kind == "tally":
            if not (same and self.form):  # after a change of CP it stays as it was scrolled
                self._open_form(decision)
            words = decision.prompt + " Fill in the form." * (decision.about["ending"] != "turn")
            self.host.instruct(words, "report" if state.phase is Phase.BATTLE_END else "turn")
            self._follow_form()
            return
        self.form = None
        if decision is None:
            body = self._standing()
        elif decision.kind == "secondaries":
            body = self._secondaries(decision)
        else:
            body = self._choices(decision)
        setting_up = decision is not None and decision.kind in _TEAM_KINDS
        if setting_up:
            body += [Divider(), survey.measurements(battle, self.plan)]
        self._fill_desk(Column(*body, gap=6))
        self.plan.show(battle, self._places, measuring=setting_up)
        self.strip.show(battle)

    def handles(self, option: Option) -> bool:
        return True

    def stage(self, view: View) -> Stage:
        stage = rail.stage(view)
        playing = view.state.phase is Phase.TURN_END and not view.result
        return stage._replace(phase="The rest of the turn") if playing else stage

    def seat_slot(self, view: View, seat: int) -> Widget | None:
        return Label(f"{view.state.teams[team_of(seat)].cp}CP", text.STRONG)

    def arrange(self) -> None:
        rect, gap = self.rect, self.px(_GAP)
        left, right = rect.left + self.px(16), rect.right - self.px(4)
        top, bottom = rect.top + self.px(PROMPT_ROOM + 2), rect.bottom - self.px(12)
        height = self.strip.size_for(right - left)[1]
        self.strip.place(Rect(left, bottom - height, right - left, height))
        bottom -= height + gap
        width = self.px(_DESK_WIDTH)
        self._desk.place(Rect(right - width, top, width, bottom - top))
        width = right - width - gap - left
        height = self._key.size_for(width)[1]
        self._key.place(Rect(left, bottom - height, width, height))
        self.plan.place(Rect(left, top, width, bottom - height - top - self.px(2)))
        self.marker.place(self.plan.rect)

    # The desk

    def _fill_desk(self, body: Widget, *foot: Widget) -> None:
        purses = (self._purses, Divider()) if self.battle.state.round else ()
        self._desk.set(*purses, FadingScroll(body, grow=1), *foot)

    def _standing(self) -> list[Widget]:
        parts: list[Widget] = []
        for team in TEAMS:
            style = text.STRONG.coloured(palette.side(team))
            name = Label(self.battle.teams[team].name, style, may_shorten=True)
            parts += [Row(side_mark(team, 16), name, gap=6), round_grid(self.battle, team)]
        return parts

    def _secondaries(self, decision: Decision) -> list[Widget]:
        def confirm() -> None:
            if picker.answer:
                self.host.choose(picker.answer)

        def offer() -> None:
            self._offer(picker.verb, confirm, picker.why_not)

        picker = SecondaryPicker(self.battle, decision, offer)
        self.host.instruct(
            "Both teams choose in secret, then show. Enter this team’s.", "secondaries"
        )
        offer()
        return [picker]

    def _choices(self, decision: Decision) -> list[Widget]:
        battle, kind, buttons = self.battle, decision.kind, list[Widget]()
        cards, plan = battle.content.deck.secondaries, battle.state.mission.plans
        main = best_scoring(decision) or (decision.decline if kind != "achieve" else None)
        wait = decision.decline if main and kind == "achieve" else None
        others = [each for each in decision.options if each not in (main, wait)]
        for option in sorted(others, key=str) if kind == "drawn" else others:
            what = option.what if isinstance(option, Pick) else ""
            words = str(option)
            if tag := measures.tag(what.partition("/")[0]):
                self._places[self._as_drawn(what.partition("/")[0])] = option
                words = f"{tag}  {words}"
            button = option_button(words, partial(self.host.choose, option), padding=6)
            button.name = f"pick {what or 'none'}"
            if what in cards:
                fixed = plan[team_of(decision.seat)].fixed
                button.tooltip = partial(
                    faces.plain_face, battle, cards[what], fixed, floating=True
                )
            buttons.append(button)
        if kind == "drawn":
            buttons = [Grid(*buttons, columns=2, gap=5)]
        words, hint = decision.prompt, ""
        if kind == "attacker":
            words = f"Lay out the table. {words}"
        elif kind == "achieve":
            words = f"{words} Click a lit card to score it."
        elif kind in VERBS or self._places:
            lit = "place on the map" if self._places else "card below"
            hint = f"Click a button, or a lit {lit}."
        elif drawn := decision.about.get("drawn"):
            hint = f"Already drawn: {', '.join(cards[each].name for each in drawn)}."
        self.host.instruct(words, "set-up" if kind in _TEAM_KINDS else "mission")
        if main:
            self._offer(str(main), partial(self.host.choose, main), wait=wait)
        else:
            self.host.offer(Widget(action="table.go", visible=False))
        note = [Text(hint, text.NOTE)] if hint else []
        return [*note, *buttons, *self._in_question(decision)]

    def _in_question(self, decision: Decision) -> list[Widget]:
        """The cards of the hand that the decision is about."""
        team = team_of(decision.seat)
        named = {each.what for each in decision.options if isinstance(each, Pick)}
        hand = outlook.prospects(self.battle, team) if decision.kind in VERBS else []
        return [faces.live_face(self.battle, team, e) for e in hand if e.card.id in named]

    def _as_drawn(self, place: str) -> str:
        """The plan knows an objective's terrain area as the objective."""
        objective = regions(self.battle, 0).spot(place)[0]
        return place if objective is None else objective_place(objective)

    def _offer(
        self, words: str, press: Callable[[], object], why_not: str = "", wait: Option | None = None
    ) -> None:
        """One form follows another, so the second half of a double press is ignored."""

        def once() -> None:
            self._just_answered.start()
            press()

        button = main_button(words, self._just_answered.guard(once))
        button.disabled, button.tooltip = why_not, words
        buttons = [button]
        if wait:
            buttons += ending_buttons(str(wait), partial(self.host.choose, wait), primary=False)[:1]
        self.host.offer(*buttons)

    # The form

    def _open_form(self, decision: Decision) -> None:
        def changed() -> None:
            self._drafts.keep(state, decision, form.answers)
            self._follow_form()

        state = self.battle.state
        form = self.form = TallyForm(
            self.battle, decision, self._drafts.recall(state, decision), changed
        )
        self._fill_desk(form, self._preview)

    def _follow_form(self) -> None:
        form, decision = self.form, self.host.decision
        if form is None or decision is None:
            return
        supposed, fault = form.supposed(), form.fault
        self.plan.show(supposed, form.objectives)
        self.strip.show(supposed)
        self._preview.set(*form.preview())
        confirm = partial(self.host.choose, Tally(tuple(form.answers)))
        self._offer(_CONFIRM[decision.about["ending"]], confirm, fault.reason if fault else "")

    def _click_place(self, place: str) -> None:
        if place in self._places:
            self.host.choose(self._places[place])
        elif self.form and place in self.form.objectives:
            self.form.pass_on(place)
        elif self.form and place.startswith("objective:"):
            name = regions(self.battle, 0).name(place)
            self.app.toast(f"No card asks who controls {name} now.")
        elif self.form:
            self.form.tick_off(place)
        elif self.host.decision and self.battle.state.round:
            self.app.toast("Answer the question beside the map first.")

    def _open_layout(self) -> None:
        if self.battle.state.layout:
            self.app.push(survey.LayoutScreen(self.app, self.plan.battle))
