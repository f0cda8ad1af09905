"""The choices of the book's set-up, each with a word on what hangs on it."""

from wartable_app.art import palette, text
from wartable_app.tables.underworlds.cards import reminder
from wartable_app.tables.underworlds.choosing import Choosing
from wartable_app.tables.underworlds.picking import Picking
from wartable_app.widgets import RuleLink, Text, Widget

_QUESTIONS = {
    "first-board": (
        "Who chooses a board first?",
        "They will place three of the five objectives. The other player joins the boards.",
    ),
    "first-fighter": (
        "Who places a fighter first?",
        "Whoever finishes placing first counts an extra critical in the roll-off for round 1.",
    ),
    "first-turn": ("Who goes first?", "They also come first in this round’s end phase."),
    "do-over": (
        "Keep these cards?",
        "Cards that you replace are discarded, and are not drawn again.",
    ),
}
_TOKENS = {
    "feature": (
        "Feature tokens",
        "Once all are down, they are turned up as the numbered objectives that fighters hold.",
    ),
    "lethal-token": ("Lethal hexes", "A fighter that enters one takes 1 damage, friend or foe."),
}


class Weighing(Choosing):
    def heading(self) -> list[Widget]:
        question, stakes = _QUESTIONS[self.decision.kind]
        return [Text(question, text.STRONG), Text(stakes, text.NOTE), RuleLink(self.decision.rule)]


class PlacingToken(Picking):
    def buttons(self) -> list[Widget]:
        return [reminder(*_TOKENS[self.decision.kind], palette.GOLD), *super().buttons()]
