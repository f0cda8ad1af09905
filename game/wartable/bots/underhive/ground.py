"""What each place on the table is worth to one fighter: progress, danger and opportunity."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from math import dist
from typing import NamedTuple

from wartable.bots.underhive import errands
from wartable.bots.underhive.menace import (
    FRIENDLY_FIRE,
    Menace,
    brawl_worth,
    charge_chance,
    hit_worth,
)
from wartable.bots.underhive.ways import Way, chart_for, way_to
from wartable.bots.underhive.worth import worth
from wartable.geometry.plane import Disc, Point, bearing, gap
from wartable.underhive import aiming, traps
from wartable.underhive.armoury import Wielded
from wartable.underhive.battle import Battle
from wartable.underhive.characteristics import move
from wartable.underhive.forecast import Fate
from wartable.underhive.injuries import PITFALL_EDGE
from wartable.underhive.measuring import reaches, within
from wartable.underhive.recovery import ASSIST_RANGE
from wartable.underhive.sight import Cover, cover, faces, in_sight
from wartable.underhive.state import Fighter, Posture
from wartable.underhive.status import foes
from wartable.underhive.strides import Mover
from wartable.underhive.targeting import attack_bar
from wartable.underhive.terrain import Kind

WARINESS = 0.5
"""How much harm that may come counts against harm that it can do now."""
PROSPECT = 0.3
"""How much next round's shot counts."""
SHARING = 0.6
"""How much each other target draws an enemy's attention."""
FLANKING = 0.25
"""The threat of an enemy that must move to get a shot, against one that has it already."""
CROWDING = 0.4
"""How much each friend nearby adds to its danger."""
SPENT = 0.75
"""The threat of an enemy that has had its turn this round."""
SPOTTED = 1.5
LYING_DOWN, LONELINESS = 1.2, 2.5
# Shares of a fighter's worth.
ASSISTING, TRAP, BEAST, BRINK, SLUDGE = 0.2, 0.2, 0.65, 0.1, 0.04
STAND_OFF, CROWDED, COMPANY, EARSHOT = 8.0, 3.5, 8.0, 10.0
SCATTERS_ONTO, SCATTER_RANGE = 0.15, 4.5
_TARGETS_WEIGHED, _SPOTS_WEIGHED = 3, 22


class Opening(NamedTuple):
    """The best attack from a place."""

    worth: float
    at: Point | None


class Threat(NamedTuple):
    """An enemy that can attack, and how likely it is to pick on this fighter if it can."""

    enemy: Fighter
    shoots: float
    charges: float


class Ground:
    """For one fighter of a scratch battle, for as long as nothing changes."""

    overlooked = 0.5
    """How much of the usual danger is left for one who ends in a melee, where few will shoot."""
    blow_back = 0.7
    """How much the Reaction attacks to come count against the attack itself."""
    slack = 0.0
    """By how much a place may fall short of the best, and still be rated."""
    locked_in = 0.0
    """How much the next round of a melee counts, in which the foe strikes first."""
    shuts_doors = False

    def __init__(self, battle: Battle, fighter: Fighter, caution: float) -> None:
        self.battle = battle
        self.fighter = fighter
        self._temper = caution
        self.caution = caution / (1 + battle.state.quiet_rounds)
        self.radius = battle.radius(fighter)
        self.worth = worth(battle, fighter)
        self.enemies = battle.enemies(fighter)
        self._friends = battle.friends(fighter)
        self._menaces: dict[tuple[str, str], Menace] = {}
        self._seen: dict[Point, list[Fighter]] = {}
        self._openings: dict[tuple[Point, bool], Opening] = {}
        self._promises: dict[tuple[Point, bool], float] = {}
        self._perils: dict[tuple[Point, bool], float] = {}

    def in_(self, battle: Battle) -> "Ground":
        """The same fighter's, in a changed copy of the battle. It keeps its errand."""
        ground = type(self)(battle, battle.fighter[self.fighter.id], self._temper)
        ground.errand = self.errand
        return ground

    @cached_property
    def errand(self) -> errands.Errand:
        return errands.errand_for(self.battle, self.fighter)

    @cached_property
    def way(self) -> Way:
        return way_to(chart_for(self.battle, self.fighter.seat), *self.errand.goals)

    @cached_property
    def home(self) -> Way:
        return errands.way_home(self.battle, self.fighter.seat)

    def upset(self, enemy: Fighter, fate: Fate) -> float:
        """What its attack costs the enemy's side beyond the harm itself, if it looks that far."""
        return 0.0

    def standing(self, place: Point, *, prone: bool = False) -> float:
        """The worth of ending its activation there."""
        return self.promise(place, prone) - self.peril(place, prone)

    def promise(self, place: Point, prone: bool = False) -> float:
        """Its standing there if no enemy threatened it, which is much quicker to work out."""
        if (place, prone) not in self._promises:
            value = self.progress(place) - self.hazard(place) + self._fellowship(place)
            self._promises[place, prone] = value + self.prospect(place, prone)
        return self._promises[place, prone]

    def prospect(self, place: Point, prone: bool) -> float:
        """What being there does for its next activation."""
        return -LYING_DOWN if prone else PROSPECT * self.opening(place, moved=False).worth

    def spots(self, mover: Mover) -> list[Point]:
        """The places to weigh for a move."""
        return mover.reach().spots(_SPOTS_WEIGHED)

    def thrift(self, weapon: Wielded) -> float:
        """What firing it now may cost in better chances later, if it looks that far."""
        return 0.0

    def marks(self, weapon: Wielded) -> list[Point]:
        """Points to aim a blast or template at besides the obvious ones, if it looks for any."""
        return []

    def area_worth(self, weapon: Wielded, target: Fighter, origin: Point) -> float:
        """Of catching it with a blast or template that comes from there."""
        return hit_worth(self.battle, self.fighter, weapon, target, self.upset)

    def scatter_worth(self, weapon: Wielded, point: Point) -> float:
        """What a blast that misses may do."""
        battle, fighter = self.battle, self.fighter
        near = [each for each in battle.on_table() if dist(each.at, point) <= SCATTER_RANGE]
        return SCATTERS_ONTO * sum([hit_worth(battle, fighter, weapon, each) for each in near])

    def door_gain(self, worked: "Ground", place: Point) -> float:
        """From opening or shutting a door while it stands there."""
        return worked.progress(place) - self.progress(place)

    def peril(self, place: Point, prone: bool = False) -> float:
        if (place, prone) not in self._perils:
            self._perils[place, prone] = self.caution * WARINESS * self.exposure(place, prone)
        return self._perils[place, prone]

    def progress(self, place: Point) -> float:
        errand = self.errand
        if self.fighter.posture is Posture.INJURED and not errand.leaving:
            able = [each for each in self._friends if each.posture is not Posture.INJURED]
            help_ = min(
                [gap(Disc(place, self.radius), self.battle.base(e)) for e in able], default=0
            )
            return -errands.HUNT * max(ASSIST_RANGE, help_)
        if errand.is_away(self.battle, Disc(place, self.radius)):
            return errands.GETTING_AWAY
        left = max(errand.near, self.way.cost(place))
        if errand.hunting and left < STAND_OFF and not self._brawler and self.seen(place):
            left = STAND_OFF - (STAND_OFF - left) / 4
        return -errand.pull * left + (self.haul(errand.cargo.at) if errand.cargo else 0.0)

    def haul(self, place: Point) -> float:
        """The worth of its cargo lying there."""
        return -errands.HAUL * self.home.cost(place)

    def seen(self, place: Point) -> list[Fighter]:
        """The enemies that have a line of sight to there, the nearest first."""
        if place not in self._seen:
            base = Disc(place, self.radius)
            found = [each for each in self.enemies if in_sight(self.battle, each, base)]
            self._seen[place] = sorted(found, key=lambda each: dist(place, each.at))
        return self._seen[place]

    def exposure(self, place: Point, prone: bool = False, but: Sequence[Fighter] = ()) -> float:
        """The harm to expect there before it next acts, from all enemies `but` those."""
        threats = [e for e in self._threats if not any(e.enemy is each for each in but)]
        total = sum([self._threat(each, place, prone) for each in threats])
        crowd = sum([dist(place, each.at) < CROWDED for each in self._friends])
        return min(total * (1 + CROWDING * crowd), 0.6 * self.worth)

    def hazard(self, place: Point) -> float:
        battle, base = self.battle, Disc(place, self.radius)
        field = battle.field
        risk = TRAP * sum([reaches(battle, base, e.shape, traps.RISK_RANGE) for e in field.traps])
        for lair in field.all(Kind.LAIR):
            if reaches(battle, base, lair.shape, traps.LAIR_RANGE):
                # One roll on coming near, and another as its next activation starts.
                rolls = 1 if within(battle, self.fighter, lair, traps.LAIR_RANGE) else 2
                risk += BEAST * rolls * max(1, 6 - int(gap(base, lair.shape))) / 6
        risk += BRINK * any(gap(base, pit) <= PITFALL_EDGE for pit in field.pitfalls)
        risk += SLUDGE * any(gap(base, pool) < 0 for pool in field.floor.sludge)
        return risk * self.worth / (1 + battle.state.quiet_rounds / 2)

    def opening(self, place: Point, *, moved: bool = True) -> Opening:
        if (place, moved) not in self._openings:
            found = [Opening(0.0, None), *self._shots(place, moved)]
            self._openings[place, moved] = max(found, key=lambda each: each.worth)
        return self._openings[place, moved]

    def charge_prospect(self) -> float:
        """Roughly what a charge from where it stands would be worth."""
        battle, fighter, best = self.battle, self.fighter, 0.0
        for enemy in self.enemies:
            if chance := charge_chance(battle, fighter, self._apart(enemy, fighter.at)):
                best = max(best, chance * brawl_worth(battle, fighter, enemy, charging=True))
        return best

    def facing(self, place: Point) -> float:
        """Towards the nearest enemy in sight, or the way that one would come, or the way on."""
        able = [each for each in self.seen(place) if each.posture is not Posture.INJURED]
        if able:
            return bearing(place, able[0].at)
        way = self.way
        if self.enemies and way.cost(place) <= self.errand.near + 1:
            way = way_to(chart_for(self.battle, self.fighter.seat), *[e.at for e in self.enemies])
        onward = way.onward(place, 2)
        return bearing(place, onward) if onward != place else self.fighter.facing

    @contextmanager
    def _moved_to(self, place: Point) -> Iterator[None]:
        start, self.fighter.at = self.fighter.at, place
        yield
        self.fighter.at = start

    def _shots(self, place: Point, moved: bool) -> list[Opening]:
        battle, fighter, found = self.battle, self.fighter, []
        if fighter.posture is Posture.INJURED:
            return []
        for rank, enemy in enumerate(self.seen(place)[:_TARGETS_WEIGHED]):
            menace = self._menace(fighter, enemy)
            with self._moved_to(place):
                screen = cover(battle, fighter, enemy)
                strays = [e for e in aiming.at_risk(battle, fighter, enemy) if e.seat != enemy.seat]
            prone = enemy.posture is not Posture.UPRIGHT
            value = menace.shot(self._gap(enemy, place), screen, prone=prone, moved=moved)
            value *= self.errand.zeal * (0.8 if rank else 1.0) / (1 + FRIENDLY_FIRE * len(strays))
            found.append(Opening(value, enemy.at))
        return found

    def _menace(self, attacker: Fighter, target: Fighter) -> Menace:
        if (key := (attacker.id, target.id)) not in self._menaces:
            own = attacker is self.fighter
            self._menaces[key] = Menace(
                self.battle, attacker, target, splash=own, upset=self.upset if own else None
            )
        return self._menaces[key]

    def _gap(self, enemy: Fighter, place: Point) -> float:
        return dist(place, enemy.at) - self.radius - self.battle.radius(enemy)

    def _apart(self, enemy: Fighter, place: Point) -> float:
        """On foot."""
        span = self.radius + self.battle.radius(enemy)
        if dist(place, enemy.at) > 2 * STAND_OFF:
            return self._gap(enemy, place)
        return way_to(chart_for(self.battle, enemy.seat), enemy.at).cost(place) - span

    @cached_property
    def _brawler(self) -> bool:
        """Whether it does far better in close combat than with its guns."""
        if not self.enemies:
            return False
        battle, fighter = self.battle, self.fighter
        enemy = min(self.enemies, key=lambda each: dist(each.at, fighter.at))
        shot = Menace(battle, fighter, enemy, splash=False).shot(STAND_OFF - 1, Cover.OPEN)
        return brawl_worth(battle, fighter, enemy, charging=True) > 2 * shot

    @cached_property
    def _threats(self) -> list[Threat]:
        battle, found = self.battle, []
        for enemy in [each for each in self.enemies if not attack_bar(each) and self.caution]:
            seen = sum([in_sight(battle, enemy, battle.base(each)) for each in self._friends])
            near = sum(
                [charge_chance(battle, enemy, self._apart(enemy, e.at)) for e in self._friends]
            )
            heed = (1.0 if enemy.ready else SPENT) / (4 if foes(battle, enemy) else 1)
            found.append(Threat(enemy, heed / (1 + SHARING * seen), heed / (1 + SHARING * near)))
        return found

    def _threat(self, threat: Threat, place: Point, prone: bool) -> float:
        enemy = threat.enemy
        battle, fighter, base = self.battle, self.fighter, Disc(place, self.radius)
        visible, distance = any(each is enemy for each in self.seen(place)), self._gap(enemy, place)
        if enemy.sentry:
            watched = visible and distance <= EARSHOT and (faces(enemy, base) or distance <= 3)
            return SPOTTED / (1 + cover(battle, enemy, fighter, base)) if watched else 0.0
        stride, upright = move(battle, enemy), enemy.posture is Posture.UPRIGHT
        if not visible and (not upright or distance > stride + STAND_OFF):
            return 0.0
        shot, on_foot = 0.0, self._apart(enemy, place)
        if visible:
            screen = cover(battle, enemy, fighter, base)
            shot = self._menace(enemy, fighter).shot(distance, screen, prone=prone)
        if upright and on_foot <= stride + STAND_OFF:
            close = self._menace(enemy, fighter).shot(
                max(0, on_foot - stride), Cover.OPEN, moved=True
            )
            shot = max(shot, FLANKING * close)
        chance = charge_chance(battle, enemy, on_foot) * upright
        charge = chance and chance * brawl_worth(battle, enemy, fighter, charging=True)
        return max(threat.shoots * shot, threat.charges * charge)

    @cached_property
    def _fallen(self) -> list[Fighter]:
        """The Seriously Injured friends that nobody else has settled beside."""
        battle = self.battle
        settled = [e for e in self._friends if e.posture is Posture.UPRIGHT and not e.ready]
        return [
            each
            for each in self._friends
            if each.posture is Posture.INJURED and self.fighter.posture is not Posture.INJURED
            if all(gap(battle.base(each), battle.base(other)) > ASSIST_RANGE for other in settled)
        ]

    @cached_property
    def _company(self) -> Way | None:
        others = [each.at for each in (*self._friends, *self.enemies)]
        if not others or not errands.needs_company(self.battle):
            return None
        return way_to(chart_for(self.battle, self.fighter.seat), *others)

    def _fellowship(self, place: Point) -> float:
        battle, base = self.battle, Disc(place, self.radius)
        helped = [e for e in self._fallen if reaches(battle, base, battle.base(e), ASSIST_RANGE)]
        value = ASSISTING * max([worth(battle, each) for each in helped], default=0.0)
        alone = self._company is not None and self._company.cost(place) > COMPANY + self.radius
        return value - LONELINESS * alone
