"""Checking each of a player's files reads their folder once, not once for each."""

from collections import Counter
from pathlib import Path

import pytest

from wartable import registry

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
