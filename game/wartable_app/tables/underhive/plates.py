"""Labels on the board, kept off the fighters, the pieces and each other."""

import pygame
from pygame import Rect, Surface

from wartable.geometry.plane import Point, Shape
from wartable.underhive.battle import Battle
from wartable_app.art import overlays, palette
from wartable_app.art.palette import Colour
from wartable_app.tables.lens import Lens

_ROWS = 4
_ON_A_PLATE, _ON_A_FIGHTER = 6, 2
"""What it costs to hide one, where a piece or an older label costs 1."""


class Plates:
    """For one drawing. Those put first get the best places."""

    def __init__(self, surface: Surface, lens: Lens, scale: float, battle: Battle | None) -> None:
        """With no `battle`, they do not make way for fighters."""
        self._surface, self._lens, self._scale = surface, lens, scale
        bases = map(battle.base, battle.on_table()) if battle else ()
        self._taken = [self._box(each.centre, each.radius * 1.3) for each in bases]
        self._laid: list[tuple[Surface, Rect]] = []

    def _box(self, at: Point, radius: float) -> Rect:
        side = round(2 * radius * self._lens.inch)
        return Rect(0, 0, side, side).move_to(center=self._lens.pixel(at))

    def keep_off(self, shape: Shape) -> None:
        self._taken.append(self._lens.box(shape))

    def put(
        self,
        words: str,
        at: Point,
        clearance: float = 0.0,
        colour: Colour = palette.TEXT,
        *,
        solid: bool = False,
    ) -> None:
        """On the point or, with a `clearance` in inches, beside it."""
        if words:
            self.stamp(overlays.plate(words, self._scale, colour, solid), at, clearance, colour)

    def stamp(
        self, picture: Surface, at: Point, clearance: float, colour: Colour = palette.TEXT
    ) -> None:
        """If it has to stand away from its subject, a line joins them."""
        around, frame = self._box(at, clearance), self._lens.frame
        if not frame.collidepoint(around.center):
            return
        rect, gap = picture.get_rect(center=around.center), round(3 * self._scale)
        places = [] if clearance else [rect]
        for row in range(_ROWS):
            away = gap + row * (rect.height + gap)
            places += rect.move_to(top=around.bottom + away), rect.move_to(bottom=around.top - away)
            if not row:
                places += (
                    rect.move_to(left=around.right + gap),
                    rect.move_to(right=around.left - gap),
                    rect.move_to(topleft=around.midbottom).move(0, gap),
                    rect.move_to(topright=around.midbottom).move(0, gap),
                    rect.move_to(bottomleft=around.midtop).move(0, -gap),
                    rect.move_to(bottomright=around.midtop).move(0, -gap),
                )
        places = [each.clamp(frame) for each in places]
        taken = [*self._taken, around] if clearance else self._taken
        labels, plates = self._lens.labels, [box for _, box in self._laid]
        place = min(
            places,
            key=lambda each: (
                _ON_A_PLATE * len(each.collidelistall(plates))
                + _ON_A_FIGHTER * len(each.collidelistall(taken))
                + len(each.collidelistall(labels))
            ),
        )
        self._taken.append(around)
        self._lens.labels.append(place)
        if not place.colliderect(around.inflate(4 * gap, 4 * gap)):
            foot = Rect(around.center, (1, 1)).clamp(place.inflate(-2 * gap, 0)).topleft
            tip = pygame.Vector2(around.center).move_towards(foot, around.width * 0.3)
            pygame.draw.aaline(self._surface, colour, foot, tip, 2)
            self._surface.blits([each for each in self._laid if each[1].clipline(foot, tip)])
        self._laid.append((picture, place))
        self._surface.blit(picture, place)
