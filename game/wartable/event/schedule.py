"""How many rounds an event has, their layouts, and how far it has got."""

from wartable.engine.chance import Stream
from wartable.engine.words import counted
from wartable.event.record import LETTERS, MOST_ROUNDS, Event, Letter


def round_robin(teams: int) -> int:
    """The rounds in which everybody meets everybody once."""
    return max(1, teams if teams % 2 else teams - 1)


def longest(event: Event) -> int:
    return min(MOST_ROUNDS, round_robin(len(event.teams)))


def usual_length(event: Event) -> int:
    """The fewest that can leave one unbeaten team. Late entries and drops do not change it."""
    field = len(event.rounds[0].teams if event.rounds else event.playing)
    return max(1, (field - 1).bit_length())


def length(event: Event) -> int:
    return max(len(event.rounds), min(event.length or usual_length(event), longest(event)))


def layout(event: Event, number: int) -> Letter:
    """What the event's plan gives the round with that number, from 1."""
    if event.layouts == "rotation":
        return LETTERS[(number - 1) % len(LETTERS)]
    if event.layouts == "random":
        return LETTERS[Stream(event.seed, -number).below(len(LETTERS))]
    return event.layouts


def is_over(event: Event) -> bool:
    if not event.rounds or event.rounds[-1].waiting:
        return False
    return len(event.rounds) == length(event) or len(event.playing) < 2


def stage(event: Event) -> str:
    if not event.rounds:
        return "Taking entries"
    if is_over(event):
        return f"Finished after {counted(len(event.rounds), 'round')}"
    waiting = event.rounds[-1].waiting
    state = f"{counted(waiting, 'result')} to come" if waiting else "all results in"
    return f"Round {len(event.rounds)} of {length(event)}, {state}"
