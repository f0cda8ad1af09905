"""The Scorekeeper, driven with the mouse and keys."""

from contextlib import contextmanager

import wartable
from tests.app.driver import Driver, screen_of
from wartable.geometry.plane import Point
from wartable.storage import folders
from wartable_app.match.arrangement import Arrangement, Seat
from wartable_app.screens.launch import open_file
from wartable_app.screens.result import ResultScreen
from wartable_app.screens.table import TableScreen
from wartable_app.tables.doubles import KIT
from wartable_app.tables.doubles.scoring.keeper import measures
from wartable_app.widgets import Label

SMALL = 1280, 680


@contextmanager
def keeping(**keywords):
    """Both teams Take and Hold, on layout A. Red attacks."""
    keywords = {"scorekeeper": True, "layout": "A", "teams": ["Red", "Gold"], **keywords}
    seats = tuple(map(Seat, "ABCD"))
    game = Arrangement(seats, keywords=keywords, scorekeeper=True).start("doubles", 1)
    with Driver(lambda app: TableScreen(app, game), SMALL) as ui:
        ui.click("pick 0")
        yield ui, game


def go(ui):
    """A press that follows the last too soon is ignored."""
    ui.step(0.6)
    ui.press("Space")


def begin(ui, *cards):
    """Both teams play those Fixed cards, or else Tactical. Red goes first."""
    for _ in range(2):
        for each in cards:
            ui.click(f"choose {each}")
        go(ui)
    ui.click("pick 0")


def question(ui, topic, team=0):
    asked = [(each.topic, each.team) for each in ui.screen.table.form.questions]
    return f"question {asked.index((topic, team))}"


def autosave():
    (path,) = (each for each in folders.autosaves().iterdir() if "lock" not in each.name)
    return path


def words(ui, name):
    return ui.find(name, Label).wording


def test_the_start_form_leads_to_a_measured_layout():
    with Driver(screen_of(), SMALL) as ui:
        next(each for each in KIT.doors if each.title == "Scorekeeper").open(ui.app)
        ui.step()
        ui.click("team 0")
        ui.type("Team 2")
        assert ui.find("Start").disabled == "The teams need different names."
        ui.type("0")
        ui.click("disposition 1")
        ui.click("Disruption")
        assert ui.sees("Death Trap")
        ui.click("B")
        ui.click("Our own decks")
        assert ui.audit() == []
        ui.click("Start")
        state = ui.screen.game.view().state
        assert [each.name for each in state.teams] == ["Team 20", "Team 2"]
        assert state.layout.endswith("-b")
        assert [each.disposition for each in state.mission.plans] == ["take-and-hold", "disruption"]
        assert state.mission.real_cards
        assert ui.sees("Powered by 40kdc-data")
        assert not ui.sees("Hint")
        assert ui.audit() == []
        ui.perform("doubles.layout")
        assert ui.sees("Large ruin 1, 11.5″ × 7″")
        assert ui.audit() == []


def test_a_footprint_is_measured_from_the_nearest_edges():
    square = tuple(Point(*e) for e in ((54, 14), (42.5, 14), (42.5, 21), (54, 21)))
    assert [*map(measures.in_words, measures.corners(square))] == [
        "6″ from the right, 14″ from the top"
    ]
    tilted = tuple(Point(*e) for e in ((10, 40), (18, 34), (15, 30), (7, 36)))
    assert measures.size(tilted) == "10″ × 5″"
    assert [*map(measures.in_words, measures.corners(tilted))] == [
        "10″ from the left, 4″ from the bottom",
        "18″ from the left, 10″ from the bottom",
    ]


def test_a_half_filled_form_outlasts_a_change_of_cp_an_undo_and_closing_the_app():
    with keeping() as (ui, game):
        begin(ui, "assassination", "bring-it-down")
        giants = question(ui, "giants")
        ui.wheel("form", -20)
        ui.step(1)
        ui.click(f"{giants} more")
        assert words(ui, "preview 0") == "+4VP"
        ui.click("cp 0 less")
        assert (words(ui, "cp 0"), words(ui, giants)) == ("0CP", "1")
        assert ui.find("cp 0 less").disabled
        ui.click("cp 0 extra")
        assert ui.find("cp 0 extra").disabled == "A force gains only one extra CP in a round."
        go(ui)
        assert game.decision.kind == "achieve" and ui.find("Do not score").action == "massed.end"
        go(ui)
        assert game.sides[0].score == 4
        ui.press("Z")
        ui.press("Z")
        assert (game.sides[0].score, words(ui, giants)) == (0, "1")
        assert ui.audit() == []
    with Driver(screen_of(), SMALL) as ui:
        open_file(ui.app, autosave())
        ui.step()
        assert (words(ui, "cp 0"), words(ui, "preview 0")) == ("1CP", "+4VP")


def test_answers_that_disagree_say_so_and_cannot_be_confirmed():
    with keeping() as (ui, game):
        begin(ui, "assassination", "bring-it-down")
        ui.wheel("form", -20)
        ui.step(1)
        ui.click(f"{question(ui, 'tough-characters')} more")
        assert "does not fit" in ui.find("go").disabled
        go(ui)
        assert game.view().state.turn == 0


def test_teams_with_their_own_decks_say_what_they_drew():
    with keeping(real_cards=True) as (ui, game):
        begin(ui)
        for _ in range(2):
            ui.click(f"pick {game.decision.options[0].what}")
        hand = game.view().state.mission.plans[0].hand
        assert hand == tuple(game.view().content.deck.secondaries)[:2]
        assert all(ui.find(f"card 0 {each}") for each in hand)


def test_a_whole_game_is_scored_and_ends_on_its_score_sheet():
    with keeping(primaries=["determined-acquisition"] * 2) as (ui, game):
        begin(ui, "assassination", "bring-it-down")
        table = ui.screen.table
        objectives = table.battle.layout.objectives
        own = next(n for n, e in enumerate(objectives) if e.name == "Attacker's expansion")
        ui.click(table.plan.spot_of(f"objective:{own}"))
        assert words(ui, "preview 0") == "+2VP"
        while not game.over:
            assert isinstance(ui.screen, TableScreen)
            go(ui)
        # Red: 2 for the taking, then 3 for each of two objectives in rounds 2 to 5. Gold has its
        # home alone. Both are painted.
        assert [game.sides[each].score for each in (0, 2)] == [2 + 4 * 6 + 10, 4 * 3 + 10]
        assert isinstance(ui.screen, ResultScreen)
        assert ui.sees("Victory for Red")
        assert ui.sees("Round 1: Determined Acquisition")
        assert ui.sees("26/45")
        assert ui.audit() == []
        ui.press("Escape", "Z")
        assert not game.over
        assert wartable.load(autosave()).decision.kind == "tally"


def test_the_gold_buttons_answer_is_not_listed_again():
    with keeping() as (ui, game):
        begin(ui)
        for _ in range(4):  # Past any rule of the cards that were drawn.
            if game.decision.kind != "swap":
                ui.step(1)
                ui.screen.choose(game.decision.options[-1])
        ui.step()
        assert ui.texts().count("Keep my cards") == 1 and ui.sees("Swap ")


def test_its_replay_has_no_review_or_sandbox_since_it_holds_no_units():
    with keeping() as (ui, game):
        ui.screen.concede(0)
        ui.step(1)
        ui.click("Replay")
        assert game.over and ui.sees("Leave the replay")
        assert not ui.sees("Review") and not ui.sees("sandbox")
