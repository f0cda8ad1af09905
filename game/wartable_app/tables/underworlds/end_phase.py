"""Scoring and discarding in the end phase, where a slip would cost glory or a card."""

from functools import partial

from wartable.engine.options import Option
from wartable.engine.words import counted, listed
from wartable.underworlds.options import Discard, Score
from wartable_app.tables.underworlds.camera import Spot
from wartable_app.tables.underworlds.choosing import Choosing, main_button
from wartable_app.widgets import Button, Confirm, Widget, Words


class Scoring(Choosing):
    """The main button scores all that is met. To leave any unscored takes a confirmation."""

    @property
    def _glory(self) -> int:
        return sum(self.battle.content.cards[card].glory for card in self._cards)

    def instruction(self, spot: Spot | None) -> Words | None:
        if len(self._cards) == 1:
            return "You have met an objective. Click it to score it."
        if met := len(self._cards):
            return f"You have met {met} objectives. Score all, or click a lit card to score it."
        return "No objective in your hand can be scored now."

    def buttons(self) -> list[Widget]:
        if not self._cards:
            return []
        leave = Button("Don’t score…", self._ask_to_leave, name="decline")
        which = "it" if len(self._cards) == 1 else "all"
        return [leave, main_button(f"Score {which} (+{self._glory} glory)", self._score_all)]

    def _score_all(self) -> None:
        """The step ends too, unless scoring these meets another objective."""
        answers: list[Option] = [*self._cards.values()]
        ahead = self.host.imagine()
        if ahead is None:
            return
        for answer in answers:
            if ahead.decision and answer in ahead.decision.options:
                ahead.choose(answer)
        left = ahead.decision
        more = left and left.seat == self.decision.seat and isinstance(left.options[0], Score)
        if self.decision.decline and not more:
            answers.append(self.decision.decline)
        self.host.choose(*answers)

    def _ask_to_leave(self) -> None:
        app, cards, decline = self.host.app, self.battle.content.cards, self.decision.decline
        assert decline is not None
        names = listed([cards[card].name for card in self._cards])
        title = f"Leave {self._glory} glory unscored?"
        words = f"You have met {names}. You can’t come back to score in this end phase."
        leave = partial(self.host.choose, decline)
        app.push(Confirm(app, title, words, leave, yes="Leave it unscored", no="Go back"))


class Discarding(Choosing):
    """Cards are marked, and then discarded together."""

    def instruction(self, spot: Spot | None) -> Words | None:
        what = "objectives" if self.decision.kind == "discard-objective" else "power cards"
        return f"Click any {what} to mark them for discarding, or keep them all."

    def click_card(self, card: str) -> bool:
        if card not in self._cards:
            return False
        self._mark(tuple(each for each in self._cards if (each in self.marked) != (each == card)))
        return True

    def back(self) -> bool:
        marked = self.marked
        self._mark(())
        return bool(marked)

    def _mark(self, cards: tuple[str, ...]) -> None:
        self.marked = cards
        self.on_marking()
        self.host.offer(*self.buttons())

    def buttons(self) -> list[Widget]:
        decline = self.decision.decline
        if not (self.marked and decline):
            return []
        discard = partial(self.host.choose, *map(Discard, self.marked), decline)
        return [
            Button("Clear the marks", self.back, action="back"),
            main_button(f"Discard {counted(len(self.marked), 'card')}", discard),
        ]
