"""Sabotage and the Rescue Mission. The prize is at 12, 18, and seat 0 attacks."""

from dataclasses import replace

import pytest

from tests.underhive.scenarios.scene import play, points, scene
from tests.underhive.scenarios.stage import gang
from tests.underhive.scenarios.test_gang_war_play import concede
from tests.underhive.scenarios.test_victory import fall, winners
from wartable.engine.options import PASS
from wartable.errors import IllegalChoice
from wartable.geometry.plane import Point
from wartable.underhive import blasts, melee
from wartable.underhive.actions.registry import ACTIONS
from wartable.underhive.aiming import Stance
from wartable.underhive.armoury import carried
from wartable.underhive.forecast import shot_forecast, strike_forecast
from wartable.underhive.options import Shoot, Strike
from wartable.underhive.scenarios.briefing import briefing
from wartable.underhive.state import Gun, Place
from wartable.underhive.strikes import Bout
from wartable.underhive.targeting import Gunner
from wartable.underhive.terrain import Kind, Marker, Terrain


def raid(scenario, *markers, **places):
    stage = scene(scenario, **places)
    stage.state.terrain = Terrain(stage.state.terrain.tiles, markers=markers)
    stage.battle.rules.adopt(stage.battle)
    stage.state.mission.alarm = True
    return stage


def sabotage(wounds=4, **places):
    return raid("sabotage", Marker("target", Kind.TARGET, Point(12, 18), wounds=wounds), **places)


def rescue(count=1, **places):
    """The captives are the first of the attackers who are not placed."""
    cells = [Marker(f"cell{n}", Kind.CAPTIVE, Point(12 + 4 * n, 18)) for n in range(count)]
    return raid("rescue-mission", *cells, **places)


def punch(stage, *dice):
    stage.dice = list(dice)
    stage.run(melee.attack(stage.battle, stage["a0"], Bout(("target",))))


def free(stage, face):
    action, stage.dice = ACTIONS["free-captive"], [face]
    (act,) = action.options(stage.battle, stage["a0"])
    stage.run(action.perform(stage.battle, stage["a0"], act))


def lasgun_shot(stage):
    mode = stage.battle.content.weapons["lasgun"].modes[0]
    return Shoot(Gun(0, mode.id), "target")


LASGUNS = gang("a", arms=("lasgun",)), gang("b", arms=("lasgun",))


@pytest.mark.rule("underhive.scenario.sabotage.target")
def test_the_target_is_shot_at_plus_two_with_toughness_six_and_a_five_up_save():
    """At Long range, where a lasgun has no bonus."""
    stage = sabotage(a0=(1, 1, 45), b0=(20, 18, 180), gangs=LASGUNS)

    odds = shot_forecast(stage.battle, stage["a0"], lasgun_shot(stage), Stance())
    assert (odds.aims[0].need, odds.wound_need, odds.save_need) == (2, 6, 5)
    assert odds.fates["target"].wounded == pytest.approx(5 / 6 * 1 / 6 * 4 / 6)
    with pytest.raises(IllegalChoice, match="guarding"):
        Gunner(stage.battle, stage["b0"], Stance()).check(lasgun_shot(stage))


@pytest.mark.rule("underhive.scenario.sabotage.target")
@pytest.mark.parametrize(("save", "left"), [(4, 3), (5, 4)])
def test_blows_hit_the_target_without_a_roll(save, left):
    stage = sabotage(a0=(10.5, 18), b0=(13.5, 18))
    assert [len(ACTIONS["fight"].options(stage.battle, stage[e])) for e in ("a0", "b0")] == [1, 0]
    odds = strike_forecast(stage.battle, stage["a0"], Strike(), Bout(("target",)))
    assert odds.fates["target"].wounded == pytest.approx(1 / 6 * 4 / 6)
    punch(stage, 6, save)
    assert stage.state.terrain.piece("target").wounds == left
    assert stage.state.mission.saboteurs == ("a0",) * (4 - left)


def area_weapon(stage, id_, trait):
    return next(each for each in carried(stage.battle, stage[id_]) if each.has(trait))


@pytest.mark.rule("underhive.scenario.sabotage.target")
@pytest.mark.parametrize(
    ("arm", "trait", "dice", "chance"),
    [
        # To hit, to wound and to save.
        ("frag-grenade", "blast", [4, 6, 4], 3 / 6 * 1 / 6 * 4 / 6),
        # Firepower, one pellet, to wound and to save.
        (
            "combat-shotgun",
            "template",
            ["1", 1, 6, 4],
            sum(1 - (1 - 1 / 6 * 4 / 6) ** pellets for pellets in range(1, 7)) / 6,
        ),
    ],
)
def test_an_attackers_blast_or_template_hits_the_target_that_it_covers(arm, trait, dice, chance):
    stage = sabotage(a0=(6, 18), gangs=(gang("a", arms=(arm,)), gang("b")))
    weapon = area_weapon(stage, "a0", trait)
    shot = Shoot(weapon.gun, point=Point(12, 18))
    assert shot in Gunner(stage.battle, stage["a0"], Stance()).options()
    odds = shot_forecast(stage.battle, stage["a0"], shot, Stance())
    assert odds.wreckage["target"].wounded == pytest.approx(chance)

    stage.dice = dice
    stage.run(blasts.fire(stage.battle, stage["a0"], weapon, shot.point, Stance()))
    assert (stage.state.terrain.piece("target").wounds, stage.dice) == (3, [])
    assert stage.state.mission.saboteurs == ("a0",)


@pytest.mark.rule("underhive.scenario.sabotage.target")
@pytest.mark.parametrize(
    ("thrower", "arm", "x"),
    [("b0", "frag-grenade", 12), ("a0", "choke-grenade", 12), ("a0", "frag-grenade", 9.4)],
)
def test_the_target_is_safe_from_its_owners_from_gas_and_outside_the_blast(thrower, arm, x):
    gangs = gang("a", arms=(arm,)), gang("b", arms=(arm,))
    stage = sabotage(**{thrower: (6, 18)}, gangs=gangs)
    weapon, stage.dice = area_weapon(stage, thrower, "blast"), [6, 6, 1]
    stage.run(blasts.fire(stage.battle, stage[thrower], weapon, Point(x, 18), Stance()))
    assert (stage.state.terrain.piece("target").wounds, stage.dice) == (4, [6, 1])


@pytest.mark.rule("underhive.scenario.sabotage")
@pytest.mark.parametrize(("lost", "result"), [(["a2"], (0,)), (["a2", "a3"], ())])
def test_saboteurs_win_by_wrecking_it_with_under_half_lost(lost, result):
    stage = sabotage(1, a0=(10.5, 18), a1=(1, 1), a2=(3, 9), a3=(6, 9))
    play(stage, "closing")
    assert (stage.ask, winners(stage)) == (None, (1,))
    punch(stage, 6, 1)
    play(stage, "closing")
    stage.answer("a1")
    fall(stage, *lost)
    assert (winners(stage), stage.state.mission.wrecker) == (result, "a0")


@pytest.mark.rule("underhive.scenario.sabotage", "underhive.scenario.rescue-mission")
@pytest.mark.parametrize("begin", [sabotage, rescue])
def test_a_d6_of_defenders_come_only_after_the_alarm_and_conceding_gives_the_prize_up(begin):
    stage = begin(a0=(12, 10), b0=(12, 30), gangs=(gang("a"), gang("b", 8)))
    for alarm, coming in ((False, 0), (True, 5)):
        stage.state.mission.alarm = alarm
        play(stage, "reinforce", dice=(5,))
        assert len(stage.placed(Place.WAITING, 1)) == coming
    concede(stage, 1)
    assert (winners(stage), points(stage), stage.state.terrain.markers) == ((0,), [1, 0], ())


@pytest.mark.rule("underhive.scenario.rescue-mission.free")
@pytest.mark.parametrize(("face", "place"), [(2, Place.HOME), (3, Place.TABLE)])
def test_a_captive_is_freed_on_a_three_and_is_not_ready(face, place):
    stage = rescue(a0=(10, 18), a2=(9.8, 18.9), b0=(14, 18))
    assert not any(ACTIONS["free-captive"].options(stage.battle, stage[e]) for e in ("a2", "b0"))
    assert briefing(stage.battle, 0).marks[0].label == "Captive: a1"
    free(stage, face)
    assert (stage["a1"].place, stage["a1"].ready) == (place, False)
    assert stage.state.mission.rescuers == ("a0",) * (face == 3)


@pytest.mark.rule("underhive.scenario.rescue-mission.break-free")
@pytest.mark.parametrize(
    ("dice", "before", "place", "after"),
    [
        ((5, 5), 0, Place.TABLE, 0),
        ((5, 4), 0, Place.HOME, 0),
        ((2, 2), 0, Place.HOME, 0),
        ((1, 2), 0, Place.HOME, 1),
        ((1, 2), 2, Place.OUT, 3),
    ],
)
def test_a_captive_of_strength_three_breaks_free_on_ten_and_is_hurt_on_three(
    dice, before, place, after
):
    stage = rescue(a0=(5, 5))
    stage["a1"].flesh_wounds = before
    play(stage, "closing", dice=dice)
    stage.answer("yes")
    assert (stage["a1"].place, stage["a1"].flesh_wounds) == (place, after)


@pytest.mark.rule("underhive.scenario.rescue-mission")
@pytest.mark.parametrize(("count", "leaves", "result"), [(1, 1, (0,)), (2, 1, ()), (1, 0, (1,))])
def test_a_rescue_needs_every_captive_off_the_table(count, leaves, result):
    stage = rescue(count, a0=(10, 18), b0=(20, 30))
    free(stage, 6)
    stage["a1"].at = Point(1, 18)
    play(stage, "closing")
    stage.answer("a1" if leaves else PASS)
    assert winners(stage) == result


@pytest.mark.rule("underhive.scenario.rescue-mission")
def test_a_loose_captive_walks_out_when_no_defender_is_left():
    stage = rescue(2, a0=(10, 18))
    free(stage, 6)
    assert (winners(stage), stage.state.mission.escaped) == ((), ("a1",))


@pytest.mark.rule("underhive.scenario.rescue-mission")
def test_the_gaolers_cards_wait_for_the_alarm():
    stage = rescue(a0=(10, 18))
    locks = stage.battle.rules.locks_tactics
    assert not locks(stage.battle, 1)
    stage.state.mission = replace(stage.state.mission, alarm=False)
    assert [locks(stage.battle, seat) for seat in (0, 1)] == [False, True]
