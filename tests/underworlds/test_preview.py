from fractions import Fraction

from tests.underworlds.table import position
from wartable.geometry.hexes import Hex
from wartable.underworlds import preview
from wartable.underworlds.options import Strike


def test_two_smash_against_one_block():
    table = position("""
        . . . .
         A b . .
    """)
    odds = preview.odds(table.battle, "A", Strike("Sword", "b"))
    # Each attack die: critical 1/6, Smash 2/6. The defence die: critical 1/6, Block 2/6.
    beats_nothing = 1 - Fraction(1, 2) ** 2
    beats_block = 1 - Fraction(5, 6) ** 2 + Fraction(1, 3) ** 2
    beats_critical = Fraction(1, 6) ** 2 + 2 * Fraction(1, 6) * Fraction(1, 3)
    assert odds.hit == beats_nothing / 2 + beats_block / 3 + beats_critical / 6 == Fraction(29, 54)
    assert odds.damage == {0: 1 - odds.hit, 2: odds.hit}
    assert odds.takes_out == 0


def test_a_draw_against_a_cornered_fighter_hits():
    table = position("""
        A b #
         # # .
    """)
    table.attack("A", "b", dice=["smash fury", "block"])
    assert table.fighter("b").wounds == 2


def test_the_odds_of_a_charge_count_the_lethal_hexes_on_the_way():
    def odds(wounds):
        upgrades = {"A": ["strength-from-pain"]}
        table = position(". A ! b", top=2, upgrades=upgrades, wounds={"A": wounds})
        return preview.odds(table.battle, "A", Strike("Sword", "b"), Hex(2, 2), harm=1)

    assert odds(wounds=0).damage == {0: Fraction(25, 54), 3: Fraction(29, 54)}
    assert odds(wounds=3).damage == {0: 1}


def test_an_innate_symbol_is_noted_only_for_a_die_that_has_it():
    table = position("A b", A="vortemis", b="vortemis", upgrades={"A": ["sorcerous-adept"]})

    def noted(attacker, weapon, target):
        notes = preview.matchup(table.battle, attacker, Strike(weapon, target)).notes
        return any("Sorcerous Adept" in each.text for each in notes)

    assert noted("A", "Bolt of Change", "b")
    assert not noted("A", "Tzeentchian Runestaff", "b")
    assert not noted("b", "Bolt of Change", "A")
