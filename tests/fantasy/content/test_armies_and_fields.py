"""The factions, ready-made armies and battlefields are what they are said to be."""

import pytest
from shapely import Point, Polygon, box, union_all
from shapely.affinity import rotate

import wartable
from tests.fantasy.content.shipped import CONTENT
from wartable.fantasy import lists, pricing
from wartable.fantasy.state import Place

ARMIES, FIELDS = [*CONTENT.armies], [*CONTENT.battlefields]


@pytest.mark.parametrize("faction", CONTENT.factions)
def test_a_faction_has_every_arm(faction):
    units = lists.units_of(CONTENT, faction)
    models = [model for each in units for model in each.models]
    assert CONTENT.factions[faction].ours and len(units) >= 9
    assert {"warlord", "infantry", "shooters", "cavalry"} <= {k for e in units for k in e.keywords}
    assert {each.caster for each in units} == {None, 0, 1, 2}
    assert len({spell for each in units for spell in each.spells}) == 6
    assert any(CONTENT.weapons[id_].blast for each in models for id_ in each.weapons)
    auras = {e.glyph for e in models if any(CONTENT.abilities[id_].aura for id_ in e.abilities)}
    assert {"banner", "horn"} <= auras
    assert min(each.base for each in units) >= 1
    assert [e.limit for e in CONTENT.armies.values() if e.faction == faction] == [1000, 2000]


def test_costs_stay_near_the_formula():
    for unit in CONTENT.units.values():
        assert unit.cost == pytest.approx(pricing.cost(unit, CONTENT), rel=0.3), unit.id
        if unit.most:
            wanted = pricing.model_cost(unit, CONTENT)
            assert unit.model_cost == pytest.approx(wanted, rel=0.3), unit.id


def test_the_formula_gives_the_documented_price_of_a_spearman():
    worth = 13 * (1 / 2 * 2 / 3 * 12 / 7) ** 0.5 * 1.06
    assert pricing.model_cost(CONTENT.units["shire-spears"], CONTENT) == round(worth) == 10


@pytest.mark.parametrize("army", CONTENT.armies.values(), ids=ARMIES)
def test_a_ready_made_army_is_legal_and_full(army):
    assert not lists.faults(CONTENT, army)
    assert CONTENT.points(army) >= 0.97 * army.limit
    least, most = {1000: (35, 45), 2000: (80, 100)}[army.limit]
    assert least <= sum(size for _, size in army.units) <= most
    types = [CONTENT.units[id_] for id_, _ in army.units]
    # Every quest can be scored by it.
    assert any(each.caster for each in types) and any("shooters" in e.keywords for e in types)


@pytest.mark.parametrize("field", CONTENT.battlefields.values(), ids=FIELDS)
def test_a_battlefield_is_the_same_from_either_edge_and_open_to_the_largest_base(field):
    solid = union_all([Polygon(each.outline) for each in field.obstacles])
    assert 8 <= len(field.obstacles) <= 12
    assert solid.symmetric_difference(rotate(solid, 180, (36, 24))).area < 0.02 * solid.area
    assert [(72 - x, 48 - y) for x, y in reversed(field.markers)] == [*field.markers]
    assert [(y > 24) - (y < 24) for _, y in field.markers] == [-1, -1, 0, 0, 1, 1]
    assert field.markers[2].x < 36 and all(15.5 < y < 32.5 for _, y in field.markers)
    radius = max(each.base for each in CONTENT.units.values()) / 2
    free = box(0, 0, 72, 48).buffer(-radius) - solid.buffer(radius)
    main = max(getattr(free, "geoms", [free]), key=lambda each: each.area)
    assert all(main.distance(Point(each)) < 1 for each in field.markers)


def test_the_battlefields_differ_in_ground():
    assert len({each.ground for each in CONTENT.battlefields.values()}) == len(FIELDS) >= 4


@pytest.mark.parametrize("number", range(len(FIELDS)), ids=FIELDS)
def test_every_army_deploys_in_full(number):
    armies = [ARMIES[number % len(ARMIES)], ARMIES[-1 - number % 3]]
    game = wartable.new_game("fantasy", number, armies=armies, battlefield=FIELDS[number])
    assert {each.place for each in game.state.units} == {Place.TABLE}
    game.ruleset.check(game.state, game.battle.content)
