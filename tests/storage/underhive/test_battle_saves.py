"""Saves of Underhive battles: with the player's own files in them, and damaged."""

import json
import shutil
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

import wartable
from wartable.errors import BadFile
from wartable.storage import folders
from wartable.storage.differences import patched
from wartable.storage.save_reader import SaveFile
from wartable.storage.underhive import own_folder
from wartable.storage.underhive.rosters import roster_folder

NAME = '<b>Zoë</b> "{0}" %s\\ 蜂'
ROSTER = f"""
name = "Glass Wasps"
house = "escher"
whole_armoury = true
fighters = [
    {{ name = {json.dumps(NAME)}, rank = "leader", skill = "dodge", weapons = ["nail-gun"] }},
    {{}}, {{}}, {{}},
]
"""
GUN = """
[[weapons]]
id = "nail-gun"
name = "Nail gun"
kind = "basic"
price = 25
modes.standard = { long = 10, strength = 3, damage = 1 }
"""
MAP = "tiles = [{}]".format(
    ", ".join(f'{{ face = "mine", column = {c}, row = {r} }}' for c in (0, 6) for r in (0, 6))
)


def play(game, count):
    bot = wartable.bot("random", 1)
    for _ in range(count):
        if not game.over:
            game.choose(bot.choose(game))
    return game


def test_a_battle_with_the_players_own_gang_gun_and_tile_outlives_their_files(tmp_path):
    for path, text in (
        (roster_folder() / "wasps.toml", ROSTER),
        (own_folder() / "gun.toml", GUN),
        (own_folder() / "maps" / "yard.toml", MAP),
    ):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    shutil.copy(folders.MAPS / "underhive/tiles/crossroads.tmx", own_folder() / "mine.tmx")
    game = wartable.new_game(
        "underhive", 1, gangs=("glass-wasps", "slag-kings"), battlefield="yard"
    )
    wartable.save(play(game, 20), tmp_path / "own.wartable")
    shutil.rmtree(own_folder())
    shutil.rmtree(roster_folder())

    loaded = wartable.load(tmp_path / "own.wartable")
    assert (loaded.diverged, loaded.state.fighters[0].name) == (False, NAME)
    assert ("nail-gun" in loaded.content.weapons, [*loaded.content.tiles]) == (True, ["mine"])
    assert play(loaded, 20).state == play(game, 20).state
    assert any(NAME in event.text for event in loaded.view(0).log)


@cache
def stored(scenario):
    """The header, content, state and summary of a battle at its first turn."""
    with TemporaryDirectory() as folder:
        path = Path(folder) / "sound.wartable"
        game = wartable.new_game("underhive", 1, own_content=False, scenario=scenario, attacker=0)
        wartable.save(game, path)
        lines = [json.loads(line) for line in path.read_text().splitlines()]
        state = SaveFile(path).document()["chapters"][-1]["state"]
    return lines[0], lines[1]["content"], state, lines[-1]["summary"]


def edited(path, scenario, *changes):
    header, content, state, summary = stored(scenario)
    parts = patched({"content": content, "state": state}, list(changes))
    lines = [
        header,
        {"content": parts["content"]},
        {"keep": [0, 0, 0], "chapters": [{"chances": 0, "state": parts["state"]}]},
        {"keep": [1, 0, 0], "summary": summary},
    ]
    path.write_text("".join(f"{json.dumps(line)}\n" for line in lines))
    return path


def keys(dotted):
    return [int(key) if key.isdigit() else key for key in dotted.split(".")]


@pytest.mark.parametrize(
    ("scenario", "where", "value", "cause"),
    [
        ("the-marauders", "state.mission.edges", [], 'needs its "edges"'),
        ("the-marauders", "state.mission.edges", ["north", "up"], "two opposite ones"),
        ("the-marauders", "state.mission.purpose", "fun", 'no purpose "fun"'),
        ("the-marauders", "state.mission.quarry", "1:99", 'no fighter "1:99"'),
        ("the-marauders", "state.attacker", None, "does not fit the scenario"),
        ("the-marauders", "content.scenarios.the-marauders.roles", [], '"roles" has one item'),
        ("forgotten-riches", "state.mission.homes", [1, 7], "two of the tiles"),
        ("forgotten-riches", "state.mission.homes", [], 'needs its "homes"'),
        *(
            ("smash-and-grab", *case)
            for case in (
                ("state.mission.looted", 10**12, "from 0 to 3"),
                ("state.phase", "crews", "first round cannot have begun"),
                ("state.players.0.hand", ["click", "click"], "a Tactics card twice"),
                ("state.players.0.hand", ["stimm-surge"], 'no Tactics card "stimm-surge"'),
                ("state.fighters.0.at", [900, 900], 'fighter "Vespra": it is in a wall, or off'),
                ("state.fighters.0.at", [float("nan"), 1], "NaN"),
                ("state.fighters.0.empty", [[9, "standard"]], "a weapon that it lacks"),
                ("state.fighters.0.boons", [["attacks", 10**9, "battle", "", "", ""]], '"amount"'),
                ("state.fighters.0.id", "door-1", "an id of its own"),
                ("state.terrain.serial", 0, '"serial"'),
                ("state.terrain.tiles", [], "off the battlefield"),
                ("state.terrain.tiles.1.1", 1, "does not fit with the others"),
                ("state.terrain.doors.0.length", 0, '"length" must be from'),
                ("state.terrain.markers.0.owner", 2, "no seat 2"),
                ("state.terrain.markers.0.contents", "smoke", 'cannot hold "smoke"'),
                ("content.weapons.lasgun.modes", [], 'weapon "lasgun": a weapon needs a mode'),
                ("content.weapons.lasgun.modes.0.rapid_fire", 10**9, "from 1 to 3"),
                ("content.tiles.sump.sludge", [[[0, 0]]], 'tile "sump": this shape is too small'),
                ("content.tactics.click.id", "clack", 'given as "clack"'),
                ("content.gangs.ash-widows.caches", 10**9, '"caches" must be'),
            )
        ),
    ],
)
def test_a_damaged_battle_is_refused_with_its_place_and_cause(
    tmp_path, scenario, where, value, cause
):
    with pytest.raises(BadFile) as caught:
        wartable.load(edited(tmp_path / "bad.wartable", scenario, [keys(where), value]))
    assert caught.value.place.startswith("line ")
    assert cause in caught.value.cause


def test_an_edit_that_leaves_a_playable_battle_is_accepted(tmp_path):
    path = edited(tmp_path / "a.wartable", "smash-and-grab", [keys("state.fighters.0.wounds"), 5])
    assert wartable.load(path).state.fighters[0].wounds == 5


@pytest.mark.parametrize("scenario", ["the-marauders", "forgotten-riches"])
def test_a_battle_conceded_half_way_through_deployment_opens(tmp_path, scenario):
    game = wartable.new_game("underhive", 1, scenario=scenario, setup="full")
    while not game.battle.on_table():
        game.choose(game.decision.options[0])
    game.concede(0)
    wartable.save(game, tmp_path / "a.wartable")
    assert wartable.load(tmp_path / "a.wartable").result.winners == (1,)
