"""Events grouped into log entries, and where each side's glory came from."""

from collections.abc import Sequence

from wartable.engine.events import Dice, Event
from wartable.engine.view import View
from wartable.underworlds.setup import DEPLOY_RULE
from wartable.underworlds.words import count
from wartable_app.tables.kit import LogEntry, ScoreLine

_HEADINGS = ("round", "end-phase")
_PLACINGS = {"place": "fighters", "feature": "feature tokens"}
_ACTION_TOKENS = (
    "underworlds.move.token",
    "underworlds.charge.sequence",
    "underworlds.guard.action",
)
_FOLLOWS = {
    "attack-roll": ("attack",),
    "defence-roll": ("attack", "attack-roll"),
    "reroll": ("attack", "attack-roll", "defence-roll", "casting-roll"),
    "outcome": ("attack", "attack-roll", "defence-roll"),
    "damage": ("attack", "attack-roll", "defence-roll", "outcome"),
    "cast": ("casting-roll",),
    "spell-fails": ("casting-roll",),
    "glory": ("out",),
    "roll-off": ("roll-off",),
    "roll-off-won": ("roll-off",),
    "chosen": ("gambit",),
    "draw": ("draw", "discard", "score"),
    "place": ("place",),
    "feature": ("feature",),
}
"""The kinds of event that join an entry, and the kinds that such an entry opens with."""


def entries(events: Sequence[Event], view: View) -> list[LogEntry]:
    groups: list[list[Event]] = []
    for index, event in enumerate(events):
        if _goes_without_saying(event, events[index + 1 : index + 2]):
            continue
        if groups and _joins(groups[-1], event):
            groups[-1].append(event)
        else:
            groups.append([event])
    return [_entry(group, view) for group in groups]


def _goes_without_saying(event: Event, following: Sequence[Event]) -> bool:
    if event.kind == "token":
        return event.rule in _ACTION_TOKENS and event.data["change"] > 0
    if event.kind == "counter":
        return event.data["change"] < 0 and any(each.kind == "reroll" for each in following)
    return event.kind == "tokens-cleared"


def _joins(group: list[Event], event: Event) -> bool:
    if group[0].kind not in _FOLLOWS.get(event.kind, ()):
        return False
    if event.kind == "damage":
        return group[-1].kind == "outcome" and group[-1].data["target"] == event.data["fighter"]
    if event.kind == "draw":
        return event.seat == group[0].seat
    if event.kind == "place":
        return event.rule == group[0].rule == DEPLOY_RULE
    if event.kind == "roll-off":
        return len(group) == 1
    return True


def _entry(group: list[Event], view: View) -> LogEntry:
    first, last = group[0], group[-1]
    dice: list[Dice] = []
    for event in group:
        if event.dice and event.kind == "reroll":
            dice[-1:] = [event.dice]
        elif event.dice:
            dice.append(event.dice)
    if last.kind == "roll-off-won":
        return LogEntry(last.seat, last.title, last.note, last.rule, tuple(dice))
    if first.kind == "roll-off" and len(group) > 1:
        return LogEntry(None, "The roll-off is tied", "", first.rule, tuple(dice))
    if first.kind in _PLACINGS and len(group) > 1:
        return LogEntry(None, f"{len(group)} {_PLACINGS[first.kind]} are placed", "", first.rule)
    notes = [first.note, *map(_sequel, group[1:], group)]
    if first.kind == "gambit":
        notes.insert(0, view.content.cards[first.data["card"]].brief)
    rule = next((each.rule for each in reversed(group) if each.kind == "outcome"), first.rule)
    note = " ".join(filter(None, notes))
    return LogEntry(first.seat, first.title, note, rule, tuple(dice), first.kind in _HEADINGS)


def _sequel(event: Event, before: Event) -> str:
    """What an event adds to the entry that it joins."""
    if event.kind in ("attack-roll", "defence-roll"):
        return event.note.partition(". ")[2]  # The dice show their own number and symbol.
    if event.kind == "damage":
        return f"{event.data['amount']} damage. {event.note.partition('. ')[2]}".strip()
    if event.kind == "draw":
        drawn = count(event.data["count"], f"{event.data['deck']} card")
        return f"They draw {drawn}{': ' + event.note if event.note else '.'}"
    if event.kind == "reroll":
        was = before.dice.faces if before.dice else ()
        faces = ", ".join(str(was[index]).title() for index in event.data["again"] if was)
        return f"{event.title} {faces}".strip() + f" ({event.note.rstrip('.')})."
    if event.kind in ("outcome", "spell-fails"):
        return f"{event.title}{',' if ':' in event.title else ':'} {_uncapitalised(event)}"
    return f"{event.title}."


def _uncapitalised(event: Event) -> str:
    named = event.note.endswith("is out of action.")
    return event.note if named else event.note[:1].lower() + event.note[1:]


def score_lines(view: View, seat: int) -> list[ScoreLine]:
    lines = []
    round_ = 1
    for event in view.log:
        if event.kind == "round":
            round_ = event.data["round"]
        elif event.seat == seat and event.kind in ("score", "glory"):
            scored = event.kind == "score"
            title = view.content.cards[event.data["card"]].name if scored else event.note[:-1]
            if event.rule.startswith("underworlds.glory."):
                title = f"{title.removeprefix('For ')} out of action"
            lines.append(ScoreLine(title, event.data["glory"], f"Round {round_}", event.rule))
    if earlier := view.sides[seat].score - sum(line.points for line in lines):
        lines.insert(0, ScoreLine("Glory at the start", earlier))
    return lines
