"""Nerve tests, being Broken and running for cover; and all else that follows an attack."""

from collections.abc import Sequence

from wartable.engine.requests import Flow, Interlude
from wartable.engine.words import inches
from wartable.underhive import movement, pieces, traps
from wartable.underhive.battle import Battle, Shock
from wartable.underhive.characteristics import move
from wartable.underhive.checks import check
from wartable.underhive.measuring import active_friends, reaches
from wartable.underhive.sight import in_sight
from wartable.underhive.state import Fighter, Place, Posture
from wartable.underhive.status import Status, is_active, status
from wartable.underhive.strides import Manner, Stride
from wartable.underhive.terrain import NAMES, Kind
from wartable.underhive.words import Modifier

NERVE_RANGE = 3.0
GRISLY_RANGE = 9.0


def test_nerves(battle: Battle) -> Interlude:
    """For each casualty since the last call. Call it once a whole attack is over."""
    return _aftermath(battle) if battle.shocks and not battle.dying else ()


def _aftermath(battle: Battle) -> Flow[None]:
    while battle.shocks:
        shock = battle.shocks.pop(0)
        if shock.fighter.place is Place.OUT:
            yield from _drop_traps(battle, shock.fighter)
        queue = must_test(battle, shock)
        while queue := [each for each in queue if is_active(battle, each)]:
            prompt = f"{shock.fighter.name} is down. Choose who takes a Nerve test next."
            seat = shock.fighter.seat
            fighter = yield from battle.next_of(seat, "order", "nerve.test", prompt, queue)
            close = reaches(battle, battle.base(fighter), shock.base, NERVE_RANGE)
            grisly = [Modifier(-2, "A grisly end", "nerve.test")] if shock.grisly and close else []
            yield from nerve_test(battle, fighter, grisly)


def must_test(battle: Battle, shock: Shock) -> list[Fighter]:
    """Those whom a casualty puts to a Nerve test."""
    friends = battle.friends(shock.fighter)
    return [each for each in friends if _shaken(battle, each, shock) and is_active(battle, each)]


def _shaken(battle: Battle, fighter: Fighter, shock: Shock) -> bool:
    base = battle.base(fighter)
    if reaches(battle, base, shock.base, NERVE_RANGE):
        return True
    near = shock.grisly and reaches(battle, base, shock.base, GRISLY_RANGE)
    return near and in_sight(battle, fighter, shock.base)


def steadying_friends(battle: Battle, fighter: Fighter, rule: str) -> Modifier:
    return Modifier(len(active_friends(battle, fighter, NERVE_RANGE)), "Active friends", rule)


def nerve_test(battle: Battle, fighter: Fighter, modifiers: Sequence[Modifier] = ()) -> Flow[None]:
    modifiers = [steadying_friends(battle, fighter, "nerve.test"), *modifiers]
    if (yield from check(battle, fighter, "cool", "Nerve test", "nerve.test", modifiers)):
        return
    title = f"{fighter.name} {'panics again' if fighter.broken else 'is Broken'}"
    fighter.broken = True
    battle.note("broken", "broken.no-actions", fighter.seat, title, fighter=fighter.id)
    yield from run_for_cover(battle, fighter)


def rally(battle: Battle, fighter: Fighter, rule: str) -> None:
    fighter.broken = False
    battle.note("rallied", rule, fighter.seat, f"{fighter.name} rallies", fighter=fighter.id)


def run_for_cover(battle: Battle, fighter: Fighter) -> Flow[None]:
    """It risks what an action would. The caller tests nerves afterwards."""
    if status(battle, fighter) is Status.ENGAGED:
        return
    lairs = yield from traps.risk_lairs(battle, fighter)
    if fighter.place is Place.TABLE:
        yield from _run(battle, fighter)
        yield from traps.risk_lairs(battle, fighter, lairs)


def _run(battle: Battle, fighter: Fighter) -> Flow[None]:
    if fighter.posture is Posture.UPRIGHT:
        title = f"How far {fighter.name} can run"
        length: float = yield from battle.roll(fighter.seat, "broken.run", title, 2)
        verb = "runs for cover"
    else:
        length, verb = move(battle, fighter) / 2, "crawls for cover"
    prompt = f"{fighter.name} {verb}: up to {inches(length)}, and out of sight if it can."
    stride = Stride(length, "broken.run", verb, Manner.RUN)
    yield from movement.ask_move(battle, fighter, stride, prompt)


def _drop_traps(battle: Battle, fighter: Fighter) -> Flow[None]:
    kinds, fighter.traps = map(Kind, fighter.traps), ()
    for kind in kinds:
        rule, name = "tactics.set-trap", NAMES[kind]
        title = f"{fighter.name}'s {name} goes off on a 1, and drops on 2 or 3"
        face = yield from battle.roll(fighter.seat, rule, title)
        if face <= 3:
            trap = pieces.add(battle, kind, fighter.at, rule, fighter.seat, f"The {name} drops")
            if face == 1:
                yield from traps.fire(battle, trap)
