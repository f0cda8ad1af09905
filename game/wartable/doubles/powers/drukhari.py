"""The abilities of the Drukhari's datasheets, and the Kabalite Agonysts."""

from collections.abc import Iterator

from wartable.doubles import cp, keywords, shock
from wartable.doubles.ground.survey import ENGAGEMENT, survey
from wartable.doubles.moves import transports
from wartable.doubles.powers import pain, records
from wartable.doubles.powers.boons import Stat, Until
from wartable.doubles.powers.moments import When
from wartable.doubles.powers.pain import EMPOWERED, Pain
from wartable.doubles.powers.phrases import (
    ANY,
    COMMAND_END,
    COMMAND_START,
    DISCOUNT,
    FIGHT_START,
    ONES,
    SECURES,
    STATUS,
    TO_FIGHT,
    TO_SHOOT,
    change,
    for_army,
    for_model,
    for_unit,
    friends,
    give,
    giving,
    is_friend,
    must_choose,
    objective_rerolls,
    rallies,
    secure,
    target,
    tell,
    the_subject,
    weapons,
)
from wartable.doubles.powers.terms import At, Cue, Offer, Part, Passive, Reach, Trigger, Usable
from wartable.doubles.state import Unit
from wartable.engine.requests import Flow, Interlude

_KABAL = "kabal/blades for hire"
_VANGUARD = "drukhari/vanguard-of-the-dark-city"
_MASTERS, _SPEED = "masters-of-the-shadowed-sky", "speed-of-the-kill"
_AT_CHARACTERS = "target-is:character"
_ON_FOOT = "not-is:monster/vehicle"
_MOST_ABOARD = 11
_MODES = {
    "aethersails": (
        "Aethersails: re-roll advances and charges while carrying Drukhari",
        [change(e, ANY, "aboard:1 drukhari") for e in (Stat.REROLL_ADVANCE, Stat.REROLL_CHARGE)],
    ),
    _MASTERS: ("Masters of the Shadowed Sky: secure objectives, with Kabalites aboard", [STATUS]),
    _SPEED: ("Speed of the Kill: Wyches disembark within 6″", [STATUS]),
    "visions-of-butchery": (
        "Visions of Butchery: 1 more melee attack for each Wrack aboard",
        [
            change(Stat.ATTACKS, n, "melee", f"aboard:{n} wracks")
            for n in range(_MOST_ABOARD, 0, -1)
        ],
    ),
}
_TO_ADVANCE = At(When.CHOSEN, ("advance",), own_turn=True)
_TO_CHARGE = At(When.CHOSEN, ("charge",), own_turn=True)
_CHARGE_START = At(When.PHASE_START, ("charge",), own_turn=True)
_HAS_SHOT = At(When.ATTACKED, ("ranged",), own_turn=True)


def _carrying(cue: Cue, unit: Unit) -> bool:
    return bool(cue.battle.passengers(unit))


def _near_infantry(cue: Cue, unit: Unit) -> bool:
    near = survey(cue.battle).enemies_within(unit, 5)
    return any(keywords.has(cue.battle, cue.battle.unit[each], "infantry") for each in near)


def _too_hasty_to_charge(cue: Cue, unit: Unit) -> bool:
    ground, did = survey(cue.battle), set(unit.did)
    hasty = did & {"advance", "fall-back"} and "no-charge" not in did
    return bool(hasty and not ground.engaged(unit) and ground.enemies_within(unit, 12))


def _spectacle(cue: Cue) -> Interlude:
    battle, victim = cue.battle, cue.subject
    ours = any(each.id == cue.bearer.id for each in cue.moment.others) and victim.team != cue.team
    if ours and any(battle.kind(victim, each).character for each in cue.moment.models):
        cp.gain_extra(battle, cue.team, cue.name)
    return ()


def _torment(cue: Cue) -> Flow[None]:
    """A unit rolls once, however many tormentors it is engaged with."""
    battle = cue.battle
    for enemy in map(battle.unit.__getitem__, survey(battle).foes(cue.bearer)):
        if not records.find(battle, cue.ability, enemy):
            give(cue, enemy, Until.PHASE)
            yield from shock.roll(battle, enemy, f"For {cue.name}.")


def _choose_mode(cue: Cue) -> Flow[None]:
    """A mode is offered only where there are the passengers for it."""
    battle, unit = cue.battle, cue.bearer
    army = [each for each in battle.state.units if is_friend(cue, each, "infantry")]
    needs = {_SPEED: "wyches", _MASTERS: "kabalite warriors", "visions-of-butchery": "wracks"}
    offers = [
        Offer(unit, id_, words)
        for id_, (words, _) in _MODES.items()
        if id_ not in needs
        or any(
            keywords.has(battle, each, needs[id_])
            for each in (battle.passengers(unit) if id_ in (_MASTERS, _SPEED) else army)
        )
    ]
    chosen = yield from must_choose(cue, f"choose for {unit.name}.", offers)
    give(cue, unit, Until.NEXT_COMMAND, *_MODES[chosen.detail][1], detail=chosen.detail)
    tell(cue, unit.name, f"{chosen.words}.", unit)


def _master_the_sky(cue: Cue) -> Interlude:
    return secure(cue) if records.find(cue.battle, cue.ability, cue.bearer, _MASTERS) else ()


def _stragglers(cue: Cue) -> Iterator[Offer]:
    battle, craft, ground = cue.battle, cue.bearer, survey(cue.battle)
    for unit in () if battle.passengers(craft) else friends(cue, "drukhari+infantry"):
        near = len(unit.models) <= 6 and ground.within(unit, craft, 6) and not ground.engaged(unit)
        near = (
            near and ground.wholly_within(unit, craft, 6) and not keywords.has(battle, unit, "fly")
        )
        if near and not transports.why_not_embark(battle, unit, craft):
            yield Offer(unit, craft.id, f"{unit.name} embarks in {craft.name}")


def _pick_up(cue: Cue, offer: Offer) -> Interlude:
    transports.embark(cue.battle, target(offer), cue.bearer)
    return ()


def _suppress(cue: Cue) -> Flow[None]:
    hit = [Offer(each) for each in cue.moment.others if each.models]
    if hit and cue.subject is cue.bearer and pain.is_empowered(cue, cue.bearer):
        enemy = target((yield from must_choose(cue, "suppress a unit that it hit.", hit)))
        give(cue, enemy, Until.NEXT_COMMAND, change(Stat.HIT, -1))
        tell(cue, f"{enemy.name} is suppressed", "It has −1 to hit.", enemy)


def _headhunters(cue: Cue) -> list[Offer]:
    battle, in_phase = cue.battle, cue.own_turn or cue.moment.detail == "melee"
    wanted = in_phase and any(keywords.has(battle, e, "character") for e in cue.moment.others)
    return [Offer(cue.subject)] * (wanted and is_friend(cue, cue.subject, _KABAL))


def _note_silence(cue: Cue) -> Interlude:
    """Keeps the turn in which it last shot, if that was long enough ago for it to hide."""
    unit = cue.subject
    if is_friend(cue, unit, _KABAL) and unit.last_shot < cue.battle.state.turn_number - 1:
        give(cue, unit, Until.ATTACK, detail=str(unit.last_shot))
    return ()


def _lurkers(cue: Cue) -> list[Offer]:
    unit = cue.subject
    could = is_friend(cue, unit, "infantry/beast/swarm") and survey(cue.battle).areas(unit)
    noted = [e for e in records.find(cue.battle, cue.ability, unit) if e.until is Until.ATTACK]
    return [Offer(unit, e.detail, f"{unit.name} stays hidden") for e in noted if could]


def _lurk(cue: Cue, offer: Offer) -> Interlude:
    target(offer).last_shot = int(offer.detail)
    return ()


_PAIN = {
    "hatred-eternal": Pain((TO_SHOOT, TO_FIGHT)),
    "sadistic-raiders": Pain((TO_SHOOT, TO_FIGHT)),
    "lithe-agility": Pain((_TO_ADVANCE, _TO_CHARGE)),
    "acrobatic-gladiators": Pain((_CHARGE_START,), _too_hasty_to_charge),
    "decapitating-strikes": Pain((TO_FIGHT,), _near_infantry),
    "splinter-racks": Pain((TO_SHOOT,), _carrying),
    "rapid-deployment": Pain((_TO_ADVANCE,), _carrying),
    "agonising-suppression": Pain((TO_SHOOT,)),
}
_OWN: dict[str, tuple[Part, ...]] = {
    "power-from-pain": pain.power_from_pain({f"drukhari/{k}": v for k, v in _PAIN.items()}),
    "devious-mastermind": (DISCOUNT,),
    "hatred-eternal": (for_unit(change(Stat.REROLL_HIT, ANY, EMPOWERED)),),
    "overlord": (rallies("drukhari"),),
    "shadowfield": (for_model(change(Stat.FRAGILE_INVULNERABLE)),),
    "bloody-spectacle": (
        for_model(
            *(change(e, ANY, "melee", _AT_CHARACTERS) for e in (Stat.REROLL_HIT, Stat.REROLL_WOUND))
        ),
        Trigger(At(When.SLAIN), _spectacle),
    ),
    "lithe-agility": (
        for_unit(*(change(e, ANY, EMPOWERED) for e in (Stat.REROLL_ADVANCE, Stat.REROLL_CHARGE))),
    ),
    "storm-of-blades": (for_unit(weapons("sustained-hits", 1, "melee", "attached")),),
    "cruel-enforcers": (SECURES,),
    "sadistic-raiders": (objective_rerolls(EMPOWERED),),
    "acrobatic-gladiators": (
        for_unit(
            change(Stat.CHARGE_AFTER_ADVANCE, 1, EMPOWERED),
            change(Stat.CHARGE_AFTER_FALL_BACK, 1, EMPOWERED),
        ),
    ),
    "no-escape": (
        Passive(
            (
                change(Stat.DESPERATE_ESCAPE, -1, _ON_FOOT, "shocked"),
                change(Stat.DESPERATE_ESCAPE, 0, _ON_FOOT),
            ),
            Reach.ENEMIES,
            ENGAGEMENT,
        ),
    ),
    "decapitating-strikes": (
        for_unit(weapons("devastating-wounds", 0, "melee", EMPOWERED, "target-is:infantry")),
    ),
    "tormentors": (
        Trigger(FIGHT_START, _torment),
        for_unit(change(Stat.HIT, 1, "melee", "target-shocked")),
    ),
    "splinter-racks": (
        for_unit(change(Stat.REROLL_HIT, ANY, EMPOWERED, "ranged", "weapon-has:anti", "aboard:1")),
    ),
    "vanguard-of-the-dark-city": (
        Trigger(COMMAND_START, _choose_mode),
        Trigger(COMMAND_END, _master_the_sky),
        for_army(change(Stat.DISEMBARK_RANGE, 3, "is:wyches", f"carrier:{_VANGUARD}={_SPEED}")),
    ),
    "aerialists": (Usable(At(When.PHASE_END, ("fight",)), _stragglers, _pick_up),),
    "rapid-deployment": (for_unit(change(Stat.DISEMBARK_AFTER_ADVANCE, 1, EMPOWERED)),),
    "agonising-suppression": (Trigger(_HAS_SHOT, _suppress),),
    "eradicate-the-foe": (for_model(change(Stat.REROLL_HIT, ANY, "target-whole")),),
    "contracted-harvest": (
        for_army(
            weapons("sustained-hits", 1, "ranged", f"is:{_KABAL}", "not-target-is:monster/vehicle")
        ),
    ),
    "prioritised-victim-kabalite-agonysts": (
        Usable(
            At(When.TARGETED),
            _headhunters,
            giving(
                Until.PHASE,
                *(change(e, ONES, _AT_CHARACTERS) for e in (Stat.REROLL_HIT, Stat.REROLL_WOUND)),
            ),
        ),
    ),
    "shadows-reach-kabalite-agonysts": (
        Trigger(TO_SHOOT, _note_silence),
        Usable(_HAS_SHOT, _lurkers, _lurk),
    ),
    "killers-from-the-dark-spires-kabalite-agonysts": (
        Usable(
            TO_SHOOT,
            the_subject("kabalite warriors"),
            giving(Until.PHASE, weapons("ignores-cover", 0, "ranged")),
        ),
    ),
    "towering-arrogance-kabalite-agonysts": (
        for_unit(change(Stat.LEADERSHIP), change(Stat.CONTROL)),
    ),
    "contempt-for-rivals-kabalite-agonysts": (for_unit(weapons("precision")),),
}
POWERS = {f"drukhari/{id_}": parts for id_, parts in _OWN.items()}
