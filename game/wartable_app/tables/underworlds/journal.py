"""Events grouped into log entries, and where each side's glory came from."""

import re
from collections.abc import Sequence

from wartable.engine.events import Dice, Event
from wartable.engine.picking import face_name
from wartable.engine.view import View
from wartable.engine.words import counted, listed, uncapitalised
from wartable.underworlds.dice import DICE
from wartable.underworlds.drive_back import RULE as DRIVE_BACK_RULE
from wartable.underworlds.glory import KILLER_RULE
from wartable.underworlds.rounds import PLAYER_RULE
from wartable.underworlds.sequencing import ROLL_OFF_RULE, ROLL_OFF_SYMBOLS
from wartable.underworlds.setup import DEPLOY_RULE
from wartable_app.tables.kit import LogEntry, ScoreLine, noting_picks
from wartable_app.tables.pieces import SideDice

_VERDICTS = ("roll-off-won", "roll-off-lost")
_KILL_RULES = (".glory.kill", ".glory.large-kill", KILLER_RULE)
_DAMAGE_CHANGE = re.compile(r": ([+-]\d+) damage[^.]*")
_ROLL_OFF_NAMES = ("critical", "single support", "double support")
_HEADINGS = ("round", "end-phase")
_RESULTS = ("outcome", "damage", "move")
"""What an attack came to is told before how."""
_PLACINGS = {"place": "fighters", "feature": "feature tokens"}
_ACTION_TOKENS = (
    "underworlds.move.token",
    "underworlds.charge.sequence",
    "underworlds.guard.action",
)
_FOLLOWS = {
    "attack": ("move",),
    "attack-roll": ("attack",),
    "defence-roll": ("attack", "attack-roll"),
    "reroll": ("attack", "attack-roll", "defence-roll", "casting-roll"),
    "outcome": ("attack", "attack-roll", "defence-roll"),
    "damage": ("attack", "attack-roll", "defence-roll", "outcome"),
    "move": ("attack", "attack-roll", "defence-roll", "outcome"),
    "cast": ("casting-roll",),
    "spell-fails": ("casting-roll",),
    "glory": ("out",),
    "no-glory": ("out",),
    "counter": ("place",),
    "token": ("trap-set",),
    "inspire": ("inspire",),
    "roll-off": ("roll-off",),
    "roll-off-won": ("roll-off",),
    "roll-off-lost": ("roll-off",),
    "first-turn": ("roll-off",),
    "chosen": ("gambit", "casting-roll", "card-action", "reaction"),
    "discard": ("discard",),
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
    return [noting_picks(_entry(group, view), group) for group in groups]


def _goes_without_saying(event: Event, following: Sequence[Event]) -> bool:
    if event.kind == "token":
        return event.rule in _ACTION_TOKENS and event.data["change"] > 0
    if event.kind == "counter":
        return event.data["change"] < 0 and any(each.kind == "reroll" for each in following)
    return event.kind == "tokens-cleared"


def _opening(group: list[Event]) -> Event:
    """A Charge counts as its attack, once that is declared."""
    return group[1] if len(group) > 1 and group[1].kind == "attack" else group[0]


def _joins(group: list[Event], event: Event) -> bool:
    first, last = _opening(group), group[-1]
    if first.kind == "reveal" and first.rule.endswith(".automatic"):
        return event.kind != "round"
    if first.kind not in _FOLLOWS.get(event.kind, ()):
        return False
    match event.kind:
        case "attack":
            return (first.data["how"], first.data["fighter"]) == ("charge", event.data["attacker"])
        case "damage":
            return last.kind == "outcome" and last.data["target"] == event.data["fighter"]
        case "move":
            return event.rule == DRIVE_BACK_RULE
        case "discard":
            return (last.kind, last.seat, last.rule) == (event.kind, event.seat, event.rule)
        case "draw" if PLAYER_RULE in (first.rule, event.rule):
            return (last.kind, last.seat, last.rule) == ("discard", event.seat, event.rule)
        case "draw":
            return event.seat == first.seat
        case "place":
            return event.rule == first.rule == DEPLOY_RULE
        case "roll-off":
            return all(each.kind == "roll-off" and each.seat != event.seat for each in group)
        case "inspire":
            return (first.seat, first.rule, first.note) == (event.seat, event.rule, event.note)
        case "token":
            return len(group) == 1 and first.seat == event.seat
        case "counter":
            return bool(first.data["fighter"] == event.data["fighter"])
    return True


def _entry(group: list[Event], view: View) -> LogEntry:
    first = _opening(group)
    if first.kind == "reveal" and len(group) > 1:
        boards = [view.content.boards[e.data["board"]].name for e in group if e.kind == "board"]
        caveat = first.note.removesuffix("The set-up is automatic.")
        note = f"{listed(boards)}. {caveat}".strip()
        return LogEntry(None, "The table is set up", note, first.rule)
    if first.kind == "roll-off":
        return _roll_off(group)
    if first.kind in ("discard", "draw") and len(group) > 1:
        return _change_of_cards(group, view)
    if first.kind in _PLACINGS and len(group) > 1 and group[1].kind == first.kind:
        return LogEntry(None, f"{len(group)} {_PLACINGS[first.kind]} are placed", "", first.rule)
    if first.kind == "inspire" and len(group) > 1:
        names = listed(each.title.removesuffix(" is Inspired") for each in group)
        return LogEntry(first.seat, f"{names} are Inspired", _own_note(first, view), first.rule)
    dice: list[Dice] = []
    for event in group:
        if event.dice and event.kind == "reroll":
            dice[-1:] = [event.dice]
        elif event.dice:
            dice.append(event.dice)
    title, notes = first.title, [_own_note(first, view)]
    results: list[str] = []
    if first is not group[0]:
        title, group = title.replace(" attacks ", " charges ", 1), group[1:]
    for before, event, after in zip(group, group[1:], [*group[2:], None], strict=False):
        (results if event.kind in _RESULTS else notes).append(_sequel(event, before, after))
    if first.kind == "attack" and results and (weapon := notes.pop(0)):
        results[0] = f"{weapon.removesuffix('.')}: {uncapitalised(results[0])}"
    rule = next((each.rule for each in reversed(group) if each.kind == "outcome"), first.rule)
    note = " ".join(filter(None, (*results, *notes)))
    return LogEntry(first.seat, title, note, rule, tuple(dice), first.kind in _HEADINGS)


def _own_note(event: Event, view: View) -> str:
    """Less what the fighter's card says, and the text of a card whose effects follow in the log."""
    if event.kind == "gambit":
        card = view.content.cards[event.data["card"]]
        untold = card.modifiers or card.triggers or card.on
        return f"{card.brief if untold else ''} {event.note}".strip()
    if event.kind == "lay-board":
        return ""  # Its Above and Left would mislead where the table is shown turned.
    if event.kind not in ("attack", "inspire"):
        return event.note
    key = event.data["attacker" if event.kind == "attack" else "fighter"]
    profile = view.content.fighters[next(e.card for e in view.state.fighters if e.id == key)]
    only_weapon = [f"{each.name}." for each in profile.attacks] == [event.note]
    return "" if only_weapon or event.note == profile.inspire_text else event.note


def _sequel(event: Event, before: Event, after: Event | None) -> str:
    """What an event adds to the entry that it joins."""
    match event.kind:
        case "attack-roll" | "defence-roll":
            return event.note.partition(". ")[2]  # The dice show their own number and symbol.
        case "outcome" | "spell-fails":
            harm = f" for {after.data['amount']} damage" if after and after.kind == "damage" else ""
            return f"{event.title}{harm} ({_uncapitalised(event).rstrip('.')})."
        case "damage":
            return _DAMAGE_CHANGE.sub(r" \1", event.note.partition(". ")[2])
        case "move":
            return "Driven back." if event.note == "1 hex." else f"Driven back {event.note}"
        case "chosen":
            name, more = event.title.rpartition(" chooses ")[2], after and after.kind == "chosen"
            return f"{'and' if before.kind == 'chosen' else 'Chooses'} {name}{'' if more else '.'}"
        case "draw":
            drawn = counted(event.data["count"], f"{event.data['deck']} card")
            return f"They draw {event.note or drawn + '.'}"
        case "reroll":
            was, again = before.dice, event.data["again"]
            faces = ", ".join(face_name(DICE[was.die], was.faces[i]) for i in again) if was else ""
            means = event.note.rstrip(".").removeprefix("Spend ")
            return f"{event.title} {faces}".strip() + f" ({means})."
    return f"{event.title}."


def _uncapitalised(event: Event) -> str:
    named = event.note.endswith("is out of action.")
    return event.note if named else uncapitalised(event.note)


def _roll_off(group: list[Event]) -> LogEntry:
    first = group[0]
    rolls = [
        SideDice(
            dice.die, dice.faces, dice.successes, e.seat or 0, "+1" * (e.rule != ROLL_OFF_RULE)
        )
        for e in group
        if (dice := e.dice)
    ]
    notes = ["The +1 is a critical for setting up first." for each in rolls if each.bonus]
    won = next((each for each in group if each.kind in _VERDICTS), None)
    if won is None or len(rolls) < 2:
        told = won or first
        seat, title = (told.seat, told.title) if len(rolls) < 2 else (None, "The roll-off is tied")
        return LogEntry(seat, title, " ".join(notes), first.rule, tuple(rolls))
    margin = _margin(rolls, won.seat, won.kind == "roll-off-won")
    last = group[-1]
    if last is won:
        sequel = won.note
    else:
        sequel = "They go first." if last.seat == won.seat else f"{last.title}."
    rule = next((e.rule for e in group if e.dice and e.rule != ROLL_OFF_RULE), won.rule)
    return LogEntry(won.seat, won.title, " ".join([margin, sequel, *notes]), rule, tuple(rolls))


def _margin(rolls: Sequence[SideDice], seat: int | None, highest: bool) -> str:
    """The first symbol in which that seat's roll differs from the one nearest to it."""

    def score(roll: SideDice) -> list[int]:
        criticals, *supports = map(roll.faces.count, ROLL_OFF_SYMBOLS)
        return [criticals + bool(roll.bonus), *supports]

    own = next(score(roll) for roll in rolls if roll.seat == seat)
    nearest = (max if highest else min)(score(roll) for roll in rolls if roll.seat != seat)
    scores = zip(_ROLL_OFF_NAMES, own, nearest, strict=True)
    return next((f"{counted(a, name)} against {b}." for name, a, b in scores if a != b), "")


def _change_of_cards(group: list[Event], view: View) -> LogEntry:
    """Discards and draws by one side. The cards of a whole new hand speak for themselves."""
    first, last = group[0], group[-1]
    side = view.sides[first.seat or 0].name
    keys = [key for each in group if each.kind == "discard" for key in each.data["cards"]]
    names = listed([view.content.cards[key].name for key in keys]) if keys else ""
    if first.rule == PLAYER_RULE:
        note = f"{names} for {last.note or 'a new one.'}"
        return LogEntry(first.seat, f"{side} swap an objective", note, first.rule)
    drawn = sum(each.data["count"] for each in group if each.kind == "draw")
    if not keys:
        decks = [f"{each.data['count']} {each.data['deck']}" for each in group]
        note = f"{listed(decks)} cards."
        return LogEntry(first.seat, f"{side} draw {counted(drawn, 'card')}", note, first.rule)
    title = f"{side} discard {counted(len(keys), 'card')}" + (f" and draw {drawn}" if drawn else "")
    return LogEntry(first.seat, title, f"Discarded: {names}.", first.rule)


def first_round(view: View) -> int:
    """That in which the log begins, since a game may start from a position."""
    before = (each.data["round"] - 1 for each in view.log if each.kind == "round")
    return max(1, int(next(before, view.state.round)))


def score_lines(view: View, seat: int) -> list[ScoreLine]:
    lines = []
    round_ = first_round(view)
    for event in view.log:
        if event.kind == "round":
            round_ = event.data["round"]
        elif event.seat == seat and event.kind in ("score", "glory"):
            scored = event.kind == "score"
            title = view.content.cards[event.data["card"]].name if scored else event.note[:-1]
            title = title if scored else title.removeprefix("For ")
            if event.rule.endswith(_KILL_RULES):
                title += " out of action"
            lines.append(ScoreLine(title, event.data["glory"], f"Round {round_}", event.rule))
    if earlier := view.sides[seat].score - sum(line.points for line in lines):
        lines.insert(0, ScoreLine("Glory at the start", earlier))
    return lines
