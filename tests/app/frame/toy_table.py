"""A table for the toy ruleset. It leaves every option to the frame, and notes what it draws."""

from pygame import Surface

from tests.app.driver import Driver
from wartable_app.screens.table import TableScreen
from wartable_app.tables import frame
from wartable_app.tables.kit import Kit, Table
from wartable_app.widgets import Label, Screen


class ToyTable(Table):
    def __init__(self, host):
        super().__init__(host)
        self.view = None
        self.animated = []
        self.drawn = []
        """The secret numbers in each frame."""
        self._left = 0

    def show(self, view):
        self.view = view
        self.redraw()

    def play(self, events, after):
        self.animated += events
        self._left = 0.3 * self.app.settings.pace
        self.animate()

    def tick(self, dt):
        self._left -= dt
        return self.busy

    @property
    def busy(self):
        return self._left > 0

    def skip(self):
        self._left = 0

    def draw(self, surface):
        self.drawn.append({seat for seat, number in enumerate(self.view.state.numbers) if number})


class ToyKit(Kit):
    title = "Toy"

    def vignette(self, size):
        raise NotImplementedError

    def thumbnail(self, view, size):
        return Surface(size)

    def setup_form(self, app):
        raise NotImplementedError

    def table(self, host):
        return ToyTable(host)


class Home(Screen):
    def build(self):
        return Label("Home")


def sit_down(monkeypatch, game, screen=TableScreen, speed="instant"):
    """A driver at the toy's table, and that screen."""
    monkeypatch.setattr(frame, "kit_for", lambda name: ToyKit())
    ui = Driver(Home, size=(1280, 680))
    ui.app.change_settings(animation_speed=speed, volume=0)
    ui.app.push(table := screen(ui.app, game))
    ui.step()
    return ui, table
