"""A gang's relic as the prize of a battle."""

from dataclasses import replace

from wartable.engine.requests import Flow, Interlude
from wartable.underhive import pieces
from wartable.underhive.actions.registry import ACTIVE, Action, Cost, register
from wartable.underhive.battle import Battle
from wartable.underhive.measuring import within
from wartable.underhive.options import Act
from wartable.underhive.scenarios.placement import blank, place_marker
from wartable.underhive.scenarios.standard import Standard
from wartable.underhive.scenarios.survey import Plan
from wartable.underhive.scenarios.zones import Zone
from wartable.underhive.state import Fighter
from wartable.underhive.terrain import Kind, Marker

DEFILE = "scenario.sneak-attack.defile"


class RelicsAtStake(Standard):
    """A scenario in which relics can be defiled."""

    def score_relics(self, battle: Battle) -> None:
        raise NotImplementedError

    def defile(self, battle: Battle, relic: Marker, title: str) -> None:
        seat, note = 1 - (relic.owner or 0), "It no longer steadies its gang."
        pieces.change(battle, replace(relic, defiled=True), DEFILE, seat, title, note)
        self.score_relics(battle)

    def conceded(self, battle: Battle, seat: int) -> None:
        for relic in intact_relics(battle, seat):
            self.defile(battle, relic, "The abandoned relic is defiled")


def relics_of(battle: Battle, seat: int | None) -> list[Marker]:
    return [each for each in battle.field.all(Kind.RELIC) if each.owner == seat]


def intact_relics(battle: Battle, seat: int | None) -> list[Marker]:
    return [each for each in relics_of(battle, seat) if not each.defiled]


def is_defiled(battle: Battle, seat: int | None) -> bool:
    """Whether that seat's relic is."""
    return any(each.defiled for each in relics_of(battle, seat))


def place_relic(battle: Battle, seat: int, zone: Zone, plan: Plan) -> Flow[None]:
    """Unless the map has given the seat one."""
    if not relics_of(battle, seat):
        yield from place_marker(battle, seat, blank(Kind.RELIC, seat), zone, plan)


def _within_reach(battle: Battle, fighter: Fighter) -> list[Act]:
    if not isinstance(battle.rules, RelicsAtStake):
        return []
    return [
        Act("defile", relic.id, label="Defile the relic")
        for relic in battle.field.all(Kind.RELIC)
        if relic.owner != fighter.seat and not relic.defiled and within(battle, fighter, relic, 1)
    ]


def _perform(battle: Battle, fighter: Fighter, act: Act) -> Interlude:
    relic = battle.state.terrain.piece(act.target)
    assert isinstance(relic, Marker) and isinstance(battle.rules, RelicsAtStake)
    battle.state.mission.defilers += (fighter.id,)
    owned = replace(relic, owner=1 - fighter.seat)
    battle.rules.defile(battle, owned, f"{fighter.name} defiles the relic")
    return ()


register(
    Action(
        "defile",
        "Defile",
        Cost.DOUBLE,
        ACTIVE,
        _perform,
        _within_reach,
        detail="Ruin the enemy's relic for good.",
        cites=DEFILE,
    )
)
