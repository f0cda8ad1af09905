"""Smash & Grab: five caskets, whose contents only their owners know."""

from dataclasses import replace

from wartable.engine.events import Secret
from wartable.engine.options import Option
from wartable.engine.requests import Draw, Flow, Interlude
from wartable.underhive.battle import Battle
from wartable.underhive.options import Take
from wartable.underhive.scenarios import zones
from wartable.underhive.scenarios.base import scenario
from wartable.underhive.scenarios.deployment import choose_edges, deploy_at_edges
from wartable.underhive.scenarios.placement import blank, place_marker, unasked
from wartable.underhive.scenarios.scoring import declare, declare_conceded, tally
from wartable.underhive.scenarios.standard import Mark, Standard, sides
from wartable.underhive.scenarios.survey import Plan
from wartable.underhive.scenarios.zones import Zone
from wartable.underhive.state import SEATS, Fighter
from wartable.underhive.terrain import Kind, Marker

_RULE = "scenario.smash-and-grab"
_CASKETS = f"{_RULE}.caskets"
AMMO_CASKETS = 3
_DUDS = {Kind.FRAG_TRAP: "is rigged with a frag trap", Kind.EMPTY: "is empty"}
_LABELS: dict[str, str] = {Kind.CACHE: "Ammo", Kind.EMPTY: "Empty", Kind.FRAG_TRAP: "Trap"}
_FROM_EDGE = 4.0


@scenario("smash-and-grab")
class SmashAndGrab(Standard):
    has_sides = places_caskets = True

    def deploy(self, battle: Battle) -> Flow[dict[int, Zone]]:
        yield from choose_edges(battle)
        yield from _place_caskets(battle)
        yield from _fill_caskets(battle)
        _count(battle, 0)
        return (yield from deploy_at_edges(battle))

    def bars_opening(self, battle: Battle, fighter: Fighter) -> str:
        barred = fighter.seat == battle.defender
        return "Only the attackers may open the caskets." if barred else ""

    def opened(self, battle: Battle, fighter: Fighter, casket: Marker) -> None:
        if casket.kind is Kind.CACHE:
            _count(battle, battle.state.mission.looted + 1)
            battle.note("score", _RULE, fighter.seat, _looted(battle), points=1)
        elif casket.kind is Kind.FRAG_TRAP:
            battle.state.mission.sprung = True

    def progress(self, battle: Battle) -> int:
        return len(battle.field.all(Kind.CASKET))

    def finish(self, battle: Battle) -> Interlude:
        if declare_conceded(battle, SEATS, _RULE):
            return ()
        attacker, defender = sides(battle)
        looted = battle.state.mission.looted
        winner = attacker if looted > AMMO_CASKETS - looted else defender
        declare(battle, winner, f"{battle.players[winner].name} win: {_looted(battle)}.", _RULE)
        return ()

    def conceded(self, battle: Battle, seat: int) -> None:
        if seat == battle.defender:
            _count(battle, AMMO_CASKETS)

    def status(self, battle: Battle, seat: int | None) -> list[str]:
        return [_looted(battle), "The defender has a point for each one still shut"]

    def marks(self, battle: Battle, seat: int | None) -> list[Mark]:
        def label(casket: Marker) -> str:
            known = _LABELS.get(casket.contents) if seat == casket.owner else None
            return f"{_name(battle, casket)}: {known}" if known else _name(battle, casket)

        return [Mark(each.id, label(each)) for each in battle.field.all(Kind.CASKET)]


def _name(battle: Battle, casket: Marker) -> str:
    """Each keeps its number, by which its owner was told what it holds."""
    ids = battle.state.mission.caskets
    return f"Casket {ids.index(casket.id) + 1}" if casket.id in ids else "Casket"


def _looted(battle: Battle) -> str:
    return f"{battle.state.mission.looted} of {AMMO_CASKETS} ammo caskets opened"


def _count(battle: Battle, looted: int) -> None:
    attacker, defender = sides(battle)
    battle.state.mission.looted = looted
    tally(battle, attacker, looted, "Ammo casket opened", _RULE)
    tally(battle, defender, AMMO_CASKETS - looted, "Ammo casket still shut", _RULE)


def _place_caskets(battle: Battle) -> Flow[None]:
    floor, (_, seat) = battle.field.floor, sides(battle)
    edge = battle.state.mission.edges[seat]
    own = zones.edge_zone(floor, edge)
    inside = zones.off_rim(floor, _FROM_EDGE)
    zone = Zone(_CASKETS, f"in your zone, {inside.demand}", (*own.area, inside), guide=own.guide)
    back = tuple([at for at in floor.open_squares if 4 < zones.depth(floor, edge, at) < 8])
    for _ in range(AMMO_CASKETS + len(_DUDS)):
        casket = blank(Kind.CASKET, seat, Kind.CACHE.value)
        plan = Plan(back, elbow_room=5)
        if placed := (yield from place_marker(battle, seat, casket, zone, plan)):
            battle.state.mission.caskets += (placed.id,)


def _fill_caskets(battle: Battle) -> Flow[None]:
    seat = sides(battle)[1]

    def full() -> list[Marker]:
        return [each for each in battle.field.all(Kind.CASKET) if each.contents == Kind.CACHE]

    def offer() -> list[Option]:
        return [Take(each.id, label=_name(battle, each)) for each in full()]

    for kind, fact in _DUDS.items():
        if not full():
            return
        if unasked(battle):
            (chosen,) = yield Draw(seat, [each.id for each in full()])
        else:
            prompt = f"Choose, in secret, the casket that {fact}."
            chosen = (yield battle.ask(seat, "contents", _CASKETS, prompt, offer, secret=True)).what
        casket = next(each for each in battle.field.all(Kind.CASKET) if each.id == chosen)
        battle.state.terrain = battle.state.terrain.changed(replace(casket, contents=kind.value))
        secret = Secret((seat,), f"It is {_name(battle, casket).lower()}.", {"piece": chosen})
        battle.note("contents", _CASKETS, seat, f"One casket {fact}", secret=secret)
