"""A few cases of `python -m benchmarks.fuzz` for each kind of file."""

import pytest

from benchmarks.fuzz import case
from benchmarks.fuzz_subjects import subjects

SUBJECTS = subjects()
MORE = {"board": 20, "event": 20, "settings": 20, "progress": 20, "deck-file": 10, "teams": 10}


@pytest.mark.parametrize("name", SUBJECTS)
def test_a_damaged_file_is_refused_or_can_be_used(name):
    outcomes = [case(SUBJECTS[name], number) for number in range(MORE.get(name, 2))]
    assert [each for each in outcomes if each.verdict == "fault"] == []
