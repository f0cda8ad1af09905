import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.storage.save_games import play, played, race
from wartable.storage import folders, saves, shelf
from wartable.storage.autosave import Autosave

AWKWARD = [
    "../../up",
    "a\\b:c*?",
    ".",
    "..",
    ".hidden",
    "CON",
    "nul.txt",
    "50%2F",
    "Zoë 李 🎲",
    "x.",
]


def test_an_empty_shelf():
    assert shelf.list_saves() == []


def test_saves_are_described_newest_first(monkeypatch):
    game = play(race(monkeypatch), 6)
    game.tags["table"] = "kitchen"
    with closing(Autosave(game)) as autosave:
        autosave.write(game)
        os.utime(autosave.path, (1000, 1000))
        saves.save(play(game.fork()), saves.path_for("The end"))
        named, auto = shelf.list_saves()
    assert (named.name, named.autosave, named.in_use) == ("The end", False, False)
    assert (named.over, named.to_move) == (True, None)
    assert (auto.path, auto.autosave, auto.in_use) == (autosave.path, True, True)
    assert (auto.ruleset, auto.stage, auto.to_move, auto.over) == ("race", "running", 2, False)
    assert (auto.sides, auto.tags, auto.problem) == (game.sides, {"table": "kitchen"}, None)
    shelf.delete(auto.path)
    assert shelf.list_saves() == [named]


def test_a_bad_save_is_listed_with_its_problem_and_other_files_are_not_listed():
    path = saves.path_for("Half")
    saves.save(played(3), path)
    path.write_bytes(path.read_bytes()[:5000])
    (path.parent / "notes.txt").write_text("Bring crisps")
    (path.parent / "old.wartable").mkdir()
    (info,) = shelf.list_saves()
    assert info.name == "Half"
    assert "cut short" in info.problem


@pytest.mark.parametrize("name", AWKWARD)
def test_the_file_name_alone_gives_back_the_name_as_typed(name, monkeypatch):
    saves.save(race(monkeypatch), saves.path_for(name))
    assert [info.name for info in shelf.list_saves()] == [name]


def test_very_long_names_stay_whole_and_apart_until_the_file_is_renamed(monkeypatch):
    names = {"é/" * 400 + ending for ending in "ab"}
    for name in names:
        saves.save(race(monkeypatch), saves.path_for(name), name)
    assert {info.name for info in shelf.list_saves()} == names
    saves.path_for(min(names)).rename(folders.saves() / "Short.json")
    assert {info.name for info in shelf.list_saves()} == {"Short", max(names)}


@given(st.text(st.characters(), max_size=200) | st.sampled_from([*AWKWARD, "", "com1 .x", "\0"]))
def test_any_name_gives_a_safe_file_in_the_saves_folder(name):
    path = saves.path_for(name)
    assert path.parent == folders.saves()
    assert len(os.fsencode(path.name)) < 140
    assert PureWindowsPath(path.name).parts == (path.name,)
    assert path.name.isprintable()
    assert not set(path.name) & set('<>:"|?*')
    assert path.name.split(".")[0].strip().upper() not in ("", "CON", "NUL", "COM1")


def test_listing_loads_neither_rules_nor_pydantic():
    saves.save(played(3), saves.path_for("One"))
    program = (
        "import sys; from wartable.storage import shelf; print(shelf.list_saves()[0].ruleset);"
        "print({'pydantic', 'wartable.underworlds'} & set(sys.modules))"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert printed.split() == ["underworlds", "set()"]


@pytest.mark.parametrize("torn", ["", '{"keep":[1,', '{"keep":["' + "x" * 40_000], ids=len)
def test_a_long_autosave_is_listed_from_its_ends_unless_they_are_not_enough(monkeypatch, torn):
    game = race(monkeypatch)
    with closing(Autosave(game)) as autosave:
        for number in range(100):
            game.tags |= {"number": number, "padding": "x" * 1000}
            autosave.write(game)
    with autosave.path.open("a", encoding="ascii") as file:
        file.write(torn)
    whole, read = [], Path.read_bytes
    monkeypatch.setattr(Path, "read_bytes", lambda path: whole.append(path) or read(path))
    [listed] = shelf.list_saves()
    assert (listed.problem, listed.tags["number"]) == (None, 99)
    assert bool(whole) == (len(torn) > 32_000)


def test_what_a_kill_left_of_a_first_write_is_cleared_out_once_it_is_old():
    folders.autosaves().mkdir(parents=True)
    old, under_way = (folders.autosaves() / f".{name}.tmp" for name in "ab")
    old.touch(), under_way.touch()
    os.utime(old, (1000, 1000))
    shelf.clear_out_finished()
    assert list(folders.autosaves().iterdir()) == [under_way]
