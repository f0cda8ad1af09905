"""What happens at a moment: triggers first, then whatever the players choose to use."""

from wartable.doubles.battle import Battle
from wartable.doubles.powers import library
from wartable.doubles.powers.moments import Moment
from wartable.doubles.powers.terms import Cue
from wartable.engine.requests import Flow, Interlude


def fire(battle: Battle, moment: Moment) -> Interlude:
    return _fire(battle, moment) if library.index(battle).triggers.get(moment.when) else ()


def _fire(battle: Battle, moment: Moment) -> Flow[None]:
    for source, trigger in library.index(battle).triggers[moment.when]:
        unit = library.bearer(battle, source)
        yield from trigger.act(Cue(battle, moment, source.ability, source.seat, unit, source.squad))
