"""What each card would score as things stand, for screens and bots. It changes nothing."""

from typing import NamedTuple

from wartable.doubles.battle import Battle
from wartable.doubles.mission import actions, control, hooks, judging, markers, naming, score, tally
from wartable.doubles.mission.cards import Card
from wartable.doubles.mission.facts import Facts
from wartable.doubles.mission.judging import Occasion, Verdict
from wartable.doubles.mission.record import Award


class Prospect(NamedTuple):
    card: Card
    vp: int
    """What its lines for this round are worth before the caps, each counted once."""
    verdicts: tuple[Verdict, ...]
    """For every line that the team uses, whatever its timing."""
    open: tuple[int, ...]
    """The lines that are scored in this round, or at the end of the battle."""
    awards: dict[Occasion, Award]
    """What it would give on each occasion on which those lines are scored, after the caps."""


def prospects(battle: Battle, team: int) -> list[Prospect]:
    """Its primary, then each secondary. There are none until the layout is known."""
    if not battle.state.layout:
        return []
    trial, plan = supposed(battle), battle.state.mission.plans[team]
    cards, facts = map(battle.content.deck.card, (plan.primary, *plan.hand)), hooks.known(trial)
    return [_prospect(trial, team, each, facts) for each in cards]


def supposed(battle: Battle) -> Battle:
    """A copy, as if the turn ended now: with control settled and the actions completed.

    Each unit that can consecrate does. A sweep's marker stays, since the team has yet to pick it.
    """
    trial = tally.scratch(battle)
    state = trial.state
    state.round = max(state.round, 1)
    if not state.keeping_score:
        control.settle(trial)
        actions.finish(trial)
        for id_ in state.mission.plans[state.turn].consecrators:
            for place in naming.consecration_sites(trial, trial.unit[id_])[:1]:
                markers.consecrate(trial, state.turn, place)
    return trial


def _prospect(battle: Battle, team: int, card: Card, facts: Facts) -> Prospect:
    state, plan = battle.state, battle.state.mission.plans[team]
    used = judging.lines(card, plan.fixed)
    whole = judging.read_lines(battle, team, card, used, facts)
    times = {each: judging.occasions(state, team, card.lines[each], state.round) for each in used}
    awards = {}
    for occasion in Occasion:
        if due := tuple(each for each in whole.verdicts if occasion in times[each.line]):
            awards[occasion] = score.worth(state, whole._replace(verdicts=due))
    if card.id == plan.primary:
        vp = sum(e.vp for e in whole.verdicts if set(times[e.line]) - {Occasion.BATTLE})
    else:
        vp = max((each.earned for each in awards.values()), default=0)
    return Prospect(card, vp, whole.verdicts, tuple(each for each in used if times[each]), awards)
