"""Sheets for reading a card, both sides of a fighter's card, or a side's piles."""

from collections.abc import Callable, Sequence
from functools import partial

from wartable.engine.words import counted, listed
from wartable.underworlds import sheets
from wartable.underworlds.battle import Battle
from wartable.underworlds.content import Card
from wartable.underworlds.state import HIDDEN
from wartable_app.app import App
from wartable_app.art import panels, text
from wartable_app.tables.underworlds.cards import card_in_full, kind_of
from wartable_app.tables.underworlds.fighter_panel import Banner, details
from wartable_app.widgets import (
    Button,
    Caption,
    Column,
    Flow,
    Overlay,
    Panel,
    Row,
    Scroll,
    Text,
    Widget,
)


class Inspection(Overlay):
    def __init__(self, app: App, title: str, width: int, content: Callable[[], Widget]) -> None:
        super().__init__(app)
        self._title, self._width, self._make = title, width, content

    def build(self) -> Widget:
        body = Scroll(self._make())
        return self.sheet(self._title, "cards", body, width=self._width, anchor="centre")


def inspect_card(app: App, card: Card) -> None:
    title = kind_of(card).split()[-1].title()
    app.push(Inspection(app, title, 400, partial(card_in_full, card)))


def _cards(battle: Battle, title: str, keys: Sequence[str]) -> Widget:
    cards = [card_in_full(battle.content.cards[key]) for key in keys]
    return Column(Caption(f"{title} ({len(cards)})"), Flow(*cards, gap=10), gap=6)


def inspect_fighter(app: App, battle: Battle, key: str) -> None:
    fighter = battle.fighter[key]
    printed = battle.content.fighters[fighter.card]

    def side(card: str, inspired: bool) -> Widget:
        turned = battle.content.battle(battle.state.copy(), [])
        turned.fighter[key].inspired = inspired
        if card != fighter.card:
            other = turned.fighter[key]
            other.card, other.name, other.wounds = card, battle.content.fighters[card].name, 0
        sheet = sheets.fighter_sheet(turned, turned.fighter[key])
        face_up = (card, inspired) == (fighter.card, fighter.inspired)
        name = "Inspired" if inspired else "Not Inspired"
        name = name if card == fighter.card else "Instead of falling, it becomes"
        body = Column(details(sheet, partial(inspect_card, app)), padding=(12, 0, 12, 12))
        return Column(
            Caption(name + (" (now)" if face_up else "")),
            Panel(Banner(sheet), body, padding=1, look=panels.FLOATING, grow=1),
            gap=6,
            width=310,
            grow=1,
        )

    def content() -> Widget:
        attached = [each.card for each in battle.state.in_play if each.fighter == key]
        cards = _cards(battle, "Cards on it", attached) if attached else None
        sides = [side(fighter.card, False)]
        if printed.becomes:
            sides.append(side(printed.becomes, False))
        elif printed.inspired or not battle.content.first_forms.get(fighter.card):
            sides.append(side(fighter.card, True))
        return Column(Row(*sides, gap=10), cards, gap=14)

    title = printed.title or fighter.name
    app.push(Inspection(app, title, 700, content))


def inspect_side(app: App, battle: Battle, seat: int, first: str) -> None:
    """The pile that the side's plate calls `first` comes at the top."""
    player = battle.players[seat]
    held = (*player.objectives, *player.hand)
    piles = {
        "Scored": ("Scored", player.scored),
        "In play": ("In play", tuple(e.card for e in battle.state.in_play if e.seat == seat)),
        "Discard": ("Discarded", (*player.objective_discards, *player.power_discards)),
    }
    if not (player.scored or player.objectives or player.objective_deck):
        del piles["Scored"]
    if HIDDEN not in held:
        piles["Hand"] = "In hand", held

    def content() -> Widget:
        fighters = (
            Button(each.name, partial(inspect_fighter, app, battle, each.id))
            for each in battle.fighters
            if each.seat == seat
        )
        decks = [counted(len(player.power_deck), battle.power_card)]
        decks += [counted(len(player.objective_deck), "objective")] if player.objective_deck else []
        figures = (
            f"Glory: {player.unspent} unspent, {player.spent} spent. "
            f"In hand: {counted(len(held), 'card')}. Left to draw: {listed(decks)}."
        )
        ordered = [piles[pile] for pile in sorted(piles, key=first.__ne__)]
        empty = "".join(f" Nothing {title.lower()}." for title, cards in ordered if not cards)
        return Column(
            Flow(*fighters, gap=8),
            Text(figures + empty, text.NOTE),
            *(_cards(battle, title, cards) for title, cards in ordered if cards),
            gap=14,
        )

    app.push(Inspection(app, battle.content.warbands[player.warband].name, 1020, content))
