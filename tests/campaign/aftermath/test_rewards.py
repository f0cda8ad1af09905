from dataclasses import replace

import pytest

from tests.campaign.aftermath.kit import claim, crew, held, hireling, offered, out, pick, settled
from tests.campaign.club import Club
from wartable.campaign import jottings
from wartable.campaign.aftermath.prizes import rewards_in_words
from wartable.campaign.aftermath.territories import territory_for
from wartable.campaign.books import Recovery, Task
from wartable.campaign.changes import Credits, Jotted, Placed, Reported, Reputation, Turf
from wartable.campaign.fighter_changes import Held, Rested
from wartable.campaign.questions import QUESTIONS
from wartable.campaign.report import FLED, FORFEIT, LEFT, Outcome

BOSS, RAIDER, CHIEF, GUARD = range(4)


def rivals(**terms):
    """Each has Reputation 5, Turf 3, a Leader who stays at home and a Juve. Gang 0 attacks."""
    club = Club(**terms)
    for gang in (0, 1):
        club.set(Reputation(gang, 4), Turf(gang, 2))
        club.hire(gang, "leader")
        club.hire(gang, "juve")
    return club


def reward(club, scenario, winner, dice=(), *crews, **facts):
    given = {each.gang: each for each in (crew(0, RAIDER), crew(1, GUARD), *crews)}
    facts = {name.replace("_", "-"): values for name, values in facts.items()}
    meeting = club.fought(
        *given.values(), scenario=scenario, winner=winner, attacker=0, facts=facts
    )
    club.play(Task.REWARDS, None, meeting, dice=dice)


def tally(club):
    """Both gangs' credits, Reputation and Turf, and everybody's XP."""
    assert settled(club)
    gangs = club.books.gangs
    columns = (tuple(getattr(e, name) for e in gangs) for name in ("credits", "reputation", "turf"))
    return (*columns, tuple(each.xp for each in club.books.fighters))


def case(scenario, *rest):
    marks = pytest.mark.rule(f"campaign.rewards.{scenario}")
    return pytest.param(scenario, *rest, marks=marks, id=scenario)


@pytest.mark.rule("campaign.rewards.scenario", "campaign.rewards.taking-part")
@pytest.mark.parametrize(
    ("scenario", "won", "win_pay", "drawn", "draw_pay"),
    [
        case("tunnel-skirmish", [4, 6, 3], (100, 15), [4, 5], (40, 50)),
        case("the-trap", [6, 3], (60, 15), [2, 3], (20, 30)),
        case("the-marauders", [6, 3], (60, 15), [2, 3], (20, 30)),
        case("stand-off", [6, 3], (60, 15), [4, 5], (20, 25)),
    ],
)
def test_the_scenarios_that_pay_by_result(scenario, won, win_pay, drawn, draw_pay):
    club = rivals()
    reward(club, scenario, 0, won, crew(0, RAIDER, points=2))
    assert tally(club) == (win_pay, (8, 6), (3, 3), (1, 1, 0, 1))
    club = rivals()
    reward(club, scenario, None, drawn)
    assert tally(club) == (draw_pay, (6, 6), (3, 3), (0, 1, 0, 1))


@pytest.mark.rule("campaign.rewards.forgotten-riches")
def test_forgotten_riches_pay_by_the_casket_and_renown_goes_its_own_way():
    club = rivals()
    facts = {"first_secured": [2], "second_secured": [1], "first_renown": [4], "second_renown": [7]}
    reward(club, "forgotten-riches", 0, [3, 4, 5], **facts)
    assert tally(club) == ((70, 50), (8, 6), (3, 3), (0, 1, 1, 1))


@pytest.mark.rule("campaign.rewards.sneak-attack")
def test_sneak_attack():
    club = rivals()
    routed = crew(1, out(GUARD))
    reward(club, "sneak-attack", 0, [6, 2, 3], routed, defiled=[1], defiler=[RAIDER])
    assert tally(club) == ((60, 20), (8, 4), (3, 3), (1, 4, 0, 1))
    club = rivals()
    reward(club, "sneak-attack", 1, [2, 6])
    assert tally(club) == ((20, 60), (6, 6), (3, 3), (0, 1, 0, 1))


@pytest.mark.rule("campaign.rewards.conceding", "campaign.rewards.bottled")
def test_a_relic_given_up_is_defiled_by_the_enemy_leader():
    club = rivals()
    reward(club, "sneak-attack", 0, [6, 2, 3], crew(1, Outcome(GUARD, FLED), conceded=True))
    assert tally(club) == ((60, 20), (8, 5 + 1 - 2 - 1), (3, 3), (3 + 1, 1, 0, 1))


@pytest.mark.rule("campaign.rewards.smash-and-grab")
def test_smash_and_grab():
    club = rivals()
    reward(club, "smash-and-grab", 0, [1, 2, 5, 6], opened=[2], trap=[1])
    assert tally(club) == ((30, 110), (5 + 2 + 1 - 1, 5 + 1 - 2), (3, 3), (1, 1, 0, 1))


@pytest.mark.rule("campaign.rewards.looters")
@pytest.mark.parametrize(
    ("claimed", "credits", "reputations", "leader"),
    [(0, (0, 70), (4, 10), 0), (1, (20, 50), (7, 9), 0), (4, (70, 0), (10, 4), 1)],
)
def test_looters_take_no_more_than_the_stash_holds_and_may_bottle_freely(
    claimed, credits, reputations, leader
):
    club = rivals()
    club.set(Credits(1, 70))
    bottled = crew(0, RAIDER, bottled=True)
    reward(club, "looters", int(claimed < 3), [2] * claimed, bottled, claimed=[claimed])
    assert tally(club) == (credits, reputations, (3, 3), (leader, 1, 0, 1))


@pytest.mark.rule("campaign.rewards.ambush")
def test_ambush():
    club = rivals()
    reward(club, "ambush", 1, [], crew(1, Outcome(GUARD, LEFT)))
    assert tally(club) == ((0, 0), (5, 7), (3, 3), (0, 1, 0, 2))
    club = rivals()
    reward(club, "ambush", 0, [], crew(1, out(GUARD), bottled=True))
    assert tally(club) == ((0, 0), (6, 4), (3, 3), (1, 1, 0, 1))


@pytest.mark.rule("campaign.rewards.border-dispute", "campaign.rewards.turf")
def test_border_dispute():
    club = rivals()
    reward(club, "border-dispute", 1, [2, 6, 2], first_defiled=[1], first_defiler=[GUARD])
    assert tally(club) == ((20, 60), (4, 8), (2, 4), (0, 1, 0, 3))
    assert any("stand-in" in each.note for each in club.ledger)
    club = rivals()
    reward(club, "border-dispute", None, [1, 3], first_defiled=[1], second_defiled=[1])
    assert tally(club) == ((10, 30), (6, 6), (3, 3), (0, 1, 0, 1))


@pytest.mark.rule("campaign.rewards.sabotage", "campaign.rewards.conceding")
def test_sabotage():
    club = rivals()
    reward(club, "sabotage", 0, [4], destroyed=[1], wounders=[RAIDER] * 4, finisher=[RAIDER])
    assert tally(club) == ((40, 0), (9, 5), (3, 2), (1, 6, 0, 1))
    club = rivals()
    reward(club, "sabotage", 1, [4], wounders=[RAIDER])
    assert tally(club) == ((0, 40), (6, 6), (3, 3), (0, 2, 0, 1))
    club = rivals()
    reward(club, "sabotage", 0, [4], crew(1, GUARD, conceded=True))
    assert tally(club) == ((40, 0), (9, 4), (3, 2), (0, 1, 0, 1))


@pytest.mark.rule("campaign.rewards.rescue-mission")
def test_rescue_mission():
    club = rivals()
    captive = club.hire(0, "juve")
    facts = {"freed": [captive], "liberators": [RAIDER], "escaped": [captive]}
    crews = crew(0, RAIDER, Outcome(captive, LEFT)), crew(1, GUARD)
    meeting = club.fought(*crews, scenario="rescue-mission", winner=0, attacker=0, facts=facts)
    club.set(Jotted(meeting, jottings.CAPTIVES, (captive,)))
    club.play(Task.REWARDS, None, meeting, dice=[2])
    assert tally(club) == ((0, 0), (7, 4), (3, 3), (1, 3, 0, 1, 2))


@pytest.mark.rule("campaign.rewards.first-meeting")
def test_two_gangs_meet_for_the_first_time_only_once():
    club = rivals()
    club.fought(gangs=(1, 0))
    reward(club, "stand-off", None, [1, 1])
    assert tally(club)[1] == (5, 5)


@pytest.mark.rule("campaign.rewards.reputation-order", "campaign.gang.reputation")
def test_gains_come_before_losses_and_reputation_stops_at_one():
    club = rivals()
    club.set(Reputation(0, -4), Reputation(1, -4))
    crews = crew(0, bottled=True), crew(1, bottled=True)
    reward(club, "smash-and-grab", 0, [1, 1, 1], *crews, opened=[3])
    assert tally(club)[1] == (1 + 3 + 1 - 1, 1)


@pytest.mark.rule("campaign.rewards.forfeit")
@pytest.mark.parametrize(
    ("winner", "dice", "credits", "reputations"),
    [(0, [6, 3], (60, 15), (7, 5)), (None, [], (0, 0), (5, 5))],
)
def test_a_forfeit_earns_no_xp_and_is_no_first_meeting(winner, dice, credits, reputations):
    club = rivals()
    meeting = club.fought(winner=winner)
    club.set(Reported(replace(club.books.meetings[meeting].report, way=FORFEIT)))
    club.play(Task.REWARDS, None, meeting, dice=dice)
    assert tally(club) == (credits, reputations, (3, 3), (0, 0, 0, 0))
    reward(club, "stand-off", None, [1, 1])
    assert tally(club)[1] == tuple(each + 1 for each in reputations)


@pytest.mark.rule("campaign.structure.cross-zone")
def test_another_zone_gives_half_the_reputation_and_no_turf():
    club = rivals()
    club.set(Placed(1, "Vat City", True, False))
    reward(club, "border-dispute", 0, [1, 1], crew(1, GUARD, bottled=True), second_defiled=[1])
    assert tally(club)[1:3] == ((5 + 3 // 2, 5 + 1 // 2 - 3 // 2), (3, 3))


@pytest.mark.rule("campaign.skill.fixer")
def test_a_fixer_earns_from_home_but_not_from_a_sickbed_or_a_cell():
    club = rivals()
    _, resting, captive = (club.hire(0, "champion", skills=["fixer"]) for _ in range(3))
    club.set(Rested(resting, Recovery.RESTING), Held(captive, 1))
    reward(club, "ambush", 1, [3])
    assert tally(club)[0] == (30, 0)


@pytest.mark.rule("campaign.advance.ganger", "campaign.rewards.taking-part")
def test_taking_part_can_bring_a_ganger_to_six_and_earns_a_hanger_on_nothing():
    club = rivals()
    ganger, cook = club.hire(1, "ganger", xp=5), hireling(club, 1, "slopper")
    reward(club, "ambush", 0, [6, 6], crew(1, ganger, cook))
    assert (club.fighter(ganger).role, club.fighter(ganger).xp) == ("specialist", 0)
    assert club.fighter(cook).xp == 0


@pytest.mark.rule("campaign.apotheosis.consolidation", "campaign.turf.steal")
def test_in_apotheosis_the_loser_sheds_turf_first_which_may_leave_none_to_steal():
    club = rivals(cycle=4)
    club.set(Turf(1, -1))
    reward(club, "border-dispute", 0, [1, 1], second_defiled=[1])
    assert tally(club)[2] == (3, 1)
    reward(club, "stand-off", None, [1, 1])
    assert tally(club)[2] == (3, 1)


@pytest.mark.rule("campaign.apotheosis.ignominy")
@pytest.mark.parametrize(
    ("cycle", "loser", "after"), [(4, 6, (7, 5)), (4, 5, (6, 5)), (3, 6, (6, 6))]
)
def test_in_apotheosis_an_upset_moves_one_more_reputation_each_way(cycle, loser, after):
    club = rivals(cycle=cycle)
    club.set(Reputation(1, loser - 5))
    reward(club, "ambush", 0)
    assert tally(club)[1] == after


def win_clearly(club, *dice):
    reward(club, "stand-off", 0, [1, 1, *dice], crew(0, points=4), crew(1, points=1))


@pytest.mark.rule("campaign.turf.gain", "campaign.territory.roll", "campaign.rewards.turf")
@pytest.mark.parametrize(("dice", "found"), [([5], []), ([6, 4, 2], ["drinking-hole"])])
def test_new_turf_brings_a_territory_on_a_total_of_seven(dice, found):
    club = rivals()
    win_clearly(club, *dice)
    assert tally(club)[2] == (4, 3) and held(club, 0) == found


@pytest.mark.rule("campaign.turf.loss")
@pytest.mark.parametrize(
    ("dice", "kept"), [([2], ["workshop", "chem-pit"]), ([1, 1], ["workshop"])]
)
def test_lost_turf_costs_a_random_territory_on_a_total_of_nothing(dice, kept):
    club = rivals()
    claim(club, 1, "workshop", "chem-pit")
    reward(club, "sabotage", 0, [1, *dice], destroyed=[1])
    assert settled(club) and (held(club, 0), held(club, 1)) == ([], kept)


@pytest.mark.rule("campaign.turf.steal")
@pytest.mark.parametrize(("face", "taken"), [(1, ["workshop"]), (6, [])])
def test_stolen_turf_has_one_roll_and_the_territory_goes_with_it(face, taken):
    club = rivals()
    claim(club, 1, "workshop")
    reward(club, "border-dispute", 0, [1, 1, face], second_defiled=[1])
    assert tally(club)[2] == (4, 2) and held(club, 0) == taken


@pytest.mark.rule("campaign.territory.roll", "campaign.territory.vent-network")
def test_the_territory_table():
    rolls = [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]
    thirds = (
        "chem-pit chem-pit settlement mine-workings tunnel-network vent-network drinking-hole "
        "guilder-contact friendly-doc workshop gambling-den spore-cave"
    )
    expected = [kind for kind in thirds.split() for _ in range(3)]
    assert [territory_for(each).kind for each in rolls] == expected
    assert [each for each in rolls if territory_for(each).needs_height] == [34, 35, 36]


@pytest.mark.rule("campaign.territory.reroll")
def test_vents_may_be_rolled_again_only_under_the_house_rule():
    club = rivals(reroll_height=True)
    win_clearly(club, 6, 3, 4)
    assert offered(club) == ["reroll", "keep"]
    club.choose(pick("reroll"), dice=[3, 6])
    club.choose(pick("keep"))
    assert held(club, 0) == ["vent-network"]
    club = rivals()
    win_clearly(club, 6, 3, 4)
    assert settled(club) and held(club, 0) == ["vent-network"]


def test_every_scenario_has_its_rewards_in_words_with_turf_marked_as_a_stand_in():
    assert len(QUESTIONS) == 12
    assert all("stand-in" in rewards_in_words(each)[-1] for each in QUESTIONS)
    pay = "Credits: D6×10 for a win, D3×5 for a loss and D6×5 each for a draw."
    assert rewards_in_words("stand-off")[0] == pay
