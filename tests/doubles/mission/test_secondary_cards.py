"""Every line of every secondary. Team 0 holds the card, and lines are numbered from 1."""

import pytest

from tests.doubles.mission.scene import OPEN, Scene, on
from tests.doubles.table import squad
from wartable.doubles.mission import hooks
from wartable.doubles.state import Place

rule = pytest.mark.rule


def pays(card, *units, kill="", **terms):
    scene = Scene(card, *units, **terms).begin()
    for each in kill.split():
        scene.kill(each)
    return scene.pays(card)


def drawn(card, *units, answers=(), **terms):
    return Scene("", *units, deck=card, **terms).begin().run(hooks.command_start, *answers)


@rule("doubles.secondary.no-prisoners", "doubles.cards.up-to")
@pytest.mark.parametrize("turn", [0, 1])
def test_no_prisoners(turn):
    units = on("A", OPEN), on("a", "far"), on("b", "west"), on("c", "near")
    assert pays("no-prisoners", *units, kill="A a b", turn=turn) == {1: 4}
    assert pays("no-prisoners", *units, kill="a b c", turn=turn) == {1: 5}


@rule("doubles.secondary.overwhelming-force")
def test_overwhelming_force_goes_by_where_the_dead_began_the_turn():
    card, units = "overwhelming-force", (on("a", "far"), on("b", "west"), on("c", OPEN))
    assert pays(card, *units, kill="a b") == {1: 5}
    assert Scene(card, *units, turn=1).begin().move("a", OPEN).kill("a").pays(card) == {1: 3}
    assert Scene(card, *units, turn=1).begin().move("c", "near").kill("c").pays(card) == {}


@rule("doubles.secondary.plunder", "doubles.action.plunder", "doubles.faq.plunder-area")
def test_plunder_needs_an_area_outside_our_territory_wherever_the_unit_trails():
    trailing = on("A", [(5, 18), (5, 20.5), (5, 23)])
    scene = Scene("plunder", trailing, on("B", (18, 20)), on("C", "far")).begin()
    assert (scene.offers("A"), scene.offers("B")) == (["north-ruin"], [])
    assert scene.act("A").offers("C") == []
    assert scene.kill("A").pays("plunder") == {1: 5}


@rule("doubles.secondary.display-of-might", "doubles.battlefield.no-mans-land")
def test_display_of_might():
    card, ours = "display-of-might", on("A", (10, 31.5))
    assert pays(card, ours) == {1: 2}
    assert pays(card, ours, turn=1) == {2: 5}
    assert pays(card, on("A", (10, 31.6))) == pays(card, on("A", (10, 12.4))) == {}
    assert pays(card, ours, on("b", "far")) == {}
    assert pays(card, ours, on("b", "far", shocked=True), on("c", OPEN, 1, "aircraft")) == {1: 2}
    assert pays(card, on("A", OPEN, shocked=True)) == {}


@rule("doubles.secondary.outflank", "doubles.battlefield.territory")
def test_outflank():
    card, west = "outflank", on("A", (6.5, 21.5))
    assert pays(card, west) == {1: 3}
    assert pays(card, on("A", (6.6, 21.5))) == pays(card, on("A", (6.5, 21.6))) == {}
    assert pays(card, west, on("B", (55, 30))) == {2: 5}
    assert pays(card, on("A", (30, 5)), on("B", (30, 40))) == {2: 5}
    assert pays(card, west, on("B", (30, 40))) == pays(card, west, on("B", (3, 30))) == {1: 3}
    assert pays(card, west, on("B", (55, 30), shocked=True)) == {1: 3}
    assert pays(card, on("A", (3, 30)), on("B", (55, 30))) == {}


@rule("doubles.secondary.beacon")
@pytest.mark.parametrize(("where", "paid"), [((9, 31.6), {}), (OPEN, {1: 3}), ("far", {2: 5})])
def test_beacon(where, paid):
    scene = drawn("beacon", on("A", "enemy-home"), on("B", "home"), answers=["B"])
    assert scene.move("B", where).pays("beacon") == {}
    assert scene.begin(turn=1).pays("beacon") == paid


@rule("doubles.secondary.beacon")
def test_the_team_that_goes_second_checks_its_beacon_as_round_five_ends():
    paid = [
        drawn("beacon", on("A", "far"), round=round_, first=first).pays("beacon")
        for round_, first in ((5, 1), (4, 1), (5, 0))
    ]
    assert paid == [{2: 5}, {}, {}]


@rule("doubles.secondary.beacon", "doubles.faq.beacon-lost")
def test_a_passenger_can_be_the_beacon_and_a_dead_one_is_not_replaced():
    scene = drawn(
        "beacon",
        on("Truck", "far"),
        on("Rider", OPEN, place=Place.EMBARKED, transport="Truck"),
        on("Lander", OPEN, place=Place.RESERVES),
        on("Drop", OPEN, place=Place.EMBARKED, transport="Lander"),
        answers=["Rider"],
    )
    assert scene.labels() == ["Truck", "Rider"]
    assert scene.begin(turn=1).pays("beacon") == {}
    assert scene.kill("Rider").begin(turn=0).kinds == []
    assert scene.begin(turn=1).pays("beacon") == {}


@rule("doubles.secondary.cleanse", "doubles.action.cleanse", "doubles.cards.exactly-one")
def test_cleanse():
    units = on("A", "west"), on("B", "far"), on("C", "home"), on("D", (19, 23))
    scene = Scene("cleanse", *units).begin().act("A")
    assert scene.offers("C") == scene.offers("D") == []
    assert scene.pays("cleanse") == {1: 2}
    assert Scene("cleanse", *units).begin().act("A").act("B").pays("cleanse") == {2: 5}


@rule("doubles.secondary.a-grievous-blow")
def test_a_grievous_blow_counts_starting_strength_with_leaders():
    card, chief = "a-grievous-blow", squad("Chief", 1, "character")
    units = on("a", OPEN, 12, leaders=[chief]), on("b", "far", dead=12), on("c", "near", dead=11)
    assert pays(card, *units, kill="a b c", fixed=True) == {1: 8}
    assert pays(card, *units, kill="a b", turn=1) == pays(card, *units, kill="a") == {2: 5}
    assert pays(card, *units, kill="c") == {}


@rule("doubles.secondary.defend-stronghold", "doubles.cards.cumulative")
def test_defend_stronghold():
    card, home = "defend-stronghold", on("A", "home")
    assert pays(card, home, on("b", (5, 31.5)), turn=1) == {1: 3, 2: 2}
    assert pays(card, home, on("b", (5, 31.6)), turn=1) == {1: 3}
    assert pays(card, turn=1) == pays(card, home) == pays(card, home, turn=1, round=1) == {}


@rule("doubles.secondary.engage-on-all-fronts", "doubles.core.table-quarters")
def test_engage_on_all_fronts():
    card, three = "engage-on-all-fronts", (on("A", "near"), on("B", "far"), on("C", "north-ruin"))
    assert (pays(card, *three, fixed=True), pays(card, *three)) == ({1: 2}, {3: 3})
    four = *three, on("D", (50, 22.53))
    assert (pays(card, *four, fixed=True), pays(card, *four)) == ({2: 4}, {4: 5})
    for useless in (
        on("D", (50, 22.51)),
        on("D", [(50, 23), (50, 21)]),
        on("D", (34, 26)),
        on("D", (50, 30), shocked=True),
        on("D", (50, 30), 1, "aircraft"),
    ):
        assert pays(card, *three, useless) == {3: 3}
    assert pays(card, *three[:2]) == {}


@rule("doubles.primary.reconnaissance-sweep")
def test_reconnaissance_sweep_has_no_such_exclusions():
    units = on("A", "near", shocked=True), on("B", "far", 1, "aircraft"), on("C", "north-ruin")
    assert pays("reconnaissance-sweep", *units) == {1: 3}


@rule("doubles.secondary.secure-no-mans-land")
def test_secure_no_mans_land():
    card = "secure-no-mans-land"
    assert pays(card, on("A", "near"), on("B", "west")) == {1: 5}
    assert pays(card, on("A", "near"), on("B", "home"), on("C", "enemy-home")) == {}


@rule("doubles.secondary.forward-position")
def test_forward_position():
    card, home, near, far = (
        "forward-position",
        on("A", "enemy-home"),
        on("B", "near"),
        on("C", "far"),
    )
    assert pays(card, home) == pays(card, near, far) == pays(card, home, near, far) == {1: 5}
    assert pays(card, far) == pays(card, objectives=()) == {}


@rule("doubles.secondary.centre-ground")
def test_centre_ground():
    card, ours = "centre-ground", on("A", (33.5, 22))
    assert pays(card, ours, on("b", (23.4, 22))) == {2: 5}
    assert pays(card, ours, on("b", (23.5, 22), shocked=True)) == {1: 3}
    assert pays(card, ours, on("b", (26.5, 22), 1, "aircraft")) == {}
    assert pays(card, on("A", (33.6, 22))) == pays(card, on("A", (30, 22), shocked=True)) == {}


@rule("doubles.secondary.assassination")
def test_assassination_counts_models():
    card, chief = "assassination", squad("Chief", 1, "character", wounds=4)
    led = on("a", OPEN, 2, leaders=[chief], damage=(0, 0, 3))
    units = led, on("b", "far", 1, "character", wounds=3), on("c", "near", wounds=9)
    scene = Scene(card, *units, fixed=True).begin().kill("a", count=1).kill("b").kill("c")
    assert scene.pays(card) == {1: 6, 2: 1}
    assert pays(card, *units, kill="b", turn=1) == pays(card, *units, kill="a b") == {3: 5}
    assert pays(card, *units, kill="c") == {}


@rule("doubles.secondary.assassination")
def test_assassination_is_met_once_both_armies_have_no_character_anywhere():
    card, dead = "assassination", on("a", OPEN, 1, "character")
    hiding = on("b", OPEN, 1, "character", seat=3, place=Place.RESERVES)
    assert Scene(card, dead).kill("a").begin().pays(card) == {4: 5}
    assert Scene(card, dead, hiding).kill("a").begin().pays(card) == {}
    assert Scene(card, dead, fixed=True).kill("a").begin().pays(card) == {}


@rule("doubles.secondary.a-tempting-target")
def test_the_enemy_names_the_tempting_target():
    card = "a-tempting-target"
    scene = drawn(card, on("A", "west"), answers=["far"])
    assert (scene.asked[0].seat, scene.labels()) == (2, ["west", "east", "near", "far"])
    assert scene.pays(card) == {}
    assert scene.move("A", "far").pays(card) == {1: 5}
    assert drawn(card, objectives=()).pays(card) == {}


@rule("doubles.secondary.behind-enemy-lines")
def test_behind_enemy_lines():
    card, inside = "behind-enemy-lines", on("A", (10, 11.5))
    assert pays(card, inside, on("B", (20, 11.6)), on("C", (40, 5), shocked=True)) == {1: 3}
    assert pays(card, inside, on("B", (20, 5))) == {1: 5}


@rule("doubles.secondary.bring-it-down")
def test_bring_it_down_counts_models_by_their_full_wounds():
    card = "bring-it-down"
    units = on("a", OPEN, 2, wounds=10, damage=(9,)), on("b", "far", wounds=9)
    assert pays(card, *units, kill="a b", fixed=True) == {1: 8}
    assert pays(card, *units, kill="a", turn=1) == {2: 5}
    assert pays(card, *units, kill="b") == {}


@rule("doubles.secondary.burden-of-trust")
def test_burden_of_trust():
    card, units = "burden-of-trust", (on("A", "home"), on("B", "west"), on("C", "far"))
    assert drawn(card, *units).begin(turn=1).pays(card) == {1: 5}
    outnumbered = on("d", (56, 18), 2)
    assert drawn(card, *units, outnumbered).begin(turn=1).pays(card) == {1: 4}
    scene = drawn(card, *units, answers=["Change west", "A", "Change far", "No guard"])
    assert scene.begin(turn=1).end("turn", "Do not score") == {}
    assert scene.asked[0].about["points"] == {card: 2}
    assert scene.begin(turn=0).kinds == ["guards"]
    assert scene.begin(turn=1).pays(card) == {1: 5}
