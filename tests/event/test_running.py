from dataclasses import replace

import pytest

from tests.event.entrants import event_of, id_of, latest
from wartable.errors import IllegalChoice
from wartable.event import entries, running, schedule, telling
from wartable.event.record import MOST_TEAMS, Result, Team
from wartable.storage.doubles.cards import load_deck


def layouts(event):
    while not running.why_not_pair(event):
        event = running.pair_next(event)
        for table in range(len(event.rounds[-1].tables)):
            event = running.report(event, len(event.rounds), table + 1, Result((1, 0)))
    return "".join(each.layout for each in event.rounds)


@pytest.mark.rule("event.layout.rotation")
def test_eight_rounds_end_on_layout_b():
    assert layouts(event_of(10, length=8)) == "ABCABCAB"


@pytest.mark.rule("event.layout.choice")
def test_the_organiser_names_the_layout_or_has_it_drawn():
    assert layouts(event_of(4, layouts="C")) == "CC"
    assert {layouts(event_of(2, seed=e, layouts="random")) for e in range(20)} == set("ABC")
    assert (
        running.pair_again(running.name_layout(event_of(4, "AvB CvD"), "B")).rounds[0].layout == "B"
    )
    with pytest.raises(IllegalChoice, match="already has results"):
        running.name_layout(event_of(4, "A1-0B CvD"), "B")


def test_each_team_has_the_primary_that_its_card_gives_against_the_other():
    deck, ours, theirs = load_deck(), Team("A", disposition="disruption"), Team("B")
    assert telling.mission(deck, ours, theirs) == ("Disruption", "", "")
    assert telling.mission(deck, ours, ours).primary == "Outmanoeuvre"


@pytest.mark.rule("event.ranking.rounds")
@pytest.mark.parametrize(
    ("teams", "asked", "rounds"), [(2, None, 1), (8, None, 3), (9, None, 4), (4, 5, 3), (5, 9, 5)]
)
def test_the_number_of_rounds(teams, asked, rounds):
    assert len(layouts(event_of(teams, length=asked))) == rounds


def test_a_late_entry_does_not_add_a_round():
    assert schedule.length(entries.enter(event_of(4, "AvB CvD"), [Team("Late")])) == 2


@pytest.mark.rule("event.result.record")
def test_a_round_waits_for_every_result_and_vp_are_within_the_caps():
    event = event_of(4, "A1-0B CvD")
    with pytest.raises(IllegalChoice, match="1 table with no result"):
        running.pair_next(event)
    for vp in ((101, 0), (0, -1)):
        with pytest.raises(IllegalChoice, match="from 0 to 100"):
            running.report(event, 1, 2, Result(vp))


@pytest.mark.rule("event.result.correction", "event.pairing.again")
def test_correcting_an_earlier_round_says_what_changes_and_the_next_can_be_paired_again():
    before = event_of(4, "A60-40B C70-30D", "AvC BvD")
    after = running.report(before, 1, 1, Result((40, 60)))
    assert latest(after) == {"AC", "BD"}
    assert telling.consequences(before, after, 1) == [
        "B goes from 0–0–1 to 1–0–0.",
        "A goes from 1–0–0 to 0–0–1.",
        "Places change: B 3 to 2 and A 2 to 3.",
        "Later rounds stay as they were paired.",
        "Round 2 has no results yet, so you can pair it again.",
    ]
    assert latest(running.pair_again(after)) == {"BC", "AD"}
    with pytest.raises(IllegalChoice, match="not cleared"):
        running.report(before, 1, 1, None)
    with pytest.raises(IllegalChoice, match="already has results"):
        running.pair_again(running.report(after, 2, 1, Result((1, 0))))


@pytest.mark.rule("event.pairing.again")
def test_pairing_again_draws_afresh_and_teams_without_a_result_can_be_swapped():
    first = running.pair_next(event_of(20))
    assert latest(running.pair_again(first)) != latest(first)
    event = event_of(5, "A1-0B CvD E")
    assert latest(running.swap(event, id_of("C"), id_of("E"))) == {"AB", "DE", "C"}
    with pytest.raises(IllegalChoice, match="A has no game"):
        running.swap(event, id_of("A"), id_of("E"))


@pytest.mark.rule("event.entry.teams")
def test_a_team_needs_a_name_of_its_own():
    event = entries.enter(event_of(0), [Team("  Les\tBe\u0302tes ")])
    assert event.teams[0].name == "Les Bêtes"
    for name, cause in (("LES BÊTES", "already"), ("\u200b ", "needs"), ("x" * 41, "longer")):
        with pytest.raises(IllegalChoice, match=cause):
            entries.enter(event, [Team(name)])
    with pytest.raises(IllegalChoice, match="512 teams at most"):
        entries.enter(event, (Team(str(each)) for each in range(MOST_TEAMS)))


@pytest.mark.rule("event.roster.disposition", "event.pairing.drop")
def test_a_team_that_has_played_keeps_its_disposition_and_cannot_be_removed():
    event = event_of(5, "A1-0B CvD")
    a, c = (replace(event.team(id_of(each)), disposition="disruption") for each in "AC")
    assert entries.amend(event, c).team(c.id).disposition == "disruption"
    assert entries.amend(event, replace(event.teams[0], name="Z")).teams[0].name == "Z"
    with pytest.raises(IllegalChoice, match="fixed"):
        entries.amend(event, a)
    with pytest.raises(IllegalChoice, match="Drop it instead"):
        entries.remove(event, a.id)
    assert len(entries.remove(event, id_of("E")).teams) == 4
