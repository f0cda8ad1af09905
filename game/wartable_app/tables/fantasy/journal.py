"""The battle log and the score. All the events of one attack make one entry."""

from collections.abc import Sequence

from wartable.engine.events import Dice, Event
from wartable.engine.view import View
from wartable.engine.words import counted, listed
from wartable.fantasy.state import State
from wartable_app.tables.kit import LogEntry, ScoreLine, grouped, noting_picks
from wartable_app.tables.pieces import SideDice
from wartable_app.tables.tally import Tally

ROLLS = ("hit-roll", "block-roll")
_IN_AN_ATTACK = (*ROLLS, "mishap", "dispersed", "template", "lost", "casualties", "destroyed")
_VERBS = {"ranged": "shot", "melee": "struck", "spell": "blasted"}
_LONG_TOLD = "courage", "close", "carried"
"""Moves whose titles do not read well with a distance on the end."""


def tally(event: Event) -> Tally:
    """Of a roll to hit or to block."""
    dice, data = event.dice, event.data
    assert dice is not None
    step = event.kind.removesuffix("-roll").capitalize()
    name = f"{'Re-roll' if data['again'] else step} {data['need']}+"
    die = "defence" if event.kind == "block-roll" else dice.die
    told = event.title, event.note, event.rule
    return Tally(die, dice.faces, dice.successes, data["need"], name, data["expected"], *told)


def entries(events: Sequence[Event], view: View) -> list[LogEntry]:
    return [noting_picks(_entry(group, view), group) for group in grouped(events, _belongs)]


def _belongs(event: Event, group: list[Event]) -> bool:
    first, last = group[0], group[-1]
    if first.kind == "hit-roll" and event.kind == "hit-roll":
        over = last.kind in ("casualties", "destroyed")
        return not over and event.data["unit"] == first.data["unit"]
    if first.kind == "hit-roll" and event.kind in _IN_AN_ATTACK:
        if event.kind in ("casualties", "destroyed"):
            struck = [each.data["unit"] for each in group if each.kind == "block-roll"]
            return event.data["unit"] in struck
        return last.kind not in ("casualties", "destroyed")
    if event.kind == "dispel":
        return last.kind == "roll"
    if event.kind == "moved":
        return last.kind == "roll" and last.data.get("unit") == event.data["unit"]
    if event.kind == "charge-roll":
        return last.kind == "declared"
    return event.kind == last.kind == "deployed"


def _entry(group: list[Event], view: View) -> LogEntry:
    first, last = group[0], group[-1]
    dice = tuple([each.dice for each in group if each.dice])
    if first.kind == "hit-roll":
        return _attack(group, view)
    if first.kind == "deployed" and len(group) > 1:
        return LogEntry(None, f"{len(group)} units deployed", f"Last: {last.title}.", first.rule)
    if last.kind == "dispel":
        sided = [_sided(each.dice, each.seat or 0) for each in group if each.dice]
        return LogEntry(first.seat, last.title, last.note, last.rule, tuple(sided))
    if last.kind == "moved" and len(group) > 1:
        note = f"{first.note} It went {last.note}" if last.note else first.note
        return LogEntry(first.seat, last.title, note.strip(), last.rule, dice)
    if last.kind == "moved" and last.note:
        if last.data["move"] in _LONG_TOLD:
            return LogEntry(first.seat, last.title, f"It went {last.note}", last.rule)
        return LogEntry(first.seat, f"{last.title} {last.note.rstrip('.')}", "", last.rule)
    heading = first.kind in ("round", "turn")
    return LogEntry(first.seat, first.title, last.note, last.rule, dice, heading)


def _sided(dice: Dice, seat: int) -> Dice:
    return SideDice(dice.die, dice.faces, dice.successes, seat)


def _attack(group: list[Event], view: View) -> LogEntry:
    state: State = view.state
    first, names = group[0], {each.id: each.name for each in state.units}
    aims = [each.data for each in group if each.kind == "hit-roll"]
    targets = listed(dict.fromkeys(names[each["target"]] for each in aims))
    title = f"{names[first.data['unit']]} {_VERBS[first.data['how']]} {targets}"
    weapons = listed(dict.fromkeys(view.content.weapons[each["weapon"]].name for each in aims))
    notes = [f"{weapons}.", *(_told(each) for each in group if each.kind not in ROLLS)]
    if not any(each.kind == "casualties" for each in group):
        blocks = [each for each in group if each.kind == "block-roll"]
        through = _unblocked(blocks)
        if through:
            notes.append(f"{counted(through, 'hit')} got through.")
        elif blocks or not any(each.kind == "template" for each in group):
            notes.append("No hit got through.")
    rolls = tuple([tally(each) for each in group if each.kind in ROLLS])
    return LogEntry(first.seat, title, " ".join(notes), first.rule, rolls)


def _told(event: Event) -> str:
    """Briefly, as a part of an attack."""
    brief = {"dispersed": f"It dispersed {event.note}", "template": event.note}
    brief["mishap"] = f"{event.title}."
    return brief.get(event.kind) or f"{event.title}. {event.note}".strip()


def _unblocked(blocks: Sequence[Event]) -> int:
    """A re-roll adds no hit, but may block one."""
    rolls = [(each.dice, each.data["again"]) for each in blocks if each.dice]
    return sum(len(dice.faces) * (not again) - sum(dice.successes) for dice, again in rolls)


def score_lines(view: View, seat: int) -> list[ScoreLine]:
    state: State = view.state
    lines = [
        ScoreLine(
            f"Round {each.round}: {view.content.quests[each.quest].name}",
            each.points,
            each.condition,
            "fantasy.quest.score",
        )
        if each.quest
        else ScoreLine("Points at the start", each.points)
        for each in state.players[seat].scores
    ]
    return lines or [ScoreLine("No quest was completed", 0, "", "fantasy.quest.score")]
