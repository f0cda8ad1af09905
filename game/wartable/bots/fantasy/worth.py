"""What a unit is worth, and what harming it is, in victory points."""

from collections.abc import Mapping
from functools import cached_property
from math import ceil

from wartable.bots.fantasy import sparring, zones
from wartable.bots.fantasy.outlook import Outlook
from wartable.bots.fantasy.sparring import Harm, Profile
from wartable.bots.fantasy.survey import Survey
from wartable.engine.dice import two_dice
from wartable.fantasy.battle import Battle
from wartable.fantasy.content import WARLORD
from wartable.fantasy.forecast import Toll
from wartable.fantasy.state import HEIGHT, WIDTH, Phase, Unit

ARMY = 4.0
"""What a whole army is worth, for each round that it has yet to play."""
LAST_GASP = 0.1
"""The rounds that an army is counted for when it has none left."""
WARLORDS = 1.2
WOUNDS = 0.7
"""What damage to a lone model counts for, as it fights on undiminished."""
DISARRAY = 0.25
"""The share of its worth that a unit loses by routing, if it stays on the table."""
OUTNUMBERED = 0.5
"""The share of its blows that an enemy has to spare when it is already in a fight."""


class Stakes:
    """`caution` is how much the enemy's blows and quests count, from 0 to 1."""

    def __init__(self, battle: Battle, caution: float = 1.0) -> None:
        self.battle, self.caution = battle, caution
        self.survey = Survey(battle)
        self.outlook = Outlook(self.survey, caution)
        self._terms: dict[str, tuple[float, float, float]] = {}
        self._holdings: dict[str, float] = {}

    def worth(self, unit: Unit) -> float:
        """At full strength."""
        type_ = self.battle.type(unit)
        rank = WARLORDS if WARLORD in type_.keywords else 1
        return self._rates[unit.seat] * rank * max(1, type_.price(unit.size))

    def remaining(self, unit: Unit) -> float:
        profile = self.survey.profile(unit)
        return self.worth(unit) * profile.health / profile.full_health

    def holding(self, unit: Unit) -> float:
        """What the ground that it stands on is worth to its side."""
        if unit.id not in self._holdings:
            short = enumerate(zones.shortfalls_now(self.battle, unit))
            held = sum([self.outlook.price(unit, zone) for zone, gap in short if gap <= 0])
            self._holdings[unit.id] = 0.0 if unit.routed else held
        return self._holdings[unit.id]

    def loss(self, victim: Unit, harm: Harm, how: str, *, later: bool = False) -> float:
        """What the other side gains by some harm. If it comes `later`, today's quests are over."""
        share, slain, destroyed, routed = harm
        if not share:
            return 0.0
        worth, rest, leaves = self._terms_of(victim)
        lost = worth * share * (WOUNDS if len(victim.models) == 1 else 1)
        lost += rest * (destroyed * (1 - WOUNDS) + routed * (DISARRAY + leaves * (1 - DISARRAY)))
        if later:
            return lost
        gain, seat = self.outlook.gain, 1 - victim.seat
        keywords, whole = self.battle.type(victim).keywords, ceil(slain)
        if whole:
            lost += gain(seat, "slay", (how, *keywords), whole) * slain / whole
        lost += destroyed * gain(seat, "destroy", (how, *keywords))
        if not self.survey.to_come(seat, Phase.MORALE):
            routed = 0.0
        lost += routed * gain(seat, "rout", keywords)
        lost += routed * leaves * gain(seat, "destroy", ("flight", *keywords))
        return lost + (destroyed + routed) * self.holding(victim) if destroyed + routed else lost

    def balance(self, seat: int, tolls: Mapping[str, Toll], how: str) -> float:
        """What a side gains by some exact tolls, less what it does to its own units."""
        gained = 0.0
        for id_, toll in tolls.items():
            victim = self.battle.unit[id_]
            lost = self.loss(victim, sparring.harm_in(self.survey.profile(victim), toll), how)
            gained += -lost if victim.seat == seat else lost
        return gained

    def melee(
        self, unit: Unit, own: Profile, target: Unit, theirs: Profile, *, later: bool = False
    ) -> float:
        """What a unit gains by a round against an enemy, which it charges if it is not engaged."""
        survey, foes = self.survey, self.survey.layout.foes(target.id)
        fresh = unit.id not in foes
        able = survey.may_fight(unit, later=later), survey.may_fight(target, later=later)
        dealt, taken = sparring.exchange(own, theirs, fresh or unit.charged, *able)
        spare = OUTNUMBERED if len(foes) + fresh > 1 else 1.0
        gained = self.loss(target, dealt, "melee", later=later)
        gained -= self.caution * spare * self.loss(unit, taken, "melee", later=later)
        if fresh and not later:
            gained += self.outlook.gain(unit.seat, "charge", own.type.keywords)
        return gained

    def lead(self, seat: int) -> float:
        """How the side stands: its points, its quests and its army, less the enemy's."""
        players, sides = self.battle.players, self.survey.sides
        armies = [
            sum([self.remaining(e) * (1 - DISARRAY * e.routed) for e in side]) for side in sides
        ]
        scored = players[seat].points - players[1 - seat].points
        return scored + self.outlook.lead(seat) + armies[seat] - armies[1 - seat]

    @cached_property
    def _rates(self) -> list[float]:
        """By seat, the worth of one of the points that units are bought with."""
        battle, survey = self.battle, self.survey
        army = max(1, sum([battle.type(e).price(e.size) for e in battle.state.units])) / 2
        turns = (survey.to_come(seat, Phase.MOVE) and seat != battle.state.turn for seat in (0, 1))
        return [ARMY * (survey.rounds_left + max(LAST_GASP, each / 2)) / army for each in turns]

    def _terms_of(self, unit: Unit) -> tuple[float, float, float]:
        """Its worth, what is left of that, and the chance that a rout takes it off the table."""
        if unit.id not in self._terms:
            profile, (x, y) = self.survey.profile(unit), self.survey.middles[unit.id].tolist()
            flights = (min(x, y, WIDTH - x, HEIGHT - y) - profile.type.base) // max(
                1, profile.speed
            )
            leaves = two_dice(profile.nerve - 1) ** max(0.0, flights)
            self._terms[unit.id] = self.worth(unit), self.remaining(unit), leaves
        return self._terms[unit.id]
