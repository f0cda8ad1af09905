"""The Magic phase: attempts to cast, and attempts to dispel."""

from wartable.engine.dice import D6
from wartable.engine.events import Dice
from wartable.engine.options import Done, Option, Pass
from wartable.engine.requests import Flow
from wartable.fantasy.battle import Battle
from wartable.fantasy.content import Spell
from wartable.fantasy.magic import effects, targets
from wartable.fantasy.options import Cast, Dispel, Pick, Spot
from wartable.fantasy.state import Enchantment, Phase, Unit
from wartable.fantasy.words import refusal

_END = Done(label="End the Magic phase")
_LET_IT_BE = Pass(label="Do not dispel")
_RULE = "magic.casters"


def magic_phase(battle: Battle) -> Flow[Phase]:
    """One attempt."""
    state, spells, seat = battle.state, battle.content.spells, battle.state.turn
    hostile = {(e.caster, e.spell): e for e in state.spells if battle.unit[e.caster].seat != seat}

    def offer() -> list[Option]:
        casts = [
            Cast(unit.id, id_, label=f"{unit.name}: cast {spells[id_].name}")
            for unit in battle.on_table(seat)
            for id_ in battle.type(unit).spells
            if not targets.why_not_cast(battle, unit, id_)
        ]
        return [
            *casts,
            *(e for spell in hostile.values() for e in _challenges(battle, spell)),
            _END,
        ]

    def check(answer: Option) -> None:
        reason = None
        if isinstance(answer, Cast):
            unit = battle.named(answer.unit, seat, _RULE)
            reason = targets.why_not_cast(battle, unit, answer.spell)
        elif isinstance(answer, Dispel) and (spell := hostile.get((answer.caster, answer.spell))):
            reason = targets.why_not_dispel(battle, battle.named(answer.unit, seat, _RULE), spell)
        if reason:
            raise reason

    prompt = f"Choose a spell to cast{', or one to dispel' * bool(hostile)}."
    answer = yield battle.ask(seat, "magic", _RULE, prompt, offer, check=check)
    if isinstance(answer, Cast):
        yield from _attempt(battle, battle.unit[answer.unit], spells[answer.spell])
    elif isinstance(answer, Dispel):
        spell = hostile[answer.caster, answer.spell]
        gone = yield from _dispel(battle, battle.unit[answer.unit], spell)
        effects.replace(battle, spell, None if gone else spell._replace(challenged=True))
    else:
        return battle.begin(Phase.SHOOTING)
    return Phase.MAGIC


def _attempt(battle: Battle, caster: Unit, spell: Spell) -> Flow[None]:
    cast = yield from _place(battle, caster, spell)
    battle.state.attempted += (spell.name,)
    on = f" on {battle.unit[cast.target].name}" if spell.target in ("friend", "enemy") else ""
    purpose = f"{caster.name}: {spell.name}, cast on {spell.casting_value}+"
    faces = yield from battle.roll(caster.seat, "magic.cast", purpose, 2)
    works = sum(faces) >= spell.casting_value
    battle.note(
        *("cast", "magic.cast", caster.seat),
        f"{caster.name} {'cast' if works else 'failed to cast'} {spell.name}{on}",
        f"{sum(faces)}, needing {spell.casting_value}.",
        dice=Dice(D6.name, faces, (works, works)),
        unit=caster.id,
        spell=spell.id,
        target=cast.target,
        at=tuple(cast.at or ()),
        works=works,
    )
    if not works:
        return
    prompt = f"{caster.name} cast {spell.name}{on}. Try to dispel it?"
    answer = yield battle.ask(
        *(1 - caster.seat, "dispel", "magic.dispel-roll", prompt),
        lambda: [*_challenges(battle, cast), _LET_IT_BE],
        decline=_LET_IT_BE,
        window=True,
        about={"unit": caster.id, "spell": spell.id, "target": cast.target, "at": cast.at},
    )
    if isinstance(answer, Dispel):
        if (yield from _dispel(battle, battle.unit[answer.unit], cast)):
            return
        cast = cast._replace(challenged=True)
    battle.credit(caster.seat, "cast", caster)
    yield from effects.take_effect(battle, cast)


def _place(battle: Battle, caster: Unit, spell: Spell) -> Flow[Enchantment]:
    at_point = spell.target == "point"
    prompt = f"Choose {'a point' if at_point else 'the target'} for {spell.name}."

    def offer() -> list[Option]:
        if at_point:
            return [*targets.spots_open(battle, caster, spell)]
        return [
            Pick(each.id, label=each.name) for each in targets.units_open(battle, caster, spell)
        ]

    def check(answer: Option) -> None:
        reason: Exception | None = refusal(_RULE, prompt)
        if at_point and isinstance(answer, Spot):
            reason = targets.why_not_at(battle, caster, spell, answer.at)
        elif not at_point and isinstance(answer, Pick) and answer.what in battle.layout.bodies:
            reason = targets.why_not_on(battle, caster, spell, battle.unit[answer.what])
        if reason:
            raise reason

    about = {"unit": caster.id, "spell": spell.id}
    answer = yield battle.ask(
        caster.seat, "spell-target", _RULE, prompt, offer, check=check, free=at_point, about=about
    )
    if isinstance(answer, Spot):
        return Enchantment(spell.id, caster.id, at=answer.at)
    return Enchantment(spell.id, caster.id, answer.what)


def _challenges(battle: Battle, cast: Enchantment) -> list[Option]:
    name = battle.content.spells[cast.spell].name
    return [
        Dispel(unit.id, cast.caster, cast.spell, label=f"{unit.name}: dispel {name}")
        for unit in battle.on_table(1 - battle.unit[cast.caster].seat)
        if not targets.why_not_dispel(battle, unit, cast)
    ]


def _dispel(battle: Battle, unit: Unit, cast: Enchantment) -> Flow[bool]:
    rule, name = "magic.dispel-roll", battle.content.spells[cast.spell].name
    ours = yield from battle.roll(unit.seat, rule, f"{unit.name}: dispel {name}", 2)
    battle.note("roll", rule, unit.seat, f"{unit.name} challenged {name}", dice=Dice(D6.name, ours))
    theirs = yield from battle.roll(1 - unit.seat, rule, f"Keep {name}, on {sum(ours)}+", 2)
    gone = sum(ours) > sum(theirs)
    battle.note(
        *("dispel", rule, 1 - unit.seat, f"Dispelled: {name}" if gone else f"{name} held"),
        f"{sum(theirs)} against the dispeller's {sum(ours)}.",
        dice=Dice(D6.name, theirs, (not gone, not gone)),
        unit=unit.id,
        caster=cast.caster,
        spell=cast.spell,
        gone=gone,
    )
    if gone:
        battle.credit(unit.seat, "dispel", unit)
    return gone
