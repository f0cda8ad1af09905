"""What each side has off the board: activations, glory, cards, and gambits in play."""

from collections.abc import Callable
from functools import partial

from pygame import Surface

from wartable.engine.words import counted
from wartable.underworlds.battle import Battle
from wartable.underworlds.content import Card
from wartable.underworlds.state import ACTIVATIONS, Lasts, Player
from wartable_app.art import marks, palette, panels, text
from wartable_app.tables.underworlds.cards import card_in_full, hue_of
from wartable_app.widgets import (
    Column,
    Divider,
    Icon,
    Image,
    Label,
    Panel,
    Row,
    Scroll,
    Size,
    Text,
    Widget,
)

WIDTH = 124
HEIGHT = 166
_PLATE = panels.Look(shadow=8)
_COLUMN = 21
_FIGURE = text.Style(14, face="bold")


def _pip(seat: int, spent: bool, size: Size) -> Surface:
    return marks.activation_pip(seat, min(size) // 2 - 1, spent)


def activations(player: Player, seat: int) -> Widget:
    pips = (
        Image(partial(_pip, seat, index >= player.activations), width=20, height=20)
        for index in range(ACTIVATIONS)
    )
    words = Label(f"{counted(player.activations, 'activation')} left", text.SMALL, align="centre")
    return Column(Row(*pips, gap=2, justify="centre"), words, justify="centre")


def _gambit(card: Card, inspect: Callable[[Card], object]) -> Widget:
    return Panel(
        Text(card.name, text.Style(14, face="semibold"), max_lines=2),
        look=panels.Look(palette.mix(palette.PANEL, hue_of(card), 0.2), hue_of(card), radius=6),
        padding=(8, 3),
        on_click=partial(inspect, card),
        tooltip=partial(card_in_full, card, "In play."),
    )


def _figure(number: int | None, colour: str) -> Widget:
    words = "" if number is None else str(number)
    return Label(words, _FIGURE.coloured(colour), align="centre", min_width=_COLUMN)


def _glory(name: str, number: int, colour: str) -> Widget:
    return Row(
        Label(name, text.SMALL, grow=1, may_shorten=True),
        Icon("crown", 13, colour),
        _figure(number, colour),
        gap=0,
        tooltip=f"{number} {name.lower()} glory. Both kinds count towards victory.",
    )


def _card_heads() -> Widget:
    return Row(
        Label("Cards", text.SMALL.coloured(palette.FAINT), grow=1),
        Icon("flag-variant", 15, palette.GOLD, width=_COLUMN, tooltip="Objective cards"),
        Icon("flash", 15, palette.TEXT, width=_COLUMN, tooltip="Power cards"),
        gap=0,
    )


class Supply(Column):
    """One side's plate, in a corner of the board. Its gambits in play lie above it."""

    def __init__(
        self,
        seat: int,
        inspect: Callable[[int, str], object],
        inspect_card: Callable[[Card], object],
    ) -> None:
        super().__init__(gap=6, width=WIDTH, name=f"supply:{seat}", cached=True)
        self._seat, self._inspect, self._inspect_card = seat, inspect, inspect_card
        self._shown: object = None

    def show(self, battle: Battle) -> None:
        seat, player = self._seat, battle.players[self._seat]
        in_play = [each for each in battle.state.in_play if each.lasts is not Lasts.UPGRADE]
        gambits = [each.card for each in in_play if each.seat == seat]
        if (player, gambits) == self._shown:
            return
        self._shown = player.copy(), gambits

        def row(pile: str, objectives: int, power: int | None = None) -> Widget:
            counts = [counted(objectives, "objective card")]
            counts += [] if power is None else [counted(power, "power card")]
            return Row(
                Label(pile, text.SMALL, grow=1, may_shorten=True),
                _figure(objectives, palette.GOLD),
                _figure(power, palette.TEXT),
                gap=0,
                on_click=partial(self._inspect, seat, pile),
                name=f"pile:{seat}:{pile}",
                tooltip=f"{pile}: {' and '.join(counts)}.",
            )

        name = text.Style(14, palette.side(seat), "semibold")
        plate = Panel(
            Row(
                Image(lambda size: marks.side_mark(seat, size[0] * 2 // 5), width=14),
                Label(player.name, name, may_shorten=True),
                gap=5,
            ),
            _glory("Unspent", player.unspent, palette.GOLD),
            _glory("Spent", player.spent, palette.MUTED),
            Column(Divider(), padding=(0, 2)),
            _card_heads(),
            row("Hand", len(player.objectives), len(player.hand)),
            row("Decks", len(player.objective_deck), len(player.power_deck)),
            row("Discard", len(player.objective_discards), len(player.power_discards)),
            row("Scored", len(player.scored)),
            look=_PLATE,
            padding=(8, 5, 4, 5),
            gap=0,
            on_click=partial(self._inspect, seat, ""),
            name=f"piles:{seat}",
            tooltip="Click to look through this side’s fighters and piles.",
        )
        chips = [_gambit(battle.content.cards[each], self._inspect_card) for each in gambits]
        self.set(Scroll(Column(*chips, gap=4)) if chips else None, plate)
