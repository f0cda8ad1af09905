"""Command points, which a force keeps in one pool."""

from wartable.doubles.battle import Battle
from wartable.doubles.state import TEAMS


def gain_core(battle: Battle) -> None:
    for team in TEAMS:
        battle.teams[team].cp += 1
    totals = " ".join(f"{each.name}: {each.cp}CP." for each in battle.teams)
    battle.note("cp", "force.core-cp", None, "Each force gains 1CP", totals)


def can_gain_extra(battle: Battle, team: int) -> bool:
    return battle.teams[team].extra_cp_round != battle.state.round


def gain_extra(battle: Battle, team: int, source: str) -> None:
    record, seat, rule = battle.teams[team], battle.captain(team), "force.extra-cp"
    if not can_gain_extra(battle, team):
        note = "A force gains only one extra CP in a round."
        battle.note("cp", rule, seat, f"No CP for {source}", note, team=team, amount=0)
        return
    record.cp += 1
    record.extra_cp_round = battle.state.round
    title, note = f"1CP for {source}", f"{record.name}: {record.cp}CP."
    battle.note("cp", rule, seat, title, note, team=team, amount=1)


def spend(battle: Battle, team: int, cost: int) -> None:
    """The caller has checked that there is enough, and logs what it buys."""
    assert 0 <= cost <= battle.teams[team].cp
    battle.teams[team].cp -= cost
