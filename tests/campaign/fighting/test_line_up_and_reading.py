"""From two rosters to a battle, and from the battle to its report."""

import pytest

import wartable
from tests.campaign.club import Club
from wartable.campaign import changes, fighter_changes, jottings
from wartable.campaign.books import Fate, Recovery, Role
from wartable.campaign.fighting.checking import check_report
from wartable.campaign.fighting.line_up import begin_battle, can_fight, gang_for
from wartable.campaign.fighting.reading import report_of
from wartable.campaign.findings import Findings, winner_of
from wartable.campaign.questions import QUESTIONS, check_facts
from wartable.campaign.report import ON_SCREEN, Deed, Outcome
from wartable.engine.game import Game
from wartable.engine.options import PASS
from wartable.underhive import RULESET
from wartable.underhive.content import Arm, Rank, Service
from wartable.underhive.options import Pick
from wartable.underhive.state import Deed as BattleDeed
from wartable.underhive.state import Place, Posture

RALLY = 1, "Rallied", "campaign.xp.rally"


def take_on(club, gang, hireling):
    line, id_ = club.lists.hirelings[hireling], len(club.books.fighters)
    role = Role.HIRED_GUN if line.hired_gun else Role.HANGER_ON
    club.set(fighter_changes.Joined(id_, gang, f"Extra {id_}", hireling, role, line.profile, 30))
    return id_


def lined_up(club, gang=0, scenario="stand-off", **terms):
    meeting = club.meeting(scenario, **terms)
    return gang_for(club.lists, club.books, club.books.meetings[meeting], gang)


def begun(club, meeting, seed=1, **set_up):
    return begin_battle(club.lists, club.books, club.books.meetings[meeting], seed, **set_up)


def reported(club, game, meeting):
    report = report_of(game, club.books, club.books.meetings[meeting], ON_SCREEN)
    check_report(club.lists, club.books, report)
    check_facts(club.books, club.books.meetings[meeting], report)
    return report


def test_a_card_has_the_fighters_profile_gear_skills_and_value():
    club = Club()
    boss = club.hire(0, "leader", "frag-grenade", "wargear.respirator", xp=4, skills=["mentor"])
    gun = club.give(0, "shotgun", boss)
    club.give(0, "shotgun/inferno", boss, gun)
    club.give(0, "attachment.mono-sight", boss, gun)
    club.set(fighter_changes.Altered(boss, "move", -1))
    (card,) = lined_up(club).fighters
    assert card.arms[1] == Arm("shotgun", ("attachment.mono-sight",), ("inferno",))
    assert card.perks == ("armour.flak", "wargear.respirator", "skill.mentor")
    assert (card.member, card.xp, card.profile.move) == (boss, 4, 4)
    assert card.cost == 120 + 30 + 15 + 30 + 15 + 35


def test_each_type_keeps_its_name_and_only_leaders_and_champions_rank():
    club = Club()
    for role in ("leader", "champion", "specialist", "juve"):
        club.hire(0, role)
    take_on(club, 0, "hive-scum")
    assert [(each.type, each.rank) for each in lined_up(club).fighters] == [
        *(("Leader", Rank.LEADER), ("Champion", Rank.CHAMPION), ("Specialist", Rank.GANGER)),
        *(("Juve", Rank.GANGER), ("Hive Scum", Rank.GANGER)),
    ]


@pytest.mark.rule("campaign.injury.recovery", "campaign.capture.unavailable")
def test_those_in_recovery_and_captives_stay_away():
    club = Club()
    fit, resting, held = (club.hire(0, "ganger") for _ in range(3))
    club.set(fighter_changes.Rested(resting, Recovery.RESTING), fighter_changes.Held(held, 1))
    assert [each.member for each in lined_up(club).fighters] == [fit]


@pytest.mark.rule("campaign.crew.hangers-on", "campaign.battle.ammo-jack")
def test_hangers_on_help_anywhere_but_fight_only_at_home_and_never_alone():
    club = Club()
    club.hire(1, "ganger")
    jacks = [take_on(club, 0, "ammo-jack") for _ in range(3)]
    take_on(club, 0, "dome-runner")
    club.set(fighter_changes.Rested(jacks[0], Recovery.RESTING))
    assert not can_fight(club.books, 0)
    with pytest.raises(ValueError, match="Gang 0 have nobody fit"):
        begun(club, club.meeting())
    club.hire(0, "ganger")
    away, home = (lined_up(club, 0, "the-marauders", attacker=each) for each in (0, 1))
    assert (len(away.fighters), away.backing.ammo_jacks, away.backing.dome_runner) == (1, 2, True)
    assert [each.service for each in home.fighters].count(Service.HANGER_ON) == 3


@pytest.mark.rule("campaign.apotheosis.desperation", "campaign.showdown.battle")
@pytest.mark.parametrize(
    ("cycle", "lead", "showdown", "desperate"),
    [(4, 1, False, True), (4, 0, False, False), (3, 1, False, False), (4, 1, True, False)],
)
def test_only_the_lesser_name_in_the_last_cycle_is_desperate(cycle, lead, showdown, desperate):
    club = Club(cycle=cycle)
    club.set(changes.Reputation(1, lead))
    first, second = (lined_up(club, gang, showdown=showdown).backing for gang in (0, 1))
    assert (first.desperate, second.desperate, first.showdown) == (desperate, False, showdown)


@pytest.mark.rule("campaign.territory.tunnel-network", "campaign.equipment.sets-in-battle")
def test_tunnels_and_equipment_sets_come_from_the_books():
    club = Club()
    boss = club.hire(0, "leader", "lasgun", "shotgun", "stiletto-knife")
    club.set(
        fighter_changes.Carded(boss, ((0, 2), (1, 2))),
        *(changes.Claimed(0, each) for each in ("tunnel-network", "vent-network") * 2),
    )
    gang = lined_up(club)
    assert gang.backing.tunnels == 2
    cards = [(each.arms[0].weapon, each.cost) for each in gang.fighters[0].every_set]
    assert cards == [("lasgun", 120 + 5 + 20), ("shotgun", 120 + 30 + 20)]


def test_seats_follow_the_meeting_and_each_meeting_has_dice_of_its_own():
    club = Club()
    club.hire(0, "ganger"), club.hire(1, "ganger")
    meetings = [club.meeting("the-trap", (1, 0), attacker=0) for _ in range(2)]
    first, second = (begun(club, each, setup="full") for each in meetings)
    assert ([each.name for each in first.sides], first.state.attacker) == (["Gang 1", "Gang 0"], 1)
    assert first.seed != second.seed
    assert first.seed == begun(club, meetings[0], setup="full").seed
    with pytest.raises(ValueError, match="not over"):
        reported(club, first, meetings[0])
    first.concede(0)
    with pytest.raises(ValueError, match="not this meeting's"):
        reported(club, first, meetings[1])
    report = reported(club, first, meetings[0])
    assert (report.winner, report.crew(1).conceded, report.crew(1).fighters) == (0, True, ())


@pytest.mark.rule(
    "campaign.wargear.filter-plugs", "campaign.wargear.limited-ammo", "campaign.wargear.ammo-cache"
)
def test_a_saved_battle_reports_each_fate_and_what_was_used_up(tmp_path):
    club = Club()
    ann = club.hire(0, "leader", "lasgun", "wargear.filter-plugs", "wargear.filter-plugs")
    gun = club.give(0, "shotgun", ann)
    inferno, _ = (club.give(0, f"shotgun/{each}", ann, gun) for each in ("inferno", "executioner"))
    club.hire(0, "ganger", "wargear.filter-plugs")
    club.give(0, "ammo-cache"), club.give(0, "ammo-cache")
    out, down, runner, struck_off = (club.hire(1, "ganger") for _ in range(4))
    meeting = club.meeting()
    game = begun(club, meeting)
    game.choose(Pick("yes"))
    game.choose(PASS)
    state = game.chapters[-1].checkpoint.copy()
    first, _, second, third, *_ = state.fighters
    first.spent, first.deeds = ("wargear.filter-plugs", "1/inferno"), (BattleDeed(*RALLY),)
    second.place, second.skulls, second.lasting, second.taken_by = Place.OUT, 2, (31,), first.id
    third.posture = Posture.INJURED
    game = Game.begin(RULESET, game.content, state, 1)
    game.concede(1)
    wartable.save(game, tmp_path / "battle.wartable")
    club.set(fighter_changes.Fated(struck_off, Fate.RETIRED))

    report = reported(club, wartable.load(tmp_path / "battle.wartable"), meeting)
    blues, reds = report.crews
    assert blues.fighters == (Outcome(ann, deeds=(Deed(*RALLY),), spent=(2, inferno)), Outcome(1))
    assert reds.fighters == (
        Outcome(out, "out", 2, (31,), ann),
        Outcome(down, "injured"),
        Outcome(runner, "fled"),
    )
    assert (blues.caches, blues.points, report.winner) == (1, 2, 0)
    assert (reds.bottled, reds.conceded, reds.caches) == (False, True, 0)


def odd_gangs(scenario, attacker):
    """One unarmed Juve, against 25 with no Leader, tunnels, a Hired Gun and a Hanger-on."""
    club = Club()
    club.hire(0, "juve")
    recruit = club.lists.houses["goliath"].recruits["ganger"]
    line = "ganger", Role.GANGER, recruit.profile, recruit.cost
    club.set(*(fighter_changes.Joined(n, 1, f"Mob {n}", *line) for n in range(1, 24)))
    take_on(club, 1, "hive-scum"), take_on(club, 1, "slopper")
    club.set(changes.Claimed(0, "tunnel-network"), changes.Claimed(1, "tunnel-network"))
    captives = [club.hire(attacker, "ganger")] if scenario == "rescue-mission" else []
    sided = club.lists.catalogue.scenarios[scenario].has_attacker
    meeting = club.meeting(scenario, attacker=attacker if sided else None)
    club.set(
        *(fighter_changes.Held(each, 1 - attacker) for each in captives),
        changes.Jotted(meeting, jottings.CAPTIVES, tuple(captives)),
    )
    return club, meeting


@pytest.mark.parametrize(("number", "scenario"), [*enumerate(QUESTIONS)])
def test_odd_gangs_can_fight_any_scenario(number, scenario):
    club, meeting = odd_gangs(scenario, number % 2)
    game, bot = begun(club, meeting, number, rounds=1), wartable.bot("random", number)
    while not game.over:
        decision = game.decision
        idles = decision.kind in ("action", "group") and decision.decline
        game.choose(idles or bot.choose(game))
    RULESET.check(game.state, game.content)
    assert all(each.fighters for each in reported(club, game, meeting).crews)


@pytest.mark.rule("campaign.flee.giving-up")
@pytest.mark.parametrize("scenario", QUESTIONS)
def test_the_report_of_a_gang_that_gives_up_implies_its_defeat(scenario):
    club, id_ = odd_gangs(scenario, 0)
    meeting = club.books.meetings[id_]
    for quitter in (0, 1):
        game = begun(club, id_, setup="full", battlefield="book")
        game.concede(quitter)
        report = reported(club, game, id_)
        assert report.winner == winner_of(meeting, report.crews, report.facts) == 1 - quitter


@pytest.mark.rule("campaign.rewards.conceding")
def test_giving_up_before_the_riches_are_laid_out_still_hands_over_all_five():
    club, id_ = odd_gangs("forgotten-riches", 0)
    game = begun(club, id_, setup="full", battlefield="book")
    game.concede(1)
    found = Findings(club.books.meetings[id_], reported(club, game, id_))
    assert [found.secured(gang) for gang in (0, 1)] == [5, 0]
