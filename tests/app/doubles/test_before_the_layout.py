"""A replay begins before the layout has been drawn."""

from pathlib import Path

import wartable
from wartable.doubles.ground.survey import survey
from wartable_app.tables.doubles.panels.unit_card import card_of

EXAMPLE = Path(__file__).parents[3] / "saves" / "format-1" / "doubles-mid-game.wartable"


def test_every_unit_has_a_card_and_no_aura_reaches_anybody():
    game = wartable.load(EXAMPLE)
    view = game.view_back(0)
    battle = game.ruleset.battle(view.state, view.content, [])
    assert view.state.layout == ""
    assert not survey(battle).within(*view.state.units[:2], 99)
    for unit in view.state.units:
        assert any(each.wording == "OC" for each in card_of(battle, unit).walk())
