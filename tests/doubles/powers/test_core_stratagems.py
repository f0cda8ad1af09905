import pytest

from tests.doubles.powers.bench import applied, gains, power, scene, wounds_lost
from tests.doubles.table import D6, RIFLE, squad, unit, weapon
from wartable.doubles.options import Use
from wartable.doubles.powers import effects
from wartable.doubles.powers.boons import Stat
from wartable.doubles.state import Place

REROLL = "core/command-re-roll"


def firefight(*more, cp=(1, 0), **ours):
    units = unit("Ours", (10, 30), 2, RIFLE, **ours), unit("foes", (10, 20), 5), *more
    return scene(*units, phase="shooting", core=["command-re-roll"], cp=cp)


@pytest.mark.rule("doubles.stratagem.command-re-roll", "doubles.ability.windows")
def test_command_reroll_rolls_one_failed_die_again():
    table = firefight().choose("foes", dice="1 2")
    assert table.asked == (0, "use") and table.decision.window
    assert table.decision.about["abilities"] == (REROLL,)
    table.choose("Command Re-roll", dice="3  4  1")
    assert (table.events("damage")[0].data["wounds"], table.state.teams[0].cp) == (1, 0)


@pytest.mark.rule("doubles.ability.windows", "doubles.force.shared-cp")
@pytest.mark.parametrize(("cp", "dice"), [((0, 0), "1 2"), ((1, 0), "3 3  4 4  4 4")])
def test_no_window_opens_without_cp_or_without_a_failure(cp, dice):
    assert firefight(cp=cp).choose("foes", dice=dice).decision.kind != "use"


@pytest.mark.rule("doubles.core.battle-shock-effects")
def test_a_shocked_unit_is_offered_no_stratagem():
    assert firefight(shocked=True).choose("foes", dice="1 2").decision.kind != "use"


@pytest.mark.rule("doubles.force.stratagem-limits", "doubles.force.shared-cp")
def test_either_player_spends_the_pool_but_only_one_may_use_a_stratagem_in_a_phase():
    table = firefight(unit("Mate", (14, 30), 1, RIFLE, seat=1), cp=(2, 0))
    table.choose("teammate", "foes", dice="1").choose("Command Re-roll", dice="1")
    assert table.state.teams[0].cp == 1
    assert table.choose("foes", dice="1 1").decision.kind != "use"


@pytest.mark.rule("doubles.force.stratagem-limits")
def test_a_unit_has_one_stratagem_in_a_phase():
    units = unit("Ours", (10, 26), 1, RIFLE, "grenades"), unit("foes", (10, 20), 5)
    table = scene(*units, phase="shooting", core=["command-re-roll", "explosives"], cp=(2, 0))
    table.choose("Explosives", dice="1 1 1 1 1 1")
    assert table.refusal(Use(REROLL, "Ours")) == "force.stratagem-limits"
    assert table.choose("foes", dice="1").decision.kind != "use"


@pytest.mark.rule("doubles.stratagem.command-re-roll")
def test_a_charge_is_rolled_again_whole_and_only_if_it_fell_short():
    def charge(dice):
        units = unit("Ours", (10, 30)), unit("foes", (10, 22))
        table = scene(*units, phase="charge", core=["command-re-roll"], cp=(1, 0))
        return table.choose("Charge", dice=dice)

    assert charge("3 4").asked == (0, "formation")
    assert charge("5 1").choose("both dice", dice="3 4").asked == (0, "formation")


@pytest.mark.rule("doubles.stratagem.command-re-roll")
def test_the_defender_rerolls_a_save_and_the_attacker_damage():
    units = (
        unit("Ours", (10, 30), 1, weapon("Lance", 24, damage=D6)),
        unit("foes", (10, 20), wounds=9),
    )
    table = scene(*units, phase="shooting", core=["command-re-roll"], cp=(1, 1))
    assert table.choose("foes", dice="3  4  1").asked == (2, "use")
    table.choose("Command Re-roll", dice="2  2").choose("re-roll the 2", dice="5")
    assert wounds_lost(table, "foes") == 5


@pytest.mark.rule("doubles.ability.re-rolls")
def test_a_die_that_an_ability_rerolled_is_not_rerolled_again():
    units = unit("Ours", (10, 30), 1, RIFLE, power("eradicate")), unit("foes", (10, 20), 5)
    table = scene(*units, phase="shooting", core=["command-re-roll"], cp=(1, 0))
    assert table.choose("foes", dice="1 2").decision.kind != "use"


@pytest.mark.rule("doubles.ability.re-rolls")
def test_successes_may_be_rerolled_in_search_of_criticals():
    gun = weapon("Gun", 24, "lethal-hits", attacks=3)
    units = unit("Ours", (10, 30), 1, gun, power("eradicate")), unit("foes", (10, 20), 5)
    table = scene(*units, phase="shooting").choose("foes", dice="1 4 6")
    table.choose("all 2", dice="6 6  1 1 1")
    assert table.events("damage")[0].data["wounds"] == 3


@pytest.mark.rule(
    "doubles.core.insane-bravery",
    "doubles.core.automatic-success",
    "doubles.force.stratagem-limits",
)
def test_insane_bravery_passes_one_roll_in_the_battle_with_no_dice():
    units = unit("Ours", (10, 30), dead=1), unit("Mate", (20, 30), dead=1, seat=1)
    table = scene(
        *units, unit("foes", (10, 5)), phase="command", core=["insane-bravery"], cp=(5, 0)
    )
    table.choose("Insane Bravery", dice="1 1")
    assert (table["Ours"].shocked, table["Mate"].shocked) == (False, True)
    table.until(2, "order").until(0, "order", dice="1 1  1 1")
    assert table["Ours"].shocked and table.state.teams[0].cp == 7


@pytest.mark.rule("doubles.core.insane-bravery")
def test_insane_bravery_cannot_rescue_a_shocked_unit():
    units = unit("Ours", (10, 30), shocked=True), unit("foes", (10, 5))
    assert scene(*units, phase="command", core=["insane-bravery"], dice="1 1")["Ours"].shocked


@pytest.mark.rule("doubles.stratagem.explosives")
def test_explosives_wound_on_fours_and_leave_the_unit_free_to_shoot():
    def table(y=28, **changes):
        units = (
            unit("Ours", (10, y), 1, RIFLE, "explosives", **changes),
            unit("foes", (10, 20), wounds=9),
        )
        return scene(*units, phase="shooting", core=["explosives"], cp=(1, 0))

    assert table().labels.count("Explosives: Ours, at foes (1CP)") == 1
    thrown = table().choose("Explosives", dice="1 2 3 4 5 6")
    assert wounds_lost(thrown, "foes") == 3 and thrown.asked == (0, "shoot")
    for barred in table(y=29.5), table(did=("advance",)), table(did=("fall-back",)):
        assert not any("Explosives" in each for each in barred.labels)


@pytest.mark.rule("doubles.stratagem.crushing-impact")
def test_crushing_impact_rolls_toughness_and_stops_at_six():
    tank = unit("Tank", (10, 26), 1, "vehicle", toughness=9, wounds=9)
    table = scene(
        tank, unit("foes", (10, 20), wounds=9), phase="charge", core=["crushing"], cp=(1, 0)
    )
    table.choose("Charge", dice="6 6").choose(table.decision.options[0])
    table.choose("Crushing Impact", dice="5 5 5 5 6 6 6 1 4")
    assert (wounds_lost(table, "foes"), wounds_lost(table, "Tank")) == (6, 1)


@pytest.mark.rule("doubles.stratagem.rapid-ingress")
def test_rapid_ingress_brings_reserves_on_in_the_enemy_turn_from_round_two():
    def table(round_):
        units = unit("Ours", (10, 30)), unit("late", (0, 0), place=Place.RESERVES)
        return scene(*units, ending="movement", core=["rapid-ingress"], cp=(0, 1), round=round_)

    assert table(1).decision.kind != "use"
    second = table(2).choose("Rapid Ingress")
    assert second.choose(second.decision.options[0])["late"].place is Place.TABLE


@pytest.mark.rule("doubles.stratagem.fire-overwatch")
def test_overwatch_is_for_an_unengaged_unit_with_a_target_and_hits_on_sixes():
    units = (
        *(
            unit("Ours", (10, 30), 3),
            unit("near", (10, 20), 2, RIFLE),
            unit("far", (50, 2), 1, RIFLE),
        ),
        unit("titan", (20, 20), 1, RIFLE, "vehicle", "titanic"),
    )
    table = scene(*units, ending="movement", core=["fire-overwatch"], cp=(1, 1))
    assert table.labels == ["Fire Overwatch: near (1CP)", "Not now"]
    table.choose("near", dice="5 6  4  1")
    assert table.events("damage")[0].data["wounds"] == 1


@pytest.mark.rule("doubles.stratagem.smokescreen")
def test_smoke_covers_its_unit_and_what_stands_behind_it():
    units = (
        *(unit("Ours", (10, 30), 1, RIFLE), unit("tank", (10, 22), 1, "vehicle", "smoke", base=3)),
        *(unit("behind", (11.5, 16)), unit("aside", (25, 25))),
    )
    table = scene(*units, ending="movement", core=["smokescreen"], cp=(0, 1)).choose("Smokescreen")

    def covered(name):
        attack = effects.Striking(table["Ours"], table[name])
        return bool(effects.on(table.battle, table[name], Stat.COVER, attack=attack))

    assert [*map(covered, ("tank", "behind", "aside"))] == [True, True, False]
    assert table.choose("tank", dice="3").events("hit-roll")[0].data["need"] == 4
    assert not applied(table.until(2, "order"), "tank", "cover")


@pytest.mark.rule("doubles.stratagem.heroic-intervention")
def test_heroic_intervention_has_two_modes():
    def table(cp, did=(), *kit):
        units = unit("Ours", (10, 30), did=did), unit("hero", (10, 24), 1, *kit)
        return scene(*units, ending="charge", core=["heroic"], cp=(0, cp))

    assert table(1).decision.kind != "use"
    assert table(2, ("charge",), "vehicle").decision.kind != "use"
    assert table(1, ("charge",), "vehicle", "walker").decision.kind == "use"
    leap = table(1, ("charge",)).choose("has charged (1CP)", dice="6 6")
    assert leap.decision.about["allowance"] == 12
    fray = table(2).choose("within 6″ (2CP)", dice="6 6")
    assert (fray.decision.about["allowance"], fray.state.teams[1].cp) == (6, 0)


@pytest.mark.rule("doubles.stratagem.counter-offensive")
def test_counteroffensive_cuts_in_between_two_chargers():
    units = (
        *(unit("One", (10, 21), did=("charge",)), unit("Two", (30, 21), did=("charge",))),
        *(unit("first", (10, 20)), unit("second", (30, 20))),
    )
    table = scene(*units, phase="fight", core=["counter"], cp=(0, 2)).choose("One", dice="1")
    table.choose("second fights next (2CP)")
    assert table.asked == (2, "fight") and all("second" in each for each in table.labels)


@pytest.mark.rule("doubles.stratagem.epic-challenge")
def test_epic_challenge_gives_one_character_precision():
    ours = unit("Ours", (10, 21), leaders=[squad("Hero", 1, "character")])
    foes = unit("foes", (10, 20), leaders=[squad("Boss", 1, "character")])
    table = scene(ours, foes, phase="fight", core=["epic"], cp=(1, 0)).choose("Ours")
    table.choose("Hero gains Precision", dice="1 3 4")
    assert table.asked == (0, "precision")
    assert gains(table, "Ours", "foes", melee=True, model=0) == {}
