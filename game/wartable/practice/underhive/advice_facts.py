"""True sentences about an Underhive position.

Where the players may not measure, nothing here gives a distance or odds that would tell of one.
"""

from collections.abc import Iterator

from wartable.bots.underhive.errands import errand_for
from wartable.bots.underhive.ways import FAR, chart_for, way_to
from wartable.engine.words import counted, inches, listed
from wartable.geometry.plane import Point
from wartable.practice.hint_terms import percent
from wartable.underhive.aiming import Stance
from wartable.underhive.battle import Battle
from wartable.underhive.forecast import Fate, shot_forecast
from wartable.underhive.forecast.harm import scratch
from wartable.underhive.measuring import apart, name_of
from wartable.underhive.options import Shoot
from wartable.underhive.sight import Cover, cover, watchers
from wartable.underhive.state import Fighter, Posture
from wartable.underhive.targeting import target_named
from wartable.underhive.words import itemised

FOR_PRIZES = {
    "forgotten-riches": ("a casket to carry home", ""),
    "sneak-attack": ("the relic, which you must defile", "the relic, which you must guard"),
    "smash-and-grab": ("the caskets, which you must open", "the caskets, which you must guard"),
    "looters": ("a casket to carry off", "the caskets, which you must guard"),
    "border-dispute": ("the enemy’s relic, to defile it", ""),
    "sabotage": ("the target, which you must destroy", "the target, which you must guard"),
    "rescue-mission": ("a captive, whom you must free", "the captives, whom you must guard"),
}
"""What is fought over: as the attacker has it, and the defender."""


def named(battle: Battle, id_: str) -> str:
    target = target_named(battle, id_)
    return name_of(target) if target else id_


def harm(battle: Battle, id_: str, fate: Fate) -> str:
    name = named(battle, id_)
    if id_ not in battle.fighter:
        return f"{percent(fate.out).capitalize()} to destroy {name}."
    worse = f", {percent(fate.down)} to Seriously Injure or worse" if fate.down else ""
    return f"{percent(fate.hit).capitalize()} to hit {name}{worse}."


def shot(battle: Battle, fighter: Fighter, option: Shoot, stance: Stance) -> Iterator[str]:
    if not battle.state.open_measuring:
        if target := battle.fighter.get(option.target):
            yield f"{target.name}: {cover(battle, fighter, target).title.lower()}."
        yield "The range is measured only once the shot is declared."
        return
    forecast = shot_forecast(battle, fighter, option, stance)
    fates = [harm(battle, *each) for each in (forecast.wreckage | forecast.fates).items()]
    yield " ".join(fates[:3]) or "Nobody is under it."
    for aim in forecast.aims[:1]:
        changes = itemised(aim.modifiers.values())
        need = f"It needs {max(2, aim.need)}+" if aim.in_range else "It is out of range"
        yield f"{need} at {inches(aim.distance)}{f' ({changes})' if changes else ''}."
    if forecast.priority is not None:
        yield f"A closer enemy calls for a Cool check first: {percent(forecast.priority)} to pass."
    if forecast.at_risk:
        yield f"A miss could hit {listed(named(battle, each) for each in forecast.at_risk)}."
    if forecast.runs_dry:
        yield f"{percent(forecast.runs_dry).capitalize()} to run out of ammo."


def exposure(battle: Battle, fighter: Fighter, place: Point | None = None) -> str:
    """Who has a line of sight to it, here or there, and its cover from them."""
    base = battle.base(fighter)._replace(centre=place or fighter.at)
    seen = [each for each in watchers(battle, fighter, base) if each.posture is not Posture.INJURED]
    if not seen:
        return f"No enemy has a line of sight to {fighter.name} there."
    clear = [each.name for each in seen if cover(battle, each, fighter, base) is Cover.OPEN]
    if not clear:
        return f"{fighter.name} is in cover from {some([each.name for each in seen])} there."
    return f"{fighter.name} is in the open to {some(clear)} there."


def some(names: list[str]) -> str:
    return listed(names) if len(names) < 4 else f"{len(names)} enemies"


def gang_exposure(battle: Battle, seat: int) -> str:
    gang = battle.on_table(seat)
    hidden = sum(not watchers(battle, each) for each in gang)
    return f"That leaves {hidden} of {counted(len(gang), 'fighter')} out of every enemy’s sight."


def errand(battle: Battle, fighter: Fighter, place: Point) -> Iterator[str]:
    """How a move serves the scenario, for a fighter with more to do than find the enemy."""
    task = errand_for(battle, fighter)
    if task.hunting:
        return
    goal = "the edge, where it can leave the battle"
    if not task.leaving:
        goal = FOR_PRIZES[battle.scenario.rules][fighter.seat == battle.defender]
    way = way_to(chart_for(battle, fighter.seat), *task.goals)
    was, now = way.cost(fighter.at), way.cost(place)
    if now < min(was, FAR):
        yield f"It gets nearer to {goal}."
    elif now <= task.near:
        yield f"It stays close to {goal}."


def approach(battle: Battle, fighter: Fighter, place: Point) -> Iterator[str]:
    enemies = battle.enemies(fighter)
    if enemies and battle.state.open_measuring:
        moved = scratch(battle)
        there = moved.fighter[fighter.id]
        there.at = place
        nearest = min(enemies, key=lambda each: apart(moved, there, each))
        was, now = apart(battle, fighter, nearest), apart(moved, there, nearest)
        if max(was, now) < float("inf"):
            yield f"The way to {nearest.name} goes from {inches(was)} to {inches(now)}."
        else:
            way = way_to(chart_for(battle, fighter.seat), *(each.at for each in enemies))
            if way.cost(place) < way.cost(fighter.at):
                yield "It gets nearer to the enemy, who is still shut off from it."


def plight(fighter: Fighter) -> Iterator[str]:
    """Why there is little to say of what it would do."""
    states = {
        "Seriously Injured": fighter.posture is Posture.INJURED,
        "Broken": fighter.broken,
        "on fire": fighter.burning,
    }
    if held := [name for name, holds in states.items() if holds]:
        yield f"{fighter.name} is {listed(held)}: using it now keeps your others in hand."


def readiness(battle: Battle, seat: int) -> str:
    count = sum(each.ready for each in battle.on_table(1 - seat))
    return f"The enemy has {counted(count, 'fighter')} still to act this round."
