"""Decisions that are answered by clicking one of some fighters or pieces."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from pygame import Rect, Surface

from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.geometry.plane import Point
from wartable.underhive.battle import Battle
from wartable.underhive.options import Act, Activate, Pick
from wartable.underhive.state import Fighter, Place
from wartable.underhive.terrain import Door, Piece
from wartable_app.art import overlays, palette, panels
from wartable_app.tables.choices import option_buttons
from wartable_app.tables.kit import Host
from wartable_app.tables.lens import Lens
from wartable_app.tables.parts import main_button
from wartable_app.tables.underhive.any_order import may_be_waived
from wartable_app.tables.underhive.mode import Deciding, Ring, Spot
from wartable_app.tables.underhive.plates import Plates
from wartable_app.widgets import Button, Panel, Widget, Words

_TERMINAL_RING = 0.42


def subject(option: Option) -> str:
    """The id that it names, if it does name a fighter or a piece."""
    match option:
        case Activate(fighter=id_) | Pick(what=id_) | Act(target=id_):
            return id_
    return ""


def light_piece(surface: Surface, lens: Lens, piece: Piece, pointed: bool) -> None:
    colour = palette.WHITE if pointed else palette.GOLD
    overlays.draw_outline(surface, lens.outline(piece.shape), colour, 0.25 if pointed else 0.1)
    for terminal in piece.terminals if isinstance(piece, Door) else ():
        overlays.draw_ring(surface, lens.pixel(terminal), _TERMINAL_RING * lens.inch, colour)


class Picking(Deciding):
    """Of some `options`, or of all. Each has a button too, so that keys can answer."""

    title = "choice"

    def __init__(
        self, host: Host, battle: Battle, decision: Decision, options: Sequence[Option] = ()
    ) -> None:
        super().__init__(host, battle, decision)
        self.options = options or decision.options
        self._listed = not options
        self.waive: Callable[[Decision], None] = lambda decision: None
        self.named: dict[str, list[Option]] = {}
        self._things: dict[str, Fighter | Piece] = {}
        for option in self.options:
            id_ = subject(option)
            thing = battle.fighter.get(id_) or battle.state.terrain.piece(id_)
            if thing and not (isinstance(thing, Fighter) and thing.place is not Place.TABLE):
                self.named.setdefault(id_, []).append(option)
                self._things[id_] = thing

    def pointed(self, spot: Spot | None) -> str:
        thing = spot and (spot.fighter or spot.piece)
        return thing.id if thing and thing.id in self.named else ""

    def handles(self, option: Option) -> bool:
        return self.decision.kind == "order"

    def instruction(self) -> Words | None:
        if self._listed:
            return None
        if pointed := self.pointed(self.spot):
            first, *others = self.named[pointed]
            return "Click to choose what to do with it." if others else f"Click: {first}."
        return "Click one of those that are lit." if self.named else "Choose one of the buttons."

    def focus(self) -> Sequence[Point]:
        return [each.at for each in self._things.values()]

    def rings(self) -> Mapping[str, Ring]:
        choices: dict[str, Ring] = dict.fromkeys(self.named, "choice")
        return {**super().rings(), **choices}

    def buttons(self) -> list[Widget]:
        """Where only the order is asked, the first will do."""
        choose = self.host.choose
        if not self._listed:
            return [option_buttons(self.options, choose)]
        if self.decision.kind != "order":
            return []
        first, *others = (replace(each, label=f"{each} first") for each in self.options)
        if may_be_waived(self.decision):
            rest = main_button("In any order", self._take_as_they_come)
            return [option_buttons([first, *others], choose), rest]
        return [option_buttons(others, choose), main_button(str(first), partial(choose, first))]

    def _take_as_they_come(self) -> None:
        self.waive(self.decision)
        self.host.choose(self.options[0])

    def draw_over(self, surface: Surface, lens: Lens, scale: float) -> None:
        pointed = self.pointed(self.spot)
        for id_, thing in self._things.items():
            if not isinstance(thing, Fighter):
                light_piece(surface, lens, thing, id_ == pointed)
        if pointed:
            words = " / ".join(map(str, self.named[pointed]))
            plates = Plates(surface, lens, scale, self.battle)
            plates.put(words, self._things[pointed].at, 0.9, palette.GOLD, solid=True)

    @property
    def clickable(self) -> bool:
        return bool(self.pointed(self.spot))

    def click(self, spot: Spot) -> None:
        if pointed := self.pointed(spot):
            self.pick(pointed)
        elif spot.fighter:
            self.click_listed(spot.fighter)

    def click_listed(self, fighter: Fighter) -> None:
        if fighter.id in self.named:
            self.pick(fighter.id)
        else:
            self.selected = fighter.id

    def pick(self, id_: str) -> None:
        """Where there are several things to do with it, a menu opens beside the pointer."""
        options = self.named[id_]
        if len(options) == 1:
            self.host.choose(options[0])
        else:
            open_menu(self.host, options)


def open_menu(host: Host, options: Sequence[Option]) -> None:
    screen = host.app.top

    def choose(option: Option) -> None:
        screen.close_popover()
        host.choose(option)

    buttons = [Button(str(each), partial(choose, each)) for each in options]
    menu = Panel(*buttons, look=panels.FLOATING, padding=8, gap=6, name="menu")
    screen.open_popover(menu, Rect(screen.pointer.pos or screen.rect.center, (1, 1)), buttons[0])
