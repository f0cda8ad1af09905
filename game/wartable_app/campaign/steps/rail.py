"""The steps of each sequence, and the rail that shows how far it has come."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from wartable.campaign.books import Season, Task
from wartable.campaign.driver import Campaign
from wartable_app.art import palette, panels, text
from wartable_app.widgets import Icon, Label, Panel, Row, Widget


class Stop(NamedTuple):
    title: str
    tasks: tuple[Task, ...] = ()
    note: str = ""


class Route(NamedTuple):
    title: str
    rule: str
    stops: tuple[Stop, ...]

    def at(self, task: Task) -> list[Stop]:
        """Its stops, with Update Roster saying which of its parts this is."""
        part = _ROSTER._replace(title=f"{_ROSTER.title}: {_ROSTER_PARTS.get(task)}")
        return [part if each is _ROSTER and task in each.tasks else each for each in self.stops]

    def place_of(self, task: Task) -> int | None:
        return next((at for at, each in enumerate(self.stops) if task in each.tasks), None)


_HERE = panels.Look("#3A3020", "#C9A04E", radius=6)
_AT_THE_TABLE = "This is done at the table, as the battle is set up."
_INCOME = Stop("Collect Income", (Task.INCOME,), "Only after a gang's first battle of a Cycle.")
_ACTIONS = Stop("Post-battle actions", (Task.ACTIONS,), "One for each Leader and Champion.")
_ROSTER_PARTS = {
    Task.RECOVER: "recovery",
    Task.RETIRE: "the dead and retired",
    Task.TRADE: "the Trading Post",
    Task.RATE: "the Rating",
}
_ROSTER = Stop(
    "Update Roster",
    tuple(_ROSTER_PARTS),
    "Recover, strike off or retire, trade, hand out equipment, and work out the Rating.",
)
_REPORT = Stop("Report Results", (Task.REPORT,))
_ZONES = Stop("Deal the Zones", (Task.OPEN_WAR,))
_MATCH_UPS = Stop("Draw the match-ups", (Task.OPEN_CYCLE,))

_BEFORE = Route(
    "Before the battle",
    "campaign.pre-battle.order",
    (
        Stop("Advancements and Hired Guns", (Task.ORDER, Task.ADVANCE, Task.HIRED_GUNS)),
        Stop("Scenario", (Task.SCENARIO, Task.MUSTER)),
        *(Stop(each, (), _AT_THE_TABLE) for each in ("Battlefield", "Tactics", "Crews", "Deploy")),
    ),
)
_AFTER = Route(
    "After the battle",
    "campaign.post-battle.order",
    (
        Stop("Wrap Up", (Task.WRAP_UP,), "Who succumbs, Lasting Injuries, and captives."),
        _INCOME,
        Stop("Receive Rewards", (Task.REWARDS,)),
        *(_ACTIONS, _ROSTER, _REPORT),
    ),
)
_SHOWDOWN = Route(
    "The Showdown",
    "campaign.showdown.prepare",
    (Stop("Top Dogs", (Task.TOP_DOGS,)), _INCOME._replace(note=""), _ACTIONS, _ROSTER, _REPORT),
)
_FOUNDING = Route(
    "Founding",
    "campaign.founding.budget",
    (Stop("Found the gangs", (Task.FOUND,)), _ZONES, _MATCH_UPS),
)
_NEXT_WAR = Route(
    "Downtime",
    "campaign.next-war.new-gang",
    (
        Stop(
            "Downtime", (Task.DOWNTIME,), "Fighters recover, captives go home, Juves come of age."
        ),
        Stop("Register and found gangs", (Task.REGISTER, Task.FOUND)),
        *(_ZONES, _MATCH_UPS),
    ),
)
_NEW_CYCLE = Route("A new Cycle", "campaign.structure.cycles", (_MATCH_UPS,))
_CORRECTION = Route(
    "A correction", "campaign.structure.corrections", (Stop("What follows from it", (Task.HUB,)),)
)
_RANSOM = Route(
    "Ransom", "campaign.capture.ransom", (Stop("Make an offer"), Stop("Answer it", (Task.HUB,)))
)


def route_of(campaign: Campaign) -> Route:
    books, step = campaign.books, campaign.books.step
    if step.meeting is not None and books.meetings[step.meeting].report:
        return _AFTER
    if step.task is Task.OPEN_CYCLE and books.cycle > 1:
        return _NEW_CYCLE
    if step.task is Task.HUB and campaign.decision.kind == "new-leader":
        return _CORRECTION
    opening = _NEXT_WAR if books.war > 1 or books.season is Season.DOWNTIME else _FOUNDING
    routes = (_BEFORE, _SHOWDOWN, opening, _NEXT_WAR, _RANSOM)
    return next(each for each in routes if each.place_of(step.task) is not None)


def rail(stops: Sequence[Stop], here: int, go: Callable[[int], object] | None = None) -> Widget:
    """With `go`, each stop can be clicked."""
    cells = []
    for place, stop in enumerate(stops):
        now, past = place == here, place < here and go is None
        colour = palette.GOLD if now else palette.MUTED if past or go else palette.FAINT
        mark = "check" if past else f"numeric-{place + 1}-circle{'' if now else '-outline'}"
        words = Row(
            Icon(mark, 16 if past else 22, palette.GREEN if past else colour),
            Label(stop.title, text.STRONG.coloured(colour)),
            gap=8,
            justify="centre",
            align="centre",
            height=28,
        )
        cell = Panel(
            words,
            look=_HERE if now else panels.INSET if past or go else panels.DISABLED,
            on_click=partial(go, place) if go else None,
            padding=(8, 3),
            grow=len(stop.title) + 12,
            name="this step" if now else f"step {place + 1}",
            tooltip=stop.note,
        )
        cells.append(cell)
    return Row(*cells, gap=6, grow=1)
