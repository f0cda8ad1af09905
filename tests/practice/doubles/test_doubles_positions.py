import re
from dataclasses import replace
from pathlib import Path

import pytest

import wartable
from tests.doubles.table import RIFLE, arrange, unit
from wartable.doubles.battle import Battle
from wartable.doubles.mission.score import total
from wartable.doubles.state import Place
from wartable.errors import BadFile
from wartable.practice.sandbox import Sandbox
from wartable.storage.positions import Position, position_text, read_position, save_position

GUIDE = Path(__file__).parents[3] / "docs" / "positions-doubles.md"
SQUAD = '{ type = "Intercessor Squad", side = 1, at = [30, 30]%s }'


def read(tmp_path, text):
    path = tmp_path / "position.toml"
    path.write_text(text if "ruleset" in text else f'ruleset = "doubles"\n{text}', "utf-8")
    return read_position(path, False)


def again(tmp_path, position):
    save_position(position, tmp_path / "saved.toml")
    return read_position(tmp_path / "saved.toml", False)


def standing(position):
    battle = Battle(position.state, position.content, [])
    return [
        (
            replace(each, squads=(), models=(), fallen=(), facing=0, transport=""),
            [(e.id, e.damage, e.spent, battle.kind(each, e)) for e in each.models],
            [e.at for e in each.models if each.place is Place.TABLE],
        )
        for each in position.state.units
    ]


@pytest.mark.parametrize("text", re.findall(r"```toml\n(.*?)```", GUIDE.read_text("utf-8"), re.S))
def test_the_guides_examples_play_and_are_written_back_unchanged(tmp_path, text):
    position = read(tmp_path, text)
    assert position.begin(1).decision
    assert again(tmp_path, position).state == position.state


def test_the_bodyguard_dies_first_and_earlier_points_keep_to_the_rounds_cap(tmp_path):
    led = SQUAD % ', leaders = ["CAPTAIN "], models = 2, damage = 1'
    state = read(tmp_path, f"round = 3\nteams = [{{ points = 20 }}]\nunits = [{led}]").state
    (squad,) = state.units
    assert (squad.name, squad.strength) == ("Intercessor Squad with Captain", 6)
    assert [(each.id, each.damage) for each in squad.models] == [(0, 1), (5, 0)]
    assert [(each.round, each.vp) for each in state.mission.awards] == [(1, 15), (2, 5)]


def test_a_moment_of_a_real_game_survives_its_file(tmp_path):
    game, bot = wartable.new_game("doubles", 2, own_content=False), wartable.bot("random", 2)
    for _ in range(30):
        game.choose(bot.choose(game))
    before = Sandbox.at(game, range(4)).position
    after = again(tmp_path, before)
    assert standing(after) == standing(before)
    assert after.state.boons == before.state.boons
    assert after.state.mission.holders == before.state.mission.holders
    assert [total(after.state, e) for e in (0, 1)] == [total(before.state, e) for e in (0, 1)]
    assert "[content" not in position_text(before)


def test_units_that_are_not_shipped_travel_in_the_file(tmp_path):
    state, content = arrange(unit("Ours", (10, 30), 3, RIFLE), unit("foes", (10, 20), 2))
    layout = replace(content.layouts["plain"], id="open-table")
    state.layout = layout.id
    before = Position("doubles", state, replace(content, layouts={layout.id: layout}))
    after = again(tmp_path, before)
    assert [each[1:] for each in standing(after)] == [each[1:] for each in standing(before)]
    assert after.content.weapons["rifle"] == RIFLE


@pytest.mark.parametrize(
    ("text", "place", "cause"),
    [
        ('units = [{ type = "intercesor squad", side = 1 }]', "unit 1", '"intercessor-squad"'),
        ('units = [{ type = "captain", side = 1 }]', "unit 1", 'give one of "at"'),
        ("units = [{ squad = 2, side = 1, at = [9, 9] }]", "unit 1", "1 (Assault Intercessor"),
        (f"units = [{SQUAD % ''}, {SQUAD % ''}]", "unit 2", "overlaps one of Intercessor Squad"),
        (f"units = [{SQUAD % ', damage = 2'}]", "unit 1", "damage"),
        (f"units = [{SQUAD % ', did = [1]'}]", "did", ""),
        (
            "areas = [{ outline = [[20, 20], [40, 40]], walls = [[[25, 29], [35, 30]]] }]\n"
            f"units = [{SQUAD % ''}]",
            "unit 1",
            "a base is on a wall",
        ),
        (
            'units = [{ type = "impulsor", side = 1, at = [9, 9] },'
            ' { type = "terminator-squad", side = 1, aboard = "Impulsor" }]',
            "unit 2",
            "Impulsor",
        ),
        ('teams = [{ hand = ["clense"] }]', "team 1", '"cleanse"'),
        ("teams = [{}, { holds = [1] }]", "team 2", "there is no objective 1"),
        ("teams = [{ scores = [{ points = 16 }] }]", "team 1", "15"),
        ('sides = [{}, { faction = "necron" }]', "side 2", '"necrons"'),
        ('phase = "shoting"', "", '"shooting"'),
        ('layout = "nowhere"', "layout", "there is no layout"),
    ],
)
def test_a_fault_is_named_with_its_place(tmp_path, text, place, cause):
    with pytest.raises(BadFile) as caught:
        read(tmp_path, text)
    assert place in caught.value.place
    assert cause in caught.value.cause
