import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from wartable.storage import locks
from wartable.storage.progress import ProgressFile

DAY = 86_400
HEAD = {"format": "wartable-progress", "version": 1}


def opened(text=None):
    progress = ProgressFile()
    if text is not None:
        progress.path.parent.mkdir(parents=True, exist_ok=True)
        progress.path.write_text(text)
    progress.load()
    return progress


@pytest.mark.parametrize("miss", [{"solved": False}, {"solved": True, "helped": True}])
def test_a_missed_drill_returns_soon_and_then_after_days(miss):
    progress = opened()
    progress.record_drill("trap", 0, **miss)
    progress.record_drill("trap", 5, solved=True)
    for due in (600, 600 + DAY, 600 + 4 * DAY):
        assert opened().next_drill(["new", "trap"], due - 1) == "new"
        assert opened().next_drill(["new", "trap"], due) == "trap"
        progress.record_drill("trap", due, solved=True)
    assert opened().next_drill(["trap"], 999 * DAY) is None


def test_two_windows_keep_each_others_results_and_unknown_ids():
    first, second = opened(json.dumps(HEAD | {"drills": {"gone": {"stars": 3}}})), opened()
    first.record_drill("trap", 0, solved=True)
    first.finish_guide("underhive")
    second.record_drill("trap", 0, solved=True)
    assert opened().drill("trap").solved == 2
    assert opened().guide_done("underhive")
    assert opened().next_drill(["trap"], 999 * DAY) is None
    assert json.loads(first.path.read_text())["drills"]["gone"] == {"stars": 3}


@pytest.mark.parametrize("text", ["{", json.dumps(HEAD | {"drills": {"trap": {"due": "x"}}})])
def test_a_damaged_file_is_set_aside(text):
    progress = opened(text)
    assert "progress-damaged-1.json" in progress.finish_guide("underhive")
    assert progress.path.with_name("progress-damaged-1.json").read_text() == text
    assert opened().guide_done("underhive")


def test_a_newer_file_is_left_alone():
    text = json.dumps(HEAD | {"version": 2})
    progress = opened(text)
    assert "newer" in progress.finish_guide("underhive")
    assert progress.guide_done("underhive")
    assert progress.path.read_text() == text


def test_windows_that_record_at_the_same_moment_lose_nothing():
    def practise(progress):
        return [progress.record_drill("trap", 0, solved=True) for _ in range(10)]

    with ThreadPoolExecutor(3) as windows:
        assert list(windows.map(practise, [opened() for _ in range(3)])) == [[""] * 10] * 3
    assert opened().drill("trap").solved == 30


def test_a_result_that_cannot_have_its_turn_is_written_with_the_next(monkeypatch):
    monkeypatch.setattr(locks, "_TRIES_FOR_A_TURN", 1)
    progress = opened()
    with locks.turn_at(progress.path):
        assert "Another window" in progress.record_drill("trap", 0, solved=True)
    progress.record_drill("trap", 0, solved=True)
    assert opened().drill("trap").solved == 2
