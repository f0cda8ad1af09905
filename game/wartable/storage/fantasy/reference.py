"""Units, weapons, abilities, spells and quests, as entries of the rule reference."""

from collections.abc import Iterator

from wartable.engine.words import counted, inches, listed
from wartable.fantasy import lists, profiles
from wartable.fantasy.content import Catalogue, ModelType, UnitType
from wartable.storage.fantasy.content import load_content, load_lists
from wartable.storage.reference import RuleEntry

OURS, THEIRS = "Wartable's own design", "Your own files"


def reference_entries() -> list[RuleEntry]:
    """With the player's own files, unless they have a fault."""
    content, shipped = load_lists()[0], load_content(own=False)
    entries = []
    for kind, shelf, id_, section, text, see in _rows(content):
        thing = getattr(content, shelf)[id_]
        edition = OURS if getattr(shipped, shelf).get(id_) == thing else THEIRS
        rule, related = f"fantasy.{kind}.{id_}", tuple(f"fantasy.{each}" for each in see)
        entries.append(
            RuleEntry(rule, thing.name, thing.name, text, edition, section, "card", related)
        )
    return entries


def _rows(content: Catalogue) -> Iterator[tuple[str, str, str, str, str, list[str]]]:
    for id_, faction in content.factions.items():
        see = [f"troop.{each.id}" for each in lists.units_of(content, id_)]
        yield "faction", "factions", id_, "Factions", faction.blurb or f"{faction.name}.", see
    for id_, unit in content.units.items():
        section = content.factions[unit.faction].name
        yield "troop", "units", id_, section, _unit_text(unit, content), _unit_links(unit)
    for id_, weapon in content.weapons.items():
        if "." not in id_:
            text = f"{'Range' if weapon.range else 'Melee:'} {profiles.weapon_text(weapon)}."
            see = ["disperse.procedure" if weapon.blast else "weapon.kinds"]
            yield "arms", "weapons", id_, "Weapons", text, see
    for id_, ability in content.abilities.items():
        see = ["aura.includes-source" if ability.aura else "unit.scope"]
        yield "ability", "abilities", id_, "Abilities", ability.text, see
    for id_, spell in content.spells.items():
        text = f"Cast on {spell.casting_value}+. {spell.text}"
        yield "spell", "spells", id_, "Spells", text, ["magic.cast"]
    for id_, quest in content.quests.items():
        lines = (f"{counted(each.points, 'point')}: {each.text}" for each in quest.conditions)
        yield "quest-card", "quests", id_, "Quests", "\n\n".join(lines), ["quest.score"]


def _unit_text(unit: UnitType, content: Catalogue) -> str:
    price = f"{unit.cost} points for {counted(unit.least, 'model')}"
    if unit.most > unit.least:
        price += f", and {unit.model_cost} for each more, up to {unit.most}"
    numbers = f"Speed {unit.speed}, Armor {unit.armor}+, Initiative {unit.initiative}"
    spells = listed(content.spells[each].name for each in unit.spells) if unit.spells else "none"
    paragraphs = (
        unit.text,
        f"{price}. {', '.join([numbers, f'{inches(unit.base)} bases', *unit.keywords])}.",
        *(_model_text(each, content) for each in unit.models),
        *(f"{content.abilities[e].name}: {content.abilities[e].text}" for e in unit.abilities),
        "" if unit.caster is None else f"Caster of level {unit.caster}. Spells: {spells}.",
    )
    return "\n\n".join(filter(None, paragraphs))


def _model_text(model: ModelType, content: Catalogue) -> str:
    has = [content.weapons[each].name for each in model.weapons]
    has += [content.abilities[each].name for each in model.abilities]
    numbers = f"Health {model.health}", f"Nerve {model.nerve}"
    return f"{model.count} × {model.name}: {', '.join((*numbers, *has))}."


def _unit_links(unit: UnitType) -> list[str]:
    abilities = (*unit.abilities, *(id_ for each in unit.models for id_ in each.abilities))
    links = [f"arms.{id_}" for each in unit.models for id_ in each.weapons]
    links += [f"ability.{each}" for each in abilities] + [f"spell.{each}" for each in unit.spells]
    return [*dict.fromkeys(links)]
