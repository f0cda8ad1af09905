"""A fighter as its gang's list gives it, for choosing a gang or a crew."""

from collections.abc import Callable
from functools import partial

from pygame import Surface

from wartable.underhive.content import Arm, Catalogue, FighterCard
from wartable.underhive.lists import profiles
from wartable_app.art import palette, panels, text
from wartable_app.tables.underhive.art import fighters
from wartable_app.tables.underhive.builder import parts
from wartable_app.widgets import Column, Image, Label, Panel, Row, Size, Text, Widget

_WEAPON = text.STRONG.coloured(palette.GOLD)


def figure_of(content: Catalogue, card: FighterCard, seat: int) -> fighters.Figure:
    glyph = content.weapons[card.arms[0].weapon].glyph if card.arms else "fist"
    return fighters.Figure(glyph, seat, card.rank)


def portrait(content: Catalogue, card: FighterCard, seat: int, size: float) -> Widget:
    return Image(partial(_token, figure_of(content, card, seat)), width=size, height=size)


def _token(figure: fighters.Figure, size: Size) -> Surface:
    return fighters.portrait(figure, round(min(size) * 0.4))


def _arm(content: Catalogue, arm: Arm) -> str:
    weapon = content.weapons[arm.weapon]
    extras = [content.perks[each].name for each in arm.attachments]
    extras += [mode.name for mode in weapon.modes if mode.id in arm.ammunition]
    return f"{weapon.name} ({', '.join(extras).lower()})" if extras else weapon.name


def _heading(card: FighterCard, picture: Widget, mark: Widget | None = None) -> Widget:
    names = Column(
        Label(card.name, text.Style(18, face="display"), may_shorten=True),
        Label(f"{card.type} · {card.cost} credits", text.SMALL, may_shorten=True),
        grow=1,
    )
    return Row(picture, names, mark, gap=8, align="centre")


def _perks(content: Catalogue, card: FighterCard) -> Widget:
    return Text(", ".join(content.perks[each].name for each in card.perks), text.SMALL)


def _profile(card: FighterCard) -> Widget:
    cells = (
        Column(
            Label(key, text.SMALL.coloured(palette.FAINT), align="centre"),
            Label(value, text.STRONG, align="centre"),
            grow=1,
        )
        for key, value in profiles.characteristics(card.profile).items()
    )
    return Panel(Row(*cells), look=panels.WELL, padding=(4, 3))


def full_card(content: Catalogue, card: FighterCard, seat: int) -> list[Widget]:
    """Its characteristics, and the numbers of each weapon."""
    lines = [_heading(card, portrait(content, card, seat, 46)), _profile(card)]
    for arm in card.arms:
        modes = content.weapons[arm.weapon].modes
        numbers = (parts.mode_lines(m) for m in modes if not m.extra or m.id in arm.ammunition)
        lines.append(Column(Text(_arm(content, arm), _WEAPON), *numbers, gap=1))
    return [*lines, _perks(content, card)]


def card_tip(content: Catalogue, card: FighterCard, seat: int) -> Callable[[], Widget]:
    return lambda: Panel(*full_card(content, card, seat), look=panels.FLOATING, width=460, gap=6)


def face(content: Catalogue, card: FighterCard, seat: int, size: float) -> Widget:
    """A portrait that shows the whole card when it is pointed at."""
    return Row(portrait(content, card, seat, size), tooltip=card_tip(content, card, seat))


def summary(
    content: Catalogue, card: FighterCard, seat: int, mark: Widget | None = None
) -> list[Widget]:
    """Who it is and what it carries, with `mark` beside its name."""
    arms = ", ".join(_arm(content, arm) for arm in card.arms) or "Unarmed"
    return [
        _heading(card, face(content, card, seat, 46), mark),
        Text(arms, parts.PROSE),
        _perks(content, card),
    ]
