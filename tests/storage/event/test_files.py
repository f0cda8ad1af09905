import json
import random
from dataclasses import replace
from pathlib import Path

import pytest

from tests.event.entrants import event_of
from wartable.errors import BadFile, IllegalChoice
from wartable.event import running, telling
from wartable.event.record import Result
from wartable.event.standings import standings
from wartable.storage.dossiers import InUse
from wartable.storage.event import armies, games
from wartable.storage.event.checking import check_event
from wartable.storage.event.files import EventFile
from wartable.storage.event.shelf import EVENTS, event_text, list_events, read_event
from wartable_app.cli import main

SAVES = Path(__file__).parents[3] / "saves"
EXAMPLE = SAVES / "format-1" / "doubles-event"


@pytest.mark.parametrize("path", sorted(SAVES.glob("format-*/*/event.json")))
def test_every_example_passes_the_check(path, capsys):
    assert main(["check", str(path)]) == 0
    assert "OK, the event" in capsys.readouterr().out


def test_the_example_goes_on_in_a_copy_with_its_army_lists():
    original = (EXAMPLE / "event.json").read_bytes()
    with EventFile.open(EXAMPLE) as file:
        first = standings(file.event)[0]
        assert (first.team.name, telling.record(first.history)) == ("Waaagh and Peace", "3–0–0")
        assert first.history.vp == 82 + 91 + 88
        for table in (2, 4, 5):
            file.change("a result", running.report(file.event, 3, table, Result((50, 40))))
        file.change("pairing", running.pair_next(file.event))
        file.write()
    assert "round 4 of 4, 5 results to come" in check_event(file.folder)
    assert (EXAMPLE / "event.json").read_bytes() == original


def test_changes_and_undoing_them_are_saved_and_one_window_has_the_event():
    with EventFile.create(event_of(4)) as file:
        file.change("pairing", paired := running.pair_next(file.event))
        file.write()
        assert read_event(file.path) == paired
        assert file.undo() == "pairing"
        file.write()
        assert read_event(file.path) == event_of(4)
        assert (file.redo(), file.event) == ("pairing", paired)
        with pytest.raises(InUse):
            EventFile.open(file.folder)
        with pytest.raises(OSError, match="open in a window"):
            EVENTS.delete(file.path)
    [info] = list_events()
    assert (info.name, info.summary, info.in_use) == ("Trial", "4 teams. Taking entries", False)


@pytest.mark.parametrize(
    ("damage", "told"),
    [
        (lambda e: e.update(version=2), "newer Wartable"),
        (lambda e: e.update(points=0), "points limit is from"),
        (lambda e: e.update(layout="A"), 'unknown key "layout"'),
        (lambda e: e["teams"][1].update(name=" a"), "team 2: an earlier team is also called"),
        (lambda e: e["teams"][1].update(id=1), "team 2: it needs an id of its own"),
        (lambda e: e["teams"][0].update(disposition="x"), "team 1: its Disposition should be"),
        (lambda e: e["teams"][0].update(armies=[{"id": "../x", "name": ""}] * 2), "only letters"),
        (lambda e: e["rounds"][1].update(bye=9), "round 2: no team has the id 9"),
        (lambda e: e["rounds"][1].update(bye=1), "round 2: the team with the id 1 is in it twice"),
        (lambda e: e["rounds"][0]["tables"][0].update(result=None), "table 1 has no result"),
        (
            lambda e: e["rounds"][0]["tables"][1]["result"].update(vp=[101, 0]),
            "table 2 has a score",
        ),
    ],
)
def test_a_damaged_file_names_the_place_and_the_cause(tmp_path, damage, told):
    stored = json.loads(event_text(event_of(4, "A1-0B C1-0D", "AvC BvD")))
    damage(stored)
    (tmp_path / "cup.json").write_text(json.dumps(stored))
    assert EVENTS.recognises(tmp_path / "cup.json")
    with pytest.raises(BadFile, match=told):
        EventFile.open(tmp_path / "cup.json")
    assert list_events() == []


@pytest.mark.rule("event.roster.two-armies", "event.roster.disposition-source")
def test_lists_are_held_to_the_events_points_and_the_teams_disposition():
    team = read_event(EXAMPLE).teams[0]
    rosters = armies.rosters_of(EXAMPLE, team)
    with pytest.raises(IllegalChoice, match="each player has 500"):
        armies.require_legal(team, rosters, 500)
    with pytest.raises(IllegalChoice, match="offers that Force Disposition"):
        armies.require_legal(replace(team, disposition="disruption"), rosters, 1000)


@pytest.mark.rule("event.layout.rotation", "event.pairing.drop")
def test_a_tables_game_has_its_teams_missions_layout_and_lists():
    seats = ["necrons-500", "necrons-500", "drukhari-500", "astartes-500"]
    game = games.begin(EXAMPLE, read_event(EXAMPLE), 3, 4, seats, seed=1, setup="full")
    assert [each.name for each in game.state.teams] == ["Bolter and Brother", "Out of Coherency"]
    assert game.state.layout == "priority-assets-vs-priority-assets-c"
    assert [each.name for each in game.sides[:2]] == [
        "Task Force Aquilon",
        "Legion of the Waking Tomb",
    ]
    game.concede(3)
    assert games.result_of(game) == Result((10, 10), 1, "played")


@pytest.mark.rule("event.result.record")
def test_a_game_with_the_scorekeeper_ends_in_the_result_that_it_scored(tmp_path):
    game, dice = games.begin(tmp_path, event_of(2, "AvB"), 1, 1, seed=1, rounds=2), random.Random(1)
    while not game.over:
        game.choose(dice.choice(game.decision.options))
    result = games.result_of(game)
    assert result == Result((game.sides[0].score, game.sides[2].score), None, "scorekeeper")
    assert min(result.vp) > 0
    assert game.result.winners == {0: (0, 1), 1: (2, 3), None: ()}[result.winner]
