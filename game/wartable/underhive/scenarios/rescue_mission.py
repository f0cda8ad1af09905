"""Rescue Mission: past the sentries to the captives, and out again with all of them."""

from wartable.engine.requests import Flow, Interlude
from wartable.engine.words import counted
from wartable.underhive.battle import Battle
from wartable.underhive.campaigning.sets import draw_sets
from wartable.underhive.scenarios.base import scenario
from wartable.underhive.scenarios.captives import held, offer_to_break_free
from wartable.underhive.scenarios.exits import offer_exits, way_out
from wartable.underhive.scenarios.placement import blank, by_rank, place_marker
from wartable.underhive.scenarios.raid import Raid, deploy_raid
from wartable.underhive.scenarios.reinforcements import reserves
from wartable.underhive.scenarios.scoring import declare, last_gang, tally
from wartable.underhive.scenarios.standard import Area, Mark, sides
from wartable.underhive.scenarios.survey import Plan
from wartable.underhive.scenarios.zones import Zone
from wartable.underhive.state import Fighter, Place
from wartable.underhive.terrain import Kind

_RULE = "scenario.rescue-mission"
_CAPTIVES, _DEPLOYMENT = f"{_RULE}.captives", f"{_RULE}.deployment"


@scenario("rescue-mission")
class RescueMission(Raid):
    def set_aside(self, battle: Battle) -> Flow[None]:
        attacker = sides(battle)[0]
        gang = [each for each in battle.fighters if each.seat == attacker]
        captives = [each for each in gang if battle.card(each).captive]
        if not battle.campaign and len(gang) > 1:
            captives = [(yield from _name_captive(battle, by_rank(battle, gang)[::-1]))]
        battle.state.mission.captives = ids = tuple([each.id for each in captives])
        names = ", ".join([each.name for each in captives])
        title = f"Held captive: {names}" if captives else "There is no captive to rescue"
        battle.note("captives", _CAPTIVES, attacker, title, fighters=ids)
        yield from draw_sets(battle, captives)

    def deploy(self, battle: Battle) -> Flow[dict[int, Zone]]:
        (attacker, defender), mission = sides(battle), battle.state.mission
        for id_ in mission.captives:
            zone = Zone(_DEPLOYMENT, f"{battle.fighter[id_].name} anywhere")
            marker = blank(Kind.CAPTIVE, attacker)
            placed = yield from place_marker(battle, defender, marker, zone, Plan())
            mission.cells += (placed.id if placed else "",)
        _score(battle)
        cells = tuple([cell.at for _, cell in held(battle)])
        return (yield from deploy_raid(battle, _DEPLOYMENT, cells))

    def adopt(self, battle: Battle) -> None:
        """Each new marker is for the next captive without one, or else an attacker left at home."""
        mission = battle.state.mission
        new = [each.id for each in battle.field.all(Kind.CAPTIVE) if each.id not in mission.cells]
        for id_ in mission.captives[len(mission.cells) :]:
            chained = new and battle.fighter[id_].place is Place.HOME
            mission.cells += (new.pop(0) if chained else "",)
        spare = [e.id for e in reserves(battle, sides(battle)[0]) if e.id not in mission.captives]
        for cell, id_ in zip(new, spare, strict=False):
            mission.cells += (cell,)
            mission.captives += (id_,)

    def locks_tactics(self, battle: Battle, seat: int) -> bool:
        return seat == battle.defender and not battle.state.mission.alarm

    def closing(self, battle: Battle) -> Flow[None]:
        for fighter in (yield from offer_exits(battle, sides(battle)[0])):
            if fighter.id in battle.state.mission.captives:
                _escape(battle, fighter, f"{fighter.name} is rescued")
        yield from offer_to_break_free(battle)

    def progress(self, battle: Battle) -> int:
        return super().progress(battle) + len(battle.state.mission.freed) * 1000

    def finish(self, battle: Battle) -> Interlude:
        (attacker, defender), mission = sides(battle), battle.state.mission
        for fighter in loose(battle) if last_gang(battle) == attacker else ():
            _escape(battle, fighter, f"Nobody is left to stop {fighter.name} leaving")
        if mission.escaped and len(mission.escaped) < len(mission.captives):
            declare(battle, None, f"A draw: {_rescued(battle)}.", _RULE)
        else:
            seat = attacker if mission.escaped else defender
            declare(battle, seat, f"{battle.players[seat].name} win: {_rescued(battle)}.", _RULE)
        return ()

    def conceded(self, battle: Battle, seat: int) -> None:
        mission = battle.state.mission
        if seat == battle.defender:
            for _, cell in held(battle):
                battle.state.terrain = battle.state.terrain.without(cell.id)
                battle.note("terrain", _RULE, 1 - seat, "A captive is let go", piece=cell.id)
            mission.freed = mission.escaped = mission.captives
            _score(battle)

    def status(self, battle: Battle, seat: int | None) -> list[str]:
        lines = [_rescued(battle).capitalize()] if battle.state.mission.captives else []
        if held(battle):
            lines.append("Freeing a captive takes an action within 1″, and a 3+")
        lines.append("Attackers within 1″ of an edge may leave in the End phase")
        return [*lines, *super().status(battle, seat)]

    def areas(self, battle: Battle) -> list[Area]:
        return way_out(battle, sides(battle)[0]) if battle.state.round else []

    def marks(self, battle: Battle, seat: int | None) -> list[Mark]:
        return [
            *(Mark(cell.id, f"Captive: {captive.name}") for captive, cell in held(battle)),
            *(Mark(each.id, "Freed") for each in loose(battle)),
            *super().marks(battle, seat),
        ]


def loose(battle: Battle) -> list[Fighter]:
    """The captives that are on the table, and have still to get away."""
    mission = battle.state.mission
    captives = [battle.fighter[each] for each in mission.captives if each not in mission.escaped]
    return [each for each in captives if each.place is Place.TABLE]


def _name_captive(battle: Battle, gang: list[Fighter]) -> Flow[Fighter]:
    if battle.state.automatic:
        return gang[0]
    prompt = "Name the fighter of yours that is held captive."
    return (yield from battle.next_of(gang[0].seat, "captive", _CAPTIVES, prompt, gang))


def _escape(battle: Battle, captive: Fighter, title: str) -> None:
    mission = battle.state.mission
    mission.escaped = tuple(dict.fromkeys([*mission.escaped, captive.id]))
    _score(battle)
    battle.note("score", _RULE, captive.seat, title, points=1)


def _rescued(battle: Battle) -> str:
    mission = battle.state.mission
    return f"{len(mission.escaped)} of {counted(len(mission.captives), 'captive')} rescued"


def _score(battle: Battle) -> None:
    (attacker, defender), mission = sides(battle), battle.state.mission
    tally(battle, attacker, len(mission.escaped), "Captive rescued", _RULE)
    tally(battle, defender, len(mission.captives) - len(mission.escaped), "Captive kept", _RULE)
