"""The Adeptus Astartes' army rule, and the abilities of their datasheets."""

from collections.abc import Iterator
from math import dist

from wartable.doubles import keywords
from wartable.doubles.battle import refusal
from wartable.doubles.combat import damage, shooting
from wartable.doubles.ground.survey import survey
from wartable.doubles.layouts import CENTRE, HEIGHT, WIDTH
from wartable.doubles.options import Use
from wartable.doubles.powers import effects, records
from wartable.doubles.powers.boons import Stat, Until
from wartable.doubles.powers.moments import When
from wartable.doubles.powers.phrases import (
    ANY,
    COMMAND_START,
    COMMAND_STEP,
    DISCOUNT,
    FALLS_BACK_FREELY,
    FIGHT_START,
    SECURES,
    STATUS,
    change,
    core,
    for_army,
    for_model,
    for_unit,
    friends,
    give,
    must_choose,
    objective_rerolls,
    only,
    owe_last_acts,
    owed_last_acts,
    point,
    reaches,
    roll,
    target,
    tell,
    weapons,
)
from wartable.doubles.powers.terms import At, Cue, Offer, Part, Trigger, Usable
from wartable.doubles.state import Phase, Place
from wartable.engine.options import Option, Pass
from wartable.engine.requests import Flow, Interlude
from wartable.geometry.plane import Point, contains

ASTARTES = "adeptus astartes"
_OATH = "adeptus-astartes/oath-of-moment"
_SWORN = f"target-marked:{_OATH}"
_VEHICLE = f"{ASTARTES}+vehicle"
_CODEX = (
    "detachment:gladius task force/anvil siege force/ironstorm spearhead/vanguard spearhead"
    "/firestorm assault force/stormlance task force/1st company task force",
    "not-fielded:black templars/blood angels/dark angels/deathwatch/space wolves",
)


def _swear(cue: Cue) -> Flow[None]:
    enemies = [each for each in cue.battle.state.units if each.team != cue.team and each.models]
    if enemies:
        chosen = yield from must_choose(cue, "name an enemy unit.", [*map(Offer, enemies)])
        give(cue, enemy := target(chosen), Until.NEXT_COMMAND, STATUS)
        tell(cue, enemy.name, unit=enemy)


def _in_the_fight(cue: Cue) -> list[Offer]:
    unit = cue.bearer
    fights = survey(cue.battle).engaged(unit) or "charge" in unit.did
    return [Offer(unit, words=cue.battle.kind(unit, cue.models[0]).name)] * fights


def _finest_hour(cue: Cue, offer: Offer) -> Interlude:
    when = "melee", only(cue.models[0])
    gains = change(Stat.ATTACKS, 3, *when), weapons("devastating-wounds", 0, *when)
    give(cue, cue.bearer, Until.PHASE, *gains)
    return ()


def _machines(cue: Cue) -> Iterator[Offer]:
    for unit in friends(cue, _VEHICLE):
        blessed = any(each.changes for each in records.find(cue.battle, cue.ability, unit))
        if not blessed and reaches(cue, unit, 3):
            yield Offer(unit)


def _bless(cue: Cue, offer: Offer) -> Flow[None]:
    unit = target(offer)
    give(cue, unit, Until.NEXT_COMMAND, change(Stat.HIT))
    if any(each.damage for each in unit.models):
        (count,) = yield from roll(cue, cue.bearer, f"repairs to {unit.name}", sides=3)
        yield from damage.heal(cue.battle, unit, count, effects.rule_of(cue.ability), cue.name)


def _avenge(cue: Cue) -> Interlude:
    battle, lost, unit = cue.battle, cue.subject, cue.bearer
    ours = lost.seat in cue.seats and keywords.has(battle, lost, _VEHICLE)
    placed = unit.place is Place.TABLE and lost.place is Place.TABLE
    if ours and placed and not records.find(battle, cue.ability, unit):
        model = cue.models[0]
        for wreck in cue.moment.models:
            radii = (battle.kind(unit, model).base + battle.kind(lost, wreck).base) / 2
            if dist(model.at, wreck.at) - radii <= 12:
                axe = change(Stat.ATTACKS, 2, "weapon:omnissian power axe", only(model))
                give(cue, unit, Until.BATTLE, axe)
                tell(cue, unit.name, "The axe has 7 attacks from now on.", unit)
                break
    return ()


def _fall_firing(cue: Cue) -> Interlude:
    """Only models slain by an attack or by their own weapons."""
    slain = [each for each in cue.moment.models if each.squad == cue.squad]
    state, unit, how = cue.battle.state, cue.bearer, cue.moment.detail
    escaping = how == "hazard" and state.phase is Phase.MOVEMENT and state.turn == unit.team
    if cue.subject.id == unit.id and unit.place is Place.TABLE and how and not escaping:
        owe_last_acts(cue, unit, slain)
    return ()


def _last_shots(cue: Cue) -> Flow[None]:
    if ghost := owed_last_acts(cue, cue.bearer):
        purpose = f"last shots of {ghost.name}"
        faces = yield from roll(cue, ghost, purpose, len(ghost.models), need=3)
        ghost.models = tuple(e for e, face in zip(ghost.models, faces, strict=True) if face >= 3)
        if ghost.models:
            yield from shooting.shoot(cue.battle, ghost, safe=True)


def _place_homer(cue: Cue) -> Flow[None]:
    """A decision of kind "token". Its free answer is a `Use` whose detail is "x,y"."""
    battle, unit, rule = cue.battle, cue.bearer, effects.rule_of(cue.ability)
    if unit.place is not Place.RESERVES:
        return
    zone = battle.layout.zones[battle.side(1 - unit.team)]

    def legal(at: Point | None) -> bool:
        return bool(at and 0 <= at.x <= WIDTH and 0 <= at.y <= HEIGHT and not contains(zone, at))

    def check(answer: Option) -> None:
        named = isinstance(answer, Use) and (answer.ability, answer.unit) == (cue.ability, unit.id)
        if not (named and isinstance(answer, Use) and legal(point(answer.detail))):
            raise refusal(rule, "It goes on the table, outside the enemy's deployment zone.")

    spots = {each.at: each.name for each in battle.layout.objectives} or {CENTRE: "the centre"}
    options: list[Option] = [
        Use(cue.ability, unit.id, f"{at.x:g},{at.y:g}", label=f"At {name}")
        for at, name in spots.items()
        if legal(at)
    ]
    none, about = Pass(label="Place no token"), {"abilities": (cue.ability,), "unit": unit.id}
    answer = yield battle.ask(
        *(unit.seat, "token", rule, f"{cue.name}: place the token of {unit.name}."),
        lambda: [*options, none],
        check=check,
        free=True,
        about=about,
        decline=none,
    )
    if isinstance(answer, Use) and (at := point(answer.detail)):
        give(cue, unit, Until.BATTLE, change(Stat.BEACON), detail=f"{at.x:g},{at.y:g}")
        tell(cue, unit.name, f"Its token is at {at.x:g}″, {at.y:g}″.", unit)


_OWN: dict[str, tuple[Part, ...]] = {
    "oath-of-moment": (
        Trigger(COMMAND_START, _swear),
        for_army(
            change(Stat.REROLL_HIT, ANY, _SWORN, f"is:{ASTARTES}"),
            change(Stat.WOUND, 1, _SWORN, f"is:{ASTARTES}", *_CODEX),
        ),
    ),
    "rites-of-battle": (DISCOUNT,),
    "finest-hour": (Usable(FIGHT_START, _in_the_fight, _finest_hour, Until.BATTLE),),
    "tactical-precision": (for_unit(weapons("lethal-hits", 0, "attached")),),
    "target-priority": (for_unit(*FALLS_BACK_FREELY),),
    "blessing-of-the-omnissiah": (Usable(COMMAND_STEP, _machines, _bless, Until.PHASE),),
    "techmarine": (for_model(core("lone-operative", 0, f"near:3 {_VEHICLE}")),),
    "vengeance-of-the-omnissiah": (Trigger(At(When.SLAIN), _avenge),),
    "objective-secured": (SECURES,),
    "target-elimination": (
        for_unit(change(Stat.ATTACKS, 2, "weapon:bolt rifle", "not-split", "own-phase:shooting")),
    ),
    "targeted-intercession": (objective_rerolls("melee"),),
    "for-the-chapter": (
        Trigger(At(When.SLAIN), _fall_firing, posthumous=True),
        Trigger(At(When.SLAIN), _last_shots, posthumous=True),
        Trigger(At(When.ATTACKED), _last_shots, posthumous=True),
    ),
    "fury-of-the-first": (for_unit(change(Stat.HIT, 1, _SWORN)),),
    "teleport-homer": (Trigger(At(When.BATTLE_START), _place_homer),),
    "duty-eternal": (for_model(change(Stat.DAMAGE_TAKEN, -1)),),
    "assault-vehicle": (for_unit(change(Stat.DISEMBARK_AFTER_ADVANCE)),),
}
POWERS = {f"adeptus-astartes/{id_}": parts for id_, parts in _OWN.items()}
