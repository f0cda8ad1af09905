import pytest

import wartable
from tests.underhive import table as underhive
from tests.underworlds.table import position
from wartable.engine.options import PASS
from wartable.engine.picking import PickDice
from wartable.practice.hints import explain, hints
from wartable.practice.lessons import Guide, first_game
from wartable.practice.review_moves import played
from wartable.storage.positions import read_position
from wartable.underworlds.options import Act


@pytest.mark.parametrize(
    ("ruleset", "keywords", "decisions", "every"),
    [
        ("underworlds", {"setup": "full"}, 45, 45),
        ("arena", {"setup": "full"}, 60, 60),
        ("underhive", {}, 25, 25),
        ("fantasy", {"setup": "full", "rounds": 2}, 90, 90),
    ],
)
def test_hints_and_explanations_can_be_played_throughout_a_game(
    ruleset, keywords, decisions, every
):
    game = wartable.new_game(ruleset, 3, own_content=False, **keywords)
    player, kinds = wartable.bot("random", 3), set()
    for made in range(decisions):
        if game.over:
            break
        answer = player.choose(game)
        if made % every == 0 or game.decision.kind not in kinds:
            kinds.add(game.decision.kind)
            found = hints(game, 1)
            assert found
            for hint in [*found, explain(game, answer)]:
                assert game.legal(hint.option) == hint.option
                assert hint.title
                assert hint.reason
                assert game.decision.prompt not in hint.reason
                assert "=" not in hint.title
        game.choose(answer)


def test_a_hint_is_the_same_whatever_the_dice_and_the_enemys_hand():
    game = wartable.new_game("underworlds", 5, own_content=False)
    while game.decision.kind != "activation":
        game.choose(game.decision.decline or game.decision.options[0])
    other, enemy = game.imagine(99), 1 - game.decision.seat
    assert other.state.players[enemy].hand != game.state.players[enemy].hand
    assert hints(other) == hints(game)


def test_a_charge_is_one_hint_with_its_target_and_bounty():
    best = hints(position("A . . b", wounds={"b": 3}).game)[0]
    assert best.option == Act("A", "charge")
    assert best.title.endswith("and strike b")
    assert "to take them out for 1 glory" in best.reason
    assert best.marks[-1].spots[-1] == "b"


@pytest.mark.parametrize("measuring", [True, False])
def test_a_shot_gives_its_odds_only_where_measuring_is_allowed(measuring):
    ann, bob = underhive.fighter("Ann", (2, 12), "lasgun"), underhive.fighter("bob", (22, 12))
    table = underhive.position(ann, bob, open_measuring=measuring).activate("Ann")
    reason = explain(table.game, table.shot("Ann", "bob")).reason
    assert ("50% to hit bob" in reason) == measuring  # BS 4+, at long range.
    assert ("19″" in reason) == measuring


def test_a_charge_names_the_one_attack_that_is_left_to_a_fighter_that_has_charged():
    game = read_position(first_game("underworlds"), False).begin()
    hint = explain(game, Act("0:senaela", "charge"))  # Her Aimed Shot cannot follow a move.
    assert "and strike" in hint.title
    assert hint.reason.startswith("Bow: ")


def first_turn(scenario, seat_wanted):
    game = wartable.new_game("underhive", 2, own_content=False, scenario=scenario)
    player = wartable.bot("easy", 2)
    while (game.decision.kind, game.decision.seat) != ("activate", seat_wanted(game.state)):
        game.choose(player.choose(game))
    return game


def test_a_raiders_hints_name_the_goal_and_do_not_depend_on_cards_or_caskets():
    game = first_turn("smash-and-grab", lambda state: state.attacker)
    other, enemy = game.imagine(99), 1 - game.decision.seat
    assert other.state.players[enemy].hand != game.state.players[enemy].hand
    assert other.state.terrain != game.state.terrain
    found = hints(game)
    assert hints(other) == found
    assert any("the caskets, which you must open" in hint.reason for hint in found)


def test_there_is_no_hint_at_a_roll():
    assert hints(wartable.new_game("underworlds", 1, own_content=False, pick_dice=True)) == []


def test_hints_tell_of_a_lethal_hex_behind_the_target(tmp_path):
    path = tmp_path / "position.toml"
    path.write_text(
        """
        ruleset = "underworlds"
        lethal_tokens = ["G4"]
        fighters = [
            { name = "Ailenn", at = "E4", counters = [] },
            { name = "Slakeslash", at = "F4", wound_counters = 1 },
            { name = "Hadzu", at = "J4" },
        ]
        """
    )
    game = read_position(path, False).begin(picks_dice=True)
    attack = explain(game, Act("0:ailenn", "attack"))
    assert "into a lethal hex" in attack.reason
    for answer in (attack.option, *attack.then, PickDice(("smash", "smash")), PickDice(("dodge",))):
        game.choose(answer)
    # All successes will Inspire Ailenn wherever he is driven, so that is no reason for this hex.
    assert hints(game, 1)[0].reason == "A lethal hex takes Slakeslash out of action."


def test_how_the_dice_lie_is_a_reason_during_an_attack():
    path = first_game("underworlds")
    guide = Guide(read_position(path, False), path)
    game = guide.game
    while "Hadzu attacks Myari" not in " ".join(each.text for each in game.view(0).log):
        game.choose(guide.suggestion() if game.decision.seat == 0 else guide.reply(game, 0))
    assert "As the dice lie, it is a miss" in explain(game, game.decision.decline).reason


def test_an_earlier_attack_that_missed_is_no_reason():
    table = position("A b")
    table.attack("A", "b", dice=["fury fury", "block"])
    assert table.decision.kind == "activation"
    assert "As the dice lie" not in played([(table.game, PASS)]).reason
