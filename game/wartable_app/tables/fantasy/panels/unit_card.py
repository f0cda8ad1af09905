"""One unit as it is now: its profile, with every change and where that comes from."""

from collections.abc import Iterable

from wartable.engine.words import inches
from wartable.fantasy import stats
from wartable.fantasy.battle import Battle
from wartable.fantasy.content import Spell
from wartable.fantasy.profiles import modifier_text, weapon_text
from wartable.fantasy.state import Model, Place, Unit
from wartable.fantasy.stats import Effect, Stat
from wartable_app.art import palette, text
from wartable_app.tables.fantasy import figures
from wartable_app.tables.fantasy.art import markers
from wartable_app.tables.massed.unit_card import card, line, section, stat_cell
from wartable_app.widgets import Text, Widget


def card_of(battle: Battle, unit: Unit, acting: str = "") -> Widget:
    type_, content = battle.type(unit), battle.content
    effects = stats.effects_on(battle, unit)
    ours = content.factions[type_.faction].ours
    origin = "Our own faction: the book prints no units." if ours else "From a player’s own file."
    keywords = [each.capitalize() for each in type_.keywords]
    keywords += [] if type_.caster is None else [f"Level {type_.caster} Caster"]
    regiments = figures.Regiments(battle)
    regiments.acting = acting
    left, whole = regiments.strength(unit)
    about = f"{left} of {whole} {'models' if unit.size > 1 else 'Health'}"
    return card(
        *(regiments, unit, f"{about} · {type_.price(unit.size)} pts"),
        _profile(battle, unit, effects),
        *section("In effect", _effects(battle, unit, effects)),
        *section("Weapons", _weapons(battle, unit)),
        *section("Abilities", _abilities(battle, unit)),
        *section("Spells", [_spell(content.spells[each]) for each in type_.spells]),
        Text(", ".join(keywords), text.SMALL) if keywords else None,
        Text(origin, text.SMALL.coloured(palette.FAINT)),
    )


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
    working = f"Printed {printed or stat.printed}; {stat.working}." if stat.effects else ""
    return stat_cell(name, value, stat.value - stat.printed, use, working)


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
        aside = f"×{count}" if count > 1 else ""
        rows.append(line(markers.weapon_glyph(weapon), weapon.name, aside, weapon_text(weapon)))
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
        rows.append(line(glyph, ability.name, aside, ability.text if kept else ""))
    return rows


def _spell(spell: Spell) -> Widget:
    glyph = markers.spell_glyph(spell)
    return line(glyph, spell.name, f"{spell.casting_value}+", spell.text, palette.VIOLET)
