"""A battlefield as the new-game screen shows it, with its objective markers."""

from pygame import Rect, Surface

from wartable.fantasy.content import Battlefield
from wartable.fantasy.state import HEIGHT, WIDTH
from wartable_app.art.bakery import Baked
from wartable_app.art.paint import stamp
from wartable_app.screens.menu_cards import rounded
from wartable_app.tables.fantasy.art import ground
from wartable_app.tables.massed.markers import objective
from wartable_app.widgets import Widget


class FieldPicture(Widget):
    solid = False
    ticks_beneath = True

    def __init__(self, field: Battlefield) -> None:
        super().__init__(grow=1, name="battlefield picture")
        self.field = field
        self._baked: Baked | None = None
        self._shown: Surface | None = None

    def arrange(self) -> None:
        size = Rect(0, 0, WIDTH, HEIGHT).fit(self.rect).size if self.rect else (0, 0)
        if all(size) and (self._baked is None or self._baked.picture.size != size):
            self._baked = ground.picture(self.field, size)
            self._mark(self._baked.picture)
            self.animate()

    def tick(self, dt: float) -> bool:
        assert self._baked is not None
        if self._baked.arrived():
            self._mark(self._baked.picture)
        return not self._baked.done

    def _mark(self, picture: Surface) -> None:
        self._shown = rounded(picture, self.px(6))
        (left, top), inch = ground.covering(picture.size)
        for number, (x, y) in enumerate(self.field.markers, 1):
            marker = objective(number, None, self.px(15))
            stamp(self._shown, marker, (left + x * inch, top + y * inch))
        self.redraw()

    def draw(self, surface: Surface) -> None:
        if self._shown is not None:
            surface.blit(self._shown, self._shown.get_rect(center=self.rect.center))
