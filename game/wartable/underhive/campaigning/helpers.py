"""Hangers-on and Hired Guns: how they join a crew, and what they do from behind the lines."""

from wartable.engine.requests import Flow
from wartable.underhive.battle import Battle
from wartable.underhive.content import Service
from wartable.underhive.state import Fighter, Place
from wartable.underhive.terrain import NAMES, Kind

AMMO_JACK, DOME_RUNNER = "campaign.battle.ammo-jack", "campaign.battle.dome-runner"
HANGERS_ON, HIRED_GUNS = "campaign.crew.hangers-on", "campaign.crew.hired-guns"
_CAUGHT_UP_ON = 3


def _serving(battle: Battle, seat: int, service: Service) -> list[Fighter]:
    own = [each for each in battle.fighters if each.seat == seat and not battle.card(each).captive]
    return [each for each in own if battle.card(each).service is service]


def call_hangers_on(battle: Battle, seat: int) -> Flow[int]:
    """Gives how many places in the crew they take."""
    joined = 0
    if battle.scenario.home_turf and seat == battle.defender:
        for fighter in _serving(battle, seat, Service.HANGER_ON):
            who = f"{fighter.name}, the {battle.card(fighter).type},"
            title = f"{who} must fight on {_CAUGHT_UP_ON} or less"
            if (yield from battle.roll(seat, HANGERS_ON, title)) <= _CAUGHT_UP_ON:
                fighter.place, joined = Place.WAITING, joined + 1
                title, note = f"{fighter.name} is caught up in it", "It takes a place in the crew."
                battle.note("joined", HANGERS_ON, seat, title, note, fighter=fighter.id)
    return joined


def call_hired_guns(battle: Battle, seat: int) -> None:
    for fighter in _serving(battle, seat, Service.HIRED_GUN):
        fighter.place = Place.WAITING
        title = f"{fighter.name}, the {battle.card(fighter).type}, joins on top of the crew"
        battle.note("joined", HIRED_GUNS, seat, title, fighter=fighter.id)


def wants_another_look(battle: Battle, fighter: Fighter, find: Kind) -> Flow[bool]:
    """Whether a Dome Runner has a casket's contents rolled again, in place of `find`."""
    if not battle.backing(fighter.seat).dome_runner:
        return False
    prompt = f"The roll finds: {NAMES[find]}. Your Dome Runner allows one re-roll, which stands."
    choices = {"yes": "Roll the contents again"}
    about = {"fighter": fighter.id, "find": find.value}
    answer = yield from battle.may_pick(
        fighter.seat, "dome-runner", DOME_RUNNER, prompt, choices, **about
    )
    return answer is not None
