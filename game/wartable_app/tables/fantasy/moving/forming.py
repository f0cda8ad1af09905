"""A move that the rules have called for. It opens on their proposal."""

from functools import partial

from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.fantasy.battle import Battle
from wartable.fantasy.movers import mover_asked
from wartable.fantasy.options import Formation
from wartable_app.tables.fantasy.mode import Mode
from wartable_app.tables.fantasy.moving.placing import DOINGS, Placing
from wartable_app.tables.kit import Host
from wartable_app.tables.massed.card import Line
from wartable_app.tables.massed.fitting import NEARLY
from wartable_app.tables.massed.ghost import Ghost, Wish
from wartable_app.tables.massed.mode import ending_buttons
from wartable_app.widgets import Widget, Words

_VERBS = {
    "move": "Move here",
    "advance": "Advance here",
    "retreat": "Retreat here",
    "charge": "Charge home",
    "courage": "Join the fight",
    "close": "Close with the chargers",
    "pile-in": "Pile in",
    "consolidate": "Consolidate",
    "flee": "Flee",
}
_FREE = ("move", "advance")
"""These open on the unit as it stands, if it may stay there."""


class Forming(Placing):
    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        mover = mover_asked(battle.layout, decision.about)
        kind, unit = mover.move.kind, battle.unit[mover.move.unit]
        self.title = DOINGS[kind] if kind == "courage" else DOINGS[kind].lower()
        opening = next((each for each in decision.options if isinstance(each, Formation)), None)
        if kind in _FREE and not mover.faults(mover.march.starts):
            opening = None
        self._hand = self.take_up(unit, mover, opening)

    def handles(self, option: Option) -> bool:
        return True

    def instruction(self) -> Words | None:
        hand = self._hand
        if hand.handling.singly:
            return f"{self.decision.prompt} Accept, or drag its models."
        return f"{self.decision.prompt} {'Accept, or drag it' if hand.aloft else 'Drag it'}."

    def reminders(self) -> list[Line]:
        if self._hand.kind in ("advance", "retreat"):
            return [Line("cancel", "It cannot shoot or charge in this turn.")]
        return []

    def buttons(self) -> list[Widget]:
        hand, decline = self._hand, self.decision.decline
        buttons = self.tools(hand)
        if hand.aloft:
            buttons.append(self.go_button(hand, _VERBS[hand.kind], self._go))
        if decline:
            give_up = self.after_watching.guard(partial(self.host.choose, decline))
            buttons += ending_buttons(str(decline), give_up, primary=False)
        elif not hand.aloft:
            buttons += ending_buttons("Stay put", self._go, primary=False)
        return buttons

    def _go(self) -> None:
        self.host.choose(self._hand.answer)


def carry_on(wish: Wish, mode: Mode) -> None:
    """After the roll for an advance, the ghost goes on towards where it was being dragged."""
    if isinstance(mode, Forming) and mode.hand and mode.hand.kind == "advance":
        mode.hand.handling.ghost = Ghost.granting(mode.hand.terms, wish).fitted(NEARLY)
