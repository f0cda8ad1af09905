"""Decisions that are answered with cards, dice or words."""

from functools import partial

from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.underworlds.battle import Battle
from wartable.underworlds.options import Discard, PickCard, PlayCard, Reroll, Score, Use
from wartable_app.art import palette, panels, text
from wartable_app.tables.kit import Host
from wartable_app.tables.underworlds import trays
from wartable_app.tables.underworlds.camera import Spot
from wartable_app.tables.underworlds.cards import card_in_full
from wartable_app.tables.underworlds.clash import latest_clash
from wartable_app.tables.underworlds.marks import Marks
from wartable_app.tables.underworlds.mode import Deciding
from wartable_app.widgets import Caption, Column, Label, Panel, Segmented, Text, Widget, Words

_CARD_ANSWERS: dict[str, type[PlayCard | Score | Discard]] = {
    "power": PlayCard,
    "reaction": PlayCard,
    "upgrade": PlayCard,
    "score": Score,
    "surge": Score,
    "discard-objective": Discard,
    "discard-power": Discard,
}
_CARD_WORDS = {
    "power": "Click a lit card to play it, or pass.",
    "upgrade": "Click a lit upgrade to play it for 1 glory.",
    "score": "Click each lit objective to score it.",
    "surge": "Click the Surge to score first.",
    "discard-objective": "Click any objective that you want to discard.",
    "discard-power": "Click any power card that you want to discard.",
}


class Choosing(Deciding):
    """Cards in hand are clicked. All other options are buttons on a tray."""

    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        options = [each for each in decision.options if each != decision.decline]
        self._cards = {
            each.card: each for each in options if isinstance(each, PlayCard | Score | Discard)
        }
        self._others = [each for each in options if each not in self._cards.values()]

    def handles(self, option: Option) -> bool:
        return option != self.decision.decline

    def instruction(self, spot: Spot | None) -> Words | None:
        return _CARD_WORDS.get(self.decision.kind) if self._cards else None

    def marks(self, spot: Spot | None) -> Marks:
        users = [each.fighter for each in self._others if isinstance(each, Use) and each.fighter]
        hexes = (self.battle.fighter[each].at for each in users)
        marks = Marks(self.selected, targets=tuple(filter(None, hexes)))
        clash = latest_clash(self.host.view.log)
        if clash and self.decision.kind in ("reaction", "reroll"):
            return marks._replace(arrow=clash.arrow(self.battle))
        return marks

    def card_option(self, card: str) -> Option | None:
        return self._cards.get(card)

    def click_card(self, card: str) -> bool:
        answer = _CARD_ANSWERS.get(self.decision.kind)
        if answer and answer(card) not in self.decision.options:
            objective = self.battle.content.cards[card].type == "objective"
            if objective != (answer is Score):
                return False
        if answer:
            self.host.choose(answer(card))
        return bool(answer)

    def click(self, spot: Spot, shift: bool) -> None:
        fighter = self.fighter_at(spot.at)
        uses = [each for each in self._others if isinstance(each, Use)]
        uses = [each for each in uses if fighter and each.fighter == fighter.id]
        if len(uses) == 1:
            self.host.choose(uses[0])
        else:
            super().click(spot, shift)

    def back(self) -> bool:
        return "card" in self.decision.about and self.host.take_back()

    def tray(self) -> Widget | None:
        decision, cards = self.decision, self.battle.content.cards
        reacting = decision.kind == "reaction"
        if not (self._others or reacting):
            return None
        if reacting:
            heading = self._provocation()
        elif card := cards.get(decision.about.get("card", "")):
            heading = [Label(card.name, text.TITLE, may_shorten=True), Text(card.text, text.NOTE)]
        else:
            heading = [Text(decision.prompt, text.STRONG)]
        choices = [*self._cards.values(), *self._others, decision.decline]
        return trays.tray(*heading, *(self.choice(each) for each in choices if each))

    def _provocation(self) -> list[Widget]:
        log = self.host.view.log
        if clash := latest_clash(log):
            return trays.clash_parts(clash, self.battle)
        told = next((each for each in reversed(log) if each.kind != "token"), None)
        return [Caption("Reacting to"), Text(told.text if told else self.decision.prompt)]

    def choice(self, option: Option) -> Widget:
        """Its button, with what the card that it names does."""
        content, choose = self.battle.content, partial(self.host.choose, option)
        words, name = Text(str(option), text.STRONG, align="centre"), f"choice:{option}"
        button = Panel(words, look=panels.BUTTON, on_click=choose, padding=8, name=name)
        if not isinstance(option, Use | PickCard | PlayCard):
            return button
        card = content.cards.get(option.card)
        if card:
            button.tooltip = partial(card_in_full, card)
        printed = card or content.fighters[option.card]
        return Column(button, Text(printed.brief or printed.text, text.SMALL, max_lines=3), gap=3)


class Rerolling(Choosing):
    """The dice themselves are clicked."""

    def __init__(self, host: Host, battle: Battle, decision: Decision) -> None:
        super().__init__(host, battle, decision)
        costs = decision.about["costs"]
        self._sources = sorted(costs, key=lambda source: bool(costs[source]))
        self._source = self._sources[0]

    def instruction(self, spot: Spot | None) -> Words | None:
        if self.decision.about["picked"]:
            return "Click another die to re-roll it too, or roll."
        return "Click the dice that you want to re-roll, or keep the roll."

    def marks(self, spot: Spot | None) -> Marks:
        return super().marks(spot)._replace(selected=self.decision.about["fighter"])

    def back(self) -> bool:
        return bool(self.decision.about["picked"]) and self.host.take_back()

    def _means(self, source: str) -> str:
        cost, content = self.decision.about["costs"][source], self.battle.content
        printed = content.cards.get(source) or content.fighters[source]
        return f"Costs 1 {cost}" if cost else f"Free, from {printed.name}"

    def tray(self) -> Widget | None:
        about, clash = self.decision.about, latest_clash(self.host.view.log)
        faces = about["dice"].faces

        def reroll(index: int) -> None:
            self.host.choose(Reroll(self._source, faces[index]))

        picks = {index: partial(reroll, index) for index in about["fresh"]}
        dice = trays.dice_row(about["dice"], picks=picks, picked=about["picked"])
        parts = trays.clash_parts(clash, self.battle, dice) if clash else [dice]
        cost: Widget = Text(f"{self._means(self._source)}.", text.STRONG.coloured(palette.GOLD))
        if len(self._sources) > 1:
            costs = about["costs"]
            choices = {
                each: f"Spend {costs[each]}" if costs[each] else "Free" for each in self._sources
            }
            cost = Segmented(choices, self._source, partial(setattr, self, "_source"))
        decline = self.decision.decline
        return trays.tray(*parts, cost, self.choice(decline) if decline else None)
