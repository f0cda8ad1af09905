"""What a place is worth to one unit: quests, its own attacks, the enemy's, and what comes next.

Many places are weighed at once. Each is a shape: the places of all its models, or of a few that
outline it.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple, TypeAlias

import numpy as np

from wartable.bots.fantasy import sparring, zones
from wartable.bots.fantasy.sparring import Harm, Profile
from wartable.bots.fantasy.survey import charge_chances
from wartable.bots.fantasy.worth import Stakes
from wartable.fantasy import stats
from wartable.fantasy.state import HEIGHT, WIDTH, Phase, Unit
from wartable.geometry.massed.bases import (
    Flags,
    Numbers,
    Places,
    apart,
    crossings,
    segment_distances,
)

WARINESS = 0.6
"""What the enemy's next attacks count for, against its own now."""
DISTRACTION = 0.4
"""How much each other unit within an enemy's reach draws off its attacks."""
ONWARD = 0.55
"""What next round's ground and attacks count for."""
AURA = 0.05
"""The share of a unit's worth that an aura, or a caster within reach, adds."""
BRINK = 0.25
"""The share of its worth that a unit risks by standing within one flight of an edge."""
GLIMPSE, SCREENED = 0.1, 0.4
"""The share of a volley that gets past an obstacle, or a unit, on the line of its middle."""
DETOUR = 3.0
"""The inches added to a charge with something in the way."""
MARGIN = 0.3
"""Added to a charge's length, since a straight line is the best case."""

_Bands: TypeAlias = Callable[[Profile, Profile], tuple[tuple[float, Harm], ...]]


class Term(NamedTuple):
    """One consideration. It has a row for each shape, and a column for each thing it concerns."""

    values: Numbers
    reasons: Sequence[str]
    adds_up: bool = False
    """Otherwise only the best column counts."""

    @property
    def total(self) -> Numbers:
        values = self.values
        total: Numbers = values.sum(axis=1) if self.adds_up else values.max(axis=1, initial=0)
        return total


class Ground:
    """`profile` stands in for the unit's own, to try a spell on it."""

    def __init__(self, stakes: Stakes, unit: Unit, profile: Profile | None = None) -> None:
        self.stakes, self.survey, self.unit = stakes, stakes.survey, unit
        self.profile = profile or self.survey.profile(unit)
        self.enemies = self.survey.sides[1 - unit.seat]
        self._friends = [each for each in self.survey.sides[unit.seat] if each is not unit]
        self._theirs = [self.survey.profile(each) for each in self.enemies]
        self._radius = stakes.battle.radius(unit)

    @property
    def here(self) -> Numbers:
        """The shape that it has now, as a list of one."""
        return self.survey.layout.bases[self.unit.id][None, :, :2]

    def value(self, shapes: Numbers, eager: Numbers | float, stride: float = 0) -> Numbers:
        return sum((e.total for e in self.terms(shapes, eager, stride)), np.zeros(len(shapes)))

    def terms(self, shapes: Numbers, eager: Numbers | float, stride: float = 0) -> list[Term]:
        """`eager` is 1 where it may still shoot and charge, after moving `stride` more inches."""
        short, middles = (
            zones.shortfalls(self.stakes.battle, self.unit, shapes),
            shapes.mean(axis=1),
        )
        aims = [zones.aim_of(each) for each in range(short.shape[1])]
        terms = [Term((short <= 0) * self._prices, aims, adds_up=True), *self._company(middles)]
        if self.survey.rounds_left:
            nearness = 0.5 ** (short.clip(0) / (self.profile.speed + 3))
            onward = [f"{each} next round" for each in aims]
            terms.append(Term(ONWARD * self._prices * nearness, onward))
        return terms + self.fighting(shapes, eager, stride)

    @staticmethod
    def reasons(terms: Sequence[Term], against: Sequence[Term] | None = None) -> list[str]:
        """What each shape gains most on the first of `against`, or else on the first of its own."""
        gains, columns = [], []
        for term, old in zip_longest(terms, terms if against is None else against):
            values = term.values - old.values[0] if old and term.adds_up else term.values
            gains.append(term.total - (old.total[0] if old else 0))
            columns.append(values.argmax(axis=1))
        most = np.array(gains)
        return [
            terms[top].reasons[columns[top][row]] if most[top, row] > 1e-3 else "to keep its ranks"
            for row, top in enumerate(most.argmax(axis=0).tolist())
        ]

    def gaps(self, shapes: Numbers) -> Numbers:
        """From each shape to each enemy."""
        layout = self.survey.layout
        bases = layout.bases_of_all(each.id for each in self.enemies)
        firsts = np.cumsum([0, *(len(each.models) for each in self.enemies[:-1])])
        away = apart(shapes.reshape(-1, 2), bases).reshape(*shapes.shape[:2], -1).min(axis=1)
        return np.minimum.reduceat(away - bases[:, 2], firsts, axis=1) - self._radius

    @cached_property
    def fights(self) -> Numbers:
        """What it would gain by a melee with each enemy, at its next chance."""
        later = not self.survey.to_come(self.unit.seat, Phase.COMBAT)
        pairs = zip(self.enemies, self._theirs, strict=True)
        melee = self.stakes.melee
        gains = np.array([melee(self.unit, self.profile, *each, later=later) for each in pairs])
        return gains if not later or self.survey.rounds_left else np.zeros(len(gains))

    @cached_property
    def _prices(self) -> Numbers:
        count = zones.MARKERS + len(self.stakes.battle.battlefield.markers)
        return np.array([self.stakes.outlook.price(self.unit, each) for each in range(count)])

    def fighting(self, shapes: Numbers, eager: Numbers | float, stride: float = 0) -> list[Term]:
        """Those of the `terms` that are attacks, by it or on it."""
        if not self.enemies:
            return []
        survey, profile, seat = self.survey, self.profile, self.unit.seat
        gaps, sight = self.gaps(shapes), self._sight(shapes.mean(axis=1))
        engaged, near = gaps < 0.05, gaps - stride
        free = np.reshape(eager, (-1, 1)) * ~engaged.any(axis=1, keepdims=True)
        paths = gaps + MARGIN + DETOUR * (sight < 1)
        charges = charge_chances(paths - stride, profile.charge) * self.fights.clip(0)
        shots = self._shots(sparring.volleys, "ranged", near) * sight
        spells = self._shots(sparring.bolts, "spell", near) * sight

        def named(words: str) -> list[str]:
            return [words.format(each.name) for each in self.enemies]

        has_turn = survey.rounds_left > 0 or survey.to_come(seat, Phase.CHARGE)
        terms = [
            Term(
                shots * free * (has_turn and not self.unit.forfeits_shooting), named("to shoot {}")
            ),
            Term(spells * has_turn, named("to cast at {}")),
            Term(charges * free, named("to charge {}")),
            Term(engaged * self.fights.clip(0), named("to fight {}"), adds_up=True),
            Term(engaged * self.fights.clip(None, 0), named("to get clear of {}"), adds_up=True),
        ]
        if survey.rounds_left:
            nearness = 0.5 ** ((paths - profile.speed - 3).clip(0) / (profile.speed + 3))
            shots = self._shots(sparring.volleys, "ranged", gaps - profile.speed / 2, easing=8)
            shots += self._shots(sparring.bolts, "spell", gaps - profile.speed / 2, easing=8)
            prey = self._next_fights.clip(0) * nearness + shots * (1 + sight) / 2
            terms.append(Term(ONWARD * prey, named("to close on {}")))
        if survey.rounds_left or survey.to_come(1 - seat, Phase.COMBAT):
            danger = self._danger(gaps, paths, sight, engaged)
            terms.append(Term(-danger, named("to keep away from {}"), adds_up=True))
        return terms

    @cached_property
    def _next_fights(self) -> Numbers:
        pairs, melee = zip(self.enemies, self._theirs, strict=True), self.stakes.melee
        return np.array([melee(self.unit, self.profile, *each, later=True) for each in pairs])

    def _shots(self, bands: _Bands, how: str, gaps: Numbers, easing: float = 0) -> Numbers:
        """The back ranks fall out of range before the front one does."""
        if not (self.profile.spells if how == "spell" else self.profile.range):
            return np.zeros(gaps.shape)
        ranges, values = self._bands(bands, how)
        depth = easing or (0.1 if self.profile.models == 1 else 2.5)
        shares = ((ranges - gaps[..., None] + easing) / depth).clip(0, 1)
        best: Numbers = (shares * values).max(axis=2)
        return best

    def _bands(self, bands: _Bands, how: str) -> tuple[Numbers, Numbers]:
        """Its ranges, and the worth of an attack on each enemy at each."""
        survey, loss = self.survey, self.stakes.loss
        later = not survey.to_come(self.unit.seat, Phase.SHOOTING)
        rows = [bands(self.profile, each) for each in self._theirs]
        values = [
            [loss(enemy, harm, how, later=later) for _, harm in row]
            for enemy, row in zip(self.enemies, rows, strict=True)
        ]
        clean = [[0.5 if survey.layout.foes(each.id) else 1.0] for each in self.enemies]
        return np.array([reach for reach, _ in rows[0]]), np.array(values) * clean

    def _danger(self, gaps: Numbers, paths: Numbers, sight: Numbers, engaged: Flags) -> Numbers:
        """From each enemy. All together, they can take no more than the unit has to lose."""
        stride, bonus, blow, grapple, reach, shot = self._threats
        tied = engaged.any(axis=1, keepdims=True)
        charges = charge_chances(paths - stride, bonus) * blow
        shots = ((reach + stride - gaps) / 3).clip(0, 1) * (1 + 2 * sight) / 3 * shot
        danger = np.where(engaged, grapple, charges + shots * (1 - tied / 2))
        most = self.stakes.remaining(self.unit) + 1
        crowding = 1 + danger.clip(0).sum(axis=1, keepdims=True) / most / 2
        weighed: Numbers = WARINESS * self.stakes.caution * danger / crowding
        return weighed

    @cached_property
    def _threats(self) -> Numbers:
        stakes, survey, unit, own = self.stakes, self.survey, self.unit, self.profile
        later, rows = not survey.to_come(1 - unit.seat, Phase.COMBAT), []
        for enemy, theirs in zip(self.enemies, self._theirs, strict=True):
            stride, foes = survey.stride(enemy, theirs), survey.layout.foes(enemy.id)
            ready = (0.4 * later if enemy.routed else 1) * (0.3 if {*foes} - {unit.id} else 1)
            blow = stakes.melee(enemy, theirs, unit, own, later=later)
            bands = [(*each, "ranged") for each in sparring.volleys(theirs, own)[:1]]
            bands += [(*each, "spell") for each in sparring.bolts(theirs, own)[:1]]
            shot = sum([stakes.loss(unit, harm, how, later=later) for _, harm, how in bands])
            reach = max([theirs.range, *(each[0] for each in bands)])
            others = [survey.layout.gap(enemy.id, each.id) - stride for each in self._friends]
            charged, shot_at = (
                ready / (1 + DISTRACTION * sum([gap <= limit for gap in others]))
                for limit in (7, reach)
            )
            grapple = blow if later else 0.0
            threat = max(0.0, blow) * charged, grapple, reach, shot * shot_at
            rows.append((stride, theirs.charge, *threat))
        return np.array(rows).T

    def _sight(self, middles: Places) -> Numbers:
        """How clear the line is from each of these to each enemy's middle."""
        survey, count = self.survey, len(self.enemies)
        others = [*self.enemies, *self._friends]
        theirs = np.array([survey.middles[each.id] for each in others])
        starts, ends = np.repeat(middles, count, axis=0), np.tile(theirs[:count], (len(middles), 1))
        battle, field = survey.battle, survey.layout.field
        bulk = np.array([battle.radius(each) * len(each.models) ** 0.5 for each in others])
        screens = (segment_distances(theirs, starts, ends) < bulk).sum(axis=1) > 1
        walls = crossings(starts, ends, field.tails, field.heads).any(axis=1)
        return np.where(walls, GLIMPSE, np.where(screens, SCREENED, 1.0)).reshape(-1, count)

    def _company(self, middles: Places) -> list[Term]:
        """Auras given and had, and the table's edge."""
        stakes, survey, unit = self.stakes, self.survey, self.unit
        x, y = middles.T
        edge = np.minimum(np.minimum(x, WIDTH - x), np.minimum(y, HEIGHT - y))[:, None]
        brink = ((self.profile.speed + 3 - edge) / 3).clip(0, 1) * (self.profile.nerve < 11)
        risk = BRINK * stakes.caution * stakes.remaining(unit) * min(1, survey.rounds_left)
        terms = [Term(-risk * brink, ["to keep off the table's edge"], adds_up=True)]
        if not self._friends:
            return terms
        away = apart(middles, np.array([survey.middles[each.id] for each in self._friends]))
        away += [survey.profile(e).speed / 3 * survey.to_move(e) - 2.0 for e in self._friends]
        given, had, worths = self._auras
        within = ((given - away) / 2).clip(0, 1) * (given > 0) * worths
        sheltered = ((had - away) / 2).clip(0, 1) * (had > 0) * stakes.remaining(unit)
        names = [each.name for each in self._friends]
        terms.append(Term(AURA * within, [f"to support {each}" for each in names], adds_up=True))
        return [*terms, Term(AURA * sheltered, [f"to stay near {each}" for each in names])]

    @cached_property
    def _auras(self) -> Numbers:
        """For each friend: how far this unit's help reaches it, the reverse, and its worth."""
        battle, unit = self.stakes.battle, self.unit

        def helps(giver: Unit) -> list[tuple[float, str]]:
            spells = (battle.content.spells[each] for each in battle.type(giver).spells)
            found = [(each.range, "") for each in spells if each.target == "friend"]
            return found + [(e.aura, e.keyword) for e, _ in stats.auras_of(battle, giver)]

        def reach(found: list[tuple[float, str]], taker: Unit) -> float:
            return max([0, *(far for far, word in found if not word or battle.has(taker, word))])

        own, remaining = helps(unit), self.stakes.remaining
        return np.array(
            [(reach(own, e), reach(helps(e), unit), remaining(e)) for e in self._friends]
        ).T
