import pytest

from tests.underhive.scenarios.scene import play, scene
from tests.underhive.scenarios.stage import gang
from wartable.engine.options import PASS
from wartable.errors import IllegalChoice
from wartable.geometry.plane import Point
from wartable.underhive.armoury import carried
from wartable.underhive.content import Arm
from wartable.underhive.options import Go
from wartable.underhive.scenarios.briefing import briefing
from wartable.underhive.scenarios.sentries import glimpse
from wartable.underhive.state import Phase, Posture
from wartable.underhive.terrain import Door, Terrain

SCANNER = {0: ("wargear.bio-scanner",)}
STAY = Go(Point(10, 18), 0)


def watch(**details):
    """The sentry b0 looks east from (10, 18), and it is the defender's turn."""
    stage = scene("sneak-attack", **({"b0": (10, 18, 0), "a0": (30, 18)} | details))
    stage.state.terrain, stage.state.turn = Terrain(stage.state.terrain.tiles), 1
    return stage


@pytest.mark.rule("underhive.scenario.sentries", "underhive.scenario.sneak-attack")
def test_sentries_are_not_readied_nor_their_cards_playable_until_the_alarm():
    stage = watch()
    rules, battle = stage.battle.rules, stage.battle
    assert [rules.readies(battle, stage[each]) for each in ("a0", "b0")] == [True, False]
    assert [rules.locks_tactics(battle, seat) for seat in (0, 1)] == [False, True]
    stage.state.round = 5
    play(stage, "priority_rolled", (1, 6))
    assert rules.readies(battle, stage["b0"])
    assert not rules.locks_tactics(battle, 1)
    assert rules.special_turn(battle) is None


@pytest.mark.rule("underhive.scenario.sentries.move")
@pytest.mark.parametrize(("dice", "mover"), [((4, 3), 0), ((3, 3), 1), ((2, 3), 1)])
def test_the_attacker_moves_the_sentry_only_by_rolling_higher(dice, mover):
    stage = watch()
    play(stage, "special_turn", dice=dice)
    assert stage.ask.seat == mover
    with pytest.raises(IllegalChoice):
        stage.answer(Go(Point(4.9, 18)))
    stage.answer(Go(Point(5, 18), 180))
    assert (stage["b0"].at, stage["b0"].facing) == ((5, 18), 180)
    assert (stage.outcome, stage.state.turn, stage.state.activation) == (Phase.TURN, 0, None)


@pytest.mark.rule("underhive.scenario.sentries.move")
@pytest.mark.parametrize("answers", [("door-1", STAY), (PASS, STAY, "door-1")])
def test_a_sentry_may_work_one_door_before_or_after_moving(answers):
    stage = watch()
    stage.state.terrain = stage.state.terrain.plus(Door("door-1", Point(11.5, 18), 2, 90))
    play(stage, "special_turn")
    stage.answer(*answers)
    assert (stage.ask, stage.state.terrain.doors[0].open) == (None, True)


@pytest.mark.rule("underhive.scenario.sentries.spot")
@pytest.mark.parametrize(
    ("places", "prone", "need"),
    [
        ({"a0": (18, 18)}, False, 2),
        ({"a0": (18, 18)}, True, 3),
        ({"a0": (18, 18), "b1": (16, 18.7, 180)}, False, 4),
        ({"a0": (18, 18), "b1": (16, 18, 180)}, False, 6),
        ({"a0": (18, 18), "b1": (16, 18, 180)}, True, 7),
        ({"a0": (19.1, 18)}, False, None),  # out of range
        ({"a0": (5.9, 18)}, False, None),  # behind
        ({"a0": (6, 18)}, False, 2),  # behind, but within 3″
    ],
)
def test_what_a_sentry_needs_to_spot_at_eight_inches(places, prone, need):
    stage = watch(**places)
    stage["a0"].posture = Posture.PINNED if prone else Posture.UPRIGHT
    if "b1" in places:
        stage["b1"].sentry = False
    chance = glimpse(stage.battle, stage["a0"], 8)
    assert (chance and chance.need) == need


@pytest.mark.rule("underhive.wargear.bio-scanner")
@pytest.mark.parametrize(("screen", "need"), [({}, 2), ({"b1": (5, 18, 0)}, 5)])
def test_a_bio_scanner_spots_all_round_at_plus_one_but_never_on_a_one(screen, need):
    stage = watch(a0=(3, 18), gangs=(gang("a"), gang("b", perks=SCANNER)), **screen)
    stage["b1"].sentry = False
    assert glimpse(stage.battle, stage["a0"], 8).need == need


@pytest.mark.rule("underhive.scenario.sentries.spot", "underhive.scenario.sentries.spotter")
@pytest.mark.parametrize(
    ("dice", "spotted", "shoots"),
    [
        ((3, 3), False, False),
        ((3, 4, 1), False, False),
        ((3, 4, 2, 3), True, False),
        ((3, 4, 2, 4), True, True),
    ],
)
def test_a_spotter_is_readied_and_may_shoot_if_it_passes_an_initiative_check(dice, spotted, shoots):
    stage = watch(a0=(18, 18))
    play(stage, "special_turn", dice=(1, 1, *dice))
    stage.answer(STAY)
    assert (stage["b0"].ready, stage["b0"].sentry) == (spotted, not spotted)
    assert (stage.ask is not None and stage.ask.kind == "shot") == shoots
    assert (stage.dice, stage.state.mission.alarm) == ([], False)


@pytest.mark.rule("underhive.scenario.sentries.spotter", "underhive.scenario.sentries.alarm")
@pytest.mark.parametrize("silenced", [False, True])
def test_an_engaged_sentry_raises_the_alarm_in_the_next_turn_unless_silenced(silenced):
    stage = watch(a0=(11, 18))
    play(stage, "startled", stage["b0"], stage["a0"])
    assert (stage.ask, stage["b0"].ready) == (None, True)
    assert "b0 is about to raise it" in briefing(stage.battle, 0).status
    if silenced:
        stage["b0"].posture = Posture.INJURED
    play(stage, "special_turn")
    assert stage.state.mission.alarm != silenced
    assert stage.outcome is (Phase.TURN if silenced else Phase.END)


@pytest.mark.rule("underhive.scenario.sentries.alarm", "underhive.attachment.gunshroud")
@pytest.mark.parametrize(
    ("arm", "dice", "alarm"),
    [
        ("autogun", (3, 3), False),  # Strength 3
        ("autogun", (3, 4), True),
        ("frag-grenade", (2, 2), False),  # Strength 3, Blast
        ("frag-grenade", (2, 3), True),
        (Arm("autogun", ("attachment.gunshroud",)), (6, 6), False),
    ],
)
def test_a_shot_is_heard_on_ten(arm, dice, alarm):
    stage = watch(gangs=(gang("a", arms=[arm]), gang("b")))
    play(stage, "fired", stage["a0"], carried(stage.battle, stage["a0"])[0], dice=dice)
    assert (stage.state.mission.alarm, stage.state.cut_short) == (alarm, alarm)


@pytest.mark.rule("underhive.scenario.sentries.alarm")
def test_a_defenders_shot_raises_no_alarm():
    stage = watch()
    play(stage, "fired", stage["b0"], carried(stage.battle, stage["b0"])[0], dice=(6, 6))
    assert not stage.state.mission.alarm


@pytest.mark.rule("underhive.scenario.sentries.alarm")
@pytest.mark.parametrize(
    ("round_", "faces", "alarm"), [(4, (1, 6), False), (5, (2, 6), True), (5, (3, 1), False)]
)
def test_from_round_five_a_low_priority_roll_raises_the_alarm(round_, faces, alarm):
    stage = watch()
    stage.state.round = round_
    play(stage, "priority_rolled", faces)
    assert stage.state.mission.alarm == alarm


@pytest.mark.rule("underhive.scenario.sentries.alarm")
@pytest.mark.parametrize(("phase", "cut_short"), [(Phase.ACTIVATION, True), (Phase.END, False)])
def test_a_shot_heard_in_the_end_phase_does_not_cost_the_next_round(phase, cut_short):
    stage = watch()
    stage.state.phase = phase
    play(stage, "fired", stage["a0"], carried(stage.battle, stage["a0"])[0], dice=(6, 6))
    assert (stage.state.mission.alarm, stage.state.cut_short) == (True, cut_short)
