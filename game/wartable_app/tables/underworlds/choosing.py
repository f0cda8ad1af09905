"""Decisions that are answered with cards, dice or words."""

from collections.abc import Callable
from functools import partial

from wartable.engine.options import Option
from wartable.engine.requests import Decision
from wartable.underworlds.battle import Battle
from wartable.underworlds.content import Card
from wartable.underworlds.options import Discard, PickCard, PickSeat, PlayCard, Score, Use
from wartable_app.art import palette, panels, text
from wartable_app.tables.kit import Host
from wartable_app.tables.underworlds import trays
from wartable_app.tables.underworlds.abilities import ability_text
from wartable_app.tables.underworlds.camera import Spot
from wartable_app.tables.underworlds.cards import card_in_full
from wartable_app.tables.underworlds.clash import latest_clash
from wartable_app.tables.underworlds.marks import Marks
from wartable_app.tables.underworlds.mode import Deciding
from wartable_app.widgets import Button, Column, Panel, Text, Widget, Words

_CARD_ANSWERS: dict[str, type[PlayCard | Score]] = {
    "power": PlayCard,
    "reaction": PlayCard,
    "upgrade": PlayCard,
    "free-upgrade": PlayCard,
    "score": Score,
    "surge": Score,
}
_CARD_WORDS = {
    "power": "Click a lit card to play it, or pass.",
    "upgrade": "Click a lit upgrade to play it for 1 glory.",
    "surge": "Click the Surge to score first.",
}


def main_button(words: str, press: Callable[[], object]) -> Button:
    """It takes the place, and the key, of the frame's button that declines."""
    return Button(words, press, kind="primary", action="table.go", name="main", height=44)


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
        if self._cards and self.decision.kind == "free-upgrade":
            return f"{self.decision.prompt} Click a lit card."
        return _CARD_WORDS.get(self.decision.kind) if self._cards else None

    def marks(self, spot: Spot | None) -> Marks:
        users = [each.fighter for each in self._others if isinstance(each, Use) and each.fighter]
        users += [self.selected] if self.selected and self.decision.kind == "alternative" else []
        users += filter(None, map(self._bearer, self._others))
        hexes = (self.battle.fighter[each].at for each in dict.fromkeys(users))
        marks = Marks(self.selected, targets=tuple(filter(None, hexes)))
        clash = latest_clash(self.host.view.log)
        if clash and self.decision.kind in ("reaction", "reroll"):
            return marks._replace(arrow=clash.arrow(self.battle))
        return marks

    def _bearer(self, option: Option) -> str | None:
        """The fighter that has the card in play which this option picks."""
        if not isinstance(option, PickCard):
            return None
        entries = (each for each in self.battle.state.in_play if each.seat == option.seat)
        return next((each.fighter for each in entries if each.card == option.card), None)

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
        playing = self.battle.players[self.decision.seat].resolving
        return bool(playing or "card" in self.decision.about) and self.host.take_back()

    def tray(self) -> Widget | None:
        decision = self.decision
        if not (self._others or decision.kind == "reaction"):
            return None
        choices = [*self._cards.values(), *self._others, decision.decline]
        if decision.kind == "do-over":  # The Enter that ends a hand-over must not spend it too.
            choices.insert(0, choices.pop())
        return trays.tray(*self.heading(), *(self.choice(each) for each in choices if each))

    def heading(self) -> list[Widget]:
        """What stands above the choices on the tray."""
        if self.decision.kind == "reaction":
            return self._provocation()
        if card := self.battle.content.cards.get(self.decision.about.get("card", "")):
            return self._card_heading(card)
        return [Text(self.decision.prompt, text.STRONG)]

    def _card_heading(self, card: Card) -> list[Widget]:
        """A card speaks to its own player, so its victim is told in other words."""
        title = Text(card.name, text.TITLE, max_lines=2, tooltip=partial(card_in_full, card))
        players, fighter = self.battle.players, self.battle.fighter.get(self.selected or "")
        owners = [seat for seat, player in enumerate(players) if card.id in player.resolving]
        if not (fighter and owners) or self.decision.seat in owners:
            return [title, Text(card.text, text.NOTE)]
        name = text.strong(fighter.name, palette.side(fighter.seat), text.NOTE)
        words: Words = [
            f"{players[owners[0]].name} play this on ",
            name,
            ". You pick what it does.",
        ]
        return [title, Text(words, text.NOTE)]

    def _provocation(self) -> list[Widget]:
        log = self.host.view.log
        if clash := latest_clash(log):
            return [*trays.clash_parts(clash, self.battle), *trays.stakes(clash, self.battle, log)]
        told = next((each for each in reversed(log) if each.kind != "token"), None)
        latest = [Text(f"Just now: {told.text}", text.NOTE)] if told else []
        return [Text(self.decision.prompt, text.STRONG), *latest]

    def choice(self, option: Option) -> Widget:
        """Its button, with what the card that it names does."""
        content, choose = self.battle.content, partial(self.host.choose, option)
        words, name = Text(str(option), text.STRONG, align="centre"), f"choice:{option}"
        if isinstance(option, PickSeat):
            return trays.seat_choice(self.battle, option, self.decision.seat, choose)
        button = Panel(words, look=panels.BUTTON, on_click=choose, padding=8, name=name)
        if not isinstance(option, Use | PickCard | PlayCard):
            return button
        card = content.cards.get(option.card)
        if card:
            button.tooltip = partial(card_in_full, card)
        ability = option.name if isinstance(option, Use) else ""
        gist = (card and card.brief) or ability_text(content, option.card, ability)
        if bearer := self._bearer(option):
            gist = f"On {self.battle.fighter[bearer].name}. {gist}"
        return Column(button, Text(gist, text.SMALL) if gist else None, gap=3)


class Shedding(Choosing):
    """One card has to go. It is marked first, as there is no taking it back."""

    def instruction(self, spot: Spot | None) -> Words | None:
        return f"{self.decision.prompt} Click one to mark it."

    def click_card(self, card: str) -> bool:
        if card in self._cards:
            self.marked = () if card in self.marked else (card,)
            self.on_marking()
            self.host.offer(*self.buttons())
        return card in self._cards

    def buttons(self) -> list[Widget]:
        discard = partial(self.host.choose, *map(Discard, self.marked))
        return [main_button("Discard it", discard)] if self.marked else []
