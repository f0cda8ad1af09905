"""Answers any decision of a fantasy battle as a person would: with the mouse and keys.

with seated(game) as player:
    player.play_to_the_end()
"""

import random
from collections import Counter
from contextlib import contextmanager
from unittest import mock

from tests.app.underworlds.clicker import arranged, sit_down
from wartable.fantasy.options import Attack, Cast, Charge, Dispel, Order, Pick
from wartable.geometry.plane import Point
from wartable_app.screens.table import TableScreen
from wartable_app.tables.fantasy import scene

_MOST_STEPS = 5_000


class _BareGround:
    """Painting the real one takes seconds."""

    done = True

    def __init__(self, battlefield):
        self.battlefield = battlefield

    def arrived(self):
        return False

    def draw(self, target, origin, inch):
        target.fill("#26301F")


@contextmanager
def seated(game, size=(1280, 680), speed="instant", bot=None, seed=0):
    """A Clicker. With no `bot`, it plays both seats."""
    arranged(bot).keep_in(game)
    with mock.patch.object(scene, "Ground", _BareGround), sit_down(game, size, speed) as ui:
        yield Clicker(ui, seed)


class Clicker:
    def __init__(self, ui, seed=0):
        self.ui = ui
        self.screen = next(each for each in ui.app.screens if isinstance(each, TableScreen))
        self.game, self.table = self.screen.game, self.screen.table
        self.random = random.Random(seed)
        self.answered = Counter()
        """How many decisions of each kind."""

    # The board

    def pixel(self, where, model=0):
        """Of a point, or of one of a unit's models."""
        if isinstance(where, str):
            where = next(e for e in self.game.state.units if e.id == where).models[model].at
        return self.table.board.lens.pixel(Point(*where))

    def hover(self, where, model=0):
        self.ui.hover(self.pixel(where, model))

    def click(self, where, model=0):
        self.ui.click(self.pixel(where, model))
        self.ui.step()

    @staticmethod
    def roll(table, dice):
        """Script the dice that the next gesture rolls."""
        table._dice = dice.split()

    # Whole games

    def play_to_the_end(self):
        while self.wait():
            self.answer_once()

    def wait(self):
        """Until a person has something to decide, or (False) the game is over."""
        for _ in range(_MOST_STEPS):
            if self.screen.playing:
                self.ui.step(0.1)
            elif self.game.over:
                return False
            elif self.screen.decision:
                while self.screen.just_asked:
                    self.ui.step(0.1)
                return True
            else:
                self.ui.finish_jobs()
                self.ui.step(0.5)
        raise AssertionError("The game has stalled.")

    def answer_once(self):
        decision = self.game.decision
        gesture = getattr(self, f"_{decision.kind.replace('-', '_')}", self._by_label)
        gesture(decision)
        assert self.game.decision is not decision, f"{decision.kind} stuck: {self.ui.texts()}"
        self.answered[decision.kind] += 1

    def _any(self, decision, kinds):
        return self.random.choice([each for each in decision.options if isinstance(each, kinds)])

    def _by_label(self, decision):
        self.ui.click(str(self.random.choice(decision.options)))

    def _accept(self, _):
        self.ui.press("Enter")

    _casualties = _template = _combat = _sequence = _morale = _dispel = _accept

    def _mulligan(self, _):
        self.ui.perform("massed.end")

    def _order(self, decision):
        """Each unit that is far from the enemy walks towards the middle of the table."""
        battle = self.game.battle
        for order in decision.options:
            if isinstance(order, Order) and order.order == "move":
                unit = battle.unit[order.unit]
                x, y = unit.models[0].at
                if abs(y - 24) > 6 and not battle.foes(unit):
                    ahead = (x, y + (5 if y < 24 else -5))
                    self.ui.drag(self.pixel(unit.id), self.pixel(ahead))
                    self.ui.press("Enter")
                    if self.game.decision is not decision:
                        return
                    self.table.back()
        self.ui.perform("massed.end")
        if self.ui.screen is not self.screen and not self.game.over:
            self.ui.click("All hold")

    def _formation(self, decision):
        self.ui.press("Enter")
        if self.game.decision is decision:
            self.ui.perform("massed.end")

    _deploy = _accept

    def _magic(self, decision):
        answer = self._any(decision, Cast | Dispel)
        self.click(answer.unit)
        self.ui.click(f"{answer.type}:{answer.spell}")

    def _spell_target(self, decision):
        answer = self.random.choice(decision.options)
        self.click(answer.what if isinstance(answer, Pick) else answer.at)
        if self.game.decision is decision:  # A whole pixel may lie just out of range.
            self.ui.press("Enter")

    def _shoot(self, decision):
        answer = self._any(decision, Attack | Charge)
        self.click(answer.unit)
        self.click(answer.target if isinstance(answer, Charge) else answer.aims[0].target)

    _overwatch = _fight = _charge = _shoot

    def _discard(self, decision):
        self.ui.click(f"quest:{self._any(decision, Pick).what}")

    _score = _discard
