import random
from contextlib import suppress

import pytest

import wartable
from wartable.errors import IllegalChoice
from wartable.fantasy import RULESET, stats
from wartable.fantasy.battle import Battle
from wartable.practice.fields import Number, OneOf, SomeOf
from wartable.practice.sandbox import Sandbox
from wartable.storage.positions import read_position

POSITION = """
ruleset = "fantasy"
round = 2
markers = [[20, 20]]
obstacles = [{ outline = [[50, 20], [62, 32]] }]
units = [
  { type = "shire-spears", side = 1, at = [30, 30] },
  { type = "star-mage", side = 1, at = [20, 30] },
  { type = "orc-taskmaster", side = 2, at = [30, 20] },
]
"""
SPEARS, MAGE, ORC = "0:0", "0:1", "1:0"


@pytest.fixture
def sandbox(tmp_path):
    (tmp_path / "position.toml").write_text(POSITION, "utf-8")
    return Sandbox(read_position(tmp_path / "position.toml", False))


def battle(sandbox):
    return Battle(*sandbox.layout, [])


def change(sandbox, about, **values):
    for key, value in values.items():
        sandbox.take(sandbox.setting(about, key, value))
    return battle(sandbox)


def test_a_unit_dropped_a_little_on_an_enemy_settles_into_combat(sandbox):
    sandbox.take(sandbox.moving(SPEARS, (30, 21.2)))
    assert battle(sandbox).layout.foes(SPEARS) == [ORC]
    RULESET.check(*sandbox.layout)


def test_a_unit_is_refused_where_there_is_no_room(sandbox):
    with pytest.raises(IllegalChoice, match="on an obstacle"):
        sandbox.moving(SPEARS, (56, 26))
    with pytest.raises(IllegalChoice, match="off the table"):
        sandbox.putting("new 1 slag-trolls", (-4, 26))


def test_a_unit_is_turned_resized_and_worn_down_where_it_stands(sandbox):
    spears = change(sandbox, SPEARS, size=12, frontage=12, facing=0).unit[SPEARS]
    assert {each.at.x for each in spears.models} == {30}  # One rank, facing east.
    assert max(each.at.y for each in spears.models) == pytest.approx(35.5, abs=0.05)
    assert stats.demoralized(change(sandbox, SPEARS, models=6).unit[SPEARS])
    assert change(sandbox, ORC, damage=5).unit[ORC].models[0].damage == 5
    with pytest.raises(IllegalChoice):
        sandbox.setting(ORC, "damage", 6)


def test_any_factions_units_can_be_added_and_namesakes_are_numbered(sandbox):
    sandbox.take(sandbox.putting("new 0 shire-spears", (10, 40)))
    change(sandbox, 1, faction="drowned")
    sandbox.take(sandbox.putting("new 1 bog-hydra", (10, 10)))
    assert [*map(sandbox.name, sandbox.fighters)][3:] == ["Shire Spears 2", "Bog Hydra"]


def test_spells_are_put_on_units_or_the_ground_and_go_with_their_caster(sandbox):
    sandbox.take(sandbox.putting(f"spell {MAGE} ward-of-oak", (30, 30)))
    for place in ((40, 20), (40, 10)):
        sandbox.take(sandbox.putting(f"spell {MAGE} watchfire", place))
    found = [(each.spell, each.target, each.at) for each in sandbox.layout.state.spells]
    assert found == [("ward-of-oak", SPEARS, None), ("watchfire", "", (40, 10))]
    with pytest.raises(IllegalChoice, match="a friendly unit"):
        sandbox.putting(f"spell {MAGE} ward-of-oak", (30, 20))
    sandbox.take(sandbox.removing(MAGE))
    assert sandbox.layout.state.spells == ()


def test_play_goes_on_from_the_phase_hand_and_markers_that_were_set(sandbox):
    change(sandbox, 0, hand=("boundary-stones",), holds=("1",), points=3)
    change(sandbox, None, round=4, phase="scoring")
    assert [each.score for each in sandbox.play().sides] == [3 + 2, 0]


def test_a_finished_battle_and_one_still_being_set_up_can_be_played_on(sandbox):
    change(sandbox, None, round=4, phase="scoring")
    assert Sandbox.at(sandbox.play(), ()).play().state.round == 4
    setting_up = wartable.new_game("fantasy", 3, own_content=False, setup="full")
    assert len(Sandbox.at(setting_up, ()).fighters) == len(setting_up.state.units)


def test_whatever_is_edited_the_position_is_sound_and_can_be_saved(sandbox, tmp_path):
    dice = random.Random(2)
    for _ in range(80):
        place = dice.uniform(0, 72), dice.uniform(0, 48)
        about = dice.choice([None, 0, 1, *sandbox.fighters])
        field = dice.choice([each for group in sandbox.fields(about) for each in group.fields])
        match field:
            case Number():
                value = dice.randint(field.low, field.high)
            case OneOf():
                value = dice.choice([*field.choices])
            case SomeOf():
                value = (dice.choice([*field.choices]),)
            case _:
                value = not field.value
        with suppress(IllegalChoice):
            sandbox.take(sandbox.setting(about, field.key, value))
            if dice.random() < 0.3:
                sandbox.take(sandbox.putting(dice.choice(sandbox.stock()).id, place))
            elif isinstance(about, str):
                sandbox.take(sandbox.moving(about, place))
        RULESET.check(*sandbox.layout)
    sandbox.save(tmp_path / "edited.toml", "Edited")
    saved = read_position(tmp_path / "edited.toml", False).state
    assert [e.models for e in saved.units] == [e.models for e in sandbox.layout.state.units]
    sandbox.take(sandbox.clearing())
    RULESET.check(*sandbox.layout)
