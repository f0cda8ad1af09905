"""The mission on the battle's table, with the mouse and keys."""

from dataclasses import replace

import pytest

from tests.app.doubles.clicker import seated
from tests.doubles.table import Table, arrange, objective, unit
from wartable.doubles.mission.record import Award, Paid
from wartable.geometry.plane import Point
from wartable_app.screens.handover import HandOverScreen

OBJECTIVES = objective((30, 22)), objective((10, 22), "expansion")


def holding(hand=(), awards=(), phase="turn-end", **terms):
    """Ours stands on the centre of the table, and Others at home."""
    units = unit("Ours", (30, 22)), unit("Others", (50, 40)), unit("foes", (30, 3))
    state, content = arrange(*units, objectives=OBJECTIVES, phase=phase, **terms)
    state.mission.plans[0] = replace(state.mission.plans[0], hand=hand)
    state.mission.awards = awards
    return Table(state, content, "")


def plan(table):
    return table.game.view().state.mission.plans[0]


def test_a_card_shows_what_it_would_score_and_space_scores_it():
    table = holding(("centre-ground", "assassination"))
    with seated(table.game) as player:
        ui = player.ui
        assert ui.sees("✓ 5") and ui.sees("Click to score") and ui.sees("To score: an enemy")
        ui.perform("doubles.cards")
        assert ui.sees("5VP now") and ui.audit() == []
        ui.press("Escape", "Space")
        assert plan(table).achieved == ("centre-ground",)
        ui.click("card 0 assassination")
        assert plan(table).discarded == ("assassination",)


def test_scoring_can_be_declined():
    table = holding(("centre-ground",))
    with seated(table.game) as player:
        player.ui.perform("massed.end")
        assert (table.game.decision.kind, plan(table).achieved) == ("discard", ())


def test_the_score_sheet_says_what_a_cap_cost():
    earlier = Award(0, 2, "secondary", "no-prisoners", 12, 12, "", (Paid(0, 12, ""),))
    table = holding(("centre-ground", "assassination"), awards=(earlier,))
    with seated(table.game) as player:
        ui = player.ui
        ui.click("card 0 centre-ground")
        ui.perform("doubles.sheet")
        assert ui.sees("2VP lost to the limit of 15 secondary VP in a round.") and ui.sees("15/45")
        assert ui.audit() == []


def test_ten_secondaries_fit_the_strip():
    hand = tuple(holding().game.view().content.deck.secondaries)[:10]
    with seated(holding(hand).game) as player:
        assert all(player.ui.find(f"card 0 {each}") for each in hand)
        assert player.ui.audit() == []


def test_a_guard_is_changed_on_the_board():
    table = holding(("burden-of-trust",), phase="turn", turn=0, first=0, round=1)
    with seated(table.game) as player:
        assert player.ui.sees("Change ◆2 ")
        player.ui.click(player.table.board.lens.pixel(Point(10, 22)))
        player.click("Others")
        assert plan(table).guards == ((0, "Ours"), (1, "Others"))
        assert player.table.mode.notes() == {"Ours": "Guards 1", "Others": "Guards 2"}


@pytest.mark.parametrize("cards", [(), ("bring-it-down", "assassination")])
def test_secondaries_are_chosen_in_secret(cards):
    table = holding(phase="secondaries", round=0)
    with seated(table.game) as player:
        player.wait()
        for each in cards:
            player.ui.click(f"choose {each}")
        player.ui.step(0.6)
        player.ui.press("Space")
        noted = table.game.view(0).state.mission.plans[0].noted
        assert set(noted.split("+")) == set(cards or ["tactical"])
        assert isinstance(player.ui.screen, HandOverScreen)


def test_a_beacon_is_picked_on_the_board_and_keeps_a_badge():
    units = unit("Ours", (30, 22)), unit("Others", (50, 40)), unit("foes", (30, 3))
    state, content = arrange(*units, objectives=OBJECTIVES, phase="command")
    state.mission.plans[0].deck = ("beacon", "a-tempting-target")
    state.mission.plans[1].condemned = ("Others",)
    table = Table(state, content, "")
    with seated(table.game) as player:
        for _ in range(2):
            if table.game.decision.kind == "beacon":
                player.click("Others")
            else:
                player.ui.click(player.table.board.lens.pixel(Point(10, 22)))
        assert (plan(table).beacon, plan(table).tempting) == ("Others", 1)
        mode = player.table.mode
        assert {"Beacon", "Condemned"} <= {
            e[0] for e in mode.figures.statuses(mode.battle.unit["Others"])
        }
        assert player.ui.sees("Beacon: Others.") and player.ui.audit() == []


def test_a_card_on_offer_shows_what_a_click_would_score():
    """Centre Ground earns 5, and 12 of the round's 15 are gone."""
    earlier = Award(0, 2, "secondary", "no-prisoners", 12, 12, "", (Paid(0, 12, ""),))
    with seated(holding(("centre-ground",), awards=(earlier,)).game) as player:
        tile = player.ui.find("card 0 centre-ground")
        assert "✓ 3" in [each.wording for each in tile.walk()]
