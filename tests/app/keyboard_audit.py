"""Finds what a screen offers to the mouse but not to the keyboard. See `Driver.audit_keys`."""

from wartable_app.tables.open_board import OpenBoard
from wartable_app.widgets import TextEntry, VirtualList, Widget
from wartable_app.widgets.focus import explains
from wartable_app.widgets.scrolling import Scroller

MOST_STOPS = 400
_ROWS_TRIED = 12


def describe(widget):
    return f"{type(widget).__name__} {widget.name or widget.wording!r} at {tuple(widget.rect)}"


def _overrides(widget, *methods):
    return any(getattr(type(widget), each) is not getattr(Widget, each) for each in methods)


def _answers_the_mouse(widget):
    """The tables without hexes are played with it, so they do not count."""
    if isinstance(widget, Scroller | TextEntry | OpenBoard):
        return False
    return widget.clickable or widget.on_inspect or _overrides(widget, "on_press", "on_release")


def _answers_keys(widget):
    """By its own key, by the focus, or by the keys of a control that it is a part of."""
    reached = widget.focusable or explains(widget)
    if widget.action or (reached and (widget.clickable or _overrides(widget, "on_action"))):
        return True
    around = list(widget.lineage())[1:]
    owners = (each for each in around if each.focusable and _overrides(each, "on_action"))
    return widget.keyed_elsewhere or any(owners)


def mouse_only(screen):
    for widget in screen.front.walk():
        if _answers_the_mouse(widget) and not _answers_keys(widget):
            yield f"{describe(widget)} answers only to the mouse"


def _faults_of_focus(ui):
    screen = ui.screen
    widget = screen.focus.widget
    if not (screen.focus.ring_shows or widget.takes_text) or not widget.rect:
        yield f"{describe(widget)} does not show that it has the focus"
    for around in list(widget.lineage())[1:]:
        if isinstance(around, Scroller) or around is screen:
            seen = widget.rect.clip(around.rect)
            if seen.height < min(widget.rect.height, around.rect.height) - 1:
                yield f"{describe(widget)} has the focus, but is out of view"
    if not widget.takes_text and widget.tooltip_at(widget.focus_point):
        ui.step(widget.tooltip_delay + 0.01)
        if screen.tooltips.showing is None:
            yield f"{describe(widget)} does not show its tooltip for the focus"


def _long_list(widget):
    lists = (each for each in list(widget.lineage())[1:] if isinstance(each, VirtualList))
    return next((each for each in lists if each.overflows), None)


def _down_a_list(ui, rows):
    """Tab stops in one row, so Down and Up have to lead to the others."""
    ui.perform("start")
    for _ in range(min(rows.count - 1, _ROWS_TRIED)):
        ui.perform("down")
        if ui.screen.focus.widget is None:
            yield f"The focus is lost in {describe(rows)}"
            return
        if rows not in ui.screen.focus.widget.lineage():
            ui.perform("focus_previous")
            return
        yield from _faults_of_focus(ui)


def tour(ui):
    """Tab right round the screen."""
    screen, stops, lists = ui.screen, [], []
    controls = [each for each in screen.front.walk() if each.focusable and not _long_list(each)]
    for _ in range(MOST_STOPS):
        ui.perform("focus_next")
        widget = screen.focus.widget
        if ui.screen is not screen:
            yield "Tab leaves the screen"
            return
        if widget is None or widget in stops or _long_list(widget) in lists[:-1]:
            break
        stops.append(widget)
        yield from _faults_of_focus(ui)
        if (rows := _long_list(widget)) and rows not in lists:
            lists.append(rows)
            yield from _down_a_list(ui, rows)
        elif lists and not rows and lists[-1] is not screen:
            lists.append(screen)
    else:
        yield f"Tab never gets past {describe(stops[-1])}"
    for widget in controls:
        if widget.showing and widget.focusable and widget not in stops:
            yield f"Tab never comes to {describe(widget)}"
