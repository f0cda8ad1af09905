"""Which secondary missions to score, keep, exchange and discard."""

from wartable.bots.doubles.worth import Stakes
from wartable.bots.verdicts import Verdict
from wartable.doubles.ground.survey import survey
from wartable.doubles.layouts import CENTRE
from wartable.doubles.mission import judging, table_facts, tasks
from wartable.doubles.mission.cards import Card, Line
from wartable.doubles.mission.regions import regions
from wartable.doubles.state import Place, Unit

FRESH_CARD = 2.0
"""What a card that has yet to be seen is expected to score."""
_KILLS = {"kills": 0.8, "kills-on-objective": 0.6, "characters": 0.35, "giants": 0.4}


def hope(stakes: Stakes, team: int, card: Card) -> float:
    """What the card can be expected to score by the end of the team's next move."""
    battle = stakes.battle
    lines = [card.lines[e] for e in judging.lines(card, battle.state.mission.plans[team].fixed)]
    if battle.state.keeping_score:
        return FRESH_CARD
    return max(each.vp * _chance(stakes, team, card, each) for each in lines)


def parting(stakes: Stakes, team: int, card: Card, gain: float, reason: str) -> Verdict:
    """Of giving it up for something worth `gain`."""
    value = gain - hope(stakes, team, card)
    return Verdict(value, reason if value > 0 else f"though {card.name} may yet score")


def _chance(stakes: Stakes, team: int, card: Card, line: Line) -> float:
    battle, ground, where = stakes.battle, survey(stakes.battle), regions(stakes.battle, team)
    ours = battle.units(team)
    enemies = [e for e in battle.state.units if e.team != team and e.place is not Place.DESTROYED]
    kinds = [battle.kind(unit, each) for unit in enemies for each in unit.models]

    def reaching(gaps: list[tuple[Unit, float]], count: int = 1) -> float:
        """The chance that so many units can cover their gaps in one move."""
        odds = (min(1.0, (stakes.build(e).speed + 4) / max(gap, 1.0)) ** 3 for e, gap in gaps)
        return 0.7 * [*sorted(odds, reverse=True), *[0.0] * count][count - 1]

    def taking(objectives: tuple[int, ...], count: int = 1) -> float:
        odds = [
            reaching([(e, float(ground.bodies[e.id].objective_gaps[:, n].min())) for e in ours])
            / (1 + stakes.levels[n][1 - team] / (4 + stakes.levels[n][team]))
            for n in objectives
        ]
        return [*sorted(odds, reverse=True), *[0.0] * count][count - 1]

    match line.test:
        case "kills-big":
            return 0.25 * any(each.strength >= table_facts.BIG_UNIT for each in enemies)
        case "giants" if all(each.stats.wounds < table_facts.GIANT for each in kinds):
            return 0.0
        case "no-characters":
            return float(not any(each.character for each in kinds))
        case test if test in _KILLS:
            return _KILLS[test]
        case "behind-lines":
            return reaching([(e, ground.to_region(e, where.enemy_zone) + 3) for e in ours])
        case "centre":
            return 0.7 * reaching([(e, ground.to_point(e, CENTRE) - 3) for e in ours])
        case "flanks" | "presence":
            gaps = [(e, ground.to_region(e, where.enemy_territory) + 4) for e in ours]
            return 0.7 * reaching(gaps, line.least if line.test == "flanks" else line.least - 2)
        case "held-forward":
            return max(taking(where.enemy_home), taking(where.expansion, len(where.expansion) or 1))
        case "held-no-mans-land":
            return taking(tuple(e for e in where.no_mans_land if e in where.away), line.least)
        case "held-tempting" if (target := battle.state.mission.plans[team].tempting) is not None:
            return taking((target,))
        case "done":
            sites = tasks.sites(battle, team, battle.content.deck.actions[card.action])
            spots = [where.spot(each)[0] for each in sites]
            numbers = tuple(each for each in spots if each is not None)
            return taking(numbers, line.least) if None not in spots else 0.6
    return 0.6
