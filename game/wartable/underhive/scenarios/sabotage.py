"""Sabotage: wreck what the sentries guard, and get most of the crew away."""

from dataclasses import replace

from wartable.engine.requests import Flow, Interlude
from wartable.engine.words import counted
from wartable.underhive import pieces
from wartable.underhive.battle import Battle
from wartable.underhive.scenarios import zones
from wartable.underhive.scenarios.base import scenario
from wartable.underhive.scenarios.exits import offer_exits, way_out
from wartable.underhive.scenarios.placement import blank, place_marker
from wartable.underhive.scenarios.raid import Raid, deploy_raid
from wartable.underhive.scenarios.scoring import declare, tally
from wartable.underhive.scenarios.standard import Area, Mark, sides
from wartable.underhive.scenarios.survey import Plan
from wartable.underhive.scenarios.zones import Zone
from wartable.underhive.state import Fighter, Place
from wartable.underhive.terrain import TARGET_WOUNDS, Kind, Marker

_RULE = "scenario.sabotage"
_DEPLOYMENT = f"{_RULE}.deployment"
_NEAR_THE_CENTRE = 3.0


@scenario("sabotage")
class Sabotage(Raid):
    def deploy(self, battle: Battle) -> Flow[dict[int, Zone]]:
        defender = sides(battle)[1]
        centre = zones.centre_zone(battle.field.floor, _DEPLOYMENT, _NEAR_THE_CENTRE)
        yield from place_marker(battle, defender, blank(Kind.TARGET, defender), centre, Plan())
        _score(battle, wrecked=False)
        targets = tuple([each.at for each in battle.field.all(Kind.TARGET)])
        return (yield from deploy_raid(battle, _DEPLOYMENT, targets))

    def adopt(self, battle: Battle) -> None:
        for target in battle.field.all(Kind.TARGET):
            owned = replace(target, owner=battle.defender)
            battle.state.terrain = battle.state.terrain.changed(owned)

    def battered(self, battle: Battle, piece: Marker, by: Fighter, wounds: int) -> None:
        mission = battle.state.mission
        if piece.kind is Kind.TARGET and not mission.wrecked:
            mission.saboteurs = (*mission.saboteurs, *[by.id] * wounds)[-TARGET_WOUNDS:]
            if wounds == piece.wounds:
                mission.wrecker = by.id
                _score(battle, wrecked=True)
                title = "The job is done: the attackers may leave by any edge"
                battle.note("score", _RULE, by.seat, title, points=1)

    def closing(self, battle: Battle) -> Flow[None]:
        if battle.state.mission.wrecked:
            yield from offer_exits(battle, sides(battle)[0])

    def progress(self, battle: Battle) -> int:
        return super().progress(battle) + len(battle.state.mission.saboteurs) * 1000

    def finish(self, battle: Battle) -> Interlude:
        (attacker, defender), (lost, crew) = sides(battle), losses(battle)
        if not battle.state.mission.wrecked:
            name = battle.players[defender].name
            declare(battle, defender, f"{name} win: the target still stands.", _RULE)
        elif 2 * lost < crew:
            name = battle.players[attacker].name
            reason = f"{name} win: the target is destroyed, for {lost} of their {crew} lost."
            declare(battle, attacker, reason, _RULE)
        else:
            reason = f"A draw: the target is destroyed, but {lost} of {crew} attackers were lost."
            declare(battle, None, reason, _RULE)
        return ()

    def conceded(self, battle: Battle, seat: int) -> None:
        if seat == battle.defender:
            for target in battle.field.all(Kind.TARGET):
                pieces.remove(battle, target, _RULE, "The abandoned target is destroyed")
            _score(battle, wrecked=True)

    def status(self, battle: Battle, seat: int | None) -> list[str]:
        lines = [
            f"Target: {counted(each.wounds, 'Wound')} left, Toughness 6, saves on 5+"
            for each in battle.field.all(Kind.TARGET)
        ]
        if battle.state.mission.wrecked:
            lines = ["Target destroyed: attackers within 1″ of an edge may leave in the End phase"]
        lost, crew = losses(battle)
        lines += [f"{lost} of {crew} attackers lost: half would cost them the win"] * bool(crew)
        return [*lines, *super().status(battle, seat)]

    def areas(self, battle: Battle) -> list[Area]:
        return way_out(battle, sides(battle)[0]) if battle.state.mission.wrecked else []

    def marks(self, battle: Battle, seat: int | None) -> list[Mark]:
        targets = [Mark(each.id, "Target") for each in battle.field.all(Kind.TARGET)]
        return [*targets, *super().marks(battle, seat)]


def losses(battle: Battle) -> tuple[int, int]:
    """How many attackers are Out of Action or have fled, and the size of their crew."""
    gang = [each.place for each in battle.fighters if each.seat == sides(battle)[0]]
    return gang.count(Place.OUT) + gang.count(Place.FLED), len(gang) - gang.count(Place.HOME)


def _score(battle: Battle, *, wrecked: bool) -> None:
    attacker, defender = sides(battle)
    battle.state.mission.wrecked = wrecked
    tally(battle, attacker, int(wrecked), "Target destroyed", _RULE)
    tally(battle, defender, int(not wrecked), "Target standing", _RULE)
