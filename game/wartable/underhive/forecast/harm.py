"""What hits do to their target: the chance of every condition that they can leave it in.

Left out: where Knockback shoves it to (into sludge or a pitfall), Nerve tests for other
casualties, and tactics cards. Owners keep the mildest Injury die, and attackers always pulverise.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from enum import IntEnum
from functools import cache
from math import comb
from typing import NamedTuple, TypeAlias

from wartable.underhive import hits, injuries, knockback, nerve, scenery
from wartable.underhive.battle import Battle
from wartable.underhive.characteristics import lasting_toughness, strength
from wartable.underhive.dice import FLESH, INJURY, OUT, SERIOUS
from wartable.underhive.forecast.chances import SIXTH, at_least, check_chance
from wartable.underhive.hooks import Guard, Hit
from wartable.underhive.state import Fighter, Posture
from wartable.underhive.status import Status, status
from wartable.underhive.terrain import TRAPS, Door, Marker
from wartable.underhive.words import Modifier

_FLESH, _SERIOUS, _OUT = (INJURY.faces.count(face) / 6 for face in (FLESH, SERIOUS, OUT))


class Fate(NamedTuple):
    """The chances of what one attack does to one target. For scenery, `out` is destroyed."""

    hit: float = 0.0
    pinned: float = 0.0
    """Pinned by the hit, whatever follows."""
    wounded: float = 0.0
    """Takes damage, or succumbs to gas."""
    injured: float = 0.0
    """A Flesh Wound or worse."""
    down: float = 0.0
    """A Serious Injury or worse."""
    out: float = 0.0
    blinded: float = 0.0
    burning: float = 0.0
    broken: float = 0.0
    """By a Fear weapon."""
    wounds_lost: float = 0.0
    """No chance, but how many a fighter loses on average."""

    def scaled(self, chance: float) -> "Fate":
        return Fate(*[each * chance for each in self])


class Harm(IntEnum):
    NONE = 0
    HIT = 1
    WOUNDED = 2
    INJURED = 3
    DOWN = 4
    OUT = 5


class Condition(NamedTuple):
    """One way that a fighter may be, part of the way through an attack."""

    wounds: int
    flesh_wounds: int
    posture: Posture
    spent: tuple[str, ...]
    harm: Harm = Harm.NONE
    pinned: bool = False
    blinded: bool = False
    burning: bool = False
    broken: bool = False
    volley: tuple[str, int, int] | None = None
    """The weapon whose hits are being rolled together, and the Toughness and save they meet."""
    wounds_lost: int = 0

    def worsened(self, harm: Harm) -> "Condition":
        return self if harm <= self.harm else self._replace(harm=harm)


Spread: TypeAlias = dict[Condition, float]
Barrage: TypeAlias = Mapping[tuple[int, ...], float]
"""The chance of each run of hits, each hit by its number from `Victim.number`."""


def scratch(battle: Battle) -> Battle:
    """A copy that may be changed freely."""
    return Battle(battle.state.copy(), battle.content, [])


def mixed(parts: Iterable[tuple[Spread, float]]) -> Spread:
    total: Spread = defaultdict(float)
    for spread, share in parts:
        if share > 0:
            for condition, chance in spread.items():
                total[condition] += chance * share
    return total


def fate_of(spread: Spread) -> Fate:
    totals = [0.0] * len(Fate._fields)
    for each, chance in spread.items():
        harm, there = each.harm, each.harm is not Harm.OUT
        worse = [harm >= least for least in (Harm.WOUNDED, Harm.INJURED, Harm.DOWN, Harm.OUT)]
        marks = harm >= Harm.HIT, each.pinned, *worse, each.blinded, each.burning and there
        for index, marked in enumerate((*marks, each.broken, each.wounds_lost)):
            totals[index] += chance * marked
    return Fate(*totals)


def wound_chance(hit: Hit, against: int) -> float:
    return 1.0 if hit.sure_wound else at_least(hits.wound_need(hit.strength, against))


class Tally:
    """The different hits of an attack. Those that would do the same have the same number."""

    def __init__(self) -> None:
        self.hits: list[Hit] = []
        self._numbers: dict[tuple[object, ...], int] = {}

    def number(self, hit: Hit) -> int:
        key = hit.name, hit.strength, hit.total_damage, hit.doubled, hit.sure_wound, hit.no_save
        if key not in self._numbers:
            self._numbers[key] = len(self.hits)
            self.hits.append(hit)
        return self._numbers[key]


class Victim(Tally):
    """A fighter of a scratch battle, which is changed to match each condition in turn."""

    def __init__(self, battle: Battle, fighter: Fighter) -> None:
        super().__init__()
        self.battle = battle
        self.fighter = fighter
        self.start = Condition(fighter.wounds, fighter.flesh_wounds, fighter.posture, fighter.spent)
        self._steps: dict[tuple[Condition, int], Spread] = {}
        self._blocked: bool | None = None
        brink = injuries.on_the_brink(battle, fighter)
        self._falls = 1 - check_chance(battle, fighter, "initiative") if brink else 0.0

    def become(self, condition: Condition) -> Fighter:
        fighter = self.fighter
        fighter.wounds, fighter.flesh_wounds, fighter.posture, fighter.spent = condition[:4]
        return fighter

    def number(self, hit: Hit) -> int:
        if "trait.blast" not in hit.hooks and hit.natural >= self._shove_need(hit):
            hit = self._crushed(hit)
        return super().number(hit)

    def caught(self, hit: Hit) -> Barrage:
        """One hit from a blast or a template."""
        shoved = at_least(self._shove_need(hit)) if "trait.blast" in hit.hooks else 0.0
        barrage: dict[tuple[int, ...], float] = defaultdict(float)
        barrage[(self.number(hit),)] += 1 - shoved
        if shoved:
            barrage[(self.number(self._crushed(hit)),)] += shoved
        return barrage

    def after(self, before: Spread, barrage: Barrage) -> Spread:
        """One attack. Runs of hits that end alike are worked out together."""
        waiting: dict[tuple[int, ...], list[tuple[Spread, float]]] = defaultdict(list)
        for run, chance in barrage.items():
            waiting[run].append((before, chance))
        while run := max(waiting, key=len):
            spread = mixed(waiting.pop(run))
            waiting[run[1:]] += [(self._step(e, run[0]), chance) for e, chance in spread.items()]
        self.become(self.start)
        ends = mixed(waiting[()])
        return mixed([({each._replace(volley=None): 1.0}, share) for each, share in ends.items()])

    def _shove_need(self, hit: Hit) -> int:
        able = knockback.TRAIT in hit.hooks and hit.origin is not None
        return strength(self.battle, self.fighter) if able else hits.CANNOT

    def _crushed(self, hit: Hit) -> Hit:
        """The hit as it is once it has knocked the fighter back."""
        if self._blocked is None:
            assert hit.origin is not None
            self._blocked = knockback.is_blocked(self.battle, self.fighter, hit.origin)
        return replace(hit, extra_damage=hit.extra_damage + self._blocked)

    def _step(self, before: Condition, number: int) -> Spread:
        if (before, number) not in self._steps:
            hit = self.hits[number]
            parts = [(self._strike(each, hit), share) for each, share in self._meet(before, hit)]
            self._steps[before, number] = mixed(parts)
        return self._steps[before, number]

    def _meet(self, before: Condition, hit: Hit) -> Iterable[tuple[Condition, float]]:
        """What comes once for each weapon, ahead of its wound rolls."""
        if before.harm is Harm.OUT or (before.volley and before.volley[0] == hit.name):
            return [(before, 1.0)]
        battle, fighter = self.battle, self.become(before)
        guard = hits.guard_against(battle, hit, fighter)
        met = before.worsened(Harm.HIT)._replace(volley=(hit.name, guard.toughness, guard.save))
        parts = [({met: 1.0}, 1.0)]
        if hit.pins and not before.volley and status(battle, fighter) is Status.ACTIVE:
            steely = hit.ranged and battle.has(fighter, "skill.nerves-of-steel")
            stays = check_chance(battle, fighter, "cool") if steely else 0.0
            pinned = self._prone(met._replace(pinned=True), Posture.PINNED)
            parts = [({met: 1.0}, stays), (pinned, 1 - stays)]
        spread = mixed(parts)
        if "trait.blaze" in hit.hooks and not fighter.burning:
            alight = {each._replace(burning=True): share for each, share in spread.items()}
            spread = mixed([(spread, 0.5), (alight, 0.5)])
        return spread.items()

    def _prone(self, before: Condition, posture: Posture) -> Spread:
        falls = self._falls if before.posture is Posture.UPRIGHT else 0.0
        return _either(before.worsened(Harm.OUT), falls, before._replace(posture=posture))

    def _strike(self, before: Condition, hit: Hit) -> Spread:
        if before.harm is Harm.OUT:
            return {before: 1.0}
        battle, fighter = self.battle, self.fighter
        assert before.volley
        guard = Guard(*before.volley[1:])
        if "trait.gas" in hit.hooks:
            gassed = at_least(min(6, guard.toughness))
            injury = self._injure(before.worsened(Harm.WOUNDED), 1, hit)
            return mixed([({before: 1.0}, 1 - gassed), (injury, gassed)])
        if "trait.flash" in hit.hooks:
            goggles = "wargear.photo-goggles"
            modifiers = [Modifier(1, "Photo-goggles", goggles)] * battle.has(fighter, goggles)
            blinks = check_chance(battle, fighter, "initiative", modifiers)
            return _either(before, blinks, before._replace(blinded=True))
        through = wound_chance(hit, guard.toughness) * (1 - at_least(hits.save_need(hit, guard)))
        through *= 1 - SIXTH * hits.may_dodge(battle, hit, fighter)
        pellets = [self._wound({before: 1.0}, hit, through)]
        if "trait.scattershot" in hit.hooks:
            for _ in range(5):
                pellets.append(self._wound(pellets[-1], replace(hit, doubled=False), through))
        return mixed([(each, 1 / len(pellets)) for each in pellets])

    def _wound(self, spread: Spread, hit: Hit, through: float) -> Spread:
        parts, damage = [(spread, 1 - through)], hit.total_damage
        for each, chance in spread.items():
            lost = min(each.wounds, damage)
            hurt = each.worsened(Harm.WOUNDED)._replace(
                wounds=each.wounds - lost, wounds_lost=each.wounds_lost + lost
            )
            spared = hurt.wounds or hurt.harm is Harm.OUT
            result = {hurt: 1.0} if spared else self._injure(hurt, damage, hit)
            parts.append((result, chance * through))
        return mixed(parts)

    def _injure(self, before: Condition, count: int, hit: Hit) -> Spread:
        battle, fighter = self.battle, self.become(before)
        if "trait.fear" in hit.hooks:
            friends = nerve.steadying_friends(battle, fighter, "nerve.test")
            modifiers = [friends, Modifier(-2, "Fear", "trait.fear")]
            holds = check_chance(battle, fighter, "cool", modifiers)
            return _either(before, holds, before._replace(broken=True))
        assert before.volley
        _, when_hit, _ = before.volley
        if "trait.toxin" in hit.hooks:
            kills, fells = _toxin(when_hit)
            out, down = {before.worsened(Harm.OUT): 1.0}, self._felled(before)
            return mixed([(out, kills), (down, fells), ({before: 1.0}, 1 - kills - fells)])
        kept, spare = injuries.injury_dice(battle, fighter, count)
        if battle.has(fighter, injuries.BIO_BOOSTER) and injuries.BIO_BOOSTER not in before.spent:
            before = before._replace(spent=(*before.spent, injuries.BIO_BOOSTER))
        pulverises = "trait.pulverise" in hit.hooks and hit.attacker is not None
        worse = at_least(min(6, when_hit)) if pulverises else 0.0
        left = lasting_toughness(battle, fighter)
        parts: list[tuple[Spread, float]] = []
        for flesh, serious, chance in _injury_roll(kept, spare, worse):
            hurt = before.worsened(Harm.INJURED)._replace(flesh_wounds=before.flesh_wounds + flesh)
            if flesh < left:
                parts.append((self._felled(hurt) if serious else {hurt: 1.0}, chance))
        lost = 1 - sum([chance for _, chance in parts])
        return mixed([*parts, ({before.worsened(Harm.OUT): 1.0}, lost)])

    def _felled(self, before: Condition) -> Spread:
        return self._prone(before.worsened(Harm.DOWN), Posture.INJURED)


def _either(first: Condition, chance: float, second: Condition) -> Spread:
    return mixed([({first: 1.0}, chance), ({second: 1.0}, 1 - chance)])


@cache
def _toxin(against: int) -> tuple[float, float]:
    """The chances that the dose beats the fighter's roll, and that it equals it."""
    beats = sum([at_least(against + face + 1, 2) for face in range(1, 7)]) / 6
    return beats, sum([at_least(against + face, 2) for face in range(1, 7)]) / 6 - beats


@cache
def _injury_roll(kept: int, spare: int, pulverised: float) -> list[tuple[int, bool, float]]:
    """Each result but Out of Action: Flesh Wounds, whether it is Serious, and its chance."""
    if spare:
        no_flesh = (1 - _FLESH) ** (kept + spare)
        rolls = [(1, False, 1 - no_flesh), (0, True, no_flesh - _OUT ** (kept + spare))]
    else:
        rolls = [
            (flesh, flesh < kept, comb(kept, flesh) * _FLESH**flesh * _SERIOUS ** (kept - flesh))
            for flesh in range(kept + 1)
        ]
    changed = [(flesh - 1, True, chance * pulverised) for flesh, _, chance in rolls if flesh]
    same = [(f, serious, chance * (1 - pulverised * (f > 0))) for f, serious, chance in rolls]
    return [each for each in (*same, *changed) if each[2]]


def scenery_fate(piece: Door | Marker, runs: Iterable[tuple[list[Hit], float]]) -> Fate:
    """`runs` has each way that the piece may be hit, with its chance. A trap is out once gone."""
    struck = damaged = destroyed = 0.0
    for run, chance in runs:
        struck += chance * bool(run)
        if isinstance(piece, Marker) and piece.kind in TRAPS:
            gone = chance * (1 - (1 - at_least(3)) ** len(run))
            damaged, destroyed = damaged + gone, destroyed + gone
            continue
        left = {piece.wounds: 1.0}
        for hit in filter(scenery.harmful, run):
            guard = scenery.guard_of(piece)
            unsaved = 1 - at_least(hits.save_need(hit, guard))
            left = _battered(left, hit, wound_chance(hit, guard.toughness) * unsaved)
        damaged += chance * (1 - left.get(piece.wounds, 0.0))
        destroyed += chance * left.get(0, 0.0)
    return Fate(struck, 0.0, damaged, destroyed, destroyed, destroyed)


def _battered(left: dict[int, float], hit: Hit, wounding: float) -> dict[int, float]:
    pellets = 6 if "trait.scattershot" in hit.hooks else 1
    total: dict[int, float] = defaultdict(float)
    for pellet in range(pellets):
        damage = (replace(hit, doubled=False) if pellet else hit).total_damage
        before, left = left, defaultdict(float)
        for wounds, chance in before.items():
            left[wounds] += chance * (1 - wounding)
            left[max(0, wounds - damage)] += chance * wounding
        for wounds, chance in left.items():
            total[wounds] += chance / pellets
    return total
