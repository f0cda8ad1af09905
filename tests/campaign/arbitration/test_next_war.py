import pytest

from tests.campaign.arbitration.rivals import Rivals
from wartable.campaign.books import Fate, Recovery, Role, Season, Task
from wartable.campaign.changes import Claimed, Dated, Placed, Turf
from wartable.campaign.fighter_changes import Advanced, Fated, Held, Rested
from wartable.campaign.options import BuyBack, Enrol, Hire, Learn, MoveOn
from wartable.engine.options import Done
from wartable.underhive.options import Pick

EXISTING = Pick("existing")


def in_downtime(*houses):
    club = Rivals(*houses)
    club.set(Dated(1, 4, 4, Season.DOWNTIME))
    return club


def rated(rating, overlord=False):
    """Gang 0 has its Leader of 120, a Ganger of 50 and a Champion worth the rest."""
    club = in_downtime()
    champion = club.hire(0, "champion", "lasgun")
    club.set(Advanced(champion, rating - 170 - 100), Placed(0, "Irontree", True, overlord))
    club.rate()
    club.play(Task.REGISTER, 0)
    club.choose(EXISTING)
    return club


@pytest.mark.rule("campaign.downtime.recover")
def test_all_recover_though_spore_sickness_needs_its_roll():
    club = Rivals()
    club.set(Rested(0, Recovery.RESTING), Rested(1, Recovery.SPORES), Rested(3, Recovery.SPORES))
    club.play(Task.DOWNTIME, dice=[3, 4])
    assert [each.available for each in club.books.fighters] == [True, False, True, True]


@pytest.mark.rule("campaign.downtime.captives")
def test_captives_go_home_and_the_captor_gets_half_rounded_up():
    club = Rivals()
    captive = club.hire(0, "ganger", "lasgun")
    club.set(Held(captive, 1, saleable=True))
    club.play(Task.DOWNTIME)
    assert club.fighter(captive).available and not club.fighter(captive).saleable
    assert (club.gang(0).credits, club.gang(1).credits) == (0, 30)  # Half of 55 is 27.5.


@pytest.mark.rule("campaign.downtime.juves")
def test_a_juve_with_five_advancements_becomes_a_champion_at_the_same_value():
    club = Rivals()
    hired = [("juve", 4), ("juve", 5), ("ganger", 5)]
    ids = [club.hire(0, role, advancements=number) for role, number in hired]
    club.play(Task.DOWNTIME)
    assert [club.fighter(each).role for each in ids] == [Role.JUVE, Role.CHAMPION, Role.GANGER]
    promoted = club.fighter(ids[1])
    assert (promoted.worth, promoted.profile) == (20, club.fighter(ids[0]).profile)


def test_those_not_bought_back_within_a_turf_war_are_gone():
    club = Rivals()
    released = club.hire(0, "ganger", "lasgun")
    club.set(Fated(released, Fate.RELEASED))
    club.play(Task.DOWNTIME)
    club.skip()
    assert club.fighter(released).fate is Fate.RETIRED and club.books.items[0].gone
    assert club.faults() == []


@pytest.mark.rule("campaign.next-war.turf")
@pytest.mark.parametrize(
    ("overlord", "dice", "turf", "territories"),
    [(False, [2, 3], 3, 1), (False, [6, 5], 1, 1), (False, [6, 4], 1, 0), (True, [], 5, 1)],
)
def test_all_but_an_overlord_lose_d6_turf_and_risk_a_territory(overlord, dice, turf, territories):
    club = in_downtime()
    club.set(Turf(0, 4), Claimed(0, "workshop"), Placed(0, "Irontree", True, overlord))
    club.play(Task.REGISTER, 0, dice=dice)
    club.choose(EXISTING)
    assert (club.gang(0).turf, len(club.books.holdings(0))) == (turf, territories)
    assert not club.dice


@pytest.mark.rule("campaign.next-war.rating-cap")
@pytest.mark.parametrize(
    ("rating", "overlord", "cut"),
    [(2000, False, False), (2001, False, True), (3000, True, False), (3001, True, True)],
)
def test_only_a_rating_over_the_cap_must_come_down(rating, overlord, cut):
    assert (rated(rating, overlord).decision.kind == "release") == cut


@pytest.mark.rule("campaign.next-war.rating-cap")
def test_a_gang_over_the_cap_must_end_under_it_and_those_who_go_keep_their_gear():
    club = rated(2050)
    club.choose(Pick("1"))
    assert (club.gang(0).rating, club.picks()) == (2000, ["0", "4"])
    club.choose(Pick("4"))
    club.skip()
    assert club.gang(0).rating == 120 and club.fighter(4).fate is Fate.RELEASED
    assert [each.ware for each in club.books.gear(4)] == ["lasgun"]
    assert club.faults() == []


def test_a_leader_who_is_let_go_is_replaced():
    club = rated(2050)
    club.choose(Pick("0"))
    club.skip()
    assert (club.fighter(0).role, club.fighter(4).role) == (Role.CHAMPION, Role.LEADER)
    assert club.faults() == []


@pytest.mark.rule("campaign.next-war.old-gang")
def test_an_offshoot_takes_fighters_from_a_gang_that_sits_out_and_may_come_back():
    club = in_downtime()
    champion = club.hire(0, "champion", skills=["dodge"], advancements=1)
    club.set(Turf(0, 4), Placed(0, "Irontree", True, True))
    club.rate()
    club.play(Task.REGISTER, 0)
    club.choose(Pick("offshoot"))
    club.skip(to="found")
    for answer in (BuyBack(champion), Hire("ganger"), Done()):
        club.choose(answer)
    club.skip()
    old, new = club.gang(0), club.gang(2)
    assert (old.active, old.overlord, old.rating, old.turf) == (False, False, 170, 5)
    assert (new.active, new.player, new.house, new.parent) == (True, "Player 0", "escher", 0)
    assert (club.fighter(champion).gang, club.faults()) == (2, [])
    club.play(Task.REGISTER, 2)
    club.choose(Pick("return/0"), dice=[3])
    assert (club.gang(0).active, club.gang(0).turf, club.gang(2).active) == (True, 2, False)


@pytest.mark.rule("campaign.next-war.new-gang")
def test_a_player_may_start_afresh_in_another_house():
    club = in_downtime()
    club.play(Task.REGISTER, 0)
    club.choose(Pick("new/goliath"))
    club.skip(to="found")
    new = club.gang(2)
    assert (new.house, new.player, new.credits, new.parent) == ("goliath", "Player 0", 1000, None)
    assert not club.gang(0).active


def test_an_offshoot_needs_a_champion_and_two_gangs_must_stay():
    club = in_downtime()
    club.play(Task.REGISTER, 0)
    assert club.picks() == ["existing", "new/escher", "new/goliath"]
    assert club.refuses(Pick("offshoot")) == "campaign.next-war.offshoot"
    assert club.refuses(Pick("sit-out")) == "campaign.structure.players"


@pytest.mark.rule("campaign.next-war.register", "campaign.structure.cycles")
def test_every_player_but_a_newcomer_registers_and_the_new_war_has_its_own_length():
    club = in_downtime("escher", "goliath", "escher")
    club.set(Placed(0, "Irontree", False, False))
    club.play()
    for answer in (
        Enrol("escher"),
        Hire("leader"),
        Hire("ganger"),
        Learn(6, "skill.dodge"),
        Done(),
    ):
        club.choose(answer)
        while club.decision.kind == "starting-skill":
            club.choose(club.decision.options[0])
    club.skip()
    assert club.refuses(MoveOn(13)) == "campaign.structure.cycles"
    club.choose(MoveOn(6))
    for seat, answer in ((1, EXISTING), (2, Pick("sit-out")), (0, Pick("return/0"))):
        club.skip(to="register")
        assert club.decision.seat == seat
        club.choose(answer)
    club.skip()
    books = club.books
    assert (books.war, books.cycle, books.cycles, books.season) == (2, 1, 6, Season.CYCLES)
    assert {gang for each in books.meetings for gang in each.gangs} == {0, 1, 3}
    assert club.gang(3).zone == "Irontree" and club.faults() == []
