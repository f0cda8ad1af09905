"""What Hangers-on do for a gang from behind the lines."""

from wartable.engine.requests import Flow
from wartable.underhive.battle import Battle
from wartable.underhive.state import Fighter
from wartable.underhive.terrain import NAMES, Kind

AMMO_JACK, DOME_RUNNER = "campaign.battle.ammo-jack", "campaign.battle.dome-runner"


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
