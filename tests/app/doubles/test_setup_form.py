"""The Doubles' new-game form and the data's credit, through posted events."""

import webbrowser
from threading import Event

import pytest

from tests.app.driver import Driver, screen_of
from wartable.doubles.lists import outfits
from wartable.doubles.lists.rosters import Roster
from wartable.storage.doubles import armies, kdc
from wartable_app.screens import launch
from wartable_app.screens.new_game import NewGameScreen
from wartable_app.screens.settings import SettingsScreen
from wartable_app.tables.doubles import KIT
from wartable_app.tables.doubles.builder import parts


@pytest.fixture
def games(monkeypatch):
    """Those that Start has begun."""
    begun = []
    monkeypatch.setattr(launch, "sit_down", lambda app, game: begun.append(game))
    return begun


def form():
    ui = Driver(lambda app: NewGameScreen(app, "doubles"), (1280, 680))
    ui.finish_jobs()
    ui.step()
    return ui


def pick(ui, menu, words):
    ui.click(menu)
    rows = (each for each in ui.screen.popover.walk() if each.wording.startswith(words))
    ui.click(next(rows))


def save_a_hero():
    hero = outfits.standard(kdc.codex("necrons").sheets["imotekh-the-stormlord"])
    lost = ("No such unit.",)
    armies.save_roster(
        Roster("Storm", "necrons", 1000, ("hand-of-the-dynasty",), (hero,), "", lost)
    )


def test_one_click_starts_500_points_against_bots_even_while_the_data_is_read(games, monkeypatch):
    gate, read = Event(), parts.warm_up
    monkeypatch.setattr(parts, "warm_up", lambda: gate.wait() and read())
    with Driver(lambda app: NewGameScreen(app, "doubles")) as ui:
        assert ui.sees("Reading the datasheets")
        assert ui.sees("Player 1 and 3 bots")
        ui.click("Start")
        gate.set()
        ui.finish_jobs()
    assert [each.limit for each in games[0].view().content.armies.values()] == [500] * 4


def test_every_choice_reaches_the_game(games):
    with form() as ui:
        assert ui.sees("House rule")
        assert ui.sees(kdc.CREDIT_LINK)
        assert ui.find("force 0").wording == "Unified force"
        assert ui.find("force 1").wording == "Force of convenience"
        ui.click("1,000")
        assert not ui.sees("House rule")
        ui.click("team 0")
        ui.type("Les Épées")
        pick(ui, "warlord 1", "Overlord")
        pick(ui, "disposition 1", "Take and Hold")
        pick(ui, "primary 0", "Unstoppable Force")
        ui.click("layout B")
        ui.click("Full")
        shown = ui.find("primary 1").wording
        assert ui.audit() == []
        ui.click("Start")
    state, content = games[0].view().state, games[0].view().content
    assert [each.name for each in state.teams] == ["Les Épées", "Team 2"]
    seat, squad = map(int, state.teams[1].warlord.split(":"))
    assert (seat, [*content.armies.values()][seat].squads[squad].name) == (3, "Overlord")
    ours, theirs = state.mission.plans
    assert (ours.primary, theirs.disposition) == ("unstoppable-force", "take-and-hold")
    assert shown.startswith(content.deck.primaries[theirs.primary].name)
    assert state.layout.endswith("-b")
    assert not any(each.automatic for each in state.players)


def test_an_illegal_team_cannot_start_and_gaps_and_unequal_sizes_are_told():
    save_a_hero()
    with form() as ui:
        pick(ui, "army 0", "Storm")
        assert ui.sees("unequal sizes: 500 and 1,000")
        assert ui.find("gaps 0").wording.endswith("not enforced, 1 not matched")
        assert not ui.find("Start").disabled
        pick(ui, "army 1", "Storm")
        assert ui.find("Start").disabled == "Both armies have the Epic Hero Imotekh the Stormlord."
        assert ui.audit() == []
        ui.click("gaps 0")
        assert ui.sees("No such unit.")


def test_two_teams_cannot_share_a_name():
    with form() as ui:
        ui.click("team 0")
        ui.type(" Team  2")
        assert ui.find("Start").disabled == "The teams need different names."


def test_an_army_from_the_builder_takes_the_first_seat_among_others_of_its_size():
    save_a_hero()
    with Driver(screen_of()) as ui:
        KIT.open_builder(ui.app)
        ui.finish_jobs()
        ui.wait(0.1)
        assert ui.sees(kdc.CREDIT)
        ui.click("army storm")
        ui.click("Use this army")
        ui.finish_jobs()
        chosen = ui.screen.arrangement.keywords["armies"]
    assert chosen == ["storm", "necrons-1000", "drukhari-1000", "necrons-1000"]


def test_the_settings_lead_to_the_credits_whose_link_opens_a_browser(monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", lambda address: not opened.append(address))
    with Driver(screen_of(), (1280, 680)) as ui:
        ui.app.push(SettingsScreen(ui.app))
        ui.step()
        ui.click("Credits")
        assert all(map(ui.sees, (kdc.CREDIT, "CC BY 4.0", "Cinzel", "Source Sans", "Material")))
        assert ui.audit() == []
        ui.click(kdc.CREDIT_LINK)
        ui.finish_jobs()
    assert opened == [kdc.CREDIT_LINK]
