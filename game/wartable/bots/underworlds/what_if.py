"""Trying things out on a copy of a battle, by the rules themselves but with nobody reacting."""

from collections.abc import Callable, Iterable
from typing import Any

from wartable.engine.chance import Stream
from wartable.engine.options import Option
from wartable.engine.requests import Ask, Flow
from wartable.geometry.hexes import Hex
from wartable.underworlds import damage, spells, targeting, timing, traps
from wartable.underworlds.battle import Battle
from wartable.underworlds.characteristics import attack_damage
from wartable.underworlds.moments import Attack, Moment, Outcome, When
from wartable.underworlds.state import CHARGE, MOVE, Deed, Fighter


def copy_of(battle: Battle) -> Battle:
    copy = battle.content.battle(battle.state.copy(), [])
    copy.field, copy.rehearsal = battle.field, True
    return copy


def _least(ask: Ask) -> Option:
    return ask.decline or ask.offer()[0]


def play_out(flow: Flow[object], choose: Callable[[Ask], Option] = _least) -> None:
    """By default, whatever it sets off is declined if it can be. Dice fall in one fixed way."""
    stream = Stream(0)
    answer: Any = None
    try:
        while True:
            request = flow.send(answer)
            answer = choose(request) if isinstance(request, Ask) else stream.answer(request)
    except StopIteration:
        return


def walked(battle: Battle, fighter: str, path: Iterable[Hex]) -> Battle:
    """A copy in which the fighter has entered each hex, and met what lies there."""
    copy = copy_of(battle)
    moved, bit, lethal = copy.fighter[fighter], copy.field.bit, copy.lethal_hexes()
    for hex_ in path:
        if moved.at:
            moved.at = hex_
            if bit[hex_] & lethal:
                play_out(damage.deal(copy, moved, 1, damage.LETHAL_HEX))
            if copy.state.traps:
                play_out(traps.spring(copy, moved))
    return copy


def mark_moved(battle: Battle, fighter: Fighter, action: str) -> None:
    """Give the token and record the deeds of a Move or a Charge."""
    battle.state.deeds += (Deed(MOVE, fighter.id),)
    if action == CHARGE:
        fighter.tokens = targeting.after_charging(fighter.tokens)
        battle.state.deeds += (Deed(CHARGE, fighter.id),)
    else:
        fighter.tokens += (MOVE,)


def announce(battle: Battle, moment: Moment) -> None:
    """Set off whatever waits for the moment."""

    def flow() -> Flow[None]:
        yield from timing.announce(battle, moment)

    play_out(flow())


def struck(battle: Battle, attack: Attack, outcome: Outcome) -> Battle:
    """A copy in which the attack has ended so, short of any drive back."""
    copy = copy_of(battle)
    attacker, target = copy.fighter[attack.attacker.id], copy.fighter[attack.target.id]
    play_out(_land(copy, Attack(attacker, target, attack.weapon, attack.charge, outcome)))
    return copy


def _land(battle: Battle, attack: Attack) -> Flow[None]:
    attacker = attack.attacker
    if attack.succeeded:
        amount = attack_damage(battle, attacker, attack.moment())
        cause = damage.Cause(attack.weapon.name, "", attacker.seat, attacker, attack)
        yield from damage.deal(battle, attack.target, amount, cause)
        battle.state.deeds += (Deed("hit", attacker.id),)
        if attack.weapon.spell:
            yield from spells.record_cast(battle, attacker, attack.moment())
    yield from timing.announce(battle, attack.moment(When.AFTER_ATTACK))
