from dataclasses import replace

import pytest

from tests.doubles.combat.scene import HERE, THERE, attack, boon, gun, needs, shootout, still
from tests.doubles.table import RIFLE, area, box, position, trait, unit, weapon
from wartable.doubles.combat import forecast, shooting
from wartable.doubles.forces import Ability, Hold, Weapon
from wartable.doubles.options import Aim, Attack
from wartable.doubles.powers.boons import Stat
from wartable.doubles.state import Place
from wartable.engine.clerk import Pick

PISTOL = weapon("Pistol", 12, "close-quarters")
FOES = unit("foes", THERE, wounds=9)
RUIN = area(box(5, 24, 15, 26), dense=[box(5, 24, 15, 26)])
SHOT = attack("Ours", ("gun", "foes"))


def offered(table, name="Ours"):
    return [e for e in table.decision.options if isinstance(e, Attack) and e.unit == name]


@pytest.mark.rule("doubles.shooting.eligible")
def test_a_unit_shoots_once_and_is_then_no_longer_hidden():
    table = shootout(unit("Ours", HERE, 1, gun()), FOES).choose(SHOT, dice="1")
    assert table.refusal(SHOT) == "shooting.eligible" and not offered(table)
    assert table["Ours"].last_shot == table.state.turn_number


@pytest.mark.rule("doubles.shooting.eligible")
@pytest.mark.parametrize("did", [("fall-back",), ("action", "no-shooting")])
def test_some_deeds_bar_shooting(did):
    table = shootout(unit("Ours", HERE, 1, gun("assault"), did=did), FOES)
    assert table.refusal(SHOT) == "shooting.eligible"


@pytest.mark.rule("doubles.sequence.shared-turn", "doubles.force.neutral")
def test_teammates_shoot_in_any_order_and_never_at_each_other():
    table = shootout(unit("Ours", HERE, 1, gun()), unit("Mate", (14, 30), 1, gun(), seat=1), FOES)
    assert table.refusal(attack("Ours", ("gun", "Mate"))) == "force.neutral"
    assert table.choose("teammate").choose("Mate: shoot foes", dice="1").asked == (0, "shoot")


@pytest.mark.rule("doubles.shooting.targets")
def test_only_models_in_range_shoot_and_each_may_have_its_own_target():
    ours = unit("Ours", HERE, 2, gun(range_=9), files=1)
    table = shootout(ours, FOES, unit("more", (15, 30)))
    assert [each.aims for each in offered(table)][1] == (Aim("gun", 0, "foes", (0,)),)
    assert table.refusal(attack("Ours", ("gun", "foes", (1,)))) == "shooting.targets"
    table.choose(attack("Ours", ("gun", "more"), ("gun", "foes", (0,))), dice="1 1")
    shots = [(each.data["target"], each.data["models"]) for each in table.events("hit-roll")]
    assert shots == [("more", (1,)), ("foes", (0,))]


@pytest.mark.rule("doubles.shooting.targets")
@pytest.mark.parametrize(
    "aims",
    [
        (),
        (Aim("gun", 0, "nobody"),),
        (Aim("gun", 1, "foes"),),
        (Aim("gun", -1, "foes"),),
        (Aim("knife", 0, "foes"),),
        (Aim("gun", 0, "foes", (7,)),),
        (Aim("gun", 0, "foes", (0, 0)),),
        (Aim("gun", 0, "foes", number=2),),
        (Aim("gun", 0, "foes", number=-1),),
        (Aim("gun", 0, "foes"),) * 2,
    ],
)
def test_a_bad_declaration_is_refused(aims):
    table = shootout(unit("Ours", HERE, 1, gun()), FOES)
    assert table.refusal(Attack("Ours", aims)) == "shooting.targets"


@pytest.mark.rule("doubles.shooting.assault")
def test_after_advancing_only_assault_weapons_fire():
    table = shootout(unit("Ours", HERE, 1, gun("assault"), RIFLE, did=("advance",)), FOES)
    assert [each.weapon for each in offered(table)[0].aims] == ["gun"]
    assert table.refusal(attack("Ours", ("rifle", "foes"))) == "shooting.assault"


@pytest.mark.rule("doubles.weapon.close-quarters")
@pytest.mark.parametrize("kind, fired", [("infantry", ["gun"]), ("vehicle", ["pistol", "gun"])])
def test_an_ordinary_model_fires_pistols_or_the_rest(kind, fired):
    table = shootout(unit("Ours", HERE, 1, PISTOL, gun(attacks=2), kind), FOES)
    assert [each.weapon for each in offered(table)[0].aims] == fired
    if kind == "infantry":
        both = attack("Ours", ("gun", "foes"), ("pistol", "foes"))
        assert table.refusal(both) == "weapon.close-quarters"


@pytest.mark.rule("doubles.shooting.close-quarters")
def test_engaged_infantry_fire_pistols_at_their_foes():
    table = shootout(unit("Ours", (10, 22), 1, PISTOL, gun()), FOES, unit("more", (16, 22)))
    assert [each.aims for each in offered(table)] == [(Aim("pistol", 0, "foes", (0,)),)]
    assert table.refusal(SHOT) == "shooting.close-quarters"
    assert table.refusal(attack("Ours", ("pistol", "more"))) == "shooting.close-quarters"


@pytest.mark.rule("doubles.shooting.close-quarters")
def test_an_engaged_vehicle_fires_everything_at_a_penalty():
    ours = unit("Ours", (10, 22), 1, PISTOL, gun(), "vehicle")
    battle = still(ours, FOES, unit("more", (16, 22)))
    assert needs(battle) == [3, 4]
    (batch,) = forecast.of_attack(battle, attack("Ours", ("pistol", "more"))).batches
    assert batch.means.hit.need == 4


@pytest.mark.rule("doubles.shooting.engaged-target")
def test_only_a_large_target_can_be_shot_in_a_fight():
    ours, friend = unit("Ours", HERE, 1, gun()), unit("Friend", (12, 20), 1, PISTOL)
    assert shootout(ours, friend, FOES).refusal(SHOT) == "shooting.engaged-target"
    battle = still(ours, friend, unit("foes", THERE, 1, "monster"))
    assert (needs(battle), needs(battle, "Friend")) == ([4], [3])


@pytest.mark.rule("doubles.shooting.indirect")
@pytest.mark.parametrize(
    "skill, spotter, did, need",
    [(2, 0, (), 6), (2, 1, (), 4), (4, 1, (), 5), (2, 1, ("normal",), 6)],
)
def test_indirect_fire_needs_no_sight_and_hits_badly(skill, spotter, did, need):
    ours = unit("Ours", HERE, 1, gun("indirect-fire", skill=skill), RIFLE, did=did)
    assert needs(still(ours, FOES, *[unit("Eyes", (20, 20))] * spotter, areas=[RUIN])) == [need]


@pytest.mark.rule("doubles.shooting.indirect", "doubles.shooting.targets")
def test_indirect_hits_are_not_re_rolled_and_other_weapons_need_sight():
    ours = unit("Ours", HERE, 1, gun("indirect-fire"), RIFLE)
    table = shootout(ours, FOES, areas=[RUIN], boons=(boon("Ours", Stat.REROLL_HIT, 6),))
    assert table.refusal(attack("Ours", ("rifle", "foes"))) == "terrain.obscuring"
    assert not table.choose(SHOT, dice="3").events("re-roll")


@pytest.mark.rule("doubles.shooting.snap")
def test_snap_shots_have_one_target_within_24_and_hit_on_sixes():
    overwatch = Ability("core/fire-overwatch", "Fire Overwatch", "stratagem", cost=1)
    ours = unit("Ours", HERE, 2, gun("heavy", range_=48, skill=2))
    units = ours, FOES, unit("more", (20, 20)), unit("far", (50, 20))
    blessing = (boon("Ours", Stat.REROLL_HIT, 6),)
    table = position(*units, turn=1, cp=(1, 0), extras=[overwatch], boons=blessing)
    table.until(0, "use").choose("Fire Overwatch")
    assert table.labels == ["Ours: shoot foes", "Ours: shoot more"]
    split = attack("Ours", ("gun", "foes", (0,)), ("gun", "more"))
    assert table.refusal(split) == "shooting.snap"
    assert table.choose("foes", dice="5 6  4  1")["foes"].models[0].damage == 1


@pytest.mark.rule("doubles.core.firing-deck")
def test_a_transport_borrows_one_gun_from_each_of_so_many_passengers():
    truck = unit("Ours", HERE, 1, "vehicle", trait("firing-deck", 2), hold=Hold(10))
    kit = gun(attacks=2), RIFLE, weapon("Rocket", 24, "one-shot", attacks=9)
    riders = unit("Riders", HERE, 3, *kit, place=Place.EMBARKED, transport="Ours")
    table = shootout(truck, riders, FOES)
    assert offered(table)[0].aims == (Aim("gun", 0, "foes", (0, 1), "Riders"),)
    for aims in (
        [("gun", "foes", (0, 1, 2), "Riders")],
        [("gun", "foes", (0,), "Riders"), ("rifle", "foes", (0,), "Riders")],
        [("rocket", "foes", (0,), "Riders")],
    ):
        assert table.refusal(attack("Ours", *aims)) == "core.firing-deck"
    table.choose("Ours: shoot foes", dice="1 1 1 1")
    assert "no-shooting" in table["Riders"].did


def test_the_best_profile_is_offered_for_each_target_and_a_safe_one_beside_it():
    frag, krak = gun(attacks=3), gun("hazardous", strength=10, ap=-3, damage=6)
    profiles = (*frag.profiles, replace(krak.profiles[0], name="Krak"))
    tank = unit("tank", (20, 20), 1, "vehicle", toughness=9, wounds=12)
    ours = unit("Ours", HERE, 1, Weapon("gun", "Gun", profiles))
    table = shootout(ours, unit("foes", THERE, 5, save=6), tank)
    assert [(each.label, each.aims[0].profile) for each in offered(table)] == [
        ("Ours: shoot foes", 0),
        ("Ours: shoot tank (Hazardous)", 1),
        ("Ours: shoot tank (no Hazardous)", 0),
    ]


def test_a_unit_may_be_chosen_before_its_targets():
    table = shootout(unit("Ours", HERE, 1, gun()), FOES, unit("more", (20, 20)))
    assert table.choose(Pick("Ours")).asked == (0, "aim")


def test_the_slain_shoot_from_where_they_fell():
    battle = still(unit("Ours", [(10, 31), HERE], 2, gun(range_=9)), FOES)
    ours = battle.unit["Ours"]
    near, far = (replace(ours, models=(each,)) for each in ours.models[::-1])
    assert shooting.can_shoot(battle, near) and not shooting.can_shoot(battle, far)
