"""The hard bot's playouts keep the real rules' odds, and find the plays that reasoning does."""

import numpy as np
import pytest

import wartable
from tests.underworlds.table import position
from wartable import bots
from wartable.bots.underworlds import heats, windfalls
from wartable.bots.underworlds.playouts import course
from wartable.bots.underworlds.playouts.aims import Fact, aims_of, facts_of
from wartable.bots.underworlds.playouts.choices import Deed, Plan
from wartable.bots.underworlds.playouts.setting import Setting, Start
from wartable.bots.underworlds.playouts.tables import Tables
from wartable.underworlds.options import Act, Discard, PickSeat, PlayCard
from wartable.underworlds.state import Phase

GAMES = 4000
APART = "A . . . . . . .\n" + ".\n" * 7 + ". . . . . . . b"


def after(table, plan):
    """Many games in which seat 0 has made that activation."""
    tables = Tables(Setting(table.battle, 0, [Start(table.battle, 0)]), [0], GAMES, 1)
    course.activate(tables, 0, np.ones(GAMES, bool), np.array([plan] * GAMES).T)
    return tables


def choice(table):
    return bots.make("hard", 1, iterations=8).choose(table.game)


def left(own, theirs):
    """So many activations, and an enemy whose list shows that it has no objectives to score."""

    def prepare(table):
        table.state.players[0].activations, table.state.players[1].activations = own, theirs
        table.state.players[1].deck_list = ("beautiful-deaths",)

    return prepare


def test_an_attack_hits_as_often_as_the_real_one():
    """Two Smash against one Block hits 29 times in 54."""
    tables = after(position(". . . .\n . A b .\n. . . ."), Plan(Deed.ATTACK, 0, target=1))
    wounds = tables.facts[Fact.WOUNDS, 1]
    assert set(wounds) == {0, 2}
    assert (wounds == 2).mean() == pytest.approx(29 / 54, abs=0.025)
    assert tables.luck.mean() == pytest.approx(0, abs=0.03)


def test_a_counter_buys_a_second_try_at_being_inspired():
    """Each of two Smash dice succeeds half the time, or three times in four with a re-roll."""
    table = position(". . . .\n . A b .\n. . . .", A="ailenn")
    facts = after(table, Plan(Deed.ATTACK, 0, target=1)).facts[:, 0]
    assert facts[Fact.INSPIRED].mean() == pytest.approx(9 / 16, abs=0.025)
    assert facts[Fact.COUNTER].mean() == pytest.approx(1 / 4, abs=0.025)


@pytest.mark.parametrize(("row", "glory"), [("A b1 .", 2), ("A b . 1", 1)])
def test_a_kill_pays_its_bounty_and_any_surge_that_it_meets(row, glory):
    table = position(row, hands=(["grisly-tableau"], []), wounds={"b": 2})
    tables = after(table, Plan(Deed.ATTACK, 0, target=1))
    assert (tables.glory[0] == glory * (1 - tables.facts[Fact.ALIVE, 1])).all()
    assert tables.glory[0].any()


def test_the_solved_sums_follow_the_real_conditions_through_a_game():
    game, bot = wartable.new_game("underworlds", 4), bots.make("random", 1)
    aims = aims_of(game.battle)
    solved = [number for number, terms in enumerate(aims.terms) if terms]
    unsolved = {aims.tests[at].source.card for at, terms in enumerate(aims.terms) if not terms}
    assert unsolved == {"pursuit-of-excellence", "vaunted-speed"}
    rests = set()
    while game.decision:
        if game.decision.kind == "activation":
            sums = aims.sums(facts_of(game.battle)[:, :, None])[:, 0]
            rests.add(tuple(aims.tests[at].margin(game.battle) - sums[at] for at in solved))
        game.choose(bot.choose(game))
    assert len(rests) == 1


def test_the_enemys_hand_is_dealt_afresh_in_each_game():
    battle = wartable.new_game("underworlds", 1).battle
    setting = Setting(battle, 0, [Start(battle, 0)])
    held = Tables(setting, [0], GAMES, 1).held
    own, theirs = (held[each] for each in setting.aims.of_seat)
    assert sorted(own.mean(1)) == [0] * 9 + [1] * 3
    assert (theirs.sum(0) == 3).all()
    assert theirs.any(1).all()


@pytest.mark.parametrize(
    ("warbands", "suits"),
    [
        (["myaris-purifiers", "garreks-reavers"], True),
        (["myaris-purifiers", "sepulchral-guard"], False),
        (["myaris-purifiers", "dread-pageant", "garreks-reavers"], False),
    ],
)
def test_games_with_rules_that_playouts_lack_are_left_to_the_outlines(warbands, suits):
    assert heats.suit(wartable.new_game("underworlds", 1, warbands=warbands).battle) == suits


def test_the_chance_of_drawing_the_cards_that_an_objective_needs():
    """With one in hand, either of two among four cards: two draws miss both once in six."""
    way = windfalls.Windfall(frozenset("abc"), 2)
    assert way.chance("a", "bcxy", 2) == pytest.approx(5 / 6)
    assert (way.chance("ab", "cxy", 0), way.chance("a", "bcxy", 0)) == (1, 0)


def test_it_starts_on_an_objective_that_takes_all_three_activations():
    table = position(
        "A . 1 . B . 2\n .\nC . 3\n" + ".\n" * 7 + ". . . . . . . b",
        hands=(["seal-the-beastgrave"], []),
        when={"round": 3},
        glory=(0, 2),
        prepare=left(3, 3),
    )
    assert choice(table).action == "move"


def test_two_glory_behind_it_takes_the_only_chance_of_winning():
    """The sure point for holding an objective loses by one. The kill and its Surge win."""
    table = position(
        "2 . A . b1 .",
        A={"leader": True},
        hands=(["purifying-light", "grisly-tableau", "haughty-exemplars"], []),
        wounds={"b": 2},
        when={"round": 3},
        glory=(0, 2),
        prepare=left(1, 0),
    )
    assert choice(table) == Act("A", "charge")


def test_it_goes_second_to_step_on_to_an_objective_when_nobody_can_answer():
    table = position(
        ". . . . . .\n A . 1 . . b\n. . . . . .",
        A={"leader": True, "wounds": 9},
        b={"wounds": 9},
        hands=(["purifying-light"], []),
        when={"round": 2, "phase": Phase.ROUND_START},
        prepare=left(0, 0),
        dice=["critical critical critical critical", "fury fury fury fury"],
    )
    assert choice(table) == PickSeat(1)


def end_phase(hand, deck, glory=0):
    when = {"phase": Phase.END_PHASE, "round": 2}
    hands, decks = (hand, []), (deck, [])
    return position(
        APART, A="ailenn", hands=hands, decks=decks, glory=(glory, 0), when=when, prepare=left(0, 0)
    )


def test_it_keeps_an_objective_that_a_card_in_hand_will_meet():
    deck = ["diamond-bright-souls", "seal-the-beastgrave", "perfect-formation", "purifying-light"]
    table = end_phase(["elemental-blessing", "channel-the-mountain"], deck)
    assert table.game.decision.kind == "discard-objective"
    assert choice(table) == table.game.decision.decline


def test_it_keeps_its_strong_cards_and_discards_an_upgrade_that_does_nothing_for_it():
    deck = ["dazzling-light", "lambent-light", "heightened-senses", "untouchable-pride"]
    table = end_phase(["channel-the-wind", "heartstone-amulet", "balanced-soul"], deck)
    assert choice(table) == Discard("balanced-soul")
    table.choose(choice(table))
    assert choice(table) == table.game.decision.decline


def test_in_the_last_power_step_it_pushes_on_to_the_objective_that_wins():
    table = position(
        "A 1" + APART[3:],
        A={"leader": True},
        hands=(["purifying-light", "channel-the-river"], []),
        when={"round": 3, "phase": Phase.POWER_STEP},
        prepare=left(0, 0),
    )
    assert choice(table) == PlayCard("channel-the-river")
