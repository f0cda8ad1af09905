import pytest

from tests.doubles.powers.bench import bonus, gains, power, scene, wounds_lost
from tests.doubles.table import RIFLE, objective, squad, trait, unit, weapon
from wartable.doubles.forces import Hold
from wartable.doubles.options import Use
from wartable.doubles.powers import effects, notices
from wartable.doubles.state import Place
from wartable.storage.doubles import load_content

MARINE = "adeptus astartes"
FOE = unit("foes", (10, 10), 5)
GLADIUS = {seat: {"detachments": ("Gladius Task Force",)} for seat in (0, 1)}


def sworn(*more, armies=GLADIUS, kit=()):
    units = unit("Ours", (10, 30), 1, MARINE, RIFLE, *kit), FOE, unit("more", (20, 10)), *more
    return scene(*units, phase="command", rules={0: ["oath"]}, armies=armies).choose("foes")


def test_the_oath_rerolls_hits_and_adds_one_to_wound():
    table = sworn().until(0, "shoot").choose("foes", dice="2 3  3  1")
    assert table.events("damage")[0].data["wounds"] == 1
    assert not bonus(table, "Ours", "reroll-hit", "more")


def test_the_oath_lasts_through_the_enemy_turn_and_no_longer():
    table = sworn().until(2, "order")
    assert bonus(table, "Ours", "reroll-hit", "foes") == 6
    table.until(0, "ability").choose("more")
    assert [bonus(table, "Ours", "reroll-hit", each) for each in ("foes", "more")] == [0, 6]


def test_the_oaths_wound_bonus_needs_a_codex_detachment_and_no_divergent_chapter():
    assert bonus(sworn(armies={}), "Ours", "wound", "foes") == 0
    wolves = unit("Wolves", (30, 30), 1, "space wolves", seat=1)
    assert bonus(sworn(wolves), "Ours", "wound", "foes") == 0


def test_terminators_hit_the_oath_target_better():
    table = sworn(kit=[power("fury-of-the-first")])
    assert [bonus(table, "Ours", "hit", each) for each in ("foes", "more")] == [1, 0]


def test_finest_hour_is_the_captains_own_and_comes_once():
    ours = unit("Ours", (10, 11), leaders=[squad("Captain", 1, power("finest"))])
    table = scene(ours, FOE, ending="charge").choose("Finest Hour")
    assert [bonus(table, "Ours", "attacks", "foes", melee=True, model=e) for e in (0, 1)] == [0, 3]
    assert gains(table, "Ours", "foes", melee=True, model=1) == {"devastating-wounds": 0}
    effects.expire(table.battle, effects.Until.ROUND)
    assert not bonus(table, "Ours", "attacks", "foes", melee=True, model=1)
    assert scene(ours, FOE, ending="charge", boons=table.state.boons).decision.kind != "use"


@pytest.mark.parametrize("ability", ["target-priority", "necrons/adaptive-strategy"])
def test_a_led_unit_shoots_and_charges_after_falling_back(ability):
    ours = unit(
        "Ours", (10, 18), 1, RIFLE, leaders=[squad("Leader", 1, power(ability))], did=("fall-back",)
    )
    table = scene(ours, FOE, phase="shooting")
    assert table.asked == (0, "shoot") and "Ours: Charge" in table.choose("End my").labels


def test_a_lieutenant_alone_has_no_lethal_hits():
    assert gains(scene(unit("Ours", (10, 30), 1, power("tactical-precision")), FOE), "Ours") == {}


def test_the_blessing_heals_and_guides_a_vehicle_within_three_inches():
    tank = {"wounds": 9, "damage": (4,)}
    units = (
        *(unit("Smith", (10, 30), 1, power("blessing")), FOE),
        unit("Tank", (14, 30), 1, "vehicle", MARINE, **tank),
        unit("Far", (5.5, 30), 1, "vehicle", MARINE, **tank),
    )
    table = scene(*units, phase="command")
    assert table.labels == ["Blessing of the Omnissiah: Tank", "Not now"]
    table.choose("Tank", dice="3")
    assert (wounds_lost(table, "Tank"), bonus(table, "Tank", "hit")) == (1, 1)


@pytest.mark.parametrize(("x", "attacks"), [(23, 7), (23.5, 5)])
def test_a_wreck_within_twelve_inches_gives_the_axe_seven_attacks(x, attacks):
    axe = next(e for e in load_content(None).weapons.values() if e.name == "Omnissian power axe")
    units = (
        unit("Smith", (x, 30), 1, axe, power("vengeance")),
        unit("Tank", (10, 30), 1, "vehicle", MARINE),
    )
    table = scene(*units, unit("foes", (10, 10), 1, RIFLE), phase="shooting", turn=1)
    table.choose("Tank", dice="3 4 1")
    more = bonus(table, "Smith", "attacks", "foes", melee=True, weapon=axe)
    assert axe.profiles[0].attacks.plus + more == attacks


@pytest.mark.parametrize("ability", ["objective-secured", "cruel-enforcers"])
def test_troops_secure_their_objective_as_their_own_command_phase_ends(ability):
    def secured(turn):
        units = unit("Ours", (10, 30), 1, power(ability)), FOE
        table = scene(*units, ending="command", objectives=[objective((10, 30))], turn=turn)
        return table.state.mission.secured

    assert (secured(0), secured(1)) == ((0,), ())


def test_bolt_rifles_fire_two_more_shots_at_a_single_target_in_their_own_phase():
    rifle = weapon("Bolt Rifle", 24)
    units = unit("Ours", (10, 30), 1, rifle, power("elimination")), FOE
    table = scene(*units, phase="shooting")
    assert bonus(table, "Ours", "attacks", "foes", weapon=rifle, split=True) == 0
    assert bonus(table, "Ours", "attacks", "foes", weapon=RIFLE) == 0
    table.choose("foes", dice="1 1 1")
    assert bonus(table, "Ours", "attacks", "foes", weapon=rifle) == 0


def test_assault_intercessors_reroll_wounds_in_melee():
    units = unit("Ours", (10, 30), 1, power("intercession")), FOE, unit("holders", (30, 10))
    table = scene(*units, objectives=[objective((30, 10))])
    assert [bonus(table, "Ours", "reroll-wound", e, melee=True) for e in ("foes", "holders")] == [
        1,
        6,
    ]
    assert bonus(table, "Ours", "reroll-wound", "holders") == 0


def test_slain_hellblasters_shoot_on_a_three_with_no_hazard_even_if_all_are_dead():
    plasma = weapon("Plasma", 24, "hazardous")
    units = (
        unit("Ours", (10, 30), 1, weapon("Gun", 24, attacks=2), wounds=5),
        unit("foes", (10, 10), 2, plasma, power("for-the-chapter")),
    )
    table = scene(*units, phase="shooting").choose("foes", dice="3 3  4 4  1 1  2 3")
    assert table.asked[0] == 2
    table.choose(table.decision.options[0], dice="3  4  1")
    assert (wounds_lost(table, "Ours"), table.left("foes")) == (1, 0)


def test_a_hellblaster_that_its_own_gun_kills_shoots_again():
    plasma = weapon("Plasma", 24, "hazardous")
    units = (
        unit("Ours", (10, 30), 1, plasma, power("for-the-chapter")),
        unit("foes", (10, 10), wounds=5),
    )
    table = scene(*units, phase="shooting").choose("foes", dice="1  1  3")
    assert wounds_lost(table.choose(table.decision.options[0], dice="3 4 1"), "foes") == 1


def test_a_teleport_homer_gives_a_free_rapid_ingress_beside_it():
    homer = power("homer")
    late = unit("late", (0, 0), 1, trait("deep-strike"), homer, place=Place.RESERVES)
    table = scene(unit("Ours", (10, 40)), late, phase="turn", round=0, core=["rapid-ingress"])
    assert table.asked == (2, "token")
    for barred in "30,35", "61,5", "nan,nan", "here":
        assert table.refusal(Use(homer.id, "late", barred)) == "adeptus-astartes.teleport-homer"
    table.choose(Use(homer.id, "late", "40,20"))
    assert notices.tokens(table.battle)[0][2] == (40, 20)
    table = scene(
        unit("Ours", (10, 40)),
        late,
        ending="movement",
        core=["rapid-ingress"],
        boons=table.state.boons,
    )
    table.choose("Teleport Homer (0CP)").choose(table.decision.options[0])
    ((x, y),) = table.places("late")
    assert (x - 40) ** 2 + (y - 20) ** 2 <= 9 and not notices.tokens(table.battle)


@pytest.mark.parametrize("ability", ["duty-eternal", "implacable-resilience"])
def test_the_resilient_take_one_less_damage(ability):
    units = (
        unit("Ours", (10, 30), 1, weapon("Gun", 24, damage=3)),
        unit("foes", (10, 10), 1, power(ability), wounds=9),
    )
    assert wounds_lost(scene(*units, phase="shooting").choose("foes", dice="3 4 1"), "foes") == 2


def test_passengers_leave_an_impulsor_that_has_advanced():
    bus = unit(
        "Bus",
        (10, 30),
        1,
        "vehicle",
        power("assault-vehicle"),
        hold=Hold(5),
        did=("advance",),
        acted=True,
    )
    riders = unit("Riders", (0, 0), place=Place.EMBARKED, transport="Bus")
    assert any("Riders: Disembark" in each for each in scene(bus, riders, FOE).labels)
