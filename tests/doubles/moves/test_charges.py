"""Charging, piling in and consolidating. Bases are 1" wide."""

import pytest

from tests.doubles.moves.scene import play
from tests.doubles.table import formation, objective, position, squad, unit
from wartable.doubles.ground.survey import survey
from wartable.doubles.moves import charges, piling
from wartable.doubles.options import Order

CHARGE, FOES = Order("Ours", "charge"), unit("foes", (10, 20))
SPARES = unit("Spare", (50, 40)), unit("spare", (50, 30))
"""They keep a Charge phase from ending by itself."""


def charging(*units, **terms):
    return position(*units, *SPARES, phase="charge", **terms)


@pytest.mark.rule("doubles.charge.declare")
@pytest.mark.parametrize(
    ("y", "did"),
    [(33.1, ()), (23, ()), (26, ("advance",)), (26, ("fall-back",)), (26, ("no-charge",))],
)
def test_who_cannot_declare_a_charge(y, did):
    assert charging(unit("Ours", (10, y), did=did), FOES).refusal(CHARGE) == "charge.declare"


@pytest.mark.rule("doubles.charge.roll", "doubles.charge.declare")
def test_the_roll_must_cover_the_whole_gap_and_is_made_once():
    table = charging(unit("Ours", (10, 28)), FOES)
    assert charges.chance(table.battle, table["Ours"], "foes") == 21 / 36
    table.choose(CHARGE, dice="3 3")
    assert (table.asked, table["Ours"].did) == ((0, "order"), ())
    assert table.refusal(CHARGE) == "charge.declare"


@pytest.mark.rule("doubles.charge.roll")
def test_targets_are_chosen_after_the_roll_or_it_stays_put():
    table = charging(unit("Ours", (10, 28)), FOES, unit("near", (15, 28)), unit("far", (1, 28)))
    table.choose(CHARGE, dice="3 4")
    assert table.labels == ["Charge: near", "Charge: foes", "Do not charge"]
    assert table.refusal(formation("Ours", (3, 28))) == "charge.move"
    assert not table.choose("Do not charge")["Ours"].did


@pytest.mark.rule("doubles.charge.move")
def test_every_model_closes_and_gets_as_near_as_it_can():
    table = charging(unit("Ours", [(10, 26), (10, 29), (10, 32)]), FOES).choose(CHARGE, dice="3 3")
    for wrong in (
        [(10, 23.5), (10, 24.5), (10, 26)],  # nobody is engaged
        [(10, 22.5), (10, 23.5), (10, 26)],  # the first could be within 1"
        [(10, 22), (10, 24), (10, 26)],  # the second could be engaged
    ):
        assert table.refusal(formation("Ours", *wrong)) == "charge.move"
    assert table.choose(formation("Ours", (10, 22), (10, 23), (10, 26)))["Ours"].did == ("charge",)


@pytest.mark.rule("doubles.charge.move")
def test_no_model_of_a_charge_may_hang_back():
    ours = unit("Ours", [(10, 24), (10, 27), (11, 27)])
    table = charging(ours, FOES).choose(CHARGE, dice="1 2")
    places = (10, 21.5), (10, 24.2), (11, 27)
    assert table.refusal(formation("Ours", *places)) == "charge.move"


def test_the_proposal_brings_most_of_a_big_unit_into_the_fight():
    ours = unit("Ours", (8, 26), 9, files=5, leaders=[squad("Boss", 1, base=1.5)])
    table = charging(ours, unit("foes", (9, 20), 5)).choose(CHARGE, "Charge: foes", dice="4 4")
    assert survey(table.battle).fighting("Ours", "foes").all()


@pytest.mark.rule("doubles.move.fly", "doubles.reserves.aircraft")
def test_only_a_flyer_charges_an_aircraft_and_flying_costs_2():
    plane = unit("foes", (10, 20), 1, "vehicle", "aircraft")
    assert charging(unit("Ours", (10, 26)), plane).refusal(CHARGE) == "charge.declare"
    table = charging(unit("Ours", (10, 26), 1, "fly"), plane)
    assert [charges.need(table.battle, table["Ours"], "foes", e) for e in (False, True)] == [5, 7]


@pytest.mark.rule("doubles.fight.pile-in")
def test_the_active_team_piles_in_first_and_models_in_contact_stay():
    units = unit("Ours", [(10, 21), (10, 24)]), unit("foes", [(10, 20), (10, 18)])
    table = position(*units, phase="pile-in")
    assert table.asked == (0, "formation")
    assert table.refusal(formation("Ours", (11, 20), (10, 22))) == "fight.pile-in"
    assert table.refusal(formation("Ours", (10, 21), (10, 24.0 - 3.1))) == "move.passing"
    table.choose(formation("Ours", (10, 21), (10, 22)))
    assert table.asked == (2, "formation")
    assert table.refusal(formation("foes", (10, 20), (10, 17.5))) == "fight.pile-in"


@pytest.mark.rule("doubles.fight.pile-in")
def test_a_model_that_piles_in_keeps_its_engagements():
    table = position(unit("Ours", (10, 22.5)), FOES, unit("more", (10, 25.3)), phase="pile-in")
    assert table.refusal(formation("Ours", (10, 21))) == "fight.pile-in"
    assert table.choose(formation("Ours", (10, 22.3)))["Ours"].did == ("pile-in",)


@pytest.mark.rule("doubles.fight.pile-in", "doubles.fight.overrun")
def test_a_charger_with_nobody_left_to_fight_may_reach_an_enemy_within_5():
    battle = charging(unit("Ours", (10, 25.9), did=("charge",)), FOES).battle
    assert piling.may_pile_in(battle, battle.unit["Ours"])
    assert not piling.may_pile_in(battle, battle.unit["foes"])
    assert play(piling.overrun(battle, battle.unit["Ours"]), 0)
    assert survey(battle).foes("Ours") == ["foes"]
    battle = charging(unit("Ours", (10, 26.1), did=("charge",)), FOES).battle
    assert not play(piling.overrun(battle, battle.unit["Ours"]))


@pytest.mark.rule("doubles.fight.consolidate")
def test_an_enemy_that_is_engaged_by_a_consolidation_fights_at_once():
    ours = unit("Ours", (10, 24), did=("fight",))
    table = position(ours, FOES, objectives=[objective((10, 30))], phase="consolidate")
    assert table.refusal(formation("Ours", (10, 26.5))) == "fight.consolidate"
    table.choose(formation("Ours", (10, 21)), dice="1")
    assert [each.seat for each in table.events("hit-roll")] == [2]


@pytest.mark.rule("doubles.fight.consolidate")
def test_with_no_enemy_near_it_may_step_onto_an_objective():
    # It is in range once its middle is within 4.29" of the marker's.
    ours, marker = unit("Ours", (10, 24.1), did=("fight",)), objective((10, 30))
    table = position(ours, FOES, objectives=[marker], phase="consolidate")
    assert table.refusal(formation("Ours", (10, 25.5))) == "fight.consolidate"
    assert survey(table.choose("Onto").battle).objectives("Ours") == (0,)
    assert position(ours, FOES, phase="consolidate").state.turn == 1


@pytest.mark.rule("doubles.reserves.aircraft")
@pytest.mark.parametrize(("kit", "foes"), [((), []), (("fly",), ["jet"])])
def test_only_a_unit_that_can_fly_is_engaged_with_an_aircraft(kit, foes):
    jet = unit("jet", (10, 22), 1, "vehicle", "aircraft", "fly")
    battle = position(unit("Ours", (10, 24), 1, *kit), jet).battle
    assert survey(battle).foes("Ours") == foes
    assert survey(battle).engaged("jet") == bool(foes)


@pytest.mark.rule("doubles.reserves.aircraft")
def test_a_unit_on_foot_may_end_its_move_beside_an_aircraft():
    table = position(unit("Ours", (10, 26)), unit("jet", (10, 22), 1, "vehicle", "aircraft"))
    table.choose("Ours: Move").choose(formation("Ours", (10, 23.5)))
    assert table.places("Ours") == [(10, 23.5)]


def test_a_unit_that_is_already_on_its_objective_is_not_asked_to_consolidate():
    ours, marker = unit("Ours", (10, 30), did=("fight",)), objective((10, 30))
    battle = charging(ours, FOES, objectives=[marker]).battle
    assert piling.mover(battle, battle.unit["Ours"], "consolidate") is not None
    assert not piling.may_consolidate(battle, battle.unit["Ours"])
