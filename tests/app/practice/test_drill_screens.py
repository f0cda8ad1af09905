import shutil
import time
from concurrent.futures import Future
from types import SimpleNamespace

import pytest

from tests.app.driver import Driver, screen_of
from wartable.geometry.hexes import Hex
from wartable.practice.drill_shelf import find_drills, own_folder
from wartable.practice.drill_terms import Finding, one_of
from wartable.practice.underhive import drills as underhive
from wartable.practice.underworlds import drills as underworlds
from wartable.storage import folders
from wartable.storage.progress import ProgressFile
from wartable_app.art import bakery
from wartable_app.practice.drills import open_drill_file
from wartable_app.practice.drills.screen import DrillScreen
from wartable_app.practice.learn import LearnScreen
from wartable_app.screens.menu import MenuScreen
from wartable_app.widgets import Dialog, RuleLink

SMALLEST = 1280, 680
RULE = "underworlds.support.who"


@pytest.fixture(autouse=True)
def _plain_ground(monkeypatch):
    """Painting it takes seconds."""
    monkeypatch.setattr(bakery, "_oven", lambda: SimpleNamespace(submit=lambda *_: Future()))


@pytest.fixture
def ui():
    with Driver(screen_of(), SMALLEST) as driver:
        driver.app.change_settings(animation_speed="instant")
        yield driver


def settle(ui):
    for _ in range(10):
        ui.finish_jobs()


def path_of(name):
    return next(each.path for each in find_drills().drills if each.name == name)


def play(ui, name):
    open_drill_file(ui.app, path_of(name))
    settle(ui)


def touch(ui, *spots):
    for spot in spots:
        ui.hover(ui.screen.table.locate(spot).centre)
        ui.click(ui.screen.table.locate(spot).centre)
        settle(ui)


def press(ui, *keys):
    for key in keys:
        ui.press(key)
        settle(ui)


def verdict(ui):
    return ui.find("verdict").wording


def marks(ui):
    shown = ui.screen.table.marker.marks
    return {(each.spots[-1], each.tone, each.label) for each in shown if each.tone != "faint"}


def standing(name):
    progress = ProgressFile()
    progress.load()
    return progress.drill(name)


def test_at_the_cursor_enter_picks_and_space_checks(ui):
    with ui.unseen():
        play(ui, "underworlds/who-lends-a-hand")
        press(ui, "N", "Enter")
        assert len(ui.screen.picking.picks) == 1 and not ui.screen.report
        press(ui, "Space")
        assert ui.screen.report


def test_a_question_is_missed_explained_and_then_solved(ui):
    name = "underworlds/who-lends-a-hand"
    play(ui, name)
    assert {each.label for each in ui.screen.table.marker.marks} == {"Bahannar", "Hadzu"}
    right, wrong = "0:ailenn", "0:myari"
    touch(ui, right, wrong, right)
    assert ui.screen.picking.picks == [wrong]
    press(ui, "Enter", "Enter")  # A double press does not leave the verdict.
    assert verdict(ui) == "Not quite"
    assert {(right, "bad", "Missed: Ailenn"), (wrong, "bad", "Wrong: Myari")} == marks(ui)
    assert ui.sees(ui.screen.judge.findings[wrong].reason)
    assert ui.audit() == []
    press(ui, "U")
    touch(ui, right)
    press(ui, "Enter")
    assert (verdict(ui), marks(ui)) == ("Right", {(right, "good", "Ailenn")})
    assert (standing(name).tries, standing(name).solved) == (2, 1)
    assert standing(name).due > time.time()


def test_a_goal_is_played_on_the_board(ui):
    play(ui, "underworlds/one-wound-short")
    touch(ui, "1:slakeslash", "0:myari")
    assert ui.screen.decision.kind == "drive-back"
    press(ui, "Z")
    assert ui.screen.decision.kind == "activation"
    touch(ui, "1:slakeslash", "0:myari", Hex(4, 2))
    assert verdict(ui) == "Not quite"
    assert not ui.sees(ui.screen.drill.explanation)
    press(ui, "U")
    touch(ui, "1:slakeslash", "0:myari", Hex(3, 3))
    assert verdict(ui) == "Right"
    assert ui.sees(ui.screen.drill.explanation)
    assert ui.audit() == []
    assert not folders.autosaves().exists()


def test_the_board_keeps_its_odds_back_and_the_solution_counts_as_a_miss(ui):
    name = "underworlds/staff-or-spell"
    play(ui, name)
    touch(ui, "0:myari")
    ui.hover(ui.screen.table.locate("1:hadzu").centre)
    ui.wait(0.3)
    settle(ui)
    assert ui.sees("Click to roll")
    assert not ui.sees("Takes out")
    press(ui, "K")
    assert verdict(ui) == "The solution"
    assert (standing(name).tries, standing(name).solved) == (1, 0)


def test_the_best_shot_is_judged_with_its_figures(ui):
    play(ui, "underhive/the-right-gun")
    ui.hover(ui.screen.table.locate("1:0").centre)
    assert not ui.sees("Hits on")
    press(ui, "H")
    assert ui.sees(ui.screen.drill.nudge)
    touch(ui, "1:0")
    assert verdict(ui) == "Not quite"
    assert marks(ui) == {("1:0", "bad", "66.7%"), ("1:0", "good", "83.3%")}  # 3+ and 2+
    assert ui.audit() == []


def test_a_goal_on_the_floor_is_missed_by_doing_nothing_and_then_shown(ui):
    play(ui, "underhive/shut-the-door")
    press(ui, "Enter")
    assert verdict(ui) == "Not quite"
    press(ui, "K")
    assert verdict(ui) == "The solution"


def test_a_question_on_the_floor_shows_cards_but_no_sight(ui):
    name = "underhive/eyes-front"
    play(ui, name)
    touch(ui, "1:0", "1:1")
    assert ui.screen.table.board.inspected.id == "1:1"
    assert ui.screen.table.board.lights() == ()
    press(ui, "Enter")
    assert verdict(ui) == "Right"
    assert (standing(name).solved, standing(name).due) == (1, 0)


def ask(ui, monkeypatch, tmp_path, name, findings):
    part = underworlds if name.startswith("underworlds") else underhive
    question = next(each for each in find_drills().drills if each.name == name).drill.question
    monkeypatch.setitem(part.QUESTIONS, question.name, lambda battle, **about: findings)
    open_drill_file(ui.app, shutil.copy(path_of(name), tmp_path))
    settle(ui)


def test_hexes_are_picked(ui, monkeypatch, tmp_path):
    findings = {Hex(0, 0): Finding(True, "Yes.", RULE), Hex(1, 0): Finding(False, "No.", RULE)}
    ask(ui, monkeypatch, tmp_path, "underworlds/who-lends-a-hand", findings)
    touch(ui, Hex(0, 0), Hex(5, 5))
    assert ui.sees("The question is not about that.")
    press(ui, "Enter")
    assert verdict(ui) == "Right"
    assert not (folders.home() / "progress.json").exists()


def test_labelled_points_are_picked(ui, monkeypatch, tmp_path):
    findings = {"A": Finding(True, "Yes.", RULE, (3, 3)), "B": Finding(False, "No.", RULE, (5, 3))}
    ask(ui, monkeypatch, tmp_path, "underhive/eyes-front", findings)
    touch(ui, (4.9, 3.1))
    press(ui, "Enter")
    assert marks(ui) == {((3, 3), "bad", "Missed: A"), ((5, 3), "bad", "Wrong: B")}


def test_one_of_a_few_numbers_is_chosen(ui, monkeypatch, tmp_path):
    findings = one_of(["2+", "3+", "4+"], "3+", "Cover takes one off.", RULE)
    ask(ui, monkeypatch, tmp_path, "underworlds/who-lends-a-hand", findings)
    press(ui, "Enter")
    assert ui.screen.report is None
    ui.click("choice:2+")
    ui.click("choice:3+")
    assert ui.audit() == []
    press(ui, "Enter")
    assert verdict(ui) == "Right"


def test_a_faulty_file_is_explained(ui, tmp_path):
    path = tmp_path / "drill.toml"
    path.write_text(path_of("underworlds/gang-up").read_text().replace("title =", "titel ="))
    open_drill_file(ui.app, path)
    ui.step()
    assert isinstance(ui.screen, Dialog)
    assert ui.sees('did you mean "title"')


def test_learn_serves_what_is_due_and_then_what_is_new():
    first, second, third, *_ = find_drills().of("underworlds")
    progress = ProgressFile()
    progress.record_drill(first.name, time.time(), solved=True)
    progress.record_drill(third.name, time.time() - 3600, solved=False)
    progress.finish_guide("underworlds")
    own_folder().mkdir()
    (own_folder() / "broken.toml").write_text("[drill")
    with Driver(MenuScreen, SMALLEST) as ui:
        assert not ui.sees("New here?")
        ui.press("E")
        assert all(map(ui.sees, ("1 of", "1 due again", "Done", "Solved", "1 faulty file")))
        assert ui.audit() == []
        ui.press("Enter")
        assert (type(ui.screen), ui.screen.drill) == (DrillScreen, third.drill)
        ui.click("Leave")
        ui.click(first.name)
        assert ui.screen.following() == third
        ui.click("Next")
        assert ui.screen.drill == third.drill
        assert ui.screen.following() not in (first, second, third)


def test_a_newcomer_is_pointed_to_the_guided_game():
    with Driver(MenuScreen, SMALLEST) as ui:
        assert ui.audit() == []
        ui.click("Show me")
        assert isinstance(ui.screen, LearnScreen)
        ui.press("3", "G")
        assert ui.screen.guide.game.ruleset.name == "underhive"


def shipped(ui, name):
    open_drill_file(ui.app, next(each.path for each in find_drills().drills if each.name == name))
    settle(ui)


def test_enter_does_not_hand_in_an_empty_answer(ui):
    shipped(ui, "underworlds/a-grazing-line")
    ui.press("Enter")
    assert ui.screen.report is None
    ui.click("None of them")
    assert ui.sees("Not quite")


def test_no_two_of_a_drills_own_links_read_alike(ui):
    shipped(ui, "underworlds/gang-up")
    ui.press("K")
    for _ in range(5):
        settle(ui)
    links = [each.wording for each in ui.find("drill").walk() if isinstance(each, RuleLink)]
    assert len(set(links)) == len(links) > 1


def test_headtakers_marks_wait_for_the_verdict(ui):
    def marked():
        return [each.name for each in ui.widgets() if each.name.startswith("headtaker:")]

    play(ui, "arena/a-price-on-their-heads")
    assert marked() == []
    assert [each.wording for each in ui.find("glory:2").walk() if each.wording] == ["1", "+3"]
    touch(ui, "1:garrek", "2:glissete")
    press(ui, "Enter")
    assert (verdict(ui), marked()) == ("Right", ["headtaker:1", "headtaker:2"])
