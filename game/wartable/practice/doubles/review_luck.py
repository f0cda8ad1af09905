"""Doubles' luck: each roll that needed a number, as it first fell."""

from collections.abc import Iterator

from wartable.doubles import shock
from wartable.doubles.battle import Battle
from wartable.doubles.combat.terms import NEVER
from wartable.doubles.powers import effects
from wartable.doubles.powers.boons import Stat
from wartable.engine.dice import two_dice
from wartable.engine.events import Event
from wartable.engine.game import Game
from wartable.engine.record import CHANCES, How
from wartable.engine.requests import Roll
from wartable.practice.review_luck import throws
from wartable.practice.review_terms import Trial, trial_of

HITS, WOUNDS, SAVES, PAIN = "Hits", "Wounds", "Saves", "Feel No Pain"
CHARGES, SHOCK = "Charges", "Battle-shock"
LUCK = {
    HITS: "Hit rolls that succeeded, before any re-roll.",
    WOUNDS: "Wound rolls that succeeded, before any re-roll.",
    SAVES: "Saves that were made, before any re-roll.",
    PAIN: "Wounds that were ignored.",
    CHARGES: "Charge rolls that reached the nearest target, before any re-roll.",
    SHOCK: "Battle-shock rolls that were passed, before any re-roll.",
}
_POOLS = {"hit-roll": HITS, "wound-roll": WOUNDS, "save-roll": SAVES, "feel-no-pain-roll": PAIN}
_PAIRS = {"doubles.charge.roll": "charge-roll", "doubles.core.battle-shock": "shock"}


def trials(game: Game, chapter: int) -> Iterator[Trial]:
    record = game.chapters[chapter]
    rolled = {entry.events for entry in record.tail if entry.how is How.CHANCE}
    rolled -= {entry.events for entry in record.tail if entry.how is How.PICKED}
    for number, event in enumerate(record.events):
        if event.kind in _POOLS and number in rolled and not event.data.get("again"):
            yield from _each_die(event)
    if any(each.kind in _PAIRS.values() for each in record.events):
        yield from _pairs(game, chapter)


def _each_die(event: Event) -> Iterator[Trial]:
    need = event.data["need"]
    if event.dice and event.seat is not None and 1 < need < NEVER:
        passes = [int(face) >= need for face in event.dice.faces]
        words = f"{event.title}: {sum(passes)} of {len(passes)} on {need}+"
        yield trial_of(event.seat, _POOLS[event.kind], (NEVER - need) / 6, passes, words)


def _pairs(game: Game, chapter: int) -> Iterator[Trial]:
    """Their events tell of the dice after any re-roll, so the first throw is looked up."""
    record, seen = game.chapters[chapter], set[int]()
    entries = [e for e in record.tail if e.kind == Roll.kind and e.how in CHANCES]
    for throw, entry in zip(throws(game, chapter), entries, strict=False):
        kind, later = _PAIRS.get(throw.request.rule), range(len(throw.before), len(record.events))
        number = next((each for each in later if record.events[each].kind == kind), None)
        if number is None or number in seen:
            continue
        seen.add(number)
        battle, data = Battle(throw.state, game.content, []), record.events[number].data
        unit, total = battle.unit[data["unit"]], sum(entry.answer)
        if kind == "shock":
            need = shock.leadership(battle, unit) - effects.total(battle, unit, Stat.LEADERSHIP)
        else:
            need = data["need"]
        if not throw.picked and 0 < two_dice(need) < 1:
            title, what = (SHOCK, "for battle-shock") if kind == "shock" else (CHARGES, "to charge")
            words = f"{unit.name} rolled {total} {what}, needing {need}"
            yield trial_of(unit.seat, title, two_dice(need), [total >= need], words)
