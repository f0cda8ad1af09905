"""XP and Lasting Injury rolls. A lasgun shot is: hit, Firepower, wound, then the Injury die."""

import pytest

from tests.underhive.campaign.turf import HANGER_ON, HIRED_GUN, campaign, carded, earned
from tests.underhive.table import box, fighter, position
from wartable.geometry.plane import Point
from wartable.underhive.lasting import D66, injury_for
from wartable.underhive.state import Phase, Place, Posture
from wartable.underhive.terrain import Door, Kind, Marker

ANN = fighter("Ann", (2, 12), "lasgun")
BOB = fighter("bob", (12, 12))
FAR = fighter("far", (22, 22))
KILL = "4 1 4 out"
TAKE_OUT, BIG_NAME, MENTOR = "xp.take-out", "xp.leader-or-champion", "skill.mentor"


@pytest.mark.rule("campaign.xp.take-out", "campaign.injury.roll")
def test_taking_an_enemy_out_earns_1_xp_and_its_injury_is_rolled_at_once():
    table = campaign(ANN, BOB, FAR)
    table.shoot("Ann", "bob", dice=f"{KILL} 5 2")
    assert earned(table["Ann"]) == [TAKE_OUT]
    assert (table["bob"].skulls, table["bob"].lasting) == (1, (52,))
    assert any("Ann gains 1 XP" in each for each in table.log)
    assert any("bob: Eye Injury" in each for each in table.log)


def test_a_skirmish_has_neither():
    table = position(ANN, BOB, FAR)
    table.shoot("Ann", "bob", dice=KILL)
    assert (table["Ann"].deeds, table["bob"].skulls, table["bob"].lasting) == ((), 0, ())


@pytest.mark.rule("campaign.xp.leader-or-champion")
@pytest.mark.parametrize("rank", ["leader", "champion"])
def test_a_leader_or_champion_is_worth_1_more(rank):
    table = campaign(ANN, fighter("bob", (12, 12), rank=rank), FAR)
    table.shoot("Ann", "bob", dice=f"{KILL} 1 2")
    assert earned(table["Ann"]) == [TAKE_OUT, BIG_NAME]


@pytest.mark.rule("campaign.injury.roll")
def test_each_skull_of_one_injury_roll_is_a_d66():
    table = campaign(fighter("Ann", (2, 12), "shotgun"), BOB, FAR)
    table.shoot("Ann", "bob", dice="4 1 4 out out 3 1 6 2")
    assert table["bob"].lasting == (31, 62)
    assert earned(table["Ann"]) == [TAKE_OUT]


@pytest.mark.rule("campaign.xp.take-out", "campaign.injury.roll")
def test_a_coup_de_grace_earns_it_with_one_roll():
    table = campaign(ANN, fighter("bob", (3.5, 12), posture=Posture.INJURED), FAR)
    table.act("Ann", "coup-de-grace", "bob", dice="4 4")
    assert (earned(table["Ann"]), table["bob"].lasting) == ([TAKE_OUT], (44,))


@pytest.mark.rule("campaign.xp.take-out", "campaign.injury.roll")
def test_bleeding_out_later_earns_nobody_anything():
    bob = fighter("bob", (12, 12), posture=Posture.INJURED)
    table = campaign(ANN, bob, FAR, phase=Phase.END)
    table.pick("test", dice="1 out 2 6 6 1")
    assert (table["Ann"].deeds, table["bob"].lasting) == ((), (26,))


@pytest.mark.rule("campaign.xp.take-out")
def test_a_trap_earns_xp_only_for_a_fighter_whose_shot_sets_it_off():
    trap = Marker("melta-trap-1", Kind.MELTA_TRAP, Point(12, 12.4))
    table = campaign(ANN, BOB, FAR, pieces=[trap], turn=1)
    table.act("bob", "aim", dice="4 1 2")
    assert (table["bob"].place, table["Ann"].deeds) == (Place.OUT, ())

    table = campaign(ANN, fighter("bob", (12.4, 12)), FAR, pieces=[trap])
    table.shoot("Ann", trap.id, dice="6 1 3 1 1 2")
    assert (table["bob"].place, earned(table["Ann"])) == (Place.OUT, [TAKE_OUT])


@pytest.mark.rule("campaign.xp.take-out")
def test_shutting_a_door_on_an_enemy_earns_it():
    door = Door("door-1", Point(12, 12), 90, 4, open=True)
    table = campaign(fighter("Ann", (11, 13.5)), BOB, FAR, pieces=[door])
    table.act("Ann", "operate-door", door.id, dice="1 out flesh out 1 2 1 3")
    assert (earned(table["Ann"]), table["bob"].lasting) == ([TAKE_OUT], (12, 13))


@pytest.mark.rule("campaign.xp.take-out")
def test_an_enemy_shot_over_a_pitfalls_edge_earns_it():
    table = campaign(ANN, BOB, FAR, pitfalls=[box(10, 8, 11.9, 11.2)])
    table.shoot("Ann", "bob", dice="4 1 1 1 2")
    assert earned(table["Ann"]) == [TAKE_OUT]


@pytest.mark.rule("campaign.xp.rally")
def test_passing_a_rally_test_earns_1_xp_but_being_regrouped_does_not():
    broken = fighter("Ann", (2, 12), broken=True)
    table = campaign(broken, FAR, phase=Phase.END, dice="3 4 6 1")
    assert earned(table["Ann"]) == ["xp.rally"]

    table = campaign(broken, fighter("Boss", (4, 12), "skill.regroup"), FAR)
    table.activate("Boss").decline(dice="6 6")
    assert (table["Ann"].broken, table["Ann"].deeds) == (False, ())


@pytest.mark.rule("campaign.skill.mentor")
def test_a_mentor_checks_leadership_for_each_point_and_doubles_those_it_passes():
    mentor = fighter("Boss", (2, 19), "skill.mentor")  # 6″ from base to base
    table = campaign(ANN, mentor, fighter("bob", (12, 12), rank="leader"), FAR)
    table.shoot("Ann", "bob", dice=f"{KILL} 3 4 3 3 1 2")
    assert earned(table["Ann"]) == [TAKE_OUT, BIG_NAME, MENTOR]


@pytest.mark.rule("campaign.skill.mentor")
def test_of_two_mentors_only_the_better_checks():
    dull = fighter("Dull", (2, 14), "skill.mentor")
    wise = fighter("Wise", (2, 10), "skill.mentor", leadership=4)
    table = campaign(ANN, dull, wise, BOB, FAR)
    table.shoot("Ann", "bob", dice=f"{KILL} 2 2 1 2")
    assert table["Ann"].deeds[-1].cause == "Mentored by Wise"


@pytest.mark.rule("campaign.skill.mentor")
def test_a_mentor_teaches_neither_itself_nor_enemies_nor_those_over_6_inches_away():
    ann = fighter("Ann", (2, 12), "lasgun", "skill.mentor")
    distant = fighter("Boss", (2, 19.1), "skill.mentor")
    enemy = fighter("eve", (0.6, 9), "skill.mentor", posture=Posture.INJURED)
    table = campaign(ann, distant, BOB, enemy)
    table.shoot("Ann", "bob", dice=f"{KILL} 1 2")
    assert earned(table["Ann"]) == [TAKE_OUT]


@pytest.mark.rule("campaign.skill.mentor")
def test_a_memorable_deaths_point_is_left_to_the_campaign_but_can_be_mentored():
    table = campaign(ANN, fighter("Boss", (2, 15), "skill.mentor"), BOB, FAR)
    table.shoot("Ann", "bob", dice=f"{KILL} 1 1 6 6 5 5")
    assert earned(table["Ann"]) == [TAKE_OUT, MENTOR]
    assert any("Ann gains 1 more XP after the battle" in each for each in table.log)


@pytest.mark.rule("campaign.crew.hired-guns", "campaign.crew.hangers-on")
@pytest.mark.parametrize(("terms", "injury"), [(HIRED_GUN, ""), (HANGER_ON, "1 2")])
def test_outsiders_earn_no_xp_and_hired_guns_roll_no_injuries(terms, injury):
    table = campaign(carded(ANN, **terms), fighter("Pal", (2, 2)), carded(BOB, **terms), FAR)
    table.shoot("Ann", "bob", dice=f"{KILL} {injury}")
    assert (table["Ann"].deeds, table["bob"].skulls) == ((), bool(injury))


def test_the_lasting_injuries_table():
    names = [injury_for(each).name for each in D66]
    assert names == [
        *("Lesson Learned", *["Out Cold"] * 11, *["Grievous Injury"] * 11, "Humiliated"),
        *("Head Injury", "Eye Injury", "Hand Injury", "Hobbled", "Spinal Injury", "Enfeebled"),
        *(*["Critical Injury"] * 5, "Memorable Death"),
    ]
    with pytest.raises(ValueError, match="cannot roll 17"):
        injury_for(17)
