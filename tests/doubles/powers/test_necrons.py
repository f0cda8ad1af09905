import pytest

from tests.doubles.powers.bench import bonus, gains, power, scene, wounds_lost
from tests.doubles.table import RIFLE, objective, unit
from wartable.doubles.mission import control
from wartable.doubles.powers import effects
from wartable.doubles.state import Place

FOE = unit("foes", (10, 10), 5)
PROTOCOLS = {0: ["reanimation"]}
WARRIORS = "necrons", "necron warriors"


def settled(table):
    """Takes the first proposal for every model that falls or returns."""
    while table.decision.kind in ("formation", "casualties", "return", "heal"):
        table.choose(table.decision.options[0])
    return table


def test_reanimation_heals_and_then_returns_models_with_one_wound():
    units = (
        *(unit("Ours", (10, 30), 2, "necrons", dead=2, wounds=3, damage=(1,)), FOE),
        unit("Whole", (20, 30), 2, "necrons"),
        unit("Away", (0, 0), 2, "necrons", dead=1, place=Place.RESERVES),
    )
    table = settled(scene(*units, ending="command", rules=PROTOCOLS, dice="2"))
    assert sorted(each.damage for each in table["Ours"].models) == [0, 0, 2]
    assert table.left("Away") == 2


@pytest.mark.parametrize(
    ("dice", "answer", "more", "left"),
    [("1 3", "", "", 5), ("2", "re-roll", "1", 3), ("3", "", "", 5)],
)
def test_warriors_may_reroll_their_reanimation(dice, answer, more, left):
    units = unit("Ours", (10, 30), 2, "necrons", power("legion"), dead=5), FOE
    table = scene(*units, ending="command", rules=PROTOCOLS, dice=dice)
    assert settled(table.choose(answer, dice=more) if answer else table).left("Ours") == left


def test_immortals_reroll_wounds():
    units = unit("Ours", (10, 30), 1, power("eradication")), FOE, unit("holders", (30, 10))
    table = scene(*units, objectives=[objective((30, 10))])
    assert [bonus(table, "Ours", "reroll-wound", each) for each in ("foes", "holders")] == [1, 6]


@pytest.mark.parametrize(("did", "dice"), [((), "1 2  2"), (("charge",), "1 2  2 2")])
def test_destroyers_reroll_ones_or_after_a_charge_any_miss(did, dice):
    units = unit("Ours", (10, 11), 2, power("whirling"), did=did), FOE
    table = scene(*units, phase="fight").choose("Ours", dice=dice)
    assert len(table.events("re-roll")[0].dice.faces) == 1 + len(did)


def test_scarabs_sap_control_down_to_one_and_hold_ground_near_a_cryptek():
    units = (
        *(
            unit("Swarm", (10, 11), 1, power("chittering"), control=0),
            unit("Sage", (10, 18), 1, "cryptek"),
        ),
        *(
            unit("troops", (9, 10), control=2),
            unit("elite", (11, 10)),
            unit("far", (20, 10), control=2),
        ),
    )
    table = scene(*units)
    names = "troops", "elite", "far", "Swarm"
    assert [control.of_model(table.battle, table[e], table[e].models[0]) for e in names] == [
        1,
        1,
        2,
        1,
    ]


@pytest.mark.parametrize(
    ("kind", "dice", "wounds"),
    [("infantry", "1", 0), ("infantry", "5 2", 2), ("vehicle", "5", 3), ("vehicle", "1 1", 1)],
)
def test_a_scarab_destroys_itself(kind, dice, wounds):
    units = (
        unit("Swarm", (10, 11), 2, power("self-destruction")),
        unit("foes", (10, 10), 1, kind, wounds=9),
    )
    table = scene(*units, ending="charge").choose("base 2", dice=dice)
    assert (wounds_lost(table, "foes"), table.places("Swarm")) == (wounds, [(10, 11)])
    assert table.decision.kind != "use"


def test_a_doomstalker_overwatches_on_fives():
    units = unit("Ours", (10, 30), 1, RIFLE, power("sentinel-construct")), FOE
    table = scene(*units, ending="movement", turn=1, core=["fire-overwatch"], cp=(1, 0))
    table.choose("Overwatch", dice="5 1")
    assert table.events("hit-roll")[0].data["need"] == 5


def shot_at(x=14, rules=(), cp=0):
    units = (
        unit("Ours", (10, 30), 1, RIFLE, *WARRIORS, wounds=5),
        unit("Ark", (x, 30), 1, "vehicle", power("barge")),
        *(unit("one", (10, 10), 1, RIFLE, wounds=5), unit("two", (12, 10), 1, RIFLE)),
    )
    return scene(*units, phase="shooting", turn=1, rules={0: rules}, cp=(cp, 0))


def fire(table, name, dice):
    shot = next(
        e
        for e in table.decision.options
        if e.type == "attack" and e.unit == name and e.aims[0].target == "Ours"
    )
    return table.choose(shot, dice=dice)


def test_a_ghost_ark_mends_wounded_warriors_once_a_turn():
    table = fire(shot_at(), "one", "3 4 1").choose("Repair Barge", dice="1")
    assert wounds_lost(table, "Ours") == 0
    assert fire(table, "two", "3 4 1").decision.kind != "use"
    assert fire(shot_at(), "one", "3 4 6").decision.kind != "use"
    assert fire(shot_at(x=14.5), "one", "3 4 1").decision.kind != "use"


def test_nanosaturation_snaps_back_at_the_shooter_even_if_it_missed():
    table = fire(shot_at(rules=["nanosaturation"], cp=1), "one", "1")
    assert wounds_lost(table.choose("shoots back at one", dice="6 4 1"), "one") == 1


def test_the_ark_can_still_mend_a_unit_that_has_shot_back():
    table = fire(shot_at(rules=["nanosaturation"], cp=1), "one", "3 4 1").choose(
        "shoots back", dice="5"
    )
    table.choose("Repair Barge", dice="1")
    assert wounds_lost(table, "Ours") == 0


def test_hypermotility_lets_soldiers_shoot_and_act_after_advancing():
    units = (
        unit("Ours", (10, 30), 1, RIFLE, *WARRIORS, did=("advance",)),
        unit("Rest", (20, 30)),
        FOE,
    )
    table = scene(*units, phase="shooting", rules={0: ["hypermotility"]})
    assert table.asked == (0, "shoot")
    assert [bonus(table, each, "act-after-advance") for each in ("Ours", "Rest")] == [1, 0]


def test_dominance_protocols_win_an_objective_before_it_is_scored():
    units = unit("Ours", (10, 33), 1, "immortals"), unit("foes", (10, 27))
    table = scene(
        *units, phase="command", rules={0: ["dominance"]}, objectives=[objective((10, 30))]
    )
    assert control.holder(table.choose("Dominance").battle, 0) == 0
    assert bonus(table.until(2, "order"), "Ours", "control") == 0


def test_will_of_the_conqueror_secures_an_objective():
    units = unit("Ours", (10, 30), 1, *WARRIORS), FOE
    table = scene(
        *units,
        ending="movement",
        rules={0: ["conqueror"]},
        cp=(1, 0),
        objectives=[objective((10, 30))],
    )
    assert table.choose("secures").state.mission.secured == (0,)


def test_the_upgrades_give_scouts_and_rapid_fire():
    table = scene(unit("Ours", (10, 30), 1, power("enlivened"), power("tools-of")), FOE)
    assert effects.trait(table.battle, table["Ours"], "scouts").value.plus == 5
    assert gains(table, "Ours", "foes") == {"rapid-fire": 1}
