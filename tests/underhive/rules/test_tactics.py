"""Decks, secret hands, playing a card, and what a card may be made of."""

from dataclasses import replace

import pytest

from tests.underhive.rules.brawl import ann, asked, bob, fight, labels
from tests.underhive.table import catalogue, fighter, position
from wartable.underhive.content import Tactic
from wartable.underhive.options import Play
from wartable.underhive.state import HIDDEN, Phase
from wartable.underhive.tactics.deck import deck
from wartable.underhive.tactics.vocabulary import check_tactic

rule = pytest.mark.rule

GENERAL = [
    *("blood-debt", "click", "frag-trap", "melta-trap", "group-tactics"),
    *("hidden-passage", "lucky-find", "rigged-door", "beast-lure", "last-gasp"),
]
ESCHER = ["counter-charge", "gas-trap", "scrag", "side-by-side"]
GOLIATH = ["brutal-charge", "inhuman-resilience", "knockout-blow", "stimm-surge"]


def apart(**more):
    return position(ann(at=(2, 2)), fighter("Bea", (2, 20)), bob(), **more)


@rule("underhive.tactics.deck")
def test_a_deck_has_one_of_each_general_card_and_its_own_houses():
    battle = apart().battle
    assert sorted(deck(battle, 0)) == sorted(GENERAL + ESCHER)
    assert sorted(deck(battle, 1)) == sorted(GENERAL + GOLIATH)


@rule("underhive.tactics.hand")
def test_a_hand_is_picked_from_the_own_deck_with_no_card_twice():
    table = apart(phase=Phase.TACTICS)
    table.choose("Scrag")
    assert {each.what for each in table.decision.options} == {*GENERAL, *ESCHER} - {"scrag"}
    assert table.game.view(1).decision.options == ()


@rule("underhive.tactics.hand")
def test_a_hand_is_secret_until_a_card_is_played():
    table = apart(hands=(("side-by-side", "scrag"), ("click",)))
    hands = {
        seat: [player.hand for player in table.game.view(seat).state.players]
        for seat in (0, 1, None)
    }
    assert hands == {
        0: [("side-by-side", "scrag"), (HIDDEN,)],
        1: [(HIDDEN, HIDDEN), ("click",)],
        None: [(HIDDEN, HIDDEN), (HIDDEN,)],
    }
    assert Play("side-by-side") in table.game.view(0).decision.options
    assert Play("side-by-side") not in table.game.view(1).decision.options
    table.choose("Side by Side")
    blues = table.game.view(1).state.players[0]
    assert (blues.hand, blues.played) == ((HIDDEN,), ("side-by-side",))


@rule("underhive.tactics.hand")
def test_a_card_held_back_leaves_the_other_side_the_same_log_as_any_other_card():
    held = fight(position(ann(), bob(), hands=(("knockout-blow",), ())), "")
    held.decline(dice="1")
    other = fight(position(ann(), bob(), hands=(("click",), ())), "1")
    assert held.game.view(1).log == other.game.view(1).log


@rule("underhive.tactics.hand")
def test_a_bot_imagines_the_other_hand_from_public_facts_alone():
    def imagined(hand):
        game = apart(hands=(("scrag",), hand)).game
        games = [game.imagine(seed) for seed in range(30)]
        assert {each.state.players[0].hand for each in games} == {("scrag",)}
        return [each.state.players[1].hand for each in games]

    guesses = imagined(("click", "last-gasp"))
    assert guesses == imagined(("stimm-surge", "frag-trap"))
    assert all(len({*each}) == 2 and {*each} <= {*GENERAL, *GOLIATH} for each in guesses)
    assert len({*guesses}) > 1


@rule("underhive.tactics.hand")
def test_a_card_already_played_is_never_imagined():
    table = apart(hands=(("side-by-side", "scrag"), ()))
    table.choose("Side by Side")
    guesses = {table.game.imagine(seed).state.players[0].hand for seed in range(60)}
    assert ("side-by-side",) not in guesses


@rule("underhive.tactics.play")
def test_a_card_is_refused_out_of_its_moment_or_out_of_the_hand():
    table = apart(hands=(("scrag",), ("side-by-side",)))
    for card in ("scrag", "side-by-side", "no-such-card"):
        assert table.refusal(Play(card)) == "underhive.tactics.play"


@rule("underhive.tactics.play")
def test_a_card_works_once():
    table = apart(hands=(("side-by-side", "scrag"), ()))
    table.choose("Side by Side")
    table.decline()
    assert (asked(table), labels(table)) == ((0, "activate"), ["Activate Ann", "Activate Bea"])


@rule("underhive.tactics.play")
def test_a_card_that_is_declined_stays_in_the_hand():
    table = fight(position(ann(), bob(), hands=(("knockout-blow",), ())), "")
    table.decline(dice="4 1")
    assert table.state.players[0].hand == ("knockout-blow",)


BOOST = Tactic("x", "X", "", "charging", "boost", values={"until": "action", "strength": 2})


@rule("underhive.tactics.play")
def test_a_players_own_card_is_played_like_any_other():
    check_tactic(BOOST)
    content = replace(catalogue(), tactics={"x": BOOST})
    table = position(ann(at=(6, 12)), bob(wounds=2), hands=(("x",), ()), content=content)
    table.charge("Ann", "bob", "Play X", "Engage bob", "fists", dice="1  4 1  3")
    assert table["bob"].wounds == 1


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"when": "teatime"}, 'when "teatime" is not one of: gang-set-up, '),
        ({"effect": "win"}, 'effect "win" is not one of: boost, '),
        ({"when": "enemy-shot"}, '"boost" needs when to be one of: activating, '),
        ({"values": {"move": 1}}, '"boost" needs the value "until"'),
        ({"values": {"until": "round", "luck": 1}}, '"boost" takes no value "luck"'),
        ({"values": {"until": "dawn"}}, '"until" must be one of: action, round, battle'),
        ({"values": {"until": "round", "move": 0}}, '"move" must be one of: 1, 2, 3, 4, 5, 6'),
        ({"values": {"until": "round", "move": 7}}, '"move" must be one of: 1, 2, 3, 4, 5, 6'),
        ({"values": {"until": "round", "move": "2"}}, '"move" must be one of: 1, 2, 3, 4, 5, 6'),
    ],
)
def test_a_faulty_card_is_refused_with_the_cause(changes, complaint):
    with pytest.raises(ValueError, match=complaint):
        check_tactic(replace(BOOST, **changes))
