import os
import random
import shutil
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

import wartable
from tests.storage.save_games import play, played, race, read_lines, record, write_lines
from wartable.storage import folders, shelf
from wartable.storage.autosave import Autosave

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files and limits")


def autosaved(game, path=None):
    with closing(Autosave(game, path)) as autosave:
        autosave.write(game)
    return autosave.path


@contextmanager
def disk_full_at(size):
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.mark.parametrize("ruleset", ["underworlds", "race"])
def test_each_change_appends_one_line_that_brings_the_file_up_to_date(ruleset, monkeypatch):
    game = race(monkeypatch) if ruleset == "race" else played(0)
    chooser = random.Random(3)
    with closing(Autosave(game)) as autosave:
        autosave.write(game)
        for step in range(10_000):
            before = autosave.path.read_bytes()
            if chooser.random() < 0.2 and game.next_undo():
                game.undo()
            if chooser.random() < 0.1:
                game.remark("Hm")
            game.tags["step"] = step
            play(game, chooser.choice([0, 1, 1, 4]), step)
            autosave.write(game)
            autosave.write(game)
            after = autosave.path.read_bytes()
            assert after.startswith(before)
            assert after.count(b"\n") == before.count(b"\n") + 1
            if step % 5 == 0 or game.over:
                loaded = wartable.load(autosave.path)
                assert (record(loaded), loaded.tags) == (record(game), game.tags)
            if game.over:
                break
    assert loaded.over


def test_a_torn_last_line_is_dropped_and_then_written_over():
    game = played(20)
    with closing(Autosave(game)) as autosave:
        autosave.write(game)
        autosave.write(play(game, 1))
    path = autosave.path
    path.write_bytes(path.read_bytes()[:-9])
    assert shelf.list_saves()[0].problem is None
    loaded = wartable.load(path)
    assert record(loaded) == record(played(20))
    assert autosaved(play(loaded, 12), path) == path
    assert record(wartable.load(path)) == record(loaded)


def test_damage_in_the_middle_is_not_taken_for_a_torn_line():
    game = played(20)
    with closing(Autosave(game)) as autosave:
        for _ in range(3):
            autosave.write(play(game, 1))
    lines = autosave.path.read_text().splitlines(keepends=True)
    lines[-2] = lines[-2][:30] + "\n"
    autosave.path.write_text("".join(lines))
    with pytest.raises(wartable.BadFile, match=f"line {len(lines) - 1}, .*damaged"):
        wartable.load(autosave.path)


def test_a_resumed_game_can_undo_into_what_an_earlier_window_wrote():
    path = autosaved(played(40))
    game = wartable.load(path)
    with closing(Autosave(game, path)) as autosave:
        for _ in range(15):
            game.undo()
            autosave.write(game)
        autosave.write(play(game, 20))
    assert autosave.path == path
    assert record(wartable.load(path)) == record(game)


def test_progress_made_in_another_window_since_loading_is_not_lost():
    path = autosaved(played(20))
    slow, quick = wartable.load(path), wartable.load(path)
    assert autosaved(play(quick, 1), path) == path
    assert autosaved(slow, path) != path
    assert record(wartable.load(path)) == record(quick)


def test_a_named_save_is_never_carried_on():
    path = folders.autosaves() / "named.wartable"
    wartable.save(played(5), path)
    assert autosaved(wartable.load(path), path) != path


def test_a_diverged_game_leaves_its_file_alone():
    game = played(20)
    game.remark("Hm")
    path = autosaved(game)
    lines = read_lines(path)
    lines[-2]["chapters"][0]["events"][-1]["kind"] = "from older rules"
    write_lines(path, lines)
    before = path.read_bytes()
    loaded = wartable.load(path)
    assert loaded.diverged
    assert not wartable.load(autosaved(loaded, path)).diverged
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("encoding", "ending"), [("utf-8-sig", "\r\n"), ("utf-16", "\n"), ("utf-8", "")]
)
def test_an_autosave_that_an_editor_has_saved_can_be_resumed(encoding, ending):
    path = autosaved(played(20))
    path.write_bytes((path.read_text().rstrip() + ending).encode(encoding))
    game = play(wartable.load(path), 3)
    assert record(wartable.load(autosaved(game, path))) == record(game)
    assert not wartable.load(path).diverged


@posix_only
def test_a_full_disk_keeps_the_last_decision_and_later_writes_catch_up():
    game = played(20)
    with closing(Autosave(game)) as autosave:
        with disk_full_at(1000), pytest.raises(OSError, match="autosaves"):
            autosave.write(game)
        assert list(folders.autosaves().iterdir()) == []
        autosave.write(game)
        for room in (50, 20):
            play(game, 2)
            with (
                disk_full_at(autosave.path.stat().st_size + room),
                pytest.raises(OSError, match="autosaves"),
            ):
                autosave.write(game)
            assert record(wartable.load(autosave.path)) == record(played(20))
        autosave.write(play(game, 2))
    assert record(wartable.load(autosave.path)) == record(game)


@posix_only
def test_a_full_disk_keeps_a_named_save(tmp_path):
    path, game = tmp_path / "game", played(9)
    wartable.save(played(5), path)
    with disk_full_at(1000), pytest.raises(OSError, match="game"):
        wartable.save(game, path)
    assert record(wartable.load(path)) == record(played(5))


def test_writing_recovers_when_the_folder_can_be_made_again(home):
    home.write_text("a file where the folder should be")
    game = played(5)
    with closing(Autosave(game)) as autosave:
        with pytest.raises(OSError, match="autosaves"):
            autosave.write(game)
        home.unlink()
        autosave.write(game)
    assert record(wartable.load(autosave.path)) == record(game)


@posix_only
def test_an_autosave_deleted_during_play_is_made_again(home):
    game = played(5)
    with closing(Autosave(game)) as autosave:
        autosave.write(game)
        shutil.rmtree(home)
        autosave.write(play(game, 1))
    assert record(wartable.load(autosave.path)) == record(game)


def test_only_the_newest_twenty_finished_games_are_kept(monkeypatch):
    unfinished = autosaved(race(monkeypatch))
    os.utime(unfinished, (1, 1))
    game, finished = play(race(monkeypatch)), []
    for age in range(23):
        finished.append(autosaved(game))
        os.utime(finished[-1], (1000 + age, 1000 + age))
    assert {info.path for info in shelf.list_saves()} == {unfinished, *finished[3:]}


OTHER_WINDOW = """
import sys
from tests.storage.save_games import play, played
from wartable.storage.autosave import Autosave

game = played(0)
autosave = Autosave(game)
for step in range(33):
    autosave.write(play(game, 1, step))
print("waiting", flush=True)
sys.stdin.read()
"""


def test_another_process_holds_its_autosave_until_it_is_killed():
    expected = played(0)
    for step in range(33):
        play(expected, 1, step)
    with subprocess.Popen(
        [sys.executable, "-c", OTHER_WINDOW],
        cwd=Path(__file__).parents[2],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    ) as other:
        assert other.stdout.readline().strip() == b"waiting"
        (info,) = shelf.list_saves()
        before = info.path.read_bytes()
        assert info.in_use
        assert autosaved(play(wartable.load(info.path), 2), info.path) != info.path
        with pytest.raises(OSError, match="open in a window"):
            shelf.delete(info.path)
        assert info.path.read_bytes() == before
        other.kill()
    assert not any(each.in_use for each in shelf.list_saves())
    game = wartable.load(info.path)
    assert (game.decision, record(game)) == (expected.decision, record(expected))
    assert autosaved(play(game, 2), info.path) == info.path
