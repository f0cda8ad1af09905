"""Bottling out by choice, fleeing and giving up."""

import pytest

import wartable
from tests.underhive.campaign.turf import campaign, earned
from tests.underhive.table import fighter, position
from wartable.geometry.plane import Point
from wartable.underhive.options import Pick
from wartable.underhive.state import Phase, Place, Posture
from wartable.underhive.terrain import Kind, Marker

ANN = fighter("Ann", (2, 2), "lasgun")
OUT = fighter("Gone", (4, 2), place=Place.OUT)
BOB = fighter("bob", (12, 12), "lasgun", facing=180)
BLUES_FIRST = "6 1"


def ending(*fighters, **details):
    return campaign(*fighters, phase=Phase.END, **details)


@pytest.mark.rule("campaign.flee.voluntary-bottle")
def test_a_bottle_test_that_is_due_may_be_failed_without_a_roll():
    table = ending(ANN, OUT, BOB)
    assert (table.decision.seat, table.decision.kind) == (0, "bottle")
    assert "83% to fail" in table.decision.prompt
    table.pick("fail", dice=BLUES_FIRST)
    assert table.state.players[0].bottled


@pytest.mark.rule("campaign.flee.voluntary-bottle")
def test_there_is_no_such_choice_without_casualties_or_in_a_skirmish():
    assert ending(ANN, BOB, dice=BLUES_FIRST).state.round == 2
    skirmish = position(ANN, OUT, BOB, phase=Phase.END, dice=f"1 {BLUES_FIRST}")
    assert skirmish.state.round == 2


@pytest.mark.rule("campaign.flee.declare", "campaign.flee.battle-ends", "campaign.injury.roll")
def test_a_gang_that_flees_leaves_at_once_with_no_injury_rolls_and_the_battle_ends():
    pinned = fighter("Pin", (6, 2), posture=Posture.PINNED)
    table = ending(ANN, pinned, fighter("Bro", (8, 2), broken=True), OUT, BOB)
    table.pick("fail", dice=f"6 6 {BLUES_FIRST}")
    table["Bro"].broken = True
    table.pick("flee")
    assert [(table[each].place, table[each].skulls) for each in ("Ann", "Pin", "Bro")] == [
        (Place.FLED, 0)
    ] * 3
    assert table.state.players[0].conceded
    assert (table.game.result.winners, table.state.players[1].points) == ((1,), 3)


@pytest.mark.rule("campaign.flee.declare")
def test_a_gang_that_fights_on_checks_to_stay_and_may_flee_in_any_later_round():
    table = ending(ANN, OUT, BOB)
    table.pick("test", dice=f"2 {BLUES_FIRST}")
    table.pick("stay", dice="6 6")
    table.activate("Ann").decline()
    table.activate("bob").decline(dice="1 6")
    assert (table.state.round, table.decision.seat, table.decision.kind) == (3, 0, "flee")
    table.pick("flee")
    assert table.game.over
    assert not table.state.players[0].conceded, "its Bottle test was rolled"


@pytest.mark.rule("campaign.flee.engaged", "campaign.flee.battle-ends")
def test_the_engaged_get_away_on_initiative_or_are_left_seriously_injured():
    table = ending(fighter("Quick", (11, 12)), fighter("Slow", (13, 12)), OUT, BOB)
    table.pick("fail", dice=BLUES_FIRST)
    assert "2 Engaged fighters must pass Initiative" in table.decision.prompt
    table.pick("flee", dice="4 3")
    assert table["Quick"].place is Place.FLED
    assert (table["Slow"].place, table["Slow"].posture) == (Place.TABLE, Posture.INJURED)
    assert table.game.over
    assert earned(table["bob"]) == []


@pytest.mark.rule("campaign.flee.battle-ends")
def test_a_gang_can_quit_while_it_is_ahead():
    boss = fighter("boss", (12, 2), rank="leader")
    table = campaign(ANN, OUT, boss, fighter("far", (22, 22)))
    table.shoot("Ann", "boss", dice="4 1 4 out 1 2")
    table.decline()
    table.activate("far").decline()
    table.pick("fail")
    table.pick("test", dice=f"1 {BLUES_FIRST}")
    table.pick("flee")
    assert [each.points for each in table.state.players] == [3, 1]
    assert table.game.result.winners == (0,)


@pytest.mark.rule("campaign.flee.battle-ends")
@pytest.mark.parametrize(("choice", "die", "defiled"), [("fail", "", True), ("test", "6 6", False)])
def test_only_a_gang_that_bottled_by_choice_concedes_the_scenarios_prize(choice, die, defiled):
    relic = Marker("relic-1", Kind.RELIC, Point(20, 4), owner=0)
    table = ending(ANN, OUT, BOB, scenario="sneak-attack", attacker=1, pieces=[relic])
    table.state.mission.alarm = True
    table.pick(choice, dice=f"{die} {BLUES_FIRST}")
    table.pick("flee")
    assert table.state.terrain.piece(relic.id).defiled == defiled


@pytest.mark.rule("campaign.apotheosis.desperation")
@pytest.mark.parametrize(("dice", "bottled"), [("6 1", False), ("2 3", True)])
def test_a_desperate_gang_keeps_the_lower_of_two_dice(dice, bottled):
    table = ending(ANN, OUT, BOB, blues={"desperate": True})
    assert "69% to fail" in table.decision.prompt  # 25 in 36
    table.pick("test", dice=f"{dice} {BLUES_FIRST}")
    assert table.state.players[0].bottled == bottled


@pytest.mark.rule("campaign.showdown.battle")
@pytest.mark.parametrize(("choice", "bottled"), [("test", False), ("fail", True)])
def test_in_a_showdown_a_bottle_test_is_failed_only_by_choice(choice, bottled):
    table = ending(ANN, OUT, BOB, blues={"showdown": True}, reds={"showdown": True})
    table.pick(choice, dice=BLUES_FIRST)
    assert table.state.players[0].bottled == bottled


def give_up(table, seat, dice=""):
    table._dice = dice.split()
    table.game.concede(seat)
    assert not table._dice
    assert table.game.result.winners == (1 - seat,)


@pytest.mark.rule("campaign.flee.giving-up")
def test_giving_up_is_bottling_out_and_fleeing_with_all_its_risks(tmp_path):
    down = fighter("Down", (6, 2), posture=Posture.INJURED)
    table = campaign(ANN, fighter("Slow", (11, 12)), down, BOB)
    give_up(table, 0, "3")
    wartable.save(table.game, tmp_path / "over.wartable")
    state = wartable.load(tmp_path / "over.wartable").state
    assert [(each.place, each.posture) for each in state.fighters[:3]] == [
        (Place.FLED, Posture.UPRIGHT),
        *[(Place.TABLE, Posture.INJURED)] * 2,
    ]
    assert state.players[0].bottled
    assert state.players[0].conceded


@pytest.mark.rule("campaign.flee.giving-up")
def test_giving_up_at_the_injury_dice_does_not_undo_the_hit():
    table = campaign(fighter("Ann", (2, 12), "skill.true-grit"), BOB, turn=1)
    table.shoot("bob", "Ann", dice="4 1 4 serious out")
    assert table.decision.kind == "keep-die"
    give_up(table, 0)
    assert (table["Ann"].place, table["Ann"].posture) == (Place.TABLE, Posture.INJURED)


@pytest.mark.rule("campaign.flee.giving-up")
def test_giving_up_before_a_last_gasp_does_not_save_the_fighter():
    table = campaign(fighter("Ann", (2, 12), "lasgun"), BOB, turn=1, hands=(["last-gasp"], []))
    table.shoot("bob", "Ann", dice="4 1 4 out")
    assert table.decision.kind == "tactic"
    give_up(table, 0, "6 3")
    assert (table["Ann"].place, table["Ann"].lasting) == (Place.OUT, (63,))
    assert earned(table["bob"]) == ["xp.take-out"]


@pytest.mark.parametrize("level", ["easy", "standard", "hard"])
def test_bots_quit_a_lost_battle_and_carry_on_with_an_even_one(level):
    bot = wartable.bot(level, seed=1, iterations=2)
    mob = [fighter(f"bob{n}", (4 + 3 * n, 20)) for n in range(4)]
    lost = ending(ANN, OUT, *mob)
    assert bot.choose(lost.game) == Pick("fail")
    lost.pick("fail", dice=BLUES_FIRST)
    assert bot.choose(lost.game) == Pick("flee")

    even = ending(ANN, OUT, BOB)
    assert bot.choose(even.game) == Pick("test")
    even.pick("test", dice=f"6 {BLUES_FIRST}")
    assert bot.choose(even.game) == Pick("stay")
