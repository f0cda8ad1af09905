"""The guided screen, which takes people through any sequence of steps."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from wartable.bots.campaign import Steward
from wartable.campaign import telling
from wartable.campaign.books import Step
from wartable.engine.options import Done, Option, Pass
from wartable_app.art import palette, panels, text
from wartable_app.campaign import parts
from wartable_app.campaign.sitting import Sitting
from wartable_app.campaign.steps.actions import ActionsPane
from wartable_app.campaign.steps.advancing import AdvancementPane
from wartable_app.campaign.steps.outfitting.founding import FoundingPane
from wartable_app.campaign.steps.outfitting.panes import HiredGunsPane, TradePane
from wartable_app.campaign.steps.pane import Pane
from wartable_app.campaign.steps.picking import pane_for_pick
from wartable_app.campaign.steps.rail import rail, route_of
from wartable_app.campaign.steps.reading import BotsPane, ContinuePane, RollPane
from wartable_app.campaign.steps.retiring import RetiringPane
from wartable_app.campaign.steps.scenarios import ScenarioPane
from wartable_app.widgets import (
    Button,
    Column,
    Confirm,
    Divider,
    Label,
    Panel,
    Row,
    RuleLink,
    Stack,
    Text,
    Widget,
)

if TYPE_CHECKING:
    from wartable_app.app import App

_PANES: dict[str, type[Pane]] = {
    "found": FoundingPane,
    "trade": TradePane,
    "hired-guns": HiredGunsPane,
    "advance": AdvancementPane,
    "actions": ActionsPane,
    "retire": RetiringPane,
    "scenario": ScenarioPane,
    "continue": ContinuePane,
    "roll": RollPane,
}
_DELEGATE = "steps.delegate"
_MOST_ANSWERS = 400


class SequenceScreen(parts.Page):
    """It closes itself once the decision is the hub's."""

    def __init__(self, app: App, sitting: Sitting) -> None:
        super().__init__(app)
        self.sitting = sitting
        self.pane: Pane | None = None
        self._panes: dict[tuple[type[Pane], int], Pane] = {}
        """Those of the present step, so that a roll or a question does not lose one's place."""
        self._step: Step | None = None
        self._body = Stack(grow=1)
        self._heading = Column(gap=8)
        self._treasury, self._footer = Row(), Row(gap=10, align="centre", grow=1)
        self._titles = "", ""
        for name, places in (("previous", -1), ("next", 1)):
            self.bind(f"builder.{name}", partial(self._select, places))

    def on_enter(self) -> None:
        self._refresh()

    def on_resume(self) -> None:
        self._refresh()

    def update(self, dt: float) -> None:
        if self.sitting.bots_at_work:
            self.sitting.work()
            if not self.sitting.bots_at_work or self.sitting.books.step != self._step:
                self._refresh()

    def _refresh(self, remark: str = "") -> None:
        if self.sitting.at_hub:
            self.close()
            return
        pane = self._pane_for_the_decision()
        pane.record.refresh()
        pane.refresh()
        campaign, books = self.sitting.campaign, self.sitting.books
        route, task, seat = route_of(campaign), books.step.task, campaign.decision.seat
        steps = rail(route.at(task), route.place_of(task) or 0)
        self._heading.set(Row(steps, RuleLink(route.rule, "The rule"), gap=12), self._prompt(pane))
        self._treasury.set(parts.treasury(books, seat) if seat >= 0 else None)
        self._footer.set(*self._controls(pane, remark))
        if (titles := (route.title, self._subtitle())) != self._titles:
            self._titles = titles
            self.rebuild()

    def _pane_for_the_decision(self) -> Pane:
        decision, step = self.sitting.campaign.decision, self.sitting.books.step
        if step != self._step:
            self._step, self._panes = step, {}
        kind = _PANES.get(decision.kind) or pane_for_pick(decision)
        kind = BotsPane if self.sitting.bots_at_work else kind
        if (key := (kind, decision.seat)) not in self._panes:
            self._panes[key] = kind(self.sitting, self._refresh)
        if (pane := self._panes[key]) is not self.pane:
            if kind is not ContinuePane or isinstance(self.pane, BotsPane):
                pane.grace.start()
            self.pane = pane
            self._body.set(pane)
            self.focus.set(None)
        return pane

    def build(self) -> Widget:
        middle = Column(self._heading, self._body, gap=10)
        return self.frame(*self._titles, middle, self._footer, aside=self._treasury)

    def _subtitle(self) -> str:
        books = self.sitting.books
        if books.step.meeting is None:
            return books.name
        gangs = books.meetings[books.step.meeting].gangs
        return " against ".join(books.gangs[each].name for each in gangs)

    def _prompt(self, pane: Pane) -> Widget:
        books, decision = self.sitting.books, self.sitting.campaign.decision
        seat = decision.seat
        colour = palette.side(seat) if seat >= 0 else palette.GOLD
        whose: list[Widget] = [Label("The Arbitrator", text.STRONG.coloured(colour))]
        if seat >= 0:
            player = Label(parts.runner(books.gangs[seat]), text.NOTE, may_shorten=True)
            whose = [parts.gang_name(books, seat, text.Style(18, face="semibold")), player]
        line = Row(
            Row(*whose, gap=10, align="centre", max_width=460),
            Divider(height=22),
            Text(pane.prompt, text.Style(17), grow=1, name="prompt", anchor="centre"),
            RuleLink(decision.rule) if decision.rule else None,
            gap=14,
            align="centre",
        )
        fill, edge = (palette.mix(palette.PANEL, colour, share) for share in (0.1, 0.5))
        return Panel(line, look=panels.Look(fill, edge, radius=18), padding=(16, 6))

    def _controls(self, pane: Pane, remark: str) -> list[Widget | None]:
        sitting = self.sitting
        colour = palette.GOLD if remark else palette.MUTED
        note = Label(
            sitting.problem or remark or f"{telling.date(sitting.books)}. Saved at every step.",
            text.NOTE.coloured(palette.DANGER_TEXT if sitting.problem else colour),
            may_shorten=True,
            grow=1,
        )
        delegate = partial(self._delegate, pane)
        cannot_undo = "Only a choice made in this step, since its last roll, can be undone."
        return [
            Button("Leave", self._leave, icon="arrow-left", action="back", height=46),
            note,
            Button(pane.delegate, delegate, icon="robot", action=_DELEGATE, height=46)
            if pane.delegate
            else None,
            Button(
                "Undo",
                self._undo,
                icon="undo",
                action="undo",
                height=46,
                disabled="" if sitting.can_undo else cannot_undo,
            ),
            self._finisher(pane),
        ]

    def _finisher(self, pane: Pane) -> Widget | None:
        if (finisher := pane.finisher()) is None:
            return None
        words, option = finisher
        ends = not isinstance(option, Pass)
        return Button(
            words,
            pane.grace.guard(partial(self._finish, pane, option)),
            icon="check" if ends else "close",
            kind="primary" if ends else "plain",
            size=18,
            action="confirm" if ends else None,
            height=46,
            name="finish",
            disabled=self.sitting.why_not(option),
        )

    def _finish(self, pane: Pane, option: Option) -> None:
        if (caution := pane.caution()) is None:
            pane.choose(option)
            return
        body = "\n".join(caution.lines)
        then = partial(pane.choose, option)
        terms = {"yes": caution.yes, "no": "Go back"}
        self.app.push(
            Confirm(self.app, caution.title, body, then, dangerous=caution.dangerous, **terms)
        )

    def _select(self, places: int) -> None:
        if self.pane:
            self.pane.step(places)

    def _undo(self) -> None:
        self.sitting.undo()
        self._refresh()

    def _leave(self) -> None:
        body = self.sitting.problem or "All is saved. The campaign will open again at this step."
        self.app.push(
            Confirm(
                self.app, "Leave the campaign?", body, self.sitting.leave, yes="Leave", no="Stay"
            )
        )

    def _delegate(self, pane: Pane) -> None:
        """The Steward answers as a bot would, but the player has the last word on a step."""
        sitting, campaign = self.sitting, self.sitting.campaign
        steward = Steward(campaign.seed + len(campaign.ledger))
        began = campaign.bookmark.entries, campaign.decision.seat
        remark = ""
        for answers in range(_MOST_ANSWERS if pane.finish else 1):
            option = steward.choose(campaign)
            if isinstance(option, Done):
                done = "That is done. Look it over" if answers else "A bot would do no more here"
                remark = f"{done}, and finish the step when you are ready."
                break
            if not sitting.choose(option) or campaign.decision.kind in ("continue", "roll", "hub"):
                break
            if (campaign.bookmark.entries, campaign.decision.seat) != began:
                break
        self._refresh(remark)
