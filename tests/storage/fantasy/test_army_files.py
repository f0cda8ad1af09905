"""Saving armies, and reading them back."""

from dataclasses import replace

import pytest

from wartable import BadFile
from wartable.storage.fantasy import check_file, load_content, own_folder
from wartable.storage.fantasy.armies import army_folder, filed, read_army, refile, save_army

CONTENT = load_content(own=False)
ARMY = replace(CONTENT.armies["cinderfang-raiders"], id="mine", name="Mine")


@pytest.mark.parametrize("name", ["Mine", 'Zoë\'s "Lads" \\ 🐗', "../up", "~CON"])
def test_an_army_comes_back_as_it_was_saved(name):
    path = save_army(replace(ARMY, name=name))
    assert path.parent == army_folder()
    *_, last = load_content().armies.values()
    assert replace(last, id="mine") == replace(ARMY, name=name)


def test_a_namesake_replaces_neither_a_file_nor_a_ready_made_army():
    twin = replace(ARMY, name="Cinderfang Raiders")
    assert save_army(twin) != save_army(twin)
    assert [*load_content().armies][-2:] == ["cinderfang-raiders-2", "cinderfang-raiders-3"]


def test_a_file_follows_its_armys_name():
    assert refile(save_army(ARMY), "Yours") == army_folder() / "Yours.toml"


def test_an_army_that_cannot_be_played_is_kept_but_left_out():
    costly = save_army(replace(ARMY, limit=900))
    save_army(replace(ARMY, name="Unfinished", units=()))
    (army_folder() / "torn.toml").write_text("name = ")
    assert load_content().armies == CONTENT.armies
    own = [each for each in filed(CONTENT) if not each.ready_made]
    assert [(e.id, bool(e.fault)) for e in own] == [
        *(("mine", False), ("torn", True), ("unfinished", False))
    ]
    with pytest.raises(BadFile, match=r"may have 900 \(fantasy.army.points\)"):
        check_file(costly)


def test_ready_made_armies_outlive_the_players_changes_to_their_units():
    own_folder().mkdir(parents=True)
    (own_folder() / "a.toml").write_text('[[units]]\nid = "shire-spears"\ncost = 900\nmost = 15')
    units = load_content().armies["host-of-aldermark"].units
    assert {size for id_, size in units if id_ == "shire-spears"} == {15}


@pytest.mark.parametrize(
    ("old", "new", "place", "cause"),
    [
        ("format = 1", "format = 2", "format", "newer Wartable"),
        ('"orcs"', '"orks"', "faction", 'did you mean "orcs"?'),
        ('"boss-on-wyvern"', '"boss-on-wivern"', "troops[0]", 'did you mean "boss-on-wyvern"?'),
        ("limit = 1000", 'limit = "lots"', "limit", "a whole number"),
        ('"Mine"', '""', "name", "empty"),
        ('"Mine"', f'"{"x" * 41}"', "name", "more than 40"),
    ],
)
def test_a_fault_is_refused_with_its_place_and_cause(old, new, place, cause):
    path = save_army(ARMY)
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(BadFile) as caught:
        read_army(path, CONTENT)
    assert caught.value.place == place and cause in caught.value.cause


def test_a_unit_may_be_written_as_its_name():
    path = save_army(ARMY)
    path.write_text(path.read_text().replace("boss-on-wyvern", "Boss on Wyvern"))
    assert read_army(path, CONTENT) == ARMY
