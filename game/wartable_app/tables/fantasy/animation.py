"""Plays events on a copy of the battle, one beat after another."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from math import atan2, degrees, dist, pi, sin

import numpy as np
import pygame
from pygame import Surface

from wartable.engine.events import Event
from wartable.engine.view import View
from wartable.fantasy import moving
from wartable.fantasy.battle import Battle
from wartable.fantasy.state import Place, Unit
from wartable.geometry.massed.bases import Places, norms
from wartable.geometry.massed.lanes import along
from wartable.geometry.plane import Point
from wartable_app.art import effects, overlays, paint, palette
from wartable_app.tables.fantasy import figures, rolls, shapes
from wartable_app.tables.fantasy.mode import Mode, Ring
from wartable_app.tables.kit import Host
from wartable_app.tables.lens import Lens

_Draw = Callable[[Surface, Lens, float], object]
"""Given how far the beat has got, from 0 to 1."""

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
"""The loudest first."""
_TOLD = ("round", "turn", "score", "no-score", "marker", "mishap", "lost", "healed", "no-target")
_TUMBLE_SECONDS, _ROLL_SECONDS, _TOLD_SECONDS = 0.2, 1.05, 0.9
_MOST_MISSILES = 14
_DETOUR = 8.0
"""How much longer than the straight way, in inches, a path is looked for."""


def loudest(events: Sequence[Event]) -> str | None:
    kinds = {each.kind for each in events}
    return next((sound for kind, sound in _SOUNDS.items() if kind in kinds), None)


@dataclass(slots=True)
class _Beat:
    seconds: float
    sound: str | None = None
    draw: _Draw | None = None
    card: Event | None = None
    aloft: str = ""


class Animation(Mode):
    inspects = False

    def __init__(self, host: Host, before: View, events: Sequence[Event], after: View) -> None:
        super().__init__(host, Battle(before.state.copy(), before.content, []))
        self.follow: Callable[[Sequence[Point]], object] = lambda _: None
        self._after = {each.id: each for each in after.state.units}
        self._beats = (beat for each in events for beat in self._beats_of(each))
        self._beat, self._elapsed = _Beat(0), 0.0
        self._rings: dict[str, Ring] = {}
        self._card: tuple[object, Surface] | None = None
        for player, later in zip(self.battle.players, after.state.players, strict=True):
            player.edge = later.edge

    def advance(self, seconds: float) -> bool:
        """False once it is over."""
        self._elapsed += seconds
        while self._elapsed >= self._beat.seconds:
            self._elapsed -= self._beat.seconds
            if (beat := next(self._beats, None)) is None:
                return False
            self._beat = beat
            if beat.sound:
                self.host.app.sounds.play(beat.sound)
        return True

    def rings(self) -> Mapping[str, Ring]:
        return self._rings

    def aloft(self) -> Collection[str]:
        return (self._beat.aloft,)

    def draw_over(self, surface: Surface, lens: Lens, scale: float) -> None:
        beat = self._beat
        if beat.draw:
            beat.draw(surface, lens, min(1, self._elapsed / beat.seconds))
        if event := beat.card:
            rolling = event.dice and self._elapsed < _TUMBLE_SECONDS
            key = id(event), scale, int(self._elapsed * 20) if rolling else None
            if self._card is None or self._card[0] != key:
                self._card = key, rolls.picture(event, scale, key[2])
            surface.blit(self._card[1], self._card_place(self._card[1], lens))

    def _card_place(self, card: Surface, lens: Lens) -> pygame.Rect:
        """Where it hides none of the units concerned."""
        room, rect = lens.frame.inflate(-16, -16), card.get_rect()
        units = (self.battle.unit[each] for each in self._rings)
        boxes = [shapes.box(self.battle, e, lens).inflate(60, 60) for e in units if e.models]
        anchors = ("midtop", "midbottom", "topleft", "topright", "bottomleft", "bottomright")
        places = [rect.move_to(**{each: getattr(room, each)}) for each in anchors]
        return min(places, key=lambda each: len(each.collidelistall(boxes)))

    # The beats

    def _beats_of(self, event: Event) -> Iterator[_Beat]:
        data, kind = event.data, event.kind
        unit, target = (self._standing(data.get(each)) for each in ("unit", "target"))
        if kind not in ("block-roll", "mishap", "casualties", "dispersed", "template"):
            self._rings = {}
            for each, ring in ((target, "target"), (unit, "selected")):
                self._rings |= {each.id: ring} if each else {}
            self.follow([model.at for each in (unit, target) if each for model in each.models])
        if kind == "hit-roll" and unit and target and not data["again"]:
            yield self._attack(unit, target, data["how"], data["models"])
        if event.dice:
            yield _Beat(_ROLL_SECONDS, "dice", card=event)
        elif kind in _TOLD:
            yield _Beat(_TOLD_SECONDS, _SOUNDS.get(kind), card=event)
        if kind == "deployed":
            yield from self._deploy(self.battle.unit[data["unit"]])
        elif kind == "dispersed":
            draw = partial(_draw_drift, Point(*data["start"]), Point(*data["end"]))
            yield _Beat(0.6, "miss", draw)
        elif kind == "template":
            self.follow([at := Point(*data["at"])])
            yield _Beat(0.6, "blast", partial(_draw_blast, at, data["radius"]))
        elif unit:
            yield from self._beats_for(unit, target, event)

    def _beats_for(self, unit: Unit, target: Unit | None, event: Event) -> Iterator[_Beat]:
        data, kind = event.data, event.kind
        if kind == "moved":
            yield from self._move(unit, data["move"], np.array(data["ends"], dtype=float))
        elif kind == "fled":
            path, starts = np.array(data["path"]), np.array(shapes.places(unit))
            yield self._march(unit, [path - path[0] + each for each in starts], fading=True)
            unit.models, unit.place = (), Place.DESTROYED
            self.changed()
        elif kind == "casualties":
            yield from self._fall(unit, {each[0] for each in data["slain"]}, data["hurt"])
        elif kind == "morale":
            unit.routed, unit.shaken = not data["holds"], False
            self.changed()
        elif kind == "cast" and data["works"]:
            at = Point(*data["at"]) if data["at"] else shapes.middle(shapes.places(target or unit))
            yield _Beat(0.6, "spell", partial(_draw_spell, unit.models[0].at, at))
        elif kind == "declared" and target:
            ends = [shapes.middle(shapes.places(each)) for each in (unit, target)]
            yield _Beat(0.5, "turn", partial(_draw_line, *ends))

    def _standing(self, id_: object) -> Unit | None:
        unit = self.battle.unit.get(id_) if isinstance(id_, str) else None
        return unit if unit and unit.place is Place.TABLE else None

    def _deploy(self, unit: Unit) -> Iterator[_Beat]:
        if (later := self._after[unit.id]).place is Place.TABLE:
            unit.models, unit.facing, unit.place = later.models, later.facing, Place.TABLE
            self.changed()
            yield _Beat(0.1, "step")

    def _move(self, unit: Unit, kind: str, ends: Places) -> Iterator[_Beat]:
        starts = np.array(shapes.places(unit))
        unit.facing, farthest = self._after[unit.id].facing, float(norms(ends - starts).max())
        if farthest > 0.05:
            self.follow([Point(*each) for each in (*starts, *ends)])
            march = moving.mover(self.battle, unit, "move", farthest + _DETOUR).march
            found = (None if kind == "carried" else march.path(*each) for each in enumerate(ends))
            straight = np.stack([starts, ends], axis=1)
            paths = [s if e is None else e for e, s in zip(found, straight, strict=True)]
            yield self._march(unit, paths, "clang" if kind == "charge" else "step")
        placed = zip(unit.models, ends.tolist(), strict=True)
        unit.models = tuple([model._replace(at=Point(*at)) for model, at in placed])
        unit.charged |= kind == "charge"
        self.changed()

    def _march(
        self, unit: Unit, paths: list[Places], sound: str = "step", *, fading: bool = False
    ) -> _Beat:
        lengths = [float(norms(np.diff(each, axis=0)).sum()) for each in paths]

        def draw(surface: Surface, lens: Lens, progress: float) -> None:
            eased = progress * progress * (3 - 2 * progress)
            for model, path, length in zip(unit.models, paths, lengths, strict=True):
                token = figures.token(self.battle, unit, model, lens.inch)
                if fading:
                    token = token.copy()
                    token.set_alpha(round(255 * min(1, 3 * (1 - progress))))
                paint.stamp(surface, token, lens.pixel(Point(*along(path, eased * length))))

        return _Beat(0.3 + 0.04 * min(15, max(lengths)), sound, draw, aloft=unit.id)

    def _attack(self, unit: Unit, target: Unit, how: str, ids: Sequence[int]) -> _Beat:
        able = [each.at for each in unit.models if each.id in ids] or [unit.models[0].at]
        able, marks = able[:: len(able) // _MOST_MISSILES + 1], shapes.places(target)
        if how == "melee":
            pairs = [(at, min(marks, key=partial(dist, at))) for at in able]
            return _Beat(0.4, "clang", partial(_draw_blows, pairs))
        pairs = [(at, marks[number * 7 % len(marks)]) for number, at in enumerate(able)]
        if how == "spell":
            return _Beat(0.3, "flame", partial(_draw_spell, pairs[0][1], pairs[0][1]))
        return _Beat(0.55, "miss", partial(_draw_volley, pairs))

    def _fall(self, unit: Unit, slain: set[int], hurt: Sequence[int]) -> Iterator[_Beat]:
        dead = [each for each in unit.models if each.id in slain]
        unit.models = tuple(
            each._replace(damage=hurt[1]) if hurt and each.id == hurt[0] else each
            for each in unit.models
            if each.id not in slain
        )
        unit.place = Place.TABLE if unit.models else Place.DESTROYED
        self.changed()

        def draw(surface: Surface, lens: Lens, progress: float) -> None:
            for model in dead:
                token = figures.token(self.battle, unit, model, lens.inch)
                radius = self.battle.radius(unit) * lens.inch
                effects.draw_casualty(surface, token, lens.pixel(model.at), radius, progress)

        yield _Beat(0.7 if dead else 0.25, "hit" if unit.models else "fall", draw)


def _draw_volley(
    pairs: Sequence[tuple[Point, Point]], surface: Surface, lens: Lens, progress: float
) -> None:
    """Each missile flies in an arc, a little after the one before."""
    for number, (start, end) in enumerate(pairs):
        head = progress * 1.3 - 0.3 * number / len(pairs)
        if 0 < head < 1:
            length = dist(start, end)
            points = []
            for share in (max(0, head - 1.1 / max(length, 2)), head):
                x, y = shapes.between(start, end, share)
                points.append(lens.pixel(Point(x, y - sin(pi * share) * length * 0.12)))
            pygame.draw.aaline(surface, palette.INK, *points, 4)
            pygame.draw.aaline(surface, overlays.RULER, *points, 2)


def _draw_blows(
    pairs: Sequence[tuple[Point, Point]], surface: Surface, lens: Lens, progress: float
) -> None:
    for start, end in pairs:
        bearing = degrees(atan2(end.y - start.y, end.x - start.x))
        effects.draw_slash(surface, lens.pixel(end), bearing, progress, lens.inch)


def _draw_spell(start: Point, end: Point, surface: Surface, lens: Lens, progress: float) -> None:
    at = shapes.between(start, end, min(1, progress * 2))
    effects.draw_gas(surface, lens.pixel(at), 3 * lens.inch, progress, palette.VIOLET)


def _draw_line(start: Point, end: Point, surface: Surface, lens: Lens, progress: float) -> None:
    tip = shapes.between(start, end, min(1, progress * 1.6))
    overlays.draw_ruler(surface, lens.pixels([start, tip]))


def _draw_drift(start: Point, end: Point, surface: Surface, lens: Lens, progress: float) -> None:
    _draw_line(start, end, surface, lens, progress)
    at = shapes.between(start, end, min(1, progress * 1.6))
    overlays.draw_blast(surface, lens.pixel(at), 1.2 * lens.inch)


def _draw_blast(at: Point, radius: float, surface: Surface, lens: Lens, progress: float) -> None:
    overlays.draw_ring(surface, lens.pixel(at), radius * lens.inch, overlays.FIRE, 0.2)
    effects.draw_explosion(surface, lens.pixel(at), max(1, radius) * lens.inch, progress)
