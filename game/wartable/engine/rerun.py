"""Reruns a stored phase, which other rules than today's may have played."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from wartable.engine.events import Event
from wartable.engine.options import Option, from_json
from wartable.engine.record import CHANCES, INTERJECTIONS, Chapter, Entry, How
from wartable.engine.requests import Ask
from wartable.engine.run import Run
from wartable.errors import IllegalChoice


def legal_option(run: Run, ask: Ask, answer: object, options: Sequence[Option]) -> Option:
    """The option that an answer, or its JSON form, stands for."""
    if not isinstance(answer, Option):
        answer = read_answer(ask, answer, run.ruleset.option_types)
    return ask.accept(answer, options)


def read_answer(ask: Ask, answer: object, known: Iterable[type[Option]]) -> Option:
    """From its JSON form. Raises IllegalChoice."""
    if not isinstance(answer, Mapping):
        raise IllegalChoice(ask.rule, "An answer is one of the options, or its JSON form.")
    try:
        return from_json(answer, known)
    except ValueError as error:
        raise IllegalChoice(ask.rule, f"That is no answer: {error}.") from None


def rerun(run: Run, stored: Chapter) -> bool:
    """Feed a fresh run the stored tail, for as long as the same things happen. True if all do.

    A request with one option may come and go between releases: that is no divergence.
    """
    for entry in stored.tail:
        if entry.how is How.FORCED and not _answers(entry, run):
            continue
        while not _answers(entry, run):
            if not _take_only_option(run):
                return False
        if not (_same(run.events, stored.events[: entry.events]) and _feed(run, entry)):
            return False
    while len(run.events) < len(stored.events) and _take_only_option(run):
        pass
    return run.checkpoint is stored.checkpoint and _same(run.events, stored.events)


def _same(events: Sequence[Event], stored: Sequence[Event]) -> bool:
    return len(events) == len(stored) and all(map(Event.same_as, events, stored))


def _answers(entry: Entry, run: Run) -> bool:
    request = run.request
    if len(run.events) != entry.events:
        return False
    if request is None:
        return entry.how is How.REMARK
    return entry.how in INTERJECTIONS or (request.seat, request.kind) == (entry.seat, entry.kind)


def _take_only_option(run: Run) -> bool:
    ask = run.request
    if not isinstance(ask, Ask) or ask.free or len(options := ask.offer()) > 1:
        return False
    checkpoint = run.checkpoint
    run.answer(How.FORCED, options[0])
    return run.checkpoint is checkpoint


def _feed(run: Run, entry: Entry) -> bool:
    if entry.how in INTERJECTIONS:
        run.interject(entry.how, entry.seat, entry.answer)
        return True
    request = run.request
    assert request is not None
    answer: Any = entry.answer
    if isinstance(request, Ask):
        options = request.offer()
        if entry.how in CHANCES or (entry.how is How.FORCED and len(options) > 1):
            return False
        try:
            answer = legal_option(run, request, answer, options)
        except IllegalChoice:
            return False
    elif entry.how in CHANCES and isinstance(answer, list | tuple) and request.allows(answer):
        answer = tuple(answer)
    else:
        return False
    run.answer(entry.how, answer)
    return True
