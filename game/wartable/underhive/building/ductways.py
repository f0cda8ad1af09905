"""Setting ductways into the walls."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from wartable.engine.options import Done, Option
from wartable.engine.requests import Flow
from wartable.geometry.plane import EPSILON, Point, ahead, distance
from wartable.underhive.battle import Battle
from wartable.underhive.building.planner import Planner
from wartable.underhive.building.turns import CANDIDATES, as_put, ask_builder, report, whereabouts
from wartable.underhive.field import Field
from wartable.underhive.floor import doorway, mouths
from wartable.underhive.options import Put
from wartable.underhive.terrain import SQUARE, Ductway
from wartable.underhive.words import refusal

_RULE = "campaign.setup.ductways"


def by_the_book(battle: Battle) -> Flow[None]:
    """`state.turn` is the seat that did not place the last barricade."""
    state = battle.state
    if state.attacker is None:
        for seat in (state.turn, 1 - state.turn):
            yield from place(battle, seat, _RULE, "Set a ductway into a wall.")
    else:
        for prompt in ("Set up to two ductways into the walls.", "You may set one more ductway."):
            if not (yield from place(battle, state.attacker, _RULE, prompt, optional=True)):
                break


def free_slots(field: Field) -> tuple[Ductway, ...]:
    """Not in a wall square that has one, nor where a door's end would stop up a mouth."""
    taken = {each.at for each in field.terrain.ductways}
    stopped = {(square, door.bearing) for door in field.terrain.doors for square in doorway(door)}
    return tuple(
        slot
        for slot in field.floor.ductway_slots
        if slot.at not in taken and not any((end, slot.bearing) in stopped for end in mouths(slot))
    )


def nearest_slot(slots: Sequence[Ductway], point: Point) -> Ductway:
    """By the nearer mouth, so that either way through a pillar can be pointed at."""

    def apart(slot: Ductway) -> float:
        return min(distance(point, ahead(slot.at, slot.bearing, s * SQUARE / 2)) for s in (1, -1))

    return min(slots, key=apart)


def place(battle: Battle, seat: int, rule: str, prompt: str, optional: bool = False) -> Flow[bool]:
    """Ask for one ductway and add it. False if it is declined, or no wall can take one."""
    slots = free_slots(battle.field)
    if not slots:
        report(battle, rule, seat, "No wall can take a ductway", "ductway")
        return False
    decline = Done(label="Set no more") if optional else None

    def offer() -> list[Option]:
        puts: list[Option] = [
            Put(slot.at, slot.bearing, label=f"Ductway {whereabouts(battle, slot.at)}")
            for slot in islice(Planner(battle.field).short_cuts(slots), CANDIDATES)
        ]
        return [*puts, decline] if decline else puts

    def check(answer: Option) -> None:
        put = as_put(answer, "ductway", rule)
        if _slot_for(battle.field.floor.ductway_slots, put) is None:
            reason = "A ductway crosses a wall one square thick, with floor at both ends."
            raise refusal("battlefield.doorways", reason)
        if _slot_for(slots, put) is None:
            raise refusal("battlefield.doorways", "A door or another ductway is in the way.")

    about = {"what": "ductway", "zone": tuple(s.shape for s in slots), "slots": slots, "left": 1}
    ask = battle.ask(
        seat, "place", rule, prompt, offer, check=check, free=True, about=about, decline=decline
    )
    answer = yield from ask_builder(battle, ask)
    slot = _slot_for(slots, answer) if isinstance(answer, Put) else None
    if slot is None:
        return False
    terrain = battle.state.terrain
    ductway = replace(slot, id=terrain.next_id("ductway"))
    battle.state.terrain = terrain.plus(ductway)
    report(battle, rule, seat, f"Ductway {whereabouts(battle, slot.at)}", "ductway", [ductway.id])
    return True


def _slot_for(slots: Sequence[Ductway], put: Put) -> Ductway | None:
    for slot in slots:
        if distance(slot.at, put.at) <= EPSILON and put.bearing % 180 == slot.bearing:
            return slot
    return None
