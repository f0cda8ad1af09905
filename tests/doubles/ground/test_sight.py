"""Sight and cover. "Ours" stands at (10, 20) and looks east."""

import pytest

from tests.doubles.table import area, arrange, box, squad, trait, unit
from wartable.doubles.battle import Battle
from wartable.doubles.ground import sight
from wartable.doubles.state import Place

OURS = unit("Ours", (10, 20))
STUB = box(15, 10, 16, 11)
"""A wall that makes an area obscuring, and is in nobody's way."""


def asked(question, *units, **terms):
    battle = Battle(*arrange(*units, **terms), [])
    found = question(battle, battle.unit["Ours"], battle.unit["foes"])
    return found.tolist() if hasattr(found, "tolist") else found


def sees(*units, **terms):
    return asked(sight.visible, *units, **terms)


@pytest.mark.rule("doubles.terrain.obscuring", "doubles.battlefield.terrain-classes")
def test_an_area_with_a_feature_hides_what_is_beyond_it():
    units = OURS, unit("foes", (20, 20))
    assert sees(*units, areas=[area(box(14, 10, 17, 30))])
    assert not sees(*units, areas=[area(box(14, 10, 17, 30), light=[STUB])])


@pytest.mark.rule("doubles.terrain.obscuring")
@pytest.mark.parametrize(("left", "right"), [(10.4, 17), (14, 19.6)])
def test_an_area_hides_nothing_if_either_model_has_a_toe_in_it(left, right):
    assert sees(OURS, unit("foes", (20, 20)), areas=[area(box(left, 10, right, 30), light=[STUB])])


@pytest.mark.rule("doubles.core.dense-and-light", "doubles.battlefield.terrain-classes")
@pytest.mark.parametrize(("kind", "seen"), [("dense", False), ("light", True), ("low", True)])
def test_only_a_tall_dense_wall_blocks_sight_within_an_area(kind, seen):
    ruin = area(box(5, 10, 25, 30), **{kind: [box(15, 15, 15.5, 25)]})
    assert sees(OURS, unit("foes", (20, 20)), areas=[ruin]) is seen


@pytest.mark.rule("doubles.core.visible", "doubles.core.fully-visible")
@pytest.mark.parametrize(
    ("top", "seen", "whole"), [(19.4, False, False), (19.6, True, False), (20.6, True, True)]
)
def test_a_sliver_past_a_corner_is_visible_but_not_fully(top, seen, whole):
    units, areas = (OURS, unit("foes", (20, 20))), [area(box(14, top, 17, 30), dense=[STUB])]
    assert sees(*units, areas=areas) is seen
    assert asked(sight.cover, *units, areas=areas) == [not whole]


@pytest.mark.rule("doubles.core.visible", "doubles.core.fully-visible")
def test_one_model_shows_its_unit_and_a_unit_does_not_screen_itself():
    areas = [area(box(14, 19, 17, 30), dense=[STUB])]
    assert sees(OURS, unit("foes", [(20, 20), (20, 17)]), areas=areas)
    assert asked(sight.cover, OURS, unit("foes", (20, 20), 3)) == [False]


@pytest.mark.rule("doubles.core.line-of-sight")
def test_a_third_unit_hides_only_models_that_are_no_taller():
    wall, foes = unit("Wall", [(15, 19.5), (15, 20.5)]), unit("foes", (20, 20))
    assert not sees(OURS, wall, foes)
    assert sees(OURS, unit("Wall", [(15, 19.3), (15, 20.7)]), foes)
    assert sees(OURS, wall, unit("foes", (20, 20), 1, "monster"))
    tank = unit("Tank", (15, 20), 1, "vehicle", base=3.0)
    assert not sees(OURS, tank, unit("foes", (20, 20), 1, "monster"))
    assert asked(sight.seeing, unit("Ours", (10, 20), 3), foes) == [True] * 3


@pytest.mark.rule("doubles.core.hidden")
@pytest.mark.parametrize(
    ("x", "kit", "last_shot", "seen"),
    [
        (26, "infantry", -2, True),
        (26.1, "infantry", -2, False),
        (26.1, "beast", 0, False),
        (26.1, "infantry", 1, True),
        (26.1, "vehicle", -2, True),
    ],
)
def test_troops_in_terrain_who_have_not_shot_are_seen_only_within_15(x, kit, last_shot, seen):
    # It is turn 2, counting from 0, so turn 1 was the last.
    foes = unit("foes", (x, 20), 1, kit, last_shot=last_shot)
    assert sees(OURS, foes, areas=[area(box(14, 10, 30, 30), light=[STUB])]) is seen


@pytest.mark.rule("doubles.core.hidden")
def test_troops_are_hidden_in_the_first_turn_but_not_on_bare_ground():
    units = OURS, unit("foes", (28, 20))
    assert not sees(*units, areas=[area(box(14, 10, 30, 30), light=[STUB])], round=1)
    assert sees(*units, areas=[area(box(14, 10, 30, 30))], round=1)


@pytest.mark.rule("doubles.terrain.gone-to-ground")
@pytest.mark.parametrize(
    ("x", "kind", "seen"), [(23, "dense", True), (23.1, "dense", False), (23.1, "light", True)]
)
def test_a_hidden_model_partly_behind_a_dense_wall_is_seen_only_within_12(x, kind, seen):
    ruin = area(box(20, 10, 30, 30), **{kind: [box(21.5, 20, 22, 25)]})
    assert sees(OURS, unit("foes", (x, 20)), areas=[ruin]) is seen


@pytest.mark.rule("doubles.terrain.lone-operative")
def test_a_lone_operative_is_seen_only_within_12_unless_it_leads():
    alone = trait("lone-operative")
    assert sees(OURS, unit("foes", (23, 20), 1, alone))
    assert not sees(OURS, unit("foes", (23.1, 20), 1, alone))
    assert sees(OURS, unit("foes", (30, 20), 1, leaders=[squad("Spy", 1, alone)]))


@pytest.mark.rule("doubles.terrain.cover")
def test_every_model_must_be_in_terrain_on_foot_or_else_screened():
    areas = [area(box(20, 10, 30, 30))]
    assert asked(sight.cover, OURS, unit("foes", (20, 20), 2), areas=areas) == [True]
    assert asked(sight.cover, OURS, unit("foes", (19, 20), 2), areas=areas) == [False]
    assert asked(sight.cover, OURS, unit("foes", (22, 20), 1, "vehicle"), areas=areas) == [False]


@pytest.mark.rule("doubles.terrain.cover", "doubles.core.dense-and-light")
def test_a_light_wall_gives_cover_from_the_attackers_that_it_is_in_front_of():
    ours, tank = unit("Ours", [(10, 20), (22, 5)]), unit("foes", (22, 20), 1, "vehicle")
    areas = [area(box(20, 10, 30, 30), light=[box(20.5, 18, 21, 22)])]
    assert asked(sight.cover, ours, tank, areas=areas) == [True, False]


@pytest.mark.rule("doubles.core.off-battlefield")
def test_reserves_neither_see_nor_are_seen():
    assert not sees(OURS, unit("foes", (12, 20), place=Place.RESERVES))
    units = unit("Ours", (10, 20), place=Place.RESERVES), unit("foes", (12, 20))
    assert asked(sight.why_unseen, *units)[0] == "core.off-battlefield"


def test_the_reason_names_what_is_in_the_way():
    ruin = area(box(14, 10, 30, 30), light=[STUB])
    for x, rule in ((28, "core.hidden"), (35, "terrain.obscuring")):
        assert asked(sight.why_unseen, OURS, unit("foes", (x, 20)), areas=[ruin])[0] == rule
