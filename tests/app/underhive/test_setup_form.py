import json
from dataclasses import replace

import pytest

from tests.app.driver import Driver
from tests.app.menus.visiting import pick
from wartable.storage.underhive import load_content, rosters
from wartable.storage.underhive.content import own_folder
from wartable.underhive.state import Phase
from wartable_app.match.arrangement import Arrangement
from wartable_app.screens.new_game import NewGameScreen
from wartable_app.tables.underhive.builder import GangBuilder
from wartable_app.tables.underhive.builder.draft import Draft


def form(app):
    return NewGameScreen(app, "underhive")


@pytest.fixture
def ui():
    with Driver(form, size=(1280, 680)) as ui:
        ui.app.change_settings(animation_speed="instant")
        yield ui


def choose(ui, dropdown, words):
    ui.click(dropdown)
    ui.click(words)


def started(ui):
    ui.press("Enter")
    return ui.app.screens[0].game


def save_gang(name):
    content = load_content()
    roster = next(each.roster for each in rosters.filed(content) if each.id == "slag-kings")
    draft = Draft(content, replace(roster, name=name), None)
    draft.save()
    return draft


def reopen(ui):
    ui.app.replace(form(ui.app))
    ui.step()


def test_start_works_at_once(ui):
    state = started(ui).state
    assert [player.name for player in state.players] == ["Ash Widows", "Slag Kings"]
    assert (state.scenario, state.round, len(state.terrain.tiles)) == ("tunnel-skirmish", 1, 6)


def test_every_choice_reaches_the_game_and_its_rematch(ui):
    pick(ui, "seat 1", "Person")
    choose(ui, "gang 0", "Furnace Dogs")
    ui.click("The Trap")
    choose(ui, "attacker", "Slag Kings")
    pick(ui, "battlefield", "A map")
    pick(ui, "set-up", "Full")
    pick(ui, "measuring", "By the book")
    choose(ui, "rounds", "5 rounds")
    game = started(ui)
    terms = Arrangement.from_tags(json.loads(json.dumps(game.tags)), 2)
    for state in (game.state, terms.start("underhive").state):
        assert [player.name for player in state.players] == ["Furnace Dogs", "Slag Kings"]
        assert (state.scenario, state.attacker, state.last_round) == ("the-trap", 1, 5)
        assert state.terrain.tiles == load_content().maps["hangmans-cross"].terrain.tiles
        assert (state.automatic, state.open_measuring) == (False, False)


def test_a_random_battlefield_has_the_tiles_chosen_or_those_that_the_scenario_needs(ui):
    pick(ui, "tiles", "4 tiles")
    assert len(ui.screen.arrangement.start("underhive").state.terrain.tiles) == 4
    ui.click("Sneak Attack")
    assert ui.sees("played on 7 tiles")
    assert len(started(ui).state.terrain.tiles) == 7


def test_by_the_book_starts_on_a_bare_table(ui):
    pick(ui, "seat 1", "Person")
    pick(ui, "battlefield", "By the book")
    state = started(ui).state
    assert (state.phase, state.terrain.tiles) == (Phase.TILES, ())


def test_each_scenario_shows_its_goals_and_only_the_maps_that_suit_it(ui):
    pick(ui, "battlefield", "A map")
    suited = {
        "tunnel-skirmish": {"sump-gate", "cold-store", "dust-market", "pump-works"},
        "the-trap": {"hangmans-cross"},
        "forgotten-riches": {"old-reactor", "drowned-shrine"},
        "the-marauders": {"dust-market", "pump-works"},
        "sneak-attack": {"old-reactor", "drowned-shrine"},
        "smash-and-grab": {"dust-market", "pump-works"},
    }
    suited |= dict.fromkeys(("ambush", "border-dispute"), suited["the-marauders"])
    on_four_too = "stand-off", "looters", "sabotage", "rescue-mission"
    suited |= dict.fromkeys(on_four_too, suited["tunnel-skirmish"])
    for scenario in load_content().scenarios.values():
        ui.click(f"scenario {scenario.id}")
        assert all(map(ui.sees, (*scenario.goals, "Reconstruction")))
        assert ui.sees("WHO ATTACKS") == (len(scenario.goals) == 2)
        assert set(ui.find("map").choices) == suited[scenario.id]
        assert ui.screen.arrangement.keywords["battlefield"] in suited[scenario.id]
        assert ui.audit() == []


def test_house_rules_are_labelled(ui):
    assert ui.texts().count("House rule") == 1
    pick(ui, "measuring", "By the book")
    assert ui.texts().count("House rule") == 0
    choose(ui, "rounds", "6 rounds")
    assert ui.texts().count("House rule") == 1


def test_a_gang_can_be_read_before_it_is_chosen(ui):
    ui.click("read 1")
    assert all(ui.sees(card.name) for card in load_content().gangs["slag-kings"].fighters)
    assert ui.audit() == []


def test_a_gang_from_the_builder_takes_the_seat_that_asked_for_it(ui):
    ui.click("build 1")
    save_gang("Rust Saints")
    ui.press("Esc")
    assert "Rust Saints" in ui.find("gang 0").choices.values()
    ui.click("build 1")
    ui.click("gang rust-saints")
    ui.click("Use this gang")
    assert [player.name for player in started(ui).state.players] == ["Ash Widows", "Rust Saints"]


def test_a_gang_that_has_gone_gives_way_to_the_usual_one(ui):
    draft = save_gang("Rust Saints")
    reopen(ui)
    choose(ui, "gang 0", "Neon Vipers")
    choose(ui, "gang 1", "Rust Saints")
    draft.path.unlink()
    reopen(ui)
    assert ui.screen.arrangement.keywords["gangs"] == ["neon-vipers", "slag-kings"]


def test_a_faulty_content_file_is_named(ui):
    own_folder().mkdir(parents=True)
    (own_folder() / "mine.toml").write_text("format = ", encoding="utf-8")
    reopen(ui)
    ui.click("The Trap")
    assert ui.sees("mine.toml")
    assert ui.audit() == []


@pytest.mark.parametrize("screen", [form, lambda app: GangBuilder(app, print)])
def test_the_rules_open_on_underhive(screen):
    with Driver(screen) as ui:
        ui.perform("rules")
        assert ui.screen.entry.id.startswith("underhive.")


def test_the_form_fits_every_window(ui):
    choose(ui, "gang 0", "Neon Vipers")
    ui.click("The Marauders")
    choose(ui, "rounds", "12 rounds")
    assert ui.audit_every_size() == []
