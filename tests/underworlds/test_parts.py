"""The phrases that no shipped card uses. Those that one does are tested with that card."""

import json
import re
from pathlib import Path

import pytest

from tests.underworlds.cards.plays import (
    DRAW,
    HIT,
    MISS,
    WIZARD,
    armed,
    ends,
    finish_round,
    in_play,
    offered,
    power_step,
    sheet,
    wounds,
)
from tests.underworlds.table import position
from wartable.geometry.hexes import Hex
from wartable.storage.folders import ASSETS
from wartable.underworlds.options import Act, PickHex, Route
from wartable.underworlds.parts import changes, grammar, script

LEXICONS = grammar.TESTS, grammar.AMOUNTS, grammar.CONDITIONS, grammar.CHANGES, grammar.EFFECTS


def ploy(*steps, more=""):
    return f'[[card]]\nid = "test"\ntype = "ploy"\ndo = {json.dumps(steps)}\n{more}'


def played(diagram, *steps, more="", state=None, dice=(), **keywords):
    table = power_step("test", diagram, state, cards=ploy(*steps, more=more), **keywords)
    table.play("test", dice=dice)
    return table


def playable(diagram, *steps, state=None, **keywords):
    return offered(power_step("test", diagram, state, cards=ploy(*steps), **keywords), "test")


def gifted(*gives, when=(), **card):
    return {"modifiers": [{"gives": each, "when": when} for each in gives], **card}


def each(who, step):
    return f'[[card]]\nid = "test"\ntype = "ploy"\ndo = [{{ each = "{who}", do = ["{step}"] }}]'


@pytest.mark.parametrize(
    ("who", "found"),
    [
        ("[wizard]", "A"),
        ("[keyword hunter]", "Bc"),
        ("[on guard]", "Bd"),
        ("[in an edge hex]", "ABc"),
        ("[friendly, not wizard]", "B"),
        ("[wizard or enemy, not on guard]", "Ac"),
        ("[adjacent to 2+ [friendly or wizard]]", "d"),
        ("  [ Enemy,NOT  On Guard ]", "c"),
    ],
)
def test_a_selector_finds_the_fighters_that_pass_all_its_tests(who, found):
    table = power_step(
        "test",
        ". A B c\n . d",
        {"d": {"tokens": ("guard",)}},
        cards=each(who, "deal 1 damage to it"),
        A=WIZARD,
        B=gifted("on guard", keywords=["hunter"]),
        c=gifted("keyword hunter"),
    )
    table.play("test")
    assert "".join(fighter.id for fighter in table.state.fighters if fighter.wounds) == found


@pytest.mark.parametrize(
    ("who", "hurt"), [("[in the chain]", [1, 1, 0]), ("[in the end hex]", [0, 1, 0])]
)
def test_a_scatter_makes_a_chain_with_an_end(who, hurt):
    strike = f'{{ each = "{who}", do = ["deal 1 damage to it"] }}'
    card = ploy("pick [friendly]", "scatter 2 from chosen", "strike").replace('"strike"', strike)
    table = power_step("test", "A b c d", cards=card)
    table.play("test")
    table.choose(table.decision.options[0], dice=["smash smash"])
    assert wounds(table, "bcd") == hurt


@pytest.mark.parametrize("stat", changes.NUMBERS)
@pytest.mark.parametrize(
    ("phrase", "result"),
    [
        ("+2 {}", 5),
        ("-1 {}", 2),
        ("−3 {} to a minimum of 2", 2),
        ("add (number of [enemy]) to {}", 4),
        ("set {} to 6", 6),
        ("double {}", 6),
        ("halve {}", 2),
    ],
)
def test_every_number_can_be_changed_in_every_way(stat, phrase, result):
    threes = {"wounds": 3, "defence": 3, "wizard": 3} | armed(range=3, dice=3, damage=3)
    fighter = gifted(phrase.format(stat), **threes)
    table = position("A b", A=fighter, b=armed(damage=3))
    if stat == "damage taken":
        table.skip()
        table.attack("b", "A", dice=["smash smash", "dodge dodge dodge"])
        assert table.events("damage")[0].data["amount"] == result
        return
    shown = sheet(table, "A")
    numbers = shown.move, shown.wounds, shown.defence, shown.wizard, *shown.weapons[0][1:3]
    expected = [result if each == stat else 3 for each in changes.NUMBERS[:-1]]
    assert [*numbers, shown.weapons[0].damage] == expected


@pytest.mark.parametrize(
    ("a", "b", "dice", "damage"),
    [
        (gifted("attacks with fury"), {}, ["fury fury", "dodge"], 2),
        (gifted("attacks with fury"), {}, ["smash smash", "dodge"], 0),
        (gifted("attacks with smash", **armed(symbol="fury")), {}, ["smash smash", "dodge"], 2),
        ({}, gifted("defends with dodge"), HIT, 0),
        ({}, gifted("defends with block", defence_symbol="dodge"), HIT, 2),
        (gifted("innate smash"), {}, MISS, 2),
        (gifted("innate fury", **armed(symbol="fury")), {}, ["smash smash", "dodge"], 2),
        ({}, gifted("innate block"), HIT, 0),
        ({}, gifted("innate dodge", defence_symbol="dodge"), DRAW, 0),
        (
            gifted("innate focus", **WIZARD, **armed(symbol="focus")),
            {},
            ["channel channel", "dodge"],
            2,
        ),
        (
            gifted("innate channel", **WIZARD, **armed(symbol="channel")),
            {},
            ["focus focus", "dodge"],
            2,
        ),
        (gifted("+1 damage", when=["the attack is a spell"]), {}, HIT, 2),
        (
            gifted("+1 damage", when=["the attack is a spell"], **WIZARD, **armed(symbol="focus")),
            {},
            ["focus focus", "dodge"],
            3,
        ),
        (gifted("+1 damage", when=["the attack succeeded"]), {}, HIT, 3),
        (gifted("+1 damage", when=["not the attack succeeded"]), {}, HIT, 2),
    ],
)
def test_modifiers_change_an_attack(a, b, dice, damage):
    table = position("A b", A=a, b=b)
    table.attack("A", "b", dice=dice)
    assert table.fighter("b").wounds == damage


def test_knockback_drives_further():
    table = position("A b", A=gifted("knockback 2"))
    table.attack("A", "b", dice=HIT)
    assert max(ends(table)) == (4, 0)


def test_any_number_of_dice_can_be_re_rolled():
    table = position("A b", A=gifted("re-roll any attack dice"))
    table.attack("A", "b", dice=["fury fury"])
    table.choose("Re-roll", "Re-roll", dice=["smash smash", "block"])
    assert table.fighter("b").wounds == 2


def test_a_fighter_that_cannot_be_chosen_can_still_be_picked():
    shy = gifted("cannot be chosen")
    assert not playable("A b", "choose [enemy] as other", "heal other 1", b=shy)
    assert playable("A b", "pick [enemy]", "heal chosen 1", b=shy)


def test_a_fighter_can_be_kept_from_being_pushed_or_holding_objectives():
    rooted = gifted("cannot be pushed", "cannot hold objectives")
    assert not playable("A b", "pick [enemy]", "push chosen 1", b=rooted)
    assert sheet(position("A1 b2", b=rooted), "b").objective is None


def test_tokens_and_counters_come_and_go():
    steps = "pick [friendly]", "remove a move token from chosen", "give chosen hunger"
    assert not playable("A b", *steps)
    fighter = played("A b", *steps, state={"A": {"tokens": ("move", "guard")}}).fighter("A")
    assert (fighter.tokens, fighter.counters) == (("guard",), ("hunger",))


def test_cards_are_drawn_and_glory_gained():
    deck = ["cruel-volley", "swift-as-desire", "sadistic-goad"]
    player = played("A b", "draw 2 power cards", "gain 3 glory", decks=(deck, ())).player(0)
    assert (len(player.hand), len(player.power_deck), player.unspent) == (2, 1, 3)


FAST = 'modifiers = [{ who = "[friendly]", gives = "+1 move" }]'


def test_a_gambit_can_persist_past_the_round():
    table = played("A b", "persist", more=FAST)
    finish_round(table)
    assert sheet(table, "A").move == 4


def test_a_gambit_can_apply_at_once_and_through_the_next_activation():
    table = played("A b", "apply from now to the end of the next activation", more=FAST)
    assert sheet(table, "A").move == 4
    table.skip()
    assert (sheet(table, "A").move, in_play(table)) == (3, [])


def test_a_persisting_gambit_can_be_discarded():
    dispel = ploy("discard a persisting gambit").replace('"test"', '"dispel"')
    table = position(
        "A b", cards=ploy("persist", more=FAST + "\n") + dispel, hands=(["test"], ["dispel"])
    )
    table.skip()
    table.play("test")
    table.play("dispel")
    assert (in_play(table), table.player(0).power_discards) == ([], ("test",))


def test_a_fighter_can_be_placed_in_any_empty_hex():
    table = played("A b ! #", "pick [friendly]", "place chosen in an empty hex")
    assert not {PickHex(Hex(1, 0)), PickHex(Hex(3, 0))} & set(table.decision.options)
    table.choose(PickHex(Hex(2, 0)))
    assert (table.fighter("A").at, table.fighter("A").wounds) == ((2, 0), 1)


def test_a_card_can_name_an_action_whatever_the_tokens():
    moved = {"A": {"tokens": ("move",)}}
    table = played("A . b", "pick [friendly]", "chosen makes a charge action", state=moved)
    table.choose(Route(Hex(1, 0)), dice=HIT)
    assert table.fighter("b").wounds == 2
    assert (
        played("A b", "pick [friendly]", "chosen makes an attack action", dice=HIT)
        .fighter("b")
        .wounds
        == 2
    )
    assert played("A b", "pick [friendly]", "chosen makes a guard action").fighter("A").tokens == (
        "guard",
    )


def test_an_unnamed_action_obeys_tokens():
    table = played(
        "A b", "pick [friendly]", "chosen makes any action", state={"A": {"tokens": ("move",)}}
    )
    assert table.decision.options == (Act("A", "attack"), Act("A", "guard"))


def test_a_feature_token_can_be_flipped_or_moved():
    assert played("A1 b", "flip a feature token").state.features[0].flipped
    table = played("1 A b", "move a feature token 1 hex")
    table.choose(PickHex(Hex(1, 0)))
    assert sheet(table, "A").objective == 1


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("choose [enemy", "leaves a bracket open"),
        ("choose enemy]", "closes a bracket"),
        ("choose [enemy)", "closes a bracket"),
        ("choose [[[[[enemy]]]]]", "more than 4 deep"),
        ("choose [enemy] " * 30, "at most 300"),
        ("choose []", "not a known test"),
        ("heal self 100", "not a known effect"),
        ("heal self -1", "not a known effect"),
        ("__import__('os')", "not a known effect"),
        ("", "not a known effect"),
    ],
)
def test_a_faulty_phrase_is_refused(text, fault):
    with pytest.raises(ValueError, match=fault):
        script.step(text)


def test_every_phrase_is_in_a_shipped_card_or_in_a_test():
    here, shipped = Path(__file__), ASSETS / "content" / "underworlds"
    files = [here, *here.parent.glob("rules/*.py"), *shipped.glob("*.toml")]
    text = "".join(path.read_text("utf-8") for path in files).replace("−", "-")
    for stat in changes.NUMBERS:
        text += "".join(
            each.replace("{}", stat) for each in re.findall(r'"[^"\n]*{}[^"\n]*"', text)
        )
    slots = {"who": r"\[.*\]", "amount": r"(\d+|\(.*\))", "change": r"\(.*\)"}
    unused = []
    for phrase in (each for lexicon in LEXICONS for each in lexicon.phrases):
        words = [
            slots.get(word[1:-1], r"[\w+-]+") if "{" in word else f"({word})"
            for word in phrase.pattern.split()
        ]
        if not re.search(rf'["[(, ]{" ".join(words)}[]"), ]', text):
            unused.append(phrase.pattern)
    assert unused == []
