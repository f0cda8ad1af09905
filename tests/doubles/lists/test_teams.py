from itertools import combinations_with_replacement

import pytest

from tests.doubles.lists.bench import ARMOUR, FIRE, SENTINELS, TOOLS, marines, necrons, roster
from wartable.doubles import starting
from wartable.doubles.lists import building, teams
from wartable.doubles.lists.rosters import muster
from wartable.doubles.lists.teams import Warlord
from wartable.storage.doubles import kdc, load_content


def team(*rosters):
    mustered = [muster(kdc.codex(each.faction), each, "test") for each in rosters]
    abilities = {id_: a for each in mustered for id_, a in each.abilities.items()}
    return abilities, [each.army for each in mustered]


def broken(*rosters, **terms):
    return [each.rule for each in teams.faults(*team(*rosters), **terms)]


def wolves(*units):
    return roster("space-wolves", "gladius-task-force", *units)


@pytest.mark.rule("event.roster.two-armies")
def test_a_team_is_two_armies_and_points_do_not_pass_between_them():
    assert broken(marines("captain")) == ["event.roster.two-armies"]
    small, large = marines("captain", limit=200), marines("captain", "terminator-squad", limit=240)
    assert broken(small, large, limit=240) == []
    assert broken(small, large, limit=200) == ["event.roster.two-armies"]


@pytest.mark.rule("event.roster.size-limits")
def test_an_army_cannot_use_the_limits_of_the_teams_total():
    three = marines("captain", "captain", "captain", limit=2000)
    assert broken(three, marines("captain"), limit=1000) == ["event.roster.size-limits"]


@pytest.mark.rule("event.roster.epic-heroes")
def test_an_epic_hero_is_in_one_army_only():
    assert broken(wolves("arjac-rockfist"), wolves("ragnar-blackmane")) == []
    assert broken(*[wolves("arjac-rockfist")] * 2) == ["event.roster.epic-heroes"]


@pytest.mark.rule("event.roster.once-per-army")
def test_once_per_army_spans_the_team_and_other_limits_do_not():
    cult = roster("genestealer-cults", "host-of-ascension", "patriarch")
    assert "event.roster.once-per-army" in broken(cult, cult)
    assert broken(*[marines("captain", "captain")] * 2) == []


@pytest.mark.rule("event.roster.enhancements")
def test_an_enhancement_is_in_one_army_only():
    assert broken(marines(f"captain+{ARMOUR}"), marines(f"captain+{FIRE}")) == []
    both = marines(f"captain+{ARMOUR}"), wolves(f"techmarine+{ARMOUR}")
    assert broken(*both) == ["event.roster.enhancements"]


@pytest.mark.rule("event.roster.upgrades")
def test_an_upgrade_repeats_in_one_army_but_is_not_in_both():
    two = necrons("overlord", *[f"necron-warriors+{SENTINELS}"] * 2)
    assert broken(two, necrons(f"immortals+{TOOLS}")) == []
    assert broken(two, necrons(f"necron-warriors+{SENTINELS}")) == ["event.roster.upgrades"]


@pytest.mark.rule("event.roster.warlord")
def test_the_warlord_is_a_character_from_either_army():
    troops, led, rule = (
        necrons("immortals"),
        necrons("immortals", "overlord"),
        "event.roster.warlord",
    )
    assert broken(troops, led, warlord=Warlord(1, 1)) == []
    assert broken(troops, led, warlord=Warlord(1, 0)) == [rule]
    assert broken(troops, troops) == [rule]
    assert broken(troops, marines("agents-of-the-imperium/inquisitor")) == [rule]


@pytest.mark.rule("event.roster.warlord")
def test_one_who_must_be_warlord_is_and_two_cannot():
    king, rule = necrons("the-silent-king"), "event.roster.warlord"
    primarch = roster("ultramarines", "gladius-task-force", "roboute-guilliman")
    assert teams.warlords(team(marines("captain"), king)[1]) == [Warlord(1, 0)]
    assert broken(marines("captain"), king, warlord=Warlord(0, 0)) == [rule]
    assert broken(primarch, king) == [rule]


def test_a_lists_own_warlord_is_offered_first():
    chosen = building.with_warlord(necrons("overlord", "royal-warden"), 1)
    assert teams.warlords(team(marines("captain"), chosen)[1]) == [(1, 1), (0, 0), (1, 0)]


@pytest.mark.rule("event.roster.disposition", "event.roster.disposition-source")
def test_the_disposition_comes_from_either_armys_detachments():
    pair = marines("captain"), necrons("overlord", detachments="annihilation-legion")
    assert teams.dispositions(team(*pair)[1]) == ["priority-assets", "purge-the-foe"]
    assert broken(*pair, disposition="purge-the-foe") == []
    assert broken(*pair, disposition="disruption") == ["event.roster.disposition-source"]


@pytest.mark.rule("event.roster.free-factions")
def test_any_two_ready_made_armies_are_a_legal_team():
    content = load_content(own=False)
    for pair in combinations_with_replacement(content.armies.values(), 2):
        assert teams.faults(content.abilities, pair) == []


@pytest.mark.rule("event.roster.warlord")
def test_a_new_game_records_each_warlord_and_refuses_an_illegal_team():
    content = load_content(own=False)
    armies = ["astartes-500", "necrons-1000", "drukhari-500", "necrons-500"]
    state, _ = starting.start(content, armies=armies, warlords=[(1, 3), None])
    assert [each.warlord for each in state.teams] == ["1:3", "2:1"]
    with pytest.raises(ValueError, match=r"Team 1 is not legal\. The Warlord must be"):
        starting.start(content, armies=armies, warlords=[(2, 1), None])
    with pytest.raises(ValueError, match="warlords takes"):
        starting.start(content, warlords=["captain", None])
