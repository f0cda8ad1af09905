"""Which ranged attacks may be declared, and why the others may not."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import combinations, islice
from math import dist

from wartable.errors import IllegalChoice
from wartable.geometry import views
from wartable.geometry.plane import EPSILON, Arc, Disc, Point, Shape, ahead, bearing, in_arc
from wartable.underhive import areas, ductways, scenery
from wartable.underhive.aiming import Stance, aim
from wartable.underhive.armoury import Wielded, long_range, usable, wielded
from wartable.underhive.battle import Battle
from wartable.underhive.measuring import Target, apart, name_of, shape_of, spot, within
from wartable.underhive.options import Shoot
from wartable.underhive.sight import HALF_ARC, clouds_for, is_hiding
from wartable.underhive.state import Fighter, Place, Posture
from wartable.underhive.terrain import TRAPS, Door, Kind, Marker
from wartable.underhive.words import refusal

_ATTACKABLE = TRAPS | {Kind.LAIR, Kind.TARGET}
_DOORS_OFFERED = 2.0
"""Any door in sight may be shot at. Locked ones this near are listed; or, failing any other
target, the nearest."""


def attack_bar(fighter: Fighter) -> IllegalChoice | None:
    """Why it can make no attack but, perhaps, a Reaction attack."""
    if fighter.posture is Posture.INJURED:
        return refusal("status.seriously-injured", f"{fighter.name} is Seriously Injured.")
    if fighter.burning:
        return refusal("trait.blaze-no-attacks", f"{fighter.name} is on fire.")
    if fighter.blinded:
        return refusal("trait.flash-blinded", f"{fighter.name} is blinded.")
    if fighter.broken:
        return refusal("broken.reactions", f"{fighter.name} is Broken.")
    return None


def target_named(battle: Battle, id_: str) -> Target | None:
    """A fighter on the table, or a piece that can be attacked."""
    if fighter := battle.fighter.get(id_):
        return fighter if fighter.place is Place.TABLE else None
    piece = battle.state.terrain.piece(id_)
    if isinstance(piece, Door):
        return None if piece.open else piece
    return piece if isinstance(piece, Marker) and piece.kind in _ATTACKABLE else None


def wreckable(battle: Battle, fighter: Fighter) -> list[Marker]:
    """The markers with Wounds that it may shoot or fight."""
    return [*battle.field.all(Kind.LAIR), *scenery.to_sabotage(battle, fighter)]


def _spent(fighter: Fighter, weapon: Wielded) -> str:
    if weapon.has("grenade"):
        return f"{fighter.name} has no {weapon.name} left."
    return f"The {weapon.name} is Out of Ammo."


class Gunner:
    """One fighter's ranged attacks in one stance, for as long as nothing moves."""

    def __init__(self, battle: Battle, fighter: Fighter, stance: Stance) -> None:
        self.battle = battle
        self.fighter = fighter
        self.stance = stance
        self._all_round = fighter.posture is not Posture.UPRIGHT
        self._seen: dict[tuple[Shape, float | None, bool], bool] = {}

    def weapons(self) -> list[Wielded]:
        found = usable(self.battle, self.fighter)
        return [each for each in found if each.shoots and not self._weapon_bar(each)]

    def options(self) -> list[Shoot]:
        if attack_bar(self.fighter):
            return []
        weapons = self.weapons()
        options = [*dict.fromkeys([shot for weapon in weapons for shot in self._shots(weapon)])]
        pistols = [each for each in weapons if each.has("pistol") and not each.area]
        for first, second in combinations(pistols, 2):
            if first.gun.arm == second.gun.arm:
                continue
            for shot in [each for each in options if each.gun == first.gun and not each.second]:
                if any(each.gun == second.gun and each.target == shot.target for each in options):
                    label = f"{shot.label} and {second.name}"
                    options.append(replace(shot, second=second.gun, label=label))
        return options

    def check(self, shot: Shoot) -> None:
        """Raises IllegalChoice, with the cause."""
        if bar := attack_bar(self.fighter) or self._bar(shot):
            raise bar

    def facing_for(self, shot: Shoot) -> float:
        """The way that it faces for this shot: as it is, unless it needs its free turn."""
        fighter = self.fighter
        weapon = wielded(self.battle, fighter, shot.gun)
        if not self.stance.may_turn or self.stance.through or weapon is None:
            return fighter.facing
        if shot.point is not None:
            aimed = self._point_bar(weapon, shot.point, fighter.facing) is None
            return fighter.facing if aimed else bearing(fighter.at, shot.point)
        target = target_named(self.battle, shot.target)
        return fighter.facing if target is None else self._facing(weapon, target)

    def has_line_to(self, weapon: Wielded, target: Target) -> bool:
        """Line of sight with this weapon, whichever way it faces."""
        return self._visible(weapon, shape_of(self.battle, target), None)

    def pickable(self, weapon: Wielded, facing: float) -> list[Fighter]:
        enemies = self.battle.enemies(self.fighter)
        return [each for each in enemies if not self._target_bar(weapon, each, facing)]

    def distractions(self, weapon: Wielded, target: Target, facing: float) -> list[Fighter]:
        """The closest enemies, if it must test Target Priority to pass them over."""
        battle, fighter, stance = self.battle, self.fighter, self.stance
        exempt = stance.only or stance.through or battle.has(fighter, "skill.marksman")
        if exempt or not isinstance(target, Fighter):
            return []
        wanted = aim(battle, fighter, weapon, target, stance)
        others = [each for each in self.pickable(weapon, facing) if each is not target]
        closer = [
            (each, shot)
            for each in others
            if (shot := aim(battle, fighter, weapon, each, stance)).distance
            < wanted.distance - EPSILON
        ]
        if all(wanted.need < shot.need for _, shot in closer):
            return []
        least = min(shot.distance for _, shot in closer)
        return [each for each, shot in closer if shot.distance <= least + EPSILON]

    def _shots(self, weapon: Wielded) -> Iterator[Shoot]:
        battle, fighter, action = self.battle, self.fighter, self.stance.action
        if self.stance.through:
            for enemy in ductways.enemies_through(battle, fighter, weapon.has("template")):
                label = f"Fire through at {enemy.name} with {weapon.name}"
                yield Shoot(weapon.gun, enemy.id, action=action, label=label)
            return
        verb = "Blind fire at" if action == "blind-fire" else "Shoot"
        if weapon.area:
            yield from self._area_shots(weapon)
            return

        def open_to_fire(target: Target) -> bool:
            return not self._target_bar(weapon, target, self._facing(weapon, target))

        targets = [*filter(open_to_fire, self._candidates())]
        if not targets and not self.stance.only and not self.stance.dying:
            shut = [each for each in battle.state.terrain.doors if not each.open]
            shut.sort(key=lambda each: dist(fighter.at, each.at))
            targets = [*islice(filter(open_to_fire, shut), 1)]
        for target in targets:
            label = f"{verb} {name_of(target)} with {weapon.name}"
            yield Shoot(weapon.gun, target.id, action=action, label=label)

    def _candidates(self) -> list[Target]:
        battle, fighter, field = self.battle, self.fighter, self.battle.field
        if self.stance.only:
            return [battle.fighter[self.stance.only]]
        doors = [each for each in battle.state.terrain.doors if not each.open and each.terminals]
        near = [each for each in doors if within(battle, fighter, each, _DOORS_OFFERED)]
        return [*battle.enemies(fighter), *field.traps, *wreckable(battle, fighter), *near]

    def _area_shots(self, weapon: Wielded) -> Iterator[Shoot]:
        for name, points in self._marks(weapon):
            label = f"Aim {weapon.name} at {name}"
            for point in points:
                shot = Shoot(weapon.gun, point=point, action=self.stance.action, label=label)
                if not self._point_bar(weapon, point, self.facing_for(shot)):
                    yield shot
                    break

    def _marks(self, weapon: Wielded) -> Iterator[tuple[str, Iterable[Point]]]:
        """What is worth aiming an area weapon at, each with the points that would serve."""
        battle, fighter, stance = self.battle, self.fighter, self.stance
        for enemy in [battle.fighter[stance.only]] if stance.only else battle.enemies(fighter):
            if self.has_line_to(weapon, enemy):
                across, reach = bearing(fighter.at, enemy.at) + 90, battle.radius(enemy)
                points = (ahead(enemy.at, across, side * reach) for side in (0, 1, -1))
                yield enemy.name, (at for at in points if self._visible(weapon, spot(at), None))
        if not stance.only:
            for piece in scenery.to_sabotage(battle, fighter):
                if self.has_line_to(weapon, piece):
                    yield name_of(piece), [piece.at]
            longest = long_range(battle, fighter, weapon) or areas.FLAME_LENGTH
            room = battle.field.walls.ray(fighter.at, fighter.facing, longest)
            yield "the floor ahead", [ahead(fighter.at, fighter.facing, room * 0.9)]
        if stance.dying and weapon.has("grenade"):
            yield "its own feet", [fighter.at]

    def _facing(self, weapon: Wielded, target: Target) -> float:
        fighter, shape = self.fighter, shape_of(self.battle, target)
        if not self.stance.may_turn or not self._visible(weapon, shape, None):
            return fighter.facing
        seen = self._visible(weapon, shape, fighter.facing)
        return fighter.facing if seen else bearing(fighter.at, target.at)

    def _visible(self, weapon: Wielded, shape: Shape, facing: float | None) -> bool:
        battle, fighter = self.battle, self.fighter
        facing = None if self._all_round else facing
        key = shape, facing, "attachment.infra-sight" in weapon.hooks
        if key not in self._seen:
            clouds = [] if key[2] else clouds_for(battle, fighter)
            arc = None if facing is None else Arc(facing, HALF_ARC)
            self._seen[key] = views.sees(battle.field.walls, fighter.at, shape, clouds, arc)
        return self._seen[key]

    def _bar(self, shot: Shoot) -> IllegalChoice | None:
        battle, fighter = self.battle, self.fighter
        if shot.action != self.stance.action:
            return refusal("shooting.declare", f'The action now is "{self.stance.action}".')
        facing = self.facing_for(shot)
        guns = [(shot.gun, shot.target)]
        if shot.second:
            guns.append((shot.second, shot.second_target or shot.target))
        for gun, target in guns:
            weapon = wielded(battle, fighter, gun)
            if weapon is None or not weapon.shoots:
                return refusal("shooting.declare", f"{fighter.name} has no such ranged weapon.")
            if gun in fighter.empty + fighter.lost:
                return refusal("shooting.out-of-ammo", _spent(fighter, weapon))
            if shot.second and (
                not weapon.has("pistol") or weapon.area or shot.second.arm == shot.gun.arm
            ):
                return refusal("shooting.twin-guns", "Only two pistols can be fired together.")
            if bar := self._weapon_bar(weapon) or self._aim_bar(weapon, target, shot.point, facing):
                return bar
        if shot.second_target not in ("", shot.target) and not (
            shot.second and battle.has(fighter, "skill.gunfighter")
        ):
            return refusal("shooting.twin-guns", "Both pistols must fire at one target.")
        return None

    def _weapon_bar(self, weapon: Wielded) -> IllegalChoice | None:
        if weapon.has("unwieldy") and not self.stance.unwieldy:
            reason = f"The {weapon.name} is Unwieldy: firing it takes both actions."
            return refusal("trait.unwieldy-shooting", reason)
        if self.stance.through and weapon.lobbed:
            return refusal("action.fire-through", "A blast cannot be sent through a ductway.")
        return None

    def _aim_bar(
        self, weapon: Wielded, id_: str, point: Point | None, facing: float
    ) -> IllegalChoice | None:
        battle, fighter = self.battle, self.fighter
        if weapon.area and not self.stance.through:
            if point is None or id_:
                rule = "blast.place" if weapon.lobbed else "template.place"
                return refusal(rule, f"Aim the {weapon.name} at a point, not at a target.")
            return self._point_bar(weapon, point, facing)
        target = target_named(battle, id_)
        friend = isinstance(target, Fighter) and target.seat == fighter.seat
        if target is None or friend or point is not None:
            reason = "The target must be an enemy, a shut door, a booby trap or the beast's lair."
            return refusal("shooting.declare", reason)
        if (
            isinstance(target, Marker)
            and target.kind is Kind.TARGET
            and target.owner == fighter.seat
        ):
            return refusal("scenario.sabotage.target", "A gang cannot attack what it is guarding.")
        if self.stance.through:
            if target in ductways.enemies_through(battle, fighter, weapon.has("template")):
                return None
            return refusal("action.fire-through", "It must be at the far end of the ductway.")
        return self._target_bar(weapon, target, facing)

    def _target_bar(self, weapon: Wielded, target: Target, facing: float) -> IllegalChoice | None:
        battle, fighter = self.battle, self.fighter
        if self.stance.only not in ("", target.id):
            only = battle.fighter[self.stance.only].name
            return refusal("shooting.declare", f"This shot must be at {only}.")
        if bar := self._sight_bar(weapon, shape_of(battle, target), facing, name_of(target)):
            return bar
        if not isinstance(target, Fighter) or target.posture is Posture.UPRIGHT:
            return None
        if is_hiding(battle, fighter, target):
            return refusal("shooting.hiding", f"{target.name} is Prone in cover, and so hidden.")
        short, skill = weapon.mode.short, "skill.lie-low"
        if short and battle.has(target, skill) and apart(battle, fighter, target) > short + EPSILON:
            return refusal(skill, f"{target.name} is lying low, beyond Short range.")
        return None

    def _sight_bar(
        self, weapon: Wielded, shape: Shape, facing: float, name: str
    ) -> IllegalChoice | None:
        fighter = self.fighter
        if not self._visible(weapon, shape, None):
            if self.battle.field.clouds and views.sees(self.battle.field.walls, fighter.at, shape):
                return refusal("trait.smoke", f"Smoke hides {name}.")
            return refusal(
                "general.line-of-sight", f"{fighter.name} has no line of sight to {name}."
            )
        if not self._visible(weapon, shape, facing):
            return refusal("general.vision-arc", f"{fighter.name} is not facing {name}.")
        return None

    def _point_bar(self, weapon: Wielded, point: Point, facing: float) -> IllegalChoice | None:
        battle, fighter, stance = self.battle, self.fighter, self.stance
        own_feet = dist(fighter.at, point) < EPSILON
        only = battle.base(battle.fighter[stance.only]) if stance.only else None
        if weapon.lobbed:
            if only and dist(only.centre, point) > only.radius + weapon.mode.blast / 2:
                return refusal("shooting.declare", "The marker must cover the enemy in question.")
            if own_feet:
                return None
            if not battle.field.walls.fits(Disc(point, EPSILON)):
                return refusal("blast.place", "The marker's centre must be on open floor.")
            return self._sight_bar(weapon, spot(point), facing, "that point")
        flame = areas.flame(battle, fighter, bearing(fighter.at, point))
        arc = Arc(facing, HALF_ARC)
        fits = self._all_round or (
            in_arc(fighter.at, arc, spot(point)) and flame.within(fighter.at, arc)
        )
        if own_feet or not fits:
            return refusal("template.place", "The whole template must be in the vision arc.")
        if only and not flame.touches(only):
            return refusal("shooting.declare", "The template must touch the enemy in question.")
        return None
