"""The steps before the battle that are no other chapter's."""

from wartable.doubles import teamwork
from wartable.doubles.battle import Battle
from wartable.doubles.mission import hooks
from wartable.doubles.powers import windows
from wartable.doubles.powers.moments import Moment, When
from wartable.doubles.state import TEAMS, Phase
from wartable.engine.dice import roll_off as rolled_off
from wartable.engine.events import Dice
from wartable.engine.requests import Draw, Flow


def determine_mission(battle: Battle) -> Flow[Phase]:
    hooks.announce_missions(battle)
    for team in TEAMS:
        kind = "a unified force" if battle.unified(team) else "a force of convenience"
        title = f"{battle.teams[team].name}: {kind}"
        battle.note("force", "force.unified", battle.captain(team), title)
    yield from determine_layout(battle)
    rule, roles = "sequence.attacker", {"attack": "Be the Attacker", "defend": "Be the Defender"}
    winner, role = (yield from roll_off(battle, "Roll-off for the Attacker")), "attack"
    if not battle.players[battle.captain(winner)].automatic:
        prompt = "You won the roll-off. The Defender deploys first."
        role = yield from battle.pick(battle.captain(winner), "role", rule, prompt, roles)
    name_attacker(battle, winner if role == "attack" else 1 - winner)
    return Phase.SECONDARIES


def determine_layout(battle: Battle) -> Flow[None]:
    state = battle.state
    if not state.layout:
        (state.layout,) = yield Draw(None, tuple(battle.content.layouts))
    title = f"Layout {battle.layout.letter}: {battle.layout.deployment}"
    battle.note("layout", "sequence.layout", None, title, layout=state.layout)


def name_attacker(battle: Battle, team: int) -> None:
    battle.state.attacker = team
    title = f"The Attacker is {battle.teams[team].name}"
    battle.note("roles", "sequence.attacker", battle.captain(team), title)


def select_secondaries(battle: Battle) -> Flow[Phase]:
    yield from hooks.choose_secondaries(battle)
    battle.state.picking = 1 - battle.state.attacker
    return Phase.FIRST_TURN if battle.state.keeping_score else Phase.FORMATIONS


def redeploy(battle: Battle) -> Flow[Phase]:
    battle.state.turn = battle.state.attacker
    yield from windows.fire(battle, Moment(When.REDEPLOYMENT))
    return Phase.FIRST_TURN


def determine_first_turn(battle: Battle) -> Flow[Phase]:
    name_first(battle, (yield from roll_off(battle, "Roll-off for the first turn")))
    return teamwork.begin(battle, Phase.PRE_BATTLE)


def name_first(battle: Battle, team: int) -> None:
    state = battle.state
    state.first = state.turn = state.picking = team
    title = f"The first turn goes to {battle.teams[team].name}"
    battle.note("first", "sequence.first-turn", battle.captain(team), title)


def roll_off(battle: Battle, title: str) -> Flow[int]:
    """The winning team."""
    rule, captains = "core.roll-off", (battle.captain(0), battle.captain(1))

    def tell(team: int | None, dice: Dice) -> None:
        note = "A tie: both roll again." if team is None else f"{battle.teams[team].name} won it."
        seat = None if team is None else captains[team]
        battle.note("roll-off", rule, seat, title, note, dice=dice)

    return rolled_off(title, battle.cite(rule), tell, captains)
