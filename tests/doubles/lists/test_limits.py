import pytest

from tests.doubles.lists.bench import (
    ARMOUR,
    FIRE,
    HONOUR,
    SENTINELS,
    TOOLS,
    broken,
    marines,
    necrons,
    roster,
)
from wartable.doubles.lists import rosters
from wartable.storage.doubles import kdc

ENHANCEMENTS = ["doubles.core.enhancements"]


def prices(army):
    codex = kdc.codex(army.faction)
    return [rosters.price(codex, army, index) for index in range(len(army.entries))]


@pytest.mark.rule("doubles.muster.points")
def test_an_army_may_spend_its_limit_and_no_more():
    assert broken(marines("captain", "terminator-squad", limit=80 + 160)) == []
    assert broken(marines("captain", "terminator-squad", limit=239)) == ["doubles.muster.points"]


@pytest.mark.rule("doubles.muster.points")
def test_prices_go_by_size_wargear_and_copy():
    assert prices(marines("hellblaster-squad", "hellblaster-squad:6")) == [110, 220]
    army = roster("drukhari", "kabalite-cartel", "ravager", "incubi", "incubi", "incubi")
    assert prices(army) == [110 + 3 * 5, 90, 90, 100]


@pytest.mark.rule("doubles.muster.copies")
@pytest.mark.parametrize(
    ("unit", "limit", "most"),
    [
        ("hellblaster-squad", 1000, 2),
        ("hellblaster-squad", 2000, 3),
        ("intercessor-squad", 1000, 4),
        ("impulsor", 1000, 4),
        ("roboute-guilliman", 2000, 1),
    ],
)
def test_copies_of_a_datasheet(unit, limit, most):
    def army(copies):
        return roster("ultramarines", "gladius-task-force", *[unit] * copies, limit=limit)

    assert broken(army(most)) == []
    assert broken(army(most + 1)) == ["doubles.muster.copies"]


@pytest.mark.rule("doubles.muster.patrol")
def test_the_house_rule_for_500_points():
    patrol = ["doubles.muster.patrol"]
    assert broken(marines(f"captain+{ARMOUR}", *["intercessor-squad"] * 2, limit=500)) == []
    assert broken(marines("captain", "captain", limit=500)) == patrol
    assert broken(marines(f"captain+{ARMOUR}", f"techmarine+{FIRE}", limit=500)) == patrol
    two = "hand-of-the-dynasty skyshroud-spearhead"
    assert broken(necrons("overlord", detachments=two, limit=500)) == patrol


@pytest.mark.rule("doubles.core.incursion-detachment")
def test_an_incursion_takes_a_three_point_detachment_only_on_its_own():
    assert broken(marines("captain", detachments="gladius-task-force")) == []
    both = marines("captain", detachments="gladius-task-force librarius-conclave")
    assert broken(both) == ["doubles.core.incursion-detachment"]


@pytest.mark.rule("doubles.muster.detachments")
@pytest.mark.parametrize(
    ("detachments", "limit", "legal"),
    [
        ("hand-of-the-dynasty skyshroud-spearhead", 1000, True),
        ("cursed-legion skyshroud-spearhead", 1000, False),
        ("cursed-legion skyshroud-spearhead", 2000, True),
        ("hypercrypt-legion the-phaerons-armoury", 2000, False),
        ("skyshroud-spearhead skyshroud-spearhead", 2000, False),
        ("", 1000, False),
    ],
)
def test_detachments(detachments, limit, legal):
    found = broken(necrons("overlord", detachments=detachments, limit=limit))
    assert found == ([] if legal else ["doubles.muster.detachments"])


@pytest.mark.rule("doubles.muster.units")
@pytest.mark.parametrize("unit", ["immortals:4", "immortals:11", "overlord-amonhotekh"])
def test_a_wrong_size_or_a_combat_patrol_datasheet_is_refused(unit):
    assert broken(necrons(unit)) == ["doubles.muster.units"]


@pytest.mark.rule("doubles.core.enhancements")
def test_an_enhancement_is_paid_for():
    army = marines(f"captain+{ARMOUR}", f"techmarine+{HONOUR}")
    assert (broken(army), prices(army)) == ([], [80 + 20, 55 + 15])


@pytest.mark.rule("doubles.core.enhancements")
@pytest.mark.parametrize(
    "units",
    [
        [f"intercessor-squad+{ARMOUR}"],
        [f"roboute-guilliman+{ARMOUR}"],
        [f"captain+{ARMOUR}", f"techmarine+{ARMOUR}"],
        [f"captain+{ARMOUR}", f"captain+{HONOUR}", f"techmarine+{FIRE}"],
        ["intercessor-squad", f"captain>0+{ARMOUR}", f"lieutenant>0+{FIRE}"],
        ["techmarine+adept-of-the-codex-gladius-task-force"],
        ["captain+stoic-defender-anvil-siege-force"],
    ],
    ids=["troops", "hero", "twice", "three", "one unit", "keyword", "other detachment"],
)
def test_an_enhancement_is_refused(units):
    assert broken(roster("ultramarines", "gladius-task-force", *units)) == ENHANCEMENTS


@pytest.mark.rule("doubles.core.upgrades")
def test_three_of_an_upgrade_are_all_paid_for_and_count_once():
    warriors = f"necron-warriors+{SENTINELS}"
    army = necrons(*[warriors] * 3, f"immortals+{TOOLS}")
    assert (broken(army), prices(army)) == ([], [85 + 20] * 3 + [70 + 15])
    assert broken(necrons(*[warriors] * 4)) == ["doubles.core.upgrades"]


@pytest.mark.rule("doubles.muster.attachments")
def test_a_unit_takes_one_leader_and_one_support_that_name_it():
    assert broken(marines("intercessor-squad", "captain>0", "lieutenant>0", "techmarine")) == []
    for units in (
        ["intercessor-squad", "captain>0", "techmarine>0"],
        ["terminator-squad", "captain>0"],
        ["captain>0"],
        ["lieutenant"],
    ):
        assert broken(marines(*units)) == ["doubles.muster.attachments"], units


@pytest.mark.rule("doubles.force.size-limits")
def test_allies_are_limited_by_the_players_own_points():
    agents = ["agents-of-the-imperium/inquisitor", "agents-of-the-imperium/navigator"]
    assert broken(marines(*agents, limit=2000)) == []
    assert broken(marines(*agents, limit=1000)) == ["doubles.force.size-limits"]

    def pact(limit):
        return roster("world-eaters", "khorne-daemonkin", "chaos-daemons/skarbrand", limit=limit)

    assert broken(pact(1000)) == []
    assert broken(pact(500)) == ["doubles.force.size-limits"]


@pytest.mark.rule("doubles.muster.detachments")
def test_some_allies_need_a_detachment():
    army = roster("world-eaters", "berzerker-warband", "chaos-daemons/bloodletters")
    assert broken(army) == ["doubles.muster.detachments"]


@pytest.mark.rule("doubles.core.enhancements")
def test_an_enhancement_that_only_a_tank_can_have_needs_no_character():
    tank = "repulsor+gunnery-honours-headhunter-task-force"
    assert broken(marines(tank, detachments="headhunter-task-force")) == []
