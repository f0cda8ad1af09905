"""The last round, wiped-out warbands, and victory."""

import pytest

from tests.underworlds.rules.props import (
    HIT,
    JAB,
    LAST_END_PHASE,
    NORTH_WINS,
    duel,
    objective,
    ploy,
    power_step,
    spare_objectives,
    spare_power,
)
from wartable.engine.options import PASS
from wartable.underworlds.options import DrawPower, PlayCard, Score, SwapObjective

SLAY = ploy("slay", {"each": "[enemy]", "do": ["deal 4 damage to it"]})


def ended(row, unspent, spent=(0, 0), fallen=""):
    def prepare(table):
        for player, glory in zip(table.state.players, spent, strict=True):
            player.spent = glory
        for letter in fallen:
            table.fighter(letter).at, table.fighter(letter).out = None, True

    return duel(row, glory=unspent, prepare=prepare, when=LAST_END_PHASE).game.result


@pytest.mark.rule("underworlds.end.third")
def test_the_third_end_phase_is_only_for_scoring():
    hands = [
        [objective(side, "1+ [friendly]"), *spare_objectives(1, side), *spare_power(1, f"{side}p")]
        for side in "ns"
    ]
    decks = spare_objectives(2) + spare_power(2), []
    table = duel(hands=hands, decks=decks, when=LAST_END_PHASE)
    table.choose(Score("n"), Score("s"))
    assert (table.game.over, table.glory) == (True, (1, 1))
    assert not table.events("draw", "discard", "upgrade")


@pytest.mark.rule("underworlds.game.wipe-out")
def test_a_wiped_out_warband_plays_on_and_can_still_win():
    martyrs = objective("martyrs", "1+ [friendly, out of action]", glory=2)
    table = power_step(SLAY, rival=[martyrs])
    table.play("slay")
    assert (table.game.over, table.glory) == (False, (1, 0))
    table.decline_until("score")
    table.choose(Score("martyrs"), dice=NORTH_WINS)
    table.decline_until("the end", dice=NORTH_WINS)
    assert (table.state.round, table.game.result.winners) == (3, (1,))


@pytest.mark.rule("underworlds.ruling.wiped-out-turns")
def test_a_wiped_out_warband_keeps_its_player_actions_and_power_steps():
    table = power_step(SLAY, rival=spare_objectives(1), decks=([], [JAB]))
    table.play("slay")
    assert table.asked == (1, "activation")
    assert table.decision.options == (DrawPower(), SwapObjective("goal-0"), PASS)
    table.choose(DrawPower(), PlayCard("jab"))
    assert table.fighter("A").wounds == 1


@pytest.mark.rule("underworlds.victory.winner", "underworlds.upgrade.cost")
def test_most_glory_wins_spent_or_not_even_with_no_fighters_left():
    assert ended("A b1", unspent=(1, 3), spent=(3, 0), fallen="A").winners == (0,)
    assert ended("A1 b", unspent=(3, 4)).winners == (1,)


@pytest.mark.rule("underworlds.victory.winner")
@pytest.mark.parametrize(
    ("row", "fallen", "winners"),
    [
        ("A b", "A", (1,)),
        ("A b", "b", (0,)),
        ("A1 B C d2 e3", "", (1,)),
        ("A1 b c", "", (0,)),
        ("A5 B C d1", "", ()),
        ("A b", "", ()),
    ],
)
def test_on_level_glory_survival_decides_and_then_objectives_held(row, fallen, winners):
    assert ended(row, unspent=(2, 2), fallen=fallen).winners == winners


@pytest.mark.rule("underworlds.ruling.both-wiped-out")
def test_level_glory_with_nobody_left_is_a_draw():
    assert ended("A b", unspent=(2, 2), fallen="Ab").winners == ()


@pytest.mark.rule("underworlds.game.concede")
@pytest.mark.parametrize("seat", [0, 1])
def test_either_player_may_concede_at_any_time_and_loses_whatever_the_score(seat):
    table = duel(glory=(9, 0))
    table.attack("A", "b", dice=HIT)
    table.game.concede(seat)
    assert (table.game.over, table.game.result.winners) == (True, (1 - seat,))
    assert table.refusal(PASS) == "underworlds.game.concede"
