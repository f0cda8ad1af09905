"""The fantasy battle's luck: each roll that needed a number."""

from collections.abc import Iterator

from wartable.engine.dice import two_dice
from wartable.engine.events import Event
from wartable.engine.game import Game
from wartable.engine.record import How
from wartable.fantasy import charges, forecast
from wartable.fantasy.battle import Battle
from wartable.practice.review_luck import throws
from wartable.practice.review_terms import Trial, trial_of

HITS, BLOCKS, CHARGES, SPELLS = "Hits", "Blocks", "Charges", "Spells"
DISPELS, MORALE = "Dispelling contests", "Morale tests"
LUCK = {
    HITS: "Rolls to hit, with shots, blows and spells. A re-roll counts as another die.",
    BLOCKS: "Rolls to block that succeeded.",
    CHARGES: "Charge rolls that got there.",
    SPELLS: "Casting rolls that reached the casting value.",
    DISPELS: "Enemy spells dispelled, and its own kept from being dispelled.",
    MORALE: "Morale tests and tests to rally that were passed.",
}


def trials(game: Game, chapter: int) -> Iterator[Trial]:
    record = game.chapters[chapter]
    picked = {entry.events for entry in record.tail if entry.how is How.PICKED}
    for number, event in enumerate(record.events):
        seat, data = event.seat, event.data
        if seat is None or not event.dice or number in picked:
            continue
        if event.kind in ("hit-roll", "block-roll") and event.dice.faces:
            yield _each_die(event, seat)
        elif event.kind == "cast":
            chance = two_dice(game.content.spells[data["spell"]].casting_value)
            yield trial_of(seat, SPELLS, chance, [data["works"]], _words(event))
        elif event.kind == "morale":
            chance = 1 - two_dice(data["nerve"])
            yield trial_of(seat, MORALE, chance, [data["holds"]], _words(event))
        elif event.kind == "dispel" and number - 1 not in picked:
            yield trial_of(1 - seat, DISPELS, forecast.DISPELS, [data["gone"]], _words(event))
            yield trial_of(seat, DISPELS, 1 - forecast.DISPELS, [not data["gone"]], _words(event))
        elif event.kind == "charge-roll":
            yield from _charge(game, chapter, event, seat)


def _words(event: Event) -> str:
    return f"{event.title}: {event.note.partition('.')[0]}"


def _each_die(event: Event, seat: int) -> Trial:
    assert event.dice
    need = event.data["need"]
    passes = [int(face) >= need for face in event.dice.faces]
    words = f"{event.title}: {sum(passes)} of {len(passes)} on {need}+"
    return trial_of(
        seat, HITS if event.kind == "hit-roll" else BLOCKS, (7 - need) / 6, passes, words
    )


def _charge(game: Game, chapter: int, event: Event, seat: int) -> Iterator[Trial]:
    """What it needed is measured after any overwatch."""
    for throw in throws(game, chapter):
        if throw.told and throw.told.kind == event.kind:
            battle = Battle(throw.state, game.content, [])
            unit, target = (battle.unit[event.data[each]] for each in ("unit", "target"))
            if chance := two_dice(charges.roll_needed(battle, unit, target)):
                yield trial_of(seat, CHARGES, chance, [event.data["home"]], _words(event))
