"""Profiles, measuring, sight, checks and the four statuses."""

from math import ceil

import pytest

from tests.underhive.rules.fittings import (
    DOORWAY,
    INJURED,
    PARTITION,
    PINNED,
    UPRIGHT,
    ZED,
    allowed,
    door,
    end_phase,
    labels,
    marker,
    notes,
)
from tests.underhive.table import fighter, go, position
from wartable import IllegalChoice
from wartable.engine.options import DONE
from wartable.underhive.characteristics import attacks, move, strength, toughness
from wartable.underhive.checks import needed
from wartable.underhive.content import Profile
from wartable.underhive.dice import BEARING, D3, SCATTER
from wartable.underhive.measuring import apart, within
from wartable.underhive.options import Act, Turn
from wartable.underhive.sight import Cover, cover, sees
from wartable.underhive.state import Boon, Until
from wartable.underhive.status import Status
from wartable.underhive.words import Modifier


@pytest.mark.rule("underhive.general.profile")
def test_a_profile_is_the_books_twelve_characteristics():
    goliath = Profile(4, 4, 4, 4, 4, 1, 4, 1, 8, 5, 9, 8)
    table = position(fighter("Ann", (2, 2), **goliath._asdict()), ZED)
    battle, ann = table.battle, table["Ann"]
    amounts = [each(battle, ann) for each in (move, strength, toughness, attacks)]
    assert [*amounts, ann.wounds] == [4, 4, 4, 1, 1]
    rolled = "weapon_skill ballistic_skill initiative leadership cool willpower intelligence"
    assert [needed(battle, ann, each) for each in rolled.split()] == [4, 4, 4, 8, 5, 9, 8]


@pytest.mark.rule("underhive.general.modifiers")
def test_a_bonus_raises_an_amount_and_lowers_a_number_to_roll():
    boon = Boon("strength", 1, Until.ROUND, "A tonic", "general.modifiers")
    table = position(fighter("Ann", (2, 2), boons=(boon,)), ZED)
    assert strength(table.battle, table["Ann"]) == 4
    assert needed(table.battle, table["Ann"], "initiative", [Modifier(1, "", "")]) == 3


@pytest.mark.rule("underhive.general.no-premeasuring")
@pytest.mark.parametrize("open_measuring", [True, False])
def test_by_the_book_a_refused_move_does_not_tell_the_distance(open_measuring):
    table = position(fighter("Ann", (2, 2)), ZED, open_measuring=open_measuring)
    table.act("Ann", "move")
    with pytest.raises(IllegalChoice) as refused:
        table.game.legal(go((19, 2)))
    assert ("17" in str(refused.value)) == open_measuring


@pytest.mark.rule("underhive.general.no-premeasuring")
@pytest.mark.parametrize("open_measuring", [True, False])
def test_a_hopeless_charge_is_legal_and_by_the_book_it_is_listed_like_any_other(open_measuring):
    table = position(
        fighter("Ann", (2, 2)), fighter("cy", (2, 6)), ZED, open_measuring=open_measuring
    )
    assert ("Charge zed" in labels(table)) != open_measuring
    table.charge("Ann", "zed", go((9, 2)), dice="2")
    assert (table["Ann"].at, table.decision.seat) == ((9, 2), 1)


@pytest.mark.rule("underhive.general.measuring")
@pytest.mark.parametrize("posture", [UPRIGHT, PINNED, INJURED])
@pytest.mark.parametrize(("x", "near"), [(9.5, True), (9.51, False)])
def test_distance_is_between_base_edges_and_includes_the_limit(posture, x, near):
    table = position(fighter("Ann", (2, 2)), fighter("bob", (x, 2), base=2.0, posture=posture))
    assert within(table.battle, table["Ann"], table["bob"], 6) == near


@pytest.mark.rule("underhive.general.measuring-round-walls", "underhive.terrain.wall")
def test_four_inches_to_the_corner_and_two_beyond_it_make_six():
    walls = {(column, row) for column in range(5) for row in range(5)}
    table = position(
        fighter("Ann", (10 + 4.5 * 0.28, 10 - 4.5 * 0.96)),
        fighter("bob", (10 - 2.5 * 0.96, 10 + 2.5 * 0.28)),
        walls=walls,
    )
    assert apart(table.battle, table["Ann"], table["bob"]) == pytest.approx(6)


@pytest.mark.rule("underhive.general.measuring-round-walls", "underhive.terrain.wall")
@pytest.mark.parametrize(("walls", "open_"), [((), True), (PARTITION, False)])
def test_a_wall_stops_measuring_sight_shots_and_moves(walls, open_):
    table = position(
        fighter("Ann", (11, 5), "lasgun"), fighter("bob", (15, 5), ready=False), ZED, walls=walls
    )
    assert within(table.battle, table["Ann"], table["bob"], 6) == open_
    assert sees(table.battle, table["Ann"], table["bob"]) == open_
    assert allowed(table, table.shot("Ann", "bob")) == open_
    table.act("Ann", "move")
    assert allowed(table, go((15, 2.5))) == open_


@pytest.mark.rule("underhive.general.roll-off")
@pytest.mark.parametrize(("dice", "winner"), [([5, 4], 0), ([1, 2], 1), ([3, 3, 6, 6, 2, 5], 1)])
def test_the_higher_die_wins_a_roll_off_and_ties_are_rolled_again(dice, winner):
    flow = position(fighter("Ann", (2, 2)), ZED).battle.roll_off("Who goes first")
    next(flow)
    for face in dice[:-1]:
        flow.send((face,))
    with pytest.raises(StopIteration) as finished:
        flow.send((dice[-1],))
    assert finished.value.value == winner


@pytest.mark.rule("underhive.general.vision-arc")
@pytest.mark.parametrize(
    ("y", "seen"),
    [(12, True), (17, True), (17.7, True), (17.72, False), (6.3, True), (6.28, False)],
)
def test_any_part_of_a_base_within_45_degrees_of_the_front_is_in_the_arc(y, seen):
    """The arc's edge passes (7, 17). A base of radius 0.5 meets it from 0.707 further on."""
    table = position(fighter("Ann", (2, 12)), fighter("bob", (7, y)))
    assert sees(table.battle, table["Ann"], table["bob"]) == seen


@pytest.mark.rule("underhive.general.line-of-sight")
@pytest.mark.parametrize(("y", "seen"), [(11.6, True), (11.4, False)])
def test_sight_runs_from_the_centre_to_any_part_of_the_other_base(y, seen):
    walls = {(column, 5) for column in range(3, 6)}
    table = position(fighter("Ann", (2, 12)), fighter("bob", (14, y)), walls=walls)
    assert sees(table.battle, table["Ann"], table["bob"]) == seen


@pytest.mark.rule("underhive.general.line-of-sight", "underhive.terrain.obstacle")
def test_obstacles_and_fighters_give_cover_but_leave_sight_open():
    ann, bob = fighter("Ann", (2, 12)), fighter("bob", (14, 12))
    for table in (
        position(ann, bob, pieces=[marker("obstacle", (10, 12))]),
        position(ann, bob, fighter("cal", (10, 12))),
    ):
        assert sees(table.battle, table["Ann"], table["bob"])
        assert cover(table.battle, table["Ann"], table["bob"]) is Cover.FULL


@pytest.mark.rule("underhive.general.check-d6")
@pytest.mark.parametrize(
    ("initiative", "die", "passed"), [(4, 4, True), (4, 3, False), (1, 1, True), (7, 6, False)]
)
def test_initiative_is_checked_on_one_die_with_no_special_faces(initiative, die, passed):
    ann = fighter("Ann", (2, 2), "skill.spring-up", posture=PINNED, initiative=initiative)
    assert (position(ann, ZED, dice=str(die)).decision.kind == "spring-up") == passed


@pytest.mark.rule("underhive.general.check-d6")
def test_a_d3_is_a_d6_halved_and_rounded_up():
    assert list(D3.faces) == [ceil(face / 2) for face in range(1, 7)]


@pytest.mark.rule("underhive.general.check-2d6")
@pytest.mark.parametrize(("dice", "passed"), [("3 4", True), ("6 6", True), ("3 3", False)])
def test_cool_is_checked_on_two_dice_and_high_is_good(dice, passed):
    table = end_phase(fighter("Ann", (2, 2), broken=True), ZED, dice=dice + " 1 1" * (not passed))
    assert table["Ann"].broken != passed


@pytest.mark.rule("underhive.general.templates")
def test_the_flame_is_eight_inches_long():
    for x, hit in ((10.95, True), (11.05, False)):
        table = position(fighter("Ann", (2, 12), "chem-thrower"), fighter("bob", (x, 12)))
        table.shoot("Ann", (8, 12), dice="1" + " 1" * hit)
        assert ("bob" in notes(table, "template.hits")[-1]) == hit


@pytest.mark.rule("underhive.general.templates")
@pytest.mark.parametrize(
    ("grenade", "width", "die"), [("frag-grenade", 3, " 1 1"), ("photon-flash", 5, " 6")]
)
@pytest.mark.parametrize("hit", [True, False])
def test_blast_markers_are_three_or_five_inches_across(grenade, width, die, hit):
    bob = fighter("bob", (8 + width / 2 + (0.5 if hit else 0.55), 12))
    table = position(fighter("Ann", (2, 12), grenade), bob)
    table.shoot("Ann", (8, 12), dice="6" + die * hit + " 6")
    assert (table.status("bob") is Status.PINNED) == hit


@pytest.mark.rule("underhive.general.templates")
def test_the_scatter_die_shows_a_hit_one_time_in_three_and_points_any_way():
    assert SCATTER.faces.count("hit") * 3 == len(SCATTER.faces)
    assert sorted(BEARING.faces) == list(range(360))


@pytest.mark.rule("underhive.general.directly-towards-away", "underhive.move.involuntary")
def test_directly_away_is_along_the_line_through_both_centres():
    table = position(fighter("Ann", (2, 2), "stub-cannon", facing=45), fighter("bob", (6, 5)))
    table.shoot("Ann", "bob", dice="6 1 1")
    assert table["bob"].at == pytest.approx((6.8, 5.6))


@pytest.mark.rule("underhive.general.directly-towards-away", "underhive.move.involuntary")
@pytest.mark.parametrize(
    ("scene", "x", "stop"),
    [({"walls": PARTITION}, 11, 11.5), ({"walls": DOORWAY, "pieces": [door()]}, 11.5, 12)],
)
def test_a_move_directly_away_halts_at_a_wall_or_a_shut_door(scene, x, stop):
    table = position(fighter("Ann", (5, 13), "stub-cannon"), fighter("bob", (x, 13)), **scene)
    table.shoot("Ann", "bob", dice="6 1 1")
    assert table["bob"].at == pytest.approx((stop, 13))


@pytest.mark.rule(
    "underhive.status.exactly-one", "underhive.status.active", "underhive.status.engaged"
)
@pytest.mark.parametrize("broken", [False, True])
@pytest.mark.parametrize(
    ("posture", "x", "expected"),
    [
        (UPRIGHT, 6.1, Status.ACTIVE),
        (UPRIGHT, 6, Status.ENGAGED),
        (PINNED, 9, Status.PINNED),
        (INJURED, 9, Status.INJURED),
        (INJURED, 6, Status.INJURED),
    ],
)
def test_a_fighter_has_one_status_whether_or_not_it_is_broken(broken, posture, x, expected):
    table = position(fighter("Ann", (5, 5)), fighter("bob", (x, 5), posture=posture, broken=broken))
    assert table.status("bob") is expected


@pytest.mark.rule("underhive.status.active", "underhive.status.engaged")
def test_touching_a_friend_or_a_seriously_injured_enemy_is_not_being_engaged():
    table = position(
        fighter("Ann", (5, 5)), fighter("Bea", (4, 5)), fighter("bob", (6, 5), posture=INJURED)
    )
    assert table.status("Ann") is Status.ACTIVE


@pytest.mark.rule("underhive.status.prone")
@pytest.mark.parametrize("posture", [PINNED, INJURED])
def test_the_prone_have_no_arc_and_screen_nobody(posture):
    table = position(
        fighter("Ann", (2, 12)), fighter("Bea", (6, 12), posture=posture), fighter("bob", (10, 12))
    )
    assert not sees(table.battle, table["Bea"], table["bob"])
    assert cover(table.battle, table["Ann"], table["bob"]) is Cover.OPEN


@pytest.mark.rule("underhive.status.pinned-contacted")
def test_a_pinned_fighter_rises_when_touched_and_its_owner_faces_it():
    table = position(fighter("Ann", (2, 12)), fighter("bob", (7, 12), posture=PINNED))
    table.charge("Ann", "bob", go((6, 12)), dice="1")
    assert (table.decision.kind, table.decision.seat) == ("facing", 1)
    table.choose(Turn(135))
    assert (table.status("bob"), table["bob"].facing) == (Status.ENGAGED, 135)
    assert table["bob"].ready


@pytest.mark.rule("underhive.status.pinned-contacted", "underhive.recovery.test")
def test_a_fighter_that_recovers_beside_an_enemy_is_engaged_at_once():
    table = end_phase(
        fighter("Ann", (5, 5), posture=INJURED), fighter("bob", (6, 5)), dice="1 flesh"
    )
    table.choose("Face bob")
    assert table.status("Ann") is table.status("bob") is Status.ENGAGED


@pytest.mark.rule("underhive.status.seriously-injured", "underhive.action.crawl")
def test_the_seriously_injured_can_only_crawl():
    table = position(fighter("Ann", (2, 12), "lasgun", posture=INJURED), fighter("bob", (6, 12)))
    assert table.decision.options == (Act("crawl"), DONE)
    for attack in (table.shot("Ann", "bob"), table.shot("Ann", "bob", action="blind-fire")):
        assert table.refusal(attack) == "underhive.action.by-status"


@pytest.mark.rule("underhive.status.seriously-injured")
def test_the_seriously_injured_do_not_strike_back():
    table = position(fighter("Ann", (5, 5)), fighter("bob", (6, 5), facing=180))
    table.act("Ann", "fight", dice="6 6 serious")
    table.decline()
    assert (table.decision.kind, table.decision.seat) == ("move", 0)
