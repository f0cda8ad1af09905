"""One unit as it is now: its profile with every change, its weapons and its abilities."""

from collections import Counter
from itertools import groupby
from operator import attrgetter

from wartable.doubles import shock
from wartable.doubles.battle import Battle
from wartable.doubles.combat import pools
from wartable.doubles.combat.traits import KNOWN
from wartable.doubles.forces import Profile, Trait
from wartable.doubles.mission import control
from wartable.doubles.powers import effects, notices
from wartable.doubles.powers.boons import Stat
from wartable.doubles.powers.hand_menu import titled
from wartable.doubles.state import Model, Unit
from wartable.engine.words import inches, listed, signed
from wartable_app.art import palette, text
from wartable_app.tables.doubles.figures import Squads
from wartable_app.tables.massed.unit_card import card, line, section, stat_cell
from wartable_app.tables.parts import Term
from wartable_app.widgets import Flow, Text, Widget

_NOT_ENFORCED = "not enforced"
_ROLLS = "anti", "feel-no-pain"
"""The traits whose value is a roll."""
_RULES = {
    "assault": "doubles.shooting.assault",
    "indirect-fire": "doubles.shooting.indirect",
    "extra-attacks": "doubles.fight.one-weapon",
    "one-shot": "doubles.core.one-shot",
    "firing-deck": "doubles.core.firing-deck",
    "deep-strike": "doubles.reserves.deep-strike",
    "lone-operative": "doubles.terrain.lone-operative",
    "fights-first": "doubles.fight.order",
    "hover": "doubles.move.fly",
    "infiltrators": "doubles.move.infiltrators",
    "scouts": "doubles.move.scouts",
    "stealth": "doubles.attack.cover",
    **dict.fromkeys(("leader", "support"), "doubles.muster.attachments"),
}


def card_of(battle: Battle, unit: Unit, acting: str = "") -> Widget:
    figures, squads = Squads(battle), battle.squads(unit)
    figures.acting = acting
    left, whole = figures.strength(unit)
    about = f"{left} of {whole} {'wounds' if unit.strength == 1 and left else 'models'}"
    models = unit.models or unit.fallen
    kinds = Counter(battle.kind(unit, each) for each in models)
    usual = next(e for e in models if battle.kind(unit, e) == kinds.most_common(1)[0][0])
    keywords = dict.fromkeys(each.title() for squad in squads for each in squad.keywords)
    rounded = any(each.approximate_base for each in kinds)
    return card(
        *(figures, unit, f"{about} · {sum(each.points for each in squads)} pts"),
        _profile(battle, unit, usual),
        *_saves(battle, unit, usual),
        *section("In effect", [_in_effect(each) for each in notices.in_effect(battle, unit)]),
        *section("Other models", _others(battle, unit, models, usual)),
        *section("Weapons", _weapons(battle, unit, models)),
        *section("Abilities", _abilities(battle, unit)),
        Text(", ".join(keywords), text.SMALL),
        Text("Its base is approximate: it plays as a circle.", text.SMALL) if rounded else None,
    )


def _profile(battle: Battle, unit: Unit, model: Model) -> list[Widget]:
    """That of its commonest model."""
    stats = battle.kind(unit, model).stats

    def cell(name: str, stat: Stat, form: str, printed: int, use: str, sign: int = 1) -> Widget:
        applied = effects.on(battle, unit, stat, model=model) if unit.models else []
        value = printed + sign * sum(each.change.amount for each in applied)
        why = [f"{signed(each.change.amount)} {each.title}" for each in applied]
        if stat is Stat.CONTROL and unit.models:
            value, why = (
                control.of_model(battle, unit, model),
                why + ["battle-shocked"] * unit.shocked,
            )
        working = f"Printed {form.format(printed)}; {', '.join(why)}." if why else ""
        return stat_cell(name, form.format(value), sign * (value - printed), use, working)

    leadership = shock.leadership(battle, unit) if unit.models else stats.leadership
    return [
        cell("M", Stat.MOVE, "{}″", stats.move, "Move: how far a normal move goes."),
        cell(
            "T", Stat.TOUGHNESS, "{}", stats.toughness, "Toughness, which Strength is set against."
        ),
        cell(
            "Sv", Stat.SAVE, "{}+", stats.save, "Save: the roll that stops a wound, before AP.", -1
        ),
        stat_cell("W", str(stats.wounds), 0, "Wounds: the damage that slays one model.", ""),
        cell("Ld", Stat.LEADERSHIP, "{}+", leadership, "Leadership: two dice need this.", -1),
        cell("OC", Stat.CONTROL, "{}", stats.control, "Objective Control, for each model."),
    ]


def _saves(battle: Battle, unit: Unit, model: Model) -> list[Widget]:
    melee = battle.kind(unit, model).stats.melee_invulnerable
    ranged = effects.invulnerable(battle, unit, model) if unit.models else 0
    saves = [f"{ranged}+"] * bool(ranged)
    if melee and (not ranged or melee < ranged):
        saves.append(f"{melee}+ in melee")
    return (
        [Text(f"Invulnerable save {', '.join(saves)}", text.SMALL.coloured(palette.TEXT))]
        if saves
        else []
    )


def _in_effect(effect: notices.InEffect) -> Widget:
    words = ", ".join(filter(None, (effect.words, effect.until)))
    return Text([text.strong(f"{effect.title} ", palette.GREEN, text.SMALL), words], text.SMALL)


def _others(battle: Battle, unit: Unit, models: tuple[Model, ...], usual: Model) -> list[Widget]:
    """The models whose profile differs."""
    rows = []
    for model in {battle.kind(unit, each): each for each in models}.values():
        kind = battle.kind(unit, model)
        move, toughness, save, wounds, leadership, oc, *_ = kind.stats
        if (
            kind.character != battle.kind(unit, usual).character
            or kind.stats != battle.kind(unit, usual).stats
        ):
            words = f"M{move}″ T{toughness} Sv{save}+ W{wounds} Ld{leadership}+ OC{oc}"
            invulnerable = effects.invulnerable(battle, unit, model) if unit.models else 0
            words += f", {invulnerable}+ invulnerable" * bool(invulnerable)
            rows.append(
                line(
                    "account",
                    kind.name,
                    f"{wounds - model.damage} left" * bool(model.damage),
                    words,
                )
            )
    return rows


def _trait_name(trait: Trait) -> str:
    against = "/".join(each.title() for each in trait.keywords)
    value = f" {trait.value}{'+' * (trait.name in _ROLLS)}" * bool(trait.value.mean)
    if trait.name == "anti":
        return f"Anti-{against}{value}"
    return titled(trait.name) + value


def _numbers(profile: Profile) -> str:
    skill = f"{'BS' if profile.range else 'WS'}{profile.skill}+ " * bool(profile.skill)
    reach = inches(profile.range) if profile.range else "Melee"
    ap = str(profile.ap).replace("-", "−")
    a, s, d = (
        " " * bool(e.dice) + str(e) for e in (profile.attacks, profile.strength, profile.damage)
    )
    return f"{reach} · A{a} {skill}S{s} AP{ap} D{d}"


def _weapons(battle: Battle, unit: Unit, models: tuple[Model, ...]) -> list[Widget]:
    carried = Counter(id_ for each in models for id_ in battle.kind(unit, each).weapons)
    carried.subtract(id_ for each in models for id_ in each.spent)
    weapons = sorted(
        map(battle.content.weapons.__getitem__, carried), key=lambda e: not e.profiles[0].range
    )
    rows = []
    for weapon in weapons:
        count = carried[weapon.id]
        aside = f"×{count}" if count > 1 else "used" * (not count)
        for index, profile in enumerate(weapon.profiles):
            glyph = "bolter" if profile.range else "sword"
            rows.append(line(glyph, pools.name_of(weapon, index), aside, _numbers(profile)))
            terms = [
                trait_term(e, e.name in KNOWN, f"doubles.weapon.{e.name}") for e in profile.traits
            ]
            rows += [Flow(*terms, gap=7)] if terms else []
            limited = (each for each in profile.traits if each.keywords and each.name != "anti")
            for wanted, some in groupby(limited, attrgetter("keywords")):
                names = listed(titled(each.name) for each in some)
                rows.append(Text(f"{names} only against {' or '.join(wanted)}.", text.SMALL))
    return rows


def trait_term(trait: Trait, enforced: bool, rule: str) -> Widget:
    if enforced:
        return Term(
            _trait_name(trait), _RULES.get(trait.name, rule), text.SMALL.coloured(palette.LINK)
        )
    style = text.SMALL.coloured(palette.DANGER_TEXT)
    return Term(f"{_trait_name(trait)} ({_NOT_ENFORCED})", "doubles.ability.by-hand", style)


def _abilities(battle: Battle, unit: Unit) -> list[Widget]:
    """Its own, and then its army's and its detachment's rules."""
    squads, abilities = battle.squads(unit), battle.content.abilities
    traits = dict.fromkeys(each for squad in squads for each in squad.traits)
    terms = [
        trait_term(e, e.name in notices.CORE_ABILITIES, f"doubles.attack.{e.name}") for e in traits
    ]
    rows: list[Widget] = [Flow(*terms, gap=7)] if terms else []
    wider = (e for e in battle.army(unit.seat).abilities if abilities[e].kind != "stratagem")
    for id_ in dict.fromkeys((*(each for squad in squads for each in squad.abilities), *wider)):
        ability = abilities[id_]
        if not effects.enforced(id_):
            rows.append(
                line(
                    "hand-back-right",
                    ability.name,
                    _NOT_ENFORCED,
                    ability.text,
                    palette.DANGER_TEXT,
                )
            )
        else:
            aside = (
                "approximate" if ability.approximate else ability.kind * (ability.kind != "unit")
            )
            rows.append(line("star-four-points", ability.name, aside, ability.text))
    return rows
