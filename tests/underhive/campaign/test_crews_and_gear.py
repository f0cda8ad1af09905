"""Who a campaign gang brings, with what, and where they come in."""

from dataclasses import replace

import pytest

import wartable
from tests.underhive.campaign.turf import HANGER_ON, HIRED_GUN, TWO_SETS, backed, campaign
from tests.underhive.scenarios.stage import AUTO, WON_BY, Stage, gang, shipped
from tests.underhive.table import fighter
from wartable.engine.chance import Stream
from wartable.engine.options import DONE, PASS
from wartable.engine.requests import Draw
from wartable.geometry.plane import Point
from wartable.underhive import RULESET, secrets
from wartable.underhive.armoury import wielded
from wartable.underhive.campaigning import sets
from wartable.underhive.campaigning.skirmish import as_skirmish
from wartable.underhive.content import Arm
from wartable.underhive.forecast.chances import ammo_chance
from wartable.underhive.options import Pick, Put, Take
from wartable.underhive.state import Phase, Place
from wartable.underhive.terrain import Kind, Marker

TUNNELS = "campaign.territory.tunnel-network"
BOB = fighter("bob", (12, 12))


def mustering(scenario, first, second, **details):
    return Stage(scenario, Phase.CREWS, gangs=(first, second), **details)


def weapons(stage, id_):
    return [each.weapon for each in stage.battle.card(stage[id_]).arms]


@pytest.mark.rule("campaign.equipment.sets-in-battle", "campaign.crew.custom")
def test_a_picked_crew_takes_one_card_of_each_fighter_in_secret():
    stage = mustering("tunnel-skirmish", backed("a", cards={0: TWO_SETS}), backed("b"))
    labels = [each.label for each in stage.ask.offer()]
    assert labels[:3] == ["a0, set 1: Autogun", "a0, set 2: Shotgun", "a1"]
    stage.answer(Take("a0/1"))
    assert Take("a0") not in stage.ask.offer()
    stage.answer(DONE)
    masked = secrets.mask(stage.state, [1])
    assert (masked.players[0].picked_sets, masked.fighters[0].equipment_set) == ((), 0)
    stage.answer(AUTO)
    assert weapons(stage, "a0") == ["shotgun"]
    assert "130 against 400" in next(e.note for e in stage.events if e.kind == "underdog")


@pytest.mark.rule("campaign.equipment.sets-in-battle", "campaign.crew.random")
def test_a_random_crew_has_each_fighter_once_with_a_random_set():
    dealt = set()
    for seed in range(8):
        stage = mustering("smash-and-grab", backed("a"), backed("b", cards={0: TWO_SETS}))
        stage._stream = Stream(seed)
        stage.answer(AUTO)
        assert stage.placed(Place.WAITING, 1) == ["b0", "b1", "b2", "b3"]
        dealt.update(weapons(stage, "b0"))
    assert dealt == {"autogun", "shotgun"}


@pytest.mark.rule("campaign.equipment.sets-in-battle", "campaign.crew.hangers-on")
def test_a_reinforcement_is_dealt_a_set_and_is_never_a_hanger_on():
    defenders = backed("b", 3, cards={1: TWO_SETS, 2: HANGER_ON})
    stage = Stage("the-marauders", gangs=(backed("a"), defenders), automatic=True)
    stage["b1"].place = stage["b2"].place = Place.HOME
    stage.dice = [3]
    stage.run(stage.battle.rules.reinforce(stage.battle))
    assert stage.placed(Place.HOME, 1) == ["b2"]
    assert [e.data["fighter"] for e in stage.events if e.kind == "equipment"] == ["b1"]


@pytest.mark.rule("campaign.pre-battle.tactics-deck", "campaign.pre-battle.tactics-draw")
def test_cards_come_from_one_each_of_the_general_and_own_house_cards_as_the_scenario_says():
    stage = Stage("the-marauders", Phase.TACTICS, gangs=(backed("a"), backed("b")))
    deck = [id_ for id_, each in shipped().tactics.items() if each.house in ("", "escher")]
    assert sorted(each.what for each in stage.ask.offer()) == sorted(deck)
    stage.answer(Take(deck[0]))
    assert Take(deck[0]) not in stage.ask.offer()
    stage.answer(Take(deck[1]))
    picked, drawn = (each.hand for each in stage.state.players)
    assert (stage.ask, picked, len({*drawn})) == (None, tuple(deck[:2]), 2)


def test_one_card_needs_no_draw():
    stage = mustering("tunnel-skirmish", backed("a", cards={0: TWO_SETS}), backed("b"))
    assert [*sets.draw_sets(stage.battle, [stage["a1"]])] == []
    assert next(sets.draw_sets(stage.battle, [stage["a0"]])) == Draw(0, range(2))


@pytest.mark.rule("campaign.crew.hired-guns")
def test_hired_guns_join_on_top_of_a_picked_or_a_random_crew():
    gangs = [backed(letter, 12, cards={10: HIRED_GUN, 11: HIRED_GUN}) for letter in "ab"]
    stage = mustering("the-marauders", *gangs, automatic=True, dice=[1])
    raiders, defenders = (stage.placed(Place.WAITING, seat) for seat in (0, 1))
    assert (len(raiders), raiders[-2:]) == (6 + 2, ["a10", "a11"])
    assert (len(defenders), defenders[-2:]) == (1 + 2 + 2, ["b10", "b11"])


@pytest.mark.rule("campaign.crew.hangers-on")
def test_on_home_turf_a_hanger_on_takes_a_place_in_the_crew_on_1_to_3():
    gangs = [backed(letter, 8, cards={6: HANGER_ON, 7: HANGER_ON}) for letter in "ab"]
    stage = mustering("the-marauders", *gangs, automatic=True, dice=[1, 3, 4])
    defenders = stage.placed(Place.WAITING, 1)
    assert (len(defenders), defenders[-1]) == (1 + 2, "b6")
    assert stage.placed(Place.HOME, 0) == ["a6", "a7"]


@pytest.mark.rule("campaign.crew.hangers-on", "campaign.capture.unavailable")
def test_hangers_on_away_from_home_and_captives_are_never_picked():
    cards = {2: HANGER_ON, 3: {"captive": True}}
    stage = mustering("the-trap", backed("a", cards=cards), backed("b", cards=cards))
    assert stage.ask.offer() == [Take("a0"), Take("a1"), AUTO]
    stage.answer(AUTO, AUTO)
    assert stage.placed(Place.WAITING, 1) == ["b0", "b1"]


def test_a_gang_needs_someone_to_fight_and_an_enemy_of_its_own_kind():
    with pytest.raises(ValueError, match="someone to fight"):
        RULESET.start(shipped(), gangs=[backed("a", 1, cards={0: HANGER_ON}), backed("b")])
    with pytest.raises(ValueError, match="can fight only another"):
        RULESET.start(shipped(), gangs=[backed("a"), gang("b")])
    state, _ = RULESET.start(shipped(), gangs=[backed("a", 150), backed("b")])
    assert len(state.fighters) == 154


@pytest.mark.rule(TUNNELS)
def test_each_tunnel_network_keeps_up_to_two_of_the_crew_off_the_table():
    gangs = backed("a", 6, tunnels=2), backed("b", tunnels=1)
    stage = Stage("tunnel-skirmish", gangs=gangs, automatic=True)
    stage.answer("a1", "a2", "a3", "a4")
    assert (stage.ask.seat, stage.ask.kind) == (1, "tunnel")
    stage.answer(PASS)
    assert stage.placed(Place.TABLE, 0) == ["a0", "a5"]
    assert len(stage.placed(Place.TABLE, 1)) == 4


def surfacing(count, networks):
    below = {"place": Place.WAITING, "tunnelling": True}
    crew = [fighter(f"Mole{n}", (0, 0), **below) for n in range(count)]
    return campaign(*crew, BOB, blues={"tunnels": networks}, phase=Phase.END)


@pytest.mark.rule(TUNNELS)
def test_they_come_up_together_as_round_one_ends_and_act_in_round_two():
    table = surfacing(2, 1)
    assert table.refusal(Put(Point(12, 13.9))) != ""
    table.choose(Put(Point(12, 15)))
    assert table.refusal(Put(Point(12, 20.1))) == TUNNELS
    assert Pick("another") not in table.decision.options
    table.choose(Put(Point(12, 20)), dice="6 1")
    assert (table.state.round, table["Mole0"].ready, table["Mole1"].ready) == (2, True, True)


@pytest.mark.rule(TUNNELS)
def test_each_network_has_a_spot_of_its_own():
    table = surfacing(3, 2)
    table.choose(Put(Point(2, 2)), Pick("another"), Put(Point(22, 22)))
    assert table.refusal(Put(Point(3.5, 2))) == TUNNELS
    table.choose(Put(Point(20, 22)), dice="6 1")
    assert len(table.battle.on_table(0)) == 3


@pytest.mark.rule("campaign.wargear.ammo-cache")
def test_caches_that_are_set_up_are_counted_and_even_an_automatic_set_up_asks():
    gangs = backed("a", caches=3), backed("b")
    stage = Stage("tunnel-skirmish", gangs=gangs, automatic=True, dice=WON_BY[0])
    stage.answer("yes", "yes", PASS)
    assert stage.state.players[0].caches == len(stage.battle.field.all(Kind.CACHE)) == 2


@pytest.mark.rule("campaign.battle.ammo-jack")
@pytest.mark.parametrize(("checks", "empty"), [("2 4", False), ("2 1", True), ("3", True)])
def test_two_ammo_jacks_re_roll_a_failed_ammo_check_of_1_or_2_once(checks, empty):
    table = campaign(fighter("Ann", (2, 12), "autogun"), BOB, blues={"ammo_jacks": 2})
    gun = wielded(table.battle, table["Ann"], table.gun("Ann"))
    assert ammo_chance(table.battle, table["Ann"], gun) == pytest.approx(1 / 2 + 1 / 3 * 1 / 2)
    table.shoot("Ann", "bob", dice=f"1 ammo {checks}")
    assert bool(table["Ann"].empty) == empty


@pytest.mark.rule("campaign.battle.dome-runner")
def test_a_dome_runner_allows_one_re_roll_of_a_caskets_contents():
    casket = Marker("casket-1", Kind.CASKET, Point(3.5, 12))
    table = campaign(fighter("Ann", (2, 12)), BOB, blues={"dome_runner": True}, pieces=[casket])
    table.act("Ann", "bypass-lock", casket.id, dice="6 6 1")
    assert wartable.bot("standard", 1).choose(table.game) == Pick("yes")
    table.pick("yes", dice="2")
    assert table.state.terrain.piece(casket.id).kind is Kind.EMPTY
    assert table.decision.kind == "action"


@pytest.mark.rule("campaign.wargear.limited-ammo")
@pytest.mark.parametrize(("mode", "spent"), [("inferno", ("0/inferno",)), ("solid", ())])
def test_limited_ammunition_is_used_up_only_by_a_check_failed_with_it(mode, spent):
    table = campaign(fighter("Ann", (2, 12), Arm("shotgun", (), ("inferno",))), BOB)
    table.shoot("Ann", "bob", mode=mode, dice="1 ammo 1")
    assert table["Ann"].spent == spent


def test_as_a_skirmish_a_fighter_keeps_the_card_in_use_and_the_tunnels_are_empty():
    gangs = backed("a", cards={0: TWO_SETS}, tunnels=1), backed("b")
    stage = Stage("tunnel-skirmish", gangs=gangs, automatic=True)
    stage.battle.equip(stage["a0"], 1)
    stage.answer("a1", PASS)
    stage.battle = as_skirmish(stage.battle)
    assert (stage.battle.campaign, weapons(stage, "a0")) == (False, ["shotgun"])
    assert stage.placed(Place.HOME, 0) == ["a1"]


def test_a_save_with_a_set_that_the_fighter_lacks_is_refused():
    state, content = RULESET.start(shipped(), gangs=[backed("a", cards={0: TWO_SETS}), backed("b")])
    assert "shotgun" in content.weapons
    state.fighters[0] = replace(state.fighters[0], equipment_set=2)
    with pytest.raises(ValueError, match="no such equipment set"):
        RULESET.check(state, content)
