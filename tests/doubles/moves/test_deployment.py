"""Formations, deployment and Scouts. Team 0 is the Attacker, whose zone is the south 12"."""

import pytest

from tests.doubles.moves.scene import riders, truck
from tests.doubles.table import (
    Table,
    area,
    arrange,
    box,
    formation,
    objective,
    position,
    trait,
    unit,
)
from wartable.doubles.ground.survey import survey
from wartable.doubles.options import Order, Stow
from wartable.doubles.state import Place

WAIT = {"place": Place.WAITING, "has_arrived": False}
SCOUTS = trait("scouts", 6)


def waiting(name, count=1, *kit, **changes):
    return unit(name, (0, 0), count, *kit, **WAIT, **changes)


def forming(*units, **terms):
    return position(*units, waiting("foes"), phase="formations", round=0, **terms)


def deploying(*units, **terms):
    return position(*units, phase="deployment", round=0, picking=1, **terms)


@pytest.mark.rule("doubles.sequence.formations")
def test_formations_are_secret_until_all_are_shown():
    table = forming(waiting("Ours"), waiting("Late"), truck(**WAIT))
    table.choose(Stow("Ours", "Truck"), Stow("Late"), "The rest")
    assert table.game.view(1).state.players[0].reserving == ("Late",)
    theirs = table.game.view(2)
    assert theirs.state.players[0].embarking == theirs.state.players[0].reserving == ()
    assert {each.place for each in theirs.state.units} == {Place.WAITING}
    assert not theirs.log
    table.choose("The rest", "The rest", "The rest")
    assert (table["Ours"].place, table["Late"].place) == (Place.EMBARKED, Place.RESERVES)
    assert table.asked == (2, "formation")


@pytest.mark.rule("doubles.reserves.strategic")
def test_half_of_each_army_may_be_in_reserves_counting_passengers():
    units = waiting("Ours", points=300), waiting("Few", points=101), truck(points=100, **WAIT)
    table = forming(
        *units, waiting("Fort", 1, "fortification"), waiting("Ally", seat=1, points=500)
    )
    assert table.refusal(Stow("Fort")) == "reserves.strategic"
    table.choose(Stow("Ours", "Truck"), Stow("Truck"))
    assert table.refusal(Stow("Few")) == table.refusal(Stow("Few", "Truck")) == "reserves.strategic"
    assert table.choose("The rest", Stow("Ally")).state.players[1].reserving == ("Ally",)


@pytest.mark.rule("doubles.force.transports", "doubles.reserves.aircraft")
def test_strangers_do_not_start_in_one_transport_and_aircraft_start_in_reserves():
    units = waiting("Ours"), truck(seat=1, **WAIT), waiting("Plane", 1, "vehicle", "aircraft")
    table = forming(*units, armies={1: {"faction_keywords": ("other",)}})
    assert table.refusal(Stow("Ours", "Truck")) == "force.transports"
    assert table.choose(*["The rest"] * 4)["Plane"].place is Place.RESERVES


@pytest.mark.rule("doubles.sequence.deploy")
def test_teams_alternate_from_either_army_and_then_one_finishes():
    table = deploying(waiting("Ours"), waiting("More"), waiting("Ally", seat=1), waiting("foes"))
    assert table.refusal(formation("foes", (10, 11.6))) == "sequence.deploy"
    table.choose(formation("foes", (10, 11.5)), "teammate", Order("Ally", "deploy"), "Facing")
    table.choose(Order("More", "deploy"), "Facing")
    assert [each.data["unit"] for each in table.events("deployed")] == ["foes", "Ally", "More"]
    assert table.decision.about["unit"] == "Ours"


@pytest.mark.rule("doubles.sequence.deploy-titanic")
def test_a_titanic_unit_costs_the_next_placement():
    table = deploying(waiting("titan", 1, "titanic"), waiting("foes"), waiting("A"), waiting("B"))
    table.choose("titan", "Facing", "A: Deploy", "Facing")
    assert table.decision.about["unit"] == "B"


@pytest.mark.rule("doubles.move.infiltrators")
def test_infiltrators_keep_8_from_the_enemy_and_its_zone():
    table = deploying(waiting("foes", 1, trait("infiltrators")), unit("Ours", (30, 22)))
    for wrong in ((10, 23.5), (39, 22)):
        assert table.refusal(formation("foes", wrong)) == "move.infiltrators"
    table.game.legal(formation("foes", (10, 23.4)))


@pytest.mark.rule("doubles.move.no-room")
def test_a_unit_that_cannot_fit_starts_in_reserves():
    table = deploying(waiting("foes", base=12.5), waiting("Ours")).choose("cannot go")
    assert table["foes"].place is Place.RESERVES


def test_an_automatic_set_up_mounts_up_takes_cover_and_leaves_vehicles_a_way_out():
    pen = [box(24, 33, 36, 33.5), box(24, 33, 24.5, 44), box(35.5, 33, 36, 44)]
    units = waiting("Ours", 10), waiting("Few", 5), truck(**WAIT), waiting("foes")
    terms = {"areas": [area(box(23, 32, 37, 44), dense=pen)], "objectives": [objective((30, 22))]}
    state, content = arrange(*units, phase="formations", round=0, **terms)
    for player in state.players:
        player.automatic = True
    table = Table(state, content, "6 1")
    assert table["Few"].transport == "Truck"
    assert survey(table.battle).areas("Ours") == (0,)
    assert not 24 < table.places("Truck")[0][0] < 36


@pytest.mark.rule("doubles.sequence.pre-battle-rules", "doubles.move.scouts")
def test_scouts_move_in_turn_from_their_own_zones_and_keep_8_away():
    ours = unit("Ours", (10, 33), 1, SCOUTS), unit("Out", (50, 31), 1, SCOUTS)
    foes = unit("foes", (10, 11), 1, trait("scouts", 9)), unit("more", (30, 5), 1, SCOUTS)
    table = position(*ours, *foes, phase="pre-battle", round=0, first=1, turn=1)
    table.choose("foes: scout", formation("foes", (10, 20)))
    assert table.decision.about["unit"] == "Ours"
    assert table.refusal(formation("Ours", (10, 29))) == "move.scouts"
    assert table.refusal(formation("Ours", (16.1, 33))) == "move.measuring"
    assert table.choose("Stay put").decision.about["unit"] == "more"
    assert table.choose("Stay put").state.round == 1


@pytest.mark.rule("doubles.move.scouts")
@pytest.mark.parametrize(("kit", "round_"), [((SCOUTS,), 0), ((), 1)])
def test_a_dedicated_transport_scouts_only_with_scouts_aboard(kit, round_):
    units = truck((20, 38), "dedicated transport"), riders(2, *kit), unit("foes", (10, 5))
    assert position(*units, phase="pre-battle", round=0).state.round == round_
