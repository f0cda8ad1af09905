"""Plays events on a copy of the battle, one beat after another."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from math import atan2, degrees, dist, pi, sin
from typing import Any, ClassVar

import numpy as np
import pygame
from pygame import Surface

from wartable.engine.events import Event
from wartable.geometry.massed.bases import Places, norms
from wartable.geometry.massed.lanes import along
from wartable.geometry.massed.march import March
from wartable.geometry.plane import Point
from wartable_app.art import effects, overlays, paint, palette
from wartable_app.tables.kit import Host
from wartable_app.tables.lens import Lens
from wartable_app.tables.massed import rolls
from wartable_app.tables.massed.figures import U
from wartable_app.tables.massed.mode import B, Mode
from wartable_app.tables.massed.outlines import Ring, between
from wartable_app.tables.tally import Tally

_Draw = Callable[[Surface, Lens, float], object]
"""Given how far the beat has got, from 0 to 1."""

ROLL_SECONDS, TOLD_SECONDS = 1.05, 0.9
DETOUR = 8.0
"""How much longer than the straight way, in inches, a path is looked for."""
_TUMBLE_SECONDS = 0.2
_MOST_MISSILES = 14


@dataclass(slots=True)
class Beat:
    seconds: float
    sound: str | None = None
    draw: _Draw | None = None
    card: Event | None = None
    aloft: str = ""
    still: float = 0.5
    """The one frame that is held, with reduced motion."""


class Animation(Mode[B, U]):
    inspects = False
    sounds: ClassVar[Mapping[str, str]] = {}
    """By kind of event, the loudest first."""

    def __init__(self, host: Host, battle: B, events: Sequence[Event]) -> None:
        """It changes `battle`, and calls `changed` when it has."""
        super().__init__(host, battle)
        self.follow: Callable[[Sequence[Point]], object] = lambda _: None
        self._beats = (beat for each in events for beat in self.beats_of(each))
        self._beat, self._elapsed = Beat(0), 0.0
        self._rings: dict[str, Ring] = {}
        self._card: tuple[object, Surface] | None = None

    def beats_of(self, event: Event) -> Iterator[Beat]:
        raise NotImplementedError

    def tally(self, event: Event) -> Tally | None:
        """Its roll, if that is a pool of dice that each count by themselves."""
        return None

    @classmethod
    def loudest(cls, events: Sequence[Event]) -> str | None:
        kinds = {each.kind for each in events}
        return next((sound for kind, sound in cls.sounds.items() if kind in kinds), None)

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
        beat, reduced = self._beat, self.host.app.settings.reduced_motion
        if beat.draw:
            beat.draw(
                surface, lens, beat.still if reduced else min(1, self._elapsed / beat.seconds)
            )
        if event := beat.card:
            rolling = event.dice and self._elapsed < _TUMBLE_SECONDS and not reduced
            key = id(event), scale, int(self._elapsed * 20) if rolling else None
            if self._card is None or self._card[0] != key:
                livery = None if event.seat is None else self.figures.livery(event.seat)
                self._card = key, rolls.picture(event, self.tally(event), livery, scale, key[2])
            surface.blit(self._card[1], self._card_place(self._card[1], lens))

    def _card_place(self, card: Surface, lens: Lens) -> pygame.Rect:
        """Where it hides none of the units concerned."""
        room, rect = lens.frame.inflate(-16, -16), card.get_rect()
        units = (self.figures.unit[each] for each in self._rings)
        boxes = [self.figures.box(e, lens).inflate(60, 60) for e in units if e.models]
        anchors = ("midtop", "midbottom", "topleft", "topright", "bottomleft", "bottomright")
        places = [rect.move_to(**{each: getattr(room, each)}) for each in anchors]
        return min(places, key=lambda each: len(each.collidelistall(boxes)))

    # For the beats

    def standing(self, id_: object) -> U | None:
        unit = self.figures.unit.get(id_) if isinstance(id_, str) else None
        return unit if unit and self.figures.stands(unit) else None

    def attend_to(self, unit: U | None, target: U | None) -> None:
        self._rings = {}
        if target:
            self._rings[target.id] = "target"
        if unit:
            self._rings[unit.id] = "selected"
        self.follow([model.at for each in (unit, target) if each for model in each.models])

    def move(
        self, unit: U, ends: Places, march_of: Callable[[float], March | None], sound: str = "step"
    ) -> Iterator[Beat]:
        """`march_of` is given an allowance, and finds the way round things; None goes straight."""
        starts = np.array(self.figures.places(unit))
        if (farthest := float(norms(ends - starts).max())) > 0.05:
            self.follow([Point(*each) for each in (*starts, *ends)])
            march = march_of(farthest + DETOUR)
            found = (march.path(*each) if march else None for each in enumerate(ends))
            straight = np.stack([starts, ends], axis=1)
            paths = [s if e is None else e for e, s in zip(found, straight, strict=True)]
            yield self.march(unit, paths, sound)
        placed = zip(unit.models, ends.tolist(), strict=True)
        unit.models = tuple([model._replace(at=Point(*at)) for model, at in placed])

    def march(
        self, unit: U, paths: list[Places], sound: str = "step", *, fading: bool = False
    ) -> Beat:
        lengths = [float(norms(np.diff(each, axis=0)).sum()) for each in paths]

        def draw(surface: Surface, lens: Lens, progress: float) -> None:
            eased = progress * progress * (3 - 2 * progress)
            for model, path, length in zip(unit.models, paths, lengths, strict=True):
                token = self.figures.token(unit, model, lens.inch)
                if fading:
                    token = token.copy()
                    token.set_alpha(round(255 * min(1, 3 * (1 - progress))))
                paint.stamp(surface, token, lens.pixel(Point(*along(path, eased * length))))

        return Beat(0.3 + 0.04 * min(15, max(lengths)), sound, draw, aloft=unit.id, still=1)

    def pairs(
        self, unit: U, target: U, ids: Sequence[int], melee: bool
    ) -> list[tuple[Point, Point]]:
        """Some of the models that attack, each with where its attack lands."""
        able = [each.at for each in unit.models if each.id in ids] or [unit.models[0].at]
        able, marks = able[:: len(able) // _MOST_MISSILES + 1], self.figures.places(target)
        if melee:
            return [(at, min(marks, key=partial(dist, at))) for at in able]
        return [(at, marks[number * 7 % len(marks)]) for number, at in enumerate(able)]

    def fall(self, unit: U, dead: Sequence[Any]) -> Beat:
        """For models that have just been taken out of the unit."""

        def draw(surface: Surface, lens: Lens, progress: float) -> None:
            for model in dead:
                token = self.figures.token(unit, model, lens.inch)
                radius = self.figures.radius(unit, model) * lens.inch
                effects.draw_casualty(surface, token, lens.pixel(model.at), radius, progress)

        return Beat(0.7 if dead else 0.25, "hit" if unit.models else "fall", draw)


def survivors(
    models: Sequence[Any], slain: Collection[int], hurt: Sequence[int]
) -> tuple[Any, ...]:
    """`hurt` is a model's id and its damage, if one is left hurt."""
    return tuple(
        each._replace(damage=hurt[1]) if hurt and each.id == hurt[0] else each
        for each in models
        if each.id not in slain
    )


def draw_volley(
    pairs: Sequence[tuple[Point, Point]], surface: Surface, lens: Lens, progress: float
) -> None:
    """Each missile flies in an arc, a little after the one before."""
    for number, (start, end) in enumerate(pairs):
        head = progress * 1.3 - 0.3 * number / len(pairs)
        if 0 < head < 1:
            length = dist(start, end)
            points = []
            for share in (max(0, head - 1.1 / max(length, 2)), head):
                x, y = between(start, end, share)
                points.append(lens.pixel(Point(x, y - sin(pi * share) * length * 0.12)))
            pygame.draw.aaline(surface, palette.INK, points[0], points[1], 4)
            pygame.draw.aaline(surface, overlays.RULER, points[0], points[1], 2)


def draw_blows(
    pairs: Sequence[tuple[Point, Point]], surface: Surface, lens: Lens, progress: float
) -> None:
    for start, end in pairs:
        bearing = degrees(atan2(end.y - start.y, end.x - start.x))
        effects.draw_slash(surface, lens.pixel(end), bearing, progress, lens.inch)


def draw_line(start: Point, end: Point, surface: Surface, lens: Lens, progress: float) -> None:
    tip = between(start, end, min(1, progress * 1.6))
    overlays.draw_ruler(surface, lens.pixels([start, tip]))


def draw_blast(at: Point, radius: float, surface: Surface, lens: Lens, progress: float) -> None:
    overlays.draw_ring(surface, lens.pixel(at), radius * lens.inch, overlays.FIRE, 0.2)
    effects.draw_explosion(surface, lens.pixel(at), max(1, radius) * lens.inch, progress)
