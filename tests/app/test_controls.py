import pygame

from tests.app.driver import Driver, screen_of
from wartable_app.widgets import (
    Button,
    Column,
    Confirm,
    Dropdown,
    Grid,
    Label,
    Panel,
    Prompt,
    Screen,
    Segmented,
    Slider,
    TextEntry,
    Toggle,
)


def showing(*widgets):
    return Driver(screen_of(Column(*widgets, gap=10, width=320, anchor="centre")))


def test_a_button_answers_to_a_click_and_its_key_but_not_to_a_drag_away():
    done = []
    with showing(Button("Undo", lambda: done.append(1), action="undo")) as ui:
        ui.click("Undo")
        ui.press("Z", "Ctrl+Z")
        ui.drag("Undo", (5, 5))
        ui.click("Undo", pygame.BUTTON_RIGHT)
        ui.press("Enter")
        assert len(done) == 3


def test_holding_a_key_performs_a_command_once():
    done = []
    with showing(Button("Pass", lambda: done.append(1), action="confirm")) as ui:
        for _ in range(4):
            ui.key_down("Enter")
            ui.step()
        assert done == [1]


def test_a_disabled_button_says_why():
    done = []
    with showing(Button("Attack", lambda: done.append(1), disabled="Too far.")) as ui:
        ui.hover("Attack")
        assert not ui.sees("Too far.")
        ui.wait(0.6)
        assert ui.sees("Too far.")
        ui.click("Attack")
        assert [toast.message for toast in ui.app.toasts.showing_now] == ["Too far."]
        ui.wait(5)
        assert not ui.sees("Too far.")
        assert done == []
        assert ui.audit() == []


def test_a_tooltip_can_be_any_widget_and_stays_in_the_window():
    corner = Label(
        "Vesk", tooltip=lambda: Panel(Label("Hit 56%"), width=300), anchor="bottom-right"
    )
    with Driver(screen_of(corner)) as ui:
        ui.hover(corner)
        ui.wait(0.6)
        tooltip = ui.screen.tooltips.showing
        assert ui.sees("Hit 56%")
        assert ui.screen.rect.contains(tooltip.rect)
        assert not tooltip.rect.colliderect(corner.rect)


def test_tab_and_arrows_move_the_focus_and_space_presses():
    pressed = []
    buttons = [Button(name, lambda name=name: pressed.append(name)) for name in "abcd"]
    with showing(Grid(*buttons, columns=2, gap=8)) as ui:
        ui.press("Tab", "Space", "Down", "Enter", "Right", "Space", "Up", "Space")
        assert pressed == list("acdb")
        assert ui.audit() == []


def test_focus_and_a_click_survive_a_rebuild():
    class Counter(Screen):
        count = 0

        def build(self):
            return Column(Button("More", self.more), Label(str(self.count)))

        def more(self):
            self.count += 1
            self.rebuild()

    with Driver(Counter) as ui:
        ui.press("Tab", "Enter", "Enter")
        pos = ui.hover("More")
        ui.post(pygame.MOUSEBUTTONDOWN, pos=pos, button=1)
        ui.step()
        ui.screen.rebuild()
        ui.post(pygame.MOUSEBUTTONUP, pos=pos, button=1)
        ui.step()
        assert ui.texts() == ["More", "3"]


def test_switches_segments_and_sliders_work_by_mouse_and_keys():
    seen = []
    slider = Slider(0, seen.append, high=10, step=1)
    speeds = Segmented({1: "Slow", 2: "Normal", 3: "Fast"}, 1, seen.append)
    with showing(Toggle("Open hands", False, seen.append), speeds, slider) as ui:
        ui.click("Open hands")
        ui.click("Fast")
        ui.drag(slider, (1599, 0))
        ui.press("Tab", "Space", "Down", "Left", "Down", "Left")
        assert seen == [True, 3, 5, 10, False, 2, 9]
        assert ui.audit() == []


def test_a_dropdown_picks_by_mouse_and_keys_and_closes_without_picking():
    seen = []
    boards = Dropdown({n: f"Board {n}" for n in range(40)}, 0, seen.append)
    with showing(boards) as ui:
        ui.click(boards)
        ui.click("Board 33")
        ui.press("Tab", "Enter", "Down", "Enter", "Enter", "Down", "Esc")
        ui.click(boards)
        ui.click((5, 5))
        assert seen == [33, 34]
        assert ui.texts() == ["Board 34"]
        assert ui.audit() == []


def test_home_and_end_reach_the_ends_of_an_open_dropdown():
    seen = []
    boards = Dropdown({n: f"Board {n}" for n in range(40)}, 7, seen.append)
    with showing(boards) as ui:
        for key in ("End", "Home"):
            ui.click(boards)
            ui.press(key, "Enter")
        assert seen == [39, 0]


def test_typing_selecting_and_erasing():
    undone = []
    box = TextEntry(max_length=20)
    with showing(box, Button("Undo", lambda: undone.append(1), action="undo")) as ui:
        ui.click(box)
        ui.type("Zoe\u0308 the bold")
        assert (box.text, undone) == ("Zoë the bold", [])
        ui.press("Ctrl+Backspace", "Backspace", "Home", "Delete", "Shift+Right")
        ui.type("Chlo")
        assert box.text == "Chloë the"
        ui.press("End")
        ui.type("x" * 30)
        assert len(box.text) == 20
        ui.click((box.rect.x + 20, box.rect.centery))
        ui.click((box.rect.x + 20, box.rect.centery))
        assert box.selection == "Chloë"


def test_the_clipboard_gives_one_line():
    box = TextEntry("Myari")
    with showing(box) as ui:
        ui.press("Tab", "Ctrl+A", "Ctrl+X")
        assert (box.text, pygame.scrap.get_text()) == ("", "Myari")
        pygame.scrap.put_text("two\r\nlines\n")
        ui.press("Ctrl+V")
        assert box.text == "two lines"


def test_a_dialog_is_modal_and_enter_never_does_something_dangerous():
    done = []
    behind = Button("Undo", lambda: done.append("undo"), action="undo", anchor="top-left")
    with Driver(screen_of(behind)) as ui:
        ui.app.push(
            Confirm(ui.app, "Concede?", "You lose.", lambda: done.append("yes"), dangerous=True)
        )
        ui.click(behind.rect.center)
        ui.press("Z", "Enter")
        assert done == []
        ui.click("OK")
        assert (done, len(ui.app.screens)) == (["yes"], 1)


def test_a_prompt_refuses_blank_text_and_the_key_that_opened_it():
    names = []
    with showing() as ui:
        ui.screen.bind(
            "menu.settings", lambda: ui.app.push(Prompt(ui.app, "Save as", names.append))
        )
        ui.perform("menu.settings")
        ui.press("Enter")
        assert ui.sees("Type something first.")
        ui.type(" Tuesday ")
        ui.press("Enter")
        assert names == ["Tuesday"]
