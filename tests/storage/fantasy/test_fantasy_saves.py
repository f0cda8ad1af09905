"""Saves of fantasy battles: with the player's own files in them, and damaged."""

import json
import shutil
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

import wartable
from wartable.fantasy.content import Army, Muster
from wartable.storage.differences import patched
from wartable.storage.fantasy import own_folder
from wartable.storage.save_reader import SaveFile

FIRE = ["watchfire", "0:1", "", [30, 24], False]


@cache
def stored():
    """The header, content, state and summary of a battle in its first Move phase."""
    with TemporaryDirectory() as folder:
        path = Path(folder) / "sound.wartable"
        units = ("king-on-gryphon", 1), ("star-mage", 1), ("shire-spears", 10)
        army = Army("few", "Few", "kingdom", tuple(Muster(*each) for each in units))
        game = wartable.new_game("fantasy", 1, own_content=False, armies=[army, army])
        while game.decision.kind != "order":
            game.choose(game.decision.decline or game.decision.options[0])
        wartable.save(game, path)
        lines = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
        state = SaveFile(path).document()["chapters"][-1]["state"]
    return lines[0], lines[1]["content"], state, lines[-1]["summary"]


def edited(path, where, value):
    header, content, state, summary = stored()
    keys = [int(key) if key.isdigit() else key for key in where.split("/")]
    parts = patched({"content": content, "state": state}, [[keys, value]])
    lines = [
        header,
        {"content": parts["content"]},
        {"keep": [0, 0, 0], "chapters": [{"chances": 0, "state": parts["state"]}]},
        {"keep": [1, 0, 0], "summary": summary},
    ]
    path.write_text("".join(f"{json.dumps(line)}\n" for line in lines))
    return path


def test_a_battle_outlives_the_files_that_it_began_with(tmp_path):
    own_folder().mkdir(parents=True)
    (own_folder() / "a.toml").write_text('[[weapons]]\nid = "longbow"\nrange = 30')
    wartable.save(wartable.new_game("fantasy", 1), tmp_path / "own.wartable")
    shutil.rmtree(own_folder())
    assert wartable.load(tmp_path / "own.wartable").content.weapons["longbow"].range == 30


def test_a_change_that_the_rules_allow_loads(tmp_path):
    game = wartable.load(edited(tmp_path / "a.wartable", "state/spells", [FIRE]))
    assert game.state.spells[0].at == (30, 24)


@pytest.mark.parametrize(
    ("where", "value", "cause"),
    [
        ("state/battlefield", "moon", 'no battlefield "moon"'),
        ("state/control", [], "each marker"),
        ("state/control/0", 2, "no seat 2"),
        ("state/turn", -1, "no seat -1"),
        ("state/round", 5, '"round"'),
        ("state/round", 0, "first round has begun"),
        ("state/phase", "deployment", "cannot have begun"),
        ("state/players/0/edge", "west", "north and the south"),
        ("state/players/0/hand", ["treasure"], 'no quest "treasure"'),
        ("state/players/0/discarded", ["plunder"], "a quest twice"),
        ("state/players/0/deeds", [["slay", "9:9", "", 1]], 'no unit "9:9"'),
        ("state/units/0/id", "0:1", "an id of its own"),
        ("state/units/0/type", "dragon", 'no kind of unit "dragon"'),
        ("state/units/0/size", 10**9, '"size"'),
        ("state/units/0/models", [], "not destroyed"),
        ("state/units/0/place", "destroyed", "has models"),
        ("state/units/0/place", "waiting", "has been deployed"),
        ("state/units/0/models/0/1", 3, "no such model"),
        ("state/units/0/models/0/2", [80, 1], "off the table"),
        ("state/units/0/models/0/2", [9, 15], "on an obstacle"),
        ("state/units/0/models/0/3", 99, '"damage"'),
        ("state/spells", [FIRE, FIRE], "in play twice"),
        ("state/spells", [["watchfire", "0:1", "1:0", None, False]], "at a point"),
        ("state/spells", [["sunlance", "0:1", "1:0", None, False]], "lasts"),
        ("state/spells", [["ward-of-oak", "0:1", "7:7", None, False]], 'no unit "7:7"'),
        ("content/units/shire-spears/base", 3.0, "overlap"),
        ("content/units/star-mage/spells", ["zap"], 'no spell "zap"'),
        ("content/weapons/spear/attacks", 10**9, '"attacks"'),
        ("content/abilities/shields/modifiers", [["luck", 1, ""]], 'no stat "luck"'),
        ("content/spells/sunlance/target", "sky", '"sky"'),
        ("content/quests/plunder/conditions/0/test", "win", 'no test "win"'),
        ("content/battlefields/barley-meadows/obstacles/0/outline", [], "corners"),
    ],
)
def test_a_damaged_save_is_refused_as_it_loads(tmp_path, where, value, cause):
    with pytest.raises(wartable.BadFile) as caught:
        wartable.load(edited(tmp_path / "a.wartable", where, value))
    assert cause in caught.value.cause


@pytest.mark.parametrize(
    ("units", "cause"),
    [
        ((), "no units"),
        ((("dragon", 1),), '"dragon"'),
        ((("marshal", 2),), "cannot have 2"),
        ((("marshal", 1),) * 41, "more than 40 units"),
    ],
)
def test_an_impossible_army_is_refused_by_new_game(units, cause):
    army = Army("odd", "Odd", "kingdom", tuple(Muster(*each) for each in units))
    with pytest.raises(ValueError, match=cause):
        wartable.new_game("fantasy", 1, armies=[army, "risen-court"])
