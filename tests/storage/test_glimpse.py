from collections import Counter

import pytest

from wartable import registry
from wartable.storage import entries, folders
from wartable.storage.sifting import sifted
from wartable_app.commands import check

HEADINGS = {"underworlds": "card", "arena": "lens", "underhive": "weapon", "fantasy": "weapon"}


@pytest.fixture
def readings(monkeypatch):
    counts, read = Counter(), entries.read_toml

    def counted(path, limit):
        counts[path] += 1
        return read(path, limit)

    monkeypatch.setattr(entries, "read_toml", counted)
    return counts


def pack(ruleset, sound, faulty):
    folder = folders.content() / ruleset
    folder.mkdir(parents=True, exist_ok=True)
    texts = ["format = 1"] * sound + [f'[[{HEADINGS[ruleset]}]]\nid = "nameless"'] * faulty
    files = [folder / f"own-{number}.toml" for number in range(len(texts))]
    for path, text in zip(files, texts, strict=True):
        path.write_text(text)
    return files


@pytest.mark.parametrize("ruleset", HEADINGS)
def test_checking_a_folder_with_a_fault_does_not_read_it_again_for_each_file(ruleset, readings):
    files = pack(ruleset, sound=5, faulty=1)
    assert check.run(files) == 1
    assert max(readings[each] for each in files) <= 2  # Underhive first asks if it is a roster.


def test_sifting_reads_each_file_once(readings):
    files = pack("underworlds", sound=3, faulty=4)
    load = registry.part("wartable.storage", "underworlds").load_content
    assert list(sifted(load).faults) == files[3:]
    assert [readings[each] for each in files] == [1] * 7


def test_a_file_mended_between_two_checks_is_read_afresh():
    (file,) = pack("underworlds", sound=0, faulty=1)
    assert check.run([file]) == 1
    file.write_text("format = 1")
    assert check.run([file]) == 0
