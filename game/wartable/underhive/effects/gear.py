"""Attachments, armour and wargear."""

from wartable.geometry.plane import EPSILON, distance
from wartable.underhive.battle import Battle
from wartable.underhive.hooks import AIMING, GUARDING, Aim, Guard, Hit
from wartable.underhive.measuring import spot
from wartable.underhive.sight import Cover, faces
from wartable.underhive.state import Fighter


def see_past_cover(aim: Aim, name: str) -> None:
    aim.modifiers.pop("shooting.partial-cover", None)
    if aim.cover is Cover.FULL:
        aim.add(-1, f"Full cover, with {name}", "shooting.full-cover")


@AIMING.of("attachment.telescopic-sight")
def telescopic_sight(battle: Battle, aim: Aim) -> None:
    if aim.aimed and not aim.short:
        aim.add(aim.weapon.mode.accuracy_short, "Telescopic sight", "shooting.accuracy")


@AIMING.of("attachment.las-projector")
def las_projector(battle: Battle, aim: Aim) -> None:
    if aim.short or (aim.aimed and "attachment.telescopic-sight" in aim.weapon.hooks):
        aim.add(1, "Las-projector", "attachment.las-projector")


@AIMING.of("attachment.mono-sight")
def mono_sight(battle: Battle, aim: Aim) -> None:
    if aim.aimed:
        aim.add(1, "Mono-sight", "attachment.mono-sight")


@AIMING.of("attachment.infra-sight")
def infra_sight(battle: Battle, aim: Aim) -> None:
    see_past_cover(aim, "an infra-sight")


@GUARDING.of("armour.flak")
def flak(battle: Battle, hit: Hit, target: Fighter, guard: Guard) -> None:
    guard.save = 5 if "trait.blast" in hit.hooks else 6


@GUARDING.of("armour.furnace-plates")
def furnace_plates(battle: Battle, hit: Hit, target: Fighter, guard: Guard) -> None:
    origin = hit.origin
    in_front = origin and distance(origin, target.at) > EPSILON and faces(target, spot(origin))
    guard.save = 5 if in_front else 6


@GUARDING.of("armour.mesh")
def mesh(battle: Battle, hit: Hit, target: Fighter, guard: Guard) -> None:
    guard.save = 5


@GUARDING.of("wargear.armoured-undersuit")
def armoured_undersuit(battle: Battle, hit: Hit, target: Fighter, guard: Guard) -> None:
    guard.save -= 1


@GUARDING.of("wargear.respirator")
def respirator(battle: Battle, hit: Hit, target: Fighter, guard: Guard) -> None:
    if "trait.gas" in hit.hooks:
        guard.toughness += 2
        guard.notes += ("Respirator: +2 Toughness.",)


@GUARDING.of("wargear.filter-plugs")
def filter_plugs(battle: Battle, hit: Hit, target: Fighter, guard: Guard) -> None:
    if "trait.gas" in hit.hooks and not battle.has(target, "wargear.respirator"):
        guard.toughness += 1
        guard.notes += ("Filter plugs: +1 Toughness.",)
