"""The close combat sequence."""

from dataclasses import dataclass, field
from itertools import groupby

from wartable.engine.events import Dice
from wartable.engine.options import PASS, Option
from wartable.engine.requests import Flow
from wartable.engine.words import counted, inches
from wartable.underhive import (
    ammunition,
    forced,
    hits,
    injuries,
    movement,
    nerve,
    parrying,
    scenery,
    shooting,
    strikes,
)
from wartable.underhive.ammunition import Volley
from wartable.underhive.armoury import usable
from wartable.underhive.battle import Battle
from wartable.underhive.dice import D6, roll_of
from wartable.underhive.hooks import Hit
from wartable.underhive.measuring import Target, name_of, within
from wartable.underhive.options import Strike
from wartable.underhive.parrying import Blow
from wartable.underhive.state import Fighter, Place, Posture
from wartable.underhive.status import foes, is_active
from wartable.underhive.strides import Manner, Stride
from wartable.underhive.strikes import Bout
from wartable.underhive.tactics import windows
from wartable.underhive.tactics.vocabulary import Moment, When
from wartable.underhive.targeting import attack_bar, target_named
from wartable.underhive.words import expect, itemised

CONSOLIDATE, IMPETUOUS = 2.0, 4.0
FINISHING_RANGE = 1.0


@dataclass(slots=True)
class Opening:
    """What one fighter's attacks leave for those who strike back."""

    misses: int = 0
    disarmed: set[str] = field(default_factory=set)
    entangled: set[str] = field(default_factory=set)


def fight(battle: Battle, fighter: Fighter, *, charging: bool = False) -> Flow[None]:
    bout = Bout(tuple([each.id for each in foes(battle, fighter)]), charging)
    opening = yield from attack(battle, fighter, bout, optional=charging)
    if opening is None:
        return
    yield from react(battle, fighter, foes(battle, fighter), opening)
    if is_active(battle, fighter):
        length = IMPETUOUS if battle.has(fighter, "skill.impetuous") else CONSOLIDATE
        stride = Stride(length, "melee.consolidate", "consolidates", Manner.CONSOLIDATE)
        prompt = f"{fighter.name} may consolidate up to {inches(length)}, even into an enemy."
        yield from movement.ask_move(battle, fighter, stride, prompt)


def react(battle: Battle, fighter: Fighter, able: list[Fighter], opening: Opening) -> Flow[None]:
    """Reaction attacks on `fighter`, by those of `able` that are still Engaged with it."""
    while able := [each for each in able if not each.burning and each in foes(battle, fighter)]:
        prompt, rule = "Choose who strikes back next.", "melee.reaction-attacks"
        foe = yield from battle.next_of(1 - fighter.seat, "order", rule, prompt, able)
        disarmed, entangled = foe.id in opening.disarmed, foe.id in opening.entangled
        bout = Bout((fighter.id,), False, True, opening.misses, disarmed, entangled)
        yield from attack(battle, foe, bout, optional=True)


def attack(
    battle: Battle, fighter: Fighter, bout: Bout, *, optional: bool = False
) -> Flow[Opening | None]:
    """From turning to face to resolving hits. None if it declines to attack."""
    targets = [found for each in bout.targets if (found := target_named(battle, each))]
    strike = yield from _declare(battle, fighter, bout, targets, optional)
    if strike is None:
        return None
    if strike.facing is not None:
        forced.turn(battle, fighter, strike.facing, "melee.turn-to-face")
    blows = yield from _share_out(battle, fighter, bout, strike, targets)
    yield from windows.offer(battle, fighter.seat, When.BEFORE_MELEE_ROLLS, Moment(fighter))
    yield from _roll_to_hit(battle, fighter, bout, blows, strike.facing is not None)
    opening = Opening()
    batches = [list(batch) for _, batch in groupby(blows, lambda blow: blow.target.id)]
    for batch in batches:
        if isinstance(target := batch[0].target, Fighter):
            yield from parrying.defend(battle, fighter, target, batch)
    opening.misses = sum([not blow.hits for blow in blows])
    scored = [_score(battle, fighter, bout, batch, opening) for batch in batches]
    for batch, landed in zip(batches, scored, strict=True):
        if isinstance(target := batch[0].target, Fighter):
            yield from hits.resolve(battle, target, landed)
        else:
            yield from scenery.batter(battle, target, landed)
    for blow in blows:
        if not blow.weapon.has("melee") and "unarmed" not in blow.weapon.hooks:
            yield from shooting.after_firing(battle, fighter, blow.weapon, blow.volley)
    yield from forced.rise_on_contact(battle)
    yield from nerve.test_nerves(battle)
    for batch in batches:
        if isinstance(target := batch[0].target, Fighter):
            yield from offer_finishing_blow(battle, fighter, target)
    return opening


def _declare(
    battle: Battle, fighter: Fighter, bout: Bout, targets: list[Target], optional: bool
) -> Flow[Strike | None]:
    rule = "melee.reaction-attacks" if bout.reaction else "melee.pick-weapons"
    whom = name_of(targets[0]) if len(targets) == 1 else "its foes"
    verb = "strikes back at" if bout.reaction else "attacks"
    prompt = f"Choose how {fighter.name} {verb} {whom}."
    armed = any(each.fights for each in usable(battle, fighter))

    def offer() -> list[Option]:
        return [*strikes.options(battle, fighter, bout, targets), *[PASS] * optional]

    def check(answer: Option) -> None:
        strikes.check(battle, fighter, bout, targets, expect(answer, Strike, rule, prompt))

    answer = yield battle.ask(
        fighter.seat,
        "strike",
        rule,
        prompt,
        offer,
        check=check,
        free=armed or optional or len(targets) > 1,
        decline=PASS if optional else None,
        about={"fighter": fighter.id, "bout": bout},
    )
    return answer if isinstance(answer, Strike) else None


def _share_out(
    battle: Battle, fighter: Fighter, bout: Bout, strike: Strike, targets: list[Target]
) -> Flow[list[Blow]]:
    """Give each Attack die its weapon and its target."""
    chosen = strikes.weapons_of(battle, fighter, strike)
    dice = strikes.dice_for(battle, fighter, bout, chosen)
    ahead = {each.id: each for each in strikes.in_front(battle, fighter, targets, None)}
    names = {id_: name_of(each) for id_, each in ahead.items()}
    blows = []
    for number, weapon in enumerate(dice, 1):
        prompt = f"Choose the target of attack {number} of {len(dice)}, with {weapon.name}."
        id_ = yield from battle.pick(fighter.seat, "target", "melee.targets", prompt, names)
        blows.append(Blow(weapon, ahead[id_]))
    blows.sort(key=lambda blow: [*ahead].index(blow.target.id))
    struck = tuple(dict.fromkeys([blow.target.id for blow in blows]))
    verb = "strikes back at" if bout.reaction else "attacks"
    extra = itemised(strikes.dice_terms(battle, fighter, bout, chosen)[1:])
    arms = " and ".join(dict.fromkeys([each.name for each in dice]))
    battle.note(
        "fight",
        "melee.reaction-attacks" if bout.reaction else "melee.attack-dice",
        fighter.seat,
        f"{fighter.name} {verb} {' and '.join([names[each] for each in struck])}",
        f"{counted(len(dice), 'attack')} with {arms}" + (f" ({extra})." if extra else "."),
        fighter=fighter.id,
        targets=struck,
    )
    if battle.has(fighter, "skill.crushing-blow"):
        yield from _name_crushing_blow(battle, fighter, blows)
    return blows


def _name_crushing_blow(battle: Battle, fighter: Fighter, blows: list[Blow]) -> Flow[None]:
    able = {
        f"{blow.weapon.name.capitalize()} at {name_of(blow.target)}": index
        for index, blow in reversed([*enumerate(blows)])
        if not blow.weapon.has("pistol") and not blow.weapon.has("demolition")
    }
    if choices := {str(index): label for label, index in reversed(able.items())}:
        prompt, rule = "Choose the die that makes a Crushing Blow.", "skill.crushing-blow"
        index = yield from battle.pick(fighter.seat, "crushing-blow", rule, prompt, choices)
        blows[int(index)].crushing = True


def _roll_to_hit(
    battle: Battle, fighter: Fighter, bout: Bout, blows: list[Blow], turned: bool
) -> Flow[None]:
    for _, batch in groupby(blows, lambda blow: (blow.target.id, blow.weapon, blow.crushing)):
        alike = list(batch)
        weapon, target = alike[0].weapon, alike[0].target
        if rule := strikes.hits_unrolled(weapon, target):
            for blow in alike:
                blow.need = 0
            landed = "a hit" if len(alike) == 1 else f"{len(alike)} hits"
            title = f"{weapon.name.capitalize()}: {landed} without a roll"
            battle.note("hit-roll", rule, fighter.seat, title, target=target.id, hit=True)
            if weapon.has("pistol"):
                alike[0].volley = yield from ammunition.roll_firepower(battle, fighter, weapon)
            continue
        changes = strikes.modifiers(battle, fighter, bout, weapon, target, turned)
        need = strikes.need(battle, fighter, changes)
        odds = f"on {need}+" if need < strikes.CANNOT_HIT else "which it cannot"
        purpose, rule = f"{fighter.name} to hit with {weapon.name}, {odds}", "melee.hit-roll"
        faces: tuple[int, ...] = yield roll_of(fighter.seat, D6, len(alike), purpose, rule, need)
        for blow, face in zip(alike, faces, strict=True):
            blow.need, blow.natural = need, face
        skill = f"WS {battle.card(fighter).profile.weapon_skill}+"
        terms = ["Blinded"] if fighter.blinded else [skill, itemised(changes)]
        terms = [weapon.name.capitalize(), *["Crushing Blow"] * alike[0].crushing, *terms]
        battle.note(
            "hit-roll",
            rule,
            fighter.seat,
            f"To hit, on {need}+" if need < strikes.CANNOT_HIT else "It cannot hit",
            f"{', '.join(filter(None, terms))}.",
            dice=Dice(D6.name, faces, tuple([blow.hits for blow in alike])),
            target=target.id,
            hit=any(blow.hits for blow in alike),
            need=need,
        )
        if weapon.has("pistol"):
            volley: Volley = yield from ammunition.roll_firepower(battle, fighter, weapon)
            alike[0].volley = volley


def _score(
    battle: Battle, fighter: Fighter, bout: Bout, blows: list[Blow], opening: Opening
) -> list[Hit]:
    scored = [
        hits.score(
            battle,
            fighter,
            blow.weapon,
            blow.target,
            blow.natural,
            melee=True,
            granted=strikes.granted(fighter, bout, blow.crushing),
        )
        for blow in blows
        if blow.hits
        for _ in range(blow.volley.shots)
    ]
    target = blows[0].target
    if isinstance(target, Fighter) and not bout.reaction and fighter.id not in battle.dying:
        _spoil_reactions(battle, fighter, target, scored, opening)
    return scored


def _spoil_reactions(
    battle: Battle, fighter: Fighter, target: Fighter, scored: list[Hit], opening: Opening
) -> None:
    for hook, those, rule, note in (
        ("disarms", opening.disarmed, "trait.disarm", "Its Reaction attacks are unarmed."),
        ("entangles", opening.entangled, "trait.entangle", "Its Reaction attacks are at −2."),
    ):
        if any(hook in hit.hooks for hit in scored):
            those.add(target.id)
            title = f"{fighter.name} {hook} {target.name}"
            battle.note("effect", rule, fighter.seat, title, note, fighter=target.id)


def offer_finishing_blow(battle: Battle, fighter: Fighter, target: Fighter) -> Flow[None]:
    downed = target.place is Place.TABLE and target.posture is Posture.INJURED
    free = is_active(battle, fighter) and not attack_bar(fighter) and fighter.id not in battle.dying
    if downed and free and within(battle, fighter, target, FINISHING_RANGE):
        rule = "injury.free-coup-de-grace"
        prompt = f"{fighter.name} may finish {target.name} off."
        if (yield from battle.wants(fighter, "finish", rule, prompt, "Coup de Grace")):
            yield from coup_de_grace(battle, fighter, target, rule)


def coup_de_grace(battle: Battle, fighter: Fighter, target: Fighter, rule: str) -> Flow[None]:
    title = f"{fighter.name} finishes {target.name} off"
    battle.note("fight", rule, fighter.seat, title, fighter=fighter.id, targets=(target.id,))
    yield from injuries.take_out(battle, target, rule, "", fighter, melee=True, finished_off=True)
    yield from nerve.test_nerves(battle)
