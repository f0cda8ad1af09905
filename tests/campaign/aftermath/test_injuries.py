import pytest

from tests.campaign.aftermath.kit import crew, hireling, out, pick, settled, stashed
from tests.campaign.club import Club
from wartable.campaign.books import Fate, Recovery, Task
from wartable.campaign.fighter_changes import Altered
from wartable.campaign.report import FLED, INJURED, LEFT, Deed, Outcome
from wartable.campaign.values import fighter_value


def wrap_up(club, *ours, theirs=(), dice=(), **terms):
    """With nobody of the other gang standing, there is no capture roll."""
    meeting = club.fought(crew(0, *ours, **terms), crew(1, *theirs))
    club.play(Task.WRAP_UP, None, meeting, dice=dice)


def maiming(roll, rule, **changes):
    return pytest.param(roll, changes, id=rule, marks=pytest.mark.rule(f"campaign.injury.{rule}"))


@pytest.mark.rule("campaign.injury.penalties", "campaign.injury.recovery")
@pytest.mark.parametrize(
    ("roll", "changes"),
    [
        maiming(31, "grievous"),
        maiming(45, "grievous"),
        maiming(46, "humiliated", leadership=1, cool=1),
        maiming(51, "head", intelligence=1, willpower=1),
        maiming(52, "eye", ballistic_skill=1),
        maiming(53, "hand", weapon_skill=1),
        maiming(54, "hobbled", move=-1),
        maiming(55, "spinal", strength=-1),
        maiming(56, "enfeebled", toughness=-1),
    ],
)
def test_an_injury_means_recovery_and_alters_the_card_but_not_its_value(roll, changes):
    club = Club()
    ganger = club.hire(0, "ganger")
    before = club.fighter(ganger).profile._asdict()
    wrap_up(club, out(ganger), dice=divmod(roll, 10))
    after = club.fighter(ganger)
    assert after.profile._asdict() == {k: v + changes.get(k, 0) for k, v in before.items()}
    assert after.recovery is Recovery.RESTING and not after.available
    assert len(after.injuries) == bool(changes)
    assert fighter_value(club.lists, club.books, ganger) == 50


@pytest.mark.rule("campaign.injury.out-cold")
@pytest.mark.parametrize("roll", [12, 26])
def test_a_fighter_out_cold_is_ready_for_the_next_battle(roll):
    club = Club()
    ganger = club.hire(0, "ganger")
    wrap_up(club, out(ganger, roll))
    assert club.fighter(ganger).available


@pytest.mark.rule("campaign.injury.lesson-learned")
def test_a_lesson_learned_is_recovery_and_d3_xp():
    club = Club()
    juve = club.hire(0, "juve", xp=1)
    wrap_up(club, out(juve, 11), dice=[3])
    assert (club.fighter(juve).xp, club.fighter(juve).recovery) == (4, Recovery.RESTING)


@pytest.mark.rule("campaign.injury.roll")
def test_three_skulls_with_one_roll_made_in_battle_leave_two_to_roll_and_all_apply():
    club = Club()
    ganger = club.hire(0, "ganger")
    before = club.fighter(ganger).profile
    wrap_up(club, out(ganger, 54, skulls=3), dice=[5, 4, 6, 1])
    assert club.fighter(ganger).profile.move == before.move - 2
    assert club.fighter(ganger).fate is Fate.CRITICAL
    assert [each.dice.faces for each in club.ledger if each.dice] == [(5, 4), (5, 4), (6, 1)]


@pytest.mark.rule("campaign.injury.roll")
def test_those_who_fled_or_left_roll_nothing():
    club = Club()
    one, other = club.hire(0, "ganger"), club.hire(0, "ganger")
    wrap_up(club, Outcome(one, FLED), Outcome(other, LEFT), theirs=[club.hire(1, "ganger")])
    assert settled(club) and club.fighter(one).available and club.fighter(other).available


@pytest.mark.rule("campaign.injury.memorable-death")
def test_a_memorable_death_overrides_a_critical_injury_and_earns_the_attacker_one_xp():
    club = Club()
    victim, killer = club.hire(0, "ganger"), club.hire(1, "champion")
    wrap_up(club, out(victim, 66, 66, 61, by=killer), theirs=[Outcome(killer, FLED)])
    assert club.fighter(victim).fate is Fate.KILLED
    assert club.fighter(killer).xp == 1


@pytest.mark.rule("campaign.injury.minimums")
def test_a_characteristic_at_its_floor_stays_there_while_the_other_drops():
    club = Club()
    ganger = club.hire(0, "ganger")
    was = club.fighter(ganger).profile
    club.set(
        Altered(ganger, "leadership", 12 - was.leadership),
        Altered(ganger, "weapon_skill", 6 - was.weapon_skill),
        Altered(ganger, "toughness", 1 - was.toughness),
    )
    wrap_up(club, out(ganger, 46, 53, 56))
    now = club.fighter(ganger).profile
    assert (now.leadership, now.weapon_skill, now.toughness) == (12, 6, 1)
    assert now.cool == was.cool + 1 and club.fighter(ganger).recovery is Recovery.RESTING


@pytest.mark.rule("campaign.injury.succumb")
def test_the_seriously_injured_succumb_on_a_two_and_pull_through_on_a_three():
    club = Club()
    unlucky, lucky = club.hire(0, "ganger"), club.hire(0, "ganger")
    wrap_up(club, Outcome(unlucky, INJURED), Outcome(lucky, INJURED), dice=[2, 3, 1, 3])
    assert settled(club)
    assert [club.fighter(each).available for each in (unlucky, lucky)] == [False, True]


@pytest.mark.rule("campaign.post-battle.wrap-up", "campaign.advance.ganger")
def test_deeds_become_xp_and_a_ganger_who_reaches_six_rolls():
    club = Club()
    boss, ganger = club.hire(0, "leader"), club.hire(0, "ganger", xp=5)
    deeds = (Deed(1, "Took out a foe", "campaign.xp.take-out"),) * 2
    wrap_up(club, Outcome(boss, deeds=deeds), Outcome(ganger, deeds=deeds), dice=[2, 3])
    club.choose(pick("toughness"))
    assert (club.fighter(boss).xp, club.fighter(ganger).xp) == (2, 0)
    assert club.fighter(ganger).advancements == 1


@pytest.mark.rule(
    "campaign.wargear.filter-plugs", "campaign.wargear.limited-ammo", "campaign.wargear.ammo-cache"
)
def test_what_was_used_up_is_gone_and_the_card_is_worth_less():
    club = Club()
    ganger = club.hire(0, "ganger", "shotgun")
    plugs = club.give(0, "wargear.filter-plugs", ganger)
    shells = club.give(0, "shotgun/executioner", ganger, on=0)
    for _ in range(3):
        club.give(0, "ammo-cache")
    wrap_up(club, Outcome(ganger, spent=(plugs, shells)), caches=2)
    assert [each.ware for each in club.books.gear(ganger)] == ["shotgun"]
    assert fighter_value(club.lists, club.books, ganger) == 50 + 30
    assert stashed(club, 0) == ["ammo-cache"]


@pytest.mark.rule("campaign.hireling.maimed")
def test_a_hanger_on_learns_nothing_and_leaves_only_if_maimed():
    club = Club()
    stays, goes = hireling(club, 0, "slopper"), hireling(club, 0, "dome-runner", "axe")
    wrap_up(club, out(stays, 11), out(goes, 52))
    assert (club.fighter(stays).xp, club.fighter(stays).recovery) == (0, Recovery.RESTING)
    assert club.fighter(goes).fate is Fate.LEFT and not stashed(club, 0)


@pytest.mark.rule("campaign.hireling.moves-on")
def test_hive_scum_roll_no_injury_and_leave_with_their_kit():
    club = Club()
    scum = hireling(club, 0, "hive-scum")
    gun = club.give(0, "autogun", scum)
    wrap_up(club, out(scum, skulls=0))
    assert settled(club) and club.fighter(scum).fate is Fate.LEFT and club.books.items[gun].gone


@pytest.mark.rule("campaign.advance.ganger")
def test_a_ganger_who_came_by_six_xp_between_battles_rolls_without_having_fought():
    club = Club()
    ganger = club.hire(0, "ganger", xp=6)
    wrap_up(club, dice=[1, 1])
    assert (club.fighter(ganger).role, club.fighter(ganger).xp) == ("specialist", 0)
