from concurrent.futures import Future
from itertools import product
from math import dist
from types import SimpleNamespace

import pytest
from pygame import Rect
from pygame.math import clamp

from tests.app.driver import Driver, screen_of
from wartable.engine.options import PASS
from wartable.practice.lessons import Guide, Standing, first_game
from wartable.practice.marks import Mark, Pointed
from wartable.storage.positions import read_position
from wartable.storage.progress import ProgressFile
from wartable.underworlds.options import Act
from wartable_app.art import bakery
from wartable_app.match.arrangement import Arrangement, Seat
from wartable_app.practice.guide import open_guide
from wartable_app.practice.guide.spotlight import controls_for
from wartable_app.practice.hint import numbered
from wartable_app.practice.learn import LearnScreen
from wartable_app.screens.table import TableScreen
from wartable_app.tables.kit import kit_for
from wartable_app.tables.label_places import LabelPlaces
from wartable_app.tables.marker import Circle


@pytest.fixture
def ui(monkeypatch):
    """The ground stays plain: a painted piece of it might arrive in the middle of an audit."""
    monkeypatch.setattr(bakery, "_oven", lambda: SimpleNamespace(submit=lambda *_: Future()))
    with Driver(screen_of(), size=(1280, 680)) as driver:
        driver.app.uses_processes = False
        driver.app.change_settings(animation_speed="instant")
        yield driver


def follow(ui):
    screen = ui.screen
    for _ in range(300):
        if ui.sees("Those are the basics"):
            return
        ui.click("guide-do" if screen.page.standing is Standing.OPEN else "guide-next")
        ui.finish_jobs()


def test_the_guide_is_followed_to_a_win_that_is_recorded_and_leads_to_drills(ui):
    ruleset = "underhive"
    open_guide(ui.app, ruleset)
    ui.step()
    guide = ui.screen.guide
    follow(ui)
    assert guide.game.result.winners == (0,)
    progress = ProgressFile()
    progress.load()
    assert progress.guide_done(ruleset)
    ui.click("Drills")
    assert (type(ui.screen), ui.screen.ruleset) == (LearnScreen, ruleset)


def test_the_control_to_use_is_pointed_at(ui):
    open_guide(ui.app, "underworlds")
    ui.step()
    ui.click("guide-next")
    ui.click("guide-next")
    ui.click(ui.screen.table.locate("E3").centre)
    ui.wait(0.2)
    assert ui.screen.spotlight.areas == [ui.find("card:channel-the-river").rect]
    assert ui.audit() == []


def test_a_control_is_pointed_at_in_the_frame_that_brings_it_up(ui):
    open_guide(ui.app, "underworlds")
    ui.step()
    ui.press("Enter", "Enter")
    ui.screen._do_it()
    for _ in range(10):
        ui.step()
        if ui.sees("Click Channel the River"):
            break
    assert ui.screen.spotlight.areas == [ui.find("card:channel-the-river").rect]


def test_another_move_can_be_taken_back(ui):
    open_guide(ui.app, "underworlds")
    ui.step()
    ui.press("Enter", "Enter")
    ui.screen.choose(Act("0:ailenn", "guard"))
    ui.wait(0.2)
    assert ui.sees("The step was: Click Myari")
    ui.click("Take it back")
    assert ui.screen.game.battle.fighter["0:ailenn"].tokens == ()
    assert ui.sees("Move to an objective")


def test_while_a_step_is_read_the_prompt_points_to_it_and_next_keeps_its_place(ui):
    open_guide(ui.app, "underworlds")
    ui.step()
    place = ui.find("guide-next").rect.copy()
    ui.hover(ui.screen.table.locate("E3").centre)
    assert "press Next" in ui.find("instruction").wording
    ui.press("Enter")
    assert ui.sees("Activations")
    assert ui.find("guide-next").rect == place
    assert ui.audit_every_size() == []
    ui.press("Enter")
    assert "press Next" not in ui.find("instruction").wording


def test_a_second_press_of_enter_does_not_end_the_activation(ui):
    open_guide(ui.app, "underhive")
    ui.step()
    ui.screen.commit(ui.screen.guide.suggestion())  # Rue activates.
    ui.step()
    ui.press("Enter", "Enter", "Enter")
    assert ui.sees("Doors")
    assert not ui.screen.guide.off_script


def sit_down(ui, ruleset, opponent="easy"):
    game = read_position(first_game(ruleset), False).begin()
    Arrangement((Seat("Ann"), Seat("Bob", opponent)), open_hands=True).keep_in(game)
    ui.app.push(TableScreen(ui.app, game, kept=False))
    ui.step()
    ui.press("H")
    ui.finish_jobs()
    return game


def test_hints_are_marked_singled_out_put_away_and_played(ui):
    game, marker = sit_down(ui, "underhive"), ui.screen.table.marker
    assert {"1", "2"} <= {mark.label for mark in marker.marks}
    assert ui.audit() == []
    ui.hover("hint-2")
    assert {mark.label for mark in marker.marks} - {""} == {"2"}
    ui.press("Esc")
    assert (marker.marks, type(ui.screen)) == ((), TableScreen)
    ui.press("H")
    ui.finish_jobs()
    assert game.next_undo(0) is None
    ui.click("hint-1")
    assert game.next_undo(0) is not None
    assert marker.marks == ()


def test_the_keyboard_is_taken_to_the_hints_and_back(ui):
    game = sit_down(ui, "underworlds")
    with ui.unseen():
        ui.press("Esc", "Down", "H")
        ui.finish_jobs()
        assert ui.find("hint-1").focused
        ui.press("Esc")
        assert ui.screen.table.board.focused
        ui.press("H")
        ui.finish_jobs()
        ui.wait(0.4)
        before = len(game.view().log)
        ui.press("Enter")
        assert len(game.view().log) > before


def test_a_hint_against_another_person_is_logged(ui):
    game = sit_down(ui, "underworlds", opponent=None)
    assert "Ann takes a hint" in game.view().log[-1].text


def test_with_hidden_hands_a_hint_needs_the_cards_up_and_goes_down_with_them(ui):
    game = read_position(first_game("underworlds"), False).begin()
    Arrangement((Seat("Ann"), Seat("Bob"))).keep_in(game)
    screen = TableScreen(ui.app, game, kept=False)
    ui.app.push(screen)
    ui.wait(0.5)
    if ui.screen is not screen:
        ui.screen.close()
    ui.press("H")
    assert "Look at your cards" in ui.find("hint").disabled
    assert not ui.sees("Hints")
    for put_down in (screen.looking.hide, lambda: screen.commit(PASS)):
        screen.match.look()
        screen.refresh()
        ui.press("H")
        ui.finish_jobs()
        assert screen.table.marker.marks
        put_down()  # No frame is drawn in between.
        assert screen.table.marker.marks == ()
        assert not any(each.name == "hint-1" for each in screen.walk())


def test_a_label_stands_further_out_rather_than_across_a_hemmed_in_token():
    ring = Circle((200, 200), 15)

    def crowd(pos):
        away = dist(pos, ring.centre)
        return Pointed(pos, "own" if away < 15 else "other" if away < 45 else None)

    places = LabelPlaces(Rect(0, 0, 400, 400), [[ring]], crowd, lambda _: False)
    box = places.take(ring, (50, 20))
    assert dist((clamp(200, box.left, box.right), clamp(200, box.top, box.bottom)), (200, 200)) > 30


def test_a_label_keeps_off_its_own_fighter_and_the_others(ui):
    open_guide(ui.app, "underworlds")
    ui.step()
    table = ui.screen.table
    crowd = ["0:bahannar", "0:senaela", "1:slakeslash"]  # Each is next to both of the others.
    table.marker.show([Mark((each,), each[2:].title()) for each in crowd])
    for size in ((1280, 680), (2560, 1440)):
        ui.resize(size)
        assert len(table.marker.label_boxes) == 3
        for box, ring in product(table.marker.label_boxes, map(table.locate, crowd)):
            x, y = ring.centre
            nearest = clamp(x, box.left, box.right), clamp(y, box.top, box.bottom)
            assert dist(nearest, ring.centre) > 0.9 * ring.radius


def test_a_door_is_marked_by_its_outline_and_a_fighter_by_a_ring(ui):
    open_guide(ui.app, "underhive")
    ui.step()
    assert [len(ui.screen.table.locate(each).outline) for each in ("door", "0:0")] == [4, 0]


def test_the_prompt_gives_the_task_and_the_mark_pointed_at_makes_way(ui):
    open_guide(ui.app, "underworlds")
    ui.step()
    ui.press("Enter", "Enter")
    table = ui.screen.table
    assert ui.find("instruction").wording == "Click Myari, your leader, then the marked token."
    assert [mark.label for mark in table.marker.marks] == ["Myari", "Here"]
    ui.hover(table.locate("E3").centre)
    assert [(len(mark.spots), mark.label) for mark in table.marker.marks] == [(1, "Myari"), (1, "")]


def test_a_button_is_pointed_at_by_its_words(ui):
    open_guide(ui.app, "fantasy")
    ui.step()
    (button,) = controls_for(ui.screen, ["End the Move phase"], None)
    assert button.action == "massed.end"


@pytest.mark.parametrize(
    ("ruleset", "titles", "notes"),
    [
        ("underworlds", ["Slakeslash out of action", "Purifying Light"], ["Round 3", "Round 3"]),
        ("arena", ["Glory at the start", "Garrek out of action"], ["", "Round 8"]),
        ("fantasy", ["Points at the start", "Round 4: The Western Way"], ["", "Hold marker 3"]),
    ],
)
def test_the_result_explains_a_game_that_began_in_a_late_round(ruleset, titles, notes):
    guide = Guide(read_position(first_game(ruleset), False), first_game(ruleset))
    game = guide.game
    while not game.over:
        game.choose(guide.suggestion() if game.decision.seat == 0 else guide.reply(game, 0))
    lines = kit_for(ruleset).score_lines(game.view(0), 0)
    assert [each.title for each in lines[:2]] == titles
    assert [each.note.rstrip(".") for each in lines[:2]] == notes
    assert sum(each.points for each in lines) == game.sides[0].score


def test_hints_with_one_target_are_numbered_where_they_differ():
    def charge(fighter, by):
        return [Mark((fighter, by)), Mark((by, "foe"), strikes=True)]

    marks = numbered([charge("ann", (1, 1)), charge("bob", (2, 2)), [Mark(("cy", "foe"))]])
    labelled = {mark.label: mark.spots[-1] for mark in marks if mark.label}
    assert labelled == {"1": (1, 1), "2": (2, 2), "3": "foe"}
