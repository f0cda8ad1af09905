import pytest

import wartable
from wartable import registry
from wartable.errors import BadFile
from wartable.practice.lessons import Guide, Standing, check_lesson, first_game
from wartable.storage.positions import read_position
from wartable.storage.reference import load_reference

RULESETS = pytest.mark.parametrize("ruleset", registry.RULESETS)


def guide_to(ruleset):
    path = first_game(ruleset)
    return Guide(read_position(path, False), path)


def play(guide, *answers):
    """The player's answers, or parts of their labels, with the opponent's in between."""
    game = guide.game
    for answer in answers:
        if isinstance(answer, str):
            game.choose(next(each for each in game.decision.options if answer in each.label))
        else:
            game.choose(answer)
        while game.decision and game.decision.seat:
            game.choose(guide.reply(game, 0))


def finish(guide):
    while not guide.game.over:
        play(guide, guide.suggestion())


def turn_to(guide, title):
    while guide.steps[guide.follow()].title != title:
        guide.pass_step()
    return guide.page()


@RULESETS
def test_the_script_brings_about_every_step_and_cites_real_rules(ruleset):
    path = first_game(ruleset)
    assert check_lesson(read_position(path, False), path).startswith("a lesson of")
    known = {entry.id for entry in load_reference(ruleset).entries}
    assert {rule for step in guide_to(ruleset).steps for rule in step.rules} <= known


@RULESETS
def test_a_random_player_is_shown_every_step(ruleset):
    guide, player = guide_to(ruleset), wartable.bot("random", 1)
    while guide.follow() < len(guide.steps):
        page = guide.page()
        if page.standing is Standing.OPEN:
            assert page.task
            assert page.answer is None or guide.game.legal(page.answer)
            play(guide, player.choose(guide.game))
        else:
            guide.pass_step()
    assert guide.off_script


@pytest.mark.parametrize(
    ("ruleset", "answers"),
    [
        ("underworlds", ["Myari: Move", "To E3", "Channel", "Ailenn", "Push 1 hex", "To D6"]),
        ("underworlds", ["Bahannar: Attack"]),
        ("arena", ["Ferocious Blow", "Charge", "To C3", "Broadsword", "Hex E4"]),
        ("underhive", ["Rue", "Open the door", "Move", {"type": "go", "to": [13.0, 4.2]}]),
    ],
)
def test_another_place_or_order_that_works_stays_on_the_script(ruleset, answers):
    guide = guide_to(ruleset)
    play(guide, *answers)
    finish(guide)
    assert not guide.off_script
    assert guide.game.result.winners == (0,)


def test_off_the_script_a_task_stays_and_any_fighter_may_do_it():
    guide = guide_to("underworlds")
    play(guide, "Bahannar: Guard", "Pass")
    assert guide.off_script
    while guide.game.decision.kind != "activation":
        play(guide, guide.game.decision.decline)
    page = turn_to(guide, "Move to an objective")
    assert page.standing is Standing.OPEN
    assert page.marks
    play(guide, "Ailenn: Move", "To B7")
    assert guide.steps[guide.follow()].title == "Power cards"
    assert turn_to(guide, "Guard").standing is Standing.DONE


def test_off_the_script_the_rivals_play_on_and_the_draws_still_hold():
    guide = guide_to("arena")
    play(guide, "Pass", "Severin: Guard")
    assert guide.off_script
    finish(guide)
    dealt = [e.data["place"] for e in guide.game.view(0).log if e.kind == "initiative"]
    assert dealt[-3:] == ["first", "second", "last"]


def test_a_task_that_cannot_be_done_is_told_instead():
    guide = guide_to("underhive")
    play(guide, "Activate Nettle")  # She is 4″ from the door, and cannot shoot through it.
    assert turn_to(guide, "Doors").standing is Standing.MISSED
    assert turn_to(guide, "Aim and shoot").standing is Standing.MISSED


def test_an_enemy_attack_before_a_task_is_told_of_and_the_task_is_not_yet_marked():
    guide = guide_to("underworlds")
    while "Hadzu attacks" not in (page := guide.page()).seen:
        if page.standing is Standing.OPEN:
            play(guide, guide.suggestion())
        else:
            guide.pass_step()
    assert (guide.game.decision.kind, page.marks) == ("reroll", ())
    play(guide, guide.suggestion())
    page = guide.page()
    assert page.seen == ""
    assert {mark.label for mark in page.marks} - {""} == {"Ailenn", "Slakeslash"}


def test_undo_winds_the_steps_back():
    guide = guide_to("underworlds")
    turn_to(guide, "Move to an objective")
    play(guide, "Myari: Move", "To E3")
    assert guide.follow() == 3
    guide.game.undo(0)
    assert guide.follow() == 2


def test_a_script_that_cannot_be_played_is_refused_with_its_step(tmp_path):
    path = tmp_path / "lesson.toml"
    words = first_game("underworlds").read_text("utf-8")
    path.write_text(words.replace("Bahannar: Attack", "Bahannar: Fly"), "utf-8")
    with pytest.raises(BadFile, match="step 5"):
        check_lesson(read_position(path, False), path)
