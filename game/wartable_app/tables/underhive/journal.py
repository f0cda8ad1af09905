"""The core's many small events, told as a few entries: one for a whole attack, with its dice."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import TypeAlias

from wartable.engine.events import Dice, Event
from wartable.engine.view import View
from wartable.engine.words import counted
from wartable.underhive.campaigning.experience import MENTOR
from wartable.underhive.campaigning.helpers import AMMO_JACK
from wartable.underhive.dice import AMMO
from wartable.underhive.state import SEATS, Place, State
from wartable_app.tables.kit import LogEntry, ScoreLine, noting_picks
from wartable_app.tables.pieces import NamedDice, SideDice

Group: TypeAlias = list[Event]

_ATTACKS = frozenset({"shot", "fight"})
_STEPS = frozenset(
    {
        *("hit-roll", "firepower", "miss", "stray", "scatter", "blast", "flame", "caught"),
        *("wound-roll", "save-roll", "damage", "injury-roll", "flesh", "injured"),
    }
)
"""The kinds of event that are always part of an attack or of some other harm."""
_STEP_RULES = (
    *("trait.", "hit.", "injury.", "blast.", "template.", "grenade.", "shooting."),
    *("skill.nerves-of-steel", "skill.step-aside", "skill.dodge", "skill.munitioneer"),
    *("terrain.pitfall-prone", "terrain.ammo-cache"),
    *("terrain.door-damage", "terrain.beast-lair-damage", "trap.shooting"),
    "scenario.sabotage.target",
)
"""An event of any other kind is part of it if its rule starts with one of these."""
_ASIDES = frozenset({"score", "xp", "lasting-injury"})
"""These may come in the middle of an attack, and are told after it."""
_AMMO_RE_ROLLS = ("skill.munitioneer", AMMO_JACK)
_ROLL_NAMES = {
    "hit-roll": "Hit",
    "firepower": "Firepower",
    "ammo-check": "Ammo",
    "stray": "Stray",
    "scatter": "Scatter",
    "wound-roll": "Wound",
    "save-roll": "Save",
    "injury-roll": "Injury",
    "blaze": "Blaze",
}
_ROLL_NAMES_BY_RULE = {
    "trait.parry": "Parry",
    "trait.gas": "Gas",
    "skill.dodge": "Dodge",
    "blast.scatter": "Scatter",
    "broken.run": "Distance",
    "action.retreat": "Distance",
    "shooting.target-priority": "Target Priority",
    "blast.misfire": "Misfire",
    "terrain.pitfall-prone": "Fall",
}
_TOLD_IN_FULL = frozenset({"ammo", "effect", "move", "miss", "terrain"})
_HEADINGS = frozenset({"round", "phase", "scenario", "ending"})
_NO_RECOVERY = "Still Seriously Injured."
_NEED = re.compile(r"\b(?:on|needing) (\d+\+)")


def entries(events: Sequence[Event], view: View) -> list[LogEntry]:
    state: State = view.state
    names = {each.id: each.name for each in state.fighters}
    groups: list[Group] = []
    latest: Group = []
    for event in events:
        if latest and _joins(latest, event):
            latest.append(event)
            continue
        group = [event]
        if groups and event.kind == "shot" and _rule(groups[-1][0]) == "shooting.target-priority":
            group += groups.pop()
        if event.kind == "hit-roll":
            group = [*_interrupted_fight(groups), event]
        while groups and _goes_without_saying(groups[-1], event):
            groups.pop()
        groups.append(group)
        if event.kind not in _ASIDES and event.rule != MENTOR:
            latest = group
    told = [noting_picks(_entry(group, state, names), group) for group in groups]
    if told and view.decision and view.decision.kind == "keep-die":
        told[-1] = told[-1]._replace(note=told[-1].note.replace(_NO_RECOVERY, ""))
    return told


def score_lines(view: View, seat: int) -> list[ScoreLine]:
    alike = Counter(view.state.players[seat].scores)
    return [
        ScoreLine(score.title + f" ×{count}" * (count > 1), score.points * count, rule=score.rule)
        for score, count in alike.items()
    ]


# Which events belong together


def _rule(event: Event) -> str:
    return event.rule.removeprefix("underhive.")


def _interrupted_fight(groups: list[Group]) -> Group:
    """Takes out the attack that a card has parted from its rolls, if there is one."""
    parted = len(groups) > 1 and groups[-1][0].kind == "tactic"
    return groups.pop(-2) if parted and [e.kind for e in groups[-2]] == ["fight"] else []


def _is_harm(group: Group) -> bool:
    return group[0].kind in _ATTACKS or group[0].kind in _STEPS


def _joins(group: Group, event: Event) -> bool:
    first = group[0]
    if event.kind in ("xp", "lasting-injury"):
        return False
    if first.kind in ("deployed", "draw"):
        alike = event.kind == first.kind and event.seat == first.seat
        return alike and (first.kind == "deployed" or event.rule == first.rule)
    if event.kind == "deployed":
        return group[-1].kind in ("reinforcements", "deployed") and event.seat == first.seat
    if event.kind == "contents" or (event.kind == "draw" and first.kind != "underdog"):
        return False
    if event.kind == "roll" and _rule(event) == "campaign.setup.caskets":
        return False
    if event.kind in _ATTACKS:
        return False
    if not _is_harm(group):
        return _follows_on(group, event)
    if _rule(event).startswith("recovery."):
        return event.kind != "injury-roll" and _is_about(group, _whom(event))
    if event.kind in ("ammo-check", "ammo"):
        return _is_for_this_attack(group, event)
    if event.kind == "removed":
        return bool(event.data["place"] == Place.OUT) and _is_about(group, event.data["fighter"])
    return event.kind in _STEPS or _rule(event).startswith(_STEP_RULES)


def _follows_on(group: Group, event: Event) -> bool:
    """Whether it is the next step of one rule, as a move is after the roll for its length."""
    first = group[0]
    if event.kind == "broken":
        return first.kind == "check"
    if first.kind == event.kind == "move":
        return (event.title, event.rule) == (first.title, first.rule)
    if event.kind == "roll-off" and first.kind == "terrain":
        return False
    repeats = any(each.kind == event.kind for each in group)
    starts_anew = event.kind in _STEPS or event.kind in ("check", "charge", "activate", "score")
    alike = (event.rule, event.seat) == (first.rule, first.seat)
    return alike and first.kind not in _HEADINGS and not (repeats or starts_anew)


def _is_about(group: Group, fighter: str) -> bool:
    """Whether the fighter already has a part in it."""
    return any(_whom(each) == fighter or fighter in each.data.get("targets", ()) for each in group)


def _is_for_this_attack(group: Group, event: Event) -> bool:
    """A reload straight after a shot rolls the same check, but is an action of its own."""
    if event.kind == "ammo":
        return _rule(event) not in ("trait.plentiful", "action.reload")
    if _rule(event) in _AMMO_RE_ROLLS:
        return True
    faces = [face for e in group if e.kind == "firepower" and e.dice for face in e.dice.faces]
    thrown = not faces and any(each.kind == "hit-roll" for each in group)
    made = sum(e.kind == "ammo-check" and _rule(e) not in _AMMO_RE_ROLLS for e in group)
    return made < faces.count(AMMO) + thrown


def _goes_without_saying(group: Group, following: Event) -> bool:
    """That a fighter activates or turns, once it is seen to do something."""
    first = group[0]
    slight = _rule(first) in ("activation.two-actions", "activation.free-turn")
    return slight and following.kind != "turn" and following.data.get("fighter") == _whom(first)


# How a group is told


def _whom(event: Event) -> str:
    """The fighter or piece that a step befalls."""
    whom: str = event.data.get("target") or event.data.get("fighter", "")
    return whom


def _entry(group: Group, state: State, names: dict[str, str]) -> LogEntry:
    first = group[0]
    if _is_harm(group):
        return _harm(group, names)
    if first.kind == "deployed" and len(group) > 1 and first.seat is not None:
        title = f"{state.players[first.seat].name} set up {counted(len(group), 'fighter')}"
        return LogEntry(first.seat, title, rule=first.rule)
    if first.kind == "draw":
        cards = counted(sum(each.data["count"] for each in group), "Tactics card")
        title = re.sub(r"\d+ Tactics cards?$", cards, first.title)
        held = ", ".join(each.note.removesuffix(".") for each in group if each.note)
        return LogEntry(first.seat, title, held and f"{held}.", first.rule)
    group = [first, *(each for each in group[1:] if each.kind != "deployed")]
    head = group[1] if first.kind == "roll" and len(group) > 1 else first
    notes = [each.note if each is head else _sequel(each, head) for each in group]
    dice = tuple(roll for each in group for roll in _rolls(each, named=each is not head))
    if first.kind == "roll" and first.dice and len(first.dice.faces) > 1 and not first.note:
        notes.insert(0, f"Rolled {sum(map(int, first.dice.faces))}." * (head is first))
    note = " ".join(filter(None, notes))
    return LogEntry(head.seat, head.title, note, head.rule, dice, head.kind in _HEADINGS)


def _sequel(event: Event, head: Event) -> str:
    if event.kind == head.kind == "move":
        return f"Then {event.note}" if event.note else ""
    if event.kind in ("roll", "turn") or (event.kind == "move" and head.kind == "charge"):
        return event.note
    return f"{event.title}. {event.note}".strip()


def _rolls(event: Event, named: bool) -> list[Dice]:
    dice = event.dice
    if dice and event.kind in ("priority", "roll-off"):
        return [SideDice(dice.die, (dice.faces[n],), (dice.successes[n],), n) for n in SEATS]
    return [_named(event, {}) if named else dice] if dice else []


def _harm(group: Group, names: dict[str, str]) -> LogEntry:
    first, victims = group[0], _victims(group)
    title, opening = first.title, ""
    expected = [*first.data.get("targets", ())] or [_whom(first)]
    if first.kind == "shot" and first.data["target"]:
        opening = f"{first.note} {_terms(group)}".strip()
    elif first.kind == "fight":
        opening = first.note
    elif first.kind == "shot":
        weapon, expected = first.note.rstrip(".").lower(), []
        title += f" {weapon}" if title.endswith("throws") else f" the {weapon}"
    elif first.kind in ("wound-roll", "save-roll") and _whom(first) in names:
        title = f"{names[_whom(first)]} is hit"
    in_full = [each for each in group[1:] if _is_told_in_full(each)]
    knocks = [each for each in in_full if _rule(each) == "trait.knockback"]
    told = [opening, _failure(group), *(f"{each.title}." for each in knocks)]
    told += [_outcome(group, each, names, victims != expected) for each in victims]
    told += [f"{each.title}." for each in in_full if each not in knocks]
    several = names if len(victims) > 1 else {}
    dice = _merged([_named(each, several) for each in group if each.dice])
    return LogEntry(first.seat, title, " ".join(filter(None, told)), first.rule, dice)


def _terms(group: Group) -> str:
    """The range and the modifiers of a shot."""
    return next((each.note for each in group if each.kind in ("hit-roll", "miss")), "")


def _merged(rolls: list[NamedDice]) -> tuple[Dice, ...]:
    """Like rolls in a row go under one name, whose tooltip tells of each."""
    merged = []
    for _, run in groupby(rolls, lambda each: (each.name, each.die, bool(each.successes))):
        roll, *more = run
        for each in more:
            roll.faces += each.faces
            roll.successes += each.successes
            roll.note = f"{roll.note}\n{each.title}. {each.note}".strip()
        merged.append(roll)
    return tuple(merged)


def _is_told_in_full(event: Event) -> bool:
    return event.kind in _TOLD_IN_FULL or (event.kind == "blaze" and event.dice is None)


def _victims(group: Group) -> list[str]:
    harms = ("pinned", "wound-roll", "damage", "injury-roll", "flesh", "injured", "removed")
    return [*dict.fromkeys(_whom(each) for each in group if each.kind in harms and _whom(each))]


def _named(event: Event, names: dict[str, str]) -> NamedDice:
    """With `names`, a roll that befalls one fighter says which."""
    assert event.dice is not None
    name = _ROLL_NAMES_BY_RULE.get(_rule(event)) or _ROLL_NAMES.get(event.kind)
    if event.kind == "roll" and _rule(event) == "trait.scattershot":
        name = "Scattershot"
    name = name or event.title.rpartition(": ")[2].partition(",")[0]
    if event.title.startswith("An improbable"):
        name = "Improbable"
    if event.kind in ("wound-roll", "injury-roll") and _whom(event) in names:
        name = f"{names[_whom(event)]}: {name}"
    if event.kind != "stray" and (need := _NEED.search(f"{event.title} {event.note}")):
        name += f" {need[1]}" * (need[1] not in name)
    dice = event.dice
    return NamedDice(
        dice.die, dice.faces, dice.successes, name, event.title, event.note, event.rule
    )


def _failure(group: Group) -> str:
    """How it came to nothing, if it did."""
    rolls = [each for each in group if each.kind == "hit-roll"]
    if _rule(group[0]).startswith("recovery."):
        return _NO_RECOVERY * all(each.kind == "injury-roll" for each in group)
    if any(_rule(each) == "blast.misfire" for each in group):
        return "A misfire."
    missed = "A miss." if group[0].kind == "shot" else "No hits."
    missed *= bool(rolls) and not any(each.data["hit"] for each in rolls)
    empty = any(each.kind == "caught" and not each.data["fighters"] for each in group)
    return f"{missed} Nobody is caught.".strip() if empty else missed


def _outcome(group: Group, whom: str, names: dict[str, str], by_name: bool) -> str:
    own = [each for each in group if _whom(each) == whom]
    kinds = Counter(each.kind for each in own)
    parts = ["Pinned"] if kinds["pinned"] and not kinds["injured"] else []
    if kinds["removed"]:
        worn_down = any(_rule(each) == "injury.toughness-zero" for each in own)
        parts = ["Out of Action" + ", as Flesh Wounds leave no Toughness" * worn_down]
    elif kinds["injured"] or kinds["flesh"]:
        parts += [counted(kinds["flesh"], "Flesh Wound")] * bool(kinds["flesh"])
        parts += ["Seriously Injured"] * bool(kinds["injured"])
    elif kinds["damage"]:
        parts.append(f"{sum(e.data['amount'] for e in own if e.kind == 'damage')} damage")
    elif any(_succeeded(each) for each in own if each.kind == "save-roll"):
        parts.append("saved")
    elif kinds["wound-roll"] and not any(_succeeded(e) for e in own if e.kind == "wound-roll"):
        parts.append("no wound")
    words = ", ".join(parts)
    if not words:
        return ""
    return (
        f"{names[whom]}: {words}."
        if by_name and whom in names
        else f"{words[0].upper()}{words[1:]}."
    )


def _succeeded(event: Event) -> bool:
    return any(event.dice.successes) if event.dice else event.kind == "wound-roll"
