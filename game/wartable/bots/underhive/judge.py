"""Sends each kind of decision to the part that understands it, and values a position."""

from collections.abc import Callable, Mapping, Sequence
from math import dist

from wartable.bots.bot import waiting
from wartable.bots.search import Ratings
from wartable.bots.underhive import brawls, cards, picks
from wartable.bots.underhive.errands import FOR_PRIZES, PRIZE
from wartable.bots.underhive.ground import WARINESS, Ground
from wartable.bots.underhive.plans import Planner
from wartable.bots.underhive.volleys import best_shots
from wartable.bots.underhive.walks import Walker
from wartable.bots.underhive.ways import chart_for, way_to
from wartable.bots.underhive.worth import remaining
from wartable.engine.game import Game
from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.errors import IllegalChoice
from wartable.geometry.plane import bearing, gap
from wartable.underhive.battle import Battle
from wartable.underhive.building.ductways import free_slots
from wartable.underhive.forecast.harm import scratch
from wartable.underhive.melee import FINISHING_RANGE
from wartable.underhive.options import Activate, Go, Play, Put, Strike, Turn
from wartable.underhive.state import Fighter, Phase, Posture
from wartable.underhive.strides import Manner, Stride

SCALE = 0.2
"""From tens of credits to the search's ratings."""
VICTORY = 500.0
KILL_POINT = 2.0
"""On top of the worth of the fighter that it was scored for."""
READY = 0.8
"""What Overwatch gives up."""
ARRIVING = 20.0
_MOVES_RATED = 16
_IN_BATTLE = frozenset({Phase.TURN, Phase.ACTIVATION})


class Judge:
    """It rates every decision unaided: forking would replay paths, and forecasts are exact."""

    ground_type = Ground

    def __init__(self, game: Game, seat: int, caution: float) -> None:
        self.seat = seat
        self.caution = caution
        self._raters: dict[str, Callable[[Battle, Decision], Mapping[Option, float]]] = {
            "activate": self._activations,
            "group": self._followers,
            "action": self._actions,
            "move": self._moves,
            "shot": self._shots,
            "strike": self._strikes,
            "facing": self._facings,
            "place": self._places,
            "tactic": self._cards,
        }

    def rate(self, game: Game) -> Ratings | None:
        decision = waiting(game)
        rater, battle = self._raters.get(decision.kind), scratch(game.battle)
        battle.events += game.battle.events
        ratings = rater(battle, decision) if rater else {}
        legal = {each: SCALE * value for each, value in ratings.items() if _allows(game, each)}
        return legal or {picks.pick(game.battle, decision): 0.0}

    def replies(self, game: Game) -> Sequence[Option]:
        """What it would do itself in that seat, but for cards, which it does not guess at."""
        decision = waiting(game)
        if decision.window and decision.decline:
            return [decision.decline]
        ratings = Judge(game, decision.seat, self.caution).rate(game) or {}
        public = [each for each in ratings if not isinstance(each, Play)] or decision.options[:1]
        return [max(public, key=lambda each: ratings.get(each, 0.0))]

    def settled(self, game: Game) -> bool:
        return waiting(game).kind == "activate"

    def value(self, game: Game) -> float:
        if result := game.result:
            return VICTORY * (2 * (self.seat in result.winners) - 1) * bool(result.winners)
        battle = scratch(game.battle)
        return SCALE * (self.side_worth(battle, self.seat) - self.side_worth(battle, 1 - self.seat))

    def side_worth(self, battle: Battle, seat: int) -> float:
        player = battle.players[seat]
        value = player.points * (PRIZE if battle.scenario.rules in FOR_PRIZES else KILL_POINT)
        value += cards.KEEPING * len(player.hand)
        value += sum([remaining(battle, each) for each in battle.fighters if each.seat == seat])
        for fighter in battle.on_table(seat):
            ground = Ground(battle, fighter, self.caution)
            prone = fighter.posture is not Posture.UPRIGHT
            value -= ground.hazard(fighter.at) + WARINESS * ground.exposure(fighter.at, prone)
            # Both sides are as far from each other, so only one side's distance can count.
            if not prone and (seat == self.seat or not ground.errand.hunting):
                value += ground.progress(fighter.at) / 4
        return value

    def _ground(self, battle: Battle, decision: Decision) -> Ground:
        return self.ground_type(battle, battle.fighter[decision.about["fighter"]], self.caution)

    def _urgency(self, battle: Battle, fighter: Fighter) -> float:
        return cards.urgency(Ground(battle, fighter, self.caution))

    def _urgencies(self, battle: Battle, ready: list[Fighter]) -> dict[str, float]:
        return {each.id: self._urgency(battle, each) for each in ready}

    def _activations(self, battle: Battle, decision: Decision) -> dict[Option, float]:
        offered = [each for each in decision.options if isinstance(each, Activate)]
        urgencies = self._urgencies(battle, [battle.fighter[each.fighter] for each in offered])
        ratings: dict[Option, float] = {each: urgencies[each.fighter] for each in offered}
        most = max(ratings.values())
        worths = self._cards(battle, decision).items()
        return ratings | {play: most + gain for play, gain in worths if gain > 0}

    def _followers(self, battle: Battle, decision: Decision) -> dict[Option, float]:
        """Those who have something to do come along, before the enemy can answer."""
        return {
            each: self._urgency(battle, battle.fighter[each.fighter])
            if isinstance(each, Activate)
            else cards.PRESSING
            for each in decision.options
        }

    def _cards(self, battle: Battle, decision: Decision) -> dict[Option, float]:
        fighter, enemy = (
            battle.fighter.get(decision.about.get(k, "")) for k in ("fighter", "enemy")
        )
        ratings: dict[Option, float] = {decision.decline: 0.0} if decision.decline else {}
        for each in decision.options:
            if isinstance(each, Play):
                card = battle.content.tactics[each.card]
                ratings[each] = cards.card_worth(battle, self.seat, card, fighter, enemy)
        return ratings

    def _actions(self, battle: Battle, decision: Decision) -> dict[Option, float]:
        return Planner(self._ground(battle, decision)).actions(decision.options)

    def _offered(self, ground: Ground, decision: Decision) -> list[Go]:
        return [each for each in decision.options if isinstance(each, Go)]

    def _moves(self, battle: Battle, decision: Decision) -> dict[Option, float]:
        ground, activation = self._ground(battle, decision), battle.state.activation
        fighter, offered = ground.fighter, self._offered(ground, decision)
        stride: Stride = decision.about["stride"]
        if fighter.seat != self.seat:
            return _lead_astray(ground, offered)
        if stride.manner is Manner.RUN:
            return {each: -ground.hazard(each.to) - ground.exposure(each.to) for each in offered}
        if stride.manner in (Manner.CHARGE, Manner.CONSOLIDATE):
            return {each: _closing(ground, stride, each) for each in offered}
        walker = Walker(ground)
        if activation and activation.fighter == fighter.id and not fighter.sentry:
            plans = Planner(ground).moves(stride, activation.left)
        else:
            plans = walker.last_moves(stride)
        plans = sorted(plans, key=lambda each: -each.value)[:_MOVES_RATED]
        return {walker.faced(each.go): each.value for each in reversed(plans)}

    def _shots(self, battle: Battle, decision: Decision) -> dict[Option, float]:
        shots = best_shots(self._ground(battle, decision), decision.about["stance"])
        ratings: dict[Option, float] = {each.option: each.worth for each in shots}
        assert decision.decline
        return ratings | {decision.decline: READY * decision.rule.endswith("overwatch")}

    def _strikes(self, battle: Battle, decision: Decision) -> dict[Option, float]:
        ground, bout = self._ground(battle, decision), decision.about["bout"]
        strikes = [each for each in decision.options if isinstance(each, Strike)]
        return {each: brawls.strike_worth(ground, each, bout) for each in strikes}

    def _facings(self, battle: Battle, decision: Decision) -> dict[Option, float]:
        ground = self._ground(battle, decision)
        fighter = ground.fighter
        if fighter.seat != self.seat or decision.rule.endswith("contacted"):
            return {}
        at = ground.opening(fighter.at).at
        return {Turn(bearing(fighter.at, at) if at else ground.facing(fighter.at)): 0.0}

    def _places(self, battle: Battle, decision: Decision) -> dict[Option, float]:
        what, activation = decision.about["what"], battle.state.activation
        puts = [each for each in decision.options if isinstance(each, Put)]
        if battle.state.phase not in _IN_BATTLE:
            return {}
        if what == "ductway":
            slots = free_slots(battle.field)
            worths = cards.ductway_worths(battle, self.seat, slots)
            return {Put(e.at, e.bearing): value for e, value in zip(slots, worths, strict=True)}
        if activation is None:
            return {}
        ground = Ground(battle, battle.fighter[activation.fighter], self.caution)
        if what == "fighter":
            return {Put(e.at, ground.facing(e.at), e.what): ground.standing(e.at) for e in puts}
        if decision.rule.endswith("carry") and (battle.state.mission.homes or ground.errand.cargo):
            return {each: Walker(ground).stowed(each.at) for each in puts}
        way = way_to(chart_for(battle, 1 - self.seat), *[each.at for each in ground.enemies])
        return {each: -way.cost(each.at) for each in puts}


def _allows(game: Game, option: Option) -> bool:
    try:
        game.legal(option)
    except IllegalChoice:
        return False
    return True


def _closing(ground: Ground, stride: Stride, go: Go) -> float:
    """For a charge or a consolidation, which may end in contact."""
    battle, charging = ground.battle, stride.manner is Manner.CHARGE
    contact = brawls.contact_worth(ground, go.to, attacks=charging)
    if contact is not None:
        return ground.progress(go.to) - ground.hazard(go.to) + contact + ARRIVING * charging
    base = battle.base(ground.fighter)._replace(centre=go.to)
    named = [battle.fighter[each] for each in stride.targets]
    finishes = any(gap(base, battle.base(each)) < FINISHING_RANGE for each in named)
    return ground.standing(go.to) + ARRIVING * finishes


def _lead_astray(ground: Ground, offered: list[Go]) -> dict[Option, float]:
    """An enemy sentry goes as far from the intruders as it can, and turns its back."""
    ratings: dict[Option, float] = {}
    for go in offered if ground.enemies else ():
        nearest = min([each.at for each in ground.enemies], key=lambda at: dist(at, go.to))
        ratings[Go(go.to, bearing(nearest, go.to))] = dist(nearest, go.to)
    return ratings
