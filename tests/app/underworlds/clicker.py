"""Answers any Underworlds decision as a person would: with the mouse and keys, on the real table.

with sit_down(game) as ui:
    Clicker(ui, seed=1).play_to_the_end()
"""

import random
from collections import Counter

from tests.app.driver import Driver
from wartable.engine.options import PASS
from wartable.geometry.hexes import neighbour
from wartable.underworlds import options as answers
from wartable_app.match.arrangement import Arrangement, Seat
from wartable_app.screens.handover import HandOverScreen
from wartable_app.screens.table import TableScreen
from wartable_app.widgets import Confirm

_MOST_STEPS = 10_000
"""Enough for ten bots’ turns in a row, animated in real time."""


def arranged(bot=None, open_hands=False, seats=2, **keywords):
    """Seat 0 is a person; the others are `bot`, or people too. `warbands` sets how many."""
    names = ("Ben", "Cy", "Dee")[: len(keywords.get("warbands") or range(seats)) - 1]
    others = (Seat("Computer" if bot else name, bot) for name in names)
    return Arrangement((Seat("Ada"), *others), open_hands, keywords=keywords)


def sit_down(game, size=(1600, 900), speed="instant"):
    ui = Driver(lambda app: TableScreen(app, game), size)
    ui.app.change_settings(animation_speed=speed)
    return ui


class Clicker:
    def __init__(self, ui, seed=0):
        self.ui = ui
        self.screen = next(each for each in ui.app.screens if isinstance(each, TableScreen))
        self.game, self.table = self.screen.game, self.screen.table
        self.random = random.Random(seed)
        self.answered = Counter()
        """How many decisions of each kind."""

    # The board

    def pixel(self, place):
        """Of a hex, or of a fighter by its id."""
        at = self.table.board.sheets[place].fighter.at if isinstance(place, str) else place
        return self.table.board.camera.pixel(at)

    def hover(self, place):
        """By way of the top bar if need be, as an odds card may lie over the place."""
        if self.table.odds.visible:
            self.ui.hover((2, 2))
        self.ui.hover(self.pixel(place))

    def click(self, place, **button):
        self.hover(place)
        self.ui.click(self.pixel(place), **button)

    # Whole games

    def play_to_the_end(self):
        while self.wait():
            self.answer(self.fancy())

    def wait(self):
        """Until a person has something to decide, or (False) the game is over."""
        ui = self.ui
        for _ in range(_MOST_STEPS):
            if isinstance(ui.screen, HandOverScreen):
                ui.wait(0.5)
                ui.perform("confirm")
            elif self.screen.playing:
                ui.step(0.1)
            elif self.game.over:
                return False
            elif self.screen.decision:
                return True
            elif self.has_to_look:
                self.look()
            else:
                ui.finish_jobs()
                ui.step(0.1)
        raise AssertionError(f"The table is stuck at {self.game.decision}")

    @property
    def has_to_look(self):
        return self.screen.match.must_look

    def look(self):
        self.ui.click("Look at my cards")

    def fancy(self):
        """Any option, though it would rather fight and play cards than do nothing."""
        decision = self.screen.decision
        if decision.kind in ("board", "join", "lay-board"):
            return None

        def appeal(option):
            if isinstance(option, answers.Act):
                return {"attack": 12, "charge": 12, "move": 3}.get(option.action, 1)
            return 0.3 if isinstance(option, answers.Discard) else 1

        return self.random.choices(decision.options, list(map(appeal, decision.options)))[0]

    def answer(self, option):
        """An Act is carried through on a place or target of the clicker's own choosing."""
        ui, decision = self.ui, self.screen.decision
        before = self._progress()
        if option is None:
            ui.perform("confirm")
        elif option == decision.decline:
            ui.wait(0.5)
            ui.click("decline")
        elif not self.table.handles(option):
            ui.click(str(option))
        else:
            self._click_for(option, decision)
        if isinstance(ui.screen, Confirm):
            ui.perform("confirm")
        assert self._progress() != before, f"{option} was not taken: {ui.texts()}"
        self.answered[decision.kind] += 1

    def _progress(self):
        chapters = self.game.chapters
        return len(chapters), len(chapters[-1].tail)

    def _click_for(self, option, decision):
        ui, about = self.ui, decision.about
        match option:
            case answers.Act():
                self._act(option)
            case answers.DrawPower():
                ui.click("player-action")
                ui.click(str(option))
            case _ if option == PASS:
                ui.press("P", "P")
            case answers.Score() if decision.kind == "score" and self.random.random() < 0.5:
                self._press_main()
            case answers.Discard():
                ui.click(f"card:{option.card}")
                self._press_main()
            case answers.PlayCard() | answers.Score() | answers.SwapObjective():
                ui.click(f"card:{option.card}")
            case answers.Deploy():
                ui.click(f"listed:{option.fighter}")
                self.click(option.at)
            case answers.PickHex(at=place) | answers.Route(to=place):
                self.click(place)
            case answers.PickFighter() if self.table.battle.fighter[option.fighter].at is None:
                ui.click(f"choice:{option}")
            case answers.PickFighter(fighter=place) | answers.Strike(target=place):
                self.click(place)
            case answers.Facing():
                self.click(neighbour(about["at"], option.direction))
            case answers.PickSymbol() if "steps" in about:
                self.click(about["steps"][option.symbol])
            case answers.Reroll():
                index = next(i for i in about["fresh"] if about["dice"].faces[i] == option.face)
                ui.click(next(w for w in ui.widgets() if w.name == f"die:{index}" and w.clickable))
                ui.click("reroll")
            case _:
                ui.click(f"choice:{option}")

    def _press_main(self):
        """It ignores a press that comes straight after an animation."""
        self.ui.wait(0.5)
        self.ui.click("main")

    def _act(self, act):
        self.click(act.fighter)
        self.ui.click(f"action:{act.action}")
        marks = self.table.board.marks
        if act.action == "move":
            self.click(self.random.choice(marks.reach))
        elif act.action in ("attack", "charge"):
            self.click(self.random.choice(marks.targets))
