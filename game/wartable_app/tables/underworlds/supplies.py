"""What each side has off the board: activations, glory, cards, and gambits in play."""

from collections.abc import Callable
from functools import partial

from pygame import Surface

from wartable.engine.words import counted
from wartable.underworlds.battle import Battle
from wartable.underworlds.content import Card
from wartable.underworlds.primacy import TOKEN_RULE as PRIMACY_RULE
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
PRIMACY_GLYPH = "paw"
_PRIMACY = (
    "Primacy: its holder gains 1 spent glory when the round ends. Win it by taking out a leader "
    "or an unwounded enemy, or by holding four objectives."
)
_MOST_TAGS = 4
_PLATE = panels.Look(shadow=8)
_COLUMN = 24
_FIGURE = text.Style(14, face="bold")


def _pip(seat: int, spent: bool, size: Size) -> Surface:
    return marks.activation_pip(seat, min(size) // 2 - 1, spent)


def activations(player: Player, seat: int, captioned: bool) -> Widget:
    pips = (
        Image(partial(_pip, seat, index >= player.activations), width=20, height=20)
        for index in range(ACTIVATIONS)
    )
    words = f"{counted(player.activations, 'activation')} left"
    if not captioned:
        return Row(*pips, gap=2, tooltip=f"{words}.")
    caption = Label(words, text.SMALL, align="centre")
    return Column(Row(*pips, gap=2, justify="centre"), caption, justify="centre", min_width=98)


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
    """One of two sides' plates. Primacy and its gambits in play lie above it."""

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
        gambits = [battle.content.cards[each.card] for each in in_play if each.seat == seat]
        primacy, standing = battle.state.primacy == seat, len(battle.survivors(seat))
        if (player, gambits, primacy, standing) != self._shown:
            self._shown = player.copy(), gambits, primacy, standing
            self._fill(battle, player, gambits, primacy)

    def _fill(self, battle: Battle, player: Player, gambits: list[Card], primacy: bool) -> None:
        plate = self._plate(
            player,
            _glory("Unspent", player.unspent, palette.GOLD),
            _glory("Spent", player.spent, palette.MUTED),
            Column(Divider(), padding=(0, 2)),
            _card_heads(),
            self._pile("Hand", len(player.objectives), len(player.hand)),
            self._pile("Decks", len(player.objective_deck), len(player.power_deck)),
            self._pile("Discard", len(player.objective_discards), len(player.power_discards)),
            self._pile("Scored", len(player.scored)),
        )
        chips = [_gambit(each, self._inspect_card) for each in gambits]
        token = self._primacy("Primacy") if primacy else None
        self.set(Scroll(Column(*chips, gap=4)) if chips else None, token, plate)

    def _primacy(self, words: str) -> Widget:
        return Panel(
            Row(
                Icon(PRIMACY_GLYPH, 17, palette.BUTTON_TEXT),
                Label(words, _FIGURE.coloured(palette.BUTTON_TEXT)) if words else None,
                gap=5,
                justify="centre",
            ),
            look=panels.Look(palette.BUTTON, palette.BUTTON_EDGE, radius=10),
            padding=(4, 1),
            name=f"primacy:{self._seat}",
            tooltip=_PRIMACY,
            on_click=lambda: self.app.open_rule(PRIMACY_RULE),
        )

    def _pile(self, pile: str, objectives: int, power: int | None = None) -> Widget:
        counts = [counted(objectives, "objective card")]
        counts += [] if power is None else [counted(power, "power card")]
        return Row(
            Label(pile, text.SMALL, grow=1, may_shorten=True),
            _figure(objectives, palette.GOLD),
            _figure(power, palette.TEXT),
            gap=0,
            on_click=partial(self._inspect, self._seat, pile),
            name=f"pile:{self._seat}:{pile}",
            tooltip=f"{pile}: {' and '.join(counts)}.",
        )

    def _plate(self, player: Player, *rows: Widget | None) -> Widget:
        seat = self._seat
        style = text.Style(14, palette.side(seat), "semibold")
        mark = Image(lambda size: marks.side_mark(seat, size[0] * 2 // 5), width=14)
        return Panel(
            Row(mark, Text(player.name, style, max_lines=2, grow=1), gap=4),
            *rows,
            look=_PLATE,
            padding=(8, 5, 4, 5),
            gap=0,
            on_click=partial(self._inspect, seat, ""),
            name=f"piles:{seat}",
            tooltip="Click to look through this side’s fighters and piles.",
        )


class SmallSupply(Supply):
    """One of three or four plates. The rest of its figures are a click away."""

    def _fill(self, battle: Battle, player: Player, gambits: list[Card], primacy: bool) -> None:
        if player.conceded:
            self.set(self._plate(player, Label("Conceded", text.SMALL)))
            return
        standing = len(battle.survivors(self._seat))
        fighters = Row(
            Label("Fighters", text.SMALL, grow=1, may_shorten=True),
            _figure(standing, palette.TEXT),
            tooltip=f"{counted(standing, 'fighter')} on the battlefield.",
        )
        tags = [self._primacy("" if gambits else "Primacy")] if primacy else []
        room = _MOST_TAGS - len(tags)
        shown = gambits if len(gambits) <= room else gambits[: room - 1]
        tags += map(self._tag, shown)
        if more := len(gambits) - len(shown):
            every = partial(self._inspect, self._seat, "In play")
            tags.append(Row(Label(f"+{more}", _FIGURE), on_click=every, tooltip="More in play."))
        plate = self._plate(
            player,
            _glory("Unspent", player.unspent, palette.GOLD),
            self._pile("Hand", len(player.objectives), len(player.hand)),
            fighters,
            Row(*tags, gap=3, padding=(0, 2, 0, 0)) if tags else None,
        )
        self.set(plate)

    def _tag(self, card: Card) -> Widget:
        return Row(
            Icon(card.glyph, 17, palette.mix(hue_of(card), palette.WHITE, 0.45), width=21),
            on_click=partial(self._inspect_card, card),
            tooltip=partial(card_in_full, card, "In play."),
            name=f"in play:{card.id}",
        )
