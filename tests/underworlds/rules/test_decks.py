"""Building decks, and the rules that all cards share."""

import pytest

from tests.underworlds.rules.props import (
    HIT,
    IDLE,
    JAB,
    MISS,
    SHOVE,
    ability,
    armed,
    duel,
    ploy,
    power_step,
    spare_objectives,
    spare_power,
    spell,
    surge,
    upgrade,
)
from wartable.underworlds.decks import deck_faults
from wartable.underworlds.options import PickFighter, PlayCard

PLOYS = [ploy(f"ploy-{each}", "gain 0 glory") for each in range(20)]
SURGES = [surge(f"surge-{each}", "after a move") for each in range(7)]


def broken(objectives=None, power=None):
    """The rules that the Purifiers would break with these decks."""
    decks = objectives or spare_objectives(12), power or spare_power(20)
    content = duel(decks=decks).game.content
    ids = [[card["id"] for card in deck] for deck in decks]
    return [fault.rule for fault in deck_faults(content, "myaris-purifiers", *ids)]


@pytest.mark.rule("underworlds.deck.power")
@pytest.mark.parametrize(
    ("gambits", "upgrades", "legal"),
    [
        (10, 10, True),
        (0, 20, True),
        (20, 45, True),
        (10, 11, True),
        (9, 10, False),
        (11, 10, False),
    ],
)
def test_twenty_or_more_power_cards_and_at_most_half_gambits(gambits, upgrades, legal):
    found = broken(power=PLOYS[:gambits] + spare_power(upgrades))
    assert found == ([] if legal else ["underworlds.deck.power"])


@pytest.mark.rule("underworlds.deck.power")
def test_spells_count_as_gambits():
    power = [*PLOYS[:10], spell("spark", "focus", "gain 0 glory"), *spare_power(9)]
    assert broken(power=power) == ["underworlds.deck.power"]


@pytest.mark.rule("underworlds.deck.objective")
@pytest.mark.parametrize(
    ("surges", "others", "legal"),
    [(6, 6, True), (0, 12, True), (7, 5, False), (0, 11, False), (0, 13, False)],
)
def test_twelve_objectives_and_at_most_six_surges(surges, others, legal):
    found = broken(objectives=SURGES[:surges] + spare_objectives(others))
    assert found == ([] if legal else ["underworlds.deck.objective"])


@pytest.mark.rule("underworlds.deck.legal-cards")
@pytest.mark.parametrize(
    ("card", "legal"),
    [
        (upgrade("own", warband="myaris-purifiers"), True),
        (upgrade("universal"), True),
        (upgrade("theirs", warband="dread-pageant"), False),
        (upgrade("reprint") | {"name": "card-0"}, False),
    ],
)
def test_cards_are_unique_and_your_own_or_universal(card, legal):
    found = broken(power=[*spare_power(20), card])
    assert found == ([] if legal else ["underworlds.deck.legal-cards"])


@pytest.mark.rule("underworlds.cards.restrictions")
def test_any_one_of_an_upgrades_restrictions_is_enough():
    relic = upgrade("relic", restricted=["leader", "wizard", "hunter", "bahannar"])
    table = power_step(
        relic,
        row="A B C D E f",
        glory=(1, 0),
        A={"leader": True},
        B={"wizard": 1},
        C={"keywords": ["hunter"]},
        D="bahannar",
        f={"leader": True},
    )
    table.play("relic")
    assert table.labels == ["A", "B", "C", "Bahannar"]
    assert table.refusal(PickFighter("E")) == "underworlds.cards.restrictions"


@pytest.mark.rule("underworlds.cards.restrictions")
def test_a_restricted_gambit_needs_a_matching_friend_on_the_battlefield():
    order = ploy("order", "gain 1 glory", restricted=["leader"])
    slay = ploy("slay", "choose [friendly, leader]", "deal 4 damage to chosen")
    table = power_step(order, slay, IDLE, row="A B c", A={"leader": True}, c={"leader": True})
    assert PlayCard("order") in table.decision.options
    table.play("slay")
    assert table.refusal(PlayCard("order")) == "underworlds.cards.restrictions"


@pytest.mark.rule("underworlds.cards.cannot-wins")
def test_a_push_does_not_work_on_a_fighter_that_cannot_be_pushed():
    table = power_step(
        SHOVE, row="A b . c . d", upgrades={"b": [upgrade("roots", "cannot be pushed")]}
    )
    table.play("shove")
    assert table.labels == ["c", "d"]


@pytest.mark.rule("underworlds.cards.card-beats-book")
def test_a_card_can_allow_what_the_book_forbids():
    table = duel(". A # b", A=armed(range=2))
    assert "attack" not in table.actions("A")
    table = duel(". A # b", A=armed(range=2), upgrades={"A": [upgrade("owl", "sees all fighters")]})
    table.attack("A", "b", dice=HIT)
    assert table.fighter("b").wounds == 2


@pytest.mark.rule("underworlds.cards.choose")
@pytest.mark.parametrize(("verb", "glory"), [("choose", 1), ("pick", 0)])
def test_only_the_word_choose_chooses(verb, glory):
    vain = {"triggers": [ability("being chosen", "gain 1 glory", when=["actor is [self]"])]}
    table = duel(hands=([ploy("point", f"{verb} [enemy]")], []), b=vain)
    table.attack("A", "b", dice=MISS)
    assert table.glory == (0, 0)
    table.play("point")
    assert table.glory == (0, glory)


@pytest.mark.rule("underworlds.cards.choose")
def test_a_fighter_that_cannot_be_chosen_can_be_picked_and_targeted():
    hand = [JAB, ploy("point", "pick [enemy]", "deal 1 damage to chosen")]
    table = duel(hands=(hand, []), upgrades={"b": [upgrade("veil", "cannot be chosen")]})
    table.attack("A", "b", dice=HIT)
    table.decline()
    assert table.refusal(PlayCard("jab")) == "underworlds.power.playable"
    table.play("point")
    assert table.fighter("b").wounds == 3


@pytest.mark.rule("underworlds.ruling.card-dice")
@pytest.mark.parametrize(("face", "glory"), [("smash", 1), ("critical", 0), ("fury", 0)])
def test_a_cards_die_takes_only_its_own_symbol_and_is_nobodys_roll(face, glory):
    gamble = ploy("gamble", "roll 1 attack die", {"when": ["rolled smash"], "do": ["gain 1 glory"]})
    lucky = {"modifiers": [{"gives": "re-roll any attack dice"}], "inspire": [{"on": "any roll"}]}
    table = power_step(gamble, A=lucky)
    table.play("gamble", dice=[face])
    assert table.asked == (1, "activation")
    assert table.glory == (glory, 0)
    assert not table.fighter("A").inspired


@pytest.mark.rule("underworlds.ruling.card-dice")
def test_magic_dice_are_not_attack_dice():
    wizard = armed(symbol="focus") | {"wizard": 2, "modifiers": [{"gives": "re-roll 1 attack die"}]}
    table = duel(A=wizard)
    table.attack("A", "b", dice=["channel channel", "dodge"])
    assert table.outcome == "miss"
