"""The small choices, and those of setting up."""

from collections.abc import Callable
from math import dist

from wartable.bots.underhive import cards, retreat
from wartable.bots.underhive.errands import errand_for
from wartable.bots.underhive.ground import Ground
from wartable.bots.underhive.ways import chart_for, way_to
from wartable.bots.underhive.worth import remaining, worth
from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.underhive.battle import Battle
from wartable.underhive.characteristics import lasting_toughness
from wartable.underhive.content import Rank
from wartable.underhive.dice import FLESH, SERIOUS
from wartable.underhive.options import Pick, Take
from wartable.underhive.scenarios.zones import depth, tile_middle
from wartable.underhive.state import Place, Posture
from wartable.underhive.terrain import Door, Kind

ENOUGH = {"tile": 6, "door": 4, "ductway": 2, "barricade": 6, "obstacle": 3, "casket": 2}
"""How many of each it wants on the table, before it stops when it may."""
_DECLINED = frozenset({"dive", "stimms", "sentry-door", "excuse"})
_SHORT_RANGE = 12

Score = Callable[[Battle, Decision, str], float]


def pick(battle: Battle, decision: Decision) -> Option:
    """The first option is the rules' likeliest, so it is taken wherever nothing says otherwise."""
    options, kind = decision.options, decision.kind
    if decision.decline and _declines(battle, decision):
        return decision.decline
    for shortcut in (Pick("auto"), Pick("alone")):
        if shortcut in options:
            return shortcut
    named = [each for each in options if isinstance(each, Pick | Take)]
    if kind in _SCORES and named:
        return max(named, key=lambda each: _SCORES[kind](battle, decision, each.what))
    return options[0]


def _declines(battle: Battle, decision: Decision) -> bool:
    what, terrain = decision.about.get("what", decision.kind), battle.state.terrain
    if what in ENOUGH:
        pieces = {"tile": terrain.tiles, "door": terrain.doors, "ductway": terrain.ductways}
        markers = [each for each in terrain.markers if each.kind == what]
        return len(pieces.get(what, markers)) >= ENOUGH[what]
    if what == "leave":
        return not errand_for(battle, battle.fighter[decision.about["fighter"]]).leaving
    if what == "exit":
        named = [each.what for each in decision.options if isinstance(each, Pick)]
        return not any(_exit(battle, decision, each) > 0 for each in named)
    if what == "break-free":
        return lasting_toughness(battle, battle.fighter[decision.about["fighter"]]) <= 1
    if what == "dome-runner":
        return bool(decision.about["find"] == Kind.CACHE)
    if what == "tunnel":
        named = [each.what for each in decision.options if isinstance(each, Pick)]
        return _enough_below(battle, decision.seat) or not any(
            _tunneller(battle, decision, each) for each in named
        )
    return what in _DECLINED


def _enough_below(battle: Battle, seat: int) -> bool:
    """Most of the crew starts on the table, and every sentry does."""
    crew = [each for each in battle.fighters if each.seat == seat and each.place is Place.WAITING]
    below = sum([each.tunnelling for each in crew])
    return 2 * (below + 1) >= len(crew) or any(each.sentry for each in crew)


def _tunneller(battle: Battle, decision: Decision, id_: str) -> float:
    """Those who must get close gain most, but the Leader stays to lead."""
    card, weapons = battle.card(battle.fighter[id_]), battle.content.weapons
    ranges = [mode.long for arm in card.arms for mode in weapons[arm.weapon].modes]
    if not ranges or card.rank is Rank.LEADER:
        return 0.0
    return card.cost * (3 if max(ranges) <= _SHORT_RANGE else 1)


def _bottle(battle: Battle, decision: Decision, choice: str) -> float:
    return choice == ("fail" if retreat.should_bottle(battle, decision.seat) else "test")


def _flee(battle: Battle, decision: Decision, choice: str) -> float:
    return choice == ("flee" if retreat.should_flee(battle, decision.seat) else "stay")


def _exit(battle: Battle, decision: Decision, id_: str) -> float:
    """Those whose part is played go, one at a time."""
    return id_ in battle.fighter and errand_for(battle, battle.fighter[id_]).leaving


def _keep_die(battle: Battle, decision: Decision, face: str) -> float:
    last = lasting_toughness(battle, battle.fighter[decision.about["fighter"]]) <= 1
    return {FLESH: 1 if last else 3, SERIOUS: 2}.get(face, 0)


def _target(battle: Battle, decision: Decision, id_: str) -> float:
    """Rapid Fire's extra hits go to a second enemy on its feet, where there is one."""
    if (target := battle.fighter.get(id_)) is None:
        return 0.0
    spreads = decision.rule.endswith("spread") and Pick(id_) != decision.options[0]
    value = remaining(battle, target) / max(1, target.wounds)
    return value * (2 if spreads and target.posture is Posture.UPRIGHT else 1)


def _order(battle: Battle, decision: Decision, id_: str) -> float:
    acts = decision.rule.endswith("group-order")
    return cards.urgency(Ground(battle, battle.fighter[id_], 0)) if acts else 0.0


def _fighter(battle: Battle, decision: Decision, id_: str) -> float:
    """For a card."""
    fighter, activation = battle.fighter[id_], battle.state.activation
    if activation and battle.fighter[activation.fighter].seat != fighter.seat:
        return cards.counter_chance(battle, fighter, battle.fighter[activation.fighter])
    card = battle.content.tactics[battle.players[fighter.seat].played[-1]]
    if card.effect == "carry-trap":
        return -worth(battle, fighter) - 100 * len(fighter.traps)
    return Ground(battle, fighter, 0).opening(fighter.at).worth


def _piece(battle: Battle, decision: Decision, id_: str) -> float:
    door = battle.state.terrain.piece(id_)
    return cards.door_worths(battle, decision.seat, [door])[0] if isinstance(door, Door) else 0.0


def _card(battle: Battle, decision: Decision, id_: str) -> float:
    effect = battle.content.tactics[id_].effect
    return -cards.FAVOURITES.index(effect) if effect in cards.FAVOURITES else -100


def _dud(battle: Battle, decision: Decision, id_: str) -> float:
    """The duds go where the attackers will come first."""
    casket = battle.state.terrain.piece(id_)
    assert casket is not None
    return depth(battle.field.floor, battle.state.mission.edges[decision.seat], casket.at)


def _home(battle: Battle, decision: Decision, tile: str) -> float:
    middle = tile_middle(battle.field.floor, int(tile))
    start = min(battle.field.floor.open_squares, key=lambda each: dist(each, middle))
    way = way_to(chart_for(battle, decision.seat, laden=True), start)
    return -sum(sorted([way.cost(each.at) for each in battle.field.all(Kind.CASKET)])[:3])


def _quarry(battle: Battle, decision: Decision, id_: str) -> float:
    fighter = battle.fighter[id_]
    return -fighter.wounds * lasting_toughness(battle, fighter)


_SCORES: dict[str, Score] = {
    "keep-die": _keep_die,
    "target": _target,
    "order": _order,
    "fighter": _fighter,
    "piece": _piece,
    "tactics": _card,
    "contents": _dud,
    "home": _home,
    "quarry": _quarry,
    "exit": _exit,
    "tunnel": _tunneller,
    "bottle": _bottle,
    "flee": _flee,
}
