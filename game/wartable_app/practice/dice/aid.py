"""The Dice button of a practice game, which brings up a card for each roll."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from wartable.engine.picking import BY_CHANCE
from wartable_app.practice.dice.card import RollCard
from wartable_app.tables.aid import Aid
from wartable_app.widgets import Button

if TYPE_CHECKING:
    from wartable_app.screens.table import TableScreen

_ACTION = "table.dice"
_TIPS = {
    False: "Pick each roll yourself, or type in what real dice showed.",
    True: "You are picking each roll. Press to leave them all to chance again.",
}


class DiceAid(Aid):
    def __init__(self, screen: TableScreen) -> None:
        self._screen = screen
        self._card: RollCard | None = None

    def button(self) -> Button | None:
        screen = self._screen
        if screen.game.over or not screen.arrangement.practice:
            return None
        picking = screen.game.picks_dice
        return Button(
            "Dice",
            partial(screen.pick_dice, not picking),
            icon="checkbox-marked" if picking else "checkbox-blank-outline",
            size=15,
            action=_ACTION,
            height=44,
            name="dice",
            tooltip=_TIPS[picking],
        )

    def shown(self) -> None:
        screen = self._screen
        roll = None if screen.playing else screen.match.roll
        if roll is None:
            self._card = None
            return
        if self._card is None or self._card.roll is not roll:
            self._card = RollCard(roll, screen.roll)
        leave = partial(screen.roll, BY_CHANCE)
        chance = Button(str(BY_CHANCE), leave, icon="dice-multiple", action="table.go", height=44)
        screen.offer(self._card, chance)
        screen.focus.set(self._card.entry, by_keyboard=False)
