"""The opening of a Turf War, when the gangs are dealt into Zones."""

from wartable.campaign.arbitration.standings import merit
from wartable.campaign.books import Gang, Season, Step, Task
from wartable.campaign.changes import Dated, Placed
from wartable.campaign.desk import Desk
from wartable.engine.requests import Flow
from wartable.engine.words import counted, listed

LARGEST_ZONE = 8
ZONE_NAMES = (
    *("Cinder Reach", "The Drowned Stair", "Gallows Vent", "Blackdamp", "Widow's Sluice"),
    *("Slagmouth", "Lamplighter's End", "The Weeping Ducts", "Copper Hollow", "Rivet Row"),
    *("Sourwater", "Old Turbine"),
)


def open_war(desk: Desk, _: Step) -> Flow[None]:
    books = desk.books
    war = books.war + 1
    note = f"It lasts {counted(books.cycles, 'Cycle')}, and the last is the Apotheosis."
    dated = Dated(war, 1, books.cycles, Season.CYCLES)
    desk.post(None, "structure.cycles", f"Turf War {war} begins", dated, note=note)
    gangs = [each for each in books.gangs if each.active]
    zones = yield from _deal(desk, gangs, (yield from _name_zones(desk, gangs)))
    for zone, rivals in zones.items():
        rivals.sort(key=lambda each: each.id)
        note = f"{listed(each.name for each in rivals)}."
        if len(zones) > 1:
            note += " They were drawn at random"
            note += ", but for the Overlord." if any(each.overlord for each in rivals) else "."
        placed = (Placed(each.id, zone, True, each.overlord) for each in rivals)
        rule = "structure.zones" if war == 1 else "next-war.zones"
        desk.post(None, rule, f"{len(rivals)} gangs fight over {zone}", *placed, note=note)
    desk.plan(Step(Task.OPEN_CYCLE))


def _name_zones(desk: Desk, gangs: list[Gang]) -> Flow[list[str]]:
    """As few as will hold the gangs. Old Zones are kept, the best Overlord's before all."""
    wanted = -(-len(gangs) // LARGEST_ZONE)
    ranked = sorted(desk.books.gangs, key=lambda each: (each.overlord, each.active, merit(each)))
    zones = [*dict.fromkeys(each.zone for each in reversed(ranked) if each.zone)][:wanted]
    while len(zones) < wanted:
        free = [place for place, name in enumerate(ZONE_NAMES) if name not in zones]
        zones.append(ZONE_NAMES[(yield from desk.draw(None, free))])
    return zones


def _deal(desk: Desk, gangs: list[Gang], names: list[str]) -> Flow[dict[str, list[Gang]]]:
    if len(names) == 1:
        return {names[0]: gangs}
    zones = {
        name: [each for each in gangs if each.overlord and each.zone == name] for name in names
    }
    pile = [each.id for each in gangs if not (each.overlord and each.zone in zones)]
    while pile:
        drawn = yield from desk.draw(None, pile)
        pile.remove(drawn)
        min(zones.values(), key=len).append(desk.books.gangs[drawn])
    return zones
