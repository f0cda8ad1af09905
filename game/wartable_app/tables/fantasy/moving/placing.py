"""A regiment in hand, for deploying and every kind of move."""

from collections.abc import Mapping

from wartable.fantasy.battle import Battle
from wartable.fantasy.movers import Mover
from wartable.fantasy.options import Formation
from wartable.fantasy.state import Unit
from wartable_app.tables.fantasy.mode import Deciding
from wartable_app.tables.fantasy.moving.outlook import Outlook
from wartable_app.tables.massed import placing
from wartable_app.tables.massed.outlines import Ring
from wartable_app.tables.massed.terms import Terms

DOINGS = {
    "deploy": "Deployment",
    "move": "Move",
    "advance": "Advance",
    "retreat": "Retreat",
    "charge": "Charge",
    "courage": "Moment of Courage",
    "close": "Closing move",
    "pile-in": "Pile-in",
    "consolidate": "Consolidation",
    "flee": "Flight",
}


class InHand(placing.InHand[Unit, Formation]):
    def __init__(self, battle: Battle, unit: Unit, mover: Mover, opening: Formation | None) -> None:
        self.mover, self.kind = mover, mover.move.kind
        ordinary = len(battle.type(unit).models) - 1
        terms = Terms(
            mover.march,
            mover.faults,
            mover.move.facing,
            unit.name,
            leaders=tuple(index for index, each in enumerate(unit.models) if each.kind < ordinary),
            targets=mover.layout.bases_of_all(mover.may_touch()),
        )
        super().__init__(unit, mover, terms, opening, DOINGS[self.kind], unit.seat)
        self.handling.singly = self.kind in ("close", "pile-in")

    @property
    def roams(self) -> bool:
        return self.kind != "flee" and super().roams


class Placing(placing.Placing[Battle, Unit, InHand], Deciding):
    def take_up(self, unit: Unit, mover: Mover, opening: Formation | None = None) -> InHand:
        return self.hold(InHand(self.battle, unit, mover, opening))

    def look_ahead(self, hand: InHand, *, roughly: bool) -> Outlook:
        return Outlook(self.host, self.battle, hand.answer, hand.kind, roughly=roughly)

    def rings(self) -> Mapping[str, Ring]:
        hand = self.hand
        return dict.fromkeys(hand.mover.may_touch(), "target") if hand else super().rings()
