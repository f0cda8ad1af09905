from dataclasses import replace

import pytest

from tests.doubles.lists.bench import ARMOUR, marines
from wartable.doubles.lists import building, limits
from wartable.errors import BadFile
from wartable.storage.doubles import armies, check_file, kdc, load_content, recognises
from wartable.storage.doubles.army_files import read_roster
from wartable.storage.folders import ASSETS

HEAD = 'name = "Mine"\nfaction = "Necrons"\nlimit = 500\ndetachments = ["Hand of the Dynasty"]\n'


def test_the_ready_made_armies_are_legal_and_nearly_full():
    content = load_content(own=False)
    assert [each.limit for each in content.armies.values()] == [500] * 3 + [1000] * 3
    for army in content.armies.values():
        assert 0.95 * army.limit <= army.points <= army.limit
        assert all(each in content.abilities for each in army.abilities)
    for each in armies.filed(own=False):
        assert limits.doubts(kdc.codex(each.roster.faction), each.roster) == []


def test_a_saved_army_comes_back_the_same_and_can_be_played():
    army = marines("intercessor-squad:7", f"captain>0+{ARMOUR}", "agents-of-the-imperium/navigator")
    army = replace(
        building.with_warlord(army, 1),
        name='Zoë’s "best" ../list',
        unmatched=("No Thing.",),
        disposition="priority-assets",
    )
    path = armies.save_roster(army)
    assert (path.parent, read_roster(path)) == (armies.army_folder(), army)
    played = load_content().armies["zoës-best-list"]
    assert (played.squads[1].joins, played.unmatched) == (0, ("No Thing.",))
    assert recognises(path) and "9 models" in check_file(path)


def test_an_illegal_or_damaged_army_is_kept_but_not_played():
    path = armies.save_roster(marines("lieutenant"))
    (armies.army_folder() / "torn.toml").write_text("name = ")
    assert len(load_content().armies) == 6
    assert [bool(each.fault) for each in armies.filed()[6:]] == [False, True]
    with pytest.raises(BadFile, match=r"must be attached \(doubles.muster.attachments\)"):
        check_file(path)


def test_a_file_may_use_names_in_any_case(tmp_path):
    path = tmp_path / "mine.toml"
    squad = """[[Squads]]
        datasheet = " NECRON warriors "
        models = [{ model = "necron warrior", count = 12, gear = ["GAUSS REAPER"] }]"""
    path.write_bytes(f"\ufeff{HEAD}{squad}".replace("\n", "\r\n").encode())
    assert read_roster(path).entries[0].groups == (("Necron Warrior", 12, ("Gauss reaper",)),)


@pytest.mark.parametrize(
    ("squad", "said"),
    [
        ('datasheet = "imortals"', r'squad 1: there is no datasheet "imortals".*immortals'),
        ('datasheet = "overlord", joins = 2', '"joins" must be from 1 to 1'),
        ('datasheet = "overlord", size = 0', '"size" must be from 1 to 40'),
        ('datasheet = "overlord", enhancement = "Crown"', 'no enhancement "crown"'),
        ('datasheet = "overlord", models = [{model = "overlord", gear = ["axe"]}]', "no wargear"),
    ],
)
def test_a_fault_names_its_place_and_cause(tmp_path, squad, said):
    path = tmp_path / "mine.toml"
    path.write_text(f"{HEAD}squads = [{{ {squad} }}]")
    with pytest.raises(BadFile, match=said):
        read_roster(path)


def test_a_newer_format_is_refused(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(f"format = 2\n{HEAD}")
    with pytest.raises(BadFile, match="newer Wartable"):
        read_roster(path)


def test_the_manuals_example_is_a_legal_army(tmp_path):
    manual = (ASSETS.parent / "docs" / "doubles-armies.md").read_text(encoding="utf-8")
    path = tmp_path / "example.toml"
    path.write_text(manual.split("```toml")[1].split("```")[0])
    assert check_file(path) == f"the army Tomb Patrol: 31 models, {155 + 90 + 190} of 500 points"
