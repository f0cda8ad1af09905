"""A plate for each seat: its fighter, wounds, glory, counters, cards in hand and cards in play."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from pygame import Rect, Surface

from wartable.arena import falls
from wartable.arena.battle import Battle
from wartable.engine.words import counted
from wartable.underworlds.content import Card
from wartable.underworlds.primacy import TOKEN_RULE as PRIMACY_RULE
from wartable.underworlds.raising import COUNTER as RAISE_COUNTER
from wartable.underworlds.sheets import FighterSheet
from wartable.underworlds.state import Lasts
from wartable_app.art import marks, palette, panels, text, tokens
from wartable_app.art.palette import Colour
from wartable_app.tables.arena import terms
from wartable_app.tables.arena.art.lens import GLASS
from wartable_app.tables.arena.lens_card import RULE as LENS_RULE
from wartable_app.tables.arena.rack import Rack
from wartable_app.tables.underworlds import pieces
from wartable_app.tables.underworlds.supplies import PRIMACY_GLYPH
from wartable_app.widgets import Column, Icon, Image, Label, Panel, Point, Row, Size, Spacer, Widget

_GAP, _TALLEST, _PIPS_AND_TAGS = 5, 200, 116
_LOWEST_WITH_RACK = 72
"""A lower plate leaves its cards to its fighter's card."""
_FIGURE = text.Style(14, face="semibold")


class Seat(NamedTuple):
    """All that a plate shows."""

    fighter: str
    name: str
    piece: pieces.Piece
    absence: str
    """Why its fighter is off the battlefield, if it is."""
    unspent: int
    spent: int
    hand: int
    decks: tuple[int, int]
    """Gambits and upgrades still to be drawn."""
    cards: tuple[Card, ...]
    its_turn: bool
    has_a_price: bool
    primacy: bool


def seat_of(battle: Battle, sheet: FighterSheet, prices: bool) -> Seat:
    state, fighter = battle.state, sheet.fighter
    seat, player = fighter.seat, battle.players[fighter.seat]
    absence = "" if fighter.at else "Fallen" if fighter.out else "Waiting"
    gambits = (e.card for e in state.in_play if e.seat == seat and e.lasts is not Lasts.UPGRADE)
    return Seat(
        fighter.id,
        fighter.name,
        pieces.piece_of(sheet),
        "Conceded" if player.conceded else absence,
        player.unspent,
        player.spent,
        len(player.hand),
        (len(player.power_deck), len(state.upgrade_decks[seat])),
        (*(battle.content.cards[each] for each in gambits), *reversed(sheet.upgrades)),
        battle.turn == seat,
        prices and not player.conceded and falls.has_a_price(battle, seat),
        state.primacy == seat,
    )


class Handlers(NamedTuple):
    """The first three take a fighter's id."""

    click: Callable[[str], object]
    hover: Callable[[str | None], object]
    inspect: Callable[[str], object]
    inspect_card: Callable[[Card], object]


class _Tag(Icon):
    """A mark that explains itself, and opens its rule."""

    def __init__(
        self, seat: int, name: str, glyph: str, colour: Colour, meaning: str, rule: str
    ) -> None:
        super().__init__(glyph, 16, colour, tooltip=meaning, name=f"{name}:{seat}")
        self.on_click = lambda: self.app.open_rule(rule)

    @property
    def focusable(self) -> bool:
        return False


def _tags(seat: Seat) -> Iterator[Widget]:
    piece, headtaker = seat.piece, terms.HEADTAKER
    tag = partial(_Tag, piece.seat)
    if seat.has_a_price:
        meaning = f"Headtaker: whoever takes {seat.name} out of action also steals 1 glory."
        yield tag("headtaker", headtaker.glyph, headtaker.colour, meaning, headtaker.rule)
    if piece.objective:
        yield tag("lens", "eye-circle", GLASS, "Holds the Mortis Lens.", LENS_RULE)
    if number := piece.counters.count(RAISE_COUNTER):
        meaning = f"{pieces.counter_words(RAISE_COUNTER, number)}: it has come back from a fall."
        yield tag("raised", terms.RAISE.glyph, terms.RAISE.colour, meaning, terms.RAISE.rule)
    if seat.primacy:
        yield tag("primacy", PRIMACY_GLYPH, palette.BUTTON, "Holds Primacy.", PRIMACY_RULE)


def _token(seat: Seat, size: Size) -> Surface:
    piece = seat.piece
    return tokens.token(piece.glyph, piece.seat, round(min(size) * 0.4), bool(seat.absence))


def _pips(piece: pieces.Piece, size: Size) -> Surface:
    return marks.wound_pips(piece.left, piece.wounds, size[1], False)


def _health(seat: Seat, tags: int) -> Widget:
    """In figures, if pips would crowd the tags out."""
    piece = seat.piece
    if seat.absence == "Fallen":
        style, tip = text.SMALL.coloured(palette.DANGER_TEXT), terms.RAISE.gist
        return Label(seat.absence, style, tooltip=tip)
    if seat.absence:
        return Label(seat.absence, text.SMALL)
    width = 9 * piece.wounds + 8
    words = f"{piece.left} of {piece.wounds} wounds left."
    if piece.wounds > marks.MOST_PIPS or width + 18 * tags > _PIPS_AND_TAGS:
        return Label(f"{piece.left}/{piece.wounds}", _FIGURE, tooltip=words)
    return Image(partial(_pips, piece), width=width, height=14, tooltip=words, anchor="centre")


def _purse(seat: Seat) -> Widget:
    """Only the gold figure can pay for a card. The top bar has the sum."""
    words = f"Glory: {seat.unspent} unspent and {seat.spent} spent. Both count towards victory."
    return Row(
        Icon("crown", 15, palette.GOLD),
        Label(str(seat.unspent), text.Style(17, palette.GOLD, "bold")),
        Label(f"+{seat.spent}", _FIGURE.coloured(palette.MUTED)) if seat.spent else None,
        gap=3,
        tooltip=words,
        name=f"glory:{seat.piece.seat}",
    )


def _hand(seat: Seat) -> Widget:
    left = f"{counted(seat.decks[0], 'gambit')} and {counted(seat.decks[1], 'upgrade')}"
    words = f"{counted(seat.hand, 'gambit')} in hand. Left to draw: {left}."
    figure = Label(str(seat.hand), _FIGURE.coloured(palette.MUTED))
    return Row(Icon("cards", 14, palette.MUTED), figure, gap=2, tooltip=words)


def _look(seat: Seat) -> panels.Look:
    colour = palette.side(seat.piece.seat)
    if seat.its_turn:
        return panels.Look(palette.mix(palette.PANEL, colour, 0.13), colour, border=2, shadow=8)
    return panels.Look(edge=palette.mix(palette.PANEL, colour, 0.35), shadow=8)


class Plate(Panel):
    def __init__(self, seat: Seat, handlers: Handlers) -> None:
        self.seat, self._handlers = seat, handlers
        self.on_inspect = partial(handlers.inspect, seat.fighter)
        style = text.Style(16, palette.side(seat.piece.seat), "semibold")
        tags = list(_tags(seat))
        lines = Column(
            Row(Label(seat.name, style, may_shorten=True, grow=1), _purse(seat), gap=4, height=22),
            Row(_health(seat, len(tags)), Spacer(), *tags, _hand(seat), gap=2, height=22),
            grow=1,
        )
        self.rack = Column(Rack(seat.cards, handlers.inspect_card), padding=(3, 0, 0, 0), grow=1)
        super().__init__(
            Row(Image(partial(_token, seat), width=40, height=44), lines, gap=4),
            self.rack,
            look=_look(seat),
            padding=(5, 3, 7, 3),
            gap=1,
            on_click=partial(handlers.click, seat.fighter),
            name=f"seat:{seat.piece.seat}",
            cached=True,
        )

    def on_hover(self, pos: Point | None) -> None:
        self._handlers.hover(self.seat.fighter if pos else None)


class Seats(Widget):
    """The plates share the height, in the order of the seats."""

    solid = False

    def __init__(self, handlers: Handlers) -> None:
        super().__init__(name="seats")
        self._handlers = handlers
        self._plates: dict[str, Plate] = {}

    def show(self, battle: Battle, sheets: Mapping[str, FighterSheet], prices: bool) -> None:
        """Without `prices`, as in a drill, it doesn't mark those whom Headtaker would strike."""
        plates = {}
        for key, sheet in sheets.items():
            seat, kept = seat_of(battle, sheet, prices), self._plates.get(key)
            plates[key] = kept if kept and kept.seat == seat else Plate(seat, self._handlers)
        if plates != self._plates:
            self._plates = plates
            self.set_children(plates.values())

    def arrange(self) -> None:
        rect, gap = self.rect, self.px(_GAP)
        share = min(self.px(_TALLEST), (rect.height + gap) // max(1, len(self.children)))
        for index, plate in enumerate(self._plates.values()):
            plate.rack.visible = share - gap >= self.px(_LOWEST_WITH_RACK)
            plate.place(Rect(rect.left, rect.top + index * share, rect.width, share - gap))
