"""Answers any decision of an Underhive battle as a person would: with the mouse and keys.

with at_the_table(game, seed=1) as player:
    player.play_to_the_end()
"""

import random
from collections import Counter
from concurrent.futures import Future
from contextlib import contextmanager
from types import SimpleNamespace
from unittest import mock

import pygame

from tests.app.underworlds.clicker import arranged, sit_down
from wartable.engine.options import DONE
from wartable.geometry.plane import Point, ahead
from wartable.underhive.movement import mover_for
from wartable.underhive.options import (
    Act,
    Activate,
    Charge,
    Go,
    Play,
    Put,
    Reload,
    Shoot,
    Strike,
    Turn,
)
from wartable_app.art import bakery
from wartable_app.screens.handover import HandOverScreen
from wartable_app.screens.table import TableScreen
from wartable_app.tables.underhive.art import deck
from wartable_app.tables.underhive.picking import subject

_MOST_STEPS = 5_000
_STRIDES = ("move", "crawl", "take-cover", "grapnel", "run-and-gun")


@contextmanager
def shift_held():
    pygame.key.set_mods(pygame.KMOD_LSHIFT)
    try:
        yield
    finally:
        pygame.key.set_mods(0)


def _done(work, *arguments):
    future = Future()
    future.set_result(work(*arguments))
    return future


@contextmanager
def at_the_table(game, size=(1280, 680), speed="instant", seed=0):
    """A Clicker. The ground is left blank, as painting it takes seconds."""
    blank = mock.patch.object(deck, "bake", lambda floor, size, *_: pygame.Surface(size, 0, 32))
    at_once = mock.patch.object(bakery, "_oven", lambda: SimpleNamespace(submit=_done))
    with blank, at_once, sit_down(game, size, speed) as ui:
        yield Clicker(ui, seed)


def seated(table, speed="instant"):
    """A Clicker at a position from tests/underhive/table.py, with open hands."""
    arranged(open_hands=True).keep_in(table.game)
    return at_the_table(table.game, speed=speed)


class Clicker:
    def __init__(self, ui, seed=0):
        self.ui = ui
        self.screen = next(each for each in ui.app.screens if isinstance(each, TableScreen))
        self.game, self.table = self.screen.game, self.screen.table
        self.random = random.Random(seed)
        self.answered = Counter()
        """How many decisions of each kind."""

    # The board

    def place(self, where):
        """Of a point, or of a fighter or piece by its id or name."""
        if not isinstance(where, str):
            return Point(*where)
        state = self.game.state
        fighter = next((each for each in state.fighters if where in (each.id, each.name)), None)
        return (fighter or state.terrain.piece(where)).at

    def pixel(self, where):
        return self.table.board.lens.pixel(self.place(where))

    def hover(self, where):
        self.ui.hover(self.pixel(where))

    def click(self, where, **button):
        self.ui.click(self.pixel(where), **button)
        self.ui.step()

    def drag(self, start, end):
        self.ui.drag(self.pixel(start), self.pixel(end))

    @staticmethod
    def roll(table, dice):
        """Script the dice that the next gesture rolls."""
        table._dice = dice.split()

    def pick_weapon(self, gun):
        """By its corner, since the middle of its card may be a link."""
        name = f"gun:{gun.arm}:{gun.mode}"
        self.ui.hover((2, 2))
        self.ui.locate(name)
        card = self.ui.find(name)
        for around in list(card.lineage())[1:]:
            around.reveal(card.rect)
        self.ui.click((card.rect.left + 12, card.rect.top + 10))

    # Whole games

    def play_to_the_end(self):
        while self.wait():
            self.answer_once()

    def answer_once(self):
        decision = self.game.decision
        option = self.fancy()
        self.answer(option)
        assert self.game.decision is not decision, f"{option} did nothing: {self.ui.texts()}"
        self.answered[decision.kind] += 1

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
            elif self.screen.match.must_look:
                ui.wait(0.5)
                ui.perform("table.look")
            else:
                ui.finish_jobs()
                ui.step(0.5)
        raise AssertionError(f"Nothing to decide: {ui.texts()}")

    def fancy(self):
        """At random, with a taste for violence."""
        decision = self.screen.decision
        options = [each for each in decision.options if not isinstance(each, Play)]
        violent = [each for each in options if isinstance(each, Shoot | Charge | Strike)]
        if violent and self.random.random() < 0.8:
            return self.random.choice(violent)
        if Act("move") in options and self.random.random() < 0.8:
            return Act("move")
        return self.random.choice(options)

    def answer(self, option):
        kind = self.game.decision.kind
        if kind == "place":
            self.click(
                next(each.at for each in self.game.decision.options if isinstance(each, Put))
            )
        elif isinstance(option, Activate):
            self.click(option.fighter)
        elif isinstance(option, Shoot):
            self._shoot(option)
        elif kind == "action" and option != DONE:
            self._act(option)
        elif isinstance(option, Go) and self.random.random() < 0.5:
            self.click(option.to)
        elif isinstance(option, Turn):
            self.click(ahead(self.place(self.game.decision.about["fighter"]), option.facing, 0.9))
        elif isinstance(option, Strike):
            self.ui.click(str(option))
        elif subject(option) in getattr(self.table.mode, "named", ()):
            self.click(subject(option))
        elif kind == "move" or option == self.game.decision.decline:
            self._main_button(kind)
        else:
            self.ui.click(str(option))

    def _main_button(self, kind):
        self.ui.wait(0.5)
        if kind == "strike":
            self.ui.click("decline")
        elif self.ui.sees("End activation") or self.ui.sees("Stay here"):
            self.ui.press("Enter")
            if self.ui.sees("End the activation?"):
                self.ui.press("Enter")
        else:
            self.ui.perform("table.go")

    def _choose_action(self, name):
        if getattr(self.table.mode, "chosen", name) != name:
            self.ui.click(f"action:{name}")

    def _shoot(self, shot):
        self._choose_action(shot.action)
        if shot.gun not in self.table.mode.offer().chosen:
            self.pick_weapon(shot.gun)
        for other in set(self.table.mode.offer().chosen) - {shot.gun}:
            self.pick_weapon(other)
        before = self.game.decision
        self.click(shot.target or shot.point)
        if self.game.decision is before and shot.point:  # The pixel is a hair off the point.
            self._main_button("shot")

    def _act(self, option):
        before = self.game.decision
        if isinstance(option, Turn):
            at = self.place(before.about["fighter"])
            self.drag(at, ahead(at, option.facing, 1.5))
            return
        name = option.type if isinstance(option, Charge | Reload) else option.action
        self._choose_action(name)
        if self.game.decision is not before:
            return
        if isinstance(option, Charge):
            self.click(option.targets[0])
        elif name in _STRIDES:
            self._walk()
        else:
            self.ui.click("Only aim" if name == "aim" else self._listed(str(option)))

    def _listed(self, words):
        return next(each for each in self.ui.find("options").walk() if each.wording == words)

    def _walk(self):
        """Mostly towards the enemy."""
        tool = self.table.mode.tool
        mover = mover_for(tool.battle, tool.fighter, tool.stride)
        enemies = tool.battle.enemies(tool.fighter)
        places = [mover.reach().toward(each.at) for each in enemies[:2]] + mover.places()
        free = [each for each in places if mover.allows(each) and not self._on_a_base(each)]
        if free:
            self.click(self.random.choice(free[:3]))
        else:
            self._main_button("action")

    def _on_a_base(self, place):
        battle = self.table.mode.battle
        return any(
            abs(complex(*place) - complex(*each.at)) < battle.radius(each) + 0.25
            for each in battle.on_table()
        )
