"""Sentries: how they wander, what they spot, and what raises the alarm."""

from typing import NamedTuple

from wartable.engine.events import Dice
from wartable.engine.requests import Draw, Flow, Interlude
from wartable.engine.words import inches
from wartable.geometry.plane import Point, bearing
from wartable.underhive import bottle, doors, forced, injuries, movement, nerve, traps
from wartable.underhive.armoury import Wielded
from wartable.underhive.battle import Battle
from wartable.underhive.characteristics import move
from wartable.underhive.checks import check
from wartable.underhive.dice import D6, d6
from wartable.underhive.measuring import within
from wartable.underhive.scenarios.deployment import set_up_gang
from wartable.underhive.scenarios.noise import HEARD_ON, is_audible, noise_of
from wartable.underhive.scenarios.standard import Mark, Standard, sides
from wartable.underhive.scenarios.survey import Plan
from wartable.underhive.scenarios.zones import Zone
from wartable.underhive.shooting import snap_shot
from wartable.underhive.sight import Cover, cover, faces, in_sight
from wartable.underhive.state import Activation, Fighter, Phase, Place, Posture
from wartable.underhive.status import foes, is_active, is_up
from wartable.underhive.strides import Stride
from wartable.underhive.words import Modifier, itemised

_MOVE, _SPOT = "scenario.sentries.move", "scenario.sentries.spot"
_SPOTTER, _ALARM = "scenario.sentries.spotter", "scenario.sentries.alarm"
_SCANNER = "wargear.bio-scanner"
_TOO_CLOSE = 3.0
_TO_SPOT = {Cover.OPEN: 2, Cover.PARTIAL: 4, Cover.FULL: 6}
_LATE_ROUND, _LATE_ROLL = 5, 2


class Glimpse(NamedTuple):
    """One sentry's chance of spotting one attacker."""

    sentry: Fighter
    need: int
    """What the die must show, which may be more than it can."""
    terms: str


class Guarded(Standard):
    """A scenario whose defenders start as sentries."""

    has_sides = has_sentries = True

    def readies(self, battle: Battle, fighter: Fighter) -> bool:
        return not fighter.sentry

    def priority_rolled(self, battle: Battle, faces: tuple[int, int]) -> Interlude:
        face = faces[sides(battle)[0]]
        if _quiet(battle) and battle.state.round >= _LATE_ROUND and face <= _LATE_ROLL:
            _raise_alarm(battle, f"The attackers have lingered, and rolled {face} for Priority.")
        return ()

    def special_turn(self, battle: Battle) -> Flow[Phase] | None:
        return _watch(battle) if _quiet(battle) and battle.state.turn == battle.defender else None

    def fired(self, battle: Battle, fighter: Fighter, gun: Wielded) -> Interlude:
        return _listen(battle, fighter, gun) if is_audible(battle, fighter, gun) else ()

    def startled(self, battle: Battle, fighter: Fighter, by: Fighter) -> Interlude:
        return _spot(battle, fighter, by) if _on_watch(fighter) else ()

    def status(self, battle: Battle, seat: int | None) -> list[str]:
        if not _quiet(battle):
            return ["Alarm raised"]
        lines = ["Alarm not raised"]
        lines += [f"{each.name} is about to raise it" for each in _spotters(battle)]
        if battle.state.round >= _LATE_ROUND - 1:
            lines.append("From round 5, the attacker's 1 or 2 for Priority raises it")
        return lines

    def marks(self, battle: Battle, seat: int | None) -> list[Mark]:
        return [Mark(each.id, "Spotter") for each in _spotters(battle)] if _quiet(battle) else []


def post_sentries(battle: Battle, rule: str, prizes: tuple[Point, ...]) -> Flow[Zone]:
    """Set the defenders up, and give their zone."""
    anywhere = Zone(rule, "on watch, anywhere")
    watch = Plan(prizes, standoff=6, elbow_room=7, on_watch=True)
    yield from set_up_gang(battle, sides(battle)[1], anywhere, watch)
    return anywhere


def glimpse(battle: Battle, attacker: Fighter, reach: float) -> Glimpse | None:
    """The best chance that any sentry within `reach` has of spotting the attacker."""
    base, found = battle.base(attacker), []
    for sentry in battle.enemies(attacker):
        if not _on_watch(sentry) or sentry.blinded or not within(battle, sentry, attacker, reach):
            continue
        close, scanner = within(battle, sentry, attacker, _TOO_CLOSE), battle.has(sentry, _SCANNER)
        if not (close or scanner or faces(sentry, base)) or not in_sight(battle, sentry, base):
            continue
        screen = Cover.OPEN if close else cover(battle, sentry, attacker)
        modifiers = [
            Modifier(-(attacker.posture is not Posture.UPRIGHT), "Prone", _SPOT),
            Modifier(int(scanner), "Bio-scanner", _SCANNER),
        ]
        need = max(2, _TO_SPOT[screen] - sum([each.amount for each in modifiers]))
        terms = ["Within 3″" if close else screen.title, itemised(modifiers)]
        found.append(Glimpse(sentry, need, ", ".join(filter(None, terms))))
    return min(found, key=lambda each: each.need, default=None)


def _quiet(battle: Battle) -> bool:
    return not battle.state.mission.alarm


def _on_watch(fighter: Fighter) -> bool:
    return fighter.sentry and fighter.posture is not Posture.INJURED


def _spotters(battle: Battle) -> list[Fighter]:
    defenders = battle.on_table(sides(battle)[1])
    return [each for each in defenders if each.ready and each.posture is not Posture.INJURED]


def _raise_alarm(battle: Battle, cause: str) -> None:
    state = battle.state
    state.mission.alarm = True
    state.cut_short = state.phase not in (Phase.END, Phase.ROUND_END)
    for fighter in battle.fighters:
        fighter.sentry = False
    battle.note("alarm", _ALARM, battle.defender, "The alarm is raised", cause)


def _listen(battle: Battle, fighter: Fighter, gun: Wielded) -> Flow[None]:
    noise = noise_of(battle, fighter, gun)
    title = f"Is the shot heard? 2D6 + {noise}, needing {HEARD_ON}"
    if (yield from battle.roll(fighter.seat, _ALARM, title, 2)) + noise >= HEARD_ON:
        _raise_alarm(battle, f"The sentries hear {fighter.name}'s {gun.name}.")


def _watch(battle: Battle) -> Flow[Phase]:
    """The defender's turn, until the alarm."""
    attacker, defender = sides(battle)
    player = battle.players[defender]
    if player.bottled and not player.steadied:
        player.steadied = True
        yield from bottle.check_to_stay(battle, defender)
    if spotters := _spotters(battle):
        _raise_alarm(battle, f"{spotters[0].name} shouts a warning.")
        return Phase.END
    if pool := [each.id for each in battle.on_table(defender) if _on_watch(each)]:
        (chosen,) = yield Draw(defender, pool)
        battle.state.activation = Activation(chosen, left=0, may_turn=False)
        yield from _wander(battle, battle.fighter[chosen])
        yield from nerve.test_nerves(battle)
        battle.state.activation = None
        yield from _look_about(battle)
    battle.state.turn = attacker
    return Phase.TURN if any(each.ready for each in battle.on_table(attacker)) else Phase.END


def _wander(battle: Battle, sentry: Fighter) -> Flow[None]:
    if sentry.posture is Posture.PINNED:
        injuries.stand(battle, sentry, _MOVE)
        return
    if foes(battle, sentry):
        return
    seat = yield from _roll_for_control(battle, sentry)
    yield from traps.risk_nearby(battle, sentry)
    worked_a_door = yield from _work_a_door(battle, sentry, seat, "before")
    if not is_up(sentry):
        return
    stride = Stride(move(battle, sentry), _MOVE, "wanders", chooser=seat)
    prompt = f"Move the sentry {sentry.name} up to {inches(stride.allowance)}, and face it any way."
    yield from movement.ask_move(battle, sentry, stride, prompt)
    yield from traps.risk_nearby(battle, sentry)
    if not worked_a_door:
        yield from _work_a_door(battle, sentry, seat, "after")


def _roll_for_control(battle: Battle, sentry: Fighter) -> Flow[int]:
    attacker, defender = sides(battle)
    purpose = f"For who moves {sentry.name}"
    first = yield from d6(attacker, purpose, _MOVE)
    rolls = first, (yield from d6(defender, f"{purpose}, against a {first}", _MOVE, first))
    seat = attacker if rolls[0] > rolls[1] else defender
    battle.note(
        "sentry",
        _MOVE,
        seat,
        f"{sentry.name} stirs: the attacker's die against the defender's",
        f"{battle.players[seat].name} move the sentry.",
        dice=Dice(D6.name, rolls, (seat == attacker, seat == defender)),
        fighter=sentry.id,
    )
    return seat


def _work_a_door(battle: Battle, sentry: Fighter, seat: int, when: str) -> Flow[bool]:
    near = {door.id: door for door in doors.within_reach(battle, sentry)} if is_up(sentry) else {}
    if not near:
        return False
    choices = {id_: f"{'Shut' if door.open else 'Open'} the door" for id_, door in near.items()}
    prompt = f"The sentry {sentry.name} may work a door {when} moving."
    chosen = yield from battle.may_pick(
        seat, "sentry-door", _MOVE, prompt, choices, fighter=sentry.id
    )
    if chosen:
        yield from doors.operate(battle, near[chosen], seat, sentry.name, _MOVE)
    return chosen is not None


def _look_about(battle: Battle) -> Flow[None]:
    attacker, defender = sides(battle)
    for sentry in battle.on_table(defender):
        if sentry.sentry and (engaged := foes(battle, sentry)):
            yield from _spot(battle, sentry, engaged[0])
    reach = yield from battle.roll(defender, _SPOT, "How far the sentries see, in inches", 2)
    for fighter in battle.on_table(attacker):
        chance = glimpse(battle, fighter, reach) if fighter.place is Place.TABLE else None
        if chance is None:
            continue
        title = f"{chance.sentry.name} looks towards {fighter.name}, needing {chance.need}+"
        face = yield from d6(defender, title, _SPOT, chance.need)
        dice = Dice(D6.name, (face,), (face >= chance.need,))
        battle.note("roll", _SPOT, defender, title, f"{chance.terms}.", dice=dice)
        if face >= chance.need:
            yield from _spot(battle, chance.sentry, fighter)


def _spot(battle: Battle, sentry: Fighter, intruder: Fighter) -> Flow[None]:
    sentry.sentry, sentry.ready = False, True
    title, note = (
        f"{sentry.name} spots {intruder.name}",
        "Unless silenced, it will raise the alarm.",
    )
    battle.note(
        "spotted", _SPOTTER, sentry.seat, title, note, fighter=sentry.id, target=intruder.id
    )
    if not is_active(battle, sentry):
        return
    if not faces(sentry, battle.base(intruder)):
        forced.turn(battle, sentry, bearing(sentry.at, intruder.at), _SPOTTER)
    if (yield from check(battle, sentry, "initiative", "quick on the draw", _SPOTTER)):
        prompt = f"{sentry.name} may shoot at {intruder.name}."
        yield from snap_shot(battle, sentry, _SPOTTER, prompt, only=intruder)
