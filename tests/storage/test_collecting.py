import gc
from contextlib import ExitStack

import pytest

import wartable
from wartable.errors import BadFile
from wartable.storage import migrations
from wartable.storage.collecting import uncollected


def test_the_collector_rests_while_a_save_is_read_and_comes_back_after_a_fault(
    tmp_path, monkeypatch
):
    path, seen = tmp_path / "game.wartable", []
    wartable.save(wartable.new_game("underworlds", 1), path)
    monkeypatch.setattr(migrations, "upgraded", lambda *_: seen.append(gc.isenabled()) or 1 / 0)
    with pytest.raises(BadFile):
        wartable.load(path)
    assert seen == [False] and gc.isenabled()


def test_a_thread_that_finishes_as_another_starts_leaves_the_collector_on(monkeypatch):
    first = ExitStack()
    first.enter_context(uncollected())
    with monkeypatch.context() as patch:
        patch.setattr(gc, "isenabled", lambda: first.close() or False)
        with uncollected():
            pass
    collecting = gc.isenabled()
    gc.enable()
    assert collecting
