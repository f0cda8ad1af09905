"""A move that the rules have called for. It opens on their proposal."""

from collections.abc import Callable
from functools import partial

from wartable.doubles.battle import Battle
from wartable.doubles.moves import deployment
from wartable.doubles.moves.movers import mover_asked
from wartable.doubles.options import Formation
from wartable.engine.options import Option, Pass
from wartable.engine.requests import Decision
from wartable_app.tables.doubles.mode import Deciding, Mode
from wartable_app.tables.doubles.moving.placing import DOINGS, InHand, Placing, first_proposal
from wartable_app.tables.kit import Host
from wartable_app.tables.massed.mode import ending_buttons
from wartable_app.widgets import Widget, Words


class Forming(Placing):
    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        mover = mover_asked(battle, decision.about)
        kind, unit = mover.move.kind, battle.unit[mover.move.unit]
        self.title = DOINGS[kind][0].lower()
        deploys = kind in ("deploy", "infiltrate")
        opening = deployment.suggested(battle, unit) if deploys else first_proposal(mover)
        self._blocked = kind == "charge" and not any(
            isinstance(each, Formation) for each in decision.options
        )
        self._hand = self.take_up(unit, mover, opening)

    def handles(self, option: Option) -> bool:
        return isinstance(option, Formation | Pass)

    def instruction(self) -> Words | None:
        hand = self._hand
        if self._blocked and not hand.aloft:
            return "The roll is enough, but no way through was found. Try a drag, or do not charge."
        how = "Accept, or drag it" if hand.aloft else "Drag it"
        if hand.handling.singly:
            how = "Accept, or drag its models" if hand.aloft else "Drag its models"
        elif hand.kind == "charge" and len(hand.mover.move.targets) > 1:
            how = "Click one, or Shift-click several"
        return f"{self.decision.prompt} {how}."

    def faint(self) -> list[str]:
        return [] if self._hand.kind == "return" else [*super().faint()]

    def buttons(self) -> list[Widget]:
        hand = self._hand
        way_out = next((each for each in self.decision.options if isinstance(each, Pass)), None)
        buttons = self.tools(hand)
        if hand.aloft:
            buttons.append(self.go_button(hand, hand.verb, self._go))
        if way_out:
            give_up = self.after_watching.guard(partial(self.host.choose, way_out))
            buttons += ending_buttons(str(way_out), give_up, primary=False)
        elif not hand.aloft:
            buttons += ending_buttons("Stay put", self._go, primary=False)
        return buttons

    def _go(self) -> None:
        self.host.choose(self._hand.answer)


def once_rolled(unit: str, act: Callable[[InHand], object], mode: Mode) -> None:
    """A sequel that waits out any offers of abilities, for that unit's move."""
    if isinstance(mode, Forming) and mode.hand and mode.hand.unit.id == unit:
        act(mode.hand)
    elif isinstance(mode, Deciding) and mode.decision.window:
        mode.sequel = partial(once_rolled, unit, act)
