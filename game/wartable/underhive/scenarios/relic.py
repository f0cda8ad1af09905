"""A gang's relic as the prize of a battle."""

from dataclasses import replace

from wartable.engine.requests import Interlude
from wartable.underhive import pieces
from wartable.underhive.actions.registry import ACTIVE, Action, Cost, register
from wartable.underhive.battle import Battle
from wartable.underhive.measuring import within
from wartable.underhive.options import Act
from wartable.underhive.scenarios.scoring import tally
from wartable.underhive.scenarios.standard import sides
from wartable.underhive.state import Fighter
from wartable.underhive.terrain import Kind, Marker

_RULE = "scenario.sneak-attack.defile"


def is_defiled(battle: Battle) -> bool:
    return any(each.defiled for each in battle.field.all(Kind.RELIC))


def score_relic(battle: Battle) -> None:
    (attacker, defender), defiled = sides(battle), is_defiled(battle)
    tally(battle, attacker, int(defiled), "Relic defiled", _RULE)
    tally(battle, defender, int(not defiled), "Relic intact", _RULE)


def defile(battle: Battle, relic: Marker, title: str) -> None:
    note = "It no longer steadies its gang."
    pieces.change(battle, replace(relic, defiled=True), _RULE, sides(battle)[0], title, note)
    score_relic(battle)


def _within_reach(battle: Battle, fighter: Fighter) -> list[Act]:
    if battle.scenario.rules != "sneak-attack":
        return []
    return [
        Act("defile", relic.id, label="Defile the relic")
        for relic in battle.field.all(Kind.RELIC)
        if relic.owner != fighter.seat and not relic.defiled and within(battle, fighter, relic, 1)
    ]


def _perform(battle: Battle, fighter: Fighter, act: Act) -> Interlude:
    relic = battle.state.terrain.piece(act.target)
    assert isinstance(relic, Marker)
    defile(battle, relic, f"{fighter.name} defiles the relic")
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
        cites=_RULE,
    )
)
