"""What each event of the fantasy battle looks and sounds like."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
from pygame import Surface

from wartable.engine.events import Event
from wartable.engine.view import View
from wartable.fantasy import moving
from wartable.fantasy.battle import Battle
from wartable.fantasy.state import Place, Unit
from wartable.geometry.massed.bases import Places
from wartable.geometry.massed.march import March
from wartable.geometry.plane import Point
from wartable_app.art import effects, overlays, palette
from wartable_app.tables.fantasy import journal
from wartable_app.tables.fantasy.mode import Mode
from wartable_app.tables.kit import Host
from wartable_app.tables.lens import Lens
from wartable_app.tables.massed.animation import (
    ROLL_SECONDS,
    TOLD_SECONDS,
    Animation,
    Beat,
    draw_blast,
    draw_blows,
    draw_line,
    draw_volley,
    survivors,
)
from wartable_app.tables.massed.outlines import between
from wartable_app.tables.tally import Tally

_SOUNDS = {
    "score": "glory",
    "destroyed": "fall",
    "template": "blast",
    "casualties": "hit",
    "cast": "spell",
    **dict.fromkeys(("hit-roll", "block-roll", "charge-roll", "morale", "roll", "dispel"), "dice"),
    **dict.fromkeys(("roll-off", "dispersed"), "dice"),
    **dict.fromkeys(("round", "turn"), "turn"),
    **dict.fromkeys(("draw", "discard", "mulligan"), "card"),
    **dict.fromkeys(("moved", "fled", "deployed"), "step"),
    "healed": "inspire",
}
_TOLD = ("round", "turn", "score", "no-score", "marker", "mishap", "lost", "healed", "no-target")


class FantasyAnimation(Animation[Battle, Unit], Mode):
    sounds = _SOUNDS

    def __init__(self, host: Host, before: View, events: Sequence[Event], after: View) -> None:
        super().__init__(host, Battle(before.state.copy(), before.content, []), events)
        self._after = {each.id: each for each in after.state.units}
        for player, later in zip(self.battle.players, after.state.players, strict=True):
            player.edge = later.edge

    def tally(self, event: Event) -> Tally | None:
        return journal.tally(event) if event.kind in journal.ROLLS else None

    def beats_of(self, event: Event) -> Iterator[Beat]:
        data, kind = event.data, event.kind
        unit, target = (self.standing(data.get(each)) for each in ("unit", "target"))
        if kind not in ("block-roll", "mishap", "casualties", "dispersed", "template"):
            self.attend_to(unit, target)
        if kind == "hit-roll" and unit and target and not data["again"]:
            yield self._attack(unit, target, data["how"], data["models"])
        if event.dice:
            yield Beat(ROLL_SECONDS, "dice", card=event)
        elif kind in _TOLD:
            yield Beat(TOLD_SECONDS, _SOUNDS.get(kind), card=event)
        if kind == "deployed":
            yield from self._deploy(self.battle.unit[data["unit"]])
        elif kind == "dispersed":
            draw = partial(_draw_drift, Point(*data["start"]), Point(*data["end"]))
            yield Beat(0.6, "miss", draw)
        elif kind == "template":
            self.follow([at := Point(*data["at"])])
            yield Beat(0.6, "blast", partial(draw_blast, at, data["radius"]))
        elif unit:
            yield from self._beats_for(unit, target, event)

    def _beats_for(self, unit: Unit, target: Unit | None, event: Event) -> Iterator[Beat]:
        data, kind = event.data, event.kind
        if kind == "moved":
            yield from self._move(unit, data["move"], np.array(data["ends"], dtype=float))
        elif kind == "fled":
            path, starts = np.array(data["path"]), np.array(self.figures.places(unit))
            yield self.march(unit, [path - path[0] + each for each in starts], fading=True)
            unit.models, unit.place = (), Place.DESTROYED
            self.changed()
        elif kind == "casualties":
            yield from self._fall(unit, {each[0] for each in data["slain"]}, data["hurt"])
        elif kind == "morale":
            unit.routed, unit.shaken = not data["holds"], False
            self.changed()
        elif kind == "cast" and data["works"]:
            at = Point(*data["at"]) if data["at"] else self.figures.middle(target or unit)
            yield Beat(0.6, "spell", partial(_draw_spell, unit.models[0].at, at))
        elif kind == "declared" and target:
            ends = self.figures.middle(unit), self.figures.middle(target)
            yield Beat(0.5, "turn", partial(draw_line, *ends), still=1)

    def _deploy(self, unit: Unit) -> Iterator[Beat]:
        if (later := self._after[unit.id]).place is Place.TABLE:
            unit.models, unit.facing, unit.place = later.models, later.facing, Place.TABLE
            self.changed()
            yield Beat(0.1, "step")

    def _move(self, unit: Unit, kind: str, ends: Places) -> Iterator[Beat]:
        def march(allowance: float) -> March | None:
            mover = moving.mover(self.battle, unit, "move", allowance)
            return None if kind == "carried" else mover.march

        unit.facing = self._after[unit.id].facing
        yield from self.move(unit, ends, march, "clang" if kind == "charge" else "step")
        unit.charged |= kind == "charge"
        self.changed()

    def _attack(self, unit: Unit, target: Unit, how: str, ids: Sequence[int]) -> Beat:
        pairs = self.pairs(unit, target, ids, how == "melee")
        if how == "melee":
            return Beat(0.4, "clang", partial(draw_blows, pairs))
        if how == "spell":
            return Beat(0.3, "flame", partial(_draw_spell, pairs[0][1], pairs[0][1]))
        return Beat(0.55, "miss", partial(draw_volley, pairs))

    def _fall(self, unit: Unit, slain: set[int], hurt: Sequence[int]) -> Iterator[Beat]:
        dead = [each for each in unit.models if each.id in slain]
        unit.models = survivors(unit.models, slain, hurt)
        unit.place = Place.TABLE if unit.models else Place.DESTROYED
        self.changed()
        yield self.fall(unit, dead)


def _draw_spell(start: Point, end: Point, surface: Surface, lens: Lens, progress: float) -> None:
    at = between(start, end, min(1, progress * 2))
    effects.draw_gas(surface, lens.pixel(at), 3 * lens.inch, progress, palette.VIOLET)


def _draw_drift(start: Point, end: Point, surface: Surface, lens: Lens, progress: float) -> None:
    draw_line(start, end, surface, lens, progress)
    at = between(start, end, min(1, progress * 1.6))
    overlays.draw_blast(surface, lens.pixel(at), 1.2 * lens.inch)
