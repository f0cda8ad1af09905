"""The frame around a real ruleset's table."""

import random

from tests.app.driver import Driver
from tests.app.frame.toy_table import Home
from tests.app.match.seating import underworlds
from wartable_app.match.arrangement import Arrangement, Seat
from wartable_app.screens.handover import HandOverScreen
from wartable_app.screens.table import TableScreen


def hidden_names(game, seat):
    player = game.state.players[seat]
    return {game.content.cards[card].name for card in (*player.hand, *player.objectives)}


def test_no_frame_names_a_card_in_the_hand_of_someone_who_is_not_at_the_screen():
    game, chooser = underworlds(5), random.Random(5)
    with Driver(Home, size=(1280, 680)) as ui:
        ui.app.change_settings(animation_speed="fast", volume=0)
        ui.app.push(table := TableScreen(ui.app, game))
        at_screen, own_cards_seen = None, set()
        while game.state.round < 2 or table.playing:
            ui.step(0.1)
            widgets = [w for screen in (*ui.app.screens, ui.app.toasts) for w in screen.walk()]
            shown = " ".join(widget.wording for widget in widgets)
            another_is_asked = table.decision and table.decision.seat != at_screen
            if another_is_asked or isinstance(ui.screen, HandOverScreen):
                at_screen = None
            for seat in range(2):
                named = [name for name in hidden_names(game, seat) if name in shown]
                assert seat == at_screen or not named
                own_cards_seen.update([seat] if named else [])
            if isinstance(ui.screen, HandOverScreen):
                at_screen = ui.screen.seat
                ui.wait(0.5)
                ui.perform("confirm")
            elif table.playing:
                continue
            elif table.match.must_look or (table.match.face_down and chooser.random() < 0.3):
                at_screen = game.decision.seat
                ui.wait(0.3)
                ui.click("Look at my cards")
            else:
                table.choose(chooser.choice(table.decision.options))
        assert own_cards_seen == {0, 1}


def test_long_names_fit_and_a_rematch_repeats_the_arrangement():
    seats = (Seat("Wilhelmina Featherstonehaugh of Wolverly"), Seat("W" * 40))
    warbands = [player.warband for player in underworlds(1).state.players]
    arrangement = Arrangement(seats, practice=True, keywords={"warbands": warbands[::-1]})
    game = arrangement.start("underworlds", 1)
    with Driver(Home, size=(1280, 680)) as ui:
        ui.app.change_settings(animation_speed="instant", volume=0)
        ui.app.push(TableScreen(ui.app, game))
        assert ui.audit() == []
        ui.wait(0.5)
        ui.perform("back")
        assert ui.audit() == []
        ui.click("menu")
        ui.click("Concede")
        assert ui.audit() == []
        ui.click("person 1")
        assert ui.audit() == []
        ui.click("Concede")
        assert ui.sees("conceded")
        assert ui.audit() == []
        ui.click("Rematch")
        (table,) = [screen for screen in ui.app.screens if isinstance(screen, TableScreen)]
        assert not table.game.over
        assert table.arrangement == arrangement
        assert [player.warband for player in table.game.state.players] == warbands[::-1]
