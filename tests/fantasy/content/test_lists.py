"""The house rules on what an army may hold."""

from dataclasses import replace

import pytest

from tests.fantasy.content.shipped import CONTENT
from tests.fantasy.table import unit
from wartable.fantasy import lists
from wartable.fantasy.content import Army, Catalogue, Faction, Muster

TYPES = [
    replace(unit("King", (0, 0), 1, "warlord", "unique")[0], cost=300),
    replace(unit("Mage", (0, 0), 1, "warlord")[0], cost=200),
    replace(unit("Foot", (0, 0), 10)[0], most=50, model_cost=10),
    replace(unit("Giant", (0, 0), base=8.0)[0], cost=10),
    replace(unit("Spy", (0, 0))[0], faction="other"),
    *(replace(unit(f"Scout{number}", (0, 0))[0], cost=1) for number in range(20)),
]
LISTS = Catalogue(
    {"plain": Faction("plain", "Plain")}, {e.id: e for e in TYPES}, {}, {}, {}, {}, {}
)


def army(units, limit=1000):
    pairs = (each.partition(":") for each in units.split())
    return Army("a", "A", "plain", tuple(Muster(id_, int(n or 1)) for id_, _, n in pairs), limit)


def broken(units, limit=1000):
    return [e.rule.removeprefix("fantasy.army.") for e in lists.faults(LISTS, army(units, limit))]


@pytest.mark.rule("fantasy.army.points")
def test_an_army_may_spend_its_limit_and_no_more():
    assert not broken("King Foot:50 Foot:20")
    assert broken("King Foot:50 Foot:21") == ["points"]
    assert broken("Mage Foot:10", 10_001) == broken("Mage Foot:10", 249) == ["points"]


@pytest.mark.rule("fantasy.army.warlords")
def test_warlords_lead_but_take_no_more_than_half():
    assert broken("Foot:10") == broken("King") == ["warlords"]
    assert all(each.missing for each in lists.faults(LISTS, army("")))
    assert not broken("King Mage Foot:10")
    assert broken("King Mage Foot:10", 999) == ["warlords"]


@pytest.mark.rule("fantasy.army.faction")
def test_every_unit_is_of_the_armys_faction():
    assert broken("King Foot:10 Spy") == broken("King Foot:10 Nobody") == ["faction"]
    assert lists.faults(LISTS, replace(army("King"), faction="x"))[0].rule.endswith("faction")


@pytest.mark.rule("fantasy.army.unit-size")
def test_a_unit_is_between_its_sizes():
    assert broken("King Foot:9") == broken("King Foot:51") == broken("King:2 Foot:10", 2000)
    (fault,) = lists.faults(LISTS, army("King Foot:9"))
    assert fault[:3] == ("fantasy.army.unit-size", "Foot has 10 to 50 models, not 9.", 1)


@pytest.mark.rule("fantasy.army.copies")
def test_a_larger_army_may_repeat_a_unit_more_often():
    assert not broken("Mage Foot:10 Foot:10", 500)
    assert broken("King" + " Foot:10" * 3, 1999) == ["copies"]
    assert not broken("King" + " Foot:10" * 3, 2000)
    assert broken("King King Foot:10", 5000) == ["copies"]


@pytest.mark.rule("fantasy.army.numbers")
def test_an_army_must_fit_on_the_table():
    scouts = " ".join(f"Scout{number}" for number in range(19))
    assert not broken(f"King {scouts}") and broken(f"King {scouts} Scout19") == ["numbers"]
    assert not broken("King Foot:50 Foot:50 Foot:49", 5000)
    assert broken("King Foot:50 Foot:50 Foot:50", 5000) == ["numbers"]
    assert not broken("King" + " Giant" * 4, 5000)
    assert broken("King" + " Giant" * 5, 5000) == ["numbers"]  # 5 × 64 square inches.


def test_adding_a_unit_is_refused_only_for_what_it_would_break():
    assert lists.why_not_add(LISTS, army(""), "Foot") is None
    assert lists.why_not_add(LISTS, army("King"), "King").rule == "fantasy.army.copies"
    assert lists.why_not_add(LISTS, army("King Mage"), "Mage").rule == "fantasy.army.warlords"
    assert lists.why_not_add(LISTS, army("King Mage Mage Foot:9"), "Giant") is None


def test_an_army_is_edited_by_place():
    start = replace(CONTENT.armies["aldermark-vanguard"], units=())
    built = lists.added(CONTENT, lists.added(CONTENT, start, "marshal"), "longbowmen")
    assert lists.removed(lists.resized(built, 1, 14), 0).units == (("longbowmen", 14),)
