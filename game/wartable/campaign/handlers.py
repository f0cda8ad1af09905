"""Which function plays each kind of step."""

from collections.abc import Callable
from importlib import import_module
from typing import TypeAlias

from wartable.campaign.books import Step, Task
from wartable.campaign.desk import Desk
from wartable.engine.requests import Flow, Interlude

Handler: TypeAlias = Callable[[Desk, Step], Flow[None] | Interlude | None]

_PLACES = {
    Task.HUB: "arbitration.hub.hub",
    Task.OPEN_WAR: "arbitration.wars.open_war",
    Task.OPEN_CYCLE: "arbitration.cycles.open_cycle",
    Task.TOP_DOGS: "arbitration.showdown.top_dogs",
    Task.DOWNTIME: "arbitration.downtime.downtime",
    Task.REGISTER: "arbitration.registration.register",
    Task.SCENARIO: "arbitration.pre_battle.determine_scenario",
    Task.MUSTER: "arbitration.pre_battle.muster",
    Task.REPORT: "arbitration.results.report_results",
    Task.ORDER: "arbitration.pre_battle.settle_order",
    Task.FOUND: "outfitting.founding.found",
    Task.ADVANCE: "outfitting.advancements.advance",
    Task.HIRED_GUNS: "outfitting.hired_guns.hire_guns",
    Task.TRADE: "outfitting.trading.trade",
    Task.WRAP_UP: "aftermath.wrap_up.wrap_up",
    Task.INCOME: "aftermath.income.collect_income",
    Task.REWARDS: "aftermath.rewards.receive_rewards",
    Task.ACTIONS: "aftermath.actions.make_actions",
    Task.RECOVER: "aftermath.roster.recover",
    Task.RETIRE: "aftermath.roster.delete_and_retire",
    Task.RATE: "aftermath.roster.update_rating",
}


def play(desk: Desk, step: Step) -> Flow[None]:
    """A handler that needs no choice and no dice may be a plain function."""
    module, _, name = _PLACES[step.task].rpartition(".")
    handler: Handler = getattr(import_module(f"{__package__}.{module}"), name)
    yield from handler(desk, step) or ()
