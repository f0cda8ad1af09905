"""The battle log. The rolls of one batch of attacks make one entry."""

from collections.abc import Sequence

from wartable.doubles.powers.rolls import COMMAND_REROLL
from wartable.engine.events import Dice, Event
from wartable_app.tables.doubles import livery
from wartable_app.tables.kit import LogEntry, grouped, noting_picks
from wartable_app.tables.pieces import NamedDice
from wartable_app.tables.tally import FACES, Tally

_POOLS = {
    **{f"{each}-roll": each.capitalize() for each in ("hit", "wound", "save", "hazard")},
    "feel-no-pain-roll": "Feel No Pain",
}
_AMOUNTS = {"attacks-roll": "Attacks", "damage-roll": "Damage", "amount-roll": "Amount"}
_OPENING = "hit-roll", "auto-hit"
_GOING = (
    "moved",
    "advanced",
    "fell back",
    "scouted",
    "surged",
    "charged",
    "piled in",
    "consolidated",
)
"""A title that ends so reads well with the distance after it."""
_NOTED = "critical", "precision", "stratagem"
_IN_A_BATCH = {*_POOLS, *_AMOUNTS, "auto-hit", "re-roll", "critical", "precision", "damage"} - {
    "hazard-roll"
}


def tally(event: Event, need: int = 0) -> Tally | None:
    """Of a roll whose dice each count by themselves. A re-roll is given its `need`."""
    dice = event.dice
    if dice is None or not (event.kind in _POOLS or (need and dice.successes)):
        return None
    need = event.data.get("need", need)
    expected = round(len(dice.faces) * max(0, FACES + 1 - need) / FACES, 1)
    name = _POOLS.get(event.kind, "Re-roll") + (f" {need}+" if need <= FACES else ", none")
    die = "defence" if event.data.get("roll", event.kind).startswith(("save", "feel")) else dice.die
    return Tally(
        die, dice.faces, dice.successes, need, name, expected, event.title, event.note, event.rule
    )


def entries(events: Sequence[Event]) -> list[LogEntry]:
    return [noting_picks(_entry(group), group) for group in grouped(events, _belongs)]


def _is_batch(group: list[Event]) -> bool:
    return (
        group[0].kind == "attack"
        or group[0].kind in _POOLS
        or group[0].kind in (*_OPENING, "attacks-roll")
    )


def _belongs(event: Event, group: list[Event]) -> bool:
    kind, last = event.kind, group[-1]
    if _is_batch(group):
        if kind in (*_OPENING, "attacks-roll"):
            return all(
                each.kind in ("attack", "attacks-roll", "re-roll", "stratagem") for each in group
            )
        return kind in _IN_A_BATCH or event.data.get("ability") == COMMAND_REROLL
    if kind == "moved":
        return last.kind == "advance-roll" and last.data["unit"] == event.data["unit"]
    if kind == "destroyed":
        return last.kind == "casualties" and last.data["unit"] == event.data["unit"]
    if kind == last.kind == "deployed":
        return {event.data["move"], last.data["move"]} == {"deploy"}
    return kind == last.kind == "held" and event.seat == last.seat


def _entry(group: list[Event]) -> LogEntry:
    first, last = group[0], group[-1]
    side = None if first.seat is None else livery(first.seat)
    if _is_batch(group):
        return _batch(side, group)
    if len(group) > 1 and first.kind == "deployed":
        return LogEntry(None, f"{len(group)} units deployed", f"Last: {last.title}.", first.rule)
    if len(group) > 1 and first.kind == "held":
        return LogEntry(side, f"{len(group)} units stood still", "", first.rule)
    if first.kind == "moved" and first.note and first.title.endswith(_GOING):
        return LogEntry(side, f"{first.title} {first.note.rstrip('.')}", "", first.rule)
    dice = tuple([each.dice for each in group if each.dice])
    note = " ".join(each.note for each in group[::-1] if each.note)
    if last.kind == "moved" and last.note:
        note = f"It went {note}"
    return LogEntry(side, last.title, note, last.rule, dice, first.kind in ("round", "turn"))


def _batch(side: int | None, group: list[Event]) -> LogEntry:
    head = next((each for each in group if each.kind in _OPENING), group[0])
    rolls, notes, need = list[Dice](), list[str](), 0
    for event in group:
        need = event.data.get("need", need)
        if counted := tally(event, need):
            rolls.append(counted)
        elif dice := event.dice:
            name = _AMOUNTS.get(event.kind, "Re-roll")
            rolls.append(
                NamedDice(dice.die, dice.faces, (), name, event.title, event.note, event.rule)
            )
        elif event.kind in _NOTED:
            notes.append(f"{event.title}.")
        elif event.kind in ("damage", "auto-hit"):
            notes.append(event.note)
    return LogEntry(side, head.title, " ".join(notes), head.rule, tuple(rolls))
