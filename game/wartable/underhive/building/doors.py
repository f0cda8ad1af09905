"""Hanging the doors."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from wartable.engine.options import Done, Option
from wartable.engine.requests import Flow
from wartable.engine.words import counted
from wartable.geometry.plane import EPSILON, Disc, Point, ahead, distance, gap
from wartable.underhive.battle import Battle
from wartable.underhive.building.planner import Planner
from wartable.underhive.building.turns import CANDIDATES, ask_builder, report, whereabouts
from wartable.underhive.field import Field
from wartable.underhive.floor import doorway
from wartable.underhive.options import HangDoor
from wartable.underhive.terrain import DOOR_THICKNESS, TERMINAL_RADIUS, Door
from wartable.underhive.words import expect, refusal

FEWEST = 3

_RULE, _DOORWAYS = "campaign.setup.doors", "battlefield.doorways"
_BEARINGS = {"east": 0, "south": 90, "west": 180, "north": 270}


def by_the_book(battle: Battle) -> Flow[None]:
    if (defender := battle.defender) is not None:
        prompt = "Hang as many doors as you like, with terminals or without."
        while (yield from _hang(battle, defender, prompt, Done(label="Hang no more"))):
            pass
        return
    seat = yield from battle.roll_off("Roll-off to hang the first door")
    while free_slots(battle.field):
        count = len(battle.state.terrain.doors)
        halt = Done(label="Call a halt") if count >= FEWEST else None
        prompt = "Hang a door, or call a halt." if halt else "Hang a door. A terminal locks it."
        if not (yield from _hang(battle, seat, prompt, halt)):
            report(battle, _RULE, seat, f"A halt is called at {counted(count, 'door')}", "door")
            prompt = "A halt has been called. You may hang one last door."
            yield from _hang(battle, 1 - seat, prompt, Done(label="Hang no more"))
            return
        seat = 1 - seat


def free_slots(field: Field) -> tuple[Door, ...]:
    taken = {square for door in field.terrain.doors for square in doorway(door)}
    return tuple([slot for slot in field.floor.door_slots if taken.isdisjoint(doorway(slot))])


def nearest_slot(slots: Sequence[Door], point: Point) -> Door:
    return min(slots, key=lambda slot: (gap(Disc(point, 0), slot.shape), distance(point, slot.at)))


def sides(slot: Door) -> tuple[str, str]:
    """The names of its two faces."""
    return ("east", "west") if slot.bearing else ("north", "south")


def hung(slot: Door, terminals: str) -> Door:
    """With a terminal on the wall at neither side, at both, or at the one that is named."""
    points = []
    for side in sides(slot):
        if terminals in ("both", side):
            before = ahead(slot.at, _BEARINGS[side], DOOR_THICKNESS / 2 + TERMINAL_RADIUS)
            points.append(ahead(before, _BEARINGS[side] - 90, slot.length / 2))
    return replace(slot, terminals=tuple(points))


def _slot_for(slots: Sequence[Door], answer: HangDoor) -> Door | None:
    for slot in slots:
        if distance(slot.at, answer.at) <= EPSILON and answer.bearing % 180 == slot.bearing:
            return slot
    return None


def _check(battle: Battle, answer: Option) -> None:
    if isinstance(answer, Done):
        raise refusal(_RULE, f"Nobody may call a halt until {FEWEST} doors are hung.")
    answer = expect(answer, HangDoor, _DOORWAYS, "Choose a doorway for the door.")
    slot = _slot_for(battle.field.floor.door_slots, answer)
    if slot is None:
        reason = "A door fills a gap of one or two squares between walls, with floor on both sides."
        raise refusal(_DOORWAYS, reason)
    if slot not in free_slots(battle.field):
        raise refusal(_DOORWAYS, "Another door is in the way.")
    if answer.terminals not in ("none", "both", *sides(slot)):
        first, second = sides(slot)
        raise refusal(_RULE, f"Its terminals may be none, both, {first} or {second}.")


def _hang(battle: Battle, seat: int, prompt: str, halt: Option | None) -> Flow[bool]:
    slots = free_slots(battle.field)
    if not slots:
        return False

    def offer() -> list[Option]:
        planner = Planner(battle.field)
        hangs: list[Option] = []
        for slot in list(islice(planner.doorways(), CANDIDATES - 1)) or slots[:1]:
            where = whereabouts(battle, slot.at)
            hangs.append(HangDoor(slot.at, slot.bearing, label=f"Door {where}"))
            if len(hangs) == 1 and planner.can_spare(doorway(slot)):
                hangs.append(HangDoor(slot.at, slot.bearing, "both", label=f"Locked door {where}"))
        return [*hangs, halt] if halt else hangs

    ask = battle.ask(
        seat,
        "door",
        _RULE,
        prompt,
        offer,
        check=lambda answer: _check(battle, answer),
        free=True,
        about={"slots": slots},
        decline=halt,
    )
    terrain = battle.state.terrain
    answer = yield from ask_builder(battle, ask, len(terrain.doors) >= len(terrain.tiles))
    if not isinstance(answer, HangDoor) or (slot := _slot_for(slots, answer)) is None:
        return False
    door = replace(hung(slot, answer.terminals), id=terrain.next_id("door"))
    battle.state.terrain = terrain.plus(door)
    title = f"{'Locked door' if door.terminals else 'Door'} {whereabouts(battle, door.at)}"
    note = f"Its only terminal is to the {answer.terminals}." if len(door.terminals) == 1 else ""
    report(battle, _RULE, seat, title, "door", [door.id], note)
    return True
