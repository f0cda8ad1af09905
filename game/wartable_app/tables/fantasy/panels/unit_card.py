"""One unit as it is now: its profile, with every change and where that comes from."""

from collections.abc import Iterable
from functools import partial

from pygame import Surface

from wartable.engine.words import inches
from wartable.fantasy import stats
from wartable.fantasy.battle import Battle
from wartable.fantasy.content import Spell
from wartable.fantasy.profiles import modifier_text, weapon_text
from wartable.fantasy.state import Model, Place, Unit
from wartable.fantasy.stats import Effect, Stat
from wartable_app.art import palette, panels, text
from wartable_app.art.illustration import illustration
from wartable_app.art.palette import Colour
from wartable_app.tables.fantasy import figures
from wartable_app.tables.fantasy.art import markers
from wartable_app.tables.parts import FadingScroll, Term, explanation
from wartable_app.widgets import Caption, Column, Flow, Grid, Icon, Label, Panel, Row, Text, Widget

_CELL = panels.Look("#22252E", "#30343F", radius=5)
_NAME = text.Style(15, palette.TEXT, "semibold")


class UnitCard(Panel):
    def __init__(self) -> None:
        super().__init__(padding=1, name="unit card")
        self._battle: Battle | None = None
        self._cards: dict[str, Widget] = {}

    def show(self, battle: Battle, unit: Unit | None) -> None:
        if battle is not self._battle:
            self._battle, self._cards = battle, {}
        if unit and unit.id not in self._cards:
            self._cards[unit.id] = _card(battle, unit)
        if self.children != (wanted := [self._cards[unit.id]] if unit else []):
            self.set(*wanted)


class _Banner(Row):
    def __init__(self, battle: Battle, unit: Unit) -> None:
        self._colour, type_ = palette.side(unit.seat), battle.type(unit)
        pale = text.Style(14, palette.mix(self._colour, palette.WHITE, 0.6))
        left, whole = figures.strength(battle, unit)
        about = [f"{left} of {whole} {'models' if unit.size > 1 else 'Health'}"]
        words = Column(
            Text(unit.name, text.Style(18, face="display"), max_lines=2, name="unit name"),
            Label(" · ".join([*about, f"{type_.price(unit.size)} pts"]), pale, may_shorten=True),
            justify="centre",
            grow=1,
        )
        token = figures.portrait(battle, unit, 52)
        super().__init__(token, words, gap=8, padding=(8, 2, 4, 2), min_height=62)

    def draw(self, surface: Surface) -> None:
        picture = illustration(None, self._colour, self.rect.size, centre=0.13, corner=self.px(7))
        surface.blit(picture, self.rect)


def _card(battle: Battle, unit: Unit) -> Widget:
    type_, content = battle.type(unit), battle.content
    effects = stats.effects_on(battle, unit)
    ours = content.factions[type_.faction].ours
    origin = "Our own design: the book prints no units." if ours else "From a player’s own file."
    keywords = [each.capitalize() for each in type_.keywords]
    keywords += [] if type_.caster is None else [f"Level {type_.caster} Caster"]
    statuses = [
        Term(each.words, each.rule, text.Style(14, each.colour, "semibold"))
        for each in figures.statuses(battle, unit)
    ]
    body = Column(
        Flow(*statuses, gap=8) if statuses else None,
        *_section("In effect", _effects(battle, unit, effects)),
        *_section("Weapons", _weapons(battle, unit)),
        *_section("Abilities", _abilities(battle, unit)),
        *_section("Spells", [_spell(content.spells[each]) for each in type_.spells]),
        Text(", ".join(keywords), text.SMALL) if keywords else None,
        Text(origin, text.SMALL.coloured(palette.FAINT)),
        gap=4,
    )
    lower = Column(
        Grid(*_profile(battle, unit, effects), columns=5, gap=3),
        FadingScroll(body, grow=1),
        gap=6,
        padding=(9, 0, 9, 8),
        grow=1,
    )
    return Column(_Banner(battle, unit), lower, gap=6, grow=1, cached=True)


def _section(title: str, rows: list[Widget]) -> list[Widget]:
    return [Caption(title), *rows] if rows else []


def _profile(battle: Battle, unit: Unit, effects: list[Effect]) -> list[Widget]:
    type_ = battle.type(unit)
    speed = Stat(type_.speed, stats.among(effects, "speed"))
    block = Stat(0, stats.among(effects, "block"))
    armor = f"{min(6, max(2, type_.armor - block.value))}+"
    nerve = stats.nerve(battle, unit) if unit.models else Stat(type_.models[-1].nerve)
    initiative, health = stats.initiative(battle, unit), Stat(type_.models[-1].health)
    return [
        _stat("Speed", inches(stats.speed(battle, unit)), speed, "How far a move goes."),
        _stat("Armor", armor, block, "The roll that blocks a hit.", f"{type_.armor}+"),
        _stat("Health", str(health.value), health, "The damage that kills one model."),
        _stat("Nerve", str(nerve.value), nerve, "It routs if two dice come to this or more."),
        _stat("Init.", str(initiative.value), initiative, "Initiative: the highest strikes first."),
    ]


def _stat(name: str, value: str, stat: Stat, use: str, printed: str = "") -> Widget:
    """A changed value has an arrow as well as a colour."""
    change = stat.value - stat.printed
    colour = palette.GREEN if change > 0 else palette.DANGER_TEXT if change else palette.TEXT
    arrow = (
        Icon("arrow-up-bold" if change > 0 else "arrow-down-bold", 11, colour) if change else None
    )
    working = f"Printed {printed or stat.printed}; {stat.working}." if stat.effects else ""
    return Panel(
        Label(name, text.SMALL, align="centre", may_shorten=True),
        Row(Label(value, text.Style(19, colour, "bold")), arrow, justify="centre", align="centre"),
        look=_CELL,
        padding=(0, 1),
        gap=0,
        tooltip=partial(explanation, name, use, working),
        name=f"stat:{name}",
    )


def _line(glyph: str, name: str, aside: str, words: str, colour: Colour = palette.LINK) -> Widget:
    heading = Row(
        Icon(glyph, 15, colour),
        Label(name, _NAME, grow=1, may_shorten=True),
        Label(aside, text.SMALL) if aside else None,
        gap=5,
        align="centre",
    )
    return Column(heading, Text(words, text.SMALL) if words else None)


def _effects(battle: Battle, unit: Unit, effects: Iterable[Effect]) -> list[Widget]:
    """What comes from other units, and from spells."""
    own = {battle.content.abilities[each].name for each in battle.type(unit).abilities}
    sources: dict[str, list[Effect]] = {}
    for each in effects:
        if each.title not in own:
            sources.setdefault(each.title, []).append(each)
    rows: list[Widget] = []
    for title, some in sources.items():
        colour = palette.VIOLET if some[0].rule == figures.SPELL_RULE else palette.GREEN
        words = ", ".join(modifier_text(each.modifier) for each in some)
        rows.append(Text([text.strong(f"{title} ", colour, text.SMALL), words], text.SMALL))
    return rows


def _models(unit: Unit) -> tuple[Model, ...]:
    return () if unit.place is Place.DESTROYED else unit.models


def _weapons(battle: Battle, unit: Unit) -> list[Widget]:
    kinds, rows = battle.type(unit).models, []
    carried = [weapon for each in _models(unit) for weapon in kinds[each.kind].weapons]
    for id_ in dict.fromkeys(weapon for each in kinds[::-1] for weapon in each.weapons):
        weapon, count = battle.content.weapons[id_], carried.count(id_)
        aside = f"×{count}" if count != 1 else ""
        rows.append(_line(markers.weapon_glyph(weapon), weapon.name, aside, weapon_text(weapon)))
    return rows


def _abilities(battle: Battle, unit: Unit) -> list[Widget]:
    """A model's own go with the last of its kind."""
    type_, alive = battle.type(unit), {each.kind for each in _models(unit)}
    borne = [(each, True) for each in type_.abilities]
    borne += [(e, n in alive) for n, kind in enumerate(type_.models) for e in kind.abilities]
    rows = []
    for id_, kept in dict(borne).items():
        ability = battle.content.abilities[id_]
        aside = "lost" if not kept else f"aura {inches(ability.aura)}" if ability.aura else ""
        glyph = "access-point" if ability.aura else "star-four-points"
        rows.append(_line(glyph, ability.name, aside, ability.text if kept else ""))
    return rows


def _spell(spell: Spell) -> Widget:
    glyph = markers.spell_glyph(spell)
    return _line(glyph, spell.name, f"{spell.casting_value}+", spell.text, palette.VIOLET)
