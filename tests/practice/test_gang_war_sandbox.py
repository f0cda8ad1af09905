"""The sandbox and position files know Gang War's pieces."""

import pytest

import wartable
from wartable.practice.odds import Calculator
from wartable.practice.odds_form import Form
from wartable.practice.sandbox import Sandbox
from wartable.practice.underhive.editor_fields import BARE, fighter_fields
from wartable.storage.underhive import positions
from wartable.underhive.scenarios.briefing import briefing


@pytest.mark.parametrize(
    ("scenario", "stock", "label"),
    [
        ("looters", "casket", "Loot"),
        ("sabotage", "target", "Target"),
        ("rescue-mission", "captive", "Captive: "),
    ],
)
def test_a_prize_that_is_put_down_counts_and_survives_a_position_file(scenario, stock, label):
    sandbox = Sandbox.at(wartable.new_game("underhive", 3, tiles=4), (0, 1))
    for key, value in (("battlefield", BARE), ("scenario", scenario)):
        sandbox.take(sandbox.setting(None, key, value))
    sandbox.take(sandbox.putting(stock, (12, 12)))
    game = sandbox.play()
    assert briefing(game.battle, 0).marks[0].label.startswith(label)
    state, _ = positions.read(positions.write(game.state, game.content), "made.toml", False)
    assert (state.mission, state.terrain) == (game.state.mission, game.state.terrain)


def test_what_acts_only_in_a_campaign_is_offered_by_neither_the_sandbox_nor_the_odds():
    battle, form = wartable.new_game("underhive", 3, tiles=4).battle, Form()
    Calculator("underhive", own=False).ask(form)
    skills = ("mentor", "connected", "fixer", "savvy-trader")
    useless = {"wargear.skinblade", *(f"skill.{each}" for each in skills)}
    for groups in (form.groups, fighter_fields(battle, battle.fighters[0])):
        fields = [field for group in groups for field in group.fields]
        offered = {each for field in fields for each in getattr(field, "choices", ())}
        assert {"skill.dodge", "wargear.respirator", "armour.mesh"} <= offered
        assert not offered & useless
