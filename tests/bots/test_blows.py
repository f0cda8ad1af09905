"""The bots' quick sums against arithmetic, and against the rules' own exact odds."""

import pytest

from tests.underworlds.table import position
from wartable.bots.underworlds.blows import Pool, falls, gauge, odds
from wartable.underworlds import preview
from wartable.underworlds.options import Strike


def test_one_die_with_a_reroll():
    # A critical, two other successes and three failures; half the time it is rolled again.
    assert falls(Pool(1, 2, rerolls=1)) == pytest.approx(
        {(1, 1): 1 / 4, (0, 1): 1 / 2, (0, 0): 1 / 4}
    )


@pytest.mark.parametrize("attacker", ["myari", "ailenn", "glissete"])
@pytest.mark.parametrize("upgrades", [[], ["heightened-senses"]])
@pytest.mark.parametrize("diagram", ["A b", "A b B\n c ."])
def test_odds_agree_with_the_rules(attacker, upgrades, diagram):
    battle = position(diagram, A=attacker, b={"defence": 2}, upgrades={"A": upgrades}).battle
    for weapon in battle.abilities.weapons["A"]:
        strike = Strike(weapon.name, "b")
        exact, blow = preview.odds(battle, "A", strike), gauge(*preview.stage(battle, "A", strike))
        expected = exact.hit - exact.critical, exact.critical, exact.drive_back
        assert odds(blow.attack, blow.defence) == pytest.approx(tuple(map(float, expected)))
