"""What many files have in common is worked out once, not once for each."""

from collections import Counter
from pathlib import Path

import pytest

from wartable import registry
from wartable.storage import folders
from wartable.storage.underhive import load_content, roster_format

PACKS = {
    "underworlds": '[[fighter]]\nid = "severin"\nmove = {}\n',
    "underhive": '[[weapons]]\nid = "lasgun"\nname = "Lasgun {}"\n',
    "fantasy": '[[weapons]]\nid = "spear"\nattacks = {}\n',
}


@pytest.mark.parametrize("ruleset", PACKS)
def test_the_first_file_is_not_read_again_to_check_the_others(ruleset, monkeypatch):
    storage = registry.part("wartable.storage", ruleset)
    storage.own_folder().mkdir(parents=True)
    first, *others = files = [storage.own_folder() / f"{name}.toml" for name in "abc"]
    for number, file in enumerate(files, 2):
        file.write_text(PACKS[ruleset].format(number), "utf-8")
    storage.check_file(first)
    reads, read = Counter(), Path.read_bytes
    monkeypatch.setattr(Path, "read_bytes", lambda path: reads.update([path]) or read(path))
    for each in others:
        storage.check_file(each)
    assert reads[first] == 0 < reads[others[0]]


def test_the_armoury_is_indexed_once_for_any_number_of_rosters(monkeypatch):
    catalogue, named = load_content(own=False), []
    first, second, *_ = sorted((folders.ASSETS / "content/underhive/gangs").glob("*.toml"))
    roster_format.read_roster(first, catalogue)
    monkeypatch.setattr(roster_format, "name_of", lambda _, ware: named.append(ware) or ware)
    assert roster_format.read_roster(second, catalogue).name == "Slag Kings"
    assert named == []
