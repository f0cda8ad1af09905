"""Attack, defence and casting rolls, with their innate symbols and re-rolls."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple

from wartable.engine.events import Dice
from wartable.engine.options import Done, Option
from wartable.engine.requests import Ask, Die, Flow, Roll
from wartable.underworlds import timing, tokens
from wartable.underworlds.battle import Battle
from wartable.underworlds.characteristics import Applied, changes
from wartable.underworlds.dice import CRITICAL, judged, symbol_name
from wartable.underworlds.moments import Moment, When
from wartable.underworlds.options import PickSymbol, Reroll
from wartable.underworlds.state import Fighter

REROLL_RULE = "underworlds.dice.re-roll"

_KEEP = Done(label="Keep the roll")
_ROLL = Done(label="Roll them")


class Purpose(NamedTuple):
    """What a roll is for, as the log puts it."""

    kind: str
    title: str
    rule: str
    note: str = ""


@dataclass(slots=True)
class _Table:
    """The dice of one roll."""

    fighter: Fighter
    die: Die
    successes: Callable[[], Collection[str]]
    good: Collection[str]
    faces: list[str]
    innate: tuple[str, ...]

    @property
    def symbols(self) -> tuple[str, ...]:
        return (*self.faces, *self.innate)

    def roll(self, number: int, purpose: str, rule: str) -> Roll:
        return Roll(self.fighter.seat, self.die, number, self._worth, purpose, rule, self.good)

    def shown(self) -> Dice:
        return judged(self.die, self.symbols, self.good)

    def _worth(self, face: str) -> int:
        return (face in self.good) + (face == CRITICAL)


def make_roll(
    battle: Battle,
    fighter: Fighter,
    die: Die,
    number: int,
    successes: Callable[[], Collection[str]],
    moment: Moment,
    purpose: Purpose,
) -> Flow[Dice]:
    """The dice that stand in the end. Paying for a re-roll may change the `successes`."""
    innate = yield from _pick_innate(battle, fighter, die, moment, successes)
    table = _Table(fighter, die, successes, successes(), [], innate)
    if number:
        whose = "" if fighter.name in purpose.title else f" for {fighter.name}"
        words = f"{purpose.title}{whose}. {purpose.note}"
        table.faces += yield table.roll(number, words, purpose.rule)
    note = f"{purpose.note} Innate {symbol_name(innate[0])}.".strip() if innate else purpose.note
    roll = table.shown()
    battle.note(
        purpose.kind,
        purpose.rule,
        fighter.seat,
        purpose.title,
        note,
        roll,
        fighter=fighter.id,
    )
    allowances = changes(battle, fighter, "re-roll", moment)
    if allowances:
        fitting = [each for each in allowances if each[0].value.die in (die.name, None)]
        yield from _offer_rerolls(battle, table, fitting)
        roll = table.shown()
    if roll.faces:
        failures = roll.successes.count(False)
        roles = moment.roles | {"actor": fighter}
        rolled = Moment(When.ROLL, roles, moment.attack, moment.weapon, fighter.seat, failures)
        yield from timing.announce(battle, rolled)
    return roll


def _pick_innate(
    battle: Battle,
    fighter: Fighter,
    die: Die,
    moment: Moment,
    successes: Callable[[], Collection[str]],
) -> Flow[tuple[str, ...]]:
    innate = changes(battle, fighter, "innate", moment)
    symbols = innate and sorted({each.value for each, _ in innate if each.value in die.faces})
    if not symbols:
        return ()
    good = successes()
    options = [
        PickSymbol(each, label=f"Innate {symbol_name(each)}" + " (a success)" * (each in good))
        for each in symbols
    ]
    prompt = f"Pick the innate symbol for {fighter.name}’s roll."
    pick = yield Ask(fighter.seat, "innate", prompt, "underworlds.modifier.innate", lambda: options)
    return (pick.symbol,)


def _offer_rerolls(battle: Battle, table: _Table, allowances: list[Applied]) -> Flow[None]:
    fighter = table.fighter
    fresh = list(range(len(table.faces)))
    while fresh and not fighter.out:
        allowances = [each for each in allowances if each[0].value.cost in ("", *fighter.counters)]
        if not allowances:
            return
        pick = yield _ask(table, fresh, allowances, [])
        if not isinstance(pick, Reroll):
            return
        used = next(each for each in allowances if each[1].card == pick.source)
        allowances.remove(used)
        (change, source), picked = used, []
        if change.value.whole:
            picked, fresh = fresh, []
        while fresh and isinstance(pick, Reroll):
            picked.append(next(index for index in fresh if table.faces[index] == pick.face))
            fresh.remove(picked[-1])
            if not fresh or len(picked) == change.value.most:
                break
            pick = yield _ask(table, fresh, [used], picked)
        if change.value.cost:
            yield from tokens.remove_counter(battle, fighter, change.value.cost, source)
            table.good = table.successes()
        again = yield table.roll(len(picked), f"Re-roll for {fighter.name}", REROLL_RULE)
        for index, face in zip(picked, again, strict=True):
            table.faces[index] = face
        battle.note(
            "reroll",
            REROLL_RULE,
            fighter.seat,
            f"{fighter.name} re-rolls",
            f"{_means(used)}.",
            table.shown(),
            fighter=fighter.id,
            again=tuple(picked),
        )


def _ask(table: _Table, fresh: list[int], allowances: list[Applied], picked: list[int]) -> Ask:
    name, done = table.fighter.name, _ROLL if picked else _KEEP
    by_card: dict[str, Applied] = {}
    for each in allowances:
        by_card.setdefault(each[1].card, each)
    terms = {card: change.value for card, (change, _) in by_card.items()}
    return Ask(
        table.fighter.seat,
        "reroll",
        "Pick another die to re-roll, or roll." if picked else f"Re-roll for {name}, or keep it?",
        REROLL_RULE,
        partial(_options, table, fresh, by_card, done),
        about={
            "fighter": table.fighter.id,
            "dice": table.shown(),
            "fresh": tuple(fresh),
            "picked": tuple(picked),
            "costs": {card: each.cost for card, each in terms.items()},
            "counts": {
                card: (len(fresh) if each.whole else 1, each.most or len(fresh) + len(picked))
                for card, each in terms.items()
            },
        },
        decline=done,
    )


def _options(
    table: _Table, fresh: list[int], by_card: dict[str, Applied], done: Done
) -> list[Option]:
    faces = dict.fromkeys([table.faces[index] for index in fresh])
    options = [
        _reroll(card, face, _means(each)) for card, each in by_card.items() for face in faces
    ]
    return [*options, done]


@lru_cache(maxsize=1024)
def _reroll(card: str, face: str, means: str) -> Reroll:
    return Reroll(card, face, label=f"Re-roll {symbol_name(face)} ({means})")


def _means(allowance: Applied) -> str:
    change, source = allowance
    if change.value.whole:
        return f"{source.title}: all the dice"
    return f"Spend {change.value.cost}" if change.value.cost else source.title
