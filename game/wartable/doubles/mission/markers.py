"""Operation markers."""

from wartable.doubles.battle import Battle
from wartable.doubles.mission.cards import Card
from wartable.doubles.mission.record import Marker
from wartable.doubles.mission.regions import area_place, objective_place, regions
from wartable.engine.requests import Flow
from wartable.geometry import plane

CONSECRATED, HIDDEN = "consecrated", "hidden"
_TO_HIDE = 5


def primary(battle: Battle, team: int) -> Card:
    return battle.content.deck.primaries[battle.state.mission.plans[team].primary]


def place_of(marker: Marker) -> str:
    if marker.objective is not None:
        return objective_place(marker.objective)
    assert marker.area is not None
    return area_place(marker.area)


def has(battle: Battle, team: int, place: str) -> bool:
    spot = regions(battle, team).spot(place)
    markers = battle.state.mission.markers
    return any(each.team == team and (each.objective, each.area) == spot for each in markers)


def put(battle: Battle, team: int, status: str, place: str, rule: str) -> None:
    where = regions(battle, team)
    battle.state.mission.markers += (Marker(team, status, *where.spot(place)),)
    title = f"{battle.teams[team].name}: a marker on {where.name(place)}"
    note = "" if status == HIDDEN else f"It is {status}."
    battle.note("marker", rule, battle.captain(team), title, note, team=team, place=place)


def take(battle: Battle, by: int, marker: Marker, rule: str) -> None:
    left = list(battle.state.mission.markers)
    left.remove(marker)
    battle.state.mission.markers = tuple(left)
    place = place_of(marker)
    title = f"A marker comes off {regions(battle, by).name(place)}"
    battle.note("marker-removed", rule, battle.captain(by), title, team=marker.team, place=place)


def removable(battle: Battle) -> dict[str, Marker]:
    """What a sensor sweep chooses from, by place and then "/" and its team."""
    return {f"{place_of(each)}/{each.team}": each for each in battle.state.mission.markers}


def label(battle: Battle, marker: Marker) -> str:
    name = regions(battle, marker.team).name(place_of(marker))
    shared = any(each.team != marker.team for each in battle.state.mission.markers)
    return f"{name} ({battle.teams[marker.team].name})" if shared else name


def clearable(battle: Battle, team: int) -> list[int]:
    """The objectives whose markers the team's primary lets it strip."""
    if primary(battle, team).special != "clear":
        return []
    theirs = {each.objective for each in battle.state.mission.markers if each.team != team}
    return sorted(each for each in theirs if each is not None)


def clear(battle: Battle, team: int, objective: int) -> None:
    for marker in battle.state.mission.markers:
        if marker.team != team and marker.objective == objective:
            take(battle, team, marker, "markers.surveil-clearing")


def unconsecrated(battle: Battle, team: int) -> list[str]:
    places = map(objective_place, regions(battle, team).away)
    return [each for each in places if not has(battle, team, each)]


def consecrate(battle: Battle, team: int, place: str) -> None:
    put(battle, team, CONSECRATED, place, "markers.consecration")


def hide(battle: Battle, team: int) -> Flow[None]:
    """The five markers with which Locate and Deny begins. Those far from the enemy come first."""
    where, seat, rule = regions(battle, team), battle.captain(team), "markers.locate-and-deny"

    def safety(area: int) -> float:
        return plane.clearance(
            *plane.inner_point(battle.layout.areas[area].outlines[0]), where.enemy_zone
        )

    left = [area_place(e) for e in sorted(where.areas_outside_zone, key=safety, reverse=True)]
    settled = battle.players[seat].automatic and not battle.state.keeping_score
    for number in range(min(_TO_HIDE, len(left))):
        place = left[0]
        if not settled and len(left) > _TO_HIDE - number:
            prompt = f"Choose a terrain area for marker {number + 1} of {_TO_HIDE}."
            names = {each: where.name(each) for each in left}
            place = yield from battle.pick(seat, "hide-marker", rule, prompt, names, team=team)
        left.remove(place)
        put(battle, team, HIDDEN, place, rule)
