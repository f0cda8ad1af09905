"""The choice between Tactical missions and two Fixed ones."""

from collections.abc import Callable
from functools import partial

from wartable.doubles.battle import Battle
from wartable.doubles.mission import judging, wording
from wartable.doubles.mission.briefing import TACTICAL
from wartable.doubles.mission.cards import Card
from wartable.doubles.mission.score import FIXED_CAP
from wartable.engine.clerk import Pick
from wartable.engine.requests import Decision
from wartable_app.art import palette, panels, text
from wartable_app.tables.doubles.scoring import faces
from wartable_app.tables.forms import PICKED
from wartable_app.widgets import Column, Icon, Label, Panel, Row, Text, Widget

_TACTICAL = "Draw two cards in each of your Command phases. A card that you score is discarded."
_FIXED = f"Or pick two Fixed cards. Each scores all battle long, up to {FIXED_CAP}VP."


class SecondaryPicker(Column):
    def __init__(self, battle: Battle, decision: Decision, changed: Callable[[], object]) -> None:
        super().__init__(gap=6, name="secondaries")
        self._battle, self._changed = battle, changed
        picks = (each for each in decision.options if isinstance(each, Pick))
        self._picks = {frozenset(each.what.split("+")): each for each in picks}
        self._chosen = [TACTICAL]
        self._fill()

    @property
    def answer(self) -> Pick | None:
        """None while only one Fixed card is picked."""
        return self._picks.get(frozenset(self._chosen))

    @property
    def verb(self) -> str:
        return "Play Tactical" if TACTICAL in self._chosen else "Play these Fixed cards"

    @property
    def why_not(self) -> str:
        return "" if self.answer else "Pick a second Fixed card, or Tactical."

    def _fill(self) -> None:
        cards = [
            each for each in self._battle.content.deck.secondaries.values() if each.can_be_fixed
        ]
        tactical = self._tile(TACTICAL, "Tactical", _TACTICAL)
        self.set(tactical, Text(_FIXED, text.NOTE), *map(self._fixed, cards))

    def _fixed(self, card: Card) -> Widget:
        lines = (card.lines[each] for each in judging.lines(card, True))
        tile = self._tile(card.id, card.name, " ".join(map(wording.offer, lines)))
        tile.tooltip = partial(faces.plain_face, self._battle, card, True, floating=True)
        return tile

    def _tile(self, id_: str, name: str, words: str) -> Widget:
        on = id_ in self._chosen
        mark = Icon("check" if on else "circle-outline", 18, palette.GOLD if on else palette.FAINT)
        about = Column(Label(name, text.STRONG), Text(words, text.SMALL, max_lines=2), grow=1)
        return Panel(
            Row(mark, about, gap=8, align="centre"),
            look=PICKED if on else panels.INSET,
            on_click=partial(self._toggle, id_),
            padding=(10, 4),
            name=f"choose {id_}",
        )

    def _toggle(self, id_: str) -> None:
        others = [each for each in self._chosen if each not in (id_, TACTICAL)]
        if id_ == TACTICAL:
            self._chosen = [TACTICAL]
        elif id_ in self._chosen:
            self._chosen = others or [TACTICAL]
        else:
            self._chosen = [*others[-1:], id_]
        self._fill()
        self._changed()
