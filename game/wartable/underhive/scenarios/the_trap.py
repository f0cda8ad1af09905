"""The Trap: one gang is caught at a crossing, with the other all round it."""

from wartable.engine.options import DONE, Done, Option
from wartable.engine.requests import Flow, Interlude
from wartable.engine.words import counted
from wartable.geometry.plane import Disc, Point, Polygon, bounds, distance
from wartable.underhive.battle import Battle
from wartable.underhive.floor import Floor
from wartable.underhive.options import Pick
from wartable.underhive.scenarios import zones
from wartable.underhive.scenarios.base import scenario
from wartable.underhive.scenarios.deployment import STANDOFF, set_up_gang, settle_in, waiting
from wartable.underhive.scenarios.placement import AUTO, place_best, place_one, set_up, unasked
from wartable.underhive.scenarios.scoring import award_kill, award_the_field, declare_by_score
from wartable.underhive.scenarios.standard import Standard, sides
from wartable.underhive.scenarios.surprise import surprise, surprise_status
from wartable.underhive.scenarios.survey import Plan, Survey, against
from wartable.underhive.scenarios.zones import OPPOSITE, Limit, Zone
from wartable.underhive.state import Fighter

_RULE = "scenario.the-trap"
_DEPLOYMENT, _PRIORITY = f"{_RULE}.deployment", f"{_RULE}.priority"
_HUDDLE, _AMBUSH_DEPTH, _STRAY_GAP = 2.0, 6.0, 2.0
_SLIPS_THE_NET, _SEIZES_PRIORITY = 6, 7
_HOLD_BACK = Done(label="Hold the rest back")
_ALONE, _TOGETHER = Pick("alone", label="The rest go singly"), Pick("all", label="Add all the rest")


@scenario("the-trap")
class TheTrap(Standard):
    has_sides = True

    def deploy(self, battle: Battle) -> Flow[dict[int, Zone]]:
        attacker, defender = sides(battle)
        by_hand = yield from _set_up_the_bait(battle, defender)
        bait = [battle.base(each) for each in battle.on_table(defender)]
        groups = yield from _split(battle, defender, by_hand)
        ambush = _ambush_zone(battle)
        yield from set_up_gang(battle, attacker, ambush, against(battle, attacker, STANDOFF))
        for group in groups:
            yield from _set_up_stragglers(battle, group, bait, by_hand)
        anywhere = Zone(_DEPLOYMENT, "anywhere")
        yield from settle_in(battle, defender, anywhere)
        return {attacker: ambush, defender: anywhere}

    def opening_priority(self, battle: Battle) -> Flow[None]:
        (attacker, defender), strays = sides(battle), battle.state.mission.strays
        slipped = counted(strays, "fighter")
        title = f"Needing {_SEIZES_PRIORITY - strays}+, as {slipped} slipped the net"
        roll = yield from battle.roll(defender, _PRIORITY, title)
        seat = battle.state.priority = defender if roll + strays >= _SEIZES_PRIORITY else attacker
        battle.note("priority", _PRIORITY, seat, f"{battle.players[seat].name} have Priority")

    def activating(self, battle: Battle, fighter: Fighter) -> Interlude:
        return surprise(battle, fighter)

    def casualty(self, battle: Battle, fighter: Fighter, finished_off: bool) -> None:
        award_kill(battle, fighter)

    def finish(self, battle: Battle) -> Flow[None]:
        yield from award_the_field(battle)
        declare_by_score(battle, "point", _RULE)

    def status(self, battle: Battle, seat: int | None) -> list[str]:
        return surprise_status(battle)


def _outer_middles(battle: Battle) -> tuple[Point, ...]:
    floor = battle.field.floor
    centre = zones.centre_tile(floor)
    return tuple(
        [zones.tile_middle(floor, tile) for tile in range(len(floor.tiles)) if tile != centre]
    )


def _set_up_the_bait(battle: Battle, seat: int) -> Flow[bool]:
    """One fighter at the centre and any others round it, leaving at least one for later.

    Gives whether the player still wants to be asked.
    """
    queue, floor = waiting(battle, seat), battle.field.floor
    if not queue:
        return False
    held_back, by_hand = len(queue) // 2, not unasked(battle)
    centre = zones.tile_middle(floor, zones.centre_tile(floor))
    limit = Limit(lambda base: distance(base.centre, centre) - 1.5, "at the centre of the table")
    where = f"{limit.demand}. Others may join it, or be held back"
    zone = Zone(_DEPLOYMENT, where, (limit,), guide=lambda: (Disc(centre, 1.5),))
    plan = Plan(_outer_middles(battle), elbow_room=2)
    survey = Survey(battle, zone, plan)
    by_hand = by_hand and (yield from place_one(survey, queue, AUTO)) != AUTO
    if not by_hand:
        place_best(survey, queue.pop(0))
    for first in battle.on_table(seat):
        survey = Survey(battle, _huddle(battle, [battle.base(first)], first.name), plan)
        while by_hand and len(queue) > 1:
            answer = yield from place_one(survey, queue, _HOLD_BACK, AUTO)
            if answer == _HOLD_BACK:
                return True
            by_hand = answer != AUTO
        while len(queue) > max(1, held_back):
            place_best(survey, queue.pop(0))
    return by_hand


def _huddle(battle: Battle, bases: list[Disc], name: str) -> Zone:
    return zones.beside(battle, _DEPLOYMENT, bases, _HUDDLE, name)


def _split(battle: Battle, seat: int, by_hand: bool) -> Flow[list[list[Fighter]]]:
    """The groups that those who were held back will arrive in."""
    rest = waiting(battle, seat)
    if not by_hand:
        return [rest[at : at + 2] for at in range(0, len(rest), 2)]
    groups: list[list[Fighter]] = []
    group: list[Fighter] = []

    def offer() -> list[Option]:
        picks: list[Option] = [Pick(each.id, label=each.name) for each in rest]
        return [*picks, _TOGETHER, DONE if group else _ALONE]

    while len(rest) > (0 if group else 1):
        names = ", ".join([each.name for each in group]) or "nobody yet"
        prompt = (
            f"Split the rest into groups, each of which starts anywhere on a {_SLIPS_THE_NET}."
            f" Group {len(groups) + 1} has {names}."
        )
        answer = yield battle.ask(seat, "stragglers", _DEPLOYMENT, prompt, offer)
        if answer == _ALONE:
            break
        if answer == DONE:
            groups.append(group)
            group = []
        else:
            group += [each for each in rest if answer in (_TOGETHER, Pick(each.id))]
            rest = [each for each in rest if each not in group]
    return [each for each in (*groups, group, *([lone] for lone in rest)) if each]


def _ambush_zone(battle: Battle) -> Zone:
    floor = battle.field.floor

    def excess(base: Disc) -> float:
        depth = min([zones.depth(floor, edge, base.centre) for edge in OPPOSITE])
        return depth - base.radius - _AMBUSH_DEPTH

    limit = Limit(excess, "within 6″ of the far end of an outer tile")
    return Zone(_DEPLOYMENT, limit.demand, (limit,), guide=lambda: _far_ends(floor))


def _far_ends(floor: Floor) -> list[Polygon]:
    """Where the strips along the table's four sides lie on tiles."""
    strips = [bounds(zones.strip(floor, edge, _AMBUSH_DEPTH)) for edge in OPPOSITE]
    tiles = [bounds(floor.tile_shape(tile)) for tile in range(len(floor.tiles))]
    boxes = [
        (max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3]))
        for a in strips
        for b in tiles
    ]
    return [zones.box(*each) for each in boxes if each[0] < each[2] and each[1] < each[3]]


def _set_up_stragglers(
    battle: Battle, group: list[Fighter], bait: list[Disc], by_hand: bool
) -> Flow[None]:
    seat, names = group[0].seat, ", ".join([each.name for each in group])
    title = f"{names}: anywhere on a {_SLIPS_THE_NET}"
    if (yield from battle.roll(seat, _DEPLOYMENT, title)) == _SLIPS_THE_NET:
        clear = zones.away(battle, zones.enemy_bases(battle, seat), _STRAY_GAP, "every enemy")
        zone = Zone(_DEPLOYMENT, f"anywhere {clear.demand}", spacing=lambda: (clear,))
        battle.state.mission.strays += len(group)
        title = f"{counted(len(group), 'fighter')} slipped the net"
        battle.note("strays", _DEPLOYMENT, seat, title, fighters=tuple([each.id for each in group]))
    else:
        zone = _huddle(battle, bait, "the group at the centre")
    plan = against(battle, seat, 8)
    if by_hand:
        yield from set_up(battle, group, zone, plan)
    else:
        survey = Survey(battle, zone, plan)
        for fighter in group:
            place_best(survey, fighter)
