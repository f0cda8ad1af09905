import re
from pathlib import Path

import pytest

import wartable
from tests.fantasy import table
from wartable.errors import BadFile
from wartable.fantasy.battle import Battle
from wartable.practice.sandbox import Sandbox
from wartable.storage.positions import Position, read_position, save_position

SPEARS = '{ type = "shire-spears", side = 1, at = [30, 30] }'
MAGE = '{ type = "star-mage", side = 1, at = [10, 30] }'


@pytest.fixture
def read(tmp_path):
    def battle_in(text):
        path = tmp_path / "position.toml"
        path.write_text(f'ruleset = "fantasy"\n{text}', "utf-8")
        position = read_position(path, False)
        return Battle(position.state, position.content, [])

    return battle_in


def again(position, folder):
    save_position(position, folder / "saved.toml")
    return read_position(folder / "saved.toml", False)


def test_a_block_is_centred_on_its_place_with_its_leader_in_the_middle_of_the_front(read):
    (spears,) = read('units = [{ Type = " Shire SPEARS", side = 1, at = [30, 30] }]').state.units
    # Two ranks of five 1″ bases, facing north.
    assert spears.models[0].at == pytest.approx((30, 29.5), abs=0.01)
    assert {round(each.at.x) for each in spears.models} == {28, 29, 30, 31, 32}
    assert sorted(round(each.at.y, 1) for each in spears.models) == [29.5] * 5 + [30.5] * 5


def test_a_unit_goes_straight_ahead_until_it_is_touching(read):
    boss = '{ type = "orc-taskmaster", side = 2, at = [30, 10], touching = "shire spears" }'
    battle = read(f"units = [{boss}, {SPEARS}]")
    taskmaster, spears = battle.state.units
    assert battle.foes(spears) == [taskmaster]
    assert taskmaster.models[0].at == pytest.approx((30, 29.5 - 0.5 - 0.7), abs=0.01)


def test_losses_fall_on_the_rank_and_file_unless_they_are_named(read):
    knights = '{{ type = "knights-of-the-oak", side = 1, at = [{}, 30], {} }}'
    units = knights.format(10, "models = 3, damage = 1"), knights.format(30, "lost = [1]")
    worn, leaderless = read(f"units = [{', '.join(units)}]").state.units
    assert [(each.id, each.damage) for each in worn.models] == [(0, 0), (1, 0), (2, 1)]
    assert [each.id for each in leaderless.models] == [1, 2, 3, 4]
    assert leaderless.name == "Knights of the Oak 2"


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('units = [{ type = "shire-spear", side = 1 }]', 'unit 1.*did you mean "shire-spears"'),
        ('units = [{ type = "marshal", side = 1 }]', 'either "at" or "places"'),
        ('units = [{ type = "marshal", side = 3, at = [5, 5] }]', "side: 3 is not allowed"),
        ('units = [{ type = "marshal", side = 1, at = [0.2, 5] }]', "off the table"),
        ('units = [{ type = "marshal", side = 1, at = [5, 5], damage = 5 }]', "from 0 to 4"),
        ('units = [{ type = "marshal", side = 1, at = [5, 5], size = 9999999 }]', "from 1 to 60"),
        (f"units = [{SPEARS}, {SPEARS}]", "unit 2.*overlaps one of Shire Spears"),
        (f"obstacles = [{{ outline = [[28, 28], [32, 32]] }}]\nunits = [{SPEARS}]", "obstacle"),
        ('sides = [{}, { hand = ["plundr"] }]', 'side 2.*did you mean "plunder"'),
        ("sides = [{ holds = [1] }]", "no marker 1"),
        ("round = 5", "from 1 to 4"),
        ('battlefield = "barley-meadows"\nmarkers = [[1, 1]]', "give it or them"),
        (f'units = [{MAGE}]\nspells = [{{ spell = "watchfire", caster = "star mage" }}]', '"at"'),
        (
            f'units = [{MAGE}]\nspells = [{{ spell = "red-mist", caster = "star mage" }}]',
            "no spell of Star Mage",
        ),
        (
            '[[content.weapons]]\nid = "x"\nname = "X"\nattacks = 0\nto_hit = 4\ndamage = 1',
            'content.*weapon "x"',
        ),
    ],
)
def test_a_fault_is_named_with_its_place(read, text, fault):
    with pytest.raises(BadFile, match=fault):
        read(text)


def test_moments_of_a_battle_survive_a_file(tmp_path):
    game, bot = wartable.new_game("fantasy", 3, own_content=False), wartable.bot("random", 1)
    for _ in range(4):
        for _ in range(20):
            game.choose(bot.choose(game))
        position = Sandbox.at(game, (0, 1)).position
        before, after = position.state.copy(), again(position, tmp_path).state
        before.roll_off_winner = after.roll_off_winner
        for old, new in zip(before.players, after.players, strict=True):
            old.army, old.automatic = new.army, new.automatic
        assert after == before


def test_content_of_your_own_travels_in_the_file(tmp_path):
    state, content = table.arrange(
        table.unit("Seer", (10, 30), 1, table.STORM), table.unit("foes", (10, 20), 5, table.BOW)
    )
    found = again(Position("fantasy", state, content), tmp_path).content
    assert found.units == content.units
    assert found.spells["storm"] == table.STORM


def test_the_manuals_examples_can_be_played(tmp_path):
    manual = Path(__file__).parents[3] / "docs" / "positions-fantasy.md"
    examples = re.findall(r"```toml\n(.*?)```", manual.read_text("utf-8"), re.DOTALL)
    assert examples
    for example in examples:
        (tmp_path / "example.toml").write_text(example, "utf-8")
        assert read_position(tmp_path / "example.toml", False).begin(1).decision
