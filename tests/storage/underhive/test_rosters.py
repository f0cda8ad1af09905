"""Rosters in the player's folder."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from wartable.engine.chance import Stream
from wartable.errors import BadFile
from wartable.storage.underhive import check_file, load_content, own_folder
from wartable.storage.underhive.roster_format import read_roster
from wartable.storage.underhive.rosters import filed, roster_folder, save_roster
from wartable.underhive.content import Arm, Rank
from wartable.underhive.lists import Hire, Roster
from wartable.underhive.lists.at_random import random_roster

MANUAL = Path(__file__).parents[3] / "docs" / "gangs.md"


def write(text, name="mine.toml"):
    roster_folder().mkdir(parents=True, exist_ok=True)
    (roster_folder() / name).write_bytes(text.encode())
    return roster_folder() / name


def slag_kings():
    return filed(load_content())[1].roster


def test_any_roster_comes_back_as_it_was_saved():
    content = load_content()
    skills = [each for each in content.perks if each.startswith("skill.")]
    every_skill = Roster("All", "escher", tuple(Hire("", Rank.LEADER, skill=s) for s in skills))
    at_random = (random_roster(content, "goliath", Stream(seed), True) for seed in range(8))
    for roster in (every_skill, *at_random):
        assert read_roster(save_roster(roster, content), content) == roster


def test_kit_can_be_written_by_name_in_any_case():
    path = write(
        '\ufeffHouse = " Goliath"\r\n"Whole armoury" = true\r\n[[Fighters]]\r\nname = "Zoë"\r\n'
        'rank = "Leader"\r\nskill = "Fearsome"\r\nwargear = ["Frag Grenades", "mesh"]\r\n'
        'weapons = [{ weapon = "Stub Gun", ammunition = ["Dumdum rounds"] }, "Needle/bolter"]\r\n'
    )
    arms = (Arm("stub-gun", (), ("dumdum",)), Arm("needle-bolter"))
    zoe = Hire("Zoë", Rank.LEADER, arms, ("frag-grenade", "armour.mesh"), "skill.fearsome-skirmish")
    assert read_roster(path, load_content()) == Roster("mine", "goliath", (zoe,), True)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('weapons = ["lasgn"]', 'there is no weapon "lasgn"; did you mean "lasgun"?'),
        ('weapons = ["frag-grenade"]', '"frag-grenade" belongs under "wargear"'),
        ('wargear = ["lasgun"]', '"lasgun" belongs under "weapons"'),
        ('wargear = ["ammo-cache"]', 'there is no wargear "ammo-cache"'),
        ('skill = "flying"', 'there is no skill "flying"'),
        ('rank = "juve"', '"juve" is not allowed here'),
        ('weapons = [{ weapon = "lasgun", ammunition = ["inferno"] }]', "no special ammunition"),
        ('weapon = ["lasgun"]', 'did you mean "weapons"?'),
    ],
)
def test_a_roster_that_cannot_be_understood_names_the_fighter_and_the_cause(line, cause):
    path = write(f'house = "escher"\n[[fighters]]\nname = "Rue"\n{line}')
    with pytest.raises(BadFile) as caught:
        read_roster(path, load_content())
    assert 'fighter "Rue"' in caught.value.place
    assert cause in caught.value.cause


def test_only_legal_rosters_become_gangs_and_the_rest_stop_nothing():
    content = load_content()
    save_roster(replace(slag_kings(), name="Mine"), content)
    save_roster(Roster("Draft", "escher"), content)
    write("not [ toml", "torn.toml")
    write('format = 2\nhouse = "escher"', "future.toml")
    (roster_folder() / "folder.toml").mkdir()
    assert list(load_content().gangs) == [*content.gangs, "mine"]
    assert list(load_content(own=False).gangs) == list(content.gangs)
    assert sum(each.fault is not None for each in filed(content)) == 3


def test_a_namesake_replaces_neither_a_file_nor_a_ready_made_gang():
    content = load_content()
    paths = [
        save_roster(replace(slag_kings(), name=n), content) for n in ("Slag Kings", "SLAG KINGS")
    ]
    assert [each.name for each in paths] == ["Slag Kings.toml", "SLAG KINGS 2.toml"]
    assert list(load_content().gangs)[4:] == ["slag-kings-2", "slag-kings-3"]


@pytest.mark.parametrize(
    "name", ["../../up", "CON", ".hidden", "~", 'a"b\\c', "名前 💀", "x'''\"\"\""]
)
def test_any_name_is_kept_and_stays_in_the_folder(name):
    content = load_content()
    path = save_roster(replace(slag_kings(), name=name), content)
    assert path.parent == roster_folder()
    assert [each.roster.name for each in filed(content) if not each.ready_made] == [name]


def test_the_manuals_examples_work():
    roster, weapons = re.findall(r"```toml\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    # 115 + 30 + 15 + 25 + 10 + 15, three Gangers with lasguns, frag grenades and a cache.
    assert check_file(write(roster)).endswith(f"4 fighters, {210 + 3 * 60 + 30 + 60} credits")
    own_folder().mkdir(parents=True)
    (own_folder() / "mine.toml").write_text(weapons, "utf-8")
    assert load_content().houses["goliath"].weapons["nail-gun"] == 20


@pytest.mark.parametrize("name", ["Liri 👨\u200d🔧", "Auf\u200clage"])
def test_the_joiners_in_a_name_are_saved_with_it(name):
    content, roster = load_content(), Roster(name, "escher", (Hire(name, Rank.LEADER),))
    assert read_roster(save_roster(roster, content), content) == roster
