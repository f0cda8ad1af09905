"""The fantasy battle's decisions, made with the mouse and keys at small positions."""

from contextlib import contextmanager

import pygame
import pytest

from tests.app.fantasy.clicker import seated
from tests.fantasy.table import (
    BALLISTA,
    BANNER,
    BLESSING,
    BOLT,
    BOW,
    CATAPULT,
    STORM,
    box,
    model,
    position,
    quest,
    unit,
)
from wartable.practice.marks import Pointed
from wartable_app.tables.fantasy import KIT
from wartable_app.tables.tally import Tally

IDLE = unit("idle", (68, 4)), unit("Idle", (4, 44))
"""They give each side a decision to stop at."""


@contextmanager
def at(table, **terms):
    with seated(table.game, **terms) as player:
        yield player, player.ui


def archery(*others, count=6, **terms):
    archers = unit("Archers", (30, 30), count, BOW, files=10)
    foes = unit("foes", (30, 20), 10, files=5)
    return position(archers, foes, *others, *IDLE, phase="shooting", **terms)


def test_a_target_has_its_odds_before_the_click_that_shoots_it():
    table = archery()
    with at(table) as (player, ui):
        # 6 dice hit on 4+ and are blocked on 5+: 6 × 1/2 × 2/3.
        assert ui.sees("6 dice") and ui.sees("2.0 slain") and ui.sees("Ada’s shooting")
        assert player.table.mode.notes() == {"foes": "−2.0"}
        assert ui.audit() == []
        player.roll(table, "4 5 1 1 2 3  1 6")
        player.click("foes")
        assert ui.sees("Ben’s casualties")
        ui.press("Enter")
        assert table.left("foes") == 9


def test_a_barred_target_says_why():
    table = archery(unit("hidden", (50, 30)), obstacles=[box(42, 24, 44, 36)])
    with at(table) as (player, ui):
        player.hover("hidden")
        assert ui.sees("No model with Bow sees hidden")
        player.click("hidden")
        assert table.asked == (0, "shoot")


def test_shooting_into_a_fight_warns_of_the_friend():
    table = archery(unit("Friends", (30, 19), 5))
    with at(table) as (player, ui):
        assert ui.sees("Each 1 hits Friends instead.")
        assert player.table.mode.rings()["Friends"] == "danger"


def test_fire_is_split_by_weapon():
    guard = unit("Guard", (30, 30), 3, BOW, leader=model("Gunner", BALLISTA))
    table = position(
        guard, unit("foes", (25, 20)), unit("giant", (40, 20)), *IDLE, phase="shooting"
    )
    with at(table) as (player, ui):
        ui.perform("massed.split")
        player.click("giant")
        player.click("foes")
        ui.click("first:bow")
        assert ui.audit() == []
        player.roll(table, "1 1  1")
        ui.press("Enter")
    rolled = [(each.data["weapon"], each.data["target"]) for each in table.events("hit-roll")]
    assert rolled == [("bow", "foes"), ("ballista", "giant")]


def test_fifty_dice_are_one_entry_with_a_tally():
    table = archery(count=50)
    table.choose("shoot foes", dice="1 2 3 3 4 " * 10 + "6 " * 9 + "1").choose("From the back")
    view = table.game.view()
    (entry,) = (each for each in KIT.entries(view.log, view) if "Archers" in each.title)
    assert all(isinstance(each, Tally) for each in entry.dice)
    told = [(each.name, each.outcome, each.expected) for each in entry.dice]
    assert told == [("Hit 4+", "10 of 50", 25), ("Block 5+", "9 of 10", 3.3)]
    assert "foes lost 1 model" in entry.note


def test_casualties_are_proposed_and_a_click_changes_them():
    line = unit("foes", [(30 + 1.9 * each, 20) for each in range(4)])
    table = position(unit("Archers", (30, 30), 1, BOW), line, *IDLE, phase="shooting")
    table.choose("shoot foes", dice="6 1")
    with at(table) as (player, ui):
        assert player.table.mode.harm.order == (3,)  # The farthest from the enemy.
        player.click("foes", 1)
        assert ui.sees("would split the unit")
        player.click("foes", 3)  # Spared, which leaves only the other end.
        assert player.table.mode.harm.order == (0,)
        player.click("foes", 3)
        player.click("foes", 0)
        ui.press("Enter")
    assert [each.id for each in table["foes"].models] == [1, 2, 3]


def test_a_charge_shows_its_roll_its_overwatch_and_who_strikes_first():
    foes = unit("foes", (30, 22), 3, BOW)
    table = position(unit("Spears", (30, 30), 3), foes, *IDLE, phase="charge")
    with at(table) as (player, ui):
        # 7″ needs 7 on two dice, 21 in 36; and 3 bows slay 3 × 1/2 × 2/3.
        assert player.table.mode.notes() == {"foes": "7+ · 58%"}
        assert ui.sees("1.0 slain") and ui.sees("Strikes first: Spears")
        player.click("foes")
        assert ui.sees("Ben’s overwatch")


def test_a_spell_is_picked_by_key_aimed_and_dispelled():
    mage, rival = unit("Mage", (30, 30), 1, BOLT, STORM), unit("rival", (30, 20), caster=1)
    table = position(mage, rival, unit("foes", (36, 20), 3), *IDLE, phase="magic")
    with at(table) as (player, ui):
        assert ui.sees("6+ · 72%")  # 26 in 36.
        ui.press("1")
        assert table.asked == (0, "spell-target")
        ui.press("Esc")
        ui.press("2")
        player.hover((60, 10))
        assert ui.sees("more than 18″ away")
        player.roll(table, "4 4")
        player.click((37, 20))
        assert ui.sees("Ben’s dispel") and ui.sees("44%")
        assert table.decision.about["at"] == pytest.approx((37, 20), abs=0.1)
        player.roll(table, "6 6 1 1")
        ui.press("Enter")
    assert table.events("dispel")[0].data["gone"]


def test_a_template_snaps_to_the_model_pointed_at():
    engine, foes = unit("Engine", (30, 40), 1, CATAPULT), unit("foes", (30, 20), 7)
    table = position(engine, foes, *IDLE, phase="shooting").choose("shoot foes")
    with at(table) as (player, ui):
        player.hover((37, 21))
        assert ui.sees("2 models")
        player.roll(table, "6  6 6")
        player.click((37, 21))
    assert table.events("template")[0].data["at"] == (36, 20)


def test_the_card_says_where_each_modifier_comes_from():
    mage, flag = unit("Mage", (30, 30), 1, BLESSING), unit("Flag", (33, 30), 1, BANNER)
    table = position(mage, flag, *IDLE, phase="magic").choose("cast Blessing")
    table.choose("Mage", dice="6 6")
    with at(table) as (player, ui):
        player.table.inspect("Mage")
        ui.step()
        assert ui.sees("Banner +1 Nerve") and ui.sees("Blessing +1 to hit")
        assert "9" in [each.wording for each in ui.find("stat:Nerve").walk()]


def test_quests_show_their_progress_and_are_discarded_by_a_click():
    quests = [quest(f"Quest {n}", ("markers", n, n), ("slay", 9, 20)) for n in range(1, 8)]
    hands = [each.id for each in quests], ["Quest 2"]
    terms = {"quests": quests, "hands": hands, "markers": [(4, 44)]}
    table = position(*IDLE, **terms)
    with at(table) as (_, ui):
        assert ui.sees("Quest 1: Scores 1 now") and ui.sees("Quest 3: 1 of 3 · 3 pts")
        assert ui.sees("0 of 2 · 2 pts")
        assert ui.audit_every_size() == []
    table = position(*IDLE, phase="scoring", **terms)
    with at(table) as (_, ui):
        ui.click("quest:Quest 5")
    assert table.state.players[0].discarded == ("Quest 5",)
    lines = KIT.score_lines(table.game.view(), 0)
    assert [(each.title, each.points) for each in lines] == [("Round 2: Quest 1", 1)]


def test_an_animation_takes_the_dead_away_and_can_be_skipped():
    foes = unit("foes", (30, 20), 2)
    table = position(unit("Archers", (30, 30), 2, BOW), foes, *IDLE, phase="shooting")
    with at(table, speed="normal") as (player, ui):
        player.roll(table, "6 6  1 1")
        player.click("foes")
        shown = player.table.mode.battle.unit["foes"]
        assert player.table.busy and len(shown.models) == 2
        while shown.models:
            ui.step(0.2)
        assert player.table.busy
        ui.press("Space")
        assert not player.table.busy and player.screen.decision


def test_the_practice_tools_can_point_and_withhold_the_odds():
    table = archery()
    with at(table) as (player, ui):
        circle = player.table.locate("Archers")
        assert circle.centre == pytest.approx(player.pixel((32.5, 30)))
        pointed = player.table.pointed_at(player.pixel("foes"))
        assert pointed == Pointed(pytest.approx((30, 20)), "foes")
        player.screen.shows_odds = player.screen.shows_aims = False
        player.screen.present()
        ui.step()
        assert not (ui.sees("slain") or ui.sees("quests") or player.table.mode.notes())


def test_a_touchpad_zooms_and_pans():
    with at(archery()) as (player, ui):
        lens = player.table.board.lens
        widest = lens.inch
        ui.wheel(player.pixel("foes"), 4)
        middle = lens.middle
        ui.post(pygame.MOUSEWHEEL, x=1, y=0, precise_x=0.6, precise_y=0.0, flipped=False)
        ui.step()
        assert lens.inch > 2 * widest and lens.middle.x > middle.x


def test_two_people_keep_no_secrets_whatever_the_save_says():
    with at(archery()) as (player, ui):  # It is arranged with hidden hands.
        assert not player.screen.arrangement.hidden_hands and not ui.sees("Look at my cards")


@pytest.mark.parametrize(("clicked", "first"), [(None, "West"), ("East", "East")])
def test_enter_or_a_click_says_which_unit_piles_in_first(clicked, first):
    west = unit("West", [(9, 29), (8, 29)], initiative=4)
    east = unit("East", [(11, 29), (12, 29)], initiative=4)
    table = position(west, east, unit("foe", (10, 29)), phase="combat")
    with at(table) as (player, ui):
        if clicked:
            player.click(clicked)
        else:
            ui.press("Enter")
    assert table.game.decision.about["unit"] == first
