"""The small choices. Where it has no view it takes the first, which the rules propose."""

from collections.abc import Callable

from wartable.bots.doubles import brawls, cards
from wartable.bots.doubles.appraisals import WAITING
from wartable.bots.doubles.chart import cells
from wartable.bots.doubles.ground import Ground
from wartable.bots.doubles.worth import Stakes
from wartable.bots.verdicts import Verdict
from wartable.doubles.ground.survey import survey
from wartable.doubles.layouts import CENTRE
from wartable.doubles.mission.regions import regions
from wartable.doubles.mission.secondaries import ALL
from wartable.doubles.state import team_of
from wartable.engine.clerk import Pick
from wartable.engine.requests import Decision
from wartable.geometry.plane import clearance

_Rater = Callable[[Stakes, Decision, str], Verdict]


def pick(stakes: Stakes, decision: Decision, option: Pick) -> Verdict:
    """Declining is worth 0."""
    if rater := _RATERS.get(decision.kind):
        return rater(stakes, decision, option.what)
    return Verdict(1.0, "as the rules propose") if option == decision.options[0] else Verdict(-1.0)


def quarry(stakes: Stakes, team: int, enemy_id: str) -> float:
    """The harm that the team's units could do to an enemy in this turn."""
    battle, enemy, ground = stakes.battle, stakes.battle.unit[enemy_id], survey(stakes.battle)
    wounds = 0.0
    for unit in battle.units(team) if ground.body(enemy) else ():
        gap, might = ground.gap(unit, enemy) - stakes.build(unit).speed, stakes.might(unit, enemy)
        seen = stakes.chart.view_after(stakes.middle(enemy), 5)[_cell(stakes, unit.id)]
        wounds += seen * sum(e for reach, e in might.guns if gap < reach) + might.melee * (gap < 7)
    return float(stakes.harm(enemy, 0.6 * wounds))


def _cell(stakes: Stakes, unit: str) -> int:
    return int(cells(stakes.middle(stakes.battle.unit[unit])[None])[0])


def _achieve(stakes: Stakes, decision: Decision, what: str) -> Verdict:
    points = decision.about["points"]
    vp = sum(points.values()) if what == ALL else points[what]
    return Verdict(vp - 0.1, f"to score {vp}VP")


def _discard(stakes: Stakes, decision: Decision, what: str) -> Verdict:
    """There is no limit to a hand, so a card goes only for the CP."""
    battle, team = stakes.battle, team_of(decision.seat)
    gain = stakes.command_point(team) * decision.about["cp"]
    return cards.parting(stakes, team, battle.content.deck.card(what), gain, "for the CP")


def _exchange(stakes: Stakes, decision: Decision, what: str) -> Verdict:
    team, card = team_of(decision.seat), stakes.battle.content.deck.card(what)
    gain = cards.FRESH_CARD - (stakes.command_point(team) + 0.5) * (decision.kind == "swap")
    return cards.parting(stakes, team, card, gain, "for a card that it can score")


def _condemn(stakes: Stakes, decision: Decision, what: str) -> Verdict:
    harm = quarry(stakes, team_of(decision.seat), what)
    share = harm / (stakes.worth(stakes.battle.unit[what]) + 0.1)
    return Verdict(0.1 + share, "as the likeliest to fall")


def _beacon(stakes: Stakes, decision: Decision, what: str) -> Verdict:
    battle, unit = stakes.battle, stakes.battle.unit[what]
    carrier = battle.unit[unit.transport or what]
    gap = survey(battle).to_region(carrier, regions(battle, unit.team).enemy_territory)
    short = max(0.0, gap + 3 - stakes.build(carrier).speed)
    return Verdict(0.1 * stakes.build(unit).wounds - 0.3 * short, "as it can get forward and live")


def _tempt(stakes: Stakes, decision: Decision, what: str) -> Verdict:
    """The enemy's target: the one that is hardest for it to take."""
    battle, team = stakes.battle, team_of(decision.seat)
    number = regions(battle, team).spot(what)[0]
    assert number is not None
    at, ground, levels = battle.layout.objectives[number].at, survey(battle), stakes.levels[number]
    near = min((ground.to_point(each, at) for each in ground.against(team)), default=0.0)
    return Verdict(0.2 * (near + levels[team] - levels[1 - team]), "as the hardest to take")


def _consecrate(stakes: Stakes, decision: Decision, what: str) -> Verdict:
    where = regions(stakes.battle, team_of(decision.seat))
    return Verdict(3.0 + (where.spot(what)[0] in where.enemy_home), "to score it in every turn")


def _sweep(stakes: Stakes, decision: Decision, what: str) -> Verdict:
    """The marker that is left at the end should be near home."""
    battle = stakes.battle
    where = regions(battle, team_of(decision.seat))
    area = where.spot(what.partition("/")[0])[1]
    corner = battle.layout.areas[area].outlines[0][0] if area is not None else CENTRE
    return Verdict(0.1 * clearance(*corner, where.zone), "to leave those nearer home")


def _flight(stakes: Stakes, decision: Decision, what: str) -> Verdict:
    return brawls.declaring(stakes, stakes.battle.unit[decision.about["unit"]], what == "fly")


def _embark(stakes: Stakes, decision: Decision, what: str) -> Verdict:
    """Only a unit with nothing to do where it is, and time to go elsewhere."""
    unit = stakes.battle.unit[decision.about["unit"]]
    ground = Ground(stakes, unit)
    ends = [ground.survey.of(unit)[:, :2]]
    out, aboard = (ground.in_places(ends, each) for each in (ground.freedom(), WAITING))
    gain = float(aboard.total[0] + 0.7 * aboard.danger[0] - out.total[0])
    return Verdict(gain - 0.3, "to ride in safety")


_RATERS: dict[str, _Rater] = {
    "achieve": _achieve,
    "discard": _discard,
    "swap": _exchange,
    "redraw": _exchange,
    "condemn": _condemn,
    "beacon": _beacon,
    "tempt": _tempt,
    "consecrate": _consecrate,
    "sweep": _sweep,
    "flight": _flight,
    "embark": _embark,
    "guards": lambda *_: Verdict(-1.0, "as the nearest unit already guards it"),
}
