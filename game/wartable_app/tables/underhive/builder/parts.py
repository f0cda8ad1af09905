"""The small pictures and lines that the builder's pages share."""

from __future__ import annotations

import secrets
from collections.abc import Callable
from functools import partial

from pygame import Surface

from wartable.engine.chance import Stream
from wartable.errors import IllegalChoice
from wartable.underhive.content import Catalogue, Mode, Perk, Weapon
from wartable.underhive.lists import Hire, Roster, profiles
from wartable.underhive.words import cite
from wartable_app.art import palette, text
from wartable_app.tables.building.parts import PROSE as PROSE
from wartable_app.tables.building.parts import notice as notice
from wartable_app.tables.underhive.art import fighters
from wartable_app.widgets import (
    Badge,
    Column,
    Flow,
    Image,
    Label,
    Row,
    RuleLink,
    Size,
    Text,
    Widget,
)

WHOLE_ARMOURY = "underhive.gangs.whole-armoury"
ITEM = text.Style(17, face="semibold")

_FIGURE = text.Style(15, face="semibold")
_KEY = text.SMALL.coloured(palette.FAINT)
_COLUMNS = {
    "Range": (116, "Short and Long range. E: Engaged only. T: the flame template. S: Strength"),
    "Acc": (90, "Accuracy: added to the hit roll, at Short and at Long range"),
    "Str": (62, "Strength. S is the wielder's own"),
    "AP": (52, "Armour Penetration: taken off the target's save"),
    "D": (34, "Damage"),
    "Ammo": (72, "The roll needed on an Ammo check"),
}
_PERK_ICONS = {
    "armour": "shield-half-full",
    "wargear": "bag-personal",
    "attachment": "crosshairs",
    "skill": "star",
}


def chance() -> Stream:
    return Stream(secrets.randbits(63))


def seat_of(catalogue: Catalogue, house: str) -> int:
    """The seat whose colour and token a House is shown in."""
    return list(catalogue.houses).index(house) % 2


def portrait(catalogue: Catalogue, roster: Roster, fighter: Hire, size: float) -> Widget:
    glyph = catalogue.weapons[fighter.arms[0].weapon].glyph if fighter.arms else "fist"
    figure = fighters.Figure(glyph, seat_of(catalogue, roster.house), fighter.rank)
    return Image(partial(_token, figure), width=size, height=size)


def _token(figure: fighters.Figure, size: Size) -> Surface:
    return fighters.portrait(figure, round(min(size) * 0.42))


def house_rule_flag() -> Widget:
    return Badge("House rule", palette.VIOLET, tooltip="Bought from the whole armoury")


def refused(attempt: Callable[[], object]) -> IllegalChoice | None:
    try:
        attempt()
    except IllegalChoice as refusal:
        return refusal
    return None


def perk_icon(perk: Perk) -> str:
    return _PERK_ICONS[perk.id.partition(".")[0]]


def perk_lines(perk: Perk) -> list[Widget]:
    lines: list[Widget] = [Text(perk.text, PROSE)]
    if perk.needs_height:
        warning = "Needs height: it does nothing on these flat tiles."
        lines.append(notice(warning, cite(perk.id), "stairs", palette.GOLD))
    return lines


def weapon_kind(weapon: Weapon) -> str:
    kind = "Close combat" if weapon.kind == "melee" else weapon.kind.capitalize()
    facts = [kind, f"{weapon.slots} slots" * (weapon.slots > 1), "approximate" * weapon.approximate]
    return " · ".join(filter(None, facts))


def mode_lines(mode: Mode, named: bool = True) -> Widget:
    """A profile's traits, each of which opens its rule, and its numbers."""
    name = Label(mode.name, _FIGURE) if mode.name and named else None
    traits = [_Trait(rule, words) for words, rule in profiles.traits(mode).items()]
    figures = (
        Label(
            [text.Run(f"{key} ", _KEY), value],
            _KEY if value == profiles.NOTHING else _FIGURE,
            width=_COLUMNS[key][0],
            tooltip=_COLUMNS[key][1],
        )
        for key, value in profiles.numbers(mode).items()
    )
    return Column(Flow(name, *traits, gap=10) if name or traits else None, Row(*figures), gap=1)


class _Trait(RuleLink):
    """It gives its rule's text when it is pointed at."""

    def on_hover(self, pos: tuple[int, int] | None) -> None:
        if entry := self.app.reference.get(self.rule):
            self.tooltip = entry.text.partition("\n\n")[0]
