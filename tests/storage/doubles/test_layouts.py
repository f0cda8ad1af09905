from collections import Counter

import pytest
from shapely import Polygon

from wartable.geometry.plane import Point, contains, gap
from wartable.storage.doubles import kdc, layout_for

TAKE, PURGE, DISRUPT = "take-and-hold", "purge-the-foe", "disruption"
RECON, ASSETS = "reconnaissance", "priority-assets"
TP, SE, SD = "Tipping Point", "Sweeping Engagement", "Search and Destroy"
HA, DOW, CB = "Hammer and Anvil", "Dawn of War", "Crucible of Battle"
PAIRINGS = [
    (TAKE, TAKE, (TP, DOW, SD), 5),
    (TAKE, PURGE, (SE, SD, HA), 6),
    (TAKE, DISRUPT, (SE, CB, HA), 5),
    (TAKE, RECON, (TP, DOW, SD), 5),
    (TAKE, ASSETS, (CB, HA, DOW), 6),
    (PURGE, PURGE, (SD, TP, SE), 6),
    (PURGE, DISRUPT, (SD, TP, SE), 6),
    (PURGE, RECON, (HA, DOW, CB), 6),
    (PURGE, ASSETS, (DOW, SD, HA), 6),
    (DISRUPT, DISRUPT, (CB, TP, SE), 5),
    (DISRUPT, RECON, (TP, DOW, SD), 6),
    (DISRUPT, ASSETS, (SE, TP, SD), 5),
    (RECON, RECON, (SE, CB, TP), 6),
    (RECON, ASSETS, (CB, TP, SE), 5),
    (ASSETS, ASSETS, (SE, CB, TP), 5),
]
ZONE_AREAS = {
    TP: 20 * 22 + 12 * 22,
    SE: 30 * 8 + 30 * 14,
    SD: 30 * 22 - 3.1416 * 9**2 / 4,
    HA: 18 * 44,
    DOW: 60 * 12,
    CB: 30 * 44 / 2,
}


@pytest.mark.parametrize(("ours", "theirs", "maps", "objectives"), PAIRINGS)
def test_each_pairing_has_its_three_maps_and_its_objectives(ours, theirs, maps, objectives):
    for letter, name in zip("ABC", maps, strict=True):
        layout = layout_for(ours, theirs, letter)
        assert layout is layout_for(theirs, ours, letter)
        assert (layout.letter, layout.deployment) == (letter, name)
        kinds = Counter(each.kind for each in layout.objectives)
        assert kinds == {"home": 2, "expansion": 2, "central": objectives - 4}
        assert sorted(len(each.outlines) for each in layout.areas)[-1] == 7 - objectives


def test_zones_lie_in_territories_that_halve_the_table():
    assert len(kdc.layouts()) == 45
    for layout in kdc.layouts().values():
        zones, halves = [*map(Polygon, layout.zones)], [*map(Polygon, layout.territories)]
        assert halves[0].union(halves[1]).area == 2 * halves[0].area == 60 * 44
        for zone, half in zip(zones, halves, strict=True):
            assert zone.area == pytest.approx(ZONE_AREAS[layout.deployment], abs=0.5)
            assert half.covers(zone)
        assert contains(layout.zones[0], Point(59, 1))


def test_every_objective_has_its_own_area_and_each_home_is_in_its_zone():
    for layout in kdc.layouts().values():
        objectives = layout.objectives
        assert len({each.area for each in objectives}) == len(objectives)
        for things in (objectives, layout.areas):
            assert len({each.name for each in things}) == len(things)
        for each in objectives:
            outlines = layout.areas[each.area].outlines
            assert min(gap(outline, (each.at,) * 3) for outline in outlines) < 1, layout.id
            assert (each.side is not None) == (each.kind == "home")
            assert each.side is None or contains(layout.zones[each.side], each.at), layout.id


def test_footprints_are_simple_and_keep_their_sizes():
    sizes = {"Large": 11.5 * 7, "Medium": 6 * 4, "Long": 10 * 2.5, "Short": 6 * 2, "Wedge": 57.5}
    for layout in kdc.layouts().values():
        shapes = [(a.name.split()[0], outline) for a in layout.areas for outline in a.outlines]
        counts = Counter(name for name, _ in shapes)
        assert counts == {"Large": 4, "Wedge": 2, "Medium": 4, "Long": 2, "Short": 4}
        for name, outline in shapes:
            assert len(outline) <= 7
            assert Polygon(outline).area == pytest.approx(sizes[name], rel=0.03)


def test_walls_stand_on_their_features_and_features_on_their_areas():
    for letter in "ABC":
        for area in layout_for(TAKE, PURGE, letter).areas:
            assert area.features
            for feature in area.features:
                outline = Polygon(feature.outline)
                assert any(Polygon(each).buffer(0.6).covers(outline) for each in area.outlines)
                assert all(outline.buffer(0.05).covers(Polygon(each)) for each in feature.walls)
                assert feature.dense == (feature.name not in ("Corner", "Barrier"))
