"""A gang's relic as the prize of a battle."""

from dataclasses import replace

from wartable.underhive import pieces
from wartable.underhive.battle import Battle
from wartable.underhive.scenarios.scoring import tally
from wartable.underhive.scenarios.standard import sides
from wartable.underhive.terrain import Kind, Marker

RULE = "scenario.sneak-attack.defile"


def is_defiled(battle: Battle) -> bool:
    return any(each.defiled for each in battle.field.all(Kind.RELIC))


def score_relic(battle: Battle) -> None:
    (attacker, defender), defiled = sides(battle), is_defiled(battle)
    tally(battle, attacker, int(defiled), "Relic defiled", RULE)
    tally(battle, defender, int(not defiled), "Relic intact", RULE)


def defile(battle: Battle, relic: Marker, title: str) -> None:
    note = "It no longer steadies its gang."
    pieces.change(battle, replace(relic, defiled=True), RULE, sides(battle)[0], title, note)
    score_relic(battle)
