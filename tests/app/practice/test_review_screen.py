import pygame

from tests.app.driver import Driver, screen_of
from tests.practice.review_games import played
from wartable.engine.ruleset import Side
from wartable.practice.review import Review
from wartable.practice.review_graph import Moment
from wartable_app.art import palette
from wartable_app.match.arrangement import Arrangement
from wartable_app.practice.review import open_review
from wartable_app.practice.review.graph import Graph
from wartable_app.screens.result import ResultScreen
from wartable_app.screens.table import TableScreen
from wartable_app.tables.kit import kit_for
from wartable_app.widgets import Column, Scroll


def finish(ui):
    while ui.app.jobs:
        ui.finish_jobs()
    assert ui.screen.review.finished


def test_from_the_result_to_a_mistake_and_a_retry():
    game = played("underworlds", "random", 16)
    with Driver(screen_of(), size=(1280, 680)) as ui:
        ui.app.uses_processes = False
        ui.app.push(ResultScreen(ui.app, game, kit_for("underworlds")))
        assert ui.audit() == []
        ui.click("Review")
        finish(ui)
        screen = ui.screen
        ui.click(ui.find("graph").position_of(2))
        ui.press("Left")
        assert screen.at == 1
        ui.click(f"side-{screen.review.mistakes[0].seat}")
        ui.click("mistake-1")
        assert "Better" in [each.label for each in screen.table.marker.marks]
        last = [each for each in ui.widgets() if each.name.startswith("mistake-")][-1].name
        ui.click(last)
        scroll = next(each for each in ui.find(last).lineage() if isinstance(each, Scroll))
        assert scroll.rect.collidepoint(ui.find(last).rect.topleft)
        assert ui.find(last).rect.bottom <= scroll.rect.bottom
        ui.click("Luck")
        assert ui.find("verdict").wording
        ui.click("Retry from here")
        (table,) = [each for each in ui.app.screens if isinstance(each, TableScreen)]
        assert Arrangement.of(table.game).practice
        assert table.game.seed != game.seed
        assert game.over
        assert not game.tags


def test_leaving_stops_the_work():
    with Driver(screen_of()) as ui:
        open_review(ui.app, played("underworlds", "random", 2))
        (job,) = ui.app.jobs
        ui.press("Esc")
        assert job.cancelled


def test_the_graph_has_a_line_for_each_of_three_teams():
    sides = [Side(name, team, 0) for team, name in enumerate(("Red", "Green", "Blue"))]
    moments = tuple(Moment(n, "round 1", (0.8, 0.0, -0.8)) for n in range(9))
    graph = Graph(Review(moments), sides, "crown", lambda moment: None)
    with Driver(screen_of(Column(graph, width=900, height=200))) as ui:
        picture, (x, _) = ui.screenshot(), graph.position_of(6)
        column = [picture.get_at((x + 40, y)) for y in range(graph.rect.top, graph.rect.bottom)]
    top_down = [column.index(pygame.Color(palette.side(seat))) for seat in range(3)]
    assert top_down == sorted(top_down)


def test_a_game_with_no_decisions_and_a_review_that_is_reopened():
    game = played("underworlds", "random", 0, setup="full")
    with Driver(screen_of()) as ui:
        ui.app.uses_processes = False
        open_review(ui.app, game)
        finish(ui)
        assert ui.sees("No costly decisions")
        ui.press("Esc")
        open_review(ui.app, game)
        assert ui.screen.review.finished
        assert not ui.app.jobs
