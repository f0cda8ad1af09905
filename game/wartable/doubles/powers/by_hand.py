"""Rules that Wartable does not enforce, which a player applies and the log records."""

from wartable.doubles.battle import Battle, refusal
from wartable.doubles.options import ByHand
from wartable.doubles.powers import effects
from wartable.doubles.powers.boons import Boon, Change, Stat, Until
from wartable.engine.requests import Flow


def check(battle: Battle, seat: int, answer: ByHand) -> None:
    if answer.what not in set(Stat) or answer.until not in set(Until):
        raise refusal("ability.by-hand", "That cannot be applied by hand.")


def apply(battle: Battle, seat: int, answer: ByHand) -> Flow[None]:
    changes = (Change(Stat(answer.what), answer.amount),)
    effects.grant(battle, Boon(answer.source, seat, answer.unit, Until(answer.until), changes))
    yield from ()
