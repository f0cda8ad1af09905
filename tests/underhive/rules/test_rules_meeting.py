"""What happens where one rule runs into another."""

import pytest

from tests.underhive.rules.brawl import ann, asked, bob, fight, told
from tests.underhive.rules.firing_range import rule
from tests.underhive.rules.fittings import (
    DOORWAY,
    INJURED,
    SHOT_PINNED,
    UPRIGHT,
    ZED,
    door,
    end_phase,
    is_out,
    kind_of,
    marker,
    notes,
)
from tests.underhive.table import box, fighter, go, position
from wartable.engine.options import DONE
from wartable.underhive.content import Arm
from wartable.underhive.options import Act, Activate, Play
from wartable.underhive.state import Phase

OVERWATCH = "skill.overwatch"


def watched(*kit, own=(), changes=None, **more):
    """bob faces Ann from 9″ away."""
    mover = fighter("Ann", (2, 12), *own, **changes or {})
    return position(mover, bob(*kit, OVERWATCH, at=(12, 12)), ZED, **more)


@rule("skill.overwatch", "trait.smoke")
@pytest.mark.parametrize(("fitted", "seat"), [(("attachment.infra-sight",), 1), ((), 0)])
def test_only_an_infra_sight_keeps_overwatch_through_smoke(fitted, seat):
    table = watched(Arm("lasgun", fitted), pieces=[marker("smoke", (6, 12))])
    table.act("Ann", "move")
    assert table.decision.seat == seat


@rule("skill.overwatch")
def test_the_watcher_is_told_what_is_declared():
    table = watched("lasgun")
    table.charge("Ann", "bob")
    assert table.decision.prompt.startswith("Ann declares Charge.")


@rule("skill.overwatch")
def test_an_overwatch_grenade_cannot_be_dropped_at_the_throwers_feet():
    table = watched("frag-grenade")
    table.act("Ann", "move")
    assert table.refusal(table.shot("bob", (12, 12))) == "underhive.shooting.declare"


@rule("skill.overwatch", "tactics.play")
def test_overwatch_foils_a_card_that_costs_an_action():
    table = watched("lasgun", hands=(["beast-lure"], []))
    table.activate("Ann").choose(Play("beast-lure"), "Shoot Ann", dice=SHOT_PINNED)
    assert told(table, "Ann's Beast Lure is foiled")
    assert table.state.players[0].played == ("beast-lure",)
    assert not table.state.terrain.markers
    assert asked(table) == (1, "action")


@rule("tactics.play")
def test_group_tactics_bars_a_card_action_that_the_first_did_not_take():
    hands = (["group-tactics", "beast-lure"], [])
    table = position(ann(), fighter("Bea", (4, 4)), ZED, hands=hands)
    table.choose(Play("group-tactics"), "Ann", Activate(table.id("Bea")), "Ann", Act("aim"), DONE)
    assert table.state.activation.fighter == table.id("Bea")
    assert table.refusal(Play("beast-lure")) == "underhive.tactics.play"


@rule("tactics.play")
def test_a_burning_fighter_may_be_given_stimm_surge_as_it_activates():
    hands = (["stimm-surge"], [])
    table = position(ann(burning=True), ZED, hands=hands, houses=("goliath", "escher"))
    table.choose(Play("stimm-surge"), "Drop and roll", dice="1 4")
    assert told(table, "Strength 3 against Toughness 4")


@rule("action.charge-free-fight")
def test_a_charger_that_fell_short_gets_no_fight_from_a_counter_charge():
    table = position(
        ann(at=(2, 12)),
        bob(at=(12, 12)),
        ZED,
        hands=([], ["counter-charge"]),
        houses=("goliath", "escher"),
    )
    table.charge("Ann", "bob", go((8, 12)), dice="1")
    table.choose(Play("counter-charge"), "bob", go((9, 12)), dice="1")
    assert table.status("Ann") == "Engaged"
    assert asked(table) == (1, "activate")


@rule("hit.sequence", "trait.pulverise")
def test_pulverise_uses_toughness_as_it_was_when_the_hits_landed():
    table = position(ann("renderizer", attacks=2), bob(toughness=4), ZED)
    fight(table, "4 4 6 6 flesh flesh 1 flesh flesh 3")
    assert notes(table, "trait.pulverise") == ["Pulverise, on 4+: 1.", "Pulverise, on 4+: 3."]


@rule("hit.sequence", "trait.toxin")
def test_toxin_uses_toughness_as_it_was_when_the_hit_landed():
    """The shove takes bob out of the sludge before he resists."""
    kit = ("stiletto-knife", "skill.bull-charge")
    table = position(ann(*kit, at=(6, 8)), bob(at=(11, 8)), ZED, sludge=[box(10.6, 7, 11.2, 9)])
    table.charge("Ann", "bob", go((10, 8)), "ttack with", dice="1 4 1")
    table.decline(dice="6 3 3 4")
    assert told(table, "adding Toughness 2")
    assert table["bob"].posture is INJURED


@rule("action.headbutt", "injury.free-coup-de-grace")
def test_a_headbutt_that_fells_a_foe_earns_the_finishing_blow():
    table = position(ann("skill.headbutt"), bob(), ZED)
    table.act("Ann", "headbutt", "bob", "Coup de Grace", dice="6 6 6 serious serious")
    assert is_out(table, "bob")


@rule("trait.flash-blinded", "injury.free-coup-de-grace")
def test_a_blinded_fighter_gives_no_finishing_blow_after_its_reaction():
    table = position(ann(), bob(blinded=True), fighter("Bea", (2, 2)), ZED)
    fight(table, "1")
    table.choose("ttack with", dice="6 6 serious")
    assert (table["Ann"].place, table["Ann"].posture) == ("table", INJURED)
    assert asked(table) == (1, "activate")


@rule("trait.knockback-follow-up", "status.pinned-contacted")
def test_a_foe_pinned_at_the_brink_rises_as_soon_as_it_is_followed():
    pit = box(10, 7, 11.5, 9)
    table = position(ann("spud-jacker", at=(8, 8)), bob(at=(9, 8)), ZED, pitfalls=[pit])
    fight(table, "4 6", "Follow up")
    assert asked(table) == (1, "facing")
    assert not told(table, "To wound")


@rule("broken.run", "terrain.beast-lair")
def test_a_run_for_cover_that_ends_near_the_lair_risks_the_beast():
    lair = marker("lair", (2, 4))
    table = end_phase(ann(at=(12, 4), broken=True), ZED, pieces=[lair], dice="1 1 5 5")
    table.choose(table.decision.options[0], dice="1")
    assert len(notes(table, "terrain.beast-lair")) == 1


@rule("broken.run", "terrain.beast-lair")
def test_a_run_that_starts_and_ends_near_the_lair_rolls_once():
    lair = marker("lair", (2, 4))
    table = end_phase(ann(at=(6, 4), broken=True), ZED, pieces=[lair], dice="1 1 1 1 1")
    table.choose(table.decision.options[0])
    assert len(notes(table, "terrain.beast-lair")) == 1


def past_a_trap(*others):
    """A gas trap lies just within 2″ of the way east along y = 12."""
    pieces = [marker("gas-trap", (6, 14.5))]
    return position(fighter("Ann", (2, 12)), *others, ZED, pieces=pieces).activate("Ann")


@rule("trap.risk", "nerve.trigger")
def test_nerves_are_tested_before_a_move_goes_on_past_a_trap():
    table = past_a_trap(fighter("Bea", (5, 15.5)))
    table.move("Ann", (7, 12), dice="4 1 1 1 6 out 1 1 1 1")
    assert table["Ann"].broken
    assert table["Ann"].at.x < 5
    assert table.decision.rule == "underhive.broken.run"


@rule("trap.risk")
def test_a_move_is_chosen_afresh_when_the_trap_has_removed_an_enemy():
    table = past_a_trap(fighter("bob", (7, 15.5)))
    table.move("Ann", (7, 12), dice="4 1 1 1 6 out")
    assert asked(table) == (0, "move")
    assert table["Ann"].at.x < 5


@rule("trap.door", "trap.melta", "status.pinned-contacted")
def test_foes_pinned_by_a_trap_that_a_rigged_door_sets_off_get_up_at_once():
    table = position(
        fighter("Ann", (2, 2)),
        fighter("Bea", (9.5, 12.5)),
        fighter("bob", (9.5, 13.5)),
        walls=DOORWAY,
        pieces=[door(), marker("melta-trap", (11.5, 13))],
        hands=([], ["rigged-door"]),
    )
    table.act("Ann", "aim", "", Play("rigged-door"), "Face", "Face", dice="4 6 6")
    assert kind_of(table, "melta-trap") is None
    assert told(table, "The door opens.")
    assert (table["Bea"].posture, table["bob"].posture) == (UPRIGHT, UPRIGHT)


@rule("round.phases")
def test_an_alarm_in_the_end_phase_does_not_cost_the_next_action_phase():
    table = position(ann(), ZED, phase=Phase.ROUND_END, cut_short=True, dice="6 1")
    assert (table.state.round, asked(table)) == (2, (0, "action"))


@rule("action.force-door")
def test_no_roll_is_said_to_need_less_than_1():
    locked = door(terminals=((12, 11),))
    table = position(ann(at=(12, 13), strength=10), ZED, walls=DOORWAY, pieces=[locked])
    table.act("Ann", "force-door", "door", dice="1")
    assert told(table, "Force Door, on 1+")
