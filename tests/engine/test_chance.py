from collections import Counter
from fractions import Fraction

from tests.engine.toy import D6
from wartable.engine.chance import Stream, _mix
from wartable.engine.odds import exact_odds
from wartable.engine.requests import Draw, Roll


def test_the_mixer_is_splitmix64():
    # The first outputs of the published generator from seed 0.
    gamma = 0x9E3779B97F4A7C15
    assert [_mix(gamma), _mix(2 * gamma)] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


def test_pairs_of_dice_are_uniform_within_a_roll_between_rolls_and_between_seeds():
    trials = 7200
    samples = (
        [Stream(1, index).answer(Roll(0, D6, 2)) for index in range(trials)],
        [(Stream(1, 2 * at).below(6), Stream(1, 2 * at + 1).below(6)) for at in range(trials)],
        [(Stream(2 * seed).below(6), Stream(2 * seed + 1).below(6)) for seed in range(trials)],
    )
    for pairs in samples:
        counts, expected = Counter(pairs), trials / 36
        assert len(counts) == 36
        # Chi-squared with 35 degrees of freedom passes 66.6 once in a thousand.
        assert sum((seen - expected) ** 2 / expected for seen in counts.values()) < 66.6


def test_a_draw_takes_each_card_at_most_once():
    assert sorted(Stream(7).answer(Draw(0, "abcde", 5))) == list("abcde")


def test_exact_odds_of_two_dice():
    def total():
        return sum((yield Roll(0, D6, 2)))

    odds = exact_odds(total, None)
    assert odds == {number: Fraction(6 - abs(7 - number), 36) for number in range(2, 13)}


def test_exact_odds_follow_later_rolls_and_draws():
    def six_then_the_ace():
        (face,) = yield Roll(0, D6, 1, alike=lambda face: face == 6)
        return face == 6 and "a" in (yield Draw(0, "abcd", 2))

    assert exact_odds(six_then_the_ace, None)[True] == Fraction(1, 6) * Fraction(2, 4)
