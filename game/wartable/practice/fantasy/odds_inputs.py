"""What the odds calculator asks about a fantasy battle."""

from typing import NamedTuple

from wartable.fantasy import lists
from wartable.fantasy.content import Ability, Catalogue, UnitType
from wartable.fantasy.movers.deploying import usual_frontage
from wartable.fantasy.words import cite
from wartable.practice.odds_form import Form

_ACTIONS = {
    "shoot": "Shoot",
    "fight": "Fight",
    "charge": "Charge",
    "cast": "Cast",
    "morale": "Test morale",
}
_USUAL = {
    "shoot": "longbowmen",
    "fight": "oathsworn-guard",
    "charge": "knights-of-the-oak",
    "cast": "star-mage",
    "morale": "orc-warriors",
}
_USUAL_TARGET = "orc-warriors"
_RANGES = {"shoot": (12, 60), "charge": (7, 12), "cast": (12, 60)}
_NOBODY = "nobody"


class Troop(NamedTuple):
    type: UnitType
    size: int
    models: int
    frontage: int = 1
    damage: int = 0
    effects: tuple[Ability, ...] = ()
    """The auras and spells that reach it."""
    charged: bool = False
    fought: bool = False
    routed: bool = False


class Inputs(NamedTuple):
    action: str
    attacker: Troop
    target: Troop | None = None
    range: int = 0
    weapons: tuple[str, ...] = ()
    friend: Troop | None = None
    """It is in combat with the target."""
    spell: str = ""
    opposed: bool = False
    piles_in: bool = False


def ask(form: Form, content: Catalogue) -> Inputs:
    form.group("Action")
    action = form.one_of("action", "Action", _ACTIONS)
    form.group("Unit" if action == "morale" else "Attacker")
    able = {id_: each.name for id_, each in content.units.items() if _can(content, each, action)}
    key = "unit" if action == "morale" else "attacker"
    type_ = content.units[form.one_of(key, "Unit", able, _USUAL[action], afresh=True)]
    spell, weapons = "", tuple[str, ...]()
    if action == "cast":
        spell = form.one_of("spell", "Spell", {e: content.spells[e].name for e in type_.spells})
    elif action == "shoot":
        known = _ranged(content, type_)
        weapons = form.some_of("weapons", "Weapons", known, tuple(known))
    inputs = Inputs(action, _troop(form, content, type_, action, ""), weapons=weapons, spell=spell)
    if spell:
        opposed = form.switch("opposed", "An enemy can dispel", cite("magic.dispel-range"))
        inputs = inputs._replace(opposed=opposed)
    if action == "morale" or (spell and not _is_hostile(content, spell)):
        return inputs
    return _ask_target(form, content, inputs)


def _ask_target(form: Form, content: Catalogue, inputs: Inputs) -> Inputs:
    action, names = inputs.action, {id_: each.name for id_, each in content.units.items()}
    form.group("Target")
    type_ = content.units[form.one_of("target", "Unit", names, _USUAL_TARGET, afresh=True)]
    inputs = inputs._replace(target=_troop(form, content, type_, action, "target-"))
    form.group("Between them")
    if action == "fight":
        piles_in = form.switch("pile-in", "First to strike piles in", cite("combat.pile-in"))
        return inputs._replace(piles_in=piles_in)
    usual, most = _RANGES[action]
    gap = form.number("range", "Inches apart", usual, 1, most, cite("measure.distance"))
    if action != "charge":
        own = {
            e: names[e] for e in names if content.units[e].faction == inputs.attacker.type.faction
        }
        id_ = form.one_of("friend", "Friend fighting the target", {_NOBODY: "Nobody"} | own)
        if friend := content.units.get(id_):
            files = usual_frontage(friend.least, friend.base / 2)
            inputs = inputs._replace(friend=Troop(friend, friend.least, friend.least, files))
    return inputs._replace(range=gap)


def _troop(form: Form, content: Catalogue, type_: UnitType, action: str, prefix: str) -> Troop:
    def number(key: str, title: str, usual: int, low: int, high: int, rule: str) -> int:
        return form.number(prefix + key, title, usual, low, high, cite(rule)) if high > low else low

    def switch(key: str, title: str, rule: str, applies: bool) -> bool:
        return applies and form.switch(prefix + key, title, cite(rule))

    sizes, melee = lists.sizes(type_), action in ("fight", "charge")
    size = number("size", "Starting size", sizes[0], sizes[0], sizes[-1], "ruling.profiles")
    models = size - number("lost", "Models lost", 0, 0, size - 1, "morale.demoralized")
    files, damage = usual_frontage(models, type_.base / 2), 0
    if action != "morale":
        files = number("frontage", "Frontage", files, 1, models, "combat.who-fights")
    if prefix or melee:
        last = [each for each in type_.models for _ in range(each.count)][:models][-1]
        damage = number("damage", "Damage taken", 0, 0, last.health - 1, "damage.allocate")
    effects = _effects(content, type_, morale=action == "morale")
    names = {id_: each.name for id_, each in effects.items()}
    chosen = form.some_of(prefix + "effects", "Auras and spells on it", names)
    return Troop(
        *(type_, size, models, files, damage, tuple(effects[each] for each in chosen)),
        switch(
            "charged", "Charged this turn", "charge.initiative", action == "fight" and not prefix
        ),
        switch("fought", "Has fought this round", "ruling.fight-once", melee and bool(prefix)),
        switch("routed", "Already routed", "rout.end-of-round", action == "morale"),
    )


def _effects(content: Catalogue, type_: UnitType, *, morale: bool) -> dict[str, Ability]:
    """Each as an ability of the unit's own. Speed changes nothing here."""
    found = [
        Ability(each.id, each.name, "", each.modifiers)
        for each in content.abilities.values()
        if each.aura and each.keyword in ("", *type_.keywords)
    ]
    found += [Ability(e.id, e.name, "", e.modifiers) for e in content.spells.values() if e.lasts]
    return {
        each.id: each
        for each in found
        if any(e.stat == "nerve" if morale else e.stat != "speed" for e in each.modifiers)
    }


def _ranged(content: Catalogue, type_: UnitType) -> dict[str, str]:
    weapons = (content.weapons[id_] for model in type_.models for id_ in model.weapons)
    return {each.id: each.name for each in weapons if each.range}


def _can(content: Catalogue, type_: UnitType, action: str) -> bool:
    return bool(_ranged(content, type_) if action == "shoot" else type_.spells or action != "cast")


def _is_hostile(content: Catalogue, spell: str) -> bool:
    return bool(content.spells[spell].weapon) or content.spells[spell].target == "enemy"
