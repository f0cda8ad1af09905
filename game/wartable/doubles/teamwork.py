"""Two players who take one turn: their units act in any order."""

from collections.abc import Callable, Iterable
from typing import Any

from wartable.doubles.battle import Battle, refusal
from wartable.doubles.options import ByHand, Defer
from wartable.doubles.powers import by_hand
from wartable.doubles.state import Phase, seats_of
from wartable.engine.options import Done, Option
from wartable.engine.requests import Flow

_DEFER = Defer(label="Let my teammate go next")


def begin(battle: Battle, phase: Phase) -> Phase:
    """A phase, or a step of one, in which nobody has acted yet."""
    for unit in battle.state.units:
        unit.acted = False
    for player in battle.players:
        player.done = False
    for team in battle.teams:
        team.lead, team.deferred = team.captain, False
    return phase


def next_choice(
    battle: Battle,
    team: int,
    kind: str,
    rule: str,
    prompt: str,
    offer: Callable[[int], Iterable[Option]],
    check: Callable[[int, Option], None],
    done: Callable[[int], str],
    **details: Any,
) -> Flow[Option | None]:
    """The next thing that either player does, or None once both have finished.

    `offer` and `check` are given the seat, and the answer is free. `done` gives the label of the
    seat's Done, or "" while it has something that it must do. A rule that is applied by hand
    is dealt with here.
    """
    record = battle.teams[team]

    def offered(seat: int) -> Iterable[Option]:
        return () if battle.players[seat].done and done(seat) else offer(seat)

    while True:
        seats = sorted(seats_of(team), key=lambda each: each != record.lead)
        offers = {each: iter(offered(each)) for each in seats}
        firsts = {each: first for each in seats if (first := next(offers[each], None))}
        busy = [*firsts]
        if not busy:
            return None
        seat = record.lead = busy[0]
        options = [firsts[seat], *offers[seat]]
        options += [_DEFER] * (len(busy) > 1 and not record.deferred)
        options += [Done(label=label)] if (label := done(seat)) else []
        ask = _ask(battle, seat, kind, rule, prompt, options, check, details)
        answer: Option = yield from ask
        record.deferred = isinstance(answer, Defer)
        if isinstance(answer, Done):
            battle.players[seat].done = True
        elif isinstance(answer, Defer):
            record.lead = busy[1]
        elif isinstance(answer, ByHand):
            yield from by_hand.apply(battle, seat, answer)
        else:
            return answer


def _ask(
    battle: Battle,
    seat: int,
    kind: str,
    rule: str,
    prompt: str,
    options: list[Option],
    check: Callable[[int, Option], None],
    details: dict[str, Any],
) -> Flow[Option]:
    def check_answer(answer: Option) -> None:
        if isinstance(answer, Defer):
            raise refusal("sequence.shared-turn", "Your teammate cannot go next.")
        if isinstance(answer, Done):
            raise refusal(rule, "There is something that you must still do.")
        if isinstance(answer, ByHand):
            by_hand.check(battle, seat, answer)
        else:
            check(seat, answer)

    answer: Option = yield battle.ask(
        seat, kind, rule, prompt, lambda: options, check=check_answer, free=True, **details
    )
    return answer
