import pygame
import pytest

from tests.app.driver import Driver, screen_of
from wartable_app.art import text
from wartable_app.widgets import (
    Button,
    Column,
    Dropdown,
    Flow,
    Grid,
    Label,
    Panel,
    Row,
    Scroll,
    Spacer,
    Stack,
    Text,
    VirtualList,
    Widget,
)
from wartable_app.widgets.screen import scale_for

# At 1600x900 a unit is a pixel, and `screen_of` leaves a margin of 30.


def test_growing_children_share_what_is_spare_within_their_limits():
    cells = [Widget(width=100), Widget(grow=1), Widget(grow=3), Widget(grow=9, max_width=70)]
    with Driver(screen_of(Row(*cells, gap=10, width=600, anchor="top-left"))):
        assert [(c.rect.x, c.rect.width) for c in cells] == [
            (30, 100),
            (140, 100),
            (250, 300),
            (560, 70),
        ]


def test_the_longest_text_gives_way_and_its_tooltip_is_whole():
    short, long = Label("Vesk"), Label("A very long name indeed " * 5)
    with Driver(screen_of(Row(short, long, width=300, anchor="top"))) as ui:
        assert (short.shortened, long.shortened) == (False, True)
        ui.hover(long)
        ui.wait(0.6)
        assert ui.texts().count(long.text) == 2


LONG = "Team Hrothgorn and the {key:Mantrappers}"


def _tab(**options):
    return Panel(Label(LONG, may_shorten=True), on_click=print, width=120, **options)


@pytest.mark.parametrize("by_keyboard", [False, True])
@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: Button(LONG, print, width=120), [LONG]),
        (lambda: Dropdown({0: LONG}, 0, print, width=120), [LONG]),
        (_tab, [LONG]),
        (lambda: _tab(tooltip="List this side."), [LONG, "List this side."]),
        (lambda: _tab(tooltip=lambda: Text(f"List {LONG}.")), [f"List {LONG}."]),
        (lambda: Button(LONG, print), []),
    ],
)
def test_words_that_were_cut_short_come_up_whole_and_once(make, said, by_keyboard):
    control = make()
    with Driver(screen_of(Column(control, align="start")), (1280, 680)) as ui, ui.unseen():
        (ui.reach if by_keyboard else ui.hover)(control)
        ui.wait(0.6)
        tooltip = ui.screen.tooltips.showing
        assert [e.wording for e in (tooltip.walk() if tooltip else ()) if e.wording] == said


def test_flows_wrap_and_grids_share_the_width():
    flowing = [Widget(width=100, height=20) for _ in range(3)]
    cells = [Widget(height=20) for _ in range(3)]
    both = Column(
        Flow(*flowing, gap=10), Grid(*cells, columns=2, gap=10), width=250, anchor="top-left"
    )
    with Driver(screen_of(both)):
        assert [w.rect.topleft for w in flowing] == [(30, 30), (140, 30), (30, 60)]
        assert [tuple(w.rect) for w in cells] == [
            (30, 80, 120, 20),
            (160, 80, 120, 20),
            (30, 110, 120, 20),
        ]


@pytest.mark.parametrize(
    ("window", "preference", "scale"),
    [
        ((1280, 680), 1, 0.8),
        ((1920, 1080), 1, 1.2),
        ((3840, 2160), 1, 2.4),
        ((3840, 2160), 0.8, 1.92),
        ((1920, 1080), 1.25, 1.28),
    ],
)
def test_the_scale_follows_the_window_and_stops_where_the_layout_would_not_fit(
    window, preference, scale
):
    assert float(scale_for(window, (1500, 800), preference)) == pytest.approx(scale)


def test_small_text_goes_on_growing_where_the_layout_cannot():
    scales = [scale_for((1920, 1080), (1500, 800), each) for each in (1, 1.1, 1.2, 1.25)]
    # 14 units, times 1.2 for the window, times the preference.
    assert [text.SMALL.scaled(each).size for each in scales] == [17, 18, 20, 21]
    assert len(set(scales)) == 4


def test_the_audit_finds_clipping_overlaps_and_missed_redraws():
    class Lamp(Widget):
        colour = "red"

        def draw(self, surface):
            pygame.draw.rect(surface, self.colour, self.rect)

    lamp = Lamp(width=10, height=10, anchor="bottom")
    narrow = Row(Button("Much too wide", print), width=40, anchor="top")
    with Driver(screen_of(lamp, narrow, Stack(Label("One"), Label("Two"), anchor="left"))) as ui:
        lamp.colour = "blue"
        found = " ".join(ui.audit())
        assert all(fault in found for fault in ("sticks out", "overlaps", "out of date"))


def test_scrolling_by_wheel_touchpad_bar_and_keys():
    area = Scroll(Column(Spacer(height=1000)), width=200, height=200, anchor="top-left")
    with Driver(screen_of(area)) as ui:
        ui.wheel(area, -1)
        ui.wheel(area, -0.25)
        assert area.offset == 56 + 14
        ui.drag((227, 50), (227, 600))
        assert area.offset == 800
        ui.press("PgUp")
        assert area.offset == 800 - 160
        ui.press("Home")
        assert area.offset == 0
        assert ui.audit() == []


def test_the_focus_is_scrolled_into_view():
    buttons = [Button(f"Board {number}", print) for number in range(30)]
    area = Scroll(Column(*buttons), width=200, height=200, anchor="top")
    with Driver(screen_of(area)) as ui:
        ui.press("Shift+Tab")
        assert buttons[-1].focused
        assert area.rect.contains(buttons[-1].rect)


def test_a_long_log_builds_only_the_rows_in_view_and_follows_its_end():
    built = []

    def row(index):
        built.append(index)
        return Text(f"Entry {index}." + "\nMore" * (index % 3))

    log = VirtualList(100_000, row, follow=True, width=300, height=400, cached=True)
    with Driver(screen_of(log)) as ui:
        log.set_count(100_001)
        ui.step()
        assert ui.find("Entry 100000.").rect.bottom == log.rect.bottom
        ui.wheel(log, 3)
        reading = ui.texts()
        log.set_count(100_050)
        ui.step()
        assert ui.texts() == reading
        ui.press("Home")
        assert ui.find("Entry 0.").rect.top == log.rect.top
        log.scroll_to(5000)
        ui.step()
        assert log.rect.contains(ui.find("Entry 5000.").rect)
        ui.drag((log.rect.right - 3, log.rect.centery), (log.rect.right - 3, 899))
        assert ui.sees("Entry 100049.")
        assert len(built) < 150
        assert ui.audit() == []
        for count in (2, 0):
            log.set_count(count)
            ui.step()
            assert len(ui.texts()) == count
            assert not log.overflows
