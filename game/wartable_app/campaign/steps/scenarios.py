"""Choosing a scenario, with its goals and rewards in view."""

from collections.abc import Iterator
from functools import partial

from wartable.campaign.aftermath.prizes import rewards_in_words
from wartable.engine.options import Option
from wartable.underhive.content import Role, Scenario
from wartable.underhive.options import Pick
from wartable_app.art import panels, text
from wartable_app.campaign import parts
from wartable_app.campaign.steps.pane import Pane
from wartable_app.widgets import (
    Badge,
    Caption,
    Column,
    Label,
    Panel,
    Row,
    RuleLink,
    Scroll,
    Spacer,
    Text,
    Widget,
)

_SIDES = ("Attacker", "Defender")
_CREWS = {
    "custom": "Up to {} fighters, chosen.",
    "random": "{} fighters, drawn at random.",
    "sentries": "{} sentries.",
}


def _headed(heading: str, words: str) -> Widget:
    return Text([text.strong(f"{heading}: ", base=parts.PROSE), words], parts.PROSE)


def goals(scenario: Scenario) -> list[Widget]:
    sides = _SIDES if len(scenario.goals) > 1 else ("To win",)
    return [_headed(side, goal) for side, goal in zip(sides, scenario.goals, strict=True)]


def _crew(role: Role) -> str:
    crew = _CREWS[role.crew].format(role.size) if role.size else "As many as the scenario allows."
    tactics = f"{role.tactics}, {'chosen' if role.picks_tactics else 'at random'}"
    return crew + f" Tactics cards: {tactics}." * bool(role.tactics)


class ScenarioPane(Pane):
    def start(self) -> None:
        self._picks = [each for each in self.decision.options if isinstance(each, Pick)]
        self._place = 0
        self._rows, self._details = Column(gap=4), Column(gap=8)
        self._page = Scroll(self._details, grow=1)
        names = Panel(Caption("Scenarios"), Scroll(self._rows, grow=1), width=340, padding=12)
        self.set(names, Panel(self._page, grow=1.6, padding=18), self.record)

    @property
    def _scenario(self) -> Scenario:
        return self.lists.catalogue.scenarios[self._picks[self._place].what]

    def finisher(self) -> tuple[str, Option]:
        return f"Play {self._scenario.name}", self._picks[self._place]

    def step(self, places: int) -> None:
        self._select((self._place + places) % len(self._picks))

    def _select(self, place: int) -> None:
        self._place, self._page.offset = place, 0
        self.changed()

    def refresh(self) -> None:
        self._rows.set(*map(self._row, range(len(self._picks))))
        self._details.set(*self._description(self._scenario))

    def _row(self, place: int) -> Widget:
        scenario = self.lists.catalogue.scenarios[self._picks[place].what]
        side = Label("You attack", text.SMALL) if scenario.has_attacker else None
        return Panel(
            Row(Label(scenario.name, text.STRONG, may_shorten=True, grow=1), side, gap=8),
            look=panels.SELECTED if place == self._place else panels.INSET,
            on_click=partial(self._select, place),
            padding=(12, 8),
            name=f"scenario {scenario.id}",
        )

    def _description(self, scenario: Scenario) -> Iterator[Widget]:
        rebuilt = "Its text is not in the rulebook, so it is rebuilt from later printings."
        yield Row(
            Label(scenario.name, text.NAME, may_shorten=True),
            Badge("Reconstruction", icon="tilde", tooltip=rebuilt)
            if scenario.approximate
            else None,
            Spacer(),
            RuleLink(f"underhive.scenario.{scenario.rules}", "Its rules"),
            gap=12,
            align="centre",
        )
        yield Text(scenario.text)
        yield Caption("Goals")
        yield parts.inset(*goals(scenario))
        yield Caption("Crews")
        sides = _SIDES if scenario.has_attacker else ("Both",)
        crews = zip(sides, scenario.roles, strict=True)
        yield parts.inset(*(_headed(side, _crew(role)) for side, role in crews))
        yield Row(Caption("Rewards", grow=1), RuleLink("campaign.rewards.scenario"))
        rewards = (each.partition(": ") for each in rewards_in_words(scenario.id))
        yield parts.inset(*(_headed(heading, words) for heading, _, words in rewards))
