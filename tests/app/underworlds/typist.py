"""Answers any Underworlds decision with the keyboard alone."""

import pygame

from tests.app.underworlds.clicker import Clicker
from wartable.engine.options import PASS
from wartable.geometry.hexes import neighbour
from wartable.underworlds import options as answers
from wartable_app.widgets import Confirm

_MOUSE = pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL


class Typist(Clicker):
    """It gets to a hex with the arrows, and to a card or a choice from where it is put."""

    def __init__(self, ui, seed=0):
        super().__init__(ui, seed)
        post = ui.post

        def only_keys(kind, **attributes):
            assert kind not in _MOUSE, "The mouse was used"
            post(kind, **attributes)

        ui.post = only_keys

    @property
    def cursor(self):
        return self.table.board.cursor

    def hover(self, place):
        ui, board = self.ui, self.table.board
        if not board.focused:
            ui.perform("underworlds.board")
        for _ in range(16):
            (x, y), (goal_x, goal_y) = self.pixel(self.cursor), self.pixel(place)
            if (x, y) == (goal_x, goal_y):
                return
            ways = ["right" if goal_x > x else "left", "down" if goal_y > y else "up"]
            was = self.cursor
            for way in ways if abs(goal_x - x) > abs(goal_y - y) else ways[::-1]:
                if self.cursor == was:
                    ui.perform(way)
        for _ in board.camera.field.hexes:  # Heading straight for it has led into a corner.
            if self.pixel(self.cursor) == self.pixel(place):
                return
            ui.perform(
                "underworlds.next-target" if isinstance(place, str) else "underworlds.next-hex"
            )
        raise AssertionError(f"The keys do not lead to {place}")

    def click(self, place):
        self.hover(place)
        self.ui.perform("underworlds.pick")

    def use(self, name):
        self.ui.reach(name)
        self.ui.step(0.31)
        self.ui.perform("activate")

    @property
    def has_to_look(self):
        return self.screen.match.must_look or self.screen.match.round.seats

    def look(self):
        """At a window that is put to all, somebody speaks up, or they let it go by."""
        seats = self.screen.match.round.seats
        ways = ["table.go", f"table.call-{seats[0]}"] if seats else ["table.look"]
        self.ui.step(0.5)
        self.ui.perform(self.random.choice(ways))

    def answer(self, option):
        ui, decision = self.ui, self.screen.decision
        before = self._progress()
        if not ui.app.by_keyboard:
            ui.perform("focus_next")
        if option is None:
            ui.press("Down", "Enter")
        elif option == decision.decline and ui.find("decline").action:
            ui.step(0.5)
            ui.perform("table.go")
        elif option == decision.decline:
            self.use("decline")
        elif not self.table.handles(option):
            self.use(str(option))
        else:
            self._press_for(option, decision)
        if isinstance(ui.screen, Confirm):
            ui.perform("confirm")
        assert self._progress() != before, f"{option} was not taken: {ui.texts()}"
        self.answered[decision.kind] += 1

    def _press_for(self, option, decision):
        ui, about = self.ui, decision.about
        match option:
            case answers.Act():
                self._act(option)
            case answers.DrawPower():
                ui.press("P", "D")
            case _ if option == PASS:
                ui.press("P", "P")
            case answers.Discard():
                self._card(option.card)
                self._press_main()
            case answers.PlayCard() | answers.Score() | answers.SwapObjective():
                self._card(option.card)
            case answers.Deploy():
                ui.perform(ui.find(f"listed:{option.fighter}").action)
                self.click(option.at)
            case answers.PickHex(at=place) | answers.Route(to=place):
                self.click(place)
            case answers.PickFighter() if self.table.battle.fighter[option.fighter].at is None:
                self.use(f"choice:{option}")
            case answers.PickFighter(fighter=place) | answers.Strike(target=place):
                self.click(place)
            case answers.Facing():
                self.click(neighbour(about["at"], option.direction))
            case answers.PickSymbol() if "steps" in about:
                self.click(about["steps"][option.symbol])
            case answers.Reroll():
                index = next(i for i in about["fresh"] if about["dice"].faces[i] == option.face)
                self.use(next(w for w in ui.widgets() if w.name == f"die:{index}" and w.clickable))
                self._press_main()
            case _:
                self.use(f"choice:{option}")

    def _card(self, card):
        if not self.ui.find(f"card:{card}").focused:
            self.ui.perform("underworlds.hand")
        self.use(f"card:{card}")

    def _press_main(self):
        self.ui.step(0.5)
        self.ui.perform("table.go")

    def _act(self, act):
        ui = self.ui
        if self.table.mode.selected != act.fighter:
            self.click(act.fighter)
        button = ui.find(f"action:{act.action}")
        ui.perform(button.action) if button.action else self.use(button)
        if act.action == "move":
            for _ in range(self.random.randint(1, 4)):
                ui.perform("underworlds.next-hex")
        if act.action in ("move", "attack", "charge"):
            ui.perform("underworlds.pick")
