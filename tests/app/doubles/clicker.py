"""Answers any decision of a Doubles battle as a person would: with the mouse and keys.

with seated(game) as player:
    player.play_to_the_end()
"""

import re
from contextlib import contextmanager
from unittest import mock

from tests.app.fantasy import clicker as fantasy
from tests.app.underworlds.clicker import sit_down
from wartable.doubles.options import Attack
from wartable_app.match.arrangement import Arrangement, Seat
from wartable_app.screens.handover import HandOverScreen
from wartable_app.tables.doubles import scene
from wartable_app.widgets import Confirm

NAMES = "Ada", "Ben", "Cy", "Dee"


def arranged(bots=(), **terms):
    """The seats in `bots` are played at random, and the rest by people."""
    seats = (Seat("Bot", "random") if n in bots else Seat(name) for n, name in enumerate(NAMES))
    return Arrangement(tuple(seats), **terms)


def bare_ground():
    """Painting the real one takes seconds."""
    return mock.patch.object(scene, "Ground", lambda layout, _: fantasy._BareGround(layout))


@contextmanager
def seated(game, size=(1280, 680), speed="instant", bots=(), seed=0, **terms):
    arranged(bots, **terms).keep_in(game)
    with bare_ground(), sit_down(game, size, speed) as ui:
        yield Clicker(ui, seed)


class Clicker(fantasy.Clicker):
    def wait(self):
        """It takes the screen when that is handed over."""
        if isinstance(self.ui.screen, HandOverScreen):
            self.ui.wait(0.5)
            self.ui.press("Enter")
        return super().wait()

    def answer_once(self):
        decision = self.game.decision
        gestures = {"shoot": self._attack, "fight": self._attack, "aim": self._attack}
        gestures |= dict.fromkeys(("casualties", "group"), self._accept)
        gestures["order"] = self._order
        gestures.get(decision.kind, self._somehow)(decision)
        assert self.game.decision is not decision, f"{decision.kind} stuck: {self.ui.texts()}"
        self.answered[decision.kind] += 1

    def _attack(self, decision):
        if not any(isinstance(each, Attack) for each in decision.options):
            self._somehow(decision)
            return
        attack = self._any(decision, Attack)
        if self.table.mode.selected != attack.unit:
            self.click(attack.unit)
        self.click(attack.aims[0].target)

    def _order(self, decision):
        """In the Movement phase, the next unit goes where it is suggested."""
        if decision.about["step"] == "movement":
            self.ui.press("N", "G")
        self._somehow(decision)

    def _somehow(self, decision):
        """The first option that has a button; or what is proposed; or the way out."""
        options = () if decision.kind == "formations" else decision.options
        texts = {re.sub(r"◆\d ", "", each): each for each in self.ui.texts()}
        shown = next((texts[str(each)] for each in options if str(each) in texts), None)
        if shown:
            self.ui.click(shown)
        for key in ("Space", "P"):
            if self.game.decision is decision:
                self.ui.press(key)
        if isinstance(self.ui.screen, Confirm):
            self.ui.press("Enter")
