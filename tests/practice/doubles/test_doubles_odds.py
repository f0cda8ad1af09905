import pytest

from wartable.practice.odds import Refusal, work_out

ONE_WARRIOR = {"army": "necrons", "attacker": "necron-warriors", "lost": 9, "range": 20}
KABALITES = {"target-army": "drukhari", "target": "kabalite-warriors"}


def figures(**values):
    (report,) = work_out("doubles", False, [values])
    assert sum(each.chance for each in report.outcomes) == pytest.approx(1)
    return {each.key: each.value for each in report.headlines}


@pytest.mark.parametrize(
    ("more", "other_hits", "sixes"),
    [
        ({}, 2 / 6, 1 / 6),
        ({"cover": True}, 1 / 6, 1 / 6),
        ({"effects": ("hit",)}, 3 / 6, 1 / 6),
        ({"move": "snap"}, 0, 1 / 6),
    ],
)
def test_one_gauss_flayer_shot_at_kabalites(more, other_hits, sixes):
    """It hits on 4+, and a 6 wounds by itself. S4 wounds T3 on 3+, and they save on 4+."""
    slain = (other_hits * 4 / 6 + sixes) / 2
    assert figures(**ONE_WARRIOR, **KABALITES, **more)["slain"] == pytest.approx(slain)


def test_a_charge_over_nine_inches_and_the_fight_that_may_follow():
    charge = figures(action="charge", range=9)
    assert charge["arrives"] == pytest.approx(10 / 36)
    fight = figures(action="fight", charged=True)
    assert charge["slain"] == pytest.approx(10 / 36 * fight["slain"])
    again = figures(action="charge", range=9, effects=("re-roll-charge",))
    assert again["arrives"] == pytest.approx(1 - (26 / 36) ** 2)


def test_battle_shock_goes_by_the_best_leadership():
    warriors = {"action": "shock", "army": "necrons", "unit": "necron-warriors"}
    assert figures(**warriors)["passes"] == pytest.approx(21 / 36)
    assert figures(**warriors, leader="overlord")["passes"] == pytest.approx(26 / 36)
    assert figures(**warriors, effects=("minus",))["passes"] == pytest.approx(15 / 36)


def test_a_forbidden_shot_gives_its_rule():
    far, hurried = work_out(
        "doubles", False, [ONE_WARRIOR | {"range": 25}, ONE_WARRIOR | {"move": "advance"}]
    )
    assert isinstance(far, Refusal)
    assert (far.rule, hurried.rule) == ("doubles.shooting.targets", "doubles.shooting.assault")
