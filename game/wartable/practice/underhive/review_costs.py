"""What an Underhive choice gave up, in fighters of average worth, by the standard bot's measure.

The bot rates only its own few points, targets and weapons. Whatever a person chose is put through
the same sums here.
"""

from collections.abc import Sequence
from statistics import fmean

from wartable.bots.bot import waiting
from wartable.bots.search import STANDARD
from wartable.bots.underhive import brawls
from wartable.bots.underhive.deeds import FINISHING
from wartable.bots.underhive.ground import TRAP, WARINESS, Ground
from wartable.bots.underhive.judge import SCALE, Judge
from wartable.bots.underhive.plans import EFFORT, Planner
from wartable.bots.underhive.volleys import weigh
from wartable.bots.underhive.walks import LEAP, Plan, Walker, best
from wartable.bots.underhive.worth import DOWNED, SCRATCH, worth
from wartable.engine.game import Game
from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.geometry.plane import Point, gap, turn_between
from wartable.practice.review_terms import Regret
from wartable.underhive import traps
from wartable.underhive.actions.attacks import stance
from wartable.underhive.actions.moves import stride_for
from wartable.underhive.actions.registry import ACTIONS
from wartable.underhive.armoury import wielded
from wartable.underhive.characteristics import lasting_toughness, move
from wartable.underhive.dice import FLESH, OUT, SERIOUS
from wartable.underhive.forecast.close_combat import charge_chance, charge_route
from wartable.underhive.forecast.harm import scratch
from wartable.underhive.melee import FINISHING_RANGE
from wartable.underhive.movement import mover_for
from wartable.underhive.options import Act, Charge, Go, Pick, Shoot, Strike
from wartable.underhive.sight import HALF_ARC
from wartable.underhive.state import Fighter, Posture
from wartable.underhive.strides import Manner, Stride
from wartable.underhive.targeting import target_named
from wartable.underhive.terrain import Door

OPENING: frozenset[str] = frozenset()
"""An activation is one move, as far as its first roll."""
JUDGED = frozenset({"action", "move", "shot", "strike", "keep-die", "finish"})

_INJURIES = {FLESH: SCRATCH, SERIOUS: DOWNED, OUT: 1.0}
_AVERAGE_D3 = 2


def regret(game: Game, chosen: Option, later: Sequence[Option]) -> Regret | None:
    decision = waiting(game)
    imagined = game.imagine(0)
    battle = scratch(imagined.battle)
    fighter = battle.fighter[decision.about["fighter"]]
    if fighter.seat != decision.seat:
        return None
    ground = Ground(battle, fighter, STANDARD.caution)
    found: Regret | None
    if decision.kind in ("keep-die", "finish"):
        found = _picked(ground, decision, chosen)
    else:
        rated = Judge(imagined, decision.seat, STANDARD.caution).rate(imagined) or {}
        ratings = {option: rating / SCALE for option, rating in rated.items()}
        found = _compared(ground, decision, chosen, ratings)
    average = fmean([worth(battle, each) for each in battle.fighters])
    return found and found._replace(loss=found.loss / average)


def _compared(
    ground: Ground, decision: Decision, chosen: Option, ratings: dict[Option, float]
) -> Regret | None:
    better = max(ratings, key=ratings.__getitem__)
    if better == chosen:
        return Regret(better, 0)
    if isinstance(chosen, Go) and isinstance(better, Go):
        stride = decision.about["stride"]
        return Regret(better, _place(ground, stride, better) - _place(ground, stride, chosen))
    rating = ratings.get(chosen)
    if rating is None and not _smokes(ground, chosen):
        if decision.kind == "action":
            rating = _Assessor(ground).rate(chosen)
        elif isinstance(chosen, Shoot):
            rating = weigh(ground, chosen, decision.about["stance"]).worth
        elif isinstance(chosen, Strike):
            rating = brawls.strike_worth(ground, chosen, decision.about["bout"])
    return None if rating is None else Regret(better, ratings[better] - rating)


def _smokes(ground: Ground, option: Option) -> bool:
    """The bot has no measure for smoke, so it is not judged."""
    weapon = isinstance(option, Shoot) and wielded(ground.battle, ground.fighter, option.gun)
    return bool(weapon and weapon.has("smoke"))


def _picked(ground: Ground, decision: Decision, chosen: Option) -> Regret:
    battle = ground.battle

    def value(option: Option) -> float:
        if not isinstance(option, Pick):
            return 0
        if decision.kind == "keep-die":
            fatal = option.what == FLESH and lasting_toughness(battle, ground.fighter) <= 1
            return -_INJURIES[OUT if fatal else option.what] * ground.worth
        victim = battle.fighter.get(option.what)
        return FINISHING * (worth(battle, victim) if victim else ground.worth)

    better = max(decision.options, key=value)
    return Regret(better, value(better) - value(chosen))


class _Assessor(Planner):
    """Rates the actions that the bot would not consider."""

    def rate(self, option: Option) -> float | None:
        """None for a free turn, a card or a deed that the bot has no measure for."""
        if isinstance(option, Shoot):
            now = stance(self.battle, self.fighter, option.action)
            shot = weigh(self.ground, option, now._replace(unwieldy=self.activation.left > 1))
            return shot.worth + (self.idle if shot.unwieldy or self.prone else self.after_one)
        if isinstance(option, Charge):
            return max(self._charge(self.battle.fighter[each]) for each in option.targets)
        if not isinstance(option, Act):
            return None
        self.ratings = {shot.option: shot.worth for shot in self.shots()}
        value = self.rate_act(option)
        value = self._otherwise(option) if value is None else value
        return None if value is None else value - EFFORT

    def after_turning(self, facing: float, value: float, slack: float) -> bool:
        return False

    def _otherwise(self, act: Act) -> float | None:
        target = target_named(self.battle, act.target) if act.target else None
        if isinstance(target, Door):
            worked = _Assessor(self.walker.opened(target))
            return max(worked.after_one, self.after_one)
        if act.action not in ("aim", "synthesize-poison"):
            return None
        return self.idle if ACTIONS[act.action].cost.actions > 1 else self.after_one

    def _charge(self, enemy: Fighter) -> float:
        """One that cannot arrive is a slightly longer move."""
        ground, battle, fighter = self.ground, self.battle, self.fighter
        route = charge_route(battle, fighter, enemy, move(battle, fighter) + brawls.LONGEST_D3)
        if route is None:
            stride = stride_for(battle, fighter, "move")
            longer = stride._replace(allowance=stride.allowance + _AVERAGE_D3)
            return best(self.walker.last_moves(longer))
        chance = charge_chance(battle, fighter, enemy, route.cost)
        danger = ground.overlooked * WARINESS * ground.exposure(route.end, but=[enemy])
        there = ground.progress(route.end) - ground.hazard(route.end) - ground.caution * danger
        arrives = there + brawls.exchange(ground, enemy, charging=True)
        return chance * arrives + (1 - chance) * (self.idle - brawls.FALLING_SHORT)


class _OneWay(Walker):
    """Knows of one place to go, and of every way on from there."""

    def __init__(self, ground: Ground, place: Point) -> None:
        super().__init__(ground)
        self._place = place

    def places(self, stride: Stride) -> dict[Point, float]:
        return {self._place: 0.0}

    def double_move(self, stride: Stride) -> list[Plan]:
        return []


def _place(ground: Ground, stride: Stride, go: Go) -> float:
    """The worth of a move, with the best that could follow it."""
    if stride.manner is Manner.RUN:
        value = -ground.hazard(go.to) - ground.exposure(go.to)
    elif stride.manner in (Manner.CHARGE, Manner.CONSOLIDATE):
        value = _closing(ground, stride, go.to)
    else:
        value = _walking(ground, stride, go)
    return value - _risk(ground, stride, go)


def _closing(ground: Ground, stride: Stride, place: Point) -> float:
    battle = ground.battle
    contact = brawls.contact_worth(ground, place, attacks=stride.manner is Manner.CHARGE)
    if contact is not None:
        return ground.progress(place) - ground.hazard(place) + contact
    base = battle.base(ground.fighter)._replace(centre=place)
    fallen = [each for each in ground.enemies if each.posture is Posture.INJURED]
    near = [worth(battle, e) for e in fallen if gap(base, battle.base(e)) < FINISHING_RANGE]
    return ground.standing(place) + FINISHING * max(near, default=0) * bool(stride.targets)


def _walking(ground: Ground, stride: Stride, go: Go) -> float:
    fighter, activation = ground.fighter, ground.battle.state.activation
    walker = _OneWay(ground, go.to)
    if not activation or activation.fighter != fighter.id or fighter.sentry:
        return best(walker.last_moves(stride))
    planner = Planner(ground)
    planner.walker = walker
    (plan,) = planner.moves(stride, activation.left)
    value, wanted = plan.value, plan.go.facing
    if wanted is not None and go.facing is not None and turn_between(wanted, go.facing) > HALF_ARC:
        value = ground.standing(go.to)
    if not activation.left or stride.rule != "action.move":
        return value
    battle = scratch(ground.battle)
    battle.fighter[fighter.id].at = go.to
    onward = Walker(ground.in_(battle)).last_moves(stride_for(battle, fighter, "move"))
    return max(value, best(onward) - ground.hazard(go.to) / 2)


def _risk(ground: Ground, stride: Stride, go: Go) -> float:
    """Of the leaps and traps along the way that was taken, waypoints and all."""
    mover = mover_for(ground.battle, ground.fighter, stride)
    route = mover.way(go.to, go.via)
    if route is None:
        return 0
    leaps = sum([mover.course().hurdles[each.hurdle].risky for each in route.crossings])
    untried = [e for e in traps.untried(ground.battle, ground.fighter) if e.id != stride.safe_from]
    limit = traps.RISK_RANGE + ground.radius
    passed = sum([route.first_within(each.shape, limit) is not None for each in untried])
    return float(LEAP * leaps + TRAP * passed) * ground.worth
