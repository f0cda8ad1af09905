"""All that a kind of unit is: its numbers, models, weapons, abilities and spells."""

from collections.abc import Sequence
from functools import partial

from pygame import Surface

from wartable.engine.words import counted, inches, listed
from wartable.fantasy import lists, profiles
from wartable.fantasy.content import Catalogue, UnitType
from wartable.fantasy.mustering import models_of
from wartable_app.art import palette, panels, text
from wartable_app.art.illustration import illustration
from wartable_app.art.palette import Colour
from wartable_app.tables.building.parts import PROSE
from wartable_app.tables.fantasy.art import markers, tokens
from wartable_app.tables.fantasy.builder import parts
from wartable_app.tables.parts import explanation
from wartable_app.widgets import Caption, Column, Grid, Icon, Image, Label, Panel, Row, Text, Widget

_CELL = panels.Look("#22252E", "#30343F", radius=5)


class Banner(Row):
    def __init__(self, unit: UnitType, seat: int, price: str) -> None:
        self._colour = palette.side(seat)
        pale = text.NOTE.coloured(palette.mix(self._colour, palette.WHITE, 0.65))
        caster = [] if unit.caster is None else [f"Level {unit.caster} caster"]
        words = Column(
            Label(unit.name, text.NAME, may_shorten=True, name="unit name"),
            Label(
                " · ".join([*map(str.capitalize, unit.keywords), *caster]), pale, may_shorten=True
            ),
            Label(price, text.NOTE.coloured(palette.TEXT), may_shorten=True),
            justify="centre",
            grow=1,
        )
        super().__init__(parts.portrait(unit, seat, 76), words, gap=12, padding=(12, 6))

    def draw(self, surface: Surface) -> None:
        centre = self.px(50) / max(1, self.rect.width)
        light = illustration(None, self._colour, self.rect.size, centre=centre, corner=self.px(7))
        surface.blit(light, self.rect)


def price_of(unit: UnitType) -> str:
    if len(lists.sizes(unit)) == 1:
        return f"{unit.cost} points" + f" for {unit.least} models" * (unit.least > 1)
    more = f"{unit.model_cost} for each more, up to {unit.most}"
    return f"{unit.cost} points for {counted(unit.least, 'model')}; {more}"


def profile(content: Catalogue, unit: UnitType, size: int, seat: int) -> Widget:
    ours = content.factions[unit.faction].ours
    origin = "Our own faction: the book prints no units." if ours else "From a player’s own file."
    return Column(
        Grid(*_numbers(unit), columns=6, gap=4),
        Text(unit.text, PROSE) if unit.text else None,
        *_section("Models", _models(content, unit, size, seat)),
        *_section("Weapons", _weapons(content, unit)),
        *_section("Abilities", _abilities(content, unit)),
        *_section("Spells", _spells(content, unit)),
        Text(origin, text.SMALL.coloured(palette.FAINT)),
        gap=8,
    )


def _section(title: str, rows: Sequence[Widget]) -> list[Widget]:
    return [Column(Caption(title), *rows, gap=4)] if rows else []


def _numbers(unit: UnitType) -> list[Widget]:
    rank_and_file = unit.models[-1]
    numbers = (
        ("Speed", inches(unit.speed), "How far a move goes."),
        ("Armor", f"{unit.armor}+", "The roll that blocks a hit."),
        ("Health", str(rank_and_file.health), "The damage that kills one model."),
        ("Nerve", str(rank_and_file.nerve), "It routs if two dice come to this or more."),
        ("Initiative", str(unit.initiative), "The highest strikes first."),
        ("Base", inches(unit.base), "The width of each model's base."),
    )
    return [
        Panel(
            Label(name, text.SMALL, align="centre", may_shorten=True),
            Label(value, text.STAT, align="centre", name=f"stat:{name}"),
            look=_CELL,
            padding=(0, 3),
            gap=0,
            tooltip=partial(explanation, name, use),
        )
        for name, value, use in numbers
    ]


def _line(picture: Widget, name: str, words: str) -> Widget:
    said = Text([text.strong(f"{name}  ", base=text.NOTE), words], text.NOTE, grow=1)
    return Row(picture, said, gap=8, align="centre")


def _icon(glyph: str, colour: Colour = palette.LINK) -> Widget:
    return Icon(glyph, 18, colour, width=26)


def _token(unit: UnitType, kind: int, seat: int, room: tuple[int, int]) -> Surface:
    special = kind < len(unit.models) - 1
    return tokens.model(seat, tokens.glyph_of(unit, kind), min(room) * 0.46, special=special)


def _models(content: Catalogue, unit: UnitType, size: int, seat: int) -> list[Widget]:
    if size == 1:
        return []
    allowed, rows = lists.sizes(unit), []
    kinds = [each.kind for each in models_of(unit, min(max(size, allowed[0]), allowed[-1]))]
    for kind, model in enumerate(unit.models):
        has = [f"Health {model.health}", f"Nerve {model.nerve}"]
        has += (content.weapons[each].name for each in model.weapons)
        has += (content.abilities[each].name for each in model.abilities)
        token = Image(partial(_token, unit, kind, seat), width=26, height=26)
        rows.append(_line(token, f"{kinds.count(kind)} × {model.name}", ", ".join(has)))
    return rows


def _weapons(content: Catalogue, unit: UnitType) -> list[Widget]:
    ids = dict.fromkeys(id_ for each in unit.models[::-1] for id_ in each.weapons)
    return [
        _line(_icon(markers.weapon_glyph(each)), each.name, profiles.weapon_text(each))
        for each in map(content.weapons.__getitem__, ids)
    ]


def _abilities(content: Catalogue, unit: UnitType) -> list[Widget]:
    rows = []
    for id_ in dict.fromkeys(
        (*unit.abilities, *(e for kind in unit.models for e in kind.abilities))
    ):
        ability, bearers = (
            content.abilities[id_],
            [e.name for e in unit.models if id_ in e.abilities],
        )
        only = f" ({listed(bearers)})" if 0 < len(bearers) < len(unit.models) else ""
        glyph = "access-point" if ability.aura else "star-four-points"
        rows.append(_line(_icon(glyph), ability.name + only, ability.text))
    return rows


def _spells(content: Catalogue, unit: UnitType) -> list[Widget]:
    return [
        _line(
            _icon(markers.spell_glyph(each), palette.VIOLET),
            f"{each.name} ({each.casting_value}+)",
            each.text,
        )
        for each in map(content.spells.__getitem__, unit.spells)
    ]
