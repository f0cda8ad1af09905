"""Which of a unit's weapons can be used on which targets, and why not."""

from collections import Counter
from collections.abc import Hashable, Iterator
from functools import cached_property
from math import inf
from typing import NamedTuple, TypeAlias

from wartable.doubles import keywords
from wartable.doubles.battle import Battle
from wartable.doubles.combat import traits
from wartable.doubles.combat.terms import Arm, Modifier, Stance
from wartable.doubles.forces import Trait, Weapon
from wartable.doubles.ground import sight
from wartable.doubles.ground.survey import ENGAGEMENT, Survey, supposing, survey
from wartable.doubles.powers import effects
from wartable.doubles.powers.boons import Stat
from wartable.doubles.powers.terms import Striking
from wartable.doubles.state import Model, Phase, Place, Unit
from wartable.geometry.massed.bases import SLACK

Reason: TypeAlias = tuple[str, str]
"""A rule, and why it forbids something."""

LARGE = "monster/vehicle"
SNAP_RANGE = 24
PLUNGING_RANGE = 12
HEAVY_MOVE = 3
_ARRIVALS = frozenset({"set-up", "ingress", "disembark"})
_MOVES = _ARRIVALS | {"normal", "advance", "fall-back"}
_SHOOTER_ENGAGED = Modifier("while engaged", -1, "doubles.shooting.close-quarters")
_TARGET_ENGAGED = Modifier("engaged target", -1, "doubles.shooting.engaged-target")


class Held(NamedTuple):
    """A model's copies of one weapon."""

    model: Model
    weapon: Weapon
    copies: int
    lender: tuple[str, int] | None = None

    @property
    def bearer(self) -> tuple[str, int]:
        return self.lender or ("", self.model.id)


class Supposed(NamedTuple):
    """Instead of the table: every model is this far from the target, and sees it."""

    distance: float
    cover: bool = False


def ground_for(battle: Battle, unit: Unit) -> Survey:
    """Slain models that make their last attacks stand where they fell."""
    if unit is battle.unit[unit.id]:
        return survey(battle)
    return supposing(battle, unit, [each.at for each in unit.models])


class Reach:
    """One unit's ranged or melee weapons, as things stand. It changes nothing."""

    def __init__(
        self,
        battle: Battle,
        unit: Unit,
        *,
        melee: bool = False,
        snap: bool = False,
        only: Unit | None = None,
        supposed: Supposed | None = None,
    ) -> None:
        self.battle, self.unit, self.melee, self.snap = battle, unit, melee, snap
        self._only, self._supposed = only, supposed
        self._table = survey(battle)
        self._ground = self._table if supposed else ground_for(battle, unit)
        self._place = {each.id: place for place, each in enumerate(unit.models)}
        self._lines: dict[str, _Lines] = {}
        self._terms: dict[Hashable, _Terms | Reason] = {}
        self._arms: dict[str, list[Arm]] = {}

    @cached_property
    def deck(self) -> int:
        """How many passengers' weapons it may fire."""
        if self.melee or not self._own_phase or not self.battle.passengers(self.unit):
            return 0
        trait = effects.trait(self.battle, self.unit, "firing-deck")
        return trait.value.plus if trait else 0

    @cached_property
    def held(self) -> list[Held]:
        found = [each for model in self.unit.models for each in self._carried(self.unit, model)]
        for rider in self.battle.passengers(self.unit) if self.deck else ():
            for model in () if "shoot" in rider.did else rider.models:
                lent = (each.weapon for each in self._carried(rider, model))
                found += [Held(self.unit.models[0], e, 1, (rider.id, model.id)) for e in lent]
        return found

    @cached_property
    def foes(self) -> list[str]:
        if self._supposed:
            return [self._only.id] if self._only and self._supposed.distance <= ENGAGEMENT else []
        return [*dict.fromkeys(self._ground.foes(self.unit) + self._table.foes(self.unit))]

    @cached_property
    def targets(self) -> list[Unit]:
        """The enemies that it can attack, the nearest first."""
        ground, unit = self._ground, self.unit
        ids = [self._only.id] if self._only else self.foes if self.melee else ground.enemies(unit)
        near = sorted(ids, key=lambda each: ground.gap(unit, each))
        return [self.battle.unit[each] for each in near if self.arms(self.battle.unit[each])]

    def arms(self, target: Unit) -> list[Arm]:
        """Every way to use a weapon on it. Some rule others out."""
        if target.id not in self._arms:
            held = [] if self.why_not(target) else self.held
            ways = (self.arm(e, index, target) for e in held for index in self.profiles(e.weapon))
            self._arms[target.id] = [each for each in ways if isinstance(each, Arm)]
        return self._arms[target.id]

    def profiles(self, weapon: Weapon) -> list[int]:
        return [n for n, each in enumerate(weapon.profiles) if self.melee != bool(each.range)]

    def why_not(self, target: Unit) -> Reason | None:
        """What holds for all of its weapons."""
        battle, unit, name = self.battle, self.unit, target.name
        if target.team == unit.team:
            return "force.neutral", "Your own and your teammate's units cannot be attacked."
        if not target.models:
            return "core.destroyed", f"{name} is destroyed."
        if self._supposed:
            return None
        if target.place is not Place.TABLE:
            return "core.off-battlefield", f"{name} is not on the table."
        if self._only and target.id != self._only.id:
            return "shooting.targets", f"It may attack only {self._only.name}."
        if self.melee:
            if keywords.has(battle, unit, "aircraft") and not keywords.has(battle, target, "fly"):
                return "fight.attacks", "Aircraft fight only units that can fly."
        elif self.snap and not self._ground.within(unit, target, SNAP_RANGE):
            return "shooting.snap", f"A snap shot reaches only {SNAP_RANGE}″."
        elif target.id not in self.foes and self._engaged(target):
            large = keywords.has(battle, target, LARGE)
            return None if large else ("shooting.engaged-target", f"{name} is engaged.")
        return None

    def arm(self, held: Held, index: int, target: Unit) -> Arm | Reason:
        model, weapon = held.model, held.weapon
        if held.copies <= 0:
            return "core.one-shot", f"{weapon.name} has been used already."
        key = model.squad, model.kind, model.id * self._lone(model), weapon.id, index, target.id
        if (terms := self._terms.get((key, not held.lender))) is None:
            terms = self._terms[key, not held.lender] = self._terms_of(held, index, target)
        if not isinstance(terms, _Terms):
            return terms
        lines, place, stance = self._lines_to(target), self._place[model.id], terms.stance
        gap = lines.gaps[place] - SLACK
        if gap > terms.range:
            if self.melee:
                return "fight.attacks", f"That model is not engaged with {target.name}."
            return "shooting.targets", f"{target.name} is out of range of {weapon.name}."
        if not self.melee:
            indirect = 0
            if not lines.seen[place] and not (indirect := self._blind(terms, target)):
                return "shooting.targets", f"That model cannot see {target.name}."
            plunging = stance.plunging and gap <= PLUNGING_RANGE and not indirect
            close = gap <= terms.range / 2 and terms.halves
            stance = Stance(close, lines.cover[place], plunging, *stance[3:6], indirect)
        return Arm(model, weapon, index, target, terms.traits, stance, held.copies, held.lender)

    def indirect_need(self, target: Unit) -> int:
        battle, unit = self.battle, self.unit
        still = not unit.travelled and _MOVES.isdisjoint(unit.did)
        spotters = (each for each in battle.units(unit.team) if battle.friendly(unit.seat, each))
        return 4 if still and any(sight.visible(battle, e, target) for e in spotters) else 6

    @cached_property
    def hurried(self) -> bool:
        """Whether it may fire only Assault weapons."""
        advanced = "advance" in self.unit.did
        return advanced and not effects.on(self.battle, self.unit, Stat.SHOOT_AFTER_ADVANCE)

    def is_large(self, model: Model) -> bool:
        return keywords.model_has(self.battle, self.unit, model, LARGE)

    @property
    def _own_phase(self) -> bool:
        state = self.battle.state
        own = state.phase is Phase.SHOOTING and state.turn == self.unit.team
        return not self.snap and (own or bool(self._supposed))

    def _lone(self, model: Model) -> bool:
        return self.battle.kind(self.unit, model).character

    def _carried(self, unit: Unit, model: Model) -> Iterator[Held]:
        for id_, copies in Counter(self.battle.kind(unit, model).weapons).items():
            weapon = self.battle.content.weapons[id_]
            if self.profiles(weapon):
                yield Held(model, weapon, copies - model.spent.count(id_))

    def _engaged(self, target: Unit) -> bool:
        if self._supposed:
            return target.id in self.foes
        return self._ground.engaged(target) or self._table.engaged(target)

    def _terms_of(self, held: Held, index: int, target: Unit) -> "_Terms | Reason":
        battle, unit, model, weapon = self.battle, self.unit, held.model, held.weapon
        profile = weapon.profiles[index]
        attack = Striking(unit, target, weapon, profile, self.melee, bool(held.lender))
        more = (
            0 if self.melee else effects.total(battle, unit, Stat.RANGE, model=model, attack=attack)
        )
        range_ = ENGAGEMENT if self.melee else profile.range + more
        if not self.melee and not self._supposed and not self._ground.within(unit, target, range_):
            return "shooting.targets", f"{target.name} is out of range of {weapon.name}."
        own = traits.of(battle, model, attack)
        if "hunter" not in own and any(each.name == "hunter" for each in profile.traits):
            return "weapon.hunter", f"{profile.name} cannot be used on such a target."
        if self.melee:
            aloft = keywords.has(battle, target, "aircraft")
            if aloft and not keywords.model_has(battle, unit, model, "fly"):
                return "fight.attacks", "Only models that can fly fight aircraft."
            return _Terms(own, range_, Stance(), False)
        engaged, point_blank = self._engaged(target), target.id in self.foes
        point_blank &= "close-quarters" in own
        if held.lender and "one-shot" in own:
            return "core.firing-deck", "A One Shot weapon cannot be lent."
        if self.hurried and "assault" not in own:
            return "shooting.assault", "After advancing it fires only Assault weapons."
        if engaged and "blast" in own:
            return "weapon.blast", "A Blast weapon cannot target an engaged unit."
        if self.foes and not point_blank and not self.is_large(model):
            reason = "While engaged it fires only Close-Quarters weapons, at the units it fights."
            return "shooting.close-quarters", reason
        penalties = [_SHOOTER_ENGAGED] * bool(self.foes)
        penalties += [_TARGET_ENGAGED] * (engaged and keywords.has(battle, target, LARGE))
        steady = "heavy" in own and self._own_phase and not self.foes
        steady &= unit.travelled <= HEAVY_MOVE + SLACK and _ARRIVALS.isdisjoint(unit.did)
        towering = keywords.model_has(battle, unit, model, "towering")
        stance = Stance(
            False, False, towering, steady, () if point_blank else (*penalties,), self.snap
        )
        return _Terms(own, range_, stance, "melta" in own or "rapid-fire" in own)

    def _blind(self, terms: "_Terms", target: Unit) -> int:
        """What an indirect shot at an unseen target needs, or 0 if there can be none."""
        if (
            "indirect-fire" not in terms.traits
            or self.snap
            or self.foes
            or "advance" in self.unit.did
        ):
            return 0
        lone = sight.lone_range(self.battle, target)
        near = lone == inf or self._ground.within(self.unit, target, lone)
        return self.indirect_need(target) if near else 0

    def _lines_to(self, target: Unit) -> "_Lines":
        if target.id not in self._lines:
            lines = _Lines(self.battle, self.unit, target, self._ground)
            if supposed := self._supposed:
                count = len(self.unit.models)
                lines.gaps, lines.seen = [supposed.distance] * count, [True] * count
                lines.cover = [supposed.cover] * count
            self._lines[target.id] = lines
        return self._lines[target.id]


class _Terms(NamedTuple):
    """What is the same for all of a unit's models of one kind."""

    traits: dict[str, Trait]
    range: float
    stance: Stance
    halves: bool
    """Whether half range matters."""


class _Lines:
    """From each model to one target, each worked out only if it is needed."""

    def __init__(self, battle: Battle, unit: Unit, target: Unit, ground: Survey) -> None:
        self._between, self._ground = (battle, unit, target), ground

    @cached_property
    def gaps(self) -> list[float]:
        found: list[float] = self._ground.model_gaps(*self._between[1:]).tolist()
        return found

    @cached_property
    def seen(self) -> list[bool]:
        found: list[bool] = sight.seeing(*self._between, inf, self._ground).tolist()
        return found

    @cached_property
    def cover(self) -> list[bool]:
        found: list[bool] = sight.cover(*self._between, self._ground).tolist()
        return found
