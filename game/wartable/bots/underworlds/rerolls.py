"""Whether rolling dice again is worth what it costs."""

from collections.abc import Callable, Sequence

from wartable.bots.search import Ratings
from wartable.bots.underworlds.appraisal import Appraiser
from wartable.bots.underworlds.blows import Pool, falls, gauge, odds
from wartable.bots.underworlds.what_if import copy_of, struck
from wartable.engine.events import Dice, Event
from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.underworlds import drive_back
from wartable.underworlds.battle import Battle
from wartable.underworlds.dice import CRITICAL, MAGIC_DIE
from wartable.underworlds.inspire import can_inspire
from wartable.underworlds.moments import Attack, Moment, Outcome, When
from wartable.underworlds.options import Reroll
from wartable.underworlds.parts.scope import Scope
from wartable.underworlds.state import Fighter, without

SPELL = 0.4
"""What casting a spell is taken to be worth."""

_ROLLS = ("attack-roll", "defence-roll", "casting-roll")


def rate_rerolls(
    battle: Battle, appraiser: Appraiser, decision: Decision, log: Sequence[Event]
) -> Ratings:
    """The worst dice go first, and as many of them as does most good."""
    about = decision.about
    dice: Dice = about["dice"]
    fighter, now = battle.fighter[about["fighter"]], appraiser.value(battle)
    good, worth = _stakes(battle, appraiser, fighter, log)
    perfect = _perfect_roll(battle, appraiser, fighter, now)

    def expected(again: Sequence[int]) -> float:
        pool = _standing(dice, again)._replace(good=good)
        flawless = sum(p for (_, count), p in falls(pool).items() if count == len(dice.faces))
        return worth(pool) + perfect * flawless

    order = sorted(about["fresh"], key=lambda at: (dice.successes[at], dice.faces[at] == CRITICAL))
    gains = [expected([*about["picked"], *order[:count]]) for count in range(len(order) + 1)]
    assert decision.decline
    ratings: dict[Option, float] = {decision.decline: gains[0]}
    for option in decision.options:
        if isinstance(option, Reroll) and option.face == dice.faces[order[0]]:
            counter, price = about["costs"][option.source], 0.0
            if counter and not about["picked"]:
                poorer = copy_of(battle)
                poorer.fighter[fighter.id].counters = without(fighter.counters, counter)
                price = now - appraiser.value(poorer)
            ratings[option] = (max(gains[1:]) if counter else gains[1]) - price - 0.001
    return ratings


def _standing(dice: Dice, again: Sequence[int] = ()) -> Pool:
    kept = [at for at in range(len(dice.faces)) if at not in again]
    criticals = sum([dice.faces[at] == CRITICAL for at in kept])
    return Pool(len(again), 0, 0, criticals, sum([dice.successes[at] for at in kept]))


def _stakes(
    battle: Battle, appraiser: Appraiser, fighter: Fighter, log: Sequence[Event]
) -> tuple[int, Callable[[Pool], float]]:
    """How many faces succeed in the roll under way, and what a pool in its place is worth."""
    roll = next(event for event in reversed(log) if event.kind in _ROLLS)
    attack = None if roll.kind == "casting-roll" else _attack_under_way(battle, log)
    if attack is None:
        cards = [battle.content.cards[each] for each in battle.players[fighter.seat].resolving]
        cast = cards[-1].cast if cards and cards[-1].cast else (CRITICAL,)
        good = sum([face in cast and face != CRITICAL for face in MAGIC_DIE.faces])
        return (
            good,
            lambda pool: (
                SPELL
                * sum(chance for (_, count), chance in falls(pool).items() if count >= len(cast))
            ),
        )
    blow, trapped = gauge(battle, attack), drive_back.is_trapped(battle, attack)
    miss, hit, critical = [
        appraiser.value(struck(battle, attack, outcome))
        for outcome in (Outcome.MISS, Outcome.HIT, Outcome.CRITICAL_HIT)
    ]

    def worth(attacking: Pool, defending: Pool) -> float:
        chance = odds(attacking, defending)
        landed = chance.hit + chance.draw * trapped
        return landed * (hit - miss) + chance.critical * (critical - miss)

    if roll.kind == "attack-roll":
        return blow.attack.good, lambda pool: worth(pool, blow.defence)
    rolled = next(
        event.dice
        for event in reversed(log)
        if event.dice and event.data.get("fighter") == attack.attacker.id
    )
    return blow.defence.good, lambda pool: worth(_standing(rolled), pool)


def _attack_under_way(battle: Battle, log: Sequence[Event]) -> Attack | None:
    data = next(event.data for event in reversed(log) if event.kind == "attack")
    attacker, target = battle.fighter[data["attacker"]], battle.fighter[data["target"]]
    for weapon in battle.abilities.weapons[attacker.id]:
        if weapon.name == data["weapon"] and attacker.at and target.at:
            return Attack(attacker, target, weapon, "charge" in attacker.tokens)
    return None


def _perfect_roll(battle: Battle, appraiser: Appraiser, fighter: Fighter, now: float) -> float:
    """What is gained if a roll of nothing but successes would Inspire the fighter."""
    moment = Moment(When.ROLL, {"actor": fighter})
    inspires = any(
        source.bearer is fighter and Scope(battle, source, moment).meets(goal.conditions)
        for goal, source in battle.abilities.inspires.get(When.ROLL, ())
    )
    if not inspires or fighter.inspiring or not can_inspire(battle, fighter):
        return 0
    inspired = copy_of(battle)
    inspired.fighter[fighter.id].inspired = True
    return appraiser.value(inspired) - now
