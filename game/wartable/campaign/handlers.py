"""Which function plays each kind of step."""

from collections.abc import Callable
from typing import TypeAlias

from wartable.campaign.aftermath import actions, income, rewards, roster, wrap_up
from wartable.campaign.arbitration import (
    cycles,
    downtime,
    hub,
    pre_battle,
    registration,
    results,
    showdown,
    wars,
)
from wartable.campaign.books import Step, Task
from wartable.campaign.desk import Desk
from wartable.campaign.outfitting import advancements, founding, hired_guns, trading
from wartable.engine.requests import Flow, Interlude

Handler: TypeAlias = Callable[[Desk, Step], Flow[None] | Interlude | None]

_HANDLERS: dict[Task, Handler] = {
    Task.HUB: hub.hub,
    Task.OPEN_WAR: wars.open_war,
    Task.OPEN_CYCLE: cycles.open_cycle,
    Task.TOP_DOGS: showdown.top_dogs,
    Task.DOWNTIME: downtime.downtime,
    Task.REGISTER: registration.register,
    Task.SCENARIO: pre_battle.determine_scenario,
    Task.MUSTER: pre_battle.muster,
    Task.REPORT: results.report_results,
    Task.ORDER: pre_battle.settle_order,
    Task.FOUND: founding.found,
    Task.ADVANCE: advancements.advance,
    Task.HIRED_GUNS: hired_guns.hire_guns,
    Task.TRADE: trading.trade,
    Task.WRAP_UP: wrap_up.wrap_up,
    Task.INCOME: income.collect_income,
    Task.REWARDS: rewards.receive_rewards,
    Task.ACTIONS: actions.make_actions,
    Task.RECOVER: roster.recover,
    Task.RETIRE: roster.delete_and_retire,
    Task.RATE: roster.update_rating,
}


def play(desk: Desk, step: Step) -> Flow[None]:
    """A handler that needs no choice and no dice may be a plain function."""
    yield from _HANDLERS[step.task](desk, step) or ()
