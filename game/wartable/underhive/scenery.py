"""Hits on doors, booby traps, the beast's lair and a sabotage target."""

from dataclasses import replace

from wartable.engine.requests import Flow
from wartable.engine.words import counted
from wartable.underhive import pieces, traps
from wartable.underhive.battle import Battle
from wartable.underhive.hits import CANNOT, roll_saves, roll_to_wound
from wartable.underhive.hooks import Guard, Hit
from wartable.underhive.measuring import name_of
from wartable.underhive.state import Fighter
from wartable.underhive.terrain import TRAPS, Door, Kind, Marker

DOOR_TOUGHNESS, LAIR_TOUGHNESS = 5, 4
TARGET_TOUGHNESS, TARGET_SAVE = 6, 5
_RULES = {Kind.LAIR: "terrain.beast-lair-damage", Kind.TARGET: "scenario.sabotage.target"}


def guard_of(piece: Door | Marker) -> Guard:
    if isinstance(piece, Marker) and piece.kind is Kind.TARGET:
        return Guard(TARGET_TOUGHNESS, TARGET_SAVE)
    return Guard(DOOR_TOUGHNESS if isinstance(piece, Door) else LAIR_TOUGHNESS)


def to_sabotage(battle: Battle, fighter: Fighter) -> list[Marker]:
    return [each for each in battle.field.all(Kind.TARGET) if each.owner != fighter.seat]


def harmful(hit: Hit) -> bool:
    return not hit.hooks & {"trait.gas", "trait.flash"}


def batter(battle: Battle, piece: Door | Marker, hits: list[Hit]) -> Flow[None]:
    """`piece` is as the terrain now has it."""
    seat = hits[0].attacker.seat if hits and hits[0].attacker else None
    if isinstance(piece, Marker) and piece.kind in TRAPS:
        for hit in hits:
            if battle.state.terrain.piece(piece.id):
                before, battle.instigator = battle.instigator, hit.attacker
                yield from _jolt(battle, piece, seat)
                battle.instigator = before
        return
    if not (hits := [*filter(harmful, hits)]):
        return
    guard = guard_of(piece)
    wounds = yield from roll_to_wound(battle, piece.id, hits, guard)
    if isinstance(piece, Marker) and guard.save < CANNOT:
        wounds = yield from roll_saves(battle, piece, wounds, guard)
    left = piece.wounds - sum([hit.total_damage for hit in wounds])
    rule = "terrain.door-damage" if isinstance(piece, Door) else _RULES[piece.kind]
    name = name_of(piece).capitalize()
    if left <= 0:
        pieces.remove(battle, piece, rule, f"{name} is destroyed")
    elif wounds:
        note = f"{counted(left, 'Wound')} left."
        pieces.change(battle, replace(piece, wounds=left), rule, seat, f"{name} is damaged", note)
    if isinstance(piece, Marker) and hits[0].attacker and left < piece.wounds:
        battle.rules.battered(battle, piece, hits[0].attacker, piece.wounds - max(0, left))


def _jolt(battle: Battle, trap: Marker, seat: int | None) -> Flow[None]:
    title = f"The {trap.name} is hit: 3 or 4 fires it, 5 or 6 disarms it"
    face = yield from battle.roll(seat, "trap.shooting", title)
    if face >= 5:
        pieces.remove(battle, trap, "trap.shooting", f"The {trap.name} is disarmed")
    elif face >= 3:
        yield from traps.fire(battle, trap)
