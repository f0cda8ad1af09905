"""Positions with an obvious right answer."""

import pytest

import wartable
from tests.doubles.table import RIFLE, area, box, formation, objective, position, unit, weapon
from wartable.bots.doubles import Judge
from wartable.doubles.forces import Ability, Hold
from wartable.doubles.ground import sight
from wartable.doubles.ground.survey import survey
from wartable.doubles.options import Act, Attack, Casualties, Order
from wartable.doubles.state import Place
from wartable.engine.options import Done

CANNON = weapon("Cannon", 48, attacks=2, strength=12, ap=-3, damage=6)
SPRAYER = weapon("Sprayer", 24, attacks=10, strength=3)
AXE = weapon("Axe", attacks=4, strength=6, ap=-2, damage=2)
TANK = {"toughness": 10, "wounds": 12, "save": 2, "base": 3.0}
REROLL = Ability("core/command-re-roll", "Command Re-roll", "stratagem", cost=1)
CENTRE = objective((30, 22))
FAR_OFF = unit("lookout", (2, 2))


def answer(table, name="standard"):
    return wartable.bot(name, 1).choose(table.game)


def move(table, name="standard"):
    """It gives an order and makes the move. Any advance rolls a 3."""
    order = answer(table, name)
    table.choose(order, dice="3" * (order.order == "advance"))
    if table.decision.kind == "formation":
        table.choose(answer(table, name))
    return order


def with_cards(table, *cards):
    table.state.mission.plans[0].hand = cards
    return type(table)(table.state, table.game.content)


@pytest.mark.parametrize("name", ["easy", "standard", "hard"])
def test_it_walks_onto_an_empty_objective(name):
    table = position(unit("Ours", (28, 30), 5), FAR_OFF, objectives=[CENTRE])
    move(table, name)
    assert survey(table.battle).objectives("Ours") == (0,)


def test_it_advances_for_an_objective_that_a_walk_would_miss():
    table = position(unit("Ours", (30, 34)), FAR_OFF, objectives=[CENTRE])
    assert move(table).order == "advance"
    assert survey(table.battle).objectives("Ours") == (0,)


def test_it_leaves_to_its_teammate_the_objective_that_the_teammate_holds():
    units = unit("Ours", (35, 24), 3), unit("Allies", (28, 22), 5, seat=1, acted=True), FAR_OFF
    table = position(*units, objectives=[CENTRE, objective((44, 22), "expansion")])
    move(table)
    assert survey(table.battle).objectives("Ours") == (1,)


def test_a_straggling_unit_closes_its_ranks():
    line = [(24 + 2.5 * each, 30) for each in range(4)]
    table = position(unit("Ours", line), FAR_OFF, objectives=[CENTRE])
    move(table)
    across = [x for x, _ in table.places("Ours")]
    assert max(across) - min(across) < 3


def test_it_steps_out_from_behind_a_ruin_to_shoot():
    ruin = area(box(27, 24, 33, 28), dense=[box(27, 24, 33, 24.5)])
    units = unit("Gunner", (30, 31), 1, CANNON), unit("tank", (30, 5), 1, "vehicle", **TANK)
    table = position(*units, areas=[ruin])
    move(table, "hard")
    assert table.asked == (0, "shoot")


def test_it_hides_from_a_gun_that_it_cannot_answer():
    ruin = area(box(33, 28, 39, 34), dense=[box(33, 28, 39, 28.3)])
    units = unit("Ours", (30, 33), 4, files=2), unit("gun", (30, 4), 1, CANNON, "vehicle", **TANK)
    table = position(*units, areas=[ruin])
    move(table)
    assert not sight.visible(table.battle, table["gun"], table["Ours"])


def test_gunners_fall_back_from_a_melee_that_would_kill_them():
    table = position(unit("Ours", (30, 30), 3, RIFLE), unit("brutes", (30, 28.5), 3, AXE, wounds=3))
    assert answer(table).order == "retreat"


def test_reserves_arrive_as_soon_as_they_may():
    units = unit("Late", (0, 0), 5, place=Place.RESERVES, has_arrived=False), FAR_OFF
    table = position(*units, unit("Ours", (50, 40), seat=1), objectives=[objective((55, 22))])
    assert move(table).order == "ingress"
    assert survey(table.battle).objectives("Late") == (0,)


@pytest.mark.parametrize(("south", "gets_out"), [(29, True), (42, False)])
def test_passengers_get_out_only_once_they_can_reach_the_objective(south, gets_out):
    truck = unit("Truck", (30, south), 1, "vehicle", hold=Hold(6), move=12, control=0, **TANK)
    riders = unit("Riders", (0, 0), 5, place=Place.EMBARKED, transport="Truck")
    table = position(truck, riders, FAR_OFF, objectives=[CENTRE])
    assert (answer(table) == Order("Riders", "disembark")) == gets_out


@pytest.mark.parametrize("name", ["standard", "hard"])
@pytest.mark.parametrize(("gun", "target"), [(CANNON, "tank"), (SPRAYER, "mob")])
def test_each_gun_takes_the_target_that_suits_it(name, gun, target):
    foes = unit("tank", (20, 15), 1, "vehicle", **TANK), unit("mob", (32, 15), 10, save=6)
    table = position(unit("Ours", (30, 30), 1, gun), *foes, phase="shooting")
    assert {each.target for each in answer(table, name).aims} == {target}


def test_it_splits_its_fire():
    foes = unit("tank", (20, 15), 1, "vehicle", **TANK), unit("mob", (32, 15), 10, save=6)
    table = position(unit("Ours", (30, 30), 1, CANNON, SPRAYER), *foes, phase="shooting")
    aims = {(each.weapon, each.target) for each in answer(table).aims}
    assert aims == {("cannon", "tank"), ("sprayer", "mob")}


def test_it_finishes_off_the_weakened_of_two_like_units():
    foes = unit("fresh", (20, 15), 5), unit("spent", (36, 15), 1, dead=4)
    table = with_cards(
        position(unit("Ours", (28, 30), 8, RIFLE), *foes, phase="shooting"), "no-prisoners"
    )
    assert answer(table).aims[0].target == "spent"


@pytest.mark.parametrize(("primary", "kind"), [("secure-asset", Act), ("meatgrinder", Attack)])
def test_it_gives_up_a_poor_shot_for_an_action_that_scores(primary, kind):
    units = unit("Ours", (30, 22), 1, RIFLE), unit("tank", (30, 3), 1, "vehicle", **TANK)
    table = position(*units, objectives=[CENTRE], phase="shooting", primaries=(primary, None))
    assert isinstance(answer(table), kind)


def test_it_goes_where_a_secondary_sends_it():
    table = with_cards(position(unit("Ours", (45, 15)), FAR_OFF), "behind-enemy-lines")
    move(table)
    assert survey(table.battle).inside("Ours", table.battle.layout.zones[1])


@pytest.mark.parametrize(("ours", "theirs", "charges"), [([AXE], [], True), ([], [AXE], False)])
def test_it_charges_only_when_it_would_win(ours, theirs, charges):
    units = unit("Ours", (30, 30), 4, *ours), unit("foes", (30, 25), 4, *theirs, wounds=2)
    chosen = answer(position(*units, phase="charge"))
    assert chosen == (Order("Ours", "charge") if charges else Done())


def test_it_spends_a_cp_on_a_failed_charge_and_not_on_a_rifle_shot():
    terms = {"cp": (1, 0), "extras": [REROLL]}
    units = unit("Ours", (30, 30), 4, AXE, RIFLE), unit("foes", (30, 25), 4, wounds=2)
    charging = position(*units, phase="charge", **terms).choose("Charge", dice="1 1")
    assert answer(charging).ability == REROLL.id
    shooting = position(*units, phase="shooting", **terms).choose("shoot foes", dice="1 3 3 3")
    assert answer(shooting) == shooting.decision.decline


def test_it_loses_the_model_that_is_off_the_objective():
    units = unit("Sniper", (30, 40), 1, RIFLE), unit("foes", [(30, 25), (30, 26.8)])
    table = position(*units, objectives=[CENTRE], phase="shooting").choose("foes", dice="6 6 1")
    assert answer(table) == Casualties((1,))


def test_it_discards_for_a_cp_only_a_card_that_cannot_score():
    table = position(unit("Ours", (30, 30), 5, RIFLE), unit("foes", (30, 12), 5))
    table = with_cards(table, "no-prisoners", "bring-it-down").until(0, "discard")
    assert answer(table).what == "bring-it-down"
    assert answer(table.choose("Bring")) == table.decision.decline


def test_a_players_own_move_is_rated_with_a_reason():
    table = position(unit("Ours", (30, 30)), FAR_OFF, objectives=[CENTRE]).choose("Ours: Move")
    judge, places = Judge(table.game, 0, 1), [(30, 24.5), (30, 35)]
    on, off = (judge.verdict(table.battle, table.decision, formation("Ours", e)) for e in places)
    assert on.reason == "to hold Central 30"
    assert on.value > off.value + 3


def test_teammates_stand_alike_and_their_enemies_the_opposite():
    table = position(unit("Ours", (30, 30), 5, points=200), unit("foes", (30, 10), 5))
    first, second, third, fourth = (Judge(None, seat, 1).lead(table.battle) for seat in range(4))
    assert first == second == -third == -fourth > 0
