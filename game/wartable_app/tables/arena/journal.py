"""The Arena's events as log entries, and where each seat's glory came from."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from wartable.arena.initiative import card_name
from wartable.arena.rounds import END_RULE
from wartable.arena.setup import DEPLOY_RULE
from wartable.engine.events import Event
from wartable.engine.view import View
from wartable.engine.words import listed
from wartable_app.tables.arena import terms
from wartable_app.tables.arena.lens_card import EFFECTS_RULE as LENS_EFFECTS_RULE
from wartable_app.tables.kit import LogEntry, ScoreLine
from wartable_app.tables.underworlds import journal as core

_OPENING_HAND_RULE = "arena.setup.opening-hand"
_STARTING_RULE = "arena.setup.starting-upgrades"
_TURN_UPGRADE_RULE = "arena.turn.upgrade"
_KILL_RULE = "arena.glory.kill"


def entries(events: Sequence[Event], view: View) -> list[LogEntry]:
    told: list[LogEntry] = []
    for own, groups in groupby(_groups(events), lambda group: _is_own(group[0])):
        if own:
            told += (_entry(group, view) for group in groups)
        else:
            told += core.entries([event for group in groups for event in group], view)
    return told


def _is_deal(event: Event) -> bool:
    return event.kind == "draw" and event.rule in (_OPENING_HAND_RULE, END_RULE)


def _is_own(event: Event) -> bool:
    own = "reveal", "initiative-dealt", "initiative", "raise", "upgrade"
    return (
        event.kind in own or _is_deal(event) or (event.kind, event.rule) == ("place", DEPLOY_RULE)
    )


def _groups(events: Sequence[Event]) -> Iterator[list[Event]]:
    group: list[Event] = []
    for event in events:
        if group and not _joins(group, event):
            yield group
            group = []
        group.append(event)
    if group:
        yield group


def _joins(group: list[Event], event: Event) -> bool:
    first = group[0]
    if first.kind == "initiative-dealt" or _is_deal(first):
        return (event.kind, event.rule) == (first.kind, first.rule)
    if first.kind == "raise":
        return event.kind in ("place", "counter") and event.seat == first.seat and len(group) < 3
    if first.kind in ("initiative", "place") and _is_own(first) and event.seat == first.seat:
        placed = (event.kind, event.rule) == ("place", DEPLOY_RULE)
        given = event.kind == "upgrade" and event.rule in (_STARTING_RULE, _TURN_UPGRADE_RULE)
        return placed or given
    return False


def _entry(group: list[Event], view: View) -> LogEntry:
    first = group[0]
    if first.kind == "initiative-dealt":
        return LogEntry(None, "Initiative is dealt", _secrets(group, view), first.rule)
    if _is_deal(first):
        title = "Everybody draws a gambit" if first.rule == END_RULE else "Opening hands are drawn"
        if len(group) < len(view.sides) - len(view.conceded):
            title = first.title if len(group) == 1 else f"{len(group)} players draw"
        return LogEntry(None, title, _secrets(group, view), first.rule)
    if first.kind == "raise":
        return LogEntry(first.seat, first.title, "Unhurt, with a Raise counter.", first.rule)
    given = [view.content.cards[e.data["card"]] for e in group if e.kind == "upgrade"]
    if first.kind == "upgrade":
        return LogEntry(
            first.seat, first.title, f"{first.note} {given[0].brief}".strip(), first.rule
        )
    if any(each.kind == "place" for each in group):
        note = f"Starts with {listed(card.name for card in given)}." if given else ""
        return LogEntry(first.seat, f"{_name(view, first.seat)} is placed", note, DEPLOY_RULE)
    if first.kind == "initiative" and first.rule == terms.INITIATIVE.rule:
        title = f"{card_name(first.data['place'])}: {_name(view, first.seat)}"
        note = " ".join(f"Gains {card.name}. {card.brief}".strip() for card in given)
        return LogEntry(first.seat, title, note, _TURN_UPGRADE_RULE if given else first.rule)
    return LogEntry(first.seat, first.title, first.note, first.rule)


def _name(view: View, seat: int | None) -> str:
    """As the seat began, whatever its fighter has turned into since."""
    return view.sides[seat or 0].name.removeprefix("Team ")


def _secrets(group: list[Event], view: View) -> str:
    """What the view may know of cards that were dealt face down."""
    return " ".join(f"{_name(view, each.seat)}: {each.note}" for each in group if each.note)


def score_lines(view: View, seat: int) -> list[ScoreLine]:
    """One for each source, with the rounds in which it counted."""
    sources: dict[tuple[str, str], list[tuple[int, int]]] = {}
    lens, round_ = view.content.lenses.get(view.state.lens), core.first_round(view)
    for event in view.log:
        if event.kind == "round":
            round_ = event.data["round"]
        elif change := _change(event, view, seat):
            title, points = change
            rule = LENS_EFFECTS_RULE if lens and title == lens.name else event.rule
            sources.setdefault((title, rule), []).append((round_, points))
    lines = []
    for (title, rule), changes in sources.items():
        rounds, amounts = zip(*changes, strict=True)
        when = f"Round{'s' * (len(set(rounds)) > 1)} {listed(map(str, dict.fromkeys(rounds)))}"
        lines.append(ScoreLine(title, sum(amounts), when, rule))
    if earlier := view.sides[seat].score - sum(line.points for line in lines):
        lines.insert(0, ScoreLine("Glory at the start", earlier))
    return lines


def _change(event: Event, view: View, seat: int) -> tuple[str, int] | None:
    """What the event did to that seat's glory, and why."""
    data = event.data
    if event.kind == "glory-stolen" and data["loser"] == seat:
        return f"Headtaker: lost to {_name(view, event.seat)}", -data["glory"]
    if event.seat != seat:
        return None
    match event.kind:
        case "glory-stolen":
            return f"Headtaker: taken from {_name(view, data['loser'])}", data["glory"]
        case "glory-lost":
            return terms.INGLORIOUS_DEATH.name, -data["glory"]
        case "glory":
            source = event.note.removesuffix(".").removeprefix("For ")
            return source + " out of action" * (event.rule == _KILL_RULE), data["glory"]
    return None
