"""Forgotten Riches: a race for five caskets, in tunnels where it is unwise to be alone."""

from itertools import combinations

from wartable.engine.requests import Draw, Flow, Interlude
from wartable.engine.words import counted
from wartable.geometry.plane import EPSILON, Disc, Point, distance
from wartable.underhive import nerve
from wartable.underhive.battle import Battle
from wartable.underhive.dice import D3
from wartable.underhive.floor import TILE_SIDE, Floor
from wartable.underhive.hits import resolve
from wartable.underhive.hooks import Hit
from wartable.underhive.injuries import take_out
from wartable.underhive.measuring import within
from wartable.underhive.scenarios import zones
from wartable.underhive.scenarios.base import scenario
from wartable.underhive.scenarios.deployment import set_up_gang
from wartable.underhive.scenarios.placement import blank, place_marker, unasked
from wartable.underhive.scenarios.scoring import (
    declare_by_score,
    declare_conceded,
    last_gang,
    tally,
)
from wartable.underhive.scenarios.standard import Area, Mark, Standard
from wartable.underhive.scenarios.survey import Plan
from wartable.underhive.scenarios.zones import Zone
from wartable.underhive.state import SEATS, Fighter, Place, Posture
from wartable.underhive.terrain import Kind, marker_radius

_RULE = "scenario.forgotten-riches"
_SET_UP, _HORRORS, _SECURED = f"{_RULE}.set-up", f"{_RULE}.horrors", f"{_RULE}.secured"
_CASKETS = 5
_CASKET_GAP, _ENEMY_GAP, _HOME_DEPTH, _COMPANY = 6.0, 6.0, 3.0, 8.0
_CREW_BY_ROLL = dict(zip(range(2, 13), (5, 5, 6, 6, 7, 7, 7, 8, 8, 9, 9), strict=True))


@scenario("forgotten-riches")
class ForgottenRiches(Standard):
    places_caskets = rolls_crew_limit = True
    settles = ("homes",)

    def crew_limit(self, battle: Battle) -> Flow[int]:
        limit = _CREW_BY_ROLL[(yield from battle.roll(None, _SET_UP, "Size of both crews", 2))]
        battle.note("crew-limit", _SET_UP, None, f"Each gang may bring {limit}", limit=limit)
        return limit

    def deploy(self, battle: Battle) -> Flow[dict[int, Zone]]:
        yield from _place_caskets(battle)
        first = yield from battle.roll_off("Roll-off to choose a tile", _SET_UP)
        yield from _choose_homes(battle, first)
        own = {}
        caskets = tuple([each.at for each in battle.field.all(Kind.CASKET)])
        for seat in (first, 1 - first):
            own[seat] = _home_zone(battle, seat)
            enemies = tuple([each.at for each in battle.on_table(1 - seat)])
            yield from set_up_gang(battle, seat, own[seat], Plan(caskets, threats=enemies))
        return own

    def activating(self, battle: Battle, fighter: Fighter) -> Interlude:
        return _face_the_horrors(battle, fighter) if is_alone(battle, fighter) else ()

    def acted(self, battle: Battle, fighter: Fighter) -> Interlude:
        _count_caskets(battle)
        return ()

    def progress(self, battle: Battle) -> int:
        """It changes when a casket crosses to another tile, or is secured or lost."""
        tile_at = battle.field.floor.tile_at
        tiles = sum([tile_at(each.at) or 0 for each in battle.field.all(Kind.CASKET)])
        return tiles + 100 * sum([player.points for player in battle.players])

    def finish(self, battle: Battle) -> Flow[None]:
        if not any(each.conceded for each in battle.players):
            _count_caskets(battle)
        for seat in SEATS:
            yield from _count_renown(battle, seat)
        if not declare_conceded(battle, SEATS, _RULE):
            declare_by_score(battle, "casket", _RULE)

    def conceded(self, battle: Battle, seat: int) -> None:
        tally(battle, seat, 0, "", _RULE)
        tally(battle, 1 - seat, len(battle.field.all(Kind.CASKET)), "Casket left behind", _RULE)

    def status(self, battle: Battle, seat: int | None) -> list[str]:
        if not battle.state.mission.homes:
            return []
        held = [f"{each.name} hold {counted(each.points, 'casket')}" for each in battle.players]
        dark = "With nobody within 8″, activating risks lost actions or an attack"
        return [*held, "An opened casket counts for nobody", dark]

    def areas(self, battle: Battle) -> list[Area]:
        floor = battle.field.floor
        return [
            Area(seat, "Bring caskets here", zones.rim_band(floor, _HOME_DEPTH, tile))
            for seat, tile in enumerate(battle.state.mission.homes)
        ]

    def marks(self, battle: Battle, seat: int | None) -> list[Mark]:
        caskets = [
            Mark(each.id, "Loot" if holder(battle, each.at) is None else "Secured")
            for each in battle.field.all(Kind.CASKET)
        ]
        ready = [each for each in battle.on_table() if each.ready]
        return [*caskets, *(Mark(each.id, "Alone") for each in ready if is_alone(battle, each))]


def holder(battle: Battle, at: Point) -> int | None:
    """The seat that would have secured a casket that lay at this point."""
    floor, homes = battle.field.floor, battle.state.mission.homes
    tile = floor.tile_at(at)
    if tile is None or tile not in homes:
        return None
    near_edge = floor.edge_gap(Disc(at, marker_radius(Kind.CASKET))) <= _HOME_DEPTH + EPSILON
    return homes.index(tile) if near_edge else None


def is_alone(battle: Battle, fighter: Fighter) -> bool:
    others = [each for each in battle.on_table() if each is not fighter]
    return not any(within(battle, fighter, other, _COMPANY) for other in others)


def _free_tiles(battle: Battle) -> list[int]:
    floor = battle.field.floor
    taken = {floor.tile_at(each.at) for each in battle.field.all(Kind.CASKET)}
    return [tile for tile in range(len(floor.tiles)) if tile not in taken]


def _tiles_apart(floor: Floor, pair: tuple[int, ...]) -> float:
    return distance(*(zones.tile_middle(floor, tile) for tile in pair))


def _place_caskets(battle: Battle) -> Flow[None]:
    floor = battle.field.floor
    seat = yield from battle.roll_off("Roll-off to place the first casket", _SET_UP)
    kept: tuple[int, ...] = ()
    if unasked(battle):  # keep opposite tiles free, so that the gangs start far apart
        pairs = sorted(combinations(_free_tiles(battle), 2), key=lambda p: -_tiles_apart(floor, p))
        (index,) = yield Draw(seat, range(len(pairs[:3])))
        kept = pairs[index]
    for number in range(_CASKETS):
        tiles = [tile for tile in _free_tiles(battle) if tile not in kept]
        zone = _casket_zone(battle, tiles if number else [zones.centre_tile(floor)], not number)
        plan = Plan(tuple([zones.tile_middle(floor, tile) for tile in tiles]))
        yield from place_marker(battle, seat, blank(Kind.CASKET), zone, plan)
        seat = 1 - seat


def _casket_zone(battle: Battle, tiles: list[int], first: bool) -> Zone:
    floor = battle.field.floor
    on = zones.on_tiles(floor, tiles, "on the centre tile" if first else "on a tile that has none")
    others = [Disc(each.at, marker_radius(each.kind)) for each in battle.field.all(Kind.CASKET)]
    apart = zones.away(battle, others, _CASKET_GAP, "the other caskets")
    where = on.demand if first else f"{on.demand}, {apart.demand}"
    return Zone(_SET_UP, where, (on,), lambda: (apart,), lambda: [*map(floor.tile_shape, tiles)])


def _choose_homes(battle: Battle, first: int) -> Flow[None]:
    floor, homes = battle.field.floor, [0, 0]
    free = _free_tiles(battle)
    if len(free) < len(SEATS):
        free = list(range(len(floor.tiles)))
    for seat in (first, 1 - first):
        tile = free[0]
        if not unasked(battle):
            chosen = yield from battle.pick(
                *(seat, "home", _SET_UP, "Choose the tile to start on, and to bring caskets to."),
                {str(tile): f"The {_quarter(floor, tile)} tile" for tile in free},
                zones={str(tile): (floor.tile_shape(tile),) for tile in free},
            )
            tile = int(chosen)
        free.remove(tile)
        homes[seat] = tile
        title = f"{battle.players[seat].name} take the {_quarter(floor, tile)} tile"
        battle.note("home", _SET_UP, seat, title, tile=tile)
    battle.state.mission.homes = tuple(homes)


def _quarter(floor: Floor, tile: int) -> str:
    (x, y), centre = zones.tile_middle(floor, tile), zones.middle(floor)
    row = "north" if y < centre.y - 1 else "south" if y > centre.y + 1 else ""
    column = "west" if x < centre.x - 1 else "east" if x > centre.x + 1 else ""
    return "-".join(filter(None, (row, column))) or "centre"


def _home_zone(battle: Battle, seat: int) -> Zone:
    floor, homes = battle.field.floor, battle.state.mission.homes
    on, rim = (
        zones.on_tiles(floor, [homes[seat]], "on your tile"),
        zones.near_rim(floor, _HOME_DEPTH),
    )
    own, other = (zones.tile_middle(floor, tile) for tile in homes)
    adjoin = max(abs(own.x - other.x), abs(own.y - other.y)) <= TILE_SIDE
    enemies = zones.enemy_bases(battle, seat) if adjoin else []
    clear = zones.away(battle, enemies, _ENEMY_GAP, "every enemy", strictly=True)
    where = f"{on.demand}, {rim.demand}{f', and {clear.demand}' if enemies else ''}"
    return Zone(
        *(_SET_UP, where, (on, rim), lambda: (clear,)),
        guide=lambda: zones.rim_band(floor, _HOME_DEPTH, homes[seat]),
    )


def _face_the_horrors(battle: Battle, fighter: Fighter) -> Flow[None]:
    roll = yield from battle.roll(fighter.seat, _HORRORS, f"{fighter.name} is alone in the dark")
    if roll == 6:
        return
    left = 0 if roll <= 3 else 1
    outcome = "is attacked" if roll == 1 else "has one action" if left else "is frozen with fear"
    battle.note("horrors", _HORRORS, fighter.seat, f"{fighter.name} {outcome}", fighter=fighter.id)
    if roll == 1:
        yield from resolve(battle, fighter, [Hit("horror", strength=6, ap=-1, damage=2)])
        if fighter.place is Place.TABLE and fighter.posture is Posture.INJURED:
            yield from take_out(battle, fighter, _HORRORS, "Dragged away into the dark.")
        yield from nerve.test_nerves(battle)
    elif activation := battle.state.activation:
        activation.left = min(activation.left, left)


def _count_caskets(battle: Battle) -> None:
    holders = [holder(battle, each.at) for each in battle.field.all(Kind.CASKET)]
    for seat, player in enumerate(battle.players):
        count = holders.count(seat)
        if change := count - player.points:
            tally(battle, seat, count, "Casket secured", _SECURED)
            title = f"{player.name} now hold {counted(count, 'casket')}"
            battle.note("score", _SECURED, seat, title, points=change)


def renown(battle: Battle, seat: int) -> tuple[int, int, int]:
    """The points for enemies, caskets and the field, which do not decide the battle."""
    enemies = [each for each in battle.fighters if each.seat != seat]
    downed = sum([each.place in (Place.OUT, Place.FLED) for each in enemies])
    field = battle.state.mission.field_renown * (seat == last_gang(battle))
    return downed, 2 * battle.players[seat].points, field


def _count_renown(battle: Battle, seat: int) -> Flow[None]:
    rule, name = f"{_RULE}.renown", battle.players[seat].name
    if seat == last_gang(battle):
        roll = yield from battle.roll(seat, rule, "Renown for holding the field", die=D3)
        battle.state.mission.field_renown = roll
    downed, caskets, field = renown(battle, seat)
    points = downed + caskets + field
    note = f"{downed} for enemies, {caskets} for caskets and {field} for the field."
    battle.note("renown", rule, seat, f"{name} earn {points} renown", note, points=points)
