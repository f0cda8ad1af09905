"""Above the log: the scenario and the tactics hand, or the odds while there are any."""

from collections.abc import Callable, Collection
from functools import partial

from wartable.engine.requests import Decision
from wartable.engine.view import View
from wartable.engine.words import counted
from wartable.underhive.battle import Battle
from wartable.underhive.content import Tactic
from wartable.underhive.options import Play
from wartable.underhive.scenarios.briefing import Briefing, briefing
from wartable.underhive.words import cite
from wartable_app.art import palette, panels, text
from wartable_app.tables.parts import FadingScroll, Term, explanation
from wartable_app.tables.pieces import side_mark
from wartable_app.tables.underhive.panels.odds_card import OddsCard
from wartable_app.widgets import (
    Button,
    Caption,
    Column,
    Divider,
    Flow,
    Icon,
    Label,
    Panel,
    Row,
    Stack,
    Text,
    Widget,
)

_PLAYABLE = panels.Look("#2B2416", palette.GOLD, radius=6)
_PROSE = text.SMALL.coloured("#D5D1C6")


def _rule_of(card: Tactic) -> str:
    return cite(f"tactic.{card.id}")


def _scenario(brief: Briefing) -> list[Widget]:
    name = Term(brief.name, brief.rule, text.Style(18, face="display"))
    name.grow = 1
    return [
        Row(name, Label(brief.role, text.SMALL) if brief.role else None, gap=6),
        Text(brief.goal, _PROSE, name="goal"),
        *(Text(each, text.SMALL.coloured(palette.GOLD)) for each in brief.status),
    ]


def _listed(seat: int, heading: str, cards: list[Tactic]) -> Widget | None:
    style = text.SMALL.coloured(palette.LINK)
    names = [
        Term(each.name + "," * (each is not cards[-1]), _rule_of(each), style, each.text)
        for each in cards
    ]
    whose = Label(heading, text.SMALL.coloured(palette.side(seat)))
    return Flow(Row(side_mark(seat, 14), whose, gap=5), *names, gap=5) if cards else None


class Aside(Stack):
    def __init__(self, play: Callable[[Play], object]) -> None:
        self._play = play
        self._body = Column(gap=5)
        self._resting = Panel(
            FadingScroll(self._body), padding=(13, 10), name="briefing", cached=True
        )
        self.odds = OddsCard(self._make_way)
        super().__init__(self._resting, self.odds)
        self._shown: object = None
        self._blank = False

    def _make_way(self, for_odds: bool) -> None:
        self._resting.visible = not (for_odds or self._blank)

    def show(
        self, battle: Battle, view: View, seat: int, decision: Decision | None, aims: bool = True
    ) -> None:
        self.odds.clear()
        options = decision.options if decision and decision.seat == seat else ()
        plays = {each.card: each for each in options if isinstance(each, Play)}
        at_window = decision is not None and decision.kind == "tactic"
        brief = briefing(battle, seat)
        cards = [(each.hand, each.played) for each in battle.players]
        facts = brief, seat, view.seats, cards, plays, at_window, aims
        if facts == self._shown:
            return
        self._shown = facts
        hand = self._hand(battle, seat, plays, view.seats)
        self._blank = not (hand or aims)
        self._make_way(False)
        if hand and (at_window or not aims):
            self._body.set(*hand)
        else:
            self._body.set(*_scenario(brief), Divider() if hand else None, *hand)

    def _hand(
        self, battle: Battle, seat: int, plays: dict[str, Play], face_up: Collection[int]
    ) -> list[Widget | None]:
        tactics = battle.content.tactics
        player, other = battle.players[seat], battle.players[1 - seat]
        if not any(each.hand or each.played for each in battle.players):
            return []
        theirs = Label(f"They hold {len(other.hand) or 'none'}", text.SMALL)
        rows: list[Widget | None] = [Row(Caption("Tactics", grow=1), theirs)]
        if seat in face_up:
            held = sorted(player.hand, key=lambda card: card not in plays)
            rows += [self._card(tactics[card], plays.get(card)) for card in held]
        elif player.hand:
            words = Label(f"{counted(len(player.hand), 'card')}, face down", text.NOTE)
            back = Row(Icon("cards", 18, palette.side(seat)), words, gap=8)
            rows.append(Panel(back, look=panels.WELL, padding=(8, 4), name="face down"))
        if 1 - seat in face_up:
            rows.append(_listed(1 - seat, "Holding:", [tactics[card] for card in other.hand]))
        for side in (seat, 1 - seat):
            played = [tactics[card] for card in battle.players[side].played]
            rows.append(_listed(side, "Played:", played))
        return rows

    def _card(self, card: Tactic, play: Play | None) -> Widget:
        """One that cannot be played now is folded, and gives its text when pointed at."""
        colour = palette.GOLD if play else palette.TEXT
        name = Label(card.name, text.Style(15, colour, "semibold"), grow=1, may_shorten=True)
        icon = Icon("cards", 17, palette.GOLD if play else palette.LINK)
        flag = "Our approximation of the card. " * card.approximate
        if play is None:
            folded = Panel(
                Row(icon, name, gap=7),
                look=panels.INSET,
                on_click=lambda: self.app.open_rule(_rule_of(card)),
                tooltip=partial(explanation, card.name, card.text, f"{flag}Not playable now."),
                padding=(8, 3),
                name=f"card:{card.id}",
            )
            folded.tooltip_delay = 0.1
            return folded
        button = Button("Play", partial(self._play, play), kind="primary", size=14, height=26)
        button.name = f"play:{card.id}"
        return Panel(
            Row(icon, name, button, gap=7),
            Text(card.text, _PROSE),
            look=_PLAYABLE,
            tooltip=flag.strip(),
            padding=(8, 6),
            gap=3,
            name=f"card:{card.id}",
        )
