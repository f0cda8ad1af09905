import pytest

from tests.campaign.aftermath.kit import crew, out
from wartable import IllegalChoice
from wartable.campaign import jottings
from wartable.campaign.books import Books, Gang, Meeting
from wartable.campaign.findings import winner_of
from wartable.campaign.questions import check_facts, questions_for
from wartable.campaign.report import FLED, INJURED, LEFT, Fact, Outcome, Report

DEFENDER, ATTACKER = 0, 1
BOOKS = Books(
    gangs=[Gang(0, "{Queens}", "escher", "", None), Gang(1, "Lords", "goliath", "", None)]
)


def battle(scenario, *crews, **facts):
    """The second gang attacks, with fighters 11 and 12. Its captives are 18 and 19."""
    meeting = Meeting(0, 1, 1, (0, 1), scenario=scenario, attacker=ATTACKER)
    meeting.jottings[jottings.CAPTIVES] = (18, 19) if scenario == "rescue-mission" else ()
    given = {each.gang: each for each in (crew(0, 1, 2), crew(1, 11, 12), *crews)}
    told = tuple(Fact(name.replace("_", "-"), tuple(values)) for name, values in facts.items())
    return meeting, Report(0, tuple(given.values()), None, told)


QUITS = {"bottled": True, "conceded": True}


@pytest.mark.rule("campaign.rewards.scenario", "campaign.rewards.conceding")
@pytest.mark.parametrize(
    ("fought", "winner"),
    [
        (battle("stand-off"), None),
        (battle("the-trap", crew(0, points=1)), DEFENDER),
        (battle("stand-off", crew(0, points=1, **QUITS)), DEFENDER),
        (battle("stand-off", crew(0, points=1, conceded=True)), ATTACKER),
        (battle("forgotten-riches", first_secured=[1], second_secured=[2]), ATTACKER),
        (battle("forgotten-riches", crew(1, **QUITS), second_secured=[2]), DEFENDER),
        (battle("sneak-attack"), DEFENDER),
        (battle("sneak-attack", defiled=[1]), ATTACKER),
        (battle("sneak-attack", crew(1, Outcome(11, INJURED)), defiled=[1]), None),
        (battle("sneak-attack", crew(0, **QUITS)), ATTACKER),
        (battle("smash-and-grab", opened=[1]), DEFENDER),
        (battle("smash-and-grab", opened=[2]), ATTACKER),
        (battle("smash-and-grab", crew(1, **QUITS), opened=[2]), DEFENDER),
        (battle("looters", claimed=[2]), DEFENDER),
        (battle("looters", crew(1, **QUITS), claimed=[3]), ATTACKER),
        (battle("looters", crew(0, **QUITS)), ATTACKER),
        (battle("ambush", crew(0, out(1), Outcome(2, LEFT))), DEFENDER),
        (battle("ambush", crew(0, out(1), Outcome(2, FLED))), ATTACKER),
        (battle("ambush", crew(0, Outcome(2, LEFT), **QUITS)), ATTACKER),
        (battle("border-dispute"), None),
        (battle("border-dispute", first_defiled=[1]), ATTACKER),
        (battle("border-dispute", crew(1, out(11))), DEFENDER),
        (battle("border-dispute", crew(1, out(11)), first_defiled=[1]), None),
        (battle("sabotage"), DEFENDER),
        (battle("sabotage", destroyed=[1]), ATTACKER),
        (battle("sabotage", crew(1, out(11), 12), destroyed=[1]), None),
        (battle("rescue-mission", freed=[18]), DEFENDER),
        (battle("rescue-mission", freed=[18, 19], escaped=[18]), None),
        (battle("rescue-mission", freed=[18, 19], escaped=[18, 19]), ATTACKER),
        (battle("rescue-mission", crew(0, **QUITS)), ATTACKER),
    ],
)
def test_the_winner_follows_from_the_facts(fought, winner):
    meeting, report = fought
    check_facts(BOOKS, meeting, report)
    assert winner_of(meeting, report.crews, report.facts) == winner


@pytest.mark.parametrize(
    ("fought", "reason"),
    [
        (battle("ambush", claimed=[1]), "does not ask"),
        (battle("looters", claimed=[5]), "from 0 to 4"),
        (battle("looters", claimed=[-1]), "from 0 to 4"),
        (battle("looters", claimed=[1, 1]), "one number"),
        (battle("sabotage", destroyed=[2]), "yes or no"),
        (battle("sabotage", wounders=[11] * 5), "no more than 4"),
        (battle("sabotage", wounders=[11] * 4), "is destroyed"),
        (battle("sneak-attack", defiled=[1], defiler=[1]), "of that crew"),
        (battle("sneak-attack", defiler=[11]), "is no"),
        (battle("forgotten-riches", first_secured=[3], second_secured=[3]), "only 5"),
        (battle("rescue-mission", freed=[11]), "only the captives"),
        (battle("rescue-mission", freed=[18, 18]), "only once"),
        (battle("rescue-mission", escaped=[18]), "getting loose"),
        (battle("rescue-mission", liberators=[11]), "More fighters"),
    ],
)
def test_impossible_facts_are_refused(fought, reason):
    with pytest.raises(IllegalChoice, match=reason):
        check_facts(BOOKS, *fought)


def test_questions_name_the_gangs_and_are_bounded_by_the_captives():
    relic, _ = questions_for(BOOKS, battle("sneak-attack")[0])
    assert relic.wording == "Was the relic of {Queens} defiled?"
    assert [each.most for each in questions_for(BOOKS, battle("rescue-mission")[0])] == [2, 2, 2]
