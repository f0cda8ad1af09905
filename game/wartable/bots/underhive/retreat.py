"""When a campaign battle is no longer worth the fighters that it would cost."""

from wartable.bots.underhive.worth import remaining
from wartable.underhive.battle import Battle
from wartable.underhive.forecast.harm import scratch
from wartable.underhive.scenarios.base import ScenarioRules
from wartable.underhive.state import Place, Posture

# Its strength as a share of the enemy's, below which it gives the battle up.
HOPELESS, CRUMBLING, LAST_DITCH = 0.4, 0.6, 0.2
_LATE = 0.6
"""What counts of a fighter that is still to come as a reinforcement."""
_FOR_THE_FIELD = 3
"""The most that the enemy can score by being left alone on the table."""
_FOR_KILLS = frozenset({"tunnel-skirmish", "stand-off", "the-trap", "the-marauders"})


def strength(battle: Battle, seat: int) -> float:
    reinforced = type(battle.rules).reinforce is not ScenarioRules.reinforce
    reinforced &= battle.defender in (None, seat)
    shares = {Place.TABLE: 1.0, Place.WAITING: 1.0, Place.HOME: _LATE * reinforced}
    own = [each for each in battle.fighters if each.seat == seat]
    own = [each for each in own if each.place is not Place.HOME or battle.card(each).on_call]
    return sum([shares.get(each.place, 0.0) * remaining(battle, each) for each in own])


def should_bottle(battle: Battle, seat: int) -> bool:
    """It costs Reputation, so not when the battle is ending anyway, or a prize is still held."""
    state, players = battle.state, battle.players
    if state.round == state.last_round or not (battle.on_table(0) and battle.on_table(1)):
        return False
    leading = players[seat].points > players[1 - seat].points
    if leading and battle.scenario.rules not in _FOR_KILLS:
        return False
    return _should_quit(battle, seat, HOPELESS)


def should_flee(battle: Battle, seat: int) -> bool:
    """A gang that has bottled out loses fighters every round, so it needs less reason."""
    return _should_quit(battle, seat, CRUMBLING)


def _should_quit(battle: Battle, seat: int, least: float) -> bool:
    ours, theirs = strength(battle, seat), strength(battle, 1 - seat)
    if ours < theirs and _stays_ahead(battle, seat):
        return True
    if battle.backing(seat).showdown or battle.players[1 - seat].bottled:
        least = LAST_DITCH
    return ours < least * theirs


def _stays_ahead(battle: Battle, seat: int) -> bool:
    """Whether it would win even with the points that its flight gives away."""
    if battle.scenario.rules not in _FOR_KILLS:
        return False
    after = scratch(battle)
    for fighter in after.on_table(seat):
        if fighter.posture is not Posture.INJURED:
            fighter.place = Place.FLED
            after.rules.casualty(after, fighter, False)
    field = _FOR_THE_FIELD * after.scenario.has_attacker
    return after.players[seat].points > after.players[1 - seat].points + field
