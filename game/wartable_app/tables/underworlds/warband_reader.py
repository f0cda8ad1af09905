"""A warband to read before a game: both sides of each fighter's card, and both decks."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from pygame import Surface

from wartable.storage.underworlds import load_content
from wartable.underworlds.content import Card, Catalogue, FighterCard, Warband, Weapon
from wartable_app.art import palette, panels, text, tokens
from wartable_app.widgets import (
    Badge,
    Button,
    Caption,
    Column,
    Divider,
    Grid,
    Icon,
    Image,
    Label,
    Overlay,
    Panel,
    Row,
    RuleLink,
    Scroll,
    Segmented,
    Size,
    Spacer,
    Text,
    Widget,
    Words,
)

if TYPE_CHECKING:
    from wartable_app.app import App

APPROXIMATE_RULE = "underworlds.warband.approximate"
APPROXIMATE = "Some numbers are stand-ins for those on the printed cards."
_CARD_COLOURS = {
    "objective": palette.GOLD,
    "ploy": palette.GREEN,
    "spell": palette.VIOLET,
    "upgrade": palette.SILVER,
}
_PROSE = text.NOTE.coloured("#D5D1C6")


def portrait(fighter: FighterCard, seat: int, size: float) -> Widget:
    return Image(partial(_token, fighter.glyph, seat), width=size, height=size)


def _token(glyph: str, seat: int, size: Size) -> Surface:
    return tokens.token(glyph, seat, round(min(size) * 0.43))


def _figure(icon: str, number: object, meaning: str) -> Widget:
    return Row(Icon(icon, 16), Label(str(number), text.STRONG), gap=4, tooltip=meaning)


def characteristics(fighter: FighterCard) -> Widget:
    defence = f"Defence: {fighter.defence} {fighter.defence_symbol.title()}"
    return Row(
        _figure("auto-fix", fighter.wizard, "Wizard level") if fighter.wizard else None,
        _figure("move", fighter.move, "Move"),
        _figure(fighter.defence_symbol, fighter.defence, defence),
        _figure("heart", fighter.wounds, "Wounds"),
        gap=12,
    )


def approximate_flag() -> Widget:
    flag = Badge("Approximate", icon="tilde", tooltip=APPROXIMATE)
    return Row(flag, RuleLink(APPROXIMATE_RULE, "Why?"), gap=10, align="centre")


def is_approximate(content: Catalogue, warband: Warband) -> bool:
    return any(content.fighters[each].approximate for each in warband.fighters) or any(
        content.cards[each].approximate for each in (*warband.objectives, *warband.power)
    )


def weapon_line(weapon: Weapon) -> Widget:
    symbol = weapon.symbol.title()
    dice = (
        f"{symbol}, a die for each wizard level"
        if weapon.dice is None
        else f"{weapon.dice} {symbol}"
    )
    numbers = f"Range {weapon.range}, {dice}, Damage {weapon.damage}"
    rest = ", ".join([numbers, *(keyword.title() for keyword in weapon.keywords)])
    return Text([text.strong(weapon.name, base=_PROSE), f"  {rest}. {weapon.text}"], _PROSE)


def _side(fighter: FighterCard, heading: Caption, *notes: Widget | None) -> Widget:
    numbers = Row(heading, Spacer(), characteristics(fighter))
    return Column(numbers, *map(weapon_line, fighter.attacks), *notes, gap=4)


def fighter_page(fighter: FighterCard, seat: int, content: Catalogue) -> Widget:
    back = fighter.back
    inspire: Words = [text.strong("Inspire: ", palette.GOLD, _PROSE), fighter.inspire_text]
    first = content.first_forms.get(fighter.id)
    becomes = content.fighters[fighter.becomes].name if fighter.becomes else ""
    reserve = Badge("In reserve", icon="clock", tooltip="It starts off the battlefield.")
    return Panel(
        Row(
            portrait(fighter, seat, 50),
            Text(fighter.title or fighter.name, text.TITLE, max_lines=2, grow=1, anchor="centre"),
            Badge("Leader", icon="crown") if fighter.leader else None,
            reserve if fighter.reserve and not first else None,
            gap=10,
        ),
        _side(
            fighter,
            Caption(f"Once {content.fighters[first].name} falls" if first else "At the start"),
            Text(", ".join(fighter.keywords).title(), _PROSE) if fighter.keywords else None,
            Text(fighter.text, text.NOTE) if fighter.text else None,
        ),
        Text([text.strong("Turns into: ", palette.GOLD, _PROSE), becomes], _PROSE)
        if becomes
        else None,
        Text(inspire, _PROSE) if fighter.inspire_text else None,
        Divider() if fighter.inspired else None,
        _side(
            back,
            Caption("Inspired", palette.GOLD),
            Text(back.text, text.NOTE) if back.text != fighter.text else None,
        )
        if fighter.inspired
        else None,
        look=panels.INSET,
    )


def _card(card: Card, content: Catalogue) -> Widget:
    colour = _CARD_COLOURS[card.type]
    kind = " · ".join(word.title() for word in (card.type, *card.keywords))
    names = (content.fighters[e].name if e in content.fighters else e for e in card.restricted)
    heading = Column(
        Text(card.name, text.CARD_TITLE), Text(kind, text.SMALL.coloured(colour)), grow=1
    )
    return Panel(
        Row(
            Icon(card.glyph, 28, colour),
            heading,
            _figure("star", card.glory, "Glory") if card.type == "objective" else None,
            gap=10,
        ),
        Text(card.text, _PROSE),
        *map(weapon_line, card.attacks),
        Text(f"Restricted: {', '.join(names)}", text.SMALL) if card.restricted else None,
        look=panels.INSET,
        gap=6,
    )


class WarbandReader(Overlay):
    """`deck` is the ids of a custom deck's cards, or None for the ready-made deck."""

    def __init__(
        self, app: App, content: Catalogue, warband: Warband, seat: int, deck: Sequence[str] | None
    ) -> None:
        super().__init__(app)
        self._deck = deck or (*warband.objectives, *warband.power)
        self._catalogue, self._warband, self._seat = content, warband, seat
        self._page = "Fighters"

    def build(self) -> Widget:
        content, warband = self._catalogue, self._warband
        deck = [each for each in self._deck if each in content.cards]
        objectives = [each for each in deck if content.cards[each].type == "objective"]
        pages: dict[str, Sequence[str]] = {
            "Fighters": warband.fighters,
            "Objectives": objectives,
            "Power cards": [each for each in deck if each not in objectives],
        }
        ids = pages[self._page]
        if self._page == "Fighters":
            forms = (
                form for each in ids for form in (each, content.fighters[each].becomes) if form
            )
            cards = (fighter_page(content.fighters[each], self._seat, content) for each in forms)
            grid = Grid(*cards, columns=2, gap=10)
        else:
            grid = Grid(*(_card(content.cards[e], content) for e in ids), columns=3, gap=10)
        tabs = {page: f"{page} ({len(members)})" for page, members in pages.items()}
        shipped = load_content(own=False).fighters
        rough = [e for e in warband.fighters if e in shipped and content.fighters[e].approximate]
        bar = Row(
            Segmented(tabs, self._page, self._turn_to, width=520, name="pages"),
            Spacer(),
            approximate_flag() if is_approximate(content, warband) else None,
            Button("Correct…", partial(self._correct, rough[0]), icon="pencil") if rough else None,
            gap=12,
        )
        return self.sheet(
            warband.name, "cards", bar, Scroll(grid, grow=1), max_width=1280, max_height=840
        )

    def _correct(self, fighter: str) -> None:
        from wartable_app.workshop.correcting import open_form

        open_form(self.app, fighter)
        self.close()

    def _turn_to(self, page: str) -> None:
        self._page = page
        self.rebuild()
