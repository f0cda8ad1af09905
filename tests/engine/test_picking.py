import pickle

import pytest

import wartable
from wartable import registry
from wartable.engine.picking import BY_CHANCE, decision_for, legal_pick
from wartable.engine.record import How
from wartable.engine.requests import Roll
from wartable.underhive.dice import BEARING, D6, FIREPOWER, INJURY
from wartable.underworlds.dice import ATTACK_DIE, DEFENCE_DIE

CRITICALS = {"type": "roll", "faces": ["critical"] * 4}


def roll_off():
    """It opens with each seat's four attack dice."""
    return wartable.new_game("underworlds", 1, pick_dice=True, setup="full")


def rolls(game):
    return [(e.how, e.answer) for each in game.chapters for e in each.tail if e.kind == "roll"]


@pytest.mark.parametrize(
    ("die", "given", "faces"),
    [
        (ATTACK_DIE, [" SMASH ", "Single  Support"], ("smash", "single")),
        (ATTACK_DIE, "single support, s", ("single", "smash")),
        (ATTACK_DIE, "sfcd", ("smash", "fury", "critical", "double")),
        (ATTACK_DIE, "si s", ("single", "smash")),
        (DEFENCE_DIE, "d dou", ("dodge", "double")),
        (D6, "356", (3, 5, 6)),
        (D6, [3, " 5"], (3, 5)),
        (FIREPOWER, [2, "a"], ("2", "ammo")),
        (INJURY, "Out of Action flesh wound s", ("out", "flesh", "serious")),
        (BEARING, "n", (270,)),
        (BEARING, "NE", (315,)),
        (BEARING, "south west", (135,)),
        (BEARING, [0], (0,)),
    ],
)
def test_faces_are_read_as_people_write_them(die, given, faces):
    assert legal_pick(Roll(0, die, len(faces)), {"type": "roll", "faces": given}).faces == faces


@pytest.mark.parametrize(
    ("die", "given", "reason"),
    [
        (D6, [3], "needs 2 faces, not 1"),
        (D6, "1 2 3", "needs 2 faces, not 3"),
        (D6, [7, 1], "“7” is not on this die: it has 1, 2, 3, 4, 5 and 6"),
        (D6, "-1 2", "“-1” is not on this die"),
        (D6, [True, 1], "not on this die"),
        (D6, [[1], ""], "not on this die"),
        (D6, 12, "A roll is answered with"),
        (D6, "1" * 5000, "too long"),
        (ATTACK_DIE, "block smash", "“block” is not on this die"),
        (BEARING, "360", "0 to 359, north"),
    ],
)
def test_a_wrong_roll_is_refused_with_the_reason(die, given, reason):
    with pytest.raises(wartable.IllegalChoice, match=reason):
        legal_pick(Roll(0, die, 2), {"type": "roll", "faces": given})


def test_a_big_roll_offers_each_number_of_successes():
    decision = decision_for(Roll(1, D6, 5, purpose="To hit", good=range(4, 7)), 1, "Kings")
    assert decision.prompt == "Kings roll 5D6. To hit."
    assert decision.options[0] is BY_CHANCE
    assert {sum(f >= 4 for f in each.faces) for each in decision.options[1:]} == {0, 1, 2, 3, 4, 5}


def test_a_roll_tells_nothing_of_the_seed():
    first, second = (wartable.new_game("underworlds", n, pick_dice=True) for n in (1, 2))
    assert first.decision.kind == "roll"
    assert first.decision == second.decision


def test_a_pick_changes_no_later_roll_and_is_marked_in_the_log():
    game, plain = roll_off(), wartable.new_game("underworlds", 1, setup="full")
    game.choose(CRITICALS)
    assert game.decision.seat == 1
    game.choose(game.decision.options[0])
    assert rolls(game)[:2] == [
        (How.PICKED, ("critical",) * 4),
        (How.LEFT_TO_CHANCE, rolls(plain)[1][1]),
    ]
    assert [event.picked for event in game.view().log if event.dice] == [True, False]


def test_a_waiting_roll_outlasts_every_kind_of_copy(tmp_path):
    game = roll_off()
    game.choose(CRITICALS)
    wartable.save(game, tmp_path / "game")
    loaded = wartable.load(tmp_path / "game")
    place = len(game.chapters) - 1, len(game.chapters[-1].tail)
    for copy in (loaded, game.fork(), pickle.loads(pickle.dumps(game)), game.wound_back(*place)):
        assert copy.picks_dice and not copy.diverged
        assert (copy.decision, copy.view().log) == (game.decision, game.view().log)
        copy.undo()
        assert (copy.decision, rolls(copy)) == (roll_off().decision, [])


def test_switching_off_rolls_what_waits_and_undo_then_passes_over_rolls():
    game = roll_off()
    game.choose(CRITICALS)
    game.picks_dice = False
    assert game.decision.kind != "roll"
    assert game.next_undo() is None
    game.picks_dice = True
    game.undo()
    assert rolls(game) == []


def test_bots_leave_rolls_to_chance_and_imagine_no_more_of_them():
    game = roll_off()
    game.choose(CRITICALS)
    assert wartable.bot("standard", 1).choose(game) == BY_CHANCE
    imagined = game.imagine(5)
    imagined.choose(BY_CHANCE)
    assert imagined.decision.kind != "roll"


@pytest.mark.parametrize("ruleset", registry.RULESETS)
def test_an_automatic_set_up_asks_for_no_dice(ruleset):
    game = wartable.new_game(ruleset, 1, own_content=False, pick_dice=True)
    assert game.state.round == 1 or game.decision.kind != "roll"


def test_a_save_that_waits_for_the_dice_of_an_automatic_set_up_goes_on(tmp_path, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(type(registry.ruleset("underworlds")), "sets_itself_up", lambda *_: False)
        game = wartable.new_game("underworlds", 1, pick_dice=True)
        game.choose(CRITICALS)
        assert (game.state.round, game.decision.kind) == (0, "roll")
        wartable.save(game, tmp_path / "game")
    loaded = wartable.load(tmp_path / "game")
    assert not loaded.diverged and loaded.state.round == 1
    assert rolls(loaded)[0] == (How.PICKED, ("critical",) * 4)


def test_the_seed_of_a_random_battlefield_is_not_asked():
    game = wartable.new_game("underhive", 1, pick_dice=True, battlefield="random", setup="full")
    while not game.state.terrain.tiles or game.decision.kind != "roll":
        assert game.decision.about.get("die") != "seed"
        game.choose(game.decision.options[0])
    assert game.state.terrain.tiles and game.decision.about["die"] == "d6"
