"""Border Dispute: a parley between two relics turns into a fight that both gangs pour into."""

from wartable.engine.requests import Draw, Flow, Interlude
from wartable.geometry.plane import Disc, Polygon, bounds
from wartable.underhive.battle import Battle
from wartable.underhive.dice import D3
from wartable.underhive.floor import Floor
from wartable.underhive.scenarios import zones
from wartable.underhive.scenarios.base import scenario
from wartable.underhive.scenarios.deployment import settle_in, waiting
from wartable.underhive.scenarios.muster import draw_cards
from wartable.underhive.scenarios.placement import Lot, set_up, set_up_in_turn, unasked
from wartable.underhive.scenarios.reinforcements import reinforce_at_random, reserves
from wartable.underhive.scenarios.relic import RelicsAtStake, is_defiled, place_relic
from wartable.underhive.scenarios.scoring import declare, declare_conceded, is_standing, tally
from wartable.underhive.scenarios.standard import Mark
from wartable.underhive.scenarios.survey import Plan
from wartable.underhive.scenarios.zones import OPPOSITE, Limit, Zone
from wartable.underhive.state import SEATS
from wartable.underhive.terrain import Kind, marker_radius

_RULE = "scenario.border-dispute"
_DEPLOYMENT, _TACTICS = f"{_RULE}.deployment", f"{_RULE}.tactics"
_PARLEY, _FROM_MIDLINE, _RELIC_INSET = 1.0, 12.0, 5.0


@scenario("border-dispute")
class BorderDispute(RelicsAtStake):
    settles = ("edges",)

    def deploy(self, battle: Battle) -> Flow[dict[int, Zone]]:
        first = yield from battle.roll_off("Roll-off to choose a half", _DEPLOYMENT)
        yield from _choose_half(battle, first)
        floor, edges, order = battle.field.floor, battle.state.mission.edges, (first, 1 - first)
        for seat in order:
            yield from _send_envoy(battle, seat)
        for seat in order:
            yield from place_relic(battle, seat, _shrine(floor, edges[seat]), Plan())
        self.score_relics(battle)
        own = {seat: _back_zone(floor, edges[seat]) for seat in SEATS}
        plan = Plan(threats=(zones.middle(floor),))
        lots = [[Lot(seat, waiting(battle, seat), own[seat], plan)] for seat in order]
        yield from set_up_in_turn(battle, lots)
        for seat in order:
            yield from settle_in(battle, seat, own[seat])
        return own

    def priority_rolled(self, battle: Battle, faces: tuple[int, int]) -> Flow[None]:
        for seat in battle.in_order if battle.state.round > 1 else ():
            yield from draw_cards(battle, seat, 1, _TACTICS)

    def reinforce(self, battle: Battle) -> Interlude:
        return reinforce_at_random(battle, battle.in_order, D3)

    def score_relics(self, battle: Battle) -> None:
        for seat in SEATS:
            tally(battle, seat, int(not is_defiled(battle, seat)), "Relic intact", _RULE)

    def progress(self, battle: Battle) -> int:
        return sum([len(reserves(battle, seat)) - is_defiled(battle, seat) for seat in SEATS])

    def finish(self, battle: Battle) -> Interlude:
        if declare_conceded(battle, SEATS, _RULE):
            return ()
        held = [s for s in SEATS if is_standing(battle, s) and not is_defiled(battle, s)]
        if len(held) == 1:
            name = battle.players[held[0]].name
            reason = f"{name} win: their relic is intact, and they have a fighter standing."
            declare(battle, held[0], reason, _RULE)
        else:
            who = "each gang" if held else "neither gang"
            declare(battle, None, f"A draw: {who} has its relic and a fighter standing.", _RULE)
        return ()

    def status(self, battle: Battle, seat: int | None) -> list[str]:
        if not battle.state.mission.edges:
            return []
        lines = [
            f"{player.name}: relic {'defiled' if is_defiled(battle, each) else 'intact'},"
            f" {len(reserves(battle, each)) or 'no'} more to come"
            for each, player in enumerate(battle.players)
        ]
        return [*lines, "Defiling a relic takes both actions, within 1″"]

    def marks(self, battle: Battle, seat: int | None) -> list[Mark]:
        labels = {} if seat is None else {seat: "Your relic", 1 - seat: "Enemy relic"}
        return [
            Mark(each.id, labels.get(each.owner or 0, "Relic"))
            for each in battle.field.all(Kind.RELIC)
            if not each.defiled
        ]


def _half(floor: Floor, edge: str) -> float:
    """From that edge to the midline."""
    return zones.depth(floor, edge, zones.middle(floor))


def _choose_half(battle: Battle, seat: int) -> Flow[None]:
    floor = battle.field.floor
    deep = [edge for edge in OPPOSITE if _half(floor, edge) > _FROM_MIDLINE] or [*OPPOSITE]
    if unasked(battle):
        (edge,) = yield Draw(seat, deep)
    else:
        edge = yield from battle.pick(
            *(seat, "half", _DEPLOYMENT, "Choose your half of the table."),
            {edge: edge.capitalize() for edge in deep},
            zones={edge: (zones.strip(floor, edge, _half(floor, edge)),) for edge in deep},
        )
    battle.state.mission.edges = zones.facing_edges(seat, edge)
    title = f"{battle.players[seat].name} take the {edge} half"
    battle.note("edge", _DEPLOYMENT, seat, title, edge=edge)


def _send_envoy(battle: Battle, seat: int) -> Flow[None]:
    floor, edge = battle.field.floor, battle.state.mission.edges[seat]
    if not (crew := [each.id for each in waiting(battle, seat)]):
        return
    (chosen,) = yield Draw(seat, crew)
    envoy = battle.fighter[chosen]
    battle.note("envoy", _DEPLOYMENT, seat, f"{envoy.name} goes to the parley", fighter=chosen)
    centre = zones.centre_zone(floor, _DEPLOYMENT, _PARLEY)
    side = Limit(
        lambda base: zones.depth(floor, edge, base.centre) + base.radius - _half(floor, edge),
        f"wholly in the {edge} half",
    )
    zone = centre._replace(where=f"{centre.where}, {side.demand}", area=(*centre.area, side))
    yield from set_up(battle, [envoy], zone, Plan())


def _back_zone(floor: Floor, edge: str) -> Zone:
    deep = _half(floor, edge) - _FROM_MIDLINE
    where = f"in the {edge} half, at least 12″ from the midline"
    limit = Limit(lambda base: zones.depth(floor, edge, base.centre) + base.radius - deep, where)
    shapes = (zones.strip(floor, edge, deep),) if deep > 0 else ()
    return Zone(_DEPLOYMENT, where, (limit,), guide=lambda: shapes)


def _shrine(floor: Floor, edge: str) -> Zone:
    own, inset = _back_zone(floor, edge), zones.off_rim(floor, _RELIC_INSET)

    def excess(base: Disc) -> float:
        return own.area[0].excess(base) - 2 * base.radius

    touching = Limit(excess, "at least partly in your deployment zone")
    where = f"{touching.demand}, and {inset.demand}"
    return Zone(_DEPLOYMENT, where, (touching, inset), guide=lambda: _shrine_band(floor, edge))


def _shrine_band(floor: Floor, edge: str) -> list[Polygon]:
    """The ground that a relic may cover, on a table with straight sides."""
    deep = _half(floor, edge) - _FROM_MIDLINE + 2 * marker_radius(Kind.RELIC)
    left, top, right, bottom = floor.bounds
    west, north, east, south = bounds(zones.strip(floor, edge, deep))
    west, north = max(west, left + _RELIC_INSET), max(north, top + _RELIC_INSET)
    east, south = min(east, right - _RELIC_INSET), min(south, bottom - _RELIC_INSET)
    return [zones.box(west, north, east, south)] if west < east and north < south else []
