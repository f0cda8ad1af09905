"""Labels on the board, kept off the fighters and off each other."""

from pygame import Rect, Surface

from wartable.geometry.plane import Point
from wartable.underhive.battle import Battle
from wartable_app.art import palette
from wartable_app.art.palette import Colour
from wartable_app.tables.lens import Lens
from wartable_app.tables.underhive.art import overlays

_ROWS = 4


class Plates:
    """For one drawing. Those put first get the best places."""

    def __init__(self, surface: Surface, lens: Lens, scale: float, battle: Battle) -> None:
        self._surface, self._lens, self._scale = surface, lens, scale
        self._taken = [self._box(each.at, battle.radius(each) * 1.3) for each in battle.on_table()]

    def _box(self, at: Point, radius: float) -> Rect:
        side = round(2 * radius * self._lens.inch)
        return Rect(0, 0, side, side).move_to(center=self._lens.pixel(at))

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
            self.stamp(overlays.plate(words, self._scale, colour, solid), at, clearance)

    def stamp(self, picture: Surface, at: Point, clearance: float) -> None:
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
                )
        places = [each.clamp(frame) for each in places]
        taken = [*self._taken, around] if clearance else self._taken
        place = min(places, key=lambda each: len(each.collidelistall(taken)))
        self._taken += [place, around]
        self._surface.blit(picture, place)
