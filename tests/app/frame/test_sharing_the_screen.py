"""Two people at one real table: stray presses, hiding a hand, consent and prompts."""

from contextlib import contextmanager

from tests.app.driver import Driver
from tests.app.frame.toy_table import Home, sit_down
from tests.app.match.seating import asked, seated, underworlds
from tests.app.match.test_undo import whole_action
from tests.engine.toy import toy_game
from wartable.engine.options import PASS
from wartable_app.screens.handover import HandOverScreen
from wartable_app.screens.replay import ReplayScreen
from wartable_app.screens.table import TableScreen
from wartable_app.widgets import Button


@contextmanager
def table_for(game, screen=TableScreen):
    with Driver(Home, size=(1280, 680)) as ui:
        ui.app.change_settings(animation_speed="instant", volume=0)
        ui.app.push(table := screen(ui.app, game))
        ui.step()
        yield ui, table


def calmly(ui, *keys):
    for key in keys:
        ui.wait(0.5)
        ui.press(key)


def move(ui, table):
    table.choose(*whole_action(table.game, "move"))
    ui.step()


def play_until(game, reached):
    while not reached(game):
        game.choose(game.decision.decline or game.decision.options[-1])
    return game


def test_nothing_that_passed_shows_the_next_players_hand():
    with table_for(underworlds(1)) as (ui, table):
        calmly(ui, "Enter")
        move(ui, table)
        waiting = 1 - table.game.state.active
        while asked(table.match) != (waiting, "power"):
            calmly(ui, "Space")
        calmly(ui, "L", "L", "L")
        places = [ui.find(each).rect.center for each in ("decline", "Pass until my")]
        calmly(ui, "Space")
        assert table.match.must_look and ui.screen is table
        for place in places:
            calmly(ui, "Space", "U", "Enter")
            ui.click(place)
        assert table.view.seats == frozenset()
        assert not ui.find("look").focusable
        calmly(ui, "L")
        assert table.view.seats == {table.game.decision.seat}


def test_a_stray_press_does_not_dismiss_the_hand_over():
    game = underworlds(1)
    for number in range(20):
        game.remark(f"Remark {number}")
    with table_for(game) as (ui, table):
        ui.press("Enter", "L", "Esc")
        ui.click("Show my cards")
        calmly(ui, "Space")
        assert isinstance(ui.screen, HandOverScreen)
        assert table.view.seats == frozenset()
        recap = ui.find("recap")
        assert recap.overflows and recap.extent()[0] == 1


def test_a_double_press_does_not_pass_for_the_next_person(monkeypatch):
    game = seated(toy_game(chance=[1, 6, 3, 6, 6]), open_hands=True)
    ui, table = sit_down(monkeypatch, game)
    with ui:
        ui.click("Throw")
        assert ui.find("decline").text == "Pass (Bo)"
        calmly(ui, "Space")
        ui.press("Space", "U")
        ui.click("decline")
        table.choose(PASS)
        assert asked(table.match) == (3, "cancel")
        assert ui.find("decline").text == "Pass (Di)"


def test_a_hand_can_be_hidden_and_a_double_click_leaves_it_so():
    with table_for(underworlds(1)) as (ui, table):
        calmly(ui, "Enter")
        place = ui.locate("Hide my cards")
        ui.click(place)
        ui.click(place)
        assert table.view.seats == frozenset()
        calmly(ui, "L")
        assert table.view.seats == {table.game.decision.seat}
        calmly(ui, "L")
        assert table.view.seats == frozenset()


def test_hands_are_face_down_while_a_round_begins():
    def last_of_the_round(game):
        ahead = game.fork()
        ahead.choose(game.decision.decline or game.decision.options[-1])
        return ahead.state.round == 2

    with table_for(play_until(underworlds(1), last_of_the_round)) as (ui, table):
        calmly(ui, "Enter")
        assert table.view.seats
        ui.app.change_settings(animation_speed="normal")
        calmly(ui, "Space")
        assert table.playing and table.view.seats == frozenset()
        table.skip()
        assert table.view.seats == frozenset()


def test_a_waiting_player_can_pass_from_the_hand_over_and_a_move_then_costs_one_key():
    with table_for(underworlds(1)) as (ui, table):
        mover = table.game.decision.seat
        ui.click(f"passing {1 - mover}")
        assert ui.audit() == []
        calmly(ui, "Enter")
        move(ui, table)
        assert (asked(table.match), table.view.seats) == ((mover, "power"), {mover})
        ui.press("Space")
        assert asked(table.match) == (1 - mover, "activation")
        assert isinstance(ui.screen, HandOverScreen)


def test_a_face_down_prompt_says_to_look_and_does_not_repeat_itself():
    game = play_until(underworlds(1), lambda game: game.decision.kind == "power")
    with table_for(game) as (ui, _):
        words = ui.find("instruction").wording
        assert "L shows your cards" in words
        assert "power step" not in words.lower()
        assert ui.find("Pass until my").kind == "plain"
        calmly(ui, "Space")
        assert ui.find("Pass until my").kind == "primary"
        assert ui.audit_every_size() == []


def test_an_undo_is_allowed_by_the_others_who_see_what_it_takes_back(monkeypatch):
    game = seated(toy_game(teams=(0, 1), chance=[1, 2, 6]))
    game.bluff_safe = frozenset({0, 1})
    game.choose(game.decision.options[0])
    ui, table = sit_down(monkeypatch, game)
    with ui:
        ui.press("Z")
        ui.click("person 0")
        assert ui.sees("Bo: allow an undo?") and ui.sees("back to Ann’s last choice")
        lost = [each.wording for each in ui.find("recap").walk()]
        assert game.view().log[-1].title in lost
        assert game.view().log[0].title not in lost
        ui.click("Allow")
        calmly(ui, "Enter", "Space")
        assert asked(table.match) == (1, "cancel")
        assert ui.audit_every_size() == []
        ui.click("Allow")
        assert asked(table.match) == (0, "turn")


def test_the_player_who_is_not_deciding_can_concede():
    with table_for(underworlds(1, open_hands=True)) as (ui, table):
        deciding = table.game.decision.seat
        ui.click("menu")
        for target in ("Concede", f"person {1 - deciding}", "Concede"):
            ui.click(target)
        assert table.game.result.winners == (deciding,)


def test_the_question_before_a_roll_names_weapon_and_target():
    games = (underworlds(seed, open_hands=True) for seed in range(20))
    game = next(each for each in games if whole_action(each, "charge"))
    act, route, *_ = whole_action(game, "charge")
    ahead = game.fork()
    ahead.choose(act)
    ahead.choose(route)
    answers = [each.answer for each in ahead.chapters[-1].tail if each.kind == "attack"]
    strike = answers[0] if answers else ahead.decision.options[0]
    with table_for(game) as (ui, table):
        ui.app.change_settings(confirm_before_rolling=True)
        table.choose(act, route, type(strike)(strike.weapon, strike.target))
        ui.step()
        target = game.battle.fighter[strike.target].name
        assert ui.sees(f"Charge, {strike.weapon} on {target}.")


def test_the_prompt_does_not_tell_that_a_bot_holds_a_reaction(monkeypatch):
    ui, table = sit_down(monkeypatch, seated(toy_game(chance=[1, 6, 3, 4, 6]), bots=(1, 2, 3)))
    with ui:
        monkeypatch.setattr(table.match, "finish_bot", lambda: False)
        ui.click("Throw")
        assert asked(table.match) == (1, "cancel")
        assert not ui.sees("thinking") and not ui.sees("Waiting for")


def test_a_replay_opens_on_the_first_turn():
    game = play_until(underworlds(1), lambda game: game.state.round == 2)
    with table_for(game, ReplayScreen) as (_, replay):
        state = replay.view.state
        assert state.round == 1 and all(fighter.at for fighter in state.fighters)
        assert [player.activations for player in state.players] == [4, 4]


def test_a_tables_own_main_button_stands_in_for_the_decline(monkeypatch):
    ui, table = sit_down(monkeypatch, seated(toy_game(chance=[1, 6, 3, 4, 6]), open_hands=True))
    with ui:
        ui.click("Throw")
        place, pressed = ui.find("decline").rect, []
        table.offer(Button("All", lambda: pressed.append(1), action="table.go", height=44))
        calmly(ui, "Space")
        assert (pressed, ui.find("All").rect) == ([1], place)
        assert not ui.sees("Pass (Bo)")
        table.offer()
        ui.step()
        assert ui.find("decline").rect == place
