"""The list in which each player says what to be asked about."""

from functools import partial

from wartable.doubles.battle import Battle
from wartable.doubles.powers import notices
from wartable.doubles.powers.rolls import COMMAND_REROLL
from wartable_app.art import text
from wartable_app.tables.doubles import muting
from wartable_app.tables.doubles.muting import Asked
from wartable_app.tables.doubles.using import about, price
from wartable_app.tables.kit import Host
from wartable_app.tables.parts import explanation
from wartable_app.widgets import Answer, Column, Dialog, Label, Row, Segmented, Text, Widget

_LEVELS = {Asked.ALWAYS: "Ask", Asked.DECISIVE: "Key rolls", Asked.NEVER: "Never"}
_NOTE = (
    "An offer that you do not want is passed at once. Key rolls are failed charges, and a single "
    f"die for a hazard or for an attack of Damage {muting.HEAVY_DAMAGE} or more. Your choices are "
    "saved with this game, and carry over to your next."
)


class OfferList(Dialog):
    def __init__(self, host: Host, battle: Battle, seat: int) -> None:
        self._host, self._battle, self._rows = host, battle, Column(gap=4)
        people = {each: host.arrangement.seats[each].name for each in host.arrangement.people}
        whose = Segmented(people, seat, self._show, name="whose") if len(people) > 1 else None
        body = Column(Text(_NOTE, text.NOTE), whose, self._rows, gap=10)
        done = Answer("Done", action="confirm", kind="primary")
        super().__init__(host.app, "Ask me about", body, [done], width=660)
        self._show(seat)

    def _show(self, seat: int) -> None:
        self._rows.set(*(self._row(seat, *e) for e in notices.askable(self._battle, seat).items()))

    def _row(self, seat: int, id_: str, name: str) -> Widget:
        host, battle = self._host, self._battle
        levels = {k: e for k, e in _LEVELS.items() if k != Asked.DECISIVE or id_ == COMMAND_REROLL}
        now, choose = muting.asked(host.tags, seat, id_), partial(muting.choose, host, seat, id_)
        words = Label([text.strong(f"{name}  "), price(battle, id_)], text.NOTE, may_shorten=True)
        return Row(
            Row(words, grow=1, tooltip=partial(explanation, name, about(battle, id_)[1])),
            Segmented(levels, now, choose, name=f"offer:{id_}", width=100 * len(levels)),
            gap=10,
            align="centre",
        )
