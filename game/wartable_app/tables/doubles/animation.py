"""What each event of Doubles looks and sounds like."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
from pygame import Surface

from wartable.doubles.battle import Battle
from wartable.doubles.moves import moving
from wartable.doubles.state import Place, Unit
from wartable.engine.events import Event
from wartable.engine.view import View
from wartable.geometry.massed.march import March
from wartable.geometry.plane import Point
from wartable_app.art import effects
from wartable_app.tables.doubles import journal
from wartable_app.tables.doubles.mode import Mode
from wartable_app.tables.kit import Host
from wartable_app.tables.lens import Lens
from wartable_app.tables.massed.animation import (
    TOLD_SECONDS,
    Animation,
    Beat,
    draw_blast,
    draw_blows,
    survivors,
)
from wartable_app.tables.tally import Tally

_SOUNDS = {
    "score": "glory",
    "destroyed": "fall",
    "casualties": "hit",
    **dict.fromkeys(("stratagem", "ability", "by-hand"), "spell"),
    **dict.fromkeys(("hit-roll", "wound-roll", "save-roll", "re-roll", "roll-off"), "dice"),
    **dict.fromkeys(("advance-roll", "charge-roll", "shock", "ability-roll"), "dice"),
    **dict.fromkeys(("round", "turn"), "turn"),
    **dict.fromkeys(("drew", "discarded", "secondaries", "action", "marker"), "card"),
    **dict.fromkeys(("moved", "deployed", "embarked"), "step"),
    "healed": "inspire",
}
_TOLD = (
    *("turn", "score", "drew", "secondaries", "first", "action", "marker", "secured"),
    *("stratagem", "ability", "by-hand", "healed", "mortal-wounds", "auto-hit"),
)
_ATTENDED = "moved", "hit-roll", "auto-hit", "shock", "charge-roll", "advance-roll", "action"
_AWAY = {"embarked": Place.EMBARKED, "reserved": Place.RESERVES}
_ROLL_SECONDS = 0.85


class DoublesAnimation(Animation[Battle, Unit], Mode):
    sounds = _SOUNDS

    def __init__(self, host: Host, before: View, events: Sequence[Event], after: View) -> None:
        state = before.state.copy()
        state.layout, state.attacker = after.state.layout, after.state.attacker
        super().__init__(host, Battle(state, before.content, []), events)
        self._after: dict[str, Unit] = {each.id: each for each in after.state.units}

    def tally(self, event: Event) -> Tally | None:
        return journal.tally(event)

    def beats_of(self, event: Event) -> Iterator[Beat]:
        data, kind = event.data, event.kind
        unit, target = (self.standing(data.get(each)) for each in ("unit", "target"))
        if kind in _ATTENDED or kind in _TOLD:
            self.attend_to(unit, target)
        if kind in ("hit-roll", "auto-hit") and unit and target:
            melee = data["how"] == "melee"
            pairs = self.pairs(unit, target, data["models"], melee)
            draw = partial(draw_blows if melee else _draw_fire, pairs)
            yield Beat(0.4, "clang" if melee else "shot", draw)
        if event.dice:
            yield Beat(_ROLL_SECONDS, "dice", card=event)
        elif kind in _TOLD:
            yield Beat(TOLD_SECONDS, _SOUNDS.get(kind), card=event)
        if kind == "control":
            self.battle.state.mission.holders.pop(data["objective"], None)
            self.battle.state.mission.holders |= (
                {data["objective"]: data["team"]} if "team" in data else {}
            )
            self.changed()
        elif kind in ("deployed", "returned") and "ends" in data:
            yield from self._set_up(self.battle.unit[data["unit"]], event)
        elif unit:
            yield from self._beats_for(unit, event)

    def _beats_for(self, unit: Unit, event: Event) -> Iterator[Beat]:
        data, kind = event.data, event.kind
        if kind == "moved" and len(data["ends"]) == len(unit.models):
            unit.facing = self._after[unit.id].facing
            ends, sound = (
                np.array(data["ends"], dtype=float),
                "clang" if data["move"] == "charge" else "step",
            )
            yield from self.move(unit, ends, partial(self._march, unit), sound)
        elif kind == "casualties":
            yield from self._fall(unit, {each[0] for each in data["slain"]}, data["hurt"])
        elif kind in _AWAY:
            unit.place, unit.transport = _AWAY[kind], data.get("transport", "")
        elif kind == "shock":
            unit.shocked = self._after[unit.id].shocked
        else:
            return
        self.changed()

    def _march(self, unit: Unit, allowance: float) -> March | None:
        return moving.mover(self.battle, unit, "free", allowance).march

    def _set_up(self, unit: Unit, event: Event) -> Iterator[Beat]:
        """The whole unit, or one model that comes back."""
        places = dict(zip(event.data["models"], event.data["ends"], strict=True))
        every = {each.id: each for each in (*unit.fallen, *unit.models)}
        kept = [e for e in unit.models if e.id not in places] if event.kind == "returned" else []
        unit.models = tuple(
            sorted([*kept, *(every[e]._replace(at=Point(*at)) for e, at in places.items())])
        )
        if event.kind == "deployed":
            unit.place, unit.facing = Place.TABLE, self._after[unit.id].facing
        self.changed()
        yield Beat(0.1 if event.data.get("move") == "deploy" else 0.4, "step")

    def _fall(self, unit: Unit, slain: set[int], hurt: Sequence[int]) -> Iterator[Beat]:
        dead = [each for each in unit.models if each.id in slain]
        unit.fallen += tuple(dead)
        unit.models = survivors(unit.models, slain, hurt)
        unit.place = Place.TABLE if unit.models else Place.DESTROYED
        self.changed()
        yield self.fall(unit, dead)
        if dead and not unit.models and (radius := self.figures.radius(unit, dead[0])) > 1:
            yield Beat(0.5, "blast", partial(draw_blast, dead[0].at, radius))


def _draw_fire(
    pairs: Sequence[tuple[Point, Point]], surface: Surface, lens: Lens, progress: float
) -> None:
    """Each shot a little after the one before."""
    for number, (start, end) in enumerate(pairs):
        if 0 < (share := progress * 1.4 - 0.4 * number / len(pairs)) < 1:
            effects.draw_tracer(surface, lens.pixel(start), lens.pixel(end), share, lens.inch)
