"""What a fighter is good for, roughly in credits. Gear and Advancements are judged by it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from wartable.campaign.books import Books, Role
from wartable.campaign.content import Lists
from wartable.underhive.content import Mode, Profile, Weapon

_BODY, _OFFENCE, _PINNING = 25.0, 110.0, 0.22
_REACH = ((24, 1.0), (16, 0.88), (12, 0.72), (0, 0.52))
"""How often a gun of at least this range has a target."""
_MORE_HITS = {"rapid-fire": 1.45, "blast": 1.6, "template": 1.5}
_EDGES = {
    **{"blaze": 1.3, "knockback": 1.08, "parry": 1.12, "power": 1.12, "pulverise": 1.1},
    **{"shock": 1.12, "versatile": 1.15, "disarm": 1.04, "entangle": 1.06, "backstab": 1.04},
    **{"unstable": 0.6, "scarce": 0.9, "limited": 0.85, "plentiful": 1.04, "fear": 0.6},
}
_SAVES = {"armour.flak": 1.05, "armour.furnace-plates": 1.1, "armour.mesh": 1.14}

# Each is the share that it adds to shooting, to close combat, to staying alive and to leading.
_PERKS = {
    "skill.fast-shot": (0.5, 0, 0, 0),
    "skill.trick-shot": (0.25, 0, 0, 0),
    "skill.overwatch": (0.2, 0, 0, 0),
    "skill.marksman": (0.15, 0, 0, 0),
    "skill.precision-shot": (0.06, 0, 0, 0),
    "skill.hip-shooting": (0.1, 0, 0, 0),
    "skill.gunfighter": (0.05, 0, 0, 0),
    "skill.ballistics-expert": (0.1, 0, 0, 0),
    "skill.munitioneer": (0.12, 0, 0, 0.04),
    "skill.bulging-biceps": (0.03, 0.03, 0, 0),
    "skill.berserker": (0, 0.25, 0, 0),
    "skill.bull-charge": (0, 0.22, 0, 0),
    "skill.crushing-blow": (0, 0.2, 0, 0),
    "skill.rain-of-blows": (0, 0.2, 0, 0),
    "skill.counter-attack": (0, 0.15, 0, 0),
    "skill.combat-master": (0, 0.1, 0, 0),
    "skill.parry": (0, 0.12, 0.02, 0),
    "skill.step-aside": (0, 0.12, 0.04, 0),
    "skill.sprint": (0, 0.15, 0, 0),
    "skill.infiltrate": (0.06, 0.2, 0, 0),
    "skill.spring-up": (0.08, 0.2, 0, 0),
    "skill.nerves-of-steel": (0.1, 0.25, 0, 0),
    "skill.dodge": (0, 0, 0.12, 0),
    "skill.evade": (0, 0, 0.12, 0),
    "skill.true-grit": (0, 0, 0.14, 0),
    "skill.unstoppable": (0, 0, 0.06, 0),
    "skill.lie-low": (0, 0, 0.05, 0),
    "skill.fearsome": (0, 0, 0.04, 0),
    "skill.iron-will": (0, 0, 0, 0.12),
    "skill.inspirational": (0, 0, 0, 0.1),
    "skill.mentor": (0, 0, 0, 0.12),
    "skill.overseer": (0, 0, 0, 0.08),
    "skill.commanding-presence": (0, 0, 0, 0.08),
    "skill.regroup": (0, 0, 0, 0.06),
    "skill.fixer": (0, 0, 0, 0.2),
    "skill.savvy-trader": (0, 0, 0, 0.08),
    "skill.connected": (0, 0, 0, 0.06),
    "wargear.armoured-undersuit": (0, 0, 0.14, 0),
    "wargear.bio-booster": (0, 0, 0.1, 0),
    "wargear.stimm-slug": (0, 0.15, 0.02, 0),
    "wargear.respirator": (0, 0, 0.03, 0),
    "wargear.medicae-kit": (0, 0, 0, 0.04),
    "wargear.photo-goggles": (0.02, 0, 0, 0),
    "wargear.skinblade": (0, 0, 0.012, 0),
}
_ANY_SKILL = (0.0, 0.03, 0.01, 0.0)
_NOTHING = (0.0, 0.0, 0.0, 0.0)
_FITTINGS = {
    "attachment.las-projector": 1.12,
    "attachment.telescopic-sight": 1.08,
    "attachment.mono-sight": 1.1,
    "attachment.infra-sight": 1.18,
    "attachment.suspensor": 1.4,
}


class Carried(NamedTuple):
    ware: str
    fitted: tuple[str, ...] = ()


class Build(NamedTuple):
    """A fighter with one of its cards, as it is or as it might be."""

    fighter: int
    role: Role
    profile: Profile
    perks: tuple[str, ...]
    """Its skills, armour and wargear."""
    arms: tuple[Carried, ...]

    def with_perk(self, perk: str) -> "Build":
        return self._replace(perks=(*self.perks, perk))


def build_of(lists: Lists, books: Books, fighter: int) -> Build:
    member, items = books.fighters[fighter], books.cards(fighter)[0]
    weapons = lists.catalogue.weapons
    arms = tuple(
        Carried(each.ware, tuple(part.ware for part in items if part.on == each.id))
        for each in items
        if each.ware in weapons
    )
    worn = (each.ware for each in items if each.ware not in weapons and each.on is None)
    return Build(fighter, member.role, member.profile, (*member.skills, member.armour, *worn), arms)


@dataclass(frozen=True, slots=True)
class Taste:
    """One gang's judgement. Each has its own likings, so that no two come out the same."""

    lists: Lists
    seed: int
    gang: int

    def whim(self, *about: object) -> float:
        """From 0 to 1, and always the same about the same thing."""
        mixed = crc32(repr((self.seed, self.gang, about)).encode()) * 0x9E3779B97F4A7C15
        return ((mixed ^ mixed >> 31) * 0xBF58476D1CE4E5B9 >> 32 & 0xFFFFFF) / 0x1000000

    def prowess(self, build: Build) -> float:
        return _remembered(self, build)

    def weigh(self, build: Build) -> float:
        profile, weapons = build.profile, self.lists.catalogue.weapons
        shares = [self._shares(each) for each in dict.fromkeys(build.perks)]
        shooting, fighting, living, leading = map(sum, zip(_NOTHING, *shares, strict=True))
        guns = {
            each.ware: self._liking(build, each.ware) * _gun(weapons[each.ware], each, profile)
            for each in sorted(build.arms, key=lambda each: len(each.fitted))
        }
        best, second, *_ = *sorted(guns.values(), reverse=True), 0.0, 0.0
        # Some fighters like to close in more than others.
        lean = 0.6 + 0.9 * self.whim("lean", build.fighter)
        ways = (
            (best + 0.15 * second) * (1 + shooting),
            self._close_combat(build) * lean * (1 + fighting),
        )
        offence = max(ways) + 0.4 * min(ways)
        save = max(_SAVES.get(each, 1.0) for each in ("", *build.perks))
        staying: float = (
            1.22 ** (profile.toughness - 3) * profile.wounds**0.45 * save * (1 + living)
        )
        leads = {Role.LEADER: 1.0, Role.CHAMPION: 0.6}.get(build.role, 0.25)
        mind = 2.5 * (12 - profile.cool) + 2.5 * leads * (12 - profile.leadership)
        mind += 0.4 * (24 - profile.willpower - profile.intelligence) + 1.2 * (
            7 - profile.initiative
        )
        body = _BODY + 2 * (profile.move - 5)
        return (body + _OFFENCE * offence) * staying + mind + 150 * leads * leading

    def _shares(self, perk: str) -> Sequence[float]:
        known = self.lists.catalogue.perks.get(perk)
        if known is None or known.needs_height:
            return _NOTHING
        shares = _PERKS.get(perk, _ANY_SKILL if perk.startswith("skill.") else _NOTHING)
        liking = 0.7 + 0.6 * self.whim(perk)
        return [each * liking for each in shares]

    def _liking(self, build: Build, ware: str) -> float:
        return 0.75 + 0.2 * self.whim(ware) + 0.3 * self.whim(ware, build.fighter)

    def _close_combat(self, build: Build) -> float:
        profile = build.profile
        blows, sidearms, two_handed = [_harm(_FIST, profile) * _odds(profile.weapon_skill)], 0, 0.0
        for ware, _ in build.arms:
            for mode in self.lists.catalogue.weapons[ware].modes[:1]:
                sidearms += "pistol" in mode.traits
                if "melee" in mode.traits:
                    blow = _harm(mode, profile) * _odds(profile.weapon_skill - mode.accuracy_long)
                    blow *= _edge(mode) * self._liking(build, ware)
                    if "unwieldy" in mode.traits:
                        two_handed = max(two_handed, blow)
                    else:
                        blows.append(blow)
        charging = profile.attacks + 1
        paired = len(blows) - 1 + sidearms >= 2
        # A second weapon gives a die more, but makes its share of the attacks.
        dealt = max(max(blows) * (charging + 0.6 * paired), two_handed * charging)
        return dealt * (0.06 * profile.move + 0.04)


_remembered = lru_cache(maxsize=4096)(Taste.weigh)
_FIST = Mode("fist", relative=True, damage=1)


def _gun(weapon: Weapon, carried: Carried, profile: Profile) -> float:
    loaded = [
        each
        for each in weapon.modes
        if "melee" not in each.traits
        and (not each.extra or f"{weapon.id}/{each.id}" in carried.fitted)
    ]
    best, second, *_ = *sorted((_shot(each, profile) for each in loaded), reverse=True), 0.0, 0.0
    worth = best + 0.15 * second
    for each in carried.fitted:
        worth *= _FITTINGS.get(each, 1.0)
    return worth


def _shot(mode: Mode, profile: Profile) -> float:
    if {"smoke", "flash"} & {*mode.traits}:
        return 0.0
    reach = 3 * profile.strength if "grenade" in mode.traits else mode.long
    near = mode.short / mode.long if mode.long else 0
    accuracy = near * mode.accuracy_short + (1 - near) * mode.accuracy_long
    hits = 1.0 if "template" in mode.traits else _odds(profile.ballistic_skill - accuracy + 0.5)
    harm = _harm(mode, profile)
    if "scattershot" in mode.traits:
        harm = 1 - (1 - harm) ** 3
    for trait in mode.traits:
        harm *= _MORE_HITS.get(trait, 1.0)
    supply = 1 - mode.ammo * (0.09 if "grenade" in mode.traits else 0.025)
    use = next(share for least, share in _REACH if reach >= least)
    use *= 0.75 if "unwieldy" in mode.traits else 1
    return hits * (harm + _PINNING * ("gas" not in mode.traits)) * _edge(mode) * supply * use


def _harm(mode: Mode, profile: Profile) -> float:
    """What one hit does to a fighter of Toughness 3 or 4 in light armour."""
    if "gas" in mode.traits:
        return 0.7
    strength = mode.strength + profile.strength * mode.relative
    wounds = sum(_odds(_to_wound(strength, toughness)) for toughness in (3, 4)) / 2
    damage = 1.5 if "toxin" in mode.traits else 1 + 0.45 * (mode.damage - 1)
    return wounds * min(1.0, 0.78 - 0.13 * mode.ap) * damage


def _to_wound(strength: int, toughness: int) -> int:
    if strength > toughness:
        return 2 if strength >= 2 * toughness else 3
    return 4 if strength == toughness else 6 if 2 * strength <= toughness else 5


def _edge(mode: Mode) -> float:
    edge = 1.0
    for trait in mode.traits:
        edge *= _EDGES.get(trait, 1.0)
    return edge


def _odds(needed: float) -> float:
    return max(1 / 12, min(5 / 6, (7 - needed) / 6))
