"""Stratagems are offered with their cost and text, and only to those who want them."""

import pytest

import wartable
from tests.app.doubles.clicker import arranged, seated
from tests.doubles.powers.bench import scene
from tests.doubles.table import RIFLE, unit, weapon
from wartable.doubles.forces import Ability
from wartable_app.tables.doubles import KIT, muting

OVERWATCH = "core/fire-overwatch"


def watched(**terms):
    """As team 0 ends its moves, the foes may fire overwatch."""
    units = unit("Ours", (10, 30), 1, RIFLE), unit("foes", (10, 20), 1, RIFLE)
    return scene(*units, core=["fire-overwatch"], cp=(0, 1), **terms)


def test_an_offer_has_its_cost_and_text_and_a_click_on_the_unit_takes_it():
    table = watched(ending="movement")
    with seated(table.game) as player:
        ui = player.ui
        assert ui.sees("1CP") and ui.sees(table.battle.content.abilities[OVERWATCH].text)
        assert ui.audit() == []
        player.roll(table, "1")
        player.click("foes")
        assert table.state.teams[1].cp == 0


def test_dont_ask_again_passes_and_is_kept_in_the_save_and_for_the_next_game(tmp_path):
    table = watched(ending="movement")
    with seated(table.game) as player:
        player.wait()
        player.ui.click("Don’t ask again")
        assert table.asked == (0, "shoot")
        wartable.save(table.game, tmp_path / "game.json")
        assert muting.asked(wartable.load(tmp_path / "game.json").tags, 2, OVERWATCH) == "never"
        later = watched().game
        arranged().keep_in(later)
        KIT.begin(player.ui.app, later)
        assert [muting.asked(later.tags, seat, OVERWATCH) for seat in (2, 3)] == ["never", "always"]


def test_a_window_muted_from_the_list_is_never_shown():
    table = watched()
    with seated(table.game) as player:
        ui, shown = player.ui, []
        ui.perform("doubles.offers")
        ui.click("Cy")
        ui.click(next(e for e in ui.find(f"offer:{OVERWATCH}").walk() if e.wording == "Never"))
        assert ui.audit() == []
        ui.press("Enter")
        show = player.table.show
        player.table.show = lambda view: (shown.append(view.decision.kind), show(view))
        player.screen.choose(next(e for e in table.decision.options if e.type == "done"))
        assert shown == ["shoot"]


@pytest.mark.parametrize(("dice", "asked"), [("1 2", True), ("4 5", False)])
def test_command_reroll_is_offered_at_first_only_for_a_charge_that_failed(dice, asked):
    units = unit("Ours", (10, 30)), unit("foes", (10, 22)), unit("far", (22, 30))
    table = scene(*units, core=["command-re-roll"], cp=(1, 0), phase="charge")
    table.choose("Ours: Charge", dice=dice)
    assert table.asked == (0, "use")
    assert KIT.declines(table.game, table.decision) != asked


@pytest.mark.parametrize(
    ("attacks", "damage", "asked"), [(1, 3, True), (1, 1, False), (2, 3, False)]
)
def test_command_reroll_is_offered_at_first_only_for_a_single_heavy_die(attacks, damage, asked):
    gun = weapon("Gun", 24, attacks=attacks, damage=damage)
    units = unit("Ours", (10, 30), 1, gun), unit("foes", (10, 20))
    table = scene(*units, core=["command-re-roll"], cp=(1, 0), phase="shooting")
    table.choose("foes", dice="1 " * attacks)
    assert table.asked == (0, "use")
    assert KIT.declines(table.game, table.decision) != asked


def test_command_reroll_is_offered_for_a_charge():
    units = unit("Ours", (10, 30)), unit("foes", (10, 20))
    table = scene(*units, core=["command-re-roll"], cp=(1, 0), phase="charge")
    table.choose(table.decision.options[0], dice="1 1")
    assert table.asked == (0, "use") and not KIT.declines(table.game, table.decision)


def test_a_target_with_an_unenforced_rule_may_apply_it_as_it_is_attacked():
    odd = Ability("plain/odd-rule", "Odd Rule", "unit", "It is hard to hit.")
    units = unit("Ours", (10, 30), 1, RIFLE), unit("idle", (50, 2)), unit("foes", (10, 20), 1, odd)
    table = scene(*units, phase="shooting").choose("foes")
    with seated(table.game) as player:
        for words in ("Apply it", "known rules", "Odd Rule", "group", "Attacks on it", "Apply"):
            player.ui.click(words)
        assert table.log[-1].startswith("Odd Rule (by hand). foes: −1 to be hit")


@pytest.mark.parametrize("stored", [None, [], {"2": 7}, {"2": {OVERWATCH: ["never"]}}])
def test_a_damaged_record_of_offers_is_as_if_there_were_none(stored):
    assert muting.asked({muting.TAG: stored}, 2, OVERWATCH) == "always"
