"""What follows a moment, and in what order: triggers, Inspiring, the reaction, then Surges."""

from collections.abc import Sequence
from functools import partial

from wartable.engine.requests import Flow, Interlude
from wartable.underworlds import damage, inspire, lasting, objectives, reactions, sequencing
from wartable.underworlds.battle import Battle
from wartable.underworlds.moments import Moment, When
from wartable.underworlds.parts.scope import Scope

ANSWERED = Moment()
"""Among the moments of a superaction that a reaction cut short: that was its last opportunity."""


def announce(battle: Battle, moment: Moment) -> Interlude:
    """Let every card that waits for this moment hear of it. Nobody may react."""
    abilities, when = battle.abilities, moment.when
    if when not in abilities.awaited:
        return ()
    if when in abilities.surges:
        objectives.notice(battle, moment)
    if when in abilities.inspires:
        inspire.notice(battle, moment)
    if when in abilities.triggers or when in abilities.endings:
        return _resolve_triggers(battle, moment)
    return inspire.flip_waiting(battle) if when in abilities.inspires and not battle.acting else ()


def _resolve_triggers(battle: Battle, moment: Moment) -> Flow[None]:
    abilities, when = battle.abilities, moment.when
    if when in abilities.triggers:
        scopes = [
            (each, Scope(battle, source, moment)) for each, source in abilities.triggers[when]
        ]
        waiting = [
            sequencing.Waiting(scope.source, each, partial(reactions.use, each, scope))
            for each, scope in scopes
            if reactions.usable(each, scope)
        ]
        yield from sequencing.resolve_together(battle, waiting)
    if when in abilities.endings:
        yield from lasting.notice(battle, moment)
    if not battle.acting:
        yield from inspire.flip_waiting(battle)


def is_awaited(battle: Battle, when: When) -> bool:
    """Whether any card could care about such a moment, so that a rare one costs nothing."""
    return when in battle.abilities.awaited


def open_opportunity(battle: Battle, moment: Moment) -> Interlude:
    """A moment inside something larger, at which one reaction may be used."""
    return _open(battle, moment) if moment.when in battle.abilities.awaited else ()


def _open(battle: Battle, moment: Moment) -> Flow[None]:
    yield from announce(battle, moment)
    yield from reactions.offer(battle, [moment])


def perform(battle: Battle, action: Flow[Sequence[Moment]]) -> Flow[bool]:
    """Make an action, which returns the moments that it ends on, then conclude it."""
    battle.acting += 1
    moments = yield from action
    battle.acting -= 1
    return (yield from conclude(battle, moments))


def conclude(battle: Battle, moments: Sequence[Moment]) -> Flow[bool]:
    """The moments, already announced, share one reaction opportunity. True if it was used."""
    before = battle.abilities
    yield from _flip_and_fall(battle)
    if battle.abilities is not before:
        _look_again(battle, moments)
    reacted = ANSWERED not in moments and (yield from reactions.offer(battle, moments))
    if reacted:
        _look_again(battle, moments)
    yield from objectives.score_surges(battle)
    return reacted


def _look_again(battle: Battle, moments: Sequence[Moment]) -> None:
    """What Inspiring or the reaction brings about is still "after an activation" for a Surge."""
    if moments and moments[-1].when is When.AFTER_ACTIVATION:
        objectives.notice(battle, moments[-1])


def settle(battle: Battle) -> Flow[None]:
    """Carry out whatever was waiting for play to pause."""
    yield from _flip_and_fall(battle)
    yield from objectives.score_surges(battle)


def _flip_and_fall(battle: Battle) -> Interlude:
    # Flips and cards leaving play check for themselves; a conditional modifier changes unseen.
    if "wounds" in battle.abilities.modifiers:
        return _fall_then_flip(battle)
    return () if battle.acting else inspire.flip_waiting(battle)


def _fall_then_flip(battle: Battle) -> Flow[None]:
    yield from damage.check_everyone(battle)
    if not battle.acting:
        yield from inspire.flip_waiting(battle)
